"""Proofs as a student would read them. Nothing here bears on a verdict.

`outline` picks the lines of a certificate that are worth reading, `narration` says them, and `pages` sets
them out. `formulas` prints the terms.
"""

import re

from pcatheory.derivations import limits
from pcatheory.derivations.display.narration import Narration
from pcatheory.derivations.display.outline import Outline
from pcatheory.derivations.display.pages import Proof, Row, set_out
from pcatheory.derivations.display.symbols import Symbols
from pcatheory.derivations.display.typeset import sentence
from pcatheory.derivations.kernel.certificates import Theorem
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.terms.operations import ImaginaryUnit
from pcatheory.derivations.terms.trees import subterms


def proof_of(theorem: Theorem) -> Proof:
    ring = Ring(limits.Budget(limits.KERNEL_WORK))
    try:
        narration = Narration(theorem.claim, Outline(theorem, ring).last, ring, Symbols(_names(theorem)))
    except (limits.OutOfReachError, RecursionError):
        return set_out(
            [Row(0, "", sentence(theorem.claim.text), sentence("The proof is too long to show."))], []
        )
    return set_out(narration.rows, narration.notes)


def _names(theorem: Theorem) -> set[str]:
    claim = theorem.claim
    terms = [each.difference for each in (claim.relation, *claim.hypotheses)]
    variables = {each for term in terms for each in term.variables}
    names = {each.name for each in variables} | {each.member for each in variables}
    names |= {each for term in terms for each in term.dimensions}
    if any(isinstance(each, ImaginaryUnit) for each in subterms(*terms)):
        names.add("i")
    return names | set(re.findall(r"(?<!\w)[A-ZΑ-Ω](?![A-Za-z0-9[(])", claim.text))
