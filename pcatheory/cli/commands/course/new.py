"""`pcatheory course new`."""

from pathlib import Path

import click

from pcatheory.cli.options import json_option
from pcatheory.cli.output import echo, remark, to_json
from pcatheory.cli.output_files import save_new
from pcatheory.cli.reports.written import written_record, written_text


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--from",
    "names",
    multiple=True,
    metavar="NAME,…",
    help="Copy these exercises of the installed course, in place of the example.",
)
@json_option
def new(directory: Path, names: tuple[str, ...], as_json: bool) -> None:
    """Start a course of your own in DIR, with an example that works."""
    from pcatheory.course import catalog
    from pcatheory.course.authoring.new import new_course

    copied = catalog.installed().chosen((), names) if names else []
    files = new_course(directory, copied)
    written = save_new(files)
    if not all(exercise.has(catalog.SOLUTION) for exercise in copied):
        remark("Solutions are not installed with the package. Write your own, or copy the repository's.")
    if as_json:
        click.echo(to_json(written_record(files, written)))
    else:
        echo(f"{written_text(files, written)}\nEdit them, and then run: pcatheory course test {directory}")
