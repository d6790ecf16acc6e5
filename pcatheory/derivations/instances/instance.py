"""Values for dimensions and variables, and so for terms."""

from collections.abc import Mapping

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory.derivations import limits
from pcatheory.derivations.claims import Relation
from pcatheory.derivations.entrywise import Entrywise, identity, single
from pcatheory.derivations.instances.numbers import Numbers, UndefinedError, bulk, is_zero
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.derivations.terms.operations import (
    Size,
    Symbol,
    Term,
    Variable,
)
from pcatheory.derivations.terms.shapes import (
    Shape,
)
from pcatheory.exact.internal import IMAGINARY_UNIT, Scalar, characteristic_polynomial, is_rational, is_real

_SIGNS = {"<": (-1,), "<=": (-1, 0), ">=": (0, 1), ">": (1,)}


class Instance(Entrywise):
    def __init__(self, sizes: Mapping[str, int]) -> None:
        super().__init__()
        self.sizes, self.numbers = sizes, Numbers()
        self.values: dict[Variable, Array] = {}

    def set(self, declared: Variable, value: Array) -> None:
        self.values[declared] = value
        self.numbers.budget.spend(1 + len(self.known) // 5)
        self.known = {term: known for term, known in self.known.items() if declared not in term.variables}

    def holds(self, relation: Relation) -> bool:
        difference = self(relation.difference)
        if relation.sign in _SIGNS:
            return self.numbers.sign(difference.item()) in _SIGNS[relation.sign]
        return is_zero(difference) == (relation.sign == "=")

    def is_of_its_kind(self, declared: Variable) -> bool:
        """Apart from the kind's equations, which are among the hypotheses."""
        value, numbers = self.values[declared], self.numbers
        return (
            (declared.is_complex or all(map(is_real, value.flat)))
            and (declared.kind != "diagonal" or is_zero(value - value * identity(len(value))))
            and (declared.kind != "symmetric" or is_zero(value - numbers.adjoint(value)))
            and (declared.kind not in ("covariance", "inner_product") or numbers.is_semidefinite(value))
            and not (declared.is_invertible and numbers.kernel(value).size)
        )

    def fixed_polynomial(self, declared: Variable) -> list[Scalar] | None:
        """For an eigenvalue of a small matrix of given rationals, the polynomial whose roots it can be."""
        term = declared.argument
        if declared.kind != "eigenvalue" or not term or term.variables or term.dimensions:
            return None
        is_in_reach = len(matrix := self(term)) <= limits.MOST_ROOT_DEGREE and is_rational(matrix.flat)
        return list(characteristic_polynomial(matrix)) if is_in_reach else None

    def sizes_of(self, shape: Shape) -> tuple[int, int]:
        rows, columns = (size if isinstance(size, int) else self.sizes[str(size)] for size in shape)
        if max(rows, columns) > limits.MOST_SIZE + 1:
            raise OutOfReachError
        return rows, columns

    def variable(self, term: Symbol) -> Array:
        return self.values[term.variable]

    def size(self, term: Size) -> Array:
        return single(fmpq(self.sizes[term.name]))

    def imaginary(self, _: Term) -> Array:
        return single(IMAGINARY_UNIT)

    def add(self, term: Term, *parts: Array) -> Array:
        self.numbers.budget.spend(sum(5 + part.size * bulk(part) ** 2 // 2 for part in parts))
        return super().add(term, *parts)

    def scale(self, term: Term, scalar: Array, matrix: Array) -> Array:
        self.numbers.budget.spend(8 + matrix.size * bulk(scalar) * bulk(matrix))
        return super().scale(term, scalar, matrix)

    def multiply(self, _: Term, left: Array, right: Array) -> Array:
        return self.numbers.product(left, right)

    def conjugate(self, _: Term, matrix: Array) -> Array:
        return self.numbers.adjoint(matrix).T

    def inverse(self, _: Term, matrix: Array) -> Array:
        return self.numbers.inverse(matrix)

    def det(self, term: Term, matrix: Array) -> Array:
        self.numbers.pay_for_elimination(matrix, 1 + len(matrix) // 8)
        return super().det(term, matrix)

    def sqrt(self, _: Term, matrix: Array) -> Array:
        if matrix.size > 1:
            return self.numbers.matrix_sqrt(matrix)
        if self.numbers.sign(matrix.item()) not in (0, 1):
            raise UndefinedError
        return single(self.numbers.sqrt(matrix.item()))

    def exp(self, _: Term, matrix: Array) -> Array:
        if not is_real(matrix.item()):
            raise UndefinedError
        return single(self.numbers.exp(matrix.item()))

    def power(self, _: Term, base: Array, exponent: Array) -> Array:
        count = int(exponent.item())
        if abs(count) > limits.MOST_DEGREE:
            raise OutOfReachError
        factor = self.numbers.inverse(base) if count < 0 else base
        return np.asarray(self.numbers.product(identity(len(base)), *[factor] * abs(count)))
