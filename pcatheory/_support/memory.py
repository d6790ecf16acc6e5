"""Refusing a matrix that will not fit, before the system kills the process for it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pcatheory._support.errors import PCAError

# Building a matrix takes a few working copies of it, and finding all its eigenvectors accurately takes many.
# `tests/benchmarks/memory.py` compares these allowances with the true peaks.
COPIES, COPIES_TO_SOLVE = 5, 14
# Below this many bytes, asking the system would cost more than the matrix.
SMALL = 2**24

_ADVICE = "If the first few axes will do, ask for them with keep=, and read only those."


def require_room(rows: int, columns: int, what: str, entry_bytes: int = 8, copies: int = COPIES) -> None:
    size = int(rows) * int(columns) * entry_bytes
    if not has_room(size, copies):
        raise PCAError(
            f"{what} would be a {rows:,} × {columns:,} matrix of {size / 1e9:,.1f} GB. The work takes "
            f"{copies} times that, and {_free_bytes() / 1e9:,.1f} GB of memory is free. {_ADVICE}"
        )


@contextmanager
def advising(advice: str) -> Iterator[None]:
    """A refusal inside it gives this advice in place of the usual one."""
    try:
        yield
    except PCAError as error:
        error.args = (error.args[0].replace(_ADVICE, advice), *error.args[1:])
        raise


def entry_bytes(values: Any) -> int:
    """Of the floats that a table is worked on in."""
    return 16 if values.dtype.kind == "c" else 8


def has_room(size: int, copies: int = COPIES) -> bool:
    return size <= SMALL or size * copies <= _free_bytes()


def _free_bytes() -> float:
    try:
        import psutil
    except ImportError:  # Python in a browser has none, and raises MemoryError where a system would kill
        return math.inf
    free, process = psutil.virtual_memory().available, psutil.Process()
    if hasattr(psutil, "RLIMIT_AS") and (limit := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:  # ulimit -v
        free = min(free, limit - process.memory_info().vms)
    return float(free)
