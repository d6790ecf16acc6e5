"""`pcatheory compare`."""

from typing import Any

import click

from pcatheory.cli.options import center_option, file_options, json_option, sample_options
from pcatheory.cli.output import reading_bar, to_json

USUAL = ("euclidean", "standardized")


@click.command()
@click.argument("data")
@click.option(
    "--form",
    "forms",
    multiple=True,
    metavar="FORM",
    help="euclidean, standardized, a diagonal such as 1,1,0, or a matrix file. Repeat it for each form. "
    "With fewer than two, euclidean and standardized are added.",
)
@click.option(
    "--keep", type=int, metavar="K", help="The number of axes. The default is 2, or 1 for two columns."
)
@sample_options
@center_option
@json_option
@file_options
def compare(
    data: str,
    forms: tuple[str, ...],
    keep: int | None,
    no_center: bool,
    covariance: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Does the choice of units matter for DATA? Judge each form's PCA by every form's loss."""
    import numpy as np

    from pcatheory import metric
    from pcatheory.cli.data import load_data, refuse_with_covariance
    from pcatheory.cli.inputs import load_form
    from pcatheory.core.tensors import Covariance

    if covariance:
        refuse_with_covariance({"no_center": no_center})
    options["exact"] = False
    given = load_data(data, covariance=covariance, **options)
    table = given.table
    if keep is None:
        keep = 2 if table.values.shape[1] > 2 else 1
    with reading_bar():
        found = metric.compare(
            Covariance(table) if covariance else table,
            {name: load_form(name, None, table, options)[0] for name in _names(forms)},
            keep,
            weights=given.weights,
            center=not no_center,
        )
    if not as_json:
        click.echo(repr(found))
        return
    record = {key: getattr(found, key) for key in ("summary", "matters", "names", "k", "remarks")}
    for key in ("losses", "totals", "angles", "bounds"):
        values = getattr(found, key)
        record[key] = np.where(np.isnan(values), np.array(None), values)
    click.echo(to_json(record))


def _names(forms: tuple[str, ...]) -> list[str]:
    given = dict.fromkeys(form.lower() if form.lower() in USUAL else form for form in forms)
    return list(given if len(given) > 1 else dict.fromkeys(USUAL) | given)
