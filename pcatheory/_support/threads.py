"""A pool of threads that also works where none can be started, as in a browser."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any


class _InThisThread(Executor):
    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*arguments, **options))
        return future


@contextmanager
def thread_pool(count: int) -> Iterator[Executor]:
    """Work that has not begun when the block is left, by an error or by Ctrl-C, is dropped."""
    pool: Executor = ThreadPoolExecutor(count)
    try:
        pool.submit(int)
    except RuntimeError:
        pool = _InThisThread()
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
