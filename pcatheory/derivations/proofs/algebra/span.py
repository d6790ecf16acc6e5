"""All sums of multiples of the equations, as far as a search has met them, by Gaussian elimination."""

from collections import deque
from collections.abc import Iterable
from typing import Any, NamedTuple

from flint import fmpq

from pcatheory.derivations.kernel.monomials import Monomial
from pcatheory.derivations.proofs.algebra.equations import Equations, Multiple, subtract
from pcatheory.derivations.proofs.algebra.ring import Terms
from pcatheory.derivations.terms.shapes import SCALAR


class _Pivot(NamedTuple):
    """`terms` is the sum of the multiples, less these amounts of earlier pivots."""

    terms: Terms
    multiples: list[Multiple]
    less: list[tuple[Monomial, Any]]


class Span:
    """It holds rewritten polynomials. `waiting` are the monomials that were met, and not yet visited."""

    def __init__(self, equations: Equations) -> None:
        self.equations, self.ring = equations, equations.ring
        self.waiting: deque[Monomial] = deque()
        self._met: set[Monomial] = set()
        self._pivots: dict[Monomial, _Pivot] = {}

    def meet(self, monomials: Iterable[Monomial], *, first: bool = False) -> None:
        new = [monomial for monomial in dict.fromkeys(monomials) if monomial not in self._met]
        self._met.update(new)
        (self.waiting.extendleft if first else self.waiting.extend)(new)

    def visit_next(self) -> bool:
        """Adds each multiple that touches the next monomial, and says whether the span grew."""
        monomial, before = self.waiting.popleft(), len(self._pivots)
        for row in self.equations.rows(monomial):
            self.meet(row.terms, first=max(row.terms, key=self.ring.rank) == monomial)
            value, taken = self.equations.rewritten(self.ring.polynomial(SCALAR, row.terms.items()))
            terms = dict(value.terms)
            less = self.lower(terms)
            if terms:
                multiples = [
                    Multiple(row.equation, row.cofactors, fmpq(1)),
                    *(each.times(-1) for each in taken),
                ]
                self._pivots[max(terms, key=self.ring.rank)] = _Pivot(terms, multiples, less)
        return len(self._pivots) > before

    def lower(self, terms: Terms) -> list[tuple[Monomial, Any]]:
        """Takes pivots away from the terms, until their greatest monomial has none."""
        less = []
        self.ring.budget.spend(1 + len(terms) // 3)
        while terms and (top := max(terms, key=self.ring.rank)) in self._pivots:
            self.ring.budget.spend(len(terms) // 3)
            less.append((top, terms[top] / self._pivots[top].terms[top]))
            subtract(self.ring, terms, less[-1][1], self._pivots[top].terms)
        return less

    def remainder(self, value: Terms) -> Terms:
        """It is the same for any two polynomials whose difference is in the span."""
        terms, rest = dict(value), {}
        self.lower(terms)
        while terms:
            top = max(terms, key=self.ring.rank)
            rest[top] = terms.pop(top)
            self.lower(terms)
        return rest

    def multiples(self, value: Terms) -> list[Multiple]:
        """Those that add up to a member of the span."""
        amounts, found = dict(self.lower(dict(value))), list[Multiple]()
        for top, pivot in reversed(self._pivots.items()):
            if amount := amounts.get(top):
                found += [each.times(amount) for each in pivot.multiples]
                for earlier, ratio in pivot.less:
                    amounts[earlier] = amounts.get(earlier, 0) - amount * ratio
        return found
