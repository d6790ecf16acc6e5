"""Refusing a matrix that will not fit, before the system kills the process for it."""

from pcatheory._support.errors import PCAError

# Building a matrix takes a few working copies of it.
COPIES = 4
# Below this many bytes, asking the system would cost more than the matrix.
SMALL = 2**24


def require_room(rows: int, columns: int, what: str, entry_bytes: int = 8) -> None:
    size = int(rows) * int(columns) * entry_bytes
    if size <= SMALL:
        return
    try:
        import psutil
    except ImportError:  # Python in a browser has none, and raises MemoryError where a system would kill
        return
    free = psutil.virtual_memory().available
    if size * COPIES > free:
        raise PCAError(
            f"{what} would be a {rows:,} × {columns:,} matrix of {size / 1e9:,.1f} GB. Building it takes "
            f"{COPIES} times that, and {free / 1e9:,.1f} GB of memory is free. For wide data, keep some "
            "axes first, and read only those."
        )
