"""The verdict on one claim, in words that claim no more than the evidence."""

from collections.abc import Sequence
from dataclasses import replace

from pcatheory.derivations.citations import cited, lines_in
from pcatheory.derivations.claims import Claim, lines_text
from pcatheory.derivations.display import proof_of
from pcatheory.derivations.edits import mending
from pcatheory.derivations.generalizing import quick_proof
from pcatheory.derivations.instances.evidence import Evidence
from pcatheory.derivations.kernel.certificates import Theorem
from pcatheory.derivations.needs import needs_of
from pcatheory.derivations.notation.statements import Posed
from pcatheory.derivations.proofs import prove
from pcatheory.derivations.records import Step, Verdict
from pcatheory.derivations.terms.shapes import OUTCOMES

_TRIALS_BEFORE_A_PROOF, _TRIALS_BEFORE_A_LONG_SEARCH = 3, 30


def judge(posed: Posed, lemmas: list[Theorem]) -> Step:
    """`lemmas` are the proved steps above it, which its proof may cite. If it is proved, it joins them."""
    claim = posed.claim
    evidence = Evidence(claim)
    theorem = _theorem(claim, lemmas, evidence)
    verdict, detail = _as_proved(theorem, evidence) if theorem else _by_instances(claim, evidence)
    step = Step(claim.line, claim.text, verdict, detail, proof_of(theorem) if theorem else None)
    if theorem:
        lemmas.append(theorem)
    if verdict == "refuted":
        step = with_edit(_with_needs(step, evidence), mending(posed.chain, posed.reread, evidence))
    return replace(step, detail="\n".join([step.detail, *(f"note: {note}" for note in claim.notes)]))


def _with_needs(step: Step, evidence: Evidence) -> Step:
    if not (needs := needs_of(evidence)):
        return step
    detail = f"{step.detail}\nIt would hold if {' and '.join(need.wish for need in needs)}."
    return replace(step, detail=detail, needs=list(map(str, needs)))


def with_edit(step: Step, edit: tuple[str, str] | None) -> Step:
    if not edit:
        return step
    change, statement = edit
    return replace(step, detail=f"{step.detail}\nIt would hold with {change}: {statement}", edit=statement)


def _theorem(claim: Claim, lemmas: Sequence[Theorem], evidence: Evidence) -> Theorem | None:
    """A proof counts only once an instance has shown that the claim is about something."""
    for trials, quick in ((_TRIALS_BEFORE_A_PROOF, True), (_TRIALS_BEFORE_A_LONG_SEARCH, False)):
        evidence.advance(trials)
        if evidence.counterexample or not evidence.count:
            break
        if theorem := quick_proof(claim, lemmas) if quick else prove(claim, lemmas):
            return theorem
    return None


def _as_proved(theorem: Theorem, evidence: Evidence) -> tuple[Verdict, str]:
    claim, lines = evidence.claim, lines_in(theorem.certificate)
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
