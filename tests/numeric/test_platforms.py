"""The numeric layer runs in a browser, which has no psutil and no threads, and with Apple's BLAS."""

import subprocess
import sys
import threading

import numpy as np
import pytest
from threadpoolctl import ThreadpoolController

from pcatheory import numeric
from pcatheory.numeric.passes import threads

IN_A_BROWSER = """
import sys, threading

def start(thread):
    raise RuntimeError("can't start new thread")

threading.Thread.start = start
sys.modules["psutil"] = sys.modules["_multiprocessing"] = None

import numpy as np
import pcatheory

rng = np.random.default_rng(0)
print(pcatheory.numeric.pca(rng.normal(size=(100_000, 5))).eigenvalues.tolist())
print(pcatheory.numeric.pca(rng.normal(size=(3, 1500))).covariance.dimension)  # large enough to ask for room
"""


def test_without_psutil_or_threads_the_answer_is_the_same():
    run = subprocess.run([sys.executable, "-c", IN_A_BROWSER], capture_output=True, text=True)
    expected = numeric.pca(np.random.default_rng(0).normal(size=(100_000, 5))).eigenvalues
    assert (run.stderr, run.stdout) == ("", f"{expected.tolist()}\n1500\n")


@pytest.mark.parametrize("cores", [1, 3])
def test_every_core_is_used_where_no_blas_can_be_seen(cores, monkeypatch):
    monkeypatch.setattr(threads, "_blas", lambda: ThreadpoolController().select(user_api="none"))
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    together, used = threading.Barrier(cores, timeout=60), set()

    def work(piece):
        together.wait()
        used.add(threading.get_ident())
        return [piece]

    assert threads.add_up(work, range(6), most=8) == [15]
    assert len(used) == cores
