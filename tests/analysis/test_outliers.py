import numpy as np
import pytest
import scipy.sparse
from scipy import stats
from sklearn.datasets import load_iris

from pcatheory import Covariance, Form, PCAError, analysis, exact, numeric
from tests.support.layers import assert_close

IRIS = load_iris().data


def gaussian(random, count, deviations, is_complex=False):
    real, imaginary = random.normal(size=(2, count, len(deviations))) * deviations
    return real + 1j * imaginary if is_complex else real


def test_with_all_the_axes_t2_is_the_mahalanobis_distance_that_r_prints():
    for form in ("euclidean", "standardized", "minkowski"):
        found = analysis.outliers(numeric.pca(IRIS, form), IRIS)
        assert_close(found.t2[[0, 131]], [2.134467923, 13.101092527])
        assert not found.q.any()
        assert found.odd[0] == 131
        assert (found.t2[found.odd] > found.t2_limit).all()


@pytest.mark.parametrize(
    ("options", "printed_by_r"),
    [({}, 5.991464547), ({"samples": 150}, 5.911210886), ({"samples": 150, "new": True}, 6.19674513)],
)
def test_the_limit_of_t2_is_chi_squared_or_beta_or_f(options, printed_by_r):
    assert analysis.outliers(numeric.pca(IRIS).keep(2), IRIS, **options).t2_limit == pytest.approx(
        printed_by_r
    )


@pytest.mark.parametrize(
    "form", ["euclidean", "standardized", "minkowski", Form.diagonal([1, 2, 3, 0]), np.eye(4) + 1, -np.eye(4)]
)
@pytest.mark.parametrize("layer", [numeric, exact])
def test_t2_and_q_are_made_of_the_scores(layer, form):
    whole = numeric.pca(IRIS, form).keep()
    squares = whole.scores(IRIS) ** 2
    counts = [min(1, whole.kinds.count(kind)) for kind in ("space", "time")]
    is_kept = np.isin(whole.eigenvalues, whole.keep(*counts).eigenvalues)
    found = analysis.outliers(layer.pca(IRIS, form).keep(*counts), IRIS)
    assert_close(found.t2, (squares / whole.variances)[:, is_kept].sum(axis=1))
    assert_close(found.q, squares[:, ~is_kept].sum(axis=1))


@pytest.mark.parametrize("is_complex", [False, True])
@pytest.mark.parametrize("level", [0.95, 0.99])
@pytest.mark.parametrize("dropped", [[1], [1, 1, 1], [1, 0.3, 0.1], [1, *[0.3] * 20]])
def test_each_limit_is_passed_as_often_as_its_level_says(dropped, level, is_complex):
    rows = gaussian(np.random.default_rng(0), 40_000, [5, 3, *dropped], is_complex)
    found = analysis.outliers(numeric.pca(rows).keep(2), rows, level=level)
    assert (found.t2 > found.t2_limit).mean() == pytest.approx(1 - level, rel=0.15)
    assert (found.q > found.q_limit).mean() == pytest.approx(1 - level, rel=0.15)


@pytest.mark.parametrize("is_complex", [False, True])
def test_the_limits_for_a_small_sample_hold_their_level(is_complex):
    random, own, new = np.random.default_rng(0), [], []
    for _ in range(400):
        rows, others = (gaussian(random, count, [3, 1], is_complex) for count in (8, 50))
        frame = numeric.pca(rows)
        own.append(len(analysis.outliers(frame, rows, level=0.9, samples=8).odd) / 8)
        new.append(len(analysis.outliers(frame, others, level=0.9, samples=8, new=True).odd) / 50)
    assert [np.mean(own), np.mean(new)] == pytest.approx([0.1, 0.1], abs=0.015)


@pytest.mark.parametrize("width", [20, 100])
def test_new_rows_are_not_called_odd_because_many_axes_were_fitted_to_few(width):
    random, deviations, parts = np.random.default_rng(0), [9] * 10 + [1] * (width - 10), []
    for _ in range(40):
        rows, others = (gaussian(random, 30, deviations) for _ in range(2))
        found = analysis.outliers(numeric.pca(rows).keep(10), others, samples=30, new=True)
        parts.append((found.q > found.q_limit).mean())
    assert np.mean(parts) < 0.08


def test_the_limits_depend_on_the_frame_and_not_on_the_points():
    kept = numeric.pca(Covariance([[2, 1j], [-1j, 2]])).keep(1)
    for point in ([1, 0], [1, 1]):
        assert analysis.outliers(kept, point).t2_limit == pytest.approx(-np.log(0.05))


def test_the_rounding_of_entries_with_a_large_mean_makes_no_row_odd():
    rows = np.random.default_rng(0).normal(size=(100, 2)) + 1e6
    rows = np.column_stack([rows, rows.sum(axis=1)])
    found = analysis.outliers(numeric.pca(rows).keep(2), rows)
    assert found.q.max() < found.q_limit < 1e-15


def test_the_limit_of_q_is_near_that_of_jackson_and_mudholkar():
    frame = numeric.pca(IRIS, "standardized")
    a, b, c = ((frame.variances[2:] ** power).sum() for power in (1, 2, 3))
    h = 1 - 2 * a * c / (3 * b**2)
    theirs = a * (stats.norm.ppf(0.95) * h * np.sqrt(2 * b) / a + 1 + b * h * (h - 1) / a**2) ** (1 / h)
    assert analysis.outliers(frame.keep(2), IRIS).q_limit == pytest.approx(theirs, rel=0.03)


def test_rounding_makes_no_row_odd_but_leaving_the_span_does():
    random = np.random.default_rng(0)
    rows = random.uniform(size=(30, 2)) @ random.normal(size=(2, 5)) + 100
    points = np.vstack([rows, rows[0] + [1e-4, 0, 0, 0, 0]])
    assert analysis.outliers(numeric.pca(rows).keep(2), points, level=0.999).odd.tolist() == [30]


def test_one_point_a_sparse_table_and_an_iterator_are_taken():
    kept = numeric.pca(IRIS, keep=2)
    expected = analysis.outliers(kept, IRIS)
    for points in (scipy.sparse.csr_array(IRIS), iter(IRIS)):
        assert_close(analysis.outliers(kept, points).q, expected.q)
    single = analysis.outliers(kept, IRIS[3])
    assert (single.t2, single.q) == pytest.approx((expected.t2[3], expected.q[3]))
    assert repr(single).startswith("Past a 95% limit: 0 of 1 row,")


def test_with_no_axis_kept_q_is_the_squared_distance():
    found = analysis.outliers(numeric.pca(Covariance(np.diag([2, 1]))).keep(0), [[3, 4], [0, 1]])
    assert (found.t2.tolist(), found.q.tolist(), found.odd.tolist()) == ([0, 0], [25, 1], [0])


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"level": 95}, "between 0 and 1"),
        ({"level": "0.9"}, "between 0 and 1"),
        ({"samples": 4}, "need 5 samples"),
        ({"samples": 2.5}, "whole number"),
    ],
)
def test_bad_options_are_refused(options, reason):
    with pytest.raises(PCAError, match=reason):
        analysis.outliers(numeric.pca(IRIS).keep(2), IRIS, **options)


def test_an_axis_without_variance_is_refused_with_a_remedy_that_works():
    frame = numeric.pca([[1, 2], [2, 4], [4, 8]])
    with pytest.raises(PCAError, match=r"1 axis of variance 0.*keep\(fraction=1\)"):
        analysis.outliers(frame, [1, 2])
    assert analysis.outliers(frame.keep(fraction=1), [1, 2]).t2 == pytest.approx(16 / 21)
