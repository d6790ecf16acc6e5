"""Entries that float64 would round, such as nanoseconds since 1970: subtract first, and round after."""

from typing import Any

import numpy as np

from pcatheory._support.containers import Array, each, first_true, fits_float64, narrow
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.samples import Samples
from pcatheory.numeric import tolerances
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
    if index := first_true((entries != 0) & ~precision.in_range(values)):
        fault = "underflows" if abs(entries[index]) < 1 else "overflows"
        raise PCAError(f"{given.place(index)} {fault} float64. Rescale it, or pass digits=.")
    return values


def origin(samples: Samples, precision: Precision) -> Array:
    """A point near the mean, in all its digits: the heaviest row, or the mean of some rows."""
    count, weights = len(samples.table.values), samples.weights
    some = np.arange(0, count, count // 64 + 1) if weights is None else np.array([weights.argmax()])
    entries = read(samples.table.take_rows(some), precision)
    mean = entries[0] + (entries - entries[0]).sum(axis=0) / len(entries)
    return np.asarray(mean if samples.center else 0 * mean)


def subtract(given: Entries, origin: Array, precision: Precision) -> Array:
    """The rows less an origin, which may have more digits than the result."""
    if precision.digits is None:
        columns = [
            _subtract_quickly(column, start) for column, start in zip(given.values.T, origin, strict=True)
        ]
        if all(column is not None and np.isfinite(column).all() for column in columns):
            return np.array(columns).T
    entries = read(given, precision)
    differences = entries - origin
    # An origin with still more digits leaves the rounding of the entries themselves, where it equals them.
    if precision.digits is None:
        differences[abs(differences) < abs(entries) / 10 ** (SPAN_OF_FLOAT64 - 5)] *= 0
    return rounded(differences, given, precision)


def _subtract_quickly(column: Array, start: Any) -> Array | None:
    """None unless the column holds only floats, or only integers."""
    column = narrow(column)
    if start.imag or not abs(start) < tolerances.SAFE_DIFFERENCE:
        return None
    if fits_float64(column):
        return np.asarray(column - np.float64(start.real) - float(start.real - float(start.real)))
    if column.dtype.kind in "iu" or all(type(entry) in (int, np.int64, np.uint64) for entry in column):
        whole = int(start.real)
        differences = each(int, column) - whole
        if abs(differences).max() < tolerances.SAFE_DIFFERENCE:
            return np.asarray(differences.astype(float) - float(start.real - whole))
    return None
