"""What separates the cells. A delimiter has to leave numbers, and to cut the lines alike."""

import csv
import re
from collections import Counter
from collections.abc import Iterable

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import quote
from pcatheory.reading.tables.cells import is_numeral
from pcatheory.reading.tables.formats.lines import COMMENT

DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "vertical bars"}
# Numbers are counted in this many lines, and in this many characters of each.
LAST_LINES, LINE_START = 40, 1000
# No file holds this character, so it leaves each line as one cell.
ONE_COLUMN = "\x1f"

_QUOTED = re.compile(r'"[^"]*"')
_DECLARATION = re.compile(r'"?sep=([^\w"\n.+-])"?[,;\t]*\n', re.IGNORECASE)


def find_delimiter(sample: str, decimal: str | None) -> tuple[str, str]:
    """The delimiter, and the sample with Excel's `sep=;` line left blank."""
    if declared := _DECLARATION.match(sample):
        return declared[1], sample[declared.end() - 1 :]
    lines = [line for line in sample.split("\n") if line.strip(" \t,;") and not COMMENT.match(line)]
    # The end of the sample is the part least likely to be a title.
    last = [line[:LINE_START] for line in lines[-LAST_LINES:]]
    rivals = _rivals(lines, last, decimal)
    delimiter = rivals[0] if len(rivals) == 1 else _break_tie(lines, last, rivals)
    if delimiter == "," and decimal is None:
        _refuse_if_commas_may_be_decimal(sample)
    if delimiter in "\t;|":
        _refuse_stray_commas(lines[-LAST_LINES:], delimiter)
    return " " if delimiter == "\t" and _tabs_are_spaces(lines) else delimiter, sample


def _rivals(lines: list[str], last: list[str], decimal: str | None) -> list[str]:
    """The delimiters that leave more than half as many numbers as the best one."""
    scores = {delimiter: _numbers_left(last, delimiter) for delimiter in (*DELIMITERS, " ")}
    scores[ONE_COLUMN] = sum(is_numeral(one.strip(' \t"')) for one in last if "," not in one or '"' in one)
    with_commas = [line for line in last if re.search(r"\d,\d", line) or _numbers_left([line], ",") > 1]
    if with_commas and all(_commas_are_in_numbers(line, decimal) for line in with_commas):
        scores[","] = 0
    best = max(scores, key=scores.__getitem__)
    rivals = [delimiter for delimiter in DELIMITERS if 2 * scores[delimiter] > scores[best]]
    # Cutting a label such as 'Jan 5, 2020' at its spaces or commas can leave more numbers than the data have.
    if best in " ," and _regular_lines(lines, best) < len(lines):
        even = [each for each in "\t;|" if scores[each] and _regular_lines(lines, each) == len(lines)]
        rivals += [each for each in even if each not in rivals and not _numbers_left(lines[:1], each)]
    # Names and labels have spaces in them, so spaces are the last resort.
    return rivals or [" " if scores[" "] > scores[ONE_COLUMN] else ONE_COLUMN]


def _break_tie(lines: list[str], last: list[str], rivals: list[str]) -> str:
    """Several delimiters leave numbers, as when labels such as '1,3-diene' stand between semicolons."""
    cells = {each: [cell for line in last for cell in _split(line, each)] for each in rivals if each != "\t"}
    # Nobody types a tab in a label, so tabs separate the cells, unless they only align them as in '1,<tab>2'.
    if "\t" in rivals and all("\t" in "".join(some) for some in cells.values()):
        return "\t"
    regular = {rival: _regular_lines(lines, rival) for rival in cells}
    best = [rival for rival in cells if regular[rival] == max(regular.values())]
    if any("," in cell.strip(",") and is_numeral(cell) for rival in {*best} - {","} for cell in cells[rival]):
        best = [rival for rival in best if rival != ","]
    if len(best) == 1:
        return best[0]
    example = max(last, key=lambda line: sum(_numbers_left([line], rival) for rival in best))
    names = " or by ".join(DELIMITERS[rival] for rival in best)
    advice = "Say which in a new first line: " + " or ".join(f"'sep={rival}'" for rival in best)
    raise PCAError(f"the cells of {quote(example)} may be separated by {names}. {advice}.")


def _tabs_are_spaces(lines: list[str]) -> bool:
    """Whether runs of tabs and spaces cut the lines of numbers alike, and single tabs do not."""
    lines = [line for line in lines if 2 * _numbers_left([line], " ") >= len(line[:LINE_START].split())]
    is_even = len(lines) in (_regular_lines(some, "\t") for some in (lines, map(str.rstrip, lines)))
    joined = any(re.search(r"(^|\t) *[-\d.]+ +(?!\d{3}\b)[-\d.]+ *(\t|$)", line) for line in lines)
    return (joined or not is_even) and _regular_lines(lines, " ") == len(lines)


def _regular_lines(lines: Iterable[str], delimiter: str) -> int:
    """How many lines, the header among them, this delimiter cuts into the same number of cells."""
    separator = None if delimiter == " " else delimiter
    widths = Counter(len(_QUOTED.sub('""', line).split(separator)) for line in lines)
    return max((count for width, count in widths.items() if width > 1), default=0)


def _split(line: str, delimiter: str) -> list[str]:
    line = line.replace("\t", " ").strip() if delimiter == " " else line
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]


def _numbers_left(lines: list[str], delimiter: str) -> int:
    rows = (_split(line[:LINE_START], delimiter) for line in lines)
    return sum(sum(map(is_numeral, cells)) for cells in rows if len(cells) > 1)


def _commas_are_in_numbers(line: str, decimal: str | None) -> bool:
    """True of '1,5;2' and '1,5 2,5'. Of '1,5' and 'Ann 1,5' only if the decimal mark is given as a comma."""
    pieces = re.split(r"[ \t;|]+", line.strip())
    inside = all(is_numeral(piece) and piece[-1] != "," for piece in pieces if "," in piece)
    return inside and (decimal == "," or bool(re.search("[\t;|]", line)) or sum(map(is_numeral, pieces)) > 1)


def _refuse_stray_commas(lines: list[str], delimiter: str) -> None:
    """A comma after the last number of each line would make labels of that column."""
    ends = [line.rpartition(delimiter)[2].strip() for line in lines[1:] or lines if delimiter in line]
    all_have_commas = all(end.endswith(",") and is_numeral(end[:-1]) for end in ends)
    if all_have_commas and not all(map(is_numeral, ends)):  # '84,' is a number as it stands
        raise PCAError(
            f"the cells seem to be separated by {DELIMITERS[delimiter]}, but the lines end in a comma, as in "
            f"{quote(ends[-1])}. Delete them, or if commas separate the cells, add a first line 'sep=,'."
        )


def _refuse_if_commas_may_be_decimal(sample: str) -> None:
    """One name above '1,5' heads a column of decimals, or is the title of two columns."""
    lines = ["" if COMMENT.match(line) else line for line in sample.split("\n")]
    split = [at for at, line in enumerate(lines) if "," in line]
    headed = split and split[0] > 0 and lines[split[0] - 1].strip()
    if headed and all(re.fullmatch(r"([^,]* )?[-−]?\d+,\d+\s*", lines[at]) for at in split):
        raise PCAError(
            f"line {split[0] + 1}: the comma in {quote(lines[split[0]])} may be a decimal mark or may "
            "separate two columns. Say which with --decimal , or --decimal ."
        )
