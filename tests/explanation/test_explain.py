import html
import re
from xml.etree import ElementTree

import pandas as pd
import pytest
import sympy
from hypothesis import given, settings

from pcatheory import Covariance, Form, PCAError, datasets, exact, explain
from pcatheory.explanation.document import Coefficient, Formula, Prose, tokens
from tests.support.planted import problems

a, b, c = sympy.symbols("a b c", real=True)
CUBIC = Covariance([[7, 2, 1], [2, 5, 3], [1, 3, 4]])


def formulas(explanation):
    for section in explanation._sections:
        for block in section.blocks:
            pieces = block.pieces if isinstance(block, Prose) else [block]
            yield from (piece for piece in pieces if isinstance(piece, Formula))


def stated(explanation):
    """Each left side with the last value that it is said to equal exactly."""
    found = {}
    for formula in formulas(explanation):
        name = None
        for piece in formula.pieces:
            if isinstance(piece, str):
                name = name if name and ";" not in piece else piece.split(";")[-1].split("=")[0].strip()
                is_exact = "≈" not in piece
            elif name and is_exact and not isinstance(piece, Coefficient):
                found[name] = piece
    return found


def is_zero(matrix):
    return matrix.expand().is_zero_matrix


@settings(max_examples=25)
@given(problems(units=False))
@pytest.mark.slow
def test_every_stated_value_is_true_of_the_planted_problem(planted):
    explanation = explain(planted.rows, planted.form, ddof=0)
    said, s, g = stated(explanation), planted.covariance, planted.form
    assert (said["S"], said["G"], said["C"]) == (s, g, (s * g).expand())
    assert said["m"] == planted.mean
    for k, (eigenvalue, kind) in enumerate(zip(planted.eigenvalues, planted.kinds, strict=True)):
        n = "₁₂₃₄₅₆"[k]
        v = said[f"v{n}"]
        assert v == explanation.frame.directions[:, k]
        for vector in (v, said.get(f"u{n}", v), said.get(f"w{n}", v)):
            assert not is_zero(vector)
            assert is_zero(s * g * vector - eigenvalue * vector)
        assert is_zero(said[f"C v{n}"] - eigenvalue * v)
        assert is_zero(said.get(f"C − λ{n} I", s * g - eigenvalue * s**0) - s * g + eigenvalue * s**0)
        assert is_zero(g * v) if kind == "kernel" else said[f"⟨v{n}, v{n}⟩"] == (v.H * g * v).expand()[0]
    assert "FAILS" not in explanation.text()


@settings(max_examples=4)
@given(problems(light=True, units=False))
def test_the_failure_is_shown_by_a_jordan_chain(planted):
    assert_shows_a_jordan_chain(planted)


@pytest.mark.slow
@settings(max_examples=15)
@given(problems(light=True, units=False))
def test_the_failure_is_shown_by_a_jordan_chain_in_many_cases(planted):
    assert_shows_a_jordan_chain(planted)


def assert_shows_a_jordan_chain(planted):
    explanation = explain(planted.rows, planted.form, ddof=0)
    said, s, g = stated(explanation), planted.covariance, planted.form
    assert explanation.frame is None
    assert (said["rank S G"], said["rank S G S"]) == ((s * g).expand().rank(), (s * g * s).expand().rank())
    assert is_zero(s * g * said["u"] - said["w"])
    assert is_zero(s * g * said["w"])
    assert not is_zero(g * said["w"])


def test_the_steps_come_in_the_teachers_order():
    text = explain([[1, 2], [3, 3], [5, 7]]).text()
    steps = [
        "m = (1/N) Σᵢ xᵢ = (1/3) (9, 12) = (3, 4)",
        "divide by d = N - 1 = 2",
        "C = S G = ⎡4  5⎤",
        "λ² - 11λ + 3",
        "λ₂ = 11/2 - √109/2 ≈ 0.279847",
        "R = [1  3/10 - √109/10]",
        "v₁ = (-3 + √109, 10)",
        "e₁ = (1/√(218 - 6√109))v₁ ≈ (0.596931, 0.802293)",
        "a certificate for this one problem",
    ]
    assert sorted(steps, key=text.index) == steps


@pytest.mark.parametrize(
    ("arguments", "options", "lines"),
    [
        (
            [Covariance([[2, 1, 1], [1, 2, 1], [1, 1, 2]])],
            {},
            ["(λ - 4) (λ - 1)²", "λ₂ = λ₃ = 1", "w₃ = u₃ - (1/2)u₂ = (-1/2, -1/2, 1)", "Axes 2 to 3 tie"],
        ),
        (
            [Covariance([[0, 0], [0, 0]]), [[0, 1], [1, 0]]],
            {},
            ["w₁ = u₁ + u₂ = (1, 1)", "⟨v₂, v₂⟩ = -2, so it is time-like", "one of many"],
        ),
        (
            [Covariance([[1, 1], [1, 2]]), Form.diagonal([1, 0])],
            {},
            ["v₁ = (1, 1)", "G v₂ = 0", "kernel 0 1 0"],
        ),
        ([Covariance([[2, 1], [1, 1]]), "minkowski"], {}, ["β = 3/2 - √5/2 ≈ 0.381966"]),
        ([Covariance([[1, -1j], [1j, 2]]), [[2, 1j], [-1j, 2]]], {}, ["uᴴ G v", "v₁ = (-i, 2)"]),
        ([[[0], [3], [9]]], {"weights": [2, 4, 0]}, ["N = 2", "w = (2, 4)", "W - Σᵢ wᵢ² / W = 8/3", "[9/2]"]),
        ([[[1], [3]]], {"center": False, "ddof": 0}, ["so m = 0", "d = N = 2", "(1/2) [10] = [5]"]),
        ([CUBIC], {}, ["λ³ - 16λ² + 69λ - 68", "p₁(λ) = λ² - 9λ + 11", "λ₁ ≈ 9.47531"]),
        ([Covariance([[a, b], [b, c]])], {}, ["λ² - (a + c)λ + a·c - b²", "provided that: a + c > 0"]),
        ([Covariance([[1, a], [a, 1]])], {"assume": [a < 0]}, ["λ₁ = 1 - a", "v₁ = (1, -1)"]),
        ([datasets.katrina(), Form.minkowski(2, c=299_792_458)], {}, ["β ≈ (-2.08458, 2.15008)"]),
    ],
)
def test_each_kind_of_problem_gets_its_own_steps(arguments, options, lines):
    explanation = explain(*arguments, **options)
    text = " ".join(explanation.text().split())
    assert [line for line in lines if line not in text] == []
    assert explanation.frame.eigenvalues == exact.pca(*arguments, **options).eigenvalues
    body = explanation.latex(standalone=False)
    assert body.replace("–", "").isascii()
    assert body in explanation.latex()
    assert explanation.markdown().count("$") % 2 == 0
    page = ElementTree.fromstring(
        re.sub(r"&[A-Za-z]{3,};", lambda m: html.unescape(m[0]), explanation.html())
    )
    assert len(page.findall("h3")) == body.count(r"\subsection") == explanation.markdown().count("### ")


def test_a_rounded_value_is_never_called_equal():
    explanation = explain(datasets.penguins(), "standardized")
    relations = []
    for formula in formulas(explanation):
        for place, piece in enumerate(formula.pieces):
            if Formula((piece,)).is_rounded:
                relations += re.findall(
                    "[=≈]", "".join(p for p in formula.pieces[:place] if isinstance(p, str))
                )[-1:]
    assert len(relations) > 10
    assert set(relations) == {"≈"}
    assert stated(explanation)["S"] == exact.covariance(datasets.penguins()).matrix


def test_the_formats_set_one_formula():
    explanation = explain(Covariance([[2, 1], [1, 1]]), "minkowski")
    matrix = r"C = S G = \begin{pmatrix}2 & -1\\1 & -1\end{pmatrix}"
    assert rf"\[ {matrix} \]" in explanation.latex()
    assert f"$$\n{matrix}\n$$" in explanation._repr_markdown_()
    assert r"\langle u , v \rangle = u^{\mathsf{T}} G v" in explanation.latex()
    assert "<msup><mi>u</mi><mi>T</mi></msup>" in explanation._repr_html_()
    assert [*tokens("wᵢ² det")] == [("w", "i", "2"), ("det", "", "")]


def test_names_stay_text():
    name = "<b>$x_1$ {} \\input{a} *\x1b[2J"
    odd = sympy.Symbol("<i>\\input{b}", positive=True)
    explanation = explain(pd.DataFrame({name: [odd, 0], "y": [0, 0]}))
    assert "<b>$x_1$ {} \\input{a} *\\x1b[2J" in explanation.text()
    assert not re.search("<[bi]>", explanation.html())
    assert not re.search(r"\\input|\$x_1|<b>|\x1b", explanation.latex() + explanation.markdown())


@pytest.mark.parametrize("data", [datasets.elnino(), Covariance(sympy.eye(12))])
def test_a_problem_too_large_to_read_is_refused(data):
    with pytest.raises(PCAError, match="room for 8 coordinates, and the data have 12"):
        explain(data)
