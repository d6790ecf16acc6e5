import os
import pickle

import numpy as np
import pandas as pd
import pytest

from pcatheory import PCAError, exact, numeric
from pcatheory.numeric.streaming.chunks import moments_if_large
from tests.support.layers import assert_close

dask = pytest.importorskip("dask")
da, dd, distributed = map(pytest.importorskip, ("dask.array", "dask.dataframe", "distributed"))

ROWS = np.random.default_rng(0).normal(size=(3000, 3)) @ [[1, 1, 0], [0, 1, 1], [0, 0, 1]] + 1e6
TABLE = pd.DataFrame(ROWS, columns=["a", "b", "c"])
WEIGHTS = np.arange(3000) // 700 % 3 * 1.0
UNEVEN = (1, 700, 0, 2, 1500, 3, 90, 4, 600, 100)
FRAME = numeric.pca(ROWS)


def assert_same(frame, expected=FRAME):
    for member in ("eigenvalues", "axes", "mean"):
        assert_close(getattr(frame, member), getattr(expected, member), 1e-12)


def uneven():
    return da.from_array(ROWS, (UNEVEN, (2, 1)))


def test_arrays_and_data_frames_give_the_one_shot_answer():
    assert_same(numeric.pca(uneven()))
    assert_same(numeric.pca(dd.from_pandas(TABLE, 7)))
    assert_same(numeric.pca(dd.from_pandas(TABLE, 7).values))
    assert_close(numeric.covariance(uneven()).matrix, np.cov(ROWS.T))
    assert "  b " in str(numeric.pca(dd.from_pandas(TABLE, 2)))


def test_weights_are_cut_where_the_table_is():
    expected, table = numeric.pca(ROWS, weights=WEIGHTS), dd.from_pandas(TABLE.assign(w=WEIGHTS), 7)
    for weights in (WEIGHTS, WEIGHTS.tolist(), da.from_array(WEIGHTS, 999)):
        assert_same(numeric.pca(uneven(), weights=weights), expected)
    assert_same(numeric.pca(table[["a", "b", "c"]], weights=table["w"]), expected)


def test_weights_from_parquet_files_meet_their_own_rows(tmp_path):
    dd.from_pandas(TABLE.assign(w=WEIGHTS, note="x"), 12).to_parquet(tmp_path)
    whole, expected = dd.read_parquet(tmp_path), numeric.pca(ROWS, weights=WEIGHTS)
    column, table = whole["w"], whole[["a", "b", "c"]]
    for weights in (column, column.values, whole[["w"]], column.repartition(npartitions=5), WEIGHTS):
        assert_same(numeric.pca(table, weights=weights), expected)
    assert_same(numeric.pca(table.values, weights=column), expected)
    some = whole[whole["w"] > 0]
    assert_same(numeric.pca(some[["a", "b", "c"]], weights=some["w"]), expected)


@pytest.mark.parametrize("method", ["disk", "tasks"])
def test_shuffled_rows_keep_their_weights_or_are_refused(tmp_path, method):
    dd.from_pandas(TABLE.assign(w=WEIGHTS, group=np.arange(3000) % 41), 7).to_parquet(tmp_path)
    whole = dd.read_parquet(tmp_path).set_index("group", shuffle_method=method)
    table, column, expected = whole[["a", "b", "c"]], whole["w"], numeric.pca(ROWS, weights=WEIGHTS)
    assert_same(numeric.pca(table, weights=column), expected)
    array = whole.values
    assert_same(numeric.pca(array[:, :3], weights=array[:, 3]), expected)
    for rows, weights in ((table.values, column.values), (table, column.values), (table.values, column)):
        with pytest.raises(PCAError, match="from a shuffle"):
            numeric.pca(rows, weights=weights)


@pytest.mark.parametrize("make", [uneven, lambda: dd.from_pandas(TABLE[["c", "a", "b"]].assign(note="x"), 4)])
def test_scores_stay_lazy(make):
    frame, points = numeric.pca(TABLE).keep(2), make()
    with dask.config.set(scheduler=lambda *_, **__: pytest.fail("it was computed")):
        scores, projected = frame.scores(points), frame.project(points)
        back = frame.reconstruct(scores)
    assert_close(scores.compute(), frame.scores(ROWS))
    assert_close(projected.compute(), back.compute(), 1e-15)
    assert_close(frame.loss(points), frame.loss(ROWS))


def test_errors_name_the_place():
    spoiled = TABLE.copy()
    spoiled.loc[2345, "b"] = np.nan
    with pytest.raises(PCAError, match="row 2345, column 1 of the data"):
        numeric.pca(da.from_array(spoiled.to_numpy(), 500))
    with pytest.raises(PCAError, match="row 345, column 'b' of partition 2 of the data"):
        numeric.pca(dd.from_pandas(spoiled, 3))
    with pytest.raises(PCAError, match="2999 weights for 3000 rows"):
        numeric.pca(dd.from_pandas(TABLE, 3), weights=WEIGHTS[1:])
    with pytest.raises(PCAError, match="one row a sample"):
        numeric.pca(da.ones(5))
    with pytest.raises(PCAError, match="width 2"):
        FRAME.scores(uneven()[:, :2])
    with pytest.raises(PCAError, match="Compute it first"):
        exact.pca(uneven())


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.slow
def test_a_real_cluster_that_loses_a_worker_midway(tmp_path):
    def load(block, block_id=None):
        """The first worker to reach the fifth block dies, with whatever it had computed."""
        (tmp_path / f"worker-{os.getpid()}").touch()
        if block_id[0] == 4 and not (tmp_path / "lost").exists():
            (tmp_path / "lost").touch()
            os._exit(1)
        return block

    table = da.from_array(ROWS, (UNEVEN, 3)).map_blocks(load, meta=ROWS[:0])
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "local_directory": tmp_path,
        "silence_logs": 50,
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster,
        distributed.Client(cluster),
    ):
        frame = numeric.pca(table)
        assert (tmp_path / "lost").exists()
        assert_same(frame)
        assert_close(frame.scores(table).compute(), FRAME.scores(ROWS))
        assert_same(numeric.pca(dd.from_pandas(TABLE, 5)))
        shuffled = dd.from_pandas(TABLE.assign(w=WEIGHTS), 5).shuffle("w")
        with pytest.raises(PCAError, match="from a shuffle"):
            numeric.pca(shuffled[["a", "b", "c"]].values, weights=shuffled["w"].values)
        assert len(pickle.dumps(moments_if_large(table, None)[0])) < ROWS.nbytes / 20
    readers = {path.name for path in tmp_path.glob("worker-*")}
    assert len(readers) >= 2
    assert f"worker-{os.getpid()}" not in readers
