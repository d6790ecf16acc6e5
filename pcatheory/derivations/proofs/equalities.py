"""Proving an equation: its difference, perhaps times an invertible factor, is a sum of known zeros."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, semidefinite, vanishes
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap
from pcatheory.derivations.proofs.algebra.span import Span
from pcatheory.derivations.proofs.denominators import Clearing, clearings
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term, number
from pcatheory.derivations.terms.shapes import SCALAR

_ONE = number(1)
_MOST_SCALARS_AT_ONCE = 3


class _Goal(NamedTuple):
    """The difference times `factors` on its left and right, one pair after another, and then cleared."""

    value: Polynomial
    factors: tuple[tuple[Term, Term], ...]
    cleared: list[Clearing]


def by_rewriting(known: Knowledge, fact: Relation, visits: int) -> Inference:
    """With no factor, and few visits to the span."""
    raw, first = known.substituted(known.expand(fact.difference))
    value, second = known.equations.rewritten(raw)
    span, rest = Span(known.equations), dict(value.terms)
    span.meet([*value.terms, *raw.terms])
    while rest and span.waiting and visits:
        visits -= 1
        if span.visit_next():
            span.lower(rest)
    if rest:
        raise UnprovedError
    return known.combine(fact, first + second + span.multiples(value.terms))


def by_search(known: Knowledge, fact: Relation) -> Inference:
    """Until the work runs out."""
    raw, multiples = known.substituted(known.expand(fact.difference))
    span, goals = Span(known.equations), []
    for goal in _goals(known, known.term(raw)):
        rest = dict(known.equations.rewritten(goal.value)[0].terms)
        span.meet([*rest, *goal.value.terms])
        goals.append((goal, rest))
        if not rest:
            break
    while all(rest for _, rest in goals):
        if not span.waiting:
            raise UnprovedError
        if span.visit_next():
            for _, rest in goals:
                span.lower(rest)
    goal = next(goal for goal, rest in goals if not rest)
    value, more = known.equations.rewritten(goal.value)
    more += span.multiples(value.terms)
    if not goal.factors and not goal.cleared:
        return known.combine(fact, multiples + more)
    line = _undone(known, known.term(raw), goal, known.combine(vanishes(known.term(goal.value)), more))
    return known.combine(fact, [*multiples, known.as_multiple(line)])


def _goals(known: Knowledge, difference: Term) -> Iterator[_Goal]:
    """One is 0 only if all are."""
    factors = [
        known.term(variant) for value in known.invertibles for variant, *_ in known.ring.variants(value)
    ]
    factors = [each for each in factors if each.indices <= difference.indices]
    scalars = [
        each for each in factors if each.shape == SCALAR and known.ring.as_letter(known.expand(each)) is None
    ]
    left, right = (
        [each for each in factors if each.shape == (size, size) != SCALAR] for size in difference.shape
    )
    sums = [[each for each in side if isinstance(each, op.Add)] for side in (left, right)]
    choices: list[tuple[tuple[Term, Term], ...]] = [()]
    choices += [
        ((a, b),) for a, b in (*product(scalars + left, [_ONE]), *product([_ONE], right), *product(*sums))
    ]
    if 1 < len(scalars) <= _MOST_SCALARS_AT_ONCE:
        choices.append(tuple(product(scalars, [_ONE])))
    for chosen in choices:
        value = known.equations.cancelled(known.expand(_times(difference, chosen)))
        yield _Goal(value, chosen, [])
        if cleared := list(clearings(known, value)):
            yield _Goal(known.expand(cleared[-1].new), chosen, cleared)


def _times(term: Term, factors: tuple[tuple[Term, Term], ...]) -> Term:
    for left, right in factors:
        term = left * term * right
    return term


def _undone(known: Knowledge, difference: Term, goal: _Goal, line: Inference) -> Inference:
    """From the line that the goal is 0 to one that the difference is."""
    for divisor, old, _, same in reversed(goal.cleared):
        known.derive(vanishes(divisor * old), gap(same) + gap(line), same, line)
        line = known.by(rules.cancellation, divisor, old, _ONE)
    for count in reversed(range(len(goal.factors))):
        (left, right), inner = goal.factors[count], _times(difference, goal.factors[:count])
        known.derive(vanishes(left * inner * right), gap(line), line)
        line = known.by(rules.cancellation, left, inner, right)
    return line


def by_squaring(known: Knowledge, fact: Relation) -> Inference:
    """Two things that are ≥ 0 are equal if their squares are."""
    left, right = fact.left, fact.right
    if (
        fact.condition
        or left.shape[0] != left.shape[1]
        or not known.holds(semidefinite(left), semidefinite(right))
    ):
        raise UnprovedError
    by_search(known, equal(right * right, left * left))
    first, second = (known.by(rules.unique_root, left * left, side) for side in (left, right))
    return known.derive(fact, gap(second) - gap(first), first, second)
