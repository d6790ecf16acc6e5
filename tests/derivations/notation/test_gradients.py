"""Gradients agree with finite differences, and write no inverse that the function does not vouch for."""

from random import Random

import numpy as np
import pytest

from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.terms.operations import Inverse, Kink
from pcatheory.derivations.terms.trees import subterms
from tests.derivations.notation.floats import drawn

NAMES = """
let A, B: matrix(n, n)
let Z: complex matrix(n, n)
let G: inner_product(n)
let v, w: vector(n)
let t: scalar
let p: positive
let x_1, ..., x_N: vector(n)
let a_ij: scalar for i, j = 1..n
let r: random vector(n)
let k: dimension
"""
SIZES = {"n": 3, "N": 2, "k": 2}
STEP = 1e-6


def gradient_of(function, unknown):
    return read_claims(f"{NAMES}grad({function}, {unknown}) = 0")[0].relation.left


def differences(gradient, floats, indices):
    """Central ones, in each entry of the unknown."""
    entries, slopes = floats(gradient.unknown, indices), np.zeros(floats(gradient, indices).shape, complex)
    for place in np.ndindex(entries.shape):
        for sign in (1, -1):
            entries[place] += sign * STEP
            slopes[place] += sign * floats(gradient.function, indices).item() / (2 * STEP)
            entries[place] -= sign * STEP
    return slopes


def agrees(function, unknown):
    gradient = gradient_of(function, unknown)
    floats = drawn(gradient.variables, SIZES)
    return all(
        np.allclose(floats(gradient, indices), differences(gradient, floats, indices), rtol=1e-5, atol=1e-6)
        for indices in floats.choices(gradient.indices)
    )


@pytest.mark.parametrize(
    ("function", "unknown"),
    [
        ("det(A) tr(A^-1 B)", "A"),
        ("det(t)^2", "t"),
        ("ln det(A A^T + G) + ln(2 + sin A_12) cos(A_kk) + tan(A_11) exp(A_21)", "A"),
        ("‖v‖^3 + ‖A v - w‖ + 1/‖v‖ + ‖v‖_G^3 + sqrt(v^T v)^2", "v"),
        ("‖Z v‖ + ‖v‖^(n) + ‖v‖^(n - 1) + t^(k - 2)", "v"),
        ("t^(n - 2) + t^(k - 2) + t^(1 - n)", "t"),
        ("Σ_i ‖x_i - v‖", "v"),
        ("Σ_i ‖x_i - 1/N Σ_i x_i‖^4", "x_j"),
        ("Σ_j (x_j^T x_i)^2 Σ_i x_i^T x_j", "x_j"),
        ("Σ_{i<j} exp(x_i^T A x_j)", "x_i"),
        ("x_1^T A x_N + ‖x_i‖", "x_k"),
        ("Σ_i a_ii^3 + Σ_{i,j≠i} a_ij a_ji a_1j", "a_ij"),
        ("v_i Σ_{i≤k} v_i^3", "v"),
        ("Var(v^T r)^2 + E[‖r - v‖]", "v"),
        ("(v^T r - E[(v^T r)^2])^2", "v"),
        ("det([[A, v], [v^T, t]]) + ‖diag(v) A_{:,1:k}‖²", "v"),
        ("‖[x_1, ..., x_N] [x_1^T, ..., x_N^T]‖²", "x_1"),
        ("tr(grad(det(A), A) B)", "A"),
        ("w^T grad(t ‖v‖ ‖v - w‖, v)", "v"),
        ("Σ_j ‖grad(Σ_i ‖x_i‖^3 x_i^T x_1, x_j)‖²", "x_j"),
    ],
)
def test_a_gradient_agrees_with_finite_differences(function, unknown):
    assert agrees(function, unknown)


LEAVES = ["t", "v_j", "v_1", "(x_i)_j", "x_i^T v", "x_1^T x_i", "r^T v", "r^T x_i", "A_jj"]
OPERATIONS = ["# #", "# + #", "(#)^2", "sin(#)", "‖# v + w‖", "det(# A + G)", "E[#]", "Cov(#, #)"]
OPERATIONS += ["Σ_{i=1}^N (x_i)_1 #", "Σ_{j≤k} v_j #"]


def scalar(random, depth):
    if not depth:
        return random.choice(LEAVES)
    outer = random.choice(OPERATIONS)
    return "".join(f"({scalar(random, depth - 1)})" if each == "#" else each for each in outer)


@pytest.mark.slow
def test_random_gradients_agree_with_finite_differences():
    random = Random(0)
    functions = [scalar(random, 2) for _ in range(80)]
    assert [each for each in functions if not agrees(each, random.choice(["v", "x_i", "x_1"]))] == []


def test_a_gradient_in_a_column_or_an_entry_is_that_part_of_the_whole():
    claims = read_claims(f"{NAMES}grad(v^T A w, A_{{:,j}}) = v w_j\ngrad(v^T A w, A_ij) = v_i w_j")
    for difference in (claim.relation.difference for claim in claims):
        floats = drawn(difference.variables, SIZES)
        assert all(np.allclose(floats(difference, each), 0) for each in floats.choices(difference.indices))


@pytest.mark.parametrize(
    ("function", "unknown", "inverses"),
    [
        ("det(A)", "A", set()),
        ("‖v‖^3/3 - ‖v‖^2/2", "v", set()),
        ("t^(n)", "t", set()),
        ("ln det(A)", "A", {Inverse}),
        ("‖v‖", "v", {Inverse}),
        ("w^T v - 2 p ‖w - v‖", "v", {Inverse}),
        ("t ‖v‖", "v", {Kink}),
        ("0 ‖v‖", "v", {Kink}),
        ("‖A v‖", "v", {Kink}),
        ("‖v‖ - ‖v‖", "v", {Kink}),
        ("‖v‖ ‖v‖", "v", {Kink}),
        ("‖v - v‖", "v", {Kink}),
        ("Σ_{i<k} ‖v‖", "v", {Kink}),
        ("‖x_1‖", "x_j", {Kink}),
        ("sqrt(t^4)", "t", {Kink}),
        ("t^(n - 1)", "t", {Kink}),
        ("tr(grad(det(A), A))", "A", {Kink}),
    ],
)
def test_an_inverse_is_a_true_one_only_where_no_gradient_exists_without_it(function, unknown, inverses):
    gradient = gradient_of(function, unknown)
    moving = [part for part in subterms(gradient.formula) if gradient.unknown.variable in part.variables]
    assert {type(part) for part in moving} & {Inverse, Kink} == inverses


@pytest.mark.parametrize(
    ("function", "words"),
    [
        ("det(v v^T) + ‖v‖^3", []),
        ("‖v‖", ["norm"]),
        ("t ‖v‖", ["norm"]),
        ("v_1^(n - 1)", ["base of a power"]),
    ],
)
def test_a_verdict_says_where_the_formula_of_a_gradient_holds(function, words):
    [claim] = read_claims(f"{NAMES}grad({function}, v) = 0")
    said = [need for need in claim.needs if need.startswith("grad")]
    assert all(f"{word} in it being 0" in need for word, need in zip(words, said, strict=True))


def test_the_gradient_of_a_determinant_exists_at_a_singular_matrix():
    gradient = gradient_of("det(A)", "A")
    floats = drawn(gradient.variables, SIZES)
    floats.values["A"] = np.diag([2.0, 3, 0])
    assert np.allclose(floats(gradient, {}), np.diag([0, 0, 6]))


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (
            "assume w = A v\ngrad(w^T v, v) = w",
            ["grad holds w still, and ignores line 12. To make it look inside, write `let w = A v`"],
        ),
        (
            "let g = grad(w^T w, v)\nassume x_1 = A v\nassume B x_1 = w\ng = 0",
            ["grad holds w still, and ignores lines 13, 14. It looks only inside what `let` defines"],
        ),
        (
            "assume grad(w^T v, v) = 0\nassume w = A v\nw = 0",
            ["grad holds w still, and ignores line 13. To make it look inside, write `let w = A v`"],
        ),
        ("assume grad(‖A v - w‖², v) = 0\ngrad(‖A v - w‖², v) = 0", []),
        ("assume w^T w = 1\nassume A = B\ngrad(v^T A v, v) = 0", []),
        (
            "assume v_2 = 1 - v_1\ngrad(v_1 v_2, v_1) = v_2",
            ["grad varies each entry of v alone, and ignores line 12"],
        ),
        (
            "assume v^T v = 1\ngrad(v^T A v, v) = 0",
            ["grad varies each entry of v alone, and ignores line 12"],
        ),
        ("grad(w^T v, v) = w\nassume w = A v", []),
    ],
)
def test_a_verdict_says_which_assumptions_grad_ignores(text, notes):
    assert list(read_claims(NAMES + text)[0].notes) == notes
