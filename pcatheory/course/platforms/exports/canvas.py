"""The file for Import in Canvas's gradebook. It has one assignment's column, so no other mark can change."""

import re

from pcatheory._support.errors import PCAError
from pcatheory.course.platforms.enrollment import ANONYMOUS
from pcatheory.course.platforms.exports.form import Form, Result, cell, number
from pcatheory.course.platforms.people import Student
from pcatheory.course.platforms.rosters import Roster
from pcatheory.reading.quotes import listed, quote

_DETAILS = ["SIS User ID", "SIS Login ID", "Section"]
_COLUMN = re.compile(r"(?P<title>.*) \(\d+\)")
_TOTAL = re.compile("(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")
_REMEDY = "Export the course's gradebook from Canvas, and give it with --roster."


def form(students: list[Student], roster: Roster | None, assignment: str) -> Form:
    if roster and roster.platform not in ("Canvas", ""):
        raise PCAError(f"--export canvas cannot use a roster from {roster.platform}. {_REMEDY}")
    gradebook = roster if roster and roster.platform else None
    heading, remarks = _column(gradebook, assignment)
    if total := _TOTAL.search(heading):
        raise PCAError(
            f"Canvas ignores a column that has {quote(total[0])} in its name. Give another with --assignment."
        )
    possible = gradebook.possible.get(heading, "") if gradebook else ""
    maximum = number(possible)
    is_new = not gradebook or heading not in gradebook.headings
    if not is_new and not maximum:
        remarks.append(f"The roster gives {quote(heading)} no Points Possible, so the marks are not scaled.")

    def top(greatest: str) -> list[list[str]]:
        """Canvas takes the second row for the assignment's points, so only a new assignment gets ours."""
        rows = [["Student", "ID", *_DETAILS, heading]]
        if is_new or maximum:
            rows.append(["Points Possible", "", "", "", "", greatest])
        return rows

    def key(student: Student) -> str:
        known = student.person if gradebook else student.author
        return known.ids.get("canvas", "") if known else ""

    def row(result: Result, mark: str) -> list[str]:
        student = result.student
        name = (student.person or student.author).name
        return [name, key(student), *(cell(student, detail) for detail in _DETAILS), mark]

    remedy = "Check that the roster is this course's, and that each file is named by an ID in it."
    if any("anonymous" in student.author.ids for student in students):
        remedy = ANONYMOUS
    elif not gradebook:
        remedy = _REMEDY
    return Form(top, row, key, remedy, maximum, remarks, lambda each: cell(each, heading))


def _column(gradebook: Roster | None, assignment: str) -> tuple[str, list[str]]:
    """Canvas heads an assignment's column with its title and its ID, as in `PCA (12345)`."""
    if not gradebook:
        return assignment, [
            f"Canvas will look for an assignment named {quote(assignment)}, and offer to make it if there is "
            "none. To fit the marks to its Points Possible, give Canvas's gradebook with --roster."
        ]
    columns = [match for match in map(_COLUMN.fullmatch, gradebook.headings) if match]
    wanted = assignment.casefold()
    found = [each[0] for each in columns if wanted in (each[0].casefold(), each["title"].casefold())]
    if len(found) > 1:
        raise PCAError(f"several assignments have that name: {listed(found)}. Give one with --assignment.")
    if found:
        return found[0], []
    remark = f"The roster has no assignment {quote(assignment)}, so Canvas will offer to make it."
    if columns:
        remark += f" To use one that exists, give --assignment one of: {listed([c[0] for c in columns])}."
    return assignment, [remark]
