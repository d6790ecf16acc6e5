"""The covariance of a tall table: one pass for S, and a second only for what S is too coarse to show."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.memory import entry_bytes, require_room
from pcatheory.core.samples import Samples
from pcatheory.numeric import tolerances
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.covariance_factor import FactoredCovariance, check_range, is_well_conditioned
from pcatheory.numeric.passes.blocks import (
    BLOCK_ENTRIES,
    Rows,
    column_squares,
    moment_terms,
    slices,
    typical_row,
    weighted_sum,
)
from pcatheory.numeric.passes.second_pass import second_pass

# A pass that gives the mean, the weighted sum of x xᴴ about it or only its diagonal, and that diagonal.
_Sums = Callable[[Rows, Any, bool], tuple[Array, Array, Array]]


@dataclass(frozen=True, eq=False)
class CenteredRows:
    """Rows whose mean is `offset` from their origin, their total `weight`, and the `divisor` of S."""

    rows: Rows
    offset: Array
    weight: Any
    divisor: Any

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows.values), len(self.offset)

    def __matmul__(self, coefficients: Array) -> Array:
        """L times each column, where the columns of L are the centered and weighted rows."""
        return np.asarray(sum(block.T @ coefficients[part] for part, block in self._blocks()))

    def adjoint_times(self, vectors: Array) -> Array:
        return np.vstack([block.conj() @ vectors for _, block in self._blocks()])

    def _blocks(self) -> Iterator[tuple[slice, Array]]:
        rows = self.rows
        for part in slices(len(rows.values), rows.values.size // (4 * BLOCK_ENTRIES)):
            weights = 1 if rows.weights is None else rows.weights[part, None]
            yield part, (rows.values[part] - rows.origin - self.offset) * np.sqrt(weights / self.divisor)

    def covariance_times(self, covectors: Array) -> Array:
        """S = LLᴴ times each column, in one pass and without S."""
        as_rows = np.ascontiguousarray(covectors.T)  # BLAS is fastest with the thin factors on the left

        def terms(y: Array, roots: Array, _: Array) -> list[Array]:
            return [(as_rows.dot(y.conj().T) * roots**2).dot(y)]

        [sums] = self.rows.sums(terms, thin=max(16, covectors.shape[1]))
        of_mean = np.outer(self.weight * self.offset, self.offset.conj() @ covectors)
        return np.asarray((sums.T - of_mean) / self.divisor)


def measure(samples: Samples, divisor: Any, precision: Precision) -> FactoredCovariance:
    covariance, _, second = first_pass(samples, divisor, precision)
    return second() if second else covariance


@np.errstate(all="ignore")  # what overflows, or is NaN, is found and named below
def first_pass(
    samples: Samples, divisor: Any, precision: Precision
) -> tuple[FactoredCovariance, CenteredRows, Callable[[], FactoredCovariance] | None]:
    """The covariance with its matrix, and the second pass if all its eigenvalues would need one."""
    width = samples.table.values.shape[1]
    require_room(width, width, "the covariance", entry_bytes(samples.table.values), copies=8)
    centered, scatter, is_in_range = _scatter(samples, divisor, precision, _outer_sums)
    rows, squares = centered.rows, abs(scatter.diagonal())
    matrix = rows.in_own_units(rows.in_own_units(scatter / divisor).T).T
    diagonal = abs(matrix.diagonal())
    if not is_in_range:
        varying = squares != 0
        check_range(diagonal, varying, samples.table.columns, precision)
        scatter, squares = scatter[varying][:, varying], squares[varying]
    error = tolerances.correlation_error(len(squares), precision.epsilon)
    covariance = _covariance(centered, diagonal, precision, entry_error=error, known_matrix=matrix)

    sizes = np.sqrt(squares)
    correlations = scatter / sizes / sizes[:, None]
    if is_well_conditioned(correlations, precision):
        return covariance, centered, None
    from_mean, weight = replace(rows, origin=covariance.mean), centered.weight if samples.center else None
    return covariance, centered, partial(second_pass, covariance, correlations, from_mean, sizes, weight)


@np.errstate(all="ignore")
def variances(
    samples: Samples, divisor: Any, precision: Precision
) -> tuple[FactoredCovariance, CenteredRows] | None:
    """Only the mean and the diagonal of S. None if a variance is near the end of the range of floats."""
    centered, squares, _ = _scatter(samples, divisor, precision, _square_sums)
    diagonal = abs(squares) / divisor
    if centered.rows.units is not None or not tolerances.is_safe(diagonal[diagonal != 0]).all():
        return None
    return _covariance(centered, diagonal, precision), centered


def _scatter(
    samples: Samples, divisor: Any, precision: Precision, sums: _Sums
) -> tuple[CenteredRows, Array, bool]:
    """The sum of x xᴴ about the mean, or its diagonal, and whether each variance is far from 0 and infinity.

    The pass is repeated if its units or its origin prove to be poor ones.
    """
    values, weights, center = samples.table.values, samples.weights, samples.center
    weight = len(values) if weights is None else weights.sum()
    rows = Rows(values, weights, _origin(values, center, precision))
    offset, scatter, squares = sums(rows, weight, center)
    is_in_range = all(map(tolerances.is_safe, (squares / divisor).tolist()))  # on a few, faster than numpy
    if not is_in_range:
        rows = _rescaled(rows, ~precision.in_range(squares * precision.epsilon**2), samples, precision)
        if rows.units is not None:
            offset, scatter, squares = sums(rows, weight, center)
    for _ in range(3):  # if the sampled rows were not typical, move to the mean that they led to
        if not np.count_nonzero(weight * abs(offset) ** 2 > squares):
            break
        rows = replace(rows, origin=rows.origin + rows.in_own_units(offset))
        offset, scatter, squares = sums(rows, weight, center)
    return CenteredRows(rows, rows.in_own_units(offset), weight, divisor), scatter, is_in_range


def _covariance(
    centered: CenteredRows, diagonal: Array, precision: Precision, **known: Any
) -> FactoredCovariance:
    rows, mean = centered.rows, centered.rows.origin + centered.offset
    return FactoredCovariance(
        precision,
        precision.epsilon,
        mean,
        diagonal,
        remainder=(rows.origin - mean) + centered.offset,
        passes=1,
        is_integer=rows.values.dtype.kind in "biu",
        sum_error=tolerances.sum_error(len(rows.values), precision.epsilon),
        **known,
    )


def _origin(values: Array, center: bool, precision: Precision) -> Array:
    """Subtracting a typical row before multiplying keeps a large mean from swamping the variance.

    A long table whose mean is small anyway is spared that work.
    """
    some = precision.round(values[:: len(values) // 128 + 1])
    origin = typical_row(some, None, precision)
    is_near_zero = values.size > BLOCK_ENTRIES and (2 * abs(origin) <= abs(some - origin).mean(axis=0)).all()
    return origin if center and not is_near_zero else np.zeros_like(origin)


def _outer_sums(rows: Rows, weight: Any, center: bool) -> tuple[Array, Array, Array]:
    first, second = rows.sums(lambda block, roots, _: moment_terms(rows.weighted(block, roots), roots))
    mean = first / weight if center else 0 * rows.origin
    scatter = second - (weight * mean)[:, None] * mean.conj()
    return mean, scatter, abs(scatter.diagonal())


def _square_sums(rows: Rows, weight: Any, center: bool) -> tuple[Array, Array, Array]:
    def terms(block: Array, roots: Array, _: Array) -> tuple[Array, Array]:
        block = rows.weighted(block, roots)
        return weighted_sum(roots, block), column_squares(block)

    first, second = rows.sums(terms, thin=16)
    mean = first / weight if center else 0 * rows.origin
    squares = abs(second - weight * abs(mean) ** 2)
    return mean, squares, squares


def _rescaled(rows: Rows, suspects: Array, samples: Samples, precision: Precision) -> Rows:
    """In units where no square overflows or underflows. Most suspects are merely constant."""
    if not suspects.any():
        return rows
    peaks = 0 * abs(np.ones_like(rows.origin))
    peaks[suspects] = rows.peaks(suspects)
    finite = abs(peaks) < np.inf
    if not finite.all():
        samples.table.check_numbers()
        check_range(peaks, ~finite, samples.table.columns, precision)
    return replace(rows, units=precision.scale_near(peaks)) if peaks.any() else rows
