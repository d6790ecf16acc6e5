"""How a command ends: its exit codes, Ctrl-C, a closed pipe and a full disk."""

import errno
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pcatheory._support.errors import is_full_disk
from pcatheory.cli.output import remark

WRONG = 1
BAD_INPUT = 2
UNDECIDED = 3
# A shell reports a program that a signal has ended as 128 plus the number of the signal.
INTERRUPTED = 130
CLOSED_PIPE = 141


class CtrlC(KeyboardInterrupt):
    """Under `python -m`, a plain KeyboardInterrupt can override the exit code even after it is caught.

    That happens if it has passed through `exec`, as when a dataclass is being defined. A subclass is exempt.
    """


def raise_ctrl_c(*_: object) -> None:
    raise CtrlC


@contextmanager
def exit_codes() -> Iterator[None]:
    """Left to click and Python, each of these accidents would exit with 1, which here means "wrong"."""
    try:
        try:
            yield
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()
    except (Exception, KeyboardInterrupt) as error:
        if _follows_ctrl_c(error):
            _leave(INTERRUPTED, "\nAborted!")
        if not isinstance(error, OSError):
            raise
        if _is_closed_pipe(error):
            _leave(CLOSED_PIPE)
        if is_full_disk(error):
            _leave(BAD_INPUT, f"Error: the output cannot be written ({error.strerror}).")
        _leave(BAD_INPUT, f"Error: {error}")


def _follows_ctrl_c(error: BaseException | None) -> bool:
    """A library that is interrupted, above all while it is imported, may raise an error of its own."""
    while error is not None:
        if isinstance(error, KeyboardInterrupt):
            return True
        error = error.__context__
    return False


def _is_closed_pipe(error: OSError) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    return sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None


def _leave(code: int, message: str = "") -> None:
    if message:
        with suppress(OSError):
            remark(message)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            # Python flushes once more as it exits. A failure there prints a complaint, and exits with 120.
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())
    sys.exit(code)


@contextmanager
def ctrl_c_spares_workers() -> Iterator[None]:
    """Ctrl-C does not reach the processes that are started in this block. It still interrupts the block.

    A terminal sends the signal to every process. A worker ignores it once it runs, but would print a
    traceback while it is still starting. So this thread blocks the signal, which new threads and processes
    inherit, and one idle thread receives it in their place. Python then raises it in the main thread.
    """
    if sys.platform == "win32":  # it has no masks for signals
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # now, since starting it unblocks the signal
    finished = threading.Event()
    threading.Thread(target=finished.wait, daemon=True).start()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
        finished.set()
