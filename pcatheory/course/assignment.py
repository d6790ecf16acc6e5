"""An instructor's course, opened and checked before anything is handed out or graded with it."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course import catalog, materials
from pcatheory.course.catalog import ANSWER_FILE, CHECK, HINTS, RUBRIC, SOLUTION, TEXT, Course, Exercise
from pcatheory.course.folder import RECORD
from pcatheory.course.outcome import Outcome
from pcatheory.course.process import student_worker
from pcatheory.course.rubrics.rubric import Rubric
from pcatheory.course.rubrics.settings import check_format, read_settings
from pcatheory.course.rubrics.solutions import rubric_of
from pcatheory.course.runner import check_source
from pcatheory.testing.worker import Lost, Worker

_LAYOUT = "An exercise's folder lies in a chapter's, and both are numbered, as in 1-week-one/1-denoise."


@dataclass(frozen=True)
class Assignment:
    """The exercises of a course that count, and the time that each may take."""

    course: Course
    rubrics: dict[str, Rubric]
    seconds: float

    @cached_property
    def data(self) -> dict[Exercise, list[Path]]:
        """What students get with each exercise, graded or not: a chapter's notebook reads it all."""
        found = {}
        for exercise in self.course.exercises.values():
            with suppress(PCAError):  # one that is not graded may be unfinished
                found[exercise] = materials.for_students(exercise, read_settings(exercise).withhold)
        return found

    @cached_property
    def handed_out(self) -> set[str]:
        """The names of the files that students get, and may well hand in again."""
        units = (self.course, *self.course.chapters)
        files = [file for unit in units for file in materials.of_lesson(unit, self.course.folder)]
        files += [file for own in self.data.values() for file in own]
        names = [TEXT, RECORD, *(file.name for file in files)]
        if self.course is not catalog.installed():
            names += [HINTS, RUBRIC, CHECK]
        return {name.lower() for name in names}


def open_course(folder: Path | None) -> Course:
    """With no folder, the installed one."""
    course = catalog.installed() if folder is None else Course(folder.resolve())
    if course.has(RECORD):
        raise PCAError(
            f"{str(folder)!r} is a hand-out, which has no solutions. Name the course that it was made from."
        )
    check_format(course)
    for file in sorted([*course.folder.glob(f"*/{SOLUTION}"), *course.folder.glob(f"*/*/{SOLUTION}")]):
        stray = Exercise(file.parent)
        if (
            stray.has(ANSWER_FILE)
            and stray not in course.exercises.values()
            and "/." not in f"/{course.place(file)}"
        ):
            raise PCAError(f"{course.place(stray.folder)!r} is not where an exercise belongs. {_LAYOUT}")
    if not course.exercises:
        raise PCAError(
            f"{str(folder)!r} holds no exercise. {_LAYOUT} `pcatheory course new` starts a course."
        )
    numbers = Counter(
        [each.number for each in course.chapters] + [each.number for each in course.exercises.values()]
    )
    for number in (number for number, count in numbers.items() if count > 1):
        raise PCAError(f"two folders of the course have the number {number}. Give one of them another.")
    return course


def assigned(course: Course, exercises: Iterable[Exercise], seconds: float) -> Assignment:
    """A solution that fails its own rubric, as with unseeded random numbers, would fail a whole class."""
    rubrics = {}
    with student_worker() as worker:
        for exercise in exercises:
            rubric = rubrics[exercise.name] = rubric_of(exercise, worker, seconds)
            if rubric.skipped is None and course is not catalog.installed():  # whose own tests do this
                _try_out(rubric, worker, seconds)
    return Assignment(course, rubrics, seconds)


def _try_out(rubric: Rubric, worker: Worker, seconds: float) -> None:
    exercise = rubric.exercise
    name = SOLUTION if exercise.has(SOLUTION) else CHECK
    if name == SOLUTION:
        fault = fault_of_solution(rubric, judged_as_solution(worker, rubric, name, seconds))
    else:
        fault = fault_of_loading(exercise, worker, seconds)
    if fault:
        raise PCAError(f"{exercise.folder.name}/{name}: {fault}")


def fault_of_loading(exercise: Exercise, worker: Worker, seconds: float) -> str:
    """Of its `check.py`, which without a solution is all that can be tried."""
    from pcatheory.course.marks import fault_of_check

    try:
        return worker.call(fault_of_check, exercise, seconds=seconds)
    except Lost as lost:
        return str(lost)


def judged_in_copy(worker: Worker, rubric: Rubric, name: str, files: list[Path], seconds: float) -> Outcome:
    """One of the exercise's own files, as a student's answer that has the `files` beside it."""
    with materials.copy_of(rubric.exercise, files) as folder:
        return check_source(worker, rubric, rubric.exercise.read(name), folder / name, seconds)


def judged_as_solution(worker: Worker, rubric: Rubric, name: str, seconds: float) -> Outcome:
    """It may use the library that students may not."""
    return judged_in_copy(
        worker, replace(rubric, forbid=[]), name, materials.for_instructor(rubric.exercise), seconds
    )


def fault_of_solution(rubric: Rubric, outcome: Outcome) -> str:
    """A part that the instructor reads needs no model answer."""
    pairs = zip(rubric.criteria, outcome.parts, strict=True)
    if all(part or (each.compare == "manual" and part.status != "failed") for each, part in pairs):
        return ""
    is_random = "random" in rubric.exercise.read(SOLUTION)
    advice = " If it draws random numbers, give them a seed." if is_random else ""
    return f"It does not pass.{advice}\n{outcome.feedback or 'It answers nothing.'}"
