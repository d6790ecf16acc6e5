"""Scalars that involve a root of high degree, kept as a recipe until their normal form is needed.

Multiplying two polynomials in a root of degree 60 is slow, and most questions, such as a sign or thirty
digits, are settled sooner by a ball. The normal form is the last resort, and can always be had.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from flint import acb_poly, arb_poly, fmpq

from pcatheory.exact.algebra import generators
from pcatheory.exact.algebra.balls import Memo, ball
from pcatheory.exact.algebra.polynomials import is_rational
from pcatheory.exact.algebra.scalars import Number, Scalar, evaluate


class Deferred:
    """`on_scalars(*operands)`, whose ball is `on_balls` of their balls."""

    __slots__ = ("_exact", "_memo", "is_real", "on_balls", "on_scalars", "operands")

    def __init__(
        self,
        on_scalars: Callable[..., Any],
        on_balls: Callable[..., Any],
        operands: Sequence[Any],
        is_real: bool,
    ) -> None:
        self.on_scalars, self.on_balls = on_scalars, on_balls
        self.operands = operands
        self.is_real = is_real
        self._memo = Memo()
        self._exact: Scalar = None

    def ball(self) -> Any:
        return self._memo.get(lambda: self.on_balls(*map(ball, self.operands)))

    def normal_form(self) -> Scalar:
        if self._exact is None:
            self._exact = self.on_scalars(*map(normal_form, self.operands))
        return self._exact

    def __add__(self, other: Scalar) -> Scalar:
        if isinstance(other, int | fmpq) and not other:
            return self
        terms = self.operands if self.on_scalars is add else (self,)  # a long sum stays flat
        return Deferred(add, add, (*terms, other), self.is_real and is_real(other))

    def __mul__(self, other: Scalar) -> Scalar:
        if isinstance(other, int | fmpq) and other in (0, 1):
            return self if other else fmpq(0)
        return Deferred(operator.mul, operator.mul, (self, other), self.is_real and is_real(other))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Scalar:
        return Deferred(operator.neg, operator.neg, (self,), self.is_real)

    def __sub__(self, other: Scalar) -> Scalar:
        return self + -other

    def __rsub__(self, other: Scalar) -> Scalar:
        return -self + other

    def __truediv__(self, other: Scalar) -> Scalar:
        return self * (fmpq(1) / other)

    def __rtruediv__(self, other: Scalar) -> Scalar:
        return other / self.normal_form()


def defer(real: Scalar) -> Deferred:
    """The same real scalar, so that what is computed from it is deferred too."""
    return Deferred(_same, _same, (real,), True)


def add(*terms: Any) -> Any:
    return sum(terms, fmpq(0))


def _same(value: Any) -> Any:
    return value


def normal_form(scalar: Scalar) -> Scalar:
    """A scalar that may be deferred, worked out as a rational or a `Number`."""
    return scalar.normal_form() if isinstance(scalar, Deferred) else scalar


def is_deferred(scalar: Scalar) -> bool:
    """Whether it comes from an eigenvalue of degree 3 or more, and is still a recipe."""
    return isinstance(scalar, Deferred)


def is_real(scalar: Scalar) -> bool:
    """Whether it is plainly real. A deferred scalar may be real without this being known."""
    return scalar.is_real if isinstance(scalar, Deferred) else generators.is_real(scalar)


def apply(
    on_scalars: Callable[..., Any], on_balls: Callable[..., Any], *operands: Scalar, real: bool
) -> Scalar:
    """At once, unless an operand is deferred."""
    if any(isinstance(operand, Deferred) for operand in operands):
        return Deferred(on_scalars, on_balls, operands, real)
    return on_scalars(*operands)


def conjugate(scalar: Scalar) -> Scalar:
    if is_real(scalar):
        return scalar
    return apply(generators.conjugate, operator.methodcaller("conjugate"), scalar, real=False)


def real_part(scalar: Scalar) -> Scalar:
    if is_real(scalar):
        return scalar
    return apply(generators.real_part, operator.attrgetter("real"), scalar, real=True)


def imaginary_part(scalar: Scalar) -> Scalar:
    if is_real(scalar):
        return fmpq(0)
    return apply(generators.imaginary_part, operator.attrgetter("imag"), scalar, real=True)


class Entry:
    """One entry of an eigenvector, as a polynomial that serves each of the conjugate roots."""

    def __init__(self, polynomial: Sequence[Scalar]) -> None:
        self.polynomial = polynomial
        self.is_real = all(map(is_real, polynomial))
        self.is_rational = is_rational(polynomial)
        self.is_zero = not any(polynomial)
        self._memo = Memo()
        self._first: Scalar = None

    def at(self, root: Scalar) -> Scalar:
        return fmpq(0) if self.is_zero else Deferred(self._exact, self._ball, (root,), self.is_real)

    def _exact(self, root: Number) -> Scalar:
        if not self.is_rational or root.ring.context.nvars() > 1:
            return evaluate(self.polynomial, root)
        # A rational polynomial has the same terms at every root, so they are put together only once.
        if self._first is None:
            terms = {(power,): coefficient for power, coefficient in enumerate(self.polynomial)}
            self._first = root.ring.fraction(root.ring.context.from_dict(terms))
        if isinstance(self._first, Number):
            return Number(root.ring, self._first.top, root.ring.one)
        return self._first

    def _ball(self, root: Any) -> Any:
        kind = arb_poly if self.is_real else acb_poly
        return self._memo.get(lambda: kind([*map(ball, self.polynomial)]))(root)
