"""The numeric layer beside scikit-learn's default, in turns: python tests/benchmarks/speed.py"""

import statistics
import sys
import time
import tracemalloc

import numpy as np
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from threadpoolctl import threadpool_info

from pcatheory import numeric

SHAPES = [(2_000_000, 10), (1_000_000, 50), (200_000, 200), (60_000, 784), (400, 10_304)]


def table(rows, columns, kind):
    """Correlated data with a mean. If `mixed`, by a random square matrix, which is ill conditioned."""
    random = np.random.default_rng(0)
    values = random.normal(size=(rows, columns))
    if kind == "mixed" and rows > columns:
        return values @ random.normal(size=(columns, columns)) + 100
    factors = min(20, columns // 3)
    if kind == "low-rank":
        values *= 1e-3
    values += random.normal(size=(rows, factors)) @ random.normal(size=(factors, columns))
    if kind == "units":
        values *= random.permutation(np.geomspace(1, 100, columns))
    return values if kind == "centered" else values + 100


def compare(rows, rounds, repeats=1):
    wide = len(rows) < rows.shape[1]
    count = 50 if wide else min(10, rows.shape[1])
    contenders = [
        lambda: numeric.pca(rows).keep(count).axes,
        lambda: PCA(count if wide else None).fit(rows),
        lambda: rows @ rows.T if wide else rows.T @ rows,
    ]

    def seconds(function):
        start = time.perf_counter()
        for _ in range(repeats):
            function()
        return (time.perf_counter() - start) / repeats

    times = [[seconds(function) for function in contenders] for _ in range(rounds + 1)][1:]
    ours, theirs, floor = map(statistics.median, zip(*times, strict=True))
    return f"{ours * 1e3:8.2f} ms   {ours / theirs:4.2f} of scikit-learn   {ours / floor:5.1f} of the product"


def scaling():
    found = []
    for count in (500_000, 5_000_000):
        rows = table(count, 20, "factors")
        times = []
        for _ in range(7):
            start = time.perf_counter()
            numeric.pca(rows)
            times.append(time.perf_counter() - start)
        tracemalloc.start()
        numeric.pca(rows)
        found.append((statistics.median(times), tracemalloc.get_traced_memory()[1]))
        tracemalloc.stop()
    (short, small), (long, large) = found
    return f"{long / short:.1f} times the time, and {large / 1e6:.1f} MB against {small / 1e6:.1f} MB"


def main():
    print(
        {
            (found["internal_api"], found.get("architecture"), found["num_threads"])
            for found in threadpool_info()
        }
    )
    print(f"{'iris':28}", compare(load_iris().data, 15, repeats=100))
    for kind in sys.argv[1:] or ("centered", "factors", "units", "mixed", "low-rank"):
        for rows, columns in SHAPES[: 4 if kind in ("mixed", "low-rank") else 5]:
            ratios = compare(table(rows, columns, kind), 11)
            print(f"{kind:8}{rows:>10,} × {columns:<7,}", ratios, flush=True)
    print("Ten times the rows:", scaling())


if __name__ == "__main__":
    main()
