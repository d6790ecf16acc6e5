"""The points that a user hands to a frame. They must be vectors of the data's space."""

from typing import Any

from pcatheory._support.entries import Entries
from pcatheory._support.points import point_rows
from pcatheory.core.layer import Layer
from pcatheory.core.tensors import Tensor, Vector


def read_points(
    points: Any, dimension: int, columns: tuple[str, ...], layer: Layer, name: str = "the points"
) -> tuple[Entries, tuple[int, ...]]:
    """The points as rows, and the shape of their list, which is () for a single point."""
    if isinstance(points, Tensor) and not isinstance(points, Vector):
        raise TypeError(f"a point is a Vector (in V), not {points._noun}.")
    return point_rows(points, dimension, columns, name, decimals=layer.reads_decimals)
