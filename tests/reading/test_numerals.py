"""One typed number."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import I

from pcatheory._support.errors import PCAError
from pcatheory.reading import parse_number
from pcatheory.reading.numerals import float_value

NUMBERS = {
    " 3 ": 3,
    "−0.5": Fraction(-1, 2),
    "3/5": Fraction(3, 5),
    "2.99e8": 299_000_000,
    "299 792 458": 299_792_458,
    "1+2i": 1 + 2 * I,
    "1 - i/2": 1 - I / 2,
    "(1e1-2e-1j)": 10 - I / 5,
    "-i": -I,
    "12i": 12 * I,
    "1/2 + 3*I/4": (2 + 3 * I) / 4,
    "2+0j": 2,
}


@pytest.mark.parametrize("text", NUMBERS)
def test_a_number_is_read_exactly(text):
    number = parse_number(text)
    assert (number, type(number)) == (NUMBERS[text], type(NUMBERS[text]))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "-",
        ".",
        "nan",
        "inf",
        "1,234",
        "1_000",
        "0x10",
        "2²",
        "1 1/2",
        "1+2",
        "1/0",
        "i/0",
        "1e9999",
        "2**3",
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(PCAError):
        parse_number(text)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_every_float_comes_back_from_its_digits(number):
    assert float_value(repr(number), ".") == float_value(f"{number:.18e}".replace(".", ","), ",") == number
    assert float(parse_number(repr(number))) == number
