"""From an answer to the form and the data that have it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy
from sympy.polys.matrices import DomainMatrix

from pcatheory.planted.matrices import Matrix

SIGNS = {"space": 1, "time": -1, "kernel": 0}


@dataclass(frozen=True)
class Planted:
    """A PCA problem, given by its answer. Variances are those of the rows as a distribution: `ddof=0`.

    The columns of `basis` are the axes, in a frame's order. Each axis of non-zero size takes one column of
    `pattern` as its scores, times that size. Those columns sum to 0, are orthogonal and have one length.

    If `light` is not 0, the data also spread that far along `ray`, and there is no eigenbasis.

    >>> basis, pattern = sympy.Matrix([[1, 1], [0, 1]]), sympy.Matrix([[1, 1], [-1, 1], [1, -1], [-1, -1]])
    >>> case = Planted(basis, ("space", "time"), (2, 1), sympy.Matrix([0, 5]), pattern)
    >>> case.rows.tolist(), case.form.tolist(), case.eigenvalues
    ([[3, 6], [-1, 6], [1, 4], [-3, 4]], [[1, -1], [-1, 0]], [4, -1])
    """

    basis: Matrix
    kinds: tuple[str, ...]
    sizes: tuple[int, ...]
    mean: Matrix
    pattern: Matrix
    light: int = 0

    @cached_property
    def dual(self) -> Matrix:
        return DomainMatrix.from_Matrix(self.basis).to_field().inv().to_Matrix()

    @cached_property
    def form(self) -> Matrix:
        """The one for which the axes are orthogonal, with ⟨v, v⟩ = 1, −1 or 0 by their kind."""
        return (self.dual.H * sympy.diag(*(SIGNS[kind] for kind in self.kinds)) * self.dual).expand()

    @cached_property
    def spreads(self) -> Matrix:
        """As columns, the displacements whose uncorrelated sums make up the data."""
        found = [size * self.basis[:, k] for k, size in enumerate(self.sizes) if size]
        if self.light:
            found.append(self.light * self.ray)
        return sympy.Matrix.hstack(self.basis[:, :0], *found).expand()

    @property
    def ray(self) -> Matrix:
        """The light-like sum of a space axis and a time axis that have no variance of their own."""
        space = self.constant_axes("space")[0]
        time = self.constant_axes("time")[0]
        return self.basis[:, space] + self.basis[:, time]

    def constant_axes(self, kind: str) -> list[int]:
        """The places of the axes of this kind whose scores are constant."""
        return [k for k, found in enumerate(self.kinds) if found == kind and not self.sizes[k]]

    @cached_property
    def rows(self) -> Matrix:
        return (self.pattern * self.spreads.T + sympy.ones(self.pattern.rows, 1) * self.mean.T).expand()

    @cached_property
    def pattern_variance(self) -> Any:
        """The variance of each column of the pattern."""
        return sum((entry**2 for entry in self.pattern[:, :1]), sympy.S.Zero) / self.pattern.rows

    @cached_property
    def covariance(self) -> Matrix:
        return (self.pattern_variance * self.spreads * self.spreads.H).expand()

    @property
    def variances(self) -> list[Any]:
        return [self.pattern_variance * size**2 for size in self.sizes]

    @property
    def eigenvalues(self) -> list[Any]:
        return [SIGNS[kind] * variance for kind, variance in zip(self.kinds, self.variances, strict=True)]

    @property
    def diagonal(self) -> Matrix:
        """The covariance operator in the basis of the axes."""
        return sympy.diag(*self.eigenvalues)

    @property
    def groups(self) -> list[tuple[int, ...]]:
        """The places of the axes that share each eigenvalue and kind."""
        labels = list(zip(self.eigenvalues, self.kinds, strict=True))
        return [
            tuple(k for k, found in enumerate(labels) if found == label) for label in dict.fromkeys(labels)
        ]
