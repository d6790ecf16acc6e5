"""The verdict on one claim, in words that claim no more than the evidence."""

from collections.abc import Sequence

from pcatheory.derivations.citations import cited, lines_in
from pcatheory.derivations.claims import Claim, lines_text
from pcatheory.derivations.display import proof_of
from pcatheory.derivations.instances.evidence import Evidence
from pcatheory.derivations.kernel.certificates import Theorem
from pcatheory.derivations.proofs import prove
from pcatheory.derivations.report import Step, Verdict
from pcatheory.derivations.terms.shapes import OUTCOMES

_TRIALS_BEFORE_A_PROOF, _TRIALS_BEFORE_A_LONG_SEARCH = 3, 30


def judge(claim: Claim, lemmas: Sequence[Theorem] = ()) -> tuple[Step, Theorem | None]:
    """`lemmas` are the proved steps above it in the same derivation, on which its proof may build."""
    evidence = Evidence(claim)
    theorem = _theorem(claim, lemmas, evidence)
    verdict, detail = _as_proved(theorem, evidence) if theorem else _by_instances(claim, evidence)
    detail = "\n".join([detail, *(f"note: {note}" for note in claim.notes)])
    return Step(claim.line, claim.text, verdict, detail, proof_of(theorem) if theorem else None), theorem


def _theorem(claim: Claim, lemmas: Sequence[Theorem], evidence: Evidence) -> Theorem | None:
    """A proof counts only once an instance has shown that the claim is about something."""
    for trials, quick in ((_TRIALS_BEFORE_A_PROOF, True), (_TRIALS_BEFORE_A_LONG_SEARCH, False)):
        evidence.advance(trials)
        if evidence.counterexample or not evidence.count:
            break
        if theorem := prove(claim, lemmas, quick=quick):
            return theorem
    return None


def _as_proved(theorem: Theorem, evidence: Evidence) -> tuple[Verdict, str]:
    claim, lines = theorem.claim, lines_in(theorem.certificate)
    method = "matrix algebra" if claim.relation.sign == "=" else "sums of squares"
    if any(line.rule == "entries" for line in lines):
        method = "generic entries"
    if above := lines_text(cited(lines, "proved")):
        method += f" and {above}"
    assumed = cited(lines, "assumed")
    return "proved", f"by {method}{evidence.extent()}{_conditions(claim, assumed)}"


def _by_instances(claim: Claim, evidence: Evidence) -> tuple[Verdict, str]:
    if evidence.count and not evidence.counterexample:
        evidence.advance()
    if evidence.counterexample:
        return "refuted", evidence.counterexample
    if not evidence.count:
        return "undecided", evidence.no_instance()
    is_enough, words = evidence.summary()
    if not is_enough:
        return "undecided", f"no proof was found. It {words}"
    return "checked", words + _conditions(claim)


def _conditions(claim: Claim, assumed: Sequence[int] = ()) -> str:
    text = ""
    if lines := lines_text(sorted({*assumed, *(each.line for each in claim.bearing if each.line)})):
        text += f"\ngiven {lines}"
    if claim.needs:
        names = sorted(index.name for index in claim.relation.difference.indices if index.size != OUTCOMES)
        extent = f", for every {' and '.join(names)}" if names else ""
        text += f"\nassumed to exist{extent}: {', '.join(claim.needs)}"
    return text
