"""From exact scalars to sympy expressions."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import sympy

from pcatheory.exact import limits
from pcatheory.exact.algebra.angles import is_angular
from pcatheory.exact.algebra.balls import PRECISION_LOCK
from pcatheory.exact.algebra.factorization import affordable_factors
from pcatheory.exact.algebra.generators import Abbreviation, InverseRoot, Root, SquareRoot, roots_in
from pcatheory.exact.algebra.polynomials import power_sums
from pcatheory.exact.algebra.scalars import (
    Generator,
    Number,
    Ring,
    Scalar,
    coefficients,
    evaluate,
    generators_in,
    generators_of,
    is_constant,
)
from pcatheory.exact.output import trigonometry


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
    below = generators_of(scalar.ring.fraction(scalar.bottom))
    if len(scalar.bottom) == 1 and all(is_angular(g) and isinstance(g.name, sympy.exp) for g in below):
        top, bottom = _expanded(scalar.top, scalar.ring), _expanded(scalar.bottom, scalar.ring)
        return trigonometry.tidy(sympy.Add(*(term / bottom for term in sympy.Add.make_args(top))))  # exp(−φ)
    return factored(scalar)


def factored(scalar: Scalar) -> Any:
    if not isinstance(scalar, Number) or (is_constant(scalar) and scalar.bottom.is_one()):
        return expression(scalar)
    if is_constant(scalar):
        return _expanded(scalar.top, scalar.ring) / _expanded(scalar.bottom, scalar.ring)
    parts = []
    for polynomial, sign in ((scalar.top, 1), (scalar.bottom, -1)):
        content, factors = affordable_factors(polynomial)
        parts.append(expression(content) ** sign)
        for part, power in factors:
            shown = _expanded(part, scalar.ring)
            flip = -1 if shown.could_extract_minus_sign() else 1
            parts += [flip**power, (flip * shown) ** (sign * power)]
    found = sympy.Mul(*parts)
    if scalar.bottom.is_one() and len(scalar.top) == 2 and found.could_extract_minus_sign():
        found = min(found, _expanded(scalar.top, scalar.ring), key=sympy.count_ops)  # 1 − v², as it is known
    return _tidy(found, scalar)


@lru_cache(maxsize=4096)
def generator_expression(generator: Generator) -> Any:
    if generator.name is not None:
        return generator.name
    if isinstance(generator, Root):
        return sympy.CRootOf(generator.conjugates.sympy_polynomial, generator.index)
    if isinstance(generator, InverseRoot):
        radicand = factored(generator.radicand)
        # Left to itself sympy would evaluate the roots in it, slowly, to learn that it is positive.
        roots = (generator_expression(g) for g in generator.below if isinstance(g, Root))
        return sympy.Pow(radicand, -sympy.S.Half, evaluate=not any(root.has(sympy.CRootOf) for root in roots))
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
    if not ring.is_constant:
        require_short(len(polynomial))
    terms = []
    for powers, coefficient in polynomial.terms():
        monomial = sympy.Mul(*(_power(g, int(k)) for g, k in zip(ring.generators, powers, strict=True) if k))
        terms.append(expression(coefficient) * monomial)
    return sympy.Add(*terms)


@lru_cache(maxsize=4096)
def _power(generator: Generator, exponent: int) -> Any:
    return generator_expression(generator) ** exponent


def _tidy(found: Any, scalar: Number) -> Any:
    return trigonometry.tidy(found) if any(map(is_angular, generators_of(scalar))) else found


def symbolic_terms(scalars: Iterable[Scalar]) -> int:
    """About how many terms with symbols it takes to write these out. Each root's radicand counts once."""
    numbers = [scalar for scalar in scalars if not is_constant(scalar)]
    radicands = [
        g.radicand for g in generators_in(numbers) if isinstance(g, SquareRoot) and not g.is_constant
    ]
    return sum(len(number.top) + len(number.bottom) - 1 for number in (*numbers, *radicands))


def require_short(terms: int) -> None:
    what = "the number of terms with symbols to write out"
    limits.require(terms, limits.MOST_SYMBOLIC_TERMS_SHOWN, what, limits.FEWER_SYMBOLS)
