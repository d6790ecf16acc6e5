"""One sheet of an .xlsx workbook, as rows of text cells."""

import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any, BinaryIO

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import clean, listed, quote
from pcatheory.reading.tables.cells import Row, is_numeral

MAX_UNPACKED = 100 * 2**20
MAX_CELLS = 5_000_000


def read_sheet(stream: BinaryIO, sheet: str | int | None, mark: str) -> tuple[str, list[Row]]:
    """The sheet's name and rows. Numbers are written out with the decimal mark `mark`."""
    import openpyxl

    try:
        with zipfile.ZipFile(stream) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise PCAError(
                    f"it unpacks to more than the limit of {MAX_UNPACKED >> 20} MB. Save it as CSV."
                )
        # openpyxl warns of styles and extensions that it ignores, none of which holds data.
        with warnings.catch_warnings(action="ignore"):
            chosen = _choose(openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets, sheet)
            rows = list(_rows(chosen, mark))
    except PCAError:
        raise
    except Exception as error:  # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl.
        raise PCAError("this archive is not a readable .xlsx workbook. Save it as .xlsx or CSV.") from error
    width = max((len(row.cells) for row in rows), default=0)
    _check_size(width * len(rows))
    return chosen.title, [Row(row.line, [row.cell(position) for position in range(width)]) for row in rows]


def _choose(sheets: list[Any], sheet: str | int | None) -> Any:
    if sheet is None:
        filled = [each for each in sheets if each.sheet_state == "visible" and _has_numbers(each)]
        if len(filled) > 1:
            titles = listed([each.title for each in filled])
            raise PCAError(f"several sheets hold numbers: {titles}. Choose one with --sheet.")
        return (filled or sheets)[0]
    # A workbook cannot have two names that differ only in case.
    known = {str(position): each for position, each in enumerate(sheets, 1)}
    known |= {clean(each.title).casefold(): each for each in sheets}
    if (wanted := clean(str(sheet)).casefold()) not in known:
        titles = listed([each.title for each in sheets])
        raise PCAError(f"there is no sheet {quote(str(sheet))}. --sheet can be {titles}.")
    return known[wanted]


def _has_numbers(sheet: Any) -> bool:
    return any(is_numeral(cell) for row in islice(_rows(sheet, "."), 200) for cell in row.cells)


def _rows(sheet: Any, mark: str) -> Iterator[Row]:
    # Some programs record the wrong size, and openpyxl would stop there.
    sheet.reset_dimensions()
    cells = 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells += len(values) + 1
        _check_size(cells)
        row = Row(line, [_text(value, mark) for value in values])
        if row.reach:
            yield Row(line, row.cells[: row.reach])


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise PCAError(f"the sheet spans more than the limit of {MAX_CELLS:,} cells. Save the table as CSV.")


def _text(value: object, mark: str) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace(".", mark)
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()
