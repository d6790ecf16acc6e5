"""What is worth saying about a table once it is read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcatheory._support.table import Table
from pcatheory._support.text import counted
from pcatheory.reading.quotes import listed, quote

_SUMMARY = re.compile(r"((grand )?totals?|sum|mean|average|avg|summe|gesamt|mittelwert):?", re.IGNORECASE)
# Max may be a person, so these count only below one of those.
_STATISTIC = re.compile(
    r"(s[de]|st(d|d?\.? ?dev|andard deviation)\.?|var(iance)?|median|(min|max)(imum)?|count|n):?",
    re.IGNORECASE,
)
MOST_SUMMARIES = 12
# A total in a file is rounded as it was printed, often to six digits.
SUM_TOLERANCE = 1e-5


def without_summary(table: Table) -> tuple[Table, list[str]]:
    """Closing rows of totals are no samples. In a matrix, a row named like a column is one."""
    labels, end = table.labels, len(table.labels)
    names = {name.casefold() for name in table.columns} if len(labels) == len(table.columns) else set()
    for place in range(len(labels) - 1, 1, -1)[:MOST_SUMMARIES]:
        label = labels[place]
        is_sure = _SUMMARY.fullmatch(label)
        if not (is_sure or _STATISTIC.fullmatch(label)):
            break
        if label.casefold() in names or label in labels[:place]:
            break
        if is_sure:
            end = place
    if end == len(labels):
        return table, []
    remark = f"Left out {', '.join(map(quote, labels[end:]))} at the end, as a summary of the samples."
    return replace(table, values=table.values[:end], labels=labels[:end]), [remark]


def size_remark(table: Table, transposed: bool) -> str:
    count, width = table.values.shape
    names = f": {listed(table.columns)}" if table.columns else ", without names"
    verb = "Transposed to" if transposed else "Read"
    return f"{verb} {counted(count, 'row')} of {counted(width, 'column')}{names}."


def numbered(lead: str, noun: str, numbers: Sequence[int]) -> list[str]:
    return [f"{lead} {noun}{'s' if len(numbers) > 1 else ''} {listed(numbers)}."] if numbers else []


def dropped(noun: str, numbers: Sequence[int]) -> list[str]:
    return numbered(f"Dropped {len(numbers)} for missing values:", noun, numbers)


def counting_columns(table: Table, gaps: int) -> Iterator[str]:
    count, width = table.values.shape
    if count < (3 if table.columns else 5) or width < 2:
        return
    for position, column in enumerate(table.values.T):
        # The ends rule out most columns without a pass over them.
        first, last = column[[0, -1]].tolist()
        expected = first + count - 1
        if last in (expected, expected + gaps) and _rises_by_ones(column[: 10**5].tolist()):
            name = quote(table.columns[position]) if table.columns else position + 1
            yield f"Column {name} only counts the rows. If it is not data, leave it out with --columns."


def _rises_by_ones(column: list[complex]) -> bool:
    """Whole numbers that increase, which between the right ends leaves no room for a longer step."""
    if not all(isinstance(entry, int | float) and abs(entry) < 2**53 for entry in column):
        return False
    numbers = np.array(column)
    return bool((numbers % 1 == 0).all() and (np.diff(numbers) > 0).all())


def kept_summaries(table: Table) -> Iterator[str]:
    """Rows that may be summaries, but not so surely as to be left out."""
    count, width = table.values.shape
    advice = "If it is not a sample, remove it from the file."
    if table.labels and count != width and _SUMMARY.fullmatch(table.labels[0]):
        yield f"The first row is labeled {quote(table.labels[0])}. {advice}"
    if count > max(4, width) and table.values[-1].any():
        for name, factor in (("sum", 1), ("mean", count - 1)):
            if all(_ends_in_its_sum(column, factor) for column in table.values.T):
                yield f"The last row is the {name} of the others. {advice}"


def _ends_in_its_sum(column: NDArray[Any], factor: int) -> bool:
    with np.errstate(all="ignore"):
        total = column[:-1].sum()
        last = column.item(-1) * factor
        if column.dtype == object:
            return bool(total == last)
        return bool(np.isclose(total, last, rtol=SUM_TOLERANCE, atol=0))
