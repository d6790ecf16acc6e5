"""What a document has said so far about its names."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeVar

from pcatheory.derivations.documents.labels import names_in
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node

Sort = Literal["scalar", "vector", "row", "matrix"]
Lifetime = Literal["sentence", "paragraph", "theorem", "section", "document"]


@dataclass(frozen=True, eq=False)
class Fact:
    """It holds to the end of the part that it `lasts` for. It `narrows` if it is about names already in use.

    It `is_written` if it is one of the author's formulas, and does not come from words.
    """

    line: int
    lasts: Lifetime = field(default="document", kw_only=True)
    narrows: bool = field(default=False, kw_only=True)
    is_written: bool = field(default=False, kw_only=True)

    @cached_property
    def names(self) -> frozenset[str]:
        """All that stand in it."""
        values = [getattr(self, name) for name in self.__match_args__]
        nodes = [each for value in values for each in (value if isinstance(value, tuple) else [value])]
        return self.subjects | names_in(*(each for each in nodes if isinstance(each, Node)))

    @property
    def subjects(self) -> frozenset[str]:
        """The names that it is about. It goes when one of them is introduced anew."""
        return frozenset()


@dataclass(frozen=True, eq=False)
class About(Fact):
    name: str

    @cached_property
    def subjects(self) -> frozenset[str]:
        return frozenset([self.name])


@dataclass(frozen=True, eq=False)
class Shape(About):
    """With no `sizes` only the sort is said. A hint, such as the word "point", gives way to the formulas."""

    sort: Sort
    sizes: tuple[Node, ...] = ()
    is_hint: bool = False


@dataclass(frozen=True, eq=False)
class Range(About):
    """How many members a family has."""

    size: Node


@dataclass(frozen=True, eq=False)
class Quality(About):
    word: str


@dataclass(frozen=True, eq=False)
class Definition(About):
    """That of a family has the `letters` of its subscripts."""

    value: Node
    letters: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Function(About):
    parameters: tuple[Node, ...]
    body: Node


@dataclass(frozen=True, eq=False)
class Hypothesis(Fact):
    chain: syntax.Chain

    @cached_property
    def subjects(self) -> frozenset[str]:
        return names_in(self.chain)


@dataclass(frozen=True, eq=False)
class Condition(Fact):
    """On indices, such as i ≠ j."""

    conditions: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Size(Fact):
    """Its names are dimensions. If it `is_default`, it is the size of whatever has none stated."""

    size: Node
    is_default: bool = False


@dataclass(frozen=True, eq=False)
class Declared(Fact):
    """A declaration in a comment, with the names that it declares."""

    declaration: syntax.Declaration
    declared: tuple[str, ...]

    @cached_property
    def names(self) -> frozenset[str]:
        return self.subjects | names_in(*self.declaration.arguments)

    @property
    def subjects(self) -> frozenset[str]:
        return frozenset(self.declared)


@dataclass(frozen=True, eq=False)
class Doubt(Fact):
    """Something was said of these names that was not understood, so a counterexample may not count.

    If it was said `in_words`, a formula about the name may yet explain it.
    """

    about: frozenset[str]
    text: str
    in_words: bool = False

    @property
    def subjects(self) -> frozenset[str]:
        return self.about


@dataclass(frozen=True, eq=False)
class Remark(Fact):
    """Its `facts` do not hold. The `text` says why its line may have been meant to make them."""

    facts: tuple[Fact, ...]
    text: str

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset()

    @cached_property
    def subjects(self) -> frozenset[str]:
        return frozenset().union(*(each.subjects for each in self.facts))


_Fact = TypeVar("_Fact", bound=Fact)


class Context:
    """The facts that hold here. `met` are the names so far, and `used` those of them that stood in a step."""

    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self.met: set[str] = set()
        self.used: set[str] = set()
        # Some facts say only that these names exist, as an SVD says of its factors.
        self.witnesses: dict[Fact, frozenset[str]] = {}
        self.settled: set[str] = set()  # by a comment, which the prose must not overrule

    def all(self, kind: type[_Fact], name: str = "") -> list[_Fact]:
        return [each for each in self.facts if isinstance(each, kind) and (not name or name in each.subjects)]

    def last(self, kind: type[_Fact], name: str) -> _Fact | None:
        return next(reversed(self.all(kind, name)), None)

    def drop(self, facts: Iterable[Fact]) -> None:
        gone = set(facts)
        self.facts = [each for each in self.facts if each not in gone]

    def having(self, more: Iterable[Fact] = (), *, without: Iterable[Fact] = ()) -> "Context":
        """A copy with other facts."""
        other = copy(self)
        other.drop(without)
        other.facts += more
        return other

    def knows(self, name: str) -> bool:
        return name in self.used or any(name in each.names for each in self.facts)

    def describes(self, name: str) -> bool:
        """Whether anything has been said of it, or of the family with that name."""
        return any(
            not isinstance(each, Remark) for text in (name, f"{name}_") for each in self.all(Fact, text)
        )

    def is_tied(self, name: str) -> bool:
        """Whether a formula gives or limits its value."""
        return any(self.all(kind, name) for kind in (Definition, Hypothesis, Declared))

    def is_fresh(self, name: str) -> bool:
        is_in_definition = any(name in each.names for each in self.all(Definition))
        return not (self.is_tied(name) or name in self.used or is_in_definition)

    def qualities(self, name: str) -> set[str]:
        return {each.word for each in self.all(Quality, name) if name}

    def sort(self, name: str) -> Sort | None:
        return next((each.sort for each in reversed(self.all(Shape, name)) if not each.is_hint), None)

    def dimensions(self) -> frozenset[str]:
        sizes = [size for shape in self.all(Shape) for size in shape.sizes]
        return names_in(*sizes, *(each.size for each in self.facts if isinstance(each, Range | Size)))

    def behind(self, names: Iterable[str]) -> set[str]:
        """These names, and all that their definitions have in them."""
        return _behind(names, self._definitions())

    def _definitions(self) -> dict[str, Definition]:
        return {each.name: each for each in self.all(Definition)}

    def bearing_on(self, names: Iterable[str]) -> list[Fact]:
        """The facts that reach these names. Sharing a size is no link."""
        links, reached = dict(self._links()), set(names)
        while True:
            found = [
                fact for fact, own in links.items() if (own & reached if own else fact.subjects <= reached)
            ]
            more = reached.union(*(each.names for each in found if not isinstance(each, Doubt)))
            if more == reached:
                return found
            reached = more

    def _links(self) -> Iterator[tuple[Fact, frozenset[str]]]:
        """Each fact that can bear on a formula, with the names through which it does."""
        sizes, definitions = self.dimensions(), self._definitions()
        for fact in self.facts:
            linking = fact.subjects - sizes
            if isinstance(fact, Hypothesis | Quality) and linking <= definitions.keys():
                linking = frozenset(_behind(linking, definitions)) - sizes  # it limits what they are made of
            is_replaced = isinstance(fact, Definition) and fact is not definitions[fact.name]
            if fact.subjects and not is_replaced and not isinstance(fact, Function | Remark):
                yield fact, linking


def _behind(names: Iterable[str], definitions: dict[str, Definition]) -> set[str]:
    found, waiting = set[str](), list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += definitions[name].names if name in definitions else ()
    return found
