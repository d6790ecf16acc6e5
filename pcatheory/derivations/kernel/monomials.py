"""Products of matrices, and the one way to write each.

A letter is a number that stands for a matrix, and a word is a product of letters. A loop is the trace of a
word. Every scalar is a loop: a 1×1 letter, uᵀGv and tr(AB) alike. A monomial is loops times a word, summed
over its bound indices.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import chain, count, groupby, pairwise, permutations, product
from math import factorial, prod
from typing import Any, NamedTuple

from pcatheory.derivations.limits import Budget
from pcatheory.derivations.terms.operations import Determinant, ImaginaryUnit, Size, Symbol, UnitVector
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR, Dimension, Index, Place, Shape, Subscript

Word = tuple[int, ...]
Renaming = Mapping[Index, Subscript]


class Letter(NamedTuple):
    """An operation that is not multiplied out: a leaf with its `data`, or a function of polynomials."""

    operation: type
    shape: Shape
    data: tuple[Any, ...] = ()
    subscripts: tuple[Subscript, ...] = ()
    arguments: tuple[Any, ...] = ()
    is_transposed: bool = False
    is_conjugated: bool = False


class Monomial(NamedTuple):
    loops: tuple[Word, ...] = ()
    word: Word = ()
    bound: frozenset[Index] = frozenset()


class Alphabet:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.letters: list[Letter] = []
        self.indices: list[frozenset[Index]] = []
        self._numbers: dict[Letter, int] = {}
        self.image, self.split, self.trace = cache(self._image), cache(self._split), cache(self._trace)
        self.named, self.indices_in = cache(self._named), cache(self._indices_in)

    def number(self, letter: Letter) -> int:
        if letter.operation is Determinant and letter not in self._numbers:  # det Aᵀ is det A
            other = letter._replace(arguments=(letter.arguments[0].image(transpose=True),))
            letter = other if other in self._numbers else letter
        if letter not in self._numbers:
            self._numbers[letter] = len(self.letters)
            self.letters.append(letter)
            own = frozenset(each for each in letter.subscripts if isinstance(each, Index))
            self.indices.append(own.union(*(argument.indices for argument in letter.arguments)))
        return self._numbers[letter]

    def _image(self, number: int, transpose: bool, conjugate: bool, pairs: tuple[Any, ...] = ()) -> int:
        """The letter transposed, conjugated, or with indices renamed. A function passes each of these on."""
        self.budget.spend(20)
        letter, renaming = self.letters[number], dict(pairs)
        transpose &= letter.shape != SCALAR
        if letter.arguments:
            arguments = tuple(each.image(transpose, conjugate, renaming) for each in letter.arguments)
            return self.number(letter._replace(arguments=arguments))
        if letter.operation is Symbol:
            [declared] = letter.data
            if declared.is_hermitian:
                transpose, conjugate = False, transpose != conjugate
            transpose &= declared.kind != "diagonal"
            conjugate &= declared.is_complex and not (declared.is_hermitian and letter.shape == SCALAR)
        else:
            conjugate &= letter.operation is ImaginaryUnit
        shape = (letter.shape[1], letter.shape[0]) if transpose else letter.shape
        subscripts = tuple(renaming.get(each, each) for each in letter.subscripts)
        flags = letter.is_transposed != transpose, letter.is_conjugated != conjugate
        return self.number(Letter(letter.operation, shape, letter.data, subscripts, (), *flags))

    def transposed(self, word: Word) -> Word:
        return tuple(self.image(letter, True, False) for letter in reversed(word))

    def cuts(self, word: Word) -> list[int]:
        """Where it passes through the dimension 1."""
        sizes = [self.letters[letter].shape[0] for letter in word] + [self.letters[word[-1]].shape[1]]
        return [place for place, size in enumerate(sizes) if size == 1]

    def _split(self, word: Word) -> tuple[tuple[Word, ...], Word]:
        """Its 1×1 parts, which commute with everything and are their own transposes, and the rest."""
        self.budget.spend(4 + len(word))
        if not word or len(cuts := self.cuts(word)) < 2:
            return (), word
        parts = (word[start:end] for start, end in pairwise(cuts))
        return tuple(min(part, self.transposed(part)) for part in parts), word[: cuts[0]] + word[cuts[-1] :]

    def _trace(self, word: Word) -> tuple[Word, ...]:
        """A trace is unchanged by transposing, and by moving the first letter to the end."""
        self.budget.spend(4 + len(word) * (2 + len(word) // 20))
        if cuts := self.cuts(word):
            return self.split(word[cuts[0] :] + word[: cuts[0]])[0]
        return (min(each[k:] + each[:k] for each in (word, self.transposed(word)) for k in range(len(word))),)

    def size(self, size: Dimension) -> tuple[int, tuple[Word, ...]]:
        if isinstance(size, int):
            return size, ()
        return 1, () if size == OUTCOMES else ((self.number(Letter(Size, SCALAR, (size,))),),)

    def _indices_in(self, monomial: Monomial) -> frozenset[Index]:
        """Both the free and the bound."""
        letters = chain(monomial.word, *monomial.loops)
        return monomial.bound.union(*(self.indices[letter] for letter in letters))

    def mapped(self, monomial: Monomial, renaming: Renaming, conjugate: bool = False) -> Monomial:
        """Letter by letter, with no regard for what is bound."""
        pairs = tuple(renaming.items())

        def image(word: Word) -> Word:
            self.budget.spend(2 + 2 * len(word))
            return tuple([self.image(k, False, conjugate, pairs if self.indices[k] else ()) for k in word])

        loops = sorted(new for loop in monomial.loops for new in self.trace(image(loop)))
        bound: frozenset[Any] = frozenset(renaming.get(index, index) for index in monomial.bound)
        return Monomial(tuple(loops), image(monomial.word), bound)

    def apart(
        self, monomial: Monomial, taken: Collection[Subscript], order: Iterable[Index] = ()
    ) -> Monomial:
        """Its bound indices get, in this order, the first names that are neither taken nor free in it."""
        if not monomial.bound:
            return monomial
        used = {str(each) for each in (*taken, *self.indices_in(monomial) - monomial.bound)}
        names = (name for k in count() if (name := f"#{k}") not in used)
        order = order or sorted(monomial.bound, key=repr)
        return self.mapped(monomial, {index: Index(index.size, next(names)) for index in order})

    def normal(self, loops: tuple[Word, ...], word: Word, bound: frozenset[Index]) -> tuple[int, Monomial]:
        """A factor, which may be 0, and a monomial. The loops must come from `split` or `trace`."""
        inner, word = self.split(word)
        loops = tuple(sorted(loops + inner))
        for k, loop in enumerate(loops):
            is_delta = len(loop) == 2 and all(self.letters[each].operation is UnitVector for each in loop)
            if is_delta and (found := self._delta(loop, Monomial(loops[:k] + loops[k + 1 :], word, bound))):
                return found
        return self.named(Monomial(loops, word, bound)) if bound else (1, Monomial(loops, word))

    def _delta(self, delta: Word, rest: Monomial) -> tuple[int, Monomial] | None:
        """δᵢᵢ = 1, δ₁₂ = 0, Σᵢ δᵢⱼ f(i) = f(j), and δᵢⱼ f(i) = δᵢⱼ f(j). None if they change nothing."""
        pair = (self.letters[letter].subscripts[0] for letter in delta)
        old, new = sorted(pair, key=lambda each: (each not in rest.bound, isinstance(each, Place), str(each)))
        if old == new:
            return self.normal(*rest)
        if isinstance(old, Place):
            return (0, rest) if isinstance(new, Place) and old.base == new.base else None
        if old not in self.indices_in(rest):
            return None
        loops, word, _ = self.mapped(rest, {old: new})
        return self.normal(loops if old in rest.bound else (*loops, delta), word, rest.bound - {old})

    def _named(self, monomial: Monomial) -> tuple[int, Monomial]:
        """The bound indices are named so as to give the least monomial. One that is not used only counts."""
        loops, word, bound = monomial
        if unused := sorted(bound - self.indices_in(Monomial(loops, word)), key=repr):
            factor, size = self.size(unused[0].size)
            more, rest = self.normal(loops + size, word, bound - {unused[0]})
            return factor * more, rest
        blind = {i: Index(i.size, "?") for i in sorted(bound, key=repr)}
        # Only indices that play the same role need be tried in every order.
        role = {i: self.mapped(monomial, blind | {i: Index(i.size, "!")})[:2] for i in blind}
        alike = [list(group) for _, group in groupby(sorted(role, key=role.__getitem__), role.__getitem__)]
        self.budget.spend(prod(factorial(len(group)) for group in alike) * 10)
        orders = product(*map(permutations, alike))
        return 1, min(self.apart(monomial, (), [*chain(*order)]) for order in orders)
