"""The facts that bear on one formula, written as a derivation in our notation and read as one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, count

from pcatheory.derivations.documents.facts import (
    Context,
    Declared,
    Definition,
    Doubt,
    Fact,
    Quality,
    Shape,
    names_in,
)
from pcatheory.derivations.documents.formulas import fields
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.formulas.qualities import EITHER, KINDS
from pcatheory.derivations.documents.formulas.sizes import is_open, size_node
from pcatheory.derivations.documents.formulas.sorts import FailureError, fit, in_order
from pcatheory.derivations.notation.statements import Derivation, Posed
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, parts_of, shape_text, stacked
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError, Source
from pcatheory.reading.formulas.syntax import Name, Node, Span
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import span_on

Given = syntax.Declaration | syntax.Definition | syntax.Assumption


class _Trees(Source):
    """The source of trees that were not typed in our notation. A span ends in its line."""

    def __init__(self) -> None:
        super().__init__("")

    def line(self, span: Span) -> int:
        return span[1]

    def quote(self, node: Node) -> str:
        return written(node)

    def doubts(self, node: Node) -> list[str]:
        return []


@dataclass(frozen=True)
class Entry:
    """One statement of the derivation, with the fact that it comes from. That of a name has its shape."""

    statement: Given
    fact: Fact | None
    name: str = ""
    shape: str = ""
    is_inferred: bool = False


class Labels:
    """Letters for the sizes that are not stated. Each keeps its letter throughout the document."""

    def __init__(self, habits: Habits) -> None:
        letters = chain("nmkpqrd", (f"n{k}" for k in count(1)))
        self._unused = (each for each in letters if each not in habits.letters | habits.indices)
        self.given: dict[Dimension, str] = {}

    def __call__(self, size: Dimension) -> Dimension:
        if is_open(size) and size not in self.given:
            self.given[size] = next(self._unused)
        return self.given.get(size, size)


class Translation:
    """Raises FailureError for the first fact that cannot be read, or if the sides cannot be."""

    def __init__(
        self,
        context: Context,
        habits: Habits,
        labels: Labels,
        sides: Sequence[Node],
        line: int,
        names: frozenset[str],
    ) -> None:
        self._context, self._labels, self._line = context, labels, line
        self.bearing = context.bearing_on(names | names_in(*sides))
        stated = [each for each in self.bearing if not isinstance(each, Doubt)]
        self._fit = fit(context, habits, stated, sides)
        self.names = in_order(stated, names_in(*sides))
        relations = [each for chains in self._fit.relations.values() for each in chains]
        whole = syntax.Sum(tuple(self._fit.sides), span=span_on(line))
        trees = [whole, *self._fit.values.values(), *relations]
        variables = [each for each in self.names if each not in self._fit.dimensions]
        self._complex = fields.complex_names(context, habits, variables, trees)
        self._random = fields.random_names(context, habits, variables, trees)
        self._covered: set[Fact] = set()
        self.entries = [*self._names(), *self._hypotheses()]
        self.sides = [self._finished(each) for each in self._fit.sides]
        self._derivation = Derivation(_Trees())
        self._read()

    def _read(self) -> None:
        trees = [*self.sides, *(each.statement for each in self.entries)]
        sizes = names_in(*trees) & {*self._fit.dimensions, *self._labels.given.values()}
        kind = Name("dimension", span=span_on(self._line))
        for size in sorted(sizes - {each.name for each in self.entries}):
            name = Name(size, span=kind.span, spelling=size)
            self._add(Entry(syntax.Declaration((name,), kind, (), False, False, None, span=kind.span), None))
        for entry in self.entries:
            self._add(entry)

    def _add(self, entry: Entry) -> None:
        try:
            self._derivation.add(entry.statement)
        except NotationError as error:
            raise FailureError(_reason(error), entry.fact) from None

    def pose(self, left: int, link: syntax.Link, right: int) -> Posed:
        """The step between two of the sides."""
        clause = link.clause and syntax.mapped(link.clause, self._finished)
        link = replace(link, right=self.sides[right], clause=clause)
        try:
            return self._derivation.pose(syntax.Chain(self.sides[left], (link,), span=link.span))[0]
        except NotationError as error:
            raise FailureError(_reason(error), None) from None

    def _size(self, size: Dimension) -> Dimension:
        return stacked(*map(self._labels, parts_of(self._fit.shapes.sizes(size))))

    def _finished(self, node: Node) -> Node:
        """As our notation has it: sizes have their letters, and a family's name has no mark."""
        if isinstance(node, Name) and is_open(node.text):
            return size_node(self._size(node.text), span_on(node.span[1]))
        if isinstance(node, Name):
            is_entry = f"{node.text}_" in self.names
            text = node.text.removesuffix("_")
            return Name(text, span=span_on(node.span[1]), spelling="(x)" if is_entry else text)
        if isinstance(node, syntax.Transpose):
            is_adjoint = node.conjugate and (node.spelling != EITHER or bool(self._complex))
            node = replace(node, conjugate=is_adjoint, spelling="")
        node = replace(syntax.mapped(node, self._finished), span=span_on(node.span[1]))
        return _with_real_exponent(node) if isinstance(node, syntax.Call) and node.function == "exp" else node

    def _names(self) -> Iterator[Entry]:
        declared: set[Fact] = set()
        for name in self.names:
            definition, comment = self._context.last(Definition, name), self._context.last(Declared, name)
            if comment and comment not in declared:
                declared.add(comment)
                arguments = tuple(map(self._finished, comment.declaration.arguments))
                yield self._entry(replace(comment.declaration, arguments=arguments), comment, name)
            elif definition and not comment:
                value = self._finished(self._fit.values[definition])
                head = self._head(name, "".join(definition.letters), definition.line)
                yield self._entry(syntax.Definition(head, value, None, span=head.span), definition, name)
            elif not comment and name not in self._fit.dimensions:
                yield self._declaration(name)

    def _entry(self, statement: Given, fact: Fact | None, name: str) -> Entry:
        rows, columns = map(self._size, self._fit.shapes.of.get(name, SCALAR))
        stated = [each for each in self._context.all(Shape, name) if each.sizes or each.sort == "scalar"]
        is_inferred = not isinstance(fact, Definition | Declared) and all(each.is_hint for each in stated)
        return Entry(statement, fact, name, shape_text((rows, columns)).removeprefix("a "), is_inferred)

    def _head(self, name: str, letters: str, line: int) -> Name:
        return Name(name + letters, span=span_on(line), spelling=name + letters)

    def _declaration(self, name: str) -> Entry:
        said = [each for each in self.bearing if isinstance(each, Shape | Quality) and each.name == name]
        line = said[0].line if said else self._line
        rows, columns = map(self._size, self._fit.shapes.of[name])
        is_complex = name in self._complex
        qualities = {each.word: each for each in said if isinstance(each, Quality)}
        word = next(
            (each for each in KINDS if each in qualities and not (is_complex and each == "symmetric")), ""
        )
        kind, covered = KINDS.get(word, ("matrix", set()))
        covered = covered - {"symmetric"} if is_complex else covered
        self._covered |= {
            each for each in said if isinstance(each, Quality) and each.word in {word, *covered}
        }
        sizes = [rows, columns] if kind == "matrix" or word == "orthonormal columns" else [rows]
        if (rows, columns) == SCALAR and kind in ("matrix", "inner_product"):
            kind, sizes, is_complex = (
                "scalar" if kind == "matrix" else "positive",
                [],
                is_complex and kind == "matrix",
            )
        elif columns == 1 and kind == "matrix":
            kind, sizes = "vector", [rows]
        ranges = self._fit.shapes.ranges.get(name, []) if name.endswith("_") else []
        head, span = self._head(name, "ijl"[: len(ranges)], line), span_on(line)
        one = syntax.Number(Fraction(1), span=span)
        conditions = tuple(
            syntax.Range(Name(letter, span=span), one, size_node(self._size(size), span), span=span)
            for letter, size in zip("ijl", ranges, strict=False)
        )
        statement = syntax.Declaration(
            (head,),
            Name(kind, span=span),
            tuple(size_node(each, span) for each in sizes),
            is_complex,
            name in self._random,
            syntax.Clause(conditions, span=span) if conditions else None,
            span=span,
        )
        return self._entry(statement, said[-1] if said else None, name)

    def _hypotheses(self) -> Iterator[Entry]:
        seen = set()
        for fact, chains in self._fit.relations.items():
            for typed in chains if fact not in self._covered else []:
                whole = syntax.mapped(typed, self._finished)
                if whole.start != whole.end and whole not in seen:
                    seen.add(whole)
                    link = replace(whole.links[0], span=span_on(fact.line))
                    yield Entry(syntax.Assumption(whole.start, link, span=link.span), fact)


def _reason(error: NotationError) -> str:
    """Without the advice, which is about our own notation."""
    return re.split(r"\.(?: |$)", str(error))[0]


def _with_real_exponent(node: syntax.Call) -> Node:
    """exp(i t) is cos t + i sin t."""
    [exponent], span = node.arguments, node.span
    units = [each for each in syntax.parts(exponent) if each == Name("i", span=span)]
    if len(units) != 1 or any(
        isinstance(each, syntax.Sum | syntax.Subscripted) for each in syntax.parts(exponent)
    ):
        return node
    angle = syntax.substituted(exponent, {units[0]: syntax.Number(Fraction(1), span=span)})
    sine = syntax.Product((units[0], replace(node, function="sin", arguments=(angle,))), span=span)
    return syntax.Sum((replace(node, function="cos", arguments=(angle,)), sine), span=span)
