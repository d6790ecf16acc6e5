"""A process of its own for other people's code, so that a hang or a hard crash ends one call and no more.

It guards against accidents. It is no sandbox: the code can do whatever its user can.
"""

import multiprocessing
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, Self, TypeVar

import psutil

from pcatheory._support.errors import PCAError

STARTING_SECONDS = 120

Result = TypeVar("Result")


class Lost(Exception):
    """The call gave no result, and its process is gone."""


class Hung(Lost):
    """It ran out of time."""


class CannotStart(PCAError):
    """`prepare` did not finish, so no call is to blame."""


class Worker:
    """Runs importable functions in one spawned process, whose output is dropped.

    The process starts at the first call, and again after it is lost or closed. Each time it first runs
    `prepare`, which does not count against a call's time. `memory` is a limit in bytes. Ctrl-C reaches only
    the main thread, which can end another thread's call by setting `stop`.
    """

    def __init__(
        self, prepare: Callable[[], object], memory: float = float("inf"), stop: threading.Event | None = None
    ) -> None:
        self._prepare, self._memory, self._stop = prepare, memory, stop
        self._process: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def start(self, seconds: float = STARTING_SECONDS) -> Any:
        """What `prepare` returns."""
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,))
        try:
            process.start()
            theirs.close()
            self._process = process
            return self.call(self._prepare, seconds=seconds)
        except (Lost, OSError) as error:
            raise CannotStart(f"no process could be started for the code. {error}") from error

    def call(self, function: Callable[..., Result], *arguments: Any, seconds: float) -> Result:
        if not self.is_running:
            self.start()
        with suppress(OSError):  # if it has died since the last call, the wait says so
            self._pipe.send((function, arguments))
        try:
            result: Result = self._wait(seconds)
        except BaseException:
            self.close()
            raise
        return result

    def _wait(self, seconds: float) -> Any:
        deadline = time.monotonic() + seconds
        try:
            while not self._pipe.poll(0.05):
                if self._stop and self._stop.is_set():
                    raise CancelledError
                if time.monotonic() > deadline:
                    raise Hung(f"It gave no answer in {seconds:g} seconds.")
                if psutil.Process(self._process.pid).memory_info().rss > self._memory:
                    raise Lost(f"It used more than {self._memory / 2**30:g} GB of memory.")
            return self._pipe.recv()
        except (EOFError, OSError, psutil.Error):
            self._process.join(seconds)
            raise Lost(f"The process died, with exit code {self._process.exitcode}.") from None

    def close(self) -> None:
        if not self.is_running:
            return
        if self._process.is_alive():
            with suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    child.kill()
        self._process.kill()
        self._process.join()
        self._pipe.close()
        self._process = None


def _serve(pipe: Any) -> None:
    # It outlives Ctrl-C, so that closing it can still find the processes that it has started.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with open(os.devnull, "wb") as nowhere:  # compiled code prints to the descriptors themselves
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
    warnings.simplefilter("ignore")
    while True:
        function, arguments = pipe.recv()
        pipe.send(function(*arguments))


def _end_with_parent() -> None:
    parent: Any = multiprocessing.parent_process()
    parent.join()
    os._exit(1)
