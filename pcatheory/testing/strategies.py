"""Hypothesis strategies. Entries are integers, times powers of 2 for units, so floats hold them exactly."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import sympy
from hypothesis import strategies as st

from pcatheory._support.errors import PCAError
from pcatheory.core.tensors import Covariance, Form
from pcatheory.planted import SIGNS, draw_case, draw_choice, draw_hermitian
from pcatheory.testing.options import FORMS, FormFamily, is_whole
from pcatheory.testing.problems import tables
from pcatheory.testing.strategy_options import (
    MOST_COLUMNS,
    MOST_ROWS,
    as_matrix,
    check_count,
    check_signature,
    draw_signature,
    draw_traits,
    integer_source,
)


@dataclass(frozen=True, eq=False)
class Case:
    """A PCA problem together with the answer that it was built from, as `cases` draws it.

    The answer's parts are named as in a frame. Matrices and vectors are numpy arrays, or with `exact=True`
    sympy matrices and tuples.

    Attributes
    ----------
    rows, form
        The problem: a table with one row for each sample, and the matrix G of the form.
    eigenvalues
        The eigenvalues of SG, where S is the covariance of the rows.
    axes
        The principal axes, as columns.
    kinds
        For each axis v, `"space"`, `"time"` or `"kernel"`, as ⟨v, v⟩ is positive, negative or 0.
    mean
        The mean of the rows.
    coaxes
        The inverse of `axes`. Its rows turn a centered sample into its scores.
    variances
        The variance of the score on each axis.

    Examples
    --------
    >>> from hypothesis import given, settings
    >>> @settings(max_examples=5, deadline=None)
    ... @given(cases(columns=2))
    ... def test_kinds(case):
    ...     assert case.kinds == ("space", "space")
    >>> test_kinds()
    """

    rows: Any
    form: Any
    eigenvalues: Any
    axes: Any
    kinds: tuple[str, ...]
    mean: Any = field(repr=False)
    coaxes: Any = field(repr=False)
    variances: Any = field(repr=False)


def forms(
    signature: FormFamily | Sequence[int] = "any",
    *,
    columns: int | None = None,
    complex_entries: bool | None = None,
    mixed_units: bool | None = None,
    exact: bool = False,
) -> st.SearchStrategy[Form]:
    """A Hypothesis strategy for forms, which are rules for lengths and angles such as the dot product.

    Parameters
    ----------
    signature
        `"definite"`, `"indefinite"`, or `"any"`, which includes degenerate forms. Or the numbers of positive,
        negative and zero directions, as (space, time) or (space, time, kernel).
    columns
        The number of coordinates. By default it varies, up to about 5.
    complex_entries, mixed_units
        Whether entries are complex, and whether coordinates differ widely in scale. Each is True for always,
        False for never, or None for about one example in three.
    exact
        Hold exact numbers in sympy matrices, in place of floats in numpy arrays.

    Returns
    -------
    SearchStrategy
        It draws a `Form`.

    Examples
    --------
    >>> from hypothesis import find
    >>> find(forms((1, 1)), lambda form: True)
    Form([[1.0, 0.0], [0.0, -1.0]])
    """
    check_signature(signature, columns, FORMS)

    @st.composite
    def build(data: Any) -> Form:
        draw = integer_source(data)
        signs = [SIGNS[kind] for kind in draw_signature(draw, signature, columns)]
        return Form(
            as_matrix(draw_hermitian(draw, signs, *draw_traits(draw, complex_entries, mixed_units)), exact)
        )

    return build()


def covariances(
    rank: int | None = None,
    *,
    columns: int | None = None,
    complex_entries: bool | None = None,
    mixed_units: bool | None = None,
    exact: bool = False,
) -> st.SearchStrategy[Covariance]:
    """A Hypothesis strategy for covariances. Many are singular, or have tied eigenvalues in ordinary PCA.

    Parameters
    ----------
    rank
        The rank of the matrix. By default it varies.
    columns
        The number of coordinates. By default it varies, up to about 5.
    complex_entries, mixed_units
        Whether entries are complex, and whether coordinates differ widely in scale. Each is True for always,
        False for never, or None for about one example in three.
    exact
        Hold exact numbers in sympy matrices, in place of floats in numpy arrays.

    Returns
    -------
    SearchStrategy
        It draws a `Covariance`.

    Examples
    --------
    >>> from hypothesis import find
    >>> find(covariances(rank=1, columns=2), lambda covariance: True)
    Covariance([[1.0, 0.0], [0.0, 0.0]])
    """
    check_count("columns", columns, 1)
    check_count("rank", rank, 0)
    if rank and columns and rank > columns:
        raise PCAError(f"a covariance of {columns} columns cannot have rank {rank}.")

    @st.composite
    def build(data: Any) -> Covariance:
        draw = integer_source(data)
        size = columns or draw(rank or 1, max(MOST_COLUMNS, (rank or 0) + 2))
        positive = size - draw_choice(draw, [0, 0, 1, draw(0, size)]) if rank is None else rank
        is_complex, units = draw_traits(draw, complex_entries, mixed_units)
        if units == 1 and draw(0, 1):
            sizes = [draw(1, 2) if k < positive else 0 for k in range(size)]
            spreads = draw_case(draw, ["space"] * size, sizes, euclidean=True, is_complex=is_complex).spreads
            return Covariance(as_matrix((spreads * spreads.H).expand(), exact))
        signs = [int(k < positive) for k in range(size)]
        return Covariance(as_matrix(draw_hermitian(draw, signs, is_complex, units), exact))

    return build()


def samples(
    rows: int | None = None,
    columns: int | None = None,
    *,
    complex_entries: bool | None = None,
    mixed_units: bool | None = None,
    exact: bool = False,
) -> st.SearchStrategy[Any]:
    """A Hypothesis strategy for tables. Many are wide or skewed, or have ties, low rank or repeated rows.

    Parameters
    ----------
    rows, columns
        The numbers of samples and of coordinates. By default they vary, up to 9 and 5.
    complex_entries, mixed_units
        Whether entries are complex, and whether coordinates differ widely in scale. Each is True for always,
        False for never, or None for about one example in three.
    exact
        Hold exact numbers in sympy matrices, in place of floats in numpy arrays.

    Returns
    -------
    SearchStrategy
        It draws a table with one row for each sample.

    Examples
    --------
    >>> from hypothesis import find
    >>> find(samples(4, 2), lambda table: True).shape
    (4, 2)
    """
    check_count("rows", rows, 2)
    check_count("columns", columns, 1)

    @st.composite
    def build(data: Any) -> Any:
        draw = integer_source(data)
        family = draw_choice(draw, [*tables.FAMILIES, tables.tied])
        fewest_rows, fewest_columns = (4, 2) if family in (tables.tied, tables.equicorrelated) else (2, 1)
        size = columns or draw(fewest_columns, MOST_COLUMNS)
        count = rows or draw(fewest_rows, MOST_ROWS)
        is_complex, units = draw_traits(draw, complex_entries, mixed_units)
        table = family(draw, count, size, is_complex)
        table = table * [float(units) ** draw(-8, 8) if units > 1 else 1 for _ in range(size)] + 0
        return sympy.Matrix(tables.binary(table)) if exact else table

    return build()


def cases(
    signature: Literal["euclidean"] | FormFamily | Sequence[int] = "euclidean",
    *,
    columns: int | None = None,
    ddof: int = 1,
    complex_entries: bool | None = None,
    mixed_units: bool | None = None,
    exact: bool = False,
) -> st.SearchStrategy[Case]:
    """A Hypothesis strategy for PCA problems with known answers.

    The answer is chosen first and the table is built to have it, so no eigenvalue solver is trusted.

    Parameters
    ----------
    signature
        `"euclidean"` for ordinary PCA, or any signature that `forms` takes.
    columns
        The number of coordinates. By default it varies, up to about 5.
    ddof
        0 or 1. The answer is for the covariance that divides by N − `ddof`, for N rows.
    complex_entries, mixed_units
        Whether entries are complex, and whether coordinates differ widely in scale. Each is True for always,
        False for never, or None for about one example in three.
    exact
        Hold exact numbers in sympy matrices, in place of floats in numpy arrays.

    Returns
    -------
    SearchStrategy
        It draws a `Case`.

    Examples
    --------
    >>> from hypothesis import given, settings
    >>> from pcatheory import numeric
    >>> from pcatheory.testing import assert_same_pca
    >>> @settings(max_examples=5, deadline=None)
    ... @given(cases())
    ... def test_pca(case):
    ...     assert_same_pca(case, numeric.pca(case.rows))
    >>> test_pca()
    """
    check_signature(signature, columns, ("euclidean", *FORMS))
    if not is_whole(ddof) or ddof > 1:
        raise PCAError(f"ddof must be 0 or 1, not {ddof!r}.")

    @st.composite
    def build(data: Any) -> Case:
        draw = integer_source(data)
        kinds, (is_complex, units) = (
            draw_signature(draw, signature, columns),
            draw_traits(draw, complex_entries, mixed_units),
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
            as_matrix(case.rows, exact),
            as_matrix(case.form, exact),
            vector([growth * value for value in case.eigenvalues]),
            as_matrix(case.basis, exact),
            case.kinds,
            vector(case.mean),
            as_matrix(case.dual, exact),
            vector([growth * value for value in case.variances]),
        )

    return build()
