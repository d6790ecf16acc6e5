"""Every route to a frame makes the same decisions: the rank, the ties and the kinds."""

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st

from pcatheory import NoEigenbasisError, exact, numeric
from pcatheory.numeric.leading import route
from tests.support.planted import floats, problems

da = pytest.importorskip("dask.array")
pytestmark = pytest.mark.filterwarnings("ignore:keeping .* cuts a tie")


def in_batches(rows, count=3):
    moments = numeric.Moments()
    for batch in np.array_split(rows, count):
        moments.update(batch)
    return moments


def routes(rows, folder):
    np.save(folder / "rows.npy", rows)
    return {
        "one shot": lambda: rows,
        "batches": lambda: in_batches(rows),
        "many batches": lambda: in_batches(rows, 37),
        "Dask": lambda: da.from_array(rows, (len(rows) // 3 + 1, -1)),
        "mapped file": lambda: np.load(folder / "rows.npy", mmap_mode="r"),
        "sparse": lambda: scipy.sparse.csr_array(rows),
        "covariance": lambda: numeric.covariance(rows),
        "covariance of batches": lambda: numeric.covariance(in_batches(rows)),
    }


def decisions(solve):
    try:
        frame = solve()
    except NoEigenbasisError:
        return "no eigenbasis"
    return [value != 0 for value in frame.eigenvalues], frame.ties, frame.kinds


def assert_all_routes_agree(rows, form, true, folder):
    """`true` gives the exact frame. Each route is also taken with `keep=`, as if the table were large."""
    expected, count = decisions(true), min(2, numeric.signature(form).space)
    first = decisions(lambda: true().keep(count))
    for name, data in routes(rows, folder).items():
        assert decisions(lambda data=data: numeric.pca(data(), form)) == expected, name
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(route, "LEAST_COST", 0)
            for budget in (0, 1000):
                patch.setattr(route, "_budget", lambda *_, budget=budget: budget)
                assert decisions(lambda data=data: numeric.pca(data(), form, keep=count)) == first, name


def repeated(rows, times, in_runs):
    return np.repeat(rows, times, axis=0) if in_runs else np.tile(rows, (times, 1))


@given(st.booleans().flatmap(problems), st.sampled_from([1, 100, 3000]), st.booleans(), st.data())
def test_planted_problems_with_repeated_rows(tmp_path_factory, problem, times, in_runs, data):
    rows = repeated(floats(problem.rows) / data.draw(st.sampled_from([3, 7, 10])), times, in_runs)
    form, folder = floats(problem.form), tmp_path_factory.mktemp("routes")
    assert_all_routes_agree(rows, form, lambda: exact.pca(problem.rows, problem.form, ddof=0), folder)


CASES = {
    "two points": ([[9, 2], [3, 1]], [1, 1]),
    "two other points": ([[1, 2], [7, 13]], [1, 1]),
    "a square": ([[7, 3, 1, 2], [-7, -3, 1, 2], [-3, 7, 1, 2], [3, -7, 1, 2]], [1, 1, 1, 1]),
    "a triangle": ([[9, 2, 2, 2, 1], [2, 9, 2, 2, 1], [2, 2, 9, 2, 1]], [1, 1, 1, 1, 1]),
    "a ray of light": ([[1, 2, 7], [4, 6, 12], [10, 14, 22]], [1, 1, -1]),
}


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize(("times", "in_runs"), [(100, False), (20_000, True)])
def test_long_sums_of_equal_rows(name, times, in_runs, tmp_path):
    whole, form = CASES[name][0], np.diag(CASES[name][1])
    rows = repeated(np.array(whole) / 10, times, in_runs)
    assert_all_routes_agree(rows, form, lambda: exact.pca(whole, form), tmp_path)
