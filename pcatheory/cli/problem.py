"""From the flags of `fit` to the problem that they state."""

from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.cli import inputs
from pcatheory.cli.output import remark
from pcatheory.display.problem import Problem


def read_problem(
    apply: str | None,
    *,
    data: str,
    form: str,
    speed: str | None,
    columns: str | None,
    weights: str | None,
    ddof: int | None,
    no_center: bool,
    covariance: bool,
    **options: Any,
) -> tuple[Problem, Table | None]:
    """The problem, and the table of --apply."""
    own = options if apply is None else inputs.shared_options(data, options)
    if covariance and apply is not None:
        own = own | {"drop_missing": False}
    if covariance and (columns or weights or ddof is not None or no_center or own["drop_missing"]):
        raise PCAError(
            "--columns, --weights, --ddof, --no-center and --drop-missing need samples, not --covariance."
        )
    table, row_weights = inputs.load_weighted(data, columns, weights, **own)
    given, form_text = inputs.load_form(form, speed, table, options)
    averaging = {"weights": row_weights, "ddof": 1 if ddof is None else ddof, "center": not no_center}
    if covariance and apply is not None:
        remark("--apply: a covariance has no mean, so the rows are measured from 0.")
    other = None if apply is None else inputs.load_other(apply, table, columns, options)
    return Problem(data, table, covariance, given, form_text, averaging), other
