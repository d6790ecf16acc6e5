"""A second pass over a table, for the directions in which it is thin.

Summing x xᴴ buries a variance that is below a rounding of the largest. But the sum does show which
directions are thin. Turned so that those are coordinates, the data give their variances afresh.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.numeric.accuracy.equilibration import lengths
from pcatheory.numeric.accuracy.graded import pivoted
from pcatheory.numeric.covariance_factor import CLEAR, FactoredCovariance
from pcatheory.numeric.passes.blocks import Rows

# Below this variance, even turning a row in plain float64 would cost more than 1e-12 of it.
VERY_THIN = 1e-8


def refine(
    covariance: FactoredCovariance, correlations: Array, rows: Rows, sizes: Array, weight: Any
) -> Array:
    """The factor of S, with columns that shrink, and without those that are rounding noise.

    `correlations` are those of the coordinates that vary, whose root sums of squares are `sizes`. Below, y
    is a centered sample, and z holds its scores along the thin directions. `weight` is the total weight, or
    infinity if no mean is to be subtracted.
    """
    precision, live = covariance.precision, covariance.diagonal != 0
    values, vectors = (part[..., ::-1] for part in precision.eigh(correlations))
    count = np.count_nonzero(values > 2 * CLEAR)
    thick, thin, roots = vectors[:, :count], vectors[:, count:], np.sqrt(values[:count])
    turn = precision.round(np.zeros((len(live), thin.shape[1]), thin.dtype))
    turn[live] = (thin / sizes[:, None]).conj()
    is_delicate = precision.digits is None and values[-1] < VERY_THIN
    turned = (
        _without_cancellation(turn, rows, covariance.deviations) if is_delicate else lambda y, _: y @ turn
    )

    def terms(y: Array, weights: Array, x: Array) -> tuple[Array, ...]:
        z = rows.weighted(turned(y, x), weights)
        zy = rows.weighted(z, weights).T.dot(y.conj())
        return (weights**2).dot(y), weights.dot(z), zy, z.T.dot(z.conj())

    y_sum, z_sum, zy, zz = rows.sums(terms)
    zy, zz = zy - np.outer(z_sum / weight, y_sum.conj()), zz - np.outer(z_sum / weight, z_sum.conj())
    # One step of block Cholesky: the part of the thin scores that the thick ones explain, and the rest.
    explained = (zy[:, live] / sizes) @ thick / roots
    noise = lengths(thin * (covariance.noise[live] / covariance.deviations[live])[:, None])
    rest = _factor(zz - explained @ explained.conj().T, noise, covariance)
    factor = precision.round(np.zeros((len(live), count + rest.shape[1]), vectors.dtype))
    factor[live] = covariance.deviations[live, None] * np.hstack(
        [thick * roots + thin @ explained, thin @ rest]
    )
    return factor


def _factor(matrix: Array, noise: Array, covariance: FactoredCovariance) -> Array:
    """A factor of a semidefinite matrix, without the columns that are below the noise of every row."""
    precision = covariance.precision
    scale = np.maximum(np.sqrt(abs(matrix.diagonal())), noise)
    values, vectors = precision.eigh(matrix / scale / scale[:, None])
    factor = pivoted(scale[:, None] * vectors * np.sqrt(np.maximum(values, 0 * values)), 1 / noise, precision)
    return np.asarray(factor[:, abs(factor / noise[:, None]).max(axis=0) > 1])


def _without_cancellation(turn: Array, rows: Rows, deviations: Array) -> Callable[[Array, Array], Array]:
    """(x − origin) @ turn, where the terms nearly cancel.

    Numbers that are cut to a few leading bits, on one common scale, multiply and add without rounding
    (Ozaki's scheme). What was cut off is so small that its own rounding does not matter.
    """
    bits = (50 - len(turn).bit_length()) // 2
    units = 1 if rows.units is None else rows.units
    scale = np.ldexp(1.0, np.frexp(deviations / units)[1])
    turn = turn * scale[:, None]
    turn_head = _leading_bits(turn, abs(turn).max(), bits)
    turn_tail = turn - turn_head

    def turned(y: Array, x: Array) -> Array:
        back = y * units - x  # Knuth's two-sum recovers what the subtraction rounded away
        lost = (x - (y * units - back)) - (rows.origin + back)
        y = y / scale
        head = _leading_bits(y, abs(y).max(), bits)
        return np.asarray(head @ turn_head + (head @ turn_tail + (y - head + lost / (scale * units)) @ turn))

    return turned


def _leading_bits(numbers: Array, peak: float, bits: int) -> Array:
    big = np.ldexp(1.5, np.frexp(peak)[1] + 52 - bits) * (1 + 1j if np.iscomplexobj(numbers) else 1)
    return np.asarray((numbers + big) - big)
