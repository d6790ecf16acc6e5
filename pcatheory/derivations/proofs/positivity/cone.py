"""Candidate squares, and the sums of them that equal a goal, given the equations."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, product
from typing import Any

from flint import fmpq

from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal
from pcatheory.derivations.kernel.monomials import Monomial
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.ring import ONE, Terms, ordered, rational
from pcatheory.derivations.proofs.algebra.span import Span
from pcatheory.derivations.proofs.positivity.evident import equal_to
from pcatheory.derivations.proofs.positivity.simplex import nonnegative_combination
from pcatheory.derivations.proofs.positivity.squares import Readings, Square
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term, total
from pcatheory.derivations.terms.shapes import SCALAR, Index, Shape

_MOST_COMPLETIONS, _MOST_NEW_TERMS = 12, 2
_MOST_NEIGHBORS, _MOST_PAIRS = 40, 15


class Cone:
    """`monomials` are those in play, with the squares that hold each. `squares` are all the candidates."""

    def __init__(self, known: Knowledge, shape: Shape) -> None:
        self.known, self.ring, self.shape = known, known.ring, shape
        self.span, self._finder = Span(known.equations), Readings(known)
        self.monomials: dict[Monomial, list[Square]] = {}
        self.squares: dict[Polynomial, Square] = {}
        self._rewritten: dict[Polynomial, Polynomial] = {}

    def add(self, square: Square, *, near: bool = False) -> None:
        """If it is `near`, the equations that touch it are used too."""
        if square.value.shape == self.shape and square.value not in self.squares:
            self._rewritten[square.value] = self.known.equations.rewritten(square.value)[0]
            self.squares[square.value] = square
            if near:
                self.span.meet(
                    [
                        *self._rewritten[square.value].terms,
                        *self.known.equations.cancelled(square.value).terms,
                    ]
                )

    def read(self, monomials: Iterable[Monomial]) -> None:
        for monomial in list(monomials):
            if monomial not in self.monomials:
                self.monomials[monomial] = list(dict.fromkeys(self._finder.of(monomial, self.shape)))
                self.span.meet([monomial])
                for square in self.monomials[monomial]:
                    self.add(square)

    def widen(self) -> None:
        """To the monomials of the squares so far, and to those that one equation links to them."""
        self.read(
            monomial
            for value in list(self._rewritten.values())
            for monomial in value.terms
            if len(value.terms) < 4
        )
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

    def add_binomials(self, *, closed: bool) -> None:
        """The squares of M + N and M − N. If `closed`, only where the square of N is in play too."""
        readings = dict.fromkeys(square for squares in self.monomials.values() for square in squares)
        pairs = dict.fromkeys(
            (square, other) for square, _, other in self._finder.partners(readings, self.monomials)
        )
        for square, other in pairs:
            if other.terms.keys() != square.root.terms.keys() and (
                not closed or self._is_in_play(replace(square, root=other))
            ):
                for sign in (-1, 1):
                    self.add(replace(square, root=self.ring.plus(square.root, other, sign)))

    def _is_in_play(self, square: Square) -> bool:
        value = self.known.equations.cancelled(square.value)
        return any(
            each.terms.keys() <= self.monomials.keys()
            for each in (value, self.known.equations.rewritten(value)[0])
        )

    def add_norms(self, goal: Polynomial) -> None:
        """The squares in the text, and for two of them that of Pythagoras's or of Lagrange's identity."""
        ring, found = self.ring, list(dict.fromkeys(_squared_in_text(self.known)))
        pairs = [
            (a, b) for a, b in combinations(found, 2) if (a.root.shape, a.outer) == (b.root.shape, b.outer)
        ]
        for a, b in pairs[:_MOST_PAIRS]:
            found.append(replace(a, root=ring.plus(a.root, b.root, -1)))
            if a.root.indices == b.root.indices and a.root.shape[1] == 1:
                found.append(self._lagrange(a, b.root, goal))
        letters = dict.fromkeys(loop for each in goal.terms for loop in each.loops if len(loop) == 1)
        weights = [(), *((weight,) for loop in letters if (weight := self._finder.weight(loop)))]
        for square, chosen in product(found, weights):
            self.add(replace(square, weights=chosen, bound=square.root.indices - goal.indices), near=True)

    def _lagrange(self, square: Square, y: Polynomial, goal: Polynomial) -> Square:
        """‖x yᵀ − y xᵀ‖² is twice ‖x‖² ‖y‖² − |⟨x, y⟩|². Under a sum, the second factors get new indices."""
        x, form = square.root, square.outer
        copy = {index: Index(index.size, f"{index.name}*") for index in ordered(x.indices - goal.indices)}
        root = self.ring.plus(x * y.image(True, False, copy), y * x.image(True, False, copy), -1)
        inner = form and replace(form, value=form.value.image(transpose=True), transpose=not form.transpose)
        return replace(square, root=root, inner=inner)

    def add_unit_vectors(self, goal: Polynomial) -> None:
        """1 is the squared length of each eᵢ."""
        ring = self.ring
        units = [
            letter for letter in ring.letters_in(goal) if ring.letters[letter].operation is op.UnitVector
        ]
        for unit in dict.fromkeys(ring.word((ring.plain(letter),)) for letter in units):
            if ONE in goal.terms and unit.indices <= goal.indices:
                self.monomials[ONE].append(Square(unit, True))

    def complete_squares(self, goal: Polynomial) -> None:
        """As Lagrange did: take away the square that holds every cross term of one root, and go on."""
        for _ in range(_MOST_COMPLETIONS):
            goal = self.known.equations.cancelled(goal)
            self.read(goal.terms)
            starts = (
                (each, square) for each, c in goal.terms.items() if c > 0 for square in self.monomials[each]
            )
            completed = [
                self._completed(goal, each, square)
                for each, square in starts
                if square.value.terms.keys() == {each}
            ]
            if not completed:
                return
            for square, _ in completed:
                self.add(square)
            rests = (self.ring.plus(goal, square.value, -c) for square, c in completed)
            rest = min((self.known.equations.rewritten(rest)[0] for rest in rests), key=_badness)
            if len(rest.terms) > len(goal.terms) + _MOST_NEW_TERMS:
                return
            goal = rest

    def _completed(self, goal: Polynomial, diagonal: Monomial, square: Square) -> tuple[Square, Any]:
        ring, c, root = self.ring, goal.terms[diagonal] / square.value.terms[diagonal], square.root
        rest = ring.plus(goal, square.value, -c)
        for _, monomial, other in self._finder.partners([square], rest.terms):
            half = square.with_(other)
            cross = self.known.equations.cancelled(ring.plus(half, half.image(True, True)))
            if monomial in rest.terms and monomial in cross.terms:
                amount = rest.terms[monomial] / cross.terms[monomial]
                root, rest = ring.plus(root, other, amount / c), ring.plus(rest, cross, -amount)
        return replace(square, root=root), c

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


def _squared_in_text(known: Knowledge) -> Iterator[Square]:
    """The parts xᴴ x, xᴴ S x and a²."""

    def value(term: Term) -> Polynomial:
        return known.substituted(known.expand(term))[0]

    def is_adjoint(left: Term, right: Term) -> bool:
        return (
            bool(right.variables)
            and left.shape == right.shape[::-1]
            and known.expand(left) == known.expand(right.adjoint())
        )

    for term in known.terms:
        match term:
            case op.Product(left, right) | op.Scale(left, right) if is_adjoint(left, right):
                yield Square(value(right), True)
            case op.Product(op.Product(left, middle), right) | op.Product(
                left, op.Product(middle, right)
            ) if is_adjoint(left, right):
                if form := next((sign for sign in known.signs if sign.value == value(middle)), None):
                    yield Square(value(right), True, outer=form)
            case op.Power(base, op.Number(2)) if base.shape == SCALAR:
                yield Square(value(base), True)


def _badness(rest: Polynomial) -> tuple[int, int]:
    return sum(c < 0 for c in rest.terms.values()), len(rest.terms)
