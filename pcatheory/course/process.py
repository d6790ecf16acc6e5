"""The process that runs an exercise's code, and what is set up and undone around each piece of it."""

import contextlib
import io
import os
import sys
import threading
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

from pcatheory.course.outcome import described
from pcatheory.testing.worker import Worker

SECONDS = 30
MEMORY = 2 * 2**30
MOST_PRINTED = 1500
MOST_INPUTS = 100  # presses of Enter, so that a loop that asks until it likes the reply does end


def student_worker(stop: threading.Event | None = None) -> Worker:
    """One serves all of a student's exercises, since starting it takes longer than most checks."""
    return Worker(_prepare, MEMORY, stop)


def _prepare() -> None:
    os.environ["MPLBACKEND"] = "Agg"  # so that `show` waits for nobody
    sys.dont_write_bytecode = True
    for module in ("course.marks", "derivations", "exact", "numeric", "testing.auditor"):
        import_module(f"pcatheory.{module}")
    threadpool_limits(1)


def run_source(source: str, file: Path) -> dict[str, Any]:
    """The names that the code defines, `answer` among them."""
    module = sys.modules["exercise"] = ModuleType("exercise")
    module.__file__ = str(file)
    exec(compile(source, file.name, "exec"), vars(module))
    if "answer" not in vars(module):
        raise NameError("the file does not define `answer`")
    return vars(module)


def watch_process() -> Callable[[], bool]:
    """Gives a test of whether code has since left a thread running or replaced a library's function."""
    functions, threads = _functions(), threading.active_count()
    return lambda: (
        threading.active_count() > threads
        or any(names.get(name) is not function for names, name, function in functions)
    )


def stopped_by(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "The code called `exit` before it could be judged."
    return f"The code stopped with {described(error)}."


def _functions() -> list[tuple[dict[str, Any], str, Callable[..., Any]]]:
    spaces = [vars(module) for module in list(sys.modules.values()) if type(module) is ModuleType]
    return [(names, name, value) for names in spaces for name, value in names.items() if callable(value)]


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        room = MOST_PRINTED - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + " …")
        return len(text)


@contextlib.contextmanager
def working_in(folder: Path) -> Iterator[io.StringIO]:
    """A student's own modules can be imported, and shadow no library. Gives the start of the output."""
    path, printed, depth = sys.path.copy(), _Printed(), sys.getrecursionlimit()
    sys.path.append(str(folder))
    with (
        contextlib.chdir(folder),
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
        patch("sys.stdin", io.StringIO("\n" * MOST_INPUTS)),
        np.errstate(),
    ):
        known = set(sys.modules)
        try:
            yield printed
        finally:
            sys.path[:] = path
            sys.setrecursionlimit(depth)
            for name in set(sys.modules) - known:
                if Path(getattr(sys.modules[name], "__file__", None) or "/").parent == folder:
                    del sys.modules[name]
