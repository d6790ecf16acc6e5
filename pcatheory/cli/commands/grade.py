"""`pcatheory grade`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

import click

from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted, printable
from pcatheory.cli.commands.course import timeout_option
from pcatheory.cli.output import json_option, remark, to_json
from pcatheory.cli.output_files import save_bytes
from pcatheory.cli.tables import text_cell
from pcatheory.course import catalog
from pcatheory.course.grader.archives import portable
from pcatheory.course.grader.pool import grade_all
from pcatheory.course.grader.reports import Report
from pcatheory.course.grader.roster import FEEDBACK, GRADEBOOK, roster

_CELLS = {"passed": "1", "failed": "0", "not attempted": ""}
_LONGEST_CELL = 30_000  # Excel's limit is 32,767


@click.command()
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="A new or empty folder for the results. The default is the first free of grades, grades-2, …",
)
@click.option("--chapters", multiple=True, metavar="LIST", help="Grade only these, such as 1-3,6.")
@timeout_option
@json_option
def grade(
    submissions: Path, out: Path | None, chapters: tuple[str, ...], timeout: float, as_json: bool
) -> None:
    """Grade a class: write a gradebook, and feedback for each student.

    SUBMISSIONS is a folder or a zip, with a folder, a zip, a notebook or an answer file for each student.

    This is no sandbox. Students' code runs with your rights: it can read or change your files, use the
    network, and forge its own marks. Grade code that you do not trust in a container or a virtual machine.
    """
    chosen = catalog.chosen_chapters(chapters)
    assigned = {name: each for name, each in catalog.exercises().items() if each.chapter in chosen}
    out = out or next(path for path in map(Path, _numbered("grades")) if not os.path.lexists(path))
    with roster(submissions) as (students, remarks), _new_folder(out, submissions):
        for text in remarks:
            remark(text)
        reports = grade_all(students, assigned, timeout)
        topics = {name: None for report in reports for name in report.answers if name not in assigned}
        is_course = chapters or not topics or any(assigned.keys() & report.answers for report in reports)
        columns = [*(assigned if is_course else ()), *topics]
        files = _feedback_files(reports)
        texts = {file: report.feedback(columns) for file, report in zip(files, reports, strict=True)}
        texts[GRADEBOOK] = _gradebook(reports, columns, files)
        save_bytes({out / file: _encoded(text) for file, text in texts.items()})
    if as_json:
        records = [_record(report, columns, out / file) for report, file in zip(reports, files, strict=True)]
        click.echo(to_json({"gradebook": str(out / GRADEBOOK), "students": records}))
        return
    for line in _summary(reports, columns):
        click.echo(printable(line))
    click.echo(f"\nGraded {counted(len(reports), 'student')}.")
    click.echo(printable(f"See {out / GRADEBOOK}, and each student's file in {out / FEEDBACK}."))


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{k}" for k in count(2))


@contextmanager
def _new_folder(out: Path, submissions: Path) -> Iterator[None]:
    """Made before the work starts, and removed if that writes nothing."""
    if submissions.resolve() in out.resolve().parents[1:]:
        raise PCAError(f"{str(out)!r} would lie inside a student's work. Name another folder with --out.")
    made = [out / FEEDBACK, *[out] * (not out.exists())]
    try:
        if out.exists() and any(out.iterdir()):
            raise PCAError(
                f"--out: {str(out)!r} is not empty, and grades are never overwritten. Name another."
            )
        if out.exists() and out.resolve().parent == submissions.resolve():
            raise PCAError(f"--out: {str(out)!r} is among the submissions. Name a folder that is new.")
        (out / FEEDBACK).mkdir(parents=True)
    except OSError as error:
        raise PCAError(f"{str(out)!r} cannot be made ({error.strerror}). Name another with --out.") from None
    try:
        yield
    finally:
        with suppress(OSError):  # as when they hold the results
            for folder in made:
                folder.rmdir()


def _feedback_files(reports: Sequence[Report]) -> list[str]:
    """Names that differ on every system."""
    taken = dict[str, str]()
    for report in reports:
        stem = portable(report.student.name.encode()[:150].decode(errors="ignore").lstrip(".") or "_")
        name = next(name for name in _numbered(stem) if name.casefold() not in taken)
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


def _summary(reports: Sequence[Report], columns: Sequence[str]) -> Iterator[str]:
    width = min(max(len(report.student.name) for report in reports), 40)
    for report in reports:
        yield "{:<{}}  {:>2} of {}".format(report.student.name, width, *report.totals(columns))
        yield from (f"    {note}" for note in _notes(report))
    for name in columns:
        if reason := next((m.feedback for r in reports if (m := r.mark(name)).status == "skipped"), None):
            remark(f"{name} was skipped on this machine. {reason}")
