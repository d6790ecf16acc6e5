"""An exercise's rubric: from its hand-out, from its `check.py`, or by running its solution."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.course import materials
from pcatheory.course.catalog import ANSWER_FILE, CHECK, RUBRIC, SETTINGS, SOLUTION, Exercise
from pcatheory.course.folder import RECORD
from pcatheory.course.process import run_source, stopped_by, working_in
from pcatheory.course.rubrics.rubric import BY_CHECK, WHOLE, Criterion, Rubric
from pcatheory.course.rubrics.settings import Settings, read_settings
from pcatheory.course.rubrics.stored import stored
from pcatheory.reading.quotes import listed, quote
from pcatheory.testing.worker import Lost, Worker


def rubric_of(exercise: Exercise, worker: Worker | None = None, seconds: float = 0) -> Rubric:
    """The worker runs the solution, which is needed only for parts that no `check.py` judges."""
    if exercise.has(RUBRIC) and not exercise.has(SOLUTION):
        return Rubric.from_json(exercise)
    if (exercise.folder.parents[1] / RECORD).is_file():
        raise PCAError(f"{exercise.folder.name} has lost its {RUBRIC}. Copy it from the hand-out again.")
    settings = read_settings(exercise)
    if settings.checked and {*settings.parts} <= {*settings.checked}:
        return _rubric(exercise, settings, settings.checked)
    if worker is None or not exercise.has(SOLUTION):
        raise PCAError(f"{exercise.name} has no {SOLUTION}, which its answers are to be compared with.")
    if (unsolved := _rubric(exercise, settings, [*settings.parts] or [WHOLE])).skipped is not None:
        return unsolved
    try:
        solved = worker.call(_solved, exercise, settings, seconds=seconds)
    except Lost as lost:
        solved = f"{lost} If it needs longer, raise --timeout."
    if isinstance(solved, str):
        raise PCAError(f"{exercise.folder.name}/{SOLUTION}: {solved}")
    return solved


def _rubric(exercise: Exercise, settings: Settings, names: list[str], *, is_dict: bool = False) -> Rubric:
    criteria = [settings.criterion(name) for name in names]
    if len({each.public for each in criteria if each.compare == BY_CHECK}) > 1:
        raise PCAError(
            f"{exercise.folder.name}/{SETTINGS}: {CHECK} is handed out whole or not at all, so all the parts "
            "that it judges must be public, or none."
        )
    files = materials.for_students(exercise, settings.withhold)
    data = [Path(os.path.relpath(file, exercise.folder)).as_posix() for file in files]
    is_dict, starter = is_dict or names != [WHOLE], exercise.read(ANSWER_FILE)
    return Rubric(exercise, criteria, is_dict, starter, settings.forbid, settings.needs, data)


def _solved(exercise: Exercise, settings: Settings) -> Rubric | str:
    """Or what is wrong with the solution."""
    from pcatheory.course.judges import Wrong

    with materials.copy_of(exercise, materials.for_instructor(exercise)) as folder, working_in(folder):
        try:
            names = run_source(exercise.read(SOLUTION), folder / SOLUTION)
            rubric = _parts_of(exercise, settings, names["answer"])
            wrongs = list(_causes(exercise, folder))
            return replace(rubric, criteria=[_keyed(each, rubric, names, wrongs) for each in rubric.criteria])
        except (Wrong, PCAError) as error:
            return str(error)
        except BaseException as error:
            return stopped_by(error)


def _parts_of(exercise: Exercise, settings: Settings, answer: Any) -> Rubric:
    named = [*settings.parts, *settings.checked]
    is_dict = isinstance(answer, Mapping) and len(answer) > 0 and all(isinstance(key, str) for key in answer)
    is_dict = is_dict and (named != [WHOLE] or WHOLE in answer)
    names = list(answer) if is_dict else [WHOLE]
    for name in (name for name in named if name not in names):
        has = f"Its keys are {listed(names)}." if is_dict else f"It is no dict, so its one part is `{WHOLE}`."
        raise PCAError(f"`answer` lacks the part {quote(name)} that {SETTINGS} or {CHECK} names. {has}")
    return _rubric(exercise, settings, names, is_dict=is_dict)


def _causes(exercise: Exercise, folder: Path) -> Iterator[tuple[str, Any]]:
    """The answer of each mistake that states its `cause`. `course test` reports those that do not run."""
    for file in materials.mistakes(exercise):
        if cause := materials.text_named("cause", exercise.read(file.name)):
            with suppress(Exception):
                yield cause, run_source(exercise.read(file.name), folder / file.name)["answer"]


def _keyed(
    criterion: Criterion, rubric: Rubric, names: dict[str, Any], wrongs: list[tuple[str, Any]]
) -> Criterion:
    from pcatheory.course.judges import Part
    from pcatheory.course.rubrics import causes, keys

    def key_of(answer: Any) -> Any:
        part = Part(f"`{criterion.name}`", answer[criterion.name] if rubric.is_dict else answer)
        return keys.key_of(
            criterion, part, inputs.get(criterion.name) if isinstance(inputs, dict) else inputs
        )

    inputs, mistakes = names.get("inputs"), []
    key = key_of(names["answer"])
    for cause, answer in wrongs if criterion.compare != "manual" else ():
        wrong = None  # so that the hand-out knows which parts a cause may speak of
        with suppress(Exception):  # it may be wrong in its very shape
            if rubric.is_dict and answer.get(criterion.name, ...) is ...:
                continue
            wrong = None if criterion.compare in ("pca", "derivation") else key_of(answer)
        if wrong is None or stored(wrong) != stored(key):
            mistakes.append((cause, wrong))
    mistakes += causes.from_tables(criterion.compare, key, names.values())
    options = {name: value for name, value in criterion.options.items() if name != "inputs"}
    if any(labels := keys.labels_of(names["answer"][criterion.name] if rubric.is_dict else names["answer"])):
        options["labels"] = labels
    return replace(criterion, options=options, key=key, mistakes=mistakes)
