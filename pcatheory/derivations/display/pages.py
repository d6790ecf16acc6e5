"""The lines of a proof, set out as text and as LaTeX."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pcatheory.derivations.display.typeset import GLUE, Typeset, words

_WIDTH, _WIDEST_COLUMN, _GAP, _INDENT = 100, 44, 3, 4
_PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath}
\usepackage[margin=2.5cm]{geometry}
\begin{document}
\raggedright"""


class Row(NamedTuple):
    """`label` hangs in the margin, and `remark` stands to the right if there is room."""

    depth: int
    label: str
    body: Typeset
    remark: Typeset | None = None


class Proof(str):
    """A proof as text, which is what a program gets. It brings its LaTeX along, so a step needs one field."""

    latex: str


def set_out(rows: Sequence[Row], notes: Sequence[Typeset]) -> Proof:
    proof = Proof(_as_text(rows, notes).replace(GLUE, " "))
    proof.latex = _as_latex(rows, notes)
    return proof


def _as_text(rows: Sequence[Row], notes: Sequence[Typeset]) -> str:
    margin = max(len(row.label) + 1 if row.label else 0 for row in rows)
    starts = [" " * (_INDENT * row.depth) + row.label.ljust(margin) for row in rows]
    ends = (len(start + row.body.text) for start, row in zip(starts, rows, strict=True) if row.remark)
    column = max((end for end in ends if end <= _WIDEST_COLUMN), default=0) + _GAP
    lines = [line for start, row in zip(starts, rows, strict=True) for line in _lines(start, row, column)]
    return "\n".join([*lines, *(line for note in notes for line in _wrapped(note.text))])


def _lines(start: str, row: Row, column: int) -> Iterator[str]:
    hanging = " " * (len(start) + _INDENT)
    *full, last = _wrapped(row.body.text, start, hanging)
    yield from full
    if not row.remark:
        yield last
        return
    beside = last.ljust(max(column, len(last) + _GAP)) + row.remark.text
    yield from [beside] if len(beside) <= _WIDTH else [last, *_wrapped(row.remark.text, hanging, hanging)]


def _wrapped(text: str, start: str = "", hanging: str = "") -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=start,
        subsequent_indent=hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _as_latex(rows: Sequence[Row], notes: Sequence[Typeset]) -> str:
    """Each row is a paragraph, so TeX breaks a long one at its signs. It needs only amsmath."""
    paragraphs = []
    for depth, label, body, remark in rows:
        margin = rf"\hangindent={2 * depth + 4.5}em\hspace*{{{2 * depth}em}}\makebox[2.5em][l]{{{label}}}"
        beside = rf"\hspace{{1.5em}}\allowbreak{{\small {remark.latex}}}" if remark else ""
        paragraphs.append(rf"{margin}{body.latex}{beside}\par")
    paragraphs += [rf"{{\small {note.latex}\par}}" for note in notes]
    return "\n".join([r"\begin{flushleft}\setlength{\parskip}{0.4em}", *paragraphs, r"\end{flushleft}"])


def latex_of(proof: str) -> str:
    return proof.latex if isinstance(proof, Proof) else _verbatim(proof)


def _verbatim(text: str) -> str:
    return "\n".join(rf"{{\ttfamily {words(line).latex}\par}}" for line in text.split("\n"))


def latex_section(title: str, statement: str, detail: str, proof: str | None) -> str:
    parts = [rf"\subsection*{{{words(title).latex}}}", _verbatim(statement)]
    parts += [rf"{{\small {words(line).latex}\par}}" for line in detail.split("\n")]
    return "\n".join([*parts, latex_of(proof)] if proof else parts)


def latex_document(sections: Sequence[str]) -> str:
    return "\n\n".join([_PREAMBLE, *sections, r"\end{document}"])
