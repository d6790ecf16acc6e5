"""A notebook at work, inside a worker.

Its code runs in a thread that pauses before each statement and each check. The grader's process resumes it,
and so can time each one, and knows which was running if the process is lost.
"""

import ast
import codeop
import dis
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from types import CodeType, ModuleType
from typing import Any
from unittest.mock import patch

from pcatheory import course
from pcatheory.course import catalog
from pcatheory.course.grader.cells import checked_in, parse
from pcatheory.course.outcome import Outcome
from pcatheory.course.runner import stopped_by, watch_process, working_in


@dataclass(frozen=True)
class Statement:
    """It is about to run, if the reply is true. Number 0 is the reading of its cell."""

    cell: int
    number: int
    line: int
    exercises: tuple[str, ...]


@dataclass(frozen=True)
class Check:
    """An answer is about to be judged, unless the reply is its outcome."""

    name: str


@dataclass(frozen=True)
class Stopped:
    """The last statement raised an error, or could not be run, and so did not check these exercises."""

    cause: str
    exercises: tuple[str, ...]
    is_unfinished: bool = False


@dataclass(frozen=True)
class End:
    is_spoiled: bool


Event = Statement | Check | Outcome | Stopped | End

_events, _replies = SimpleQueue[Event](), SimpleQueue[Any]()


def begin(cells: dict[int, str], folder: Path) -> Event:
    def run() -> None:
        is_spoiled = watch_process()
        with suppress(OSError), working_in(folder), patch.object(course, "check", _check):
            _run(cells)
        _events.put(End(is_spoiled()))

    threading.Thread(target=run, daemon=True).start()
    return _events.get()


def resume(reply: Outcome | bool | None) -> Event:
    _replies.put(reply)
    return _events.get()


def _pause(event: Event) -> Any:
    _events.put(event)
    return _replies.get()


def _check(name: str, answer: Any) -> Outcome:
    """The answer is judged at once, since a later cell may change it."""
    from pcatheory.course.marks import mark

    exercise = catalog.find(name)
    outcome: Outcome | None = _pause(Check(exercise.name))
    if outcome is None:
        outcome = mark(exercise, answer)
    _pause(outcome)
    return outcome


def _run(cells: dict[int, str]) -> None:
    names: dict[str, Any] = {"__name__": "__main__", "display": lambda *_, **__: None}
    compiler: Callable[..., CodeType] = codeop.Compile()  # which remembers an import from __future__
    for number, cell in cells.items():
        label, in_cell = f"cell {number}", tuple(checked_in(cell))
        if not _pause(Statement(number, 0, 1, in_cell)):
            continue
        try:
            statements, skipped = parse(cell, label)
        except Exception as error:
            _pause(Stopped(f"Python cannot read it: {error}.", in_cell))
            continue
        if any(checked_in(skipped)):
            _pause(Stopped("A check inside a magic or a shell line is not run.", ()))
        for k, statement in enumerate(statements, 1):
            exercises, code = _checked_by(statement), None
            is_wanted, before = _pause(Statement(number, k, statement.lineno, exercises)), names.copy()
            try:
                code = compiler(ast.Module([statement], []), label, "exec")
                if is_wanted:
                    exec(code, names)
                    continue
            except BaseException as error:
                _pause(Stopped(stopped_by(error), exercises, isinstance(error, NotImplementedError)))
            if code is not None:
                _forget(code, names, before)


def _checked_by(statement: ast.stmt) -> tuple[str, ...]:
    with suppress(RecursionError):  # as a sum of a thousand terms causes
        return tuple(checked_in(ast.unparse(statement)))
    return ()


def _forget(code: CodeType, names: dict[str, Any], before: dict[str, Any]) -> None:
    """If `answer = f()` fails, the answer to an earlier exercise must not be judged in its place."""
    for name in {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}:
        if name in before and names.get(name) is before[name] and not isinstance(before[name], ModuleType):
            del names[name]
