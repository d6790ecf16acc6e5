import sys
import time
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Abs, I, Max, Min, Piecewise, Rational, cos, exp, oo, pi, sin, sqrt

from pcatheory import PCAError, hilbert

s, t, x = sympy.symbols("s t x")
k, n = sympy.Symbol("k", integer=True, positive=True), sympy.Symbol("n", integer=True)
a, T = sympy.Symbol("a", real=True), sympy.Symbol("T", positive=True)
w = (k - Rational(1, 2)) * pi
BRIDGE = Min(s, t) - s * t

TRUE = {
    "brownian": (Min, 1 / w**2, lambda t: sqrt(2) * sin(w * t), (0, 1)),
    "floats as decimals": (Min(s, t), 1 / ((k - 0.5) * pi) ** 2, sin((k - 0.5) * pi * t), (0, 1.0)),
    "bridge": (BRIDGE, 1 / (k * pi) ** 2, sqrt(2) * sin(k * pi * t), sympy.Interval(0, 1)),
    "with max, in s": (Min(s, t) * (1 - Max(s, t)), 1 / (k * pi) ** 2, sin(k * pi * s), (0, 1)),
    "piecewise": (Piecewise((s, s < t), (t, True)), 1 / w**2, sympy.Lambda(x, sin(w * x)), (0, 1)),
    "any interval": ((s + t - Abs(s - t)) / 2 - a, T**2 / w**2, sin(w * (t - a) / T), (a, a + T)),
    "ornstein-uhlenbeck": (exp(-Abs(s - t)), 1, cos(t) + sin(t), (0, pi / 2)),
    "hermitian": (exp(I * k * (s - t)), 2 * pi, exp(I * k * t), (0, 2 * pi)),
    "eigenvalue 0": (cos(s - t), 0, cos((k + 1) * t), (0, 2 * pi)),
    "half line": (exp(-s - t), Fraction(1, 2), exp(-t), (0, float("inf"))),
    "constant": (1, T, 1 / sqrt(T), (0, T)),
}
FALSE = {
    "wrong function": ((Min, 1 / (k * pi) ** 2, sin(k * pi * t), (0, 1)), "k = 1, s = 1/7"),
    "only the first k": ((Min, 4 / pi**2, sin(w * t), (0, 1)), "k = 2"),
    "all but the first k": ((cos(s - t), 0, cos(k * t), (0, 2 * pi)), "k = 1"),
    "n may be 0": ((s * t, Rational(1, 3), n * t, (0, 1)), "n = 0"),
    "off in the 50th digit": ((s * t, Rational(1, 3) + Rational(1, 10**50), t, (0, 1)), "s = 1/7"),
    "conjugate": ((exp(I * (s - t)), 2 * pi, exp(-I * t), (0, 2 * pi)), "λ f"),
    "zero function": ((Min, 1, 0, (0, 1)), "0 < ∫"),
    "zero in disguise": ((Min, 1, sin(t) ** 2 + cos(t) ** 2 - 1, (0, 1)), "0 < ∫"),
    "not in L²": ((s * t, 0, 1 / t - 2, (0, 1)), "0 < ∫"),
    "numpy's pi": ((Min, 4 / np.pi**2, sin(np.pi * t / 2), (0, 1)), "write it exactly"),
    "rounded": ((Min, 0.4053, sin(pi * t / 2), (0, 1)), "but only by 3.4e-6"),
}


@pytest.mark.parametrize("claim", TRUE.values(), ids=TRUE)
@pytest.mark.slow
def test_a_true_eigenpair_holds(claim):
    assert list(hilbert.verify_eigenpair(*claim).checks.values()) == [True, True]


@pytest.mark.slow
@pytest.mark.parametrize(("claim", "words"), FALSE.values(), ids=FALSE)
def test_a_false_one_fails_and_says_where(claim, words):
    certificate = hilbert.verify_eigenpair(*claim)
    assert not certificate
    assert any(words in check for check, holds in certificate.checks.items() if not holds)


@settings(max_examples=8)
@given(st.lists(st.integers(-3, 3), min_size=1, max_size=3).filter(any), st.integers(-2, 1))
def test_a_kernel_of_rank_one_has_its_planted_pair_and_no_other_eigenvalue(coefficients, start):
    f, interval = sympy.Poly(coefficients, t), (start, 2)
    primitive, kernel = (f**2).integrate(), f.as_expr() * f.as_expr().subs(t, s)
    value = primitive(2) - primitive(start)
    assert hilbert.verify_eigenpair(kernel, value, f, interval)
    assert not hilbert.verify_eigenpair(kernel, value + 1, f, interval)


def test_the_first_failure_ends_the_check():
    """With x undeclared, the norm would take all the time allowed."""
    certificate = hilbert.verify_eigenpair(Min, 1 / x**2, sin(x * t), (0, 1), seconds=10**6)
    assert certificate.checks == {"∫ k(s, t) f(t) dt = λ f(s) on the interval (not at x = 1, s = 1/7)": False}


def test_an_exception_beyond_the_values_tried_is_not_certified():
    with pytest.raises(hilbert.UndecidedError):
        hilbert.verify_eigenpair(exp(17 * I * (s - t)), 0, exp(I * k * t), (0, 2 * pi), seconds=0.3)


def test_an_integral_with_no_closed_form_is_undecided():
    g = sympy.Function("g")
    with pytest.raises(hilbert.UndecidedError, match=r"not false: sympy cannot integrate g\(t\)"):
        hilbert.verify_eigenpair(g(s) * g(t), 1, 1, (0, 1))


@pytest.mark.parametrize("has_processor_time", [True, False])
def test_a_long_integral_is_stopped_and_leaves_no_hook(monkeypatch, has_processor_time):
    if not has_processor_time:  # as in a browser
        monkeypatch.delattr(time, "thread_time")
    hook = sys.gettrace()
    with pytest.raises(hilbert.UndecidedError, match="did not finish"):
        hilbert.verify_eigenpair(1 / (1 + s**5 + t**5 + s * t), 1, sqrt(t + t**3), (0, 1), seconds=0.2)
    assert sys.gettrace() is hook


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        (("Min(s, t)", 1, t, (0, 1)), "sympy expression, not str"),
        ((lambda s, t: "s * t", 1, t, (0, 1)), "sympy expression, not str"),
        ((np.minimum, 1, t, (0, 1)), "sympy.Min"),
        ((Min(x, a), 1, t, (0, 1)), "named s, t"),
        ((Min, 1 / w**2, sin(w * x), (0, 1)), "named t"),
        ((Min, 1, s * t, (0, 1)), "name s stands for two"),
        ((Min, sympy.Symbol("k"), sin(w * t), (0, 1)), "name k stands for two"),
        ((Min, t, t, (0, 1)), "name the kernel's variables"),
        ((Min, float("nan"), t, (0, 1)), "not finite"),
        ((Min, oo, t, (0, 1)), "not finite"),
        ((Min, 1, t, (1, 0)), "reversed"),
        ((Min, 1, t, (0, a)), "not known to be real and in order"),
        ((Min, 1, t, 1), "a pair"),
    ],
)
def test_bad_input_is_refused(claim, words):
    with pytest.raises(PCAError, match=words):
        hilbert.verify_eigenpair(*claim)
