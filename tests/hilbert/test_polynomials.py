import numpy as np
import pytest
import sympy
from sympy import I, Min, oo, sqrt

from pcatheory import PCAError, hilbert

s, t, x = sympy.symbols("s t x")
T = sympy.Symbol("T", positive=True)


def test_a_polynomial_kernel_has_its_planted_spectrum():
    p1, p2 = sqrt(3) * (2 * x - 1), sqrt(5) * (6 * x**2 - 6 * x + 1)
    kernel = 7 * p2.subs(x, s) * p2.subs(x, t) + 2 * p1.subs(x, s) * p1.subs(x, t)
    frame = hilbert.polynomial_pca(kernel, (0, 1))
    assert frame.eigenvalues == (7, 2, 0)
    assert (sympy.Matrix([[1, x, x**2]]) * frame.axes)[0].expand() in (p2.expand(), -p2.expand())


@pytest.mark.parametrize("kernel", [1 + s * t, 1 + (s + I) * (t - I)], ids=["real", "complex"])
def test_the_three_routes_agree(kernel):
    frame = hilbert.polynomial_pca(kernel, (-1, 2))
    floats = hilbert.karhunen_loeve(sympy.lambdify((s, t), kernel), (-1, 2), terms=2)
    np.testing.assert_allclose(floats.eigenvalues, frame.evalf().eigenvalues, rtol=1e-13)
    constant, slope = frame.directions[:, 0]
    assert hilbert.verify_eigenpair(kernel, frame.eigenvalues[0], constant + slope * t, (-1, 2))


def test_a_polynomial_kernel_may_hold_symbols():
    assert hilbert.polynomial_pca(s * t, (0, T)).eigenvalues == (T**3 / 3, 0)
    assert hilbert.polynomial_pca(0, (0, 1)).eigenvalues == (0,)


@pytest.mark.parametrize(
    ("kernel", "interval", "words"),
    [
        (Min, (0, 1), "not a polynomial"),
        (s, (0, 1), "not symmetric"),
        (1 - s * t, (0, 1), "negative variance"),
        (s * t, (0, oo), "must be finite"),
        ((1 + s * t) ** 10**6, (0, 1), "limit is 30"),
    ],
)
def test_a_kernel_that_is_no_polynomial_covariance_is_refused(kernel, interval, words):
    with pytest.raises(PCAError, match=words):
        hilbert.polynomial_pca(kernel, interval)
