"""Which row, if any, names the columns."""

import re
from collections.abc import Sequence

import numpy as np

from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted
from pcatheory.reading.tables.cells import DASHES, MISSING, Row, is_numeral

SETTLE = "Say whether it names the columns with --header or --no-header."

UNIT = re.compile(
    r"[(\[].*[)\]]|.*[/%°µ].*|[kcmn]?[mgsl]|[kMG]?(Hz|Pa|eV|[JKNVW])|h|min|years|deg|rad|in|ft|lbs?|ppm|units?"
)
_CORNER = re.compile(r"(\w+[ _.])?(id|name|label)|sample|subject|patient|country|species|gene", re.IGNORECASE)
_ASCII = str.maketrans(",−", ".-")
_PLAIN = re.compile(r"-?\d{0,20}\.?\d{1,30}([eE][-+]?\d\d?)?")
_ROUND = re.compile(r"-?[0.]*\d?\.?5?[0.]*")


def find_header(
    above: list[Row], core: list[Row], numeric: set[int], width: int, header: bool | None, spaced: bool
) -> Row | None:
    """`core` are rows of data, and `above` the rows before them."""
    if header is False:
        return None
    aligned = [_aligned(row, core, numeric, width, header) for row in above]
    candidates = [row for row in aligned if _has_names(row, numeric) and row.reach <= width]
    if lines := [row for row in candidates if not row.comment]:
        return _best(lines, numeric, width)
    if candidates and not (header and may_be_names(core, numeric)):
        return candidates[-1]
    if header:
        return next(row for row in (*aligned, *core) if not row.comment and row.reach >= core[0].reach)
    if above and not (last := above[-1]).comment:
        if _has_empty_corner([last, *core], numeric):
            return last
        is_names = sum(map(bool, last.cells)) > 1 and not last.numerals and not spaced
        if is_names and last.line + 1 == core[0].line and last.reach != width:
            raise PCAError(
                f"line {last.line} has {counted(last.reach, 'name')}, but line {core[0].line} has "
                f"{counted(width, 'cell')}. Mend the file or, if the former is a title, use --no-header."
            )
    if _has_empty_corner(core, numeric):
        return core[0]
    if may_be_names(core, numeric):
        raise PCAError(f"{core[0]}, may be data or a header. {SETTLE}")
    return None


def _aligned(row: Row, core: Sequence[Row], numeric: set[int], width: int, header: bool | None) -> Row:
    """R's write.table and pandas' to_string give the row names no cell in the header. Put one in."""
    if row.comment or len(row.cells) != width - 1 or len(row.cells) >= max(data.reach for data in core):
        return row
    firsts = [data.cells[0] for data in core]
    shifted = row._replace(cells=["", *row.cells])
    is_from_r = row.opening == core[0].opening == '"' or (_counts(firsts, 1) and width > 2)
    if 0 not in numeric or is_from_r or (_counts(firsts, 0) and row.opening == " "):
        return shifted
    distinct = len(set(firsts)) == len(firsts) and all(map(str.isdecimal, firsts))
    distinct = distinct and ("0" not in firsts or (_counts(firsts, 0) and width > 2))
    is_close = core[0].line - row.line <= (2 if row.opening == " " else 1)  # the index's name may be between
    if not (distinct and is_close and _has_names(shifted, numeric)):
        return row
    if not header:
        raise PCAError(f"{row}, may be a title, or a header that leaves out the row names' column. {SETTLE}")
    return shifted


def _counts(cells: Sequence[str], start: int) -> bool:
    return bool(cells) and all(cell == str(number) for number, cell in enumerate(cells, start))


def _has_names(row: Row, numeric: set[int]) -> bool:
    """Whether the row has words, and no numbers, above the columns of numbers."""
    cells = [row.cell(position) for position in sorted(numeric)]
    if not cells or len(row.cells) <= max(numeric) or any(map(is_numeral, cells)):
        return False
    # Over a single column, '1O' is a typo and not a name.
    if len(cells) == 1 and re.match(r"[-+−(]?[.,]?\d|-?inf$|```", cells[0], re.IGNORECASE):
        return False
    return cells[-1] not in MISSING or 2 * sum(cell not in MISSING for cell in cells) > len(cells)


def _best(candidates: Sequence[Row], numeric: set[int], width: int) -> Row:
    """Titles and names of groups stand above the header, and units below it."""
    upper, lower = candidates[-2:][0], candidates[-1]
    # One word where a number should be is more likely a typo than a second header.
    is_typo = len(numeric) == 1 and not any(" " in cell for cell in upper.cells)
    has_units = _is_units(lower, numeric) and not (width == 1 and " " in upper.cells[0])
    is_upper = is_typo or has_units or len(set(upper.cells)) > len(set(lower.cells))
    return upper if upper.line + 1 == lower.line and is_upper else lower


def is_subheader(row: Row, numeric: set[int], width: int) -> bool:
    """Whether the row below the header has units or more names. Like a header, it may skip the labels."""
    row = row._replace(cells=["", *row.cells]) if len(row.cells) == width - 1 and 0 not in numeric else row
    return _is_units(row, numeric) or (len(numeric) > 1 and _has_names(row, numeric))


def names_an_index(header: Row, row: Row, sample: Row, numeric: set[int]) -> bool:
    """pandas may give its index's name a row of its own, which is not a sample whose values are missing."""
    filled = [at for at in range(row.reach) if row.cell(at) or sample.cell(at)]
    words = all(re.fullmatch(r"\D{2,}", row.cell(at)) and row.cell(at) not in MISSING for at in filled)
    labels = len(numeric) > 1 and all(sample.cell(at).isdecimal() for at in numeric.intersection(filled))
    return words and labels and 2 * len(filled) <= header.reach and not _CORNER.fullmatch(header.cell(0))


def _is_units(row: Row, numeric: set[int]) -> bool:
    """A dash or a 1 says that a column has no unit."""
    cells = [row.cell(position) for position in numeric]
    words = [cell for cell in cells if cell not in MISSING and cell != "1"]
    if not words or any(map(is_numeral, words)):
        return len(cells) > 1 and bool(re.fullmatch(r"([Uu]nits?)?[-–—]+", "".join(row.cells)))
    known = [word for word in words if UNIT.fullmatch(word) and not re.fullmatch(r"\(\d.*|[\d.,]+ ?%", word)]
    return 2 * len(known) > len(words) or not DASHES.isdisjoint(cells)


def _has_empty_corner(core: Sequence[Row], numeric: set[int]) -> bool:
    """As pandas writes a frame whose columns are named by numbers."""
    corner, *names = core[0].cells
    firsts = [row.cells[0] for row in core[1:]]
    if corner or not firsts or not all(firsts) or not all(map(is_numeral, names)):
        return False
    return 0 not in numeric or _counts(names, 0) or _counts(firsts, 0)


def may_be_names(core: Sequence[Row], numeric: set[int], slightly: bool = False) -> bool:
    """Whether a first row of numbers may be years, doses or the like. `slightly` asks only for a distance."""
    if len(core) > 2 and 0 not in numeric and _CORNER.fullmatch(corner := core[0].cells[0]):
        return corner != core[1].cells[0]
    named = [position for position in sorted(numeric) if is_numeral(core[0].cell(position))]
    first, *rest = ([row.cell(position).translate(_ASCII) for position in named] for row in core[:50])
    # Rows with gaps say less than whole ones. In a square table they may be a triangle, and say nothing.
    rest = [row for row in rest if MISSING.isdisjoint(row)] or (rest if len(core) != len(named) else [])
    cells = [[cell if _PLAIN.fullmatch(cell) else "nan" for cell in row] for row in (first, *rest)]
    return len(named) > 1 and bool(rest) and _differs(cells, slightly)


def _differs(cells: list[list[str]], slightly: bool) -> bool:
    """Whether the first row differs from the rest in one sure way or in two weak ones."""
    table = np.array(cells, float)
    first, rest, steps = table[0], table[1:], np.diff(table)
    ordered = (steps * steps[0, 0] > 0).all(axis=1)
    if not steps[0].any() or np.array_equal(first[: len(table)], table[:, 0]):  # an origin, or a matrix
        return False
    if (years := (table % 1 == 0) & (table >= 1800) & (table <= 2100))[0].all():
        return not (years[1] if ordered[0] else years[1:]).any()
    # A few rows understate the spread, so they need a wider margin.
    gap, margin = abs(first - rest.mean(axis=0)), (3 + 10 / len(rest)) * rest.std(axis=0)
    is_apart, is_far = (gap > margin).mean() > 1 / 2, (gap > 2 * margin).all()
    if slightly:
        return len(rest) > 2 and is_apart
    places = np.array([[min(len(cell.partition(".")[2]), 3) for cell in row] for row in cells])
    other_places = (places[1:] != places[0]).all(axis=0).mean() > 1 / 2
    if len(first) == 2 or not ordered[0]:  # replicates, as in 0,0,5,5, have each value several times
        repeats = [np.unique(row, return_counts=True, equal_nan=False)[1].min() > 1 for row in table]
        is_pattern = (repeats[0] and not any(repeats[1:])) or cells[0] in (["0", "1"], ["1", "2"])
        return len(rest) > 2 and sum([is_pattern, other_places, is_far or (is_pattern and is_apart)]) > 1
    is_index = _counts(cells[0], 0) and not ordered[1] and (other_places or len(rest) >= len(first))
    even = np.isclose(steps, steps[:, :1], 0.1, 0) | np.isclose(steps, table[:, :-1], 0.05, 0)  # or doubling
    traits = np.array([even.all(axis=1), [all(map(_ROUND.fullmatch, row)) for row in cells], ordered])
    is_even, is_round, is_ordered = traits[:, 0] & (traits[:, 1:].mean(axis=1) < 1 / 10)
    is_huge = len(rest) > 1 and (abs(first) > 20 * abs(rest).max()).mean() > 1 / 2
    weak = [is_even or is_round, other_places, is_apart, is_far, is_ordered and len(first) > 4]
    is_sure = is_index or is_huge or (is_even and len(first) > 4) or (is_ordered and len(first) > 15)
    return is_sure or (len(rest) > 2 and sum(map(bool, weak)) > 1)
