"""Rows of text as a table for a terminal or a notebook, and matrices as text or LaTeX."""

import html
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from pcatheory._support.containers import Array

Rows = Sequence[Sequence[str]]

MOST_SHOWN = 12
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def significant(number: Any, digits: int) -> str:
    """A float of numpy's or mpmath's to this many digits. A part that is below them is left out."""
    real, imaginary = number.real, number.imag
    if abs(imaginary) <= abs(real) / 10**digits:
        if isinstance(real, float | int):
            return f"{real + 0:.{digits}g}"
        return str(real.context.nstr(real, digits)).removesuffix(".0")
    second = significant(abs(imaginary), digits) + "i"
    if abs(real) <= abs(imaginary) / 10**digits:
        return "-" * bool(imaginary < 0) + second
    return significant(real, digits) + ("-" if imaginary < 0 else "+") + second


def bracketed(entries: Array, write: Callable[[Any], str]) -> str:
    """A list in a sentence, cut short if it is long."""
    return f"({', '.join(map(write, entries[:MOST_SHOWN]))}{', …' * (len(entries) > MOST_SHOWN)})"


def printable(text: str) -> str:
    """A user's text with its control characters spelled out, so that it cannot steer a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def table_text(rows: Rows, width: int = 110) -> str:
    """The first column holds headings. The others go on in a new block when a line is full."""
    rows = [[printable(cell) for cell in row] for row in rows]
    sizes = [max(map(len, column)) for column in zip(*rows, strict=True)]
    blocks: list[list[int]] = [[]]
    for column in range(1, len(sizes)):
        if blocks[-1] and sum(sizes[k] + 2 for k in [0, *blocks[-1], column]) > width + 2:
            blocks.append([])
        blocks[-1].append(column)
    return "\n\n".join(
        "\n".join(
            "  ".join([row[0].ljust(sizes[0]), *(row[k].rjust(sizes[k]) for k in block)]).rstrip()
            for row in rows
        )
        for block in blocks
    )


def table_html(rows: Rows) -> str:
    def cells(tag: str, row: Sequence[str]) -> str:
        return "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)

    body = "".join(f"<tr>{cells('th', row[:1])}{cells('td', row[1:])}</tr>" for row in rows[1:])
    return f"<table><thead><tr>{cells('th', rows[0])}</tr></thead><tbody>{body}</tbody></table>"


def escape(text: str) -> str:
    return html.escape(printable(text))


def nested(values: Array) -> str:
    """Entries as nested lists, with the middle of a large matrix left out."""
    rows = ["[" + ", ".join(row) + "]" for row in _cells(values, _code, "...")]
    return rows[0] if values.ndim == 1 else "[" + ", ".join(rows) + "]"


def matrix_text(values: Array) -> str:
    return table_text([["", *row] for row in _cells(values, _text, "…")])


def matrix_latex(values: Array) -> str:
    body = r" \\ ".join(" & ".join(row) for row in _cells(values, _latex, r"\cdots"))
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def _cells(values: Array, write: Callable[[Any], str], gap: str) -> list[list[str]]:
    matrix = np.atleast_2d(values)
    rows, columns = ([*range(n)] if n <= MOST_SHOWN else [0, 1, 2, None, -3, -2, -1] for n in matrix.shape)
    return [[gap if i is None or j is None else write(matrix[i, j]) for j in columns] for i in rows]


def _code(entry: Any) -> str:
    return repr(str(entry)) if isinstance(entry, str) else str(entry)


def _text(entry: Any) -> str:
    return f"{entry:.6g}" if isinstance(entry, float | complex | np.inexact) else _code(entry)


def _latex(entry: Any) -> str:
    if hasattr(entry, "_repr_latex_"):
        return str(entry._repr_latex_()).strip("$").removeprefix(r"\displaystyle ")
    if isinstance(entry, Fraction) and entry.denominator > 1:
        return rf"{'-' * (entry < 0)}\frac{{{abs(entry.numerator)}}}{{{entry.denominator}}}"
    text = re.sub(r"[^0-9A-Za-z.+() -]", "?", _text(entry))  # an entry may still be a user's text
    return re.sub(r"(?<=\d)e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", text).replace("j", "i")
