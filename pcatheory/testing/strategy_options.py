"""What the strategies share: the checks of their options, and the draws that those options steer."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from hypothesis import strategies as st

from pcatheory._support.errors import PCAError
from pcatheory.planted import SIGNS, Draw
from pcatheory.testing.options import is_whole
from pcatheory.testing.problems import tables

_UNITS, MOST_COLUMNS, MOST_ROWS = 4, 5, 9


def integer_source(data: Any) -> Draw:
    """From the `draw` of a composite strategy, the source of integers that `planted` takes."""
    return lambda low, high: int(data(_integers(low, high)))


@cache
def _integers(low: int, high: int) -> st.SearchStrategy[int]:
    """Evenly spread. With `st.integers`, half of all tables had one column."""
    return st.sampled_from(sorted(range(high, low - 1, -1), key=abs))


def as_matrix(matrix: Any, exact: bool) -> Any:
    return matrix if exact else np.ascontiguousarray(tables.floats(matrix))


def draw_traits(draw: Draw, complex_entries: bool | None, mixed_units: bool | None) -> tuple[bool, int]:
    is_complex, is_mixed = (
        draw(0, 2) == 2 if wish is None else wish for wish in (complex_entries, mixed_units)
    )
    return is_complex, _UNITS if is_mixed else 1


def draw_signature(draw: Draw, signature: str | Sequence[int], columns: int | None) -> list[str]:
    if isinstance(signature, str):
        fewest = 2 if signature == "indefinite" else 1
        return tables.draw_kinds(draw, columns or draw(fewest, MOST_COLUMNS), signature)
    return [kind for kind, count in zip(SIGNS, signature, strict=False) for _ in range(count)]


def check_count(name: str, count: Any, least: int) -> None:
    if count is not None and not (is_whole(count) and count >= least):
        raise PCAError(f"{name} must be None or a whole number from {least} up, not {count!r}.")


def check_signature(signature: Any, columns: Any, names: tuple[str, ...]) -> None:
    check_count("columns", columns, 1)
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
