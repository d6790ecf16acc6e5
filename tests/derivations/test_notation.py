"""The notation: spellings that mean the same, and faults that get a line and a caret."""

import re
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcatheory import PCAError, derivations
from pcatheory.derivations.notation import read_claims
from pcatheory.reading.formulas import parse_derivation, parse_expression, syntax

NAMES = "let A, B: matrix(n, n)\nlet X: matrix(m, n)\nlet x, y: vector(n)\nlet a, b: scalar\n"


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "A^T B",
            "Aᵀ B",
            "AᵀB",
            "A' B",
            "A’B",
            "A^TB",
            "A^{T} * B",
            "A^(T)·B",
            r"A^\top B",
            "A^⊤ × B",
            "A⊺ ∙ B",
            "(A)^T (B)",
        ],
        ["A^-1", "A⁻¹", "A^(-1)", "A^{-1}", "A^−1", "A ^ -1", "A**-1"],
        ["A^-T", "A⁻ᵀ", "A^{-T}", "A^(-T)", "(A^T)^-1", "A^T^-1", "Aᵀ⁻¹"],
        ["A^H", "Aᴴ", "A†"],
        ["norm(x)^2", "‖x‖²", "||x||^2", "‖x‖₂²", "‖x‖_2^2", "∥x∥_F^2", "‖x‖_F²", "‖x‖²_{F}", "‖x‖^2_2"],
        ["A^(0.5)", "A^½", "A¹ᐟ²"],
        ["A^(-0.5)", "A^-½", "A⁻¹ᐟ²"],
        ["norm(x) norm(y)", "‖x‖‖y‖", "‖x‖ ‖y‖", "||x||||y||"],
        ["norm(x / norm(x))", "‖x / ‖x‖‖"],
        ["λ_1 u_1", "λ₁u₁", "λ_{1} u_{1}", "𝜆₁ 𝐮₁"],
        ["λ_1 Λ σ2 Σ μ", "lambda₁ Lambda sigma2 Sigma mu"],
        ["x̄ φ", "x̄\u00a0ϕ"],
        ["a - b", "a − b", "a – b", "a-b", "a + (-b)", "a + -b"],
        ["-(a^2)", "-a^2", "−a²"],
        ["-(a b)", "-a b"],
        ["(a^1) / 2", "a^1/2"],
        ["a / b * c", "a/b c"],
        ["(x^2) y", "x^2y"],
        ["sqrt(2) x", "√2 x", "√2x", "√(2) x"],
        ["0.5", ".5", "5e-1", "½"],
        ["[1, 2]", "(1, 2)", "[[1], [2]]", "[1,\n 2]"],
        ["S G", "S (G)", "S(G)"],
    ],
    ids=lambda spellings: spellings[0],
)
def test_spellings_give_one_tree(spellings):
    assert [text for text in spellings if parse_expression(text) != parse_expression(spellings[0])] == []


def test_different_expressions_give_different_trees():
    texts = ["A B", "B A", "AB", "A^T B", "A^H B", "A / B", "A - B", "[A, B]", "[[A, B]]", "A^2", "A_2", "A2"]
    assert len(set(map(parse_expression, texts))) == len(texts)


def test_a_decimal_is_exact():
    assert parse_expression("0.1") == syntax.Number(Fraction(1, 10), span=(0, 0))


def test_a_chain_has_a_start_and_an_end_past_comments_and_blank_lines():
    _, chain = parse_derivation("let a: scalar\r\na + a  # twice\r\n\r\n  # so\r\n  = 2 a ≤ 3 a\r\n")
    assert (chain.start, chain.end) == (parse_expression("a+a"), parse_expression("3a"))
    assert [link.relation for link in chain.links] == ["=", "<="]


@pytest.mark.parametrize(
    "text",
    [
        "let I = eye(n)\nlet T, H: matrix(n, n)\n(T H I)^T = H^T T^T",
        "let S, G, SG: matrix(n, n)\nassume SG = G S\nSG + S G = G S + S G",
        "let X: matrix(T, N)\ntr(eye(T)) = T",
        "let i, form, lambda, Σ, sum: scalar\n(i form lambda Σ sum)^H = sum Σ lambda form i",
        "let n = 2\nlet A: matrix(n, 2)\ntr(A eye(n)) = tr(A)",
        "let a: scalar\na = a\n-a = -a",
        "let C := [[1, 2],  # a row\n  [3, 4]]\ndet(C) == -2",
        "let x: vector(n)\nx - x = 0 = 0 x",
    ],
)
def test_odd_but_honest_text_is_read(text):
    assert derivations.check(text).verdict == "proved"


@pytest.mark.parametrize(
    ("line", "place", "words"),
    [
        ("A B = AB", "AB", "A product needs spaces: A B."),
        ("A I = A", "I", "eye(n)"),
        ("trace(A) = 1", "trace", "tr(A)"),
        ("λ₁u₁ = x", "λ₁", "'λ₁' is unknown"),
        ("A X = A", "X", "n×n cannot be multiplied by m×n. The dimensions n and m never match."),
        ("x y = 0", "y", "n×1 cannot be multiplied by n×1."),
        ("A + X = A", "X", "m×n cannot be added to n×n"),
        ("A - a = A", "- a", "a eye(n)"),
        ("x = x^T", "x^T", "1×n cannot be compared with n×1"),
        ("(X^T X)^-1 = X^-1 X^-T", "X", "needs a square matrix"),
        ("x x^T / x^T x = A", "x^T", "put the whole divisor in brackets"),
        ("1/2a = a", "/2a", "unclear where the divisor ends"),
        ("a^2^3 = a", "^2^3", "needs brackets"),
        ("a^n = a", "n", "takes one signed integer"),
        ("a^0.5 = a", "0.5", "takes one signed integer"),
        ("a^(1/3) = a", "(1/3)", "half of one"),
        ("a^(b) = a", "(b)", "half of one"),
        ("tr A = a", "A", "round brackets"),
        ("ones(n) = x", "ones(n)", "takes 2 arguments"),
        ("(A + B = A", "(", "not closed"),
        ("A + B) = A", ")", "no partner"),
        ("A = [[1, 2], [3]]", "[[1, 2], [3]]", "one length"),
        ("A = [1 2; 3 4]", "2", "row by row"),
        ("A = [A + B]", "[A + B]", "round ones"),
        ("A = [A, B]", "A", "Blocks side by side are [[A, B]]"),
        ("x <= y", "<= y", "scalars or square matrices"),
        ("a < b", "< b", "a step is =, <= or >="),
        ("‖A‖₂ = a", "‖A‖₂", "Frobenius"),
        ("(i A)' = A", "(i A)'", "^T or ^H"),
        ("A B", "A B", "compared with nothing"),
        ("= A", "= A", "no expression before"),
        ("  - A = B", "- A", "cannot go on from the line above"),
        ("A = ", "", "ends too soon"),
        ("∑ xᵢ xᵢᵀ = A", "xᵢ", "sum_i x_i"),
        ("A = Σᵢ x x^T", "Σᵢ", "unclear what i runs over"),
        ("x = argmin_y norm(A y)", "argmin_y", "assume grad("),
        ("⟨x y⟩ = a", "⟩", "⟨u, v⟩_G"),
        ("x·y = a", "y", "A dot product is written x^T y."),
        ("A = Σ xᵢ xᵢᵀ", "Σ", "as in sum_i x_i"),
        ("A @ B = A", "@", "not NumPy"),
        ("A^* = A", "*", "A^H"),
        ("x^T_2 y = a", "_2", "goes before an exponent"),
        ("‖x‖_22 = a", "_22", "only norm"),
        ("A = B ⇒ B = A", "⇒", "`assume` the premise"),
        ("rank(A) = a", "rank", "The only functions are"),
        ("let A' = B", "'", "A prime is a transpose"),
        ("|a| = a", "|", "norm(a)"),
        (r"\lambda = a", "\\", "not LaTeX"),
        ("__import__('os') = 1", "_", "not part of the notation"),
        ("A = A\x1b[2J", r"\x1b", "not part of the notation"),
        ("let A: scalar", "A", "already has a meaning, from line 1"),
        ("let n = 3", "n", "already has a meaning"),
        ("let z: vector(a)", "a", "not a dimension"),
        ("let z: vector(n - 1)", "n - 1", "a size is a name or a whole number"),
        ("let z: vector(0)", "0", "from 1 up"),
        ("let z: tensor(n)", "tensor", "The kinds are scalar, positive"),
        ("let z: unit", "unit", "unit(n) or unit(n, G)"),
        ("let z: unit(n, A)", "A", "must be symmetric"),
        ("let z: unit(m, A)", "A", "must be m×m"),
        ("let z: eigenpair(A)", "eigenpair", "two names"),
        ("let det: scalar", "det", "reserved"),
        ("z: vector(n)", ":", "let x: vector(n)"),
        ("grad(A x, x) = x", "A x", "must be a scalar"),
        ("grad(a, 2 a) = 1", "2 a", "declared"),
        ("grad(tr(sqrt(A)), A) = A", "grad(tr(sqrt(A)), A)", "square root"),
        ("A^101 = A", "101", "the limit for an exponent is 100"),
        ("((A^100)^100)^100 = A", "((A^100)^100)", "1,000 factors"),
        ("eye(1000000) = A", "1000000", "the limit for a size is 50"),
        ("a = 1e999999999", "1e999999999", "100 digits"),
        ("(" * 21 + "a", "(", "limit of 20"),
        ("a''''' = a", "a'''''", "4 exponents"),
    ],
)
def test_a_fault_is_shown_by_its_line_and_a_caret(line, place, words):
    with pytest.raises(PCAError) as caught:
        derivations.check(NAMES + line)
    message, shown, carets = str(caught.value).split("\n")
    assert message.startswith("line 5: ")
    assert words in message
    assert "".join(c for c, mark in zip(shown, carets, strict=False) if mark == "^") == place


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no step"),
        pytest.param(
            "let a: scalar\n" + "a/a a " * 2000 + "= a", "nested operations", marks=pytest.mark.slow
        ),
        ("a^" + " " * 49_000 + "b", "takes one signed integer"),
        ("let e: scalar\n2e-1 = e + e - 1", "one number, or a product with e."),
        ("# nothing\nlet a: scalar", "no step"),
        (b"1 = 1", "expected text"),
        ("1 = 1\n" * 201, "200 steps"),
        pytest.param("1" + " = 1" * 5000, "200 steps", marks=pytest.mark.slow),
        ("#" * 50_001, "50,000 characters"),
        ("1 = " + "9" * 5000, "100 digits"),
        ("let a: scalar\n" + "assume a = 1\n" * 51, "50 hypotheses"),
        ("let a: scalar\n" + "a " * 5000 + "= a", "nested operations"),
        ("let a0 = 2\n" + "".join(f"let a{k + 1} = a{k} a{k}\n" for k in range(40)), "1,000 factors"),
        ("let a0 = 2\n" + "".join(f"let a{k + 1} = a{k} + a{k}\n" for k in range(400)), "nested operations"),
        ("".join(f"let x{k}: vector(n{k})\n" for k in range(13)), "12 named dimensions"),
        ("let S: form(n)\nlet a, u: eigenpair(S)\ngrad(a, S) = u u^T", "held still"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_text_past_a_limit_is_refused(text, words):
    with pytest.raises(PCAError, match=re.escape(words)):
        derivations.check(text)


def test_the_deepest_nesting_that_is_allowed_is_judged():
    assert derivations.check(f"let a: scalar\n{'(-' * 20}a{')^-T^T' * 20} = a").verdict == "proved"


SYMBOLS = (
    r"A B X x y a b n i 0 1 2 0.5 ( ) ( ) [ ] { } , + - * / ^ ^T ^H ^-1 ^2 ² ᵀ ' ‖ √ = = <= != : # _ ₁ \ "
)
OPENERS = (
    "_F ½ let assume complex tr( det( sqrt( norm( eye( ones( cosh( grad( vector( unit( eigenpair( scalar"
)
WORDS = [*SYMBOLS.split(), *OPENERS.split(), "\n"]


def is_read_or_refused(text):
    try:
        return len(read_claims(text)) > 0
    except PCAError as error:
        return "no step" in str(error) or bool(re.fullmatch(r"line \d+: .+\n    .*\n    \s*\^+", str(error)))


@given(st.text(max_size=40))
@pytest.mark.slow
def test_any_text_is_read_or_refused(text):
    assert is_read_or_refused(text)


@pytest.mark.parametrize("count", [200, pytest.param(1500, marks=pytest.mark.slow)])
def test_a_damaged_derivation_is_read_or_refused(count):
    random, texts = Random(count), [*derivations.examples().values(), NAMES + "a = b"]
    for _ in range(count):
        parts = re.findall(r"\w+|.|\n", re.sub("#.*", "", random.choice(texts)))
        for _ in range(random.randint(1, 3)):
            place = random.randrange(len(parts))
            parts[place : place + random.randint(0, 2)] = random.choices(WORDS, k=random.randint(0, 2))
        assert is_read_or_refused("".join(parts)), "".join(parts)
