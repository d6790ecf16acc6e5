"""The facts that bear on one formula, written as a derivation in our notation and read as one."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from pcatheory.derivations.documents.facts import Context, Definition, Doubt, Fact, Hypothesis, Quality
from pcatheory.derivations.documents.formulas import fields
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.formulas.labels import calls_in, head_of, names_in
from pcatheory.derivations.documents.formulas.sorts import FailureError, fit
from pcatheory.derivations.documents.formulas.statements import Entry, Letters, Statements
from pcatheory.derivations.notation.statements import Derivation, Posed
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError, Source
from pcatheory.reading.formulas.syntax import Name, Node, Span
from pcatheory.reading.formulas.words import MOMENTS
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import span_on


class _Trees(Source):
    """The source of trees that were not typed in our notation. A span ends in its line."""

    def line(self, span: Span) -> int:
        return span[1]

    def quote(self, node: Node) -> str:
        return written(node)

    def doubts(self, node: Node) -> list[str]:
        return []


class Translation:
    """Of some sides, and of the facts that reach them or the `names`. Raises FailureError if one is unreadable."""

    def __init__(
        self,
        context: Context,
        habits: Habits,
        letters: Letters,
        sides: Sequence[Node],
        line: int,
        names: frozenset[str],
    ) -> None:
        self.bearing = context.bearing_on(names | names_in(*sides))
        found = fit(context, habits, [each for each in self.bearing if not isinstance(each, Doubt)], sides)
        if not names:
            self.bearing = _without_idle_moments(self.bearing, sides, context)
        facts = [each for each in self.bearing if not isinstance(each, Doubt)]
        found = found.of(facts)
        self.names = found.names
        relations = [each for chains in found.relations.values() for each in chains]
        trees = [syntax.Sum(tuple(found.sides), span=span_on(line)), *found.values.values(), *relations]
        variables = [each for each in found.names if each not in found.dimensions]
        complex_names = fields.complex_names(context, habits, variables, trees)
        random_names = fields.random_names(context, habits, variables, trees)
        self._statements = Statements(found, facts, letters, complex_names, random_names, line)
        self.entries = self._statements.entries()
        self.sides = [self._statements.finished(each) for each in found.sides]
        self._derivation = Derivation(_Trees(""))
        used = names_in(*self.sides, *(each.statement for each in self.entries))
        sizes = used & {*found.dimensions, *letters.given.values()} - {each.name for each in self.entries}
        for entry in [*(_dimension(each, line) for each in sorted(sizes)), *self.entries]:
            try:
                self._derivation.add(entry.statement)
            except NotationError as error:
                raise FailureError(_reason(error), entry.fact) from None

    def pose(self, left: int, link: syntax.Link, right: int) -> Posed:
        """The step between two of the sides."""
        clause = link.clause and syntax.mapped(link.clause, self._statements.finished)
        link = replace(link, right=self.sides[right], clause=clause)
        try:
            return self._derivation.pose(syntax.Chain(self.sides[left], (link,), span=link.span))[0]
        except NotationError as error:
            raise FailureError(_reason(error), None) from None


def _without_idle_moments(bearing: list[Fact], sides: Sequence[Node], context: Context) -> list[Fact]:
    """That x has the mean μ and the covariance Σ says nothing to a formula with no expectation in it."""
    idle = [each for each in bearing if _gives_a_moment(each, context)]
    if any(calls_in(each, "grad") for each in sides):  # its variable is then a point, and not random
        idle += [each for each in bearing if isinstance(each, Hypothesis) and calls_in(each.chain, *MOMENTS)]
    rest = copy(context)
    rest.facts = [each for each in context.facts if each not in idle]
    fewer = rest.bearing_on(names_in(*sides)) if idle else bearing
    trees = [
        each.chain if isinstance(each, Hypothesis) else each.value
        for each in fewer
        if isinstance(each, Hypothesis | Definition)
    ]
    return bearing if any(calls_in(each, *MOMENTS) for each in (*sides, *trees)) else fewer


def _gives_a_moment(fact: Fact, context: Context) -> bool:
    if isinstance(fact, Quality):
        return fact.word in ("mean zero", "uncorrelated family")
    start = fact.chain.start if isinstance(fact, Hypothesis) else None
    if not isinstance(start, syntax.Call) or start.function not in MOMENTS:
        return False
    return all(head_of(each) and not context.last(Definition, head_of(each)) for each in start.arguments)


def _dimension(size: str, line: int) -> Entry:
    name, kind = Name(size, span=span_on(line), spelling=size), Name("dimension", span=span_on(line))
    return Entry(syntax.Declaration((name,), kind, (), False, False, None, span=kind.span), None)


def _reason(error: NotationError) -> str:
    """Without the advice, which is about our own notation."""
    return re.split(r"\.(?: |$)", str(error))[0]
