"""Candidate squares, and the sums of them that equal a goal, given the equations."""

from collections.abc import Iterable, Iterator
from typing import Any

from flint import fmpq

from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal
from pcatheory.derivations.kernel.monomials import Monomial
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.ring import ONE, Terms, rational
from pcatheory.derivations.proofs.algebra.span import Span
from pcatheory.derivations.proofs.positivity.evident import equal_to
from pcatheory.derivations.proofs.positivity.simplex import nonnegative_combination
from pcatheory.derivations.proofs.positivity.squares import Readings, Square
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term, total
from pcatheory.derivations.terms.shapes import SCALAR, Shape

_MOST_NEIGHBORS, _MOST_TERMS_TO_READ = 40, 3


class Cone:
    """`monomials` are those in play, with the squares that hold each. `squares` are all the candidates."""

    def __init__(self, known: Knowledge, shape: Shape) -> None:
        self.known, self.ring, self.shape = known, known.ring, shape
        self.span, self.readings = Span(known.equations), Readings(known)
        self.monomials: dict[Monomial, list[Square]] = {}
        self.squares: dict[Polynomial, Square] = {}
        self._rewritten: dict[Polynomial, Polynomial] = {}

    def add(self, square: Square, *, near: bool = False) -> None:
        """If it is `near`, the equations that touch it are used too."""
        if square.value.shape == self.shape and square.value not in self.squares:
            self._rewritten[square.value] = self.known.equations.rewritten(square.value)[0]
            self.squares[square.value] = square
            if near:
                self.span.meet(self._rewritten[square.value].terms)
                self.span.meet(self.known.equations.cancelled(square.value).terms)

    def read(self, monomials: Iterable[Monomial]) -> None:
        for monomial in list(monomials):
            if monomial not in self.monomials:
                self.monomials[monomial] = list(dict.fromkeys(self.readings.of(monomial, self.shape)))
                self.span.meet([monomial])
                for square in self.monomials[monomial]:
                    self.add(square)

    def widen(self) -> None:
        """To the monomials of the squares so far, and to those that one equation links to them."""
        short = [value for value in self._rewritten.values() if len(value.terms) <= _MOST_TERMS_TO_READ]
        self.read(monomial for value in short for monomial in value.terms)
        rows = (row for monomial in list(self.monomials) for row in self.known.equations.rows(monomial))
        neighbors = dict.fromkeys(each for row in rows for each in row.terms if each not in self.monomials)
        neighbors |= dict.fromkeys(self._with_identities())
        self.read(sorted(neighbors, key=self.ring.rank)[:_MOST_NEIGHBORS])

    def _with_identities(self) -> Iterator[Monomial]:
        """If L X = I, then L X A is a neighbor of A."""
        ring = self.ring
        monomials = [each for each in self.monomials if self.shape != SCALAR or each == ONE]
        for each in self.known.equations.listed:
            if each.value.shape == self.shape and len(each.value.terms) == 2 and ONE in each.value.terms:
                yield from (each.value * ring.polynomial(self.shape, ((m, fmpq(1)) for m in monomials))).terms

    def visit(self, count: int) -> None:
        """Brings in the equations that touch this many more monomials."""
        for _ in range(count):
            if self.span.waiting:
                self.span.visit_next()

    def remainders(self, squares: list[Square]) -> list[Terms]:
        return [self.span.remainder(self._rewritten[square.value].terms) for square in squares]

    def prove(self, goal: Term) -> Inference | None:
        """That it is ≥ 0, if it is a sum of the squares so far."""
        squares = list(self.squares.values())
        self.visit(len(self.span.waiting))
        vectors = self.remainders(squares)
        wanted = self.span.remainder(self.known.equations.rewritten(self.known.expand(goal))[0].terms)
        amounts = nonnegative_combination(wanted, vectors, self.ring.budget)
        if amounts is None:
            return None
        return self.as_sum(goal, [(squares[place], amount) for place, amount in sorted(amounts.items())])

    def as_sum(self, goal: Term, parts: list[tuple[Square, Any]]) -> Inference:
        known = self.known
        terms = [square.term(known) if c == 1 else rational(c) * square.term(known) for square, c in parts]
        whole = total(terms or [op.Zero(*self.shape)])
        rest, multiples = known.equations.rewritten(known.expand(goal - whole))
        known.combine(equal(goal, whole), multiples + self.span.multiples(rest.terms))
        return equal_to(known, goal, whole)
