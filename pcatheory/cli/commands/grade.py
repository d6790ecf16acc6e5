"""`pcatheory grade`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import click

from pcatheory._support.errors import PCAError
from pcatheory.cli.exits import ctrl_c_spares_workers
from pcatheory.cli.options import choice_options, course_option, json_option, timeout_option
from pcatheory.cli.output import remark, to_json
from pcatheory.cli.output_files import save_bytes

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@course_option
@choice_options
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="A new or empty folder for the results. The default is the first free of grades, grades-2, …",
)
@click.option(
    "--roster", "roster_file", type=_FILE, metavar="FILE", help="The class, as its platform exports it."
)
@click.option(
    "--export",
    "platforms",
    type=click.Choice(["canvas", "moodle"], case_sensitive=False),
    multiple=True,
    help="Also write the file that this platform imports.",
)
@click.option(
    "--assignment", "title", metavar="NAME", help="Its name there. The default is the course's title."
)
@click.option(
    "--manual", type=_FILE, metavar="FILE", help="An earlier manual.csv, with your points filled in."
)
@timeout_option
@json_option
def grade(
    submissions: Path,
    source: Path | None,
    chapters: tuple[str, ...],
    exercises: tuple[str, ...],
    out: Path | None,
    roster_file: Path | None,
    platforms: tuple[Literal["canvas", "moodle"], ...],
    title: str | None,
    manual: Path | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Grade a class: write a gradebook, and feedback for each student.

    SUBMISSIONS is a folder or a zip, with a folder, a zip, a notebook or an answer file for each student.

    This is no sandbox. Students' code runs with your rights: it can read or change your files, use the
    network, and forge its own marks. Grade code that you do not trust in a container or a virtual machine.
    """
    from pcatheory.cli.reports.grade import Grades, graded_names, numbered
    from pcatheory.course.assignment import assigned, open_course
    from pcatheory.course.grader import decisions
    from pcatheory.course.grader.pool import grade_all
    from pcatheory.course.grader.roster import roster
    from pcatheory.course.platforms import check_export, enroll, read_roster

    course = open_course(source)
    chosen = course.chosen(chapters, exercises)
    people = read_roster(roster_file) if roster_file else None
    decided = decisions.read(manual) if manual else []
    out = out or next(path for path in map(Path, numbered("grades")) if not os.path.lexists(path))
    own = [path for path in (source, roster_file, manual) if path]
    with roster(submissions, course, own) as (students, remarks), _new_folder(out, submissions):
        if people:
            students, more = enroll(students, people)
            remarks += more
        for platform in platforms:
            check_export(platform, students, people, title or course.title)
        for text in remarks:
            remark(text)
        with ctrl_c_spares_workers():
            assignment = assigned(course, chosen, timeout)
            decisions.check(decided, students, assignment)
            reports = grade_all(students, assignment)
        decisions.apply(decided, reports)
        grades = Grades(
            reports, graded_names(reports, assignment.rubrics, bool(source or chapters or exercises)), out
        )
        for platform in platforms:
            grades.export(platform, people, title or course.title)
        save_bytes(grades.files())
    for text in grades.remarks():
        remark(text)
    click.echo(to_json(grades.record()) if as_json else grades.text())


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
