"""One analysis as a page to hand in."""

import base64
import warnings
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import numpy as np

from pcatheory import metric, numeric
from pcatheory._support import layout
from pcatheory._support.arguments import FormLike
from pcatheory._support.containers import LARGEST_WHOLE_FLOAT, Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError, PCAWarning
from pcatheory._support.table import Table
from pcatheory._support.text import table_html
from pcatheory.core.frame import Frame, deviations
from pcatheory.display import figures
from pcatheory.display.analysis import Analysis
from pcatheory.display.pages import fill, short_name
from pcatheory.display.plots import selection
from pcatheory.display.problem import Problem
from pcatheory.numeric.layer import FLOATS

MOST_LISTED, FIRST_ROWS = 20, 5
MOST_COMPARED_COLUMNS = 1000
# Past these, a derivation is too long to read.
MOST_DERIVED_COLUMNS, MOST_DERIVED_ENTRIES, MOST_DERIVED_DIGITS = 4, 300, 12

CAPTIONS = {
    "scree": "The eigenvalues. The size of each is the variance of the scores on its axis.",
    "scores": "The rows, in the coordinates of the axes.",
    "correlation-circle": "Each column's correlation with the scores. A longer arrow is better explained.",
    "biplot": "Rows and columns together. A row far along an arrow tends to be large in that column.",
    "geometry": "The covariance and the form, in the data's own plane.",
}


def report_page(analysis: Analysis, command: str, applied: tuple[str, Table] | None) -> bytes:
    """`applied` is the name and the rows of another table, to be shown in the same frame."""
    problem = analysis.problem
    frame = selection.in_floats(analysis.frame)
    names = frame._names
    pictures = [
        (_picture(name, frame, problem.samples), CAPTIONS[name])
        for name in figures.fitting_pictures(frame, problem.samples)
    ]
    if applied and len(frame._kept):
        source, rows = applied
        caption = f"The rows of {short_name(source)}, in the same frame."
        pictures.append((_picture("scores", frame, rows), caption))
    return fill(
        "report.html",
        problem=problem,
        title=short_name(problem.name),
        first_rows=_first_rows(problem, names),
        columns=_column_table(frame, names),
        signature=frame.signature,
        form=_form_table(frame, names),
        summary=analysis.summary(MOST_LISTED).html(),
        notes=[*(f"Warning: {text}" for text in analysis.warnings), analysis.verdict],
        unit=selection.unit_name(frame),
        pictures=pictures,
        comparison=_comparison(problem, frame),
        derivation=_derivation(analysis),
        command=command,
        version=version("pcatheory"),
    )


def _picture(name: str, frame: Frame, table: Table | None) -> str:
    return base64.b64encode(figures.render([name], frame, table, "svg")).decode()


def _table(values: Array, rows: Sequence[str], columns: Sequence[str], digits: int = 6) -> str:
    """Only the top left corner of a large one."""
    corner = FLOATS.read(Entries(values[: len(rows[:MOST_LISTED]), :MOST_LISTED], "the table"))
    cells = [["", *columns[:MOST_LISTED]]]
    for name, row in zip(rows, corner, strict=False):
        cells.append([name, *(layout.significant(x, digits) for x in row)])
    if len(values) > len(corner):
        cells.append(["…"] * len(cells[0]))
    if len(columns) > MOST_LISTED:
        cells = [[*row, "…"] for row in cells]
    return table_html(cells)


def _first_rows(problem: Problem, names: list[str]) -> str:
    table = problem.table
    rows = table.labels[:FIRST_ROWS] or [str(k + 1) for k in range(FIRST_ROWS)]
    return _table(table.values, names if problem.is_covariance else rows, names, digits=15)


def _column_table(frame: Frame, names: list[str]) -> str:
    values = np.column_stack([frame.mean, deviations(frame)])
    return _table(values, names, ["mean", "standard deviation"])


def _form_table(frame: Frame, names: list[str]) -> str:
    entries = frame.form._given.values
    if entries.ndim == 1:
        return _table(entries[:, None], names, ["diagonal of G"])
    return _table(entries, names, names)


def _comparison(problem: Problem, frame: Frame) -> dict[str, str]:
    """The user's form against the two usual ones, for as many axes as were kept, or else for two."""
    size = len(frame.mean)
    space, time, _ = frame.signature
    if size == 1:
        return {"text": "With one column, every form gives the same direction."}
    if size > MOST_COMPARED_COLUMNS:
        return {"text": f"Forms are compared here for up to {MOST_COMPARED_COLUMNS:,} columns."}
    forms: dict[str, FormLike] = {"euclidean": "euclidean"}
    text = ""
    if deviations(frame).all():
        forms["standardized"] = "standardized"
    else:
        text = "A column is constant, so there is no standardized form. "
    if time or not space:
        text += "This report's form measures no distances, so no loss can judge it. "
        text += _resemblance(problem, frame, list(forms))
        if len(forms) > 1:
            text += "The comparison below is among the others. "
    elif not isinstance(problem.form, str):
        forms = {"this report's form": problem.form, **forms}
    if len(forms) < 2:
        return {"text": f"{text}That leaves nothing to compare."}
    count = len(frame._kept) if 0 < len(frame._kept) < size else min(2, size - 1, space or 2)
    weights, center = problem.averaging["weights"], problem.averaging["center"]
    try:
        with warnings.catch_warnings(action="ignore", category=PCAWarning):  # its remarks say the same
            comparison = metric.compare(problem.data, forms, count, weights=weights, center=center)
    except PCAError as error:
        return {"text": f"The forms could not be compared: {error}"}
    return {"text": text, "html": comparison._repr_html_()}


def _resemblance(problem: Problem, frame: Frame, forms: list[Any]) -> str:
    """Any form's scores can be compared: f(x) has the covariance λ f(v) with the score on an axis v."""
    frame = selection.whole(frame)
    leading = selection.leading(frame)
    if not leading:
        return ""
    place = leading[0]
    [coaxis] = selection.coaxes_at(frame, [place])
    variance = frame.variances[place]
    found = []
    for form in forms:
        other = numeric.pca(problem.data, form, **problem.averaging)
        size = abs(coaxis @ selection.axes_at(other, [0])[:, 0]) * np.sqrt(other.variances[0] / variance)
        found.append(f"{size:.3f} with those on the first {form} axis")
    kind = frame.kinds[place]
    return f"The scores on its leading {kind} axis have a correlation of size {' and '.join(found)}. "


def _is_small(problem: Problem) -> bool:
    values, weights = problem.table.values, problem.averaging["weights"]
    if values.shape[1] > MOST_DERIVED_COLUMNS or values.size > MOST_DERIVED_ENTRIES:
        return False
    # A longer float may be the rounding of what was typed, such as 1/3, and its derivation another problem's.
    floats = [x for x in (*values.flat, *np.ravel(weights)) if isinstance(x, np.inexact)]
    parts = [float(str(part)) for x in floats for part in (x.real, x.imag)]
    return all(abs(x) < LARGEST_WHOLE_FLOAT and float(f"{x:.{MOST_DERIVED_DIGITS}g}") == x for x in parts)


def _derivation(analysis: Analysis) -> dict[str, str]:
    problem = analysis.problem
    if not (analysis.explanation or _is_small(problem)):
        limits = f"{MOST_DERIVED_COLUMNS} columns and {MOST_DERIVED_ENTRIES} short decimals"
        return {"text": f"It is written out for up to {limits}, or on request, with --explain."}
    from pcatheory.explanation import explain  # only now, since sympy is slow to load

    try:
        explanation = analysis.explanation or explain(problem.data, problem.form, **problem.averaging)
        return {"html": explanation.html()}
    except PCAError as error:
        return {"text": f"It is left out: {error}"}
