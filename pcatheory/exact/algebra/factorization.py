"""Factoring polynomials in one variable, over the rationals, symbols and surds."""

from collections.abc import Collection, Sequence
from itertools import count

import numpy as np
import sympy
from flint import fmpq_poly

from pcatheory.exact.algebra.generators import Free, is_real
from pcatheory.exact.algebra.polynomials import Polynomial, as_polynomial, divide, euclid, is_rational
from pcatheory.exact.algebra.scalars import Generator, Scalar, closure, coefficients, evaluate, latest_first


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
