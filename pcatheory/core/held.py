"""The form G, the covariance S and the operator C = SG, as `solve` takes them.

A tensor is *held* once its hypotheses have been checked, and it is stored in the way that suits an
arithmetic. The exact layer holds S as a matrix. The numeric layer works with a factor, S = LLᴴ.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.core.arithmetic import Arithmetic
from pcatheory.core.linear import adjoint, identity, unit_vectors
from pcatheory.core.tensors import Signature


@dataclass(frozen=True, eq=False)
class HeldForm:
    """A `Form` G in an arithmetic's scalars. `entries` is its matrix, or its diagonal if the rest is 0.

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

    def lower_index(self, vectors: Array) -> Array:
        """For each column v, the covector ⟨v, ·⟩ as a row."""
        return adjoint(self @ vectors, self.arithmetic)

    def gram(self, left: Array, right: Array) -> Array:
        """⟨u, v⟩ for each column u of `left` and v of `right`."""
        return np.asarray(self.lower_index(left) @ right)

    def norms(self, vectors: Array) -> Array:
        """⟨v, v⟩ for each column: a squared length, which is negative for a time-like v."""
        return self.arithmetic.real((self.lower_index(vectors).T * vectors).sum(axis=0))


class HeldOperator(Protocol):
    """The `Operator` C = SG."""

    @property
    def spectrum(self) -> Sequence[tuple[Any, int]]:
        """Each non-zero eigenvalue with its multiplicity. The multiplicities sum to rank SGS."""

    @property
    def radical(self) -> Array:
        """Vectors in the range of C that are orthogonal to all of it. There are none iff rank SG = rank SGS.

        If there are some, no other member need mean anything.
        """

    @property
    def range(self) -> Array:
        """A basis of the range of C."""

    def null_space(self, least: int) -> Array:
        """A basis of the vectors of ker C that vanish at the form's pivots. With ker G, they span ker C.

        If it is orthogonal already, and all of one kind, only its first `least` vectors need be given.
        """

    def eigenvectors(self, indices: Sequence[int]) -> Array:
        """For these places in `spectrum`, a basis of each eigenspace in turn. It need not be orthogonal."""


class HeldCovariance(Protocol):
    """A `Covariance` S, with its mean."""

    @property
    def mean(self) -> Array: ...

    @property
    def matrix(self) -> Array: ...

    @property
    def diagonal(self) -> Array: ...

    def variances(self, covectors: Array) -> Array:
        """The variance f S fᴴ of each covector f, given as a row."""

    def lower_index(self, form: HeldForm) -> HeldOperator:
        """C = SG."""


def count_signs(signs: Array) -> Signature:
    """The signature of a form, from the signs of its diagonal in an orthogonal basis."""
    return Signature(*map(signs.tolist().count, (1, -1, 0)))
