"""Numbers as people type them. The text is matched against a pattern, and never evaluated.

`decimal_pattern` is the package's one grammar of a decimal number. Cells and flags add signs, fractions and
imaginary parts to it here. Formulas and pasted figures each narrow it to what is unambiguous there.
"""

import re
import sys
from fractions import Fraction
from functools import lru_cache
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import quote

MAX_LENGTH = 1000
MAX_EXPONENT = 1000
OTHER_MARK = {".": ",", ",": "."}

# Anything this small rounds to 0.
_SMALLEST = Fraction(1, 2**1075)
_TYPOGRAPHY = str.maketrans("−–\u00a0\u202f\u2009’", "--   '")


def decimal_pattern(marks: str = ".", *, thousands: str = "", minus: str = "-") -> str:
    """The regular expression of a decimal number without a sign, such as 12, 1.5, .5, 1. or 3e-8.

    Any of the characters in `marks` is a decimal mark, any in `thousands` may separate groups of three
    digits, and any in `minus` makes an exponent negative.

    >>> [bool(re.fullmatch(decimal_pattern(",", thousands="."), text)) for text in ("1.234,5", "1.5")]
    [True, False]
    """
    whole = r"\d+"
    if thousands:
        whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+)"
    mantissa = rf"(?:{whole}(?:[{marks}]\d*)?|[{marks}]\d+)"
    exponent = rf"(?:[eE][{minus}+]?\d+)"
    return f"{mantissa}{exponent}?"


def _grammar(mark: str) -> re.Pattern[str]:
    """A real or complex number, whose parts are decimals or quotients of decimals."""
    decimal = decimal_pattern(mark, thousands=OTHER_MARK[mark] + " '")
    # A leading zero gives away a date, such as 2020/01.
    size = rf"(?:{decimal}|(?!0\d){decimal} ?/ ?(?!0\d){decimal})"
    imaginary = rf"(?P<sign>[+-]?) ?(?:(?P<imaginary>{size})[ *]?)?(?P<unit>[ijI])(?:/(?P<divisor>\d+))?"
    return re.compile(rf"(?P<real>(?:[+-] ?)?{size}(?= ?[+-]|$))? ?(?:{imaginary})?")


_GRAMMARS = {mark: _grammar(mark) for mark in ".,"}
# A shortcut for the usual cell, which `float` reads as the grammar would, and which cannot leave its range.
_PLAIN = {mark: re.compile(rf"-?\d{{1,20}}(?:[{mark}]\d{{1,30}})?(?:[eE][+-]?\d\d?)?") for mark in ".,"}


def parse_number(text: str) -> Any:
    """The number, exactly: an int, a Fraction or, if it is not real, a sympy expression.

    >>> parse_number("−0.5"), parse_number("2.99e8"), parse_number("3/5+2i")
    (Fraction(-1, 2), 299000000, 3/5 + 2*I)
    """
    if "," in text:
        raise PCAError(f"{quote(text)} is not one number. Write decimals with a point, and no commas.")
    return exact_value(text.strip(), ".")


def is_number(text: str, marks: str = ".,") -> bool:
    """Whether the text is a number with one of these decimal marks."""
    return bool(_PLAIN[marks[0]].fullmatch(text)) or any(_match(text, mark) for mark in marks)


def exact_value(text: str, mark: str) -> Any:
    real, imaginary = _parts(text, mark)
    if imaginary:
        import sympy

        return sympy.Rational(real) + sympy.I * sympy.Rational(imaginary)
    return real.numerator if real.denominator == 1 else real


def float_value(text: str, mark: str) -> complex:
    """The nearest float, or the nearest complex number if the text has an imaginary part."""
    if _PLAIN[mark].fullmatch(text):
        return float(text.replace(",", "."))
    real, imaginary = _parts(text, mark)
    if any(part and not _SMALLEST < abs(part) <= sys.float_info.max for part in (real, imaginary)):
        raise PCAError(f"{quote(text)} is past the range of floating point. Rescale it, or use --exact.")
    return complex(real, imaginary) if imaginary else float(real)


@lru_cache(maxsize=4096)
def _match(text: str, mark: str) -> re.Match[str] | None:
    if len(text) > MAX_LENGTH:
        return None
    text = text.translate(_TYPOGRAPHY)
    # Python and numpy put a complex number in parentheses. Around a real one they can mean a minus sign.
    if text.startswith("(") and text.endswith(("i)", "j)")):
        text = text[1:-1]
    match = _GRAMMARS[mark].fullmatch(text)
    return match if match and (match["real"] or match["unit"]) else None


def _parts(text: str, mark: str) -> tuple[Fraction, Fraction]:
    if len(text) > MAX_LENGTH:
        raise PCAError(f"{quote(text)} is longer than a number may be ({MAX_LENGTH} characters).")
    if not (match := _match(text, mark)):
        raise PCAError(f"{quote(text)} is not a number.")
    try:
        real = _ratio(match["real"] or "0", mark)
        if not match["unit"]:
            return real, Fraction(0)
        return real, _ratio(match["sign"] + (match["imaginary"] or "1"), mark) / int(match["divisor"] or 1)
    except ZeroDivisionError:
        raise PCAError(f"{quote(text)} divides by zero.") from None


def _ratio(text: str, mark: str) -> Fraction:
    digits = re.sub(f"[{OTHER_MARK[mark]} ']", "", text).replace(",", ".")
    if any(int(exponent) > MAX_EXPONENT for exponent in re.findall(r"[eE][+-]?(\d+)", digits)):
        raise PCAError(f"{quote(text)} has an exponent past the limit of ±{MAX_EXPONENT}.")
    above, _, below = digits.partition("/")
    return Fraction(above) / Fraction(below) if below else Fraction(above)
