"""`manual.csv`: the parts that wait for the instructor, written out, and read back with their points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course.assignment import Assignment
from pcatheory.course.grader.reports import UNDECIDED, Report
from pcatheory.course.outcome import Outcome, total
from pcatheory.course.platforms.people import Student
from pcatheory.course.platforms.rows import read_rows
from pcatheory.reading.quotes import clean, quote
from pcatheory.reading.tables.formats import open_table

HEADER = ["student", "exercise", "part", "possible", "points", "comment", "answer"]
_NEEDED = ("student", "exercise", "part", "points")


@dataclass(frozen=True)
class Decision:
    """`place` names its file and line."""

    place: str
    student: str
    exercise: str
    part: str
    points: float
    comment: str


def rows(reports: Sequence[Report], columns: Sequence[str]) -> list[list[str]]:
    """One part after another, as a teacher reads them. Points that were given before stay in."""
    found = []
    for name in columns:
        of_each = [[(report, part) for part in report.judged(name).parts] for report in reports]
        for report, part in (pair for same_part in zip(*of_each, strict=True) for pair in same_part):
            if part.status in UNDECIDED or (name, part.name) in report.decided:
                points, comment = report.decided.get((name, part.name), ("", ""))
                answer = clean(part.feedback.partition("to read: ")[2] or part.feedback)
                found.append(
                    [report.student.name, name, part.name, str(part.possible), str(points), comment, answer]
                )
    return found


def read(path: Path) -> list[Decision]:
    """Rows with no points are still open."""
    with open_table(path) as (stream, kind):
        table = read_rows(stream, kind)
    start = next(
        (k for k, row in enumerate(table) if {*_NEEDED} <= {cell.lower() for cell in row.cells}), None
    )
    if start is None:
        raise PCAError(f"{path.name} lacks the header of manual.csv, with the columns {', '.join(_NEEDED)}.")
    header, decisions = [cell.lower() for cell in table[start].cells], dict[tuple[str, ...], Decision]()
    for row in table[start + 1 :]:
        cells = {
            name: re.sub("^'(?=[-=+@])", "", cell) for name, cell in zip(header, row.cells, strict=False)
        }
        student, exercise, part, points = (cells.get(name, "") for name in _NEEDED)
        place = f"{path.name}, line {row.line}"
        if any(row.cells[len(header) :]):
            raise PCAError(
                f"{place} has more cells than the header. Write 1.5 with a point, and put text in quotes."
            )
        if not points:
            continue
        if not re.fullmatch(r"\d*[.,]?\d+", points, re.ASCII):
            raise PCAError(f"{place}: the points should be a number such as 1.5, and are {quote(points)}.")
        decision = Decision(
            place, student, exercise, part, total([float(points.replace(",", "."))]), cells.get("comment", "")
        )
        if decisions.setdefault((student, exercise, part), decision).points != decision.points:
            raise PCAError(
                f"{place} gives other points than an earlier line does for the same part. Keep one."
            )
    return list(decisions.values())


def check(decisions: Sequence[Decision], students: Sequence[Student], assignment: Assignment) -> None:
    """Before any code is run. A sheet's parts are known only afterwards."""
    names = {student.name for student in students}
    for each in decisions:
        if each.student not in names:
            advice = "Grade with the same roster as before, and see that no leading zero was dropped."
            raise PCAError(f"{each.place}: there is no student {quote(each.student)}. {advice}")
        if each.exercise in assignment.rubrics:
            _check_part(each, assignment.rubrics[each.exercise].outcome("not attempted").parts)
        elif not each.exercise.startswith("sheet/"):
            _check_part(each, ())


def apply(decisions: Sequence[Decision], reports: Sequence[Report]) -> None:
    by_name = {report.student.name: report for report in reports}
    for each in decisions:
        report = by_name[each.student]
        is_graded = each.exercise in report.rubrics or each.exercise in report.answers
        _check_part(each, report.judged(each.exercise).parts if is_graded else ())
        report.decided[each.exercise, each.part] = each.points, each.comment


def _check_part(decision: Decision, parts: Sequence[Outcome]) -> None:
    possible = {part.name: part.possible for part in parts}.get(decision.part)
    if possible is None:
        raise PCAError(
            f"{decision.place}: no part {quote(decision.part)} of {quote(decision.exercise)} is being graded."
        )
    if decision.points > possible:
        raise PCAError(
            f"{decision.place} gives {decision.points} points for a part that is worth {possible}."
        )
