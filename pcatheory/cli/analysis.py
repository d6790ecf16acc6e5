"""From the problem of `fit` to its frame."""

import warnings
from typing import Any

import numpy as np

from pcatheory import numeric
from pcatheory.cli.output import reading_bar, remark
from pcatheory.core.frame import deviations
from pcatheory.display.analysis import SPARE_DIGITS, Analysis
from pcatheory.display.problem import Problem
from pcatheory.reading.quotes import quote

# A column that spreads this many times as far as all the others is probably in too small a unit.
LOPSIDED = 20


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
    said = tuple(str(warning.message) for warning in caught)
    return Analysis(problem, frame, digits, said, certificate, explanation, was_cut=kept is not None)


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
