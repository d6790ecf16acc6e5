"""The exact layer: how entries are read before the algorithm, and how its results are finished."""

from typing import Any

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array, each
from pcatheory._support.entries import Entries
from pcatheory.core.held import HeldForm
from pcatheory.core.samples import Samples
from pcatheory.exact import covariance_matrix, inertia, size_checks
from pcatheory.exact.algebra import deferred, matrices
from pcatheory.exact.algebra.deferred import Deferred, add, apply
from pcatheory.exact.algebra.generators import Abbreviation, roots_in
from pcatheory.exact.algebra.scalars import Scalar, is_constant
from pcatheory.exact.arithmetic import ExactArithmetic
from pcatheory.exact.output.expressions import expression, symmetrized


class Exact(ExactArithmetic):
    reads_decimals = True

    def read(self, given: Entries) -> Array:
        size_checks.check_shape(given)
        given.check_numbers()
        if given.values.dtype == object:
            distinct = scalars = each(self.field.read, given.values)
        else:  # real tables repeat their values
            values, places = np.unique(given.values, return_inverse=True)
            distinct = each(self.field.read, values)
            scalars = distinct[places].reshape(given.values.shape)
        size_checks.check_entries(distinct, given)
        if self.field.symbols and not self.facts.settled:  # symbols in a later point do not change the frame
            self.has_symbols |= not all(map(is_constant, distinct.flat))
        return scalars

    def asymmetry(self, matrix: Array, given: Entries) -> Array:
        if (differ := ~self.negligible(matrix - self.conjugate(matrix).T, 0)).any():
            self.require_decidable()
        return differ

    def measure(self, samples: Samples) -> covariance_matrix.ExactCovariance:
        divisor = samples.divisor(self)
        return covariance_matrix.measure(samples, self.read(samples.table), divisor, self)

    def hold_covariance(
        self, matrix: Array, mean: Array, given: Entries
    ) -> covariance_matrix.ExactCovariance:
        return covariance_matrix.hold_covariance(matrix, mean, self)

    def hold_form(self, matrix: Array, given: Entries) -> HeldForm:
        self.require_decidable()
        signature = inertia.signature(matrix, self)
        kernel, pivots = matrices.row_reduce(matrices.null_space(matrix, self).T, self)
        return HeldForm(self, matrix, signature, pivots, kernel.T)

    def sqrt(self, reals: Array) -> Array:
        return each(self.field.square_root, reals)

    def inverse_sqrt(self, reals: Array) -> Array:
        return each(
            lambda real: apply(self.field.inverse_square_root, _ball_inverse_sqrt, real, real=True), reals
        )

    def total(self, scalars: Array) -> Scalar:
        if len(scalars) == 1:
            return scalars[0]
        return apply(add, add, *scalars, real=all(map(deferred.is_real, scalars)))

    def ratios(self, scalars: Array, divisor: Scalar) -> Array:
        if isinstance(divisor, Deferred) and deferred.is_real(divisor):
            scale = Deferred(_reciprocal, _ball_reciprocal, (divisor,), True)
        else:
            scale = 1 / divisor
        return each(lambda scalar: fmpq(1) if scalar is divisor else scalar * scale, scalars)

    def at_most(self, left: Scalar, right: Scalar) -> bool:
        return self.facts.weak_sign(right - left) >= 0 or self.facts.sign(right - left) >= 0

    def displacements(self, points: Entries, origin: Array) -> Array:
        return np.asarray(self.read(points) - origin)

    def inverse(self, matrix: Array) -> Array | None:
        size_checks.check_work(matrix)
        if self.field.flaw:  # then only sympy knows of the relations that could make the determinant 0
            if any(map(roots_in, matrix.flat)):
                self.require_decidable()
            if (singular := expression(matrices.characteristic_polynomial(matrix)[0]).equals(0)) is None:
                self.require_decidable()
            if singular:
                return None
        return matrices.inverse(matrix, self)

    def congruent(self, outer: Array, hermitian: Array) -> Array:
        return matrices.product(matrices.product(outer, hermitian), self.conjugate(outer).T)


def _ball_inverse_sqrt(around: Any) -> Any:
    return around.real.rsqrt()


def _ball_reciprocal(around: Any) -> Any:
    return 1 / around


def _reciprocal(real: Scalar) -> Scalar:
    """The inverse of a polynomial in roots is far longer than the polynomial, so it is left undone."""
    real = symmetrized(real)
    return 1 / (Abbreviation(real).scalar if roots_in(real) else real)
