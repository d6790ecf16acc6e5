"""`pcatheory course test`."""

import sys
from pathlib import Path

import click

from pcatheory.cli.exits import WRONG, ctrl_c_spares_workers
from pcatheory.cli.options import choice_options, json_option, timeout_option
from pcatheory.cli.output import echo, to_json


@click.command()
@click.argument("directory", metavar="[DIR]", default=".", type=click.Path(True, False, path_type=Path))
@choice_options
@timeout_option
@json_option
def test(
    directory: Path, chapters: tuple[str, ...], exercises: tuple[str, ...], timeout: float, as_json: bool
) -> None:
    """Test your own course: starters must be unanswered, solutions must pass, and mistakes must fail."""
    from pcatheory._support.progress import progress_bar
    from pcatheory.cli.reports import selftest as report
    from pcatheory.course.assignment import open_course
    from pcatheory.course.authoring.selftest import tested
    from pcatheory.course.process import student_worker

    chosen, results = open_course(directory).chosen(chapters, exercises), []
    with ctrl_c_spares_workers(), student_worker() as worker, progress_bar("Testing") as show:
        for exercise in chosen:
            results.append(tested(exercise, worker, timeout))
            show(len(results), len(chosen))
    if as_json:
        click.echo(to_json(report.record(results)))
    else:
        echo(report.text(results))
    if any(result.faults for result in results):
        sys.exit(WRONG)
