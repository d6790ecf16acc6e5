import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import brentq

from pcatheory import PCAError, PCAWarning
from pcatheory.hilbert import convergence, karhunen_loeve

K = np.arange(1, 201)
BROWNIAN = 1 / ((K - 0.5) * np.pi) ** 2
T = np.linspace(0, 1, 41)


def bridge(s, t):
    return np.minimum(s, t) - s * t


def ornstein_uhlenbeck(length):
    """The kernel, and its first six eigenvalues on [0, 1] from their transcendental equation."""

    def equation(w, k):
        return w + 2 * np.arctan(w * length) - k * np.pi

    roots = np.array([brentq(equation, 0, k * np.pi, (k,), xtol=1e-15) for k in K[:6]])
    return lambda s, t: np.exp(-abs(s - t) / length), 2 * length / (1 + (roots * length) ** 2)


def assert_settled_at(result, eigenvalues):
    assert result.converged
    assert_allclose(result.eigenvalues, eigenvalues, rtol=1e-10, atol=0)
    assert abs(result.eigenvalues - eigenvalues).max() <= result.error <= 1e-10 * eigenvalues[0]


@pytest.mark.parametrize(("kernel", "shift", "trace"), [(np.minimum, 0.5, 1 / 2), (bridge, 0, 1 / 6)])
def test_brownian_motion_and_bridge_have_their_closed_forms(kernel, shift, trace):
    result, frequencies = karhunen_loeve(kernel, (0, 1), terms=6), (K[:6] - shift) * np.pi
    assert_settled_at(result, frequencies**-2)
    assert_allclose(result.eigenfunctions(T), np.sqrt(2) * np.sin(np.outer(T, frequencies)), atol=1e-10)
    assert result.trace == pytest.approx(trace, rel=1e-14)
    assert result.ties == ()


@pytest.mark.parametrize("length", [1, 0.01, pytest.param(1e-5, marks=pytest.mark.slow)])
def test_a_narrow_ridge_is_resolved(length):
    kernel, eigenvalues = ornstein_uhlenbeck(length)
    assert_settled_at(karhunen_loeve(kernel, (0, 1), terms=6), eigenvalues)


@pytest.mark.parametrize("terms", [np.int64(20), pytest.param(100, marks=pytest.mark.slow)])
def test_the_basis_grows_with_the_terms(terms):
    assert_settled_at(karhunen_loeve(np.minimum, (0, 1), terms=terms), BROWNIAN[:terms])


@pytest.mark.parametrize(
    "interval", [(-3, 4), (1000, 1001), (0, 1e-100), (0, 1e100), (Fraction(1, 3), sympy.pi)], ids=str
)
def test_the_answer_follows_the_interval(interval):
    start, end = map(float, interval)
    result = karhunen_loeve(lambda s, t: np.minimum(s, t) - start, interval, terms=3)
    assert_settled_at(result, BROWNIAN[:3] * (end - start) ** 2)
    assert result.eigenfunctions[0](end) == pytest.approx(np.sqrt(2 / (end - start)))


@settings(max_examples=6)
@given(st.dictionaries(st.integers(-4, 4), st.integers(1, 4), min_size=1))
def test_a_planted_hermitian_kernel_is_recovered_with_its_ties_and_its_rank(planted):
    def kernel(s, t):
        return sum(value * np.exp(2j * np.pi * m * (s - t)) for m, value in planted.items())

    result = karhunen_loeve(kernel, (0, 1), terms=len(planted) + 2)
    expected = np.array([*sorted(planted.values(), reverse=True), 0, 0])
    assert_settled_at(result, expected)
    groups = [tuple(np.flatnonzero(expected == value)) for value in (4, 3, 2, 1, 0)]
    assert result.ties == tuple(group for group in groups if len(group) > 1)
    nodes, weights = np.polynomial.legendre.leggauss(200)
    values = result.eigenfunctions((nodes + 1) / 2)
    assert_allclose(values.conj().T * weights / 2 @ values, np.eye(len(expected)), atol=1e-9)
    values = result.eigenfunctions(T)
    assert_allclose(values * result.eigenvalues @ values.conj().T, kernel(T[:, None], T), atol=1e-8)


def test_it_prints_no_digit_that_the_error_covers():
    result = karhunen_loeve(lambda s, t: 1 + (2 * s - 1) * (2 * t - 1) * 1e-10, (0, 1), terms=2)
    assert " 3.33e-11 " in repr(result)


def test_cutting_a_tie_warns():
    with pytest.warns(PCAWarning, match="terms=2 cuts a tie at the eigenvalue 0.5"):
        karhunen_loeve(lambda s, t: 1 + np.cos(2 * np.pi * (s - t)), (0, 1), terms=2)


def test_a_constant_may_be_one_number():
    assert_settled_at(karhunen_loeve(lambda s, t: 3, (0, 2), terms=2), np.array([6, 0]))
    nothing = karhunen_loeve(lambda s, t: 0, (0, 2), terms=2)
    assert (nothing.eigenvalues.tolist(), nothing.trace) == ([0, 0], 0)
    assert "0.00%" in repr(nothing)


@pytest.mark.slow
def test_an_eigenfunction_too_fine_for_the_first_bases_is_found():
    p = np.polynomial.Legendre.basis(50, (0, 1)) * np.sqrt(101)
    result = karhunen_loeve(lambda s, t: 1 + 2 * p(s) * p(t), (0, 1), terms=1)
    assert_settled_at(result, np.array([2]))


def triangle(width):
    def kernel(s, t):
        return np.maximum(0, 1 - np.minimum(abs(s - t), 1 - abs(s - t)) / width)

    return kernel, width * np.sinc(width * np.array([0, 1, 1])) ** 2


def bump(width):
    def shape(t):
        return np.exp(-(((t - 0.37) / width) ** 2))

    return lambda s, t: shape(s) * shape(t), np.array([width * np.sqrt(np.pi / 2)])


HARD = {
    "kink off the diagonal": triangle(0.3),
    "jump": (lambda s, t: np.minimum(s, t) * (np.maximum(s, t) < 0.4), 0.16 * BROWNIAN[:4]),
    "bump": bump(1e-3),
    "bump between the nodes": bump(1e-4),
    "fast wave": (lambda s, t: 1 + 4 * np.cos(600 * np.pi * (s - t)), np.array([2])),
}


@pytest.mark.parametrize("sizes", [(12, 24, 48), pytest.param(convergence.SIZES, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("kernel", "eigenvalues"), HARD.values(), ids=HARD)
def test_when_the_budget_runs_out_it_says_so_and_the_error_holds(monkeypatch, sizes, kernel, eigenvalues):
    monkeypatch.setattr(convergence, "SIZES", sizes)
    with pytest.warns(PCAWarning, match=f"have not settled with {sizes[-1]} polynomials"):
        result = karhunen_loeve(kernel, (0, 1), terms=len(eigenvalues))
    assert not result.converged
    assert "NOT converged" in repr(result)
    assert abs(result.eigenvalues - eigenvalues).max() <= result.error


def test_coarse_floats_are_named_as_the_cause(monkeypatch):
    monkeypatch.setattr(convergence, "SIZES", (24, 48))
    with pytest.warns(PCAWarning, match="Shift it"):
        result = karhunen_loeve(lambda s, t: np.minimum(s, t) - 1e10, (1e10, 1e10 + 1), terms=3)
    assert abs(result.eigenvalues - BROWNIAN[:3]).max() <= result.error


@pytest.mark.parametrize(
    ("kernel", "words"),
    [
        (lambda s, t: np.minimum(s, t) + 1e-9 * s, "not symmetric"),
        (lambda s, t: 1j * s * t, "not symmetric"),
        (np.maximum, "not semidefinite"),
        (lambda s, t: np.minimum(s, t) - 1e-9, "negative variance"),
        (lambda s, t: 1 + s * t - 1e-8 * (s * t) ** 2, "not semidefinite"),
        (lambda s, t: np.exp(-(abs(s - t) ** 2.001)), "not semidefinite"),
        (lambda s, t: abs(s - t) < 1e-4, "not semidefinite"),
        (lambda s, t: abs(s - t), "not semidefinite"),
        (lambda s, t: 1 / (s + t), r"not finite: k\(0, 0\) = inf"),
        (lambda s, t: np.sin(s - t) / (s - t), "not finite"),
        (lambda s, t: np.minimum(s, t) + 0.01 * (s == t), "white noise"),
        (min, "np.minimum"),
        (lambda s, t: np.exp(-np.linalg.norm(s - t)), "changes with the other points"),
        (np.minimum.outer, "gave the shape"),
        (lambda s, t: None, "not a number"),
        (lambda s, t: "1", "not a number"),
        (np.eye(3), "must be a function"),
    ],
)
def test_what_is_no_covariance_is_refused(kernel, words):
    with pytest.raises(PCAError, match=words):
        karhunen_loeve(kernel, (0, 1), terms=2)


@pytest.mark.parametrize(
    ("interval", "terms", "words"),
    [
        ((1, 0), 2, "reversed"),
        ((1, 1), 2, "empty"),
        ((0, np.inf), 2, "must be finite"),
        ((0, sympy.oo), 2, "must be finite"),
        ((0, np.nan), 2, "NaN"),
        ((0, 1j), 2, "not real"),
        ((0, 0.5, 1), 2, "a pair"),
        (((0, 1), (0, 1)), 2, "one list"),
        ("01", 2, "a pair"),
        ((1e15, 1e15 + 1), 2, "too few floats"),
        ((0, 1e-200), 2, "past the range"),
        ((-1e308, 1e308), 2, "past the range"),
        *[((0, 1), terms, "whole number from 1 to 200") for terms in (0, 201, 2.5, True, None)],
    ],
)
def test_a_bad_interval_or_count_is_refused(interval, terms, words):
    with pytest.raises(PCAError, match=words):
        karhunen_loeve(np.minimum, interval, terms=terms)


def test_eigenfunctions_take_any_shape_but_no_point_outside():
    functions = pickle.loads(pickle.dumps(karhunen_loeve(np.minimum, (0, 0.3), terms=3))).eigenfunctions
    assert [functions(t).shape for t in (0.1, [], [0.1], np.zeros((5, 2)))] == [
        (3,),
        (0, 3),
        (1, 3),
        (5, 2, 3),
    ]
    assert_allclose([f(0.1 + 0.2) for f in functions], functions(Fraction(3, 10)))
    assert isinstance(functions[1](0.2), float)
    assert len(functions[:2]) == 2
    for outside in (0.3001, [0.1, -1e-9], np.nan, "0.1"):
        with pytest.raises(PCAError, match=r"outside the interval|NaN|not str"):
            functions(outside)


def test_the_numeric_functions_do_not_load_sympy():
    code = (
        "import sys, numpy; from pcatheory import hilbert as h; h.pca([[1, 2], [3, 5]], [0, 1]);"
        "h.karhunen_loeve(numpy.minimum, (0, 1), terms=1); sys.exit('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
