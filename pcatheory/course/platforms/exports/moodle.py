"""Moodle's two imports: an assignment's grading worksheet, and the gradebook's CSV file."""

import html
import re
from typing import NamedTuple

from pcatheory._support.errors import PCAError
from pcatheory.course.platforms.exports.form import Form, Result, cell, number
from pcatheory.course.platforms.people import Student
from pcatheory.course.platforms.rosters import Roster
from pcatheory.reading.quotes import quote


class _Words(NamedTuple):
    """A worksheet's headings. Moodle reads them only in the teacher's language."""

    identifier: str
    name: str
    grade: str
    maximum: str
    modified: str
    feedback: str


_ENGLISH = _Words(
    "Identifier", "Full name", "Grade", "Maximum grade", "Last modified (grade)", "Feedback comments"
)
_GERMAN = _Words(
    "ID",
    "Vollständiger Name",
    "Bewertung",
    "Bestwertung",
    "Zuletzt geändert (Bewertung)",
    "Feedback als Kommentar",
)
_USER_FIELDS = {"email": "Email address", "username": "Username", "number": "ID number"}
_REMEDY = "Download this assignment's grading worksheet from Moodle, and give it with --roster."
_UPLOAD = "Import the Moodle file on the assignment's page, with Upload grading worksheet."


def form(students: list[Student], roster: Roster | None, assignment: str) -> Form:
    if roster and roster.platform == "Moodle's worksheet":
        return _worksheet(roster)
    if roster and roster.platform not in ("Moodle", ""):
        raise PCAError(f"--export moodle cannot use a roster from {roster.platform}. {_REMEDY}")
    if roster and (roster.platform or not any("moodle" in student.author.ids for student in students)):
        return _gradebook(roster, assignment)
    return _worksheet_from_names()


def _worksheet(roster: Roster) -> Form:
    spelled = {heading.lower(): heading for heading in roster.headings}
    language = _ENGLISH if _ENGLISH.modified.lower() in spelled else _GERMAN
    words = _Words(*(spelled.get(word.lower(), "") for word in language))
    maximum = number(roster.people[0].cells.get(words.maximum, "")) if words.maximum else None
    if not (words.identifier and words.grade and maximum):
        raise PCAError(
            f"the worksheet needs the columns {language.identifier}, {language.grade} and "
            f"{language.maximum}. Set the assignment's type of grade to Point, and download it again."
        )
    headings = [word for word in words if word]

    def key(student: Student) -> str:
        return cell(student, words.identifier)

    def row(result: Result, mark: str) -> list[str]:
        ours = {words.grade: mark, words.feedback: _html(result.feedback)}
        return [ours.get(heading, cell(result.student, heading)) for heading in headings]

    remarks = [_UPLOAD]
    if not words.feedback:
        remarks.append(f"The worksheet has no column {language.feedback}, so the file holds no feedback.")
    return Form(
        lambda _: [headings], row, key, _REMEDY, maximum, remarks, lambda each: cell(each, words.grade)
    )


def _worksheet_from_names() -> Form:
    """The number in a download's names is the one that the worksheet has after `Participant`."""

    def key(student: Student) -> str:
        return f"Participant {student.author.ids['moodle']}" if "moodle" in student.author.ids else ""

    def row(result: Result, mark: str) -> list[str]:
        return [key(result.student), result.student.author.name, mark, "-", _html(result.feedback)]

    headings = [word for word in _ENGLISH if word != _ENGLISH.maximum]
    remark = "Moodle must be in English for that, unless you give its grading worksheet with --roster."
    return Form(lambda _: [headings], row, key, _REMEDY, remarks=[f"{_UPLOAD} {remark}"])


def _gradebook(roster: Roster, assignment: str) -> Form:
    """Moodle asks which column names the user, and which grade item each other column is for."""
    kind = max(_USER_FIELDS, key=lambda kind: sum(kind in person.ids for person in roster.people))
    column = re.compile(rf"([^:]+: )?{re.escape(assignment)}( \(Real\))?", re.IGNORECASE)
    heading = next(filter(column.fullmatch, roster.headings), assignment)

    def key(student: Student) -> str:
        return student.person.ids.get(kind, "") if student.person else ""

    def row(result: Result, mark: str) -> list[str]:
        return [key(result.student), mark, _html(result.feedback)]

    headings = [_USER_FIELDS[kind], heading, f"{heading.removesuffix(' (Real)')} (Feedback)"]
    remark = (
        f"Import the Moodle file in the gradebook, with Import, CSV file. Identify users by {headings[0]}, "
        f"and map {quote(heading)} and its feedback to the grade item."
    )
    return Form(lambda _: [headings], row, key, _REMEDY, None, [remark], lambda each: cell(each, heading))


def _html(feedback: str) -> str:
    r"""Moodle shows feedback as HTML, and its CSV reader takes a backslash for an escape.

    >>> _html("x < y\nz")
    '<pre>x &lt; y<br>z</pre>'
    """
    text = html.escape(feedback.strip()).replace("\\", "&#92;").replace("\n", "<br>")
    return f"<pre>{text}</pre>" if text else ""
