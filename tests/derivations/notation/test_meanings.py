"""Sums, subscripts, blocks and the rest become terms with the values that numpy gives them."""

from itertools import product
from operator import eq, ge, gt, le, lt, ne
from pathlib import Path

import numpy as np
import pytest

from pcatheory.derivations.notation import read_claims
from tests.derivations.notation.floats import PROBABILITIES, drawn

NAMES = """
let A, B: matrix(n, n)
let C: matrix(n, m)
let Z: complex matrix(n, n)
let G: inner_product(n)
let v, w: vector(n)
let t: positive
let x_1, ..., x_N: vector(n)
let a_ij: scalar for i = 1..m, j = 1..n
let r: random vector(n)
let k: dimension
"""
SIZES = {"n": 4, "m": 3, "N": 5, "k": 2}
[EVERYTHING] = read_claims(f"{NAMES} t a_11 (A + B + C C^T + Z + G) (v + w + x_1 + r) = 0")
FLOATS = drawn(EVERYTHING.variables, SIZES)
A, B, C, Z, G = (FLOATS.values[name] for name in "ABCZG")
v, w, t, x, a, r = (FLOATS.values[name].squeeze() for name in "vwtxar")
MEAN = PROBABILITIES @ r


def left_side(text):
    return read_claims(f"{NAMES}{text} = 0")[-1].relation.left


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Σ_i x_i x_i^T", x.T @ x),
        ("Σ_i ‖x_i‖² + t", (x**2).sum() + t),
        ("Σ_i (‖x_i‖² + t)", (x**2).sum() + 5 * t),
        ("1/N Σ_i x_i / t", x.mean(0) / t),
        ("Σ_i v_i Σ_i w_i", v.sum() * w.sum()),
        ("Σ_i v_i w_i / Σ_i w_i", v @ w / w.sum()),
        ("Σ_{i=1}^n i v_i", np.arange(1, 5) @ v),
        ("Σ_{i=k+1}^n t", 2 * t),
        ("Σ_{i=1}^{n-1} 1", 3),
        ("Σ_{i=1}^n Σ_{j<i} 1", 6),
        ("Σ_{i=1}^n Σ_{j=i+1}^n A_ij", np.triu(A, 1).sum()),
        ("Σ_{i<j} A_ij", np.triu(A, 1).sum()),
        ("Σ_{i, j<i} A_ij", np.tril(A, -1).sum()),
        ("Σ_{i≠j} A_ij", A.sum() - np.trace(A)),
        ("Σ_{1≤i<j≤3} A_ij", np.triu(A[:3, :3], 1).sum()),
        ("Σ_{i,j=1}^k A_ij", A[:2, :2].sum()),
        ("Σ_{i,j>k} A_ij", A[2:, 2:].sum()),
        ("Σ_{k<i≤3} v_i", v[2]),
        ("Σ_{i=1, i≠k}^3 v_i", v[0] + v[2]),
        ("Σ_k A_{:,k} B_{k,:}", A @ B),
        ("Σ_ij a_ij C_ji", np.trace(a @ C)),
        ("Σ_i δ_ik v_i", v[1]),
        ("Σ_i e_i x_i^T", x),
        ("C e_2 + C^T^T e_1", C[:, 1] + C[:, 0]),
        ("e_2^T C", C[1]),
        ("a_21 + A_21 + (x_2)_1 + x_{N-1}^T v", a[1, 0] + A[1, 0] + x[1, 0] + x[3] @ v),
        ("A_{1:k,2:4}", A[:2, 1:]),
        ("v_{1:k}", v[:2]),
        ("(v^T)_{k+1}", v[2]),
        ("[A x_1 - v, ..., A x_N - v]", A @ x.T - v[:, None]),
        ("[x_1^T, x_2^T, ..., x_k^T]", x[:2]),
        ("[x_1 - x_1, ..., x_3 - x_1]", (x[:3] - x[0]).T),
        ("[A_11, ..., A_nn]", np.diag(A)),
        ("[[v_1, ..., v_n]] w", v @ w),
        ("diag(1/v_1, ..., 1/v_k)", np.diag(1 / v[:2])),
        ("diag(diag(A))", np.diag(np.diag(A))),
        ("[[A, C], [0, t eye(m)]]", np.block([[A, C], [np.zeros((3, 4)), t * np.eye(3)]])),
        ("[[t, v^T], [v, A]]", np.block([[t, v], [v[:, None], A]])),
        ("[[A_{1:2,1:3}], [ones(1, 3)]]", np.vstack([A[:2, :3], np.ones(3)])),
        ("⟨Z v, w⟩_G", (Z @ v).conj() @ G @ w),
        ("2 <A, Z>", 2 * (A * Z).sum()),
        ("‖<v, w> v‖_{G^-1}", abs(v @ w) * np.sqrt(v @ np.linalg.solve(G, v))),
        ("‖v‖²_{-G}", -v @ G @ v),
        ("ln t^2 + ln(t)^2", np.log(t**2) + np.log(t) ** 2),
        ("1/exp(t) + sin t cos t + tan π", np.exp(-t) + np.sin(t) * np.cos(t)),
        ("E[r]^T E[r] - E[‖r‖²]", MEAN @ MEAN - PROBABILITIES @ (r**2).sum(1)),
        ("Cov(r, Z r)", np.cov(r.T, aweights=PROBABILITIES, bias=True) @ Z.conj().T),
        ("let y_i = Σ_j x_j x_j^T x_i\nΣ_j y_j", x.T @ x @ x.sum(0)),
        ("let p_ij = A_ij - v_j\nΣ_{i<j} p_ji", np.tril(A - v, -1).sum()),
        ("let s_i = Σ_{j≤i} v_j\ns_3", v[:3].sum()),
        ("let c_i = t for i = 1..N\nΣ_i c_i", 5 * t),
        ("let h = k + 1\nv_h", v[2]),
        ("let v_1 = t\nv_1 + v_2", t + v[1]),
        ("let v_i = 2 w_i\nv_1 + (v)_1", 2 * w[0] + v[0]),
        ("let Σ = A\nΣ_{i=1}^n Σ_ii + sum_i v_i", np.trace(A) + v.sum()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_expression_has_its_value(text, expected):
    value = FLOATS(left_side(text), {})
    assert value.size == np.size(expected)
    assert np.allclose(value.squeeze(), expected)


@pytest.mark.parametrize(
    ("sign", "holds"), [("<", lt), ("<=", le), (">=", ge), (">", gt), ("!=", ne), ("=", eq)]
)
def test_a_condition_holds_for_just_the_right_subscripts_at_every_edge(sign, holds):
    limits = ["1", "2", "k", "n", "k - 1", "k + 1", "n - 1"]
    relations = [
        each.relation for each in read_claims(NAMES + "".join(f"v_i = 0 for i {sign} {b}\n" for b in limits))
    ]
    for (limit, relation), k in product(zip(limits, relations, strict=True), range(1, 5)):
        floats = drawn([], SIZES | {"k": k})
        [index] = relation.left.indices
        bound = {"k": k, "n": 4}.get(limit[0], 0) + int(limit.lstrip("kn").replace(" ", "") or 0)
        if not all(1 <= floats.sizes.get(p.base, 0) + p.offset <= 4 for p in relation.difference.places):
            assert not 1 <= bound <= 4
            continue
        met = [floats(relation.condition, {index: i}).item() if relation.condition else 1 for i in range(4)]
        assert met == [holds(i + 1, bound) for i in range(4)], (limit, k)


@pytest.mark.parametrize(
    ("text", "k"),
    [("Σ_{i=1}^{k-1}", 1), ("Σ_{i=k+1}^n", 4), ("Σ_{i=2}^k", 1), ("Σ_{i=3}^k", 1), ("Σ_{i<1}", 1)],
)
def test_an_empty_sum_exists_and_is_zero(text, k):
    term = left_side(f"{text} 1/(v_i - v_i)")
    assert drawn(term.variables, SIZES | {"k": k})(term, {}) == 0


@pytest.mark.parametrize(
    ("text", "free"),
    [
        ("v_i = Σ_{j<i} A_ij", "i"),
        ("Σ_{j<i} A_ij = Σ_{j<i} B_ij = v_i", "i"),
        ("Σ_{j<i} A_ij = 0", ""),
        ("Σ_{j<i} A_ij = 0 for all i", "i"),
        ("Σ_{j≠i} v_j = 0", "i"),
        ("Σ_{j=1, i≠j}^n A_ij = v_i", "i"),
        ("Σ_{i=1}^l v_i = tr(A_{1:l,1:l})", ""),
        ("v_k = 0", ""),
        ("v_k = 0 for k = 1..n", "k"),
        ("Σ_i v_i + w_i = 0", "i"),
    ],
)
def test_a_letter_is_free_unless_it_is_summed_or_a_dimension(text, free):
    for claim in read_claims(NAMES + text):
        assert "".join(map(str, claim.relation.difference.indices)) == free


def holds(relation, floats):
    for indices in floats.choices(relation.difference.indices):
        difference = floats(relation.difference, indices)
        if relation.sign == ">=":
            yield np.linalg.eigvalsh(difference).min() > -1e-9
        else:
            yield np.allclose(difference, 0) == (relation.sign == "=")


def test_every_stored_spelling_is_read_as_a_true_step():
    path = Path(__file__).parents[2] / "cases" / "derivations" / "notation-with-indices.txt"
    claims = read_claims(path.read_text(encoding="utf-8"))
    relations = [*claims[-1].hypotheses, *(claim.relation for claim in claims)]
    floats = drawn({variable for each in relations for variable in each.variables}, SIZES)
    assert [each.line for each in relations if not all(holds(each, floats))] == []


@pytest.mark.parametrize("kind", ["U, D, V: svd(Z)", "Q, Λ: eigendecomposition(Z Z^H, G)"])
def test_the_hypotheses_of_a_decomposition_hold_for_it_and_only_in_decreasing_order(kind):
    [claim] = read_claims(f"{NAMES}let {kind}\nv = v")
    variables = {variable for each in claim.hypotheses for variable in each.variables}
    floats = drawn(variables, SIZES)
    assert all(all(holds(each, floats)) for each in claim.hypotheses)
    for factor in (each for each in variables if each.decomposition):
        value = floats.values[factor.name][:, ::-1]
        floats.values[factor.name] = value[::-1] if factor.kind == "diagonal" else value
    assert [bool(each.condition) for each in claim.hypotheses if not all(holds(each, floats))] == [True]


@pytest.mark.parametrize(
    "word",
    ["sum", "E", "exp", "ln", "for", "x_i", "Σ_k", "Σ", "δ_ij", "e_1", "pi", "diag", "random", "Cov", "all"],
)
def test_a_word_that_the_text_declares_is_a_name(word):
    [product_step] = read_claims(f"let {word}: matrix(2, 2)\n{word}({word}) {word}[1, 0] = 0")
    floats = drawn(product_step.variables, {})
    cube = np.linalg.matrix_power(floats.values[word], 3)
    assert np.allclose(floats(product_step.relation.left, {}), cube[:, :1])
    [size_step] = read_claims(f"tr(eye({word})) {word} (2) = 0")
    assert drawn([], dict.fromkeys(size_step.dimensions, 3))(size_step.relation.left, {}) == 18
