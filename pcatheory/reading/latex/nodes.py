"""The nodes that a LaTeX formula has besides those of our notation.

A node's span is a number that no other node has, and then its line.
"""

from dataclasses import dataclass
from itertools import count

from pcatheory.reading.formulas.syntax import Node, Span

BOLD = "\N{COMBINING LOW LINE}"
_NUMBERS = count()


class UnreadError(Exception):
    """Why a formula cannot be read."""


def span_on(line: int) -> Span:
    return next(_NUMBERS), line


@dataclass(frozen=True)
class Bracket(Node):
    """It may group, hold a function's arguments, or list entries. Its spelling is its opening bracket."""

    items: tuple[Node, ...]


@dataclass(frozen=True)
class Listing(Node):
    """Things with commas between them, as the A, B of A, B ∈ ℝⁿ."""

    items: tuple[Node, ...]


@dataclass(frozen=True)
class Unread(Node):
    """`letters` are the names that stand in it."""

    reason: str
    letters: frozenset[str]
