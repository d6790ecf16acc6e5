"""Values for dimensions and variables, and so for terms."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import prod
from typing import NamedTuple, assert_never

import numpy as np
from flint import acb, fmpq

from pcatheory._support.containers import Array
from pcatheory.derivations import limits
from pcatheory.derivations.claims import Relation
from pcatheory.derivations.instances.arrays import (
    filled_with_ones,
    identity,
    is_diagonal,
    is_zero,
    single,
    zeros,
)
from pcatheory.derivations.instances.balls import enclosed
from pcatheory.derivations.instances.numbers import Numbers, UndefinedError
from pcatheory.derivations.instances.roots import square_root
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term, Variable
from pcatheory.derivations.terms.shapes import OUTCOMES, Dimension, Index, Subscript, parts_of
from pcatheory.exact.internal import IMAGINARY_UNIT, Scalar, characteristic_polynomial, is_rational

Sizes = Mapping[str, int]
# The values of free indices. Here they count from 0.
Binding = Mapping[Index, int]
NO_INDICES: Binding = {}

_COST_OF_A_STEP = 8


class Member(NamedTuple):
    """One member of a family, or a plain variable, whose `at` is empty."""

    variable: Variable
    at: tuple[int, ...] = ()

    def order(self) -> tuple[int, str, tuple[int, ...]]:
        return self.variable.place, self.variable.name, self.at


class Instance:
    """A family's value is one array, whose first axes are its subscripts."""

    def __init__(self, sizes: Sizes) -> None:
        self.sizes, self.numbers = sizes, Numbers()
        self.values: dict[Variable, Array] = {}
        outcomes = sizes.get(OUTCOMES, 1)
        self.probabilities = [fmpq(1, outcomes)] * outcomes
        self.met_a_kink = False
        self._known: dict[Term, dict[tuple[int, ...], Array]] = {}

    def set(self, declared: Variable, value: Array) -> None:
        self.values[declared] = value
        self.numbers.budget.spend(2 + len(self._known) // 10)
        self._known = {term: known for term, known in self._known.items() if declared not in term.variables}

    def __getitem__(self, member: Member) -> Array:
        return np.asarray(self.values[member.variable][member.at])

    def __setitem__(self, member: Member, value: Array) -> None:
        family = self.values[member.variable].copy()
        family[member.at] = value
        self.set(member.variable, family)

    def size_of(self, size: Dimension) -> int:
        return sum(part if isinstance(part, int) else self.sizes[part] for part in parts_of(size))

    def sizes_of(self, sizes: tuple[Dimension, ...]) -> tuple[int, ...]:
        """It pays for an array of this shape."""
        found = tuple(map(self.size_of, sizes))
        self.numbers.budget.spend(prod(found) // 4)
        return found

    def position(self, subscript: Subscript, at: Binding) -> int:
        if isinstance(subscript, Index):
            return at[subscript]
        place = subscript.offset + (self.sizes[subscript.base] if subscript.base else 0)
        if not 1 <= place <= self.size_of(subscript.size):
            raise UndefinedError
        return place - 1

    def bindings(self, relation: Relation) -> Iterator[Binding]:
        """The values of its free indices of which it speaks."""
        indices = sorted(relation.difference.indices, key=lambda index: (index.name, str(index.size)))
        for values in product(*map(range, self.sizes_of(tuple(index.size for index in indices)))):
            at = dict(zip(indices, values, strict=True))
            if not (relation.condition and is_zero(self(relation.condition, at))):
                yield at

    def holds(self, relation: Relation) -> bool:
        return all(self.holds_at(relation, at) for at in self.bindings(relation))

    def holds_at(self, relation: Relation, at: Binding, *, may_round: bool = False) -> bool:
        return self.numbers.compares(self(relation.difference, at), relation.sign, may_round=may_round)

    def is_of_its_kind(self, member: Member) -> bool:
        """Apart from the kind's equations, which are among the hypotheses."""
        declared, value, numbers = member.variable, self[member], self.numbers
        return (
            (declared.is_complex or all(map(numbers.is_real, value.flat)))
            and (declared.kind != "diagonal" or is_diagonal(value))
            and (declared.kind != "symmetric" or numbers.is_hermitian(value))
            and (declared.kind not in ("covariance", "inner_product") or numbers.is_semidefinite(value))
            and (not declared.is_invertible or numbers.is_invertible(value))
        )

    def members(self, declared: Variable) -> list[Member]:
        return [Member(declared, at) for at in np.ndindex(*self.sizes_of(declared.ranges))]

    def fixed_polynomial(self, declared: Variable) -> list[Scalar] | None:
        """For an eigenvalue of a small matrix of given rationals, the polynomial whose roots it can be."""
        term = declared.argument
        if declared.kind != "eigenvalue" or not term or term.variables or term.dimensions or term.indices:
            return None
        is_in_reach = len(matrix := self(term)) <= limits.MOST_ROOT_DEGREE and is_rational(matrix.flat)
        return list(characteristic_polynomial(matrix)) if is_in_reach else None

    def __call__(self, term: Term, at: Binding = NO_INDICES) -> Array:
        """Raises UndefinedError where the term does not exist."""
        known = self._known.setdefault(term, {})
        key = tuple(at[index] for index in term.indices) if term.indices else ()
        if key not in known:
            self.numbers.budget.spend(_COST_OF_A_STEP)
            known[key] = self._value(term, at)
        return known[key]

    def _value(self, term: Term, at: Binding) -> Array:
        numbers = self.numbers
        match term:
            case op.Symbol(variable, subscripts):
                return self[Member(variable, tuple(self.position(each, at) for each in subscripts))]
            case op.Product(left, op.UnitVector(column)):
                return self(left, at)[:, [self.position(column, at)]]
            case op.Product(op.Transpose(op.UnitVector(row)), right):
                return self(right, at)[[self.position(row, at)]]
            case op.Product(left, right):
                return numbers.product(self(left, at), self(right, at))
            case op.Scale(scalar, matrix):
                return numbers.entrywise(self(scalar, at), self(matrix, at))
            case op.Add(terms):
                return numbers.total([self(each, at) for each in terms])
            case op.Transpose(matrix):
                return self(matrix, at).T
            case op.Conjugate(matrix):
                return numbers.adjoint(self(matrix, at)).T
            case op.Trace(op.Product(left, right)):
                return single(numbers.entrywise(self(left, at), self(right, at).T).sum())
            case op.Trace(matrix):
                return single(self(matrix, at).trace())
            case op.Summation(index, body):
                return self._sum(index, body, at)
            case op.Where(condition, body):
                return zeros(*self.sizes_of(term.shape)) if is_zero(self(condition, at)) else self(body, at)
            case op.Written(entries, width):
                return np.hstack([self(entry, at) for entry in entries]).reshape(-1, width)
            case op.Power(base, exponent):
                return numbers.power(self(base, at), int(self(exponent, at).item()))
            case op.Inverse(matrix):
                return numbers.inverse(self(matrix, at))
            case op.Adjugate(matrix):
                return numbers.adjugate(self(matrix, at))
            case op.Root(matrix):
                return square_root(numbers, self(matrix, at))
            case op.Determinant(matrix):
                return single(numbers.determinant(self(matrix, at)))
            case op.Exp(scalar) if term.indices:  # sums of many exact powers of e are slow to divide by
                return single(numbers.transcendental(acb.exp, self(scalar, at).item()))
            case op.Exp(scalar):
                return single(numbers.exp(self(scalar, at).item()))
            case op.Log(scalar):
                return single(numbers.log(self(scalar, at).item()))
            case op.Sin(scalar):
                return single(numbers.transcendental(acb.sin, self(scalar, at).item()))
            case op.Cos(scalar):
                return single(numbers.transcendental(acb.cos, self(scalar, at).item()))
            case op.Gradient(formula, function):
                self(function, at)  # a gradient exists only where its function does
                return self(formula, at)
            case op.Kink():
                return self._kink(term, at)
            case op.Number(value):
                return single(fmpq(*value.as_integer_ratio()))
            case op.ImaginaryUnit():
                return single(IMAGINARY_UNIT)
            case op.Pi():
                return single(enclosed(acb.pi))
            case op.Size(name):
                return single(fmpq(self.sizes[name]))
            case op.AtMost(first, second):
                return single(fmpq(int(self.position(first, at) <= self.position(second, at))))
            case op.Zero():
                return zeros(*self.sizes_of(term.shape))
            case op.Identity():
                return identity(*self.sizes_of(term.shape))
            case op.Ones():
                return filled_with_ones(*self.sizes_of(term.shape))
            case op.UnitVector(subscript):
                return self._columns(term, self.position(subscript, at))
            case op.FirstColumns(last):
                self.position(last, at)  # it must exist
                return self._columns(term, 0)
            case op.BlockColumns(sizes, block):
                return self._columns(term, sum(map(self.size_of, sizes[:block])))
        assert_never(term)

    def _columns(self, term: Term, first: int) -> Array:
        """Those of the identity, from this one on."""
        rows, columns = self.sizes_of(term.shape)
        return identity(rows, columns, -first)

    def _sum(self, index: Index, body: Term, at: Binding) -> Array:
        [count] = self.sizes_of((index.size,))
        self.numbers.budget.spend(2 * count)
        parts = [self(body, {**at, index: k}) for k in range(count)]
        if index.size == OUTCOMES:
            weights = map(single, self.probabilities)
            parts = list(map(self.numbers.entrywise, weights, parts))
        return self.numbers.total(parts)

    def _kink(self, term: op.Kink, at: Binding) -> Array:
        weight, base = self(term.weight, at), self(term.base, at)
        if self.numbers.is_invertible(base):
            return self.numbers.entrywise(weight, self.numbers.inverse(base))
        if isinstance(term.base, op.Root) and term.base.is_norm and is_zero(weight):
            return weight
        self.met_a_kink = True
        raise UndefinedError
