"""What to do with each column, and which mark is the decimal one."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.reading.numerals import OTHER_MARK, exact_value, float_value, is_number
from pcatheory.reading.quotes import listed, quote
from pcatheory.reading.tables.cells import MISSING, UNCALCULATED, Row, is_numeral
from pcatheory.reading.tables.options import Options
from pcatheory.reading.tables.structure.header import UNIT, may_be_names
from pcatheory.reading.tables.structure.outline import Outline

_EITHER = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")
_YEARS = re.compile(r"\d\d?/(19|20)\d\d|(19|20)\d\d/(\d\d?|(19|20)\d\d)")


@dataclass(frozen=True)
class Plan:
    """`doubtful` gives, for each chosen column, the marks that leave 1,234 or 1.234 open to both readings."""

    outline: Outline
    chosen: list[int]
    label: int | None
    group: int | None
    empty: list[int]
    mark: str
    doubtful: dict[int, str]
    remarks: list[str]

    def number(self, cell: str, position: int, exact: bool) -> Any:
        if cell in MISSING:
            raise PCAError(f"the value is missing ({quote(cell)})." if cell else "the value is missing.")
        if cell == UNCALCULATED:
            raise PCAError("the formula was never calculated. Recalculate it in a spreadsheet, and save.")
        if (either := _EITHER.fullmatch(cell)) and either[1] in self.doubtful[position]:
            raise PCAError(
                f"{quote(cell)} may be {cell.replace(either[1], '')} or {cell.replace(',', '.')}. "
                "Name the decimal mark with --decimal . or --decimal ,"
            )
        return exact_value(cell, self.mark) if exact else float_value(cell, self.mark)


def make_plan(outline: Outline, rows: Sequence[Row], options: Options, delimiter: str) -> Plan:
    cells = {position: [row.cell(position) for row in rows] for position in range(outline.width)}
    empty = [at for at in cells if MISSING.issuperset(cells[at])]
    usual = [at for at in sorted(outline.numeric) if at >= outline.index]
    chosen, group, aside = options.choose(outline.names or [""] * outline.width, usual)
    # The labels of a transposed table are its last column.
    text = sorted(set(cells).difference(usual, empty, chosen), reverse=bool(outline.lines))
    label = min(text, key=lambda at: (at in aside, at != group), default=None)
    # The columns that the user has passed over need neither a check nor a remark.
    others = set() if options.columns else set(cells).difference(chosen, aside)
    text, empty = ([at for at in some if at in others] for some in (text, empty))
    numbers = {position: cells[position] for position in chosen}
    for position, column in numbers.items():
        if not options.columns and len(column) > 1 and all(map(_YEARS.fullmatch, column)):
            raise PCAError(
                f"{outline.place(rows[0], position)}: {quote(column[0])} may be a date or a fraction, "
                "like the cells below it. Name the columns of numbers with --columns."
            )
    mark, doubtful = _find_mark(numbers, delimiter, options.decimal)
    grouped = [at for at in chosen if OTHER_MARK[mark] in "".join(cells[at])]
    said = {
        "Labels:": [] if label is None or options.columns else [label],
        "Left out as text:": [at for at in text if at != label],
        "Left out as empty:": [at for at in empty if outline.names and outline.names[at]],
        f"'{OTHER_MARK[mark]}' separates thousands in": grouped,
        "Read as fractions:": [at for at in chosen if all("/" in cell for cell in cells[at])],
    }
    remarks = [f"{lead} {listed([outline.name(at) for at in some])}." for lead, some in said.items() if some]
    is_bare = options.header is None and not outline.names and not outline.lines
    if is_bare and may_be_names(rows, outline.numeric, slightly=True):
        remarks.append(f"Line {rows[0].line} lies far from the rest. If it names the columns, use --header.")
    if mark == ",":
        remarks.append("The decimal mark is a comma.")
    for position in text:
        if position >= outline.index and (cell := next(filter(_is_quantity, cells[position]), "")):
            doubt = f"{quote(outline.name(position))} is taken for text, though it holds {quote(cell)}."
            remarks.append(f"{doubt} To use it, leave only numbers in it.")
    return Plan(outline, chosen, label, group, empty, mark, doubtful, remarks)


def _find_mark(cells: dict[int, list[str]], delimiter: str, given: str | None) -> tuple[str, dict[int, str]]:
    """The mark that more of the cells need. The rest are then typos."""
    if given:
        return given, dict.fromkeys(cells, "")
    seen = {mark: [at for at in cells if mark in "".join(cells[at])] for mark in ".,"}
    count: Any = sum if all(seen.values()) else any  # with one mark there is nothing to weigh
    needs = {m: Counter({at: count(_needs(cell, m) for cell in cells[at]) for at in seen[m]}) for m in seen}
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


def _is_quantity(cell: str) -> bool:
    number, _, unit = cell.partition(" ")
    return is_numeral(cell) or (is_numeral(number) and len(unit) < 8 and bool(UNIT.fullmatch(unit)))
