"""Whose work is whose. Each name at the top of the submissions is a student, or is a platform's for one."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course.catalog import Course
from pcatheory.course.folder import RECORD
from pcatheory.course.grader.contents import Entry, below, in_folder, in_zip, is_zip
from pcatheory.course.platforms.downloads import holds_a_class, is_students_folder, read_download
from pcatheory.course.platforms.downloads.labels import Label
from pcatheory.course.platforms.people import Person, Student, in_order, tell_apart
from pcatheory.reading.quotes import clean, listed

GRADEBOOK, FEEDBACK, MANUAL = "gradebook.csv", "feedback", "manual.csv"
# The instructor may have saved these in other formats too.
_RESULTS = re.compile("gradebook|manual|canvas|moodle")

_EXTENSION = re.compile(r"(?<=.)(\.(ipynb|py|tar))?\.[A-Za-z7][A-Za-z0-9]{0,4}$")


@contextmanager
def roster(
    submissions: Path, course: Course, own: Sequence[Path] = ()
) -> Iterator[tuple[list[Student], list[str]]]:
    """The students, whose entries can be opened until the block ends, and remarks on how they were found.

    The instructor's `own` files, such as the course, are no students even if they lie among them.
    """
    with ExitStack() as stack:
        try:
            if submissions.is_dir():
                apart = {
                    path.resolve().name for path in own if path.resolve().parent == submissions.resolve()
                }
                entries = [entry for entry in in_folder(submissions) if entry.parts[0] not in apart]
            elif is_zip(submissions.name):
                entries = stack.enter_context(in_zip(submissions))
            else:
                entries = [
                    Entry((submissions.name,), submissions.stat().st_size, partial(io.FileIO, submissions))
                ]
        except (PCAError, OSError) as error:
            raise PCAError(
                f"{str(submissions)!r} cannot be read: {getattr(error, 'strerror', error)}."
            ) from None
        remarks: list[str] = []
        tops = _unwrapped(_by_top(entries, remarks), submissions, course, remarks)
        if _is_course(tops, course):
            raise PCAError(
                f"{str(submissions)!r} is one student's course. Name a folder that holds it, "
                "with a folder, a zip, a notebook or an answer file for each student."
            )
        students = _students(tops, remarks)
        if not students:
            raise PCAError(f"{str(submissions)!r} holds no submissions.")
        yield students, remarks


def _by_top(entries: list[Entry], remarks: list[str]) -> dict[str, list[Entry]]:
    tops = defaultdict[str, list[Entry]](list)
    for entry in entries:
        tops[entry.parts[0]].append(entry)
    for top in sorted(tops):
        names = {entry.parts[1] for entry in tops[top] if entry.parts[1:]}
        if {GRADEBOOK, FEEDBACK} <= names and all(_RESULTS.search(name) for name in names - {FEEDBACK}):
            remarks.append(f"{clean(top)} holds earlier grades, and is left out.")
            del tops[top]
    return tops


def _unwrapped(
    tops: dict[str, list[Entry]], submissions: Path, course: Course, remarks: list[str]
) -> dict[str, list[Entry]]:
    """Zipping a folder, or unzipping one, often puts one more around the students."""
    if len(tops) != 1:
        return tops
    [(top, entries)] = tops.items()
    inner = _by_top(below(entries), inner_remarks := list[str]())
    is_namesake = top == submissions.resolve().name.removesuffix(".zip")
    is_wrapper = is_namesake or holds_a_class(inner) or (submissions.is_file() and len(inner) > 1)
    if not inner or not is_wrapper or is_students_folder(top) or _is_course(inner, course):
        return tops
    remarks += [f"The students are taken from the folder {clean(top)}.", *inner_remarks]
    return inner


def _is_course(tops: dict[str, list[Entry]], course: Course) -> bool:
    units = [*course.chapters, *course.exercises.values()]
    return RECORD in tops or any(unit.folder.name in tops for unit in units)


def _is_folder(entries: list[Entry]) -> bool:
    return any(entry.is_folder or entry.parts[1:] for entry in entries)


def _students(tops: dict[str, list[Entry]], remarks: list[str]) -> list[Student]:
    download = read_download(tops, lambda top, most: _text(tops[top][0], most))
    remarks += download.remarks
    rows = defaultdict[str, list[Label]](list)
    for label in download.labels:
        rows[label.row].append(label)
    students = [_from_platform(labels, tops) for labels in rows.values()]
    others = sorted(tops.keys() - {*download.indexes, *(label.top for label in download.labels)})
    for top in others:
        name = clean(top if _is_folder(tops[top]) else _EXTENSION.sub("", top))
        students.append(Student(name, [clean(top)], tops[top], author=Person(name, {"id": name})))
    if len(students) == len(others) == 1 and (is_zip(others[0]) or _is_folder(tops[others[0]])):
        remarks.append(f"{clean(others[0])} counts as one student. If it holds the class, name it instead.")
    tell_apart(students)
    return in_order(students)


def _text(entry: Entry, most: int) -> str:
    with suppress(OSError, EOFError, ValueError, NotImplementedError, zipfile.BadZipFile, zlib.error):
        if entry.open and not entry.parts[1:]:
            with io.TextIOWrapper(entry.open(), "utf-8-sig", errors="replace") as text:
                return text.read(min(most, entry.size))
    return ""


def _from_platform(labels: list[Label], tops: dict[str, list[Entry]]) -> Student:
    """Of the dated copies of a file, the latest counts."""
    student = Student(clean(labels[0].row), [clean(label.top) for label in labels], author=labels[0].author)
    student.notes += dict.fromkeys(label.note for label in labels if label.note)
    work = [
        (label.date, _under_own_name(entry, label))
        for label in labels
        if not label.is_receipt
        for entry in tops[label.top]
    ]
    latest = dict[tuple[str, ...], datetime]()
    for date, entry in work:
        if date and entry.open and entry.size:
            latest[entry.parts[1:]] = max(date, latest.get(entry.parts[1:], date))
    replaced = []
    for date, entry in work:
        if date and entry.parts[1:] and date < latest.get(entry.parts[1:], date):
            replaced.append(f"{entry.parts[-1]} of {date:%Y-%m-%d %H:%M}")
        else:
            student.entries.append(entry)
    if replaced:
        student.notes.append(f"Not graded, since a later submission has the same file: {listed(replaced)}.")
    return student


def _under_own_name(entry: Entry, label: Label) -> Entry:
    """What the platform put before the file's name becomes a folder."""
    if label.file[:1] in ("", "."):
        return entry
    return replace(entry, parts=(label.top.removesuffix(label.file), label.file, *entry.parts[1:]))
