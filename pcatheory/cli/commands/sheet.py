"""`pcatheory sheet`."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted
from pcatheory.cli.output import remark, to_json
from pcatheory.cli.output_files import save_bytes
from pcatheory.reading.quotes import clean, quote

if TYPE_CHECKING:
    from pcatheory.course.sheets.edition import Sheet

_SUFFIXES = {"markdown": ".md", "html": ".html", "latex": ".tex"}
_MOST_READ = 10**6


@click.command()
@click.option(
    "--seed", "seeds", metavar="ID", multiple=True, help="Any text, such as a student's ID. May be repeated."
)
@click.option(
    "--roster", metavar="FILE", help="A text file with one seed on each line, or - for standard input."
)
@click.option("--topics", metavar="A,B", help="Only these topics.")
@click.option("--format", "style", type=click.Choice([*_SUFFIXES]), help="The default is markdown.")
@click.option("--solutions", is_flag=True, help="Add worked solutions.")
@click.option("--out", metavar="DIR", help="Write each sheet and its answer file into this folder.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, on one line for each seed.")
def sheet(
    seeds: tuple[str, ...],
    roster: str | None,
    topics: str | None,
    style: str | None,
    solutions: bool,
    out: str | None,
    as_json: bool,
) -> None:
    """Make a problem sheet for each student, for work by hand.

    A seed always gives the same sheet. With --out, each comes with an answer file to fill in, which
    `pcatheory grade` marks. No file is ever overwritten.

    The topics are covariance, euclidean, projection, inner-product, standardization, complex, boost,
    signature, degenerate and polynomial-kernel.
    """
    from pcatheory.course.sheets import pages
    from pcatheory.course.sheets.edition import TOPICS, Sheet
    from pcatheory.course.sheets.roster import file_names, read_roster
    from pcatheory.reading.text import read_text

    if as_json and (style or out is not None):
        raise PCAError("--json prints the problems as data, so --format and --out do not apply.")
    chosen = TOPICS if topics is None else topics.replace(",", " ").split()
    listed = [] if roster is None else read_roster(read_text(roster, _MOST_READ))
    sheets = [Sheet.of(seed, chosen) for seed in [*seeds, *listed]]
    names = file_names([each.seed for each in sheets])
    if listed:
        remark(
            f"The roster has {counted(len(listed), 'seed')}, from {quote(listed[0])} to {quote(listed[-1])}."
        )
    if out is not None:
        _write(out, dict(zip(names, sheets, strict=True)), style or "markdown", solutions)
    elif as_json:
        click.echo("\n".join([to_json(pages.record(each, solutions)) for each in _with_progress(sheets)]))
    else:
        click.echo(pages.STYLES[style or "markdown"](_with_progress(sheets), solutions), nl=False)
        if not solutions:
            remark("For the answer file as well, add --out DIR.")


def _with_progress(sheets: list["Sheet"]) -> Iterator["Sheet"]:
    from pcatheory._support.progress import progress_bar

    with progress_bar("Making the sheets") as show:
        for done, each in enumerate(sheets):
            show(done, len(sheets))
            yield each


def _write(out: str, sheets: dict[str, "Sheet"], style: str, solutions: bool) -> None:
    """A file of the same sheet is kept, since a student may have written in it. Any other stops the run."""
    from pcatheory.course.sheets import answers, pages

    plans: dict[Sheet, dict[Path, Callable[[], str]]] = {}
    for name, each in sheets.items():
        page = name + _SUFFIXES[style]
        render = partial(pages.STYLES[style], [each])
        plans[each] = {
            Path(out, page): partial(render, False),
            Path(out, f"{name}.txt"): partial(answers.blank, each),
        }
        if solutions:
            plans[each][Path(out, "solutions", page)] = partial(render, True)
    kept = {path for each, plan in plans.items() for path in plan if _is_there(path, each.code)}
    texts = {
        str(path): make()
        for each in _with_progress([*plans])
        for path, make in plans[each].items()
        if path not in kept
    }
    folder = Path(out, "solutions") if solutions else Path(out)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PCAError(f"the folder {str(folder)!r} cannot be made ({error.strerror}).") from None
    save_bytes({path: text.encode() for path, text in texts.items()})
    for path in texts:
        click.echo(clean(path))
    if kept:
        remark(f"Kept {counted(len(kept), 'file')} of these sheets from before, unchanged.")


def _is_there(path: Path, code: str) -> bool:
    from pcatheory.reading.text import read_text

    if not os.path.lexists(path):
        return False
    if not path.is_file() or code not in read_text(path, _MOST_READ):
        raise PCAError(
            f"{str(path)!r} exists, and is not of this seed and these topics. Nothing was written. "
            "Choose another folder."
        )
    return True
