"""Scores and losses of a sparse table of points, at a cost that grows only with its stored entries."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.core.frame import Frame, deviations
from pcatheory.numeric import tolerances
from pcatheory.numeric.layer import FLOATS
from pcatheory.numeric.passes.lazy_tables import lazy_entries, sparse_matrix
from pcatheory.numeric.passes.sparse import shifted


@dataclass(frozen=True, eq=False)
class SparsePoints:
    """A point less the mean is a row of `matrix` less the `offset`, as in `passes/sparse.py`."""

    frame: Frame
    matrix: Any
    offset: Array

    @classmethod
    def of(cls, points: Any, frame: Frame) -> Self | None:
        """None unless the points are sparse, and stay so when the frame's large means are subtracted."""
        if not hasattr(points, "tocsr") or frame._layer != FLOATS or not FLOATS.holds(frame._mean):
            return None
        given, mean = lazy_entries(points, "the points"), frame._mean
        if given is None or not len(given.values) or given.values.shape[1] != len(mean):
            return None
        matrix, origin = sparse_matrix(given.values), np.where(abs(mean) > deviations(frame), mean, 0)
        if matrix.shape[0] * np.count_nonzero(origin) > 4 * matrix.nnz:
            return None
        given.check_numbers()
        matrix = matrix.astype(np.result_type(matrix.dtype, float), copy=False)
        return cls(frame, shifted(matrix, origin), mean - origin)

    def __matmul__(self, covectors: Array) -> Array:
        """As the dense table of the points less the mean would multiply."""
        return np.asarray(self.matrix @ covectors - self.offset @ covectors)

    def scores(self) -> Array:
        return self @ self.frame._coaxes.T

    @np.errstate(all="ignore")
    def losses(self) -> Array:
        """By Pythagoras, each point's squared length less that of its scores. NaN where that loses digits."""
        frame = self.frame
        form = frame._solution.form
        if not form.is_diagonal or form.is_indefinite:
            return np.full(self.matrix.shape[0], np.nan)
        weights, is_measured = abs(frame._convert(form.entries)), frame._solution.signs[frame._kept] != 0
        squares = abs(self.matrix) ** 2 @ weights + abs(self.offset) ** 2 @ weights
        cross = (self.matrix @ (weights * self.offset.conj())).real
        losses = squares - 2 * cross - (abs(self.scores()[:, is_measured]) ** 2).sum(axis=1)
        return np.where(losses * tolerances.HARMLESS_SPREAD > squares, losses, np.nan)
