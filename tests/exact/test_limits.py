from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from pcatheory import Covariance, PCAError, exact

RANDOM = np.random.default_rng(0)
x = sympy.Symbol("x", positive=True)
TOO_LARGE = {
    "entries": lambda: np.zeros((10**6, 2)),
    "columns": lambda: np.zeros((3, 81)),
    "complex columns": lambda: np.full((3, 17), 1j),
    "complex entries": lambda: np.full((20_000, 2), 1j),
    "long digits": lambda: RANDOM.normal(size=(90, 80)) * 10.0 ** RANDOM.integers(-90, 90, 80),
    "many denominators": lambda: [[Fraction(1, k)] for k in range(1, 30_000)],
    "one huge entry": lambda: [[10**6000], [0]],
    "surds": lambda: [[sympy.sqrt(prime)] for prime in (2, 3, 5, 7, 11, 13)],
    "symbols": lambda: [[symbol] for symbol in sympy.symbols("x:40", real=True)],
    "a power": lambda: Covariance([[(x + 1) ** 10**6]]),
    "growing formulas": lambda: Covariance(sympy.Matrix(16, 16, lambda i, j: 1 / (x + i + j))),
}
SLOW = {"many denominators", "growing formulas"}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.slow if name in SLOW else ()) for name in TOO_LARGE]
)
def test_what_is_past_a_limit_is_sent_to_the_numeric_layer(name):
    with pytest.raises(PCAError, match=r"too large for the exact layer.*limit.*numeric"):
        exact.pca(TOO_LARGE[name]())


def test_a_huge_exponent_is_not_expanded(layer):
    with pytest.raises(PCAError, match="exponents are limited"):
        layer.pca([[Decimal("1e999999999")], [0]])


def test_a_projector_of_high_degree_points_to_evalf():
    frame = exact.pca(RANDOM.integers(0, 5, (90, 60))).keep(1)
    with pytest.raises(PCAError, match="evalf"):
        frame.projector  # noqa: B018
    assert np.trace(frame.evalf().projector) == pytest.approx(1)


def test_a_formula_that_is_too_long_to_write_out_is_refused_but_the_frame_prints():
    y = sympy.symbols("y:8", positive=True)
    frame = exact.pca(Covariance([[sum(y) ** 10]]))
    assert "a formula too long to show" in repr(frame)
    with pytest.raises(PCAError, match=r"terms with symbols to write out.*limit"):
        frame.eigenvalues  # noqa: B018
