"""A limit on the time that sympy may take. It has none of its own, and some integrals never return."""

import inspect
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from types import FrameType
from typing import Any


class OutOfTime(BaseException):
    """Not an `Exception`, which sympy would catch in order to try its next method."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` at a function call, once this thread has used so much processor time.

    Python's tracing hook works on every system and in every thread, which a signal does not.
    """
    deadline, calls, previous = time.thread_time() + seconds, count(), sys.gettrace()

    def on_call(frame: FrameType, event: str, argument: Any) -> None:
        if not next(calls) % 499 and time.thread_time() > deadline and _can_stop(frame):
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
