"""What separates the cells. A delimiter has to leave numbers, and clevercsv chooses among those that do."""

import csv
import re

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import quote
from pcatheory.reading.tables.cells import is_numeral
from pcatheory.reading.tables.formats.lines import COMMENT

# No file holds this character, so it leaves each line as one cell.
ONE_COLUMN = "\x1f"

_DECLARATION = re.compile(r'"?sep=([^\w"\n.+-])"?[,;\t]*\n', re.IGNORECASE)


def find_delimiter(sample: str, decimal: str | None) -> tuple[str, str]:
    """The delimiter, and the sample with Excel's `sep=;` line left blank."""
    if declared := _DECLARATION.match(sample):
        return declared[1], sample[declared.end() - 1 :]
    lines = [line[:1000] for line in sample.split("\n") if line.strip(" \t,;") and not COMMENT.match(line)]
    # The end of the sample is the part least likely to be a title.
    delimiter = _detect(lines[-40:], decimal)
    if delimiter == "," and decimal is None:
        _refuse_if_commas_may_be_decimal(sample)
    return delimiter, sample


def _detect(lines: list[str], decimal: str | None) -> str:
    scores = {delimiter: _numbers_left(lines, delimiter) for delimiter in ("\t", ";", ",", "|", " ")}
    scores[ONE_COLUMN] = sum(
        is_numeral(line.strip(' \t"')) for line in lines if "," not in line or '"' in line
    )
    if _commas_are_in_numbers(lines, decimal):
        scores[","] = 0
    best = max(scores.values())
    likely = [delimiter for delimiter, score in scores.items() if 2 * score > best]
    # Names and labels have spaces in them, so spaces are the last resort.
    rivals = [delimiter for delimiter in likely if delimiter not in (" ", ONE_COLUMN)]
    if len(rivals) > 1:
        from clevercsv import Detector

        dialect = Detector().detect("\n".join(lines), delimiters=rivals)
        if dialect and dialect.delimiter in rivals:
            return str(dialect.delimiter)
    if rivals:
        return rivals[0]
    return " " if scores[" "] > scores[ONE_COLUMN] else ONE_COLUMN


def _split(line: str, delimiter: str) -> list[str]:
    line = line.replace("\t", " ").strip() if delimiter == " " else line
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]


def _numbers_left(lines: list[str], delimiter: str) -> int:
    rows = (_split(line, delimiter) for line in lines)
    return sum(sum(map(is_numeral, cells)) for cells in rows if len(cells) > 1)


def _commas_are_in_numbers(lines: list[str], decimal: str | None) -> bool:
    """True of '1,5;2' and '1,5 2,5'. Of '1,5' and 'Ann 1,5' only if the decimal mark is given as a comma."""
    lines = [line for line in lines if re.search(r"\d,\d", line) or _numbers_left([line], ",") > 1]
    return bool(lines) and all(_has_commas_in_numbers(line, decimal) for line in lines)


def _has_commas_in_numbers(line: str, decimal: str | None) -> bool:
    pieces = re.split(r"[ \t;|]+", line.strip())
    inside = all(is_numeral(piece) and piece[-1] != "," for piece in pieces if "," in piece)
    return inside and (decimal == "," or bool(re.search("[\t;|]", line)) or sum(map(is_numeral, pieces)) > 1)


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
