"""`pcatheory course`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted
from pcatheory.cli.exits import WRONG, ctrl_c_spares_workers
from pcatheory.cli.options import json_option, timeout_option
from pcatheory.cli.output import echo, remark, to_json
from pcatheory.cli.output_files import save_bytes
from pcatheory.reading.quotes import quote

if TYPE_CHECKING:
    from pcatheory.course.catalog import Exercise


@click.group()
def course() -> None:
    """Work through the course: lay it out, check your answers, ask for hints."""


@course.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.argument("more", nargs=-1, metavar="")
@click.option("--chapters", multiple=True, metavar="LIST", help="Numbers, ranges or names, such as 1-3,6.")
@json_option
def init(directory: Path, more: tuple[str, ...], chapters: tuple[str, ...], as_json: bool) -> None:
    """Lay out the course in DIR. A file that is already there is never overwritten."""
    from pcatheory.course import catalog, folder

    if more and not chapters:
        raise PCAError(f"{quote(more[0])} is one word too many. Put a name with spaces in quotation marks.")
    chosen = catalog.chosen_chapters([*chapters, *more])
    if (directory / folder.RECORD).is_file():
        folder.read_record(directory)
    files = folder.handouts(directory, chosen)
    new = {path: content for path, content in files.items() if not os.path.lexists(path)}
    try:
        for path in new:
            path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PCAError(f"{error.filename!r} cannot be made ({error.strerror}).") from None
    save_bytes(new)
    kept = [path for path in files if path not in new]
    if as_json:
        click.echo(to_json({"written": list(map(str, new)), "kept": list(map(str, kept))}))
        return
    echo(f"Wrote {counted(len(new), 'file')}" + (f", and kept {len(kept)} already there." if kept else "."))
    echo(f"Read {directory / 'README.md'}. Then, in that folder, run: pcatheory course check")


@course.command()
@click.argument("path", default=".")
@timeout_option
@json_option
def check(path: str, timeout: float, as_json: bool) -> None:
    """Judge your answers, and show what is next.

    PATH is the course folder, a chapter or an exercise in it, or an exercise's name or number.
    """
    from pcatheory._support.progress import progress_bar
    from pcatheory.cli.reports import course as report
    from pcatheory.course.runner import check_file, student_worker

    files = _answer_files(path)
    outcomes = {}
    with ctrl_c_spares_workers(), student_worker() as worker, progress_bar("Checking") as show:
        for exercise, file in files.items():
            outcomes[exercise] = check_file(worker, exercise, file, timeout)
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
    folder.read_record(root)
    files = folder.answer_files(Path(os.path.relpath(root)) if is_named else place)
    if is_named:
        wanted = catalog.chosen_chapters([word])[0].exercises if word.isdigit() else [catalog.find(word)]
        files = {exercise: paths for exercise, paths in files.items() if exercise in wanted}
    if not files:
        raise PCAError(f"no {catalog.ANSWER_FILE} is there. `pcatheory course init` adds what is missing.")
    for exercise, paths in files.items():
        if len(paths) > 1:
            raise PCAError(
                f"{exercise.name} is in both {str(paths[0])!r} and {str(paths[1])!r}. Move one away."
            )
    return {exercise: paths[0] for exercise, paths in files.items()}


@course.command()
@click.argument("name")
@click.option(
    "--count", type=click.IntRange(1), metavar="N", help="Show the first N hints, and record nothing."
)
@json_option
def hint(name: str, count: int | None, as_json: bool) -> None:
    """Show the hints so far for an exercise, and the next one. NAME is its name, number or folder."""
    from pcatheory.course import catalog, folder

    exercise = catalog.find(name)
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
        click.echo(exercise.first_hints(count or 1))
