"""The result of a search among projections."""

from __future__ import annotations  # so that `help` shows the short names of the types

from dataclasses import dataclass

import numpy as np

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array
from pcatheory._support.layout import significant
from pcatheory.core.inputs.points import read_points
from pcatheory.numeric.layer import FLOATS


@dataclass(frozen=True, eq=False, repr=False)
class Projection:
    """The answer of `best_projection`: the map x ↦ origin + axes @ coaxes @ (x − origin).

    Attributes
    ----------
    origin
        A point of the subspace. It need not be the mean.
    axes
        The directions of the subspace, as columns.
    coaxes
        The covectors that give a point's scores, as rows. `coaxes @ axes` is the identity.
    loss
        The mean squared distance from the rows of the data to their images.
    converged
        Whether the search settled within its budget. If so, no step that it tried lowers the loss, so this
        is a local optimum, on numerical evidence. It may not be the best of all.

    Examples
    --------
    >>> from pcatheory import metric
    >>> line = metric.best_projection([[0, 0], [1, 2], [2, 4]], lambda x, y: abs(x - y).sum(axis=1), 1)
    >>> line.loss, line.converged
    (0.0, True)
    >>> line.project([3, 6]).round(9)
    array([3., 6.])
    """

    origin: Array
    axes: Array
    coaxes: Array
    loss: float
    converged: bool
    _columns: tuple[str, ...]

    def project(self, points: ArrayLike) -> Array:
        """The images of points under the projection.

        Parameters
        ----------
        points
            One point, or a table with one in each row. Named columns are matched to the data's by name.

        Returns
        -------
        ndarray
            The images, in the same shape.
        """
        given, shape = read_points(points, len(self.origin), self._columns, FLOATS)
        images = self.origin + FLOATS.displacements(given, self.origin) @ self.coaxes.T @ self.axes.T
        return np.asarray(images.reshape(*shape, len(self.origin)))

    def __repr__(self) -> str:
        found = (
            f"Projection of rank {len(self.coaxes)} in {len(self.origin)} coordinates, "
            f"with mean squared distance {significant(self.loss, 6)}."
        )
        if self.converged:
            return f"{found}\nIt is a local optimum, found by search. A better projection may exist."
        return f"{found}\nThe budget ran out before the search reached a local optimum. Pass a larger budget."
