"""Matrices whose entries are independent symbols. What holds for them holds for every value."""

import numpy as np

from pcatheory.exact.internal import GenericSymbols, Scalar
from pcatheory.theorems.algebra import Matrix


class Symbols(GenericSymbols):
    """Each call hands out symbols that were not used before."""

    def reals(self, count: int) -> list[Scalar]:
        return [self.real() for _ in range(count)]

    def matrix(self, height: int, width: int = 1) -> Matrix:
        entries = np.fromiter((self.scalar() for _ in range(height * width)), object)
        return Matrix(entries.reshape(height, width))
