"""Terms as arrays of entries, which may be numbers or polynomials."""

from typing import Any

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory.derivations.terms import Interpreter, Shape, Term
from pcatheory.exact.internal import characteristic_polynomial


def single(entry: Any) -> Array:
    return np.full((1, 1), entry, object)


def identity(size: int) -> Array:
    return np.where(np.eye(size, dtype=bool), single(fmpq(1)), single(fmpq(0)))


class Entrywise(Interpreter[Array]):
    """The operations that only add, multiply and rearrange entries."""

    def sizes_of(self, shape: Shape) -> tuple[int, int]:
        return int(shape[0]), int(shape[1])

    def number(self, term: Term) -> Array:
        return single(fmpq(*term.datum.as_integer_ratio()))

    def eye(self, term: Term) -> Array:
        return identity(self.sizes_of(term.shape)[0])

    def ones(self, term: Term) -> Array:
        return np.full(self.sizes_of(term.shape), fmpq(1), object)

    def literal(self, term: Term, *entries: Array) -> Array:
        return np.hstack(entries).reshape(self.sizes_of(term.shape))

    def add(self, _: Term, *parts: Array) -> Array:
        return sum(parts[1:], parts[0])

    def scale(self, _: Term, scalar: Array, matrix: Array) -> Array:
        return np.asarray(scalar * matrix)

    def multiply(self, _: Term, left: Array, right: Array) -> Array:
        return np.asarray(left @ right)

    def transpose(self, _: Term, matrix: Array) -> Array:
        return matrix.T

    def trace(self, _: Term, matrix: Array) -> Array:
        return single(matrix.trace())

    def det(self, _: Term, matrix: Array) -> Array:
        return single(characteristic_polynomial(matrix)[0] * (-1) ** len(matrix))
