"""Exact scalars for a reader: as they are if that is short, and otherwise as a decimal."""

import re
from typing import Any

import sympy

from pcatheory._support.layout import significant
from pcatheory._support.text import subscript, superscript
from pcatheory.exact.algebra.deferred import Deferred, normal_form
from pcatheory.exact.algebra.generators import roots_in
from pcatheory.exact.algebra.scalars import Number, Scalar, generators_of, is_constant
from pcatheory.exact.output.expressions import expression, symbolic_terms
from pcatheory.exact.output.floats import approximate

# In characters.
LONGEST_CELL = 18
LONGEST_FORMULA = 70
# A digit holds under 4 bits. So a number with this many for each character is surely too long to show.
_TOO_MANY_BITS = 16
_MOST_TERMS_TO_PRINT = 1000


def formula(found: Any) -> str:
    """A sympy expression on one line, with √, powers raised, and · for products."""
    text = re.sub(r"\*\*(\d+)", lambda power: superscript(int(power[1])), sympy.sstr(found))
    text = text.replace("**", "^")
    # A whole number needs no sign of multiplication before a letter, a bracket or a root.
    text = re.sub(r"(?<![\w^])(\d+)\*(?=[A-Za-z]\b|[A-Za-z][⁰-⁹¹²³]|\(|sqrt)", r"\1", text)
    text = re.sub(r"sqrt\((\d+)\)", r"√\1", text)
    text = re.sub(r"(?<![A-Za-z_])I\b", "i", text)
    text = re.sub(r"^Ne\((.*), 0\)$", r"\1 ≠ 0", text)
    return text.replace("sqrt(", "√(").replace("*", "·").replace(">=", "≥")


def decimal(scalar: Scalar, digits: int) -> str:
    return significant(approximate(scalar), digits)


def brief(scalar: Scalar) -> str:
    if not isinstance(scalar, Deferred) and not is_constant(scalar):
        return _symbolic(scalar)
    is_nested = isinstance(scalar, Deferred) or any(g.below for g in generators_of(scalar))
    text = None if is_nested else if_short(scalar, LONGEST_CELL)
    return text or f"≈ {decimal(scalar, 6)}"


def _symbolic(scalar: Scalar) -> str:
    if symbolic_terms([scalar]) > _MOST_TERMS_TO_PRINT:
        return "a formula too long to show"
    return formula(expression(scalar))


def is_plain(constant: Scalar) -> bool:
    """Whether it is a rational that fits in a cell."""
    return not isinstance(constant, Number | Deferred) and bool(if_short(constant, LONGEST_CELL))


def eigenvalue_line(place: int, eigenvalue: Scalar) -> str:
    """Such as "λ₁ ≈ 9.475, a root of x³ - 16x² + 69x - 68"."""
    name, value = f"λ{subscript(place + 1)}", normal_form(eigenvalue)
    if not isinstance(eigenvalue, Deferred):
        text = if_short(value, LONGEST_FORMULA) if is_constant(value) else _symbolic(value)
        return f"{name} = {text}" if text else f"{name} ≈ {decimal(value, 4)}, too long to show"
    conjugates = roots_in(value)[0].conjugates
    polynomial = f"a polynomial of degree {len(conjugates.minimal) - 1}"
    if sum(_bits(coefficient) for coefficient in conjugates.minimal) < _TOO_MANY_BITS * LONGEST_FORMULA / 2:
        text = formula(conjugates.sympy_polynomial.as_expr())
        if len(text) <= LONGEST_FORMULA:
            polynomial = text
    return f"{name} ≈ {decimal(eigenvalue, 4)}, a root of {polynomial}"


def if_short(constant: Scalar, longest: int) -> str | None:
    """Huge integers are not even turned into text, which Python limits."""
    most_bits = _TOO_MANY_BITS * longest
    if _bits(constant) > most_bits:
        return None
    found = expression(constant)
    if any(_bits(number) > most_bits for number in found.atoms(sympy.Rational)):
        return None
    text = formula(found)
    return text if len(text) <= longest else None


def _bits(constant: Scalar) -> int:
    rationals = constant.top.coeffs() if isinstance(constant, Number) else [constant]
    return sum(
        int(rational.numerator).bit_length() + int(rational.denominator).bit_length()
        for rational in rationals
    )
