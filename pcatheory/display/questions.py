"""The report's answers to two questions: how many axes to keep, and which rows are odd."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError, PCAWarning
from pcatheory._support.layout import significant
from pcatheory._support.table import Table
from pcatheory._support.text import counted
from pcatheory.analysis import Outliers, how_many, outliers
from pcatheory.analysis.axis_counts import ASSUMPTIONS, broken_stick
from pcatheory.analysis.control_limits import caveat, fewest_samples
from pcatheory.analysis.inputs import FEWEST_ROWS
from pcatheory.display.plots import selection
from pcatheory.display.problem import Problem
from pcatheory.display.tables import paged
from pcatheory.numeric.frame import NumericFrame

RULES = {
    "parallel": "Parallel analysis",
    "broken_stick": "Broken stick",
    "cross_validated": "Cross-validation",
}
# Parallel analysis does a hundred PCAs. So it gets a random part of the rows of a larger table.
MOST_ENTRIES, LEAST_ROWS, MOST_COLUMNS = 300_000, 100, 20_000
LEVEL = 0.99


def axis_counts(problem: Problem, frame: NumericFrame) -> dict[str, Any]:
    """`counts` has each rule that applies, with what it assumes. `chosen` is the middle one of them."""
    if frame._solution.form.is_indefinite:
        text = (
            "Under this form, space and time axes do not compete for one variance, so no single count is "
            "right. The cumulative shares above say how much of each kind the axes hold."
        )
        return {"text": text}
    try:
        found, text = _counts(problem, frame)
    except PCAError as error:
        return {"text": f"The axes could not be counted: {error}"}
    chosen = sorted(found.values())[len(found) // 2]
    verdict = f"keep {counted(chosen, 'axis', 'axes')}" if chosen else "no axis stands out"
    if len(set(found.values())) > 1:
        lead = f"The rules disagree, as they often do. By the middle one, {verdict}."
    else:
        lead = f"By {'all three rules' if len(found) > 1 else 'the broken stick'}, {verdict}."
    if found.get("parallel") == 0 < found["broken_stick"]:
        lead += (
            " A large share does not count for parallel analysis if it belongs to one column alone. "
            "If that column's unit is to blame, try --form standardized."
        )
    counts = [(RULES[name], count, ASSUMPTIONS[name]) for name, count in found.items()]
    return {"text": f"{lead} {text}", "counts": counts, "chosen": chosen}


def _counts(problem: Problem, frame: NumericFrame) -> tuple[dict[str, int], str]:
    rows = problem.table.values
    count, width = rows.shape
    rank = None if problem.is_covariance else count - int(problem.averaging["center"])
    stick = {"broken_stick": broken_stick(frame, rank)}  # it always has all the rows
    if problem.is_covariance or not _is_plain(problem) or count < FEWEST_ROWS:
        return stick, f"The other rules need at least {FEWEST_ROWS} rows, centered and of equal weight."
    if width > MOST_COLUMNS:
        return stick, f"The other rules are applied here for up to {MOST_COLUMNS:,} columns."
    text, most = "", max(LEAST_ROWS, MOST_ENTRIES // width)
    if count > most:
        rows = rows[np.sort(np.random.default_rng(0).choice(count, most, replace=False))]
        text = f"Parallel analysis and cross-validation used a random {most:,} of the {count:,} rows."
    with warnings.catch_warnings(action="ignore", category=PCAWarning):  # the fit has given them already
        return vars(how_many(rows, frame.form)) | stick, text


def _is_plain(problem: Problem) -> bool:
    return problem.averaging["weights"] is None and problem.averaging["center"]


def odd_rows(
    problem: Problem, frame: NumericFrame, chosen: int | None, applied: tuple[str, Table] | None
) -> dict[str, Any]:
    """With the `chosen` number of axes, or else with the frame's own."""
    if problem.is_covariance and not applied:
        return {"text": "A covariance has no rows. Give some with --apply, to see which of them are odd."}
    kept = frame._varying
    if chosen is not None:
        kept = kept._only(np.sort(kept._kept[selection.by_variance(kept)[: max(chosen, 1)]]))
    if not len(frame._whole._varying._kept):
        return {"text": "The data do not vary as this form sees them, so no row stands out."}
    count = len(problem.table.values)
    is_sample = not problem.is_covariance and _is_plain(problem) and problem.averaging["ddof"] == 1
    samples = count if is_sample and count >= fewest_samples(len(kept._kept)) else None
    lists = []
    try:
        if problem.samples:
            found = outliers(kept, problem.samples, level=LEVEL, samples=samples)
            numbers = np.delete(np.arange(count + len(problem.dropped)), list(problem.dropped)) + 1
            columns: dict[str, Sequence[str]] = {"label": problem.table.labels, "group": problem.groups}
            lists.append(_odd_list("the data", found, numbers, columns))
        if applied:
            name, rows = applied
            found = outliers(kept, rows, level=LEVEL, samples=samples, new=True)
            lists.append(_odd_list(name, found, np.arange(len(rows.values)) + 1, {"label": rows.labels}))
    except PCAError as error:
        return {"text": f"They could not be found: {error}"}
    axes = counted(len(kept._kept), "leading axis", "leading axes")
    return {
        "text": f"The rows are judged here with {axes}. To use another number, give --keep.",
        "caveat": f"{caveat(LEVEL)} With few rows, the limit of Q is rough.",
        "lists": lists,
    }


def _odd_list(
    name: str, found: Outliers, numbers: Array, columns: dict[str, Sequence[str]]
) -> dict[str, str]:
    if columns.get("group") == columns["label"]:
        del columns["label"]
    columns = {heading: column for heading, column in columns.items() if column}
    statistics = {"T²": (found.t2, found.t2_limit), "Q": (found.q, found.q_limit)}
    statistics = {letter: pair for letter, pair in statistics.items() if pair[1]}

    def cells(places: Array) -> list[list[str]]:
        rows = [["row", *columns, *statistics, "past the limit of"]]
        for k in found.odd[places]:
            figures = [significant(values[k], 4) for values, _ in statistics.values()]
            past = " and ".join(letter for letter, (values, limit) in statistics.items() if values[k] > limit)
            rows.append([str(numbers[k]), *(column[k] for column in columns.values()), *figures, past])
        return rows

    limits = ", ".join(f"{letter} = {significant(limit, 4)}" for letter, (_, limit) in statistics.items())
    part = f"{len(found.odd):,} of {counted(len(numbers), 'row')}"
    text = f"In {name}, {part} exceeded a {LEVEL:.0%} limit ({limits})."
    rest = "In Python, pcatheory.analysis.outliers gives them all."
    return {"text": text, "html": paged(cells, (len(found.odd), 6), rest) if len(found.odd) else ""}
