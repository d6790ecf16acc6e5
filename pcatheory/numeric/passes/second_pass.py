"""The second pass over a tall table, for the directions in which it hardly varies.

Summing x xᴴ loses a variance that is below a rounding of the largest. But the sum does show which
directions are the minor ones. The scores along those, computed from the rows, give their variances afresh.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.memory import require_room
from pcatheory.numeric import tolerances
from pcatheory.numeric.accuracy.equilibration import lengths
from pcatheory.numeric.accuracy.graded import pivoted
from pcatheory.numeric.covariance_factor import FactoredCovariance
from pcatheory.numeric.passes.blocks import Rows, weighted_sum
from pcatheory.numeric.passes.regression import regression_pass


@np.errstate(all="ignore")
def second_pass(
    covariance: FactoredCovariance, correlations: Array, rows: Rows, sizes: Array, weight: Any
) -> FactoredCovariance:
    """The covariance with a factor whose columns shrink, and of which none is rounding noise.

    `correlations` are those of the coordinates that vary, whose root sums of squares are `sizes`. Below, y
    is a centered sample, and z holds its scores along the minor directions. `weight` is the total weight, or
    None if no mean is to be subtracted.
    """
    precision, varying = covariance.precision, covariance.diagonal != 0
    require_room(len(sizes), len(sizes), "the covariance", correlations.itemsize, copies=9)
    values, vectors = (part[..., ::-1] for part in precision.eigh(correlations))
    count = np.count_nonzero(values > 2 * tolerances.WELL_CONDITIONED)
    major, minor, roots = vectors[:, :count], vectors[:, count:], np.sqrt(values[:count])
    if found := regression_pass(covariance, correlations, major, rows, sizes, weight):
        return found

    to_scores = precision.round(np.zeros((len(varying), minor.shape[1]), minor.dtype))
    to_scores[varying] = (minor / sizes[:, None]).conj()
    accurate = None
    if precision.digits is None and values[-1] < tolerances.CANCELLING_VARIANCE:
        accurate = _accurate_product(to_scores, rows, covariance.deviations)

    def terms(y: Array, weights: Array, x: Array) -> tuple[Array, ...]:
        z = rows.weighted(y @ to_scores if accurate is None else accurate(y, x), weights)
        zy = rows.weighted(z, weights).T.dot(y.conj())
        return weighted_sum(weights**2, y), weighted_sum(weights, z), zy, z.T.dot(z.conj())

    y_sum, z_sum, zy, zz = rows.sums(terms)
    if weight is not None:
        zy = zy - np.outer(z_sum / weight, y_sum.conj())
        zz = zz - np.outer(z_sum / weight, z_sum.conj())

    # One step of block Cholesky: the part of the minor scores that the major ones explain, and the rest.
    explained = (zy[:, varying] / sizes) @ major / roots
    deviations = covariance.deviations[varying]
    noise = lengths(minor * (covariance.errors.noise[varying] / deviations)[:, None])
    rest = _factor(zz - explained @ explained.conj().T, noise, covariance)
    factor = precision.round(np.zeros((len(varying), count + rest.shape[1]), vectors.dtype))
    factor[varying] = deviations[:, None] * np.hstack([major * roots + minor @ explained, minor @ rest])
    found = replace(covariance, known_factor=factor, entry_error=0)
    if weight is None:
        return found
    # The mean of z is known better than that of y. Batches need it, since their means must keep the rank.
    offset = y_sum / weight
    offset[varying] += sizes * (minor @ (z_sum / weight - offset @ to_scores))
    return replace(found, remainder=rows.in_own_units(offset))


def _factor(matrix: Array, noise: Array, covariance: FactoredCovariance) -> Array:
    """A factor of a semidefinite matrix, without the columns that are below the noise of every row."""
    precision = covariance.precision
    scale = np.maximum(np.sqrt(abs(matrix.diagonal())), noise)
    values, vectors = precision.eigh(matrix / scale / scale[:, None])
    factor = pivoted(scale[:, None] * vectors * np.sqrt(np.maximum(values, 0 * values)), 1 / noise, precision)
    return np.asarray(factor[:, abs(factor / noise[:, None]).max(axis=0) > 1])


def _accurate_product(matrix: Array, rows: Rows, deviations: Array) -> Callable[[Array, Array], Array]:
    """(x − origin) @ matrix, where the terms nearly cancel.

    Numbers that are cut to a few leading bits, on one common scale, multiply and add without rounding
    (Ozaki's scheme). What was cut off is so small that its own rounding does not matter.
    """
    bits = (50 - len(matrix).bit_length()) // 2
    units = 1 if rows.units is None else rows.units
    scale = np.ldexp(1.0, np.frexp(deviations / units)[1])
    matrix = matrix * scale[:, None]
    matrix_head = _leading_bits(matrix, abs(matrix).max(), bits)
    matrix_tail = matrix - matrix_head

    def product(y: Array, x: Array) -> Array:
        back = y * units - x  # Knuth's two-sum recovers what the subtraction rounded away
        lost = (x - (y * units - back)) - (rows.origin + back)
        y = y / scale
        head = _leading_bits(y, abs(y).max(), bits)
        return np.asarray(
            head @ matrix_head + (head @ matrix_tail + (y - head + lost / (scale * units)) @ matrix)
        )

    return product


def _leading_bits(numbers: Array, peak: float, bits: int) -> Array:
    big = np.ldexp(1.5, np.frexp(peak)[1] + 52 - bits) * (1 + 1j if np.iscomplexobj(numbers) else 1)
    return np.asarray((numbers + big) - big)
