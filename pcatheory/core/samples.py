"""Weighted samples, and what their sum of squares is divided by to give a covariance."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted
from pcatheory.core.arithmetic import Arithmetic


class WeightSums(NamedTuple):
    """The number of rows, and Σw, Σw² and Σwᵢwⱼ over i ≠ j, for their weights."""

    rows: int
    total: Any
    squares: Any
    pairs: Any

    def divisor(self, ddof: Any, arithmetic: Arithmetic) -> Any:
        """Σw − ddof·Σw²/Σw, as in `numpy.cov`, which is N − ddof for weights of 1.

        It is computed from (Σw)² = `pairs` + Σw², so that nothing cancels when one weight is huge.
        """
        divisor = (self.pairs + (1 - ddof) * self.squares) / self.total
        if not (ddof < self.rows and arithmetic.signs(np.array([divisor]))[0] > 0):
            rows = counted(self.rows, "row")
            if ddof < self.rows:
                rows += " so weighted"
            raise PCAError(
                f"too few rows: {rows} and ddof={float(ddof):g} leave no degree of freedom "
                "to divide by. Add rows, or pass ddof=0 for the covariance of the rows themselves."
            )
        return divisor

    def normalized(self) -> "WeightSums":
        """Of the same weights, scaled to add up to 1."""
        return WeightSums(self.rows, 1, self.squares / self.total**2, self.pairs / self.total**2)

    def mixed(self, a: Any, other: "WeightSums", b: Any) -> "WeightSums":
        """Of two normalized sets of weights together, scaled by a and b, where a + b = 1."""
        pairs = a * a * self.pairs + b * b * other.pairs + 2 * a * b
        return WeightSums(self.rows + other.rows, 1, a * a * self.squares + b * b * other.squares, pairs)


@dataclass(frozen=True, eq=False)
class Samples:
    """The rows that count, their positive weights in units of `unit`, and how to average over them."""

    table: Entries
    ddof: Any
    center: bool
    weights: Array | None = None
    unit: Any = 1

    def weight_sums(self) -> WeightSums:
        count, weights = len(self.table.values), self.weights
        if weights is None:
            return WeightSums(count, count, count, count * (count - 1))
        pairs = 2 * (weights[1:] * np.cumsum(weights)[:-1]).sum()
        return WeightSums(count, weights.sum(), (weights * weights).sum(), pairs)

    def divisor(self, arithmetic: Arithmetic) -> Any:
        if self.weights is None and self.ddof < len(self.table.values):
            return len(self.table.values) - self.ddof
        return self.weight_sums().divisor(self.ddof, arithmetic)
