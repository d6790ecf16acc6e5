from fractions import Fraction

import numpy as np
import sympy

from pcatheory import Covariance, Covector, Form, Table, Vector, datasets, exact, numeric


def test_a_numeric_frame_is_a_table_with_its_remarks():
    frame = numeric.pca(Table(np.array([[3, 5], [-3, -5]]), ("x", "t")), "minkowski", ddof=0)
    assert str(frame).splitlines() == [
        "Frame of 2 axes, for a form of signature (1, 1, 0)",
        "            axis 1  axis 2",
        "kind         space    time",
        "eigenvalue       0     -16",
        "share            0       1",
        "axes",
        "  x           1.25    0.75",
        "  t           0.75    1.25",
        "The time axis moves with velocity (0.6).",
    ]


def test_short_exact_values_are_shown_and_long_ones_are_named():
    assert "2√5/5" in str(exact.pca(Covariance([[5, 2], [2, 2]])))
    text = str(exact.pca(datasets.penguins()))
    assert "λ₁ ≈ 6.433e+5, a root of a polynomial of degree 4" in text
    assert len(text) < 1000


def test_integers_too_long_for_python_to_print_do_not_break_printing():
    rows = np.random.default_rng(0).integers(0, 9, (6, 4)).astype(object) * 10**900 + np.eye(6, 4, dtype=int)
    assert "λ₁ ≈" in str(exact.pca(rows))


def test_symbols_print_as_formulas_with_their_conditions():
    a, b = sympy.symbols("a b", positive=True)
    assert str(exact.pca(Covariance([[a, b], [b, a]]))).splitlines()[1:] == [
        "λ₁ = a + b",
        "  v₁ ∝ (1, 1), space",
        "λ₂ = a - b",
        "  v₂ ∝ (1, -1), space",
        "Provided that a - b ≥ 0.",
    ]


def test_ties_and_an_arbitrary_split_are_pointed_out(layer):
    text = str(layer.pca(Covariance(np.diag([1, 1, 0, 0])), "minkowski"))
    assert "Axes 1 to 2 tie" in text
    assert "one of many" in text


def test_a_large_frame_prints_briefly():
    text = str(numeric.pca(np.random.default_rng(0).normal(size=(30, 20_000))))
    assert len(text.splitlines()) < 25
    assert "19994 more axes are not shown" in text


def test_names_stay_text_in_a_notebook_and_a_terminal(layer):
    frame = layer.pca(Table(np.eye(2), ("<script>", "\x1b[31m")))
    assert "<table>" in frame._repr_html_()
    assert "&lt;script&gt;" in frame._repr_html_()
    assert "\x1b" not in str(frame)
    assert "\\input" not in Vector(["\\input{x}"])._repr_latex_()


def test_tensors_print_as_text_and_latex():
    assert str(Covariance([[2, 0.5], [0.5, 10]])) == "Covariance in V ⊗ V\n    2  0.5\n  0.5   10"
    assert repr(Form.minkowski(1, c=2)) == "Form.diagonal([1, -4])"
    assert Vector([Fraction(-1, 2), 1e-9])._repr_latex_() == (
        r"$\begin{pmatrix} -\frac{1}{2} \\ 1 \times 10^{-9} \end{pmatrix} \in V$"
    )
    assert (
        Covector([sympy.sqrt(2), 1])._repr_latex_() == r"$\begin{pmatrix} \sqrt{2} & 1 \end{pmatrix} \in V^*$"
    )
