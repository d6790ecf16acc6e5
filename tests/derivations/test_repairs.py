"""What a refuted step would need, and the small edit that would mend it."""

import pytest

from pcatheory import derivations

SQUARE = "let A, B: matrix(n, n)\nlet x, y: vector(n)\n"
TABLE = "let X: matrix(N, d)\n"


def last(text):
    step = derivations.check(text).steps[-1]
    assert step.verdict == "refuted"
    return step


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        (SQUARE + "x^T A y = y^T A x", ["A is symmetric"]),
        (SQUARE + "(A + B)^2 = A^2 + 2 A B + B^2", ["A and B are commuting"]),
        (SQUARE + "assume A x = 0\nx = 0", ["A is invertible"]),
        (SQUARE + "(x x^T)^2 = x x^T", ["x is a unit vector"]),
        (SQUARE + "(A B)^T = B A", ["A is symmetric", "B is symmetric"]),
        (TABLE + "X^T (eye(N) - ones(N, N) / N) X = X^T X", ["X is centered"]),
        ("let W: orthonormal(n, k)\nassume k < n\nW W^T = eye(n)", ["W is square"]),
        ("let x: random vector(n)\nCov(x) = E[x x^T]", ["x is centered"]),
        ("let x_1, ..., x_N: vector(d)\nlet c: vector(d)\nsum_i (x_i + c) = N c", ["x_i is centered"]),
        (SQUARE + "tr(A B) = tr(A) tr(B)", []),
        ("1 = 2", []),
    ],
)
def test_a_refuted_step_has_the_weakest_usual_hypotheses_that_prove_it(text, needs):
    step = last(text)
    assert step.needs == needs
    assert ("It would hold if" in step.detail) == bool(needs)


@pytest.mark.parametrize(
    ("step", "change", "edit"),
    [
        ("(A x)^T y = x^T A y", "one more transpose", "(A x)^T y = x^T A^T y"),
        ("(A^T B)^T = B^T A^T", "one transpose less", "(A^T B)^T = B^T A"),
        ("(A B)^-1 = A^-1 B^-1", "another order", "(A B)^-1 = B^-1 A^-1"),
        ("‖x - y‖^2 = x^T x + 2 x^T y + y^T y", "another sign", "‖x - y‖^2 = x^T x - 2 x^T y + y^T y"),
        ("grad(x^T x, x) = x", "another factor", "grad(x^T x, x) = 2 x"),
        ("grad(2 x^T x, x) = 2 x", "another factor", "grad(2 x^T x, x) = 4 x"),
        ("tr(eye(n) + A) = 1 + tr(A)", "another factor", "tr(eye(n) + A) = n + tr(A)"),
        ("‖x‖^2 + ‖y‖^2 <= 2 x^T y", "the other direction", "‖x‖^2 + ‖y‖^2 >= 2 x^T y"),
    ],
)
def test_one_small_edit_is_named_and_is_proved(step, change, edit):
    found = last(SQUARE + step)
    assert found.edit == edit
    assert f"It would hold with {change}: {found.edit}" in found.detail
    assert derivations.check(SQUARE + found.edit).verdict == "proved"


@pytest.mark.parametrize("step", ["tr(A B) = tr(A) tr(B)", "x^T x <= 1", "A^T = A"])
def test_no_edit_is_made_up(step):
    assert last(SQUARE + step).edit is None


def test_a_step_that_is_not_refuted_needs_nothing():
    [step] = derivations.check(SQUARE + "x^T y = y^T x").steps
    assert (step.needs, step.edit) == ([], None)


def test_no_hypothesis_is_offered_that_only_zero_meets():
    [step] = derivations.check("let A: matrix(n, n)\nassume A^T = -A\nA A = A").steps
    assert (step.verdict, step.needs) == ("refuted", [])
