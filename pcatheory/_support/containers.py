"""Whatever holds a user's numbers, as one numpy array in which no entry has changed its value."""

from collections.abc import Callable, Iterable, Mapping, Set
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pcatheory._support.errors import PCAError
from pcatheory._support.memory import require_room
from pcatheory._support.table import Table

Array: TypeAlias = NDArray[Any]

LARGEST_WHOLE_FLOAT = 2**53


def column_names(container: Any) -> tuple[str, ...]:
    """The names of a table's columns. Columns that are merely numbered have none."""
    names = getattr(getattr(container, "dtype", None), "names", None) or getattr(container, "columns", ())
    if callable(names) or list(names) == list(range(len(names))):
        return ()
    return tuple(map(str, names))


def to_array(container: Any, name: str, *, decimals: bool = True) -> Array:
    """The entries, in a plain dtype if one holds them all. A masked entry becomes None.

    With `decimals` a float32 is never widened, since 0.1 would then print as 0.10000000149.
    """
    if isinstance(container, Table):
        return to_array(container.values, name, decimals=decimals)
    if isinstance(container, np.ma.MaskedArray) and not container.dtype.names and np.ma.is_masked(container):
        entries = objects(np.asarray(container.data))
        entries[np.ma.getmaskarray(container)] = None
        return entries
    if isinstance(container, np.ndarray) and container.dtype.names:
        return _join([container[field] for field in container.dtype.names], name, decimals)
    if isinstance(container, np.ndarray):
        return narrow(np.asarray(container))
    if hasattr(container, "__dask_graph__"):
        raise PCAError(f"{name} is a Dask collection, which cannot be used lazily here. Compute it first.")
    if hasattr(container, "toarray"):  # sparse
        require_room(container.shape[0], prod(container.shape[1:]), f"{name}, made dense,")
        return to_array(container.toarray(), name)
    if hasattr(container, "to_numpy"):
        return _from_data_frame(container, name, decimals)
    if hasattr(container, "rows") and hasattr(container, "cols"):  # sympy and mpmath
        return _from_sequence(container.tolist(), name)
    if hasattr(container, "__array__") and not isinstance(container, np.generic):
        return narrow(np.asarray(container))
    if _is_sequence(container):
        return _from_sequence(list(container), name)
    raise PCAError(f"{name} must be a list or an array of numbers, not {type(container).__name__}.")


def each(function: Callable[[Any], Any], array: Array) -> Array:
    """An object array of the function's value at each entry."""
    return np.fromiter(map(function, array.flat), object, array.size).reshape(array.shape)


def first_true(mask: Array) -> tuple[int, ...]:
    """The index of the first true entry, or () if there is none."""
    return tuple(np.argwhere(mask)[0].tolist()) if mask.any() else ()


def read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


def objects(array: Array) -> Array:
    """An object array of the same scalars. `astype(object)` would widen a float32 and undo a date."""
    return each(lambda entry: entry, array)


def narrow(array: Array) -> Array:
    """An object array in a plain dtype, if that changes no entry."""
    if array.dtype != object:
        return array
    types: set[Any] = set(map(type, array.flat))
    whole = {kind for kind in types if kind is not np.timedelta64 and issubclass(kind, int | np.integer)}
    if whole and max(abs(int(x)) for x in array.flat if type(x) in whole) > LARGEST_WHOLE_FLOAT:
        return array
    if types == whole:
        return array.astype(np.int64)
    if types - whole <= {float, np.float64}:
        return array.astype(np.float64)
    if types - whole <= {float, np.float64, complex, np.complex128}:
        return array.astype(np.complex128)
    if len(types) == 1 and issubclass(only := types.pop(), np.inexact):
        return array.astype(only)
    return array


def fits_float64(array: Array) -> bool:
    """Whether float64, or complex128, holds every entry exactly."""
    if array.dtype.kind in "iu" and array.itemsize == 8 and array.size:
        ends = (array.min(), array.max()) if array.size > 8 else array.flat
        return all(abs(int(end)) <= LARGEST_WHOLE_FLOAT for end in ends)
    return array.dtype.char in "?bBhHiIlLqQefdFD"


def _is_sequence(item: Any) -> bool:
    return (
        isinstance(item, Iterable)
        and not isinstance(item, str | bytes | bytearray | Mapping | Set)
        and getattr(item, "ndim", 1) > 0
    )


def _from_sequence(items: list[Any], name: str) -> Array:
    items = [list(item) if hasattr(item, "rows") else item for item in items]
    if not any(map(_is_sequence, items)):
        return narrow(np.fromiter(items, object, len(items)))
    rows = [list(item) if _is_sequence(item) else None for item in items]
    entries: list[Any] = []
    for index, row in enumerate(rows):
        if row is None:
            raise PCAError(f"row {index} of {name} (counting from 0) is a single entry, not a row.")
        if rows[0] is not None and len(row) != len(rows[0]):
            raise PCAError(
                f"{name} is ragged: row {index} (counting from 0) has length {len(row)}, "
                f"but row 0 has length {len(rows[0])}."
            )
        entries += row
    return narrow(np.fromiter(entries, object, len(entries)).reshape(len(rows), len(entries) // len(rows)))


def _from_data_frame(frame: Any, name: str, decimals: bool) -> Array:
    """A frame's own `to_numpy` would round mixed columns to one type, so take them one by one."""
    if not hasattr(frame, "columns"):
        return narrow(np.asarray(frame.to_numpy()))
    types = set(frame.dtypes)
    if not types or (len(types) == 1 and isinstance(types.pop(), np.dtype)):
        return narrow(frame.to_numpy())
    columns = frame.get_columns() if hasattr(frame, "get_columns") else [c for _, c in frame.items()]
    return _join(columns, name, decimals)


def _join(containers: list[Any], name: str, decimals: bool) -> Array:
    columns = [to_array(container, name) for container in containers]
    types = {column.dtype for column in columns}
    would_widen = any(kind in (np.float16, np.float32, np.complex64) for kind in types)
    if len(types) > 1 and (not all(map(fits_float64, columns)) or (decimals and would_widen)):
        columns = [objects(column) for column in columns]
    return np.column_stack(columns)
