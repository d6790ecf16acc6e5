"""Marks as the rows of a file that a platform imports. It is to be written as UTF-8 with no byte order mark.

A student who handed in nothing gets 0. Where that could be false, or would replace a mark, they are left out.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pcatheory._support.errors import PCAError
from pcatheory.course.platforms.enrollment import DOUBT
from pcatheory.course.platforms.exports import canvas, moodle
from pcatheory.course.platforms.exports.form import Form, Result
from pcatheory.course.platforms.people import Student
from pcatheory.course.platforms.rosters import Roster
from pcatheory.reading.quotes import clean, listed

Platform = Literal["canvas", "moodle"]


def check_export(
    platform: Platform, students: Sequence[Student], roster: Roster | None, assignment: str = "assignment"
) -> None:
    """Raise what `export` would. With a roster, the students are those that `enroll` gives."""
    _form(platform, students, roster, assignment)


def export(
    platform: Platform, results: Sequence[Result], roster: Roster | None, assignment: str
) -> tuple[list[list[str]], list[str]]:
    """The rows, and remarks. The marks are scaled to the assignment's maximum on the platform."""
    form = _form(platform, [result.student for result in results], roster, assignment)
    keys = Counter(form.key(result.student) for result in results)
    marked, left_out = [], dict[str, list[str]]()
    for result in results:
        if reason := _why_left_out(result, form, keys):
            left_out.setdefault(reason, []).append(result.student.name)
        else:
            marked.append(result)
    ours = sorted({result.possible for result in marked or results})
    maximum = form.maximum or ours[-1]
    name, remarks = platform.title(), [*form.remarks]
    if ours != [maximum]:
        scales = " or ".join(map(_written, ours))
        remarks.append(f"For {name}, marks out of {scales} are scaled to marks out of {_written(maximum)}.")
    if not form.maximum:
        remarks.append(f"The marks are out of {_written(maximum)}. Check that {name}'s maximum is the same.")
    remarks += [f"Left out of the {name} file, {why}: {listed(who)}." for why, who in left_out.items()]
    if absent := [result.student.name for result in marked if result.student.is_absent]:
        remarks.append(f"The {name} file gives 0 to those who handed in nothing: {listed(absent)}.")
    rows = [form.row(result, _written(maximum * result.points / result.possible)) for result in marked]
    return [*form.top(_written(maximum)), *rows], remarks


def _form(platform: Platform, students: Sequence[Student], roster: Roster | None, assignment: str) -> Form:
    if not clean(assignment):
        raise PCAError("the assignment has no name. Give one with --assignment.")
    form = {"canvas": canvas.form, "moodle": moodle.form}[platform]([*students], roster, clean(assignment))
    if not any(form.key(student) for student in students if not student.is_absent):
        raise PCAError(f"--export {platform}: no work has an ID that {platform.title()} knows. {form.remedy}")
    return form


def _why_left_out(result: Result, form: Form, keys: Counter[str]) -> str:
    student = result.student
    if student.is_absent and DOUBT in student.notes:
        return "as their work may be in another row"
    if not form.key(student):
        return "as it is not known whose work it is"
    if keys[form.key(student)] > 1:
        return "as they have the same ID"
    if form.earlier(student).upper() == "EX":
        return "as they are excused"
    if student.is_absent and form.earlier(student).strip("-"):
        return "as they handed in nothing and have a mark already"
    return "" if result.possible else "as nothing could be graded"


def _written(mark: float) -> str:
    """To the two decimals that the platforms show.

    >>> _written(20 / 3), _written(10.0), _written(0)
    ('6.67', '10', '0')
    """
    return f"{mark:.2f}".rstrip("0").rstrip(".")
