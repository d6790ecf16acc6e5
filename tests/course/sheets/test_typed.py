import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcatheory import PCAError
from pcatheory.course.sheets.typed import read_answer

ROOT = 5**0.5
READINGS = [
    (
        0.75,
        [
            "3/4",
            "¾",
            ".75",
            "0.750",
            "75%",
            "75 %",
            "= 3/4",
            "≈ 0.75",
            "3/4.",
            "7.5e-1",
            "(3/4)",
            "3 / 4",
            "ρ = 3/4",
        ],
    ),
    (-2, ["-2", "−2", "–2", "—2", "- 2", "-2.", "2i^2", "-2²/2", "sqrt(-4) i"]),
    (
        2 / ROOT,
        [
            "2/sqrt(5)",
            "2/√5",
            "2√5/5",
            "2*sqrt(5)/5",
            "2 Sqrt(5) / 5",
            "2/sqrt5",
            "2·5^(-1/2)",
            "2/√(5)",
            "2/5**(1/2)",
        ],
    ),
    (1 - 2j, ["1-2i", "1 − 2 i", "1-2j", "1 - 2*I", "1-i2", "1 -2i", "1 - i√4", "1 - isqrt(4)"]),
    (
        [1, -2],
        [
            "(1, -2)",
            "[1,-2]",
            "1, -2",
            "1 -2",
            "[1 -2]",
            "[1; -2]",
            "1; -2",
            "{1, -2}",
            "⟨1, −2⟩",
            "<1,-2>",
            "(1, -2)^T",
            "[1 -2]'",
            "(1, -2)ᵀ",
            "[[1], [-2]]",
            "[[1, -2]]",
            "1 and -2",
            "λ₁ = 1, λ₂ = -2",
            "l1=1; l2=-2",
            "a=1 b=-2",
            "a = 1 and b = -2",
            "v = (1, -2)",
            "1\n-2",
            "-(-1, 2)",
            "(2, -4)/2",
            "1/2 (2, -4)",
            "1/2 [2 -4]",
            "(1/2)*(2, -4)",
            "(1, 0) + (0, -2)",
            "(3 - 2 -2)",
            "[ 1. -2.]",
        ],
    ),
    ([1 / ROOT, 2j / ROOT], ["(1, 2i)/sqrt(5)", "1/√5 (1, 2i)", "[1/sqrt(5) 2i/sqrt(5)]", "[1, -2i]^H / √5"]),
    ([1, 1 + 2j], ["(1, 1+2i)", "[1 1+2i]", "[1 1 + 2i]", "[1; 1 + 2i]", "(1, 1 +2i)"]),
    (
        [[1, -2], [3, 4]],
        [
            "[[1, -2], [3, 4]]",
            "((1,-2),(3,4))",
            "[(1, -2), (3, 4)]",
            "[1 -2; 3 4]",
            "[1, -2; 3, 4]",
            "(1 -2; 3 4)",
            "1 -2\n3 4",
            "[1 -2]\n[3 4]",
            "[[1, -2],\n[3, 4]]",
            "[[ 1 -2]\n[ 3  4]]",
            "[[1 -2] [3 4]]",
            "{{1,-2},{3,4}}",
            "1/3 [[3, -6], [9, 12]]",
            "1/3 [3 -6; 9 12]",
            "[[1, 3], [-2, 4]]^T",
            "[\n[1, -2],\n[3, 4]\n]",
            "[1, -2], [3, 4]",
            "[1 -2; 3 4];",
            "[[1, -2], [3, 4],]",
        ],
    ),
]


@pytest.mark.parametrize(("value", "text"), [(value, text) for value, texts in READINGS for text in texts])
def test_what_students_type_is_read(value, text):
    np.testing.assert_allclose(read_answer(text, np.shape(value)), value, atol=1e-14)


@pytest.mark.parametrize(
    "text",
    [
        "1 - 2t",
        "1-2*t",
        "−2 t + 1",
        "f(t) = 1 - 2t",
        "(2 - 4t)/2",
        "(1, -2)",
        "1 -2t",
        "1 - sqrt(4)t",
        "-2(t - 1/2)",
    ],
)
def test_a_polynomial_is_a_formula_or_its_coefficients(text):
    np.testing.assert_allclose(read_answer(text, (2,), is_polynomial=True), [1, -2])


@pytest.mark.parametrize("text", ["1 + t^2", "1 + t + t(t - 1)", "1/t", "sqrt(t)", "1 + 2x", "(1, t)"])
def test_other_functions_are_refused(text):
    with pytest.raises(PCAError, match="Write a polynomial"):
        read_answer(text, (2,), is_polynomial=True)


@pytest.mark.parametrize(
    ("text", "shape", "cause"),
    [
        ("0,75", (), "comma marks decimals"),
        ("(0,5; 1,5)", (2,), "comma marks decimals"),
        ("(0,5, 1)", (2,), "comma marks decimals"),
        ("[1,5 2; 2 3,5]", (2, 2), "comma marks decimals"),
        ("1 1/2", (), "two numbers need a sign"),
        ("1/2i", (), "unclear where the divisor ends: use brackets"),
        ("3/4 = 0.75", (), "only the result"),
        ("1 + x = 5", (), "only the result"),
        (r"\frac{1}{2}", (), "LaTeX is not read"),
        ("(1, 2", (2,), "no partner"),
        ("(1, 2]", (2,), "no partner"),
        ("1) + (2", (), "no partner"),
        ("1 +", (), "not expected"),
        ("(1, 2, 3)", (2,), r"it has 3 entries. Write 2 numbers, as in \(a, b\)"),
        ("(1 - 2)", (2,), "it is one number"),
        ("(1, 2, 3, 4)", (2, 2), "row by row"),
        ("[1 2; 3]", (2, 2), "rows differ"),
        ("(1, 2) + 1", (2,), "differ in shape"),
        ("[[1, 0], [0, 1]] [[1, 2], [3, 4]]", (2, 2), "multiply products out"),
        ("1/0", (), "divides by 0"),
        ("0^-1", (), "divides by 0"),
        ("9^(9^(9^9))", (), "too large"),
        ("1e99", (), "too large"),
        ("(1e-99, 0)", (2,), "too small"),
        ("det([[1, 2], [3, 4]])", (), "only function"),
        ("(1, ..., 3)", (3,), "it holds dots"),
        ("nan", (), "'nan' is not a number"),
        ("open('x', 'w')", (), "not expected"),
        ("?", (), "not part of the notation"),
        ("1\x000\x00", (), "control character"),
        ("(" * 100 + "1" + ")" * 100, (), "nested past the limit"),
        ("1+" * 200 + "1", (), "limit of 300"),
    ],
)
def test_a_refusal_names_its_cause(text, shape, cause):
    with pytest.raises(PCAError, match=cause):
        read_answer(text, shape)


WORDS = [*"()[],; \n+-*/^.'√it%=<|²0129", "sqrt", "1e29", "(1, 2)", "[[1, 2], [3, 4]]", "^T", "[[1], [2]]"]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(WORDS), max_size=12).map("".join),
    st.sampled_from([(), (2,), (2, 2)]),
    st.booleans(),
)
def test_any_text_gives_finite_numbers_or_a_refusal(text, shape, is_polynomial):
    try:
        value = read_answer(text, shape, is_polynomial=is_polynomial and shape == (2,))
    except PCAError:
        return
    assert value.shape == shape
    assert np.isfinite(value).all()
