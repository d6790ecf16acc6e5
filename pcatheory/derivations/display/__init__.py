"""Proofs as a student would read them. Nothing here bears on a verdict.

`argument` picks the lines of a certificate that are worth reading. `narration` says each in `formulas`, with
its `reasons` and the `laws` that it uses, and `pages` sets them out.
"""

import re

from pcatheory.derivations import limits
from pcatheory.derivations.display.argument.outline import Outline
from pcatheory.derivations.display.argument.shortcuts import ReadersRing
from pcatheory.derivations.display.formulas.symbols import Symbols
from pcatheory.derivations.display.narration import Narration
from pcatheory.derivations.display.pages import Proof, Row, set_out
from pcatheory.derivations.display.reasons import summary_of
from pcatheory.derivations.display.typeset import TooLongError, sentence
from pcatheory.derivations.kernel.certificates import Theorem
from pcatheory.derivations.terms.operations import ImaginaryUnit
from pcatheory.derivations.terms.trees import subterms

# A capital in the step that is no function and no sum may be a definition, of which terms know nothing.
_CAPITAL = re.compile(r"(?<![A-Za-z_])(?!Σ[_₀-ₜᵢ-ᵥⱼ])[A-ZΑ-Ω](?![A-Za-z0-9[(])")


def proof_of(theorem: Theorem) -> Proof:
    """One that is too long to read, or to work out, is summed up."""
    ring = ReadersRing(limits.Budget(limits.DISPLAY_WORK))
    try:
        narration = Narration(theorem.claim, Outline(theorem, ring).last, ring, Symbols(_names(theorem)))
    except (TooLongError, limits.OutOfReachError, RecursionError):
        return set_out([Row(0, "", sentence(theorem.claim.text))], summary_of(theorem.certificate))
    return set_out(narration.rows, narration.notes)


def _names(theorem: Theorem) -> set[str]:
    claim = theorem.claim
    terms = [each.difference for each in (claim.relation, *claim.hypotheses)]
    variables = {each for term in terms for each in term.variables}
    names = {each.name for each in variables} | {each.member for each in variables}
    names |= {each for term in terms for each in term.dimensions}
    if any(isinstance(each, ImaginaryUnit) for each in subterms(*terms)):
        names.add("i")
    return names | set(_CAPITAL.findall(claim.text))
