"""A check must be able to fail. Each statement gets a wrong formula, which its evidence must refute."""

from itertools import islice

import pytest
import sympy

from pcatheory import theorems
from pcatheory.core.solution import Solution
from pcatheory.theorems.algebra import ONE, eye, total
from pcatheory.theorems.case import Case
from pcatheory.theorems.claim import Claim
from pcatheory.theorems.claims.kernels import KarhunenLoeve, k


def wrong_process(**wrong):
    return lambda: [KarhunenLoeve().processes()[1]._replace(**wrong)]


# The statement, the method that holds a formula, a wrong formula, and which pieces of its evidence then
# disagree, in order: x if it does, and . if it does not.
FALSIFIED = [
    ("self-adjoint", "operator", lambda s, g: g @ s, "x"),
    ("self-adjoint", "operator", lambda s, g: s.T @ g, "x"),
    ("orthogonality", "orthogonal_for", lambda g: eye(g.height), "x"),
    ("change-of-basis", "moved_covariance", lambda s, a: a @ s @ a.inverse, "x"),
    ("change-of-basis", "moved_form", lambda g, a: a @ g @ a.H, "x"),
    ("spectral", "variance", lambda value: value**2, "x"),
    ("centering", "loss", lambda c, g, away, offset: (away @ c).trace, "x"),
    ("best-subspace", "least_loss", lambda values, k: total(values[: len(values) - k]), "x"),
    ("best-subspace", "is_unique", lambda values, k: True, "x"),
    ("max-variance", "most", lambda values, k: values[k - 1] * k, "x"),
    ("max-variance", "most", lambda values, k: values[0] * k, "x"),
    ("eckart-young", "least", lambda squares, k: total(squares[k : k + 1]), "x"),
    ("eckart-young", "least", lambda squares, k: total(squares[: len(squares) - k]), "x"),
    ("empirical-covariance", "divisor", lambda count: count, "x"),
    ("empirical-covariance", "most_rank", lambda n, count: min(n, count - 2), "x"),
    ("svd", "squared_singular_value", lambda value, count: value * count, "x"),
    ("svd", "singular_vector", lambda axis: axis, "x"),
    ("complex", "operator", lambda s, g: s.T @ g, "xx"),
    ("complex", "operator", lambda s, g: (s @ g).H.T, "xx"),
    ("complex", "operator", lambda s, g: g @ s, "xx"),
    ("standardization", "weight", lambda variance: ONE / variance**2, "x"),
    ("standardization", "whitening_form", lambda s: s, "x"),
    ("common-subspace", "count", lambda rank: rank + 1, "x"),
    ("common-subspace", "count", lambda rank: max(0, rank - 1), "x"),
    ("attainable-bases", "entry", lambda value, variance: value * variance, "x"),
    ("attainable-bases", "is_attainable", lambda scores: scores.is_diagonal, "x"),
    ("attainable-bases", "is_attainable", lambda scores: True, "x"),
    ("every-flag", "weight", lambda variance: variance, "x"),
    ("bounded-damage", "least", lambda values, k: total(values[k - 1 : -1]), "x"),
    ("bounded-damage", "most", lambda values, k: total(values[1 : len(values) - k + 1]), "x"),
    ("distortion-bound", "factor", lambda a, b: b / a, "x"),
    ("distortion-bound", "ceiling", lambda b, tail: b * tail, "x"),
    ("sylvester", "counts", lambda found: (found.space + found.kernel, found.time, 0), "x"),
    ("signs", "second_moment", lambda value, norm: value**2 * norm, "x"),
    ("eigenbasis-exists", "jordan_blocks", lambda s, g: s.rank - (s @ g @ s).rank, "x"),
    ("quotient", "lift", lambda c, w: w, "x"),
    ("quotient", "lift", lambda c, w: c.H @ w, "x"),
    ("regression", "slope", lambda s: s[0, 1] / s[0, 0], "x"),
    ("frame-uniqueness", "is_unique", lambda inertia, signature: True, "...x.x"),
    ("frame-uniqueness", "is_unique", lambda inertia, signature: inertia == signature, "..x.xx"),
    ("frame-uniqueness", "is_unique", lambda inertia, signature: inertia.space == signature.space, "..x.xx"),
    ("frame-uniqueness", "coupling", lambda space, time: space - time, ".x...x"),
    ("mean-independence", "is_independent", lambda is_pca_frame: True, "x"),
    ("mean-independence", "is_independent", lambda is_pca_frame: False, "x"),
    ("least-dropped-variance", "least", lambda sizes, count: total(sizes[-count:]), "x"),
    ("boost", "tanh_twice", lambda a, b, c: b / (a + c), "x"),
    ("boost", "eigenvalues", lambda a, c, root: ((a + c + root) / 2, (a + c - root) / 2), "x"),
    ("karhunen-loeve", "processes", wrong_process(eigenvalue=1 / (k * sympy.pi)), "x"),
    ("karhunen-loeve", "processes", wrong_process(trace=sympy.Rational(1, 2)), "x"),
]

# The other way about: once a false statement is put right, its counterexample must stop refuting it.
CORRECTED = [
    ("covariance-has-eigenvalues", "spectrum_of", lambda s, g: s @ g),
    ("dense-bases", "are_near_attainable", lambda scores: scores.is_diagonal),
    ("eigenbasis-always-exists", "jordan_blocks", lambda s, g: (s @ g).rank - (s @ g @ s).rank),
    ("frame-always-unique", "is_unique", theorems.get("frame-uniqueness")._claim.is_unique),
    ("always-mean-independent", "prediction", lambda scores, given, x: scores.mean),
    ("any-lift-works", "lift", lambda c, padded: c @ padded),
    ("least-signed-residual", "weight", lambda norm: 1),
    ("greedy-conditional-variance", "prediction", lambda scores, given, x: scores.mean),
    ("eigenvalue-is-length", "squared_length", lambda value: value),
]


def changed(name, method, formula):
    claim = type(theorems.get(name)._claim)
    assert hasattr(claim, method)
    return type("Changed", (claim,), {method: staticmethod(formula)})()


@pytest.mark.slow
@pytest.mark.parametrize(("name", "method", "formula", "expected"), FALSIFIED)
def test_a_falsified_statement_is_refuted(name, method, formula, expected):
    pieces = list(islice(changed(name, method, formula).evidence(), len(expected)))
    assert "".join("." if piece.agrees else "x" for piece in pieces) == expected
    assert all(False in piece.checks.values() for piece in pieces if not piece.agrees)


@pytest.mark.parametrize(("name", "method", "formula"), CORRECTED)
def test_a_corrected_statement_survives_the_counterexample(name, method, formula):
    [piece] = changed(name, method, formula).evidence()
    assert (piece.agrees, set(piece.checks.values())) == (False, {True})


def test_every_formula_of_every_statement_is_changed_above():
    formulas = {
        (name, method)
        for name in theorems.names()
        for method in vars(type(theorems.get(name)._claim))
        if not method.startswith("_") and not hasattr(Claim, method)
    }
    tried = {row[:2] for row in FALSIFIED + CORRECTED}
    assert formulas - tried == {("attainable-bases", "steer")}  # which only applies `entry`
    assert set(theorems.names()) - {name for name, _ in tried} == {"trace-class"}


@pytest.mark.parametrize(
    ("name", "covariance", "form"),
    [
        ("spectral", [[1, 0], [0, 1]], [[1, 0], [0, -1]]),
        ("best-subspace", [[2, 0], [0, 1]], [[1, 0], [0, -1]]),
        ("max-variance", [[1, 0], [0, 2]], [[1, 0], [0, -1]]),
        ("eckart-young", [[2, 1], [1, 1]], [[1, 0], [0, 2]]),
        ("common-subspace", [[0, 0], [0, 1]], [[1, 0], [0, -1]]),
        ("svd", [[2, 1], [1, 1]], [[1, 0], [0, 2]]),
        ("regression", [[2, 1], [1, 1]], [[1, 0], [0, 1]]),
        ("boost", [[1, 1], [1, 1]], [[1, 0], [0, -1]]),
    ],
)
def test_a_statement_fails_without_its_hypotheses(name, covariance, form):
    claim = type("Unguarded", (type(theorems.get(name)._claim),), {"hypotheses": ()})()
    assert claim.verdict(Case.read(covariance, form)).outcome == "fails"


@pytest.mark.parametrize(
    ("name", "form"),
    [("spectral", [1, 1, 1]), ("frame-uniqueness", [1, 1, -1]), ("quotient", [1, -1, 0])],
)
def test_a_fault_in_the_solver_is_caught(monkeypatch, name, form):
    right = Solution.directions
    monkeypatch.setattr(Solution, "directions", lambda self, which: right(self, which)[::-1])
    verdict = theorems.get(name).check([[7, 2, 1], [2, 5, 3], [1, 3, 4]], sympy.diag(*form))
    assert verdict.outcome == "fails"


def test_a_failing_sample_shows_its_case_and_witness():
    *_, piece = changed("spectral", "variance", lambda value: value + 1).evidence()
    assert repr(piece).startswith("DISAGREES WITH THE CATALOG: sample, n = 1: S = ")
    assert [line.split()[0] for line in piece.witness] == ["v", "computed", "stated"]
