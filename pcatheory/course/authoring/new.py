"""The first files of an instructor's course: a working example, or copies of installed exercises."""

from collections.abc import Sequence
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course import materials
from pcatheory.course.catalog import TEXT, Course, Exercise
from pcatheory.course.folder import RECORD
from pcatheory.course.rubrics.settings import COURSE_SETTINGS, FORMAT

_EXAMPLE = Path(__file__).with_name("example")
_CHAPTER = "1-week-one"


def new_course(root: Path, copied: Sequence[Exercise]) -> dict[Path, bytes]:
    """By path. Copies may also join the last chapter of a course that is already there."""
    course = Course(root)
    if course.has(RECORD) or (course.exercises and not copied):
        advice = "Name a new folder, or add exercises to a course of yours with --from."
        raise PCAError(f"{str(root)!r} holds a course already. {advice}")
    chapter = course.chapters[-1].folder if course.chapters else root / _CHAPTER
    files = {
        root / TEXT: (_EXAMPLE / "course.md").read_bytes(),
        root / COURSE_SETTINGS: f"# The version of this folder's layout.\nformat = {FORMAT}\n".encode(),
        chapter / TEXT: (_EXAMPLE / "chapter.md").read_bytes(),
    }
    taken = max(
        (each.position for each in course.exercises.values() if each.folder.parent == chapter), default=0
    )
    for position, exercise in enumerate(copied, taken + 1):
        if exercise.name in course.exercises:
            raise PCAError(f"{str(root)!r} has an exercise {exercise.name} already.")
        place = chapter / f"{position}-{exercise.name}"
        files |= {
            place / file.relative_to(exercise.folder): file.read_bytes()
            for file in materials.files_in(exercise.folder)
        }
    if not copied:
        place = chapter / "1-first-axis"
        files |= {
            place / file.name.removesuffix(".txt"): file.read_bytes()
            for file in materials.files_in(_EXAMPLE / "exercise")
        }
    return files
