"""Matrices of the exact layer's scalars, written as on paper. The same code serves numbers and symbols."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy
from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory.exact.internal import (
    Exact,
    Scalar,
    characteristic_polynomial,
    expression,
    normal_form,
    product,
)

ZERO, ONE = fmpq(0), fmpq(1)
# For rationals and i, and for elimination, none of which gathers a surd or a condition.
PLAIN = Exact()


@dataclass(frozen=True, eq=False)
class Matrix:
    """A vector is a matrix of one column."""

    entries: Array

    @classmethod
    def of(cls, rows: Sequence[Sequence[Scalar]]) -> "Matrix":
        return cls(np.array(rows, object) * ONE)

    @classmethod
    def read(cls, given: Any, arithmetic: Exact = PLAIN) -> "Matrix":
        return cls(arithmetic.read(Entries.of(given, "the matrix")))

    @property
    def height(self) -> int:
        return len(self.entries)

    @property
    def width(self) -> int:
        return int(self.entries.shape[1])

    @property
    def columns(self) -> list["Matrix"]:
        return [self[:, [k]] for k in range(self.width)]

    def __getitem__(self, index: Any) -> Any:
        part = self.entries[index]
        return Matrix(part) if isinstance(part, np.ndarray) else part

    def __add__(self, other: "Matrix") -> "Matrix":
        return Matrix(self.entries + other.entries)

    def __sub__(self, other: "Matrix") -> "Matrix":
        return Matrix(self.entries - other.entries)

    def __mul__(self, scalar: Scalar) -> "Matrix":
        return Matrix(self.entries * scalar)

    def __matmul__(self, other: "Matrix") -> "Matrix":
        return Matrix(product(self.entries, other.entries))

    @property
    def T(self) -> "Matrix":
        return Matrix(self.entries.T)

    @property
    def H(self) -> "Matrix":
        return Matrix(PLAIN.conjugate(self.entries).T)

    @property
    def trace(self) -> Scalar:
        return total(self.entries.diagonal())

    @property
    def rank(self) -> int:
        return len(PLAIN.row_reduce(self.entries)[1])

    @property
    def kernel(self) -> "Matrix":
        return Matrix(PLAIN.null_space(self.entries))

    @property
    def inverse(self) -> "Matrix":
        inverse = PLAIN.unchecked_inverse(self.entries)
        assert inverse is not None, "only a matrix of full rank is inverted"
        return Matrix(inverse)

    @property
    def polynomial(self) -> "Matrix":
        """The coefficients of the characteristic polynomial, as a row, from the highest power down."""
        return Matrix(characteristic_polynomial(self.entries)[None, ::-1])

    @property
    def is_diagonal(self) -> bool:
        return equal(self, diagonal(self.entries.diagonal()))


def diagonal(entries: Iterable[Scalar]) -> Matrix:
    return Matrix(np.diag(np.fromiter(entries, object)) * ONE)


def eye(size: int) -> Matrix:
    return diagonal([ONE] * size)


def column(*entries: Scalar) -> Matrix:
    return Matrix.of([entries]).T


def beside(*blocks: Matrix) -> Matrix:
    return Matrix(np.hstack([block.entries for block in blocks]))


def total(scalars: Iterable[Scalar]) -> Scalar:
    return sum(scalars, ZERO)


def pair(u: Matrix, form: Matrix, v: Matrix) -> Scalar:
    """⟨u, v⟩ = uᴴGv."""
    return (u.H @ (form @ v))[0, 0]


def is_zero(value: Matrix | Scalar) -> bool:
    """Exactly. With symbols it means identically."""
    if isinstance(value, Matrix):
        return all(map(is_zero, value.entries.flat))
    return PLAIN.is_zero(value)


def equal(left: Matrix | Scalar, right: Matrix | Scalar) -> bool:
    return is_zero(left - right)


def are_parallel(u: Matrix, v: Matrix) -> bool:
    """Whether u is not 0, and v is a multiple of it. Nothing is divided, which is costly among roots."""
    place = next((k for k in range(u.height) if not is_zero(u[k, 0])), None)
    return place is not None and equal(u * v[place, 0], v * u[place, 0])


def same_nonzero_spectrum(first: Matrix, second: Matrix) -> bool:
    """Whether the characteristic polynomials differ by a power of x alone."""
    short, long = sorted((first.polynomial, second.polynomial), key=lambda row: row.width)
    return equal(short, long[:, : short.width]) and is_zero(long[:, short.width :])


def to_sympy(value: Matrix | Scalar) -> Any:
    if isinstance(value, Matrix):
        return sympy.ImmutableMatrix(value.height, value.width, [*map(to_sympy, value.entries.flat)])
    return expression(normal_form(value))
