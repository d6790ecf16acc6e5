"""A sparse table gives what its dense copy gives, and is never made dense."""

import numpy as np
import pytest
import scipy.sparse
from matplotlib.figure import Figure

from pcatheory import Form, PCAError, PCAWarning, display, exact, numeric
from tests.numeric.test_leading import assert_same, leading
from tests.numeric.test_size import with_peak
from tests.support.hard_tables import worst_error
from tests.support.layers import assert_close


def table(rows, columns, density=0.02):
    values = scipy.sparse.random_array((rows, columns), density=density, rng=np.random.default_rng(0))
    return (values @ scipy.sparse.diags_array((1.0 + np.arange(columns)) ** -0.5)).tocsr()


@pytest.mark.parametrize("shape", [(600, 400), (350, 900)], ids=["tall", "wide"])
@pytest.mark.parametrize(
    "case", ["plain", "complex", "counts", "far", "huge", "weights", "uncentered", "form"]
)
def test_leading_axes_are_those_of_the_dense_table(shape, case):
    rows, random, form, options = table(*shape).toarray(), np.random.default_rng(1), "euclidean", {}
    match case:
        case "complex":
            rows = rows * np.exp(1j * random.normal(size=shape))
        case "counts":
            rows = np.ceil(100 * rows).astype(np.int8)
        case "far":
            rows[:, 7], rows[:, 8] = 1e11 + random.normal(size=len(rows)), 0.1
        case "huge":
            rows[:, 7] = 1e9 * random.normal(size=len(rows))
        case "weights":
            options = {"weights": random.integers(0, 3, len(rows)), "ddof": 0}
        case "uncentered":
            options = {"center": False}
        case "form":
            form = Form.diagonal(random.integers(0, 3, shape[1]))
    sparse, expected = scipy.sparse.csc_matrix(rows), numeric.pca(rows, form, **options).keep(5)
    frame = leading(sparse, form, keep=5, **options)
    assert_same(frame, expected, rows)
    assert_close(frame.scores(sparse) / frame.variances**0.5, expected.scores(rows) / frame.variances**0.5)
    assert_close(frame.project(sparse), expected.project(rows))
    assert frame.loss(sparse) == pytest.approx(expected.loss(rows), rel=1e-10)


def test_standardizing():
    rows = table(600, 400, 0.05)
    assert_same(
        leading(rows, "standardized", keep=3), numeric.pca(rows.toarray(), "standardized").keep(3), rows
    )


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil", "dok", "bsr"])
@pytest.mark.parametrize("shape", [(30, 5), (4, 9)])
def test_every_layout_takes_the_full_route_too(layout, shape):
    rows = table(*shape, 0.5).asformat(layout)
    expected = numeric.pca(rows.toarray())
    for data in (rows, numeric.Moments().update(rows)):
        assert_close(numeric.pca(data).eigenvalues, expected.eigenvalues, 1e-14)
    assert_close(numeric.covariance(rows).matrix, expected.covariance.matrix, 1e-14)
    assert_close(numeric.pca(rows, digits=20).eigenvalues, exact.pca(rows).evalf().eigenvalues)
    frame = numeric.pca(rows, Form.minkowski(shape[1] - 2, 2)).keep(1)
    assert frame.loss(rows) == pytest.approx(frame.loss(rows.toarray()))


def test_repeated_places_add_up_and_the_users_matrix_is_left_alone():
    rows = scipy.sparse.csr_array(([1.0, 2.0, 4.0], [1, 1, 0], [0, 2, 3, 3]), shape=(3, 2))
    assert_close(numeric.covariance(rows).matrix, np.cov([[0, 4, 0], [3, 0, 0]]))
    assert rows.data.tolist() == [1, 2, 4]


def test_a_large_table_is_never_made_dense():
    rows = table(60_000, 30_000, 5e-5)

    def use():
        frame = leading(rows, keep=3)
        return frame, frame.scores(rows), frame.loss(rows)

    (frame, scores, loss), peak = with_peak(use)
    assert peak < 100e6
    assert_close(np.cov(scores.T) / frame.eigenvalues, np.eye(3), 1e-11)
    total = frame.eigenvalues[0] / frame.shares[0]
    assert loss == pytest.approx((total - frame.eigenvalues.sum()) * (1 - 1 / 60_000), rel=1e-10)
    assert_close(rows.T @ scores / 59_999 / frame.eigenvalues, frame.axes, 1e-11)  # C v = λ v


@pytest.mark.parametrize("picture", [display.scores, display.biplot])
def test_pictures_of_the_rows_are_drawn_from_the_sparse_table(picture, monkeypatch):
    rows = table(600, 400)
    frame = leading(rows, keep=2)
    expected = picture(frame, rows.toarray(), ax=Figure().add_subplot()).collections[0].get_offsets()
    monkeypatch.setattr(type(rows), "toarray", lambda _: pytest.fail("it was made dense"))
    assert_close(picture(frame, rows, ax=Figure().add_subplot()).collections[0].get_offsets(), expected)


def test_weights_that_fade_to_almost_nothing():
    rows, weights = table(600, 400, 0.005), 0.4 ** np.arange(600.0)
    expected = numeric.pca(rows.toarray(), weights=weights).eigenvalues[:3]
    assert worst_error(leading(rows, keep=3, weights=weights).eigenvalues, expected) < 1e-12
    with pytest.raises(PCAError, match="overflows float64"):
        numeric.pca(rows * 1e200, keep=3)


def test_too_many_axes_are_refused_as_such():
    with pytest.raises(PCAError, match="cannot keep 300000 space axes"):
        numeric.pca(scipy.sparse.eye_array(200_000), keep=300_000)


def test_all_the_axes_of_a_long_table_are_found_in_blocks():
    rows = table(200_000, 60)
    frame, peak = with_peak(lambda: numeric.pca(rows, weights=np.arange(200_000) % 3))
    assert peak < 200_000 * 60 * 8 / 4
    expected = np.linalg.eigvalsh(np.cov(rows.toarray().T, aweights=np.arange(200_000) % 3))[::-1]
    assert worst_error(frame.eigenvalues, expected) < 1e-11


@pytest.mark.parametrize("groups", [1, 4])
def test_axes_past_the_rank_of_a_table_too_large_for_the_full_route(groups):
    count = 100_000
    rows = scipy.sparse.csr_array(
        (np.full(count, 0.1), (np.arange(count), np.arange(count) % groups)), (count,) * 2
    )
    with pytest.warns(PCAWarning, match="tie at the eigenvalue 0"):
        frame = numeric.pca(rows, keep=5, ddof=0)
    assert frame.eigenvalues.tolist() == [pytest.approx(0.01 / groups)] * (groups - 1) + [0] * (6 - groups)
    assert frame.ties == (((0, 1, 2), (3, 4)) if groups == 4 else ((0, 1, 2, 3, 4),))


def test_equal_groups_tie_however_many_rows_are_summed():
    count = 120_000
    places = np.arange(count), np.arange(count) * 6 // count
    rows = scipy.sparse.hstack([scipy.sparse.csr_array((np.full(count, 0.7), places)), table(count, 500, 0)])
    assert leading(rows, keep=5).ties == ((0, 1, 2, 3, 4),)


def test_a_bad_entry_is_named_unless_its_row_has_no_weight():
    rows = table(600, 400).tolil()
    rows[123, 45] = np.nan
    weights = np.arange(600) % 3
    frame = leading(rows, keep=2, weights=weights)
    for use in (
        lambda: numeric.pca(rows),
        lambda: numeric.pca(rows, keep=2, weights=(weights + 1) % 3),
        lambda: frame.scores(rows),
        lambda: frame.project(rows),
    ):
        with pytest.raises(PCAError, match=r"row 123, column 45 of the \w+ \(counting from 0\) is NaN"):
            use()
    with pytest.raises(PCAError, match="width 399"):
        frame.scores(table(900, 399))
