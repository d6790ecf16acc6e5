"""Small questions about trees. A family's name ends in _, as x_ does for x₁, …, x_N."""

import unicodedata
from collections.abc import Iterator
from fractions import Fraction

from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Name, Node, Span, Subscripted
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import span_on

# The spellings of a Name that is no variable. The constants are π, i, δ and e.
INDEX, CONSTANT = "index", "constant"


def names_in(*nodes: Node) -> frozenset[str]:
    found = (part for node in nodes for part in syntax.parts(node) if isinstance(part, Name))
    return frozenset(each.text for each in found if each.spelling not in (INDEX, CONSTANT))


def stem_of(node: Node) -> Name | None:
    """The x of x or of x_i."""
    base = node.base if isinstance(node, Subscripted) else node
    return base if isinstance(base, Name) else None


def label_of(node: Node) -> str:
    """Such as "x" or "x_i". It is empty for what is no name."""
    if isinstance(node, Subscripted) and isinstance(node.base, Name):
        if isinstance(node.subscripts[0], syntax.Sum):
            return f"{node.base.text}_{{{','.join(map(written, node.subscripts)).replace(' ', '')}}}"
        parts = (part for each in node.subscripts for part in syntax.parts(each))
        return f"{node.base.text}_{''.join(map(_text, parts))}"
    return node.text if isinstance(node, Name) else ""


def _text(node: Node) -> str:
    if isinstance(node, Name | syntax.Packed):
        return node.text
    if isinstance(node, syntax.Number):
        return str(node.value)
    return "-" if isinstance(node, syntax.Negative) else ""


def letter_of(name: str) -> str:
    """Without its accents and its subscript."""
    return unicodedata.normalize("NFD", name)[:1]


def family_of(node: Node) -> str:
    """The name of its family if the node is a member, and otherwise empty."""
    stem = stem_of(node)
    return stem.text if stem and stem.text.endswith("_") else ""


def head_of(node: Node) -> str:
    """The name that the node could define: x for x, and the family for x_i. Otherwise it is empty."""
    if not isinstance(node, Subscripted):
        return node.text if isinstance(node, Name) and names_in(node) else ""
    places = node.subscripts
    are_letters = all(each.spelling == INDEX for each in places) and len(set(places)) == len(places)
    return family_of(node) if are_letters else ""


def member(name: str, line: int, letter: str = "i") -> Node:
    """The name itself, or its member with that subscript if it is a family."""
    node, index = Name(name, span=span_on(line)), Name(letter, span=span_on(line), spelling=INDEX)
    return Subscripted(node, (index,), span=span_on(line)) if name.endswith("_") else node


def numbered(name: str, number: str, line: int) -> Subscripted:
    """That member of a family, or that entry of a vector."""
    span = span_on(line)
    return Subscripted(Name(name, span=span), (word_node(number, span),), span=span)


def equated(left: Node, right: Node) -> syntax.Chain:
    return syntax.Chain(left, (syntax.Link("=", right, span=right.span),), span=right.span)


def word_node(text: str, span: Span) -> Node:
    is_number = text.isascii() and text.isdecimal() and len(text) < 10
    return syntax.Number(Fraction(text), span=span) if is_number else Name(text, span=span)


def is_number(node: Node, value: int) -> bool:
    return isinstance(node, syntax.Number) and node.value == value


def calls_in(node: Node, *functions: str) -> list[syntax.Call]:
    return [
        each for each in syntax.parts(node) if isinstance(each, syntax.Call) and each.function in functions
    ]


def summed_letters(clause: syntax.Clause) -> Iterator[str]:
    """Those that a sum with this below it may run over."""
    for each in clause.conditions:
        if isinstance(each, syntax.Chain):
            sides = [label_of(side) for side in (each.start, *(link.right for link in each.links))]
            first = sides[1] if len(sides) > 2 else sides[0]
            yield from (side for side in sides if side and side in (first, "i", "j"))
        elif isinstance(each, syntax.Packed | Name):
            yield from each.text


def free_letters(node: Node) -> set[str]:
    """The indices that no sum in it binds."""
    if isinstance(node, Name):
        return {node.text} if node.spelling == INDEX else set()
    found = {letter for child in syntax.children(node) for letter in free_letters(child)}
    return found - set(summed_letters(node.clause)) if isinstance(node, syntax.Summation) else found
