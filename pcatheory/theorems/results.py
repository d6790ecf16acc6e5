"""What a check and a piece of evidence report."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pcatheory._support.text import escape, in_runs, printable

Kind = Literal["proof", "identity", "certificate", "sample", "counterexample", "cited"]
Outcome = Literal["holds", "fails", "hypothesis not met", "undecided"]

WIDTH = 100
# In a derivation's opening comment, these words come before any part of the statement that it leaves out.
LEFT_OUT = "Not proved here:"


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
    """The result of `Theorem.check`: one statement, tried on one covariance and one form.

    It is truthy only if the outcome is "holds". With symbols, all that it says is for the values that meet
    `conditions`, apart from special ones.

    Attributes
    ----------
    outcome
        "holds", "fails", "hypothesis not met" or "undecided".
    detail
        A sentence on the scope of the verdict, on the hypothesis that is not met, or on why it is undecided.
    checks
        Each claim that was checked, with its result, as far as the first that fails.
    witness
        Exact sympy values by name: those at which the statement fails, or those that it says exist.
    exhaustive
        Whether the checks settle the statement for this case. It is false if the statement is about all
        subspaces, bases or distributions, and it held for a few that stood for the rest.
    conditions
        With symbols, the inequalities that were taken as given, such as those that make S a covariance.

    Examples
    --------
    >>> from pcatheory import theorems
    >>> verdict = theorems.get("eigenvalue-is-length").check([[4, 0], [0, 1]])
    >>> verdict.outcome, bool(verdict)
    ('fails', False)
    >>> verdict.witness["λ"]
    4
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
    """One computation that bears on a statement. `Theorem.evidence` gives these.

    Attributes
    ----------
    kind
        What was computed. A "proof" is the statement's `derivation`, checked step by step. An "identity" is a
        formula with a symbol for each entry. A "certificate" is one exact instance, and a "sample" is many
        random ones. A "counterexample" is an instance at which the statement fails. For "cited", nothing is
        computed, and the proof rests on theorems that it names.
    dimensions
        The numbers of coordinates that it covers. It says nothing about any other. It is empty for a proof
        that holds in every dimension, and for a statement about a space of infinite dimension.
    agrees
        Whether it came out as the catalog says. It is None for a citation.
    detail
        What it was computed on. For a proof, exactly what is proved, and what is taken from outside.
    checks
        Each claim that was checked, with its result.
    witness
        As lines of text, the values at which the statement fails, or those that it says exist.

    Examples
    --------
    >>> from pcatheory import theorems
    >>> [piece] = theorems.get("eigenvalue-is-length").evidence()
    >>> piece.kind, piece.dimensions, piece.agrees
    ('counterexample', (2,), True)
    >>> piece.detail
    'S = [[4, 0], [0, 1]], G = [[1, 0], [0, 1]].'
    """

    kind: Kind
    dimensions: tuple[int, ...]
    agrees: bool | None
    detail: str
    checks: Mapping[str, bool] = field(default_factory=dict)
    witness: tuple[str, ...] = ()

    def _lines(self) -> list[str]:
        heading = f"{coverage([self])}: {self.detail}"
        if self.agrees is False:
            heading = f"DISAGREES WITH THE CATALOG: {heading}"
        headings = fill(heading).splitlines() if self.kind == "proof" else [heading]
        return [*headings, *_listed(self.checks), *_indented(self.witness)]


def coverage(evidence: Sequence[Evidence]) -> str:
    """Each kind with its dimensions, such as "proof, every n; sample, n = 1 to 5"."""
    kinds = dict.fromkeys(piece.kind for piece in evidence)
    return "; ".join(_covered([piece for piece in evidence if piece.kind == kind]) for kind in kinds)


def _covered(alike: Sequence[Evidence]) -> str:
    kind, sizes = alike[0].kind, {n for piece in alike for n in piece.dimensions}
    label = f"{kind} in part" if any(LEFT_OUT in piece.detail for piece in alike) else kind
    if not sizes:
        return f"{label}, every n" if kind == "proof" else label
    return f"{label}, n = {in_runs(sizes)}"


def fill(paragraph: str) -> str:
    return textwrap.fill(paragraph, WIDTH, break_on_hyphens=False, break_long_words=False)


def _listed(checks: Mapping[str, bool]) -> list[str]:
    return [f"  {'holds' if holds else 'FAILS'}  {claim}" for claim, holds in checks.items()]


def _indented(lines: tuple[str, ...]) -> list[str]:
    return [f"         {line}" for line in lines]
