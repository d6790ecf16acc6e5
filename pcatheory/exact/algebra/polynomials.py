"""Polynomials in one variable over the exact scalars: arrays of coefficients, from the constant term up."""

from collections.abc import Collection, Sequence
from itertools import count
from math import prod
from typing import Any

import numpy as np
import sympy
from flint import fmpq, fmpq_poly
from numpy.polynomial import polynomial as numpy_polynomial

from pcatheory._support.errors import PCAError
from pcatheory.exact import limits
from pcatheory.exact.algebra.balls import ball_sign
from pcatheory.exact.algebra.generators import Abbreviation, Free, conjugate, is_real
from pcatheory.exact.algebra.scalars import (
    Generator,
    Number,
    Scalar,
    closure,
    coefficients,
    evaluate,
    generators_of,
    is_constant,
    latest_first,
)

Polynomial = Any


def as_polynomial(scalars: Sequence[Scalar]) -> Polynomial:
    return np.fromiter(scalars, object, len(scalars))


def divide(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder."""
    return numpy_polynomial.polydiv(a, b)


def is_rational(scalars: Any) -> bool:
    return all(isinstance(scalar, int | fmpq) for scalar in scalars)


def euclid(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The monic gcd g, and t with tb ≡ g modulo a."""
    if is_rational([*a, *b]):
        common, _, t = fmpq_poly(list(a)).xgcd(fmpq_poly(list(b)))
        return as_polynomial(common.coeffs()), as_polynomial(t.coeffs())
    s, t = as_polynomial([fmpq(0)]), as_polynomial([fmpq(1)])
    while b[-1] != 0:
        scale = 1 / b[-1]
        b, t = b * scale, t * scale
        quotient, remainder = divide(a, b)
        a, b, s, t = b, remainder, t, numpy_polynomial.polysub(s, numpy_polynomial.polymul(quotient, t))
    return a, s


def inverse(number: Number) -> Scalar:
    """1/number. Euclid's algorithm clears one root from the denominator, and then the next."""
    if not is_real(number):
        return conjugate(number) / (number * conjugate(number))
    bound = [generator for generator in generators_of(number) if generator.degree]
    if not bound:
        return number.ring.fraction(number.bottom, number.top)
    latest = bound[0]
    if prod(generator.degree or 1 for generator in closure(bound) - {latest}) <= limits.MOST_FIELD_DEGREE:
        digits = max(map(fmpq.height_bits, number.top.coeffs())) * 0.3
        what, remedy = (
            "degree² × digits of a polynomial to divide by",
            "Use the frame's evalf(), or numeric.pca",
        )
        limits.require(latest.degree**2 * digits, limits.MOST_INVERSE_WORK, what, remedy)
        lower = coefficients(-latest.power, latest)
        relation = [*lower, *[fmpq(0)] * (latest.degree - len(lower)), fmpq(1)]
        common, cofactor = euclid(as_polynomial(relation), as_polynomial(coefficients(number, latest)))
        if len(common) == 1:
            return evaluate(cofactor, latest.scalar)
    # Roots that were found apart may be related, like √2 and √8, and then Euclid cannot finish.
    if is_constant(number) and not ball_sign(number):
        raise PCAError(
            "a divisor cannot be told from 0: its surds are too many to relate. Use the numeric layer."
        )
    return 1 / Abbreviation(number).scalar


def factor(polynomial: Polynomial, field: Collection[Generator]) -> list[tuple[Polynomial, int]]:
    """The monic irreducible factors, with multiplicities, over the real field that these generate."""
    roots = latest_first(g for g in closure(field) if g.degree and is_real(g.scalar))
    if not roots:
        return _factor_freely(polynomial)
    derivative = polynomial[1:] * np.arange(1, len(polynomial), dtype=object)
    squarefree = divide(polynomial, euclid(polynomial, derivative)[0])[0]
    return [(part, _multiplicity(part, polynomial)) for part in _trager(squarefree, roots)]


def norm(polynomial: Polynomial, roots: Sequence[Generator]) -> Polynomial:
    """The monic product of a polynomial's conjugates, in which these roots (latest first) cancel."""
    variable = Free(sympy.Dummy())
    number = evaluate(polynomial, variable.scalar)
    for root in roots:
        ring = (number * root.scalar).ring
        top, bottom = ring.parts(root.power)
        relation = bottom * ring.context.gen(ring.places[root]) ** root.degree - top
        number = ring.fraction(relation.resultant(ring.parts(number)[0], ring.places[root]))
    return _monic(coefficients(number, variable))


def _trager(squarefree: Polynomial, roots: Sequence[Generator]) -> list[Polynomial]:
    """Trager's method: factor over a field of roots by factoring the norm, which has none in it.

    Shift x until the norm has no repeated factor. Each of its factors then shares just one irreducible
    factor with the polynomial, and a gcd finds that.
    """
    for step in count():
        shift = sum(step**power * root.scalar for power, root in enumerate(roots, 1))
        factors = _factor_freely(norm(_shifted(squarefree, -shift), roots))
        if all(multiplicity == 1 for _, multiplicity in factors):
            break
    if len(factors) == 1:
        return [squarefree]
    return [euclid(_shifted(part, shift), squarefree)[0] for part, _ in factors]


def _factor_freely(polynomial: Polynomial) -> list[tuple[Polynomial, int]]:
    """By FLINT, which knows no relations among the generators."""
    if is_rational(polynomial):
        return [(_monic(part.coeffs()), power) for part, power in fmpq_poly(list(polynomial)).factor()[1]]
    variable = Free(sympy.Dummy())
    number = evaluate(polynomial, variable.scalar)
    parts = [
        (coefficients(number.ring.fraction(part), variable), power) for part, power in number.top.factor()[1]
    ]
    return [(_monic(part), power) for part, power in parts if len(part) > 1]


def _monic(scalars: Sequence[Scalar]) -> Polynomial:
    return as_polynomial(scalars) * (1 / scalars[-1])


def _shifted(polynomial: Polynomial, shift: Scalar) -> Polynomial:
    """p(x + shift)."""
    variable = Free(sympy.Dummy())
    return as_polynomial(coefficients(evaluate(polynomial, variable.scalar + shift), variable))


def _multiplicity(part: Polynomial, polynomial: Polynomial) -> int:
    quotient, remainder = divide(polynomial, part)
    return 0 if remainder[-1] != 0 else 1 + _multiplicity(part, quotient)


def power_sums(polynomial: Sequence[Scalar], most: int) -> list[Scalar]:
    """The sums of the roots' powers 0 to `most`, which is below the degree, by Newton's identities."""
    degree, sums = len(polynomial) - 1, [fmpq(len(polynomial) - 1)]
    for k in range(1, most + 1):
        sums.append(
            -k * polynomial[degree - k] - sum(polynomial[degree - j] * sums[k - j] for j in range(1, k))
        )
    return sums
