"""Matrix words, and the one way to write each.

A letter is a number that stands for a matrix, and a word is a product of letters. A loop is the trace of a
word. Every scalar is a loop: a 1×1 letter, uᵀGv and tr(AB) alike. A monomial is powers of loops times a word.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from pcatheory.derivations.limits import Budget
from pcatheory.derivations.terms.shapes import (
    SCALAR,
    Dimension,
    Shape,
)

Word = tuple[int, ...]
Loops = tuple[tuple[Word, int], ...]
Monomial = tuple[Loops, Word]


@dataclass(frozen=True)
class Letter:
    """`transpose` and `conjugate` are letters too. Rewriting goes from more `weight` to less."""

    shape: Shape
    weight: int
    transpose: int
    conjugate: int
    is_diagonal: bool


def merged(*factors: Iterable[tuple[Word, int]]) -> Loops:
    powers: dict[Word, int] = {}
    for factor in factors:
        for loop, power in factor:
            powers[loop] = powers.get(loop, 0) + power
    return tuple(sorted(item for item in powers.items() if item[1]))


class Alphabet:
    """The letters, those that cancel, and the loops that are known to be `nonzero` or `positive`."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.letters: list[Letter] = []
        self.inverses: dict[int, int] = {}
        self.nonzero: set[Word] = set()
        self.positive: set[Word] = set()
        self._sizes: dict[Dimension, int] = {}
        self._ones: dict[Dimension, int] = {}
        self._ranks: dict[Monomial, tuple[int, Word, Loops]] = {}

    def add(
        self,
        shape: Shape,
        weight: int = 0,
        *,
        real: bool = False,
        symmetric: bool = False,
        hermitian: bool = False,
        diagonal: bool = False,
    ) -> int:
        """A new letter A, with such of Aᵀ, its conjugate and Aᴴ as differ from it."""
        symmetric |= diagonal or shape == SCALAR
        if real + symmetric + hermitian > 1:
            places = (0, 0, 0, 0)
        elif real:
            places = (0, 1, 0, 1)
        elif symmetric:
            places = (0, 0, 1, 1)
        elif hermitian:
            places = (0, 1, 1, 0)
        else:
            places = (0, 1, 2, 3)
        if not weight:
            weight = 1 if shape == SCALAR else 2
        first = len(self.letters)
        for k in range(max(places) + 1):
            variant = places.index(k)  # its first bit transposes, and its second conjugates
            own_shape = (shape[1], shape[0]) if variant & 1 else shape
            partners = first + places[variant ^ 1], first + places[variant ^ 2]
            self.letters.append(Letter(own_shape, weight, *partners, diagonal and shape != SCALAR))
        return first

    def variants(self, letter: int) -> tuple[int, int, int, int]:
        """A, Aᵀ, the conjugate and Aᴴ."""
        known = self.letters[letter]
        return letter, known.transpose, known.conjugate, self.letters[known.transpose].conjugate

    def pair(self, letter: int, inverse: int) -> None:
        """From now on the two cancel."""
        for first, second in zip(self.variants(letter), self.variants(inverse), strict=True):
            self.inverses.setdefault(first, second)
            self.inverses.setdefault(second, first)

    def ones(self, size: Dimension) -> Word:
        """The column of ones."""
        if size != 1 and size not in self._ones:
            self._ones[size] = self.add((size, 1), real=True)
        return () if size == 1 else (self._ones[size],)

    def size(self, size: Dimension) -> tuple[int, Loops]:
        if isinstance(size, int):
            return size, ()
        if size not in self._sizes:
            self._sizes[size] = self.add(SCALAR, real=True)
            self.mark_positive((self._sizes[size],))
        return 1, (((self._sizes[size],), 1),)

    def mark_positive(self, loop: Word) -> None:
        self.positive.add(loop)
        self.nonzero.add(loop)

    def transposed(self, word: Word) -> Word:
        return tuple(self.letters[letter].transpose for letter in reversed(word))

    def conjugated(self, word: Word) -> Word:
        return tuple(self.letters[letter].conjugate for letter in word)

    def pieces(self, word: Word, size: Dimension) -> list[Word]:
        """The word cut wherever it passes through this dimension, with what is left at both ends."""
        sizes = [self.letters[word[0]].shape[0], *(self.letters[k].shape[1] for k in word)] if word else []
        cuts = [0, *(place for place, each in enumerate(sizes) if each == size), len(word)]
        return [word[start:end] for start, end in pairwise(cuts)]

    def tidy(self, word: Word) -> tuple[int, Loops, Word]:
        """A factor, loops and a word with no 1×1 part, whose product is this word."""
        pieces = self.pieces(word := self._cancelled(word), 1)
        if len(pieces) < 3:
            return 1, (), word
        factor, loops = 1, list[tuple[Word, int]]()
        for piece in pieces[1:-1]:
            size = self.letters[piece[-1]].shape[0]
            if len(piece) == 2 and piece[1] == self._ones.get(size) == self.letters[piece[0]].transpose:
                count, named = self.size(size)
                factor, loops = factor * count, [*loops, *named]
            else:
                loops.append((self.least_rotation(piece), 1))
        return factor, merged(loops), pieces[0] + pieces[-1]

    def trace(self, word: Word, size: Dimension) -> tuple[int, Loops]:
        """A trace is unchanged by transposing, and by moving the first letter to the end."""
        word = self._cancelled(word)
        while len(word) > 1 and self.inverses.get(word[0]) == word[-1]:
            word = word[1:-1]
        if not word:
            return self.size(size)
        if len(pieces := self.pieces(word, 1)) > 1:
            return self.tidy(word[len(pieces[0]) :] + pieces[0])[:2]
        return 1, ((self.least_rotation(word), 1),)

    def least_rotation(self, loop: Word) -> Word:
        """The first spelling of a loop. One that passes through the dimension 1 starts there."""
        starts = range(1 if self.letters[loop[0]].shape[0] == 1 else len(loop))
        self.budget.spend(len(starts) * (1 + len(loop) // 20))
        return min(each[k:] + each[:k] for each in (loop, self.transposed(loop)) for k in starts)

    def rank(self, monomial: Monomial) -> tuple[int, Word, Loops]:
        """A total order, with finitely many monomials below each."""
        if monomial not in self._ranks:
            loops, word = monomial
            parts = (*loops, (word, 1))
            weight = sum(abs(power) * self.letters[letter].weight for part, power in parts for letter in part)
            self._ranks[monomial] = weight, word, loops
        return self._ranks[monomial]

    def _cancelled(self, word: Word) -> Word:
        kept: list[int] = []
        for letter in word:
            if kept and self.inverses.get(kept[-1]) == letter:
                kept.pop()
            else:
                kept.append(letter)
        return tuple(kept)
