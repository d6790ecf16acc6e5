"""A derivation passes if it shows the work under the given lines, in whatever notation, and only then."""

import json
import runpy
import tomllib
from pathlib import Path

import pytest

from pcatheory import PCAError
from pcatheory.course.judges import Part, Wrong, derives
from pcatheory.course.judges.chains import goal_of, is_unfinished, require_readable
from pcatheory.course.judges.chains.workings import Working

EXERCISES = Path(__file__).parents[2] / "exercises"
ANSWERS = tomllib.loads(Path(__file__).with_name("chains.toml").read_text(encoding="utf-8"))
PROVED = "Every step is proved."

GIVEN = "let A, B: matrix(n, n)\n"
TASK = (GIVEN, "tr((A B)^T)", "tr(B A)")

SCORES = "let Y: matrix(N, n)\nlet S = Y^T Y / N\nlet u: unit(n)\nlet λ: scalar\nassume S u = λ u\n"
VARIANCE = (SCORES, "norm(Y u)^2 / N", "λ")
CHAIN = "norm(Y u)^2 / N\n= (Y u)^T (Y u) / N\n= u^T Y^T Y u / N\n= u^T S u\n= λ u^T u\n= λ\n"
ROWS = r"""\frac{1}{N} \|Yu\|^2 &= \frac1N u^\top Y^\top Y u \\
&= u^\top S u \\
&= \lambda u^\top u \\
&= \lambda"""
PROSE = r"""Let $Y$ be an $N \times n$ matrix, and define $S = Y^\top Y / N$. Let $u \in \mathbb{R}^n$ be a
unit vector with $S u = \lambda u$. Then
"""
ALIGNED = f"\\begin{{align*}}\n{ROWS}\n\\end{{align*}}\n"


def said(text, *task, **options):
    try:
        return derives(Part("`x`", text), *task, **options)
    except Wrong as wrong:
        return str(wrong)


def test_a_derivation_may_be_spelled_freely_and_name_things():
    text = GIVEN + "let P = A B  # so ...\ntr((A*B)ᵀ) = tr(P')\n = tr(P)\n = tr(B·A)"
    assert derives(Part("x", text), *TASK, steps=2) == PROVED


def test_a_greek_letter_may_be_spelled_out():
    given = "let λ₁: scalar\n"
    assert derives(Part("x", given + "lambda_1 lambda₁ = λ_1^2"), given, "λ₁ λ₁", "λ₁²", steps=1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GIVEN + "tr(A B) = tr((B A)^T) = tr(B A)", "must start at"),
        (GIVEN + "tr((A B)^T) = tr(B^T A^T) = tr(A B)", "must end at"),
        (GIVEN + "tr((A B)^T) = tr(A B)\ntr(A^T B^T) = tr(B A)", "no break"),
        (GIVEN + "tr((A B)^T) = tr(A) tr(B) = tr(B A)", "line 2 of the text is false"),
        (GIVEN + "A B = B A\ntr((A B)^T) = tr(A B) = tr(B A)", "line 2 of the text is false"),
        (GIVEN + "tr((A B)^T) = tr(B A)", "at least 2 steps"),
        (GIVEN + "tr((A B)^T) = tr(B A) = tr(B A)", "at least 2 steps"),
        (GIVEN + "tr((A B)^T) = tr(A B) = tr((A B)^T) = tr(B A)", "at least 2 steps"),
        (GIVEN + "tr((A B)^T) <= tr(A B) = tr(B A)", "no step may be <="),
        (GIVEN + "assume A = B\ntr((A B)^T) = tr(A A) = tr(B A)", "Add no `assume`"),
        ("let n = 1\n" + GIVEN + "tr((A B)^T) = A B = tr(B A)", "already has a meaning"),
        ("let A, B: diagonal(n)\ntr((A B)^T) = tr(A B^T) = tr(B A)", "not one of the given lines"),
        (GIVEN + "tr((A B)^T) = tr(Q) = tr(B A)", "'Q' is unknown"),
        (GIVEN + "tr((A B)^T) = A_ii = tr(B A) for i < 1", "limited by a `for`"),
        ("tr((A B)^T)" + " = tr(B A)" * 41, "the limit is 40 steps"),
        (GIVEN, "must start at"),
        (3, "should be the derivation's text"),
    ],
)
def test_a_derivation_must_show_what_was_asked(text, words):
    assert words in said(text, *TASK, steps=2)


@pytest.mark.parametrize(
    "text",
    [
        SCORES + CHAIN,
        CHAIN,
        "let u: unit(n)\n" + CHAIN,
        "λ = λ u^T u = u^T S u = norm(Y u)^2 / N",
        "norm(Y u)^2 / N = u^T S u\nS u = λ u\nu^T S u = λ u^T u = λ",
        ALIGNED,
        ROWS,
        ROWS.replace("\\\\", "\n").replace("&", ""),
        PROSE + ALIGNED,
        SCORES + ALIGNED,
        SCORES + ROWS,
        f"# Solution\n\n$$\n\\begin{{aligned}}\n{ROWS}\n\\end{{aligned}}\n$$\n",
        f"\\documentclass{{article}}\n\\begin{{document}}\n% mine\n{PROSE}{ALIGNED}\\end{{document}}",
        r"""
            We show that $$\|Yu\|^2/N = \lambda.$$ Recall that $$(AB)^T = B^T A^T.$$

            So $$\|Yu\|^2/N = z^T z / N = u^T S u,$$ where $z = Yu$. Finally
            \[ u^T S u = \lambda \langle u, u \rangle = \lambda. \]
        """,
    ],
)
def test_a_chain_passes_however_it_is_written(text):
    assert said(text, *VARIANCE, steps=3, waypoints=["u^T S u"]) == PROVED


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            r"Assume that $A$ is symmetric. $$\mathrm{tr}((AB)^T) = \mathrm{tr}(B^T A) = \mathrm{tr}(BA)$$",
            "false",
        ),
        (r"Let $A = B$. Then $$\mathrm{tr}((AB)^T) = \mathrm{tr}(A^2) = \mathrm{tr}(BA)$$", "false"),
        (
            "<!-- assume A = B -->\n" + r"$$\mathrm{tr}((AB)^T) = \mathrm{tr}(A^2) = \mathrm{tr}(BA)$$",
            "false",
        ),
        ("assume A = B\n" + r"$$\mathrm{tr}((AB)^T) = \mathrm{tr}(A^2) = \mathrm{tr}(BA)$$", "Add no"),
        (r"Suppose that $$\mathrm{tr}((AB)^T) = \mathrm{tr}(AB) = \mathrm{tr}(BA).$$", "no chain"),
        (r"$$\mathrm{tr}((AB)^T) = \int f = \mathrm{tr}(AB) = \mathrm{tr}(BA)$$", "was not read"),
        (r"$$\mathrm{tr}((AB)^T) = \mathrm{tr}(AB) \approx \mathrm{tr}(BA)$$", "was not read"),
        (r"$$\mathrm{tr}((AB)^T) = \mathrm{tr}(AB) = \mathrm{tr}(BA)", "not closed"),
        (r"$$\mathrm{tr}((AB)^T) = \mathrm{tr}(AQ) = \mathrm{tr}(BA)$$", "'Q' is unknown"),
        (r"$$\mathrm{tr}((AB)^T) = AB = \mathrm{tr}(BA)$$", "shapes do not fit"),
    ],
)
def test_latex_earns_nothing_by_a_hypothesis_or_by_a_formula_that_is_not_read(text, words):
    assert words in said(text, *TASK, steps=2)


@pytest.mark.parametrize("command", ["\top", "\frac", "\begin", "\right", "\alpha", "\vec", "\nabla"])
def test_latex_in_a_string_that_is_not_raw_is_named(command):
    assert "raw string" in said(f"$$A^{command} = A$$", *TASK)


def test_a_tab_may_indent_a_line_and_a_comment_may_hold_anything():
    assert said("\ttr((A B)^T)  # or A^\top\n\t= tr(B A)", *TASK) == PROVED


NAMES = SCORES + "let x, y: vector(n)\nlet A, B: matrix(n, n)\nlet Z: complex matrix(n, n)"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("x", "x + 0"),
        ("x", "1 eye(n) x"),
        ("x", "2 x / 2"),
        ("x", "λ N x / (N λ)"),
        ("x", "x + y - y"),
        ("x", "(λ x^T)^T / λ"),
        ("x - y", "-(y - x)"),
        ("2 A (x - y)", "A (2 x - 2 y)"),
        ("(x x^T) y", "(x^T y) x"),
        ("<x, y>_A", "x^T (A y)"),
        ("A^-T", "(A^T)^-1"),
        ("A^2 B", "A (A ((B^-1)^-1))"),
        ("tr(A / N)", "1/N tr(A)"),
        ("(Z^H)^H", "Z"),
        ("sum_i x_i y_i", "sum_j y_j x_j"),
        ("norm(x - y)^2", "norm(y - x)^2"),
    ],
)
def test_lines_are_the_same_up_to_what_does_not_matter(first, second):
    working = Working(NAMES, first, second)
    assert working.leap.left == working.leap.right


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("A B", "B A"),
        ("x", "2 x"),
        ("x_1", "x_2"),
        ("A^T", "A^-1"),
        ("Z^H", "Z^T"),
        ("S", "Y^T Y / N"),
        ("S u", "λ u"),
        ("u^T u", "1"),
        ("(A B)^T", "B^T A^T"),
        ("A (x + y)", "A x + A y"),
        ("tr(A B)", "tr(B A)"),
        ("norm(x)^2", "x^T x"),
        ("sum_i sum_j A_ij x_i", "sum_i sum_j A_ij x_j"),
    ],
)
def test_a_law_or_a_given_fact_makes_another_line(first, second):
    working = Working(NAMES, first, second)
    assert working.leap.left != working.leap.right


@pytest.mark.parametrize(
    ("waypoints", "words"),
    [
        (["u^T (Y^T Y) u / N", r"\lambda \langle u, u \rangle"], PROVED),
        (["λ u^T u", "u^T S u"], "in order"),
        (["tr(S u u^T)"], "must pass through tr(S u u^T)"),
    ],
)
def test_waypoints_are_on_the_chain_in_order(waypoints, words):
    assert words in said(CHAIN, *VARIANCE, waypoints=waypoints)


def test_a_waypoint_on_a_detour_is_not_on_the_chain():
    assert "must pass through" in said("norm(Y u)^2 / N = λ = u^T S u = λ", *VARIANCE, waypoints=["u^T S u"])


def test_the_step_that_does_too_much_is_named():
    text = "norm(Y u)^2 / N\n= (Y u)^T (Y u) / N\n= u^T Y^T Y u / N\n= λ"
    assert said(text, *VARIANCE, steps=3).endswith("Split it.\nu^T Y^T Y u / N = λ")
    assert said(text, *VARIANCE, steps=3, may_leap=True) == PROVED
    assert "3 of the given facts, where a step may use 2" in said(text, *VARIANCE, facts=2)


def test_idle_factors_count_once():
    words = said("norm(Y u)^2 / N = λ u^T u = λ (u^T u)^2 = λ norm(u)^2 = λ", *VARIANCE, steps=3)
    assert "you have 2" in words
    assert words.endswith("does the most.\nnorm(Y u)^2 / N = λ u^T u")


@pytest.mark.parametrize(
    ("given", "left", "right", "count"),
    [
        (SCORES, "norm(Y u)^2", "u^T Y^T Y u", 0),
        (SCORES, "u^T S u", "λ", 2),
        ("let A: symmetric(n)\nlet Q: orthogonal(n)", "tr(Q A^T A Q^T)", "tr(A A)", 2),
        ("let S: covariance(n)\nlet a, u: eigenpair(S)", "S u", "a u", 1),
        ("let S: covariance(n)\nlet Q, Λ: eigendecomposition(S)", "S Q", "Q Λ", 1),
        ("let X: matrix(m, n)\nlet U, Σ, V: svd(X)", "X V", "U Σ", 1),
        (GIVEN + "let P = A B", "A P", "A A B", 0),
        (GIVEN + "let P = A B", "tr(P)", "tr(B A)", 1),
    ],
)
def test_a_step_uses_the_facts_that_it_is_false_without(given, left, right, count):
    working = Working(given, left, right)
    assert len(working.facts(working.leap)) == count


@pytest.mark.parametrize("solution", [SCORES + CHAIN, PROSE + ALIGNED, SCORES + ROWS])
def test_a_goal_takes_any_honest_answer_and_no_leap(solution):
    goal = json.loads(json.dumps(goal_of(solution)))
    assert (goal["steps"], goal["relation"], goal["may_leap"]) == (3, "=", False)
    assert [said(text, **goal) for text in (CHAIN, ALIGNED, solution)] == [PROVED] * 3
    assert "does too much" in said("norm(Y u)^2 / N = λ = λ u^T u = λ (u^T u)^2 = λ", **goal)


def test_a_goal_holds_nothing_of_the_way():
    solution = SCORES + "let z = Y u  # secret\nnorm(z)^2 = z^T z\nnorm(Y u)^2 / N = z^T z / N = u^T S u = λ"
    assert goal_of(solution, waypoints=[r"$u^\top Su$"], steps=3) == {
        "given": SCORES.strip(),
        "start": "‖Y u‖^2 / N",
        "end": "λ",
        "waypoints": ["u^T S u"],
        "steps": 3,
        "relation": "=",
        "facts": 3,
        "may_leap": False,
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "solution",
    [
        "let x, y: vector(n)\n2 x^T y = x^T x + y^T y - norm(x - y)^2 <= x^T x + y^T y",
        "let x_1, ..., x_N: vector(d)\nlet m = 1/N sum_i x_i\nsum_i (x_i - m) = sum_i x_i - N m = 0",
        "let A, B: symmetric(n)\n(A B)^T = B A = (B A + B^T A) / 2",
        "let x: random vector(d)\nlet a: vector(d)\nVar(a^T x) = E[(a^T x - a^T E[x])^2] = a^T Cov(x) a",
        r"""Let $x_1, \dots, x_N \in \mathbb{R}^d$ have the mean $\bar x = \frac1N \sum_i x_i$. Then
        $$\sum_i \|x_i - \bar x\|^2 = \sum_i x_i^T x_i - 2 \bar x^T \sum_i x_i + N \bar x^T \bar x
        = \sum_i \|x_i\|^2 - N \|\bar x\|^2.$$""",
        r"""Let $X \in \mathbb{R}^{n \times d}$ and $y \in \mathbb{R}^n$.
        Define $w^* = (X^T X)^{-1} X^T y$.
        Then $$X^T (y - X w^*) = X^T y - X^T X w^* = X^T y - X^T X (X^T X)^{-1} X^T y = 0.$$""",
        r"""Define $L(w) = \|Xw - y\|^2$. Then
        $$\nabla_w L = \nabla_w (w^T X^T X w - 2 y^T X w) = 2 X^T X w - 2 X^T y = 2 X^T (Xw - y).$$""",
        r"""Let $S_W$ and $S_B$ be symmetric $d \times d$ matrices. Then
        $$(S_W S_B)^T = S_B^T S_W^T = S_B S_W.$$""",
        r"""Let $X = U \Sigma V^T$ be the SVD of $X$. Then
        $$X^T X = V \Sigma^T U^T U \Sigma V^T = V \Sigma^T \Sigma V^T.$$""",
        r"For square matrices $A$ and $B$, $$(I + AB) A = A + ABA = A (I + BA).$$",
    ],
)
def test_a_solution_meets_its_own_goal(solution):
    assert said(solution, **goal_of(solution)) == PROVED


@pytest.mark.parametrize(
    ("solution", "options", "words"),
    [
        (SCORES, {}, "no chain"),
        ("It is $x$.", {}, "no chain"),
        (None, {}, "should be the derivation's text"),
        (GIVEN + "A B = B A", {}, "is false"),
        (SCORES + CHAIN, {"waypoints": ["u^T ("]}, "waypoint 'u^T (' cannot be read"),
        (SCORES + CHAIN, {"waypoints": ["S u"]}, "waypoint 'S u' cannot be read"),
        (SCORES + CHAIN, {"waypoints": [r"\int u"]}, "cannot be read"),
        (SCORES + CHAIN, {"waypoints": ["tr(S)"]}, "must pass through tr(S)"),
        (SCORES + CHAIN, {"waypoints": "u^T S u"}, "a list of expressions"),
        (SCORES + CHAIN, {"steps": 6}, "only 5 of its own count"),
        (SCORES + CHAIN, {"steps": 0}, "whole number"),
    ],
)
def test_a_goal_that_cannot_be_set_is_refused(solution, options, words):
    with pytest.raises(PCAError) as error:
        goal_of(solution, **options)
    assert words in str(error.value)


def test_a_fault_of_the_exercise_is_not_blamed_on_the_student():
    with pytest.raises(PCAError, match="'C' is unknown"):
        derives(Part("x", "A = A"), GIVEN, "A", "C")


@pytest.mark.parametrize(
    "text",
    [
        "a\n  = ...  # here\n  = b",
        "a = … = b",
        "...",
        r"$$a = \cdots = b$$",
        r"a &= \ldots \\",
        r"a \le \dots \le b",
    ],
)
def test_a_gap_is_not_attempted(text):
    assert is_unfinished(text)
    with pytest.raises(NotImplementedError):
        derives(Part("x", text), *TASK)


@pytest.mark.parametrize(
    "text",
    [
        "let x_1, ..., x_N: vector(d)",
        "a = b  # = ...",
        r"Let $a_1 \ge \dots \ge a_n$. Well... $$X = [x_1, \dots, x_N]$$",
    ],
)
def test_other_dots_are_no_gap(text):
    assert not is_unfinished(text)


@pytest.mark.parametrize("text", ["A B = B A", SCORES + CHAIN, ROWS, PROSE + ALIGNED, "$$AB = BA$$"])
def test_to_be_readable_a_derivation_need_not_be_right(text):
    assert require_readable(Part("x", text)) is None


@pytest.mark.parametrize("text", ["", GIVEN, "A B = (", "It is $x$.", r"$$\int f = 1$$", "$$A^\top = A$$", 3])
def test_what_is_no_derivation_is_not_readable(text):
    with pytest.raises(Wrong):
        require_readable(Part("x", text))


def answers(kind):
    cases = [(name, text) for name, texts in ANSWERS.items() for text in texts[kind]]
    return pytest.mark.parametrize(("name", "text"), cases, ids=[name for name, _ in cases])


def check_of(name):
    [file] = EXERCISES.glob(f"*/{name}/check.py")
    return runpy.run_path(str(file))["check"]


@pytest.mark.slow
@answers("honest")
def test_an_honest_answer_by_another_route_passes(name, text):
    assert check_of(name)(Part("x", text)) == PROVED


@pytest.mark.slow
@answers("padded")
def test_a_padded_answer_fails(name, text):
    with pytest.raises(Wrong, match="show the work"):
        check_of(name)(Part("x", text))
