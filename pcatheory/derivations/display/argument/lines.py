"""The lines of a proof as it is shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.terms.operations import Term


class Part(NamedTuple):
    """A summand that is 0, or else ≥ 0, by the lines that it `cites`.

    If it is 0, `zero` is the factor in it that is, and `cancels` says whether that is only A A⁻¹ − I for a
    letter A. If it is ≥ 0, `sign` is the inference that shows it.
    """

    term: Term
    cites: tuple["Line", ...]
    zero: Term | None = None
    cancels: bool = False
    sign: Inference | None = None


class Link(NamedTuple):
    """One expression in a chain, which equals the one before it by the lines that it `cites`."""

    term: Term
    cites: tuple["Line", ...] = ()
    cancels: bool = False


@dataclass(eq=False)
class Line:
    """It follows by the rule of `source`. If that is None, it restates what it cites.

    Its `parts`, if any, add up to its left side minus its right. Its `chain` leads from the one to the other.
    """

    statement: Relation
    source: Inference | None
    cites: tuple["Line", ...] = ()
    parts: Sequence[Part] | None = None
    chain: Sequence[Link] = ()
    cases: frozenset["Line"] = field(init=False)  # the assumptions of the cases that it rests on

    def __post_init__(self) -> None:
        self.cites = united([self.cites, *(part.cites for part in self.parts or ())])
        self.cases = frozenset().union(*(each.cases for each in self.cites))
        if self.rule == "cases":
            self.cases = frozenset()
        elif self.source and self.rule == "given" and self.source.arguments[0].reason == "case":
            self.cases = frozenset([self])

    @property
    def rule(self) -> str | None:
        return self.source.rule if self.source else None


def united(groups: Iterable[Iterable[Line]]) -> tuple[Line, ...]:
    return tuple(dict.fromkeys(line for group in groups for line in group))


def lines_up_to(last: Line) -> list[Line]:
    """What the text gives comes first, and each other line after those that it cites."""
    found: dict[Line, None] = {}

    def visit(line: Line) -> None:
        if line not in found:
            for cited in line.cites:
                visit(cited)
            found[line] = None

    def rank(line: Line) -> tuple[bool, int]:
        is_given = line.rule == "given" and not line.cites and line is not last
        return (False, line.source.arguments[0].line or 0) if is_given and line.source else (True, 0)

    visit(last)
    return sorted(found, key=rank)
