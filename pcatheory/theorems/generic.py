"""Matrices whose entries are independent symbols. What holds for them holds for every value."""

from functools import cache
from itertools import combinations

import numpy as np
import sympy

from pcatheory.exact.internal import IMAGINARY, Free, Number, Ring, Scalar, conjugate, ring_of
from pcatheory.theorems.algebra import Matrix, diagonal

_SUPPLY = 64


@cache
def _ring() -> Ring:
    """One ring for all, since moving a polynomial between rings costs more than multiplying it."""
    return ring_of(frozenset([IMAGINARY, *(Free(sympy.Symbol(f"z{k}", real=True)) for k in range(_SUPPLY))]))


class Symbols:
    """Each call hands out symbols that were not used before."""

    def __init__(self, is_complex: bool = False) -> None:
        ring, self.is_complex = _ring(), is_complex
        self._unused = [Number(ring, symbol, ring.one) for symbol in ring.context.gens()]
        self._i = self._unused.pop(ring.places[IMAGINARY])

    def real(self) -> Scalar:
        return self._unused.pop()

    def reals(self, count: int) -> list[Scalar]:
        return [self.real() for _ in range(count)]

    def scalar(self) -> Scalar:
        return self.real() + self.real() * self._i if self.is_complex else self.real()

    def matrix(self, height: int, width: int = 1) -> Matrix:
        entries = np.fromiter((self.scalar() for _ in range(height * width)), object)
        return Matrix(entries.reshape(height, width))

    def hermitian(self, size: int) -> Matrix:
        entries = diagonal(self.reals(size)).entries
        for i, j in combinations(range(size), 2):
            entries[i, j] = self.scalar()
            entries[j, i] = conjugate(entries[i, j])
        return Matrix(entries)
