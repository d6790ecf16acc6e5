"""The kinds of generator: i, symbols, square roots, and the real roots of a polynomial."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import sympy
from flint import acb, arb, ctx, fmpq, fmpq_poly

from pcatheory.exact.algebra.balls import Memo, ball
from pcatheory.exact.algebra.scalars import Generator, Number, Scalar, evaluate, generators_of, is_constant


def _show(scalar: Scalar) -> Any:
    from pcatheory.exact.output.expressions import factored  # which needs to know these classes

    return factored(scalar)


class _Imaginary(Generator):
    """i is the only generator that is not real, so conjugation only has to change its sign."""

    degree, is_constant, power, expression = 2, True, fmpq(-1), sympy.I

    def ball(self) -> Any:
        return acb(0, 1)

    def __reduce__(self) -> str:
        return "IMAGINARY"


IMAGINARY = _Imaginary()


def is_real(scalar: Scalar) -> bool:
    return not isinstance(scalar, Number) or IMAGINARY not in scalar.ring.places or not imaginary_part(scalar)


def imaginary_part(scalar: Scalar) -> Scalar:
    if not isinstance(scalar, Number) or (place := scalar.ring.places.get(IMAGINARY)) is None:
        return fmpq(0)
    return scalar.ring.fraction(scalar.top.derivative(place), scalar.bottom)


def real_part(scalar: Scalar) -> Scalar:
    if not isinstance(scalar, Number) or (place := scalar.ring.places.get(IMAGINARY)) is None:
        return scalar
    return scalar.ring.fraction(scalar.top.subs({place: 0}), scalar.bottom)


def conjugate(scalar: Scalar) -> Scalar:
    return scalar if is_real(scalar) else 2 * real_part(scalar) - scalar


class Free(Generator):
    """A real symbol, or any real expression that is treated as one."""

    def __init__(self, expression: Any) -> None:
        super().__init__()
        self._expression, self.is_constant = expression, not expression.free_symbols

    @property
    def expression(self) -> Any:
        return self._expression

    def ball(self) -> Any:
        digits = ctx.prec // 3
        middle = arb(str(self._expression.evalf(digits + 5)))
        return middle + middle * arb(0, 1) * arb(10) ** -digits


class Abbreviation(Generator):
    """A name for a real scalar, so that it can be divided by without being inverted."""

    def __init__(self, meaning: Scalar) -> None:
        super().__init__(meaning)
        self.meaning, self.is_constant = meaning, is_constant(meaning)

    @cached_property
    def expression(self) -> Any:
        return _show(self.meaning)

    def ball(self) -> Any:
        return ball(self.meaning).real


class SquareRoot(Generator):
    """√r, for r ≥ 0. It may have a `name` of its own, such as cosh φ; as cos θ it is not `positive`."""

    degree = 2

    def __init__(self, radicand: Scalar, name: Any = None, *, positive: bool = True) -> None:
        super().__init__(radicand)
        self.radicand, self.name, self.positive = radicand, name, positive
        self.is_constant, self._memo = is_constant(radicand), Memo()

    @property
    def power(self) -> Scalar:
        return self.radicand

    @cached_property
    def expression(self) -> Any:
        if self.name is not None:
            return self.name
        content, rest = _show(self.radicand).as_content_primitive()
        return sympy.sqrt(content) * sympy.sqrt(rest)

    def ball(self) -> Any:
        return self._memo.get(lambda: ball(self.radicand).real.sqrt())


class InverseRoot(SquareRoot):
    """1/√r, which scales an axis. Inverting r is costly, and can wait until this is squared."""

    @cached_property
    def power(self) -> Scalar:
        return 1 / self.radicand

    @cached_property
    def expression(self) -> Any:
        radicand = _show(self.radicand)
        # Left to itself sympy would evaluate the roots in it, slowly, to learn that it is positive.
        return sympy.Pow(radicand, -sympy.S.Half, evaluate=not radicand.has(sympy.CRootOf))

    def ball(self) -> Any:
        return self._memo.get(lambda: ball(self.radicand).real.rsqrt())


class Conjugates:
    """The real roots of a monic `polynomial` that is irreducible over the field of its coefficients.

    sympy and FLINT name and find a root by its `minimal` polynomial, which has rational coefficients.
    """

    def __init__(self, polynomial: Sequence[Scalar], minimal: Sequence[Any]) -> None:
        self.polynomial, self.minimal, self._memo = list(polynomial), list(minimal), Memo()
        self.roots: list[Root] = []

    def balls(self) -> list[Any]:
        """Around each real root of the minimal polynomial, in increasing order."""

        def isolate() -> list[Any]:
            roots = [root.real for root, _ in fmpq_poly(self.minimal).complex_roots() if root.imag.is_zero()]
            return sorted(roots, key=arb.mid)

        return list(self._memo.get(isolate))

    @cached_property
    def sympy_polynomial(self) -> Any:
        integers = fmpq_poly(self.minimal).numer().coeffs()
        return sympy.PurePoly([int(c) for c in reversed(integers)], sympy.Symbol("x"))


class Root(Generator):
    """One of some `Conjugates`: the real root of their minimal polynomial at this `index`."""

    is_constant = True

    def __init__(self, conjugates: Conjugates, index: int, name: Any = None) -> None:
        super().__init__(*conjugates.polynomial)
        self.conjugates, self.index, self.name = conjugates, index, name
        self.degree = len(conjugates.polynomial) - 1
        conjugates.roots.append(self)

    @cached_property
    def power(self) -> Scalar:
        return -evaluate(self.conjugates.polynomial[:-1], self.scalar)

    @cached_property
    def expression(self) -> Any:
        return sympy.CRootOf(self.conjugates.sympy_polynomial, self.index) if self.name is None else self.name

    def ball(self) -> Any:
        return self.conjugates.balls()[self.index]


def roots_in(scalar: Scalar) -> list[Root]:
    return [generator for generator in generators_of(scalar) if isinstance(generator, Root)]
