"""In JupyterLite no thread can be started."""

import threading

import numpy as np
import pytest
import sympy

from pcatheory import hilbert


@pytest.fixture(autouse=True)
def no_threads(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)


def test_the_numeric_functions_work():
    assert hilbert.karhunen_loeve(np.minimum, (0, 1), terms=1).eigenvalues == pytest.approx([4 / np.pi**2])
    assert hilbert.pca([[1, 1], [-1, -1]], [0, 2], ddof=0).eigenvalues == pytest.approx([2, 0])


def test_the_exact_functions_work():
    [third, _] = hilbert.polynomial_pca(lambda s, t: s * t, (0, 1)).eigenvalues
    assert third == sympy.Rational(1, 3)
    assert hilbert.verify_eigenpair(lambda s, t: s * t, third, lambda t: t, (0, 1))
