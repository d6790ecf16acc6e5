"""What `grade` writes and prints: the gradebook, each student's feedback, and a summary."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, Literal

from pcatheory._support.text import counted, printable
from pcatheory.cli.reports.course import outcome_record
from pcatheory.cli.tables import text_cell
from pcatheory.course.grader import decisions
from pcatheory.course.grader.archives import portable
from pcatheory.course.grader.reports import UNDECIDED, Report
from pcatheory.course.grader.roster import FEEDBACK, GRADEBOOK, MANUAL
from pcatheory.course.platforms import Result, Roster, export

_CELLS = {"passed": "1", "failed": "0", "not attempted": ""}
_OWN_COLUMNS = ("student", "passed", "seed", "feedback", "notes", "points", "possible")
_LONGEST_CELL = 30_000  # Excel's limit is 32,767


@dataclass(frozen=True)
class Grades:
    """`columns` names the exercises and the sheets' topics that count, and `out` is the results' folder."""

    reports: Sequence[Report]
    columns: Sequence[str]
    out: Path
    _exports: dict[str, tuple[list[list[str]], list[str]]] = field(default_factory=dict)

    def export(self, platform: Literal["canvas", "moodle"], roster: Roster | None, title: str) -> None:
        results = [
            Result(each.student, *each.points(self.columns), each.feedback(self.columns))
            for each in self.reports
        ]
        self._exports[f"{platform}.csv"] = export(platform, results, roster, title)

    def files(self) -> dict[Path, bytes]:
        names = _feedback_files(self.reports)
        texts = {
            name: report.feedback(self.columns) for name, report in zip(names, self.reports, strict=True)
        }
        texts[GRADEBOOK] = _gradebook(self.reports, self.columns, names)
        if rows := decisions.rows(self.reports, self.columns):
            texts[MANUAL] = _csv([decisions.HEADER, *rows])
        # Canvas would take a byte order mark for part of the first heading.
        exports = {self.out / name: _csv(rows).encode() for name, (rows, _) in self._exports.items()}
        return {self.out / name: _encoded(text) for name, text in texts.items()} | exports

    def record(self) -> dict[str, Any]:
        pairs = zip(self.reports, _feedback_files(self.reports), strict=True)
        students = [_record(report, self.columns, self.out / name) for report, name in pairs]
        exports = [str(self.out / name) for name in self._exports]
        return {"gradebook": str(self.out / GRADEBOOK), "exports": exports, "students": students}

    def text(self) -> str:
        width = min(max(len(report.student.name) for report in self.reports), 40)
        lines = []
        for report in self.reports:
            passed, possible = report.totals(self.columns)
            points = "{} of {} points".format(*report.points(self.columns))
            lines.append(f"{report.student.name:<{width}}  {passed:>2} of {possible} passed, {points}")
            lines += [f"    {note}" for note in _notes(report)]
        lines += [
            "",
            f"Graded {counted(len(self.reports), 'student')}.",
            f"See {self.out / GRADEBOOK}, and each student's file in {self.out / FEEDBACK}.",
            *(
                f"Import {self.out / name} into {name.removesuffix('.csv').title()}."
                for name in self._exports
            ),
        ]
        return "\n".join(map(printable, lines))

    def remarks(self) -> Iterator[str]:
        for name in self.columns:
            marks = [report.mark(name) for report in self.reports]
            reasons = [mark.feedback for mark in marks if mark.status == "skipped"]
            if reasons and reasons[0]:
                yield f"{name} was skipped on this machine. {reasons[0]}"
        if waiting := sum(len(_undecided(report)) for report in self.reports):
            yield (
                f"The totals count 0 for {counted(waiting, 'part')} that only you can judge. Fill in "
                f"{self.out / MANUAL}, and grade again with --manual."
            )
        yield from (text for _, remarks in self._exports.values() for text in remarks)


def graded_names(reports: Sequence[Report], assigned: Collection[str], were_chosen: bool) -> list[str]:
    """The exercises, and then the sheets' topics. A class that handed in only sheets has no exercises."""
    answered = dict.fromkeys(name for report in reports for name in report.answers)
    topics = [name for name in answered if name not in assigned]
    if topics and len(topics) == len(answered) and not were_chosen:
        return topics
    return [*assigned, *topics]


def numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{k}" for k in count(2))


def _feedback_files(reports: Sequence[Report]) -> list[str]:
    """Names that differ on every system."""
    taken = dict[str, str]()
    for report in reports:
        stem = portable(report.student.name.encode()[:150].decode(errors="ignore").lstrip(".") or "_")
        name = next(name for name in numbered(stem) if name.casefold() not in taken)
        taken[name.casefold()] = f"{FEEDBACK}/{name}.txt"
    return list(taken.values())


def _notes(report: Report) -> list[str]:
    unread = [f"{name} ({part})" for name, part, status in _undecided(report) if status == "ungraded"]
    waiting = [f"For you to mark: {', '.join(unread)}."] if unread else []
    return [*report.student.notes, *report.notes_for_student(), *waiting]


def _undecided(report: Report) -> list[tuple[str, str, str]]:
    parts = [(name, part) for name in report.answers for part in report.mark(name).parts]
    return [(name, part.name, part.status) for name, part in parts if part.status in UNDECIDED]


def _gradebook(reports: Sequence[Report], columns: Sequence[str], files: Sequence[str]) -> str:
    """The points come last, so that a program which counts columns finds the others where they were."""
    names = [f"exercise/{name}" if name in _OWN_COLUMNS else name for name in columns]
    amounts = ["points", "possible", *(f"{name} {word}" for name in names for word in ("points", "possible"))]
    rows = [
        list(map(text_cell, ["student", "passed", "out of", *names, "seed", "feedback", "notes", *amounts]))
    ]
    for report, file in zip(reports, files, strict=True):
        outcomes = [report.mark(name) for name in columns]
        marks = [_CELLS.get(outcome.status, text_cell(outcome.status)) for outcome in outcomes]
        points = [*report.points(columns), *(n for each in outcomes for n in (each.points, each.possible))]
        texts = [", ".join(report.seeds), file, " ".join(_notes(report))]
        ends = [text_cell(printable(text)[:_LONGEST_CELL]) for text in texts]
        rows.append(
            [
                text_cell(report.student.name),
                *map(str, report.totals(columns)),
                *marks,
                *ends,
                *map(str, points),
            ]
        )
    return "".join(",".join(row) + "\n" for row in rows)


def _csv(rows: Sequence[Sequence[str]]) -> str:
    """A lone dash is Moodle's sign for nothing, and no formula."""
    return "".join(",".join('"-"' if cell == "-" else text_cell(cell) for cell in row) + "\n" for row in rows)


def _encoded(text: str) -> bytes:
    """Without a byte order mark, Excel takes UTF-8 for its local code page."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _record(report: Report, columns: Sequence[str], file: Path) -> dict[str, Any]:
    (passed, out_of), (points, possible) = report.totals(columns), report.points(columns)
    return {
        "name": report.student.name,
        "sources": report.student.sources,
        "passed": passed,
        "out_of": out_of,
        "points": points,
        "possible": possible,
        "exercises": [outcome_record(report.mark(name)) | {"files": report.files(name)} for name in columns],
        "seeds": report.seeds,
        "notes": _notes(report),
        "feedback": str(file),
    }
