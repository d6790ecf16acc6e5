"""A user's distance from the rows of the data, checked and counted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.core.inputs.hermitian import read_real
from pcatheory.core.linear import bracket
from pcatheory.metric.pairs import read_list
from pcatheory.numeric.layer import FLOATS

LARGEST = 1e150  # whose square can still be summed


class UndefinedDistance(PCAError):
    """The distance is NaN or infinite, as one with a logarithm is for a negative entry."""


@dataclass(eq=False)
class Distance:
    """The function is always given copies, of the whole table and of one of the same shape."""

    function: Callable[[Array, Array], Any]
    rows: Array
    show: Callable[[int], None]
    calls: int = 0
    undefined: int = 0

    def __call__(self, others: Array) -> Array:
        self.calls += 1
        self.show(self.calls)
        with np.errstate(all="ignore"):  # what comes of it is checked below
            found = self.function(self.rows.copy(), others.copy())
        found = self._read(found)
        is_valid = (found >= 0) & (found < LARGEST)
        if not is_valid.all():
            raise self._fault(others, found, int(is_valid.argmin()))
        return found

    def loss(self, others: Array) -> float:
        return float(np.mean(self(others) ** 2))

    def _fault(self, others: Array, found: Array, row: int) -> PCAError:
        fault = (
            f"the distance from row {row} (counting from 0), {bracket(self.rows[row], FLOATS)}, to "
            f"{bracket(others[row], FLOATS)} is {found[row]:g}."
        )
        if found[row] < 0:
            return PCAError(f"{fault} A distance cannot be negative.")
        self.undefined += 1
        return UndefinedDistance(
            f"{fault} It must be a number below {LARGEST:g} near the rows, between them, and at their "
            "projections by PCA, which can leave the range of the data."
        )

    def _read(self, found: Any) -> Array:
        try:
            given = read_list(found, "the distance's result", len(self.rows))
            return given.values.astype(float) if given.values.dtype.kind == "f" else read_real(given, FLOATS)
        except PCAError as error:
            raise PCAError(
                f"{error} It takes two tables and gives one number a row, as "
                "numpy.linalg.norm(x - y, axis=1) does."
            ) from None
