"""Answers that others computed or published, and closed forms."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcatheory import Covariance, Form, datasets
from tests.support.layers import assert_close, rounded

sklearn = pytest.importorskip("sklearn")
from sklearn import datasets as classics  # noqa: E402
from sklearn.decomposition import PCA  # noqa: E402


def assert_like_scikit_learn(frame, rows, count):
    peer, frame = PCA(count, svd_solver="full").fit(rows), rounded(frame).keep(count)
    np.testing.assert_allclose(frame.eigenvalues, peer.explained_variance_, rtol=1e-9)
    assert_close(frame.shares, peer.explained_variance_ratio_)
    assert_close(frame.axes, peer.components_.T, 1e-7)
    assert_close(frame.scores(rows), peer.transform(rows), 1e-7)
    assert_close(frame.project(rows), peer.inverse_transform(peer.transform(rows)), 1e-7)


@pytest.mark.parametrize(("name", "count"), [("iris", 4), ("wine", 13), ("digits", 20)])
def test_classic_tables_match_scikit_learn(layer, name, count):
    rows = getattr(classics, f"load_{name}")().data
    assert_like_scikit_learn(layer.pca(rows), rows, count)


@given(st.integers(2, 12), st.integers(1, 9), st.integers(0, 2**32))
def test_random_tables_match_scikit_learn(layer, samples, size, seed):
    rows = np.random.default_rng(seed).normal(5, 1, (samples, size))
    assert_like_scikit_learn(layer.pca(rows), rows, min(samples - 1, size))


def test_standardized_iris_has_the_deviations_that_prcomp_prints(layer):
    frame = rounded(layer.pca(classics.load_iris().data, "standardized"))
    assert np.sqrt(frame.eigenvalues).round(4).tolist() == [1.7084, 0.9560, 0.3831, 0.1439]
    assert frame.loadings[:, 0].round(4).tolist() == [0.5211, -0.2693, 0.5804, 0.5649]


@pytest.mark.parametrize("steps", [1, 2, 3, 7, 12])
def test_the_random_walk_has_its_closed_form(layer, steps):
    k = np.arange(1, steps + 1)
    frame = rounded(layer.pca(Covariance(np.minimum.outer(k, k))))
    assert_close(frame.eigenvalues, 1 / (4 * np.sin((2 * k - 1) * np.pi / (4 * steps + 2)) ** 2), 1e-13)


@given(st.integers(1, 9), st.integers(-9, 9), st.integers(1, 9))
def test_two_by_two_has_its_closed_forms(layer, a, b, extra):
    c = b * b + extra
    rotated, boosted = (
        rounded(layer.pca(Covariance([[a, b], [b, c]]), g)) for g in ("euclidean", "minkowski")
    )
    assert_close(rotated.eigenvalues, (a + c + np.array([1, -1]) * np.hypot(a - c, 2 * b)) / 2)
    if not rotated.ties:
        angle = np.arctan2(2 * b, a - c) / 2
        assert_close(abs(rotated.axes[:, 0] @ [np.cos(angle), np.sin(angle)]), 1)
    assert_close(boosted.eigenvalues, (a - c + np.array([1, -1]) * np.sqrt((a + c) ** 2 - 4 * b * b)) / 2)
    assert_close(boosted.velocity, [np.tanh(np.arctanh(2 * b / (a + c)) / 2)])


def test_a_form_blind_to_one_coordinate_is_regression(layer):
    rows = datasets.penguins().values[:, 2:]
    frame, (slope, intercept) = rounded(layer.pca(rows, Form.diagonal([1, 0]))), np.polyfit(*rows.T, 1)
    assert_close(frame.keep().project(rows)[:, 1], slope * rows[:, 0] + intercept)
    assert_close(frame.variances[1], np.var(rows[:, 1] - slope * rows[:, 0], ddof=1))


def test_a_slow_storms_rest_frame_moves_at_its_fitted_velocity(layer):
    track = datasets.katrina().values
    frame = rounded(layer.pca(track, Form.minkowski(2, c=299_792_458)))
    assert_close(frame.velocity, np.polyfit(track[:, 2], track[:, :2], 1)[0], 1e-12)
