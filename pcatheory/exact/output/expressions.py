"""From exact scalars to sympy expressions."""

from functools import lru_cache
from typing import Any

import sympy

from pcatheory.exact.algebra.balls import PRECISION_LOCK
from pcatheory.exact.algebra.generators import Abbreviation, InverseRoot, Root, SquareRoot, roots_in
from pcatheory.exact.algebra.polynomials import power_sums
from pcatheory.exact.algebra.scalars import (
    Generator,
    Number,
    Ring,
    Scalar,
    coefficients,
    evaluate,
    generators_of,
    is_constant,
)

_MOST_OPERATIONS_TO_TIDY = 60  # sympy's trigsimp is slow on anything longer


def expression(scalar: Scalar) -> Any:
    """Expanded, except that the square root that scales an axis stays outside, and a fraction is factored."""
    scalar = symmetrized(scalar)
    if not isinstance(scalar, Number):
        return sympy.Rational(int(scalar.numerator), int(scalar.denominator))
    for generator in generators_of(scalar):
        if isinstance(generator, InverseRoot):
            even, odd = coefficients(scalar, generator)
            return expression(even) + expression(odd) * generator_expression(generator)
    if scalar.bottom.is_one():
        return _tidy(_expanded(scalar.top, scalar.ring), scalar)
    return factored(scalar)


def factored(scalar: Scalar) -> Any:
    if not isinstance(scalar, Number) or (is_constant(scalar) and scalar.bottom.is_one()):
        return expression(scalar)
    if is_constant(scalar):
        return _expanded(scalar.top, scalar.ring) / _expanded(scalar.bottom, scalar.ring)
    parts = []
    for polynomial, sign in ((scalar.top, 1), (scalar.bottom, -1)):
        content, factors = polynomial.factor()
        parts.append(expression(content) ** sign)
        for part, power in factors:
            shown = _expanded(part, scalar.ring)
            flip = -1 if shown.could_extract_minus_sign() else 1
            parts += [flip**power, (flip * shown) ** (sign * power)]
    return _tidy(sympy.Mul(*parts), scalar)


@lru_cache(maxsize=4096)
def generator_expression(generator: Generator) -> Any:
    if generator.name is not None:
        return generator.name
    if isinstance(generator, Root):
        return sympy.CRootOf(generator.conjugates.sympy_polynomial, generator.index)
    if isinstance(generator, InverseRoot):
        radicand = factored(generator.radicand)
        # Left to itself sympy would evaluate the roots in it, slowly, to learn that it is positive.
        return sympy.Pow(radicand, -sympy.S.Half, evaluate=not radicand.has(sympy.CRootOf))
    if isinstance(generator, SquareRoot):
        content, rest = factored(generator.radicand).as_content_primitive()
        with PRECISION_LOCK:  # sympy may evaluate the radicand, and sets mpmath's precision to do so
            return sympy.sqrt(content) * sympy.sqrt(rest)
    assert isinstance(generator, Abbreviation), "every other generator has a name"
    return factored(generator.meaning)


def symmetrized(scalar: Scalar) -> Scalar:
    """With each sum p(λ₁) + … + p(λₙ) over all the roots of one polynomial worked out."""
    for conjugates in {root.conjugates for root in roots_in(scalar)}:
        roots = set(conjugates.roots)
        if len(roots) == len(conjugates.polynomial) - 1 and roots <= set(roots_in(scalar)):
            summand = [0, *coefficients(scalar, conjugates.roots[0])[1:]]
            rest = scalar - sum(evaluate(summand, root.scalar) for root in conjugates.roots)
            if not any(roots & set(roots_in(part)) for part in (rest, *summand)):
                sums = power_sums(conjugates.polynomial, len(summand) - 1)
                scalar = rest + sum(c * power for c, power in zip(summand, sums, strict=True))
    return scalar


def _expanded(polynomial: Any, ring: Ring) -> Any:
    terms = []
    for powers, coefficient in polynomial.terms():
        monomial = sympy.Mul(*(_power(g, int(k)) for g, k in zip(ring.generators, powers, strict=True) if k))
        terms.append(expression(coefficient) * monomial)
    return sympy.Add(*terms)


@lru_cache(maxsize=4096)
def _power(generator: Generator, exponent: int) -> Any:
    return generator_expression(generator) ** exponent


def _tidy(found: Any, scalar: Number) -> Any:
    """The normal form writes cosh² φ as 1 + sinh² φ, which nobody wants to read."""
    if (
        is_constant(scalar)
        or not found.has(sympy.sin, sympy.cos, sympy.sinh, sympy.cosh)
        or found.count_ops() > _MOST_OPERATIONS_TO_TIDY
    ):
        return found
    return min(found, sympy.trigsimp(found), key=sympy.count_ops)
