"""What all tensors share: their entries, their printing, and the check that indices match."""

from __future__ import annotations  # so that `help` shows the short names of the types

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from pcatheory._support import layout
from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array, each, read_only
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory._support.memory import require_room


class Tensor:
    """Immutable entries, and the space that they live in. Two tensors are equal when their entries are.

    A constructor checks only the shape. The layers check the rest, such as symmetry, when they use a tensor.

    Attributes
    ----------
    space
        Where it lives, as a string such as "V ⊗ V".
    """

    space: ClassVar[str]
    _indices: ClassVar[int] = 2
    _article: ClassVar[str] = "a"
    _given: Entries
    _sympy: Any = None  # the matrix, where it came as sympy's
    __array_ufunc__ = None  # so that `array @ tensor` cannot slip past the index checks

    def __init__(self, matrix: ArrayLike) -> None:
        name = f"the {type(self).__name__.lower()}"
        if isinstance(matrix, Tensor) and type(matrix) is not type(self):
            raise TypeError(f"{matrix._noun} cannot stand for {self._noun}: their indices differ.")
        entries = matrix._given if isinstance(matrix, Tensor) else Entries.of(matrix, name)
        given = matrix._sympy if isinstance(matrix, Tensor) else matrix
        if self._indices == 1:
            entries = entries.flattened()
        elif not isinstance(matrix, Tensor) and entries.values.shape != entries.values.shape[:1] * 2:
            raise PCAError(f"{name} must be a square matrix, not of shape {entries.values.shape}.")
        self._store(entries, given)

    def _store(self, entries: Entries, given: Any) -> None:
        vars(self)["_given"] = replace(entries, values=read_only(entries.values.copy()))
        if hasattr(given, "as_immutable"):
            vars(self)["_sympy"] = given.as_immutable()

    @property
    def matrix(self) -> Any:
        """The entries: an immutable sympy matrix if they came as sympy's, else a read-only array."""
        if self._sympy is not None:
            return self._sympy.diag(*self._sympy) if self._is_diagonal else self._sympy
        return read_only(np.asarray(self))

    @property
    def dimension(self) -> int:
        """The dimension of V."""
        return len(self._given.values)

    @property
    def _is_diagonal(self) -> bool:
        return self._given.values.ndim < self._indices

    @property
    def _noun(self) -> str:
        return f"{self._article} {type(self).__name__} (in {self.space})"

    def _entries(self, *, dense: bool = True) -> Array:
        """Entries that are safe to multiply: Python's integers do not wrap around."""
        values = self._given.values
        values = values.astype(object) if values.dtype.kind in "biu" else values
        return np.diag(values) if dense and self._is_diagonal else values

    def _in_own_numbers(self, entries: Array) -> Any:
        """The entries of a result, as a sympy matrix if this tensor's came as one."""
        if self._sympy is None:
            return each(expanded, entries) if entries.dtype == object else entries
        return type(self._sympy)(entries.tolist()).expand()

    def _argument(self, other: object, kind: type[Tensor]) -> Array:
        if not isinstance(other, kind):
            given = other._noun if isinstance(other, Tensor) else f"a bare {type(other).__name__}"
            raise TypeError(
                f"{self._noun} takes a {kind.__name__} (in {kind.space}), not {given}. "
                "An index in V pairs only with one in V*; lower_index and raise_index move one with a form."
            )
        check_dimension(other, self.dimension)
        other._given.check_numbers()
        self._given.check_numbers()
        return other._entries()

    def __matmul__(self, other: Any) -> Any:
        raise TypeError(
            f"{self._noun} is not a map from V to V, so it has no `@`. Tensors combine as form(u, v), "
            "covector(v) and operator @ v; lower_index and raise_index move an index with a form."
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable.")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable.")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tensor) or type(other) is not type(self):
            return NotImplemented
        dense = self._is_diagonal != other._is_diagonal
        return np.array_equal(self._entries(dense=dense), other._entries(dense=dense))

    def __hash__(self) -> int:
        return hash((type(self), self.dimension))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        values = self._given.values
        if self._is_diagonal:
            require_room(len(values), len(values), "the dense form")
        return np.array(np.diag(values) if self._is_diagonal else values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        name = type(self).__name__ + (".diagonal" if self._is_diagonal else "")
        return f"{name}({layout.nested(self._given.values)})"

    def __str__(self) -> str:
        title = f"{type(self).__name__} in {self.space}" + (", with diagonal" if self._is_diagonal else "")
        return f"{title}\n{layout.matrix_text(self._given.values)}"

    def _repr_latex_(self) -> str:
        space = self.space.replace("*", "^*").replace("⊗", r"\otimes")
        prefix = r"\operatorname{diag}" if self._is_diagonal else ""
        values = self._given.values[:, None] if self.space == "V" else self._given.values
        return rf"${prefix}{layout.matrix_latex(values)} \in {space}$"


def check_dimension(tensor: Tensor, dimension: int) -> None:
    if tensor.dimension != dimension:
        raise PCAError(
            f"the {type(tensor).__name__.lower()} has size {tensor.dimension}, "
            f"but there are {dimension} coordinates."
        )


def expanded(scalar: Any) -> Any:
    """sympy leaves (1 + i)(1 − i) as it is, unless asked."""
    return scalar.expand() if hasattr(scalar, "expand") else scalar
