"""Arithmetic for one instance, with its cost counted. It is exact but for what `balls` encloses."""

from collections.abc import Callable
from functools import cached_property, reduce
from typing import Any

import numpy as np
from flint import acb, fmpq, fmpq_mat

from pcatheory._support.containers import Array, each
from pcatheory.derivations import limits
from pcatheory.derivations.claims import Sign
from pcatheory.derivations.instances.arrays import ONE, bulk, exactly, identity, is_diagonal, is_zero, single
from pcatheory.derivations.instances.balls import Ball, enclosed, has_balls, rounded_to_zero
from pcatheory.derivations.limits import Budget, OutOfReachError
from pcatheory.exact.internal import (
    Exact,
    Scalar,
    characteristic_polynomial,
    complexity,
    degree_in_e,
    exponential,
    is_rational,
    is_real,
    product,
)

_LARGEST_EXPONENT = 40
# Each surd doubles the length of a number, so a term's later roots are balls.
_MOST_SURDS, _MOST_RADICAND_BITS, _MOST_NESTED_BITS = 3, 200, 32
# Up to so many multiplications, it is quicker not to hand a product to FLINT.
_SMALL_PRODUCT = 32
# Above this size, elimination is much cheaper than a characteristic polynomial.
_SMALL_MATRIX = 8


class UndefinedError(Exception):
    """A term has no value here, or a kind has none to draw."""


def _as_it_is(scalar: Scalar) -> Scalar:
    return scalar


class Numbers:
    def __init__(self) -> None:
        self.budget = Budget(limits.INSTANCE_WORK)
        self.has_rounded = False
        self._roots: dict[Any, Scalar] = {}

    @cached_property
    def exact(self) -> Exact:
        return Exact()

    def total(self, parts: list[Array]) -> Array:
        self.budget.spend(sum(3 + part.size * bulk(part) ** 2 // 2 for part in parts))
        return sum(parts[1:], parts[0])

    def entrywise(self, first: Array, second: Array) -> Array:
        """Their product entry by entry. The first may be 1×1."""
        self.budget.spend(5 + second.size * bulk(first) * bulk(second) // 2)
        return np.asarray(first * second)

    def product(self, first: Array, *others: Array) -> Array:
        return reduce(self._product, others, first)

    def _product(self, left: Array, right: Array) -> Array:
        weight, steps = bulk(left) * bulk(right), left.size * right.shape[1]
        is_plain = weight == 1 or (is_rational(left.flat) and is_rational(right.flat))
        if steps <= _SMALL_PRODUCT if is_plain else has_balls(left) or has_balls(right):
            self.budget.spend(10 + steps * weight // 2)
            return np.asarray(left @ right)
        entries = left.size + right.size + len(left) * right.shape[1]
        self.budget.spend(20 + weight * (entries // 2 + steps // 200 if is_plain else entries + steps // 8))
        return product(left, right)

    def power(self, base: Array, count: int) -> Array:
        if abs(count) > limits.MOST_DEGREE:
            raise OutOfReachError
        if count < 0:
            return self.power(self.inverse(base), -count)
        if count < 2:
            return base if count else identity(len(base))
        half = self.power(base, count // 2)
        return self.product(half, half, base) if count % 2 else self.product(half, half)

    def adjoint(self, matrix: Array) -> Array:
        weight = bulk(matrix)
        self.budget.spend(3 + matrix.size * weight**2 // 4)
        if weight == 1:
            return matrix.T
        if has_balls(matrix):
            return each(lambda entry: enclosed(acb.conjugate, entry), matrix).T
        return self.exact.conjugate(matrix).T

    def pay_for_elimination(self, matrix: Array, times: int = 1) -> None:
        weight, steps = bulk(matrix), matrix.size * min(matrix.shape)
        self.budget.spend(50 + times * (steps * weight**2 * 2 if weight > 1 else matrix.size + steps // 40))

    def inverse(self, matrix: Array) -> Array:
        if matrix.size == 1:
            self.budget.spend(3 * bulk(matrix) ** 3)
            if is_zero(matrix):
                raise UndefinedError
            return single(1 / matrix.item())
        if has_balls(matrix):
            return self.entrywise(self.inverse(single(self.determinant(matrix))), self.adjugate(matrix))
        self.pay_for_elimination(matrix, 2)
        if (inverse := self.exact.unchecked_inverse(matrix)) is None:
            raise UndefinedError
        return inverse

    def kernel(self, matrix: Array) -> Array:
        self.pay_for_elimination(matrix)
        return self.exact.null_space(exactly(matrix))

    def is_invertible(self, matrix: Array) -> bool:
        return bool(self.determinant(matrix))

    def characteristic_polynomial(self, matrix: Array) -> list[Scalar]:
        self.pay_for_elimination(matrix, 1 + len(matrix) // 8)
        return list(characteristic_polynomial(matrix))

    def determinant(self, matrix: Array) -> Scalar:
        if bulk(matrix) == 1:
            self.pay_for_elimination(matrix)
            return fmpq_mat(matrix.tolist()).det()
        return self.characteristic_polynomial(-matrix)[0]

    def adjugate(self, matrix: Array) -> Array:
        """By Cayley and Hamilton: if det(x + A) = det(A) + x q(x), then it is q(−A)."""
        unit = value = identity(len(matrix))
        for coefficient in self.characteristic_polynomial(-matrix)[-2:0:-1]:
            value = unit * coefficient - self.product(matrix, value)
        return value

    def is_real(self, scalar: Scalar) -> bool:
        return not scalar.parts()[1] if isinstance(scalar, Ball) else is_real(scalar)

    def sign(self, scalar: Scalar) -> int | None:
        """None if it is not real."""
        if isinstance(scalar, fmpq):
            return int(scalar > 0) - int(scalar < 0)
        if not self.is_real(scalar):
            return None
        self.budget.spend(100)
        return scalar.sign() if isinstance(scalar, Ball) else self.exact.sign(scalar)

    def compares(self, difference: Array, sign: Sign, *, may_round: bool = False) -> bool:
        """Whether it has this sign against 0. Only a True can come from rounding, and never a False."""
        settle = self._rounded if may_round and "=" in sign and sign != "!=" else _as_it_is
        if sign in ("=", "!="):
            settled = each(settle, difference) if has_balls(difference) else difference
            return is_zero(settled) == (sign == "=")
        positive = difference if ">" in sign else -difference
        if positive.size == 1 and isinstance(scalar := positive.item(), fmpq):
            return bool(scalar >= 0 if "=" in sign else scalar > 0)
        return self.is_semidefinite(positive, settle) and ("=" in sign or self.is_invertible(positive))

    def _rounded(self, scalar: Scalar) -> Scalar:
        settled = rounded_to_zero(scalar)
        self.has_rounded |= settled is not scalar
        return settled

    def is_hermitian(self, matrix: Array, settle: Callable[[Scalar], Scalar] = _as_it_is) -> bool:
        if len(matrix) != matrix.shape[1]:
            return False
        gap = matrix - self.adjoint(matrix)
        if not has_balls(gap):
            return is_zero(gap)
        for k, entry in enumerate(matrix.diagonal()):  # a ball minus itself is not 0
            gap[k, k] = enclosed(lambda z: z.imag, entry)
        return is_zero(each(settle, gap))

    def is_semidefinite(self, matrix: Array, settle: Callable[[Scalar], Scalar] = _as_it_is) -> bool:
        """A Hermitian A has no negative eigenvalue just if det(x + A) has no negative coefficient."""
        if not self.is_hermitian(matrix, settle):
            return False
        if has_balls(matrix):
            reals = [enclosed(lambda z: z.real, each) for each in self.characteristic_polynomial(-matrix)]
        elif is_diagonal(matrix):
            reals = list(matrix.diagonal())
        else:
            if len(matrix) > _SMALL_MATRIX:  # a principal part of full rank has the same signs
                self.pay_for_elimination(matrix)
                pivots = self.exact.row_reduce(matrix)[1]
                matrix = matrix[np.ix_(pivots, pivots)]
            reals = self.characteristic_polynomial(-matrix)
        return all(self.sign(settle(real)) != -1 for real in reals)

    def sqrt(self, real: Scalar) -> Scalar:
        """Exactly. It is imaginary if `real` is negative."""
        if isinstance(real, fmpq) and real >= 0 and real.p.is_square() and real.q.is_square():
            return fmpq(real.p.isqrt(), real.q.isqrt())
        if real not in self._roots:
            if not self._has_a_root_in_reach(real):
                raise OutOfReachError
            size, count = bulk(single(real)), len(self.exact.surds)
            self.budget.spend(300 * 4**count * (1 if isinstance(real, fmpq) else 8) + 100 * size**2)
            self.budget.spend(degree_in_e(real) ** 2 // 4)
            self._roots[real] = self.exact.adjoin_square_root(real)
        if not self.exact.is_decidable:
            raise OutOfReachError
        return self._roots[real]

    def _has_a_root_in_reach(self, real: Scalar) -> bool:
        """Relating a root to those before it takes factoring, which is slow if roots are nested or long."""
        surds = self.exact.surds
        if (
            isinstance(real, Ball)
            or len(surds) > _MOST_SURDS
            or (surds and any(map(degree_in_e, [*surds, real])))
        ):
            return False
        radicands = np.array([*self._roots, real])
        bits = complexity(radicands)[0]
        if surds and not is_rational(radicands):
            return len(surds) < _MOST_SURDS and bits <= _MOST_NESTED_BITS
        return len(surds) < 2 or bits <= _MOST_RADICAND_BITS

    def root(self, scalar: Scalar) -> Scalar:
        """The square root of a term: exact while that is cheap, and otherwise a ball."""
        if self.sign(scalar) not in (0, 1):
            raise UndefinedError
        is_square = isinstance(scalar, fmpq) and (scalar.p * scalar.q).is_square()
        if is_square or scalar in self._roots:
            return self.sqrt(scalar)
        if (
            not self._has_a_root_in_reach(scalar)
            or len(self.exact.surds) >= _MOST_SURDS
            or degree_in_e(scalar)
        ):
            return self.transcendental(acb.sqrt, scalar)
        return self.sqrt(scalar)

    def exp(self, real: Scalar) -> Scalar:
        is_in_reach = isinstance(real, fmpq) and abs(real) <= _LARGEST_EXPONENT
        value = exponential(real) if is_in_reach else None
        return self.transcendental(acb.exp, real) if value is None else value

    def log(self, scalar: Scalar) -> Scalar:
        if self.sign(scalar) != 1:
            raise UndefinedError
        return self.transcendental(acb.log, scalar)

    def transcendental(self, function: Callable[[Any], Any], real: Scalar) -> Scalar:
        """At 0, each function here is 0 or 1, and stays exact."""
        if not self.is_real(real):
            raise UndefinedError
        self.budget.spend(40 * bulk(single(real)))
        value = enclosed(function, real)
        return ONE if isinstance(value, Ball) and value.ball() == 1 else value
