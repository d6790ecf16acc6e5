"""`pcatheory check`."""

import sys
from dataclasses import asdict
from os.path import isfile, lexists
from typing import TYPE_CHECKING, Any

import click

from pcatheory._support.errors import PCAError
from pcatheory._support.text import printable
from pcatheory.cli.exits import UNDECIDED, WRONG
from pcatheory.cli.options import json_option
from pcatheory.cli.output import to_json

if TYPE_CHECKING:
    from pcatheory.derivations import Step


@click.command()
@click.argument("file")
@click.option("--show", is_flag=True, help="Print the derivation's text, and check nothing.")
@click.option("--proof", is_flag=True, help="Print the proof of each step that is proved.")
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "latex"]),
    help="How proofs are written. This implies --proof.",
)
@json_option
def check(file: str, show: bool, proof: bool, style: str | None, as_json: bool) -> None:
    """Prove, refute or check each step of a derivation.

    FILE is a text file, - for standard input, or an example: boost, gram, lagrange, quotient,
    reconstruction, svd or whitening. To see the notation, run `pcatheory check lagrange --show`.
    """
    from pcatheory import derivations
    from pcatheory.reading.formulas.source import Source

    if show and as_json:
        raise PCAError("--show prints the text as it is, so --json does not apply.")
    if show and (proof or style):
        raise PCAError("--show checks nothing, so there is no proof to print.")
    text = _read(file, derivations.examples())
    if show:
        click.echo("\n".join(printable(line.expandtabs()) for line in Source(text).text.splitlines()))
        return
    report = derivations.check(text)
    if as_json:
        click.echo(to_json({"steps": [_record(step, style) for step in report.steps]}))
    elif style == "latex":
        click.echo(report.proofs("latex"))
    else:
        proofs = report.proofs() if proof or style else ""
        click.echo(f"{report}\n\n{proofs}" if proofs else repr(report))
    sys.exit({"refuted": WRONG, "undecided": UNDECIDED}.get(report.verdict, 0))


def _record(step: "Step", style: str | None) -> dict[str, Any]:
    from pcatheory.derivations.display.pages import latex_of

    return asdict(step) | ({"proof": latex_of(step.proof)} if step.proof and style == "latex" else {})


def _read(file: str, examples: dict[str, str]) -> str:
    from pcatheory.reading.formulas.source import MOST_CHARACTERS
    from pcatheory.reading.text import read_text

    if file in examples and not isfile(file):
        return examples[file]
    if file != "-" and not lexists(file):
        raise PCAError(f"there is no file {file!r}. The examples are {', '.join(examples)}.")
    return read_text(file, MOST_CHARACTERS)
