"""What `fit --json` prints."""

import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from pcatheory.core.frame import Frame
from pcatheory.display.analysis import Analysis, Problem

if TYPE_CHECKING:
    from pcatheory.exact.internal import ExactFrame


def table_record(problem: Problem) -> dict[str, Any]:
    return {"columns": problem.table.columns, "rows": problem.samples and len(problem.table.values)}


def fit_record(analysis: Analysis) -> dict[str, Any]:
    problem, certificate = analysis.problem, analysis.certificate
    record = table_record(problem) | _frame_record(analysis.rounded, problem.form_text)
    return (
        record
        if certificate is None
        else record | {"exact": _exact_record(analysis.frame, bool(certificate))}
    )


def _frame_record(frame: Frame, form_text: str) -> dict[str, Any]:
    entries = frame.form._given.values
    form = {"description": form_text, "diagonal" if np.ndim(entries) == 1 else "matrix": entries}
    names = [
        "eigenvalues",
        "kinds",
        "variances",
        "shares",
        "mean",
        "axes",
        "loadings",
        "velocity",
        "ties",
        "split_is_unique",
    ]
    return {
        "form": form,
        "signature": frame.signature._asdict(),
        **{name: getattr(frame, name) for name in names},
    }


def _exact_record(frame: "ExactFrame", verified: bool) -> dict[str, Any]:
    """In sympy's notation. Directions that are polynomials in a root can fill megabytes, and are left out."""
    sys.set_int_max_str_digits(0)
    eigenvalues = [str(value) for value in frame.eigenvalues]
    in_surds = not any("CRootOf" in value for value in eigenvalues)
    directions = [[str(entry) for entry in row] for row in frame.directions.tolist()] if in_surds else None
    return {"eigenvalues": eigenvalues, "directions": directions, "verified": verified}
