"""The kinds of evidence, each made from a claim's own findings."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pcatheory.theorems.case import Case
from pcatheory.theorems.claim import Claim, Finding, judge, written
from pcatheory.theorems.generic import Symbols
from pcatheory.theorems.results import Evidence, Kind, Verdict
from pcatheory.theorems.samples import census, sample_cases


def computed(kind: Kind, dimensions: Iterable[int], detail: str, findings: Iterable[Finding]) -> Evidence:
    return _evidence(kind, dimensions, detail, judge(findings))


def identity(
    findings: Callable[[Symbols, int], Iterable[Finding]], *dimensions: int, is_complex: bool = True
) -> Evidence:
    found = (finding for n in dimensions for finding in findings(Symbols(is_complex), n))
    field = "complex" if is_complex else "real"
    return computed("identity", dimensions, f"in generic {field} symbols.", found)


def certificate(claim: Claim, covariance: Any, form: Any = "euclidean") -> Evidence:
    return _instance("certificate", claim, Case.read(covariance, form))


def counterexample(claim: Claim, covariance: Any, form: Any = "euclidean") -> Evidence:
    return _instance("counterexample", claim, Case.read(covariance, form))


def sample(claim: Claim, cases: Sequence[Case] | None = None) -> Evidence:
    """On those of the cases that meet the hypotheses."""
    cases = [case for case in (sample_cases() if cases is None else cases) if not claim.unmet(case)]
    passed = Counter[str]()
    for case in cases:
        if not (verdict := claim.verdict(case)):
            return _evidence("sample", [case.n], _inputs(case), verdict)
        passed.update(list(verdict.checks))
    checks = {}
    for text, count in passed.items():
        label = text if count == len(cases) else f"{text} (applies to {count})"
        checks[label] = True
    hard = ", ".join(f"{count} {feature}" for feature, count in census(cases).items() if count)
    detail = f"{len(cases)} random exact cases ({hard})."
    return Evidence("sample", tuple(sorted({case.n for case in cases})), bool(cases), detail, checks)


def _instance(kind: Kind, claim: Claim, case: Case) -> Evidence:
    return _evidence(kind, [case.n], _inputs(case), claim.verdict(case))


def _inputs(case: Case) -> str:
    return f"S = {written(case.s)}, G = {written(case.g)}."


def _evidence(kind: Kind, dimensions: Iterable[int], detail: str, verdict: Verdict) -> Evidence:
    agrees = verdict.outcome == ("fails" if kind == "counterexample" else "holds")
    if not verdict.checks:
        detail += f" {verdict.outcome.capitalize()}: {verdict.detail}"
    return Evidence(kind, tuple(sorted(set(dimensions))), agrees, detail, verdict.checks, verdict._shown)
