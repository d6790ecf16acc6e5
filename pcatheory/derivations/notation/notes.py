"""What a verdict must say about how a step, and the assumptions that it rests on, were read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from pcatheory.derivations import limits
from pcatheory.derivations.claims import Relation, lines_text
from pcatheory.derivations.terms.operations import Gradient, Symbol, Variable
from pcatheory.derivations.terms.shapes import OUTCOME, SCALAR, Index
from pcatheory.derivations.terms.trees import in_order, subterms


def cautions_on(relation: Relation, verb: str, summed: set[str]) -> Iterator[str]:
    """`verb` is "claimed" or "assumed", and `summed` are the letters that the sums in it run over."""
    if relation.sign not in ("=", "!=") and relation.left.shape != SCALAR:
        difference = "A − B" if ">" in relation.sign else "B − A"
        symmetry = "Hermitian" if relation.difference.is_complex else "symmetric"
        quality = "positive semidefinite" if "=" in relation.sign else "positive definite"
        yield f"A {relation.sign} B between matrices means that {difference} is {symmetry} and {quality}"
    whole = relation.difference
    free = sorted(whole.indices - {OUTCOME}, key=str)
    if free:
        ranges = " and ".join(f"every {index} from 1 to {index.size}" for index in free)
        yield f"this is {verb} for {ranges}{', where the condition holds' if relation.condition else ''}"
    yield from on_ended_sums(free, summed)
    if OUTCOME in whole.indices:
        yield f"this is {verb} with probability 1"


def on_ended_sums(free: Iterable[Index], summed: set[str]) -> Iterator[str]:
    for name in sorted(summed.intersection(map(str, free))):
        yield f"a sum ends at the next + or −, so the {name} outside it is not summed"


def places_needed(relation: Relation) -> list[str]:
    places = relation.difference.places
    return sorted(f"the subscript {place} in 1..{place.size}" for place in places if not place.always_exists)


def on_gradients(
    step: Relation, hypotheses: Sequence[Relation], assumptions: Mapping[Relation, str]
) -> Iterator[str]:
    """For each gradient in the step or the hypotheses, what it holds still though an equation ties it.

    `assumptions` have their text.
    """
    declared = [each for each in hypotheses if not each.line]
    equations = [each for each in (*assumptions, *declared) if each.sign == "=" and not _is_stationary(each)]
    for unknown, variables in dict.fromkeys(
        pair for each in (step, *hypotheses) for pair in _gradients_in(each)
    ):
        # An equation is no tie for a gradient that stands in it.
        others = [each for each in equations if (unknown, variables) not in _gradients_in(each)]
        ties = {name: way for name, way in _ties(unknown, others).items() if any(each.line for each in way)}
        if held := in_order(ties.keys() & variables):
            ignored = lines_text(sorted(tie.line for variable in held for tie in ties[variable] if tie.line))
            names = ", ".join(variable.member or variable.name for variable in held)
            yield f"grad holds {names} still, and ignores {ignored}. {_remedy(held, ties, assumptions)}"
        elif unknown.shape != SCALAR or unknown.ranges:
            own = (each.line for each in others if each.variables == {unknown})
            if ignored := lines_text(own):
                name = unknown.member or unknown.name
                yield f"grad varies each entry of {name} alone, and ignores {ignored}"


@lru_cache(maxsize=2 * limits.MOST_HYPOTHESES)  # every step asks again about its hypotheses
def _gradients_in(relation: Relation) -> list[tuple[Variable, frozenset[Variable]]]:
    """The unknown of each, and the variables of its function."""
    gradients = (part for part in subterms(relation.difference) if isinstance(part, Gradient))
    return list(dict.fromkeys((each.unknown.variable, each.function.variables) for each in gradients))


def _is_stationary(equation: Relation) -> bool:
    """grad(f, x) = 0 says where x is, and makes no other name a function of it."""
    sides = (equation.left, equation.right)
    return any(isinstance(side, Gradient) for side in sides) and any(not side.variables for side in sides)


def _ties(unknown: Variable, equations: Sequence[Relation]) -> dict[Variable, list[Relation]]:
    """Each variable that the equations reach from the unknown, with a shortest way there."""
    ways: dict[Variable, list[Relation]] = {unknown: []}
    waiting = [unknown]
    for variable in waiting:
        for equation in equations:
            if variable in equation.variables:
                new = in_order(equation.variables - ways.keys())
                ways |= {each: [*ways[variable], equation] for each in new}
                waiting += new
    return ways


def _remedy(held: list[Variable], ties: dict[Variable, list[Relation]], texts: Mapping[Relation, str]) -> str:
    for variable in held:
        tie = ties[variable][-1]
        if (
            tie in texts
            and isinstance(tie.left, Symbol)
            and tie.left.variable is variable
            and variable not in tie.right.variables
        ):
            return f"To make it look inside, write `let {texts[tie]}`"
    return "It looks only inside what `let` defines"
