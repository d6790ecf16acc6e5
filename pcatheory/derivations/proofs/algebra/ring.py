"""The kernel's polynomials, with what a search needs besides: sums, an order, and the way back to terms."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, groupby
from typing import Any, cast

from flint import fmpq

from pcatheory.derivations.kernel.monomials import Alphabet, Monomial, Word
from pcatheory.derivations.kernel.polynomials import Expansion, Polynomial
from pcatheory.derivations.limits import Budget
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import all_places
from pcatheory.derivations.terms.operations import Term, number, total
from pcatheory.derivations.terms.shapes import SCALAR, Index, Place, Shape, Stacked, Subscript

Loops = tuple[Word, ...]
Terms = dict[Monomial, Any]
ONE = Monomial()
_WEIGHT_OF_A_SUM = 3
_WEIGHT_OF_AN_ORDER = 5  # more than that of δ, so that [j ≤ i] is rewritten as 1 + δ − [i ≤ j]
_LONGEST_CHAIN = 16


def rational(value: Any) -> Term:
    return number(Fraction(int(fmpq(value).p), int(fmpq(value).q)))


def ordered(indices: Iterable[Index]) -> list[Index]:
    """The order of a set differs from run to run, and a search must not."""
    return sorted(indices, key=repr)


def summed(indices: Iterable[Index], body: Term) -> Term:
    for index in reversed(ordered(indices)):
        body = op.Summation(index, body)
    return body


def product(factors: Sequence[Term]) -> Term:
    """A long one is split in halves, so that the term is not deep."""
    if len(factors) == 1:
        return factors[0]
    cut = len(factors) // 2 if len(factors) > _LONGEST_CHAIN else -1
    return product(factors[:cut]) * product(factors[cut:])


class Ring:
    def __init__(self, budget: Budget) -> None:
        self.budget, self.alphabet = budget, Alphabet(budget)
        self.expand, self.letters = Expansion(self.alphabet), self.alphabet.letters
        self.term, self.letter_term = cache(self._term), cache(self._letter_term)
        self.rank, self.weight = cache(self._rank), cache(self._weight)

    def polynomial(self, shape: Shape, parts: Iterable[tuple[Monomial, Any]]) -> Polynomial:
        return Polynomial(self.alphabet, shape, parts)

    def monomial(self, shape: Shape, monomial: Monomial = ONE, factor: Any = 1) -> Polynomial:
        count, normal = self.alphabet.normal(*monomial)
        return self.polynomial(shape, [(normal, fmpq(count) * factor)])

    def word(self, word: Word) -> Polynomial:
        shape = self.letters[word[0]].shape[0], self.letters[word[-1]].shape[1]
        return self.monomial(shape, Monomial((), word))

    def scalar(self, *loops: Word) -> Polynomial:
        return self.monomial(SCALAR, Monomial(loops))

    def plus(self, first: Polynomial, second: Polynomial, times: Any = 1) -> Polynomial:
        self.budget.spend(3 + len(first.terms) + len(second.terms))
        more = ((monomial, c * times) for monomial, c in second.terms.items())
        return self.polynomial(first.shape, chain(first.terms.items(), more))

    def times(self, value: Polynomial, factor: Any) -> Polynomial:
        return self.polynomial(value.shape, ((monomial, c * factor) for monomial, c in value.terms.items()))

    def parts(self, value: Polynomial) -> list[Polynomial]:
        """Its terms, from the greatest down."""
        greatest_first = sorted(value.terms, key=self.rank, reverse=True)
        return [self.polynomial(value.shape, [(each, value.terms[each])]) for each in greatest_first]

    def leading(self, value: Polynomial) -> tuple[Monomial, Any]:
        top = max(value.terms, key=self.rank)
        return top, value.terms[top]

    def variants(self, value: Polynomial) -> Iterator[tuple[Polynomial, bool, bool]]:
        """Those of A, Aᵀ, the conjugate and Aᴴ that differ, and whether each transposes and conjugates."""
        seen = [value]
        yield value, False, False
        for transpose, conjugate in ((True, False), (False, True), (True, True)):
            if (not conjugate or self.term(value).is_complex) and (not transpose or value.shape != SCALAR):
                image = value.image(transpose, conjugate)
                if image not in seen:
                    seen.append(image)
                    yield image, transpose, conjugate

    def adjoint(self, word: Word) -> Word:
        return tuple(self.alphabet.image(letter, True, True) for letter in reversed(word))

    def plain(self, letter: int) -> int:
        """The letter without its marks for transposing and conjugating."""
        known = self.letters[letter]
        if known.is_transposed or known.is_conjugated:
            return self.alphabet.image(letter, known.is_transposed, known.is_conjugated)
        return letter

    def letters_in(self, *values: Polynomial) -> list[int]:
        words = (word for value in values for each in value.terms for word in (each.word, *each.loops))
        return list(dict.fromkeys(chain(*words)))

    def as_letter(self, value: Polynomial) -> int | None:
        letters = self.letters_in(value)
        return letters[0] if len(letters) == 1 and value == self.word((letters[0],)) else None

    def as_loop(self, value: Polynomial) -> Word | None:
        loops = [loop for monomial in value.terms for loop in monomial.loops]
        return loops[0] if len(loops) == 1 and value == self.scalar(loops[0]) else None

    def subscripts_in(self, letters: Iterable[int]) -> list[Subscript]:
        """The free indices and the places, also inside functions."""
        found: set[Subscript] = set()
        for letter in letters:
            found |= self.alphabet.indices[letter] | self.letter_term(letter).places
        return sorted(found, key=repr)

    def bulk(self, value: Polynomial) -> int:
        return sum(self.rank(monomial)[0] for monomial in value.terms)

    def _weight(self, letter: int) -> int:
        known = self.letters[letter]
        if known.arguments:
            return 1 + max((self.rank(each)[0] for part in known.arguments for each in part.terms), default=0)
        if known.operation is op.AtMost:
            return _WEIGHT_OF_AN_ORDER + isinstance(known.subscripts[0], Place)
        return 1 if known.shape == SCALAR else 2

    def _rank(self, monomial: Monomial) -> tuple[int, Word, Loops, int]:
        """An order with finitely many monomials below each. Rewriting goes down it."""
        loops, word, bound = monomial
        self.budget.spend(3 + len(word) + len(loops))
        weight = sum(map(self.weight, chain(word, *loops))) + _WEIGHT_OF_A_SUM * len(bound)
        return weight, word, loops, len(bound)

    def _letter_term(self, letter: int) -> Term:
        operation, _, data, subscripts, arguments, is_transposed, is_conjugated = self.letters[letter]
        if is_transposed or is_conjugated:
            term = self.letter_term(self.plain(letter))
            term = term.conjugate() if is_conjugated else term
            return term.transpose() if is_transposed else term
        if operation is op.Symbol:
            return op.Symbol(data[0], subscripts)
        if operation is op.BlockColumns:
            return op.BlockColumns(data[:-1], data[-1])
        if operation is op.Size and isinstance(data[0], Stacked):
            return op.Trace(op.Identity(data[0]))
        return cast(Term, operation(*data, *subscripts, *map(self.term, arguments)))

    def word_term(self, word: Word) -> Term:
        return product([self.letter_term(letter) ** len(list(run)) for letter, run in groupby(word)])

    def loop_terms(self, loops: Loops) -> list[Term]:
        found = []
        for loop, run in groupby(sorted(loops)):
            term = self.word_term(loop)
            found.append((term if term.shape == SCALAR else op.Trace(term)) ** len(list(run)))
        return found

    def _term(self, value: Polynomial) -> Term:
        self.budget.spend(10 + 20 * len(value.terms))
        term = self._written(value) or total(
            [self._monomial_term(part) for part in self.parts(value)] or [op.Zero(*value.shape)]
        )
        self.expand.known[term] = value
        return term

    def _monomial_term(self, part: Polynomial) -> Term:
        [((loops, word, bound), coefficient)] = part.terms.items()
        factors = self.loop_terms(loops)
        if word or part.shape != SCALAR:
            factors.append(self.word_term(word) if word else op.Identity(part.shape[0]))
        if not factors:
            return rational(coefficient)
        term = summed(bound, product(factors))
        return term if coefficient == 1 else rational(coefficient) * term

    def _written(self, value: Polynomial) -> Term | None:
        """As an array, if each word is only the unit vectors that say where an entry goes."""
        rows, columns = value.shape
        if value.shape == SCALAR or not (isinstance(rows, int) and isinstance(columns, int) and value.terms):
            return None
        sizes = [size for size in (rows, columns) if size > 1]
        entries: dict[tuple[Subscript, ...], list[tuple[Monomial, Any]]] = {}
        for (loops, word, bound), coefficient in value.terms.items():
            letters = [self.letters[letter] for letter in word]
            places = tuple(each.subscripts[0] for each in letters if each.operation is op.UnitVector)
            is_fixed = all(isinstance(place, Place) and place.base is None for place in places)
            if not is_fixed or not len(word) == len(places) == len(sizes):
                return None
            entries.setdefault(places, []).append((Monomial(loops, (), bound), coefficient))
        places_in_order = itertools.product(*map(all_places, sizes))
        scalars = (self.polynomial(SCALAR, entries.get(places, [])) for places in places_in_order)
        return op.Written(tuple(map(self.term, scalars)), columns)
