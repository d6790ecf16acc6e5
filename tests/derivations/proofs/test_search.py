"""The search alone, with no instance to hide a crash, a lost proof or a certificate that is rejected."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from flint import fmpq
from scipy.optimize import linprog

from pcatheory.derivations import limits
from pcatheory.derivations.kernel.certificates import verify
from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.proofs import certificates, prove
from pcatheory.derivations.proofs.positivity.simplex import nonnegative_combination

TEXTS = (Path(__file__).parent / "provable.txt").read_text(encoding="utf-8").split("\n\n")[1:]
QUICK = {3, 13, 15, 20, 23, 24, 28}


def theorems(text):
    found = []
    for claim in read_claims(text):
        certificate = next(certificates(claim, found), None)
        assert certificate, claim.text
        found.append(verify(claim, certificate, found))
    return found


def rules_in(line):
    return {line.rule}.union(*map(rules_in, line.premises))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(text, id=str(k), marks=() if k in QUICK else pytest.mark.slow)
        for k, text in enumerate(TEXTS)
    ],
)
def test_the_kernel_accepts_the_first_certificate_for_each_step(text):
    assert theorems(text)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("let x, y: vector(n)\n(x^T y)^2 <= norm(x)^2 norm(y)^2", "square"),
        ("let A: matrix(m, n)\ndet(eye(m) + A A^T) = det(eye(n) + A^T A)", "elimination"),
        ("let S: covariance(n)\nlet x: vector(n)\nassume x^T S x = 0\nS x = 0", "vanishing"),
        ("let A, B: matrix(n, n)\nlet c: scalar\ndet(c eye(n) - A B) = det(c eye(n) - B A)", "cases"),
    ],
)
def test_a_classic_gets_its_classic_proof(text, rule):
    assert rule in rules_in(theorems(text)[-1].certificate)


def test_a_gradient_at_a_kink_is_not_used():
    """The gradient is 0 at x = 0 too, where its formula divides by 0."""
    [claim] = read_claims("let x: vector(n)\nassume grad(norm(x) x^T x / 3 - x^T x / 2, x) = 0\nnorm(x) = 1")
    assert prove(claim) is None


def test_a_search_that_runs_out_of_work_finds_nothing(monkeypatch):
    [claim] = read_claims("let x, y: vector(n)\nnorm(x + y) <= norm(x) + norm(y)")
    assert prove(claim)
    for units in (1, 100, 3_000):
        monkeypatch.setattr(limits, "PROOF_WORK", units)
        assert prove(claim) is None


@pytest.mark.slow
def test_proofs_do_not_depend_on_the_order_of_sets():
    code = (
        "import sys; from pcatheory import derivations as d\nfor t in sys.argv[1:]: print(d.check(t).steps)"
    )
    texts = [TEXTS[k] for k in (4, 12, 13)]
    environments = ({**os.environ, "PYTHONHASHSEED": seed, "PYTHONUTF8": "1"} for seed in "12")
    first, second = (
        subprocess.run([sys.executable, "-c", code, *texts], env=each, capture_output=True, check=True).stdout
        for each in environments
    )
    assert first == second


@pytest.mark.parametrize("seed", range(40))
def test_the_simplex_method_agrees_with_scipy(seed):
    random = Random(seed)
    rows, count = random.randint(1, 5), random.randint(1, 7)
    goal, *vectors = ([random.choice((0, 0, 1, -1, 2, -3)) for _ in range(rows)] for _ in range(count + 1))
    sparse = [{key: fmpq(value) for key, value in enumerate(each) if value} for each in (goal, *vectors)]
    amounts = nonnegative_combination(sparse[0], sparse[1:], limits.Budget(10**6))
    assert (amounts is not None) == linprog(
        [0] * count, A_eq=list(zip(*vectors, strict=True)), b_eq=goal
    ).success
    if amounts is not None:
        assert all(amount > 0 for amount in amounts.values())
        assert [sum(amount * vectors[k][row] for k, amount in amounts.items()) for row in range(rows)] == goal
