"""The exact layer: how entries are read before the algorithm, and how its results are finished."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from flint import fmpq

from pcatheory._support.arguments import Assumptions
from pcatheory._support.containers import Array, each
from pcatheory._support.entries import Entries
from pcatheory.core.certificate import Certificate
from pcatheory.core.held import HeldCovariance, HeldForm
from pcatheory.core.samples import Samples
from pcatheory.core.tensors import Signature
from pcatheory.exact import conditions, covariance_matrix, inertia, limits, size_checks, verification
from pcatheory.exact.algebra import deferred, generators, matrices
from pcatheory.exact.algebra.deferred import Deferred, add, apply
from pcatheory.exact.algebra.generators import Abbreviation, roots_in
from pcatheory.exact.algebra.scalars import Number, Scalar, is_constant
from pcatheory.exact.arithmetic import ExactArithmetic
from pcatheory.exact.output.expressions import expression, symmetrized
from pcatheory.exact.output.floats import dyadic


class Exact(ExactArithmetic):
    """What `core` asks of a layer, and below that what the packages above `exact` ask of this one."""

    reads_decimals = True

    def read(self, given: Entries) -> Array:
        size_checks.check_shape(given)
        given.check_numbers()
        if given.values.dtype == object:
            self.field.angles.choose_units(given.values.flat)
            distinct = scalars = each(self.field.read, given.values)
        else:  # real tables repeat their values
            values, places = np.unique(given.values, return_inverse=True)
            distinct = each(self.field.read, values)
            scalars = distinct[places].reshape(given.values.shape)
        size_checks.check_entries(distinct, given)
        # Once the conditions are settled, symbols in a later point do not change the frame.
        if self.field.symbols and not self.facts.settled and not all(map(is_constant, distinct.flat)):
            self.has_symbols = True
        return scalars

    def asymmetry(self, matrix: Array, given: Entries) -> Array:
        differ = ~self.negligible(matrix - self.conjugate(matrix).T, 0)
        if differ.any():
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
        signature = self.signature(matrix)
        # Eliminating from the last column gives the kernel in reduced echelon form, with no second pass.
        kernel = self.null_space(matrix[:, ::-1])[::-1, ::-1]
        return HeldForm(self, matrix, signature, [self.pivot(vector) for vector in kernel.T], kernel)

    def hold_inverse(self, covariance: HeldCovariance) -> HeldForm | None:
        inverse = self.inverse(covariance.matrix)
        return None if inverse is None else HeldForm(self, inverse, Signature(len(inverse), 0, 0), [])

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
        if not self.is_decidable:  # then only sympy knows of the relations that could make the determinant 0
            if any(map(roots_in, matrix.flat)):
                self.require_decidable()
            singular = expression(matrices.characteristic_polynomial(matrix)[0]).equals(0)
            if singular is None:
                self.require_decidable()
            if singular:
                return None
        return self.unchecked_inverse(matrix)

    def congruent(self, outer: Array, hermitian: Array) -> Array:
        return matrices.product(matrices.product(outer, hermitian), self.conjugate(outer).T)

    # Assumptions and limits.

    def assume(self, assumptions: Assumptions) -> None:
        """Take a user's inequalities as given. Call it before any entry is read."""
        conditions.assume(assumptions, self.field)

    def settle(self, *, generic: bool = False) -> tuple[Any, ...]:
        """The conditions that the work so far has needed. After this, no more can be added.

        A `generic` answer is for all but special values, so it need not say what must not be 0.
        """
        if generic:
            self.facts.nonzero.clear()
        return conditions.settle(self.facts)

    def require_at_most(self, size: int, limit: int, what: str, remedy: str) -> None:
        """Hold a caller's own limit, with the same error as the layer's limits."""
        limits.require(size, limit, what, remedy)

    # Single scalars.

    def read_entry(self, entry: Any) -> Scalar:
        """One number or sympy expression, with no check of its size."""
        return self.field.read(entry)

    def sign(self, real: Scalar) -> int:
        """s with s·real ≥ 0 under the assumptions. Unlike `signs`, it does not require that real ≠ 0."""
        return self.facts.weak_sign(symmetrized(real))

    def is_zero(self, scalar: Scalar) -> bool:
        """Exactly, and with symbols identically."""
        scalar = symmetrized(scalar)
        if not isinstance(scalar, Number):
            return bool(scalar == 0)
        # Roots that were found apart may be related, like √2 and √8, so the normal form is not the last word.
        parts = (generators.real_part, generators.imaginary_part)
        return is_constant(scalar) and not any(self.facts.sign(part(scalar)) for part in parts)

    def square_root(self, radicand: Scalar) -> Scalar:
        """√r for r ≥ 0, for a result. It is not related to the other surds."""
        return self.field.square_root(radicand)

    def adjoin_square_root(self, radicand: Scalar) -> Scalar:
        """√r for any real r, related to the `surds` so that 0 keeps its one form. That is costly."""
        return self.field.adjoin_square_root(radicand)

    @property
    def surds(self) -> list[Scalar]:
        """The irrational roots that were read or adjoined so far."""
        return [root.scalar for root in self.field.tower]

    def ratio(self, top: Scalar, bottom: Scalar) -> Scalar:
        """Of two reals. Among roots of high degree the division is put off, so only compare the result."""
        if not roots_in(bottom):
            return top / bottom
        return self.ratios(np.array([deferred.defer(top)]), deferred.defer(bottom))[0]

    # Arrays of scalars, entry by entry.

    def imaginary(self, scalars: Array) -> Array:
        return each(deferred.imaginary_part, scalars)

    def rounded(self, constants: Array, bits: int) -> Array:
        """Exact scalars near these, whose real and imaginary parts have only this many bits."""
        return each(lambda constant: dyadic(constant, bits), constants)

    def in_terms_of(self, scalars: Array, old: Scalar, new: Scalar) -> Array:
        """Each run of the solver has its own name for a root. If two eigenvalues name one, use the new."""
        return each(lambda scalar: generators.rename_root(scalar, old, new), scalars)

    # Matrices.

    def row_reduce(self, matrix: Array) -> tuple[Array, list[int]]:
        """The non-zero rows of the reduced echelon form, and the column of each one's pivot."""
        return matrices.row_reduce(matrix, self)

    def null_space(self, matrix: Array) -> Array:
        """A basis, in columns."""
        return matrices.null_space(matrix, self)

    def unchecked_inverse(self, matrix: Array) -> Array | None:
        """None if it is singular. It is for a caller that has its own limits, and made the entries itself."""
        return matrices.inverse(matrix, self)

    def signature(self, hermitian: Array) -> Signature:
        return inertia.signature(hermitian, self)

    def orthogonal_basis(self, hermitian: Array) -> Array:
        """The unit vectors, made orthogonal for this matrix as a form."""
        return inertia.orthogonal_basis(hermitian, self)

    def diagonalize(self, hermitian: Array) -> tuple[Array, Array]:
        """That basis, and the diagonal that the matrix has in it."""
        return inertia.diagonalize(hermitian, self)

    def certify(
        self, s: Array, g: Array, signature: Signature, axes: Iterable[tuple[Scalar, str, Array]]
    ) -> Certificate:
        """Whether these eigenvalues, kinds and directions are all the axes of PCA for S and G, in order."""
        claimed = [verification.Axis(*axis) for axis in axes]
        return verification.certify(s, g, signature, claimed, self.facts)


def _ball_inverse_sqrt(around: Any) -> Any:
    return around.real.rsqrt()


def _ball_reciprocal(around: Any) -> Any:
    return 1 / around


def _reciprocal(real: Scalar) -> Scalar:
    """The inverse of a polynomial in roots is far longer than the polynomial, so it is left undone."""
    real = symmetrized(real)
    return 1 / (Abbreviation(real).scalar if roots_in(real) else real)
