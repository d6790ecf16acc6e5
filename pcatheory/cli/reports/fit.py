"""What `fit` prints."""

import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from pcatheory._support.printed_frame import MOST_AXES
from pcatheory._support.summary import Summary
from pcatheory._support.text import printable
from pcatheory.analysis import correlations
from pcatheory.core.frame import Frame
from pcatheory.display.analysis import Analysis
from pcatheory.display.axes_table import AxesTable
from pcatheory.display.problem import Problem

if TYPE_CHECKING:
    from pcatheory.exact.internal import ExactFrame

# A table with more columns is cut down to a screenful, in which this many are shown.
MOST_COLUMNS, SHOWN_COLUMNS = 20, 8


def text(analysis: Analysis, style: str | None, in_full: bool) -> str:
    """The table of the axes, after any worked solution. One in Markdown or LaTeX stands alone."""
    if style in ("markdown", "latex"):
        return worked_solution(analysis.explanation, style)
    lines = [
        printable(f"Data: {analysis.problem.data_text}"),
        printable(f"Form: {analysis.problem.form_text}"),
        _axes(analysis, in_full).text(),
        analysis.verdict,
    ]
    table = "\n".join(filter(None, lines))
    if analysis.explanation is None:
        return table
    return f"{worked_solution(analysis.explanation, style)}\n\n{table}"


def _axes(analysis: Analysis, in_full: bool) -> Summary:
    table, width = AxesTable.of(analysis), len(analysis.frame._names)
    rows, remarks = np.arange(width), []
    if width > MOST_COLUMNS and not in_full and len(table.places):
        table = table.leading(MOST_AXES)
        rows = table.telling_columns(SHOWN_COLUMNS)
        remarks = [
            f"Of {width:,} columns, these {len(rows)} are the most correlated with these axes.",
            "To get the rest, add --all to print it, --json for a program, or --report FILE.html for a page.",
        ]
    lines = table.spectrum()
    for heading in table.headings:
        lines.append([heading, *[""] * len(table.places)])
        lines += [[f"  {name}", *cells] for name, *cells in table.matrix(heading, rows)[1:]]
    return Summary(table.title, lines if len(table.places) else [], [*table.remarks, *remarks])


def worked_solution(explanation: Any, style: str | None) -> str:
    return str(getattr(explanation, style or "text")()).rstrip()


def record(analysis: Analysis, style: str | None) -> dict[str, Any]:
    found = table_record(analysis.problem) | _frame_record(analysis.rounded, analysis.problem.form_text)
    if analysis.certificate is not None:
        found["exact"] = _exact_record(analysis.frame, bool(analysis.certificate))
    if analysis.explanation is not None:
        found["explanation"] = worked_solution(analysis.explanation, style)
    return found


def table_record(problem: Problem) -> dict[str, Any]:
    rows = None if problem.samples is None else len(problem.table.values)
    return {"columns": problem.table.columns, "rows": rows}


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
        "cumulative_shares": frame._show(frame._solution.cumulative_shares[frame._kept]),
        "correlations": correlations(frame),
    }


def _exact_record(frame: "ExactFrame", verified: bool) -> dict[str, Any]:
    """In sympy's notation. Directions that are polynomials in a root can fill megabytes, and are left out."""
    sys.set_int_max_str_digits(0)
    eigenvalues = [str(value) for value in frame.eigenvalues]
    in_surds = not any("CRootOf" in value for value in eigenvalues)
    directions = [[str(entry) for entry in row] for row in frame.directions.tolist()] if in_surds else None
    return {"eigenvalues": eigenvalues, "directions": directions, "verified": verified}
