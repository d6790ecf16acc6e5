"""A report's proofs, for a program, a notebook and LaTeX."""

import json
import pickle
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest

from pcatheory import PCAError, derivations
from pcatheory.derivations import Report, Step

TEXT = "let Q: orthonormal(n, k)\ntr(Q^T Q) <= k\nQ Q^T = eye(n)"
SAMPLES = (Path(__file__).parent / "display" / "samples.txt").read_text(encoding="utf-8").split("\n\n")[1:]
NAMES = """
let x̄, ж, a_b_c, Sigma2, θ̂_new, 𝐲: vector(n)
let s = x̄ + ж + a_b_c + Sigma2 + θ̂_new + 𝐲
2 ⟨x̄, 𝐲⟩ ≤ ‖x̄‖² + ‖𝐲‖₂²
sᵀ (s + ж) = (ж + s)ᵀ s
"""
needs_pdflatex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


@pytest.fixture(scope="module")
def report():
    return derivations.check(TEXT)


def compiled(document, folder):
    """The log, which has no error."""
    (folder / "proofs.tex").write_text(document, encoding="ascii")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "proofs"]
    result = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, errors="replace", check=False
    )
    assert result.returncode == 0, result.stdout
    return result.stdout


def test_only_a_proved_step_has_a_proof(report):
    assert [(step.verdict, bool(step.proof)) for step in report.steps] == [
        ("proved", True),
        ("refuted", False),
    ]
    assert report.steps[1].proof is None
    assert report.proofs().splitlines()[:2] == [
        "Proof of line 2",
        f"  {report.steps[0].proof.splitlines()[0]}",
    ]
    assert "line 3" not in report.proofs()


def test_a_step_is_still_made_of_four_values(report):
    step = report.steps[0]
    plain = Step(step.line, step.statement, step.verdict, step.detail)
    assert (plain, hash(plain), repr(plain)) == (step, hash(step), repr(step))
    assert json.loads(json.dumps(asdict(step))) == asdict(plain) | {"proof": step.proof}


def test_a_copy_of_a_report_keeps_its_latex(report):
    assert pickle.loads(pickle.dumps(report)).proofs("latex") == report.proofs("latex")
    assert r"Q^{\mathsf{T}}\,Q = I" in Report(report.steps[:1]).proofs("latex")


def test_another_format_is_refused(report):
    with pytest.raises(PCAError, match="'text' or 'latex'"):
        report.proofs("html")


def test_a_notebook_can_open_each_proof_and_its_text_stays_text(report):
    page = report._repr_html_()
    assert page.count("<details>") == 1
    assert "(2) tr(Q^T Q) &lt;= k" in page


def test_latex_gives_every_verdict(report):
    document = report.proofs("latex")
    assert [each in document for each in ("Line 2: proved", "Line 3: refuted", "left side")] == [True] * 3


@needs_pdflatex
def test_odd_names_compile_and_a_long_line_is_broken(tmp_path):
    report = derivations.check(NAMES)
    assert len(report.steps[-1].proof) > 300
    assert "Overfull" not in compiled(report.proofs("latex"), tmp_path)


@needs_pdflatex
def test_a_text_is_never_a_command(tmp_path):
    text = r"\undefined{ $ & % # ^ _ ~ }} " + "\x1b"
    document = Report((Step(1, text, "proved", text, text),)).proofs("latex")
    assert r"\undefined" not in document
    compiled(document, tmp_path)


@needs_pdflatex
@pytest.mark.slow
def test_the_samples_and_examples_compile_and_fit_the_page(tmp_path):
    texts = [*SAMPLES, *derivations.examples().values()]
    steps = [step for text in texts for step in derivations.check(text).steps]
    assert "Overfull" not in compiled(Report(tuple(steps)).proofs("latex"), tmp_path)
