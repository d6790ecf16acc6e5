"""One sheet of a workbook, as rows of text cells."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any, BinaryIO
from zipfile import ZipFile, is_zipfile

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import clean, listed, quote
from pcatheory.reading.tables.cells import UNCALCULATED, Row, as_text, is_numeral
from pcatheory.reading.tables.formats import refusing_damage
from pcatheory.reading.tables.options import find

MAX_UNPACKED = 100 * 2**20
MAX_CELLS = 5_000_000
_SHEET = "worksheets/sheet{}"

# A cell of an .xlsx sheet with a formula: its column, its row, its other attributes, and any stored result.
_FORMULA = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>]*)><f\b[^>]*>(?:[^<]*</f>)?(?:<v>([^<]*))?')
_FILLED = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')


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
        cells = partial(_cells, book, archive, titles)
        if wanted is None:
            visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            filled = [one for one in visible if any(any(map(is_numeral, row)) for row in cells(one))]
            if len(filled) > 1:
                raise PCAError(f"several sheets hold numbers: {listed(filled)}. Choose one with --sheet.")
            wanted = (filled or visible or titles)[0]
        if (place := find("--sheet", clean(str(wanted)), [*map(clean, titles)])) is None:
            raise PCAError(f"there is no sheet {quote(str(wanted))}. --sheet can be {listed(titles)}.")
        rows = defaultdict(list, enumerate(cells(titles[place], mark), 1))
        sheet_xml = _xml(archive, _SHEET.format(place + 1))
        for line, position in _uncalculated(_xml(archive, "workbook"), sheet_xml):
            rows[line] += [""] * (position + 1 - len(rows[line]))
            rows[line][position] = UNCALCULATED
    width = max(map(len, rows.values()), default=0)
    return titles[place], [Row(line, row).padded(width) for line, row in sorted(rows.items()) if any(row)]


def _xml(archive: ZipFile | None, part: str) -> bytes:
    return archive.read(f"xl/{part}.xml") if archive and f"xl/{part}.xml" in archive.namelist() else b""


def _number(column: bytes) -> int:
    return sum((letter - 64) * 26**k for k, letter in enumerate(reversed(column)))


def _cells(book: Any, archive: Any, titles: list[str], title: str, mark: str = ".") -> Iterator[list[str]]:
    # calamine makes room for the whole rectangle at once, so one stray cell could take all the memory.
    lines = dict(_FILLED.findall(_xml(archive, _SHEET.format(titles.index(title) + 1))))
    fits = max(map(_number, lines), default=0) * max(map(int, lines.values()), default=0) <= MAX_CELLS
    sheet: Any = fits and book.get_sheet_by_name(title, load_merged_cells=False)
    if not fits or (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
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
            yield int(line), _number(column) - 1
