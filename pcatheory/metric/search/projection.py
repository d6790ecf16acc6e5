"""The result of a search among projections."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.layout import significant
from pcatheory.core.inputs.points import read_points
from pcatheory.numeric.layer import FLOATS


@dataclass(frozen=True, eq=False, repr=False)
class Projection:
    """The map x ↦ origin + axes @ coaxes @ (x − origin), where `coaxes @ axes` is the identity.

    `loss` is its mean squared distance on the data. If the search `converged`, no step that it tried
    lowers that loss: it is a local optimum, on numerical evidence. It may not be the best of all.
    """

    origin: Array
    axes: Array
    coaxes: Array
    loss: float
    converged: bool
    _columns: tuple[str, ...]

    def project(self, points: Any) -> Array:
        """The images of a table of points, or of a single one."""
        grid, shape = read_points(points, len(self.origin), self._columns, FLOATS)
        images = self.origin + FLOATS.displacements(grid, self.origin) @ self.coaxes.T @ self.axes.T
        return np.asarray(images.reshape(*shape, len(self.origin)))

    def __repr__(self) -> str:
        found = (
            f"Projection of rank {len(self.coaxes)} in {len(self.origin)} coordinates, "
            f"with mean squared distance {significant(self.loss, 6)}."
        )
        if self.converged:
            return f"{found}\nIt is a local optimum, found by search. A better projection may exist."
        return f"{found}\nThe budget ran out before the search reached a local optimum. Pass a larger budget."
