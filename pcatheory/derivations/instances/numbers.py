"""Exact arithmetic for one instance, with its cost counted: rationals, i, square roots and powers of e."""

from functools import cached_property
from math import prod
from random import Random
from typing import Any

import numpy as np
import sympy
from flint import fmpq, fmpq_poly

from pcatheory._support.containers import Array, each
from pcatheory.derivations import limits
from pcatheory.derivations.entrywise import identity
from pcatheory.derivations.limits import Budget, OutOfReachError
from pcatheory.exact.internal import (
    Exact,
    Scalar,
    characteristic_polynomial,
    complexity,
    degree_in_e,
    evaluate,
    exponential,
    expression,
    is_rational,
    is_real,
    product,
)

# Enough to steer the search and to count what it saw. No counterexample rests on a float.
FLOAT_BITS = 53
_LARGEST_EXPONENT = 40


class UndefinedError(Exception):
    """A term has no value here, or a kind has none to draw."""


def bulk(matrix: Array) -> int:
    """A product of two entries costs about the product of their bulks."""
    bits, terms = complexity(matrix)
    if bits > limits.MOST_BITS:
        raise OutOfReachError
    rational = 1 + bits // 500
    return rational + 2 + terms if terms else rational


def fingerprint(matrix: Array) -> str:
    """Text that tells values apart, and is short for simple ones."""
    return ", ".join(map(str, matrix.flat))


def is_zero(matrix: Array) -> bool:
    return not any(matrix.flat)


class Numbers:
    def __init__(self) -> None:
        self.budget = Budget(limits.INSTANCE_WORK)
        self._roots: dict[Any, Scalar] = {}

    @cached_property
    def exact(self) -> Exact:
        return Exact()

    def product(self, first: Array, *others: Array) -> Array:
        for other in others:
            size = first.size + other.size + first.size * other.shape[1] // 8
            self.budget.spend(20 + size * bulk(first) * bulk(other))
            first = product(first, other)
        return first

    def adjoint(self, matrix: Array) -> Array:
        self.budget.spend(5 + matrix.size * bulk(matrix) ** 2 // 2)
        return self.exact.conjugate(matrix).T

    def pay_for_elimination(self, matrix: Array, times: int = 1) -> None:
        weight, steps = bulk(matrix), matrix.size * min(matrix.shape)
        self.budget.spend(50 + times * (steps * weight**2 * 2 if weight > 1 else matrix.size + steps // 10))

    def inverse(self, matrix: Array) -> Array:
        self.pay_for_elimination(matrix, 2)
        if (inverse := self.exact.unchecked_inverse(matrix)) is None:
            raise UndefinedError
        return inverse

    def kernel(self, matrix: Array) -> Array:
        self.pay_for_elimination(matrix)
        return self.exact.null_space(matrix)

    def characteristic_polynomial(self, matrix: Array) -> list[Scalar]:
        self.pay_for_elimination(matrix, 1 + len(matrix) // 8)
        return list(characteristic_polynomial(matrix))

    def sign(self, scalar: Scalar) -> int | None:
        """None if it is not real."""
        return self.exact.sign(scalar) if is_real(scalar) else None

    def is_semidefinite(self, matrix: Array) -> bool:
        """A Hermitian A has no negative eigenvalue just if det(x + A) has no negative coefficient."""
        if not is_zero(matrix - self.adjoint(matrix)):
            return False
        return all(self.sign(coefficient) != -1 for coefficient in self.characteristic_polynomial(-matrix))

    def sqrt(self, real: Scalar) -> Scalar:
        """It is imaginary if `real` is negative."""
        if isinstance(real, fmpq) and real >= 0 and real.p.is_square() and real.q.is_square():
            return fmpq(real.p.isqrt(), real.q.isqrt())
        if real not in self._roots:
            surds = self.exact.surds
            size = bulk(np.array([real]))
            self.budget.spend(300 * 4 ** len(surds) + 100 * size**2)
            if surds and any(map(degree_in_e, [*surds, real])):  # factoring over both would take too long
                raise OutOfReachError
            self.budget.spend(degree_in_e(real) ** 2 // 4)
            self._roots[real] = self.exact.adjoin_square_root(real)
        if not self.exact.is_decidable:
            raise OutOfReachError
        return self._roots[real]

    def exp(self, real: Scalar) -> Scalar:
        if not isinstance(real, fmpq) or abs(real) > _LARGEST_EXPONENT:
            raise OutOfReachError
        if (value := exponential(real)) is None:
            raise OutOfReachError
        return value

    def factors(self, polynomial: list[Scalar]) -> list[list[Scalar]]:
        """Factors of degree 1 and 2, among whose roots are all of the polynomial's that are within reach."""
        while polynomial and not polynomial[-1]:
            polynomial = polynomial[:-1]
        if len(polynomial) < 2:
            return []
        if not all(map(is_real, polynomial)):
            polynomial = list(np.convolve(np.array(polynomial), self.exact.conjugate(np.array(polynomial))))
        if is_rational(polynomial):
            parts = [[*map(fmpq, part.coeffs())] for part, _ in fmpq_poly(polynomial).factor()[1]]
        else:
            zeros = next(power for power, coefficient in enumerate(polynomial) if coefficient)
            parts = [polynomial[zeros:]]
            if zeros:
                parts.insert(0, [fmpq(0), fmpq(1)])
        return [part for part in parts if 1 < len(part) < 4]

    def roots(self, factor: list[Scalar], *, real: bool) -> list[Scalar]:
        if len(factor) == 2:
            return [-factor[0] / factor[1]]
        c, b, a = factor
        if real and self.sign(b * b - 4 * a * c) == -1:
            return []
        return [(sign * self.sqrt(b * b - 4 * a * c) - b) / (2 * a) for sign in (1, -1)]

    def some_root(self, polynomial: list[Scalar], random: Random, *, real: bool) -> Scalar:
        factors = self.factors(polynomial)
        for factor in random.sample(factors, len(factors)):
            if roots := [x for x in self.roots(factor, real=real) if not evaluate(polynomial, x)]:
                return random.choice(roots)
        raise UndefinedError

    def any_real_root(self, polynomial: list[Scalar], random: Random) -> Scalar:
        """Of a rational polynomial. Unlike `some_root` it may have any degree, and be costly."""
        roots = sympy.Poly([*map(expression, reversed(polynomial))], sympy.Symbol("x")).real_roots()
        if not roots:
            raise UndefinedError
        self.budget.spend(2_000 * len(polynomial) * 8 ** len(self.exact.surds))
        return self.exact.read_entry(random.choice(roots))

    def matrix_sqrt(self, matrix: Array) -> Array:
        """The sum of √λ times the projector for λ, over the eigenvalues of a semidefinite matrix."""
        if not self.is_semidefinite(matrix):
            raise UndefinedError
        unit = identity(len(matrix))
        if is_zero(matrix - matrix * unit):
            return each(self.sqrt, matrix)
        factors = self.factors(self.characteristic_polynomial(matrix))
        values = list(dict.fromkeys(x for factor in factors for x in self.roots(factor, real=True)))
        shifts = {value: matrix - unit * value for value in values}
        if not is_zero(self.product(unit, *shifts.values())):  # some eigenvalue is missing
            raise OutOfReachError
        root = unit * 0
        for value in values:
            others = [other for other in values if other != value]
            scale = self.sqrt(value) / prod(value - other for other in others)
            root = root + self.product(unit, *(shifts[other] for other in others), unit * scale)
        return root
