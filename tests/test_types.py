"""In a user's program, mypy accepts what works and rejects the usual slips."""

import re
from pathlib import Path

import pytest
from mypy import api

PROGRAM = """
from fractions import Fraction
from pathlib import Path

import numpy as np

from pcatheory import Covariance, Form, Frame, Operator, Vector, datasets, exact, explain, metric, numeric
from pcatheory import derivations, hilbert, read_table, testing, theorems

rows, array = [[1, 2], [3, 5], [4, 4]], np.ones((3, 2))
frame: Frame = numeric.pca(rows)
numeric.pca(array, "standardized", weights=(1, 2, 3), ddof=0.5, center=False, digits=30)
numeric.pca(datasets.penguins(), np.eye(4)).keep(np.int64(2)).scores(array).mean(axis=0)
numeric.pca(numeric.Moments().update(rows), Form.minkowski(1, c=Fraction(1, 2))).shares.round(2)
numeric.pca(read_table(Path("data.csv")), [[2, 1], [1, 2]]).keep(fraction=0.9)
numeric.pca(zip([1, 2], [3, 4])).project(Vector([1, 2]))
exact.pca(Covariance(rows[:2]), ddof=Fraction(1, 2)).evalf(30).axes.T
operator: Operator = exact.lower_index(Covariance(array), "minkowski")
(operator @ Vector([1, 2])).matrix

numeric.pca("data.csv")  # rejected
numeric.pca(Path("data.csv"))  # rejected
numeric.pca(3)  # rejected
exact.pca("data.csv")  # rejected
explain("data.csv")  # rejected
metric.compare("data.csv", {}, 1)  # rejected
hilbert.pca("data.csv", [0, 1])  # rejected
numeric.pca(rows, form="euclidian")  # rejected
exact.pca(rows, form="euclidian")  # rejected
numeric.pca(rows, ddof="1")  # rejected
exact.pca(rows, ddof="1")  # rejected
exact.pca(rows, assume="a > b")  # rejected
numeric.pca(rows, weights="w")  # rejected
frame.keep("2")  # rejected
frame.keep(0.9)  # rejected
frame.scores("data.csv")  # rejected
frame.components_  # rejected
numeric.pca(rows).verify()  # rejected
numeric.pca(rows).eigenvalues.rounded  # rejected
numeric.pca(rows).scores(rows).rounded  # rejected
exact.pca(rows).eigenvalues.round(2)  # rejected
exact.pca(rows).verify().passed  # rejected
numeric.lower_index(Covariance(array), "minkowski").eigenvalues  # rejected
numeric.signature(array).positive  # rejected
datasets.penguins().data  # rejected
derivations.check("").verdict_  # rejected
testing.audit(print).failures_  # rejected
theorems.get("").title_  # rejected
"""


@pytest.mark.slow
def test_mypy_rejects_each_slip_and_nothing_else(tmp_path, monkeypatch):
    (tmp_path / "program.py").write_text(PROGRAM, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MYPYPATH", str(Path(__file__).parents[1]))
    report, _, _ = api.run(["--strict", "--follow-imports=silent", "program.py"])
    rejected = {int(line) for line in re.findall(r"^program.py:(\d+): error", report, flags=re.MULTILINE)}
    expected = {k for k, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# rejected")}
    assert rejected == expected, report
