"""A reading that could surprise gets a note, and one that is unclear or too large gets an error."""

import re
from pathlib import Path
from random import Random

import pytest

from pcatheory import PCAError
from pcatheory.derivations.notation import read_claims

NAMES = """let A, B: matrix(n, n)
let X: matrix(m, n)
let S: covariance(n)
let W: orthonormal(n, k)
let v, w: vector(n)
let a, b: scalar
let x_1, ..., x_N: vector(n)
let r: random vector(n)
"""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("v_i = 0", "claimed for every i from 1 to n"),
        (
            "assume v_i w_j = 0 for i != j\nv = 0",
            "on line 9, this is assumed for every i from 1 to n and every j",
        ),
        ("assume x_k = 0\nx_1 = 0", "on line 9, k is a dimension, so it stands for one subscript"),
        ("Σ_i v_i + w_i = 0", "the i outside it is not summed"),
        ("let y_i = Σ_i v_i + w_i\ny_1 = 0", "the i outside it is not summed"),
        ("Σ_{i<j} A_ij = 0", "runs over i and j"),
        ("Σ_{k<i} A_ik = 0", "runs over i"),
        ("Σ_i i v_i = 0", "the value of that index"),
        ("let y_i: scalar\nΣ_{i=1}^n y_i = 0", "y_i is declared as a name of its own"),
        ("let v_1: scalar\nv_2 = 0", "read as a part of v"),
        ("let x: vector(n)\nx_1 = x", "An entry is (x)_i"),
        ("let Σ = S\nΣ_{i,j} A_ij = 0", "Σ is a declared name"),
        ("X e_1 = 0", "e_1 is a column of eye(n)"),
        ("A >= B", "A − B is symmetric and positive semidefinite"),
        ("assume A < 0\nA = 0", "B − A is symmetric and positive definite"),
        ("E[r] = 0", "expectations are assumed to exist"),
        ("E[v] = v", "nothing in E[v] is random"),
        ("r = 0", "with probability 1"),
        ("E(r_1 - a)^2 = 0", "the power is taken after E"),
        ("ln (a/b)^2 = 0", "the power is taken after ln"),
        ("log(a) = 0", "natural logarithm"),
        ("diag(A) = v", "the column of its diagonal"),
        ("⟨i v, w⟩ = 0", "conjugates its first argument"),
        ("let F: form(n)\n‖v‖_F = 0", "is the Frobenius norm"),
        ("let U, D, V: svd(X)\nD = 0", "needs n ≤ m"),
        ("let U, D, V: svd(X, k)\nD = 0", "at least the rank of X"),
        ("let U, D, V: svd(X, 1)\nX = 0", "at least the rank of X"),
        ("let λ_i: eigenvalues(S, S)\nλ_1 = 0", "so S is positive definite"),
        ("let G: form(n)\nlet λ_i: eigenvalues(S, G)\ndet(G) >= 0", "so G is positive definite"),
        ("let T: symmetric(n)\nassume T = S\nlet c, u: eigenpair(T)\ngrad(c, S) = 0", "grad holds c still"),
    ],
)
def test_a_reading_that_could_surprise_has_a_note(text, words):
    assert any(words in note for note in read_claims(NAMES + text)[-1].notes)


@pytest.mark.parametrize("text", ["1/N Σ_i ‖x_i‖² = a", "Σ_i Σ_{j<i} A_ij = sin²(a)", "a >= ⟨v, w⟩_S + v_1"])
def test_a_plain_reading_has_no_note(text):
    assert read_claims(NAMES + text)[0].notes == ()


def test_a_step_lists_what_it_needs_to_exist_and_shows_its_condition():
    [claim] = read_claims(NAMES + "ln a + v_1 + v_n + tan(b) = v_{k+1} + v_i, for i > 2")
    assert claim.needs == ("ln a", "tan(b)", "the subscript 2 in 1..n", "the subscript k+1 in 1..n")
    assert claim.text.endswith("+ v_i for i > 2")


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("v_{i+1} = 0", "i+1", "i runs through its range"),
        ("v_0 = 0", "v_0", "start at 1"),
        ("v_{n+1} = 0", "n+1", "past the last subscript"),
        ("v_{n-k} = 0", "n-k", "a dimension plus or minus a number"),
        ("v_a = 0", "v_a", "not as a dimension"),
        ("v_new = 0", "v_new", "A vector takes one subscript"),
        ("A_k = 0", "A_k", "a column A_{:,j}"),
        ("A_123 = 0", "A_123", "takes two subscripts"),
        ("a_1 = 0", "a_1", "A scalar has no entries"),
        ("x_ij = 0", "x_ij", "An entry of a member is (x_i)_j"),
        ("x = 0", "x", "needs a subscript"),
        ("x_(k+1) = 0", "x_", "in braces"),
        ("A^-1_ij = 0", "_ij", "(A^-1)_ij"),
        ("A_{:,k+1:n} = 0", "k+1:n", "use a sum"),
        ("X_ii = 0", "X_ii", "An index has one range"),
        ("e_1^T e_2 = 0", "e_1", "size of this is unclear"),
        ("v_i = i", "i", "the imaginary unit"),
        ("Σ_{i=0}^n v_i = 0", "0", "start at 1"),
        ("Σ_{i=1} v_i = 0", "_{i=1}", "needs an upper limit"),
        ("Σ_{k=1}^k v_k = 0", "k", "with itself"),
        ("Σ_{i=1}^n-1 v_i = 0", "-", "not expected"),
        ("Σ_{i=1}^2n = 0", "^2n", "where the upper limit ends"),
        ("Σ_{1≤i,j≤k} A_ij = 0", "1≤i", "which letters"),
        ("Σ_{j=1}^n tr(eye(j)) = 0", "j", "a size cannot vary"),
        ("let Σ = S\nΣ_i v_i = 0", "Σ_i", "write a sum with ∑"),
        ("x_1 + ... + x_N = 0", "...", "as sum_i x_i"),
        ("a = b for k < n", "k < n", "goes in an `assume`"),
        ("v_i = 0 if i != k", "!= k", "after `for`"),
        ("assume Σ_{i=1}^l v_i = 0", "assume Σ_{i=1}^l v_i = 0", "`let l: dimension`"),
        ("assume v_l = 0\nlet y: vector(l)", "l", "is assumed for every l"),
        ("assume 0 < a, b >= 0", ",", "one relation"),
        ("v_1 = 0\nlet v_1: scalar", "v_1", "already has a meaning"),
        ("v_1 = 0\nlet v_i = w_i", "v_i", "already has a meaning"),
        ("let y = A x_i", "y", "needs just those subscripts"),
        ("let y_ij = A x_i", "y_ij", "needs just those subscripts"),
        ("let y_0, ..., y_N: scalar", "y_0, ..., y_N", "a family is declared as in"),
        ("let y_i: scalar for i = 2..N", "2", "start at 1"),
        ("let y_{k+1}: scalar", "y_{k+1}", "letters and digits"),
        ("let y: unit vector(n)", "unit", "go before a kind"),
        ("let y, z: orthonormal(n)", "orthonormal", "u_1, ..., u_k"),
        ("let λ_i: eigenvalues(A)", "A", "symmetric (Hermitian) as it stands"),
        ("let λ_1, ..., λ_k: eigenvalues(S)", "λ_1, ..., λ_k", "runs up to n"),
        ("let Λ, Q: eigendecomposition(S)", "eigendecomposition", "in that order"),
        ("let u_i, σ_i, y_i: svd(X)", "svd", "`let σ_i, u_i, v_i: svd(…)`"),
        ("let λ, u: eigenpair(r r^T)", "r r^T", "cannot be random"),
        ("let U, D, V: svd(ones(2, 3))", "let U, D, V: svd(ones(2, 3))", "fewer than 3"),
        ("let λ_i: eigenvalues(S)\ngrad(λ_1, S) = 0", "S", "held still"),
        ("grad(r^T r, r) = 0", "r", "not random"),
        ("[x_1, ..., A x_N] = 0", "x_1, ..., A x_N", "what the dots stand for"),
        ("[x_1, x_3, ..., x_N] = 0", "x_1, x_3, ..., x_N", "what the dots stand for"),
        ("[x_1, ..., x_N, v] = 0", ", ...,", "one item follows"),
        ("[[A, X]] = 0", "[[A, X]]", "one height"),
        ("[[A, 0], [0, 0]] = 0", "[[A, 0], [0, 0]]", "0 ones(m, n)"),
        ("[[A, X^T]] = ones(n, m + n)", "ones(n, m + n)", "(m + n) and (n + m) never match"),
        ("diag(X) = 0", "diag(X)", "a vector or a square matrix"),
        ("e^a = 0", "a", "written exp(t)"),
        ("E[r | v] = 0", "|", "no conditional expectation"),
        ("sum_i=1^N x_i = 0", "=", "its upper limit after that"),
        ("ln a b = 0", "ln a b", "where the argument ends"),
        ("sin a / 2 = 0", "sin a / 2", "where the argument ends"),
        ("sin^-1(a) = 0", "^-1", "no inverse functions"),
        ("exp(A) = 0", "A", "must be a scalar"),
        ("exp(i a) = 0", "exp(i a)", "takes a real number"),
        ("Var(r^T) = 0", "Var(r^T)", "scalars or columns"),
        ("let E: scalar\nE[r] = 0", "[r]", "The text declares E"),
        ("let F: form(n)\n⟨v, w⟩_F = 0", "_F", "Frobenius, or your F"),
        ("‖v‖_1 = 0", "_1", "only norms"),
        ("⟨v, w⟩_X = 0", "⟨v, w⟩_X", "must be n×n"),
    ],
)
def test_a_fault_is_shown_by_its_line_and_a_caret(text, place, words):
    with pytest.raises(PCAError) as caught:
        read_claims(NAMES + text)
    message, shown, carets = str(caught.value).split("\n")
    assert message.startswith(f"line {len((NAMES + text).splitlines())}: ")
    assert words in message
    assert "".join(c for c, mark in zip(shown, carets, strict=False) if mark == "^") == place


def test_an_expectation_needs_something_random():
    with pytest.raises(PCAError, match="needs something random"):
        read_claims("let x, y: vector(n)\nE (x + y) = x + y")


DEEP = "let y0_i = v_i\n" + "".join(f"let y{k + 1}_i = sin(y{k}_i)\n" for k in range(115))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Σ_i " * 9 + "v_i = 0", "8 indices"),
        ("v_c v_d v_f v_g v_h v_i v_j v_l = v_p", "8 indices"),
        ("v_i = 0 for " + ", ".join(["i != k"] * 9), "8 conditions"),
        ("let y_ijlp: scalar for i, j, l, p = 1..n", "3 subscripts"),
        ("v_51 = 0", "in a subscript is 50"),
        ("v" + "_{1:1}" * 3 + " = 0", "2 subscripts in a row"),
        ("[[" + ", ".join("A" * 9) + "]] = 0", "8 parts"),
        ("[[eye(30), eye(30)]] = 0", "a size is 50"),
        ("<" * 21 + "a" + ", a>" * 21 + " = 0", "limit of 20"),
        ("(a + -a / -" * 20 + "a" + ")^-T^-T^-T^-T" * 20 + " = 0", "120 nested"),
        (
            "let y0_i = v_i\n" + "".join(f"let y{k + 1}_i = y{k}_i + y{k}_i\n" for k in range(40)),
            "50,000 operations",
        ),
        (DEEP + "(a + a a/" * 19 + "[y115_1, ..., y115_n]" + ")^T^T^T^T" * 19 + " = 0", "120 nested"),
        pytest.param(" + ".join(["v_{2:50}"] * 300) + " = 0", "50,000 operations", marks=pytest.mark.slow),
    ],
    ids=lambda value: value[:20],
)
def test_text_past_a_limit_is_refused(text, words):
    with pytest.raises(PCAError, match=words):
        read_claims(NAMES + text)


WORDS = """
Σ_i ∑ _{ _ij _1 } { ( ) [ ] < > ⟨ ⟩ ‖ , ... .. : = != <= + - / ^ ^T ^n ⁿ ₖ₊₁ i j k n N 0 1 2 for all E ln diag
e_1 δ_ij x_i v A random complex dimension svd( grad( eye( let assume
"""


@pytest.mark.parametrize("count", [40, pytest.param(2500, marks=pytest.mark.slow)])
def test_a_damaged_line_is_read_or_refused(count):
    path = Path(__file__).parents[2] / "cases" / "derivations" / "notation-with-indices.txt"
    lines = [line for line in re.sub("#.*", "", path.read_text(encoding="utf-8")).splitlines() if line]
    random = Random(count)
    for _ in range(count):
        number = random.randrange(len(lines))
        parts = re.findall(r"[^\W_]+|.", lines[number])
        for _ in range(random.randint(1, 2)):
            place = random.randrange(len(parts) + 1)
            parts[place : place + random.randint(0, 2)] = random.choices(
                WORDS.split(), k=random.randint(0, 2)
            )
        above = [line for line in lines[:number] if line.startswith("let") and "eigen" not in line]
        try:
            is_handled = bool(read_claims("\n".join([*above, "".join(parts), "1 = 1"])))
        except PCAError as error:
            is_handled = bool(re.fullmatch(r"line \d+: .+\n    .*\n    \s*\^+", str(error)))
        assert is_handled, "".join(parts)
