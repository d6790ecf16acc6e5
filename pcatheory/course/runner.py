"""A student's `exercise.py`, run and judged in a worker's process."""

from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course import imports, materials
from pcatheory.course.catalog import MOST_CHARACTERS
from pcatheory.course.outcome import Outcome, remarked
from pcatheory.course.process import SECONDS, run_source, stopped_by, watch_process, working_in
from pcatheory.course.rubrics.rubric import Criterion, Rubric, alike
from pcatheory.reading.text import read_text
from pcatheory.testing.worker import Lost, Worker


def check_file(worker: Worker, rubric: Rubric, file: Path, seconds: float = SECONDS) -> Outcome:
    """An untouched starter is not run."""
    if (skipped := rubric.skipped) is not None:
        return skipped
    try:
        source = read_text(file, MOST_CHARACTERS, file.name)
    except PCAError as error:
        return rubric.outcome("failed", str(error))
    if source.split() in (rubric.starter.split(), []):
        return rubric.outcome("not attempted")
    return check_source(worker, rubric, materials.with_local_paths(source, rubric.files), file, seconds)


def check_source(worker: Worker, rubric: Rubric, source: str, file: Path, seconds: float) -> Outcome:
    """If the process is lost to one part, such as a function that never returns, the others still count."""

    def judged(criteria: list[Criterion]) -> tuple[list[Outcome], str, bool]:
        try:
            parts, remark, is_spoiled = worker.call(
                _judged, rubric, criteria, source, file.resolve(), seconds=seconds
            )
        except Lost as lost:
            return alike(criteria, "failed", str(lost)), "", True
        if is_spoiled:
            worker.close()
        return parts, remark, False

    parts, remark, is_lost = judged(rubric.criteria)
    if is_lost and len(rubric.groups) > 1:
        _, remark, is_lost = judged([])
        if not is_lost:
            parts = [part for group in rubric.groups for part in judged(group)[0]]
    return remarked(rubric.combined(parts), remark)


def _judged(
    rubric: Rubric, criteria: list[Criterion], source: str, file: Path
) -> tuple[list[Outcome], str, bool]:
    """Also a remark, such as what the code printed, and whether it has spoiled the process."""
    from pcatheory.course.marks import mark_parts

    is_spoiled, remark = watch_process(), ""
    with working_in(file.parent) as printed:
        try:
            names = run_source(source, file)
            used = imports.of_script(source, names) if rubric.forbid else set()
            parts = mark_parts(rubric, criteria, names["answer"], used)
        except NotImplementedError as error:
            parts = alike(criteria, "not attempted")
            remark = f"No part was judged, since `answer` was not set. {stopped_by(error)}"
        except BaseException as error:
            parts = alike(criteria, "failed", stopped_by(error))
    if text := printed.getvalue().rstrip():
        remark += f"\nIt printed:\n{text}"
    return parts, remark.strip(), is_spoiled()
