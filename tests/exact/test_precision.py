"""FLINT and mpmath each have one precision for the whole process. No result may depend on it or change it."""

import ast
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mpmath
import pytest
import sympy
from flint import ctx

import pcatheory
from pcatheory import Covariance, derivations, exact, explain, theorems

CUBIC = Covariance([[7, 2, 1], [2, 5, 3], [1, 3, 4]])
COMPLEX = Covariance([[3, 1j, 1], [-1j, 3, 1 + 1j], [1, 1 - 1j, 5]])
SURDS = Covariance([[sympy.pi, sympy.cbrt(2)], [sympy.cbrt(2), 2]])
CLOSE_EIGENVALUES = """
let t, v: eigenpair([[1000, 1], [1, 1001]])
t^2 >= 900000
"""
RESULTS = {
    "a rounded frame": lambda: exact.pca(CUBIC).evalf(40).axes.tolist(),
    "a complex frame in print": lambda: repr(exact.pca(COMPLEX)),
    "surds": lambda: exact.pca(SURDS).eigenvalues,
    "a worked solution": lambda: explain(COMPLEX).text(),
    "a theorem": lambda: repr(theorems.get("best-subspace").check(CUBIC)),
    "a derivation": lambda: repr(derivations.check(CLOSE_EIGENVALUES)),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RESULTS)
def test_the_callers_precision_changes_no_result_and_is_kept(name):
    expected = RESULTS[name]()
    with ctx.workprec(2), mpmath.workprec(4):
        found = RESULTS[name]()
        assert (ctx.prec, mpmath.mp.prec) == (2, 4)
    assert found == expected


def solve_with(pause):
    """Solve, and call `pause` just before the first ball. Gives the precision before and after that."""
    precisions = []

    def watch(frame, event, argument):
        if event == "call" and frame.f_code.co_name == "ball":
            sys.setprofile(None)
            precisions.append(ctx.prec)
            pause()
            precisions.append(ctx.prec)

    sys.setprofile(watch)
    exact.pca(CUBIC)
    return precisions


def test_two_threads_change_neither_each_others_precision_nor_the_callers():
    """Unguarded, the second thread starts before the first ends, so each restores the wrong precision."""
    first_is_in, second_is_in, ended = threading.Event(), threading.Event(), threading.Event()

    def let_the_second_in():
        first_is_in.set()
        second_is_in.wait(0.5)  # in vain, if all is well

    def let_the_first_end():
        second_is_in.set()
        ended.wait(0.5)

    with ctx.workprec(77), ThreadPoolExecutor(2) as pool:
        first = pool.submit(solve_with, let_the_second_in)
        first.add_done_callback(lambda _: ended.set())
        assert first_is_in.wait(60)
        second = pool.submit(solve_with, let_the_first_end)
        assert (first.result(), second.result(), ctx.prec) == ([256, 256], [256, 256], 77)


def test_only_one_file_can_set_flints_precision():
    package = Path(pcatheory.__file__).parent
    sources = {path: path.read_text(encoding="utf-8") for path in package.rglob("*.py")}
    importers = {
        path.name
        for path, source in sources.items()
        if "flint" in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
        and {alias.name for alias in node.names} & {"ctx", "flint"}
    }
    assert importers == {"balls.py"}


@pytest.mark.slow
def test_many_threads_get_the_results_of_one():
    jobs = [*RESULTS.values(), lambda: repr(theorems.get("spectral").evidence())]
    interval, before = sys.getswitchinterval(), (ctx.prec, mpmath.mp.prec)
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda job: job(), [job for job in jobs for _ in range(4)]))
    finally:
        sys.setswitchinterval(interval)
    assert (ctx.prec, mpmath.mp.prec) == before
    assert found == [job() for job in jobs for _ in range(4)]
