"""The verdict on one claim, in words that claim no more than the evidence."""

from collections.abc import Sequence

from pcatheory.derivations.claims import Claim, lines_text
from pcatheory.derivations.instances.evidence import Evidence
from pcatheory.derivations.proofs import prove
from pcatheory.derivations.report import Step, Verdict

_TRIALS_BEFORE_A_PROOF, _MOST_LEMMAS = 3, 4


def judge(claim: Claim, proved: Sequence[Claim] = ()) -> Step:
    """`proved` are steps above it in the same derivation, on which its proof may build."""
    verdict, detail = _decide(claim, proved)
    return Step(
        claim.line, claim.text, verdict, "\n".join([detail, *(f"note: {note}" for note in claim.notes)])
    )


def _decide(claim: Claim, proved: Sequence[Claim]) -> tuple[Verdict, str]:
    """A proof counts only once an instance has shown that the claim is about something."""
    evidence = Evidence(claim)
    evidence.advance(_TRIALS_BEFORE_A_PROOF)
    if not evidence.counterexample:
        if not evidence.count:
            return "undecided", evidence.no_instance()
        if proof := _proof(claim, proved):
            return "proved", proof + evidence.extent() + _conditions(claim)
        evidence.advance()
    if evidence.counterexample:
        return "refuted", evidence.counterexample
    is_enough, words = evidence.summary()
    if not is_enough:
        return "undecided", f"no proof was found. It {words}"
    return "checked", words + _conditions(claim)


def _proof(claim: Claim, proved: Sequence[Claim]) -> str | None:
    """A step above is of use only if it has not assumed an inverse or a root that this one does not."""
    if method := prove(claim.relation, claim.bearing):
        return f"by {method}"
    lemmas = [
        each.relation
        for each in proved
        if each.bearing and each.variables <= claim.variables and set(each.needs) <= set(claim.needs)
    ][-_MOST_LEMMAS:]
    if lemmas and (method := prove(claim.relation, [*claim.bearing, *lemmas])):
        return f"by {method} and {lines_text(each.line for each in lemmas)}"
    return None


def _conditions(claim: Claim) -> str:
    text = ""
    if lines := lines_text(hypothesis.line for hypothesis in claim.bearing):
        text += f"\ngiven {lines}"
    if claim.needs:
        text += f"\nassumed to exist: {', '.join(claim.needs)}"
    return text
