"""One typed number."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import I

from pcatheory._support.errors import PCAError
from pcatheory.reading.formulas import parse_expression
from pcatheory.reading.numerals import float_value, parse_number
from pcatheory.testing.conventions.figures import read_figures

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


def accepts(read, text):
    try:
        read(text)
    except PCAError:
        return False
    return True


@pytest.mark.parametrize(
    ("text", "in_a_flag", "in_a_formula", "as_a_figure"),
    [
        ("12", True, True, True),
        ("1.5e-3", True, True, True),
        (".5E+3", True, True, True),
        ("1e−3", True, True, True),
        ("1.", True, False, True),
        ("1.e3", True, False, True),
        ("007", True, True, False),
        ("1e0001", True, True, False),
        ("١٢", True, False, False),
        ("½", False, True, False),
        ("1.2.3", False, False, False),
        (".", False, False, False),
        pytest.param("0." + "1" * 299, True, False, True, id="299 decimals"),
        pytest.param("0." + "1" * 300, True, False, False, id="300 decimals"),
    ],
)
def test_each_reader_narrows_the_one_grammar_in_its_own_way(text, in_a_flag, in_a_formula, as_a_figure):
    found = [accepts(read, text) for read in (parse_number, parse_expression, read_figures)]
    assert found == [in_a_flag, in_a_formula, as_a_figure]
