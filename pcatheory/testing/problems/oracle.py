"""A table's exact answer, and how far a right implementation in floats may be from it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from pcatheory import exact
from pcatheory._support.arguments import FormName
from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.testing.options import Options, Subject, default_rtol
from pcatheory.testing.problems.tables import binary

# Past this ratio of eigenvalues, or this skewness of a form, a table tests accuracy and not logic.
MOST_CONDITION = 1e4
_TINY = 1e-300


@dataclass(frozen=True, eq=False)
class Problem:
    """The rows, stacked `repeats` times. `strain` names what makes them hard for floats, if anything does."""

    rows: Array
    form: Array | None = None
    strain: str = ""
    repeats: int = 1


@dataclass(frozen=True, eq=False)
class Trial:
    """A problem with its answer. `case` is all that `examine` needs, in plain numbers."""

    problem: Problem
    values: Array
    axes: Array
    case: dict[str, Any]


def solve(problem: Problem, options: Options, subject: Subject) -> Trial | None:
    """None if the problem has no answer, or is too ill-conditioned to be fair."""
    rows, count = (
        problem.rows.astype(np.result_type(problem.rows, float)),
        len(problem.rows) * problem.repeats,
    )
    divisor = count - options.ddof
    form: FormName = "standardized" if options.standardize else "euclidean"
    try:
        frame = exact.pca(
            binary(rows),
            form if problem.form is None else binary(problem.form),
            ddof=Fraction(options.ddof, problem.repeats),
        ).evalf()
    except PCAError:  # a constant column to standardize, or a span that touches the light cone
        return None
    values, axes, coaxes, scale = frame.eigenvalues, frame.axes, frame.coaxes, 1.0
    if options.standardize:
        growth = count / divisor if options.standardize == "population" else 1
        scale = np.sqrt(frame.covariance.matrix.diagonal().real / growth)
        values, axes, coaxes = growth * values, frame.loadings, frame.loadings.conj().T
    metric = np.eye(len(axes)) if problem.form is None else problem.form.astype(rows.dtype)
    skew = _skew(frame) if problem.form is not None else 1.0
    sizes = abs(values[values != 0])
    if skew > MOST_CONDITION or (
        not problem.strain and sizes.size and max(sizes) > MOST_CONDITION * min(sizes)
    ):
        return None

    rtol = default_rtol(options.epsilon) if options.rtol is None else options.rtol
    if options.rtol is None and problem.strain and frame.signature.space == len(axes):
        rtol = 0.0
    norm = np.linalg.norm(rows / scale) * np.sqrt(problem.repeats)
    largest = max(abs(values).max(), frame.variances.max())
    stretch = np.linalg.norm(coaxes, 2) * np.linalg.cond(axes)
    b = 30 * options.epsilon * norm / np.sqrt(count - 1) * stretch
    slack = 2 * b * np.sqrt(abs(values)) + b**2 + rtol * skew * largest + _TINY
    if not problem.strain:  # any formula that is right on paper passes here, E[xxᴴ] − mmᴴ too
        slack += b**2 / (30 * options.epsilon)

    order, points = np.argsort(-values, kind="stable"), _held_out(problem.rows)
    case = {
        "rows": problem.rows,
        "repeats": problem.repeats,
        "form": metric,
        "takes_form": problem.form is not None,
        "is_signed": frame.signature.time > 0,
        "member": "loadings" if options.standardize else "axes",
        "size": len(axes),
        "rank": len(sizes),
        "fewest": min(len(sizes), 1 if subject.components is None else subject.components),
        "most": len(axes) if subject.components is None else subject.components,
        "exact": values[order],
        "coaxes": coaxes[order],
        "slack": slack[order],
        "floor": float(2 * slack.max() * (-1 if problem.form is None else 1)),
        "angle": float(
            max(slack[values != 0] / sizes, default=0) + (rtol + 30 * options.epsilon * len(axes)) * skew
        ),
    }
    if subject.is_estimator:
        reach = (rtol + 30 * options.epsilon) * (norm + np.linalg.norm(points / scale))
        case |= {"settings": subject.settings, "points": points, "mean": frame.mean, "scale": scale}
        case |= {"divisor": divisor, "reach": float(reach + _TINY)}
    return Trial(problem, values, axes, case)


def _skew(frame: Any) -> float:
    """By how much rounding S or G can be magnified, in the eigenvalues and in the axes' own coordinates."""
    product = np.linalg.norm(frame.covariance.matrix, 2) * np.linalg.norm(frame.form.matrix, 2)
    return float(max(1, product / (frame.variances.max() or 1)) * np.linalg.cond(frame.axes))


def _held_out(rows: Array) -> Array:
    """Three new rows, with another mean."""
    extent = abs(rows - rows[0]).max(axis=0)
    steps = np.outer([1, 2, 4], np.arange(1, rows.shape[1] + 1)) % 7 + 1
    return np.asarray(rows[0] + steps * np.where(extent, extent, extent.max() or 1), rows.dtype)
