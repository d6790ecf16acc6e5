"""What `theorems` prints."""

from collections.abc import Sequence
from typing import Any

from pcatheory.theorems import Evidence, Theorem
from pcatheory.theorems.catalog import notation
from pcatheory.theorems.results import coverage, fill


def disagrees(evidence: Sequence[Evidence]) -> bool:
    return any(piece.agrees is False for piece in evidence)


def record(theorem: Theorem, evidence: Sequence[Evidence]) -> dict[str, Any]:
    keys = ("name", "holds", "statement", "hypotheses", "proof", "derivation", "replacement")
    return {**{key: getattr(theorem, key) for key in keys}, "evidence": [*map(vars, evidence)]}


def listing(gathered: dict[Theorem, tuple[Evidence, ...]]) -> str:
    rows = [("statement", "is", "evidence, and the dimensions n that it covers")]
    for theorem, evidence in gathered.items():
        summary = coverage(evidence)
        if disagrees(evidence):
            summary = f"DISAGREES: {summary}"
        if not theorem.holds:
            summary += f"; see {theorem.replacement}"
        rows.append((theorem.name, str(theorem.holds).lower(), summary))
    width = max(len(name) for name, _, _ in rows)
    return "\n".join(f"{name:{width}}  {truth:5}  {summary}" for name, truth, summary in rows)


def page(theorem: Theorem, evidence: Sequence[Evidence]) -> str:
    notes = map(fill, f"Notation. {notation()}".split("\n\n"))
    return "\n\n".join([repr(theorem), "Evidence, computed just now:", *map(repr, evidence), *notes])
