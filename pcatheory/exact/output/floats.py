"""Exact scalars as the nearest floats."""

from dataclasses import dataclass
from typing import Any

from flint import acb
from mpmath import MPContext, libmp

from pcatheory._support.arguments import Count
from pcatheory._support.containers import Array, each
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame
from pcatheory.exact.algebra.balls import BITS, ball, working_precision
from pcatheory.exact.algebra.deferred import Deferred, imaginary_part, is_real, normal_form, real_part
from pcatheory.exact.algebra.generators import IMAGINARY
from pcatheory.exact.algebra.scalars import Number, Scalar
from pcatheory.numeric.backends.multiprecision import Digits
from pcatheory.numeric.frame import NumericFrame as NumericFrame  # `evalf` returns one
from pcatheory.numeric.layer import Numeric

_FLOAT64_BITS = 53
_FLOAT64_DIGITS = 17  # enough to hold any float64
_DECIMAL_BITS = 80  # far more than any decimal that is shown needs
# Arithmetic in `mpmath.mp` would round as the caller has set it.
_CONTEXT = MPContext()


def nearest(real: Scalar, bits: int) -> Any:
    """mpmath's raw form of the nearest float with this many bits. Both ends of a ball must round to it."""
    for attempt, extra in enumerate(BITS):
        if not isinstance(real, Number | Deferred):
            return libmp.from_rational(int(real.numerator), int(real.denominator), bits, "n")
        with working_precision(extra if bits <= BITS[0] // 2 else extra + bits):
            around = ball(real).real
            if around.is_finite():
                low, high = (_round(end, bits) for end in (around.lower(), around.upper()))
                if low == high:
                    return low
        if attempt:  # it may be rational after all, and 0 in particular
            real = normal_form(real)
    # It is half way between two floats, or 0, by a relation among roots that were found apart.
    return libmp.fzero if around.contains(0) else low


def dyadic(scalar: Scalar, bits: int) -> Scalar:
    """An exact scalar near a constant, whose real and imaginary parts have only this many bits."""
    with working_precision(BITS[1]):
        around = acb(ball(scalar))
    with working_precision(bits):  # the unary plus rounds
        real, imaginary = ((+part).mid().fmpq() for part in (around.real, around.imag))
    return real + IMAGINARY.scalar * imaginary


def _round(point: Any, bits: int) -> Any:
    mantissa, exponent = point.man_exp()
    return libmp.from_man_exp(int(mantissa), int(exponent), bits, "n")


def approximate(scalar: Scalar, bits: int = _DECIMAL_BITS, context: Any = _CONTEXT) -> Any:
    """The nearest real or complex float with this many bits, as a number of an mpmath context."""
    if is_real(scalar):
        return context.make_mpf(nearest(scalar, bits))
    return context.make_mpc((nearest(real_part(scalar), bits), nearest(imaginary_part(scalar), bits)))


@dataclass(frozen=True)
class Rounding:
    """From arrays of exact scalars to those of a numeric arithmetic."""

    arithmetic: Numeric

    def __call__(self, scalars: Array) -> Array:
        precision = self.arithmetic.precision
        bits = _FLOAT64_BITS if precision.digits is None else libmp.dps_to_prec(precision.digits)
        context = Digits(precision.digits or _FLOAT64_DIGITS).context
        precise = each(lambda scalar: approximate(scalar, bits, context), scalars)
        if precision.digits is not None:
            return precise
        rounded = precision.round(precise)
        if ((precise != 0) & ~precision.in_range(rounded)).any():
            raise PCAError("a result overflows or underflows float64. Ask for digits, as in evalf(17).")
        return rounded


def rounded_frame(frame: Frame, digits: Count | None) -> NumericFrame:
    arithmetic = Numeric.with_digits(digits)
    return NumericFrame(frame._solution, frame._kept, arithmetic, Rounding(arithmetic))
