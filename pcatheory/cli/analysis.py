"""The steps of `fit`: from its flags to a problem, and from the problem to its frame."""

import warnings
from typing import Any

import numpy as np

from pcatheory import numeric
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.cli import inputs
from pcatheory.cli.output import reading_bar, remark
from pcatheory.core.frame import deviations
from pcatheory.display.analysis import SPARE_DIGITS, Analysis, Problem
from pcatheory.reading.quotes import quote

# A column that spreads this many times as far as all the others is probably in too small a unit.
LOPSIDED = 20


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


def analyze(
    problem: Problem, kept: dict[str, Any] | None, exactly: bool, digits: int | None, explanation: Any
) -> Analysis:
    """Warnings are passed on, and also noted, so that a report cannot be handed in without them."""
    with warnings.catch_warnings(record=True) as caught, reading_bar():
        frame = (
            explanation.frame if explanation else _solve(problem, exactly, digits, (kept or {}).get("space"))
        )
        if kept is not None:
            frame = frame.keep(**kept)
    for warning in caught:
        warnings.warn(warning.message, stacklevel=1)
    certificate = frame.verify() if exactly or explanation else None
    return Analysis(problem, frame, digits, tuple(str(w.message) for w in caught), certificate, explanation)


def _solve(problem: Problem, exactly: bool, digits: int | None, count: int | None) -> Any:
    if not exactly:
        working_digits = None if digits is None else digits + SPARE_DIGITS
        return numeric.pca(problem.data, problem.form, **problem.averaging, digits=working_digits, keep=count)
    from pcatheory import exact  # only now, since sympy is slow to load

    return exact.pca(problem.data, problem.form, **problem.averaging)


def remark_on_units(analysis: Analysis) -> None:
    """Nobody chose the form, and one column's unit may have decided the answer."""
    spreads = abs(deviations(analysis.rounded))
    others = np.delete(spreads, spreads.argmax())
    if others.any() and LOPSIDED**2 * ((others / spreads.max()) ** 2).sum() < 1:
        name = analysis.rounded._names[spreads.argmax()]
        remark(
            f"{quote(name)} spreads over {LOPSIDED} times as far as the other columns together, so the first "
            "axis is nearly that column. If its unit is to blame, try --form standardized."
        )
