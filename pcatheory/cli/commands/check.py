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
from pcatheory.cli.output_files import check_outputs, save_bytes

if TYPE_CHECKING:
    from pcatheory.derivations import Report, Step


@click.command()
@click.argument("file", nargs=-1, required=True)
@click.option("--show", is_flag=True, help="Print the derivation's text, and check nothing.")
@click.option("--proof", is_flag=True, help="Print the proof of each step that is proved.")
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "latex"]),
    help="How proofs are written. This implies --proof.",
)
@click.option("--report", "page", metavar="FILE.html", help="Write a page with each formula and its verdict.")
@json_option
def check(
    file: tuple[str, ...], show: bool, proof: bool, style: str | None, page: str | None, as_json: bool
) -> None:
    """Prove, refute or check each step of a derivation.

    A FILE is your notes as they are, in .tex, .md, .qmd, .Rmd or .ipynb. Or it is in the checker's own
    notation: a text file, - for standard input, or one of the examples boost, gram, lagrange, quotient,
    reconstruction, svd and whitening. To see the notation, run `pcatheory check lagrange --show`.
    """
    from pcatheory.reading.formulas.source import Source

    if show and as_json:
        raise PCAError("--show prints the text as it is, so --json does not apply.")
    if show and (proof or style or page):
        raise PCAError("--show checks nothing, so there is no proof to print and no report to write.")
    texts = {name: _read(name) for name in file}
    if show:
        for text, format in texts.values():
            lines = (Source(text).text if format == "notation" else text).splitlines()
            click.echo("\n".join(printable(line.expandtabs()) for line in lines))
        return
    if page:
        _check_page(page, file)
    report = _report(texts)
    if page:
        from pcatheory.display.verdicts import verdicts_page

        save_bytes({page: verdicts_page(report, list(texts))})
    if as_json:
        steps = [_record(step, style) for step in report.steps]
        others = {key: list(map(asdict, getattr(report, key))) for key in ("declarations", "skipped")}
        click.echo(to_json({"steps": steps} | others))
    elif style == "latex":
        click.echo(report.proofs("latex"))
    else:
        proofs = report.proofs() if proof or style else ""
        click.echo(f"{report}\n\n{proofs}" if proofs else repr(report))
    sys.exit({"refuted": WRONG, "undecided": UNDECIDED}.get(report.verdict, 0))


def _check_page(page: str, inputs: tuple[str, ...]) -> None:
    check_outputs({"--report": page}, inputs)
    if not page.lower().endswith((".html", ".htm")):
        raise PCAError(f"--report: the name must end in .html or .htm, and {page!r} does not.")


def _report(texts: dict[str, tuple[str, str]]) -> "Report":
    from pcatheory.derivations.formats import report_on, together, with_formulas

    reports = {}
    for name, (text, format) in texts.items():
        try:
            reports[name] = report_on(text, format, name)
        except PCAError as error:
            raise (
                error if len(texts) == 1 and format == "notation" else PCAError(f"{name}: {error}")
            ) from None
    return with_formulas(together(reports) if len(reports) > 1 else reports[name])


def _record(step: "Step", style: str | None) -> dict[str, Any]:
    from pcatheory.derivations.display.pages import latex_of

    return asdict(step) | ({"proof": latex_of(step.proof)} if step.proof and style == "latex" else {})


def _read(file: str) -> tuple[str, str]:
    from pcatheory.derivations import examples
    from pcatheory.derivations.formats import read_file

    if file in examples() and not isfile(file):
        return examples()[file], "notation"
    if file != "-" and not lexists(file):
        raise PCAError(f"there is no file {file!r}. The examples are {', '.join(examples())}.")
    return read_file(file)
