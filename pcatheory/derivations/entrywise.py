"""Terms as arrays of entries, which may be numbers or polynomials."""

from typing import Any, Generic, TypeVar

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory.derivations.terms.idioms import ones
from pcatheory.derivations.terms.operations import (
    Determinant,
    Identity,
    ImaginaryUnit,
    Number,
    Product,
    Root,
    Symbol,
    Term,
    Written,
    number,
)
from pcatheory.derivations.terms.shapes import (
    Shape,
)
from pcatheory.exact.internal import characteristic_polynomial


def single(entry: Any) -> Array:
    return np.full((1, 1), entry, object)


def identity(size: int) -> Array:
    return np.where(np.eye(size, dtype=bool), single(fmpq(1)), single(fmpq(0)))


Value = TypeVar("Value")
_METHODS = {
    Symbol: "variable",
    ImaginaryUnit: "imaginary",
    Identity: "eye",
    Written: "literal",
    Product: "multiply",
    Determinant: "det",
    Root: "sqrt",
}


class Interpreter(Generic[Value]):
    """Gives terms values. A subclass has a method for each operation."""

    def __init__(self) -> None:
        self.known: dict[Term, Value] = {}

    def __call__(self, term: Term) -> Value:
        if term not in self.known:
            method = getattr(self, _METHODS.get(type(term), type(term).__name__.lower()))
            self.known[term] = method(term, *map(self, term.arguments))
        return self.known[term]

    def gradient(self, _: Term, value: Value, *__: Value) -> Value:
        return value

    def zero(self, term: Term) -> Value:
        return self(number(0) * ones(*term.shape))


class Entrywise(Interpreter[Array]):
    """The operations that only add, multiply and rearrange entries."""

    def sizes_of(self, shape: Shape) -> tuple[int, int]:
        return int(str(shape[0])), int(str(shape[1]))

    def number(self, term: Number) -> Array:
        return single(fmpq(*term.value.as_integer_ratio()))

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
