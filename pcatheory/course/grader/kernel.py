"""A notebook at work, inside a worker.

Its code runs in a thread that pauses before each statement and each check. The grader's process resumes it,
and so can time each one, and knows which was running if the process is lost.
"""

import ast
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from pcatheory import course
from pcatheory.course.assignment import Assignment
from pcatheory.course.grader.cells import checked_in
from pcatheory.course.imports import Trail
from pcatheory.course.outcome import Outcome
from pcatheory.course.process import stopped_by, watch_process, working_in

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
    """A group of an answer's parts is about to be judged, unless the reply has their outcomes."""

    name: str
    group: int


@dataclass(frozen=True)
class Judged:
    name: str
    group: int
    parts: list[Outcome]


@dataclass(frozen=True)
class Stopped:
    """The last statement raised an error, or could not be run, and so did not check these exercises."""

    cause: str
    exercises: tuple[str, ...]
    is_unfinished: bool = False


@dataclass(frozen=True)
class End:
    is_spoiled: bool


Event = Statement | Check | Judged | Outcome | Stopped | End

# What a cell that cannot be read seems to set.
_SETTING = re.compile(r"(?m)^(?:def +)?(\w+)(?: *=(?!=)|\(.*:$)")

_events, _replies = SimpleQueue[Event](), SimpleQueue[Any]()


def begin(cells: dict[int, str], folder: Path, assignment: Assignment) -> Event:
    """It starts the shell, and runs none of the notebook's code."""
    from pcatheory.course.grader.shell import open_shell

    def run() -> None:
        is_spoiled = True
        try:
            with working_in(folder), open_shell(folder) as shell:
                notebook = _Notebook(shell, assignment)
                with patch.multiple(course, check=notebook.check, hint=lambda name: None):
                    has_changed = watch_process()
                    for number, cell in cells.items():
                        notebook.run(number, cell)
                    is_spoiled = has_changed()
        except BaseException as error:  # or the grader would wait for a thread that is gone
            _pause(Stopped(f"The notebook's shell failed, with {error!r:.300}.", ()))
        _events.put(End(is_spoiled))

    threading.Thread(target=run, daemon=True).start()
    return _events.get()


def resume(reply: list[Outcome] | bool | None) -> Event:
    _replies.put(reply)
    return _events.get()


def _pause(event: Event) -> Any:
    _events.put(event)
    return _replies.get()


class _Notebook:
    def __init__(self, shell: "Shell", assignment: Assignment) -> None:
        self._shell, self._course, self._rubrics = shell, assignment.course, assignment.rubrics
        self._trail = Trail(shell.user_ns)
        self._statement: ast.stmt = ast.Pass()
        self._lost = dict[str, tuple[int, Stopped]]()
        self._has_rules = any(rubric.forbid for rubric in self._rubrics.values())

    def check(self, name: str, answer: Any) -> Outcome:
        """The answer is judged at once, since a later cell may change it."""
        from pcatheory.course.marks import mark_parts

        name = self._course.find(name).name
        rubric = self._rubrics.get(name)
        if rubric is None or rubric.skipped is not None:
            _pause(outcome := Outcome(name, "skipped"))
            return outcome
        parts, used = list[Outcome](), self._trail.behind(self._statement) if rubric.forbid else set()
        for k, group in enumerate(rubric.groups):
            judged = _pause(Check(name, k)) or mark_parts(rubric, group, answer, used)
            _pause(Judged(name, k, judged))
            parts += judged
        _pause(outcome := rubric.combined(parts))
        return outcome

    def run(self, number: int, cell: str) -> None:
        in_cell = tuple(checked_in(cell, self._course))
        if not _pause(Statement(number, 0, 1, in_cell)):
            return
        try:
            statements, skipped = self._shell.read(cell, f"cell {number}")
        except Exception as error:
            self._stop(
                Stopped(f"Python cannot read it: {error}.", in_cell), number, set(_SETTING.findall(cell))
            )
            return
        if any(checked_in(skipped, self._course)):
            _pause(Stopped("A check inside a magic or a shell line is not run.", ()))
        for k, statement in enumerate(statements, 1):
            self._statement, exercises = statement, self._checked_by(statement)
            try:
                if _pause(Statement(number, k, statement.lineno, exercises)):
                    self._shell.run(statement)
                else:
                    self._shell.forget(statement)
            except BaseException as error:
                self._stop(self._cause(error, exercises), number, self._unset_by(statement))
            if self._has_rules:
                self._trail.follow(statement)

    def _unset_by(self, statement: ast.stmt) -> set[str]:
        names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
        return {name.id for name in names if isinstance(name.ctx, ast.Store)} - set(self._shell.user_ns)

    def _stop(self, stopped: Stopped, cell: int, names: set[str]) -> None:
        """The names are lost to this error, and so is whatever needs them."""
        for name in names:
            self._shell.user_ns.pop(name, None)
            self._lost[name] = cell, stopped
        _pause(stopped)

    def _cause(self, error: BaseException, exercises: tuple[str, ...]) -> Stopped:
        name = error.name if isinstance(error, NameError) else None
        if name is None or name not in self._lost:
            return Stopped(stopped_by(error), exercises, isinstance(error, NotImplementedError))
        cell, first = self._lost[name]
        cause = (
            first.cause
            if first.cause.startswith("`")
            else f"`{name}` was not set in cell {cell}. {first.cause}"
        )
        return Stopped(cause, exercises, first.is_unfinished)

    def _checked_by(self, statement: ast.stmt) -> tuple[str, ...]:
        with suppress(RecursionError):  # as a sum of a thousand terms causes
            return tuple(checked_in(ast.unparse(statement), self._course))
        return ()
