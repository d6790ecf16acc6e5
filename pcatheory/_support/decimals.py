"""A float as the decimal that it prints as, in its own precision: 0.1 is 1/10."""

import decimal
import numbers
from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np

from pcatheory._support.errors import PCAError

LARGEST_EXPONENT = 5000


def as_printed(number: Any) -> tuple[int, int]:
    """The numerator and denominator of a finite real number of any type.

    >>> as_printed(np.float32(0.1))
    (1, 10)
    """
    if isinstance(number, float):
        return decimal.Decimal(float.__repr__(number)).as_integer_ratio()
    if isinstance(number, np.floating):
        return as_printed(decimal.Decimal(np.format_float_scientific(number, unique=True)))
    if isinstance(number, decimal.Decimal):
        _check_exponent(number.adjusted() if number else 0)
        return number.as_integer_ratio()
    if isinstance(number, numbers.Rational):
        return int(number.numerator), int(number.denominator)
    if isinstance(number, np.bool_):
        return int(number), 1
    return _shortest_decimal(number).as_integer_ratio()


def _shortest_decimal(number: Any) -> Fraction:
    """The fewest digits that round to a float of sympy or mpmath."""
    negative, mantissa, exponent, length = map(int, number._mpf_)
    _check_exponent((exponent + length) * 3 // 10)
    bits = max(length, number._prec if hasattr(number, "_prec") else number.context.prec)
    value = (-1) ** negative * mantissa * Fraction(2) ** exponent
    half_step = Fraction(2) ** (exponent + length - bits - 1)

    def rounds_back(candidate: Fraction) -> bool:
        # Below a power of two the floats lie twice as close.
        gap = abs(candidate - value)
        if mantissa == 1 and abs(candidate) < abs(value):
            gap *= 2
        # Halfway between two floats, a decimal rounds to the one whose last bit is 0.
        return bool(gap < half_step or (gap == half_step and length < bits))

    # So at a power of two the nearest decimal may fail, where the next one away from 0 does not.
    roundings = [decimal.ROUND_HALF_EVEN]
    if mantissa == 1:
        roundings.append(decimal.ROUND_UP)
    contexts = (decimal.Context(digits, rounding) for digits in count(1) for rounding in roundings)
    candidates = (Fraction(context.divide(value.numerator, value.denominator)) for context in contexts)
    return next(filter(rounds_back, candidates))


def _check_exponent(exponent: int) -> None:
    if abs(exponent) > LARGEST_EXPONENT:
        raise PCAError(f"a number is near 1e{exponent}, and exponents are limited to ±{LARGEST_EXPONENT}.")
