"""What must exist for a claim to have an instance, and the sizes at which it plainly cannot."""

from collections.abc import Iterable, Iterator
from functools import cache

from pcatheory._support.errors import PCAError
from pcatheory.derivations.claims import Relation
from pcatheory.derivations.instances.instance import Instance, Sizes
from pcatheory.derivations.instances.numbers import UndefinedError
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import ones
from pcatheory.derivations.terms.operations import Term, number
from pcatheory.derivations.terms.shapes import OUTCOMES, Place
from pcatheory.derivations.terms.trees import subterms


def _needed(relations: Iterable[Relation]) -> list[Term]:
    """Their parts, but for those that a condition may spare."""
    found, waiting = dict[Term, None](), [relation.difference for relation in relations]
    while waiting:
        if (term := waiting.pop()) not in found:
            found[term] = None
            waiting += [term.condition] if isinstance(term, op.Where) else term.arguments
    return list(found)


def _may_not_exist(term: Term) -> bool:
    return isinstance(term, op.Inverse | op.Log) or (isinstance(term, op.Root) and not term.is_norm)


def conditions(relations: Iterable[Relation]) -> Iterator[Relation]:
    """For each inverse, root and logarithm, a relation that holds just where it exists.

    So a variable that spoils one is drawn again at once, and not after all the others.
    """
    for term in reversed(_needed(relations)):
        is_a_sum_of_such = isinstance(term, op.Summation) and any(map(_may_not_exist, subterms(term)))
        if term.variables and not term.indices and (_may_not_exist(term) or is_a_sum_of_such):
            yield Relation(op.Scale(number(0), term), "!=", ones(*term.shape))


class Obstacles:
    """Those that need no values: a rank that is too low, a subscript out of range, or `assume k < n`."""

    def __init__(self, step: Relation, hypotheses: tuple[Relation, ...]) -> None:
        self._hypotheses, self._needed = hypotheses, _needed([step, *hypotheses])
        self._of_full_rank = [part.matrix for part in self._needed if isinstance(part, op.Inverse)]
        for each in hypotheses:
            for side, other in ((each.left, each.right), (each.right, each.left)):
                if each.sign == "=" and not each.condition and _is_invertible(other):
                    self._of_full_rank.append(side)
            if gram := _gram_matrix(each):
                self._of_full_rank.append(gram)

    def rule_out(self, sizes: Sizes) -> bool:
        instance = Instance({**sizes, OUTCOMES: 1})
        if any(_rank(term, instance) < instance.size_of(term.shape[0]) for term in self._of_full_rank):
            return True
        try:
            for part in self._needed:
                for place in part.fields(Place):
                    instance.position(place, {})
                if _may_not_exist(part) and not (part.variables or part.indices):
                    instance(part)
            return not all(instance.holds(each) for each in self._hypotheses if not each.variables)
        except UndefinedError:
            return True
        except (OutOfReachError, PCAError):
            return False


def _gram_matrix(relation: Relation) -> Term | None:
    """For aᵢ bⱼ = δᵢⱼ, a product of the same sizes as the matrix of all the aᵢ bⱼ."""
    match relation:
        case Relation(
            op.Product(a, b), "=", op.Product(op.Transpose(op.UnitVector(i)), op.UnitVector(j)), _, None
        ):
            if len(a.indices) == len(b.indices) == 1 and a.indices | b.indices == {i, j} and i != j:
                return op.Product(op.Zero(i.size, a.shape[1]), op.Zero(a.shape[1], i.size))
    return None


def _is_invertible(term: Term) -> bool:
    return isinstance(term, op.Identity) or (isinstance(term, op.Symbol) and term.variable.is_invertible)


def _rank(matrix: Term, instance: Instance) -> int:
    """An upper bound."""

    @cache
    def bound(term: Term) -> int:
        most = min(map(instance.size_of, term.shape))
        match term:
            case op.Product(left, right):
                return min(bound(left), bound(right))
            case op.Scale(_, part) | op.Transpose(part) | op.Conjugate(part) | op.Root(part):
                return bound(part)
            case op.Add(terms):
                return min(most, sum(map(bound, terms)))
            case op.Summation(index, body) if index.size != OUTCOMES:
                return min(most, instance.size_of(index.size) * bound(body))
        return most

    return bound(matrix)
