"""What the text of a derivation lets a proof start from. Each fact says that two terms are = or >=."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from operator import mul
from typing import Literal

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel.facts import equal, invertible, is_real, positive, semidefinite
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import diagonal_part, position, value_of
from pcatheory.derivations.terms.shapes import SCALAR, Index
from pcatheory.derivations.terms.trees import subterms

Reason = Literal["declared", "assumed", "exists", "proved", "case"]


@dataclass(frozen=True, eq=False)
class Given:
    """A fact that holds if its `conditions` do. It comes from this `line`, or from a declaration."""

    fact: Relation
    reason: Reason
    line: int | None = None
    conditions: tuple[Relation, ...] = ()


def of_variable(declared: op.Variable) -> Iterator[Given]:
    """That it is real or Hermitian is known to `monomials`. A kind's equations are among the hypotheses."""
    value = op.Symbol(declared, tuple(Index(size, "i" + "′" * k) for k, size in enumerate(declared.ranges)))
    if declared.kind in ("covariance", "inner_product"):
        yield Given(semidefinite(value), "declared")
    if declared.is_invertible:
        yield Given(invertible(value), "declared")
    if declared.kind == "diagonal":
        yield Given(equal(value, diagonal_part(value)), "declared")


def of_hypothesis(hypothesis: Relation) -> Iterator[Given]:
    """What it says, and that its sides exist."""
    said: Reason = "assumed" if hypothesis.line else "declared"
    for fact in existence(hypothesis.difference, at_kinks=False):
        yield Given(fact, "exists", hypothesis.line, _away_from_kinks(fact))
    for fact in _meaning(hypothesis):
        yield Given(fact, said, hypothesis.line, _away_from_kinks(fact))


def _away_from_kinks(fact: Relation) -> tuple[Relation, ...]:
    """A gradient's formula is right only there."""
    return tuple(invertible(term.base) for term in subterms(fact.difference) if isinstance(term, op.Kink))


def goal_of(step: Relation) -> Relation:
    [goal] = _meaning(step)
    return goal


def _meaning(relation: Relation) -> list[Relation]:
    left, right = (relation.right, relation.left) if "<" in relation.sign else (relation.left, relation.right)
    gap = left - right
    match relation.sign:
        case "=":
            facts = [equal(left, right)]
        case "<=" | ">=":
            facts = [Relation(left, ">=", right)]
        case "<" | ">":
            facts = [Relation(left, ">=", right), invertible(gap)]
        case "!=":
            facts = [invertible(gap if gap.shape == SCALAR else gap.squared_norm())]
    return [replace(fact, condition=relation.condition) for fact in facts]


def existence(whole: op.Term, *, at_kinks: bool = True) -> Iterator[Relation]:
    """What is true wherever the term exists, from the inside out."""
    seen = set()

    def walk(term: op.Term, conditions: tuple[op.Term, ...]) -> Iterator[Relation]:
        if (term, conditions) in seen:
            return
        seen.add((term, conditions))
        inside = (*conditions, term.condition) if isinstance(term, op.Where) else conditions
        for argument in term.arguments:
            yield from walk(argument, inside)
        if at_kinks or not isinstance(term, op.Kink):
            for fact in _needed_by(term):
                yield replace(fact, condition=reduce(mul, conditions)) if conditions else fact

    for place in sorted(whole.places, key=repr):
        if not place.always_exists:
            yield equal(position(place), value_of(place))
    yield from walk(whole, ())


def _needed_by(term: op.Term) -> list[Relation]:
    match term:
        case op.Inverse(matrix) | op.Kink(_, matrix):
            return [invertible(matrix)]
        case op.Root(matrix, is_norm=False):
            return [semidefinite(matrix)]
        case op.Log(scalar):
            return positive(scalar)
        case op.Exp(scalar) | op.Sin(scalar) | op.Cos(scalar) if scalar.is_complex:
            return [is_real(scalar)]
    return []
