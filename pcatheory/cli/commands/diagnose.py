"""`pcatheory diagnose`."""

import sys
from typing import Any

import click

from pcatheory._support.errors import PCAError
from pcatheory.cli.exits import WRONG
from pcatheory.cli.options import file_options, json_option, sample_options
from pcatheory.cli.output import reading_bar, to_json


@click.command()
@click.argument("data")
@click.argument("more", nargs=-1, metavar="")
@click.option(
    "--eigenvalues",
    required=True,
    multiple=True,
    metavar="FIGURES",
    help="The figures as they were printed, such as 2.48,0.99 or '[1] 1.66 0.88'. The first few are enough. "
    "Or the whole table of Stata, SAS or SPSS. Or a file that holds either, or - for standard input.",
)
@sample_options
@json_option
@file_options
def diagnose(
    data: str,
    more: tuple[str, ...],
    eigenvalues: tuple[str, ...],
    weights: str | None,
    covariance: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Find the conventions behind another program's figures.

    They may be variances, standard deviations, singular values or shares, and are matched to the digits
    given. DATA is a file, - for standard input, or penguins, wind, katrina or elnino.
    """
    from pcatheory.cli.data import load_data
    from pcatheory.cli.reports.diagnose import Diagnosis
    from pcatheory.core.tensors import Covariance
    from pcatheory.testing.conventions.pasted import read_pasted
    from pcatheory.testing.conventions.spectra import covariance_spectra, table_spectra

    if data == "-" and eigenvalues == ("-",):
        raise PCAError("DATA and --eigenvalues cannot both be standard input. Put one of them in a file.")
    try:
        pasted = read_pasted(" ".join(eigenvalues + more))  # without quotes, the shell splits a pasted list
    except PCAError as error:
        raise PCAError(f"--eigenvalues: {error}") from None
    found = load_data(data, weights=weights, covariance=covariance, exact=False, **options)
    table, row_weights = found.table, found.weights
    with reading_bar():
        spectra = covariance_spectra(Covariance(table)) if covariance else table_spectra(table, row_weights)
    given = "table"
    if covariance:
        given = "covariance"
    elif weights:
        given = "weights"
    diagnosis = Diagnosis(table, given, pasted, spectra)
    click.echo(to_json(diagnosis.record()) if as_json else diagnosis.text(data))
    if not diagnosis.matches:
        sys.exit(WRONG)
