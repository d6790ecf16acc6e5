"""A document as text for a terminal."""

import textwrap
from collections.abc import Sequence
from typing import Any

from pcatheory._support.text import printable, table_text
from pcatheory.exact.internal import formula
from pcatheory.explanation.document import Block, Coefficient, Formula, Prose, Section

WIDTH = 100


def text(sections: Sequence[Section]) -> str:
    parts = []
    for number, (title, blocks) in enumerate(sections, 1):
        heading = f"{number}. {title}"
        parts += [f"{heading}\n{'-' * len(heading)}", *map(_block, blocks)]
    return "\n\n".join(parts)


def line(found: Prose | Formula) -> str:
    pieces = found.pieces if isinstance(found, Prose) else [found]
    return "".join(
        printable(piece) if isinstance(piece, str) else "".join(map(_inline, piece.pieces))
        for piece in pieces
    )


def _block(block: Block) -> str:
    if isinstance(block, Prose):  # a line does not break inside a formula
        glued = (line(Prose((p,))).replace(" ", " " if isinstance(p, str) else "\0") for p in block.pieces)
        return textwrap.fill("".join(glued), WIDTH, break_long_words=False).replace("\0", " ")
    if isinstance(block, Formula):
        return textwrap.indent(_side_by_side([*map(_lines, block.pieces)]), "    ")
    return textwrap.indent(table_text([[*map(line, row)] for row in block.cells]), "    ")


def _inline(piece: Any) -> str:
    if isinstance(piece, str):
        return piece.replace("−", "-")
    if isinstance(piece, Coefficient):
        shown = _inline(piece.value)
        return shown if piece.value.is_Integer or piece.value.is_Float else f"({shown})"
    if piece.is_Matrix:
        return f"({', '.join(map(_inline, piece))})"
    return printable(formula(piece))


def _lines(piece: Any) -> list[str]:
    """A column is written as a list, and any other matrix in brackets."""
    if not getattr(piece, "is_Matrix", False) or (piece.cols == 1 and piece.rows > 1):
        return [_inline(piece)]
    cells = [[*map(_inline, row)] for row in piece.tolist()]
    sizes = [max(map(len, column)) for column in zip(*cells, strict=True)]
    brackets = ["[]"] if len(cells) == 1 else ["⎡⎤", *["⎢⎥"] * (len(cells) - 2), "⎣⎦"]
    return [
        ends[0] + "  ".join(map(str.rjust, row, sizes)) + ends[1]
        for row, ends in zip(cells, brackets, strict=True)
    ]


def _side_by_side(boxes: Sequence[list[str]]) -> str:
    rows = [""] * max(map(len, boxes))
    for box in boxes:
        above = (len(rows) - 1) // 2 - (len(box) - 1) // 2  # so that the middle lines meet
        padded = [""] * above + box + [""] * len(rows)
        rows = [row + part.ljust(len(box[0])) for row, part in zip(rows, padded, strict=False)]
    return "\n".join(row.rstrip() for row in rows)


def width(found: Formula) -> int:
    return sum(len(_lines(piece)[0]) for piece in found.pieces)
