"""The zip: Gradescope's two scripts, the exercises, and this very package, which grades as it does here."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course import catalog, materials
from pcatheory.course.assignment import Assignment
from pcatheory.course.catalog import ANSWER_FILE, TEXT
from pcatheory.course.outcome import total
from pcatheory.course.rubrics.settings import COURSE_SETTINGS

ASSIGNMENT = "assignment.json"
_SCRIPTS = ("setup.sh", "run_autograder")
_HERE = Path(__file__).resolve().parent
_PACKAGE = _HERE.parents[1]


def check_replaceable(out: Path) -> None:
    """An earlier autograder may be replaced, and nothing else."""
    if out.is_file() and not (zipfile.is_zipfile(out) and zipfile.Path(out, ASSIGNMENT).exists()):
        raise PCAError(
            f"{str(out)!r} is there already, and is no autograder of pcatheory's. Name another with --out."
        )


def points(assignment: Assignment) -> tuple[float, float]:
    """Those that the autograder can give, and those of the manual parts."""
    criteria = [each for rubric in assignment.rubrics.values() for each in rubric.criteria]
    return total(c.points for c in criteria if c.compare != "manual"), total(
        c.points for c in criteria if c.compare == "manual"
    )


def zipped(assignment: Assignment) -> bytes:
    course, stream = assignment.course, io.BytesIO()
    files = {
        name: (_HERE / name).read_text(encoding="utf-8").encode() for name in _SCRIPTS
    }  # never with CRLF
    files["requirements.txt"] = "".join(
        f"{line}\n" for line in dict.fromkeys(_requirements(assignment))
    ).encode()
    files[ASSIGNMENT] = json.dumps(
        {"exercises": list(assignment.rubrics), "seconds": assignment.seconds}
    ).encode()
    files |= {f"course/{course.place(file)}": file.read_bytes() for file in _course_files(assignment)}
    for file in materials.files_in(_PACKAGE):
        if not file.is_relative_to(catalog.ROOT):
            files[f"library/{file.relative_to(_PACKAGE.parent).as_posix()}"] = file.read_bytes()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _course_files(assignment: Assignment) -> Iterator[Path]:
    """Of the other exercises only the starters, by which a file that answers one of them is known."""
    course = assignment.course
    yield from (course.folder / name for name in (TEXT, COURSE_SETTINGS) if course.has(name))
    yield from (each.folder / ANSWER_FILE for each in course.exercises.values() if each.has(ANSWER_FILE))
    for exercise in (rubric.exercise for rubric in assignment.rubrics.values()):
        yield from materials.for_instructor(exercise)
        yield from (file for each in exercise.chapter.exercises for file in assignment.data.get(each, []))
        if exercise.chapter.has(TEXT):
            yield from (exercise.chapter.folder / TEXT, *materials.of_lesson(exercise.chapter, course.folder))


def _requirements(assignment: Assignment) -> Iterator[str]:
    """The package's own, those that the exercises' code imports, and any that the course lists."""
    yield from (line for line in metadata.requires("pcatheory") or () if "extra ==" not in line)
    packages = metadata.packages_distributions()
    code = [file for file in _course_files(assignment) if file.suffix == ".py"]
    for file in code:
        for module in re.findall(rb"(?m)^\s*(?:import|from) +(\w+)", file.read_bytes()):
            yield from (name for name in packages.get(module.decode(), ())[:1] if name != "pcatheory")
    yield from (name for rubric in assignment.rubrics.values() for name in rubric.needs)
    yield from assignment.course.read("requirements.txt").splitlines()
