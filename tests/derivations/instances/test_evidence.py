"""What instances alone say about steps whose truth is known. No proof is sought here."""

import re
from pathlib import Path

import pytest

from pcatheory import derivations
from pcatheory.derivations.instances.evidence import Evidence
from pcatheory.derivations.notation import read_claims

HERE = Path(__file__).parent
FALSE = sorted((HERE.parents[1] / "cases" / "derivations" / "false").glob("*.txt"))


def paragraphs(name, quick):
    """Some run always, and the others with the slow tests."""
    texts = (HERE / f"{name}.txt").read_text(encoding="utf-8").split("\n\n")[1:]
    return [
        pytest.param(text, id=str(k), marks=() if k in quick else pytest.mark.slow)
        for k, text in enumerate(texts)
    ]


def evidence(text, count=None):
    found = Evidence(read_claims(text.replace("; ", "\n"))[-1])
    found.advance(count)
    return found


@pytest.mark.parametrize("path", FALSE, ids=lambda path: path.stem)
def test_a_step_that_fails_only_in_an_extreme_case_is_refuted(path):
    assert derivations.check(path.read_text(encoding="utf-8")).steps[-1].verdict == "refuted"


@pytest.mark.parametrize("text", paragraphs("refuted", {12, 34, 37}))
def test_false_steps_have_counterexamples(text):
    for claim in read_claims(text):
        found = Evidence(claim)
        found.advance()
        assert found.counterexample, claim.text


@pytest.mark.parametrize("text", paragraphs("checked", {16}))
def test_true_steps_have_varied_instances_and_no_counterexample(text):
    for claim in read_claims(text):
        found = Evidence(claim)
        found.advance()
        assert (found.counterexample, found.summary()[0]) == (None, True), claim.text


@pytest.mark.parametrize("text", paragraphs("hypotheses", {6}))
def test_hard_hypotheses_are_met_in_every_dimension(text):
    found = evidence(text, 3)
    assert (found.count, found.counterexample, found.extent()) == (3, None, ", in every dimension")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("let A: symmetric(n); tr(A)^2 <= 30 tr(A^2)", ["n = 31", "A = eye(31)", "left side: 961"]),
        ("let X: matrix(d, N); norm(X ones(N, 1))^2 <= 7 norm(X)^2", ["N = 8, d = 1", "X = ones(1, 8)"]),
        ("let a_1, ..., a_N: scalar; (Σ_i a_i)^2 <= 9 Σ_i a_i^2", ["N = 10", "a_1 = ... = a_10 = 1"]),
        ("let S: covariance(n); assume tr(S) = 1; tr(S^2) >= 1/9", ["n = 10", "S = (1/10) eye(10)"]),
        (
            "let A: matrix(n, n); assume A^9 = 0; A^8 = 0",
            [
                "n = 9",
                "A = the 9×9 shift, with ones just above its diagonal",
                "left side: the 9×9 matrix with 1 at (1, 9), and 0 elsewhere",
                "right side: 0",
            ],
        ),
        (
            "let z: random scalar; E[z^4] <= 10^8 E[z^2]^2",
            ["outcome 1, with probability 1/100000001: z = 1"],
        ),
        ("let a: scalar; assume a^3 = 2; a = 1", ["a ≈ 1.2599210", "left side: ≈ 1.2599210"]),
        ("π = 3.1415926535", ["left side: ≈ 3.14159265359"]),
    ],
)
def test_a_counterexample_is_the_least_and_is_shown_shortly(text, lines):
    assert evidence(text).counterexample.split("\n")[: len(lines)] == lines


def test_a_counterexample_says_at_which_indices_the_step_fails():
    lines = evidence("let A: matrix(n, n); A_ij = A_ji for i < j").counterexample.split("\n")
    [(above, below)] = re.findall(r"\[\[.*, (.*)\], \[(.*), .*\]\]", lines[1])
    assert lines[2:] == ["at i = 1, j = 2", f"left side: {above}", f"right side: {below}"]


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("let A: symmetric(n); tr(A)^2 <= 5000 tr(A^2)", "call for n = 5001, which could not be tried"),
        (
            "let A: symmetric(n); assume n >= 2; tr(A)^2 <= 5000 tr(A^2)",
            "call for the size 5001, which could not be tried",
        ),
        (
            "let a, b: scalar; assume grad(b norm(a) + a^2, a) = 0; b <= 0",
            "could not be judged where its formula would divide by 0",
        ),
    ],
)
@pytest.mark.slow
def test_a_step_is_not_checked_if_a_case_that_matters_was_out_of_reach(text, ending):
    is_enough, words = evidence(text).summary()
    assert (is_enough, words.endswith(ending)) == (False, True)


def test_only_a_tie_that_balls_cannot_settle_is_called_inexact():
    tie, clear = (evidence(f"let t: scalar; sin(t)^2 + cos(t)^2 <= {bound}", 20) for bound in (1, 2))
    assert re.fullmatch(r"held on 20 instances, \d+ of them only to 40 decimal places", tie.summary()[1])
    assert clear.summary()[1] == "held on 20 exact instances"


@pytest.mark.parametrize("hypothesis", ["exp(a) + a = 3", "tan(a) = 2", "a^5 + a = 1", "ln(a) = cos(a)"])
def test_a_hypothesis_that_only_a_ball_meets_is_met_to_every_digit(hypothesis):
    found = evidence(f"let a: scalar; assume {hypothesis}; {hypothesis}", 3)
    assert (found.count, found.counterexample) == (3, None)


@pytest.mark.parametrize("hypothesis", ["1 / (a - 1/3) = 0", "1 / (a^2 - 2) = 0", "sin(a) = 1 + 10^-60"])
def test_a_pole_or_a_near_miss_is_not_taken_for_a_root(hypothesis, monkeypatch):
    monkeypatch.setattr("pcatheory.derivations.limits.SEARCH_WORK", 100_000)
    found = evidence(f"let a: scalar; assume {hypothesis}; a = 100")
    assert (found.count, found.counterexample) == (0, None)


WHEREVER = ", wherever both sides exist"
GIVEN = ", wherever the hypotheses hold and both sides exist"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("let A: matrix(2, 3); A = A", ""),
        ("let z: random scalar; E[z] = E[z]", ""),
        ("let A: matrix(m, n); A = A", ", in every dimension"),
        ("let A, B: matrix(n, n); (A - B)^-1 = (A - B)^-1", ", in every dimension"),
        ("let p_1, ..., p_n: positive; assume Σ_i p_i = 1; p_i <= 1", ", in every dimension"),
        ("let A: matrix(m, n); tr((A^T A)^-1) >= 0", ", in every dimension with n ≤ m"),
        ("let W: orthonormal(n, k); W = W", ", in every dimension with k ≤ n"),
        ("let W: orthonormal(n, 10); W = W", ", in every dimension with n ≥ 10"),
        (
            "let u_1, ..., u_k: vector(n); assume u_i^T u_j = δ_ij; u_1 = u_1",
            ", in every dimension with k ≤ n",
        ),
        ("let A: matrix(m, n); assume m < n; A = A", ", in every dimension with m < n"),
        ("let x: vector(n); x / (n - 1) = x / (n - 1)", ", in every dimension with n ≥ 2"),
        ("let x: vector(n); x_3 = x_3", ", in every dimension with n ≥ 3"),
        ("let A: matrix(m, n); tr((A^T A)^-1) = tr((A A^T)^-1)", f"{WHEREVER}, which seems to force m = n"),
        (
            "let A: matrix(m, n); let B: matrix(n, m); (A B)^-1 A = A (B A)^-1",
            f"{WHEREVER}, which seems to force m = n",
        ),
        ("let x: vector(n); x^T (x x^T)^-1 x = 1", f"{WHEREVER}, which seems to force n = 1"),
        ("let A: matrix(n, n); assume n = 2; A = A", f"{GIVEN}, which seems to force n = 2"),
        ("let A: matrix(n, n); assume n <= 30; A = A", f"{GIVEN}, which seems to force n ≤ 30"),
        (
            "let W: orthonormal(n, k); assume W W^T = eye(n); W = W",
            f"{GIVEN}, which seems to force k = n",
        ),
        ("let x: vector(n); x / (n - 7) = x / (n - 7)", WHEREVER),
        ("let A: matrix(n, n); (A - A^T)^-1 = (A - A^T)^-1", WHEREVER),
        ("let u: unit(n); assume u_i^2 >= 1/16; n <= 16", GIVEN),
        ("let p: vector(n); assume Σ_i p_i = 1; assume p_i >= 0.05; Σ_i p_i >= 0", GIVEN),
        ("let S: symmetric(n); assume S >= 0; S = S", ", in every dimension"),
        ("let x_1, ..., x_10: vector(d); let S = Σ_i x_i x_i^T; S^-1 S = eye(d)", WHEREVER),
        ("let A: matrix(m, n); ln(m - n + 3) = ln(m - n + 3)", WHEREVER),
        ("let Q: orthonormal(n + 10, k); Q = Q", WHEREVER),
        ("let n: dimension; ln(100 - n) = ln(100 - n)", WHEREVER),
    ],
)
def test_the_extent_claims_only_sizes_that_have_instances(text, words):
    assert evidence(text, 3).extent() == words
