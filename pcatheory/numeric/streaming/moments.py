"""What PCA needs to know of a table, gathered a batch at a time."""

from __future__ import annotations  # so that `help` shows the short names of the types

from dataclasses import dataclass, replace
from fractions import Fraction
from threading import Lock
from typing import Any, Self

import numpy as np

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries, match_columns
from pcatheory._support.errors import PCAError
from pcatheory.core.inputs.covariance import SufficientStatistics, read_samples
from pcatheory.core.layer import Layer
from pcatheory.core.samples import Samples, WeightSums
from pcatheory.numeric.accuracy.equilibration import lengths
from pcatheory.numeric.covariance_factor import FactoredCovariance, RangeError, check_range
from pcatheory.numeric.layer import FLOATS
from pcatheory.numeric.passes.lazy_tables import lazy_entries


@dataclass(frozen=True, eq=False)
class _Part:
    """Some rows as a distribution: its mean, a factor of its covariance, and its share of the weight."""

    mean: Array
    remainder: Array  # what rounding took from the mean
    factor: Array
    entry_error: float
    weight: Fraction  # in floats, a sum of weights could overflow
    weight_sums: WeightSums  # of the weights over their total
    is_integer: bool
    depth: int = 1  # of the tree of merges, each level of which rounds again
    sum_error: float = 0

    @classmethod
    def of(cls, samples: Samples) -> _Part:
        values, weight_sums = samples.table.values, samples.weight_sums()
        try:
            covariance, units = FLOATS.measure(samples), np.ones(values.shape[1])
        except RangeError:  # one batch's variance may be too small for a float, where the whole's is not
            if not FLOATS.holds(values):
                raise
            values = values[:]  # as an array
            units = FLOATS.precision.scale_near(abs(values).max(axis=0).astype(float))
            covariance = FLOATS.measure(replace(samples, table=replace(samples.table, values=values / units)))
        return cls(
            mean=covariance.mean * units,
            remainder=covariance.remainder * units,
            factor=covariance.factor * units[:, None],
            entry_error=covariance.entry_error,
            sum_error=covariance.sum_error,
            weight=Fraction(float(samples.unit)) * Fraction(float(weight_sums.total)),
            weight_sums=weight_sums.normalized(),
            is_integer=covariance.is_integer,
        )

    def __add__(self, other: _Part) -> _Part:
        if other.weight > self.weight:
            return other + self
        weight = self.weight + other.weight
        a, b = float(self.weight / weight), float(other.weight / weight)
        gap = FLOATS.precision.round(other.mean - self.mean) + (other.remainder - self.remainder)
        # The law of total variance, S = aS₁ + bS₂ + ab·gap gapᴴ: within each part, and between their means.
        factor = np.column_stack([a**0.5 * self.factor, b**0.5 * other.factor, (a * b) ** 0.5 * gap])
        if factor.shape[1] > 2 * len(factor):  # Lᴴ = QR gives the square factor Rᴴ
            factor = np.asarray(np.linalg.qr(factor.conj().T, mode="r")).conj().T
        offset = self.remainder + b * gap
        mean = self.mean + offset
        return _Part(
            mean=mean,
            remainder=FLOATS.precision.round(self.mean - mean) + offset,
            factor=factor,
            entry_error=max(self.entry_error, other.entry_error),
            sum_error=max(self.sum_error, other.sum_error),
            weight=weight,
            weight_sums=self.weight_sums.mixed(a, other.weight_sums, b),
            is_integer=self.is_integer and other.is_integer,
            depth=max(self.depth, other.depth) + 1,
        )

    def take(self, order: list[int]) -> _Part:
        return replace(
            self, mean=self.mean[order], remainder=self.remainder[order], factor=self.factor[order]
        )


class Moments(SufficientStatistics):
    """The mean and covariance of rows that come in batches, so that the rows need not be kept.

    It starts empty. `pca` and `covariance` take it as data, and give what all the rows at once would give, to
    rounding. Several threads may update it at once.

    Examples
    --------
    >>> from pcatheory import numeric
    >>> first = numeric.Moments().update([[0, 0], [2, 0]])
    >>> second = numeric.Moments().update([[4, 0]])
    >>> numeric.pca(first.merge(second)).eigenvalues
    array([4., 0.])
    """

    def __init__(self) -> None:
        self._part: _Part | None = None
        self._columns: tuple[str, ...] = ()
        self._lock = Lock()

    def __getstate__(self) -> dict[str, Any]:
        """A lock cannot be pickled, and a copy needs its own."""
        with self._lock:
            return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=Lock())

    def update(self, rows: ArrayLike, weights: ArrayLike | None = None) -> Self:
        """Add a batch of rows. If there is an error, nothing is added.

        Parameters
        ----------
        rows
            A table with one row a sample. Named columns are matched by name with those of earlier batches.
        weights
            One number for each row, on the same scale in every batch. By default each row has weight 1.

        Returns
        -------
        Moments
            This same object.
        """
        sparse = lazy_entries(rows, "the rows") if hasattr(rows, "tocsr") else None
        given = sparse or Entries.of(rows, "the rows", decimals=False, columns=self._columns)
        if given.values.shape[:1] != (0,):
            samples = read_samples(given, FLOATS, weights, 0)
            if len(samples.table.values):
                part = _Part.of(samples)
                with self._lock:
                    self._add(part, given.columns)
        return self

    def merge(self, other: Moments) -> Moments:
        """The moments of the rows of both. Neither is changed.

        Parameters
        ----------
        other
            The moments of other rows, with the same columns.

        Returns
        -------
        Moments
            A new object.
        """
        if not isinstance(other, Moments):
            raise TypeError(
                f"Moments merge with Moments, not with {type(other).__name__}. For rows, use update."
            )
        merged = Moments()
        for moments in (self, other):
            with moments._lock:
                if moments._part is not None:
                    merged._add(moments._part, moments._columns)
        return merged

    def _add(self, part: _Part, columns: tuple[str, ...]) -> None:
        if self._part is not None:
            if len(part.mean) != len(self._part.mean):
                raise PCAError(
                    f"these rows have {len(part.mean)} columns, and earlier ones {len(self._part.mean)}."
                )
            if columns and self._columns:
                part = part.take(match_columns(columns, self._columns))
            with np.errstate(all="ignore"):
                part = self._part + part
        self._part, self._columns = part, self._columns or columns

    def _held_covariance(self, layer: Layer, ddof: Any, center: bool) -> FactoredCovariance:
        if layer != FLOATS:
            raise PCAError(
                "Moments are gathered in float64. The exact layer and digits= need the rows themselves."
            )
        if (part := self._part) is None:
            raise PCAError("the data are empty: no row has a positive weight.")
        precision, mean, divisor = FLOATS.precision, part.mean, part.weight_sums.divisor(ddof, layer)
        with np.errstate(all="ignore"):
            factor = part.factor if center else np.column_stack([part.factor, precision.round(mean)])
            factor, mean = factor / divisor**0.5, mean if center else np.zeros(len(mean))
            diagonal = lengths(factor.T) ** 2
        check_range(diagonal, factor.any(axis=1), self._columns, precision)
        covariance = FactoredCovariance(
            precision,
            precision.epsilon,
            mean,
            diagonal,
            passes=part.depth,
            is_integer=part.is_integer,
            entry_error=part.entry_error,
            sum_error=part.sum_error,
        )
        return covariance.with_factor(factor)

    def __repr__(self) -> str:
        if self._part is None:
            return "Moments of no rows"
        return f"Moments of {self._part.weight_sums.rows:,} rows of {len(self._part.mean):,} columns"
