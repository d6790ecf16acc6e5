"""What `grade` writes and prints: the gradebook, each student's feedback, and a summary."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any

from pcatheory._support.text import counted, printable
from pcatheory.cli.tables import text_cell
from pcatheory.course.grader.archives import portable
from pcatheory.course.grader.reports import Report
from pcatheory.course.grader.roster import FEEDBACK, GRADEBOOK

_CELLS = {"passed": "1", "failed": "0", "not attempted": ""}
_LONGEST_CELL = 30_000  # Excel's limit is 32,767


@dataclass(frozen=True)
class Grades:
    """`columns` names the exercises and the sheets' topics that count, and `out` is the results' folder."""

    reports: Sequence[Report]
    columns: Sequence[str]
    out: Path

    def files(self) -> dict[Path, bytes]:
        names = _feedback_files(self.reports)
        texts = {
            name: report.feedback(self.columns) for name, report in zip(names, self.reports, strict=True)
        }
        texts[GRADEBOOK] = _gradebook(self.reports, self.columns, names)
        return {self.out / name: _encoded(text) for name, text in texts.items()}

    def record(self) -> dict[str, Any]:
        pairs = zip(self.reports, _feedback_files(self.reports), strict=True)
        students = [_record(report, self.columns, self.out / name) for report, name in pairs]
        return {"gradebook": str(self.out / GRADEBOOK), "students": students}

    def text(self) -> str:
        width = min(max(len(report.student.name) for report in self.reports), 40)
        lines = []
        for report in self.reports:
            passed, possible = report.totals(self.columns)
            lines.append(f"{report.student.name:<{width}}  {passed:>2} of {possible}")
            lines += [f"    {note}" for note in _notes(report)]
        lines += [
            "",
            f"Graded {counted(len(self.reports), 'student')}.",
            f"See {self.out / GRADEBOOK}, and each student's file in {self.out / FEEDBACK}.",
        ]
        return "\n".join(map(printable, lines))

    def remarks(self) -> Iterator[str]:
        for name in self.columns:
            marks = [report.mark(name) for report in self.reports]
            reasons = [mark.feedback for mark in marks if mark.status == "skipped"]
            if reasons and reasons[0]:
                yield f"{name} was skipped on this machine. {reasons[0]}"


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
    return [*report.student.notes, *report.notes_for_student()]


def _gradebook(reports: Sequence[Report], columns: Sequence[str], files: Sequence[str]) -> str:
    rows = [list(map(text_cell, ["student", "passed", "out of", *columns, "seed", "feedback", "notes"]))]
    for report, file in zip(reports, files, strict=True):
        statuses = [report.mark(name).status for name in columns]
        marks = [_CELLS.get(status, text_cell(status)) for status in statuses]
        texts = [", ".join(report.seeds), file, " ".join(_notes(report))]
        ends = [text_cell(printable(text)[:_LONGEST_CELL]) for text in texts]
        rows.append([text_cell(report.student.name), *map(str, report.totals(columns)), *marks, *ends])
    return "".join(",".join(row) + "\n" for row in rows)


def _encoded(text: str) -> bytes:
    """Without a byte order mark, Excel takes UTF-8 for its local code page."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _record(report: Report, columns: Sequence[str], file: Path) -> dict[str, Any]:
    passed, possible = report.totals(columns)
    return {
        "name": report.student.name,
        "sources": report.student.sources,
        "passed": passed,
        "out_of": possible,
        "exercises": [asdict(report.mark(name)) for name in columns],
        "seeds": report.seeds,
        "notes": _notes(report),
        "feedback": str(file),
    }
