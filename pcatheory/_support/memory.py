"""Refusing a matrix that will not fit, before the system kills the process for it."""

import psutil

from pcatheory._support.errors import PCAError

# Building a matrix takes a few working copies of it.
COPIES = 4


def require_room(rows: int, columns: int, what: str, entry_bytes: int = 8) -> None:
    size = int(rows) * int(columns) * entry_bytes
    if size > 2**24 and size * COPIES > (free := psutil.virtual_memory().available):
        raise PCAError(
            f"{what} would be a {rows:,} × {columns:,} matrix of {size / 1e9:,.1f} GB. Building it takes "
            f"{COPIES} times that, and {free / 1e9:,.1f} GB of memory is free. For wide data, keep some "
            "axes first, and read only those."
        )
