"""The points or scores that a user hands to a frame, as a table of the right width."""

from dataclasses import replace
from typing import Any

from pcatheory._support.entries import Grid, match_columns
from pcatheory._support.errors import PCAError
from pcatheory.core.arithmetic import Arithmetic
from pcatheory.core.inputs.covariance import check_table
from pcatheory.core.tensors import Tensor, Vector


def read_points(
    points: Any, width: int, columns: tuple[str, ...], arithmetic: Arithmetic, name: str = "the points"
) -> tuple[Grid, tuple[int, ...]]:
    """The points as rows, and the shape of their list, which is () for a single point.

    If both the points and the frame have named columns, the names decide which is which.
    """
    if isinstance(points, Tensor) and not isinstance(points, Vector):
        raise TypeError(f"a point is a Vector (in V), not {points._noun}.")
    if columns and hasattr(points, "keys") and getattr(points, "ndim", 0) == 1:  # a row of a data frame
        names = tuple(map(str, points.keys()))
        points = points.iloc[match_columns(names, columns)] if set(names) & set(columns) else points
    grid = Grid.of(points, name, decimals=arithmetic.reads_decimals, columns=columns)
    grid, shape = _as_rows(grid, points, width)
    check_table(grid)
    if grid.values.shape[1] != width:
        raise PCAError(
            f"{name} have width {grid.values.shape[1]}, but the data have {width} coordinates. "
            "Give one a row."
        )
    return grid, shape


def read_scores(scores: Any, width: int, arithmetic: Arithmetic) -> tuple[Grid, tuple[int, ...]]:
    grid, shape = _as_rows(Grid.of(scores, "the scores", decimals=arithmetic.reads_decimals), scores, width)
    if grid.values.shape[1:] != (width,):
        raise PCAError(
            f"the scores have shape {grid.values.shape}, but need one column for each of {width} axes."
        )
    return grid, shape


def _as_rows(grid: Grid, container: Any, width: int) -> tuple[Grid, tuple[int, ...]]:
    if hasattr(container, "as_immutable") and width > 1 and grid.values.shape == (width, 1):
        grid = grid.flattened()  # sympy writes a vector as a column
    if grid.values.ndim == 1:
        return replace(grid, values=grid.values[None, :]), ()
    return grid, grid.values.shape[:1]
