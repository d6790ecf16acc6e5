"""A notebook at work, inside a worker.

Its code runs in a thread that pauses before each statement and each check. The grader's process resumes it,
and so can time each one, and knows which was running if the process is lost.
"""

import ast
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from pcatheory import course
from pcatheory.course import catalog
from pcatheory.course.grader.cells import checked_in
from pcatheory.course.outcome import Outcome
from pcatheory.course.runner import stopped_by, watch_process, working_in

if TYPE_CHECKING:
    from pcatheory.course.grader.shell import Shell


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
    """It starts the shell, and runs none of the notebook's code."""
    from pcatheory.course.grader.shell import open_shell

    def run() -> None:
        is_spoiled = True
        try:
            with working_in(folder), open_shell(folder) as shell, patch.object(course, "check", _check):
                has_changed = watch_process()
                _run(cells, shell)
                is_spoiled = has_changed()
        except BaseException as error:  # or the grader would wait for a thread that is gone
            _pause(Stopped(f"The notebook's shell failed, with {error!r:.300}.", ()))
        _events.put(End(is_spoiled))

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


def _run(cells: dict[int, str], shell: "Shell") -> None:
    for number, cell in cells.items():
        label, in_cell = f"cell {number}", tuple(checked_in(cell))
        if not _pause(Statement(number, 0, 1, in_cell)):
            continue
        try:
            statements, skipped = shell.read(cell, label)
        except Exception as error:
            _pause(Stopped(f"Python cannot read it: {error}.", in_cell))
            continue
        if any(checked_in(skipped)):
            _pause(Stopped("A check inside a magic or a shell line is not run.", ()))
        for k, statement in enumerate(statements, 1):
            exercises = _checked_by(statement)
            try:
                if _pause(Statement(number, k, statement.lineno, exercises)):
                    shell.run(statement)
                else:
                    shell.forget(statement)
            except BaseException as error:
                _pause(Stopped(stopped_by(error), exercises, isinstance(error, NotImplementedError)))


def _checked_by(statement: ast.stmt) -> tuple[str, ...]:
    with suppress(RecursionError):  # as a sum of a thousand terms causes
        return tuple(checked_in(ast.unparse(statement)))
    return ()
