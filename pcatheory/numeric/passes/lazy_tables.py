"""Tables that must never be made into one array: a sparse matrix, or some of the rows of a file."""

import mmap
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import scipy  # which loads `scipy.sparse` only when it is used

from pcatheory._support.containers import Array, column_names, fits_float64
from pcatheory._support.entries import Entries
from pcatheory._support.table import Table


@dataclass(frozen=True, eq=False)
class LazyTable:
    """A CSR matrix, or these `rows` of a memory-mapped array. Slicing it gives a dense block."""

    source: Any
    rows: Array | None = None
    ndim = 2

    @property
    def shape(self) -> tuple[int, int]:
        return self.source.shape[0] if self.rows is None else len(self.rows), self.source.shape[1]

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def dtype(self) -> Any:
        return self.source.dtype

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, key: Any) -> Any:
        rows, columns = key if isinstance(key, tuple) else (key, slice(None))
        block = self.source[rows if self.rows is None else self.rows[rows], columns]
        return block.toarray() if hasattr(block, "toarray") else block


@dataclass(frozen=True, eq=False)
class _SparseEntries(Entries):
    values: Any

    def take_rows(self, rows: Array) -> Self:
        return replace(self, values=LazyTable(self.values.source[rows]), rows=rows)

    def block(self, part: slice) -> Any:
        return Entries(self.values[part], self.name, self.columns, part.start)

    def check_numbers(self) -> None:
        matrix = self.values.source
        for place in np.flatnonzero(~np.isfinite(matrix.data))[:1]:
            self._check((matrix.indptr.searchsorted(place, "right") - 1, matrix.indices[place]))


@dataclass(frozen=True, eq=False)
class _MappedEntries(Entries):
    values: Any

    def take_rows(self, rows: Array) -> Self:
        return replace(self, values=LazyTable(self.values, rows), rows=rows)


def lazy_entries(table: Any, name: str) -> Entries | None:
    """The entries of a sparse or memory-mapped table, if float64 holds them. A sparse one is copied."""
    values = table.values if isinstance(table, Table) else table
    if not (hasattr(values, "tocsr") or is_mapped(values)) or values.ndim != 2:
        return None
    if len(columns := column_names(table)) not in (0, values.shape[1]):
        return None
    if hasattr(values, "tocsr"):
        matrix = scipy.sparse.csr_array(values.tocsr(), copy=True)
        matrix.sum_duplicates()
        return _SparseEntries(LazyTable(matrix), name, columns) if fits_float64(matrix.data) else None
    if not np.ma.isMaskedArray(values) and fits_float64(values):
        return _MappedEntries(np.asarray(values), name, columns)
    return None


def sparse_matrix(values: Any) -> Any:
    """The CSR matrix behind these values, or None."""
    return values.source if isinstance(values, LazyTable) and values.rows is None else None


def is_mapped(values: Any) -> bool:
    while isinstance(values, np.ndarray):
        values = values.base
    return isinstance(values, mmap.mmap)


def is_read_in_blocks(values: Any) -> bool:
    """Whether only a small part of the table may be held as an array at one time."""
    return isinstance(values, LazyTable) or is_mapped(values)
