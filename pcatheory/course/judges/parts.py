"""One part of a student's answer, read as numbers of a stated shape."""

import numbers
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from pcatheory._support.containers import Array, each
from pcatheory._support.layout import significant
from pcatheory.course.judges.verdicts import Blank, Ledger, Wrong, require

EXACT_DIGITS = 9
MOST_ENTRIES = 10**6

Size = int | None


def is_blank(value: Any) -> bool:
    """Whether the starter's `...` is still there."""
    return value is ... or (isinstance(value, list | tuple) and any(map(is_blank, value)))


@dataclass(frozen=True)
class Part:
    """One part of a student's answer. Each way to read it raises `Wrong` if it cannot be read that way.

    Attributes
    ----------
    label
        What the feedback calls it.
    given
        What the student gave, even if that is the starter's `...`.
    digits
        A decimal counts as right if it is right to this many significant digits.

    Examples
    --------
    >>> Part("`mean`", [2, 7 / 2]).floats(2)
    array([2. , 3.5])
    """

    label: str
    given: Any
    digits: int = 3
    _name: str = field(default="", repr=False)
    _ledger: Ledger | None = field(default=None, repr=False)

    @property
    def value(self) -> Any:
        """What the student gave, once it is filled in."""
        if is_blank(self.given):
            raise Blank(f"{self.label} is still to do.")
        return self.given

    def split(self, *names: str) -> list["Part"]:
        """The members of a tuple, such as a function returns.

        Parameters
        ----------
        *names
            What the feedback calls each member.

        Returns
        -------
        list
            A part for each.
        """
        is_tuple = isinstance(self.value, tuple | list) and len(self.value) == len(names)
        require(is_tuple, f"{self.label} should be a tuple ({', '.join(names)}).")
        return [
            replace(self, label=f"`{n}`", given=value) for n, value in zip(names, self.value, strict=True)
        ]

    def floats(self, *shape: Size) -> Array:
        """The numbers, as an array. Nothing is broadcast, but a vector may be a row or a column.

        Parameters
        ----------
        *shape
            The sizes that it must have, where None stands for any. With no sizes, it is one number.

        Returns
        -------
        numpy.ndarray
            In float64, or in complex128 if an entry is not real.
        """
        values = _in_complex(_entries(self, shape))
        return values if values.imag.any() else values.real

    def exact(self, *shape: Size, real: bool = True) -> Any:
        """The numbers, exactly. A float that is a simple fraction, as `1/3` is, becomes that fraction.

        Parameters
        ----------
        *shape
            As for `floats`.
        real
            Whether to refuse complex numbers.

        Returns
        -------
        sympy.Expr or sympy.ImmutableMatrix
            A number, a column or a matrix.
        """
        require(not real or np.isrealobj(self.floats(*shape)), f"{self.label} should be real here.")
        entries = _entries(self, shape)
        require(entries.size <= 400, f"{self.label} is too large. A small example will do.")
        entries = each(_exactly, entries.astype(object))
        return sympy.ImmutableMatrix(entries.tolist()) if shape else entries.item()

    def function(self) -> Callable[..., Any]:
        """The student's function.

        Returns
        -------
        callable
            Itself, not yet called.
        """
        require(
            callable(self.value), f"{self.label} should be the function itself, with no brackets after it."
        )
        function: Callable[..., Any] = self.value
        return function


@contextmanager
def judging(*parts: Part) -> Iterator[None]:
    """A block in which whatever is wrong costs only these parts. The check goes on after it.

    Each judge does this for its own part. You need it only around conditions of your own.

    Parameters
    ----------
    *parts
        The parts that the block judges. They pass or fail together.

    Returns
    -------
    context manager
        For a `with` statement.

    Examples
    --------
    >>> def check(shares, count):
    ...     with judging(shares):
    ...         require(abs(shares.floats(3).sum() - 1) < 0.01, "The shares do not add up to 1.")
    ...     with judging(count):
    ...         require(count.floats() in (2, 3), "Look at the scree plot again.")
    """
    ledger = parts[0]._ledger
    if ledger is None or ledger.is_open:
        yield
        return
    ledger.is_open, fault = True, None
    try:
        yield
    except (Exception, SystemExit) as error:
        fault = error
    ledger.is_open = False
    ledger.record([part._name for part in parts], fault)


def precision(part: Part) -> int:
    """Integers, fractions and surds were not rounded, so they must be right outright."""
    is_rounded = any(
        entry.has(sympy.Float) if isinstance(entry, sympy.Basic) else not isinstance(entry, numbers.Rational)
        for entry in array_of(part).flat
    )
    return part.digits if is_rounded or part.digits > EXACT_DIGITS else EXACT_DIGITS


def array_of(part: Part) -> Array:
    """In the shape that was given. Its entries are not checked yet."""
    value = getattr(part.value, "matrix", part.value)  # as a tensor has
    require(value is not None, f"{part.label} is None, and should hold numbers.")
    require(not isinstance(value, set | dict), f"{part.label} has curly brackets. Write a list, in [ ].")
    if isinstance(value, np.ndarray) and value.dtype.kind in "iufc":
        return np.asarray(value)
    try:
        entries = np.array(value, dtype=object)
    except ValueError:
        entries = None
    if entries is None or any(isinstance(entry, list | tuple | np.ndarray) for entry in entries.flat):
        raise Wrong(f"{part.label} should hold numbers, in rows of one length.")
    return entries[..., 0] if entries.shape[2:] == (1,) else entries  # a list of sympy's columns


def _entries(part: Part, shape: tuple[Size, ...]) -> Array:
    entries = array_of(part)
    require(entries.size <= MOST_ENTRIES, f"{part.label} is too large.")
    for entry in entries.flat if entries.dtype == object else entries[~np.isfinite(entries)]:
        _check_number(entry, part.label)
    if len(shape) == 1 and entries.ndim == 2 and 1 in entries.shape:
        entries = entries.ravel()
    if not shape and entries.size == 1:
        entries = entries.reshape(())
    fits = entries.ndim == len(shape) and all(
        wanted in (None, size) for wanted, size in zip(shape, entries.shape, strict=True)
    )
    is_transposed = len(shape) == 2 and entries.shape[::-1] == shape
    advice = " Rows and columns may be swapped." if is_transposed else ""
    require(fits, f"{part.label} should be {_kind(shape)}, and is {_kind(entries.shape)}.{advice}")
    return entries


def _in_complex(entries: Array) -> Array:
    return (each(complex, entries) if entries.dtype == object else entries).astype(complex)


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


def shown(value: object) -> str:
    """Numbers or arrays as a student could type them, for feedback.

    Parameters
    ----------
    value
        A number, a list, or an array of numpy's or sympy's.

    Returns
    -------
    str
        With six digits, and at most twelve entries in a row.

    Examples
    --------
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
