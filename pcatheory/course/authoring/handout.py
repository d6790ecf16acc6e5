"""What students get of a course: lessons, statements, starters, data, and what checks their answers."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course import catalog, folder, materials
from pcatheory.course.catalog import (
    ANSWER_FILE,
    CHECK,
    HINTS,
    MOST_CHARACTERS,
    RUBRIC,
    SETTINGS,
    TEXT,
    Course,
)
from pcatheory.course.folder import INSTALLED, RECORD, SELF_CONTAINED
from pcatheory.course.rubrics.rubric import BY_CHECK, Rubric
from pcatheory.reading.quotes import listed
from pcatheory.reading.text import read_text


def format_of(course: Course) -> int:
    """The installed course needs no checks in the folder, and a new release can so mend them."""
    return INSTALLED if course is catalog.installed() else SELF_CONTAINED


def check_destination(course: Course, root: Path) -> None:
    if root.resolve() == course.folder or any(
        root.resolve().is_relative_to(c.folder) for c in course.chapters
    ):
        raise PCAError(f"{str(root)!r} is part of the course itself. Name a new folder for the hand-out.")
    if (root / RECORD).is_file() and folder.read_record(root)["format"] != format_of(course):
        raise PCAError(f"{str(root)!r} holds another course. Name a new folder.")
    if format_of(course) == SELF_CONTAINED and (found := next(root.glob("*/*/solution*.py"), None)):
        raise PCAError(f"{str(root)!r} holds a solution, {str(found)!r}. Name a new folder for the hand-out.")


def handout(course: Course, rubrics: Mapping[str, Rubric], root: Path) -> dict[Path, bytes]:
    """By path. An exercise that is already there under another number is left alone."""
    present = folder.answer_files(course, root)
    sources = [course.folder / TEXT, *materials.of_lesson(course, course.folder)]
    made = {root / RECORD: folder.record_bytes({"format": format_of(course), "hints": {}})}
    for exercise, rubric in ((rubric.exercise, rubric) for rubric in rubrics.values()):
        place = root / course.place(exercise.folder)
        sources += [exercise.chapter.folder / TEXT, *materials.of_lesson(exercise.chapter, course.folder)]
        if place / ANSWER_FILE not in present.get(exercise, [place / ANSWER_FILE]):
            continue
        if not exercise.has(ANSWER_FILE):
            raise PCAError(f"{exercise.name} has no {ANSWER_FILE}, the starter that students fill in.")
        sources += [exercise.folder / TEXT, exercise.folder / ANSWER_FILE, *rubric.files]
        if format_of(course) == SELF_CONTAINED:
            sources += [exercise.folder / HINTS, *check_files(rubric)]
            made[place / RUBRIC] = _students_rubric(rubric, place / RUBRIC)
    contents = {source: source.read_bytes() for source in dict.fromkeys(sources) if source.is_file()}
    _check_secrecy(course, contents)
    return {root / course.place(source): content for source, content in contents.items()} | made


def _students_rubric(rubric: Rubric, file: Path) -> bytes:
    """An older one could give away a part that is no longer public, and would judge by an old solution."""
    from pcatheory.course.rubrics.outlines import for_students

    if (skipped := rubric.skipped) is not None and any(each.compare != BY_CHECK for each in rubric.criteria):
        raise PCAError(f"the solution of {rubric.name} cannot be run here. {skipped.feedback}")
    content = for_students(rubric).to_json()
    if file.is_file() and file.read_bytes() != content:
        raise PCAError(
            f"{str(file.parent)!r} was handed out before {rubric.name} changed, and no file is ever "
            "overwritten. Delete that folder, or name a new one for the hand-out."
        )
    return content


def check_files(rubric: Rubric) -> list[Path]:
    """`check.py` goes out if its parts are public, with the modules that it imports."""
    exercise = rubric.exercise
    if not any(each.compare == BY_CHECK and each.public for each in rubric.criteria):
        return []
    needed = [exercise.folder / CHECK]
    others = [
        file for file in materials.for_instructor(exercise) if file.name not in (TEXT, HINTS, ANSWER_FILE)
    ]
    for module in needed:  # which grows
        code = read_text(module, MOST_CHARACTERS)
        for file in (file for file in others if materials.is_mentioned(file, code)):
            if file in needed or file in rubric.files:
                continue
            if file.suffix != ".py" or materials.is_secret(file.name):
                raise PCAError(
                    f"{exercise.folder.name}/{module.name} is public and names {file.name}, which is not "
                    f"handed out. Do without that file, or take `public` out of {SETTINGS}."
                )
            needed.append(file)
    return needed


def _check_secrecy(course: Course, contents: Mapping[Path, bytes]) -> None:
    originals = [file for exercise in course.exercises.values() for file in materials.solutions(exercise)]
    solutions = {file.read_bytes().strip() for file in originals} - {b""}
    for file in (file for file, content in contents.items() if content.strip() in solutions):
        raise PCAError(f"{course.place(file)} is a copy of a solution, and would be handed out.")


def remarks(course: Course, rubrics: Mapping[str, Rubric]) -> Iterator[str]:
    """Which files besides the usual ones went out, and which did not, so that neither goes unnoticed."""
    usual = (TEXT, HINTS, ANSWER_FILE, CHECK, SETTINGS)
    units = (course, *dict.fromkeys(rubric.exercise.chapter for rubric in rubrics.values()))
    if named := [course.place(file) for unit in units for file in materials.of_lesson(unit, course.folder)]:
        yield f"With the lessons, students get {listed([*dict.fromkeys(named)], 100)}."
    for rubric in rubrics.values():
        exercise, given = rubric.exercise, [*rubric.files, *check_files(rubric)]
        known = [*given, *materials.solutions(exercise), *materials.mistakes(exercise)]
        kept = [
            file
            for file in materials.for_instructor(exercise)
            if file not in known and file.name not in usual
        ]
        for words, files in ("Students also get", given), ("Students do not get", kept):
            if files:
                yield f"{exercise.name}: {words} {listed([file.name for file in files], 100)}."
