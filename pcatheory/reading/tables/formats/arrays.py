"""A .npy file, whose numbers need no parsing."""

import io
from typing import BinaryIO

import numpy as np

from pcatheory._support.containers import Array, first_true
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.reading.numerals import exact_value
from pcatheory.reading.tables.body import check_exact_size
from pcatheory.reading.tables.formats import refusing_damage
from pcatheory.reading.tables.options import Options

BLOCK_ENTRIES = 2**18


def read_array(stream: BinaryIO, options: Options) -> tuple[Table, tuple[str, ...], list[int]]:
    """The table, its groups, and the places of the dropped samples. A file is mapped, and not loaded."""
    path = stream.name if isinstance(stream, io.BufferedReader) else None
    with refusing_damage("this .npy file is damaged, or holds Python objects, which are never loaded."):
        array = np.asarray(np.load(path or stream, mmap_mode="r" if path else None, allow_pickle=False))
    if array.dtype.kind not in "biufc" or array.ndim > 2 or not array.size:
        raise PCAError(f"an array of {array.dtype.name} with shape {array.shape} is not a table of numbers.")
    array = array.view(np.uint8) if array.dtype.kind == "b" else array
    array = array if array.ndim == 2 else array.reshape(-1, 1)
    table, groups = options.select(Table(array.T if options.samples_in_columns else array))
    values = table.values
    if missing := _missing(values, options.drop_missing):
        values = np.delete(values, missing, axis=0)
        groups = groups and tuple(np.delete(groups, missing).tolist())
    check_exact_size(values.size, options)
    if options.exact:  # each float as the decimal that it prints as, in its own precision
        values = np.array([[exact_value(str(value), ".") for value in row] for row in values], object)
    return Table(values), groups, missing


def _missing(values: Array, drop: bool) -> list[int]:
    """Block by block, since the file may be larger than the memory."""
    missing = []
    step = BLOCK_ENTRIES // values.shape[1] + 1
    for start in range(0, len(values), step):
        block = values[start : start + step]
        if np.isfinite(block).all():
            continue
        if fault := first_true(np.isinf(block) if drop else ~np.isfinite(block)):
            place = f"sample {start + fault[0] + 1}, column {fault[1] + 1} of those read"
            if np.isinf(block[fault]):
                raise PCAError(f"{place}: {block[fault]} is not finite.")
            raise PCAError(f"{place}: nan is missing. Use --drop-missing to leave such samples out.")
        missing += (start + np.flatnonzero(np.isnan(block).any(axis=1))).tolist()
    return missing


def as_floats(values: Array) -> Array:
    """In memory, and apart from any file."""
    kind = complex if values.dtype.kind == "c" else float
    try:
        with np.errstate(over="raise"):
            return values.astype(kind, copy=not values.flags.writeable)
    except FloatingPointError:
        raise PCAError("a number is past the range of float64. Rescale the array.") from None
