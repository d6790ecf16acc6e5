"""What a document of any format is made of, and where each piece stands."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

MOST_CHARACTERS = 500_000
MOST_NOTEBOOK_CHARACTERS = 50_000_000  # most of which are pictures


@dataclass(frozen=True)
class Part:
    """A file, or a cell of a notebook. `order` counts them, and is 0 for the main file."""

    file: str = ""
    order: int = 0
    cell: int | None = None


class Line(int):
    """As a number it is unique in the whole document. As text it is such as "41" or "3 of cell 2"."""

    part: Part
    number: int

    def __new__(cls, part: Part, number: int) -> Self:
        line = super().__new__(cls, part.order * 2 * MOST_CHARACTERS + number)
        line.part, line.number = part, number
        return line

    def __str__(self) -> str:
        if self.part.cell:
            return f"{self.number} of cell {self.part.cell}"
        return f"{self.number} of {self.part.file}" if self.part.order else str(self.number)


class Token(NamedTuple):
    r"""A character, a command such as \alpha or \begin{align}, or a comment. A final one is not expanded."""

    text: str
    line: Line
    is_final: bool = False


@dataclass(frozen=True)
class Words:
    text: str


@dataclass(frozen=True)
class Formula:
    tokens: list[Token]
    is_display: bool


@dataclass(frozen=True)
class Comment:
    text: str
    line: Line


@dataclass(frozen=True)
class Break:
    """A paragraph, an item or a section starts. Or a theorem does, which ends with the proof after it."""

    kind: Literal["paragraph", "item", "section", "theorem", "end of theorem"]


@dataclass(frozen=True)
class Gap:
    """Something that may have had mathematics in it, and could not be read."""

    reason: str
    line: Line


Piece = Words | Formula | Comment | Break | Gap


def lines_of(text: str) -> list[str]:
    """As an editor counts them. `str.splitlines` would also break at a form feed."""
    return [line.rstrip() for line in re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))]
