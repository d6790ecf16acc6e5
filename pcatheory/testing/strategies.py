"""Hypothesis strategies. Entries are integers, times powers of 2 for units, so floats hold them exactly.

`complex_entries` and `mixed_units` are True for always, False for never and None for often. With `exact`,
matrices are sympy's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import sympy
from hypothesis import strategies as st

from pcatheory._support.errors import PCAError
from pcatheory.core.tensors import Covariance, Form
from pcatheory.planted import SIGNS, Draw, draw_case, draw_choice, draw_hermitian
from pcatheory.testing.options import FORMS, is_whole
from pcatheory.testing.problems import tables

_UNITS, _MOST_COLUMNS, _MOST_ROWS = 4, 5, 9


@dataclass(frozen=True, eq=False)
class Case:
    """A problem, `rows` and `form`, with the answer that it was built from, named as in a frame."""

    rows: Any
    form: Any
    eigenvalues: Any
    axes: Any
    kinds: tuple[str, ...]
    mean: Any = field(repr=False)
    coaxes: Any = field(repr=False)
    variances: Any = field(repr=False)


def integer_source(data: Any) -> Draw:
    """From the `draw` of a composite strategy, the source of integers that `planted` takes."""
    return lambda low, high: int(data(_integers(low, high)))


@cache
def _integers(low: int, high: int) -> st.SearchStrategy[int]:
    """Evenly spread. With `st.integers`, half of all tables had one column."""
    return st.sampled_from(sorted(range(high, low - 1, -1), key=abs))


def forms(
    signature: str | Sequence[int] = "any",
    *,
    columns: int | None = None,
    complex_entries: bool | None = None,
    mixed_units: bool | None = None,
    exact: bool = False,
) -> st.SearchStrategy[Form]:
    """Forms of the signature (space, time) or (space, time, kernel), or "definite", "indefinite" or "any".

    >>> from hypothesis import find
    >>> find(forms((1, 1)), lambda form: True)
    Form([[1.0, 0.0], [0.0, -1.0]])
    """
    _check_signature(signature, columns, FORMS)

    @st.composite
    def build(data: Any) -> Form:
        draw = integer_source(data)
        signs = [SIGNS[kind] for kind in _kinds(draw, signature, columns)]
        return Form(_given(draw_hermitian(draw, signs, *_traits(draw, complex_entries, mixed_units)), exact))

    return build()


def covariances(
    rank: int | None = None,
    *,
    columns: int | None = None,
    complex_entries: bool | None = None,
    mixed_units: bool | None = None,
    exact: bool = False,
) -> st.SearchStrategy[Covariance]:
    """Semidefinite matrices of this rank, or of any. Many have tied eigenvalues for the Euclidean form."""
    _check_count("columns", columns, 1)
    _check_count("rank", rank, 0)
    if rank and columns and rank > columns:
        raise PCAError(f"a covariance of {columns} columns cannot have rank {rank}.")

    @st.composite
    def build(data: Any) -> Covariance:
        draw = integer_source(data)
        size = columns or draw(rank or 1, max(_MOST_COLUMNS, (rank or 0) + 2))
        positive = size - draw_choice(draw, [0, 0, 1, draw(0, size)]) if rank is None else rank
        is_complex, units = _traits(draw, complex_entries, mixed_units)
        if units == 1 and draw(0, 1):
            sizes = [draw(1, 2) if k < positive else 0 for k in range(size)]
            spreads = draw_case(draw, ["space"] * size, sizes, euclidean=True, is_complex=is_complex).spreads
            return Covariance(_given((spreads * spreads.H).expand(), exact))
        signs = [int(k < positive) for k in range(size)]
        return Covariance(_given(draw_hermitian(draw, signs, is_complex, units), exact))

    return build()


def samples(
    rows: int | None = None,
    columns: int | None = None,
    *,
    complex_entries: bool | None = None,
    mixed_units: bool | None = None,
    exact: bool = False,
) -> st.SearchStrategy[Any]:
    """Tables with one row a sample: wide, tied, of deficient rank, with repeated rows or skewed."""
    _check_count("rows", rows, 2)
    _check_count("columns", columns, 1)

    @st.composite
    def build(data: Any) -> Any:
        draw = integer_source(data)
        family = draw_choice(draw, [*tables.FAMILIES, tables.tied])
        fewest_rows, fewest_columns = (4, 2) if family in (tables.tied, tables.equicorrelated) else (2, 1)
        size = columns or draw(fewest_columns, _MOST_COLUMNS)
        count = rows or draw(fewest_rows, _MOST_ROWS)
        is_complex, units = _traits(draw, complex_entries, mixed_units)
        table = family(draw, count, size, is_complex)
        table = table * [float(units) ** draw(-8, 8) if units > 1 else 1 for _ in range(size)] + 0
        return sympy.Matrix(tables.binary(table)) if exact else table

    return build()


def cases(
    signature: str | Sequence[int] = "euclidean",
    *,
    columns: int | None = None,
    ddof: int = 1,
    complex_entries: bool | None = None,
    mixed_units: bool | None = None,
    exact: bool = False,
) -> st.SearchStrategy[Case]:
    """Problems built from their answers, with no solver. `signature` is "euclidean", or as in `forms`."""
    _check_signature(signature, columns, ("euclidean", *FORMS))
    if not is_whole(ddof) or ddof > 1:
        raise PCAError(f"ddof must be 0 or 1, not {ddof!r}.")

    @st.composite
    def build(data: Any) -> Case:
        draw = integer_source(data)
        kinds, (is_complex, units) = (
            _kinds(draw, signature, columns),
            _traits(draw, complex_entries, mixed_units),
        )
        euclidean = isinstance(signature, str) and signature == "euclidean"
        sizes = count = None
        if len(kinds) > 2 and draw(0, 4) == 4:  # left to chance, few tables are wide
            count = 2 if len(kinds) < 5 else 4
            sizes = [draw(1, 2) if k < count - 1 else 0 for k in range(len(kinds))]
        case = draw_case(
            draw, kinds, sizes, euclidean=euclidean, is_complex=is_complex, units=units, count=count
        )
        growth = sympy.Rational(case.rows.rows, case.rows.rows - ddof)

        def vector(entries: Any) -> Any:
            return tuple(entries) if exact else tables.floats(sympy.Matrix(entries))[:, 0]

        return Case(
            _given(case.rows, exact),
            _given(case.form, exact),
            vector([growth * value for value in case.eigenvalues]),
            _given(case.basis, exact),
            case.kinds,
            vector(case.mean),
            _given(case.dual, exact),
            vector([growth * value for value in case.variances]),
        )

    return build()


def _given(matrix: Any, exact: bool) -> Any:
    return matrix if exact else np.ascontiguousarray(tables.floats(matrix))


def _traits(draw: Draw, complex_entries: bool | None, mixed_units: bool | None) -> tuple[bool, int]:
    is_complex, is_mixed = (
        draw(0, 2) == 2 if wish is None else wish for wish in (complex_entries, mixed_units)
    )
    return is_complex, _UNITS if is_mixed else 1


def _kinds(draw: Draw, signature: str | Sequence[int], columns: int | None) -> list[str]:
    if isinstance(signature, str):
        fewest = 2 if signature == "indefinite" else 1
        return tables.draw_kinds(draw, columns or draw(fewest, _MOST_COLUMNS), signature)
    return [kind for kind, count in zip(SIGNS, signature, strict=False) for _ in range(count)]


def _check_count(name: str, count: Any, least: int) -> None:
    if count is not None and not (is_whole(count) and count >= least):
        raise PCAError(f"{name} must be None or a whole number from {least} up, not {count!r}.")


def _check_signature(signature: Any, columns: Any, names: tuple[str, ...]) -> None:
    _check_count("columns", columns, 1)
    if isinstance(signature, str) and signature in names:
        if signature == "indefinite" and columns == 1:
            raise PCAError("an indefinite form needs at least 2 columns.")
        return
    is_counts = (
        isinstance(signature, tuple | list) and len(signature) in (2, 3) and all(map(is_whole, signature))
    )
    if not is_counts or not sum(signature):
        raise PCAError(
            f"signature must be (space, time), (space, time, kernel) or one of {names}, not {signature!r}."
        )
    if columns not in (None, sum(signature)):
        raise PCAError(f"a form of signature {tuple(signature)} has {sum(signature)} columns, not {columns}.")
