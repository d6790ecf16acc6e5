"""Balls: intervals that are certain to hold a number, and that shrink as more bits are spent."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from flint import arb, ctx

from pcatheory.exact.algebra.scalars import Number, Scalar

# The precisions to try in turn, until a ball is small enough to answer the question.
BITS = (256, 1024, 4096, 16384, 65536)

# Held by the one thread that may change a precision which the whole process shares.
PRECISION_LOCK = threading.RLock()


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    """All ball arithmetic happens inside this block, even a comparison or a conversion to a float.

    FLINT has one precision for the whole process. So one thread at a time may set it, and the caller's
    setting is put back afterward. A thread may nest these blocks.
    """
    with PRECISION_LOCK, ctx.workprec(bits):
        yield


def working_bits() -> int:
    """The precision of the `working_precision` block that is running."""
    return int(ctx.prec)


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
    """Around a constant, which may be deferred, at the working precision."""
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
        with working_precision(bits):
            around = ball(real).real
            if around > 0:
                return 1
            if around < 0:
                return -1
    return None
