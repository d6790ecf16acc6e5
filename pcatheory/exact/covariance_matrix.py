"""A covariance in exact arithmetic, held as its matrix."""

from dataclasses import dataclass

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory._support.errors import negative_variance
from pcatheory.core.held import HeldForm
from pcatheory.core.linear import bracket
from pcatheory.core.samples import Samples
from pcatheory.exact import conditions
from pcatheory.exact.algebra.matrices import product
from pcatheory.exact.algebra.scalars import Scalar, is_constant
from pcatheory.exact.arithmetic import ExactArithmetic
from pcatheory.exact.inertia import negative_direction
from pcatheory.exact.spectrum import ExactOperator


@dataclass(frozen=True, eq=False)
class ExactCovariance:
    arithmetic: ExactArithmetic
    mean: Array
    matrix: Array

    @property
    def diagonal(self) -> Array:
        return self.matrix.diagonal()

    def variances(self, covectors: Array) -> Array:
        return np.asarray(
            (product(covectors, self.matrix) * self.arithmetic.conjugate(covectors)).sum(axis=1)
        )

    def lower_index(self, form: HeldForm) -> ExactOperator:
        self.arithmetic.require_decidable()
        matrix = self.matrix * form.entries if form.is_diagonal else product(self.matrix, form.entries)
        return ExactOperator(matrix, form, self.arithmetic)


def measure(samples: Samples, rows: Array, divisor: Scalar, arithmetic: ExactArithmetic) -> ExactCovariance:
    """Nothing is rounded here, so S = (Σ w x xᴴ − Σw m mᴴ)/divisor loses nothing to cancellation."""
    weights = samples.weights
    if weights is None:
        weighted, total = rows, fmpq(len(rows))
    else:
        weighted, total = rows * weights[:, None], weights.sum()
    mean = weighted.sum(axis=0) * (1 / total) if samples.center else arithmetic.zeros(rows.shape[1])
    moments = product(weighted.T, arithmetic.conjugate(rows))
    scatter = moments - np.outer(mean * total, arithmetic.conjugate(mean))
    matrix = scatter * (fmpq(1) / divisor)
    if arithmetic.has_symbols:
        conditions.learn_semidefinite(matrix, arithmetic.facts)
    return ExactCovariance(arithmetic, mean, matrix)


def hold_covariance(matrix: Array, mean: Array, arithmetic: ExactArithmetic) -> ExactCovariance:
    arithmetic.require_decidable()
    if not all(map(is_constant, matrix.flat)):
        conditions.require_semidefinite(matrix, arithmetic.facts)
    elif found := negative_direction(matrix, arithmetic):
        direction, variance = found
        raise negative_variance(bracket(direction, arithmetic), arithmetic.text(variance))
    return ExactCovariance(arithmetic, mean, matrix)
