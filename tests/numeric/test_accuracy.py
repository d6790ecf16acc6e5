"""Every eigenvalue, however small, against the exact layer on the same binary values."""

import numpy as np
import pytest

from pcatheory import Covariance, Form, PCAWarning, exact, numeric
from pcatheory.numeric.accuracy import graded
from pcatheory.numeric.passes import blocks as blocking
from pcatheory.numeric.passes import second_pass
from tests.support.hard_tables import SI, TABLES, conditioned, events, mixed_units, truth, worst_error
from tests.support.layers import assert_close


def assert_accurate(frame, true, bound=1e-11):
    assert worst_error(frame.eigenvalues, true.eigenvalues) < bound
    assert_close(frame.coaxes @ frame.axes, np.eye(len(frame.kinds)), 1e-10)


@pytest.mark.slow
@pytest.mark.parametrize("columns", [6, 40])
@pytest.mark.parametrize("name", TABLES)
def test_hard_tables(name, columns):
    rows = TABLES[name](np.random.default_rng(columns), columns)
    frame, true = numeric.pca(rows), truth(rows)
    assert_accurate(frame, true)
    assert_close(frame.axes, true.axes, 1e-8)


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("weighted", [False, True])
def test_hard_tables_in_many_blocks(name, weighted, monkeypatch):
    monkeypatch.setattr(blocking, "BLOCK_ENTRIES", 16)
    random = np.random.default_rng(1)
    rows = TABLES[name](random, 5)
    weights = random.integers(0, 5, len(rows)) if weighted else None
    assert_accurate(numeric.pca(rows, weights=weights), truth(rows, weights=weights))


@pytest.mark.parametrize("seed", range(5))
def test_events_in_meters_and_seconds(seed):
    rows = events(np.random.default_rng(seed))
    assert_accurate(numeric.pca(rows, SI), truth(rows, SI), 1e-10)


@pytest.mark.parametrize("seed", range(5))
def test_mixed_units_under_an_indefinite_form(seed):
    rows, form = mixed_units(np.random.default_rng(seed), 8), Form.minkowski(5, 3)
    assert_accurate(numeric.pca(rows, form), truth(rows, form))


def test_thin_complex_data():
    random = np.random.default_rng(0)
    mixing = np.linalg.qr(random.normal(size=(4, 4)) + 1j * random.normal(size=(4, 4)))[0]
    rows = np.round(2.0**45 * conditioned(random, 4, 1e9) @ mixing)  # whole, so decimal and binary agree
    assert_accurate(numeric.pca(rows), exact.pca(rows).evalf())


@pytest.mark.parametrize(("condition", "bound"), [(10, 1e-13), (1e4, 1e-11), (1e7, 1e-8)])
@pytest.mark.parametrize("form", ["euclidean", Form.diagonal(-np.arange(20))])
def test_wide_tables_by_each_route(condition, bound, form):
    rows = conditioned(np.random.default_rng(0), 7, condition, rows=20).T
    found, true = (f.eigenvalues[f.eigenvalues != 0] for f in (numeric.pca(rows, form), truth(rows, form)))
    assert worst_error(found, true) < bound


@pytest.mark.parametrize("dtype", [np.float32, np.int32, np.uint16])
def test_narrow_types_are_summed_in_float64(dtype):
    rows = (np.random.default_rng(0).normal(size=(300_000, 2)) * [100, 3] + 50_000).astype(dtype)
    expected = np.linalg.eigvalsh(np.cov(rows.T.astype(float)))[::-1]
    assert worst_error(numeric.pca(rows).eigenvalues, expected) < 1e-12


def test_sampled_rows_that_are_not_typical():
    rows = np.random.default_rng(0).normal(size=(400, 2))
    weights = np.where(np.arange(400) % 4, 1, 1e-40)
    rows[::4] += 1e12
    assert_accurate(numeric.pca(rows, weights=weights), truth(rows, weights=weights))


def test_rounding_noise_in_a_thin_direction_does_not_leak_into_the_thick_one():
    assert numeric.pca([[0, 0], [1, 1]], weights=[2, 1]).eigenvalues.tolist() == [
        pytest.approx(1, abs=1e-15),
        0,
    ]


def test_a_singular_tensor_stays_singular_in_another_basis():
    rows = np.array([[2, -3, 2, 1], [-4, -4, -1, 2]])
    frame = numeric.pca(rows)
    changed = numeric.change_basis(frame.covariance, frame.axes)
    assert numeric.pca(changed).eigenvalues.tolist() == [pytest.approx(23.5), 0, 0, 0]
    form = Form([[0.2, 0.1, 0.3], [0.1, -0.1, 0], [0.3, 0, 0.3]])
    axes = numeric.pca(Covariance(np.eye(3) + 0.3), form).axes
    assert numeric.signature(numeric.change_basis(form, axes)) == (1, 1, 1)


SMALL = np.array([[1, 2, 3, 1], [4, -1, 0, 2], [-2, 5, 1, 0], [0, 3, -4, 1], [3, 1, 2, -3], [1, 1, 0, 4]])


@pytest.mark.parametrize(
    ("rows", "form"),
    [
        (SMALL[:5, :3] * [1e11, 1e11, 1], [[1, 1, 0], [1, 1, 0], [0, 0, 1]]),
        (SMALL[:5, :3] * [1e10, 1e10, 1], [[1, 1, 0], [1, 1, 0], [0, 0, -1]]),
        (SMALL[:, :3] * [1e-8, 1, 1], [[1, 0, 0], [0, 2, -2], [0, -2, 2]]),
        (SMALL * [1e-8, 1e8, 1, 1e8], [[0, 1, 0, 0], [1, 0, 0, -1], [0, 0, 0, 1], [0, -1, 1, 0]]),
        (SMALL[:, :3] * [1e8, 1e-8, 1e-8], [[0, -2, 1], [-2, -1, 0], [1, 0, 0]]),
        (SMALL[:5, :2] * [1e-8, 1e8], [[2, 1], [1, 3]]),
        (np.array([[1e-9, 5], [2e-9, 5], [4e-9, 5]]), [[2, -3], [-3, 0]]),
    ],
)
def test_a_dense_form_on_columns_of_very_different_sizes(rows, form):
    frame, true = numeric.pca(rows, form), truth(rows, form)
    assert frame.axes.dtype == np.float64
    for member in ("eigenvalues", "variances"):
        np.testing.assert_allclose(getattr(frame, member), getattr(true, member), rtol=1e-11)
    np.testing.assert_allclose(frame.scores(rows).var(axis=0, ddof=1), true.variances, rtol=1e-6, atol=1e-45)
    precise = numeric.pca(rows, form, digits=20).eigenvalues
    assert (abs(precise - exact.pca(rows, form).evalf(30).eigenvalues) <= 1e-19 * abs(precise)).all()


@pytest.mark.parametrize("form", [[[0, 0, -2], [0, 0, 1], [-2, 1, 0]], [[0, 2, 0], [2, -2, 0], [0, 0, 0]]])
def test_a_large_column_does_not_hide_a_small_one_in_the_kernel(form):
    rows = np.array([[2, 3, 1], [1, 1, -3], [-1, -1, -1]]) * 2.0 ** np.array([27, -27, -27])
    true = truth(rows, form).eigenvalues
    assert np.count_nonzero(true) == 2
    np.testing.assert_allclose(numeric.pca(rows, form).eigenvalues, true, rtol=1e-11)


@pytest.mark.parametrize("drift", [0, 1e9])
def test_a_long_table_is_right_whether_or_not_its_sampled_rows_are_centered(drift):
    rows = np.random.default_rng(0).normal(size=(128 * 400 - 1, 3)) @ [[3, 1, 0], [0, 2, 1], [0, 0, 1]]
    rows[np.arange(len(rows)) % 400 > 0] += drift
    before, true = (
        rows.copy(),
        np.linalg.svd(rows - rows.mean(axis=0), compute_uv=False) ** 2 / (len(rows) - 1),
    )
    assert worst_error(numeric.pca(rows).eigenvalues, true) < (1e-6 if drift else 1e-13)
    assert (rows == before).all()


def test_a_form_that_is_degenerate_only_to_rounding_is_blind_to_its_kernel():
    rows, form = SMALL[:5, :3] * [1e9, 1e9, 1], np.array([[1, 3, 0], [3, 9, 0], [0, 0, 1]])
    assert_close(numeric.pca(rows, form / 10).eigenvalues[1:], truth(rows, form).eigenvalues[1:] / 10)


def test_a_dense_form_too_large_for_more_digits_warns():
    form = np.eye(40)
    form[:2, :2] = 1
    with pytest.warns(PCAWarning, match="sizes differ by 1e8"):
        numeric.pca(np.random.default_rng(0).normal(size=(99, 40)) * [1e8, 1e8, *[1] * 38], form)


@pytest.mark.parametrize("mean", [0, 17 * 10**14, 17 * 10**17])
def test_integers_are_not_charged_with_rounding(mean):
    steps = np.arange(10)
    rows = np.column_stack([steps * 10**12, steps * 10**12 + steps % 2 * 2]) + mean
    assert worst_error(numeric.pca(rows).eigenvalues, exact.pca(rows).evalf().eigenvalues) < 1e-3


def low_rank(random, noise, is_complex=False):
    def normal(*shape):
        return random.normal(size=shape) + (1j * random.normal(size=shape) if is_complex else 0)

    return normal(400, 3) @ normal(3, 24) + noise * normal(400, 24)


@pytest.mark.parametrize("noise", [1e-3, 1e-4, 1e-6, 1e-9])
@pytest.mark.parametrize(
    "case", ["plain", "far, in mixed units", "weighted", "uncentered", "a constant column"]
)
def test_low_rank_plus_noise(noise, case, monkeypatch):
    monkeypatch.setattr(graded, "_jacobi", lambda _: pytest.fail("Jacobi's method was needed"))
    random = np.random.default_rng(0)
    rows, options = low_rank(random, noise), {"center": case != "uncentered"}
    if case == "far, in mixed units":
        rows = (rows + 100) * np.geomspace(1e-3, 1e3, 24)
    if case == "weighted":
        options["weights"] = random.integers(0, 4, 400)
    if case == "a constant column":
        rows[:, 4] = 0.1
    found, true = numeric.pca(rows, **options).eigenvalues, truth(rows, **options).eigenvalues
    assert (found == 0).tolist() == (true == 0).tolist()
    assert worst_error(found[true != 0], true[true != 0]) < 1e-11


@pytest.mark.parametrize("noise", [0, 1e-3])
@pytest.mark.parametrize("is_complex", [False, True])
def test_low_rank_takes_one_plain_second_pass(noise, is_complex, monkeypatch):
    monkeypatch.setattr(second_pass, "_factor", lambda *_: pytest.fail("the minor scores were computed"))
    rows = low_rank(np.random.default_rng(0), noise, is_complex) + 5
    _, sizes, axes = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False)
    batches = numeric.Moments().update(rows[:150]).update(rows[150:])
    for frame in (numeric.pca(rows), numeric.pca(batches)):
        rank = np.count_nonzero(frame.eigenvalues)
        assert rank == (24 if noise else 3)
        assert worst_error(frame.eigenvalues[:rank], sizes[:rank] ** 2 / 399) < 1e-11
        assert_close(abs(frame.coaxes[:rank] @ axes[:rank].T), np.eye(rank))
