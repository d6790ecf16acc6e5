"""`pcatheory diagnose`."""

import sys
from dataclasses import asdict
from math import log10
from textwrap import fill
from typing import Any

import click

from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted, printable, table_text
from pcatheory.cli import inputs
from pcatheory.cli.output import WRONG, json_option, reading_bar, to_json
from pcatheory.core.tensors import Covariance
from pcatheory.testing.conventions.figures import Figures, read_figures
from pcatheory.testing.conventions.matches import R_DECIMALS, Comparison, compare
from pcatheory.testing.conventions.spectra import covariance_spectra, table_spectra
from pcatheory.testing.conventions.tools import tools_for

NEAREST = 3
_ORDERS = {
    "ascending": "in ascending order",
    "smallest": "the smallest, in ascending order",
    "unsorted": "not sorted",
}


@click.command()
@click.argument("data")
@click.argument("more", nargs=-1, metavar="")
@click.option(
    "--eigenvalues",
    required=True,
    multiple=True,
    metavar="FIGURES",
    help="The figures as they were printed, such as 2.48,0.99 or '[1] 1.66 0.88'. The first few are enough.",
)
@inputs.sample_options
@json_option
@inputs.file_options
def diagnose(
    data: str,
    more: tuple[str, ...],
    eigenvalues: tuple[str, ...],
    columns: str | None,
    weights: str | None,
    covariance: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Find the conventions behind another program's figures.

    They may be variances, standard deviations, singular values or shares, and are matched to the digits
    given. DATA is a file, - for standard input, or penguins, wind, katrina or elnino.
    """
    if covariance and (columns or weights or options["drop_missing"]):
        raise PCAError("--columns, --weights and --drop-missing need samples, not --covariance.")
    try:
        figures = read_figures(" ".join(eigenvalues + more))  # without quotes, the shell splits a pasted list
    except PCAError as error:
        raise PCAError(f"--eigenvalues: {error}") from None
    table, row_weights = inputs.load_weighted(data, columns, weights, exact=False, **options)
    with reading_bar():
        spectra = covariance_spectra(Covariance(table)) if covariance else table_spectra(table, row_weights)
    given = "covariance" if covariance else "weights" if weights else "table"
    comparisons = compare(figures, spectra)
    matches = sorted((each for each in comparisons if each.fits), key=lambda each: not _tools(each, given))
    shown, (rows, width) = matches or comparisons[:NEAREST], table.values.shape
    if as_json:
        records = [_record(comparison, given) for comparison in shown]
        found = {"matches": records if matches else [], "nearest": [] if matches else records}
        source = {"columns": table.columns, "rows": None if covariance else rows, "figures": figures.texts}
        click.echo(to_json(source | found))
    else:
        size = "a covariance" if covariance else counted(rows, "row") + ", weighted" * bool(weights)
        click.echo(printable(f"Data: {data}, {size}, {counted(width, 'column')}"))
        click.echo(_headline(len(matches), len(figures.texts)))
        for number, comparison in enumerate(shown, 1):
            click.echo(f"\n{number}. {_report(comparison, figures, given)}")
        if not matches:
            click.echo(f"\n{fill(_advice(shown[0], figures, width), 100, break_on_hyphens=False)}")
    if not matches:
        sys.exit(WRONG)


def _headline(matches: int, count: int) -> str:
    figures = f"the {counted(count, 'figure')} to the digits given"
    if matches > 1:
        return f"{matches} conventions reproduce {figures}. More digits or figures may tell them apart."
    if matches:
        return f"One convention reproduces {figures}."
    return f"No convention reproduces {figures}. The nearest:"


def _tools(comparison: Comparison, given: str) -> list[tuple[str, str]]:
    tools = tools_for(comparison.convention, given)
    return [(name, call) for name, call in tools if "prcomp" in call or not comparison.rounded_twice]


def _report(comparison: Comparison, figures: Figures, given: str) -> str:
    title = str(comparison.convention)
    notes = [_ORDERS[comparison.order]] if comparison.order in _ORDERS else []
    if comparison.rounded_twice:
        notes.append(f"first rounded to {R_DECIMALS} decimals")
    if not comparison.fits:
        notes.append(f"off by up to {float(f'{100 * comparison.differences.max():.2g}'):g}%")
    rows = [["given", *figures.texts], ["computed", *map(_finer, comparison.values, figures.units)]]
    lines = table_text(rows, width=100).split("\n")
    if tools := _tools(comparison, given):
        lines += ["As printed by", *(f"  {name}: {call}" for name, call in tools)]
    else:
        lines.append("No listed program prints these.")
    return "\n   ".join(["; ".join([title[0].upper() + title[1:], *notes]), *lines])


def _finer(value: float, unit: float) -> str:
    """With two digits more than were given, to show which way it was rounded."""
    digits = int(log10(max(value, unit)) - log10(unit)) + 3
    return f"{value:#.{min(digits, 16)}g}".rstrip(".")


def _advice(nearest: Comparison, figures: Figures, width: int) -> str:
    if len(figures.texts) > width:
        return (
            f"There are more figures than the data's {counted(width, 'column')}. Do they have decimal "
            "commas? Did the other program read more columns, or the other way up (--samples-in-columns)?"
        )
    if nearest.differences.max() < 1e-4:
        return "So small a difference can come from float32, an iterative solver, or digits that were lost."
    if (abs(nearest.values - figures.values) < figures.units).all():
        return "The first differs only in last digits, as if they were cut off, or rounded twice."
    return (
        "Check that the other program had the same data: the same columns (--columns) in the same units, "
        "the same rows, and the same way up (--samples-in-columns)."
    )


def _record(comparison: Comparison, given: str) -> dict[str, Any]:
    return {
        "description": str(comparison.convention),
        **asdict(comparison.convention),
        "order": comparison.order,
        "rounded_twice": comparison.rounded_twice,
        "values": comparison.values,
        "difference": comparison.differences.max(),
        "tools": [{"name": name, "call": call} for name, call in _tools(comparison, given)],
    }
