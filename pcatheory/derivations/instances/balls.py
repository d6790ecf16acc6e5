"""Numbers that exact arithmetic cannot reach, such as ln 2, each in a ball that is certain to hold it."""

import operator
from collections.abc import Callable
from typing import Any

from flint import acb, arb, fmpq

from pcatheory._support.containers import Array
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.exact.internal import Scalar, ball, working_precision

BITS = 320
# A difference that a ball cannot tell from 0 must be 0 to this many decimal places.
DIGITS = 40


class TooCloseError(OutOfReachError):
    """A ball holds both 0 and other numbers."""


class Ball:
    """It mixes with exact scalars, so the same matrix code serves both.

    It answers only what is certain: a question that the ball leaves open raises TooCloseError.
    """

    __slots__ = ("_around",)

    def __init__(self, around: Any) -> None:
        if not around.is_finite():
            raise TooCloseError
        self._around = around

    def ball(self) -> Any:
        return self._around

    def __add__(self, other: Scalar) -> Scalar:
        return enclosed(operator.add, self, other)

    def __mul__(self, other: Scalar) -> Scalar:
        return enclosed(operator.mul, self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Scalar:
        return enclosed(operator.neg, self)

    def __sub__(self, other: Scalar) -> Scalar:
        return enclosed(operator.sub, self, other)

    def __rsub__(self, other: Scalar) -> Scalar:
        return enclosed(operator.sub, other, self)

    def __truediv__(self, other: Scalar) -> Scalar:
        return enclosed(operator.truediv, self, other)

    def __rtruediv__(self, other: Scalar) -> Scalar:
        return enclosed(operator.truediv, other, self)

    def __bool__(self) -> bool:
        if self.may_be_zero():
            raise TooCloseError
        return True

    def __str__(self) -> str:
        return self.decimal(10)

    def may_be_zero(self) -> bool:
        return bool(self._around.contains(0))

    def conjugate(self) -> Scalar:
        return enclosed(acb.conjugate, self)

    def parts(self) -> tuple[Scalar, Scalar]:
        """The real one and the imaginary one."""
        return enclosed(lambda z: z.real, self), enclosed(lambda z: z.imag, self)

    def sign(self) -> int:
        """Of a real one."""
        return 1 if self and midpoint(self) > 0 else -1

    def decimal(self, digits: int) -> str:
        with working_precision(BITS):
            real, imaginary = (
                "0" if part.contains(0) else part.mid().str(digits, radius=False)
                for part in (self._around.real, self._around.imag)
            )
        return real if imaginary == "0" else f"{real} + {imaginary} i".replace("+ -", "- ")


def enclosed(function: Callable[..., Any], *scalars: Scalar) -> Scalar:
    """One of FLINT's functions of complex balls. An exact 0, as in 0 · ln 2, does not stay a ball."""
    with working_precision(BITS):
        around = acb(function(*(acb(ball(scalar)) for scalar in scalars)))
        return fmpq(0) if around.is_zero() else Ball(around)


def has_balls(matrix: Array) -> bool:
    return Ball in map(type, matrix.flat)


def rounded_to_zero(scalar: Scalar) -> Scalar:
    """0 in place of a tiny ball around it."""
    if not (isinstance(scalar, Ball) and scalar.may_be_zero()):
        return scalar
    with working_precision(BITS):
        if not abs(scalar.ball()) < arb(10) ** -DIGITS:
            raise OutOfReachError
    return fmpq(0)


def midpoint(scalar: Scalar) -> fmpq:
    """A rational near its real part. It steers a search, and no verdict rests on it."""
    if isinstance(scalar, fmpq):
        return scalar
    with working_precision(BITS):
        mantissa, exponent = ball(scalar).real.mid().man_exp()
    if abs(exponent) > 20 * BITS:
        raise OutOfReachError
    return mantissa * fmpq(2) ** int(exponent)


def widened(middle: fmpq, radius: fmpq) -> Scalar:
    return enclosed(lambda center, reach: center + reach * arb(0, 1), middle, radius)
