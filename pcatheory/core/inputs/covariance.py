"""The first input of PCA: a table of samples, or a covariance that is already known."""

import numbers
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import Grid
from pcatheory._support.errors import PCAError
from pcatheory.core.arithmetic import Arithmetic, Cloud
from pcatheory.core.linear import read_hermitian, read_real
from pcatheory.core.tensors import Covariance, Tensor


class Weighing(NamedTuple):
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
            rows = f"{self.rows} row{'s' * (self.rows != 1)}{' so weighted' * bool(ddof < self.rows)}"
            raise PCAError(
                f"too few rows: {rows} and ddof={float(ddof):g} leave no degree of freedom "
                "to divide by. Add rows, or pass ddof=0 for the covariance of the rows themselves."
            )
        return divisor

    def normalized(self) -> "Weighing":
        """Of the same weights, scaled to add up to 1."""
        return Weighing(self.rows, 1, self.squares / self.total**2, self.pairs / self.total**2)

    def mixed(self, a: Any, other: "Weighing", b: Any) -> "Weighing":
        """Of two normalized sets of weights together, scaled by a and b, where a + b = 1."""
        pairs = a * a * self.pairs + b * b * other.pairs + 2 * a * b
        return Weighing(self.rows + other.rows, 1, a * a * self.squares + b * b * other.squares, pairs)


@dataclass(frozen=True, eq=False)
class Samples:
    """The rows that count, their positive weights in units of `unit`, and how to average over them."""

    grid: Grid
    ddof: Any
    center: bool
    weights: Array | None = None
    unit: Any = 1

    def weighing(self) -> Weighing:
        count, weights = len(self.grid.values), self.weights
        if weights is None:
            return Weighing(count, count, count, count * (count - 1))
        pairs = 2 * (weights[1:] * np.cumsum(weights)[:-1]).sum()
        return Weighing(count, weights.sum(), (weights * weights).sum(), pairs)

    def divisor(self, arithmetic: Arithmetic) -> Any:
        if self.weights is None and self.ddof < len(self.grid.values):
            return len(self.grid.values) - self.ddof
        return self.weighing().divisor(self.ddof, arithmetic)


class Summarized(ABC):
    """Rows that are gone, of which enough was kept to give their mean and covariance."""

    _columns: tuple[str, ...]

    @abstractmethod
    def _cloud(self, arithmetic: Arithmetic, ddof: Any, center: bool) -> Cloud: ...


def read_cloud(
    data: Any, arithmetic: Arithmetic, weights: Any = None, ddof: Any = 1, center: bool = True
) -> tuple[Cloud, tuple[str, ...]]:
    """The mean and covariance of any `data`, and the names of its coordinates."""
    if not isinstance(center, bool | np.bool_):
        raise PCAError(f"center must be True or False, not {type(center).__name__}.")
    if not isinstance(ddof, numbers.Real) or not (ddof < 2**63 and float(ddof) >= 0):
        raise PCAError(f"ddof must be a number that is not negative, such as 0 or 1, not {ddof!r}.")
    if isinstance(data, Covariance | Summarized) and weights is not None:
        kind = type(data).__name__
        raise PCAError(f"a {kind} object takes no weights: they belong to the rows that it was made from.")
    if isinstance(data, Covariance):
        return _given(data, arithmetic, center), data._grid.columns
    if isinstance(data, Tensor):
        raise TypeError(f"the data must be a table or a Covariance (in V ⊗ V), not {data._noun}.")
    ddof = ddof if isinstance(ddof, int) else arithmetic.read(Grid(np.array([ddof]), "ddof"))[0]
    if isinstance(data, Summarized):
        return data._cloud(arithmetic, ddof, bool(center)), data._columns
    grid = Grid.of(data, "the data", decimals=arithmetic.reads_decimals)
    samples = read_samples(grid, arithmetic, weights, ddof, bool(center))
    if not len(samples.grid.values):
        raise PCAError("the weights are all zero, so no row counts.")
    return arithmetic.measure(samples), grid.columns


def read_samples(grid: Grid, arithmetic: Arithmetic, given: Any, ddof: Any, center: bool = True) -> Samples:
    """Rows of weight 0 are left out before they are read, so nothing in them can matter."""
    check_table(grid)
    if given is None:
        return Samples(grid, ddof, center)
    source = Grid.of(given, "the weights").flattened()
    check_weight_count(len(source.values), len(grid.values))
    weights = read_real(source, arithmetic)
    signs = arithmetic.signs(weights)
    for index in np.flatnonzero(signs < 0)[:1]:
        raise PCAError(f"{source.place((int(index),))} is negative: {arithmetic.text(weights[index])}.")
    if not signs.all():
        grid, weights = grid.take_rows(np.flatnonzero(signs)), weights[signs > 0]
    # Only their ratios matter, and in this unit their squares cannot overflow.
    unit = weights[arithmetic.pivot(weights)] if len(weights) else 1
    return Samples(grid, ddof, center, weights / unit, unit)


def check_weight_count(weights: int, rows: int) -> None:
    if weights != rows:
        raise PCAError(f"there are {weights} weights for {rows} rows.")


def check_table(grid: Grid) -> None:
    shape = grid.values.shape
    if grid.values.size == 0:
        raise PCAError(f"{grid.name} must not be empty: the shape is {shape}.")
    if len(shape) != 2:
        advice = " For one coordinate, put each number in a row of its own." * (len(shape) == 1)
        raise PCAError(f"{grid.name} must be a table with one row a sample, not of shape {shape}.{advice}")


def _given(covariance: Covariance, arithmetic: Arithmetic, center: bool) -> Cloud:
    if covariance.dimension == 0:
        raise PCAError("the covariance is empty.")
    mean = arithmetic.read(Grid.of(covariance.mean, "the mean"))
    if not center and not arithmetic.negligible(mean, 0).all():
        raise PCAError("center=False needs the rows: a Covariance with a mean is already centered on it.")
    return arithmetic.hold_covariance(read_hermitian(covariance._grid, arithmetic), mean, covariance._grid)
