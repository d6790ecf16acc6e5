"""What every platform's import has: a row for each student whom it can identify, with a mark in it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pcatheory.course.platforms.people import Student


@dataclass(frozen=True)
class Result:
    student: Student
    points: float
    possible: float
    feedback: str


@dataclass(frozen=True)
class Form:
    """A file to fill in. `top` gives its first rows, for the greatest mark; `row` gives a student's.

    `key` is what the platform knows a student by, or "" if nothing, and `remedy` says how to get it.
    `maximum` is the assignment's greatest mark on the platform, if the roster says so, and `earlier` is the
    mark that a student has there.
    """

    top: Callable[[str], list[list[str]]]
    row: Callable[[Result, str], list[str]]
    key: Callable[[Student], str]
    remedy: str
    maximum: float | None = None
    remarks: Sequence[str] = ()
    earlier: Callable[[Student], str] = lambda student: ""


def cell(student: Student, heading: str) -> str:
    """From the student's row in the roster."""
    return student.person.cells.get(heading, "") if student.person else ""


def number(text: str) -> float | None:
    """A greatest mark as the platforms write it, where the last point or comma is the decimal mark.

    >>> number("1,000.00"), number("12,5"), number("10"), number("0.00"), number("(read only)")
    (1000.0, 12.5, 10.0, None, None)
    """
    if not re.fullmatch(r"\d[\d., ]*", text):
        return None
    return float(re.sub(r" |[.,](?=.*[.,])", "", text).replace(",", ".")) or None
