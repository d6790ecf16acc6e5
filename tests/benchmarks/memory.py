"""The true peak of each route, beside what the memory guard allows for: python tests/benchmarks/memory.py

Each case runs in a new process, whose peak resident memory is read from the system. It needs Unix.
"""

import gc
import os
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import psutil
import scipy.sparse

from pcatheory import Covariance, Form, numeric
from pcatheory._support import memory

SIZE = 1200


def table(rows, columns, decay=0, kind=float):
    random = np.random.default_rng(0)
    values = np.empty((rows, columns), kind)
    for row in values:  # so that making it has no peak of its own
        row[:] = random.normal(size=columns) + (1j * random.normal(size=columns) if kind is complex else 0)
        row[:] = np.fft.ifft(row * np.logspace(0, -decay, columns)).real if decay and kind is float else row
    return values


def sparse(rows, columns):
    return scipy.sparse.random_array((rows, columns), density=0.01, rng=np.random.default_rng(0))


def gram(rows):
    return (values := table(rows, SIZE)).T @ values


def in_batches(rows):
    return numeric.pca(numeric.Moments().update(rows[::2]).update(rows[1::2]).update(rows[::2]))


CASES = {
    "tall": (lambda: table(8 * SIZE, SIZE), numeric.pca),
    "tall, ill conditioned": (lambda: table(8 * SIZE, SIZE, 14), numeric.pca),
    "square": (lambda: table(SIZE, SIZE), numeric.pca),
    "square, complex": (lambda: table(SIZE, SIZE, kind=complex), numeric.pca),
    "square, sparse": (lambda: sparse(SIZE, SIZE), numeric.pca),
    "square, Minkowski": (lambda: table(SIZE + 9, SIZE), lambda rows: numeric.pca(rows, "minkowski")),
    "nearly square": (lambda: table(SIZE, SIZE + 9), numeric.pca),
    "wide": (lambda: table(SIZE // 4, 16 * SIZE), numeric.pca),
    "wide, rows twice": (lambda: np.tile(table(SIZE // 8, 16 * SIZE), (2, 1)), numeric.pca),
    "covariance": (lambda: Covariance(gram(2 * SIZE)), numeric.pca),
    "covariance, singular": (lambda: Covariance(gram(SIZE - 9)), numeric.pca),
    "dense form": (lambda: (table(20, SIZE), Form(gram(2 * SIZE))), lambda given: numeric.pca(*given)),
    "batches": (lambda: table(3 * SIZE, SIZE), in_batches),
    "all the axes": (lambda: table(SIZE, SIZE), lambda rows: numeric.pca(rows).coaxes),
    "all the axes, wide": (lambda: table(20, SIZE), lambda rows: numeric.pca(rows).coaxes),
    "20 axes, sparse": (lambda: sparse(20 * SIZE, 10 * SIZE), lambda rows: numeric.pca(rows, keep=20)),
}


def measure(name):
    """The peak, and the most that the guard asked for together with what was in use by then."""
    make, run = CASES[name]
    numeric.pca(table(600, 500)).axes  # noqa: B018, which makes BLAS take its own buffers
    data, allowed, process = make(), [0], psutil.Process()
    gc.collect()
    start = process.memory_info().rss

    def has_room(size, copies=memory.COPIES):
        allowed.append(process.memory_info().rss - start + size * copies)
        return True

    memory.has_room = has_room
    run(data)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return peak - start, allowed[min(1, len(allowed) - 1)], max(allowed)


def main():
    os.environ["MALLOC_MMAP_THRESHOLD_"] = (
        "1000000"  # freed matrices then go back to the system, as large ones do
    )
    print(f"{'':24}{'peak, MB':>10}{'first check':>14}{'largest check':>16}")
    for name in sys.argv[1:] or CASES:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            peak, first, most = pool.submit(measure, name).result()
        print(f"{name:24}{peak / 1e6:10.0f}{first / peak:14.2f}{most / peak:16.2f}", flush=True)


if __name__ == "__main__":
    main()
