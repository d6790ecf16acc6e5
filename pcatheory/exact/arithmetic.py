"""Exact scalars, as an arithmetic for the algorithm in `core`."""

from collections.abc import Sequence
from functools import cmp_to_key
from typing import Any

import numpy as np
import sympy
from flint import ctx, fmpq

from pcatheory._support.containers import Array, each
from pcatheory._support.entries import Grid
from pcatheory._support.errors import PCAError
from pcatheory.core.inputs.covariance import Samples
from pcatheory.core.inputs.forms import HeldForm
from pcatheory.exact import covariance_matrix, inertia, size_checks
from pcatheory.exact.algebra import deferred, matrices
from pcatheory.exact.algebra.balls import BITS, ball, ball_sign
from pcatheory.exact.algebra.deferred import Deferred, add, apply, exact
from pcatheory.exact.algebra.generators import Abbreviation, roots_in
from pcatheory.exact.algebra.scalars import Scalar, is_constant
from pcatheory.exact.field import Field
from pcatheory.exact.output import formulas
from pcatheory.exact.output.expressions import expression, symmetrized


class Exact:
    """Each call of the layer makes its own, since it gathers that call's surds, symbols and conditions."""

    reads_decimals = True

    def __init__(self) -> None:
        self.field = Field()
        self.facts = self.field.facts
        self.compares_sizes = True

    @property
    def caveat(self) -> str:
        return "" if self.compares_sizes else " That holds for all but special values of the symbols."

    def require_decidable(self) -> None:
        """Refuse to go on if an entry was read with which 0 could no longer be recognized."""
        if self.field.flaw:
            raise PCAError(self.field.flaw)

    def read(self, grid: Grid) -> Array:
        size_checks.check_grid(grid)
        grid.check_numbers()
        if grid.values.dtype == object:
            distinct = scalars = each(self.field.read, grid.values)
        else:  # real tables repeat their values
            values, places = np.unique(grid.values, return_inverse=True)
            distinct = each(self.field.read, values)
            scalars = distinct[places].reshape(grid.values.shape)
        size_checks.check_entries(distinct, grid)
        if self.field.symbols and not self.facts.settled:  # symbols in a later point do not change the frame
            self.compares_sizes &= all(map(is_constant, distinct.flat))
        return scalars

    def displacements(self, points: Grid, origin: Array) -> Array:
        return np.asarray(self.read(points) - origin)

    def show(self, scalars: Any) -> Any:
        if not isinstance(scalars, np.ndarray):
            self.field.remember(scalar := exact(scalars))
            return expression(scalar)
        size_checks.check_result(scalars)
        entries = [self.show(scalar) for scalar in scalars.flat]
        return tuple(entries) if scalars.ndim == 1 else sympy.ImmutableMatrix(*scalars.shape, entries)

    def show_column(self, scalars: Array) -> Any:
        return self.show(scalars[:, None])

    def text(self, scalar: Scalar) -> str:
        return formulas.brief(scalar)

    def conjugate(self, scalars: Array) -> Array:
        return scalars.copy() if set(map(type, scalars.flat)) <= {fmpq} else each(deferred.conjugate, scalars)

    def real(self, scalars: Array) -> Array:
        return each(deferred.real_part, scalars)

    def signs(self, reals: Array) -> Array:
        return np.array([self.facts.sign(real) for real in reals], int)

    def negligible(self, scalars: Array, scale: Any) -> Array:
        return each(_is_zero, scalars).astype(bool)

    def sqrt(self, reals: Array) -> Array:
        return each(self.field.square_root, reals)

    def inverse_sqrt(self, reals: Array) -> Array:
        return each(
            lambda real: apply(self.field.inverse_square_root, _ball_inverse_sqrt, real, real=True), reals
        )

    def ratios(self, scalars: Array, divisor: Scalar) -> Array:
        if isinstance(divisor, Deferred) and deferred.is_real(divisor):
            scale = Deferred(_reciprocal, _ball_reciprocal, (divisor,), True)
        else:
            scale = 1 / divisor
        return each(lambda scalar: fmpq(1) if scalar is divisor else scalar * scale, scalars)

    def phase(self, scalar: Scalar) -> Scalar:
        return self.facts.sign(scalar) if self.compares_sizes and deferred.is_real(scalar) else scalar

    def turn(self, vectors: Array, places: Array) -> Array:
        leads = vectors[places, np.arange(len(places))]
        return np.asarray(
            vectors * (self.conjugate(each(self.phase, leads)) if self.compares_sizes else 1 / leads)
        )

    def total(self, scalars: Array) -> Scalar:
        if len(scalars) == 1:
            return scalars[0]
        return apply(add, add, *scalars, real=all(map(deferred.is_real, scalars)))

    def at_most(self, left: Scalar, right: Scalar) -> bool:
        return self.facts.weak_sign(right - left) >= 0 or self.facts.sign(right - left) >= 0

    def descending(self, reals: Sequence[Scalar]) -> list[int]:
        key: Any = cmp_to_key(lambda a, b: self.facts.sign(b - a))
        return sorted(range(len(reals)), key=lambda place: key(reals[place]))

    def largest(self, columns: Array) -> Array:
        return np.array([*map(self._largest, columns.T)])

    def _largest(self, scalars: Array) -> int:
        """Balls rule out most. Those that they cannot tell apart are compared exactly."""
        for bits in BITS[:2]:
            with ctx.workprec(bits):
                sizes = [abs(ball(scalar)) for scalar in scalars]
                floor = max(size.lower() for size in sizes)
                best, *rivals = (k for k, size in enumerate(sizes) if not size < floor)
            if not rivals:
                break
        for rival in rivals:
            if self.facts.sign(_square(scalars[rival]) - _square(scalars[best])) > 0:
                best = rival
        return int(best)

    def pivot(self, scalars: Array) -> int:
        return next(place for place, scalar in enumerate(scalars) if not _is_zero(scalar))

    def zeros(self, *shape: int) -> Array:
        return np.full(shape, fmpq(0), object)

    def asymmetry(self, matrix: Array, grid: Grid) -> Array:
        if (differ := ~self.negligible(matrix - self.conjugate(matrix).T, 0)).any():
            self.require_decidable()
        return differ

    def congruent(self, outer: Array, hermitian: Array) -> Array:
        return matrices.product(matrices.product(outer, hermitian), self.conjugate(outer).T)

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

    def measure(self, samples: Samples) -> covariance_matrix.ExactCloud:
        return covariance_matrix.measure(samples, self)

    def hold_covariance(self, matrix: Array, mean: Array, grid: Grid) -> covariance_matrix.ExactCloud:
        return covariance_matrix.hold_covariance(matrix, mean, self)

    def hold_form(self, matrix: Array, grid: Grid) -> HeldForm:
        self.require_decidable()
        signature = inertia.signature(matrix, self)
        kernel, pivots = matrices.row_reduce(matrices.null_space(matrix, self).T, self)
        return HeldForm(self, matrix, signature, pivots, kernel.T)


def _is_zero(scalar: Scalar) -> bool:
    if isinstance(scalar, Deferred) and ball_sign(_square(scalar), BITS[:2]):
        return False
    return not exact(scalar)


def _square(scalar: Scalar) -> Scalar:
    return deferred.real_part(scalar * deferred.conjugate(scalar))


def _ball_inverse_sqrt(around: Any) -> Any:
    return around.real.rsqrt()


def _ball_reciprocal(around: Any) -> Any:
    return 1 / around


def _reciprocal(real: Scalar) -> Scalar:
    """The inverse of a polynomial in roots is far longer than the polynomial, so it is left undone."""
    real = symmetrized(real)
    return 1 / (Abbreviation(real).scalar if roots_in(real) else real)
