"""A .npy file, whose numbers need no parsing."""

import warnings
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from pcatheory._support.containers import first_true
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.reading.numerals import exact_value
from pcatheory.reading.tables.body import check_exact_size
from pcatheory.reading.tables.columns import Columns, select

BLOCK_ENTRIES = 2**18


def read_array(
    stream: BinaryIO, exact: bool, columns: Columns | None, transpose: bool, drop_missing: bool
) -> tuple[Table, list[int]]:
    """The table, and the places of the samples that were dropped."""
    array = _load(stream)
    values = select(Table(array.T if transpose else array), columns).values
    missing = _missing(values, drop_missing) if values.dtype.kind in "fc" else []
    if missing:
        values = np.delete(values, missing, axis=0)
    return Table(_exactly(values) if exact else values), missing


def _missing(values: NDArray[Any], drop: bool) -> list[int]:
    """Block by block, since the file may be larger than the memory."""
    missing = []
    step = BLOCK_ENTRIES // values.shape[1] + 1
    for start in range(0, len(values), step):
        block = values[start : start + step]
        if np.isfinite(block).all():
            continue
        refused = np.isinf(block) if drop else ~np.isfinite(block)
        if refused.any():
            sample, column = first_true(refused)
            value = block[sample, column]
            place = f"sample {start + sample + 1}, column {column + 1} of those read"
            if np.isnan(value):
                raise PCAError(f"{place}: {value} is missing. Use --drop-missing to leave such samples out.")
            raise PCAError(f"{place}: {value} is not finite.")
        missing += (start + np.flatnonzero(np.isnan(block).any(axis=1))).tolist()
    return missing


def _load(stream: BinaryIO) -> NDArray[Any]:
    """A file is mapped, and not loaded."""
    try:
        with warnings.catch_warnings(action="ignore"):
            path = getattr(stream, "name", None)
            array = np.asarray(np.load(path or stream, mmap_mode="r" if path else None, allow_pickle=False))
    except Exception as error:  # A damaged header fails in numpy's tokenizer, its parser or its allocator.
        raise PCAError(
            "this .npy file is damaged, or holds Python objects, which are never loaded."
        ) from error
    if array.dtype.kind not in "biufc" or array.ndim > 2 or not array.size:
        raise PCAError(f"an array of {array.dtype.name} with shape {array.shape} is not a table of numbers.")
    array = array.view(np.uint8) if array.dtype.kind == "b" else array
    return array if array.ndim == 2 else array.reshape(-1, 1)


def _exactly(values: NDArray[Any]) -> NDArray[Any]:
    """Each float as the decimal that it prints as, in its own precision."""
    check_exact_size(values.size)
    entries = [exact_value(str(value), ".") for value in values.flat]
    return np.array(entries, dtype=object).reshape(values.shape)


def as_floats(values: NDArray[Any]) -> NDArray[Any]:
    """In memory, and apart from any file."""
    try:
        with np.errstate(over="raise"):
            return values.astype(
                complex if values.dtype.kind == "c" else float, copy=not values.flags.writeable
            )
    except FloatingPointError:
        raise PCAError("a number is past the range of float64. Rescale the array.") from None
