"""From a derivation's text to one claim for each step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from pcatheory._support.errors import PCAError
from pcatheory.derivations import limits
from pcatheory.derivations.claims import Claim, Relation, Sign
from pcatheory.derivations.notation import families, notes, sums
from pcatheory.derivations.notation.expressions import meaning
from pcatheory.derivations.notation.kinds import declare
from pcatheory.derivations.notation.letters import Letter, Letters, UnsizedError
from pcatheory.derivations.notation.reader import Reader
from pcatheory.derivations.notation.scope import Remarks, Scope, at
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import OUTCOME, Index, shape_text
from pcatheory.reading.formulas import parse_derivation, syntax
from pcatheory.reading.formulas.source import NotationError, Source


@dataclass(frozen=True)
class _Statement:
    """A step or an assumption."""

    relation: Relation
    text: str
    remarks: Remarks


@dataclass(frozen=True)
class Posed:
    """A claim with its two sides as they were written. `reread` gives the claim of other sides."""

    claim: Claim
    chain: syntax.Chain
    reread: Callable[[syntax.Chain], Claim]


class Derivation:
    """The names and hypotheses so far. What cannot be read raises NotationError."""

    def __init__(self, source: Source) -> None:
        self._scope, self._hypotheses = Scope(source), list[Relation]()
        self._assumptions: dict[Relation, _Statement] = {}
        self._cautions: dict[Relation, list[str]] = {}  # on what a declaration takes for granted

    def go_on_in(self, source: Source) -> None:
        """The statements from here on come from another text."""
        self._scope.source = source

    def add(self, statement: syntax.Declaration | syntax.Definition | syntax.Assumption) -> None:
        match statement:
            case syntax.Declaration():
                read = Reader(self._scope, Letters(), meaning)
                conditions = declare(statement, read)
                self._cautions |= {each: list(read.remarks.cautions) for each in conditions}
                self._hypotheses += conditions
            case syntax.Definition():
                _define(statement, self._scope)
            case syntax.Assumption():
                assumed = _assumption(statement, self._scope)
                self._assumptions[assumed.relation] = assumed
                self._hypotheses.append(assumed.relation)
        if len(self._hypotheses) > limits.MOST_HYPOTHESES:
            message = f"the limit is {limits.MOST_HYPOTHESES} hypotheses, with those that kinds stand for."
            raise NotationError(message, statement.span)

    def pose(self, chain: syntax.Chain) -> list[Posed]:
        hypotheses = list(self._hypotheses)

        def claims(chain: syntax.Chain) -> list[Claim]:
            steps = _steps(chain, self._scope)
            found = (_claim(step, hypotheses, self._assumptions, self._cautions) for step in steps)
            return [replace(claim, definitions=self._scope.definitions()) for claim in found]

        starts = [chain.start, *(link.right for link in chain.links)]
        return [
            Posed(claim, replace(chain, start=start, links=(link,)), lambda other: claims(other)[0])
            for claim, start, link in zip(claims(chain), starts, chain.links, strict=False)
        ]


def read_steps(text: str) -> list[Posed]:
    """In the order of the text. Each has the hypotheses that stand above it."""
    source, steps = Source(text), list[Posed]()
    derivation = Derivation(source)
    with source.pointing():
        for statement in parse_derivation(text):
            if not isinstance(statement, syntax.Chain):
                derivation.add(statement)
                continue
            steps += derivation.pose(statement)
            if len(steps) > limits.MOST_STEPS:
                message = f"the limit is {limits.MOST_STEPS} steps. Split the derivation."
                raise NotationError(message, statement.span)
    if not steps:
        raise PCAError("there is no step to check. A step is a line such as (A B)^T = B^T A^T.")
    return steps


def read_claims(text: str) -> list[Claim]:
    return [step.claim for step in read_steps(text)]


def _define(node: syntax.Definition, scope: Scope) -> None:
    """It is a family if its value has free indices, or if it has a `for`."""
    letters = Letters()
    stem, below = families.split(node.name)
    given = families.ranges(node.clause, scope) if node.clause else {}
    letters.sizes |= {Letter(name): index.size for name, index in given.items()}
    letters.free.update(below)

    def reading() -> tuple[Term, Remarks]:
        read = Reader(scope, letters, meaning)
        read.doubt(node.value)
        with letters.binding([Letter(name) for name in given], node):
            return read(node.value), read.remarks

    value, remarks = letters.settled(reading, scope, node)
    indices = given | {index.name: index for index in value.indices - {OUTCOME}}
    _refuse_two_meanings(letters, list(indices.values()))
    if not indices:
        scope.add(node.name, value, remarks)
    elif set(indices) == set(below):
        remarks.cautions |= dict.fromkeys(notes.on_ended_sums(indices.values(), letters.now.summed))
        scope.add_family(stem, node.name, [indices[letter] for letter in below], value, remarks)
    else:
        message = (
            f"the value depends on {' and '.join(sorted(indices))}, so the name needs just those subscripts, "
            "as in `let y_i = A x_i`. A letter that stands for one size is declared by `let k: dimension`."
        )
        raise NotationError(message, node.name.span)


def _assumption(node: syntax.Assumption, scope: Scope) -> _Statement:
    letters = Letters()
    reading = partial(_relations, node.left, [node.link], "assumed", scope, letters)
    [assumed] = letters.settled(reading, scope, node)
    for letter in sorted(letters.now.undeclared):
        if Letter(letter) not in letters.now.subscripts:
            message = (
                f"{letter} could be one size here, or stand for every value. "
                f"Put `let {letter}: dimension` above this line, or add `for all {letter}`."
            )
            raise NotationError(message, node.span)
        scope.assume_for_all(letter, scope.source.line(node.span))
    for name in sorted(letters.now.dimensions):
        assumed.remarks.cautions[f"{name} is a dimension, so it stands for one subscript and not for all"] = (
            None
        )
    return assumed


def _steps(chain: syntax.Chain, scope: Scope) -> list[_Statement]:
    """A chain is read as one, so that an expression means the same in both of its steps."""
    links, letters = chain.links[: limits.MOST_STEPS + 1], Letters()
    for link in links:
        if link.relation not in ("=", "<=", ">="):
            raise NotationError("a step is =, <= or >=. The others are for `assume`.", link.span, advise=True)
    return letters.settled(partial(_relations, chain.start, links, "claimed", scope, letters), scope, chain)


def _relations(
    start: syntax.Node, links: Sequence[syntax.Link], verb: str, scope: Scope, letters: Letters
) -> list[_Statement]:
    found = []
    for left, link in zip([start, *(link.right for link in links)], links, strict=False):
        try:
            found.append(_relation(left, link, verb, Reader(scope, letters, meaning)))
        except UnsizedError as error:
            letters.now.unsized.append(error)
    if letters.now.unsized:
        raise letters.now.unsized[0]
    return found


def _relation(start: syntax.Node, link: syntax.Link, verb: str, read: Reader) -> _Statement:
    conditions = sums.conditions_in(link.clause) if link.clause else sums.Conditions([], [], [])
    read.doubt(start)
    read.doubt(link.right)
    with read.letters.binding([Letter(name.text) for name in conditions.listed], link), at(link):
        sums.offer_upper_limits(read, conditions.comparisons)
        left, right = read.alike([start, link.right], "compared with")
        condition = sums.condition(read, conditions.comparisons)
    if link.relation not in ("=", "!=") and left.shape[0] != left.shape[1]:
        message = (
            f"an inequality compares scalars or square matrices, and these are {shape_text(left.shape)}. "
            "To compare entries, write x_i <= y_i."
        )
        raise NotationError(message, link.span)
    relation = Relation(left, cast(Sign, link.relation), right, read.scope.source.line(link.span), condition)
    free = sorted(relation.difference.indices - {OUTCOME}, key=str)
    if len(free) > limits.MOST_INDICES:
        raise NotationError(f"the limit is {limits.MOST_INDICES} indices at once.", link.span)
    _refuse_two_meanings(read.letters, free)
    read.remarks.cautions |= dict.fromkeys(notes.cautions_on(relation, verb, read.letters.now.summed))
    parts = [start, link, link.clause] if link.clause else [start, link]
    return _Statement(relation, " ".join(map(read.quote, parts)), read.remarks)


def _refuse_two_meanings(letters: Letters, free: Sequence[Index]) -> None:
    if letters.now.imaginary_unit and any(index.name == "i" for index in free):
        message = (
            "i is a subscript here, and this could be that index or the imaginary unit. Use j as the index."
        )
        raise NotationError(message, letters.now.imaginary_unit.span)


def _claim(
    step: _Statement,
    hypotheses: list[Relation],
    assumptions: dict[Relation, _Statement],
    cautions: dict[Relation, list[str]],
) -> Claim:
    needs = (*step.remarks.needs, *notes.places_needed(step.relation))
    claim = Claim(step.relation, tuple(hypotheses), step.relation.line or 0, step.text, needs, ())
    texts = {relation: assumed.text for relation, assumed in assumptions.items()}
    found = [*step.remarks.notes, *step.remarks.cautions, *_handed_on(step, claim.bearing, assumptions)]
    found += [caution for each in claim.bearing for caution in cautions.get(each, ())]
    found += notes.on_gradients(step.relation, claim.bearing, texts)
    return replace(claim, notes=tuple(dict.fromkeys(found)))


def _handed_on(
    step: _Statement, bearing: list[Relation], assumptions: dict[Relation, _Statement]
) -> Iterator[str]:
    for hypothesis in bearing:
        if hypothesis in assumptions:
            for caution in assumptions[hypothesis].remarks.cautions:
                if caution not in step.remarks.cautions:
                    yield f"on line {hypothesis.line}, {caution}"
