"""The syntax tree. Two trees are equal when they differ only in spacing, spelling and spare brackets."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeVar

Span = tuple[int, int]
_Node = TypeVar("_Node", bound="Node")


@dataclass(frozen=True)
class Node:
    """`span` is its place in the text, and `spelling` a symbol whose choice may matter to a reader."""

    span: Span = field(compare=False, repr=False, kw_only=True)
    spelling: str = field(default="", compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Number(Node):
    value: Fraction


@dataclass(frozen=True)
class Name(Node):
    text: str


@dataclass(frozen=True)
class Sum(Node):
    terms: tuple[Node, ...]


@dataclass(frozen=True)
class Negative(Node):
    operand: Node


@dataclass(frozen=True)
class Product(Node):
    factors: tuple[Node, ...]


@dataclass(frozen=True)
class Divisor(Node):
    """The factor "/ b". Its spelling is "/ b c" when another factor follows with no sign between."""

    operand: Node


@dataclass(frozen=True)
class Power(Node):
    base: Node
    exponent: Node


@dataclass(frozen=True)
class Transpose(Node):
    operand: Node
    conjugate: bool


@dataclass(frozen=True)
class Call(Node):
    function: str
    arguments: tuple[Node, ...]


@dataclass(frozen=True)
class Matrix(Node):
    """Rows of one length. A list or a tuple is a column. Its spelling is "list", "rows" or none."""

    rows: tuple[tuple[Node, ...], ...]


@dataclass(frozen=True)
class Run(Node):
    """x_1, x_2, ..., x_N. `first` are the items before the dots."""

    first: tuple[Node, ...]
    last: Node


@dataclass(frozen=True)
class Subscripted(Node):
    """A subscript that is no part of a name. That of a norm or an inner product is a form."""

    base: Node
    subscripts: tuple[Node, ...]


@dataclass(frozen=True)
class Packed(Node):
    """Subscripts with no commas between them. What they stand on decides whether 12 is one or two."""

    text: str


@dataclass(frozen=True)
class Slice(Node):
    """The subscripts a:b, or all of them if there are no ends."""

    ends: tuple[Node, ...]


@dataclass(frozen=True)
class Range(Node):
    """i = 1..N."""

    letter: Name
    start: Node
    stop: Node


@dataclass(frozen=True)
class Clause(Node):
    """What follows `for`, or stands below a sum. Each condition is a letter, a Range or a Chain."""

    conditions: tuple[Node, ...]


@dataclass(frozen=True)
class Summation(Node):
    clause: Clause
    upper_limit: Node | None
    body: Node


@dataclass(frozen=True)
class Link(Node):
    """A relation, one of = <= >= < > !=, and the expression after it. `clause` ends its line."""

    relation: str
    right: Node
    clause: Clause | None = None


@dataclass(frozen=True)
class Declaration(Node):
    names: tuple[Name | Run, ...]
    kind: Name
    arguments: tuple[Node, ...]
    is_complex: bool
    is_random: bool
    clause: Clause | None


@dataclass(frozen=True)
class Definition(Node):
    name: Name
    value: Node
    clause: Clause | None


@dataclass(frozen=True)
class Assumption(Node):
    left: Node
    link: Link


@dataclass(frozen=True)
class Chain(Node):
    start: Node
    links: tuple[Link, ...]

    @property
    def end(self) -> Node:
        return self.links[-1].right


Statement = Declaration | Definition | Assumption | Chain


def _fields(node: Node) -> tuple[str, ...]:
    return node.__match_args__


def children(node: Node) -> Iterator[Node]:
    """In the order of the text."""
    waiting: list[Any] = [getattr(node, name) for name in reversed(_fields(node))]
    while waiting:
        if isinstance(value := waiting.pop(), tuple):
            waiting += reversed(value)
        elif isinstance(value, Node):
            yield value


def parts(node: Node) -> Iterator[Node]:
    """The node, and everything in it."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(list(children(node)))


def mapped(node: _Node, image: Callable[[Node], Node]) -> _Node:
    """The same node, with each of its children replaced by its image."""

    def changed(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(changed, value))
        return image(value) if isinstance(value, Node) else value

    return replace(node, **{name: changed(getattr(node, name)) for name in _fields(node)})


def substituted(node: Node, images: Mapping[Node, Node]) -> Node:
    return images[node] if node in images else mapped(node, lambda child: substituted(child, images))
