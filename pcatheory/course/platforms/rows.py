"""A roster's file as rows of text, and what its headings mean."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import clean
from pcatheory.reading.tables.cells import Row
from pcatheory.reading.tables.formats.lines import unwrapped
from pcatheory.reading.tables.formats.workbook import read_sheet
from pcatheory.reading.text import NOT_TEXT, decode

MOST_CHARACTERS = 20 * 10**6
MOST_TITLE_ROWS = 10

# Without capitals, spaces or punctuation, in English and as in a German Moodle.
_HEADINGS = {
    "name": "(full|student|display|sortable)?names?|students?|vollständigername",
    "first": "(first|given|fore)names?|first|vorname",
    "last": "(last|family|sur)name|last|nachname",
    "id": "u?ids?|identifier|userid",
    "number": "sid|student(ids?|number|no)|idnumber|sisuserid|orgdefinedid|matrikel(nummer|nr)|idnummer",
    "username": "usernames?|user|(sis)?login(id)?|netid|anmeldename",
    "email": "(student)?e?mails?(address|adresse)?",
    "role": "role",
}


def meaning(heading: str) -> str:
    """What the column holds, or "" if that is not about who a person is.

    >>> meaning("E-mail address"), meaning("SIS User ID"), meaning("Quiz 1")
    ('email', 'number', '')
    """
    word = re.sub(r"[\W_]", "", heading.lower())
    return next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, word)), "")


def header_of(rows: Sequence[Row]) -> Row | None:
    """Of the first rows, the one with the most headings, since a title may stand above it."""
    header = max(rows[:MOST_TITLE_ROWS], key=_headings, default=None)
    return header if _headings(header) else None


def _headings(row: Row | None) -> int:
    return len({meaning(cell) for cell in row.cells} - {"", "role"}) if row else 0


def read_rows(stream: Any, kind: str) -> list[Row]:
    """The tables' own reader tells the delimiter by the numbers that it leaves. Here the headings tell it."""
    if kind == "workbook":
        return [row._replace(cells=[*map(clean, row.cells)]) for row in read_sheet(stream, 1, ".")[1]]
    if kind != "text":
        raise PCAError("this is no list of people. Save the roster as CSV.")
    with decode(stream) as file:
        text = file.read(MOST_CHARACTERS + 1)
    if len(text) > MOST_CHARACTERS:
        raise PCAError(f"it is longer than the limit of {MOST_CHARACTERS:,} characters.")
    if "\0" in text:
        raise PCAError(NOT_TEXT)
    text = re.sub(r'\A"?sep=.*|[\ufeff\u200b\x1a]', "", unwrapped(text, io.StringIO())[0])
    headed = {delimiter: _headings(header_of(_start(text, delimiter))) for delimiter in "\t;,|"}
    if any(headed.values()):
        return _split(text, max(headed, key=headed.__getitem__))
    return _split(text, next((delimiter for delimiter in "\t;|" if delimiter in text), ","))


def _start(text: str, delimiter: str) -> list[Row]:
    rows = []
    for line in [line for line in text.split("\n", 100)[:100] if line.strip()][:MOST_TITLE_ROWS]:
        with suppress(PCAError):
            rows += _split(line, delimiter)
    return rows


def _split(text: str, delimiter: str) -> list[Row]:
    """A cell may have several lines, as a teacher's feedback does."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [*map(clean, cells)]))
            line = reader.line_num + 1
    except csv.Error:
        raise PCAError(f"line {line}: a quotation mark is not closed, or stands inside a cell.") from None
    return [row for row in rows if row.reach and not row.cells[0].startswith("# ")]
