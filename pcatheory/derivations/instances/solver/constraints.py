"""Hypotheses at given sizes, written out for each value of their free indices."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from math import prod

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.instances.instance import Binding, Instance, Member
from pcatheory.derivations.instances.numbers import UndefinedError
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Symbol, Term
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, Index, Place, Subscript
from pcatheory.derivations.terms.trees import subterms

NOT_POLYNOMIAL = 1000

# A variable with its subscripts. A dimension in place of one says that a sum runs over it.
_Use = tuple[op.Variable, tuple[Subscript | Dimension, ...]]


@dataclass(frozen=True, eq=False)
class Constraint:
    """A hypothesis at one value of its free indices, and the members whose values it may depend on."""

    relation: Relation
    at: Binding
    members: frozenset[Member]

    @property
    def is_equation(self) -> bool:
        return self.relation.sign == "="


def written_out(hypotheses: Iterable[Relation], instance: Instance) -> list[Constraint]:
    return [
        Constraint(relation, at, members_in(relation.difference, at, instance))
        for hypothesis in hypotheses
        for relation in _with_symmetry(hypothesis)
        for at in instance.bindings(relation)
    ]


@lru_cache(maxsize=256)
def _with_symmetry(hypothesis: Relation) -> list[Relation]:
    """A ≥ B needs a Hermitian A − B, which is an equation, and is met like one."""
    difference = hypothesis.left - hypothesis.right
    if hypothesis.sign in ("=", "!=") or difference.shape == SCALAR:
        return [hypothesis]
    return [
        Relation(difference, "=", difference.adjoint(), hypothesis.line, hypothesis.condition),
        hypothesis,
    ]


def members_in(term: Term, at: Binding, instance: Instance) -> frozenset[Member]:
    found = set[Member]()
    for variable, subscripts in _uses(term):
        choices = [_values(subscript, at, instance) for subscript in subscripts]
        instance.numbers.budget.spend(3 + prod(map(len, choices)))
        found.update(Member(variable, place) for place in product(*choices))
    return frozenset(found)


def _values(subscript: Subscript | Dimension, at: Binding, instance: Instance) -> Collection[int]:
    if not isinstance(subscript, Index | Place):
        return range(instance.size_of(subscript))
    try:
        return [instance.position(subscript, at)]
    except UndefinedError:  # it may stand where it is never needed
        return []


@lru_cache(maxsize=4096)
def _uses(term: Term) -> frozenset[_Use]:
    if isinstance(term, Symbol):
        return frozenset([(term.variable, term.subscripts)])
    uses = frozenset(use for argument in term.arguments if argument.variables for use in _uses(argument))
    if not isinstance(term, op.Summation):
        return uses
    return frozenset(
        (variable, tuple(term.index.size if each == term.index else each for each in subscripts))
        for variable, subscripts in uses
    )


def degree(term: Term, at: Binding, unknowns: Collection[Member], instance: Instance) -> int:
    """An upper bound on its degree in the real and imaginary parts of these members."""
    variables = {member.variable for member in unknowns}
    summed = {part.index for part in subterms(term) if isinstance(part, op.Summation)} if at else ()

    def may_be(symbol: Symbol, member: Member) -> bool:
        return symbol.variable is member.variable and all(
            place in _values(subscript, at, instance)
            for subscript, place in zip(symbol.subscripts, member.at, strict=True)
            if isinstance(subscript, Place) or (subscript in at and subscript not in summed)
        )

    @cache
    def bound(part: Term) -> int:
        if variables.isdisjoint(part.variables):
            return 0
        instance.numbers.budget.spend(4)
        match part:
            case Symbol():
                return int(any(may_be(part, member) for member in unknowns))
            case op.Product() | op.Scale():
                return sum(map(bound, part.arguments))
            case op.Determinant(matrix) | op.Adjugate(matrix):
                return bound(matrix) * instance.size_of(matrix.shape[0])
            case op.Power(op.Root(square, True), op.Number(value)) if value >= 0 and value % 2 == 0:
                return bound(square) * int(value // 2)
            case op.Power(base, exponent) if (count := instance(exponent).item()) >= 0:
                return bound(base) * int(count)
            case op.Gradient(formula):
                return bound(formula)
            case op.Kink(weight, base) if not bound(base):
                return bound(weight)
        highest = max(map(bound, part.arguments))
        is_curved = isinstance(part, op.Inverse | op.Root | op.Power | op.RealFunction | op.Kink)
        return NOT_POLYNOMIAL if highest and is_curved else highest

    return bound(term)
