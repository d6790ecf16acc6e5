"""The covariance of a tall table: one pass for S, and a second only for what S is too coarse to show."""

from dataclasses import replace
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.memory import require_room
from pcatheory.core.samples import Samples
from pcatheory.numeric import tolerances
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.covariance_factor import FactoredCovariance, check_range, is_well_conditioned
from pcatheory.numeric.passes.blocks import BLOCK_ENTRIES, Rows, moment_terms, typical_row
from pcatheory.numeric.passes.second_pass import second_pass


@np.errstate(all="ignore")  # what overflows, or is NaN, is found and named below
def measure(samples: Samples, divisor: Any, precision: Precision) -> FactoredCovariance:
    values, weights, center = samples.table.values, samples.weights, samples.center
    require_room(values.shape[1], values.shape[1], "the covariance")
    weight = len(values) if weights is None else weights.sum()

    # The first pass. It is repeated if its units or its origin prove to be poor ones.
    rows = Rows(values, weights, _origin(values, center, precision))
    offset, scatter = _moments(rows, weight, center)
    squares, safe = abs(scatter.diagonal()), tolerances.SAFE_VARIANCE
    is_in_range = all(1 / safe < square / divisor < safe for square in squares.tolist())
    if not is_in_range:
        rows = _rescaled(rows, ~precision.in_range(squares * precision.epsilon**2), samples, precision)
        if rows.units is not None:
            offset, scatter = _moments(rows, weight, center)
    for _ in range(3):  # if the sampled rows were not typical, move to the mean that they led to
        squares = abs(scatter.diagonal())
        if not np.count_nonzero(weight * abs(offset) ** 2 > squares):
            break
        rows = replace(rows, origin=rows.origin + rows.in_own_units(offset))
        offset, scatter = _moments(rows, weight, center)

    offset = rows.in_own_units(offset)
    matrix = rows.in_own_units(rows.in_own_units(scatter / divisor).T).T
    mean, diagonal = rows.origin + offset, abs(matrix.diagonal())
    if not is_in_range:
        varying = squares != 0
        check_range(diagonal, varying, samples.table.columns, precision)
        scatter, squares = scatter[varying][:, varying], squares[varying]
    covariance = FactoredCovariance(
        precision,
        precision.epsilon,
        mean,
        diagonal,
        remainder=(rows.origin - mean) + offset,
        passes=1,
        is_integer=values.dtype.kind in "biu",
        entry_error=tolerances.correlation_error(len(squares), precision.epsilon),
        sum_error=tolerances.sum_error(len(values), precision.epsilon),
        known_matrix=matrix,
    )

    sizes = np.sqrt(squares)
    correlations = scatter / sizes / sizes[:, None]
    if is_well_conditioned(correlations, precision):
        return covariance
    centered = replace(rows, origin=mean)
    return second_pass(covariance, correlations, centered, sizes, weight if center else None)


def _origin(values: Array, center: bool, precision: Precision) -> Array:
    """Subtracting a typical row before multiplying keeps a large mean from swamping the variance.

    A long table whose mean is small anyway is spared that work.
    """
    some = precision.round(values[:: len(values) // 128 + 1])
    origin = typical_row(some, None, precision)
    is_near_zero = values.size > BLOCK_ENTRIES and (2 * abs(origin) <= abs(some - origin).mean(axis=0)).all()
    return origin if center and not is_near_zero else np.zeros_like(origin)


def _moments(rows: Rows, weight: Any, center: bool) -> tuple[Array, Array]:
    """The mean, and the weighted sum of x xᴴ about it."""
    first, second = rows.sums(lambda block, roots, _: moment_terms(rows.weighted(block, roots), roots))
    mean = first / weight if center else 0 * rows.origin
    return mean, second - (weight * mean)[:, None] * mean.conj()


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
