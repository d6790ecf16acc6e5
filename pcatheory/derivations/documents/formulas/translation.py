"""The facts that bear on one formula, written as a derivation in our notation and read as one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pcatheory._support.errors import PCAError
from pcatheory.derivations.documents.facts import Context, Doubt
from pcatheory.derivations.documents.formulas import fields
from pcatheory.derivations.documents.formulas.fitting import FailureError
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.formulas.relevance import relevant
from pcatheory.derivations.documents.formulas.sorts import fit
from pcatheory.derivations.documents.formulas.statements import Entry, Letters, Statements
from pcatheory.derivations.documents.labels import names_in
from pcatheory.derivations.notation.statements import Derivation, Posed
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError, Source
from pcatheory.reading.formulas.syntax import Name, Node, Span
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import span_on

MOST_BEARING = 120


class Trees(Source):
    """The source of trees that were not typed in our notation. A span ends in its line."""

    def line(self, span: Span) -> int:
        return span[1]

    def quote(self, node: Node) -> str:
        return written(node)

    def doubts(self, node: Node) -> list[str]:
        return []


class Translation:
    """Of some sides, and the facts that reach them or the `names`. It may raise FailureError."""

    def __init__(
        self,
        context: Context,
        habits: Habits,
        sides: Sequence[Node],
        line: int,
        names: frozenset[str],
    ) -> None:
        self.bearing = context.bearing_on(names | names_in(*sides))
        if len(self.bearing) > MOST_BEARING:
            raise PCAError(
                f"line {line}: it is past the limit of {MOST_BEARING} facts that bear on one formula."
            )
        found = fit(context, habits, [each for each in self.bearing if not isinstance(each, Doubt)], sides)
        if not names:
            self.bearing = relevant(sides, context)
        facts = [each for each in self.bearing if not isinstance(each, Doubt)]
        found = found.of(facts)
        self.names = found.names
        relations = [each for chains in found.relations.values() for each in chains]
        trees = [syntax.Sum(tuple(found.sides), span=span_on(line)), *found.values.values(), *relations]
        variables = [each for each in found.names if each not in found.dimensions]
        complex_names = fields.complex_names(context, habits, variables, trees)
        random_names = fields.random_names(context, habits, variables, trees)
        letters = Letters(habits)
        self._statements = Statements(found, facts, letters, complex_names, random_names, line)
        self.entries = self._statements.entries()
        self.sides = [self._statements.finished(each) for each in found.sides]
        self._derivation = Derivation(Trees(""))
        used = names_in(*self.sides, *(each.statement for each in self.entries))
        sizes = used & {*found.dimensions, *letters.given.values()} - {each.name for each in self.entries}
        self.sizes = [_dimension(each, line) for each in sorted(sizes)]
        for entry in [*self.sizes, *self.entries]:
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


def _dimension(size: str, line: int) -> Entry:
    name, kind = Name(size, span=span_on(line), spelling=size), Name("dimension", span=span_on(line))
    return Entry(syntax.Declaration((name,), kind, (), False, False, None, span=kind.span), None)


def _reason(error: NotationError) -> str:
    """Without the advice, which is about our own notation."""
    return re.split(r"\.(?: |$)", str(error))[0]
