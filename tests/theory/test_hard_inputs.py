"""Small inputs on which widely used tools go wrong. Each test's values are those that the file gives."""

import json
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
import sympy

from pcatheory import Covariance, PCAError, PCAWarning, exact, numeric
from tests.support.layers import assert_close, rounded

PATH = Path(__file__).parents[1] / "cases" / "hard-inputs.json"
CASES = {case["name"]: case for case in json.loads(PATH.read_text(encoding="utf-8"))}


def rows(name):
    return np.array(CASES[name]["rows"])


def covariance(name):
    return Covariance(sympy.Matrix(CASES[name]["covariance"]))


def assert_eigenvalues(frame, expected, rtol=1e-13):
    np.testing.assert_allclose(rounded(frame).eigenvalues, expected, rtol=rtol)


@pytest.mark.parametrize(("dtype", "mean"), [(np.float64, 1e9), (np.float32, 1e5)])
def test_large_mean(layer, dtype, mean):
    frame = layer.pca((np.tile(rows("large mean"), (4, 1)) + mean).astype(dtype))
    assert_eigenvalues(frame, [1000 / 23, 200 / 23])
    assert_close(rounded(frame).axes[:, 0], [0.6, 0.8], 1e-14)


def test_small_variance_beside_a_huge_one(layer):
    frame = layer.pca(np.tile(rows("small variance beside a huge one"), (5, 1)))
    assert_eigenvalues(frame, [2e19 / 19, 20 / 19], 1e-9)


@pytest.mark.slow
def test_entries_that_tie_for_the_sign(layer):
    for order in list(permutations(rows("entries that tie for the sign")))[:: 97 if layer is exact else 5]:
        frame = rounded(layer.pca(np.array(order)))
        assert_eigenvalues(frame, [13 / 3, 15 / 7])
        assert_close(frame.axes * 2**0.5, [[1, 1], [-1, 1]])


@pytest.mark.parametrize("scale", range(1, 13))
def test_fraction_met_exactly(layer, scale):
    assert layer.pca(scale * rows("fraction met exactly")).keep(fraction=0.9).kinds == ("space",)


def test_a_direction_without_variance_has_eigenvalue_exactly_zero(layer):
    frame = layer.pca(rows("whitening a direction without variance"))
    assert frame.eigenvalues[2] == 0
    assert_close(abs(rounded(frame).scores([1, 1, 3])[2]), 3**-0.5)


def test_constant_column(layer):
    with pytest.raises(PCAError, match=r"column 1 \(counting from 0\) is constant"):
        layer.pca(rows("constant column"), "standardized")
    assert_eigenvalues(layer.pca(rows("constant column")), [7 / 3, 0])


def test_no_variance_at_all(layer):
    frame = rounded(layer.pca(rows("no variance at all")))
    assert frame.eigenvalues.tolist() == frame.shares.tolist() == frame.variances.tolist() == [0, 0]
    assert_close(frame.axes, np.eye(2))
    with pytest.raises(PCAError, match="1 row and ddof=1 leave no degree of freedom"):
        layer.pca(rows("no variance at all")[:1])
    assert_eigenvalues(layer.pca(rows("no variance at all")[:1], ddof=0), [0, 0])


@pytest.mark.parametrize("ddof", [0, 1])
def test_divisor_under_standardization(layer, ddof):
    assert_eigenvalues(
        layer.pca(rows("divisor under standardization"), "standardized", ddof=ddof), [1.6, 0.4]
    )


def test_complex_rows(layer):
    table = [[complex(text.replace("i", "j")) for text in row] for row in rows("complex rows")]
    assert_eigenvalues(layer.pca(table), [20 / 3, 4 / 3])


def test_irreducible_cubic():
    frame, x = exact.pca(covariance("irreducible cubic")), sympy.Symbol("x")
    assert sorted(frame.eigenvalues) == sympy.real_roots(x**3 - 16 * x**2 + 69 * x - 68)
    assert_eigenvalues(frame, [9.475311781710225, 5.124156192363641, 1.400532025926134], 1e-15)
    assert "λ₁ ≈ 9.475, a root of x³ - 16x² + 69x - 68" in str(frame)
    assert len(str(frame)) < 700


def test_quintic_with_a_surd(layer):
    frame = layer.pca(covariance("quintic with a surd"))
    expected = [13.43676733446077, 7.979665818613486, 7.326227979417069, 4.002584694236916, 2.254754173271758]
    assert_close(frame.eigenvalues, expected, 1e-14)
    assert layer is numeric or frame.verify()


def test_repeated_eigenvalue(layer):
    frame = layer.pca(covariance("repeated eigenvalue"))
    assert_eigenvalues(frame, [7, 4, 4])
    assert_close(frame.axes.T @ frame.axes, np.eye(3))
    with pytest.warns(PCAWarning, match="cuts a tie at the eigenvalue 4"):
        frame.keep(2)


@pytest.mark.parametrize("factor", ["1", "0.1", "0.3", "0.7"])
def test_singular_form_in_floats(layer, factor):
    form = np.array(CASES["singular form in floats"]["form"]) * (Fraction if layer is exact else float)(
        factor
    )
    frame = layer.pca(covariance("singular form in floats"), form)
    assert frame.signature == (2, 0, 1)
    assert_eigenvalues(frame, float(factor) * np.array([61 + 3341**0.5, 61 - 3341**0.5, 0]) / 2)


def test_not_a_covariance(layer):
    matrix = np.array(CASES["not a covariance"]["covariance"])
    with pytest.raises(PCAError, match=r"not a covariance.*negative variance") as caught:
        layer.pca(Covariance(matrix))
    shown = str(caught.value).split("(")[1].split(")")[0]
    direction = np.array([float(Fraction(entry)) for entry in shown.split(", ")])
    assert direction @ matrix @ direction < 0


def test_not_a_form(layer):
    with pytest.raises(PCAError, match=r"entry \[0, 1\] = 1 and entry \[1, 0\] = 0 do not match"):
        layer.pca(covariance("not a form"), CASES["not a form"]["form"])
