"""A derivation's text, read under the given lines and no others."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from pcatheory._support.errors import PCAError
from pcatheory.course.judges.chains import transcripts
from pcatheory.course.judges.chains.facts import Fact, facts_used
from pcatheory.course.judges.chains.normal_forms import Form, NormalForms
from pcatheory.course.judges.verdicts import require
from pcatheory.derivations.documents.formulas.translation import Trees
from pcatheory.derivations.notation.statements import Derivation, Posed
from pcatheory.reading.formulas import parse_derivation
from pcatheory.reading.formulas.source import NotationError, Source
from pcatheory.reading.formulas.syntax import Chain, Declaration, Definition, Statement
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.quotes import quote

MOST_STEPS = 40


@dataclass(frozen=True)
class Step:
    posed: Posed
    left: Form
    right: Form


def looks_like_latex(text: str) -> bool:
    """Only a text that does not read in our notation is asked about."""
    return bool(re.search(r"\\|\$|```math", re.sub("#.*", "", text)))


class Working:
    """`leap` is the one step from start to end. What cannot be read raises PCAError."""

    def __init__(self, given: str, start: str, end: str) -> None:
        source = Source(given)
        self.given, self._derivation = parse_derivation(given), Derivation(source)
        with source.pointing():
            for statement in self.given:
                if isinstance(statement, Chain):
                    raise NotationError("the given lines are `let` and `assume` lines only.", statement.span)
                self._derivation.add(statement)
        self.start, self.end = start, end
        leap = self._posed(start, end)
        self._forms = NormalForms({term: name for name, term in leap.claim.definitions})
        self.leap = self._step(leap)

    def _posed(self, left: str, right: str) -> Posed:
        source = Source(text := f"{left.strip()} = {right.strip()}")
        self._derivation.go_on_in(source)
        match parse_derivation(text):
            case [Chain(_, [_]) as chain]:
                with source.pointing():
                    return self._derivation.pose(chain)[0]
        raise PCAError("it should be one expression, with no relation in it.")

    def _step(self, posed: Posed) -> Step:
        relation = posed.claim.relation
        return Step(posed, self._forms.of(relation.left), self._forms.of(relation.right))

    def waypoint(self, text: str) -> str:
        """In our notation, from that or from LaTeX. It must have the shape of the chain's lines."""
        with suppress(PCAError):
            self._posed(self.start, text)
            return text.strip()
        try:
            line = written(transcripts.formula(text, self.given)) if looks_like_latex(text) else text
            self._posed(self.start, line)
        except PCAError as error:
            raise PCAError(f"the waypoint {quote(text)} cannot be read: {error}") from None
        return line

    def form(self, expression: str) -> Form:
        return self._step(self._posed(expression, expression)).left

    def read(self, text: str, *, is_latex: bool) -> list[Step]:
        """Its own definitions stay known, so one Working reads one text."""
        notation = transcripts.notation_in(text) if is_latex else text
        statements = parse_derivation(notation)
        own = list(self._own(statements))
        with (source := Source(notation)).pointing():
            steps = self._steps(own, source)
        if not is_latex:
            return steps
        try:
            return self._steps(transcripts.transcript(text, [*self.given, *own]), Trees(""))
        except NotationError as error:
            raise PCAError(f"line {error.span[1]}: {error}") from None

    def _own(self, statements: Sequence[Statement]) -> Iterator[Statement]:
        given = {single for each in self.given for single in _singly(each)}
        for statement in statements:
            if not given.issuperset(_singly(statement)):
                require(
                    isinstance(statement, Chain | Definition),
                    f"`{written(statement)}` is not one of the given lines. Add no `assume` and declare no "
                    "new unknown. You may name an expression, as in `let P = u u^T`.",
                )
                yield statement

    def _steps(self, statements: Sequence[Statement], source: Source) -> list[Step]:
        self._derivation.go_on_in(source)
        steps = list[Step]()
        for statement in statements:
            if not isinstance(statement, Chain):
                self._derivation.add(statement)
                continue
            if len(steps) + len(statement.links) > MOST_STEPS:
                raise PCAError(f"the limit is {MOST_STEPS} steps.")
            steps += map(self._step, self._derivation.pose(statement))
        return steps

    def facts(self, step: Step) -> set[Fact]:
        return facts_used(step.posed.claim, self._forms)

    def leaps(self, used: set[Fact]) -> bool:
        """Whether these are all the facts that the whole chain needs. A lone one cannot be split."""
        return len(used) > 1 and used >= self._needed and len(self._needed) > 1

    @cached_property
    def _needed(self) -> set[Fact]:
        return self.facts(self.leap)


def _singly(statement: Statement) -> list[Statement]:
    """`let u, v: vector(n)` says what two lines would. The names of an eigenpair belong together."""
    if isinstance(statement, Declaration) and not statement.kind.text.startswith(("eigen", "svd")):
        return [replace(statement, names=(name,)) for name in statement.names]
    return [statement]


def steps_in(text: str, given: str, start: str, end: str) -> tuple[Working, list[Step]]:
    """In our notation if it can be read so, and otherwise in LaTeX."""
    working = Working(given, start, end)
    try:
        return working, working.read(text, is_latex=False)
    except PCAError:
        if not looks_like_latex(text):
            raise
    working = Working(given, start, end)
    return working, working.read(text, is_latex=True)


def check_readable(text: str) -> None:
    """As far as that can be told without the given lines."""
    try:
        statements = parse_derivation(text)
    except PCAError:
        if not looks_like_latex(text):
            raise
        transcripts.check_readable(text)
    else:
        if not any(isinstance(each, Chain) for each in statements):
            raise PCAError(transcripts.NO_CHAIN)
