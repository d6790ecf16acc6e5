from dataclasses import astuple

import numpy as np
import pytest
from sklearn.datasets import load_iris

from pcatheory import Covariance, Form, PCAError, analysis, numeric
from pcatheory.analysis import axis_counts


def planted(rank, count=150, width=12, noise=0.3, seed=0):
    """Axes of about equal variance that all the columns share, and noise."""
    random = np.random.default_rng(seed)
    axes = np.linalg.qr(random.choice([-1, 1], size=(width, width)))[0][:rank]
    return 3 * random.normal(size=(count, rank)) @ axes + noise * random.normal(size=(count, width))


def counts(*arguments, **options):
    return astuple(analysis.how_many(*arguments, draws=30, **options))


@pytest.mark.parametrize("form", ["euclidean", "standardized"])
@pytest.mark.parametrize("rank", [0, 1, 2, 3])
@pytest.mark.parametrize("shape", [(150, 12), (30, 100)])
def test_each_rule_finds_a_planted_rank(shape, rank, form):
    found = counts(planted(rank, *shape, noise=0.1), form)
    assert found == (rank, rank, rank)
    assert {type(count) for count in found} == {int}


def test_an_exact_rank_is_found_though_rounding_follows_it():
    assert counts(planted(2, noise=0)) == (2, 2, 2)


def test_complex_rows_are_counted_in_complex_axes():
    real, imaginary = planted(1), planted(1, seed=1)
    assert counts(real + 1j * imaginary) == (2, 2, 2)
    assert counts(real * np.exp(1j * np.arange(150))[:, None]) == (1, 1, 1)


@pytest.mark.parametrize("rank", [0, 2])
def test_the_form_says_what_is_noise(rank):
    """Mixing the columns correlates the noise, and only the form that follows the mixing undoes that."""
    mixing = np.eye(12) + np.triu(np.ones((12, 12)))
    rows = planted(rank) @ mixing.T
    assert counts(rows, Form.inverse_of(mixing @ mixing.T)) == (rank, rank, rank)
    assert counts(rows) != (rank, rank, rank)


def test_constant_columns_and_those_that_the_form_ignores_do_not_count():
    rows = np.hstack([planted(2), 100 * planted(1, seed=1), np.full((150, 20), 0.1)])
    assert counts(rows, Form.diagonal([1] * 12 + [0] * 12 + [1] * 20)) == counts(rows[:, :12]) == (2, 2, 2)
    assert counts(rows[:, 24:]) == counts(rows[:, :1]) == (0, 0, 0)


def test_a_negative_form_counts_its_time_axes():
    assert counts(planted(2), -np.eye(12)) == (2, 2, 2)


def test_the_stick_breaks_as_in_vegan():
    lengths = np.array([0.5208333333, 0.2708333333, 0.1458333333, 0.0625])  # bstick(4)
    for count in range(4):
        shares = lengths + 1e-6 * np.array([1] * count + [-count] + [0] * (3 - count))
        assert axis_counts.broken_stick(numeric.pca(Covariance(np.diag(shares))), None) == count


def test_iris_has_one_axis_by_parallel_analysis():
    """As psych's fa.parallel finds."""
    assert analysis.how_many(load_iris().data, "standardized").parallel == 1


def test_the_shortcut_predicts_as_leaving_out_each_entry_would():
    rows = planted(2, count=20, width=5) + 1j * planted(1, count=20, width=5, seed=1)
    frame = numeric.pca(rows[:15])
    expected = np.zeros(5)
    for count, row, j in np.ndindex(5, 5, 5):
        x, axes = rows[15 + row] - frame.mean, frame.axes[:, :count]
        scores = np.linalg.lstsq(np.delete(axes, j, axis=0), np.delete(x, j))[0]
        expected[count] += abs(x[j] - axes[j] @ scores) ** 2
    assert [*axis_counts._prediction_errors(rows[:15], rows[15:])] == pytest.approx(expected)


def test_the_seed_decides_a_close_call():
    rows = planted(1, count=40, noise=3.2)
    found = [counts(rows, seed=seed) for seed in range(12)]
    assert len(set(found)) > 1
    assert found[:3] == [counts(rows, seed=seed) for seed in range(3)]


def test_it_prints_what_each_rule_assumes():
    found = analysis.how_many(planted(2), draws=5)
    for text in (repr(found), found._repr_html_()):
        assert " ".join(text.split()).count("It assumes") == 3
        assert all(f"{name}: 2" in text for name in ("parallel", "broken_stick", "cross_validated"))


@pytest.mark.parametrize(
    ("arguments", "options", "reason"),
    [
        ((planted(1), "minkowski"), {}, "no single count"),
        ((Covariance(np.eye(9)),), {}, "needs the rows themselves"),
        ((numeric.pca(planted(1)),), {}, "a Frame has none. Give the table and the form"),
        ((planted(1)[:7],), {}, "at least 8 rows"),
        ((planted(1),), {"draws": 0}, "draws must be"),
        ((planted(1),), {"seed": -1}, "seed must be"),
    ],
)
def test_a_question_without_an_answer_gets_an_error(arguments, options, reason):
    with pytest.raises(PCAError, match=reason):
        analysis.how_many(*arguments, **options)
