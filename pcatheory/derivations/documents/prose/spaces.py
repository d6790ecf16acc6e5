"""What ∈ ℝⁿ, ∈ O(n) and the like say, and the sizes in them."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from pcatheory.derivations.documents.formulas.habits import label_of
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.formulas.words import plain
from pcatheory.reading.latex.nodes import Bracket

# By the letters before any bracket or exponent.
_SQUARE = {
    "O": "orthogonal",
    "SO": "rotation",
    "U": "orthogonal, complex",
    "GL": "invertible",
    "M": "",
    "Mat": "",
}
_SQUARE |= {"S": "symmetric", "Sym": "symmetric", "H": "hermitian, complex", "SU": "rotation, complex"}


@dataclass
class Space:
    """One size is that of a vector, and none that of a scalar. `bounds` are the ends of an interval."""

    sizes: list[Node] = field(default_factory=list)
    qualities: list[str] = field(default_factory=list)
    bounds: list[tuple[str, Node]] = field(default_factory=list)


def space_of(node: Node, source: str) -> Space | None:
    """`source` is its text, which shows signs that the tree has lost."""
    text = plain(source)
    letters = re.match(r"[A-Za-z]*", text)[0]  # type: ignore[index]
    exponents = [each.exponent for each in syntax.parts(node) if isinstance(each, syntax.Power)]
    signs = (
        ["positive"]
        if re.search(r"\+\+|>0", text)
        else ["nonnegative"]
        if re.search(r"[_^]\+|≥0", text)
        else []
    )
    signs += ["nonzero"] if re.search(r"[∖\\-]\{0\}", text) else []
    if letters in ("R", "C", "N", "Z") and not isinstance(node, syntax.Product):
        sizes = sizes_in(exponents[0]) if exponents else []
        if "^" in text.replace("^+", "") and not sizes:
            return None
        signs = [each for each in signs if not sizes or each == "nonzero"]
        return Space(sizes, ["complex" if letters == "C" else "real", *signs])
    if letters in _SQUARE:
        places = [
            *exponents,
            *(each.subscripts[0] for each in syntax.parts(node) if isinstance(each, syntax.Subscripted)),
        ]
        places += [
            each.items[0] for each in syntax.parts(node) if isinstance(each, Bracket) and len(each.items) == 1
        ]
        sizes = sizes_in(places[0]) if places else []
        field_ = "complex" if "C" in text[len(letters) :] or "complex" in _SQUARE[letters] else "real"
        qualities = [*filter(None, _SQUARE[letters].split(", ")), *signs, field_]
        return Space([sizes[0], sizes[-1]], qualities) if sizes else None
    if isinstance(node, Bracket) and len(node.items) == 2 and node.spelling in "([":
        low, high = (">", "<") if node.spelling == "(" else (">=", "<=")
        ends = zip((low, high), node.items, strict=True)
        return Space(
            [], ["real"], [(sign, end) for sign, end in ends if "∞" not in map(label_of, syntax.parts(end))]
        )
    return None


def sizes_in(node: Node) -> list[Node]:
    """Of n or of n × p."""
    if isinstance(node, syntax.Packed):
        return [
            syntax.Number(Fraction(node.text), span=node.span)
            if node.text.isdecimal()
            else syntax.Name(node.text, span=node.span)
        ]
    factors = list(node.factors) if isinstance(node, syntax.Product) else [node]
    if len(factors) == 3 and label_of(factors[1]) == "x":
        return [factors[0], factors[2]]
    cross = next((place for place, each in enumerate(factors) if each.spelling in ("×", "*")), 0)
    if not cross:
        return [node]
    after = factors[cross]
    halves = factors[:cross], [*(after.items if isinstance(after, Bracket) else []), *factors[cross + 1 :]]
    return [half[0] if len(half) == 1 else syntax.Product(tuple(half), span=node.span) for half in halves]
