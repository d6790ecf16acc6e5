"""Refusing a matrix that will not fit, before the system kills the process for it."""

import math

from pcatheory._support.errors import PCAError

# Building a matrix takes a few working copies of it.
COPIES = 4
# Below this many bytes, asking the system would cost more than the matrix.
SMALL = 2**24


def require_room(rows: int, columns: int, what: str, entry_bytes: int = 8, copies: int = COPIES) -> None:
    size = int(rows) * int(columns) * entry_bytes
    if not has_room(size, copies):
        raise PCAError(
            f"{what} would be a {rows:,} × {columns:,} matrix of {size / 1e9:,.1f} GB. The work takes "
            f"{copies} times that, and {_free_bytes() / 1e9:,.1f} GB of memory is free. If the first few axes "
            "will do, ask for them with keep=, and read only those."
        )


def has_room(size: int, copies: int = COPIES) -> bool:
    return size <= SMALL or size * copies <= _free_bytes()


def _free_bytes() -> float:
    try:
        import psutil
    except ImportError:  # Python in a browser has none, and raises MemoryError where a system would kill
        return math.inf
    return float(psutil.virtual_memory().available)
