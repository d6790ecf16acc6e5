"""A notebook's outcomes. When a statement hangs or kills its process, the notebook runs again without it."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from pcatheory.course.grader import kernel
from pcatheory.course.grader.cells import read_cells
from pcatheory.course.grader.kernel import Check, End, Event, Statement, Stopped
from pcatheory.course.outcome import Outcome
from pcatheory.testing.worker import STARTING_SECONDS, Hung, Lost, Worker

MOST_LOSSES = 20
MOST_ERRORS = 5

Place = tuple[int, int]


def check_notebook(
    worker: Worker, file: Path, assigned: Collection[str], seconds: float
) -> tuple[list[Outcome], list[str]]:
    """The outcome of the last check of each exercise, and what went wrong on the way."""
    run, cells = _Run(worker, assigned, seconds), read_cells(file)
    is_finished = any(run.is_finished(cells, file.parent.resolve()) for _ in range(MOST_LOSSES))
    errors = list(run.errors.values())
    if len(errors) > MOST_ERRORS:
        errors[MOST_ERRORS:] = [f"Further statements that stopped: {len(errors) - MOST_ERRORS}."]
    if not is_finished:
        errors.append(
            f"It hung or crashed {MOST_LOSSES} times, and was run no further than cell {run.place[0]}."
        )
    elif not run.outcomes:
        errors.append("It never calls `course.check`, so it gives no answers.")
    return [outcome for outcome in run.outcomes.values() if outcome.name in assigned], errors


@dataclass
class _Run:
    """What is known of a notebook outlasts its process, so no check is made twice."""

    worker: Worker
    assigned: Collection[str]
    seconds: float
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    errors: dict[Place, str] = field(default_factory=dict)
    _statement: Statement = field(default_factory=lambda: Statement(0, 0, 0, ()))
    _lost: dict[Place, Stopped] = field(default_factory=dict)
    _judged: dict[tuple[Place, str, int], Outcome] = field(default_factory=dict)
    # For the statement that is running: how often each exercise was checked, and how long each took.
    _calls: Counter[str] = field(default_factory=Counter)
    _spent: dict[str | None, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def place(self) -> Place:
        return self._statement.cell, self._statement.number

    def is_finished(self, cells: dict[int, str], folder: Path) -> bool:
        """Run from the top, until the end or until the process is lost."""
        event: Event | None = None
        try:
            event = self.worker.call(kernel.begin, cells, folder, seconds=STARTING_SECONDS)
            while not isinstance(event, End):
                event = self._resume(self._reply(event), event.name if isinstance(event, Check) else None)
        except Lost as lost:
            self._blame(
                event,
                f"It gave no answer in {self.seconds:g} seconds." if isinstance(lost, Hung) else str(lost),
            )
            return False
        if event.is_spoiled:
            self.worker.close()
        return True

    def _resume(self, reply: Outcome | bool | None, exercise: str | None) -> Event:
        """A statement has the time limit once for itself, and once for each exercise that it checks."""
        exercise = exercise if reply is None else None
        if (left := self.seconds - self._spent[exercise]) <= 0:
            self.worker.close()
            raise Hung
        start = time.monotonic()
        event = self.worker.call(kernel.resume, reply, seconds=left)
        self._spent[exercise] += time.monotonic() - start
        return event

    def _reply(self, event: Event) -> Outcome | bool | None:
        match event:
            case Statement():
                self._statement = event
                self._calls.clear()
                self._spent.clear()
                if self.place in self._lost:
                    self._stop(self._lost[self.place])
                return self.place not in self._lost
            case Check(name):
                self._calls[name] += 1
                return (
                    self._judged.get(self._call(name)) if name in self.assigned else Outcome(name, "skipped")
                )
            case Outcome(name):
                self.outcomes[name] = self._judged[self._call(name)] = event
            case Stopped():
                self._stop(event)
        return None

    def _call(self, name: str) -> tuple[Place, str, int]:
        return self.place, name, self._calls[name]

    def _blame(self, event: Event | None, cause: str) -> None:
        """A first check takes the blame alone, so that the same statement's other checks go on."""
        if (
            isinstance(event, Check)
            and event.name in self.assigned
            and self._call(event.name) not in self._judged
        ):
            self._reply(Outcome(event.name, "failed", cause))
            if self._calls[event.name] == 1:
                return
        unreached = tuple(name for name in self._statement.exercises if not self._calls[name])
        self._lost[self.place] = Stopped(cause, unreached)
        self._stop(self._lost[self.place])

    def _stop(self, stopped: Stopped) -> None:
        line = f", line {self._statement.line}" if self._statement.number else ""
        error = f"Cell {self._statement.cell}{line}: {stopped.cause}"
        if not stopped.is_unfinished:
            self.errors[self.place] = error
        for name in stopped.exercises:
            if not self._calls[name]:
                unreached = (
                    Outcome(name, "not attempted")
                    if stopped.is_unfinished
                    else Outcome(name, "failed", error)
                )
                self.outcomes[name] = unreached
