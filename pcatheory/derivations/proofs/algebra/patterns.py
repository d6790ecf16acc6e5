"""Finding where a term of a known fact occurs in a monomial."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, combinations, permutations, product
from typing import Generic, NamedTuple, TypeVar

from pcatheory.derivations.kernel.monomials import Monomial, Word
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.ring import Loops, Ring, Terms, ordered
from pcatheory.derivations.terms.shapes import SCALAR, Index, Subscript

Source = TypeVar("Source")


@dataclass(frozen=True, eq=False)
class Known(Generic[Source]):
    """`value` is the source's polynomial, once that is renamed, and then transposed or conjugated."""

    value: Polynomial
    source: Source
    transpose: bool = False
    conjugate: bool = False
    renaming: tuple[tuple[Index, Subscript], ...] = ()


class Cofactors(NamedTuple):
    """Around e, they make Σ loops · before · e · after, or if traced, Σ loops · before · tr(e · after)."""

    loops: Loops = ()
    before: Word = ()
    after: Word = ()
    is_traced: bool = False
    bound: frozenset[Index] = frozenset()

    def around(self, ring: Ring, value: Polynomial) -> Terms:
        alphabet, parts = ring.alphabet, []
        ring.budget.spend(len(value.terms) * (12 + len(self.before) + len(self.after)))
        for monomial, coefficient in value.terms.items():
            if monomial.bound:
                taken = alphabet.indices_in(Monomial(self.loops, self.before + self.after, self.bound))
                monomial = alphabet.apart(monomial, taken)
            loops, word, bound = (
                self.loops + monomial.loops,
                monomial.word + self.after,
                self.bound | monomial.bound,
            )
            count = 1
            if self.is_traced:
                count, closed = (1, alphabet.trace(word)) if word else alphabet.size(value.shape[0])
                loops, word = loops + closed, ()
            factor, normal = alphabet.normal(loops, self.before + word, bound)
            parts.append((normal, coefficient * (count * factor)))
        return ring.polynomial(SCALAR, parts).terms


class Spelling(NamedTuple):
    """One string of a monomial's letters, which is a loop or else its word, and its other loops."""

    string: Word
    is_loop: bool
    loops: Loops


def without(loops: Loops, *removed: Word) -> Loops:
    rest = list(loops)
    for loop in removed:
        rest.remove(loop)
    return tuple(rest)


def rotations(loop: Word) -> list[Word]:
    return list(dict.fromkeys(loop[k:] + loop[:k] for k in range(len(loop))))


def spellings(ring: Ring, monomial: Monomial, *, joined: bool) -> Iterator[Spelling]:
    """If `joined`, also those in which a loop such as uᵀv is joined to another, or put inside the word."""
    loops, word, _ = monomial
    yield Spelling(word, False, loops)
    for loop in dict.fromkeys(loops):
        yield Spelling(loop, True, without(loops, loop))
    if not joined:
        return
    alphabet = ring.alphabet
    paths = [loop for loop in loops if len(loop) > 1 and alphabet.cuts(loop)]
    for first, second in dict.fromkeys(combinations(paths, 2)):
        for each in dict.fromkeys((second, alphabet.transposed(second))):
            yield Spelling(first + each, True, without(loops, first, second))
    for cut, path in product(alphabet.cuts(word) if word else [], dict.fromkeys(paths)):
        for each in dict.fromkeys((path, alphabet.transposed(path))):
            yield Spelling(word[:cut] + each + word[cut:], False, without(loops, path))


class Patterns(Generic[Source]):
    """The terms of known facts. `reciprocals` pairs the loops by which a match may divide."""

    def __init__(self, ring: Ring, reciprocals: dict[Word, Word]) -> None:
        self.ring, self.reciprocals = ring, reciprocals
        self._by_letter: dict[Hashable, list[tuple[Known[Source], Monomial, Counter[Hashable] | None]]] = {}
        self._outline_of, self._instance = cache(self._outline), cache(self._renamed)

    def add(self, known: Known[Source]) -> None:
        for pattern in known.value.terms:
            if pattern.word or known.value.shape == SCALAR:
                is_open = pattern.bound or known.value.indices
                needs = (
                    Counter(map(self._outline_of, chain(pattern.word, *pattern.loops))) if is_open else None
                )
                firsts = pattern.word[:1] or [loop[0] for loop in pattern.loops]
                for key in dict.fromkeys(map(self._outline_of, firsts)):
                    self._by_letter.setdefault(key, []).append((known, pattern, needs))

    def matches(self, monomial: Monomial) -> Iterator[tuple[Known[Source], Cofactors]]:
        """Each fact with cofactors that make one of its terms the monomial."""
        letters = Counter(map(self._outline_of, chain(monomial.word, *self._with_reciprocals(monomial))))
        found = {(each[0], each[1]): each for key in letters for each in self._by_letter.get(key, ())}
        self.ring.budget.spend(5 + letters.total() + len(found))
        for known, pattern, needs in found.values():
            if needs is None:
                for cofactors in self.occurrences(pattern, monomial):
                    yield known, cofactors
            elif needs <= letters:
                yield from self._open_matches(known, pattern, monomial)

    def occurrences(self, pattern: Monomial, monomial: Monomial) -> Iterator[Cofactors]:
        """The pattern's indices must be named as the monomial's are."""
        ring, wanted, length = self.ring, pattern.word, len(pattern.word)
        bound = monomial.bound - pattern.bound
        if not wanted:
            shares_a_loop = not pattern.loops or not set(pattern.loops).isdisjoint(
                self._with_reciprocals(monomial)
            )
            if shares_a_loop and (loops := self.quotient(monomial.loops, pattern.loops)) is not None:
                yield Cofactors(loops, monomial.word, (), False, bound)
            return
        is_split = any(ring.letters[letter].shape[1] == 1 for letter in wanted[:-1])
        for string, is_loop, others in spellings(ring, monomial, joined=is_split):
            ring.budget.spend(2 + len(string) // 4)
            doubled = string + string if is_loop and length <= len(string) else string
            for start, letter in enumerate(string):
                if letter != wanted[0] or doubled[start : start + length] != wanted:
                    continue
                if (loops := self.quotient(others, pattern.loops)) is None:
                    break
                if is_loop:
                    yield Cofactors(
                        loops, monomial.word, doubled[start + length : start + len(string)], True, bound
                    )
                else:
                    yield Cofactors(loops, string[:start], string[start + length :], False, bound)

    def _with_reciprocals(self, monomial: Monomial) -> Loops:
        return monomial.loops + tuple(
            self.reciprocals[loop] for loop in monomial.loops if loop in self.reciprocals
        )

    def quotient(self, loops: Loops, divisor: Loops) -> Loops | None:
        """None if it would divide by what may be 0."""
        self.ring.budget.spend(2 + len(divisor))
        rest = list(loops)
        for loop in divisor:
            if loop in rest:
                rest.remove(loop)
            elif loop in self.reciprocals:
                rest.append(self.reciprocals[loop])
            else:
                return None
        return tuple(rest)

    def _open_matches(
        self, known: Known[Source], pattern: Monomial, monomial: Monomial
    ) -> Iterator[tuple[Known[Source], Cofactors]]:
        """A free index may become any subscript of the monomial, and a bound one any that is bound there."""
        ring, alphabet = self.ring, self.ring.alphabet
        subscripts = ring.subscripts_in(chain(monomial.word, *monomial.loops))
        free, bound = ordered(known.value.indices), ordered(pattern.bound)
        choices = [[each for each in subscripts if each.size == index.size] or [index] for index in free]
        for sums in permutations(ordered(monomial.bound), len(bound)):
            if any(old.size != new.size for old, new in zip(bound, sums, strict=True)):
                continue
            for images in product(*choices):
                ring.budget.spend(10)
                if not set(images).isdisjoint(sums):
                    continue
                renaming = dict(zip([*free, *bound], [*images, *sums], strict=True))
                for cofactors in self.occurrences(alphabet.mapped(pattern, renaming), monomial):
                    outside = Monomial(cofactors.loops, cofactors.before + cofactors.after)
                    if alphabet.indices_in(outside).isdisjoint(sums):
                        yield self._instance(known, tuple(zip(free, images, strict=True))), cofactors

    def _renamed(self, known: Known[Source], renaming: tuple[tuple[Index, Subscript], ...]) -> Known[Source]:
        if all(old == new for old, new in renaming):
            return known
        return replace(known, value=known.value.image(renaming=dict(renaming)), renaming=renaming)

    def _outline(self, letter: int) -> Hashable:
        """What is left of a letter without its subscripts, and without regard to transposing."""
        known = self.ring.letters[letter]
        if self.ring.subscripts_in([letter]):
            return known.operation, known.data, frozenset(known.shape)
        return min(letter, self.ring.alphabet.image(letter, True, False))
