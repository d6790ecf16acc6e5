"""One sheet of a workbook, as rows of text cells."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, BinaryIO
from zipfile import ZipFile, is_zipfile

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import clean, listed, quote
from pcatheory.reading.tables.cells import UNCALCULATED, Row, as_text, is_numeral
from pcatheory.reading.tables.formats import refusing_damage
from pcatheory.reading.tables.options import find

MAX_UNPACKED = 100 * 2**20
MAX_CELLS = 5_000_000

# A cell of an .xlsx sheet with a formula: its column, its row, its other attributes, and any stored result.
_FORMULA = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>]*)><f\b[^>]*>(?:[^<]*</f>)?(?:<v>([^<]*))?')


def read_sheet(stream: BinaryIO, wanted: str | int | None, mark: str) -> tuple[str, list[Row]]:
    """The sheet's name and rows. Numbers are written out with the decimal mark `mark`."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    with refusing_damage("this is not a readable .xlsx, .xls or .ods workbook. Save the table as CSV."):
        archive = ZipFile(stream) if is_zipfile(stream) else None
        if archive and sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise PCAError(f"it unpacks to more than the limit of {MAX_UNPACKED >> 20} MB. Save it as CSV.")
        stream.seek(0)
        book = load_workbook(stream)
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        titles = [sheet.name for sheet in sheets]
        if wanted is None:
            visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            filled = [one for one in visible if any(any(map(is_numeral, row)) for row in _cells(book, one))]
            if len(filled) > 1:
                raise PCAError(f"several sheets hold numbers: {listed(filled)}. Choose one with --sheet.")
            wanted = (filled or visible or titles)[0]
        if (place := find("--sheet", clean(str(wanted)), [*map(clean, titles)])) is None:
            raise PCAError(f"there is no sheet {quote(str(wanted))}. --sheet can be {listed(titles)}.")
        rows = defaultdict(list, enumerate(_cells(book, titles[place], mark), 1))
        if archive and (part := f"xl/worksheets/sheet{place + 1}.xml") in archive.namelist():
            for line, position in _uncalculated(archive.read("xl/workbook.xml"), archive.read(part)):
                rows[line] += [""] * (position + 1 - len(rows[line]))
                rows[line][position] = UNCALCULATED
    width = max(map(len, rows.values()), default=0)
    return titles[place], [Row(line, row).padded(width) for line, row in sorted(rows.items()) if any(row)]


def _cells(book: Any, title: str, mark: str = ".") -> Iterator[list[str]]:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    if (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
        raise PCAError(f"the sheet spans more than the limit of {MAX_CELLS:,} cells. Save the table as CSV.")
    for row in sheet.to_python(skip_empty_area=False, preserve_errors=True):
        yield [as_text(getattr(cell, "value", cell), mark) for cell in row]


def _uncalculated(book: bytes, sheet: bytes) -> Iterator[tuple[int, int]]:
    """The line and position of each formula without a result. calamine shows no formulas.

    A program that cannot calculate stores no results, or zeros and a request to calculate on loading.
    """
    formulas = _FORMULA.findall(sheet)
    is_stale = bool(re.search(rb'fullCalcOnLoad="(1|true)"', book))
    calculated = {column for column, _, _, result in formulas if result not in (b"", b"0") or not is_stale}
    for column, line, attributes, result in formulas:
        if column not in calculated or not (result or b't="str"' in attributes):
            yield int(line), sum((letter - 64) * 26**k for k, letter in enumerate(reversed(column))) - 1
