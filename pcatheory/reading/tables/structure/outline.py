"""Where the table lies among a file's rows: its width, its header, and the titles and notes around it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import clean, quote
from pcatheory.reading.tables.cells import MISSING, Row, is_numeral, numeric_positions
from pcatheory.reading.tables.structure.header import find_header

SAMPLE_ROWS = 2000

_WORD = re.compile(r"[^\W\d_]+")
_NOTE = re.compile(r"```|[#*†]+ ?[^\W\d]|[^\W\d][\w ]*:(\s|$)")
# A number with one slip in it, such as 5o or 5;6, and not a date.
_GARBLED = re.compile(r"(?!\d+[-./]\d+[-./]\d\d)[-+−(]?[.,]?\d[\W\d]*\w?[\W\d]*")


@dataclass(frozen=True)
class Outline:
    """Positions count from 0. A row has at least `least` cells, and nothing after `width` of them."""

    width: int
    least: int
    numeric: frozenset[int]
    names: tuple[str, ...] = ()
    header_line: int = 0
    first_line: int = 0
    # Of a transposed table only: the line of the file that each column was.
    lines: tuple[int, ...] = ()

    def fits(self, row: Row) -> bool:
        return self.least <= len(row.cells) and row.reach <= self.width

    def name(self, position: int) -> str:
        return (self.names[position] if self.names else "") or f"column {position + 1}"

    def place(self, row: Row, position: int) -> str:
        name = f" ({quote(self.names[position])})" if self.names and self.names[position] else ""
        if self.lines:
            return f"line {self.lines[position]}{name}, column {row.line}"
        return f"line {row.line}, column {position + 1}{name}"

    def index(self, rows: Sequence[Row]) -> list[int]:
        """The leading columns without a name, which is how pandas and R write the rows' labels."""
        unnamed = (re.fullmatch(r"(Unnamed: \d+(\.\d+)?)?", name) for name in self.names)
        count = next((position for position, match in enumerate(unnamed) if not match), 0)
        return [position for position in range(count) if any(row.cell(position) for row in rows)]

    def is_note(self, row: Row) -> bool:
        """Whether a row is prose, as against data with a fault in it."""
        filled = {position: cell for position, cell in enumerate(row.cells) if cell}
        if not filled or self.lines:
            return False
        position, first = next(iter(filled.items()))
        if first in MISSING or is_numeral(first) or (len(first) < 40 and _GARBLED.fullmatch(first)):
            return False
        if len(filled) == 1 and (position in self.numeric or not self.fits(row)):
            return self.width > 1 or len(_WORD.findall(first)) > 1 or bool(_NOTE.match(first))
        if len(filled) == 1:
            return len(_WORD.findall(first)) > 2 or bool(_NOTE.match(first))
        if self.fits(row) and position not in self.numeric:
            return False
        misplaced = (cell for at, cell in filled.items() if at in self.numeric or at >= self.width)
        words = sum(
            len(_WORD.findall(cell)) for cell in misplaced if cell not in MISSING and not is_numeral(cell)
        )
        has_numbers = self.fits(row) and any(map(is_numeral, row.cells))
        return bool(_NOTE.match(first)) or (words > 1 and not has_numbers)

    def data(self, rows: Sequence[Row]) -> list[Row]:
        """The rows from the first sample on, without comments or the notes at the end."""
        below = [row for row in reversed(rows) if row.line >= self.first_line and not row.comment]
        return list(dropwhile(self.is_note, below))[::-1]


def find_outline(rows: Sequence[Row], header: bool | None, spaced: bool) -> Outline:
    """`spaced` says that spaces separate the cells, so that any title falls apart into several."""
    rows = rows[:SAMPLE_ROWS]
    rough, core = _rough_outline([row for row in rows if not row.comment])
    above = [row for row in rows if row.line < core[0].line]
    named, last_line = find_header(above, core, rough.numeric, rough.width, header, spaced)
    below = (row for row in rows if row.line > last_line and not row.comment)
    first = next((row for row in below if named or row.line >= core[0].line or not rough.is_note(row)), None)
    if first is None:
        raise PCAError("there is a header, but no row of numbers below it.")
    data = replace(rough, first_line=first.line).data(rows)
    width = max(rough.width, named.reach if named else 0)
    return Outline(
        width,
        least=max(rough.least, named.reach if named else 0),
        numeric=frozenset(numeric_positions(data, width)),
        names=tuple(clean(named.cell(position)) for position in range(width)) if named else (),
        header_line=named.line if named else 0,
        first_line=first.line,
    )


def _rough_outline(rows: Sequence[Row]) -> tuple[Outline, list[Row]]:
    """The shape that most of the numbers are in, and the rows of that shape from the first sure sample on."""
    counts = [sum(map(is_numeral, row.cells)) for row in rows]
    if not rows:
        raise PCAError("there is no table: it is empty.")
    if not any(counts):
        last = rows[-1]
        raise PCAError(f"there is no row of numbers; line {last.line} has {quote(' '.join(last.cells))}.")
    votes: Counter[int] = Counter()
    for row, count in zip(rows, counts, strict=True):
        votes[len(row.cells)] += count or row.reach
    numbered = [row for row, count in zip(rows, counts, strict=True) if count]
    width = max({len(row.cells) for row in numbered}, key=lambda length: (votes[length], length))
    usual = [row for row in numbered if len(row.cells) == width]
    outline = Outline(width, max(row.reach for row in usual), frozenset(numeric_positions(usual, width)))
    found_in = {row.line: sum(is_numeral(row.cell(at)) for at in outline.numeric) for row in numbered}
    enough = min(len(outline.numeric) // 2 + 1, max(found_in[row.line] for row in usual))
    core = dropwhile(lambda row: found_in[row.line] < enough, filter(outline.fits, numbered))
    return outline, list(core)


def transposed(outline: Outline, rows: Sequence[Row]) -> tuple[Outline, list[Row]]:
    """Each column of numbers as a row. The first column of text gives the names, the header the labels."""
    index = outline.index(rows)
    filled = [at for at in range(outline.width) if any(row.cell(at) not in MISSING for row in rows)]
    text = [at for at in filled if at in index or at not in outline.numeric]
    names = tuple(clean(row.cell(text[0])) for row in rows) if text else ()
    lines = tuple(row.line for row in rows)
    samples = [Row(at + 1, [row.cell(at) for row in rows]) for at in filled if at not in text]
    numeric = frozenset(numeric_positions(samples[:SAMPLE_ROWS], len(rows)))
    if outline.names:
        # The labels go last, so that positions count the file's rows of data.
        samples = [Row(row.line, [*row.cells, outline.name(row.line - 1)]) for row in samples]
        lines = (*lines, outline.header_line)
        if names:
            names = (*names, "the header")
    return Outline(len(lines), len(lines), numeric, names, outline.header_line, lines=lines), samples
