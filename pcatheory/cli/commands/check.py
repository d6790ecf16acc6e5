"""`pcatheory check`."""

import sys
from dataclasses import asdict
from os.path import isfile, lexists

import click

from pcatheory._support.errors import PCAError
from pcatheory._support.text import printable
from pcatheory.cli.exits import UNDECIDED, WRONG
from pcatheory.cli.options import json_option
from pcatheory.cli.output import to_json


@click.command()
@click.argument("file")
@click.option("--show", is_flag=True, help="Print the derivation's text, and check nothing.")
@json_option
def check(file: str, show: bool, as_json: bool) -> None:
    """Prove, refute or check each step of a derivation.

    FILE is a text file, - for standard input, or an example: boost, gram, lagrange, quotient,
    reconstruction, svd or whitening. To see the notation, run `pcatheory check lagrange --show`.
    """
    from pcatheory import derivations
    from pcatheory.reading.formulas.source import Source

    if show and as_json:
        raise PCAError("--show prints the text as it is, so --json does not apply.")
    text = _read(file, derivations.examples())
    if show:
        click.echo("\n".join(printable(line.expandtabs()) for line in Source(text).text.splitlines()))
        return
    report = derivations.check(text)
    click.echo(to_json({"steps": [asdict(step) for step in report.steps]}) if as_json else repr(report))
    sys.exit({"refuted": WRONG, "undecided": UNDECIDED}.get(report.verdict, 0))


def _read(file: str, examples: dict[str, str]) -> str:
    from pcatheory.reading.formulas.source import MOST_CHARACTERS
    from pcatheory.reading.text import read_text

    if file in examples and not isfile(file):
        return examples[file]
    if file != "-" and not lexists(file):
        raise PCAError(f"there is no file {file!r}. The examples are {', '.join(examples)}.")
    return read_text(file, MOST_CHARACTERS)
