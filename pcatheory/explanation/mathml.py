"""A document as HTML. Its formulas are MathML, which a browser sets without any script."""

from collections.abc import Sequence
from typing import Any

from sympy.printing.mathml import MathMLPresentationPrinter

from pcatheory._support.text import escape
from pcatheory.explanation.document import Block, Coefficient, Formula, Prose, Section, Token, tokens

# In ems: a formula that may not fit on a line, a digit in a broad font, and the room around a cell.
WIDE, LETTER_WIDTH, CELL_PADDING = 40, 0.65, 1.3


def html(sections: Sequence[Section]) -> str:
    """The classes tell a notebook not to look for LaTeX in the user's names."""
    parts = []
    for number, (title, blocks) in enumerate(sections, 1):
        parts += [f"<h3>{number}. {escape(title)}</h3>", *map(html_block, blocks)]
    return "\n".join(['<div class="tex2jax_ignore mathjax_ignore">', *parts, "</div>"])


def html_block(block: Block) -> str:
    if isinstance(block, Prose):
        return f"<p>{_line(block)}</p>"
    if isinstance(block, Formula):
        if _width(block) <= WIDE:
            return _scrollable(f'<math display="block">{_math(block)}</math>', _width(block))
        parts = _parts(block)
        line = "<wbr/>".join(f'<math displaystyle="true">{_math(part)}</math>' for part in parts)
        return _scrollable(
            f'<div style="text-align: center; line-height: 3">{line}</div>', _least_width(block)
        )
    heading, *rows = block.cells
    body = "".join(_row("td", row) for row in rows)
    width = sum(max(map(_least_width, column)) + CELL_PADDING for column in zip(*block.cells, strict=True))
    return _scrollable(f"<table><thead>{_row('th', heading)}</thead><tbody>{body}</tbody></table>", width)


def _scrollable(content: str, width: float) -> str:
    """Paper cannot scroll, so a page that is printed shrinks the content by its `--width`."""
    return (
        f'<div class="wide" style="overflow-x: auto; padding: 0.4em 0; --width: {width:.0f}">{content}</div>'
    )


def _row(tag: str, cells: Sequence[Prose]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_line(cell)}</{tag}>" for cell in cells) + "</tr>"


def _line(found: Prose) -> str:
    return "".join(escape(piece) if isinstance(piece, str) else _inline(piece) for piece in found.pieces)


def _inline(found: Formula) -> str:
    return "<wbr/>".join(f"<math>{_math(part)}</math>" for part in _parts(found))


def _parts(found: Formula) -> list[Formula]:
    """A browser never breaks a formula. So a wide one is cut after its signs, where a line may end."""
    if _width(found) <= WIDE / 2:
        return [found]
    parts: list[list[Any]] = [[]]
    for piece in found.pieces:
        parts[-1].append(piece)
        if isinstance(piece, str) and piece.endswith(("= ", "≈ ", "+ ", "− ", ", ", "; ")):
            parts.append([])
    return [Formula(tuple(part)) for part in parts if part]


def _least_width(found: str | Formula | Prose) -> float:
    """With every line broken that can be."""
    if isinstance(found, str):
        return max(map(_width, found.split()), default=0)
    return max(
        map(_width, _parts(found)) if isinstance(found, Formula) else map(_least_width, found.pieces or [""])
    )


def _width(piece: Any) -> float:
    """In ems, and rather too much than too little."""
    if isinstance(piece, str):
        return LETTER_WIDTH * len(piece)
    if isinstance(piece, Formula):
        return sum(map(_width, piece.pieces))
    if isinstance(piece, Coefficient):
        return _width(piece.value) + 1
    if piece.is_Matrix:
        return sum(max(map(_width, column)) + CELL_PADDING for column in piece.T.tolist())
    if piece.is_Add:
        return sum(_width(term) + 1 for term in piece.args)
    if piece.is_Rational:
        return 1 + max(_width(str(part)) for part in piece.as_numer_denom())
    return _width(str(piece))


def _math(found: Formula) -> str:
    return f"<mrow>{''.join(map(_piece, found.pieces))}</mrow>"


def _piece(piece: Any) -> str:
    if isinstance(piece, str):
        return "".join(map(_token, tokens(piece)))
    if isinstance(piece, Coefficient):
        shown = _piece(piece.value)
        return f"<mrow><mo>(</mo>{shown}<mo>)</mo></mrow>" if piece.value.is_Add else shown
    if piece.is_Matrix:  # brackets stretch only with a font for mathematics, which many systems lack
        rows = ("".join(f"<mtd>{_piece(entry)}</mtd>" for entry in row) for row in piece.tolist())
        style = "border: solid; border-width: 0 1px; border-radius: 0.5em; margin: 0 0.15em"
        return f'<mtable style="{style}">{"".join(f"<mtr>{row}</mtr>" for row in rows)}</mtable>'
    return str(_Printer().doprint(piece)).replace("<mo>-", "<mo>−").replace("<mn>-", "<mn>−")


def _token(token: Token) -> str:
    base, below, above = token
    if base == ";":
        return '<mo>,</mo><mspace width="2em"></mspace>'
    if base.isalpha() and len(base) > 1:
        return f'<mo lspace="0.1em" rspace="0.2em">{base}</mo>'
    scripts = "".join(_atom(script.replace("-", "−")) for script in (below, above) if script)
    if below and above:
        return f"<msubsup>{_atom(base)}{scripts}</msubsup>"
    if below:
        return f"<msub>{_atom(base)}{scripts}</msub>"
    if above:
        return f"<msup>{_atom(base)}{scripts}</msup>"
    return _atom(base)


def _atom(text: str) -> str:
    if text.isalpha():
        return f"<mi>{text}</mi>"
    return f"<mn>{text}</mn>" if text[-1].isdigit() else f'<mo stretchy="false">{escape(text)}</mo>'


class _Printer(MathMLPresentationPrinter):  # type: ignore[misc]
    def _print_Symbol(self, symbol: Any, style: str = "plain") -> Any:
        """sympy copies a name into the page as it is."""
        if symbol.name.replace("_", "").isalnum():
            return super()._print_Symbol(symbol, style)
        element = self.dom.createElement("mi")
        element.appendChild(self.dom.createTextNode(escape(symbol.name)))
        return element

    _print_Dummy = _print_Symbol
