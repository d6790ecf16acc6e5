"""`pcatheory course autograder`."""

from pathlib import Path

import click

from pcatheory._support.text import counted
from pcatheory.cli.exits import ctrl_c_spares_workers
from pcatheory.cli.options import choice_options, course_option, json_option, timeout_option
from pcatheory.cli.output import echo, remark, to_json
from pcatheory.cli.output_files import check_outputs, save_bytes


@click.command()
@click.argument("directory", metavar="[DIR]", required=False, type=click.Path(True, False, path_type=Path))
@course_option
@click.option("--out", default="autograder.zip", metavar="FILE", help="The default is autograder.zip.")
@choice_options
@timeout_option
@json_option
def autograder(
    directory: Path | None,
    source: Path | None,
    out: str,
    chapters: tuple[str, ...],
    exercises: tuple[str, ...],
    timeout: float,
    as_json: bool,
) -> None:
    """Build a zip for Gradescope, which grades the course in DIR, or else the installed one."""
    from pcatheory.course.assignment import assigned, open_course
    from pcatheory.course.autograder import bundle

    if directory and source:
        raise click.UsageError("Name the course once, as DIR or with --course.")
    course = open_course(directory or source)
    bundle.check_replaceable(Path(out))
    check_outputs({"--out": out}, [])
    with ctrl_c_spares_workers():
        assignment = assigned(course, course.chosen(chapters, exercises), timeout)
    save_bytes({out: bundle.zipped(assignment)})
    possible, manual = bundle.points(assignment)
    if manual:
        remark(
            f"The manual parts, worth {counted(manual, 'point')}, are left to Gradescope's manual grading."
        )
    if as_json:
        click.echo(to_json({"zip": out, "exercises": list(assignment.rubrics), "possible": possible}))
    else:
        echo(f'Wrote {out}, for {counted(len(assignment.rubrics), "exercise")} of "{course.title}".')
        echo(f"Set the autograder's points to {possible}. The zip holds the solutions, so do not share it.")
