"""The second input of PCA: a Hermitian form on V, from its name or its entries."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import Grid, name_column
from pcatheory._support.errors import PCAError
from pcatheory.core.arithmetic import Arithmetic, Cloud
from pcatheory.core.linear import adjoint, identity, is_diagonal, read_hermitian, read_real, unit_vectors
from pcatheory.core.tensors import Form, Signature, check_dimension

NAMES = ("euclidean", "standardized", "minkowski")


@dataclass(frozen=True, eq=False)
class HeldForm:
    """A form G in an arithmetic's scalars. `entries` is its matrix, or its diagonal if the rest is 0.

    `kernel` is the reduced echelon basis of ker G: each vector is 1 at its own coordinate among the `pivots`,
    and 0 at the rest of them. For a diagonal form these are unit vectors, and are not stored.
    """

    arithmetic: Arithmetic
    entries: Array
    signature: Signature
    pivots: list[int]
    dense_kernel: Array | None = None

    @property
    def is_diagonal(self) -> bool:
        return self.entries.ndim == 1

    @property
    def is_indefinite(self) -> bool:
        return self.signature.space > 0 and self.signature.time > 0

    @property
    def diagonal(self) -> Array:
        return self.entries if self.is_diagonal else self.entries.diagonal()

    @property
    def kernel(self) -> Array:
        if self.dense_kernel is None:
            return unit_vectors(len(self.entries), self.pivots, self.arithmetic)
        return self.dense_kernel

    @cached_property
    def others(self) -> Array:
        """The coordinates that are not pivots. They span a complement of the kernel."""
        every = np.arange(len(self.entries))
        return np.delete(every, self.pivots) if self.pivots else every

    @property
    def matrix(self) -> Array:
        return self @ identity(len(self.entries), self.arithmetic) if self.is_diagonal else self.entries

    def __matmul__(self, vectors: Array) -> Array:
        return np.asarray(self.entries[:, None] * vectors if self.is_diagonal else self.entries @ vectors)

    def lower(self, vectors: Array) -> Array:
        """For each column v, the covector ⟨v, ·⟩ as a row."""
        return adjoint(self @ vectors, self.arithmetic)

    def gram(self, left: Array, right: Array) -> Array:
        """⟨u, v⟩ for each column u of `left` and v of `right`."""
        return np.asarray(self.lower(left) @ right)

    def norms(self, vectors: Array) -> Array:
        """⟨v, v⟩ for each column: a squared length, which is negative for a time-like v."""
        return self.arithmetic.real((self.lower(vectors).T * vectors).sum(axis=0))


def read_form(
    form: Any,
    arithmetic: Arithmetic,
    dimension: int | None = None,
    cloud: Cloud | None = None,
    columns: tuple[str, ...] = (),
) -> HeldForm:
    """A `Form`, a bare matrix or a name. A name needs the dimension, and "standardized" needs the cloud."""
    if isinstance(form, str):
        return _named_form(form, arithmetic, dimension, cloud, columns)
    tensor = form if isinstance(form, Form) else Form(form)
    grid = tensor._grid
    check_dimension(tensor, tensor.dimension if dimension is None else dimension)
    if grid.columns != columns and sorted(grid.columns) == sorted(columns):
        raise PCAError(f"the form orders the columns as {grid.columns}, but the data as {columns}.")
    if grid.values.ndim == 1:
        return _diagonal_form(read_real(grid, arithmetic), arithmetic)
    matrix = read_hermitian(grid, arithmetic)
    if is_diagonal(matrix, arithmetic):
        return _diagonal_form(arithmetic.real(matrix.diagonal()), arithmetic)
    return arithmetic.hold_form(matrix, grid)


def count_signs(signs: Array) -> Signature:
    return Signature(*map(signs.tolist().count, (1, -1, 0)))


def _diagonal_form(entries: Array, arithmetic: Arithmetic) -> HeldForm:
    signs = arithmetic.signs(entries)
    return HeldForm(arithmetic, entries, count_signs(signs), (signs == 0).nonzero()[0].tolist())


def _named_form(
    name: str, arithmetic: Arithmetic, dimension: int | None, cloud: Cloud | None, columns: tuple[str, ...]
) -> HeldForm:
    if name not in NAMES:
        raise PCAError(
            f"no form is named {name[:40]!r}. Give {', '.join(map(repr, NAMES))}, a Form or a matrix."
        )
    if dimension is None:
        raise PCAError(f"the name {name!r} does not give the dimension. Give a Form or a matrix.")
    if name != "standardized":
        time = int(name == "minkowski")
        return _unit_form(dimension - time, time, arithmetic)
    if cloud is None:
        raise PCAError("the standardized form is made from a covariance, and there is none here.")
    for index in np.flatnonzero(arithmetic.signs(cloud.diagonal) == 0)[:1]:
        raise PCAError(
            f"{name_column(columns, int(index))} is constant, and the standardized form divides by "
            "each variance. Leave that column out, or use another form."
        )
    return _diagonal_form(1 / cloud.diagonal, arithmetic)


@lru_cache(maxsize=8)
def _unit_form(space: int, time: int, arithmetic: Arithmetic) -> HeldForm:
    return _diagonal_form(arithmetic.read(Grid(np.repeat([1, -1], [space, time]), "the form")), arithmetic)
