"""The kinds of generator: i, symbols, square roots, and the real roots of a polynomial."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import Any

import sympy
from flint import acb, arb, fmpq, fmpq_poly

from pcatheory._support.errors import PCAError
from pcatheory.exact import limits
from pcatheory.exact.algebra.balls import BITS, Memo, ball, ball_sign, working_bits, working_precision
from pcatheory.exact.algebra.polynomials import as_polynomial, euclid
from pcatheory.exact.algebra.scalars import (
    Generator,
    Number,
    Scalar,
    closure,
    coefficients,
    evaluate,
    generators_of,
    is_constant,
)

_DIGITS_PER_BIT = 0.3  # log₁₀ 2, as nearly as a limit needs it
_GUARD_DIGITS = 5  # so that sympy's own rounding stays far inside a ball


class Algebraic(Generator):
    """A generator with a relation, which lets it be cleared from a denominator."""

    def invert(self, number: Number) -> Scalar:
        """Euclid's algorithm clears this generator. Its own divisions then clear the earlier ones."""
        if not is_real(number):
            return conjugate(number) / (number * conjugate(number))
        others = closure(generator for generator in generators_of(number) if generator.degree) - {self}
        if prod(generator.degree or 1 for generator in others) <= limits.MOST_FIELD_DEGREE:
            digits = max(map(fmpq.height_bits, number.top.coeffs())) * _DIGITS_PER_BIT
            limits.require(
                self.degree**2 * digits,
                limits.MOST_INVERSE_WORK,
                "degree² × digits of a polynomial to divide by",
                "Use the frame's evalf(), or numeric.pca",
            )
            lower = coefficients(-self.power, self)
            padding = [fmpq(0)] * (self.degree - len(lower))
            relation = as_polynomial([*lower, *padding, fmpq(1)])
            common, cofactor = euclid(relation, as_polynomial(coefficients(number, self)))
            if len(common) == 1:
                return evaluate(cofactor, self.scalar)
        # Roots that were found apart may be related, like √2 and √8, and then Euclid cannot finish.
        if is_constant(number) and not ball_sign(number):
            raise PCAError(
                "a divisor cannot be told from 0: its surds are too many to relate. Use the numeric layer."
            )
        return 1 / Abbreviation(number).scalar


class _Imaginary(Algebraic):
    """i is the only generator that is not real, so conjugation only has to change its sign."""

    name = sympy.I
    degree = 2
    power = fmpq(-1)
    is_constant = True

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
        self.name = expression
        self.is_constant = not expression.free_symbols

    def ball(self) -> Any:
        digits = working_bits() // 3  # a digit is worth a little more than 3 bits
        middle = arb(str(self.name.evalf(digits + _GUARD_DIGITS)))
        return middle + middle * arb(0, 1) * arb(10) ** -digits


class Abbreviation(Generator):
    """A name for a real scalar, so that it can be divided by without being inverted."""

    def __init__(self, meaning: Scalar) -> None:
        super().__init__(meaning)
        self.meaning = meaning
        self.is_constant = is_constant(meaning)

    def ball(self) -> Any:
        return ball(self.meaning).real


class SquareRoot(Algebraic):
    """√r, for r ≥ 0. It may have a `name` of its own, such as cosh φ; as cos θ it is not `positive`."""

    degree = 2

    def __init__(self, radicand: Scalar, name: Any = None, *, positive: bool = True) -> None:
        super().__init__(radicand)
        self.radicand, self.name, self.positive = radicand, name, positive
        self.is_constant = is_constant(radicand)
        self._memo = Memo()

    @property
    def power(self) -> Scalar:
        return self.radicand

    def ball(self) -> Any:
        return self._memo.get(lambda: ball(self.radicand).real.sqrt())


class InverseRoot(SquareRoot):
    """1/√r, which scales an axis. Inverting r is costly, and can wait until this is squared."""

    @cached_property
    def power(self) -> Scalar:
        return 1 / self.radicand

    def ball(self) -> Any:
        return self._memo.get(lambda: ball(self.radicand).real.rsqrt())


class Conjugates:
    """The real roots of a monic `polynomial` that is irreducible over the field of its coefficients.

    sympy and FLINT name and find a root by its `minimal` polynomial, which has rational coefficients.
    """

    def __init__(self, polynomial: Sequence[Scalar], minimal: Sequence[Any]) -> None:
        self.polynomial, self.minimal = list(polynomial), list(minimal)
        self._memo = Memo()
        self.roots: list[Root] = []

    def balls(self) -> list[Any]:
        """Around each real root of the minimal polynomial, in increasing order."""

        def isolate() -> list[Any]:
            roots = [root.real for root, _ in fmpq_poly(self.minimal).complex_roots() if root.imag.is_zero()]
            return sorted(roots, key=arb.mid)

        return list(self._memo.get(isolate))

    def count(self) -> int:
        """How many real roots the minimal polynomial has."""
        with working_precision(BITS[0]):
            return len(self.balls())

    @cached_property
    def sympy_polynomial(self) -> Any:
        integers = fmpq_poly(self.minimal).numer().coeffs()
        return sympy.PurePoly([int(c) for c in reversed(integers)], sympy.Symbol("x"))


class Root(Algebraic):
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

    def ball(self) -> Any:
        return self.conjugates.balls()[self.index]


def roots_in(scalar: Scalar) -> list[Root]:
    return [generator for generator in generators_of(scalar) if isinstance(generator, Root)]


def rename_root(scalar: Scalar, old: Scalar, new: Scalar) -> Scalar:
    """Roots that were found apart are different generators, even if they are one number.

    If the roots in `old` and in `new` are such a pair, write the scalar with the one from `new`.
    """
    if not (roots_in(old) and roots_in(new)):
        return scalar
    first, second = roots_in(old)[0], roots_in(new)[0]
    if (first.conjugates.minimal, first.index) != (second.conjugates.minimal, second.index):
        return scalar
    return evaluate(coefficients(scalar, first), second.scalar)
