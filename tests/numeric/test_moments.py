import copy
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcatheory import PCAError, exact, numeric
from pcatheory.numeric import Moments
from pcatheory.numeric.streaming.moments import _Part
from tests.support.hard_tables import TABLES, truth, worst_error
from tests.support.layers import assert_close
from tests.support.planted import floats, problems

ROWS = np.random.default_rng(0).normal(size=(40, 3))


def merged_at_random(parts, data):
    while len(parts) > 1:
        first, second = (parts.pop(data.draw(st.integers(0, len(parts) - 1))) for _ in range(2))
        parts.append(first.merge(second))
    return parts[0]


@given(st.data(), st.sampled_from([0, 1, 2.5]), st.booleans(), st.sampled_from([1e-300, 1, 1e307]))
def test_merging_in_any_order_gives_the_one_shot_answer(data, ddof, center, scale):
    rows, weights = ROWS + 1j * ROWS[::-1] ** 2, np.arange(40) % 4 * scale
    cuts = sorted(data.draw(st.lists(st.integers(0, 40), max_size=8)))
    parts = [*map(lambda x, w: Moments().update(x, w), np.split(rows, cuts), np.split(weights, cuts))]
    found = numeric.pca(merged_at_random(parts, data), "standardized", ddof=ddof, center=center)
    expected = numeric.pca(rows, "standardized", weights=weights, ddof=ddof, center=center)
    for member in ("eigenvalues", "axes", "mean"):
        assert_close(getattr(found, member), getattr(expected, member), 1e-12)


@given(problems(), st.data())
def test_rows_added_one_by_one_keep_their_rank_and_ties(problem, data):
    rows, form = floats(problem.rows), floats(problem.form)
    found = numeric.pca(merged_at_random([Moments().update([row]) for row in rows], data), form, ddof=0)
    assert_close(found.eigenvalues, problem.eigenvalues)
    assert found.ties == numeric.pca(rows, form, ddof=0).ties


@pytest.mark.parametrize("name", TABLES)
def test_one_pass_is_as_accurate_as_an_svd(name):
    rows = TABLES[name](np.random.default_rng(0), 6)
    moments, true = reduce(Moments.update, np.array_split(rows, 7), Moments()), truth(rows).eigenvalues
    spread = 1 if "units" in name else np.sqrt(true[0] / true[-1])
    assert worst_error(numeric.pca(moments).eigenvalues, true) < 1e-11 + 1e-15 * spread


@pytest.mark.slow
def test_a_long_stream_stays_small_and_does_not_gain_rank():
    random, moments = np.random.default_rng(0), Moments()
    for _ in range(500):
        moments.update(random.integers(0, 9, (3, 2)) @ [[1, 0, 1], [0, 1, 1]] + 2**62)
    assert numeric.pca(moments).eigenvalues[2] == 0
    assert len(pickle.dumps(moments)) < 5000
    assert repr(moments) == "Moments of 1,500 rows of 3 columns"


def test_merge_and_a_failed_update_change_nothing():
    first = Moments().update(ROWS)
    before = pickle.dumps(first)
    first.merge(first).update(ROWS)
    first.merge(Moments()).update(ROWS)
    with pytest.raises(PCAError, match="row 1, column 2"):
        first.update([[0, 0, 0], [0, 0, np.nan]])
    with pytest.raises(PCAError, match="2 columns, and earlier ones 3"):
        first.update([[0, 0]])
    assert pickle.dumps(first) == before


def test_columns_are_matched_by_name():
    table = pd.DataFrame(ROWS, columns=["a", "b", "c"])
    moments = Moments().update(table[:9]).update(table[9:20][["c", "a", "b"]].assign(note="x"))
    moments = moments.merge(Moments().update(table[20:][["b", "c", "a"]]))
    assert_close(numeric.covariance(moments).matrix, np.cov(ROWS.T))
    assert "  b " in str(numeric.pca(moments))
    with pytest.raises(PCAError, match="column 'c'"):
        moments.update(table.rename(columns={"c": "d"}))


@pytest.mark.parametrize(
    ("use", "reason"),
    [
        (lambda: numeric.pca(Moments()), "empty"),
        (lambda: numeric.pca(Moments().update(ROWS, np.zeros(40))), "empty"),
        (lambda: numeric.pca(Moments().update([[1, 2]])), "too few rows"),
        (lambda: numeric.pca(Moments().update(ROWS), weights=np.ones(40)), "takes no weights"),
        (lambda: numeric.pca(Moments().update(ROWS), digits=20), "need the rows"),
        (lambda: exact.pca(Moments().update(ROWS)), "need the rows"),
        (lambda: numeric.pca(Moments().update([[1e200]]).update([[-1e200]])), "overflows"),
        (
            lambda: numeric.pca(Moments().update([[1, 0.1]]).update([[2, 0.1]] * 2), "standardized"),
            "constant",
        ),
    ],
)
def test_what_moments_cannot_give_is_refused(use, reason):
    with pytest.raises(PCAError, match=reason):
        use()


def test_one_batch_may_have_a_variance_too_small_for_a_float():
    rows = np.exp(-(np.linspace(0, 28, 300)[:, None] ** 2) * [1, 0.5])
    moments = reduce(Moments.update, np.split(rows, 30), Moments())
    assert_close(numeric.pca(moments).eigenvalues, numeric.pca(rows).eigenvalues, 1e-15)


def test_threads_that_update_at_once_lose_no_row(monkeypatch):
    add = _Part.__add__

    def slowly(first, second):
        time.sleep(0.001)  # another thread runs meanwhile
        return add(first, second)

    monkeypatch.setattr(_Part, "__add__", slowly)
    moments = Moments()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(moments.update, np.split(ROWS, 40)))
    assert repr(moments) == "Moments of 40 rows of 3 columns"
    assert_close(numeric.covariance(moments).matrix, np.cov(ROWS.T), 1e-14)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_goes_on_alone(duplicate):
    moments = Moments().update(ROWS[:10])
    assert repr(duplicate(moments).update(ROWS[10:])) == "Moments of 40 rows of 3 columns"
    assert repr(moments) == "Moments of 10 rows of 3 columns"
