"""Tables that come in pieces: Dask collections, and weighted files. Only moments are put together."""

import re
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from pcatheory._support.containers import Array, column_names, fits_float64
from pcatheory._support.entries import Entries, match_columns
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.core.inputs.covariance import check_weight_count
from pcatheory.numeric.passes import threads
from pcatheory.numeric.passes.blocks import slices
from pcatheory.numeric.passes.lazy_tables import is_mapped, lazy_entries
from pcatheory.numeric.streaming.moments import Moments

_SHUFFLE = re.compile("(disk|task|simple|p2p)shuffle|shuffle-transfer|hash-?join")


class Piece(NamedTuple):
    """Where a piece lies in its table, so that an error can name a row."""

    number: int
    start: int | None

    def entries(self, block: Any, name: str, columns: tuple[str, ...] = ()) -> Entries:
        name = name if self.start is not None else f"partition {self.number} of {name}"
        return replace(Entries.of(block, name, decimals=False, columns=columns), start=self.start or 0)


def is_dask(data: Any) -> bool:
    return hasattr(data, "__dask_graph__") and hasattr(data, "to_delayed")


def moments_if_large(data: Any, weights: Any) -> tuple[Any, Any]:
    """The data and weights as they are, or as Moments or lazy entries if they should not be held whole."""
    if is_dask(data):
        return _from_dask(data, weights), None
    values = data.values if isinstance(data, Table) else data
    is_tall_file = is_mapped(values) and values.ndim == 2 and len(values) > 32 * values.shape[1] > 0
    # Weighing rows takes several vectors as long as the table, and dropping some would copy it.
    if is_tall_file and (weights is not None or not fits_float64(values)):
        return _from_file(Entries.of(data, "the data"), weights), None
    return lazy_entries(data, "the data") or data, weights


def _from_file(given: Entries, weights: Any) -> Moments:
    moments, source = Moments(), None if weights is None else Entries.of(weights, "the weights").flattened()
    if source is not None:
        check_weight_count(len(source.values), len(given.values))
    quiet = copy_context()
    quiet.run(threads.progress.set, threads.silent)
    for part in threads.reporting(slices(len(given.values), max(128, given.values.size // 2**22))):
        quiet.run(moments.update, given.block(part), source and source.block(part))
    return moments


def pieces(table: Any, *, optimize: bool = True) -> list[tuple[Any, Piece]]:
    """A Dask table as delayed blocks of whole rows."""
    if table.ndim != 2:
        raise PCAError(f"the data must be a table with one row a sample, not of {table.ndim} dimensions.")
    if hasattr(table, "chunks"):
        table = table.rechunk({1: -1}) if len(table.chunks[1]) > 1 else table
    blocks, starts = _blocks(table, optimize), [0, *accumulate(_lengths(table) or [])]
    return [(block, Piece(k, starts[k] if len(starts) > 1 else None)) for k, block in enumerate(blocks)]


def _blocks(collection: Any, optimize: bool = True) -> list[Any]:
    blocks = collection.to_delayed(optimize_graph=optimize)
    return list(blocks.flat if hasattr(collection, "chunks") else blocks)


def _lengths(collection: Any) -> tuple[int, ...] | None:
    lengths = getattr(collection, "chunks", [[np.nan]])[0]
    return None if np.isnan(lengths).any() else lengths


def _from_dask(table: Any, weights: Any) -> Moments:
    """One task a block and a tree of merges, on whatever scheduler the user has set."""
    import dask

    if _have_same_partitions(table, weights):
        # Dask's optimizer would join the files of a Parquet frame, and the more, the fewer columns are read.
        blocks, shares = pieces(table, optimize=False), _blocks(weights, optimize=False)
    else:
        blocks = pieces(table)
        shares = _cut_like(weights, table, [block for block, _ in blocks])
    parts = [
        dask.delayed(_block_moments)(block, share, piece)
        for (block, piece), share in zip(blocks, shares, strict=True)
    ]
    while len(parts) > 1:
        parts = [dask.delayed(_merged)(*parts[k : k + 8]) for k in range(0, len(parts), 8)]
    moments: Moments = parts[0].compute()
    return moments


def _have_same_partitions(table: Any, weights: Any) -> bool:
    """Whether the weights are a column of a data frame that is cut as the table is."""
    are_frames = hasattr(table, "divisions") and hasattr(weights, "divisions")
    return are_frames and table.divisions == weights.divisions


def _cut_like(weights: Any, table: Any, blocks: list[Any]) -> list[Any]:
    """The weights, cut where the table's blocks end."""
    import dask.array

    if weights is None:
        return [None] * len(blocks)
    if _shuffles(table) != _shuffles(weights):
        raise PCAError(
            "these rows come from a shuffle, so Dask may give them in another order each time, and the "
            "weights would meet the wrong rows. Pass both from one data frame: pca(d[names], weights=d['w'])."
        )
    if not is_dask(weights):
        whole = dask.array.from_array(Entries.of(weights, "the weights").flattened().values, -1)
    else:
        whole = weights if hasattr(weights, "chunks") else weights.to_dask_array()
        whole = whole if _lengths(whole) else whole.copy().compute_chunk_sizes()
    # Blocks of unknown lengths cost one more pass.
    lengths = _lengths(table) or dask.compute(*map(dask.delayed(len), blocks))
    check_weight_count(len(whole), sum(lengths))
    return _blocks(whole.rechunk({0: lengths}))


def _shuffles(collection: Any) -> set[str]:
    """The names of its steps that leave the order of the rows open, as in `set_index` or `merge`."""
    keys = collection.__dask_graph__() if is_dask(collection) else ()
    names = {key[0] if isinstance(key, tuple) else key for key in keys}
    return {name for name in names if _SHUFFLE.search(name)}


def _block_moments(block: Any, weights: Any, piece: Piece) -> Moments:
    shares = None if weights is None else piece.entries(weights, "the weights")
    alone = copy_context()
    alone.run(threads.use_threads.set, False)
    return alone.run(Moments().update, piece.entries(block, "the data"), shares)


def _merged(first: Moments, *others: Moments) -> Moments:
    return first.merge(_merged(*others)) if others else first


def lazily(
    function: Callable[[Entries], Array], table: Any, columns: tuple[str, ...], *, by_row: bool = True
) -> Any:
    """A Dask array of what the function makes of each block: if `by_row`, one row for each of its own."""
    import dask.array

    blocks, names = pieces(table), column_names(table)
    width = len(match_columns(names, columns)) if names and columns else table.shape[1]
    types = table.dtypes if hasattr(table, "dtypes") else [table.dtype]
    is_complex = any(getattr(kind, "kind", "") == "c" for kind in types)
    # A trial row checks the width now, and builds the axes, so that workers get them ready made.
    empty = function(Entries(np.zeros((1, width), complex if is_complex else float), "the points"))[:0]
    shared = dask.delayed(_BlockFunction(function, columns, empty), traverse=False)
    lengths = (by_row and _lengths(table)) or [np.nan] * len(blocks)
    results = [
        dask.array.from_delayed(shared(block, piece), (length, empty.shape[1]), meta=empty)
        for (block, piece), length in zip(blocks, lengths, strict=True)
    ]
    return dask.array.concatenate(results, allow_unknown_chunksizes=True)


class _BlockFunction:
    def __init__(self, function: Callable[[Entries], Array], columns: tuple[str, ...], empty: Array) -> None:
        self.function, self.columns, self.empty = function, columns, empty

    def __call__(self, block: Any, piece: Piece) -> Array:
        return self.function(piece.entries(block, "the points", self.columns)) if len(block) else self.empty
