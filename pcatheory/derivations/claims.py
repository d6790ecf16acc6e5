"""What a step claims, and under which hypotheses."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pcatheory.derivations.terms.operations import (
    Symbol,
    Term,
    Variable,
    Where,
)

Sign = Literal["=", "!=", "<", "<=", ">=", ">"]


@dataclass(frozen=True, eq=False)
class Relation:
    """Two terms of one shape. `line` is None for a condition that is part of a kind, such as uᴴu = 1.

    It is said of every value of its free indices at which `condition`, which is 0 or 1, is 1. Between square
    matrices, A >= B says that A − B is Hermitian and positive semidefinite, and A > B that it is definite.
    """

    left: Term
    sign: Sign
    right: Term
    line: int | None = None
    condition: Term | None = None

    @cached_property
    def difference(self) -> Term:
        difference = self.left - self.right
        return Where(self.condition, difference) if self.condition else difference

    @property
    def variables(self) -> frozenset[Variable]:
        return self.difference.variables

    @cached_property
    def definitions(self) -> list[tuple[Symbol, Term]]:
        """The ways to read it as x = a term."""
        pairs = ((self.left, self.right), (self.right, self.left)) if self.sign == "=" else ()
        return [(side, other) for side, other in pairs if isinstance(side, Symbol)]


@dataclass(frozen=True)
class Claim:
    """`relation` holds wherever the hypotheses do and both its sides exist.

    `needs` are the inverses and roots in it that might not exist, and `notes` say how the text was read.
    Its terms have the `definitions` written out.
    """

    relation: Relation
    hypotheses: tuple[Relation, ...]
    line: int
    text: str
    needs: tuple[str, ...]
    notes: tuple[str, ...]
    definitions: tuple[tuple[str, Term], ...] = ()

    @cached_property
    def bearing(self) -> list[Relation]:
        """The hypotheses that reach the step through shared variables, and those on dimensions alone."""
        return linked(self.relation.variables, self.hypotheses)

    @cached_property
    def variables(self) -> frozenset[Variable]:
        return variables_of([self.relation, *self.bearing])

    @cached_property
    def dimensions(self) -> list[str]:
        return dimensions_of([self.relation, *self.bearing])


def variables_of(relations: Iterable[Relation]) -> frozenset[Variable]:
    return frozenset(variable for relation in relations for variable in relation.variables)


def dimensions_of(relations: Iterable[Relation]) -> list[str]:
    return sorted({name for relation in relations for name in relation.difference.dimensions})


def linked(variables: frozenset[Variable], hypotheses: tuple[Relation, ...]) -> list[Relation]:
    found = [each for each in hypotheses if each.variables & variables or not each.variables]
    reached = variables | variables_of(found)
    return found if reached == variables else linked(reached, hypotheses)


def lines_text(lines: Iterable[int | None]) -> str:
    """Such as "lines 2, 5". It is empty if there are none."""
    numbers = [str(line) for line in dict.fromkeys(lines) if line]
    if not numbers:
        return ""
    noun = "line" if len(numbers) == 1 else "lines"
    return f"{noun} {', '.join(numbers)}"
