"""Running the pieces of a long pass side by side, with results that do not depend on how."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from pcatheory._support.threads import thread_pool

_Piece = TypeVar("_Piece")

MIDDLING_SIZES = range(64, 400)


def silent(done: int, count: int) -> None:
    pass


# Called with the number of pieces done, and the number in this pass. The command line draws a bar with it.
progress: ContextVar[Callable[[int, int], None]] = ContextVar("progress", default=silent)
# Off where a scheduler of the user's already keeps every core busy.
use_threads: ContextVar[bool] = ContextVar("use_threads", default=True)

_pool: ContextVar[Executor | None] = ContextVar("pool", default=None)
_held_threads: ContextVar[int] = ContextVar("held_threads", default=0)
_one_at_a_time = Lock()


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


def add_up(
    work: Callable[[_Piece], Sequence[Any]], pieces: Sequence[_Piece], most: int = 64
) -> Sequence[Any]:
    """What `work` gives for each piece, `added`, on at most this many threads."""
    with sharing_a_pool(most) as pool:
        parts = map(work, pieces) if pool is None else pool.map(work, pieces)
        return added(part for _, part in zip(reporting(pieces), parts, strict=True))


@contextmanager
def sharing_a_pool(most: int = 64) -> Iterator[Executor | None]:
    """The passes inside it share these threads, of which there are as many as BLAS may use.

    BLAS is held to one thread meanwhile. It cannot share out the subtraction of the mean, and it shares a
    narrow product poorly.
    """
    if _pool.get() is not None or not use_threads.get() or most == 1:
        yield _pool.get()
        return
    with _one_blas_thread() as count, thread_pool(min(count, most)) as pool, _setting(_pool, pool):
        yield pool


def for_matrices_of(size: int) -> AbstractContextManager[Any]:
    """Holds BLAS to one thread if more would hardly help, but would be started.

    Its idle threads spin for a tenth of a second. They slow the next pass, and scipy's own copy of BLAS.
    """
    return _one_blas_thread() if size in MIDDLING_SIZES and use_threads.get() else nullcontext()


@contextmanager
def _one_blas_thread() -> Iterator[int]:
    """It gives the number that BLAS had. The setting is global, so one caller at a time may change it."""
    if count := _held_threads.get():
        yield count
        return
    with _one_at_a_time:
        count = _thread_count()
        with _blas().limit(limits=1), _setting(_held_threads, count):
            yield count


@contextmanager
def _setting(variable: ContextVar[Any], value: Any) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def _thread_count() -> int:
    """threadpoolctl cannot see every BLAS. Apple's is one, and then no limit of the user's is known."""
    return min((library["num_threads"] for library in _blas().info()), default=os.cpu_count() or 1)


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")
