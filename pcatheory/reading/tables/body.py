"""Reading the rows cell by cell. This decides what a file means; `bulk` is only a faster way there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted
from pcatheory.reading.numerals import OTHER_MARK, is_number
from pcatheory.reading.quotes import clean, quote
from pcatheory.reading.tables.cells import MISSING, Row, is_numeral
from pcatheory.reading.tables.structure.outline import Outline
from pcatheory.reading.tables.structure.plan import Plan

MAX_EXACT_CELLS = 500_000


@dataclass
class Body:
    """The samples so far. `notes` are the rows of prose after them, which no sample may follow.

    `dropped` has, for each line with a missing value, the number of samples that were kept before it.
    """

    plan: Plan
    exact: bool
    drop_missing: bool
    values: NDArray[Any]
    labels: list[str] = field(default_factory=list)
    notes: list[Row] = field(default_factory=list)
    comments: list[int] = field(default_factory=list)
    dropped: dict[int, int] = field(default_factory=dict)

    def add_rows(self, rows: Iterable[Row]) -> None:
        samples: list[list[Any]] = []
        labels = []
        for row in rows:
            if (sample := self.sample(row, len(samples))) is not None:
                samples.append(sample)
                if self.plan.label is not None:
                    labels.append(row.cell(self.plan.label))
            if self.exact:
                check_exact_size((len(self.values) + len(samples)) * len(self.plan.chosen))
        if samples:
            self.append(np.array(samples, dtype=object if self.exact else None), labels)

    def append(self, block: NDArray[Any], labels: Sequence[str]) -> None:
        count = len(self.values)
        self.values = self.values.astype(np.result_type(self.values, block), copy=False)
        # Growing in place, where joining the blocks at the end would hold the table twice.
        self.values.resize((count + len(block), block.shape[1]), refcheck=False)
        self.values[count:] = block
        cleaned = {label: clean(label) for label in set(labels)}
        self.labels += map(cleaned.__getitem__, labels)

    def sample(self, row: Row, waiting: int) -> list[Any] | None:
        """The row's numbers, or `None` if it is left out. `waiting` earlier ones are not yet appended."""
        if row.comment:
            self.comments.append(row.line)
            return None
        try:
            numbers = self._numbers(row)
        except PCAError:
            if not self.plan.outline.is_note(row):
                self.refuse_notes()
                raise
            self.notes.append(row)
            return None
        self.refuse_notes()
        if numbers is None:
            self.dropped[row.line] = len(self.values) + waiting
        return numbers

    def refuse_notes(self) -> None:
        """The table goes on, so what looked like a note was a faulty row."""
        if self.notes:
            self._numbers(self.notes[0])

    def _numbers(self, row: Row) -> list[Any] | None:
        outline = self.plan.outline
        check_width(outline, row)
        for position in self.plan.empty:
            if is_numeral(row.cell(position)):
                raise PCAError(
                    f"{outline.place(row, position)}: {quote(row.cell(position))} is in a column that starts "
                    "empty. Choose with --columns, and use --drop-missing if this one is among them."
                )
        numbers = [self._number(row, position) for position in self.plan.chosen]
        return None if self.drop_missing and any(number is None for number in numbers) else numbers

    def _number(self, row: Row, position: int) -> Any:
        cell = row.cell(position)
        if cell in MISSING and self.drop_missing:
            return None
        try:
            if cell in MISSING:
                raise PCAError(f"the value is missing ({quote(cell)})." if cell else "the value is missing.")
            return self.plan.number(cell, position, self.exact)
        except PCAError as error:
            raise PCAError(
                f"{self.plan.outline.place(row, position)}: {error}{self._remedy(row, cell)}"
            ) from None

    def _remedy(self, row: Row, cell: str) -> str:
        outline, other = self.plan.outline, OTHER_MARK[self.plan.mark]
        if is_number(cell, self.plan.mark):
            return ""
        if is_number(cell, other):
            return f" If the decimal mark is '{other}', use --decimal {other}"
        remedy = " Use --drop-missing to leave such samples out" if cell in MISSING else " Correct it"
        first = not outline.names and row.line == outline.first_line
        header = " If this line names the columns, use --header." if first else ""
        return f"{remedy}, or choose other columns with --columns.{header}"


def check_width(outline: Outline, row: Row) -> None:
    if not outline.fits(row):
        if row.reach > outline.width:
            count, expected = row.reach, outline.width
        else:
            count, expected = len(row.cells), outline.least
        hint = " If commas are decimal marks, use --decimal ," if {count, expected} == {1, 2} else ""
        raise PCAError(
            f"line {row.line}, {quote(' '.join(row.cells))}, has {counted(count, 'cell')} "
            f"where the table has {expected}.{hint}"
        )


def check_exact_size(cells: int) -> None:
    if cells > MAX_EXACT_CELLS:
        raise PCAError(f"an exact reading is limited to {MAX_EXACT_CELLS:,} numbers. Read it as floats.")
