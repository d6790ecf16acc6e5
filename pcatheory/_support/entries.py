"""A user's entries together with the words to point at one, and the checks that both layers share."""

import numbers
from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Self

import numpy as np

from pcatheory._support.containers import Array, column_names, narrow, to_array
from pcatheory._support.errors import PCAError
from pcatheory._support.memory import require_room


@dataclass(frozen=True, eq=False)
class Entries:
    """Entries as given. They may be a block of a table from row `start` on, or only some `rows` of it.

    Floats that the package computed by subtraction have one absolute `error`, however small some of them are.
    """

    values: Array
    name: str
    columns: tuple[str, ...] = ()
    start: int = 0
    rows: Array | None = None
    error: float = 0

    @classmethod
    def of(
        cls, container: Any, name: str, *, decimals: bool = True, columns: tuple[str, ...] = ()
    ) -> "Entries":
        """If the container names its columns, only the `columns` asked for are read, in that order."""
        if isinstance(container, Entries):
            return container
        names = column_names(container)
        order = match_columns(names, columns) if names and columns and names != columns else None
        if order is not None and hasattr(container, "to_numpy"):
            labels = list(container.columns)
            return cls.of(container[[labels[k] for k in order]], name, decimals=decimals)
        values = to_array(container, name, decimals=decimals)
        if names and values.ndim == 2 and len(names) != values.shape[1]:
            raise PCAError(f"{name} has {values.shape[1]} columns, but {len(names)} names for them.")
        return cls(values, name, names) if order is None else cls(narrow(values[:, order]), name, columns)

    def block(self, part: slice) -> Self:
        return replace(self, values=self.values[part], start=self.start + part.start)

    def take_rows(self, rows: Array) -> Self:
        require_room(len(rows), self.values[:1].size, "a copy of the rows", self.values.itemsize, copies=1)
        numbers = rows if self.rows is None else self.rows[rows]
        return replace(self, values=narrow(self.values[rows]), rows=numbers)

    def flattened(self) -> Self:
        """As a list of numbers, which may have come as a single row or column."""
        if self.values.ndim > 2 or (self.values.ndim == 2 and 1 not in self.values.shape):
            raise PCAError(f"{self.name} must be one list of numbers, not of shape {self.values.shape}.")
        return replace(self, values=self.values.reshape(-1), columns=())

    def check_table(self) -> None:
        shape = self.values.shape
        if self.values.size == 0:
            raise PCAError(f"{self.name} must not be empty: the shape is {shape}.")
        if len(shape) != 2:
            advice = " For one coordinate, put each number in a row of its own." if len(shape) == 1 else ""
            raise PCAError(
                f"{self.name} must be a table with one row a sample, not of shape {shape}.{advice}"
            )

    def place(self, index: tuple[int, ...]) -> str:
        row = self.start + (index[0] if self.rows is None else self.rows[index[0]])
        if len(index) == 1:
            return f"entry {row} of {self.name} (counting from 0)"
        column = repr(self.columns[index[1]]) if self.columns else index[1]
        return f"row {row}, column {column} of {self.name} (counting from 0)"

    def check_numbers(self) -> None:
        """Refuse the first entry that is not a finite number."""
        values, kind = self.values, self.values.dtype.kind
        if kind in "fcmM":
            step = 2**18 // max(1, values[:1].size) + 1  # a mask of the whole table could be large
            for start in range(0, len(values), step):
                if not (finite := np.isfinite(values[start : start + step])).all():
                    row, *column = np.argwhere(~finite)[0]
                    self._check((start + row, *column))
        if kind not in "biufc":
            for index in np.ndindex(values.shape):
                self._check(index)

    def _check(self, index: tuple[int, ...]) -> None:
        if fault := _fault(self.values[index]):
            raise PCAError(f"{self.place(index)} {fault}")


def check_number(value: Any, name: str) -> None:
    """Refuse a single value that is not a finite number."""
    Entries(narrow(np.fromiter([value], object)), name).check_numbers()


def read_whole(number: Any, name: str, least: int) -> int:
    if isinstance(number, bool) or not isinstance(number, numbers.Integral) or int(number) < least:
        raise PCAError(f"{name} must be a whole number from {least} up, not {number!r}.")
    return int(number)


def match_columns(names: tuple[str, ...], wanted: tuple[str, ...]) -> list[int]:
    """Where each wanted name stands among the names."""
    if names == wanted:
        return list(range(len(names)))
    counts = Counter(names)
    for name in wanted:
        if counts[name] != 1:
            raise PCAError(
                f"there must be one column {name!r}, as in the data, and there are {counts[name]}."
            )
    if len(set(wanted)) < len(wanted):
        raise PCAError("the data had two columns of one name, so these cannot be matched to them by name.")
    places = {name: place for place, name in enumerate(names)}
    return [places[name] for name in wanted]


def name_column(columns: tuple[str, ...], index: int) -> str:
    return f"column {columns[index]!r}" if columns else f"column {index} (counting from 0)"


def _fault(entry: Any) -> str | None:
    """What is wrong with one entry. Types are told by name where importing them would be slow."""
    type_name = type(entry).__name__
    is_time = type_name.lower().startswith(("date", "time", "period"))
    if isinstance(entry, str | bytes):
        text = str(entry) if isinstance(entry, str) else bytes(entry)
        return f"is the text {text[:40]!r}, not a number. Convert it, or leave it out."
    if entry is None or type_name in ("NAType", "NaTType", "MaskedConstant") or (is_time and entry != entry):
        return "is missing or masked. Drop it or fill it in."
    if is_time:
        return "is a date or a time, which has no unit. Convert it to a number, of seconds for instance."
    if (
        hasattr(entry, "free_symbols")
        and getattr(entry, "is_scalar", False)
        and hasattr(entry, "as_coeff_Mul")
    ):
        atoms = {type(atom).__name__ for atom in entry.atoms()}
        is_nan, is_infinite = "NaN" in atoms, any(atom.endswith("Infinity") for atom in atoms)
    elif isinstance(entry, Decimal):
        is_nan, is_infinite = entry.is_nan(), entry.is_infinite()
    elif isinstance(entry, numbers.Complex | np.bool_):
        value: Any = entry
        is_nan, is_infinite = (
            value != value,
            np.inf in (value.real, value.imag) or -np.inf in (value.real, value.imag),
        )
    else:
        return f"is a {type_name}, not a number."
    if is_nan:
        return "is NaN: a missing value, or not a number. Drop it or fill it in."
    return "is infinite, and every entry must be finite." if is_infinite else None
