"""Facts that reach a step through its names, and yet say nothing to it.

Without them a counterexample is smaller, and much easier to find.
"""

from collections.abc import Sequence

from pcatheory.derivations.documents.facts import Context, Definition, Fact, Hypothesis, Quality
from pcatheory.derivations.documents.labels import calls_in, head_of, names_in
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.formulas.words import MOMENTS


def relevant(sides: Sequence[Node], context: Context) -> list[Fact]:
    fewer = _bearing(sides, context.having(without=_given_moments(sides, context)))
    trees = [*sides, *(each.chain for each in fewer if isinstance(each, Hypothesis))]
    trees += [each.value for each in fewer if isinstance(each, Definition)]
    if not any(calls_in(each, *MOMENTS) for each in trees):
        return fewer
    return context.bearing_on(names_in(*sides))


def _bearing(sides: Sequence[Node], context: Context) -> list[Fact]:
    """An SVD always exists, so it matters only where the step or a hypothesis names one of its factors."""
    bearing = context.bearing_on(names_in(*sides))
    witnesses = {each: context.witnesses.get(each) or _eigenpair(each, context) for each in bearing}
    idle = {each: context.behind(names) - context.dimensions() for each, names in witnesses.items() if names}
    while True:
        rest, named = context.having(without=idle), frozenset[str]().union(*idle.values())
        stated = [each for each in bearing if isinstance(each, Hypothesis) and each not in idle]
        limiting = (each.names for each in stated if not each.names <= named)
        used = rest.behind(names_in(*sides).union(*limiting))
        if not used & named:
            return rest.bearing_on(names_in(*sides))
        idle = {fact: names for fact, names in idle.items() if not names & used}


def _eigenpair(fact: Fact, context: Context) -> frozenset[str]:
    """The λ and the v of A v = λ v, if A is symmetric and nothing more is said of λ."""
    match fact.chain if isinstance(fact, Hypothesis) else None:
        case syntax.Chain(
            syntax.Product([matrix, vector]), [syntax.Link("=", syntax.Product([value, again]))]
        ):
            names = frozenset([head_of(value), head_of(vector)])
            is_symmetric = context.qualities(head_of(matrix)) & {
                "symmetric",
                "hermitian",
                "semidefinite",
                "definite",
            }
            is_free = not any(not name or context.last(Definition, name) for name in names)
            has_sign = context.qualities(head_of(value)) & {"definite", "semidefinite", "nonzero"}
            return names if vector == again and is_symmetric and is_free and not has_sign else frozenset()
    return frozenset()


def _given_moments(sides: Sequence[Node], context: Context) -> list[Fact]:
    """That x has the mean μ and the covariance Σ says nothing to a formula with no expectation in it."""
    has_gradient = any(calls_in(each, "grad") for each in sides)  # its variable is a point, and not random

    def is_given(fact: Fact) -> bool:
        if not isinstance(fact, Hypothesis):
            words = ("mean zero", "uncorrelated family", *(("random", "gaussian") if has_gradient else ()))
            return isinstance(fact, Quality) and fact.word in words
        moments = calls_in(fact.chain, *MOMENTS)
        names = [head_of(each) for moment in moments for each in moment.arguments]
        is_plain = moments == [fact.chain.start] and all(
            each and not context.last(Definition, each) for each in names
        )
        return is_plain or bool(moments and has_gradient)

    return list(filter(is_given, context.facts))
