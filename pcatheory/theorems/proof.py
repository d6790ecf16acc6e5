"""The evidence that the checker's kernel accepts a derivation from `proofs/`.

Each opens with a comment that says what it proves, what it takes from outside, and what it leaves out.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from pcatheory._support.errors import PCAError
from pcatheory.derivations.claims import Claim
from pcatheory.derivations.instances.attempts import Attempts, Recipe
from pcatheory.derivations.instances.search import Search
from pcatheory.derivations.kernel.certificates import Theorem
from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.proofs import prove
from pcatheory.derivations.terms.trees import subterms
from pcatheory.theorems.results import Evidence


def scope(text: str) -> str:
    """The opening comment, as one paragraph."""
    comment, _, _ = text.partition("\n\n")
    return " ".join(re.sub("(?m)^#", "", comment).split())


def proof(text: str) -> Evidence:
    """It goes as far as the first step that is not proved."""
    try:
        steps = read_claims(text)
    except PCAError as error:
        return Evidence("proof", (), False, f"the derivation cannot be read: {error}")
    checks = dict(_checks(steps))
    return Evidence("proof", _dimensions(steps), all(checks.values()), scope(text), checks)


def _checks(steps: Sequence[Claim]) -> Iterator[tuple[str, bool]]:
    lemmas: list[Theorem] = []
    for step in steps:
        theorem = prove(step, lemmas)
        yield f"line {step.line}: {step.text}", theorem is not None
        if theorem is None:
            return
        lemmas.append(theorem)
    yield "an exact instance meets all the hypotheses", _are_about_something(steps)


def _are_about_something(steps: Sequence[Claim]) -> bool:
    """A contradiction proves anything. So, as in `check`, a proof counts only once it has an instance.

    Hypotheses only accumulate, so an instance of the last step meets those of all. An earlier step gets its
    own only if it needs an inverse or a root that no later one does.
    """
    seen: set[str] = set()
    for step in reversed(steps):
        if step is steps[-1] or not seen.issuperset(step.needs):
            if not _has_an_instance(step):
                return False
            seen.update(step.needs)
    return True


def _has_an_instance(step: Claim) -> bool:
    """The plainest values in the least sizes are tried first, since any instance will do."""
    attempts = Attempts(step)
    plainest = (attempts(Recipe(dict.fromkeys(attempts.names, n), plan={}), Random(0)) for n in (1, 2))
    trial = next(filter(None, chain(plainest, Search(step).trials())), None)
    return trial is not None and trial.holds


def _dimensions(steps: Sequence[Claim]) -> tuple[int, ...]:
    """Empty unless the steps fix n. They do not if a size is a name, or if they are about scalars alone."""
    sizes = [size for term in subterms(*(step.relation.difference for step in steps)) for size in term.shape]
    numbers = [size for size in sizes if isinstance(size, int)]
    return (max(numbers),) if numbers == sizes and max(numbers) > 1 else ()
