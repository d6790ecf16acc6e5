"""A frame that takes large tables of points in blocks, sparse ones as they are, and Dask tables lazily."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, overload

import numpy as np

from pcatheory._support.arguments import ArrayLike, DaskTable
from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.memory import require_room
from pcatheory.core.algorithm import solve
from pcatheory.core.frame import Frame
from pcatheory.core.held import HeldForm
from pcatheory.numeric.covariance_factor import FactoredCovariance
from pcatheory.numeric.extra_digits import Rounding, with_enough_digits
from pcatheory.numeric.layer import Numeric
from pcatheory.numeric.passes.blocks import slices
from pcatheory.numeric.passes.lazy_tables import lazy_entries
from pcatheory.numeric.passes.threads import for_matrices_of
from pcatheory.numeric.sparse_points import SparsePoints
from pcatheory.numeric.streaming import chunks


class _OfArrays(Frame):
    """For type checkers. In a dataclass, these lines would make fields."""

    mean: Array
    eigenvalues: Array
    axes: Array
    coaxes: Array
    variances: Array
    shares: Array
    projector: Array


@dataclass(frozen=True, eq=False, repr=False)
class NumericFrame(_OfArrays):
    """It only cuts tables into blocks. All the mathematics is inherited from `core/frame.py`."""

    @overload
    def scores(self, points: DaskTable) -> Any: ...
    @overload
    def scores(self, points: ArrayLike) -> Array: ...
    def scores(self, points: Any) -> Any:
        if sparse := SparsePoints.of(points, self):
            return sparse.scores()
        return self._by_blocks(partial(Frame.scores, self), points, self._solution.columns)

    @overload
    def project(self, points: DaskTable) -> Any: ...
    @overload
    def project(self, points: ArrayLike) -> Array: ...
    def project(self, points: Any) -> Any:
        return self._by_blocks(partial(Frame.project, self), points, self._solution.columns)

    @overload
    def reconstruct(self, scores: DaskTable) -> Any: ...
    @overload
    def reconstruct(self, scores: ArrayLike) -> Array: ...
    def reconstruct(self, scores: Any) -> Any:
        return self._by_blocks(partial(Frame.reconstruct, self), scores, (), "the scores", len(self._mean))

    @np.errstate(over="ignore")  # the total then says so
    def loss(self, points: ArrayLike) -> Any:
        if chunks.is_dask(points):
            columns = self._solution.columns
            losses = chunks.lazily(self._loss_and_count, points, columns, by_row=False).compute()
        elif sparse := SparsePoints.of(points, self):
            losses = self._sparse_losses(sparse, points)
            return self._layer.total(losses) / len(losses)
        elif blocks := _blocks(points, "the points"):
            losses = np.vstack([*map(self._loss_and_count, blocks)])
        else:
            return super().loss(points)
        return np.average(losses[:, 0], weights=losses[:, 1]) if len(losses) else super().loss([])

    def _loss_and_count(self, points: Entries) -> Array:
        return np.array([[super().loss(points), len(points.values)]])

    def _losses(self, points: Any) -> Array:
        """Of each point on its own."""
        sparse = SparsePoints.of(points, self)
        return self._sparse_losses(sparse, points) if sparse else self._dense_losses(points)

    def _sparse_losses(self, sparse: SparsePoints, points: Any) -> Array:
        losses = sparse.losses()
        if len(again := np.flatnonzero(np.isnan(losses))):
            losses[again] = self._dense_losses(points.tocsr()[again])
        return losses

    def _dense_losses(self, points: Any) -> Array:
        def of_block(block: Any) -> Array:
            return np.asarray(self._dropped_squares(self._displacements(block)[0]).sum(axis=1, keepdims=True))

        return np.asarray(self._by_blocks(of_block, points, self._solution.columns)[:, 0])

    def _by_blocks(
        self,
        method: Callable[[Any], Array],
        table: Any,
        columns: tuple[str, ...],
        name: str = "the points",
        width: int = 0,
    ) -> Any:
        """`width` is that of the result, if it is wider than the table."""
        if chunks.is_dask(table):
            return chunks.lazily(method, table, columns)
        if not (blocks := _blocks(table, name, width)):
            return method(table)
        for part in blocks:
            block = method(part)
            if not part.start:
                require_room(table.shape[0], block.shape[1], "the result", block.itemsize, copies=1)
                result = np.empty((table.shape[0], block.shape[1]), block.dtype)
            result[part.start : part.start + len(block)] = block
        return result


def full_frame(
    covariance: FactoredCovariance, form: HeldForm, layer: Numeric, columns: tuple[str, ...]
) -> NumericFrame:
    """The frame of all the axes."""
    # Nearly always, this changes nothing, and `working` is `layer`.
    covariance, form, working = with_enough_digits(covariance, form, layer)
    with for_matrices_of(0 if working.precision.digits else len(covariance.mean)):
        frame = NumericFrame._of(solve(covariance, form), working, columns)
    if working is layer:
        return frame
    # It was solved in more digits, and each result is rounded back when it is read.
    return replace(frame, _layer=layer, _convert=Rounding(layer.precision, covariance.mean))


def _blocks(table: Any, name: str, width: int = 0) -> Iterator[Entries] | None:
    """The table in blocks of rows. None if it is small, or is neither a plain array nor sparse."""
    is_sparse = hasattr(table, "tocsr")
    if not (is_sparse or isinstance(table, np.ndarray)) or table.ndim != 2 or table.dtype == object:
        return None
    if (size := table.shape[0] * max(width, table.shape[1])) < 2**18:
        return None
    given = (is_sparse and lazy_entries(table, name)) or Entries.of(table, name)
    return map(given.block, slices(table.shape[0], max(min(256, size // 2**16), size // 2**22)))
