"""`pcatheory course`."""

import os
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from textwrap import indent

import click

from pcatheory._support.errors import PCAError
from pcatheory._support.progress import progress_bar
from pcatheory._support.text import counted
from pcatheory.cli.output import WRONG, echo, json_option, remark, to_json
from pcatheory.cli.output_files import save_bytes
from pcatheory.course import catalog, folder
from pcatheory.course.catalog import Exercise
from pcatheory.course.outcome import Outcome
from pcatheory.course.runner import SECONDS, check_file, student_worker
from pcatheory.reading.quotes import quote

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=SECONDS,
    metavar="SECONDS",
    help=f"The time limit for each exercise. The default is {SECONDS}.",
)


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
    files, outcomes = _answer_files(path), dict[Exercise, Outcome]()
    with student_worker() as worker, progress_bar("Checking") as show:
        for exercise, file in files.items():
            outcomes[exercise] = check_file(worker, exercise, file, timeout)
            show(len(outcomes), len(files))
    following = next((e for e, o in outcomes.items() if o.status in ("failed", "not attempted")), None)
    if as_json:
        records = [
            {"name": e.name, "status": o.status, "feedback": o.feedback, "path": str(files[e])}
            for e, o in outcomes.items()
        ]
        click.echo(to_json({"exercises": records, "next": following and following.name}))
    else:
        echo(
            "\n".join(
                [*_progress(outcomes), *(_directions(following, files[following]) if following else [])]
            )
        )
    sys.exit(WRONG if any(outcome.status == "failed" for outcome in outcomes.values()) else 0)


def _answer_files(word: str) -> dict[Exercise, Path]:
    is_named = not os.path.exists(word)
    if is_named and (os.sep in word or not folder.root_of(Path())):
        raise PCAError(f"there is no folder {word!r}. To name an exercise, go into the course folder first.")
    place = Path() if is_named else Path(word) if os.path.isdir(word) else Path(word).parent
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


def _progress(outcomes: dict[Exercise, Outcome]) -> Iterator[str]:
    """A chapter that is untouched takes one line, and so does one that is finished."""
    width = max(len(exercise.name) for exercise in outcomes)
    is_first_open = True
    for chapter, group in groupby(outcomes, key=lambda exercise: exercise.chapter):
        members = {exercise: outcomes[exercise] for exercise in group}
        statuses = {outcome.status for outcome in members.values()} - {"skipped"}
        passed = f"{sum(map(bool, members.values()))} of {len(members)} passed"
        yield f"{chapter.number}. {chapter.title}" + f": {passed}" * (len(members) > 1)
        is_folded = all(members.values()) or (statuses == {"not attempted"} and not is_first_open)
        is_first_open &= statuses == {"passed"}
        for exercise, outcome in members.items() if len(members) == len(outcomes) or not is_folded else ():
            yield f"   {exercise.number}  {exercise.name:<{width}}  {outcome.status}"
            if outcome.feedback and (not outcome or len(outcomes) == 1):
                yield indent(outcome.feedback, " " * 8)
    if len(outcomes) > 1:
        yield f"\n{sum(map(bool, outcomes.values()))} of {len(outcomes)} passed."


def _directions(exercise: Exercise, file: Path) -> Iterator[str]:
    yield f"Next: {exercise.number} {exercise.title} ({', '.join(exercise.tags)})"
    if exercise.position == 1:
        yield f"  lesson  {os.path.normpath(file / '../../README.md')}"
    yield f"  read    {file.with_name('README.md')}"
    yield f"  edit    {file}"
    yield f"  stuck?  pcatheory course hint {exercise.name}"


@course.command()
@click.argument("name")
@click.option(
    "--count", type=click.IntRange(1), metavar="N", help="Show the first N hints, and record nothing."
)
@json_option
def hint(name: str, count: int | None, as_json: bool) -> None:
    """Show the hints so far for an exercise, and the next one. NAME is its name, number or folder."""
    exercise, root = catalog.find(name), folder.root_of(Path(name))
    if count is None and root:
        record = folder.read_record(root)
        count = min(max(record["hints"].get(exercise.name, 0), 0) + 1, len(exercise.hints))
        record["hints"][exercise.name] = count
        save_bytes({root / folder.RECORD: folder.record_bytes(record)})
    elif count is None:
        remark("Outside a course folder, hints are not counted. For more, add --count 2.")
    if as_json:
        click.echo(
            to_json(
                {"name": exercise.name, "hints": exercise.hints[: count or 1], "total": len(exercise.hints)}
            )
        )
    else:
        click.echo(exercise.first_hints(count or 1))
