"""Reading the rows cell by cell. This decides what a file means; `bulk` is only a faster way there."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcatheory._support.errors import PCAError
from pcatheory.reading.numerals import OTHER_MARK, is_number
from pcatheory.reading.quotes import clean, quote
from pcatheory.reading.tables.cells import MISSING, UNCALCULATED, Row, is_numeral
from pcatheory.reading.tables.options import Options
from pcatheory.reading.tables.structure.plan import Plan

MAX_EXACT_CELLS = 500_000


class Body:
    """The samples so far, which are the first `count` rows of `values`.

    `texts` has the cells of the labels and groups. `notes` are the rows of prose after the samples, which no
    sample may follow. `dropped` has the place among the samples of each line with a missing value.
    """

    def __init__(self, plan: Plan, options: Options, skipped: list[int]) -> None:
        self.plan, self.options, self.skipped = plan, options, skipped
        self.values: NDArray[Any] = np.empty((0, len(plan.chosen)), object if options.exact else float)
        self.count = 0
        self.texts: dict[Any, list[str]] = {at: [] for at in (plan.label, plan.group) if at is not None}
        self.notes: list[Row] = []
        self.dropped: dict[int, int] = {}

    def add_rows(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row.comment:
                self.skipped.append(row.line)
                continue
            try:
                numbers = self._numbers(row)
            except PCAError:
                if not self.plan.outline.is_note(row):
                    self._refuse_notes()
                    raise
                self.notes.append(row)
                continue
            if any(number is None for number in numbers):
                self._refuse_notes()
                self.dropped[row.line] = self.count + len(self.dropped)
            else:
                sample = np.array([numbers], object if self.options.exact else None)
                self.append(sample, [[clean(row.cell(position))] for position in self.texts])

    def reserve(self, count: int) -> None:
        """Make room for more samples. It costs nothing until it is used, and is faster than growing."""
        kept = self.values[: self.count]
        self.values = np.empty((self.count + count, kept.shape[1]), kept.dtype)
        self.values[: self.count] = kept

    def append(self, block: NDArray[Any], texts: Sequence[Sequence[str]]) -> None:
        self._refuse_notes()
        start, self.count = self.count, self.count + len(block)
        check_exact_size(self.count * block.shape[1], self.options)
        self.values = self.values.astype(np.result_type(self.values, block), copy=False)
        if self.count > len(self.values):
            # Growing in place, where joining the blocks at the end would hold the table twice.
            self.values.resize((self.count + self.count // 16, block.shape[1]), refcheck=False)
        self.values[start : self.count] = block
        for column, cells in zip(self.texts.values(), texts, strict=True):
            column += cells

    def _refuse_notes(self) -> None:
        """The table goes on, so what looked like a note was a faulty row."""
        if self.notes:
            self._numbers(self.notes[0])

    def _numbers(self, row: Row) -> list[Any]:
        self.plan.outline.check_width(row)
        for position in self.plan.empty:
            if is_numeral(cell := row.cell(position)):
                advice = "Choose with --columns, and use --drop-missing if this one is among them."
                place = self.plan.outline.place(row, position)
                raise PCAError(f"{place}: {quote(cell)} is in a column that starts empty. {advice}")
        return [self._number(row, position) for position in self.plan.chosen]

    def _number(self, row: Row, position: int) -> Any:
        cell = row.cell(position)
        if cell in MISSING and (self.options.drop_missing or self.options.matrix):
            return np.nan if self.options.matrix else None
        try:
            return self.plan.number(cell, position, self.options.exact)
        except PCAError as error:
            place = self.plan.outline.place(row, position)
            raise PCAError(f"{place}: {error}{self._remedy(row, cell)}") from None

    def _remedy(self, row: Row, cell: str) -> str:
        outline, other = self.plan.outline, OTHER_MARK[self.plan.mark]
        if is_number(cell, self.plan.mark) or cell == UNCALCULATED:
            return ""
        if is_number(cell, other):
            return f" If the decimal mark is '{other}', use --decimal {other}"
        remedy = " Use --drop-missing to leave such samples out" if cell in MISSING else " Correct it"
        first = not outline.names and row.line == outline.first_line
        header = " If this line names the columns, use --header." if first else ""
        return f"{remedy}, or choose other columns with --columns.{header}"


def check_exact_size(cells: int, options: Options) -> None:
    if options.exact and cells > MAX_EXACT_CELLS:
        raise PCAError(f"an exact reading is limited to {MAX_EXACT_CELLS:,} numbers. Read it as floats.")
