"""One analysis as a page to hand in."""

import base64
import warnings
from collections.abc import Sequence
from functools import partial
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
from pcatheory.core.frame import Frame, deviations
from pcatheory.display import figures, questions
from pcatheory.display.analysis import Analysis
from pcatheory.display.axes_table import AxesTable
from pcatheory.display.pages import fill, short_name
from pcatheory.display.plots import selection
from pcatheory.display.problem import Problem
from pcatheory.display.tables import fold, paged
from pcatheory.numeric.conversion import in_floats
from pcatheory.numeric.layer import FLOATS

FIRST_ROWS, MOST_UPRIGHT_COLUMNS, MOST_OPEN_COLUMNS = 5, 8, 20
IN_FULL = "For the rest, run the command at the end of this page with --all or --json."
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
    frame = in_floats(analysis.frame)
    names = frame._names
    pictures = [
        (_picture(name, frame, problem.samples, problem.groups), CAPTIONS[name])
        for name in figures.fitting_pictures(frame, problem.samples)
    ]
    if applied:
        applied = short_name(applied[0]), applied[1]
        if len(frame._kept):
            caption = f"The rows of {applied[0]}, in the same frame."
            pictures.append((_picture("scores", frame, applied[1], ()), caption))
    counts = questions.axis_counts(problem, frame)
    return fill(
        "report.html",
        problem=problem,
        title=short_name(problem.name),
        first_rows=_first_rows(problem, names),
        columns=_table(
            np.column_stack([frame.mean, deviations(frame)]), names, ["mean", "standard deviation"]
        ),
        signature=frame.signature,
        form=_form_table(frame, names),
        axes=_axes(analysis),
        notes=[*(f"Warning: {text}" for text in analysis.warnings), analysis.verdict],
        unit=selection.unit_name(frame),
        counts=counts,
        odd=questions.odd_rows(problem, frame, None if analysis.was_cut else counts.get("chosen"), applied),
        pictures=pictures,
        comparison=_comparison(problem, frame),
        derivation=_derivation(analysis),
        command=command,
        version=version("pcatheory"),
    )


def _picture(name: str, frame: Frame, table: Table | None, groups: Sequence[str]) -> str:
    return base64.b64encode(figures.render([name], frame, table, "svg", groups)).decode()


def _table(values: Array, rows: Sequence[str], columns: Sequence[str], digits: int = 6) -> str:
    def cells(places: Array) -> list[list[str]]:
        numbers = FLOATS.read(Entries(values[places], "the table"))
        body = ([rows[k], *(layout.significant(x, digits) for x in numbers[k])] for k in places)
        return [["", *columns], *body]

    table = paged(cells, values.shape, IN_FULL)
    if len(columns) > MOST_OPEN_COLUMNS:
        return fold(f"The {len(rows):,} × {len(columns):,} matrix", table)
    return table


def _first_rows(problem: Problem, names: list[str]) -> str:
    """With a row for each column, they fit on a page however many columns there are."""
    table = problem.table
    if problem.is_covariance:
        return _table(table.values, names, names, digits=15)
    first = table.values[:FIRST_ROWS]
    labels = table.labels[:FIRST_ROWS] or [f"row {k + 1}" for k in range(len(first))]
    if len(names) > MOST_UPRIGHT_COLUMNS:
        return _table(first.T, names, labels, digits=15)
    return _table(first, labels, names, digits=15)


def _form_table(frame: Frame, names: list[str]) -> str:
    entries = frame.form._given.values
    if entries.ndim == 1:
        return _table(entries[:, None], names, ["diagonal of G"])
    return _table(entries, names, names)


def _axes(analysis: Analysis) -> dict[str, Any]:
    """A table with a row for each axis, and the matrices, which have a row for each column of the data."""
    table = AxesTable.of(analysis)
    found: dict[str, Any] = {"title": table.title, "remarks": table.remarks}
    if not len(table.places):
        return found
    heading, *body = zip(*table.spectrum(), strict=True)
    found["spectrum"] = paged(lambda rows: [heading, *(body[k] for k in rows)], (len(body), 4), IN_FULL)
    first = table.leading(MOST_OPEN_COLUMNS)
    shape = len(analysis.frame._names), len(first.places)
    found["matrices"] = {name: paged(partial(first.matrix, name), shape, IN_FULL) for name in table.headings}
    if len(first.places) < len(table.places):
        found["limit"] = f"These are the {len(first.places)} leading axes. {IN_FULL}"
    return found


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
    frame = frame._whole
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
