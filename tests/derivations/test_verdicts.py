"""Steps whose verdicts are known, and what each verdict says."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pcatheory import derivations
from pcatheory.derivations import limits
from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.proofs import prove

HERE = Path(__file__).parent
CASES = sorted((HERE.parent / "cases" / "derivations").glob("*.txt"))


def paragraphs(verdict, quick):
    """Some run always, and the others with the slow tests."""
    texts = (HERE / f"{verdict}.txt").read_text(encoding="utf-8").split("\n\n")[1:]
    return [
        pytest.param(text, verdict, id=f"{verdict}-{k}", marks=() if k in quick else pytest.mark.slow)
        for k, text in enumerate(texts)
    ]


def verdicts(text):
    return [step.verdict for step in derivations.check(text).steps]


def detail(text):
    return derivations.check(text).steps[-1].detail


@pytest.mark.parametrize(
    "path",
    [pytest.param(path, marks=pytest.mark.slow if "notation" in path.stem else ()) for path in CASES],
    ids=lambda path: path.stem,
)
def test_each_line_gets_the_verdict_in_its_comment(path):
    text = path.read_text(encoding="utf-8")
    marked = (re.search(r"#(( proved| checked| refuted)+)$", line) for line in text.splitlines())
    expected = [(number, word) for number, mark in enumerate(marked, 1) if mark for word in mark[1].split()]
    assert [(step.line, step.verdict) for step in derivations.check(text).steps] == expected


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        *paragraphs("proved", range(0, 26, 2)),
        *paragraphs("refuted", {3, 4, 5, 6}),
        *paragraphs("checked", {2, 3}),
        *paragraphs("undecided", {3, 8}),
    ],
)
def test_known_steps_get_their_verdicts(text, verdict):
    assert [step for step in derivations.check(text).steps if step.verdict != verdict] == []


@pytest.mark.parametrize(("text", "_"), paragraphs("refuted", range(0, 100, 4)))
def test_the_prover_alone_proves_no_false_step(text, _):
    """In `check` an early counterexample would hide such a proof."""
    assert [claim.text for claim in read_claims(text) if prove(claim)] == []


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow if name == "reconstruction" else ())
        for name in derivations.examples()
    ],
)
def test_every_step_in_an_example_is_proved(name):
    for step in derivations.check(derivations.examples()[name]).steps:
        assert step.verdict == "proved", step


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("lagrange", "\nS G u = λ u", "\nG S u = λ u"),
        ("reconstruction", "= tr(S) - tr(P S)", "= tr(P S)"),
        ("svd", "Y V = U Σ", "Y V = U Σ^2"),
        ("gram", "= n λ norm(w)^2", "= λ norm(w)^2"),
        ("whitening", "W^T W = S^-1", "W W^T = S^-1"),
        ("boost", "2 b / (a + c)", "2 b / (a - c)"),
        ("quotient", "let v = C w / λ", "let v = w"),
    ],
)
def test_an_example_with_a_typical_mistake_is_refuted(name, right, wrong):
    steps = derivations.check(derivations.examples()[name].replace(right, wrong)).steps
    assert any(step.verdict == "refuted" for step in steps)


@pytest.mark.parametrize(
    "path", sorted((HERE.parent / "cases/derivations/provable").glob("*.txt")), ids=lambda path: path.stem
)
def test_inequalities_and_their_cases_of_equality_are_proved(path):
    assert derivations.check(path.read_text(encoding="utf-8")).verdict == "proved"


def test_a_hypothesis_applies_below_it_and_not_above():
    assert verdicts("let a, b: scalar\na = b\nassume a - b = 0\na = b") == ["refuted", "proved"]


def test_an_inverse_in_one_step_is_not_assumed_in_the_next():
    text = "let A: matrix(n, n)\nlet x: vector(n)\nassume A x = 0\nA^-1 A x = 0\nx = 0"
    assert verdicts(text) == ["proved", "refuted"]


def test_a_proof_builds_on_a_step_above_only_if_that_assumed_nothing_more():
    text = "let A: matrix(n, n)\nlet x: vector(n)\nassume A x = 0\nx = 0 A^-1 x\nx = 0"
    lemma, claim = read_claims(text)
    theorem = prove(lemma)
    assert theorem
    assert prove(claim, [theorem]) is None


def test_a_proof_names_the_steps_that_it_builds_on():
    start = "let A, B: matrix(m, n)\nassume (A - B)^T (A - B) = 0\n"
    assert detail(start + "A = B\nA A^T = B B^T").startswith("by matrix algebra and line 3,")


def test_an_eigenvalue_of_a_given_matrix_is_shown_by_its_polynomial():
    lines = detail("let λ, u: eigenpair([[0, 1, 0], [0, 0, 1], [1, 1, 0]])\nλ <= 1").split("\n")
    assert (lines[0], lines[-1]) == ("λ = root₁", "where root₁ ≈ 1.3247180 is a root of x³ - x - 1")


def test_a_step_is_compared_with_the_expression_before_it():
    assert verdicts("let a: scalar\na\n= 2 a\n= a + a = a") == ["refuted", "proved", "refuted"]


def test_a_proof_names_what_it_assumed_even_inside_a_definition():
    text = "let A: matrix(n, k)\nlet a: scalar\nlet P = A (A^T A)^-1 A^T / n\nassume a = tr(P)\na P / a = P"
    assert detail(text).split("\n") == [
        "by matrix algebra, in every dimension with k ≤ n",
        "given line 4",
        "assumed to exist: (A^T A)^-1, 1/a",
    ]


def test_a_check_names_its_sizes():
    text = "let A: matrix(m, n)\ndet(eye(m) + A A^T) >= 1 + norm(A)^2"
    assert re.fullmatch(
        r"held on \d{3} exact instances, with m = 1 to [6-9].*; n = 1 to [6-9].*", detail(text)
    )


def test_a_counterexample_is_small_and_can_be_pasted_back():
    step = "(S G)^T = S G"
    lines = detail(f"let S: covariance(n)\nlet G: inner_product(n)\n{step}").split("\n")
    size, *values, left, right, need, edit = lines
    assert (size, need) == ("n = 2", "It would hold if S and G commuted.")
    assert edit == "It would hold with another order: (S G)^T = G S"
    sides = [f"(S G)^T = {left.removeprefix('left side: ')}", f"S G = {right.removeprefix('right side: ')}"]
    kinds = ["S^T = S", "det(S) >= 0", "tr(S) >= 0", "G^T = G", "det(G) >= 1/1000", "tr(G) >= 0"]
    report = derivations.check("\n".join([*(f"let {value}" for value in values), *sides, *kinds, step]))
    assert [each.statement for each in report.steps if each.verdict not in ("proved", "checked")] == [step]


def test_a_step_is_undecided_when_the_work_runs_out(monkeypatch):
    monkeypatch.setattr(limits, "SEARCH_WORK", 2_000)
    [step] = derivations.check("let A: matrix(n, n)\ndet(eye(n) + A A^T) >= 1").steps
    assert (step.verdict, step.detail.endswith("before the work ran out")) == ("undecided", True)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("let a, b: scalar\n1/a b = b/a", "a/b c is (a/b) c"),
        ("let A: complex symmetric(n)\nA^H = A", "complex symmetric means Hermitian"),
        ("i^2 = -1", "i is the imaginary unit"),
        ("let S: covariance(n)\nlet R = S^-1/2\n2 R S = eye(n)", "the root is A^(1/2)"),
        ("let A: matrix(n, n)\nA* A = A^2", "* is a product"),
        ("let x: vector(n)\n‖x‖2 = 2 ‖x‖", "A square is written ^2"),
        ("let a: scalar\n3 a = a  (3)", "an equation's number"),
        ("let A: matrix(n, n)\nsqrt(A)^T = sqrt(A)", "Hermitian and ≥ 0"),
        ("let A: matrix(n, n)\nlet S: form(n)\ngrad(tr(A S), S) = A^T", "each entry of S alone"),
        ("let S: complex form(n)\nlet a, u: eigenpair(S)\nS u = a u", "u is complex"),
    ],
)
def test_a_reading_that_could_surprise_is_noted(text, note):
    assert verdicts(text) == ["proved"]
    assert note in detail(text)


def test_a_report_is_truthy_only_if_every_step_holds():
    reports = [
        derivations.check(text)
        for text in ("let t: scalar\ncosh(t) >= 1 + t^2 / 2", "1 = 1 = 1/0", "1/0 = 1 = 2")
    ]
    assert [(report.verdict, bool(report)) for report in reports] == [
        ("checked", True),
        ("undecided", False),
        ("refuted", False),
    ]


def test_a_notebook_gets_the_step_as_text():
    page = derivations.check("let b: scalar\nb <= b - 1")._repr_html_()
    assert "<code>b &lt;= b - 1</code>" in page
    assert "1 step: 1 refuted" in page


@pytest.mark.slow
def test_the_report_does_not_depend_on_the_process():
    text = "let S: covariance(n)\nlet X: matrix(n, k)\nlet a, u: eigenpair(S)\nassume X^T u = 0\nS X = a X"
    code = f"from pcatheory import derivations; print(derivations.check({text!r}))"
    environment = {**os.environ, "PYTHONHASHSEED": "1"}
    other = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, encoding="utf-8"
    )
    assert other.stdout == f"{derivations.check(text)}\n"
