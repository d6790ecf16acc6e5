"""The types of what users pass. They are wide, since many libraries' tables will do, but text never fits."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, Protocol, SupportsComplex, SupportsFloat, SupportsIndex, TypeAlias

from pcatheory._support.entries import Entries
from pcatheory._support.table import Table


class NestedSequence(Protocol):
    """A list, a tuple or the like. A `str` does not match, since it can contain only other strings."""

    def __iter__(self) -> Iterator[object]: ...

    def __contains__(self, item: object, /) -> bool: ...

    def __reversed__(self) -> Iterator[object]: ...


class SupportsArray(Protocol):
    """A numpy or Dask array, a data frame, or one of our tensors."""

    def __array__(self) -> Any: ...


class SupportsToList(Protocol):
    """A matrix of sympy or mpmath."""

    def tolist(self) -> Any: ...


class SparseMatrix(Protocol):
    def toarray(self) -> Any: ...


class DaskTable(Protocol):
    def __dask_graph__(self) -> Any: ...


class Expression(Protocol):
    """A sympy expression."""

    @property
    def free_symbols(self) -> Any: ...


Real: TypeAlias = SupportsFloat
Scalar: TypeAlias = SupportsFloat | SupportsComplex
Count: TypeAlias = SupportsIndex
ArrayLike: TypeAlias = (
    NestedSequence
    | tuple[object, ...]
    | Iterator[object]
    | SupportsArray
    | SupportsToList
    | SparseMatrix
    | Table
    | Entries  # a block of a larger table, which the package hands to its own functions
)
FormName: TypeAlias = Literal["euclidean", "standardized", "minkowski"]
FormLike: TypeAlias = FormName | ArrayLike
Assumptions: TypeAlias = Expression | bool | Iterable[Expression | bool]
