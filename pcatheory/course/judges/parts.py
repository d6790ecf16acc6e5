"""One part of a student's answer, read as numbers of a stated shape."""

import numbers
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from pcatheory._support.containers import Array, each
from pcatheory._support.layout import significant

EXACT_DIGITS = 9
MOST_ENTRIES = 10**6

Size = int | None


class Wrong(Exception):
    """The feedback on a wrong answer: its likely cause, and never the solution."""


def require(condition: Any, feedback: str) -> None:
    if not condition:
        raise Wrong(feedback)


def is_blank(value: Any) -> bool:
    """Whether the starter's `...` is still there."""
    return value is ... or (isinstance(value, list | tuple) and any(map(is_blank, value)))


@dataclass(frozen=True)
class Part:
    """`label` names it in feedback. A float counts as right to `digits` significant digits.

    In a shape, None stands for any size. Nothing is broadcast, but a vector may be a row or a column.
    """

    label: str
    given: Any
    digits: int = 3

    @property
    def value(self) -> Any:
        require(not is_blank(self.given), f"{self.label} is still to do.")
        return self.given

    def split(self, *names: str) -> list["Part"]:
        """The members of a tuple, such as a function returns."""
        is_tuple = isinstance(self.value, tuple | list) and len(self.value) == len(names)
        require(is_tuple, f"{self.label} should be a tuple ({', '.join(names)}).")
        return [Part(f"`{n}`", value, self.digits) for n, value in zip(names, self.value, strict=True)]

    def floats(self, *shape: Size) -> Array:
        """In float64, or in complex128 if an entry is not real."""
        values = each(complex, self._entries(shape)).astype(complex)
        return values if values.imag.any() else values.real

    def exact(self, *shape: Size, real: bool = True) -> Any:
        """As sympy's number, column or matrix. A float that is a simple fraction, as 1/3 is, becomes it."""
        require(not real or np.isrealobj(self.floats(*shape)), f"{self.label} should be real here.")
        entries = each(_exactly, self._entries(shape))
        require(entries.size <= 400, f"{self.label} is too large. A small example will do.")
        return sympy.ImmutableMatrix(entries.tolist()) if shape else entries.item()

    def function(self) -> Callable[..., Any]:
        require(
            callable(self.value), f"{self.label} should be the function itself, with no brackets after it."
        )
        function: Callable[..., Any] = self.value
        return function

    @property
    def precision(self) -> int:
        """Integers, fractions and surds were not rounded, so they must be right outright."""
        is_rounded = any(
            entry.has(sympy.Float)
            if isinstance(entry, sympy.Basic)
            else not isinstance(entry, numbers.Rational)
            for entry in self._array().flat
        )
        return self.digits if is_rounded or self.digits > EXACT_DIGITS else EXACT_DIGITS

    def _array(self) -> Array:
        value = getattr(self.value, "matrix", self.value)  # as a tensor has
        require(value is not None, f"{self.label} is None, and should hold numbers.")
        require(not isinstance(value, set | dict), f"{self.label} has curly brackets. Write a list, in [ ].")
        try:
            entries = np.array(value, dtype=object)
        except ValueError:
            entries = None
        if entries is None or any(isinstance(entry, list | tuple | np.ndarray) for entry in entries.flat):
            raise Wrong(f"{self.label} should hold numbers, in rows of one length.")
        return entries[..., 0] if entries.shape[2:] == (1,) else entries  # a list of sympy's columns

    def _entries(self, shape: tuple[Size, ...]) -> Array:
        entries = self._array()
        require(entries.size <= MOST_ENTRIES, f"{self.label} is too large.")
        for entry in entries.flat:
            _check_number(entry, self.label)
        if len(shape) == 1 and entries.ndim == 2 and 1 in entries.shape:
            entries = entries.ravel()
        if not shape and entries.size == 1:
            entries = entries.reshape(())
        fits = entries.ndim == len(shape) and all(
            wanted in (None, size) for wanted, size in zip(shape, entries.shape, strict=True)
        )
        is_transposed = len(shape) == 2 and entries.shape[::-1] == shape
        advice = " Rows and columns may be swapped." if is_transposed else ""
        require(fits, f"{self.label} should be {_kind(shape)}, and is {_kind(entries.shape)}.{advice}")
        return entries


def _check_number(entry: Any, label: str) -> None:
    text = "Leave out the quotation marks, and write it in Python, as in 12, 7/3 or 5 ** 0.5."
    require(not isinstance(entry, str | bytes), f"{label} holds text, and should hold numbers. {text}")
    try:
        is_finite = np.isfinite(complex(entry))
    except (TypeError, ValueError, OverflowError):
        raise Wrong(f"{label} should hold numbers, and holds {str(entry)[:40]}.") from None
    require(
        is_finite, f"{label} holds NaN or infinity. Look for a division by 0, or a negative under a root."
    )


def _kind(shape: tuple[Size, ...]) -> str:
    sizes = ["any number of" if size is None else str(size) for size in shape]
    if len(shape) == 2:
        return "a matrix" if shape == (None, None) else f"a matrix of {sizes[0]} rows and {sizes[1]} columns"
    return {0: "one number", 1: f"a list of {''.join(sizes)} numbers"}.get(len(shape), f"of shape {shape}")


def _exactly(entry: Any) -> Any:
    if isinstance(entry, sympy.Basic) and not entry.has(sympy.Float):
        return entry
    if isinstance(entry, numbers.Rational):
        return sympy.Rational(int(entry.numerator), int(entry.denominator))
    return _fraction(complex(entry).real) + sympy.I * _fraction(complex(entry).imag)


def _fraction(number: float) -> Any:
    simple = Fraction(number).limit_denominator(10_000)
    if abs(simple - number) <= 1e-14 * abs(number):
        return sympy.Rational(simple)
    # Taken literally, a rounded root would spoil a right example, or make one out of its rounding error.
    require(
        float(f"{number:.12g}") == number,
        f"{number} looks rounded, and this answer is checked exactly. Use integers or simple fractions.",
    )
    return sympy.Rational(repr(number))


def shown(value: Any) -> str:
    """Numbers or arrays as a student could type them, for feedback.

    >>> shown(np.array([[1.0, 1 / 3], [2j, 0]]))
    '[[1, 0.333333], [2j, 0]]'
    """
    if isinstance(value, sympy.MatrixBase):
        value = list(value) if value.cols == 1 else value.tolist()
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        ends = "[]" if isinstance(value, list) else "()"
        entries = [shown(entry) for entry in value[:12]]
        if len(value) > 12:
            entries.append("...")
        return ends[0] + ", ".join(entries) + ends[1]
    if isinstance(value, float | complex | np.inexact):
        return significant(value, 6).replace("i", "j").replace("−", "-")
    return str(value)[:200]
