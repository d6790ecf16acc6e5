"""One attempt to give every name a shape, so that the facts and the sides of a formula fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from pcatheory.derivations.documents import facts
from pcatheory.derivations.documents.facts import Declared, Definition, Fact, Hypothesis, Sort
from pcatheory.derivations.documents.formulas.qualities import formulas_of
from pcatheory.derivations.documents.formulas.shapes import Shapes
from pcatheory.derivations.documents.formulas.sizes import MisfitError, Sizes, is_open
from pcatheory.derivations.documents.labels import names_in
from pcatheory.derivations.notation.kinds import KINDS
from pcatheory.derivations.terms.shapes import SCALAR, Shape
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.latex.nodes import UnreadError


class FailureError(Exception):
    """Why a `fact` cannot be read, or with no fact, the formula at hand. `progress` counts what could be."""

    def __init__(self, reason: str, fact: Fact | None, *, is_misfit: bool = False, progress: int = 0) -> None:
        super().__init__(reason)
        self.fact, self.is_misfit, self.progress = fact, is_misfit, progress


@dataclass
class Fit:
    """The facts and the sides with shapes that fit. A quality has the relations that it stands for."""

    names: list[str]
    shapes: Shapes
    dimensions: set[str]
    values: dict[Definition, Node] = field(default_factory=dict)
    relations: dict[Fact, list[syntax.Chain]] = field(default_factory=dict)
    sides: list[Node] = field(default_factory=list)

    def of(self, facts: Sequence[Fact]) -> "Fit":
        """With only these facts, and the shapes that all of them gave."""
        names = names_in(*self.sides).union(*(each.names for each in facts))
        values = {fact: each for fact, each in self.values.items() if fact in facts}
        relations = {fact: each for fact, each in self.relations.items() if fact in facts}
        return replace(
            self, names=[each for each in self.names if each in names], values=values, relations=relations
        )


class Attempt:
    """`sorts` are those of the names that have no definition and are no `dimensions`."""

    def __init__(
        self, bearing: Sequence[Fact], order: list[str], dimensions: set[str], sorts: Mapping[str, Sort]
    ) -> None:
        self._bearing, self._sorts, self._progress = bearing, sorts, 0
        self._definitions = {each.name: each for each in bearing if isinstance(each, Definition)}
        aliases = {name: each.value for name, each in self._definitions.items() if name in dimensions}
        self._shapes = Shapes(Sizes(), {name: value for name, value in aliases.items() if _is_size(value)})
        self._fit = Fit(order, self._shapes, dimensions)
        self._fact: Fact | None = None
        self._described = {name for each in bearing for name in each.subjects}

    def fit(self, sides: Sequence[Node], defaults: Sequence[facts.Size]) -> Fit:
        try:
            for name in self._fit.names:
                self._add(name)
            for fact in self._bearing:
                self._relate(fact)
            self._turn_to(None)
            self._fit.sides = self._sides(sides)
            self._close_sizes(defaults)
        except UnreadError as error:
            raise FailureError(str(error), self._fact, progress=self._progress) from None
        except MisfitError as error:
            reason = str(error).replace("{}", "%s") % tuple(map(self._shapes.sizes.text, error.shapes))
            raise FailureError(reason, self._fact, is_misfit=True, progress=self._progress) from None
        return self._fit

    def _turn_to(self, fact: Fact | None) -> None:
        self._fact, self._shapes.letters = fact, {}
        self._shapes.sizes.may_split = bool(fact and not fact.is_written)
        self._progress += 1

    def _add(self, name: str) -> None:
        shapes, own = self._shapes, [each for each in self._bearing if name in each.subjects]
        if definition := self._definitions.get(name):
            self._turn_to(definition)
            self._fit.values[definition], shapes.of[name] = shapes(definition.value)
            if definition.letters:
                shapes.ranges[name] = [
                    shapes.letters.get(each) or shapes.sizes.new() for each in definition.letters
                ]
        elif sort := self._sorts.get(name):
            rows = shapes.sizes.new(f"{name} rows") if sort in ("vector", "matrix") else 1
            shapes.of[name] = rows, shapes.sizes.new(f"{name} columns") if sort in ("row", "matrix") else 1
        for fact in own:
            if isinstance(fact, Declared) and not KINDS[fact.declaration.kind.text][1]:
                self._turn_to(fact)
                shapes.of[name] = self._declared(name, fact)
            elif isinstance(fact, facts.Range):
                size = shapes.size(fact.size)
                shapes.sizes.match(shapes.ranges.setdefault(name, [size])[0], size)
            elif isinstance(fact, facts.Shape) and fact.sizes and name in shapes.of:
                self._match_stated(name, fact)

    def _match_stated(self, name: str, fact: facts.Shape) -> None:
        shapes, sizes = self._shapes, [self._shapes.size(each) for each in fact.sizes]
        stated: Shape = (sizes[0], sizes[-1] if len(sizes) > 1 else 1)
        shapes.sizes.may_split = True
        if name not in self._definitions:
            shapes.of[name] = stated
        elif not all(map(shapes.sizes.match, stated, shapes.of[name])):
            raise MisfitError(
                f"{name.rstrip('_')} is said to be {{}}, and this is {{}}", stated, shapes.of[name]
            )

    def _declared(self, name: str, fact: Declared) -> Shape:
        """The shape of a factor of a decomposition, or of a part of an eigenpair."""
        shapes, node = self._shapes, fact.declaration
        kind, place = node.kind.text, fact.declared.index(name)
        rows, columns = shapes(node.arguments[0])[1]
        count = shapes.size(node.arguments[1]) if kind == "svd" and len(node.arguments) > 1 else columns
        if name.endswith("_") or kind == "eigenpair":
            shapes.ranges[name] = [count]
            return [SCALAR, (rows, 1), (columns, 1)][place % 3]
        return [(rows, count), (count, count), (columns, count)][place % 3]

    def _relate(self, fact: Fact) -> None:
        chains = [fact.chain] if isinstance(fact, Hypothesis) else []
        if isinstance(fact, facts.Quality):
            chains = formulas_of(fact.word, fact.name, fact.line)
        for chain in chains:
            self._turn_to(fact)
            start, right = self._sides([chain.start, chain.end])
            rows, columns = self._shapes(chain.start)[1]
            if chain.links[0].relation not in ("=", "!=") and not self._shapes.sizes.match(rows, columns):
                raise UnreadError("an inequality between things that are not square")
            typed = replace(chain, start=start, links=(replace(chain.links[0], right=right),))
            self._fit.relations.setdefault(fact, []).append(typed)

    def _sides(self, sides: Sequence[Node]) -> list[Node]:
        """Some authors write ∂f/∂x as a row."""
        try:
            return self._shapes.relation(sides)
        except MisfitError as error:
            rows = [each for each in sides if each.spelling == "∂" and isinstance(each, syntax.Call)]
            if not rows or [shape.index(1) for shape in error.shapes if shape.count(1) == 1] != [1, 0]:
                raise
        turned = {each: syntax.Transpose(each, False, span=each.span) for each in rows}
        return self._shapes.relation(
            [turned.get(each, each) if isinstance(each, syntax.Call) else each for each in sides]
        )

    def _close_sizes(self, defaults: Sequence[facts.Size]) -> None:
        """A family goes as far as its longest sum, and a column of ones is as long as the n beside it."""
        sizes, names = self._shapes.sizes, self._fit.names
        for size, limit in sorted(self._shapes.limits, key=lambda pair: str(pair[1]) in "kKMrq"):
            if is_open(sizes(size)):
                sizes.match(size, limit)
        count = next(
            (each for each in "nNm" if each in names and self._shapes.of.get(each, SCALAR) == SCALAR), ""
        )
        for size in self._shapes.ones if count else []:
            if is_open(sizes(size)) and sizes.match(size, count):
                self._fit.dimensions.add(count)
        self._use_lone_count()
        for default in defaults[-1:]:
            self._fit.dimensions |= default.names
            for size in (
                size for shape in self._shapes.of.values() for size in shape if is_open(sizes(size))
            ):
                sizes.match(size, self._shapes.size(default.size))

    def _use_lone_count(self) -> None:
        """In tr(I) = d, the only size that is open is the d that no shape has."""
        shapes = self._shapes
        sizes = {shapes.sizes(size) for shape in [*shapes.of.values(), shapes.identities] for size in shape}
        counts = [
            each
            for each in self._fit.names
            if each in self._fit.dimensions
            or (each in tuple("nNdp") and self._sorts.get(each) == "scalar" and each not in self._described)
        ]
        unused, still_open = (
            [each for each in counts if shapes.sizes(each) not in sizes],
            list(filter(is_open, sizes)),
        )
        if len(unused) == len(still_open) == 1 and unused[0] not in self._definitions:
            shapes.sizes.match(*still_open, *unused)
            self._fit.dimensions.update(unused)


def _is_size(node: Node) -> bool:
    return all(isinstance(each, syntax.Name | syntax.Number | syntax.Sum) for each in syntax.parts(node))
