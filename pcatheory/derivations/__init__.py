"""Check a derivation in matrix algebra, one step at a time.

Hand `check` your LaTeX or Markdown as it is, or write the steps in its own notation. It proves each step,
refutes it with a counterexample, or says how far it was tested. `examples` gives derivations to start from.
The manual's pages "Checking your notes" and "The notation of derivations" list what you can write.
"""

from importlib.resources import files
from typing import Literal

from pcatheory._support.errors import PCAError
from pcatheory.derivations.formats import FORMATS, report_on, with_formulas
from pcatheory.derivations.records import Declaration, Skipped, Step
from pcatheory.derivations.report import Report

# `notation` reads a text as claims about terms, and `documents` brings LaTeX and Markdown to it. `proofs` may
# prove a claim, `instances` may refute it, and `verdicts` weighs what they find.

__all__ = ["Declaration", "Report", "Skipped", "Step", "check", "examples"]


def check(text: str, format: Literal["notation", "latex", "markdown", "notebook"] = "notation") -> Report:
    r"""Give each step of a derivation a verdict: proved, refuted, checked or undecided.

    The text is parsed, and never executed.

    Parameters
    ----------
    text
        The derivation itself, and not the name of a file.
    format
        `"latex"` or `"markdown"` for a document, or `"notebook"` for the contents of an `.ipynb` file. Their
        displayed formulas are the steps, and their prose gives the hypotheses. In `"notation"`, a line that
        starts with `let` declares or defines names, one that starts with `assume` adds a hypothesis, and the
        others are steps.

    Returns
    -------
    Report
        The steps in order, each with its verdict and the evidence for it.

    Raises
    ------
    PCAError
        If the text has no step, or is too large. In the notation also if it has a syntax error, an unknown
        name or shapes that do not fit. In a document those cost only their own formula.

    Examples
    --------
    >>> report = check('''
    ... let A, B: matrix(n, n)
    ... tr(A B) = tr(B A) = tr(A) tr(B)
    ... ''')
    >>> [step.verdict for step in report.steps]
    ['proved', 'refuted']
    >>> [step] = check(r"If $W^\top W = I$, then $$W W^\top x = x.$$", format="latex").steps
    >>> step.verdict, step.needs
    ('refuted', ['W is square'])
    """
    if format not in FORMATS:
        raise PCAError(f"the format must be one of {', '.join(map(repr, FORMATS))}, and is {format!r}.")
    return with_formulas(report_on(text, format))


def examples() -> dict[str, str]:
    """The standard derivations of PCA, written in the checker's notation.

    Returns
    -------
    dict
        The text of each derivation by its name, ready for `check`.

    Examples
    --------
    >>> list(examples())
    ['boost', 'gram', 'lagrange', 'quotient', 'reconstruction', 'svd', 'whitening']
    >>> check(examples()["svd"]).verdict
    'proved'
    """
    paths = sorted(files(__name__).joinpath("standard").iterdir(), key=lambda path: path.name)
    return {path.name[:-4]: path.read_text(encoding="utf-8") for path in paths if path.name.endswith(".txt")}
