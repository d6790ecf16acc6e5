"""Answering exact input exactly, and floats in floats."""

import numbers
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, TypeVar

import numpy as np

from pcatheory._support.containers import Array, to_array
from pcatheory._support.errors import TooLargeError, warn
from pcatheory.core.inputs.covariance import SufficientStatistics
from pcatheory.core.layer import Layer
from pcatheory.numeric.layer import FLOATS
from pcatheory.numeric.streaming.chunks import moments_if_large

_T = TypeVar("_T")

# Floats that were computed elsewhere are trusted to half their digits.
TOLERANCE = 1e-8
# Those of a narrower type, such as float32, are trusted to this many of their own roundings.
ROUNDINGS = 100


def in_layer_of_input(answer: Callable[[Any, Any, Layer, float], _T], data: Any, other: Any, name: str) -> _T:
    """`answer(data, other, layer, tolerance)`: exact if no entry is a float, or if one has a symbol."""
    data, other = _reusable(data), _reusable(other)
    data, _ = moments_if_large(data, None)
    # Statistics have no entries to look at, and are held in float64.
    entries = np.zeros(1) if isinstance(data, SufficientStatistics) else to_array(data, "the data")
    tables = [entries, to_array(other, name)]
    has_symbols = any(map(_has_symbols, tables))
    if has_symbols or all(map(_is_exact, tables)):
        from pcatheory.exact.internal import Exact  # only now, since sympy is slow to load

        try:
            return answer(data, other, Exact(), 0)
        except TooLargeError:
            if has_symbols:
                raise
            warn("this is too large for exact arithmetic, so the answer is in floats. Give floats to say so.")
    return answer(data, other, FLOATS, max(map(_tolerance, tables)))


def _reusable(given: Any) -> Any:
    return list(given) if isinstance(given, Iterator) else given


def _tolerance(table: Array) -> float:
    if table.dtype.kind not in "fc":
        return TOLERANCE
    return max(TOLERANCE, ROUNDINGS * float(np.finfo(table.dtype).eps))


def _has_symbols(table: Array) -> bool:
    return table.dtype == object and any(getattr(entry, "free_symbols", None) for entry in table.flat)


def _is_exact(table: Array) -> bool:
    return all(map(_is_exact_entry, table.flat)) if table.dtype == object else table.dtype.kind in "biu"


def _is_exact_entry(entry: Any) -> bool:
    if hasattr(entry, "atoms"):  # sympy
        return not any(atom.is_Float for atom in entry.atoms())
    return isinstance(entry, numbers.Rational | Decimal)
