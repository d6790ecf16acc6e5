"""The verdict on one claim, in words that claim no more than the evidence."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import sympy

from pcatheory._support.containers import Array
from pcatheory._support.text import counted, subscript
from pcatheory.derivations.claims import Claim
from pcatheory.derivations.instances.coverage import Coverage
from pcatheory.derivations.instances.instance import Instance
from pcatheory.derivations.instances.search import Search, Trial
from pcatheory.derivations.proofs import prove
from pcatheory.derivations.report import Step, Verdict
from pcatheory.derivations.terms.trees import in_order
from pcatheory.exact.internal import expression, formula

_TRIALS_BEFORE_A_PROOF, _MOST_LEMMAS = 3, 4


def judge(claim: Claim, proved: Sequence[Claim] = ()) -> Step:
    """`proved` are steps above it in the same derivation, on which its proof may build."""
    verdict, detail = _decide(claim, proved)
    return Step(
        claim.line, claim.text, verdict, "\n".join([detail, *(f"note: {note}" for note in claim.notes)])
    )


def _decide(claim: Claim, proved: Sequence[Claim]) -> tuple[Verdict, str]:
    """A proof counts only once an instance has shown that the claim is about something."""
    search, coverage = Search(claim), Coverage(claim)
    trials = search.trials()
    failure = _first_failure(islice(trials, _TRIALS_BEFORE_A_PROOF), coverage)
    if not failure and not coverage.count:
        return "undecided", _no_instance(claim, search)
    if not failure and (proof := _proof(claim, proved)):
        return "proved", proof + _conditions(claim)
    failure = failure or _first_failure(trials, coverage)
    cause = " before the work ran out" if search.work_left <= 0 else ""
    if not failure and claim.relation.sign != "=" and claim.variables:
        failure = search.climb()
    if failure:
        return "refuted", "\n".join(_assignments(claim, search.simplest(failure)))
    evidence = f"held on {counted(coverage.count, 'exact instance')}"
    evidence += f", with {coverage.sizes_text()}" if claim.dimensions else ""
    if gap := coverage.gap():
        return "undecided", f"no proof was found. It {evidence}, but {gap}{cause}"
    return "checked", evidence + _conditions(claim)


def _proof(claim: Claim, proved: Sequence[Claim]) -> str | None:
    """A step above is of use only if it has not assumed an inverse or a root that this one does not."""
    extent = ", in every dimension" if claim.dimensions else ""
    if method := prove(claim.relation, claim.bearing):
        return f"by {method}{extent}"
    lemmas = [
        each.relation
        for each in proved
        if each.bearing and each.variables <= claim.variables and set(each.needs) <= set(claim.needs)
    ][-_MOST_LEMMAS:]
    if lemmas and (method := prove(claim.relation, [*claim.bearing, *lemmas])):
        return f"by {method} and {_lines(each.line for each in lemmas)}{extent}"
    return None


def _first_failure(trials: Iterable[Trial], coverage: Coverage) -> Instance | None:
    for trial in trials:
        if not trial.holds:
            return trial.instance
        coverage.add(trial.instance)
    return None


def _lines(lines: Iterable[int | None]) -> str:
    numbers = [str(line) for line in dict.fromkeys(lines) if line]
    if not numbers:
        return ""
    noun = "line" if len(numbers) == 1 else "lines"
    return f"{noun} {', '.join(numbers)}"


def _conditions(claim: Claim) -> str:
    text = ""
    if lines := _lines(hypothesis.line for hypothesis in claim.bearing):
        text += f"\ngiven {lines}"
    if claim.needs:
        text += f"\nassumed to exist: {', '.join(claim.needs)}"
    return text


def _no_instance(claim: Claim, search: Search) -> str:
    causes = []
    if search.work_left <= 0:
        causes.append("the work ran out")
    if lines := _lines(hypothesis.line for hypothesis in claim.hypotheses):
        causes.append(f"what is assumed on {lines} is contradictory, or too hard to solve")
    if any(not hypothesis.line for hypothesis in claim.hypotheses):
        causes.append("a declaration cannot be met, or only by numbers that are out of reach")
    if claim.needs:
        causes.append(f"one of these never exists: {', '.join(claim.needs)}")
    return f"no instance could be built. Perhaps {'; or '.join(causes) or 'its numbers are out of reach'}"


def _assignments(claim: Claim, instance: Instance) -> Iterator[str]:
    if claim.dimensions:
        yield ", ".join(f"{name} = {instance.sizes[name]}" for name in claim.dimensions)
    roots: dict[Any, Any] = {}
    for declared in in_order(claim.variables):
        yield f"{declared.name} = {_text(instance.values[declared], roots)}"
    yield f"left side: {_text(instance(claim.relation.left), roots)}"
    yield f"right side: {_text(instance(claim.relation.right), roots)}"
    for root, name in roots.items():
        yield f"where {name} ≈ {root.evalf(8)} is a root of {formula(root.expr)}"


def _text(matrix: Array, roots: dict[Any, Any]) -> str:
    """In the notation itself: a scalar, a column as a list, or a list of rows. `roots` get short names."""

    def entry_text(entry: Any) -> str:
        found = expression(entry)
        for root in sorted(found.atoms(sympy.CRootOf), key=str):
            roots.setdefault(root, sympy.Symbol(f"root{subscript(len(roots) + 1)}"))
        return formula(found.xreplace(roots).expand())

    rows = [", ".join(map(entry_text, row)) for row in matrix]
    if matrix.size == 1:
        return rows[0]
    return f"[{', '.join(rows if matrix.shape[1] == 1 else (f'[{row}]' for row in rows))}]"
