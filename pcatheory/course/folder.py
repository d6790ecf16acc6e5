"""A student's course folder: lessons, statements, starters, and a record of its format and hints seen."""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.course import catalog
from pcatheory.course.catalog import ANSWER_FILE, Chapter, Exercise, name_of
from pcatheory.reading.text import read_text

FORMAT = 1
RECORD = "course.json"


def handouts(root: Path, chapters: Iterable[Chapter]) -> dict[Path, bytes]:
    """What belongs in the folder, by path. An exercise that is there under another number is left alone."""
    present = answer_files(root)
    sources = [catalog.ROOT / "README.md"]
    for chapter in chapters:
        for unit in (chapter, *(each for each in chapter.exercises if _is_in_place(each, present, root))):
            sources += [
                file for name in ("README.md", "*.png", ANSWER_FILE) for file in unit.folder.glob(name)
            ]
    files = {root / source.relative_to(catalog.ROOT): source.read_bytes() for source in sources}
    return files | {root / RECORD: record_bytes({"format": FORMAT, "hints": {}})}


def _is_in_place(exercise: Exercise, present: dict[Exercise, list[Path]], root: Path) -> bool:
    usual = root / exercise.folder.relative_to(catalog.ROOT) / ANSWER_FILE
    return usual in present.get(exercise, [usual])


def answer_files(folder: Path) -> dict[Exercise, list[Path]]:
    """The `exercise.py` files below a folder, in the course's order."""
    found = defaultdict(list)
    for file in sorted(folder.rglob(ANSWER_FILE)):
        found[name_of(file.resolve().parent)].append(file)
    return {exercise: found[name] for name, exercise in catalog.exercises().items() if name in found}


def root_of(path: Path) -> Path | None:
    """The course folder that is or holds the path."""
    path = path.resolve()
    return next((folder for folder in (path, *path.parents) if (folder / RECORD).is_file()), None)


def read_record(root: Path) -> dict[str, Any]:
    remedy = "it holds no work of yours: delete it, and run `pcatheory course init` on the folder again."
    try:
        record: dict[str, Any] = json.loads(read_text(root / RECORD, 10**6))
        is_later = record["format"] > FORMAT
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
