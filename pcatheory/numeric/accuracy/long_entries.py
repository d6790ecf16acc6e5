"""Entries that float64 would round, such as nanoseconds since 1970: subtract first, and round after."""

from typing import Any

import numpy as np

from pcatheory._support.containers import Array, each, fits_float64, narrow
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.numeric.backends.multiprecision import Digits
from pcatheory.numeric.backends.precision import Precision

# Enough digits to subtract any two numbers in the range of float64 without rounding.
SPAN_OF_FLOAT64 = 650


def read(given: Entries, precision: Precision) -> Array:
    """The entries as mpmath numbers, with digits to spare."""
    return Digits((precision.digits or 0) + SPAN_OF_FLOAT64).read(
        given, decimals=precision.digits is not None
    )


def rounded(entries: Array, given: Entries, precision: Precision) -> Array:
    values = precision.round(entries)
    for index in np.argwhere((entries != 0) & ~precision.in_range(values))[:1]:
        fault = "underflows" if abs(entries[tuple(index)]) < 1 else "overflows"
        raise PCAError(f"{given.place(tuple(index))} {fault} float64. Rescale it, or pass digits=.")
    return values


def subtract(given: Entries, origin: Array, precision: Precision) -> Array:
    """The rows less an origin, which may have more digits than the result."""
    if precision.digits is None:
        columns = [
            _subtract_quickly(column, start) for column, start in zip(given.values.T, origin, strict=True)
        ]
        if all(column is not None and np.isfinite(column).all() for column in columns):
            return np.array(columns).T
    return rounded(read(given, precision) - origin, given, precision)


def _subtract_quickly(column: Array, start: Any) -> Array | None:
    """None unless the column holds only floats, or only integers."""
    column = narrow(column)
    if start.imag or not abs(start) < 1e300:
        return None
    if fits_float64(column):
        return np.asarray(column - np.float64(start.real) - float(start.real - float(start.real)))
    if column.dtype.kind in "iu" or all(type(entry) in (int, np.int64, np.uint64) for entry in column):
        whole = int(start.real)
        differences = each(int, column) - whole
        if abs(differences).max() < 1e300:
            return np.asarray(differences.astype(float) - float(start.real - whole))
    return None
