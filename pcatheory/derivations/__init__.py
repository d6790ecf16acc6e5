"""Check a derivation in matrix algebra, one step at a time.

Declare what each letter stands for, and write the steps as you would on paper. `check` proves each step,
refutes it with a counterexample, or says how far it was tested. `examples` gives derivations to start from.
The manual's page "The notation of derivations" lists what you can write.
"""

from importlib.resources import files

from pcatheory._support.progress import progress_bar
from pcatheory.derivations.kernel.certificates import Theorem
from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.report import Report, Step
from pcatheory.derivations.verdicts import judge

# `notation` reads the text as claims about terms. `proofs` may prove a claim, `instances` may refute it,
# and `verdicts` weighs what they find.

__all__ = ["Report", "Step", "check", "examples"]


def check(text: str) -> Report:
    """Give each step of a derivation a verdict: proved, refuted, checked or undecided.

    The text is parsed, and never executed.

    Parameters
    ----------
    text
        The derivation itself, and not the name of a file. A line that starts with `let` declares or defines
        names, one that starts with `assume` adds a hypothesis, and the others are steps.

    Returns
    -------
    Report
        The steps in order, each with its verdict and the evidence for it.

    Raises
    ------
    PCAError
        If the text has a syntax error, an unknown name, shapes that do not fit or no step, or is too large.

    Examples
    --------
    >>> report = check('''
    ... let A, B: matrix(n, n)
    ... tr(A B) = tr(B A) = tr(A) tr(B)
    ... ''')
    >>> [step.verdict for step in report.steps]
    ['proved', 'refuted']
    """
    claims, steps, lemmas = read_claims(text), list[Step](), list[Theorem]()
    with progress_bar("Checking") as show:
        for claim in claims:
            step, theorem = judge(claim, lemmas)
            steps.append(step)
            if theorem:
                lemmas.append(theorem)
            show(len(steps), len(claims))
    return Report(tuple(steps))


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
