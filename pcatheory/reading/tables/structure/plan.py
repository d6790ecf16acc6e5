"""What to do with each column, and which mark is the decimal one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.reading.numerals import OTHER_MARK, exact_value, float_value, is_number
from pcatheory.reading.quotes import listed, quote
from pcatheory.reading.tables.cells import MISSING, Row, is_numeral
from pcatheory.reading.tables.columns import Columns, positions
from pcatheory.reading.tables.structure.header import UNIT
from pcatheory.reading.tables.structure.outline import Outline

_EITHER = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")
_YEARS = re.compile(r"\d\d?/(19|20)\d\d|(19|20)\d\d/(\d\d?|(19|20)\d\d)")


@dataclass(frozen=True)
class Plan:
    """`doubtful` gives, for each chosen column, the marks that leave 1,234 or 1.234 open to both readings."""

    outline: Outline
    chosen: list[int]
    label: int | None
    empty: list[int]
    mark: str
    doubtful: dict[int, str]
    remarks: list[str]

    def number(self, cell: str, position: int, exact: bool) -> Any:
        if (either := _EITHER.fullmatch(cell)) and either[1] in self.doubtful[position]:
            raise PCAError(
                f"{quote(cell)} may be {cell.replace(either[1], '')} or {cell.replace(',', '.')}. "
                "Name the decimal mark with --decimal . or --decimal ,"
            )
        return exact_value(cell, self.mark) if exact else float_value(cell, self.mark)


def make_plan(
    outline: Outline, rows: Sequence[Row], columns: Columns | None, decimal: str | None, delimiter: str
) -> Plan:
    index = outline.index(rows)
    others = [at for at in range(outline.width) if at in index or at not in outline.numeric]
    empty = [at for at in others if all(row.cell(at) in MISSING for row in rows)]
    if columns is None:
        chosen = sorted(outline.numeric.difference(index))
    else:
        chosen = positions(columns, outline.names, outline.width)
    if not chosen:
        raise PCAError("no column holds numbers. Name one with --columns to see its first fault.")
    text = sorted(set(others).difference(empty, chosen))
    label = None
    if text:
        # The labels of a transposed table are its last column.
        label = text[-1] if outline.lines else text[0]
    cells = {position: [row.cell(position) for row in rows] for position in chosen}
    if columns is None:
        _refuse_if_fractions_may_be_dates(outline, rows, cells)
    if decimal:
        mark, doubtful = decimal, dict.fromkeys(chosen, "")
    else:
        mark, doubtful = _find_mark(cells, delimiter)
    if columns:  # the user has chosen, so the other columns need neither a check nor a remark
        text, empty = [], []
    remarks = [
        *_column_remarks(outline, label, text, empty),
        *_mark_remarks(outline, cells, mark),
        *_doubts(outline, rows, cells, [at for at in text if at not in index]),
    ]
    return Plan(outline, chosen, label, empty, mark, doubtful, remarks)


def _refuse_if_fractions_may_be_dates(
    outline: Outline, rows: Sequence[Row], cells: dict[int, list[str]]
) -> None:
    for position, column in cells.items():
        if len(column) > 1 and all(map(_YEARS.fullmatch, column)):
            raise PCAError(
                f"{outline.place(rows[0], position)}: {quote(column[0])} may be a date or a fraction, "
                "like the cells below it. Name the columns of numbers with --columns."
            )


def _find_mark(cells: dict[int, list[str]], delimiter: str) -> tuple[str, dict[int, str]]:
    """The mark that more of the cells need. The rest are then typos."""
    needs = {mark: {at: sum(_needs(cell, mark) for cell in cells[at]) for at in cells} for mark in ".,"}
    points, commas = (sum(needs[mark].values()) for mark in ".,")
    if not points and not commas:
        # Semicolons are the custom where 1.234 is a thousand and more.
        return ".", dict.fromkeys(cells, ".," if delimiter == ";" else ",")
    # A workbook's own numbers have points, whatever its cells of text have.
    mark = "," if commas > points and delimiter else "."
    # Beside 1.5, a cell 1,234 is as likely a slip as a thousand. In a column of whole numbers it is not.
    return mark, {at: OTHER_MARK[mark] if needs[mark][at] or (points and commas) else "" for at in cells}


def _needs(cell: str, mark: str) -> bool:
    return mark in cell and is_number(cell, mark) and not is_number(cell, OTHER_MARK[mark])


def _column_remarks(outline: Outline, label: int | None, text: list[int], empty: list[int]) -> Iterator[str]:
    if label is not None:
        yield f"Labels: {'the header' if outline.lines and outline.header_line else outline.name(label)}."
    if names := [outline.name(at) for at in text if at != label]:
        yield f"Left out as text: {listed(names)}."
    if names := [outline.name(at) for at in empty if outline.names and outline.names[at]]:
        yield f"Left out as empty: {listed(names)}."


def _mark_remarks(outline: Outline, cells: dict[int, list[str]], mark: str) -> Iterator[str]:
    if mark == ",":
        yield "The decimal mark is a comma."
    if grouped := [outline.name(at) for at in cells if any(OTHER_MARK[mark] in cell for cell in cells[at])]:
        yield f"'{OTHER_MARK[mark]}' separates thousands in {listed(grouped)}."


def _doubts(
    outline: Outline, rows: Sequence[Row], cells: dict[int, list[str]], text: list[int]
) -> Iterator[str]:
    """Numbers that may be meant as text, such as 120/80, and text that may be meant as numbers."""
    if divided := [outline.name(at) for at in cells if all("/" in cell for cell in cells[at])]:
        yield f"Read as fractions: {listed(divided)}."
    for position in text:
        if cell := next(filter(_is_quantity, (row.cell(position) for row in rows)), ""):
            yield (
                f"{quote(outline.name(position))} is taken for text, though it holds {quote(cell)}. "
                "To use it, leave only numbers in it."
            )


def _is_quantity(cell: str) -> bool:
    number, _, unit = cell.partition(" ")
    return is_numeral(cell) or (is_numeral(number) and len(unit) < 8 and bool(UNIT.fullmatch(unit)))
