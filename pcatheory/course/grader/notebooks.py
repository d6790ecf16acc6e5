"""A notebook's outcomes. When a statement hangs or kills its process, the notebook runs again without it."""

import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from pcatheory.course import materials
from pcatheory.course.assignment import Assignment
from pcatheory.course.grader import kernel
from pcatheory.course.grader.cells import checked_in, read_cells
from pcatheory.course.grader.kernel import Check, End, Event, Judged, Statement, Stopped
from pcatheory.course.outcome import Outcome
from pcatheory.course.rubrics.rubric import alike
from pcatheory.testing.worker import STARTING_SECONDS, Hung, Lost, Worker

MOST_LOSSES = 20
MOST_ERRORS = 5

Place = tuple[int, int]
Reply = list[Outcome] | bool | None


def check_notebook(worker: Worker, file: Path, assignment: Assignment) -> tuple[list[Outcome], list[str]]:
    """The outcome of the last check of each exercise, and what went wrong on the way."""
    from pcatheory.course.authoring.notebook import code_cells

    run, cells, folder = _Run(worker, assignment), read_cells(file), file.parent.resolve()
    named = {*checked_in("\n".join(cells.values()), assignment.course)}
    if named and {cell.strip() for cell in cells.values()} <= code_cells(assignment.course):
        return [], []  # it is as it was handed out
    chapters = {assignment.course.exercises[name].chapter for name in named}
    files = [file for own in assignment.data.values() for file in own]
    cells = {number: materials.with_local_paths(cell, files) for number, cell in cells.items()}
    with ExitStack() as data:
        # Where two exercises have files of one name, those that the notebook names come first.
        for exercise in sorted(assignment.data, key=lambda exercise: exercise.name not in named):
            if exercise.name in assignment.rubrics or exercise.chapter in chapters:
                data.enter_context(materials.supplied(assignment.data[exercise], exercise.folder, folder))
        for chapter in chapters:
            lesson = materials.of_lesson(chapter, assignment.course.folder)
            data.enter_context(materials.supplied(lesson, chapter.folder, folder))
        is_finished = any(run.is_finished(cells, folder) for _ in range(MOST_LOSSES))
    errors = list(run.errors.values())
    if len(errors) > MOST_ERRORS:
        errors[MOST_ERRORS:] = [f"Further statements that stopped: {len(errors) - MOST_ERRORS}."]
    if not is_finished:
        errors.append(
            f"It hung or crashed {MOST_LOSSES} times, and was run no further than cell {run.place[0]}."
        )
    elif not run.outcomes:
        errors.append("It never calls `course.check`, so it gives no answers.")
    commented = checked_in("\n".join(cells.values()).replace("#", ""), assignment.course)
    for name in sorted({*commented} & assignment.rubrics.keys() - named - run.outcomes.keys()):
        errors.append(f"Its check of {name} is in a comment, so it is not graded.")
    return [outcome for outcome in run.outcomes.values() if outcome.name in assignment.rubrics], errors


@dataclass
class _Run:
    """What is known of a notebook outlasts its process, so no check is made twice."""

    worker: Worker
    assignment: Assignment
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    errors: dict[Place, str] = field(default_factory=dict)
    _statement: Statement = field(default_factory=lambda: Statement(0, 0, 0, ()))
    _lost: dict[Place, Stopped] = field(default_factory=dict)
    _judged: dict[tuple[Place, str, int, int], list[Outcome]] = field(default_factory=dict)
    # For the statement that is running: how often each exercise was checked, and how long each group took.
    _calls: Counter[str] = field(default_factory=Counter)
    _spent: dict[Check | None, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def place(self) -> Place:
        return self._statement.cell, self._statement.number

    def is_finished(self, cells: dict[int, str], folder: Path) -> bool:
        """Run from the top, until the end or until the process is lost."""
        event: Event | None = None
        try:
            event = self.worker.call(kernel.begin, cells, folder, self.assignment, seconds=STARTING_SECONDS)
            while not isinstance(event, End):
                event = self._resume(self._reply(event), event if isinstance(event, Check) else None)
        except Lost as lost:
            hung = f"It gave no answer in {self.assignment.seconds:g} seconds."
            self._blame(event, hung if isinstance(lost, Hung) else str(lost))
            return False
        if event.is_spoiled:
            self.worker.close()
        return True

    def _resume(self, reply: Reply, check: Check | None) -> Event:
        """A statement has the time limit once for itself, and once for each group of parts that it checks."""
        check = check if reply is None else None
        if (left := self.assignment.seconds - self._spent[check]) <= 0:
            self.worker.close()
            raise Hung
        start = time.monotonic()
        event = self.worker.call(kernel.resume, reply, seconds=left)
        self._spent[check] += time.monotonic() - start
        return event

    def _reply(self, event: Event) -> Reply:
        match event:
            case Statement():
                self._statement = event
                self._calls.clear()
                self._spent.clear()
                if self.place in self._lost:
                    self._stop(self._lost[self.place])
                return self.place not in self._lost
            case Check(name, group):
                if group == 0:
                    self._calls[name] += 1
                return self._judged.get(self._call(name, group))
            case Judged(name, group, parts):
                self._judged[self._call(name, group)] = parts
            case Outcome(name):
                self.outcomes[name] = event
            case Stopped():
                self._stop(event)
        return None

    def _call(self, name: str, group: int) -> tuple[Place, str, int, int]:
        return self.place, name, self._calls[name], group

    def _blame(self, event: Event | None, cause: str) -> None:
        """In a first check, the parts take the blame alone, so that the same statement's others go on."""
        if isinstance(event, Check) and self._call(event.name, event.group) not in self._judged:
            rubric = self.assignment.rubrics[event.name]
            failed = [alike(group, "failed", cause) for group in rubric.groups]
            self._judged[self._call(event.name, event.group)] = failed[event.group]
            known = [self._judged.get(self._call(event.name, k), parts) for k, parts in enumerate(failed)]
            self.outcomes[event.name] = rubric.combined([part for parts in known for part in parts])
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
        for name in (name for name in stopped.exercises if not self._calls[name]):
            if (rubric := self.assignment.rubrics.get(name)) is None:
                self.outcomes[name] = Outcome(name, "skipped")
            elif stopped.is_unfinished:
                self.outcomes[name] = rubric.outcome("not attempted")
            else:
                self.outcomes[name] = rubric.outcome("failed", error)
