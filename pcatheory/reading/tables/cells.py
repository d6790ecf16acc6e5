"""Rows of text cells, and what one cell or one column looks like."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pcatheory.reading.numerals import is_number

# As R, pandas, databases, spreadsheets and people write that there is no value.
MISSING = frozenset(
    {"", "NA", "N/A", "n/a", "na", "n.a.", "<NA>", "NaN", "nan", "-nan", "NAN", "NULL", "null", "None"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "-", "--", "–", "—", "?", ".", ".."}
)

_TRIMMINGS = re.compile(r"[\s;\[\](){}<>~$€£%]+")


class Row(NamedTuple):
    """`line` counts from 1 in the file. `opening` is the first character of the line."""

    line: int
    cells: Sequence[str]
    comment: bool = False
    opening: str = ""

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    @property
    def reach(self) -> int:
        """The number of cells, without the empty ones at the end."""
        return next((count for count in range(len(self.cells), 0, -1) if self.cells[count - 1]), 0)


@lru_cache(maxsize=2**15)
def is_numeral(cell: str) -> bool:
    """Whether the cell can only be meant as a number. A bare i is as likely to be a name."""
    return not cell.isalpha() and is_number(cell)


def numeric_positions(rows: Sequence[Row], width: int) -> list[int]:
    return [position for position in range(width) if _holds_numbers(row.cell(position) for row in rows)]


def _holds_numbers(column: Iterable[str]) -> bool:
    """A quarter is enough: a column with typos must be reported, and not be left out as text."""
    cells = [cell for cell in column if cell not in MISSING and cell not in ("i", "j")]
    return bool(cells) and 4 * sum(map(_is_meant_as_number, cells)) >= len(cells)


def _is_meant_as_number(cell: str) -> bool:
    """True also of '5%', '<0.1', '[1' and '1 2', which cannot be read but are not text either."""
    if is_numeral(cell) or cell.lstrip("+-").lower() in ("inf", "infinity"):
        return True
    pieces = [piece for piece in _TRIMMINGS.split(cell) if piece]
    return bool(pieces) and all(map(is_numeral, pieces))
