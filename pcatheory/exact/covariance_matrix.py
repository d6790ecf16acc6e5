"""A covariance in exact arithmetic, held as its matrix."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory._support.errors import negative_variance
from pcatheory.core.inputs.covariance import Samples
from pcatheory.core.inputs.forms import HeldForm
from pcatheory.core.linear import bracket
from pcatheory.exact import conditions
from pcatheory.exact.algebra.matrices import product
from pcatheory.exact.algebra.scalars import is_constant
from pcatheory.exact.inertia import diagonalize
from pcatheory.exact.spectrum import ExactOperator

if TYPE_CHECKING:
    from pcatheory.exact.arithmetic import Exact


@dataclass(frozen=True, eq=False)
class ExactCloud:
    arithmetic: "Exact"
    mean: Array
    matrix: Array

    @property
    def diagonal(self) -> Array:
        return self.matrix.diagonal()

    def variances(self, covectors: Array) -> Array:
        return np.asarray(
            (product(covectors, self.matrix) * self.arithmetic.conjugate(covectors)).sum(axis=1)
        )

    def lower(self, form: HeldForm) -> ExactOperator:
        self.arithmetic.require_decidable()
        matrix = self.matrix * form.entries if form.is_diagonal else product(self.matrix, form.entries)
        return ExactOperator(matrix, form, self.arithmetic)


def measure(samples: Samples, arithmetic: "Exact") -> ExactCloud:
    """Nothing is rounded here, so S = (Σ w x xᴴ − Σw m mᴴ)/divisor loses nothing to cancellation."""
    divisor, rows, weights = samples.divisor(arithmetic), arithmetic.read(samples.grid), samples.weights
    weighted, total = (rows, fmpq(len(rows))) if weights is None else (rows * weights[:, None], weights.sum())
    mean = weighted.sum(axis=0) * (int(samples.center) / total)
    scatter = product(weighted.T, arithmetic.conjugate(rows)) - np.outer(
        mean * total, arithmetic.conjugate(mean)
    )
    matrix = scatter * (fmpq(1) / divisor)
    if not arithmetic.compares_sizes:
        conditions.learn_semidefinite(matrix, arithmetic.facts)
    return ExactCloud(arithmetic, mean, matrix)


def hold_covariance(matrix: Array, mean: Array, arithmetic: "Exact") -> ExactCloud:
    arithmetic.require_decidable()
    if not all(map(is_constant, matrix.flat)):
        conditions.require_semidefinite(matrix, arithmetic.facts)
        return ExactCloud(arithmetic, mean, matrix)
    directions, variances = diagonalize(matrix, arithmetic)
    for k in np.flatnonzero(arithmetic.signs(variances) < 0)[:1]:
        raise negative_variance(bracket(directions[:, k], arithmetic), arithmetic.text(variances[k]))
    return ExactCloud(arithmetic, mean, matrix)
