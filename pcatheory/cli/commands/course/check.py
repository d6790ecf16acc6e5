"""`pcatheory course check`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pcatheory._support.errors import PCAError
from pcatheory.cli.exits import WRONG, ctrl_c_spares_workers
from pcatheory.cli.options import json_option, timeout_option
from pcatheory.cli.output import echo, to_json

if TYPE_CHECKING:
    from pcatheory.course.catalog import Exercise


@click.command()
@click.argument("path", default=".")
@timeout_option
@json_option
def check(path: str, timeout: float, as_json: bool) -> None:
    """Judge your answers, and show what is next.

    PATH is the course folder, a chapter or an exercise in it, or an exercise's name or number.
    """
    from pcatheory._support.progress import progress_bar
    from pcatheory.cli.reports import course as report
    from pcatheory.course.process import student_worker
    from pcatheory.course.rubrics.solutions import rubric_of
    from pcatheory.course.runner import check_file

    files = _answer_files(path)
    outcomes = {}
    with ctrl_c_spares_workers(), student_worker() as worker, progress_bar("Checking") as show:
        for exercise, file in files.items():
            outcomes[exercise] = check_file(worker, rubric_of(exercise), file, timeout)
            show(len(outcomes), len(files))
    if as_json:
        click.echo(to_json(report.record(outcomes, files)))
    else:
        echo(report.text(outcomes, files))
    if any(outcome.status == "failed" for outcome in outcomes.values()):
        sys.exit(WRONG)


def _answer_files(word: str) -> dict["Exercise", Path]:
    from pcatheory.course import catalog, folder

    is_named = not os.path.exists(word)
    if is_named and (os.sep in word or not folder.root_of(Path())):
        raise PCAError(f"there is no folder {word!r}. To name an exercise, go into the course folder first.")
    place = Path() if is_named else Path(word)
    if not place.is_dir():
        place = place.parent
    if not (root := folder.root_of(place)):
        raise PCAError(
            f"{str(place.resolve())!r} is not in a course folder: no {folder.RECORD} is here or above. "
            "Go into yours, or make one with `pcatheory course init DIR`."
        )
    course = (
        catalog.Course(root)
        if folder.read_record(root)["format"] == folder.SELF_CONTAINED
        else catalog.installed()
    )
    files = folder.answer_files(course, Path(os.path.relpath(root)) if is_named else place)
    if is_named:
        wanted = course.chosen([word]) if word.isdigit() else [course.find(word)]
        files = {exercise: paths for exercise, paths in files.items() if exercise in wanted}
    if not files:
        raise PCAError(f"no {catalog.ANSWER_FILE} is there. `pcatheory course init` adds what is missing.")
    for exercise, paths in files.items():
        if len(paths) > 1:
            raise PCAError(
                f"{exercise.name} is in both {str(paths[0])!r} and {str(paths[1])!r}. Move one away."
            )
    return {exercise: paths[0] for exercise, paths in files.items()}
