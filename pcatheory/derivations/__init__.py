"""A verdict for each step of a derivation in matrix algebra.

The text becomes claims (`statements`) about terms. `proofs` may prove one, `instances` may refute it, and
`verdicts` weighs what they find.
"""

from importlib.resources import files

from pcatheory._support.progress import progress_bar
from pcatheory.derivations.report import Report, Step
from pcatheory.derivations.statements import read_claims
from pcatheory.derivations.verdicts import judge

__all__ = ["Report", "Step", "check", "examples"]


def check(text: str) -> Report:
    """Each step is proved, refuted, checked or undecided. A fault in the text is a `PCAError`.

    >>> report = check('''
    ... let A, B: matrix(n, n)
    ... tr(A B) = tr(B A) = tr(A) tr(B)
    ... ''')
    >>> [step.verdict for step in report.steps]
    ['proved', 'refuted']
    """
    claims, steps = read_claims(text), list[Step]()
    with progress_bar("Checking") as show:
        for claim in claims:
            proved = [each for each, step in zip(claims, steps, strict=False) if step.verdict == "proved"]
            steps.append(judge(claim, proved))
            show(len(steps), len(claims))
    return Report(tuple(steps))


def examples() -> dict[str, str]:
    """The text of each standard derivation, by name."""
    paths = sorted(files(__name__).joinpath("standard").iterdir(), key=lambda path: path.name)
    return {path.name[:-4]: path.read_text(encoding="utf-8") for path in paths if path.name.endswith(".txt")}
