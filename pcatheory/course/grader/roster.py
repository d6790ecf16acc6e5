"""Whose work is whose. Each name at the top of the submissions is a student, or is a platform's for one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from io import FileIO
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course import catalog
from pcatheory.course.folder import RECORD
from pcatheory.course.grader.contents import Entry, below, in_folder, in_zip, is_zip
from pcatheory.reading.quotes import clean, listed

GRADEBOOK, FEEDBACK = "gradebook.csv", "feedback"

_MOODLE = re.compile(r"(?P<name>.+)(?P<id>_\d+)_assignsubmission_(file|onlinetext)_?(?P<file>.*)")
_BLACKBOARD = re.compile(r".+?_(?P<name>.+)(?P<id>)_attempt_\d{4}(-\d\d){5}_?(?P<file>.*)")
_CANVAS = re.compile(r"(?P<name>[^_]+)(_LATE|_late)?(?P<id>_\d+)_\d{5,}_(?P<file>.+)")
_EXTENSION = re.compile(r"(?<=.)(\.(ipynb|py|tar))?\.[A-Za-z7][A-Za-z0-9]{0,4}$")


@dataclass
class Student:
    """`sources` are names at the top of the submissions. `notes` are for the instructor alone."""

    name: str
    sources: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@contextmanager
def roster(submissions: Path) -> Iterator[tuple[list[Student], list[str]]]:
    """The students, whose entries can be opened until the block ends, and remarks on how they were found."""
    with ExitStack() as stack:
        try:
            if submissions.is_dir():
                entries = in_folder(submissions)
            elif is_zip(submissions.name):
                entries = stack.enter_context(in_zip(submissions))
            else:
                entries = [
                    Entry((submissions.name,), submissions.stat().st_size, partial(FileIO, submissions))
                ]
        except (PCAError, OSError) as error:
            raise PCAError(
                f"{str(submissions)!r} cannot be read: {getattr(error, 'strerror', error)}."
            ) from None
        remarks: list[str] = []
        tops = _unwrapped(_by_top(entries, remarks), submissions, remarks)
        if not tops:
            raise PCAError(f"{str(submissions)!r} holds no submissions.")
        if _is_course(tops):
            raise PCAError(
                f"{str(submissions)!r} is one student's course. Name a folder that holds it, "
                "with a folder, a zip, a notebook or an answer file for each student."
            )
        students = _students(tops, remarks)
        if len(students) == 1 and any(is_zip(top) or _is_folder(tops[top]) for top in tops):
            remarks.append(
                f"{students[0].sources[0]} counts as one student. If it holds the class, name it instead."
            )
        yield students, remarks


def _by_top(entries: list[Entry], remarks: list[str]) -> dict[str, list[Entry]]:
    tops = defaultdict[str, list[Entry]](list)
    for entry in entries:
        tops[entry.parts[0]].append(entry)
    for top in sorted(tops):
        # The instructor may have saved the gradebook in other formats too.
        names = {entry.parts[1] for entry in tops[top] if entry.parts[1:]}
        if {GRADEBOOK, FEEDBACK} <= names and all("gradebook" in name for name in names - {FEEDBACK}):
            remarks.append(f"{clean(top)} holds earlier grades, and is left out.")
            del tops[top]
    return tops


def _unwrapped(tops: dict[str, list[Entry]], submissions: Path, remarks: list[str]) -> dict[str, list[Entry]]:
    """Zipping a folder, or unzipping one, often puts one more around the students."""
    if len(tops) != 1:
        return tops
    [(top, entries)] = tops.items()
    inner = _by_top(below(entries), inner_remarks := list[str]())
    is_namesake = top == submissions.resolve().name.removesuffix(".zip")
    is_wrapper = is_namesake or (submissions.is_file() and len(inner) > 1 and not _MOODLE.fullmatch(top))
    if not inner or not is_wrapper or _is_course(inner):
        return tops
    remarks += [f"The students are taken from the folder {clean(top)}.", *inner_remarks]
    return inner


def _is_course(tops: dict[str, list[Entry]]) -> bool:
    units = [*catalog.chapters(), *catalog.exercises().values()]
    return RECORD in tops or any(unit.folder.name in tops for unit in units)


def _is_folder(entries: list[Entry]) -> bool:
    return any(entry.is_folder or entry.parts[1:] for entry in entries)


def _students(tops: dict[str, list[Entry]], remarks: list[str]) -> list[Student]:
    # Names such as hw_2_123456_ada.zip look like Canvas's, but there each student has an id.
    pairs = {(match["name"], match["id"]) for top in tops if (match := _CANVAS.fullmatch(top))}
    is_canvas = len(pairs) > 1 and len(pairs) == len({number for _, number in pairs})
    patterns = [_MOODLE, _BLACKBOARD]
    if is_canvas:
        patterns.append(_CANVAS)
        remarks.append("Files named as by Canvas, name_id_number_file, are grouped by name_id.")
    students = dict[tuple[str, bool], Student]()
    for top, entries in sorted(tops.items()):
        if match := next(filter(None, (pattern.fullmatch(top) for pattern in patterns)), None):
            name = match["name"] + match["id"]
            if match["file"][:1] not in ("", "."):
                own = top[: match.start("file")], match["file"]  # the file gets back its own name
                entries = [replace(entry, parts=own + entry.parts[1:]) for entry in entries]
        else:
            name = top if _is_folder(entries) else _EXTENSION.sub("", top)
        student = students.setdefault((name if match else top, bool(match)), Student(clean(name)))
        student.sources.append(clean(top))
        student.entries += entries
    _tell_apart(list(students.values()))
    return sorted(students.values(), key=lambda student: (student.name.casefold(), student.name))


def _tell_apart(students: list[Student]) -> None:
    """Ada.zip and ada.ipynb may be two people, so they are never merged."""
    namesakes = defaultdict[str, list[Student]](list)
    for student in students:
        namesakes[student.name.casefold()].append(student)
    for group in (group for group in namesakes.values() if len(group) > 1):
        sources = [student.sources[0] for student in group]  # which may differ only in spaces
        for k, student in enumerate(group, 1):
            others = listed([other.sources[0] for other in group if other is not student])
            student.name = student.sources[0]
            if sources.count(student.name) > 1:
                student.name += f" ({k})"
            student.notes.append(
                f"Its name is like {others}, graded in another row. "
                "If they are one student's, put them in one folder and grade again."
            )
