"""One student's work: sort its files into answer files, exercises and notebooks, and judge each."""

import re
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course import catalog, sheets
from pcatheory.course.catalog import ANSWER_FILE, Exercise, name_of
from pcatheory.course.folder import RECORD
from pcatheory.course.grader.archives import Copy, File
from pcatheory.course.grader.notebooks import check_notebook
from pcatheory.course.grader.reports import Report
from pcatheory.course.grader.roster import Student
from pcatheory.course.outcome import Outcome
from pcatheory.course.runner import MOST_CHARACTERS, check_file
from pcatheory.reading.quotes import clean
from pcatheory.reading.text import read_text
from pcatheory.testing.worker import Lost, Worker

_HANDOUTS = {"readme.md", "picture.png", RECORD}
_MOST_NAMED = 8


def judge(student: Student, assigned: Mapping[str, Exercise], worker: Worker, seconds: float) -> Report:
    report = Report(student)
    with tempfile.TemporaryDirectory(prefix="pcatheory-", ignore_cleanup_errors=True) as folder:
        copy = Copy(Path(folder))
        try:
            copy.add(student.entries)
        except PCAError as error:
            copy.faults[str(error)] = student.sources
        report.notes += [f"Left out, as {cause}: {_named(paths)}." for cause, paths in copy.faults.items()]
        _judge_files(copy.files, report, assigned, worker, seconds)
    if not copy.files and not copy.faults:
        report.notes.append("The submission is empty.")
    return report


def _judge_files(
    files: list[File], report: Report, assigned: Mapping[str, Exercise], worker: Worker, seconds: float
) -> None:
    """Answer files come first, while no code has run that could change them."""
    if empty := [str(file) for file in files if not file.path.stat().st_size]:
        report.notes.append(f"Empty: {_named(empty)}.")
    files = [file for file in files if file.path.stat().st_size]
    scripts = {file: exercise for file in files if (exercise := _exercise_of(file))}
    notebooks = [file for file in files if _name(file).endswith(".ipynb")]
    others = [file for file in files if file not in scripts and not _name(file).endswith(".ipynb")]
    texts = {file: text for file in others if (text := _answer_text(file))}
    for file, text in texts.items():
        _judge_sheet(file, text, report, worker, seconds)
    if len(report.seeds) > 1:
        report.notes.append(f"It holds sheets of several seeds: {_named(report.seeds)}.")
    for file, exercise in scripts.items():
        if exercise.name in assigned:
            report.answers[exercise.name].append(
                (str(file), check_file(worker, exercise, file.path, seconds))
            )
    for file in notebooks:
        try:
            outcomes, errors = check_notebook(worker, file.path, assigned, seconds)
        except PCAError as error:
            outcomes, errors = [], [str(error).replace(file.path.name, "It", 1)]
        _record(report, file, outcomes, errors)
    if scripts or notebooks:
        worker.close()  # no student inherits a process in which another's code has run
    unknown = [str(file) for file in others if file not in texts and _name(file) not in _HANDOUTS]
    if unknown or (files and not (scripts or notebooks or texts)):
        report.notes.append(
            f"Not graded, being no notebook, answer file or {ANSWER_FILE} in its exercise's folder: "
            f"{_named(unknown or list(map(str, files)))}."
        )


def _name(file: File) -> str:
    """Notepad and browsers add an extension of their own."""
    return re.sub(r"(\.py|\.ipynb)\.(txt|json|py|ipynb)$", r"\1", file.parts[-1].lower())


def _exercise_of(file: File) -> Exercise | None:
    """Named by the folder or zip around an `exercise.py`, or by another Python file's own name."""
    name = _name(file)
    if not name.endswith(".py"):
        return None
    word = "".join(file.parts[-2:-1]).lower().removesuffix(".zip") if name == ANSWER_FILE else name[:-3]
    return catalog.exercises().get(name_of(Path(re.sub("[_ ]", "-", word))))


def _answer_text(file: File) -> str | None:
    with suppress(PCAError):
        if sheets.is_answer_file(text := read_text(file.path, MOST_CHARACTERS, file.path.name)):
            return text
    return None


def _judge_sheet(file: File, text: str, report: Report, worker: Worker, seconds: float) -> None:
    try:
        marked = worker.call(_mark_sheet, text, seconds=seconds)
    except Lost as lost:
        marked = str(lost)
    if isinstance(marked, str):
        _record(report, file, [], [marked])
        return
    seed, outcomes = marked
    if seed not in report.seeds:
        report.seeds.append(seed)
    _record(report, file, outcomes, [])


def _mark_sheet(text: str) -> tuple[str, list[Outcome]] | str:
    """Nothing typed is run. It is in the worker for the limits on time and memory."""
    try:
        return sheets.mark(text)
    except PCAError as error:
        return str(error)


def _record(report: Report, file: File, outcomes: list[Outcome], errors: list[str]) -> None:
    for outcome in outcomes:
        report.answers[outcome.name].append((str(file), outcome))
    report.notes += [f"{file}: {clean(error)}" for error in errors]


def _named(paths: list[str]) -> str:
    """A long path keeps its end, which says most."""
    shown = ", ".join(clean(path if len(path) <= 120 else f"…{path[-120:]}") for path in paths[:_MOST_NAMED])
    if len(paths) > _MOST_NAMED:
        shown += f" and {len(paths) - _MOST_NAMED:,} more"
    return shown
