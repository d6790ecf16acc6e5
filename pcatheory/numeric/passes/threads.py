"""Running the pieces of a long pass side by side, with results that do not depend on how."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

_Piece = TypeVar("_Piece")


def silent(done: int, count: int) -> None:
    pass


# Called with the number of pieces done, and the number in this pass. The command line draws a bar with it.
progress: ContextVar[Callable[[int, int], None]] = ContextVar("progress", default=silent)
# Off where a scheduler of the user's already keeps every core busy.
use_threads: ContextVar[bool] = ContextVar("use_threads", default=True)

_one_pass_at_a_time = Lock()


def reporting(pieces: Sequence[_Piece]) -> Iterator[_Piece]:
    for done, piece in enumerate(pieces, 1):
        yield piece
        progress.get()(done, len(pieces))


def added(parts: Iterable[Sequence[Any]]) -> Sequence[Any]:
    """The sums of the first terms, of the second terms, and so on, added in order and in place."""
    parts = iter(parts)
    totals = list(next(parts))
    for part in parts:
        for place, term in enumerate(part):
            totals[place] += term
    return totals


def add_up(work: Callable[[_Piece], Sequence[Any]], pieces: Sequence[_Piece], most: int) -> Sequence[Any]:
    """What `work` gives for each piece, `added`, on at most this many threads."""
    with _workers(most) as spread:
        return added(part for _, part in zip(reporting(pieces), spread(work, pieces), strict=True))


@contextmanager
def _workers(most: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """As many threads as BLAS may use, with BLAS held to one in each.

    BLAS cannot share out the subtraction of the mean, and shares a thin product poorly. Its setting is
    global, so two passes at once could each restore what the other had set.
    """
    if not use_threads.get():
        yield map
        return
    with _one_pass_at_a_time:
        count = min((library["num_threads"] for library in _blas().info()), default=1)
        with _blas().limit(limits=1):
            pool = ThreadPoolExecutor(min(count, most))
            try:
                yield pool.map
            finally:
                pool.shutdown(cancel_futures=True)


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")
