"""What follows from equations between polynomials.

Where a term of an equation e = 0 occurs in a monomial, the rest of that monomial times e is 0 too: a
multiple. Rewriting uses the first multiple that lowers a monomial. Equations may overlap, as C u = a u and
C v = b v do in uᵀG C v, so `span` uses all of them.

A letter and its inverse cancel at once, and with no record. `cancellations` finds those multiples afterwards.
"""

from bisect import insort
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.monomials import Monomial, Word
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.patterns import Cofactors, Known, Patterns
from pcatheory.derivations.proofs.algebra.ring import Ring, Terms
from pcatheory.derivations.terms.shapes import SCALAR, Shape


class Multiple(NamedTuple):
    equation: Known[Inference]
    cofactors: Cofactors
    coefficient: Any

    def times(self, factor: Any) -> "Multiple":
        return self._replace(coefficient=self.coefficient * factor)


class Row(NamedTuple):
    """A multiple, multiplied out."""

    terms: Terms
    equation: Known[Inference]
    cofactors: Cofactors


def subtract(ring: Ring, terms: Terms, ratio: Any, row: Terms) -> None:
    ring.budget.spend(3 + 2 * len(row) * (1 + ratio.height_bits() // 500))
    subtract_row(terms, ratio, row)


def subtract_row(row: dict[Any, Any], ratio: Any, other: dict[Any, Any]) -> None:
    """The step of Gaussian elimination, in place, on rows that keep only their non-zero entries."""
    for key, entry in other.items():
        if left := row.get(key, 0) - ratio * entry:
            row[key] = left
        else:
            del row[key]


class Equations:
    """`inverses` pairs the letters that cancel, and `reciprocals` the loops."""

    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self.listed: list[Known[Inference]] = []
        self.inverses: dict[int, int] = {}
        self.reciprocals: dict[Word, Word] = {}
        self.patterns, self._cancelling = (
            Patterns[Inference](ring, self.reciprocals),
            Patterns[Inference](ring, {}),
        )
        self._seen: set[Polynomial] = set()
        self._lowering: dict[Monomial, Row | None] = {}
        self._cancelled: dict[Monomial, tuple[int, Monomial]] = {}

    def add(self, value: Polynomial, line: Inference) -> None:
        """That it is 0, as then are its transpose and conjugate."""
        if value.terms and self._monic(value) not in self._seen:
            self.listed.append(Known(value, line))
            self._lowering.clear()
            for variant, transpose, conjugate in self.ring.variants(value):
                if (monic := self._monic(variant)) not in self._seen:
                    self._seen.add(monic)
                    self.patterns.add(Known(variant, line, transpose, conjugate))

    def add_cancellation(self, value: Polynomial, line: Inference) -> None:
        """That two letters or two loops have the product 1. For letters, add both orders."""
        self._lowering.clear()
        self._cancelled.clear()
        for variant, transpose, conjugate in self.ring.variants(value):
            self._cancelling.add(Known(variant, line, transpose, conjugate))
            loops, word, _ = self.ring.leading(variant)[0]
            if word:
                self.inverses.setdefault(word[0], word[1])
            else:
                self.reciprocals.setdefault(loops[0], loops[1])
                self.reciprocals.setdefault(loops[1], loops[0])

    def _monic(self, value: Polynomial) -> Polynomial:
        return self.ring.times(value, 1 / self.ring.leading(value)[1])

    def cancelled(self, value: Polynomial) -> Polynomial:
        return self.ring.polynomial(value.shape, self._cancel(value.terms).items())

    def _cancel(self, terms: Terms) -> Terms:
        self.ring.budget.spend(1 + len(terms))
        parts = []
        for monomial, coefficient in terms.items():
            if monomial not in self._cancelled:
                self._cancelled[monomial] = self._cancel_in(monomial)
            factor, shorter = self._cancelled[monomial]
            parts.append((shorter, coefficient * factor))
        return self.ring.polynomial(SCALAR, parts).terms

    def _cancel_in(self, monomial: Monomial) -> tuple[int, Monomial]:
        alphabet, factor, loops = self.ring.alphabet, 1, list[Word]()
        self.ring.budget.spend(5 + len(monomial.word) + 2 * sum(map(len, monomial.loops)))
        for loop in monomial.loops:
            short = self._cancel_in_word(loop)
            while len(short) > 1 and self.inverses.get(short[-1]) == short[0]:
                short = short[1:-1]
            count, closed = (
                (1, alphabet.trace(short)) if short else alphabet.size(self.ring.letters[loop[0]].shape[0])
            )
            factor *= count
            for each in closed:
                if self.reciprocals.get(each) in loops:
                    loops.remove(self.reciprocals[each])
                else:
                    loops.append(each)
        word = self._cancel_in_word(monomial.word)
        if (tuple(loops), word) == monomial[:2]:
            return 1, monomial
        count, shorter = alphabet.normal(tuple(loops), word, monomial.bound)
        more, shortest = self._cancel_in(shorter)
        return factor * count * more, shortest

    def _cancel_in_word(self, word: Word) -> Word:
        kept: list[int] = []
        for letter in word:
            if kept and self.inverses.get(kept[-1]) == letter:
                kept.pop()
            else:
                kept.append(letter)
        return tuple(kept)

    def rows(self, monomial: Monomial) -> Iterator[Row]:
        for equation, cofactors in self.patterns.matches(monomial):
            if terms := self._cancel(cofactors.around(self.ring, equation.value)):
                yield Row(terms, equation, cofactors)

    def rewritten(self, value: Polynomial) -> tuple[Polynomial, list[Multiple]]:
        """A polynomial that no one multiple can lower, and the multiples that were taken away."""
        return self._lowered(value.shape, self._cancel(value.terms), self._first_lowering)

    def cancellations(self, value: Polynomial) -> tuple[Polynomial, list[Multiple]]:
        def row_for(monomial: Monomial) -> Row | None:
            found = self._cancelling.matches(monomial)
            return next(
                (Row(around.around(self.ring, each.value), each, around) for each, around in found), None
            )

        return self._lowered(value.shape, dict(value.terms), row_for)

    def _first_lowering(self, monomial: Monomial) -> Row | None:
        if monomial not in self._lowering:
            rows = (row for row in self.rows(monomial) if max(row.terms, key=self.ring.rank) == monomial)
            self._lowering[monomial] = next(rows, None)
        return self._lowering[monomial]

    def _lowered(
        self, shape: Shape, terms: Terms, row_for: Callable[[Monomial], Row | None]
    ) -> tuple[Polynomial, list[Multiple]]:
        waiting, multiples = sorted(terms, key=self.ring.rank), []
        while waiting:
            self.ring.budget.spend(2)
            top = waiting.pop()
            if top in terms and (row := row_for(top)) and top in row.terms:
                multiples.append(Multiple(row.equation, row.cofactors, terms[top] / row.terms[top]))
                for monomial in row.terms.keys() - terms.keys():
                    insort(waiting, monomial, key=self.ring.rank)
                subtract(self.ring, terms, multiples[-1].coefficient, row.terms)
        return self.ring.polynomial(shape, terms.items()), multiples
