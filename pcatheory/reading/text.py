"""From bytes to blocks of whole lines, and from lines to rows of cells."""

import csv
import io
import math
import os
import re
import sys
from collections.abc import Iterator
from typing import BinaryIO, TextIO

from charset_normalizer import from_bytes

from pcatheory._support.errors import PCAError
from pcatheory.reading.cells import Row, is_numeral
from pcatheory.reading.quotes import clean, quote

ENCODING_SAMPLE = 2**22
MAX_LINE = 2**24
MAX_CELL = 10_000

_CODECS = {"utf_16": "utf-16", "utf_8": "utf-8-sig", "cp1252": "cp1252"}

COMMENT = re.compile(r"#+ +|#+$|(?=(?:[Ss]ources?|[Nn]otes?):)")
NOT_TEXT = "this is not text in UTF-8, UTF-16 or cp1252, nor .xlsx or .npy. Save it as CSV in UTF-8."


def open_bytes(path: str | os.PathLike[str]) -> BinaryIO:
    """A stream that can be rewound, which a pipe cannot."""
    if path == "-":
        return io.BytesIO(sys.stdin.buffer.read())
    if "\0" in os.fspath(path):
        raise PCAError("this is not a file's name.")
    if os.path.isfile(path):
        return open(path, "rb")
    with open(path, "rb") as pipe:
        return io.BytesIO(pipe.read())


def read_text(path: str | os.PathLike[str], most: int, name: str = "") -> str:
    """A whole file that is no table, of at most `most` characters. Errors call it `name`, or by its path."""
    name = clean(name or os.fspath(path))
    try:
        with open_bytes(path) as stream, decode(stream) as text:
            content = text.read(most + 1)
    except (PCAError, UnicodeError):
        raise PCAError(f"{name} is not text in UTF-8, UTF-16 or cp1252. Save it as plain text.") from None
    except OSError as error:
        raise PCAError(f"{name} cannot be read ({error.strerror or error}).") from None
    if len(content) > most:
        raise PCAError(f"{name} is longer than the limit of {most:,} characters.")
    return content


def decode(stream: BinaryIO) -> TextIO:
    sample = stream.read(ENCODING_SAMPLE)
    # A sample that stops inside a character is valid in no Unicode encoding.
    while sample[-1:] >= b"\x80" and len(sample) < ENCODING_SAMPLE + 1000 and (more := stream.read(2)):
        sample += more
    # A table of numbers is not prose, so the first encoding that fits wins, however odd the text looks.
    matches = from_bytes(sample, cp_isolation=list(_CODECS), threshold=math.inf, preemptive_behaviour=False)
    fitting = {name for match in matches for name in match.could_be_from_charset}
    if not fitting:
        raise PCAError(NOT_TEXT)
    stream.seek(0)
    return io.TextIOWrapper(stream, next(codec for name, codec in _CODECS.items() if name in fitting))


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
