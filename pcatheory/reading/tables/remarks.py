"""What is worth saying about a table once it is read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory._support.text import counted
from pcatheory.reading.quotes import listed, quote
from pcatheory.reading.tables.cells import SUMMARY
from pcatheory.reading.tables.options import Options

MOST_SUMMARIES = 12
# A total in a file is rounded as it was printed, often to six digits.
ROUNDING = 1e-5


def before_summary(labels: Sequence[str], names: Sequence[str], count: int) -> tuple[int, list[str]]:
    """How many rows come before the closing totals. In a matrix, a row named like a column is no total."""
    end, columns = count, {name.casefold() for name in names} if count == len(names) else set()
    for place in range(len(labels) - 1, 1, -1)[:MOST_SUMMARIES]:
        label = labels[place]
        if not (match := SUMMARY.fullmatch(label)) or label.casefold() in columns or label in labels[:place]:
            break
        if match[1]:
            end = place
    remark = f"Left out {', '.join(map(quote, labels[end:]))} at the end, as a summary of the samples."
    return end, [remark] if end < count else []


def numbered(lead: str, noun: str, numbers: Sequence[int]) -> list[str]:
    return [f"{lead} {noun}{'s' if len(numbers) > 1 else ''} {listed(numbers)}."] if numbers else []


def described(table: Table, said: list[str], noun: str, dropped: list[int], options: Options) -> Table:
    """The table with all its remarks. `dropped` are the lines or rows, as `noun` says, that had a gap."""
    count, width = table.values.shape
    if not count:
        raise PCAError("every sample has a missing value." if dropped else "there is no row of numbers.")
    verb, noun = ("Transposed to", "column") if options.samples_in_columns else ("Read", noun)
    names = f": {listed(table.columns)}" if table.columns else ", without names"
    size = f"{verb} {counted(count, 'row')} of {counted(width, 'column')}{names}."
    gaps = numbered(f"Dropped {len(dropped)} for missing values:", noun, dropped)
    counters = () if options.columns else _counters(table, len(dropped))
    return replace(table, description="\n".join([size, *said, *gaps, *counters, *_kept_summaries(table)]))


def _counters(table: Table, gaps: int) -> Iterator[str]:
    count, width = table.values.shape
    if count < (3 if table.columns else 5) or width < 2:
        return
    for position, column in enumerate(table.values.T):
        # The ends rule out most columns, and the first steps nearly all the rest.
        first, last = column[[0, -1]].tolist()
        if last - first + 1 in (count, count + gaps) and set(np.diff(column[:1000])) <= {*range(1, gaps + 2)}:
            name = quote(table.columns[position]) if table.columns else position + 1
            yield f"Column {name} only counts the rows. If it is not data, leave it out with --exclude."


def _kept_summaries(table: Table) -> Iterator[str]:
    """Rows that may be summaries, but not so surely as to be left out."""
    count, width = table.values.shape
    advice = "If it is not a sample, remove it from the file."
    if table.labels and count != width and (match := SUMMARY.fullmatch(table.labels[0])) and match[1]:
        yield f"The first row is labeled {quote(table.labels[0])}. {advice}"
    if count > max(4, width) and table.values[-1].any():
        for name, factor in (("sum", 1), ("mean", count - 1)):
            if all(_is_sum(column[:-1], column.item(-1) * factor) for column in table.values.T):
                yield f"The last row is the {name} of the others. {advice}"


@np.errstate(all="ignore")
def _is_sum(terms: Array, total: complex) -> bool:
    return bool(abs(terms.sum() - total) <= (0 if terms.dtype == object else ROUNDING * abs(total)) < np.inf)
