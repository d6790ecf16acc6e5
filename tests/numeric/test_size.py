"""Files larger than a copy may be, matrices larger than memory, and threads."""

import json
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest
import scipy.sparse
from click.testing import CliRunner
from threadpoolctl import threadpool_info, threadpool_limits

from pcatheory import Covariance, Form, PCAError, numeric, read_table
from pcatheory._support import memory
from pcatheory.cli import main, output
from pcatheory.numeric.passes import threads
from tests.support.layers import assert_close

RANDOM = np.random.default_rng(0)
TALL = RANDOM.normal(size=(600_000, 8)) * np.arange(1, 9) + 100
ILL_CONDITIONED = np.column_stack([TALL[:, 1:], TALL[:, 1] + 1e-7 * TALL[:, 0]])
WIDE = TALL.reshape(120, -1) * np.linspace(1, 2, 120)[:, None] % 7


def mapped(tmp_path, rows):
    np.save(tmp_path / "rows.npy", rows)
    return np.load(tmp_path / "rows.npy", mmap_mode="r")


def with_peak(function):
    tracemalloc.start()
    try:
        return function(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "weighted"),
    [(TALL, False), (TALL, True), (ILL_CONDITIONED, False), (WIDE, False), (TALL.astype("f4", "F"), False)],
    ids=["tall", "weighted", "ill conditioned", "wide", "float32 by columns"],
)
def test_a_mapped_array_is_never_copied(tmp_path, rows, weighted):
    file, weights = mapped(tmp_path, rows), np.arange(len(rows)) % 3 if weighted else None
    axes, peak = with_peak(lambda: numeric.pca(file, weights=weights).keep(2).axes)
    assert peak < file.nbytes / 5
    assert_close(axes, numeric.pca(rows, weights=weights).keep(2).axes)


@pytest.mark.slow
def test_points_in_a_file_are_read_in_blocks(tmp_path):
    file, frame = mapped(tmp_path, TALL), numeric.pca(TALL, ddof=0).keep(1)
    scores, peak = with_peak(lambda: frame.scores(file))
    assert peak - scores.nbytes < file.nbytes / 5
    assert_close(scores, (TALL - frame.mean) @ frame.coaxes.T)
    loss, peak = with_peak(lambda: frame.loss(file))
    assert peak < file.nbytes / 5
    assert_close(loss, ((TALL - frame.project(file)) ** 2).sum(axis=1).mean())


@pytest.mark.parametrize("weights", [None, np.ones(len(TALL))], ids=["plain", "weighted"])
def test_a_bad_entry_deep_in_a_file_is_named_without_a_mask(tmp_path, weights):
    rows = TALL.copy()
    rows[456_789, 3] = np.nan
    file = mapped(tmp_path, rows)

    def fail():
        with pytest.raises(PCAError, match="row 456789, column 3 of the data"):
            numeric.pca(file, weights=weights)
        with pytest.raises(PCAError, match="row 456789, column 3 of the points"):
            numeric.pca(TALL[:99]).loss(file)

    assert with_peak(fail)[1] < file.size


def test_a_frame_does_not_follow_later_changes_to_its_data(tmp_path):
    rows = WIDE[:5, :50].copy()
    frame, expected = numeric.pca(rows), numeric.pca(rows).keep(2).axes
    file = np.memmap(tmp_path / "wide", float, "w+", shape=rows.shape)
    file[:] = rows
    from_file = numeric.pca(file)
    rows[0], file[0] = 0, 0
    assert_close(frame.keep(2).axes, expected)
    with pytest.raises(PCAError, match="have changed"):
        from_file.keep(2).axes  # noqa: B018


def test_fit_maps_a_npy_file(tmp_path):
    file = mapped(tmp_path, (TALL * 1000).astype(np.int32))
    result, peak = with_peak(lambda: CliRunner().invoke(main, ["fit", file.filename.as_posix(), "--json"]))
    assert peak < file.nbytes / 5
    assert_close(json.loads(result.stdout)["eigenvalues"], numeric.pca(np.array(file)).eigenvalues)
    assert read_table(file.filename).values.flags.writeable


def test_long_work_draws_a_bar_on_a_terminal_only(monkeypatch, capsys):
    monkeypatch.setattr("pcatheory._support.progress.DELAY", 1e-9)
    monkeypatch.setattr("pcatheory._support.progress.INTERVAL", 0)
    for is_terminal in (False, True):
        monkeypatch.setattr("sys.stderr.isatty", lambda answer=is_terminal: answer)
        with output.reading_bar():
            numeric.pca(TALL)
        drawn = capsys.readouterr().err
        assert ("50%" in drawn and "100%" in drawn) if is_terminal else not drawn


@pytest.mark.slow
@pytest.mark.parametrize("member", ["covariance", "axes", "projector", "coaxes"])
def test_wide_data_are_refused_only_what_would_not_fit(member):
    frame = numeric.pca(TALL.reshape(3, -1))
    assert frame.keep(2).axes.shape == (1_600_000, 2)
    with pytest.raises(PCAError, match=r"1,600,000 × 1,600,000 matrix of 20,480.0 GB"):
        getattr(frame, member)


@pytest.mark.parametrize(
    "use",
    [
        lambda: numeric.pca(np.broadcast_to(1.0, (10**6, 10**6))),
        lambda: numeric.pca(scipy.sparse.csr_array((10**6, 10**6))),
        lambda: numeric.quotient(Form.diagonal(np.ones(10**6))),
        lambda: Form.diagonal(np.ones(10**6)).matrix,
    ],
)
def test_a_matrix_too_large_for_memory_is_refused_with_its_size(use):
    with pytest.raises(PCAError, match=r"matrix of 8,000.0 GB"):
        use()


def test_a_few_axes_without_variance_are_cheap_and_the_same_as_when_all_are_built():
    rows = WIDE[:4, :60]
    with pytest.warns(match="cuts a tie"):
        few, large = numeric.pca(rows).keep(6), numeric.pca(WIDE[:4]).keep(6)
    assert_close(few.axes, numeric.pca(rows).axes[:, :6])
    axes, peak = with_peak(lambda: large.axes)
    assert peak < 20 * axes.nbytes
    assert_close(axes.T @ axes, np.eye(6))


@pytest.mark.parametrize("rows", [TALL, ILL_CONDITIONED], ids=["one pass", "two passes"])
def test_results_do_not_depend_on_the_run_or_the_threads(rows):
    expected = numeric.pca(rows)
    for count in (1, 2, 3):
        with threadpool_limits(count):
            before, frame = threadpool_info(), numeric.pca(rows)
            assert threadpool_info() == before
        assert frame.eigenvalues.tolist() == expected.eigenvalues.tolist()
        assert frame.axes.tolist() == expected.axes.tolist()


def test_thread_settings_survive_concurrent_calls_and_an_interruption():
    def interrupt(done, count):
        raise KeyboardInterrupt

    with threadpool_limits(2):
        before = threadpool_info()
        with ThreadPoolExecutor(4) as pool:
            assert len({frame.eigenvalues[0] for frame in pool.map(numeric.pca, [TALL] * 8)}) == 1
        token = threads.progress.set(interrupt)
        with pytest.raises(KeyboardInterrupt):
            numeric.pca(TALL)
        threads.progress.reset(token)
        assert threadpool_info() == before


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("shape", [(2600, 2000), (1500, 3400)], ids=["tall", "wide"])
@pytest.mark.slow
def test_leading_axes_of_a_mapped_array_are_found_in_blocks(tmp_path, shape, weighted):
    rows = TALL.ravel()[: np.prod(shape) // 2].reshape(shape[0] // 2, -1).repeat(2, axis=0)
    rows = (rows - 100) / (1 + np.arange(shape[1])) ** 2
    file, weights = mapped(tmp_path, rows), np.arange(len(rows)) % 3 if weighted else None
    axes, peak = with_peak(lambda: numeric.pca(file, weights=weights, keep=3).axes)
    assert peak < file.nbytes / 3
    assert_close(axes, numeric.pca(rows, weights=weights, keep=3).axes, 1e-12)


def with_free_memory(monkeypatch, size):
    monkeypatch.setattr(memory, "_free_bytes", lambda: size)
    monkeypatch.setattr(memory, "SMALL", 0)


@pytest.mark.parametrize(
    "make",
    [
        lambda: RANDOM.normal(size=(300, 300)),
        lambda: RANDOM.normal(size=(300, 300)) * (1 + 1j) + RANDOM.normal(size=(300, 300)),
        lambda: RANDOM.normal(size=(300, 310)),
        lambda: scipy.sparse.random_array((300, 300), density=0.1, rng=RANDOM),
        lambda: Covariance(np.cov(RANDOM.normal(size=(300, 290)))),
    ],
    ids=["square", "complex", "wide", "sparse", "singular covariance"],
)
def test_work_is_refused_if_its_true_peak_would_not_fit(make, monkeypatch):
    data = make()
    _, peak = with_peak(lambda: numeric.pca(data))
    with_free_memory(monkeypatch, 4 * peak)  # LAPACK also takes memory that is not traced
    numeric.pca(data)
    with_free_memory(monkeypatch, peak)
    monkeypatch.setattr(np.linalg, "eigh", lambda *_: pytest.fail("the work began"))
    with pytest.raises(PCAError, match="300 × 300 matrix"):
        numeric.pca(data)


@pytest.mark.parametrize(
    ("options", "advice"),
    [({}, "ask for them with keep="), ({"form": "minkowski", "keep": 2}, "without time axes")],
)
def test_a_large_sparse_table_is_refused_all_its_axes_at_once(options, advice, monkeypatch):
    with_free_memory(monkeypatch, 30e9)
    with pytest.raises(PCAError, match=rf"20,000 × 20,000 matrix of 3.2 GB.*{advice}"):
        numeric.pca(scipy.sparse.eye_array(20_000), **options)


def test_a_result_or_a_copy_that_would_not_fit_is_refused(monkeypatch):
    frame = numeric.pca(WIDE[:4]).keep(2)
    frame.axes  # noqa: B018
    with_free_memory(monkeypatch, TALL.nbytes / 2)
    with pytest.raises(PCAError, match="the result would be a 1,000 × 40,000 matrix"):
        frame.reconstruct(np.ones((1000, 2)))
    with pytest.raises(PCAError, match="a copy of the rows would be a 599,999 × 8 matrix"):
        numeric.pca(TALL, weights=np.arange(len(TALL)))


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_AS"), reason="this system has no such limit")
def test_a_limit_on_the_process_counts_too(monkeypatch):
    monkeypatch.setattr(psutil.Process, "rlimit", lambda self, _: (self.memory_info().vms + 10**8, -1))
    with pytest.raises(PCAError, match=r"0.1 GB of memory is free"):
        numeric.pca(scipy.sparse.eye_array(2000))
