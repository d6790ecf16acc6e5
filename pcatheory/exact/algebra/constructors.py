"""Scalars that are made directly, and not read from a user's input: symbols, roots and powers of e."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import sympy
from flint import arb, fmpq

from pcatheory.exact.algebra.factorization import factor
from pcatheory.exact.algebra.generators import IMAGINARY, Conjugates, Free, Root, SquareRoot
from pcatheory.exact.algebra.polynomials import as_polynomial
from pcatheory.exact.algebra.scalars import Generator, Number, Ring, Scalar, generators_in, ring_of

IMAGINARY_UNIT = IMAGINARY.scalar

_MOST_GENERIC_SYMBOLS = 64


@cache
def _generic_ring() -> Ring:
    """One ring for all, since moving a polynomial between rings costs more than multiplying it."""
    symbols = (Free(sympy.Symbol(f"z{k}", real=True)) for k in range(_MOST_GENERIC_SYMBOLS))
    return ring_of(frozenset([IMAGINARY, *symbols]))


class GenericSymbols:
    """Each call hands out symbols that were not used before. What holds for them holds for every value."""

    def __init__(self, is_complex: bool = False) -> None:
        self.is_complex = is_complex
        ring = _generic_ring()
        self._unused = [Number(ring, symbol, ring.one) for symbol in ring.context.gens()]
        self._i = self._unused.pop(ring.places[IMAGINARY])

    def real(self) -> Scalar:
        return self._unused.pop()

    def scalar(self) -> Scalar:
        if self.is_complex:
            return self.real() + self.real() * self._i
        return self.real()

    def square_root(self, radicand: Scalar) -> Scalar:
        """A new symbol whose square is this. Nothing is asked about its sign."""
        return SquareRoot(radicand).scalar


def real_roots(polynomial: Sequence[fmpq]) -> Iterator[Scalar]:
    """Each once. The coefficients are rational, from the constant term up."""
    for part, _ in factor(as_polynomial(polynomial), ()):
        if len(part) == 2:
            yield -part[0]
        else:
            conjugates = Conjugates(part, part)
            for index in range(conjugates.count()):
                yield Root(conjugates, index).scalar


# Every power of e is kept as a whole power of this one root of e.
_ORDER_OF_THE_ROOT = 60


class _RootOfE(Generator):
    """It is transcendental, so a polynomial in it is 0 only if its coefficients are."""

    name = sympy.exp(sympy.Rational(1, _ORDER_OF_THE_ROOT))
    is_constant = True

    def ball(self) -> Any:
        return arb(fmpq(1, _ORDER_OF_THE_ROOT)).exp()


_ROOT_OF_E = _RootOfE()


def exponential(exponent: fmpq) -> Scalar | None:
    """e to this power, or None unless that is a whole power of the one root of e."""
    power = exponent * _ORDER_OF_THE_ROOT
    if power.q != 1:
        return None
    base = _ROOT_OF_E.scalar
    value = base.ring.fraction(base.top ** abs(int(power.p)))
    return value if power >= 0 else 1 / value


def degree_in_e(scalar: Scalar) -> int:
    """The highest power of that root of e in a scalar. It is 1 if e is only under a square root."""
    if _ROOT_OF_E not in generators_in([scalar]):
        return 0
    place = scalar.ring.places[_ROOT_OF_E]
    return int(max(1, scalar.top.degrees()[place], scalar.bottom.degrees()[place]))
