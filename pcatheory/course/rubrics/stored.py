"""A key or a function's input as JSON, and back. Reading one runs no code, as reading a pickle would."""

import numbers
from typing import Any

import numpy as np

from pcatheory._support.errors import PCAError


def stored(value: Any) -> Any:
    """What JSON lacks becomes an object with one member, which is named for the type.

    >>> stored([(1, 2j), np.eye(1)])
    [{'tuple': [1, {'complex': [0.0, 2.0]}]}, {'array': ['float64', [1, 1], [1.0]]}]
    """
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, numbers.Complex):
        return {"complex": [float(value.real), float(value.imag)]} if value.imag else float(value.real)
    if isinstance(value, list):
        return [stored(entry) for entry in value]
    if isinstance(value, tuple):
        return {"tuple": stored(list(value))}
    if isinstance(value, dict):
        return {"dict": [stored([key, entry]) for key, entry in value.items()]}
    if isinstance(value, np.ndarray) and value.dtype.kind in "biufcUO":
        entries = value.ravel().tolist()
        is_plain = value.dtype.kind not in "cO"
        return {"array": [str(value.dtype), list(value.shape), entries if is_plain else stored(entries)]}
    if type(value).__name__ == "DataFrame":
        return {"table": stored([value.to_dict("list"), value.index.tolist()])}
    raise PCAError(f"a value of the type {type(value).__name__} cannot be stored")


def restored(value: Any) -> Any:
    match value:
        case list():
            return [restored(entry) for entry in value]
        case {"complex": [real, imaginary]}:
            return complex(real, imaginary)
        case {"tuple": entries}:
            return tuple(restored(entries))
        case {"dict": pairs}:
            return dict(restored(pairs))
        case {"array": [dtype, shape, entries]}:
            is_plain = np.dtype(dtype).kind not in "cO"
            return np.array(entries if is_plain else restored(entries), dtype).reshape(shape)
        case {"table": columns_and_index}:
            import pandas

            return pandas.DataFrame(*restored(columns_and_index))
    return value
