"""From text to blocks of whole lines, and from lines to rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from typing import TextIO

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import quote
from pcatheory.reading.tables.cells import Row, is_numeral

MAX_LINE = 2**24
MAX_CELL = 10_000
PIECE = 2**17  # text is decoded faster in pieces that fit the processor's cache

COMMENT = re.compile(r"#+ +|#+$|(?=(?:[Ss]ources?|[Nn]otes?):)")
_WRAPPED = re.compile(r'^"((?:[^"\n]|"")*)"[,;\t]*$', re.MULTILINE)


def read_block(text: TextIO, size: int, lines: int = 1) -> str:
    """About `size` characters and then `lines` lines, stopping outside quotation marks."""
    pieces = [text.read(min(size - start, PIECE)) for start in range(0, size, PIECE)]
    block = "".join(pieces + [_read_line(text) for _ in range(lines)])
    # An odd mark may be a stray one, as in 5", so the search for its partner is short.
    for _ in range(100 if '"' in block and block.count('"') % 2 else 0):
        block += (line := _read_line(text))
        if line.count('"') % 2:
            break
    return block


def _read_line(text: TextIO) -> str:
    line = text.readline(MAX_LINE)
    if len(line) == MAX_LINE:
        raise PCAError(f"a line is longer than the limit of {MAX_LINE:,} characters.")
    return line


def unwrapped(sample: str, rest: TextIO) -> tuple[str, TextIO]:
    """The text without quotes around whole lines, as a spreadsheet saves rows that it held in one column."""
    lines = _WRAPPED.findall(sample)
    has_rows = any(re.search(r"[,;\t|]\S|\d[,;]? +[-.\d]", line) and not is_numeral(line) for line in lines)
    # A title may be quoted too. But it is one line of many, and has no quoted cell beside a number.
    is_usual = 2 * len(lines) > len(re.findall("(?m)^.", sample))
    if not has_rows or not (is_usual or re.search(r'""[,;][-.\d]|\d[,;]""', "\n".join(lines))):
        return sample, rest
    parts = [_WRAPPED.sub(lambda line: line[1].replace('""', '"'), part) for part in (sample, rest.read())]
    return parts[0], io.StringIO(parts[1])


def split_rows(block: str, delimiter: str, first_line: int) -> Iterator[Row]:
    """The rows that are not empty. A space as the delimiter stands for any run of spaces and tabs."""
    typed = block.split("\n")
    lines = [line.replace("\t", " ").strip() for line in typed] if delimiter == " " else typed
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
            for cell in cells:
                if len(cell) > MAX_CELL:
                    raise csv.Error
                if "\n" in cell and any(_is_row(part, delimiter) for part in cell.split("\n")):
                    raise PCAError(f"line {line}: the quotation mark before {quote(cell)} is not closed.")
            if any(stripped):
                yield Row(line, stripped, bool(comments[start]), typed[start][:1])
            start = reader.line_num
    except csv.Error:
        fault = f"a cell is longer than the limit of {MAX_CELL:,} characters, or a quote is not closed"
        raise PCAError(f"line {first_line + start}: {fault}.") from None


def _is_row(text: str, delimiter: str) -> bool:
    return delimiter in text and any(is_numeral(cell.strip()) for cell in text.split(delimiter))
