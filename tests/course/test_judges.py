"""The judges accept whatever is mathematically right, and nothing else."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy

from pcatheory import Covariance
from pcatheory.course.judges import Part, Wrong, along, audited, chosen, equal, spans, tables, tried

ROOT = sympy.sqrt(5)


def feedback(judge, given, *arguments, **options):
    try:
        judge(Part("`x`", given), *arguments, **options)
    except Wrong as wrong:
        return str(wrong)
    return None


@pytest.mark.parametrize("given", [10 / 3, 3.33, 3.334, Fraction(10, 3), sympy.Rational(10, 3), [10 / 3]])
def test_a_number_may_be_exact_or_rounded(given):
    assert feedback(equal, given, Fraction(10, 3)) is None


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (3.3, "close, but not to 3 significant digits"),
        (3, "is not right."),
        (Fraction(333, 100), "is not right."),
        (-10 / 3, "is not right."),
        (10 / 3 + 1j, "is not right."),
        ("10/3", "holds text"),
        (float("nan"), "NaN"),
        (sympy.Symbol("a"), "should hold numbers"),
        (10**400, "should hold numbers"),
        ([10 / 3, 10 / 3], "should be one number"),
        ({10 / 3}, "curly brackets"),
        (..., "still to do"),
    ],
)
def test_a_wrong_number_is_told_why(given, words):
    assert words in feedback(equal, given, Fraction(10, 3))


@pytest.mark.parametrize("kind", [list, np.array, sympy.Matrix, pd.DataFrame, Covariance])
def test_a_matrix_may_come_in_any_container(kind):
    assert feedback(equal, kind([[2, 1], [1, 3]]), [[2, 1], [1, 3]]) is None
    assert "row 2, column 2" in feedback(equal, kind([[2, 1], [1, 4]]), [[2, 1], [1, 3]])


def test_a_number_may_be_rounded_to_an_integer_but_an_integer_must_be_exact():
    assert feedback(equal, [235, 1530], [235.46, 1526.1]) is None
    assert feedback(equal, 2, 2.003) is None
    assert feedback(equal, 237, 235.46)
    assert feedback(equal, 235, 236)


def test_an_exact_example_may_hold_a_long_decimal_but_no_rounded_root():
    assert Part("x", 0.123456789).exact() == sympy.Rational(123456789, 10**9)
    assert "looks rounded" in feedback(Part.exact, [1, 5**0.5], 2)


def test_nothing_is_broadcast():
    assert "should be a matrix of 2 rows and 2 columns" in feedback(equal, [1, 1], np.ones((2, 2)))
    assert "should be a list of 2 numbers" in feedback(equal, 1, [1, 1])
    assert "may be swapped" in feedback(equal, np.ones((2, 3)), np.ones((3, 2)))
    assert "rows of one length" in feedback(equal, [[1, 1], [1]], np.ones((2, 2)))


def test_a_small_entry_counts_beside_a_large_one():
    assert "number 2" in feedback(equal, [1e6, 0.3], [1e6, 0.5])
    assert feedback(along, [1e6, 0.3], [1e6, 0.5])


def test_a_known_mistake_is_named_and_the_solution_is_not():
    words = feedback(equal, 2.5, 3.75, {"another cause.": 7, "you divided by N.": 2.5})
    assert words == "`x` is not right. Likely cause: you divided by N."


@pytest.mark.parametrize("factor", [1, -1, 1e-20, 7j, ROOT])
def test_a_direction_has_any_scale_sign_or_phase(factor):
    assert feedback(along, [2 * factor, (ROOT - 1) * factor], [1, (ROOT - 1) / 2]) is None


@pytest.mark.parametrize("given", [[0, 0], [1, -1j], [1j, 1], [1, 0], [0, 1]])
def test_another_direction_is_wrong(given):
    assert feedback(along, given, [1, 1j])


def test_a_tie_takes_any_basis():
    plane = [[1, -1, 0], [1, 1, -2]]
    assert feedback(spans, [[0, 1e9, -1e9], [-0.707, 0, 0.707]], plane) is None
    assert feedback(spans, [sympy.Matrix([0, 1, -1]), sympy.Matrix([1, 0, -1])], plane) is None
    assert "not independent" in feedback(spans, [[1, -1, 0], [2, -2, 0]], plane)
    assert "too few" in feedback(spans, [[1, -1, 0]], plane)
    assert "too many" in feedback(spans, np.eye(3), plane)
    assert "not right" in feedback(spans, [[1, -1, 0], [1, 1, 1]], plane)


def test_a_float_that_stands_for_a_fraction_is_read_as_it():
    assert list(Part("x", [1 / 3, 0.1, 0.333, ROOT]).exact(4)) == [
        *map(sympy.Rational, ["1/3", "1/10", "333/1000"]),
        ROOT,
    ]


def test_a_conclusion_is_one_of_its_options():
    options = ("mass", {"bill": "Look at the loadings."})
    assert feedback(chosen, " Mass ", *options) is None
    assert "Look at the loadings." in feedback(chosen, "bill", *options)
    assert "one of 'bill', 'mass'" in feedback(chosen, "wing", *options)


def judge_mean(result, rows):
    equal(result, rows.mean(axis=0), {"it is a median.": np.median(rows, axis=0)})


def in_place(rows):
    mean = rows.mean(axis=0)
    rows -= mean
    return mean


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda rows: np.median(rows, axis=0), "it is a median"),
        (lambda rows: rows.mean(axis=0).round(3), "Round only at the end|is not right"),
        (lambda rows: rows[2] * 0 + rows.mean(axis=0), r"IndexError.*\n.*rows = \[\[[-\d]+\], \[[-\d]+\]\]$"),
        (lambda rows: None, "is None"),
        (in_place, "changed its input"),
    ],
)
def test_a_wrong_function_gets_its_cause_and_a_small_input(function, words):
    with pytest.raises(Wrong, match=words) as raised:
        tried(Part("x", function), ((rows,) for rows in tables()), judge_mean)
    assert "smallest failing input" in str(raised.value)


def test_a_right_function_passes():
    assert feedback(tried, lambda rows: sum(rows) / len(rows), [(t,) for t in tables()], judge_mean) is None


def test_an_audit_gives_a_student_the_cause_and_not_the_answer():
    def pca(rows):
        values, axes = np.linalg.eigh(np.atleast_2d(np.cov(rows.T, ddof=0)))
        return values[::-1], axes[:, ::-1]

    words = feedback(audited, pca, shapes=[(4, 2)])
    assert "divides by N" in words
    assert "smallest failing input" in words
    assert "ddof=0" not in words
    assert "expected" not in words
