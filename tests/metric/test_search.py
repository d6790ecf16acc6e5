import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcatheory import Covariance, Form, PCAError, PCAWarning, datasets, numeric
from pcatheory.metric import best_projection
from pcatheory.metric.search.chart import Chart
from pcatheory.metric.search.distance import Distance

ROWS = datasets.penguins().values[::9]


def euclidean(x, y):
    return np.linalg.norm(x - y, axis=1)


def taxicab(x, y):
    return (abs(x - y) / ROWS.std(axis=0)).sum(axis=1)


def planted(rows, size, phase, rank=None):
    """Data in mixed units, and the root of a dense form."""
    rng = np.random.default_rng(size)
    data, mixing, root = (
        rng.normal(size=shape) + phase * rng.normal(size=shape)
        for shape in ((rows, size), (size, size), (rank or size, size))
    )
    units = 10 ** rng.uniform(-6, 6, size)
    return (data @ mixing + 3) * units, root / units


@pytest.mark.parametrize(
    ("rows", "size", "phase", "rank", "k", "budget"),
    [
        (30, 2, 0, 2, 1, 500),
        (30, 4, 0, 3, 2, 1500),
        (30, 3, 1j, 3, 1, 1500),
        (5, 12, 0, 12, 3, 2500),
        pytest.param(5, 8, 1j, 8, 2, 20_000, marks=pytest.mark.slow),
        pytest.param(200, 30, 0, 30, 5, 20_000, marks=pytest.mark.slow),
        pytest.param(60, 25, 1j, 25, 3, 20_000, marks=pytest.mark.slow),
        pytest.param(150, 100, 0, 100, 5, 20_000, marks=pytest.mark.slow),
    ],
)
def test_a_forms_own_distance_gives_that_forms_pca(rows, size, phase, rank, k, budget):
    data, root = planted(rows, size, phase, rank)
    found = best_projection(data, lambda x, y: euclidean(x @ root.T, y @ root.T), k, budget=budget)
    frame = numeric.pca(data, root.conj().T @ root).keep(k)
    assert found.loss == pytest.approx(frame.loss(data), rel=1e-6)
    assert found.project(data) @ root.T == pytest.approx(frame.project(data) @ root.T, abs=1e-2)
    assert "It is a local optimum" in repr(found)


@pytest.mark.parametrize(("size", "phase"), [(5, 0), (32, 0), (23, 1j)])
def test_the_starts_alone_reach_a_forms_pca_and_a_spent_budget_is_said(size, phase):
    data, root = planted(40, size, phase)
    with pytest.warns(PCAWarning, match="budget of 1 calls ran out"):
        found = best_projection(data, lambda x, y: euclidean(x @ root.T, y @ root.T), 2, budget=1)
    assert found.loss == pytest.approx(numeric.pca(data, root.conj().T @ root).keep(2).loss(data), rel=1e-6)
    assert not found.converged
    assert "It is a local optimum" not in repr(found)


def test_a_distance_with_kinks_gets_a_projection_that_beats_pca_within_the_budget():
    calls = []
    found = best_projection(ROWS, lambda x, y: calls.append(0) or taxicab(x, y), 1, budget=4000)
    images = found.project(ROWS)
    assert len(calls) <= 4000
    assert found.loss == pytest.approx((taxicab(ROWS, images) ** 2).mean())
    assert found.project(images) == pytest.approx(images)
    assert found.coaxes @ found.axes == pytest.approx(np.eye(1))
    for form in ("euclidean", "standardized"):
        assert found.loss < 0.97 * (taxicab(ROWS, numeric.pca(ROWS, form).keep(1).project(ROWS)) ** 2).mean()


def test_the_search_finds_a_line_that_misses_the_mean():
    """With δ² = |Δ| on one coordinate this is least absolute deviations, whose line ignores an outlier."""
    data = np.column_stack([np.arange(9), 2 * np.arange(9) + 1])
    data[4, 1] += 45
    found = best_projection(data, lambda x, y: np.sqrt(abs(x - y) @ [100, 1]), 1, budget=4000)
    assert found.loss == pytest.approx(45 / 9, rel=1e-3)
    assert found.project([4, 54]) == pytest.approx([4, 9], abs=0.05)


def test_a_distance_without_any_slope_is_still_improved():
    data = [[0], [0], [0], [0], [10]]
    assert best_projection(data, lambda x, y: abs(x - y).round() > 1, 0).loss == pytest.approx(1 / 5)


@pytest.mark.parametrize("phase", [0, 1j])
def test_the_gradient_is_that_of_the_loss(phase):
    data, root = planted(12, 4, phase)
    distance = Distance(lambda x, y: euclidean(x @ root.T, y @ root.T) ** 1.5, data, lambda calls: None)
    chart = Chart.around(numeric.pca(data, "standardized", ddof=0), distance, 2)
    point = np.random.default_rng(0).normal(size=len(chart.center))
    slopes = [(chart.loss(point + h) - chart.loss(point - h)) / 2e-6 for h in 1e-6 * np.eye(len(point))]
    assert chart.loss_and_gradient(point)[1] == pytest.approx(slopes, rel=1e-4)


@pytest.mark.parametrize(
    ("data", "k"), [(ROWS, 4), (ROWS[:3], 2), (ROWS[:3], 3), (ROWS[:1], 0), (ROWS[:1], 2)]
)
def test_with_enough_axes_nothing_is_lost(data, k):
    found = best_projection(data, euclidean, k)
    assert (found.loss, found.converged, found.axes.shape) == (0, True, (4, k))
    assert found.project(data) == pytest.approx(data)


def test_with_no_axis_the_euclidean_answer_is_the_mean():
    found = best_projection(ROWS, euclidean, 0, budget=1500)
    assert found.loss == pytest.approx(ROWS.var(axis=0).sum())
    assert found.project(ROWS[0]) == pytest.approx(ROWS.mean(axis=0), rel=1e-3)


def test_a_distance_may_change_its_input_and_the_seed_fixes_the_result():
    def careless(x, y):
        x -= y
        y[:] = np.nan
        return np.linalg.norm(x, axis=1)

    data = pd.DataFrame(ROWS[:, :2].copy(), columns=["a", "b"])
    found = best_projection(data, careless, 1, seed=3, budget=500)
    assert np.array_equal(data, ROWS[:, :2])
    again = best_projection(ROWS[:, :2], euclidean, 1, seed=3, budget=500)
    assert found.project(data[["b", "a"]]) == pytest.approx(again.project(ROWS[:, :2]), rel=1e-6)


def test_trials_where_the_distance_is_undefined_are_passed_over():
    with pytest.warns(PCAWarning, match="NaN or infinite at .* of the projections tried"):
        found = best_projection([[1], [2], [32]], lambda x, y: abs(np.log(y / x)), 0)
    assert found.project([1]) == pytest.approx([4], rel=1e-3)  # the geometric mean


@pytest.mark.parametrize(
    ("distance", "message"),
    [
        (lambda x, y: euclidean(x, y) * np.nan, r"from row 0 \(counting from 0\), \(39.1, .* is nan"),
        (lambda x, y: euclidean(x, y) / 0, "is (inf|nan)"),
        (lambda x, y: (x - y)[:, 0], "cannot be negative"),
        (lambda x, y: euclidean(x, y) * 1j, "not real"),
        (lambda x, y: np.linalg.norm(x - y), "one number a row"),
        (lambda x, y: np.linalg.norm(x - y, axis=0), "each of 38 rows, not 4"),
        (lambda x, y: abs(x - y), r"shape \(38, 4\)"),
        (lambda x, y: None, "NoneType"),
        ("euclidean", "must be a function"),
        (Form(np.eye(4)), "PCA is the answer"),
    ],
)
def test_a_bad_distance_is_named(distance, message):
    with pytest.raises(PCAError, match=message):
        best_projection(ROWS, distance, 1)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (Covariance(np.eye(2)), {"k": 1}, "needs the rows"),
        (np.zeros((2, 1001)), {"k": 1}, "limit is 1,000"),
        ([[1, np.nan]], {"k": 1}, "NaN"),
        (ROWS, {"k": 5}, "from 0 to 4"),
        (ROWS, {"k": 1, "seed": -1}, "seed must be"),
        (ROWS, {"k": 1, "budget": 0.5}, "budget must be"),
    ],
)
def test_bad_input_is_named(data, options, message):
    with pytest.raises(PCAError, match=message):
        best_projection(data, euclidean, **options)


@settings(max_examples=8)
@given(st.integers(0, 10**6), st.sampled_from([1, 3, np.inf]), st.integers(1, 2))
def test_any_search_gives_a_projection_of_its_stated_loss_and_no_worse_than_pca(seed, order, k):
    rows = np.random.default_rng(seed).exponential(size=(12, 3)) * [1, 10, 0.1]

    def distance(x, y):
        return np.linalg.norm(x - y, order, axis=1)

    def loss(projection):
        return np.mean(distance(rows, projection.project(rows)) ** 2)

    with warnings.catch_warnings(action="ignore", category=PCAWarning):  # the budget is small
        found = best_projection(rows, distance, k, seed=seed, budget=200)
    assert np.allclose(found.coaxes @ found.axes, np.eye(k))
    assert found.loss == pytest.approx(loss(found))
    for form in ("euclidean", "standardized"):
        assert found.loss <= loss(numeric.pca(rows, form).keep(k)) * (1 + 1e-9)
