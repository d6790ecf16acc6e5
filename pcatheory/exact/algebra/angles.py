"""Functions of real symbols, such as cos θ, cosh φ and exp φ, as exact scalars.

Each symbol has one unit angle, such as θ or θ/2, and functions of its multiples are worked out by the
addition theorems. So the generators have no relations beyond the ones that they are given here.
"""

from collections.abc import Callable, Iterable
from math import lcm, prod
from typing import Any

import sympy

from pcatheory.exact import limits
from pcatheory.exact.algebra.generators import IMAGINARY, Free, SquareRoot, imaginary_part, real_part
from pcatheory.exact.algebra.scalars import Generator, Number, Scalar

_CIRCULAR = (sympy.sin, sympy.cos, sympy.tan)
FUNCTIONS = (*_CIRCULAR, sympy.sinh, sympy.cosh, sympy.tanh, sympy.exp)


class Angles:
    """sin θ is free, and cos θ is a square root of 1 − sin² θ. It is the same with sinh φ and cosh φ.

    But if exp φ is read before those two, it is the free one, and they are written in terms of it.
    """

    def __init__(self, adjoin: Callable[[Generator], Scalar]) -> None:
        self._adjoin = adjoin
        self._parts: dict[Any, int] = {}  # a symbol's unit angle is the symbol divided by this
        self._generators: dict[Any, Scalar] = {}

    def choose_units(self, entries: Iterable[Any]) -> None:
        """Give each new symbol a unit angle that serves all these entries."""
        parts: dict[Any, int] = {}
        for formula in (entry for entry in entries if isinstance(entry, sympy.Basic) and entry.args):
            for function in formula.atoms(*FUNCTIONS):
                for term, multiple in _terms(function).items():
                    symbol = term.as_coefficient(sympy.I) or term
                    parts[symbol] = lcm(parts.get(symbol, 1), multiple.q if multiple.is_Rational else 1)
        self._parts = parts | self._parts

    def parse(self, function: Any) -> Scalar | None:
        """None unless its argument is a sum of whole multiples of unit angles."""
        multiples = {}
        for symbol, multiple in _terms(function).items():
            parts = self._parts.setdefault(symbol, 1)
            if not (symbol.is_Symbol and symbol.is_real and (multiple * parts).is_Integer):
                return None
            multiples[symbol / parts] = int(multiple * parts)
            limits.require(abs(multiples[symbol / parts]), limits.MOST_POWER, "the multiple of an angle")
        kind, angle = type(function), function.args[0]
        if kind in (sympy.sin, sympy.sinh) and multiples == {angle: 1} and not self._has_exp(function):
            return self._generator(function)  # so that no cosine need join the field
        forward = prod(self._exponential(kind, unit, count) for unit, count in multiples.items())
        if kind is sympy.exp:
            return forward
        if kind in _CIRCULAR:
            cosine, sine = real_part(forward), imaginary_part(forward)
        else:
            back = prod(self._exponential(kind, unit, -count) for unit, count in multiples.items())
            cosine, sine = (forward + back) / 2, (forward - back) / 2
        if kind in (sympy.tan, sympy.tanh):
            return sine / cosine
        return sine if kind in (sympy.sin, sympy.sinh) else cosine

    def _has_exp(self, sine: Any) -> bool:
        return isinstance(sine, sympy.sinh) and sympy.exp(sine.args[0]) in self._generators

    def _exponential(self, kind: type, unit: Any, count: int) -> Scalar:
        """exp(count·unit), or exp(i·count·unit) for a circular function."""
        sign, exp, sinh = 1 if count > 0 else -1, sympy.exp(unit), sympy.sinh(unit)
        if kind in _CIRCULAR:
            cosine, sine = self._generator(sympy.cos(unit)), self._generator(sympy.sin(unit))
            return (cosine + sign * sine * IMAGINARY.scalar) ** abs(count)
        if exp in self._generators or (kind is sympy.exp and sinh not in self._generators):
            return self._generator(exp) ** count
        return (self._generator(sympy.cosh(unit)) + sign * self._generator(sinh)) ** abs(count)

    def _generator(self, function: Any) -> Scalar:
        if function not in self._generators:
            [unit] = function.args
            if isinstance(function, sympy.cos):
                square = 1 - self._generator(sympy.sin(unit)) ** 2
                scalar = self._adjoin(SquareRoot(square, function, positive=False))
            elif isinstance(function, sympy.cosh):
                scalar = self._adjoin(SquareRoot(1 + self._generator(sympy.sinh(unit)) ** 2, function))
            else:
                scalar = Free(function).scalar
            self._generators[function] = scalar
        return self._generators[function]


def _terms(function: Any) -> dict[Any, Any]:
    return dict(function.args[0].as_coefficients_dict())


def is_angular(generator: Generator) -> bool:
    return isinstance(generator.name, FUNCTIONS) and not generator.is_constant


def at_angle_zero(scalar: Scalar) -> Scalar:
    """Its value where each sine is 0, and each cosine and exponential is 1. No denominator may be 0 there."""
    if not isinstance(scalar, Number):
        return scalar
    ring = scalar.ring
    values = {place: int(g.name.func(0)) for g, place in ring.places.items() if is_angular(g)}
    return ring.fraction(scalar.top.subs(values), scalar.bottom.subs(values))
