"""A student's course folder: which course it is of, where the answers are, and the hints seen so far."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.course import catalog
from pcatheory.course.catalog import ANSWER_FILE, RUBRIC, Course, Exercise, name_of
from pcatheory.reading.text import read_text

RECORD = "course.json"
# A folder of format 1 is of the installed course. One of format 2 holds its own rubrics and hints.
INSTALLED, SELF_CONTAINED = 1, 2


def course_at(path: Path) -> Course:
    """That of the instructor's hand-out which holds the path, or else the installed one."""
    root = root_of(path)
    if root and any(root.glob(f"*/*/{RUBRIC}")) and read_record(root)["format"] == SELF_CONTAINED:
        return Course(root)
    return catalog.installed()


def answer_files(course: Course, folder: Path) -> dict[Exercise, list[Path]]:
    """The `exercise.py` files below a folder, in the course's order."""
    found = defaultdict(list)
    for file in sorted(folder.rglob(ANSWER_FILE)):
        found[name_of(file.resolve().parent.name)].append(file)
    return {exercise: found[name] for name, exercise in course.exercises.items() if name in found}


def root_of(path: Path) -> Path | None:
    """The course folder that is or holds the path."""
    path = path.resolve()
    return next((folder for folder in (path, *path.parents) if (folder / RECORD).is_file()), None)


def read_record(root: Path) -> dict[str, Any]:
    remedy = "it holds no work of yours: delete it, and run `pcatheory course init` on the folder again."
    try:
        record: dict[str, Any] = json.loads(read_text(root / RECORD, 10**6))
        is_later = record["format"] > SELF_CONTAINED
        is_sound = is_later or all(isinstance(count, int) for count in record["hints"].values())
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        is_sound = False
    if not is_sound:
        raise PCAError(f"{RECORD} is not the record of a course folder. If it was, {remedy}")
    if is_later:
        raise PCAError(f"the folder has format {record['format']}, from a later pcatheory. Upgrade it.")
    return record


def record_bytes(record: dict[str, Any]) -> bytes:
    return json.dumps(record, indent=2).encode() + b"\n"
