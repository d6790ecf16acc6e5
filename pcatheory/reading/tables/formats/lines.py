"""From text to blocks of whole lines, and from lines to rows of cells."""

import csv
import re
from collections.abc import Iterator
from typing import TextIO

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import quote
from pcatheory.reading.tables.cells import Row, is_numeral

MAX_LINE = 2**24
MAX_CELL = 10_000

COMMENT = re.compile(r"#+ +|#+$|(?=(?:[Ss]ources?|[Nn]otes?):)")


def read_block(text: TextIO, size: int, lines: int = 1) -> str:
    """About `size` characters and then `lines` lines, stopping outside quotation marks."""
    block = text.read(size) + "".join(_read_line(text) for _ in range(lines))
    inside = '"' in block and block.count('"') % 2 == 1
    rest: list[str] = []
    # An odd mark may be a stray one, as in 5", so the search for its partner is short.
    while inside and len(rest) < 100:
        rest.append(_read_line(text))
        inside = rest[-1].count('"') % 2 == 0
    return block + "".join(rest)


def _read_line(text: TextIO) -> str:
    line = text.readline(MAX_LINE)
    if len(line) == MAX_LINE:
        raise PCAError(f"a line is longer than the limit of {MAX_LINE:,} characters.")
    return line


def split_rows(block: str, delimiter: str, first_line: int) -> Iterator[Row]:
    """The rows that are not empty. A space as the delimiter stands for any run of spaces and tabs."""
    lines = block.split("\n")
    openings = [line[:1] for line in lines]
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    comments = [COMMENT.match(line) for line in lines]
    # A comment is split too, since numpy.savetxt writes the header as one.
    source = (
        line[comment.end() :].replace('"', "") if comment else line + "\n"
        for line, comment in zip(lines, comments, strict=True)
    )
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            line, stripped = first_line + start, [cell.strip() for cell in cells]
            _check(cells, delimiter, line)
            if any(stripped):
                yield Row(line, stripped, bool(comments[start]), openings[start])
            start = reader.line_num
    except csv.Error:
        raise _too_long(first_line + start) from None


def _check(cells: list[str], delimiter: str, line: int) -> None:
    for cell in cells:
        if len(cell) > MAX_CELL:
            raise _too_long(line)
        if "\n" in cell and any(_is_row(part, delimiter) for part in cell.split("\n")):
            raise PCAError(f"line {line}: the quotation mark before {quote(cell)} is not closed on its line.")


def _is_row(text: str, delimiter: str) -> bool:
    return delimiter in text and any(is_numeral(cell.strip()) for cell in text.split(delimiter))


def _too_long(line: int) -> PCAError:
    return PCAError(
        f"line {line}: a cell is longer than the limit of {MAX_CELL:,} characters, "
        "or a quotation mark is not closed."
    )
