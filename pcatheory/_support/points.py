"""One point or a table of them, as rows of the right width.

Each function also gives the shape of the list of points, which is () for a single one.
"""

from dataclasses import replace
from typing import Any

from pcatheory._support.entries import Entries, match_columns
from pcatheory._support.errors import PCAError


def point_rows(
    points: Any, width: int, columns: tuple[str, ...], name: str, *, decimals: bool
) -> tuple[Entries, tuple[int, ...]]:
    """If both the points and the data have named columns, the names decide which is which."""
    if columns and hasattr(points, "keys") and getattr(points, "ndim", 0) == 1:  # a row of a data frame
        names = tuple(map(str, points.keys()))
        points = points.iloc[match_columns(names, columns)] if set(names) & set(columns) else points
    rows, shape = _as_rows(Entries.of(points, name, decimals=decimals, columns=columns), points, width)
    rows.check_table()
    if rows.values.shape[1] != width:
        raise PCAError(
            f"{name} have width {rows.values.shape[1]}, but the data have {width} coordinates. "
            "Give one a row."
        )
    return rows, shape


def score_rows(scores: Any, width: int, *, decimals: bool) -> tuple[Entries, tuple[int, ...]]:
    rows, shape = _as_rows(Entries.of(scores, "the scores", decimals=decimals), scores, width)
    if rows.values.shape[1:] != (width,):
        raise PCAError(
            f"the scores have shape {rows.values.shape}, but need one column for each of {width} axes."
        )
    return rows, shape


def _as_rows(given: Entries, container: Any, width: int) -> tuple[Entries, tuple[int, ...]]:
    if hasattr(container, "as_immutable") and width > 1 and given.values.shape == (width, 1):
        given = given.flattened()  # sympy writes a vector as a column
    if given.values.ndim == 1:
        return replace(given, values=given.values[None, :]), ()
    return given, given.values.shape[:1]
