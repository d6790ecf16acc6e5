import numpy as np
import pytest
from sklearn.datasets import load_iris

from pcatheory import Covariance, Form, PCAError, analysis, numeric
from tests.support.layers import assert_close

IRIS = load_iris().data


def with_variances(variances, count=200, seed=0):
    """Rows whose own covariance has exactly these eigenvalues."""
    noise = np.random.default_rng(seed).normal(size=(count, len(variances)))
    return np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(np.multiply(variances, count - 1))


def test_the_intervals_of_iris_are_those_of_boot_in_r():
    printed = [[2.8065, 3.0530], [0.7868, 1.0199], [0.11144, 0.18528], [0.014942, 0.026901]]  # 20,000 draws
    found = analysis.stability(IRIS, "standardized")
    np.testing.assert_allclose(found.eigenvalues, printed, rtol=0.025)
    assert found.near_ties == ()
    assert "tie" not in repr(found)


@pytest.mark.parametrize(
    "form", ["euclidean", "standardized", "minkowski", Form.diagonal([1, 1, 0, 1]), np.eye(4) + 1]
)
def test_the_intervals_hold_the_estimates_under_every_form(form):
    found = analysis.stability(IRIS, form, draws=100)
    assert_close(found.frame.axes, numeric.pca(IRIS, form).keep().axes)
    assert (found.loadings is None) == (found.frame.loadings is None)
    for name in ("eigenvalues", "axes"):
        low, high = np.moveaxis(getattr(found, name), -1, 0)
        assert ((low < getattr(found.frame, name)) & (getattr(found.frame, name) < high)).all()


def test_a_sign_or_a_phase_that_the_rule_flips_does_not_widen_an_interval():
    rows = with_variances([9, 1]) @ [[1, -1], [1, 1]]  # the entries of the first axis tie in size
    for phases in ([1, 1], [1, 1j]):
        widths = np.diff(analysis.stability(rows * phases, draws=200).axes)
        assert 0.01 < abs(widths).max() < 0.2


def test_the_angle_is_that_of_andersons_formula_and_has_no_unit():
    rows = with_variances([9, 1], count=2000)
    found = analysis.stability(rows, draws=400)
    assert_close(found.angles / (1.96 * 3 / 8 / np.sqrt(2000)), [1, 1], 0.1)
    rescaled = analysis.stability(rows * [1, 1000], Form.diagonal([1, 1e-6]), draws=400)
    assert_close(rescaled.angles, found.angles)


@pytest.mark.parametrize(
    ("variances", "form", "options", "ties"),
    [
        ([9, 4.2, 4, 1], "euclidean", {}, ((1, 2),)),
        ([9, 9, 9, 1], "euclidean", {}, ((0, 1, 2),)),
        ([9, 8.9, 1.05, 1], "euclidean", {}, ((0, 1), (2, 3))),
        ([9, 8.9, 1.05, 1], "euclidean", {"keep": 1}, ((0, 1),)),
        ([9, 4, 4], "minkowski", {}, ()),
        ([9, 3, 1, 1], Form.minkowski(2, 2), {"keep": 1}, ((1, 2),)),
        ([1, 1e-3, 1e-9], "euclidean", {}, ()),
    ],
)
def test_near_ties_are_named(variances, form, options, ties):
    found = analysis.stability(with_variances(variances), form, draws=100, **options)
    assert found.near_ties == ties
    assert repr(found).count("in a near tie") == len(ties)
    assert ("meaningless" in repr(found)) == bool(ties)


def test_an_axis_that_hardly_turns_is_in_no_tie_though_heavy_tails_shake_its_variance():
    random = np.random.default_rng(3)
    factors = random.standard_t(3, size=(40, 2))
    rows = factors[:, [0, 0, 0, 0, 0, 1, 1]] + 0.3 * random.normal(size=(40, 7))
    found = analysis.stability(rows, "standardized", keep=1, draws=200)
    assert np.degrees(found.angles[0]) < 20
    assert found.near_ties == ()


def test_more_rows_tell_a_near_tie_apart():
    few, many = (analysis.stability(with_variances([1.3, 1], count), draws=100) for count in (100, 3000))
    assert (few.near_ties, many.near_ties) == (((0, 1),), ())


@pytest.mark.slow
def test_intervals_cover_the_truth_and_true_ties_are_found_about_as_often_as_the_level_says():
    random, variances = np.random.default_rng(0), np.array([9, 3, 1, 1])
    runs = [analysis.stability(random.normal(size=(200, 4)) * variances**0.5, draws=200) for _ in range(150)]
    low, high = np.moveaxis([run.eigenvalues[:2] for run in runs], -1, 0)
    assert 0.9 < ((low < variances[:2]) & (variances[:2] < high)).mean() < 0.98
    assert 0.9 < np.mean([run.near_ties == ((2, 3),) for run in runs]) < 0.99


def test_the_seed_decides_the_draws():
    first, again, other = (analysis.stability(IRIS, draws=20, seed=seed).axes for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


def test_wide_data_get_intervals_for_the_axes_that_vary():
    rows = np.random.default_rng(0).normal(size=(9, 40))
    assert analysis.stability(rows, draws=20).axes.shape == (40, 8, 2)


def test_tables_without_a_frame_are_counted():
    rows = np.column_stack([with_variances([1], 30), np.arange(30) < 2])
    found = analysis.stability(rows, "standardized", draws=100)
    assert 70 < found.draws < 100
    assert f"{100 - found.draws} more tables had no frame" in repr(found)
    with pytest.raises(PCAError, match="rests on a few rows"):
        analysis.stability(np.eye(30)[:, :5], "standardized", draws=50)


@pytest.mark.parametrize(
    ("data", "options", "reason"),
    [
        (Covariance(np.eye(9)), {}, "needs the rows themselves"),
        (IRIS[:5], {}, "at least 8 rows"),
        (np.ones((9, 2)), {}, "do not vary"),
        (IRIS, {"level": 1}, "between 0 and 1"),
        (IRIS, {"keep": 0}, "keep must be"),
        (IRIS, {"draws": 10**12}, "fewer draws"),
    ],
)
def test_a_question_without_an_answer_gets_an_error(data, options, reason):
    with pytest.raises(PCAError, match=reason):
        analysis.stability(data, **options)
