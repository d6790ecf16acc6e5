"""A document as LaTeX, or as Markdown with its formulas in LaTeX."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import sympy
from sympy.printing.pretty.pretty_symbology import greek_unicode

from pcatheory._support.text import printable
from pcatheory.explanation import plain
from pcatheory.explanation.document import Block, Coefficient, Formula, Prose, Section, Token, tokens

_SIGNS = {"⟨": "langle", "⟩": "rangle", "≈": "approx", "≠": "neq", "≥": "geq", "×": "times", "…": "dots"}
_COMMANDS = {
    **{letter: sympy.latex(sympy.Symbol(name)) for name, letter in greek_unicode.items()},
    **{sign: "\\" + name for sign, name in _SIGNS.items()},
    "−": "-",
}
_NOTATION = {**_COMMANDS, "Σ": r"\sum", ";": r",\qquad"}
_ESCAPES = {
    **{letter: f"${command}$" for letter, command in _COMMANDS.items()},
    **{letter: "\\" + letter for letter in "#$%&_{}"},
    **{letter: f"${letter}$" for letter in "<>|"},
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
}
# Wider than this, as text, a formula may run off a page.
WIDE = 80
PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath, graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\renewcommand{\arraystretch}{1.3}
\begin{document}
"""


def latex(sections: Sequence[Section], *, standalone: bool) -> str:
    parts = []
    for number, (title, blocks) in enumerate(sections, 1):
        parts += [rf"\subsection*{{{number}. {_latex_text(title)}}}", *map(latex_block, blocks)]
    body = "\n\n".join(parts)
    return f"{PREAMBLE}\n{body}\n\n\\end{{document}}" if standalone else body


def _latex_text(text: str) -> str:
    return "".join(_ESCAPES.get(letter, letter) for letter in printable(text))


def latex_block(block: Block) -> str:
    if isinstance(block, Prose):
        return _line(block, _latex_text)
    if isinstance(block, Formula):
        is_wide = plain.width(block) > WIDE
        return rf"\[ {_shrunk(_displayed(block)) if is_wide else _math(block)} \]"
    heading, *rows = (" & ".join(_line(cell, _latex_text) for cell in row) + r" \\" for row in block.cells)
    lines = [
        rf"\begin{{tabular}}{{{'l' * len(block.cells[0])}}}",
        heading + r" \hline",
        *rows,
        r"\end{tabular}",
    ]
    return _shrunk("\n".join(lines))


def _displayed(found: Formula) -> str:
    return rf"$\displaystyle {_math(found)}$"


def _shrunk(box: str) -> str:
    return rf"\resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{{box}}}"


def markdown(sections: Sequence[Section]) -> str:
    parts = []
    for number, (title, blocks) in enumerate(sections, 1):
        parts += [f"### {number}. {_markdown_text(title)}", *map(markdown_block, blocks)]
    return "\n\n".join(parts)


def _markdown_text(text: str) -> str:
    """Jupyter finds formulas after it undoes escapes, so a dollar also gets an element of its own."""
    escaped = re.sub(r"[\\`*_\[\]<>|&~#]|:(?=//)", lambda found: f"&#{ord(found[0])};", printable(text))
    return re.sub(r"\$|&#92;", lambda found: f"<span>{found[0].replace('$', '&#36;')}</span>", escaped)


def markdown_block(block: Block) -> str:
    if isinstance(block, Prose):
        return _line(block, _markdown_text)
    if isinstance(block, Formula):
        return f"$$\n{_math(block)}\n$$"
    heading, *rows = ([_line(cell, _markdown_text) for cell in row] for row in block.cells)
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])


def _line(found: Prose, escape: Callable[[str], str]) -> str:
    return "".join(escape(piece) if isinstance(piece, str) else f"${_math(piece)}$" for piece in found.pieces)


def _math(found: Formula) -> str:
    """A bar would end a cell of a Markdown table."""
    return " ".join(map(_piece, found.pieces)).replace("|", r"\vert ").strip()


def _piece(piece: Any) -> str:
    if isinstance(piece, str):
        return " ".join(map(_token, tokens(piece)))
    if isinstance(piece, Coefficient):
        return rf"\left({_piece(piece.value)}\right)" if piece.value.is_Add else _piece(piece.value)
    names = {
        symbol: rf"\text{{{_latex_text(symbol.name).replace('$', '')}}}"
        for symbol in piece.free_symbols
        if not re.fullmatch(r"[A-Za-z0-9_]+", symbol.name)
    }
    names |= {symbol: _piece(symbol.name) for symbol in names if re.fullmatch(r"\w+", symbol.name)}
    return str(sympy.latex(piece, symbol_names=names, mat_str="pmatrix", mat_delim=""))


def _token(token: Token) -> str:
    base, below, above = token
    text = rf"\operatorname{{{base}}}" if base.isalpha() and len(base) > 1 else _NOTATION.get(base, base)
    if below:
        text += f"_{{{below}}}"
    if above.isalpha():
        text += rf"^{{\mathsf{{{above}}}}}"
    elif above:
        text += f"^{{{above}}}"
    return text
