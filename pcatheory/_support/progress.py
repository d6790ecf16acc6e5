"""A bar on standard error, for work that lasts long enough to wait for."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

PATIENCE = 0.5  # seconds


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives `show(done, count)`. The bar is drawn only on a terminal or in a notebook, and is wiped after."""
    start, shown = time.monotonic(), ""

    def show(done: int, count: int) -> None:
        nonlocal shown
        text = f"{label} [{'#' * (30 * done // count):-<30}] {done / count:4.0%}"
        if text != shown and time.monotonic() - start >= PATIENCE and _is_watched():
            shown = text
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
