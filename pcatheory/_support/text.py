"""Words and tables of text, for a terminal or a notebook. A user's text stays text."""

import html
from collections.abc import Iterable, Sequence
from math import inf

Rows = Sequence[Sequence[str]]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def counted(count: float, noun: str, plural: str | None = None) -> str:
    """Such as "1 row", "2 rows" or "2 axes"."""
    return f"1 {noun}" if count == 1 else f"{count} {plural or noun + 's'}"


def in_runs(numbers: Iterable[int]) -> str:
    """Such as "1 to 6, 9"."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def printable(text: str) -> str:
    """A user's text with its control characters spelled out, so that it cannot steer a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def table_text(rows: Rows, width: int = 110) -> str:
    """The first column holds headings. The others go on in a new block when a line is full."""
    blocks = []
    for block in column_blocks([[printable(cell) for cell in row] for row in rows], width):
        first, *sizes = (max(map(len, column)) for column in zip(*block, strict=True))
        lines = ("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], sizes)]).rstrip() for row in block)
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def column_blocks(rows: Rows, width: int, widest: float = inf) -> list[Rows]:
    """Tables that fit in `width` letters, each with the first column. Cells past the `widest` wrap."""
    sizes = [min(widest, max(map(len, column))) for column in zip(*rows, strict=True)]
    blocks = [[0]]
    for column in range(1, len(sizes)):
        if blocks[-1][1:] and sum(sizes[k] + 2 for k in [*blocks[-1], column]) > width + 2:
            blocks.append([0])
        blocks[-1].append(column)
    return [[[row[k] for k in block] for row in rows] for block in blocks]


def table_html(rows: Rows) -> str:
    def cells(tag: str, row: Sequence[str]) -> str:
        return "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)

    body = "".join(f"<tr>{cells('th', row[:1])}{cells('td', row[1:])}</tr>" for row in rows[1:])
    return f"<table><thead><tr>{cells('th', rows[0])}</tr></thead><tbody>{body}</tbody></table>"


def escape(text: str) -> str:
    return html.escape(printable(text))
