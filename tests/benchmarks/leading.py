"""`numeric.pca(X, keep=k)` beside scikit-learn's default, in turns: python tests/benchmarks/leading.py"""

import statistics
import time
import tracemalloc

import numpy as np
import scipy.sparse
from sklearn.decomposition import PCA

from pcatheory import numeric

ROUNDS = 5
SIZE = 4000


def square(variances):
    """Independent scores with these variances, along random orthogonal axes, and with a mean."""
    random = np.random.default_rng(0)
    axes = np.linalg.qr(random.normal(size=(SIZE, SIZE)))[0]
    return random.normal(size=(SIZE, SIZE)) * np.sqrt(variances(np.arange(1.0, SIZE + 1))) @ axes + 100


def sparse(decay):
    values = scipy.sparse.random_array((50_000, 20_000), density=1e-3, rng=np.random.default_rng(0))
    return (values @ scipy.sparse.diags_array(np.arange(1.0, 20_001) ** -decay)).tocsr()


def low_rank():
    random = np.random.default_rng(0)
    signal = random.normal(size=(200_000, 20)) @ random.normal(size=(20, 200))
    return signal + 1e-3 * random.normal(size=signal.shape) + 100


CASES = {
    "4,000 × 4,000, variances 0.8^i": (lambda: square(lambda i: 0.8**i), 10),
    "4,000 × 4,000, variances 1/i²": (lambda: square(lambda i: i**-2), 10),
    "4,000 × 4,000, variances 1/i": (lambda: square(lambda i: 1 / i), 10),
    "4,000 × 4,000, pure noise": (lambda: square(np.ones_like), 10),
    "sparse, pure noise": (lambda: sparse(0), 20),
    "sparse, variances 1/i": (lambda: sparse(0.5), 20),
    "200,000 × 200, rank 20 plus noise": (low_rank, 10),
    "the same, all axes": (low_rank, None),
}


def true_eigenvalues(rows, count):
    """From LAPACK, or for a sparse table from ARPACK at full accuracy."""
    if scipy.sparse.issparse(rows):
        return PCA(count, svd_solver="arpack", random_state=0).fit(rows).explained_variance_
    sizes = np.linalg.svd(rows - rows.mean(axis=0), compute_uv=False)
    return sizes[:count] ** 2 / (len(rows) - 1)


def compare(rows, count):
    def ours():
        frame = numeric.pca(rows, keep=count)
        return frame.eigenvalues, frame.axes

    def theirs():
        estimator = PCA(count, random_state=0).fit(rows)
        return estimator.explained_variance_, estimator.components_

    def seconds(function):
        time.sleep(0.2)  # so that the other's idle threads have stopped spinning
        start = time.perf_counter()
        function()
        return time.perf_counter() - start

    true = true_eigenvalues(rows, count)
    errors = [abs(function()[0] / true - 1).max() for function in (ours, theirs)]
    times = [[seconds(ours), seconds(theirs)] for _ in range(ROUNDS)]
    our_time, their_time = map(statistics.median, zip(*times, strict=True))
    tracemalloc.start()
    ours()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (
        f"{our_time:7.2f} s{our_time / their_time:7.2f}{errors[0]:9.0e}{errors[1]:9.0e}{peak / 1e6:7.0f} MB"
    )


def main():
    print(f"{'':36}{'ours':>9}{'ratio':>7}{'error':>9}{'theirs':>9}{'peak':>10}")
    for name, (make, count) in CASES.items():
        print(f"{name:36}{compare(make(), count)}", flush=True)


if __name__ == "__main__":
    main()
