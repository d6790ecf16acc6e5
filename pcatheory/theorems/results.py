"""What a check and a piece of evidence report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pcatheory._support.text import escape, printable

Kind = Literal["identity", "certificate", "sample", "counterexample", "cited"]
Outcome = Literal["holds", "fails", "hypothesis not met", "undecided"]


class Printed:
    """A result whose `_lines` are shown as they are, in a terminal and in a notebook."""

    def _lines(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(map(printable, self._lines()))

    def _repr_html_(self) -> str:
        return '<pre style="white-space: pre-wrap">' + "\n".join(map(escape, self._lines())) + "</pre>"


@dataclass(frozen=True, repr=False)
class Verdict(Printed):
    """A statement tried on one covariance and one form. It is truthy only if the outcome is "holds".

    `checks` maps each claim that was checked to its result. `exhaustive` is false if the statement is about
    all subspaces, bases or the like, and some of them stood for the rest. `witness` holds the values at which
    it failed, or those that the statement says exist. With symbols, all of this is for the values that meet
    `conditions`, special ones aside.
    """

    outcome: Outcome
    detail: str
    checks: Mapping[str, bool] = field(default_factory=dict)
    witness: Mapping[str, Any] = field(default_factory=dict)
    exhaustive: bool = False
    conditions: tuple[Any, ...] = ()
    _shown: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.outcome == "holds"

    def _lines(self) -> list[str]:
        return [f"{self.outcome}: {self.detail}", *_listed(self.checks), *_indented(self._shown)]


@dataclass(frozen=True, repr=False)
class Evidence(Printed):
    """One computation that bears on a statement, in the `dimensions` of V that it covers and no others.

    `agrees` is whether it came out as the catalog says. It is None for a citation, where nothing is computed.
    """

    kind: Kind
    dimensions: tuple[int, ...]
    agrees: bool | None
    detail: str
    checks: Mapping[str, bool] = field(default_factory=dict)
    witness: tuple[str, ...] = ()

    def _lines(self) -> list[str]:
        alarm = "DISAGREES WITH THE CATALOG: " * (self.agrees is False)
        return [f"{alarm}{coverage([self])}: {self.detail}", *_listed(self.checks), *_indented(self.witness)]


def coverage(evidence: Sequence[Evidence]) -> str:
    """Each kind with its dimensions, such as "identity, n = 2, 3; sample, n = 1 to 5"."""
    scopes = []
    for kind in dict.fromkeys(piece.kind for piece in evidence):
        sizes = sorted({n for piece in evidence if piece.kind == kind for n in piece.dimensions})
        is_run = len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1
        listed = f"{sizes[0]} to {sizes[-1]}" if is_run else ", ".join(map(str, sizes))
        scopes.append(f"{kind}, n = {listed}" if sizes else kind)
    return "; ".join(scopes)


def _listed(checks: Mapping[str, bool]) -> list[str]:
    return [f"  {'holds' if holds else 'FAILS'}  {claim}" for claim, holds in checks.items()]


def _indented(lines: tuple[str, ...]) -> list[str]:
    return [f"         {line}" for line in lines]
