"""Factoring polynomials in one variable, over the rationals, symbols and surds."""

from collections.abc import Collection, Sequence
from itertools import count
from math import prod
from typing import Any

import numpy as np
import sympy
from flint import fmpq, fmpq_poly

from pcatheory.exact.algebra.generators import Free, SquareRoot, is_real
from pcatheory.exact.algebra.polynomials import Polynomial, as_polynomial, divide, euclid, is_rational
from pcatheory.exact.algebra.scalars import Generator, Scalar, closure, coefficients, evaluate, latest_first
from pcatheory.exact.algebra.squares import root_in_field

_MOST_DEGREES_TO_FACTOR = 600  # for the product of a polynomial's two lowest degrees in a generator


def factor(
    polynomial: Polynomial, field: Collection[Generator], *, fully: bool = True
) -> list[tuple[Polynomial, int]]:
    """The monic irreducible factors, with multiplicities, over the real field that these generate.

    FLINT splits it first, since it is far faster than Trager's method and often leaves nothing to do.
    Unless it is to be factored `fully`, a piece of degree over 2 is then left as it is.
    """
    roots = real_roots_among(field)
    if not roots:
        return _factor_freely(polynomial)
    found: list[tuple[Polynomial, int]] = []
    for piece, times in _factor_freely(polynomial):
        for part in _split(piece, roots) if fully or len(piece) <= 3 else [piece]:
            same = [k for k, (other, _) in enumerate(found) if np.array_equal(part, other)]
            found.append((part, times + sum(found.pop(k)[1] for k in same)))
    return found


def real_roots_among(field: Collection[Generator]) -> list[Generator]:
    """Its generators that have a relation, other than i, the latest first."""
    return latest_first(g for g in closure(field) if g.degree and is_real(g.scalar))


def _split(monic: Polynomial, roots: Sequence[Generator]) -> list[Polynomial]:
    """Its irreducible factors, each as often as it occurs."""
    if len(monic) == 2:
        return [monic]
    if len(monic) == 3 and all(isinstance(root, SquareRoot) for root in roots):
        half = monic[1] / 2
        gap = root_in_field(half * half - monic[0], roots)
        return [monic] if gap is None else [as_polynomial([half + s * gap, fmpq(1)]) for s in (1, -1)]
    derivative = monic[1:] * np.arange(1, len(monic), dtype=object)
    squarefree = divide(monic, euclid(monic, derivative)[0])[0]
    return [part for part in _trager(squarefree, roots) for _ in range(_multiplicity(part, monic))]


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


def affordable_factors(polynomial: Any) -> tuple[Any, list[tuple[Any, int]]]:
    """A rational, and factors with their powers, for a FLINT polynomial in several generators.

    They are irreducible unless the degrees are high, where FLINT can take minutes to find that out.
    """
    if _is_affordable(polynomial):
        content, factors = polynomial.factor()
        return content, factors
    content, pieces = polynomial.factor_squarefree()
    factors = []
    for piece, times in pieces:
        scale, parts = piece.factor() if _is_affordable(piece) else (1, [(piece, 1)])
        content *= scale**times
        factors += [(part, times * power) for part, power in parts]
    return content, factors


def _is_affordable(polynomial: Any) -> bool:
    degrees = sorted(degree for degree in polynomial.degrees() if degree > 0)
    if prod(degrees[:2]) <= _MOST_DEGREES_TO_FACTOR:
        return True
    # If its exponents lie on a line, as for aⁿ − bⁿ, it is a polynomial in one variable in disguise.
    exponents = np.array(polynomial.monoms(), int)
    return bool(
        degrees[0] <= _MOST_DEGREES_TO_FACTOR and np.linalg.matrix_rank(exponents - exponents[0]) <= 1
    )


def _monic(scalars: Sequence[Scalar]) -> Polynomial:
    return as_polynomial(scalars) * (1 / scalars[-1])


def _shifted(polynomial: Polynomial, shift: Scalar) -> Polynomial:
    """p(x + shift)."""
    variable = Free(sympy.Dummy())
    return as_polynomial(coefficients(evaluate(polynomial, variable.scalar + shift), variable))


def _multiplicity(part: Polynomial, polynomial: Polynomial) -> int:
    quotient, remainder = divide(polynomial, part)
    return 0 if remainder[-1] != 0 else 1 + _multiplicity(part, quotient)
