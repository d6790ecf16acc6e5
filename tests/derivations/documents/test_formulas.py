"""Formulas as authors write them, and what each is read as."""

import pytest

from tests.derivations.documents.reading import read, statements, understood, verdicts

NAMES = r"Let $A, B \in \mathbb{R}^{n \times n}$, $x, y \in \mathbb{R}^n$ and $t \in \mathbb{R}$. "
COMPLEX = r"Let $A \in \mathbb{C}^{n \times n}$, $x, y \in \mathbb{C}^n$ and $z \in \mathbb{C}$. "
SPELLINGS = {
    "A^T": [
        "A^T",
        r"A^\top",
        r"A^{\intercal}",
        r"A^\mathsf{T}",
        r"{A}^{\rm T}",
        r"A^{\text{T}}",
        "A^t",
        "A'",
        "Aᵀ",
        "{}^t A",
        r"\prescript{\top}{}{A}",
    ],
    "(A^-1)^T": ["A^{-T}", r"A^{-\top}", "{A^{-1}}^T", "A⁻ᵀ"],
    "A B^T": ["{AB}^T", r"A\,{}^{t}\!B", "A{}^tB", r"A\,B^T", r"A \cdot B^T", r"\boxed{AB^T}"],
    "‖x‖^2": [
        r"\|x\|^2",
        r"\lVert x \rVert_2^2",
        r"\left\| x \right\|^2_2",
        "||x||^2",
        r"\norm{x}^2",
        "|x|^2",
    ],
    "‖A‖": [r"\|A\|_F", r"\|A\|_{\mathrm{F}}", r"\|A\|_{\text{Fro}}"],
    "‖x‖_A^2": [r"\|x\|_A^2", r"\|x\|^2_{A}"],
    "tr(A B)": [
        r"\operatorname{tr}(AB)",
        r"\mathrm{Tr}[AB]",
        r"\text{trace}\{AB\}",
        r"{\rm Tr}\, AB",
        "tr(AB)",
    ],
    "det(A) det(B)": [
        r"\det A \det B",
        r"\det(A)\det(B)",
        r"|A|\,|B|",
        "|A||B|",
        r"\lvert A\rvert\lvert B\rvert",
    ],
    "⟨x, y⟩": [r"\langle x, y \rangle", r"\left< x, y \right>", r"x \cdot y", r"\braket{x}{y}"],
    "(1 / 2) x": [r"\frac12 x", r"\tfrac{1}{2}x", r"\dfrac 1 2 \, x"],
    "sum_{i=1}^n x_i^2": [r"\sum_{i=1}^n x_i^2", r"\sum\limits_{i=1}^{n} x^2_i"],
    "grad(x^T A x, x)": [r"\nabla_x (x^T A x)", r"\frac{\partial}{\partial x} x^T A x", r"\pdv{(x^TAx)}{x}"],
    "cosh(t) x + sinh(2 t) y": [r"\cosh t\, x + \sinh 2t\, y", r"\cosh(t) x + \sinh(2t) y"],
    "log(det(A))": [r"\log\det A", r"\log |A|", r"\operatorname{log\,det} A"],
    "exp(-t)": ["e^{-t}", r"\mathrm{e}^{-t}", r"\exp(-t)"],
    "[[A, x], [y^T, t]]": [
        r"\begin{pmatrix} A & x \\ y^T & t \end{pmatrix}",
        r"\left[\begin{array}{cc} A & x \\ y^T & t \end{array}\right]",
    ],
    "[t, 1]": ["(t, 1)^T", "(t, 1)"],
    "A + eye(n)": ["A + I", "A + I_n", r"A + \mathbf{I}_{n \times n}", r"A + \mathrm{Id}"],
    "A ones(n, 1)": [r"A\mathbf{1}", r"A \mathbf{1}_n", "A 1_n"],
    "A_{i,j}": ["A_{ij}", "a_{ij}", "A_{i,j}"],
    "(A^T)_{i,j}": ["A^T_{ij}"],
}
COMPLEX_SPELLINGS = {
    "A^H x": ["A^H x", r"A^\dagger x", "A^* x", r"A^{\ast} x", r"A^\mathsf{H} x", r"A^\dag \ket{x}"],
    "conj(z)": [r"\bar z", r"\overline{z}"],
    "Re(x^H y)": [r"\operatorname{Re}(x^H y)", r"\Re\{x^H y\}"],
    "⟨x, A y⟩": [r"\langle x | A | y \rangle", r"\mel{x}{A}{y}"],
    "x y^H": [r"|x\rangle\langle y|", r"\dyad{x}{y}"],
    "i z": ["iz", r"\mathrm{i} z", "jz"],
}


@pytest.mark.parametrize(
    ("names", "latex", "expected"),
    [
        (names, latex, expected)
        for names, table in ((NAMES, SPELLINGS), (COMPLEX, COMPLEX_SPELLINGS))
        for expected, spellings in table.items()
        for latex in spellings
    ],
)
def test_each_spelling_is_read_as_the_same_expression(names, latex, expected):
    assert statements(f"{names} Then $$0 = {latex}$$") == [f"0 = {expected}"]


@pytest.mark.parametrize(
    "display",
    [
        "\\[ (AB)^T\n= B^T A^T\n= (AB)^T . \\]",
        (
            "\\begin{align} (AB)^T \\label{a}\n&= B^T A^T \\nonumber \\\\[2pt]"
            "\n&= (AB)^T, \\tag{$*$} \\end{align}"
        ),
        "\\begin{eqnarray*} (AB)^T\n&=& B^T A^T \\\\\n&=& (AB)^T \\end{eqnarray*}",
        (
            "\\begin{equation}\\begin{split} &(AB)^T \\\\\n&\\quad = B^T A^T \\\\"
            "\n&\\quad = (AB)^T\\end{split}\\end{equation}"
        ),
        (
            "\\begin{align*} (AB)^T\n&= B^T A^T && \\text{(since $A = B$)} \\\\"
            "\n&= (AB)^T && A = B \\end{align*}"
        ),
        (
            "\\begin{align*} (AB)^T\n&= B^T A^T \\quad (\\text{by } A = B) \\\\"
            "\n&= (AB)^T \\qquad (3) \\end{align*}"
        ),
        "\\begin{multline*} (AB)^T\n= B^T A^T \\\\\n= (AB)^T \\qedhere \\end{multline*}",
        (
            "\\begin{align} (AB)^T"
            "\n&\\overset{(a)}{=} \\underbrace{B^T A^T}_{C} \\\\ \\intertext{and so}"
            "\n&= {\\color{red}(AB)^T} \\end{align}"
        ),
        "$$ (AB)^T\n= B^T A^T $$ which is\n$$ = (AB)^T $$",
    ],
)
def test_a_chain_has_one_step_on_the_line_of_each_sign(display):
    steps = [step.posed.claim for step in read(display).steps]
    assert [(each.line, each.text) for each in steps] == [(2, "(A B)^T = B^T A^T"), (3, "B^T A^T = (A B)^T")]
    assert not steps[0].hypotheses


def test_an_expression_may_go_on_over_rows_and_rows_may_hold_several_relations():
    text = r"""\begin{align} A + B &= \left( B \right. \\ &\quad \left. - A \right) \\ &\quad + 2A,
        & A^T &= A^T \\
        -A &= -A \end{align}"""
    assert statements(text) == ["A + B = B - A + 2 A", "A^T = A^T", "-A = -A"]


def test_marks_and_labels_are_parts_of_a_name():
    text = r"$$\hat\beta + \tilde{x} + \bar{x} + w^* + x_0 + x_{\text{new}} + S_W v = 0$$"
    assert statements(text) == ["β̂ + x̃ + x̄ + w* + x_0 + x_new + S_W v = 0"]


def test_bold_makes_another_name_only_beside_the_plain_letter():
    assert statements(r"$$\mathbf{x}^T \mathbf{x} = \sum_i x_i^2$$") == ["x^T x = sum_i x_i^2"]
    assert statements(r"$$a \mathbf{a} = \mathbf{a} a$$") == ["a a̲ = a̲ a"]


def test_a_prime_marks_a_name_where_the_text_speaks_of_frames():
    text = r"In the moving frame, $t' = t - vx$ and $x' = x - vt$. So $$t'^2 - x'^2 = (1 - v^2)(t^2 - x^2).$$"
    assert "let t′ = t - v x" in understood(text)
    assert verdicts(text) == {1: "proved"}


def test_a_function_is_written_out_with_the_definitions_that_depend_on_its_argument():
    text = r"Let $r = y - Xw$ and $L(w) = \|r\|^2$. Then $$L(w + h) - L(w) = \|Xh\|^2 - 2 r^T X h.$$"
    assert verdicts(text) == {1: "proved"}


def test_an_inner_product_may_be_defined():
    text = (
        r"For a symmetric $G$ define $\langle u, v \rangle := u^T G v$. Then $$\langle x, "
        r"y \rangle = x^T y.$$"
    )
    assert statements(text) == ["x^T G y = x^T y"]


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        (r"\int f = 1", r"\int"),
        (r"x \approx y", r"\approx"),
        (r"x_1 + \dots + x_n = 0", "dots"),
        (r"\eta_{\mu\nu} x^\mu x^\nu = 1", "exponent"),
        (r"(x^0)^2 = 1", "index"),
        (r"\unknown{A} B = B", r"\unknown"),
        (r"\operatorname{rank}(A) = 1", "rank"),
        (r"\|x\|_1 = 1", "norm"),
        (r"\|x y^T\|_2 = 1", "2-norm"),
        (r"f(x) g(x) = 1", "function f"),
        (r"\mathbb{E}[x \mid y] = 0", "conditional"),
        (r"a / 2 \sigma = 1", "divisor"),
        (r"(A + B = 1", "no partner"),
        (r"e^A B = B e^A", "exp of"),
        ("(" * 50 + "x" + ")" * 50 + " + 1 = 1", "nested"),
        ("{" * 30 + "x" + "}" * 30 + " + 1 = 1", "nested"),
        ("1" + " = 1" * 101, "100 relations"),
    ],
)
def test_what_cannot_be_read_is_skipped_with_its_reason(latex, reason):
    reading = read(f"{NAMES}\n$${latex}$$")
    [skipped] = reading.skipped
    assert (reading.steps, skipped.line) == ([], 2)
    assert reason in skipped.reason


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("(AB)^T = B^T A^T", ["let A: matrix(n, m)", "let B: matrix(m, k)"]),
        (
            r"A v + b = \lambda v",
            ["let A: matrix(n, n)", "let b: vector(n)", "let v: vector(n)", "let λ: scalar"],
        ),
        (r"x^H y = y^H x", ["let x: complex vector(n)", "let y: complex vector(n)"]),
        (r"\mathbb{E}[A x] = A \mathbb{E}[x]", ["let A: matrix(n, m)", "let x: random vector(m)"]),
    ],
)
def test_shapes_that_are_not_stated_are_as_general_as_they_can_be(latex, expected):
    def without_sizes(lines):
        order = dict.fromkeys(each for line in lines for each in line.partition("(")[2] if each.isalpha())
        names = {ord(size): str(k) for k, size in enumerate(order)}
        return [line.partition("(")[0] + line.partition("(")[2].translate(names) for line in lines]

    assert without_sizes(sorted(understood(f"$${latex}$$"))) == without_sizes(expected)


def test_a_bracket_at_the_start_of_an_eqnarray_is_no_option():
    text = r"\begin{eqnarray} [A + B]^T &=& A^T + B^T \end{eqnarray}"
    assert statements(text) == ["(A + B)^T = A^T + B^T"]
