"""A limit on the time that sympy may take. It has none of its own, and some integrals never return."""

import inspect
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from types import FrameType
from typing import Any

# Reading the clock costs more than a call does, so it is read once in so many.
CALLS_BETWEEN_CHECKS = 499


class OutOfTime(BaseException):
    """Not an `Exception`, which sympy would catch in order to try its next method."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` at a function call, once this thread has used so much processor time.

    Python's tracing hook works on every system and in every thread, which a signal does not. It also starts
    no thread of its own.
    """
    clock = getattr(time, "thread_time", time.monotonic)  # Python in a browser has no processor time
    deadline = clock() + seconds
    calls = count()
    previous = sys.gettrace()

    def on_call(frame: FrameType, event: str, argument: Any) -> None:
        if next(calls) % CALLS_BETWEEN_CHECKS == 0 and clock() > deadline and _can_stop(frame):
            raise OutOfTime

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


def _can_stop(frame: FrameType) -> bool:
    """Python ignores an exception from a finalizer, such as a generator's that is being closed."""
    is_sympy = frame.f_globals.get("__name__", "").startswith("sympy.")
    return is_sympy and not frame.f_code.co_flags & inspect.CO_GENERATOR
