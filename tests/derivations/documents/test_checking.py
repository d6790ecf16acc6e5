"""The report on a whole document."""

import random
from contextlib import suppress

import pytest

from pcatheory import PCAError, derivations
from tests.benchmarks.documents import CASES, labelled, outcomes
from tests.derivations.documents.reading import read, verdicts

SAMPLES = labelled(CASES / "samples")
OTHERS = labelled(CASES / "short") | labelled(CASES / "long")
W = r"Let $W \in \mathbb{R}^{n \times k}$ and $x \in \mathbb{R}^n$. "


@pytest.mark.slow
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_each_true_claim_of_a_sample_is_proved_and_each_false_one_refuted(path):
    assert outcomes(path) == {line: "proved" if each else "refuted" for line, each in SAMPLES[path].items()}


@pytest.mark.slow
@pytest.mark.parametrize("path", OTHERS, ids=lambda path: path.name)
def test_no_false_claim_of_the_other_documents_is_proved_or_checked(path):
    found = outcomes(path)
    assert "proved" in found.values()
    assert not {found[line] for line, is_true in OTHERS[path].items() if not is_true} & {"proved", "checked"}


def test_one_mistake_gives_one_finding():
    text = "$$ (A + B)^2\n= A^2 + 2AB + B^2\n= A (A + 2B) + B^2 $$"
    assert verdicts(text) == {2: "refuted", 3: "proved"}


def test_a_formula_that_cannot_be_read_costs_only_itself():
    report = derivations.check("$$ (AB)^T\n= \\int f\n= B^T A^T $$", format="latex")
    assert [(each.line, each.reason) for each in report.skipped] == [(2, r"\int")]
    assert [(each.line, each.statement, each.verdict) for each in report.steps] == [
        (3, "(A B)^T = B^T A^T", "proved")
    ]
    assert (report.verdict, bool(report)) == ("undecided", False)


def test_shapes_that_cannot_fit_are_a_finding_on_their_line():
    text = W + "$$ \\|W^T x\\|^2\n= x^T W W x\n= x^T W W^T x $$"
    wrong, right = derivations.check(text, format="latex").steps
    assert (wrong.line, wrong.verdict, right.verdict) == (2, "refuted", "proved")
    assert "1×k cannot be multiplied by n×k" in wrong.detail
    assert wrong.edit == "‖W^T x‖^2 = x^T W W^T x"


def test_a_definition_whose_shapes_cannot_fit_is_a_finding():
    [step] = derivations.check(W + "Define $z = W x$.", format="latex").steps
    assert (step.statement, step.verdict) == ("z = W x", "refuted")


@pytest.mark.parametrize(
    ("step", "verdict"),
    [(r"x^T x + \lambda > 0", "proved"), ("x^T x > 0", "undecided"), (r"x^T x > \lambda", "refuted")],
)
def test_a_strict_inequality_is_proved_only_if_it_is_strict(step, verdict):
    assert verdicts(rf"Let $\lambda > 0$. Then $${step}.$$") == {1: verdict}


def test_a_proof_may_cite_a_step_of_another_display():
    text = "Let $A$ be an $n \\times n$ matrix with $A^2 = A$.\n$$A^5 = A$$\n$$A^5 + I = A + I$$"
    first, second = (step.posed.claim for step in read(text).steps)
    assert first.hypotheses == second.hypotheses
    assert first.relation.left is second.relation.left.terms[0]


def test_a_step_needs_an_example_only_of_the_hypotheses_that_its_proof_cites():
    text = "Let $A$ be symmetric.\nAssume $A^2 = -I$.\n$$(AB)^T = B^T A$$\n$$A^4 = I$$"
    assert verdicts(text) == {3: "proved", 4: "undecided"}


def test_a_notebook_shows_what_was_understood_and_escapes_it():
    html = derivations.check(
        r"For $k < n$ and $x \in \mathbb{R}^k$, $$x_{\text{<b>}} + x = x$$", format="latex"
    )._repr_html_()
    assert "k &lt; n" in html
    assert "<b>" not in html


@pytest.mark.parametrize(
    ("text", "format", "message"),
    [
        ("Only words.", "latex", "no step"),
        ("Let $$S = A^T A.$$", "markdown", "definitions or hypotheses"),
        ("$$1 = 1$$", "word", "the format must be"),
        (b"$$1 = 1$$", "latex", "expected text"),
        ("x" * 500_001, "markdown", "500,000 characters"),
        ("$x$ " * 10_001, "latex", "10,000 formulas"),
        pytest.param("Suppose $A + B = C$. " * 130, "latex", "120 facts", marks=pytest.mark.slow),
        ("".join(f"Fix $a_{{{k}}} > 0$. " for k in range(1_001)), "latex", "1,000 facts"),
        ("[1, 2]", "notebook", "not a Jupyter notebook"),
    ],
    ids=range(9),
)
def test_what_is_no_document_is_refused(text, format, message):
    with pytest.raises(PCAError, match=message):
        derivations.check(text, format=format)


@pytest.mark.parametrize("seed", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in range(1, 8))])
def test_a_damaged_document_is_read_or_refused_and_never_crashes(seed):
    dice = random.Random(seed)
    for path in (each for each in SAMPLES if each.suffix == ".tex"):
        text = path.read_text(encoding="utf-8")
        for _ in range(12):
            start, other = dice.randrange(len(text)), dice.randrange(len(text))
            text = text[:start] + text[other : other + dice.randrange(12)] + text[start + dice.randrange(4) :]
        with suppress(PCAError):  # a macro may have come to call itself
            reading = read(text)
            assert all(1 <= each.line <= text.count("\n") + 1 for each in reading.skipped)
