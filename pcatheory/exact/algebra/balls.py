"""Balls: intervals that are certain to hold a number, and that shrink as more bits are spent."""

from collections.abc import Callable
from typing import Any

from flint import arb, ctx

from pcatheory.exact.algebra.scalars import Number, Scalar

BITS = (256, 1024, 4096, 16384, 65536)


class Memo:
    """The best ball so far. FLINT's balls cannot be pickled, so a copy starts empty."""

    __slots__ = ("bits", "value")

    def __init__(self) -> None:
        self.bits = 0
        self.value: Any = None

    def get(self, compute: Callable[[], Any]) -> Any:
        if self.bits < ctx.prec:
            self.value, self.bits = compute(), ctx.prec
        return self.value

    def __reduce__(self) -> Any:
        return Memo, ()


def ball(scalar: Scalar) -> Any:
    """Around a constant, which may be deferred, at FLINT's working precision."""
    if hasattr(scalar, "ball"):
        return scalar.ball()
    if not isinstance(scalar, Number):
        return arb(scalar)

    def value(polynomial: Any) -> Any:
        total = arb(0)
        for powers, coefficient in polynomial.terms():
            term = arb(coefficient)
            for generator, power in zip(scalar.ring.generators, powers, strict=True):
                if power:
                    term *= generator.ball() ** int(power)
            total += term
        return total

    return value(scalar.top) if scalar.bottom.is_one() else value(scalar.top) / value(scalar.bottom)


def ball_sign(real: Scalar, attempts: tuple[int, ...] = BITS) -> int | None:
    """A ball can show that a number is positive or negative. It can never show that it is 0."""
    for bits in attempts:
        with ctx.workprec(bits):
            around = ball(real).real
            if around > 0 or around < 0:
                return 1 if around > 0 else -1
    return None
