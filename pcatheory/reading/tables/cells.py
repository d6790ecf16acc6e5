"""Rows of text cells, and what one cell or one column looks like."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from numbers import Real
from typing import NamedTuple

from pcatheory.reading.numerals import is_number
from pcatheory.reading.quotes import quote

DASHES = frozenset({"-", "--", "–", "—"})
# As R, pandas, databases, spreadsheets, Eurostat and people write that there is no value.
MISSING = DASHES.union(
    {"", "NA", "N/A", "n/a", "na", "n.a.", "<NA>", "NaN", "nan", "-nan", "NAN", "NULL", "null", "None"},
    {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "?", ".", "..", ":"},
    (f":{space}{flag}" for space in ("", " ") for flag in "bcdenpuz"),
)
# It stands in a workbook's cell for a formula without a result, and counts as a number until it is read.
UNCALCULATED = "=…"
# The labels of closing rows. Max may be a person, so only the first group is sure.
SUMMARY = re.compile(
    r"(?:((?:grand )?totals?|sum|mean|average|avg|summe|gesamt|mittelwert)"
    r"|s[de]|st(d|d?\.? ?dev|andard deviation)\.?|var(iance)?|median|(min|max)(imum)?|count|n):?",
    re.IGNORECASE,
)
_TRIMMINGS = re.compile(r"[\s;\[\](){}<>~$€£%]+")


class Row(NamedTuple):
    """`line` counts from 1 in the file. `opening` is the first character of the line."""

    line: int
    cells: Sequence[str]
    comment: bool = False
    opening: str = ""

    def __str__(self) -> str:
        return f"line {self.line}, {quote(' '.join(self.cells))}"

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    @property
    def reach(self) -> int:
        """The number of cells, without the empty ones at the end."""
        return next((count for count in range(len(self.cells), 0, -1) if self.cells[count - 1]), 0)

    @property
    def numerals(self) -> int:
        return sum(map(is_numeral, self.cells))

    def padded(self, width: int) -> "Row":
        return self._replace(cells=[*self.cells, *[""] * (width - len(self.cells))])


def as_text(value: object, mark: str = ".") -> str:
    """A value from a workbook or an array as a cell. The float 1.0 is 1, and NaN is empty."""
    if isinstance(value, Real):
        return str(value).removesuffix(".0").replace(".", mark).replace("nan", "")
    return str(value).strip()


@lru_cache(maxsize=2**15)
def is_numeral(cell: str) -> bool:
    """Whether the cell can only be meant as a number. A bare i is as likely to be a name."""
    return cell == UNCALCULATED or (not cell.isalpha() and is_number(cell))


def numeric_positions(rows: Sequence[Row], width: int) -> set[int]:
    """A quarter is enough: a column with typos must be reported, and not be left out as text."""
    neutral = MISSING | {"i", "j"}
    columns = zip(range(width), zip_longest(*(row.cells for row in rows), fillvalue=""), strict=False)
    filled = ((at, [cell for cell in column if cell not in neutral]) for at, column in columns)
    return {at for at, cells in filled if 4 * sum(map(_is_meant_as_number, cells)) >= len(cells) > 0}


def _is_meant_as_number(cell: str) -> bool:
    """True also of '5%', '<0.1', '[1' and '1 2', which cannot be read but are not text either."""
    if is_numeral(cell) or cell.lstrip("+-").lower() in ("inf", "infinity"):
        return True
    pieces = [piece for piece in _TRIMMINGS.split(cell) if piece]
    return bool(pieces) and all(map(is_numeral, pieces))
