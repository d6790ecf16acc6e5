"""Where the table lies among a file's rows: its width, its header, and the titles and notes around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted
from pcatheory.reading.quotes import clean, quote
from pcatheory.reading.tables.cells import MISSING, SUMMARY, UNCALCULATED, Row, is_numeral, numeric_positions
from pcatheory.reading.tables.options import Options
from pcatheory.reading.tables.structure.header import find_header, is_subheader, names_an_index

SAMPLE_ROWS = 2000

_UNNAMED = re.compile(r"(Unnamed: \d+(\.\d+)?)?")
_WORD = re.compile(r"[^\W\d_]+")
_NOTE = re.compile(r"```|[#*†]+ ?[^\W\d]|[^\W\d][\w ]*:(\s|$)")
# A number with one slip in it, such as 5o or 5;6, and not a date.
_GARBLED = re.compile(r"(?!\d+[-./]\d+[-./]\d\d)[-+−(]?[.,]?\d[\W\d]*\w?[\W\d]*")


@dataclass(frozen=True)
class Outline:
    """Positions count from 0. A row has at least `least` cells, and nothing after `width` of them.

    The first `index` columns hold the rows' labels, as pandas and R write them, even if those are numbers.
    """

    width: int
    least: int
    numeric: set[int]
    names: tuple[str, ...] = ()
    index: int = 0
    header_line: int = 0
    first_line: int = 0
    # Of a transposed table only: the line of the file that each column was.
    lines: tuple[int, ...] = ()

    def fits(self, row: Row) -> bool:
        return self.least <= len(row.cells) and row.reach <= self.width

    def check_width(self, row: Row) -> None:
        if not self.fits(row):
            count = row.reach if row.reach > self.width else len(row.cells)
            expected = self.width if count > self.width else self.least
            hint = " If commas are decimal marks, use --decimal ," if {count, expected} == {1, 2} else ""
            raise PCAError(f"{row}, has {counted(count, 'cell')} where the table has {expected}.{hint}")

    def name(self, position: int) -> str:
        if self.lines and self.lines[position] == self.header_line:
            return "the header"
        return (self.names[position] if self.names else "") or f"column {position + 1}"

    def place(self, row: Row, position: int) -> str:
        name = f" ({quote(self.names[position])})" if self.names and self.names[position] else ""
        if self.lines:
            return f"line {self.lines[position]}{name}, column {row.line}"
        return f"line {row.line}, column {position + 1}{name}"

    def is_note(self, row: Row) -> bool:
        """Whether a row is prose, as against data with a fault in it."""
        filled = {position: cell for position, cell in enumerate(row.cells) if cell}
        if not filled or self.lines:
            return False
        position, first = next(iter(filled.items()))
        if first in MISSING or is_numeral(first) or (len(first) < 40 and _GARBLED.fullmatch(first)):
            return False
        if UNCALCULATED in row.cells and SUMMARY.fullmatch(first):
            return True
        is_marked = bool(_NOTE.match(first))
        if len(filled) == 1 and (position in self.numeric or not self.fits(row)):
            return is_marked or self.width > 1 or len(_WORD.findall(first)) > 1
        if len(filled) == 1:
            return is_marked or len(_WORD.findall(first)) > 2
        if self.fits(row) and position not in self.numeric:
            return False
        misplaced = (cell for at, cell in filled.items() if at in self.numeric or at >= self.width)
        prose = " ".join(cell for cell in misplaced if cell not in MISSING and not is_numeral(cell))
        return is_marked or (len(_WORD.findall(prose)) > 1 and not (self.fits(row) and row.numerals))

    def data(self, rows: Sequence[Row]) -> list[Row]:
        """The rows without comments or the notes at the end."""
        return list(dropwhile(self.is_note, (row for row in reversed(rows) if not row.comment)))[::-1]


def find_outline(rows: Sequence[Row], options: Options, spaced: bool) -> Outline:
    """`spaced` says that spaces separate the cells, so that any title falls apart into several."""
    rough, core = _rough_outline([row for row in rows if not row.comment])
    above, numeric = [row for row in rows if row.line < core[0].line], rough.numeric
    header = find_header(above, core, numeric, rough.width, options.header, spaced) or Row(0, ())
    below = [row for row in rows if row.line > header.line and not row.comment]
    index: Sequence[str] = ()
    if not header.cells:
        below = list(dropwhile(lambda row: row.line < core[0].line and rough.is_note(row), below))
    elif below and is_subheader(below[0], numeric, rough.width):  # which, transposed, may be the groups
        below = below if options.samples_in_columns and options.group else below[1:]
    if len(below) > 1 and names_an_index(header, below[0], below[1], numeric):
        index, below = below[0].cells[: below[0].reach], below[1:]
    if not below:
        raise PCAError("there is a header, but no row of numbers below it.")
    width, least = max(rough.width, header.reach), max(rough.least, header.reach)
    cells = [*index, *header.padded(width).cells[len(index) : width]]
    names = tuple(map(clean, cells)) if header.cells else ()
    unnamed = next((position for position, name in enumerate(names) if not _UNNAMED.fullmatch(name)), 0)
    numeric = numeric_positions(rough.data(below), width)
    return Outline(width, least, numeric, names, len(index) or unnamed, header.line, below[0].line)


def _rough_outline(rows: Sequence[Row]) -> tuple[Outline, list[Row]]:
    """The shape that most of the numbers are in, and the rows of that shape from the first sure sample on."""
    if not rows:
        raise PCAError("there is no table: it is empty.")
    if not (numbered := [row for row in rows if any(map(is_numeral, row.cells))]):
        raise PCAError(f"there is no row of numbers, down to {rows[-1]}.")
    widths = sorted({len(row.cells) for row in numbered}, reverse=True)
    width = max(widths, key=lambda n: sum(row.numerals or row.reach for row in rows if len(row.cells) == n))
    usual = [row for row in numbered if len(row.cells) == width]
    outline = Outline(width, max(row.reach for row in usual), numeric_positions(usual, width))
    found_in = {row.line: sum(is_numeral(row.cell(at)) for at in outline.numeric) for row in numbered}
    enough = min(len(outline.numeric) // 2 + 1, max(found_in[row.line] for row in usual))
    return outline, list(dropwhile(lambda row: found_in[row.line] < enough, filter(outline.fits, numbered)))


def transposed(outline: Outline, rows: Sequence[Row]) -> tuple[Outline, list[Row]]:
    """Each column of numbers as a row. The first column of text gives the names, the header the labels."""
    for row in rows:
        outline.check_width(row)
    filled = [at for at in range(outline.width) if any(row.cell(at) not in MISSING for row in rows)]
    text = [at for at in filled if at < outline.index or at not in outline.numeric]
    if outline.names:  # the labels go last, so that positions count the file's rows of data
        rows = [*rows, Row(outline.header_line, [outline.name(at) for at in range(outline.width)])]
    names = tuple(clean(row.cell(text[0])) for row in rows) if text else ()
    samples = [Row(at + 1, [row.cell(at) for row in rows]) for at in filled if at not in text]
    numeric = numeric_positions(samples[:SAMPLE_ROWS], len(rows) - bool(outline.names))
    lines = tuple(row.line for row in rows)
    return Outline(len(rows), len(rows), numeric, names, 0, outline.header_line, lines=lines), samples
