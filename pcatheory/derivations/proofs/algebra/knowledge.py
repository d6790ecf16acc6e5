"""What one search knows so far. The tactics read it and add to it, and call on each other through it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, semidefinite, vanishes
from pcatheory.derivations.kernel.monomials import Word
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.derivations.proofs.algebra.equations import Multiple
from pcatheory.derivations.proofs.algebra.lines import Lines, UnprovedError, gap, marked
from pcatheory.derivations.proofs.algebra.patterns import Known, Patterns
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import Place

_MOST_SUBSTITUTIONS = 4


class Knowledge(Lines):
    """A letter's *meaning* is a line that equates it with something simpler, which then stands for it.

    `signs` are the facts that something is ≥ 0, and `invertibles` what has an inverse and has no factors.
    `goal` is the difference of the step's sides, and `terms` are the parts of the text. With `by_entries`,
    each matrix whose sizes are numbers is written out.
    """

    def __init__(self, ring: Ring, goal: Term, terms: list[Term], *, by_entries: bool) -> None:
        super().__init__(ring)
        self.goal, self.terms, self.by_entries = goal, terms, by_entries
        self.places: set[Place] = {place for term in terms for place in term.fields(Place)}
        self.meanings: dict[int, Inference | None] = {}
        self.invertibles: list[Polynomial] = []
        self.signed: set[Term] = set()
        self.signs: list[Known[Inference]] = []
        self.sign_patterns = Patterns[Inference](ring, self.equations.reciprocals)

    def learn(self, line: Inference) -> None:
        """Makes the line of use to later proofs."""
        raise NotImplementedError

    def find_meaning(self, letter: int) -> Inference | None:
        """If it has none, the facts about the letter itself are learned."""
        raise NotImplementedError

    def holds(self, *facts: Relation) -> bool:
        try:
            for fact in facts:
                self.prove(fact)
        except UnprovedError:
            return False
        return True

    def are_adjoint(self, left: Term, right: Term) -> bool:
        return left.shape == right.shape[::-1] and self.expand(left) == self.expand(right.adjoint())

    def is_positive(self, term: Term) -> bool:
        return self.holds(invertible(term), semidefinite(term))

    @contextmanager
    def attempt(self, units: int) -> Iterator[None]:
        """What is inside may fail, or may spend this much work, and the search goes on."""
        budget = self.ring.budget
        total, budget.units = budget.units, min(budget.units, budget.spent + units)
        try:
            with suppress(UnprovedError, OutOfReachError, RecursionError):
                yield
        finally:
            budget.units = total

    def mentions(self, *operations: type) -> bool:
        return any(isinstance(term, operations) for term in self.terms)

    def kept(self, *operations: type) -> list[int]:
        """The letters of these operations that stand for themselves."""
        found = (letter for letter, line in self.meanings.items() if not line)
        return [letter for letter in found if self.ring.letters[letter].operation in operations]

    def meaning(self, letter: int) -> Inference | None:
        if letter not in self.meanings:
            self.meanings[letter] = None  # while it is being found
            try:
                with suppress(UnprovedError):
                    self.meanings[letter] = self._of_variant(letter) or self._finished(letter)
            except (OutOfReachError, RecursionError):
                del self.meanings[letter]
                raise
        return self.meanings[letter]

    def _of_variant(self, letter: int) -> Inference | None:
        """f(Aᵀ) is simplified as f(A) was, if neither argument can be."""
        for transpose, conjugate in ((True, False), (False, True), (True, True)):
            variant = self.ring.alphabet.image(letter, transpose, conjugate)
            arguments = self.ring.letters[letter].arguments + self.ring.letters[variant].arguments
            line = self.meanings.get(variant)
            if line and arguments and all(self.simplified(each)[0] == each for each in arguments):
                return self._stated(letter, marked(gap(line), transpose, conjugate), line)
        return None

    def _finished(self, letter: int) -> Inference | None:
        line = self.find_meaning(letter)
        return line and self._stated(letter, gap(line), line)

    def _stated(self, letter: int, zero: Term, line: Inference) -> Inference:
        """`zero` is the letter less its meaning, which is yet to be simplified."""
        term = self.ring.letter_term(letter)
        value, multiples = self.simplified(self.expand(term - zero))
        return self.combine(equal(term, self.term(value)), multiples, [zero], [line])

    def substituted(self, value: Polynomial) -> tuple[Polynomial, list[Multiple]]:
        """With each letter replaced by its meaning. The multiples add up to what that took away."""
        ring, multiples = self.ring, []
        for _ in range(_MOST_SUBSTITUTIONS):
            strings = (
                word for each in value.terms for word in (each.word, *each.loops) if not self._is_entry(word)
            )
            letters = dict.fromkeys(ring.plain(letter) for word in strings for letter in word)
            lines = {ring.letter_term(letter): line for letter in letters if (line := self.meaning(letter))}
            if not lines:
                break
            pairs = ((term, self.term(self.expand(term - gap(line)))) for term, line in lines.items())
            multiples.append(self.as_multiple(line := self.replace(self.term(value), *pairs)))
            value = ring.plus(value, self.value(line), -1)
        return value, multiples

    def _is_entry(self, word: Word) -> bool:
        if not self.by_entries or not 1 < len(word) < 4:
            return False
        operations = [self.ring.letters[letter].operation for letter in word]
        shape = self.ring.letters[word[0]].shape[0], self.ring.letters[word[-1]].shape[1]
        return shape == (1, 1) and operations.count(op.Symbol) == 1 == len(word) - operations.count(
            op.UnitVector
        )

    def simplified(self, value: Polynomial) -> tuple[Polynomial, list[Multiple]]:
        value, first = self.substituted(value)
        value, second = self.equations.rewritten(value)
        return value, first + second

    def simple(self, term: Term) -> Polynomial:
        return self.simplified(self.expand(term))[0]

    def restated(
        self, line: Inference, simplify: Callable[[Polynomial], tuple[Polynomial, list[Multiple]]]
    ) -> Inference:
        """The same fact about the simplified difference."""
        value, multiples = simplify(self.value(line))
        if value == self.value(line):
            return line
        if line.statement.sign == "=":
            return self.combine(
                vanishes(self.term(value)), [self.as_multiple(line), *(each.times(-1) for each in multiples)]
            )
        self.combine(equal(self.term(value), gap(line)), [each.times(-1) for each in multiples])
        return self.by(rules.rewriting, self.term(value), gap(line))
