"""Sizes that are not stated, and what the formulas have shown about them."""

from fractions import Fraction

from pcatheory.derivations.terms.shapes import Dimension, Shape, Stacked, parts_of, shape_text, stacked
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node, Span
from pcatheory.reading.latex.nodes import UnreadError

OPEN = "?"


class MisfitError(Exception):
    """Shapes that cannot fit. The message has a {} for each of them."""

    def __init__(self, message: str, *shapes: Shape) -> None:
        super().__init__(message)
        self.shapes = shapes


def is_open(size: Dimension) -> bool:
    return isinstance(size, str) and size.startswith(OPEN)


class Sizes:
    """An open size may turn out to be any other, except 1: that would make a scalar of a vector.

    While it `may_split`, the d of a d × d matrix may turn out to be the p + q of its blocks.
    """

    def __init__(self) -> None:
        self._values: dict[Dimension, Dimension] = {}
        self._count, self.may_split = 0, False

    def new(self, owner: str = "") -> Dimension:
        self._count += not owner
        return f"{OPEN}{owner or self._count}"

    def __call__(self, size: Dimension) -> Dimension:
        if isinstance(size, Stacked):
            return stacked(*map(self, size.parts))
        return self(self._values[size]) if size in self._values else size

    def match(self, first: Dimension, second: Dimension) -> bool:
        """Makes them one size, if they can be. Of two open ones, that of a name is kept."""
        first, second = sorted(
            (self(first), self(second)), key=lambda size: (not is_open(size), str(size)[1:2])
        )
        if first == second:
            return True
        if is_open(first) and second != 1 and first not in parts_of(second):
            self._values[first] = second
            return True
        if (
            isinstance(first, Stacked)
            and isinstance(second, Stacked)
            and len(first.parts) == len(second.parts)
        ) and all(map(self.match, first.parts, second.parts)):
            return True
        for whole, parts in ((first, second), (second, first)):
            if (
                self.may_split
                and str(whole).isalpha()
                and isinstance(parts, Stacked)
                and whole not in parts.parts
            ):
                self._values[whole] = parts
                return True
            match whole, parts_of(parts):
                case int(total), [int(known), str(rest)] if is_open(rest) and total > known + 1:
                    return self.match(rest, total - known)
        if 1 not in (first, second) and any(
            isinstance(each, Stacked) or "(" in str(each) for each in (first, second)
        ):
            sizes = " and ".join(map(self._text, (first, second)))
            raise UnreadError(f"it needs the sizes {sizes} to be equal, which is not worked out")
        return False

    def _text(self, size: Dimension) -> str:
        return " + ".join("?" if is_open(each) else str(each) for each in parts_of(self(size)))

    def text(self, shape: Shape) -> str:
        rows, columns = (stacked(*("?" if is_open(p) else p for p in parts_of(self(each)))) for each in shape)
        return shape_text((rows, columns))


def size_node(size: Dimension, span: Span) -> Node:
    parts = [
        syntax.Number(Fraction(part), span=span) if isinstance(part, int) else syntax.Name(part, span=span)
        for part in parts_of(size)
    ]
    return parts[0] if len(parts) == 1 else syntax.Sum(tuple(parts), span=span)
