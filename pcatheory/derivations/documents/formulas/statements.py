"""Facts whose shapes fit, as the declarations, definitions and assumptions of our notation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import TypeGuard

from pcatheory.derivations.documents.facts import Declared, Definition, Fact, Hypothesis, Quality, Shape
from pcatheory.derivations.documents.formulas.fitting import Fit
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.formulas.qualities import EITHER, KINDS, form_kept_by
from pcatheory.derivations.documents.formulas.sizes import is_open, size_node
from pcatheory.derivations.documents.labels import head_of, is_number, word_node
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, parts_of, shape_text, stacked
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Name, Node
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import span_on


@dataclass(frozen=True)
class Entry:
    """One statement, with the fact that it comes from. That of a name has the name's shape."""

    statement: syntax.Declaration | syntax.Definition | syntax.Assumption
    fact: Fact | None
    name: str = ""
    shape: str = ""
    is_inferred: bool = False


class Letters:
    """Letters for the sizes that are not stated. They are none of the document's own."""

    def __init__(self, habits: Habits) -> None:
        letters = chain("nmkpqrd", (f"n{k}" for k in count(1)))
        self._unused = (each for each in letters if each not in habits.letters | habits.indices)
        self.given: dict[Dimension, str] = {}

    def __call__(self, size: Dimension) -> Dimension:
        if is_open(size) and size not in self.given:
            self.given[size] = next(self._unused)
        return self.given.get(size, size)


@dataclass
class Statements:
    """`line` is that of the formula at hand. It stands for that of a name which nothing describes."""

    fit: Fit
    facts: Sequence[Fact]
    letters: Letters
    complex: set[str]
    random: set[str]
    line: int

    def entries(self) -> list[Entry]:
        covered: set[Fact] = set()
        names = [self._of_name(name, covered) for name in sorted(self.fit.names, key=self._keeps_a_form)]
        return [*filter(None, names), *self._assumptions(covered)]

    def finished(self, node: Node) -> Node:
        """As our notation has it: sizes have their letters, and a family's name has no mark."""
        span = span_on(node.span[1])
        if isinstance(node, Name) and self._size(node.text) != node.text:
            return size_node(self._size(node.text), span)
        if isinstance(node, Name):
            text = node.text.removesuffix("_")
            return Name(text, span=span, spelling="(x)" if f"{node.text}_" in self.fit.names else text)
        if isinstance(node, syntax.Transpose):
            is_adjoint = node.conjugate and (node.spelling != EITHER or bool(self.complex))
            node = replace(node, conjugate=is_adjoint, spelling="")
        node = replace(syntax.mapped(node, self.finished), span=span)
        return _with_real_exponent(node) if isinstance(node, syntax.Call) and node.function == "exp" else node

    def _size(self, size: Dimension) -> Dimension:
        return stacked(*map(self.letters, parts_of(self.fit.shapes.sizes(size))))

    def _about(self, name: str) -> list[Fact]:
        return [each for each in self.facts if name in each.subjects]

    def _of_name(self, name: str, covered: set[Fact]) -> Entry | None:
        """The facts that its statement says are added to `covered`."""
        facts = self._about(name)
        fact: Fact | None = next((each for each in facts if isinstance(each, Declared | Definition)), None)
        statement: syntax.Declaration | syntax.Definition
        if fact in covered or (not fact and name in self.fit.dimensions):
            return None
        if isinstance(fact, Declared):
            covered.add(fact)
            statement = replace(
                fact.declaration, arguments=tuple(map(self.finished, fact.declaration.arguments))
            )
        elif isinstance(fact, Definition):
            head = _name(name + "".join(fact.letters), fact.line)
            statement = syntax.Definition(head, self.finished(self.fit.values[fact]), None, span=head.span)
        else:
            said = [each for each in facts if isinstance(each, Shape | Quality)]
            statement = self._declaration(name, said[0].line if said else self.line, covered)
            fact = said[-1] if said else None
        stated = [each for each in facts if isinstance(each, Shape) and (each.sizes or each.sort == "scalar")]
        is_inferred = not isinstance(fact, Definition | Declared) and all(each.is_hint for each in stated)
        rows, columns = map(self._size, self.fit.shapes.of.get(name, SCALAR))
        return Entry(statement, fact, name, shape_text((rows, columns)).removeprefix("a "), is_inferred)

    def _declaration(self, name: str, line: int, covered: set[Fact]) -> syntax.Declaration:
        kind, arguments = self._kind(name, line, covered)
        ranges, span = self.fit.shapes.ranges.get(name, []) if name.endswith("_") else [], span_on(line)
        conditions = tuple(
            syntax.Range(
                _name(letter, line), word_node("1", span), size_node(self._size(size), span), span=span
            )
            for letter, size in zip("ijl", ranges, strict=False)
        )
        return syntax.Declaration(
            (_name(name + "ijl"[: len(ranges)], line),),
            _name(kind, line),
            arguments,
            name in self.complex and kind != "positive",
            name in self.random,
            syntax.Clause(conditions, span=span) if conditions else None,
            span=span,
        )

    def _kind(self, name: str, line: int, covered: set[Fact]) -> tuple[str, tuple[Node, ...]]:
        shape = self.fit.shapes.of[name]
        rows, columns = (size_node(self._size(each), span_on(line)) for each in shape)
        # Of a complex matrix, the kinds say that it is Hermitian, and never that it is symmetric.
        qualities = [each for each in self._about(name) if isinstance(each, Quality)]
        qualities = [each for each in qualities if each.word != "symmetric" or name not in self.complex]
        word = next((each for each in KINDS if any(each == quality.word for quality in qualities)), "")
        kind, implied = KINDS.get(word, ("matrix", set()))
        covered.update(each for each in qualities if each.word in {word, *implied})
        if kind in ("matrix", "invertible") and (kept := self._kept_form(name)):
            covered.add(kept[0])
            return "orthogonal", (rows, self.finished(kept[1]))
        if shape == SCALAR and kind in ("matrix", "inner_product"):
            return "scalar" if kind == "matrix" else "positive", ()
        if kind == "matrix" and is_number(columns, 1):
            return "vector", (rows,)
        return kind, (rows, columns) if kind == "matrix" or word == "orthonormal columns" else (rows,)

    def _keeps_a_form(self, name: str) -> bool:
        """Or depends on a name that does. Those come last, since their declarations need the form."""
        definitions = [each for each in self._about(name) if isinstance(each, Definition | Declared)]
        inner = {each for fact in definitions for each in fact.names - fact.subjects}
        return bool(self._kept_form(name)) or any(map(self._keeps_a_form, inner))

    def _kept_form(self, name: str) -> tuple[Fact, Node] | None:
        """The hypothesis QᵀGQ = G and its G, if G is plainly symmetric and invertible."""
        for fact in (each for each in self._about(name) if isinstance(each, Hypothesis)):
            kept = form_kept_by(fact.chain)
            if kept and kept[0] == name and name not in self.complex and self._is_a_metric(head_of(kept[1])):
                return fact, kept[1]
        return None

    def _is_a_metric(self, name: str) -> bool:
        facts = self._about(name)
        words = {each.word for each in facts if isinstance(each, Quality)}
        texts = {written(each.chain) for each in facts if isinstance(each, Hypothesis)}
        is_invertible = "invertible" in words or any(
            each.startswith((f"{name}^2 = eye", f"{name} {name} = eye")) for each in texts
        )
        match next((each.value for each in facts if isinstance(each, Definition)), None):
            case syntax.Call("diag", entries):
                return all(written(each) in ("1", "-1") for each in entries)
            case syntax.Matrix(rows):
                cells = ((written(each), j == k) for j, row in enumerate(rows) for k, each in enumerate(row))
                return all(text in (("1", "-1") if is_diagonal else ("0",)) for text, is_diagonal in cells)
            case None:
                return "definite" in words or ("symmetric" in words and is_invertible)
        return False

    def _assumptions(self, covered: set[Fact]) -> Iterator[Entry]:
        seen, definite = set(), {each.name for each in self.facts if _says(each, "definite")}
        covered |= {each for each in self.facts if _says(each, "semidefinite") and each.subjects <= definite}
        for fact, chains in self.fit.relations.items():
            for whole in (syntax.mapped(each, self.finished) for each in chains if fact not in covered):
                if whole.start != whole.end and whole not in seen:
                    seen.add(whole)
                    link = replace(whole.links[0], span=span_on(fact.line))
                    yield Entry(syntax.Assumption(whole.start, link, span=link.span), fact)


def _says(fact: Fact, word: str) -> TypeGuard[Quality]:
    return isinstance(fact, Quality) and fact.word == word


def _name(text: str, line: int) -> Name:
    return Name(text, span=span_on(line), spelling=text)


def _with_real_exponent(node: syntax.Call) -> Node:
    """exp(i t) is cos t + i sin t."""
    [exponent], span = node.arguments, node.span
    parts = list(syntax.parts(exponent))
    units = [each for each in parts if each == Name("i", span=span)]
    if len(units) != 1 or any(
        isinstance(each, syntax.Sum | syntax.Subscripted | syntax.Power) for each in parts
    ):
        return node
    angle = syntax.substituted(exponent, {units[0]: word_node("1", span)})
    sine = syntax.Product((units[0], replace(node, function="sin", arguments=(angle,))), span=span)
    return syntax.Sum((replace(node, function="cos", arguments=(angle,)), sine), span=span)
