"""Multiplying out as a reader does, who needs no line to multiply blocks, or to see that det(I) is 1."""

from functools import cache, reduce

from pcatheory.derivations.kernel.monomials import Alphabet, Monomial, Word
from pcatheory.derivations.kernel.polynomials import Expansion, Polynomial
from pcatheory.derivations.limits import Budget
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.terms.operations import BlockColumns, Determinant, Identity, Power, Term, Written
from pcatheory.derivations.terms.shapes import SCALAR, Index


class ReadersRing(Ring):
    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.alphabet = _BlockAlphabet(budget)
        self.expand, self.letters = _Expansion(self.alphabet), self.alphabet.letters
        self._plain_term, self.term = self.term, cache(self._with_array)

    def _with_array(self, value: Polynomial) -> Term:
        """The terms that only put a scalar in its place make one array, whatever else there is."""
        if not all(isinstance(size, int) for size in value.shape) or value.shape == SCALAR:
            return self._plain_term(value)
        entries = [part for part in self.parts(value) if isinstance(self._plain_term(part), Written)]
        if len(entries) in (0, len(value.terms)):
            return self._plain_term(value)
        array = reduce(self.plus, entries)
        return self._plain_term(array) + self._plain_term(self.plus(value, array, -1))


class _Expansion(Expansion):
    def __call__(self, term: Term) -> Polynomial:
        if isinstance(term, Determinant | Power) and self(term.arguments[0]).terms == {Monomial(): 1}:
            return self(Identity(term.shape[0]))
        return super().__call__(term)


class _BlockAlphabet(Alphabet):
    """JᵀK is I if J and K are the same block of columns of the identity, and 0 if they are two."""

    def normal(self, loops: tuple[Word, ...], word: Word, bound: frozenset[Index]) -> tuple[int, Monomial]:
        for place in range(len(word) - 1):
            if (factor := self._met(word[place], word[place + 1])) is not None:
                count, rest = self.normal(loops, word[:place] + word[place + 2 :], bound)
                return factor * count, rest
        for which, loop in enumerate(loops):
            for turned in (loop[place:] + loop[:place] for place in range(len(loop)) if len(loop) > 1):
                if (factor := self._met(*turned[:2])) is not None:
                    size = self.letters[turned[0]].shape[0]
                    times, closed = (1, self.trace(turned[2:])) if turned[2:] else self.size(size)
                    count, rest = self.normal(loops[:which] + closed + loops[which + 1 :], word, bound)
                    return factor * times * count, rest
        return super().normal(loops, word, bound)

    def _met(self, first: int, second: int) -> int | None:
        left, right = self.letters[first], self.letters[second]
        if not (
            left.operation is right.operation is BlockColumns
            and left.is_transposed
            and not right.is_transposed
        ):
            return None
        return int(left.data == right.data) if left.data[:-1] == right.data[:-1] else None
