"""A frame that takes large tables of points in blocks, and Dask tables lazily."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, overload

import numpy as np

from pcatheory._support.arguments import ArrayLike, DaskTable
from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory.core.frame import Frame
from pcatheory.numeric.passes.blocks import slices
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
        return self._by_blocks(partial(Frame.reconstruct, self), scores, (), "the scores")

    @np.errstate(over="ignore")  # the total then says so
    def loss(self, points: ArrayLike) -> Any:
        if chunks.is_dask(points):
            columns = self._solution.columns
            losses = chunks.lazily(self._loss_and_count, points, columns, by_row=False).compute()
        elif blocks := _blocks(points, "the points"):
            losses = np.vstack([*map(self._loss_and_count, blocks)])
        else:
            return super().loss(points)
        return np.average(losses[:, 0], weights=losses[:, 1]) if len(losses) else super().loss([])

    def _loss_and_count(self, points: Entries) -> Array:
        return np.array([[super().loss(points), len(points.values)]])

    def _by_blocks(
        self, method: Callable[[Any], Array], table: Any, columns: tuple[str, ...], name: str = "the points"
    ) -> Any:
        if chunks.is_dask(table):
            return chunks.lazily(method, table, columns)
        if not (blocks := _blocks(table, name)):
            return method(table)
        for part in blocks:
            block = method(part)
            if not part.start:
                result = np.empty((len(table), block.shape[1]), block.dtype)
            result[part.start : part.start + len(block)] = block
        return result


def _blocks(table: Any, name: str) -> list[Entries]:
    """The table in blocks of rows. The list is empty if it is small, or is not a plain array."""
    if not isinstance(table, np.ndarray) or table.ndim != 2 or table.size < 2**18 or table.dtype == object:
        return []
    given = Entries.of(table, name)
    return [
        given.block(part)
        for part in slices(len(table), max(min(256, table.size // 2**16), table.size // 2**22))
    ]
