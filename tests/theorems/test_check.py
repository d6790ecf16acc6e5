"""Statements tried on a user's own covariance and form."""

import random
import re

import numpy as np
import pytest
import sympy
from sympy import I, Matrix, Rational, diag, sqrt

from pcatheory import Covariance, Form, PCAError, exact, theorems
from pcatheory.planted import draw_case, draw_choice, draw_hermitian

a, b, c = sympy.symbols("a b c", real=True)
p, q = sympy.symbols("p q", positive=True)
DENSE = Matrix([[7, 2, 1], [2, 5, 3], [1, 3, 4]])
TRUE = [name for name in theorems.names() if theorems.get(name).holds]


def check(name, *case, **options):
    return theorems.get(name).check(*case, **options)


def assert_sound(covariance, form, allowed=("holds", "hypothesis not met")):
    """No true statement fails, and a false one that fails says where."""
    for name in theorems.names():
        verdict = check(name, covariance, form)
        if verdict.outcome == "fails":
            assert name not in TRUE, verdict
            assert verdict.witness, name
        else:
            assert verdict.outcome in allowed, (name, verdict)
        assert repr(verdict).startswith(verdict.outcome)


@pytest.mark.parametrize(
    ("covariance", "form"),
    [
        pytest.param([[0]], [[0]], id="nothing"),
        pytest.param([[3]], [[-2]], id="only time"),
        pytest.param([[0, 0], [0, 0]], "minkowski", id="no spread"),
        pytest.param([[2, 1], [1, 1]], [[0, 1], [1, 0]], id="light-like coordinates"),
        pytest.param([[1, 1, 0], [1, 1, 0], [0, 0, 2]], diag(1, -1, 0), id="light-like and degenerate"),
        pytest.param([[1, -1j], [1j, 2]], [[2, 1j], [-1j, 2]], id="complex"),
        pytest.param([[0.3, 0.1], [0.1, 0.7]], "standardized", id="floats"),
        pytest.param(
            DENSE, Form.minkowski(2, c=299_792_458), id="meters and seconds", marks=pytest.mark.slow
        ),
        pytest.param(Covariance([[2, 1], [1, 3]], mean=[1, 5]), "euclidean", id="a mean"),
    ],
)
def test_every_statement_is_decided_rightly_at_the_edges(covariance, form):
    assert_sound(covariance, form)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("covariance", "form"),
    [
        pytest.param(diag(DENSE, DENSE, 1), diag(*[1] * 6, 0), id="tied cubic roots"),
        pytest.param([[2, sqrt(2)], [sqrt(2), 3]], "euclidean", id="surds"),
        pytest.param([[2, sqrt(2), 0], [sqrt(2), 3, 1], [0, 1, 5]], "minkowski", id="cubic over a surd"),
        pytest.param(np.cov(np.random.default_rng(0).normal(size=(6, 30))), "standardized", id="floats"),
        pytest.param(diag(p, q), "minkowski", id="positive symbols"),
        pytest.param([[a, b], [b, c]], "minkowski", id="generic 1+1"),
        pytest.param([[a, b], [b, c]], diag(1, 0), id="generic regression"),
        pytest.param(DENSE[:2, :2], diag(1, -(p**2)), id="a symbol in the form"),
    ],
)
def test_every_statement_is_decided_rightly_on_harder_cases(covariance, form):
    assert_sound(covariance, form)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_no_true_statement_fails_on_fresh_cases(seed):
    draw, is_complex = random.Random(1000 + seed).randint, seed % 4 > 1
    signs = sorted((draw_choice(draw, [1, 1, 1, -1, 0]) for _ in range(draw(1, 4))), key=[1, -1, 0].index)
    if seed % 2:
        case = draw_case(draw, [["kernel", "space", "time"][sign] for sign in signs], is_complex=is_complex)
        assert_sound(case.covariance, case.form)
    else:
        spread = [min(1, draw(0, 3)) for _ in signs]
        assert_sound(draw_hermitian(draw, spread, is_complex), draw_hermitian(draw, signs, is_complex))


@pytest.mark.parametrize(
    ("name", "covariance", "form", "hypothesis"),
    [
        ("spectral", DENSE, "minkowski", "G > 0"),
        ("best-subspace", DENSE, diag(1, 1, 0), "G > 0"),
        ("max-variance", DENSE, "minkowski", "G > 0"),
        ("eckart-young", DENSE, "standardized", "G = I"),
        ("svd", DENSE, "standardized", "G = I"),
        ("standardization", diag(1, 0), "euclidean", "every Sᵢᵢ > 0"),
        ("quotient", DENSE, "minkowski", "G is degenerate"),
        ("regression", diag(0, 1), diag(1, 0), "S₁₁ > 0"),
        ("boost", DENSE, "minkowski", "G = diag(1, −1)"),
        ("boost", [[1, -I], [I, 2]], "minkowski", "S = [[a, b], [b, c]] is real"),
        ("boost", [[1, 1], [1, 1]], "minkowski", "a + c > 2|b|"),
        ("least-dropped-variance", [[1, 1], [1, 1]], "minkowski", "an eigenbasis exists"),
        ("mean-independence", DENSE, "euclidean", "G has both space and time"),
        ("karhunen-loeve", DENSE, "euclidean", "V is L²[0, 1]"),
        ("trace-class", DENSE, "euclidean", "V is a separable Hilbert space of infinite dimension"),
    ],
)
def test_the_hypothesis_that_is_not_met_is_named(name, covariance, form, hypothesis):
    verdict = check(name, covariance, form)
    assert (verdict.outcome, bool(verdict), verdict.checks) == ("hypothesis not met", False, {})
    assert verdict.detail.startswith(f"the statement assumes that {hypothesis}")


def test_two_frames_are_shown_where_there_is_more_than_one():
    basis = Matrix([[1, 2, 0, 1], [0, 1, I, 0], [1, 0, 1, 0], [0, 0, 2, 1]])
    s = (basis * diag(3, 0, 0, 5) * basis.H).expand()
    g = (basis.inv().H * diag(1, 1, -1, 0) * basis.inv()).expand()
    true, false = (check(name, s, g) for name in ("frame-uniqueness", "frame-always-unique"))
    assert (true.outcome, false.outcome, true.witness) == ("holds", "fails", false.witness)
    one, other = true.witness.values()
    for axes in (one, other):
        assert [*map(sympy.sign, (axes.H * g * axes).expand())] == [*diag(1, 1, -1, 0)]
        assert (axes.H * g * s * g * axes).expand().is_diagonal()
    assert not (one[:, :2].H * g * other[:, 2]).expand().is_zero_matrix


def test_a_missing_eigenbasis_is_shown_by_a_jordan_chain():
    s, g = Matrix([[9, 12, 15], [12, 16, 20], [15, 20, 25]]), diag(1, 1, -1)
    verdict = check("eigenbasis-always-exists", s, g)
    u = verdict.witness["u"]
    assert (verdict.outcome, (s * g * u).is_zero_matrix, ((s * g) ** 2 * u).is_zero_matrix) == (
        "fails",
        False,
        True,
    )
    assert check("eigenbasis-exists", s, g).witness["eigenvectors lacking"] == 1


def test_a_float_is_the_decimal_that_it_prints_as():
    witness = check("any-lift-works", [[0.1, 0.3], [0.3, 2]], diag(1, 0)).witness
    assert (witness["λ"], [*witness["its image"]]) == (Rational(1, 10), [Rational(1, 10), Rational(3, 10)])
    # As decimals this is light-like, and as binary fractions it is not.
    assert check("eigenbasis-always-exists", [[0.01, 0.03], [0.03, 0.09]], diag(9, -1)).outcome == "fails"


@pytest.mark.parametrize(
    ("name", "covariance", "form"),
    [
        ("covariance-has-eigenvalues", diag(0, 0), "euclidean"),
        ("dense-bases", [[5]], "euclidean"),
        ("eigenbasis-always-exists", DENSE, "minkowski"),
        ("frame-always-unique", diag(0, 0, 1), "minkowski"),
        ("always-mean-independent", diag(1, 0), "minkowski"),
        ("any-lift-works", diag(2, 1), diag(1, 0)),
        ("least-signed-residual", diag(0, 0), "minkowski"),
        ("greedy-conditional-variance", diag(2, 1, 0), "euclidean"),
        ("eigenvalue-is-length", diag(1, 0), "euclidean"),
    ],
)
def test_a_false_statement_can_hold_on_a_case_and_says_that_it_is_false(name, covariance, form):
    verdict = check(name, covariance, form)
    assert verdict
    assert verdict.detail.endswith("In general the statement is false.")


def test_a_verdict_says_when_samples_stood_for_all():
    whole, sampled = check("orthogonality", DENSE), check("best-subspace", DENSE)
    assert (whole.exhaustive, whole.detail) == (True, "on this case.")
    assert (bool(sampled), sampled.exhaustive) == (True, False)
    assert "not all that it says" in sampled.detail


def test_an_irrational_witness_is_exact_and_is_printed_as_rounded():
    verdict = check("eigenvalue-is-length", DENSE)
    assert verdict.witness["λ"] == exact.pca(Covariance(DENSE)).eigenvalues[0]
    assert "λ ≈ 9.47531" in repr(verdict)


def test_with_symbols_a_verdict_is_for_generic_values():
    verdict = check("frame-uniqueness", [[a, b], [b, c]], "minkowski")
    assert verdict
    assert "all but special values" in verdict.detail
    assert set(verdict.conditions) == {a + c >= 0, a * c - b**2 >= 0}


@pytest.mark.parametrize(
    ("covariance", "form", "assume"), [(diag(p, q), "euclidean", p > q), (diag(1, 0), diag(1, a), a > 0)]
)
def test_an_open_sign_is_undecided_until_it_is_assumed(covariance, form, assume):
    verdict = check("spectral", covariance, form)
    assert (verdict.outcome, bool(verdict)) == ("undecided", False)
    assert "give check assume=[" in verdict.detail
    assert check("spectral", covariance, form, assume=[assume])


@pytest.mark.parametrize("name", ["bounded-damage", "distortion-bound"])
def test_a_bound_between_roots_asks_for_numbers(name):
    verdict = check(name, [[a, b], [b, c]])
    assert (verdict.outcome, "Give the symbols values" in verdict.detail) == ("undecided", True)


@pytest.mark.parametrize(
    ("covariance", "form", "message"),
    [
        ([[1, 2], [3, 4], [5, 6]], "euclidean", "pass exact.covariance(table)"),
        ([[1, 2], [3, 4]], "euclidean", "the covariance is not symmetric"),
        ([[1, 2], [2, 1]], "euclidean", "negative variance -3"),
        ([["1"]], "euclidean", "is the text '1'"),
        ([[np.nan]], "euclidean", "is NaN"),
        ([[sympy.Symbol("x")]], "euclidean", "must be declared"),
        (DENSE, "euclidian", "no form is named"),
        (DENSE, [[1]], "the form has size 1"),
        (np.eye(17), "euclidean", "has 17 coordinates, and the limit is 16"),
    ],
)
def test_bad_input_is_refused(covariance, form, message):
    with pytest.raises(PCAError, match=re.escape(message)):
        check("orthogonality", covariance, form)


def test_a_form_cannot_stand_for_the_covariance():
    with pytest.raises(TypeError, match="cannot stand for a Covariance"):
        check("orthogonality", Form(DENSE))
