"""A bar on standard error, for work that lasts long enough to wait for."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

# In seconds: before the bar is first drawn, and between drawings.
DELAY, INTERVAL = 0.5, 0.1


class _Bar(tqdm):  # type: ignore[misc]
    """Left to itself, tqdm starts a thread and takes a multiprocessing lock, which a browser cannot."""

    monitor_interval = 0


_Bar.set_lock(threading.RLock())


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives `show(done, count)`. The bar is drawn only on a terminal or in a notebook, and is wiped after."""
    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    with _Bar(
        desc=label,
        bar_format="{desc} [{bar:30}] {percentage:3.0f}%",
        disable=not is_watched,
        leave=False,
        delay=DELAY,
        mininterval=INTERVAL,
        miniters=0,
    ) as bar:

        def show(done: int, count: int) -> None:
            bar.total = count
            bar.update(done - bar.n)

        yield show
