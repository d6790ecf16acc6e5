"""`pcatheory course hint`."""

from pathlib import Path

import click

from pcatheory.cli.options import json_option
from pcatheory.cli.output import echo, remark, to_json
from pcatheory.cli.output_files import save_bytes


@click.command()
@click.argument("name")
@click.option(
    "--count", type=click.IntRange(1), metavar="N", help="Show the first N hints, and record nothing."
)
@json_option
def hint(name: str, count: int | None, as_json: bool) -> None:
    """Show the hints so far for an exercise, and the next one. NAME is its name, number or folder."""
    from pcatheory.course import folder

    exercise = folder.course_at(Path(name)).find(name)
    root = folder.root_of(Path(name))
    if count is None and root:
        record = folder.read_record(root)
        count = min(max(record["hints"].get(exercise.name, 0), 0) + 1, len(exercise.hints))
        record["hints"][exercise.name] = count
        save_bytes({root / folder.RECORD: folder.record_bytes(record)})
    elif count is None:
        remark("Outside a course folder, hints are not counted. For more, add --count 2.")
    if as_json:
        shown = exercise.hints[: count or 1]
        click.echo(to_json({"name": exercise.name, "hints": shown, "total": len(exercise.hints)}))
    else:
        echo(exercise.first_hints(count or 1))
