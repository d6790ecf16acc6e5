"""`pcatheory grade`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from pcatheory._support.errors import PCAError
from pcatheory.cli.exits import ctrl_c_spares_workers
from pcatheory.cli.options import json_option, timeout_option
from pcatheory.cli.output import remark, to_json
from pcatheory.cli.output_files import save_bytes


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
    from pcatheory.cli.reports.grade import Grades, graded_names, numbered
    from pcatheory.course import catalog
    from pcatheory.course.grader.pool import grade_all
    from pcatheory.course.grader.roster import roster

    chosen = catalog.chosen_chapters(chapters)
    assigned = {name: each for name, each in catalog.exercises().items() if each.chapter in chosen}
    out = out or next(path for path in map(Path, numbered("grades")) if not os.path.lexists(path))
    with roster(submissions) as (students, remarks), _new_folder(out, submissions):
        for text in remarks:
            remark(text)
        with ctrl_c_spares_workers():
            reports = grade_all(students, assigned, timeout)
        grades = Grades(reports, graded_names(reports, assigned, bool(chapters)), out)
        save_bytes(grades.files())
    if as_json:
        click.echo(to_json(grades.record()))
        return
    for text in grades.remarks():
        remark(text)
    click.echo(grades.text())


@contextmanager
def _new_folder(out: Path, submissions: Path) -> Iterator[None]:
    """Made before the work starts, and removed if that writes nothing."""
    from pcatheory.course.grader.roster import FEEDBACK

    if submissions.resolve() in out.resolve().parents[1:]:
        raise PCAError(f"{str(out)!r} would lie inside a student's work. Name another folder with --out.")
    made = [out / FEEDBACK]
    if not out.exists():
        made.append(out)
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
