"""Matrices whose entries are independent symbols. What holds for them holds for every value."""

from itertools import combinations

import numpy as np

from pcatheory.exact.internal import GenericSymbols, Scalar
from pcatheory.theorems.algebra import Matrix, conjugate, diagonal


class Symbols(GenericSymbols):
    """Each call hands out symbols that were not used before."""

    def reals(self, count: int) -> list[Scalar]:
        return [self.real() for _ in range(count)]

    def matrix(self, height: int, width: int = 1) -> Matrix:
        entries = np.fromiter((self.scalar() for _ in range(height * width)), object)
        return Matrix(entries.reshape(height, width))

    def hermitian(self, size: int) -> Matrix:
        entries = diagonal(self.reals(size)).entries
        for i, j in combinations(range(size), 2):
            entries[i, j] = self.scalar()
            entries[j, i] = conjugate(entries[i, j])
        return Matrix(entries)
