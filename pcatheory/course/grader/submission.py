"""One student's work: sort its files into answer files, exercises and notebooks, and judge each."""

import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course import materials, sheets
from pcatheory.course.assignment import Assignment
from pcatheory.course.catalog import ANSWER_FILE, MOST_CHARACTERS
from pcatheory.course.grader import filing
from pcatheory.course.grader.archives import Copy, File
from pcatheory.course.grader.notebooks import check_notebook
from pcatheory.course.grader.reports import Report
from pcatheory.course.outcome import Outcome
from pcatheory.course.platforms import Student
from pcatheory.course.runner import check_file
from pcatheory.reading.quotes import clean
from pcatheory.reading.text import read_text
from pcatheory.testing.worker import Lost, Worker

_MOST_NAMED = 8
_IMPORT = re.compile(r"(?m)^[ \t]*(?:import|from) +(\w+)")


def judge(student: Student, assignment: Assignment, worker: Worker) -> Report:
    report = Report(student, assignment.rubrics)
    with tempfile.TemporaryDirectory(prefix="pcatheory-", ignore_cleanup_errors=True) as folder:
        copy = Copy(Path(folder).resolve() / "copy")  # which leaves room for data two folders up
        copy.folder.mkdir()
        try:
            copy.add(student.entries)
        except PCAError as error:
            copy.faults[str(error)] = student.sources
        report.notes += [f"Left out, as {cause}: {_named(paths)}." for cause, paths in copy.faults.items()]
        _judge_files(copy.files, report, assignment, worker)
    if student.sources and not copy.files and not copy.faults:
        report.notes.append("The submission is empty.")
    return report


def _judge_files(files: list[File], report: Report, assignment: Assignment, worker: Worker) -> None:
    """Answer files come first, while no code has run that could change them."""
    if empty := [str(file) for file in files if not file.path.stat().st_size]:
        report.notes.append(f"Empty: {_named(empty)}.")
    files = [file for file in files if file.path.stat().st_size]
    scripts = _scripts([file for file in files if _name(file).endswith(".py")], assignment, report)
    notebooks = [file for file in files if _name(file).endswith(".ipynb")]
    others = [file for file in files if file not in scripts and not _name(file).endswith(".ipynb")]
    texts = {file: text for file in others if (text := _answer_text(file))}
    for file, text in texts.items():
        _judge_sheet(file, text, report, worker, assignment.seconds)
    if len(report.seeds) > 1:
        report.notes.append(f"It holds sheets of several seeds: {_named(report.seeds)}.")
    _restore_names([file.path for file in others if file.path.suffix == ".py"])
    for file, name in scripts.items():
        if rubric := assignment.rubrics.get(name):
            with materials.supplied(rubric.files, rubric.exercise.folder, file.path.parent):
                _record(report, file, [check_file(worker, rubric, file.path, assignment.seconds)], [])
    for file in notebooks:
        try:
            outcomes, errors = check_notebook(worker, file.path, assignment)
        except PCAError as error:
            outcomes, errors = [], [str(error).replace(file.path.name, "It", 1)]
        _record(report, file, outcomes, errors)
    if scripts or notebooks:
        worker.close()  # no student inherits a process in which another's code has run
    unknown = [str(file) for file in others if file not in texts and _name(file) not in assignment.handed_out]
    if unknown or (files and not (scripts or notebooks or texts)):
        report.notes.append(
            f"Not graded, being no notebook, answer file or {ANSWER_FILE} in its exercise's folder: "
            f"{_named(unknown or list(map(str, files)))}."
        )


def _name(file: File) -> str:
    return filing.plain_name(file.parts[-1])


def _scripts(files: list[File], assignment: Assignment, report: Report) -> dict[File, str]:
    """The exercise of each file. One of any other name stands in only for an exercise that has no file."""
    course, sources = assignment.course, {file: _text(file) for file in files}
    imported = {name.lower() for source in sources.values() for name in _IMPORT.findall(source)}
    modules = {*assignment.handed_out, *(f"{name}.py" for name in imported)} - {ANSWER_FILE}
    files = [file for file in files if _name(file) not in modules or filing.defines_answer(sources[file])]
    found = {file: name for file in files if (name := filing.by_name(file.parts, sources[file], course))}
    named = set(found.values())
    for file in (file for file in files if file not in found):
        is_bare = filing.is_bare(file.parts[-1])
        if is_bare or filing.defines_answer(sources[file]):
            name = filing.unnamed(sources[file], course, assignment.rubrics)
            if name and (is_bare or name not in named):
                found[file] = name
                if len(assignment.rubrics) > 1 or name not in assignment.rubrics:
                    report.notes.append(
                        f"{file} is named for no exercise, and was taken for {name} by its content."
                    )
    return found


def _restore_names(modules: list[Path]) -> None:
    """`import tools` must find the `tools-1.py` that Canvas has made of it."""
    for module in modules:
        *_, first = filing.earlier_names(module.stem)
        if not module.with_stem(first).exists():
            shutil.copyfile(module, module.with_stem(first))


def _text(file: File) -> str:
    """Nothing, if it is no text."""
    with suppress(PCAError):
        return read_text(file.path, MOST_CHARACTERS, file.path.name)
    return ""


def _answer_text(file: File) -> str | None:
    return text if sheets.is_answer_file(text := _text(file)) else None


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
