"""Terms are printed as on the page, and the text reads back to the same polynomial."""

from contextlib import suppress

import pytest

from pcatheory import PCAError
from pcatheory.derivations.display.formulas.printer import Printer
from pcatheory.derivations.display.formulas.symbols import Symbols
from pcatheory.derivations.display.typeset import TooLongError, name
from pcatheory.derivations.limits import KERNEL_WORK, Budget
from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.proofs.algebra.ring import Ring
from tests.derivations.kernel.fuzz import invented

DECLARATIONS = """
let A, B: matrix(n, n)
let X: matrix(m, n)
let Z: complex matrix(n, n)
let x, y: vector(n)
let z: complex vector(n)
let a, b: scalar
let c: complex scalar
let k: dimension
let v_1, ..., v_N: vector(n)
let S: covariance(n)
let λ_i, u_i: eigenpairs(S)
let r, s: random vector(n)
"""
SPELLINGS = {
    "A + -1 B": "A − B",
    "-a + b": "b − a",
    "A - (B - A)": "A − (B − A)",
    "1 A (1 B)": "A B",
    "2 a / b": "2 a/b",
    "(a + b) / (a - b)": "(a + b)/(a − b)",
    "1 / a / b": "a⁻¹ b⁻¹",
    "3/4 A": "3 A/4",
    "(A B)^T x": "(A B)ᵀx",
    "A^-T": "(Aᵀ)⁻¹",
    "A^-2 A^(n - 1)": "A⁻² A^(n − 1)",
    "x^T A y x": "(xᵀA y) x",
    "norm(A x - y)^2 + norm(X)": "‖A x − y‖² + ‖X‖",
    "sqrt(2) sqrt(S + A^T A)": "√2 sqrt(S + AᵀA)",
    "Z^H z": "Zᴴz",
    "y^T (Z^H)^T (z^H)^T": "zᴴZᴴy",
    "tr((Z^H)^T A)": "tr(AᵀZᴴ)",
    "i c^H z^H z": "i cᴴ(zᴴz)",
    "tr(-A B) - det(A)^2": "−tr(A B) − det(A)²",
    "ln det(S) + sin(a)^2 + exp(π)": "ln(det(S)) + sin(a)² + exp(π)",
    "ones(n, 1) ones(1, m)": "ones(n, 1) ones(1, m)",
    "[[a, 1], [0, -b]] [1, a]": "[[a, 1], [0, −b]] [1, a]",
    "[[A, 0], [X, -X]]": "[[A, 0], [X, −X]]",
    "A_ij + (A B)_12 + (A^T)_ij": "Aᵢⱼ + (A B)₁₂ + Aⱼᵢ",
    "(Z^H)_ij": "Zⱼᵢᴴ",
    "A_{k+1,k} x_k": "A_{k+1,k} xₖ",
    "δ_ij A_ij": "δᵢⱼ Aᵢⱼ",
    "(v_i)_j": "(vᵢ)ⱼ",
    "X_{:,1:k}": "X_{:,1:k}",
    "Σ_i λ_i u_i u_i^T": "∑ᵢ λᵢ uᵢ uᵢᵀ",
    "(Σ_i v_i) (Σ_i v_i)^T / N": "(∑ᵢ vᵢ) (∑ᵢ vᵢ)ᵀ/N",
    "Σ_{i=1}^k λ_i - Σ_{i>k} λ_i": "∑_{i≤k} λᵢ − ∑_{i>k} λᵢ",
    "Σ_i Σ_{j<i} v_i^T v_j": "∑ᵢ ∑_{j<i} vᵢᵀvⱼ",
    "Σ_{j≠i} v_j": "∑_{j≠i} vⱼ",
    "E[r r^T] - E[r] E[s]^T": "E[r rᵀ] − E[r] E[s]ᵀ",
    "Cov(A r, s) + Var(r)": "Cov(A r, s) + Cov(r)",
    "grad(x^T A x, x)": "grad(xᵀA x, x)",
}
# Multiplied out, these have only what the notation can say.
EXPANDED = [
    "(A - B)^3 / 2",
    "(x^T y)^2 (A x - y) / a",
    "(z^H Z z)^H c^H",
    "tr((A + B^T)^2) det(2 A - B)",
    "Σ_{i,j} norm(v_i - v_j)^2 / N",
    "Σ_i Σ_{j≠i} v_i v_j^T",
    "Σ_{i=1}^k λ_i u_i u_i^T",
    "Cov(A r + x, s)",
    "E[r]^T Cov(s) E[r]",
    "(E[r^T s] - E[r]^T E[s])^2",
    "[[a, 1], [b, 2]]^2 + eye(2)",
]


def sides(left, right):
    [claim] = read_claims(f"{DECLARATIONS}{left} = {right}")
    return claim.relation.left, claim.relation.right


def printed(term, symbols=None):
    """With I taken, the identity is written as in the notation."""
    symbols = symbols or Symbols({"I", "n", "m", "k", "N", "r", "s"})
    return Printer(symbols, symbols.with_indices({}, term.indices)).formula(term)


def are_alike(left, right):
    expand = Ring(Budget(KERNEL_WORK)).expand
    first, second = sides(left, right)
    return expand(first) == expand(second)


@pytest.mark.parametrize(("typed", "shown"), SPELLINGS.items())
def test_a_term_is_spelled_as_on_the_page_and_reads_back(typed, shown):
    assert printed(sides(typed, typed)[0]).text == shown
    assert are_alike(typed, shown)


@pytest.mark.parametrize("typed", EXPANDED)
def test_a_polynomial_reads_back(typed):
    ring = Ring(Budget(KERNEL_WORK))
    assert are_alike(typed, printed(ring.term(ring.expand(sides(typed, typed)[0]))).text)


def test_expectations_that_cannot_be_separated_get_an_independent_copy():
    ring, symbols = Ring(Budget(KERNEL_WORK)), Symbols(())
    square = ring.term(ring.expand(sides("tr(E[r r^T] E[s s^T])", "0")[0]))
    assert printed(square, symbols).text == "E[E°[(r°ᵀs)²]]"
    assert ["independent copy" in note.text for note in symbols.legend] == [True]


def test_no_symbol_takes_a_name_that_the_text_has():
    term = sides("Σ_i x_i A_1i + tr(A + eye(n))", "0")[0]
    assert printed(term, Symbols(())).text == "∑ᵢ xᵢ A₁ᵢ + tr(A + I)"
    assert printed(term, Symbols({"i", "x_j", "I"})).text == "∑ⱼ (x)ⱼ A₁ⱼ + tr(A + eye(n))"


@pytest.mark.parametrize(
    ("spelling", "latex"),
    [
        ("λ_1", r"{\lambda}_{1}"),
        ("lambda₁", r"{\lambda}_{1}"),
        ("Sigma2", r"{\Sigma}_{2}"),
        ("x̄", r"\bar{x}"),
        ("ŷ_new", r"\hat{y}_{\text{new}}"),
        ("a_b_c", r"a_{\text{b\_c}}"),
        ("ж", r"\text{[U+0436]}"),
    ],
)
def test_a_name_is_typeset(spelling, latex):
    assert (name(spelling).text, name(spelling).latex) == (spelling, latex)


def test_a_term_that_definitions_double_again_and_again_is_refused():
    doublings = "".join(f"let C{k + 1} = C{k} + C{k}\n" for k in range(40))
    [claim] = read_claims(f"let C0: matrix(n, n)\n{doublings}C40 = C40")
    with pytest.raises(TooLongError):
        printed(claim.relation.left)


@pytest.mark.slow
def test_the_sides_of_random_steps_read_back():
    """Some have what the notation lacks, such as conj or a letter for a matrix of eigenvectors."""
    results = {}
    for derivation in (each for seed in range(14) for each in invented(seed)):
        declarations = "\n".join(line for line in derivation.text.splitlines() if line.startswith("let"))
        for claim in derivation.claims:
            taken = {"I", *claim.dimensions, *(each.name for each in claim.variables)}
            left, right = (
                printed(side, Symbols(taken)).text for side in (claim.relation.left, claim.relation.right)
            )
            with suppress(PCAError):
                typed, shown = read_claims(f"{declarations}\n{claim.text}\n{left} = {right}")
                expand = Ring(Budget(KERNEL_WORK)).expand
                differences = (each.relation.left - each.relation.right for each in (typed, shown))
                first, second = (expand(each).terms for each in differences)
                results[claim.text, left, right] = first == second
    assert [step for step, is_alike in results.items() if not is_alike] == []
    assert len(results) > 50
