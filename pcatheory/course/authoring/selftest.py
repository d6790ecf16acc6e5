"""The test of a course: starters are unanswered, solutions pass, and mistakes fail."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from textwrap import indent
from typing import Any

import numpy as np

from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted
from pcatheory.course import imports, materials
from pcatheory.course.assignment import (
    fault_of_loading,
    fault_of_solution,
    judged_as_solution,
    judged_in_copy,
)
from pcatheory.course.authoring.handout import check_files
from pcatheory.course.catalog import ANSWER_FILE, CHECK, MOST_CHARACTERS, SOLUTION, TEXT, Exercise
from pcatheory.course.rubrics.rubric import Rubric
from pcatheory.course.rubrics.solutions import rubric_of
from pcatheory.reading.text import read_text
from pcatheory.testing.worker import CannotStart, Worker


@dataclass
class Tested:
    """`files` were run. `faults` pairs a file with what is wrong, and `remarks` fail nothing."""

    exercise: Exercise
    possible: float = 0
    files: list[str] = field(default_factory=list)
    faults: list[tuple[str, str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    is_skipped: bool = False

    @property
    def status(self) -> str:
        return "failed" if self.faults else "skipped" if self.is_skipped else "passed"


def tested(exercise: Exercise, worker: Worker, seconds: float) -> Tested:
    result = Tested(
        exercise, faults=[(name, "It is missing.") for name in (TEXT, ANSWER_FILE) if not exercise.has(name)]
    )
    try:
        rubric = rubric_of(exercise, worker, seconds)
        check_files(rubric)
        result.possible = rubric.outcome("not attempted").possible
        if (skipped := rubric.skipped) is not None:
            result.is_skipped, result.remarks = True, [skipped.feedback]
            return result
        result.remarks += _remarks(rubric)
        for name, fault in _trials(rubric, worker, seconds):
            result.files.append(name)
            if fault:
                result.faults.append((name, fault))
    except CannotStart:
        raise
    except PCAError as error:
        result.faults.append(("", str(error)))
    return result


def _trials(rubric: Rubric, worker: Worker, seconds: float) -> Iterator[tuple[str, str]]:
    """Each file, with its fault if it has one."""
    exercise = rubric.exercise
    if exercise.has(ANSWER_FILE):
        yield ANSWER_FILE, _fault_of_starter(rubric, worker, seconds)
    if not materials.solutions(exercise):
        yield CHECK, fault_of_loading(exercise, worker, seconds)
    for file in materials.solutions(exercise):
        yield file.name, fault_of_solution(rubric, judged_as_solution(worker, rubric, file.name, seconds))
    for file in materials.mistakes(exercise):
        yield file.name, _fault_of_mistake(rubric, file.name, worker, seconds)


def _fault_of_starter(rubric: Rubric, worker: Worker, seconds: float) -> str:
    """It runs with only the files that students get."""
    outcome = judged_in_copy(worker, rubric, ANSWER_FILE, rubric.files, seconds)
    if outcome.status != "not attempted":
        gap = "Leave `...` for each part, or `raise NotImplementedError` in a function."
        return f"It should run and answer nothing. {gap}\n{outcome.feedback}".rstrip()
    for file in (
        rubric.exercise.folder / ANSWER_FILE,
        *(file for file in rubric.files if file.suffix == ".py"),
    ):
        with suppress(SyntaxError):  # in a module that the starter does not import
            if imports.objection(imports.of_script(read_text(file, MOST_CHARACTERS), {}), rubric.forbid):
                return f"{file.name} imports a module that the exercise forbids, so every student would fail."
    return ""


def _fault_of_mistake(rubric: Rubric, name: str, worker: Worker, seconds: float) -> str:
    outcome = judged_in_copy(worker, rubric, name, materials.for_instructor(rubric.exercise), seconds)
    source = rubric.exercise.read(name)
    feedback = materials.text_named("feedback", source)
    if not any(part.status == "failed" for part in outcome.parts):
        advice = " If it is too near the solution, set a smaller `rtol`." if outcome else ""
        return f"It should fail, and no part of it does.{advice}"
    if not feedback and outcome.feedback.startswith("The code stopped"):
        return f"It fails only because it does not run. {outcome.feedback}"
    for words in (
        words for words in (feedback, materials.text_named("cause", source)) if words not in outcome.feedback
    ):
        advice = "\nTo give students words of your own, name them `cause`." if words == feedback else ""
        return f"Its feedback should say {words!r}, and says:\n{outcome.feedback}{advice}"
    return ""


def _remarks(rubric: Rubric) -> Iterator[str]:
    if not materials.solutions(rubric.exercise):
        yield f"It has no {SOLUTION}, so nothing shows that it can be passed."
    for each in rubric.criteria:
        if each.compare == "numbers" and "atol" not in each.options and _is_tiny(each.key):
            yield f"`{each.name}` is below 1e-9, and is taken for 0. If it is not meant to be, set `atol`."
        if each.compare == "numbers" and _is_orthonormal(each.key):
            yield f'`{each.name}` looks like axes, and is compared with its signs. Is compare = "axes" meant?'
        if each.compare == "derivation":
            yield _goal(each.name, each.key)


def _goal(name: str, goal: dict[str, Any]) -> str:
    """Prose can be misread, so the instructor sees what was understood."""
    lines = f" {goal['relation']} … {goal['relation']} ".join(
        [goal["start"], *goal["waypoints"], goal["end"]]
    )
    given = indent(goal["given"], "    ")
    return f"`{name}` must show {lines}, in at least {counted(goal['steps'], 'step')}, given:\n{given}"


def _is_orthonormal(key: Any) -> bool:
    if not isinstance(key, np.ndarray) or key.dtype.kind == "i" or key.ndim not in (1, 2) or key.size < 2:
        return False
    return bool(np.allclose(np.linalg.svd(np.atleast_2d(key), compute_uv=False), 1))


def _is_tiny(key: Any) -> bool:
    return isinstance(key, np.ndarray) and 0 < abs(key).max() < 1e-9
