"""A quicker second pass, for a table of low rank plus faint noise.

A few columns then predict all the others, and what they fail to predict is the noise. So each other column
is replaced by its residual from a regression on those few. The new table is well conditioned, and one plain
pass measures it.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.numeric import tolerances
from pcatheory.numeric.accuracy.equilibration import lengths
from pcatheory.numeric.covariance_factor import FactoredCovariance, is_well_conditioned
from pcatheory.numeric.passes.blocks import Rows, moment_terms

# With fewer minor directions, the scores along them cost no more.
LEAST_MINOR_DIRECTIONS = 16


def regression_pass(
    covariance: FactoredCovariance, correlations: Array, major: Array, rows: Rows, sizes: Array, weight: Any
) -> FactoredCovariance | None:
    """As `second_pass`, or None if the table is not of this kind. `major` has the leading eigenvectors."""
    precision, (size, count) = covariance.precision, major.shape
    if precision.digits or size - count < max(LEAST_MINOR_DIRECTIONS, count):
        return None
    few, others = np.split(precision.qr(major.T)[2], [count])
    slopes = np.zeros((size, count), major.dtype)
    slopes[others] = (
        np.linalg.solve(correlations[np.ix_(few, few)], correlations[np.ix_(few, others)]).conj().T
    )

    # The first pass shows whether the residuals are faint noise, or too small for it to see, or neither.
    expected = (correlations - slopes @ correlations[few])[np.ix_(others, others)]
    variances = abs(expected.diagonal()) / (1 + lengths(slopes[others].T) ** 2)
    is_noise = variances.min() > tolerances.FAINT_NOISE and _is_well_conditioned(expected, covariance)
    if not is_noise and variances.max() > covariance.entry_error + covariance.sum_error:
        return None

    varying = np.flatnonzero(covariance.diagonal)
    offset, matrix = _residual_moments(rows, varying, sizes, few, slopes, weight)
    top = np.linalg.cholesky(matrix[np.ix_(few, few)])
    factor = np.linalg.solve(top, matrix[few]).conj().T
    rest = (matrix - factor @ factor.conj().T)[np.ix_(others, others)]
    if is_noise:
        factor = np.pad(factor, [(0, 0), (0, len(others))])
        factor[others, count:] = np.linalg.cholesky(rest)
    else:  # then the rank is `count`, if nothing but rounding is left
        noise = covariance.errors.noise[varying] / covariance.deviations[varying]
        if (abs(rest.diagonal()) / (noise**2 + abs(slopes) ** 2 @ noise[few] ** 2)[others]).sum() > 1:
            return None

    # Back from the residuals to the table's own columns.
    whole = np.zeros((len(covariance.mean), factor.shape[1]), factor.dtype)
    whole[varying] = covariance.deviations[varying, None] * (factor + slopes @ factor[few])
    remainder = np.zeros(len(whole), whole.dtype)
    remainder[varying] = sizes * (offset + slopes @ offset[few])
    return replace(covariance, known_factor=whole, entry_error=0, remainder=rows.in_own_units(remainder))


def _is_well_conditioned(matrix: Array, covariance: FactoredCovariance) -> bool:
    roots = np.sqrt(abs(matrix.diagonal()))
    return is_well_conditioned(matrix / roots / roots[:, None], covariance.precision)


def _residual_moments(
    rows: Rows, varying: Array, sizes: Array, few: Array, slopes: Array, weight: Any
) -> tuple[Array, Array]:
    """The mean and the sum of squares of the new table, with each column divided by its size."""
    predictors = varying[few]
    coefficients = np.zeros((len(few), len(rows.origin)), slopes.dtype)
    coefficients[:, varying] = (sizes[:, None] * slopes / sizes[few]).T

    def terms(y: Array, roots: Array, _: Array) -> tuple[Array, Array]:
        predicted = y[:, predictors].dot(coefficients)
        return moment_terms(rows.weighted(np.subtract(y, predicted, out=predicted), roots), roots)

    first, second = rows.sums(terms)
    first, second = first[varying] / sizes, second[np.ix_(varying, varying)] / sizes / sizes[:, None]
    mean = 0 * first if weight is None else first / weight
    return mean, second - np.outer(first, mean.conj())
