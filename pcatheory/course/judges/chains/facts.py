"""Which of the given facts a step uses. It uses one if it has a counterexample without it.

A fact is an `assume`, a definition, or what a name's kind says beyond its shape. One is missed if no
counterexample is found, or if the other facts make up for it. None is ever blamed wrongly.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from pcatheory.course.judges.chains.normal_forms import NormalForms
from pcatheory.derivations.claims import Claim, Relation
from pcatheory.derivations.instances.search import Search
from pcatheory.derivations.limits import GLANCE_WORK
from pcatheory.derivations.rebuilding import rebuilt
from pcatheory.derivations.terms.operations import Symbol, Term, Variable, is_integer
from pcatheory.derivations.terms.trees import in_order, subterms

Fact = Relation | Variable | Term
_TRIALS = 3


def facts_used(claim: Claim, forms: NormalForms) -> set[Fact]:
    """The definitions that count are those that `forms` names. Merely to write one out is not to use it."""
    claim = replace(claim, hypotheses=tuple(claim.bearing), definitions=())
    used: set[Fact] = {fact for fact, weaker in _without_each_hypothesis(claim) if _is_refuted(weaker)}
    step = claim.relation
    parts = set(subterms(*(each.difference for each in (step, *claim.hypotheses))))
    for term in forms.names:
        if term in parts and not term.indices and not is_integer(term):  # those could not be one matrix
            left, right = (forms.abbreviated(side, term) for side in (step.left, step.right))
            short = replace(claim, relation=replace(step, left=left, right=right))
            unknown = Symbol(Variable("?", "matrix", term.shape, term.is_complex, -1))
            if all(_is_refuted(_with(each, {term: unknown})) for each in (claim, short)):
                used.add(term)
    return used


def _is_refuted(claim: Claim) -> bool:
    return not all(trial.holds for trial in islice(Search(claim).trials(GLANCE_WORK), _TRIALS))


def _without_each_hypothesis(claim: Claim) -> Iterator[tuple[Fact, Claim]]:
    hypotheses = claim.hypotheses
    for assumed in (each for each in hypotheses if each.line):
        yield assumed, replace(claim, hypotheses=tuple(each for each in hypotheses if each is not assumed))
    for names in _declarations(in_order(claim.variables)):
        kept = tuple(each for each in hypotheses if _declared_with(each) not in names)
        plain = {each: replace(each, kind="matrix", argument=None, decomposition=None) for each in names}
        yield names[0], _with(replace(claim, hypotheses=kept), plain)


def _declarations(variables: list[Variable]) -> Iterable[list[Variable]]:
    """The names that have a kind. Those of an eigenpair or of a decomposition go together."""
    groups = defaultdict[object, list[Variable]](list)
    for each in (each for each in variables if each.kind != "matrix"):
        value = (
            in_order(each.argument.variables)[-1] if each.argument and each.kind == "eigenvector" else each
        )
        groups[each.decomposition or value].append(each)
    return groups.values()


def _declared_with(hypothesis: Relation) -> Variable | None:
    """The name whose kind it is a part of, as uᵀu = 1 is of a unit vector's."""
    return in_order(hypothesis.variables)[-1] if hypothesis.variables and not hypothesis.line else None


def _with(claim: Claim, changes: Mapping[Any, Variable | Symbol]) -> Claim:
    """What was drawn with the help of what changes, as a basis is for its form, is left to its equations."""
    freed = {new.variable if isinstance(new, Symbol) else new for new in changes.values()}

    def build(kind: Any, fields: dict[str, Any]) -> Any:
        part = kind(**fields)
        if not isinstance(part, Variable):
            return part
        if part.decomposition and freed & part.decomposition.matrix.variables:
            part = replace(part, decomposition=None)
        if part.is_isometry and part.argument and freed & part.argument.variables:
            part = replace(part, kind="matrix", argument=None)
        return part

    relation, *hypotheses = rebuilt((claim.relation, *claim.hypotheses), build, dict(changes))
    return replace(claim, relation=relation, hypotheses=tuple(hypotheses))
