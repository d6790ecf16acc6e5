"""Exact scalars as a teacher writes them: as they are, or as decimals where nobody would read them."""

from typing import Any

import mpmath
import numpy as np
import sympy

from pcatheory._support.containers import Array
from pcatheory._support.text import subscript, superscript
from pcatheory.exact.internal import Scalar, approximate, expression, if_short, is_constant, is_deferred
from pcatheory.explanation.document import Formula, combination, formula, listed

# In characters.
LONGEST_VALUE, LONGEST_ENTRY = 60, 32
DIGITS = 6


def value(scalar: Scalar) -> Any:
    [shown] = _all_alike([scalar], LONGEST_VALUE)
    return shown


def matrix(scalars: Array) -> Any:
    """A list of scalars becomes a column."""
    shape = scalars.shape if scalars.ndim == 2 else (len(scalars), 1)
    return sympy.ImmutableMatrix(*shape, _all_alike([*scalars.flat], LONGEST_ENTRY))


def rounded(scalars: Any) -> Any:
    return sympy.ImmutableMatrix([expression(x) if _is_small_integer(x) else _decimal(x) for x in scalars])


def is_rounded(shown: Any) -> bool:
    return bool(shown.has(sympy.Float))


def with_decimals(scalars: Any) -> Formula:
    """A value or a column, and then its decimals too if it is irrational."""
    is_column = isinstance(scalars, np.ndarray)
    shown = matrix(scalars) if is_column else value(scalars)
    if is_rounded(shown) or shown.free_symbols or not shown.has(sympy.Pow, sympy.pi, sympy.Function):
        return formula("{}", shown)
    decimals = rounded(scalars) if is_column else _decimal(scalars)
    return Exactly(formula("{} = {}", shown, decimals).pieces)


class Exactly(Formula):
    """An exact value, whatever follows it."""

    is_rounded = False


def polynomial(coefficients: Any) -> Formula:
    """In λ, from the constant coefficient up."""
    shown = _all_alike([*coefficients], LONGEST_VALUE)
    names = ["", "λ", *(f"λ{superscript(power)}" for power in range(2, len(shown)))]
    return combination([*zip(shown, names, strict=False)][::-1])


def numbered(letter: str, place: int) -> str:
    return letter + subscript(place + 1)


def columns(letter: str, places: Any, vectors: Array) -> Formula:
    pairs = zip(places, vectors.T, strict=True)
    return listed([formula(numbered(letter, k) + " = {}", matrix(v)) for k, v in pairs], ";  ")


def _all_alike(scalars: list[Scalar], longest: int) -> list[Any]:
    """If one must be rounded then all are, but for integers."""
    if not all(is_deferred(scalar) or is_constant(scalar) for scalar in scalars):
        return [*map(expression, scalars)]
    if all(not is_deferred(scalar) and if_short(scalar, longest) for scalar in scalars):
        shown = [*map(expression, scalars)]
        if not any(found.has(sympy.CRootOf) for found in shown):
            return shown
    return [*rounded(scalars)]


def _is_small_integer(scalar: Scalar) -> bool:
    return getattr(scalar, "denominator", 0) == 1 and abs(scalar) < 10**DIGITS


def _decimal(scalar: Scalar) -> Any:
    near = approximate(scalar)
    real, imaginary = (
        sympy.Float(mpmath.nstr(x, DIGITS), DIGITS) if x else 0 for x in (near.real, near.imag)
    )
    return real + imaginary * sympy.I
