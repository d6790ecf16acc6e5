"""Two ways to turn a term into polynomials: as matrix words, or entry by entry."""

from functools import reduce
from operator import add
from typing import Any

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array, each
from pcatheory.derivations.entrywise import Entrywise, Interpreter, identity, single
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.derivations.proofs.algebra import Algebra
from pcatheory.derivations.proofs.polynomials import Polynomial
from pcatheory.derivations.terms.operations import (
    Number,
    Size,
    Symbol,
    Term,
    Variable,
)
from pcatheory.derivations.terms.shapes import (
    SCALAR,
)
from pcatheory.exact.internal import characteristic_polynomial


class Words(Interpreter[Polynomial]):
    """A variable is a letter, so the result holds in every dimension."""

    name = "matrix algebra"

    def __init__(self) -> None:
        super().__init__()
        self.algebra = Algebra()
        self.meanings: dict[Variable, Term] = {}
        self._letters: dict[Any, Polynomial] = {}

    def parts(self, term: Term) -> list[Polynomial]:
        return [self(term)]

    def variable(self, term: Symbol) -> Polynomial:
        declared = term.variable
        if declared in self.meanings:
            return self(self.meanings[declared])
        if declared not in self._letters:
            self._letters[declared] = letter = self.algebra.letter(
                term.shape,
                real=not declared.is_complex,
                hermitian=declared.is_hermitian,
                diagonal=declared.kind == "diagonal",
            )
            if declared.kind == "inner_product" and term.shape == SCALAR:
                self.algebra.mark_positive(letter)
        return self._letters[declared]

    def imaginary(self, _: Term) -> Polynomial:
        if "i" not in self._letters:
            self._letters["i"] = unit = self.algebra.letter(SCALAR)
            self.algebra.equations.add(unit * unit + 1)
            self.algebra.equations.add(unit.conjugate() + unit)
        return self._letters["i"]

    def number(self, term: Number) -> Polynomial:
        return self.algebra.monomial(factor=fmpq(*term.value.as_integer_ratio()))

    def size(self, term: Size) -> Polynomial:
        return self.algebra.size(term.name)

    def eye(self, term: Term) -> Polynomial:
        return self.algebra.monomial(term.shape)

    def ones(self, term: Term) -> Polynomial:
        alphabet = self.algebra.alphabet
        column, other = map(alphabet.ones, term.shape)
        return self.algebra.monomial(term.shape, column + alphabet.transposed(other))

    def literal(self, term: Term, *entries: Polynomial) -> Polynomial:
        if term.shape == SCALAR:
            return entries[0]
        key = (term.shape, *(entry.key for entry in entries))
        return self.algebra.unknown(key, term.shape, real=not term.is_complex)

    def add(self, _: Term, *parts: Polynomial) -> Polynomial:
        return reduce(add, parts)

    def multiply(self, _: Term, left: Polynomial, right: Polynomial) -> Polynomial:
        return left * right

    scale = multiply

    def transpose(self, _: Term, value: Polynomial) -> Polynomial:
        return value.transpose()

    def conjugate(self, _: Term, value: Polynomial) -> Polynomial:
        return value.conjugate()

    def trace(self, _: Term, value: Polynomial) -> Polynomial:
        return value.trace()

    def inverse(self, _: Term, value: Polynomial) -> Polynomial:
        return self.algebra.inverse(value)

    def det(self, _: Term, value: Polynomial) -> Polynomial:
        return self.algebra.det(value)

    def sqrt(self, _: Term, value: Polynomial) -> Polynomial:
        return self.algebra.sqrt(value)

    def exp(self, _: Term, value: Polynomial) -> Polynomial:
        return self.algebra.exp(value)

    def power(self, _: Term, base: Polynomial, exponent: Polynomial) -> Polynomial:
        return self.algebra.raised(base, exponent)


class Entries(Entrywise):
    """Each entry of a variable is a letter. Every dimension must be a number."""

    name = "generic entries"

    def __init__(self) -> None:
        super().__init__()
        self._scalars = Words()
        self.algebra = self._scalars.algebra
        self.meanings: dict[Variable, Term] = {}
        self._matrices: dict[Variable, Array] = {}

    def parts(self, term: Term) -> list[Polynomial]:
        return list(self._lifted(self(term)).flat)

    def variable(self, term: Symbol) -> Array:
        declared = term.variable
        if declared in self.meanings:
            return self(self.meanings[declared])
        if declared not in self._matrices:
            generic = single(self._scalars(term)) if term.shape == SCALAR else self._generic(declared)
            self._matrices[declared] = generic
        return self._matrices[declared]

    def _generic(self, declared: Variable) -> Array:
        matrix = np.full(self.sizes_of(declared.shape), self.algebra.monomial(factor=0), object)
        for i, j in np.ndindex(matrix.shape):
            if declared.is_hermitian and i > j:
                matrix[i, j] = matrix[j, i].conjugate()
            elif i == j or declared.kind != "diagonal":
                is_real = not declared.is_complex or (declared.is_hermitian and i == j)
                matrix[i, j] = self.algebra.letter(SCALAR, real=is_real)
        return matrix

    def imaginary(self, term: Term) -> Array:
        return single(self._scalars(term))

    def conjugate(self, _: Term, matrix: Array) -> Array:
        return each(Polynomial.conjugate, self._lifted(matrix))

    def inverse(self, _: Term, matrix: Array) -> Array:
        """By Cayley and Hamilton: if p(A) = q(A) A + c is 0, the inverse is −q(A)/c."""
        constant, *rest = characteristic_polynomial(self._lifted(matrix))
        unit = quotient = identity(len(matrix))
        for coefficient in rest[-2::-1]:
            quotient = matrix @ quotient + unit * single(coefficient)
        return np.asarray(quotient * single(self.algebra.inverse(-constant)))

    def sqrt(self, _: Term, matrix: Array) -> Array:
        if matrix.size > 1:
            raise OutOfReachError
        return each(self.algebra.sqrt, self._lifted(matrix))

    def exp(self, _: Term, matrix: Array) -> Array:
        return each(self.algebra.exp, self._lifted(matrix))

    def power(self, _: Term, base: Array, exponent: Array) -> Array:
        return np.asarray(reduce(np.matmul, [self._lifted(base)] * int(exponent.item()), identity(len(base))))

    def multiply(self, term: Term, left: Array, right: Array) -> Array:
        return super().multiply(term, self._lifted(left), right)  # so that the work is counted

    def _lifted(self, matrix: Array) -> Array:
        return np.asarray(matrix + single(self.algebra.monomial(factor=0)))
