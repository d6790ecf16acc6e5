"""The exact layer beside sympy's `eigenvects`, and a covariance beside its table, in one run.

python tests/benchmarks/exact.py
"""

import statistics
import time

import numpy as np
import sympy
from sklearn import datasets
from sympy.core.cache import clear_cache

from pcatheory import exact

ROUNDS = 5


def ours(rows):
    """From the table of floats, so reading and the covariance are included."""
    frame = exact.pca(rows)
    assert frame.verify()
    rounded = frame.evalf(30)
    return rounded.eigenvalues, rounded.axes


def theirs(covariance):
    return [
        (value.evalf(30), [v.evalf(30) for v in vectors]) for value, _, vectors in covariance.eigenvects()
    ]


def seconds(function, argument):
    clear_cache()
    sympy.CRootOf.clear_cache()
    start = time.perf_counter()
    function(argument)
    return time.perf_counter() - start


def medians(*calls):
    """Of (function, argument) pairs, which take turns."""
    rounds = [[seconds(*call) for call in calls] for _ in range(ROUNDS)]
    return map(statistics.median, zip(*rounds, strict=True))


def beside_its_table():
    random = np.random.default_rng(0)
    tables = {
        "80 columns of integers": random.integers(-9, 10, (100, 80)),
        "80 columns of 3 decimals": random.normal(size=(100, 80)).round(3),
        "80 columns of floats": random.normal(size=(100, 80)),
        "80 columns of rank 39": random.normal(size=(40, 80)).round(3),
        "16 complex columns": random.normal(size=(30, 16)) + 1j * random.normal(size=(30, 16)),
    }
    for name, rows in tables.items():
        table, matrix = medians((exact.pca, rows), (exact.pca, exact.covariance(rows)))
        print(f"{name:25} table {table:5.2f} s   Covariance {matrix:5.2f} s   ratio {matrix / table:4.1f}")


def beside_sympy():
    tables = {name: getattr(datasets, f"load_{name}")().data for name in ("iris", "wine", "digits")}
    peers = {name: sympy.Matrix(exact.covariance(tables[name]).matrix) for name in ("iris", "wine")}
    for name, rows in tables.items():
        peer = name if name in peers else "wine"
        mine, other = medians((ours, rows), (theirs, peers[peer]))
        print(f"{name:7} {mine:7.3f} s   sympy on {peer} {other:6.2f} s   {other / mine:5.1f} times as fast")


if __name__ == "__main__":
    beside_sympy()
    beside_its_table()
