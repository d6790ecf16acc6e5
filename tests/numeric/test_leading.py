"""`pca(data, form, keep=k)` against planted answers and against the full route, by each of its ways."""

import copy
import json
import pickle
from functools import cache

import numpy as np
import pytest
import scipy.sparse
from click.testing import CliRunner
from matplotlib.figure import Figure
from threadpoolctl import threadpool_limits

from pcatheory import Covariance, Form, PCAError, PCAWarning, display, numeric
from pcatheory.cli import main
from pcatheory.numeric.leading import lanczos, route, spectrum
from pcatheory.numeric.leading.frame import LeadingFrame
from pcatheory.numeric.passes import tall, wide
from tests.support.hard_tables import worst_error
from tests.support.layers import assert_close

# Each shape takes another way: products with the table, S after one pass, the samples' Gram matrix, and
# products with a wide table.
SHAPES = {"square": (460, 440), "tall": (5000, 70), "wide": (90, 2200), "large and wide": (440, 460)}


@pytest.fixture(autouse=True)
def as_if_larger(monkeypatch):
    """Products with a table are then worth trying at these sizes."""
    monkeypatch.setattr(route, "DENSE_COST", 1)


@cache
def bases(rows, columns, is_complex):
    random, size = np.random.default_rng(0), min(rows - 1, columns)
    left, right = (random.normal(size=(length, size, 2)) @ [1, 1j * is_complex] for length in (rows, columns))
    left, right = (part if is_complex else part.real for part in (left - left.mean(axis=0), right))
    return np.linalg.qr(left)[0] * (rows - 1) ** 0.5, np.linalg.qr(right)[0]


def planted(shape, variances=lambda k: (1.0 + k) ** -3, is_complex=False):
    """A table whose k-th eigenvalue, counting from 0, is `variances(k)`, with those and with its axes."""
    scores, axes = bases(*SHAPES[shape], is_complex)
    values = variances(np.arange(axes.shape[1]))
    return scores * np.sqrt(values) @ axes.T, values, axes


def leading(data, form="euclidean", *, keep, **options):
    """The frame, which must not have come from the full route."""
    frame = numeric.pca(data, form, keep=keep, **options)
    assert isinstance(frame, LeadingFrame)
    assert "frame" not in vars(frame._postponed)
    return frame


def assert_same(found, expected, rows):
    assert (found.kinds, found.ties, found.signature) == (expected.kinds, expected.ties, expected.signature)
    for member in ("eigenvalues", "variances", "shares"):
        assert worst_error(getattr(found, member), getattr(expected, member)) < 1e-11
    for member in ("axes", "coaxes", "mean"):
        assert_close(getattr(found, member), getattr(expected, member), 1e-10)
    assert found.loss(rows) == pytest.approx(expected.loss(rows), rel=1e-10)


@pytest.mark.parametrize("is_complex", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_planted_axes_are_found(shape, is_complex, monkeypatch):
    rows, values, axes = planted(shape, is_complex=is_complex)
    with monkeypatch.context() as patch:
        if shape in ("square", "large and wide"):
            patch.setattr(tall, "first_pass", lambda *_: pytest.fail("S was formed"))
            patch.setattr(wide.SampleFactor, "gram", lambda *_: pytest.fail("K was formed"))
        frame = leading(rows, keep=6)
    assert worst_error(frame.eigenvalues, values[:6]) < 1e-12
    assert worst_error(frame.shares, values[:6] / values.sum()) < 1e-12
    assert_close(abs(frame.coaxes @ axes), np.eye(6, len(values)), 1e-12)
    assert frame.loss(rows) == pytest.approx(values[6:].sum() * (1 - 1 / len(rows)), rel=1e-12)
    assert repr(frame).splitlines()[:5] == repr(numeric.pca(rows).keep(6)).splitlines()[:5]
    assert "frame" not in vars(frame._postponed)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("case", ["standardized", "degenerate", "weights", "uncentered", "far", "float32"])
def test_it_is_the_full_route_cut_short(shape, case):
    rows, random = planted(shape)[0], np.random.default_rng(1)
    count, width = rows.shape
    rows, form, options = {
        "standardized": (rows * np.geomspace(1e-8, 1e8, width), "standardized", {"ddof": 0}),
        "degenerate": (rows, Form.diagonal(random.integers(0, 4, width)), {}),
        "weights": (rows, "euclidean", {"weights": random.random(count) * (np.arange(count) % 50 > 0)}),
        "uncentered": (rows + 0.1, "euclidean", {"center": False}),
        "far": (rows + 1e9, "euclidean", {}),
        "float32": (np.asfortranarray(rows, "f4"), "euclidean", {}),
    }[case]
    assert_same(leading(rows, form, keep=4, **options), numeric.pca(rows, form, **options).keep(4), rows)


@pytest.mark.parametrize("rank", [440, 300], ids=["definite", "semidefinite"])
def test_a_form_that_is_not_diagonal(rank):
    rows, root = planted("square")[0], np.random.default_rng(1).normal(size=(440, rank))
    form = root @ root.T + np.eye(440) * (rank == 440)
    assert_same(leading(rows, form, keep=3), numeric.pca(rows, form).keep(3), rows)


def test_a_known_covariance_and_moments():
    rows = planted("square")[0]
    for data in (numeric.covariance(rows), numeric.Moments().update(rows[:200]).update(rows[200:])):
        assert_same(leading(data, keep=5), numeric.pca(rows).keep(5), rows)


@pytest.mark.parametrize(
    "options", [{"form": "minkowski"}, {"form": Form.diagonal([-1] * 3)}, {"digits": 20}]
)
def test_other_forms_and_more_digits_take_the_full_route(options):
    rows, count = [[1, 2, 0], [4, -1, 2], [0, 3, 3], [-2, 1, 1]], int("digits" in options)
    found, expected = numeric.pca(rows, keep=count, **options), numeric.pca(rows, **options).keep(count)
    assert repr(found) == repr(expected)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_large_table_under_a_form_with_time_keeps_its_time_axes(shape):
    rows = planted(shape)[0]
    form = Form.minkowski(rows.shape[1] - 1)
    assert_close(numeric.pca(rows, form, keep=2).eigenvalues, numeric.pca(rows, form).keep(2).eigenvalues)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("size", [2, 11], ids=["a pair", "more than a block"])
def test_ties_are_found_and_a_cut_one_warns(shape, size):
    rows, values, axes = planted(shape, lambda k: np.where((k > 0) & (k <= size), 0.5, (1.0 + k) ** -4))
    frame = numeric.pca(rows, keep=size + 2)
    assert frame.ties == (tuple(range(1, size + 1)),)
    assert worst_error(frame.eigenvalues, values[: size + 2]) < 1e-11
    assert_close(frame.projector, axes[:, : size + 2] @ axes[:, : size + 2].T, 1e-10)
    assert numeric.pca(rows, keep=size + 1).ties == frame.ties
    for count in (2, size):
        with pytest.warns(PCAWarning, match=f"keeping {count} space axes cuts a tie at the eigenvalue 0.5,"):
            assert worst_error(numeric.pca(rows, keep=count).eigenvalues, values[:count]) < 1e-12


def test_eigenvalues_that_nearly_tie_are_told_apart():
    rows, values, _ = planted("square", lambda k: np.where(k < 12, 1 - 1e-9 * k, (1.0 + k) ** -4))
    frame = numeric.pca(rows, keep=10)
    assert not frame.ties
    assert worst_error(frame.eigenvalues, values[:10]) < 1e-13


@pytest.mark.parametrize("shape", SHAPES)
def test_eigenvalues_far_below_the_first_keep_their_digits(shape):
    rows = planted(shape)[0].copy()
    rows[:, 3] *= 1e10
    rows[:, 9] *= 1e5
    assert_same(numeric.pca(rows, keep=5), numeric.pca(rows).keep(5), rows)
    rows = planted(shape, lambda k: 0.01 ** np.minimum(k, 9))[0]
    for count in (4, 8):
        found, expected = numeric.pca(rows, keep=count), numeric.pca(rows).keep(count)
        assert worst_error(found.eigenvalues, expected.eigenvalues) < 1e-11


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("is_complex", [False, True])
def test_axes_past_the_rank_have_the_eigenvalue_zero(shape, is_complex, monkeypatch):
    rows = planted(shape, lambda k: (k < 3) / (1.0 + k), is_complex)[0] + 10
    frame = leading(rows, keep=3)
    assert frame.shares.sum() == pytest.approx(1, abs=1e-14)
    assert len(frame.keep(fraction=1).kinds) == 3
    if shape == "square":
        monkeypatch.setattr(tall, "first_pass", lambda *_: pytest.fail("S was formed"))
    with pytest.warns(PCAWarning, match="tie at the eigenvalue 0"):
        frame = numeric.pca(rows, keep=5)
    assert frame.eigenvalues.tolist() == [*map(pytest.approx, (1, 1 / 2, 1 / 3)), 0, 0]
    assert frame.loss(rows) < 1e-24


def test_a_flat_spectrum_is_as_accurate():
    rows = np.random.default_rng(0).normal(size=(460, 440))
    assert_same(numeric.pca(rows, keep=5), numeric.pca(rows).keep(5), rows)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_rough_answer_is_never_returned(shape, monkeypatch):
    search = lanczos.Lanczos.leading

    def rough(*arguments):
        values, vectors = search(*arguments)
        return values, vectors + 1e-8 * np.roll(vectors, 1, axis=0)

    monkeypatch.setattr(spectrum.Lanczos, "leading", rough)
    rows = planted(shape)[0]
    assert_same(numeric.pca(rows, keep=3), numeric.pca(rows).keep(3), rows)


def test_low_rank_plus_noise_needs_no_second_pass(monkeypatch):
    rows, values, _ = planted("tall", lambda k: np.where(k < 8, 1 + 1 / (1 + k), 1e-8 + 1e-11 * k))
    monkeypatch.setattr(tall, "second_pass", lambda *_: pytest.fail("it was made"))
    assert worst_error(leading(rows, keep=8).eigenvalues, values[:8]) < 1e-13


@pytest.mark.parametrize("shape", SHAPES)
def test_results_do_not_depend_on_the_run(shape):
    rows = planted(shape)[0]
    expected = leading(rows, keep=4)
    for count in (1, 3):
        np.random.seed(count)
        assert leading(rows, keep=4).axes.tolist() == expected.axes.tolist()
        with threadpool_limits(count):
            assert_close(leading(rows, keep=4).axes, expected.axes, 1e-13)


@pytest.mark.parametrize("shape", ["square", "tall"])
def test_the_dropped_axes_are_computed_when_they_are_asked_for(shape):
    rows, values, _ = planted(shape)
    frame = leading(rows, keep=4)
    assert len(frame.keep(fraction=0.9).kinds) == 2
    with pytest.raises(PCAError, match="hold less than the fraction"):
        frame.keep(fraction=0.999)
    with pytest.raises(PCAError, match="has only 4"):
        frame.keep(5)
    assert "frame" not in vars(frame._postponed)
    bars = display.scree(frame.keep(2), ax=Figure().add_subplot()).containers[0]
    assert worst_error(bars.datavalues, values[: len(bars)]) < 1e-11
    assert len(bars) > 10
    assert_close(frame.covariance.matrix, np.cov(rows.T), 1e-13)


def every_eigenvalue(frame):
    return frame._only(np.arange(len(frame.mean))).eigenvalues


def test_later_changes_to_the_rows_never_pass_unnoticed(tmp_path):
    rows, values, _ = planted("square")
    file = np.memmap(tmp_path / "rows", float, "w+", shape=rows.shape)
    file[:] = rows
    copied, mapped = leading(rows, keep=2), leading(file, keep=2)
    rows[:, 0] = file[:, 0] = rows[::-1, 0].copy()
    assert worst_error(every_eigenvalue(copied), values) < 1e-10
    with pytest.raises(PCAError, match="have changed"):
        every_eigenvalue(mapped)
    assert worst_error(mapped.eigenvalues, values[:2]) < 1e-12

    random = np.random.default_rng(0)
    rows = random.normal(size=(700, 3)) @ random.normal(size=(3, 200)) + 1e-6 * random.normal(size=(700, 200))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(route, "DENSE_COST", 1000)  # so that S is formed
        expected, frame = numeric.pca(rows).eigenvalues, leading(rows, keep=2)
    rows[:] = 0
    assert every_eigenvalue(frame).tolist() == pytest.approx(expected, rel=1e-11, abs=0)

    rows, values, _ = planted("tall")
    frame = leading(rows, keep=2)
    rows[7, 7] = np.nan
    with pytest.warns(PCAWarning, match="come from the covariance matrix"):
        assert_close(every_eigenvalue(frame), values, 1e-14)


def test_a_pickle_leaves_a_long_table_behind():
    rows, values, _ = planted("tall")
    frame = leading(rows, keep=2)
    pickled = pickle.dumps(frame)
    assert len(pickled) < rows.nbytes / 20
    assert_close(pickle.loads(pickled).scores(rows), frame.scores(rows), 0)
    with pytest.warns(PCAWarning, match="left out of a pickle"):
        assert_close(every_eigenvalue(pickle.loads(pickled)), values, 1e-14)
    assert worst_error(every_eigenvalue(copy.deepcopy(frame)), values) < 1e-11
    assert worst_error(every_eigenvalue(pickle.loads(pickle.dumps(frame))), values) < 1e-11


@pytest.mark.parametrize("kind", [np.asarray, scipy.sparse.csr_array])
def test_a_pickle_of_a_short_table_can_still_give_every_axis(kind):
    rows = planted("square")[0]
    rows = rows if kind is np.asarray else kind(rows * (abs(rows) > 0.15))
    frame = pickle.loads(pickle.dumps(leading(rows, keep=2)))
    assert_close(every_eigenvalue(frame), numeric.pca(rows).eigenvalues, 1e-13)


@pytest.mark.parametrize(
    ("keep", "reason"),
    [(-1, "whole number"), (0.9, "fraction=0.9 in a frame"), (True, "whole number"), (3, "has only 2")],
)
def test_a_bad_count_is_refused(keep, reason):
    with pytest.raises(PCAError, match=reason):
        numeric.pca(Covariance([[2, 0], [0, 1]]), keep=keep)


@pytest.mark.parametrize("shape", SHAPES)
def test_bad_and_extreme_entries_are_met_as_on_the_full_route(shape):
    rows, values, _ = planted(shape)
    assert leading(rows, keep=0).axes.shape == (rows.shape[1], 0)
    for scale in (1e-130, 1e130):
        assert worst_error(numeric.pca(rows * scale, keep=2).eigenvalues, values[:2] * scale**2) < 1e-12
    with pytest.raises(PCAError, match="overflows float64"):
        numeric.pca(rows * 1e200, keep=2)
    rows[:, 5] = 0.1
    with pytest.raises(PCAError, match=r"column 5 .* is constant"):
        numeric.pca(rows, "standardized", keep=2)
    rows[33, 4] = np.inf
    with pytest.raises(PCAError, match="row 33, column 4 of the data"):
        numeric.pca(rows, keep=2)


def test_fit_computes_only_the_axes_that_it_keeps(tmp_path, monkeypatch):
    rows, values, _ = planted("square")
    np.save(tmp_path / "rows.npy", rows)
    monkeypatch.setattr(tall, "first_pass", lambda *_: pytest.fail("S was formed"))
    result = CliRunner().invoke(main, ["fit", str(tmp_path / "rows.npy"), "--keep", "3", "--json"])
    assert_close(json.loads(result.stdout)["shares"], values[:3] / values.sum(), 1e-13)
