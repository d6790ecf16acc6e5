"""Which row, if any, names the columns."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted
from pcatheory.reading.quotes import quote
from pcatheory.reading.tables.cells import MISSING, Row, is_numeral

SETTLE = "Say whether it names the columns with --header or --no-header."

UNIT = re.compile(
    r"[(\[].*[)\]]|.*[/%°µ].*|[kcmn]?[mgsl]|[kMG]?(Hz|Pa|eV|[JKNVW])|h|min|deg|rad|in|ft|lbs?|units?"
)
_CORNER = re.compile(r"(\w+[ _.])?(id|name|label)|sample|subject|patient|country|species|gene", re.IGNORECASE)


def find_header(
    above: Sequence[Row],
    core: Sequence[Row],
    numeric: frozenset[int],
    width: int,
    header: bool | None,
    spaced: bool,
) -> tuple[Row | None, int]:
    """The header and its last line. `core` are rows of data, and `above` the rows before them."""
    if header is False:
        return None, 0
    aligned = [_aligned(row, core, numeric, width, header) for row in above]
    candidates = [row for row in aligned if _has_names(row, numeric) and row.reach <= width]
    only_comments = all(row.comment for row in candidates)
    if candidates and not (header and only_comments and _counts_columns(core, numeric)):
        return _best(candidates, numeric, width)
    if header:
        named = next(row for row in (*aligned, *core) if not row.comment and row.reach >= core[0].reach)
        return named, named.line
    last = above[-1] if above and not above[-1].comment else None
    if last and not spaced and last.line + 1 == core[0].line and _is_header_of_other_width(last, width):
        raise PCAError(
            f"line {last.line} has {counted(last.reach, 'name')}, but line {core[0].line} has "
            f"{counted(width, 'cell')}. Mend the file or, if line {last.line} is a title, use --no-header."
        )
    if last and _has_empty_corner([last, *core], numeric):
        return last, last.line
    if _has_empty_corner(core, numeric):
        return core[0], core[0].line
    if _counts_columns(core, numeric) or _stands_apart(core, numeric):
        raise PCAError(f"line {core[0].line}, {_shown(core[0])}, may be data or a header. {SETTLE}")
    return None, 0


def _shown(row: Row) -> str:
    return quote(" ".join(row.cells))


def _aligned(row: Row, core: Sequence[Row], numeric: frozenset[int], width: int, header: bool | None) -> Row:
    """R's write.table and pandas' to_string give the row names no cell in the header. Put one in."""
    if row.comment or len(row.cells) != width - 1 or len(row.cells) >= max(data.reach for data in core):
        return row
    firsts = [data.cells[0] for data in core]
    shifted = row._replace(cells=["", *row.cells])
    from_0, from_1 = (firsts == [str(start + k) for k in range(len(firsts))] for start in (0, 1))
    is_from_r = row.opening == core[0].opening == '"' or (from_1 and width > 2)
    if 0 not in numeric or is_from_r or (from_0 and row.opening == " "):
        return shifted
    distinct = len(set(firsts)) == len(firsts) and all(map(str.isdecimal, firsts))
    distinct = distinct and ("0" not in firsts or (from_0 and width > 2))
    if not (distinct and row.line + 1 == core[0].line and _has_names(shifted, numeric)):
        return row
    if not header:
        raise PCAError(
            f"line {row.line}, {_shown(row)}, may be a title, or a header that leaves the first column "
            f"to row names, as R and pandas do. {SETTLE}"
        )
    return shifted


def _has_names(row: Row, numeric: frozenset[int]) -> bool:
    """Whether the row has words, and no numbers, above the columns of numbers."""
    cells = [row.cell(position) for position in sorted(numeric)]
    if not cells or len(row.cells) <= max(numeric) or any(map(is_numeral, cells)):
        return False
    # Over a single column, '1O' is a typo and not a name.
    if len(cells) == 1 and re.match(r"[-+−(]?[.,]?\d|-?inf$|```", cells[0], re.IGNORECASE):
        return False
    return cells[-1] not in MISSING or 2 * sum(cell not in MISSING for cell in cells) > len(cells)


def _is_units(row: Row, numeric: frozenset[int]) -> bool:
    return 2 * sum(bool(UNIT.fullmatch(row.cell(position))) for position in numeric) > len(numeric)


def _best(candidates: Sequence[Row], numeric: frozenset[int], width: int) -> tuple[Row, int]:
    """Titles and names of groups stand above the header, and units below it."""
    candidates = [row for row in candidates if not row.comment] or candidates[-1:]
    if len(candidates) == 1:
        return candidates[0], candidates[0].line
    upper, lower = candidates[-2:]
    adjacent = upper.line + 1 == lower.line
    if adjacent and _is_units(lower, numeric) and not (width == 1 and " " in upper.cells[0]):
        return upper, lower.line
    if adjacent and len(numeric) == 1 and not any(" " in cell for cell in upper.cells):
        # One word where a number should be is more likely a typo than a second header.
        return upper, upper.line
    if adjacent and len(set(upper.cells)) > len(set(lower.cells)):
        return upper, lower.line
    return lower, lower.line


def _is_header_of_other_width(row: Row, width: int) -> bool:
    return sum(map(bool, row.cells)) > 1 and row.reach != width and not any(map(is_numeral, row.cells))


def _has_empty_corner(core: Sequence[Row], numeric: frozenset[int]) -> bool:
    """As pandas writes a frame whose columns are named by numbers."""
    corner, *names = core[0].cells
    firsts = [row.cells[0] for row in core[1:]]
    if corner or not firsts or not all(firsts) or not all(map(is_numeral, names)):
        return False
    return 0 not in numeric or any(
        cells == [str(count) for count in range(len(cells))] for cells in (names, firsts) if cells
    )


def _counts_columns(core: Sequence[Row], numeric: frozenset[int]) -> bool:
    """Whether the first row runs through indices, years or wavelengths, and the rest look otherwise."""
    first, *rest = ([row.cell(position) for position in sorted(numeric)] for row in core[:50])
    numbers, others = _rising(first), [cell for cells in rest for cell in cells]
    if not numbers or not rest:
        return False
    if numbers[0] >= 1800 and numbers[-1] <= 2100:
        return not any(cell.isdecimal() and len(cell) == 4 and "1800" <= cell <= "2100" for cell in rest[0])
    if len({b - a for a, b in pairwise(numbers)}) > 1 or _rising(rest[0]):
        return False
    indices = numbers[0] <= 1 and numbers[1] == numbers[0] + 1 and len(rest) > len(numbers)
    measured = 4 * sum(cell.lstrip("-").isdecimal() for cell in others) < len(others)
    if numbers[:3] == [0, 1, 2]:  # as pandas names them; a square matrix has one row fewer below
        return len(numbers) > 4 or measured or len(rest) >= len(numbers)
    return len(numbers) > 4 or (indices and measured)


def _stands_apart(core: Sequence[Row], numeric: frozenset[int]) -> bool:
    """Whether the first row is labeled as a header would be, or rises far above all the others."""
    if len(core) < 3:
        return False
    if 0 not in numeric and _CORNER.fullmatch(corner := core[0].cells[0]):
        return corner != core[1].cells[0]
    try:
        first, *rest = (
            [float(row.cell(at).replace(",", ".")) for at in sorted(numeric)] for row in core[:50]
        )
    except ValueError:
        return False
    is_ordered = first in (sorted(set(first)), sorted(set(first), reverse=True))
    return len(first) > 2 and is_ordered and min(first) > 20 * max(abs(x) for row in rest for x in row)


def _rising(cells: Sequence[str]) -> list[int]:
    """The cells as whole numbers, if there are several and they increase."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    return numbers if 1 < len(numbers) == len(cells) and all(a < b for a, b in pairwise(numbers)) else []
