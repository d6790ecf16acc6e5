"""Sums of monomials. Two that are equal here are equal as matrices, in every dimension."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import mul
from typing import Any

from flint import fmpq

from pcatheory.derivations.proofs.words import Alphabet, Loops, Monomial, Word, merged
from pcatheory.derivations.terms.shapes import (
    SCALAR,
    Shape,
)

Terms = dict[Monomial, Any]


def collected(parts: Iterable[tuple[Monomial, Any]]) -> Terms:
    terms: Terms = {}
    for monomial, coefficient in parts:
        terms[monomial] = terms.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in terms.items() if coefficient}


class Polynomial:
    """The empty word is the identity, which is 1 in a scalar."""

    def __init__(self, alphabet: Alphabet, shape: Shape, terms: Terms) -> None:
        self.alphabet, self.shape, self.terms = alphabet, shape, terms

    @classmethod
    def of(
        cls, alphabet: Alphabet, shape: Shape, word: Word = (), loops: Loops = (), factor: Any = 1
    ) -> "Polynomial":
        count, inner, word = alphabet.tidy(word)
        return cls(alphabet, shape, collected([((merged(loops, inner), word), fmpq(count) * factor)]))

    @property
    def key(self) -> tuple[Shape, frozenset[tuple[Monomial, Any]]]:
        return self.shape, frozenset(self.terms.items())

    @property
    def leading(self) -> Monomial:
        return max(self.terms, key=self.alphabet.rank)

    def _coerced(self, other: Any) -> "Polynomial":
        return other if isinstance(other, Polynomial) else Polynomial.of(self.alphabet, SCALAR, factor=other)

    def __add__(self, other: Any) -> "Polynomial":
        parts = [*self.terms.items(), *self._coerced(other).terms.items()]
        self.alphabet.budget.spend(3 + len(parts))
        return Polynomial(self.alphabet, self.shape, collected(parts))

    def __mul__(self, other: Any) -> "Polynomial":
        other = self._coerced(other)
        self.alphabet.budget.spend(3 + self._bulk() * other._bulk() * 3)
        parts = []
        for (loops, word), a in self.terms.items():
            for (more, rest), b in other.terms.items():
                count, inner, joined = (
                    self.alphabet.tidy(word + rest) if word and rest else (1, (), word + rest)
                )
                parts.append(((merged(loops, more, inner), joined), a * b * count))
        shape = (self.shape[0], other.shape[1])
        shape = other.shape if self.shape == SCALAR else self.shape if other.shape == SCALAR else shape
        return Polynomial(self.alphabet, shape, collected(parts))

    __radd__, __rmul__ = __add__, __mul__

    def _bulk(self) -> int:
        return sum(
            1 + (len(loops) + len(word)) // 8 + c.height_bits() // 1000
            for (loops, word), c in self.terms.items()
        )

    def __neg__(self) -> "Polynomial":
        return Polynomial(self.alphabet, self.shape, {monomial: -c for monomial, c in self.terms.items()})

    def __sub__(self, other: Any) -> "Polynomial":
        return self + -self._coerced(other)

    def __pow__(self, exponent: int) -> "Polynomial":
        return reduce(mul, (self for _ in range(exponent)), Polynomial.of(self.alphabet, self.shape))

    def transpose(self) -> "Polynomial":
        terms = {(loops, self.alphabet.transposed(word)): c for (loops, word), c in self.terms.items()}
        return Polynomial(self.alphabet, (self.shape[1], self.shape[0]), terms)

    def conjugate(self) -> "Polynomial":
        alphabet = self.alphabet

        def conjugated(loops: Loops, word: Word) -> tuple[int, Monomial]:
            images = [(alphabet.least_rotation(alphabet.conjugated(loop)), power) for loop, power in loops]
            return 1, (merged(images), alphabet.conjugated(word))

        return self._mapped(self.shape, conjugated)

    def trace(self) -> "Polynomial":
        def closed(loops: Loops, word: Word) -> tuple[int, Monomial]:
            count, more = self.alphabet.trace(word, self.shape[0])
            return count, (merged(loops, more), ())

        return self._mapped(SCALAR, closed)

    def variants(self) -> tuple["Polynomial", ...]:
        """A, Aᵀ, the conjugate and Aᴴ."""
        conjugate = self.conjugate()
        return self, self.transpose(), conjugate, conjugate.transpose()

    def _mapped(self, shape: Shape, image: Callable[[Loops, Word], tuple[int, Monomial]]) -> "Polynomial":
        self.alphabet.budget.spend(10 * self._bulk())
        images = ((image(*monomial), c) for monomial, c in self.terms.items())
        return Polynomial(self.alphabet, shape, collected((monomial, c * k) for (k, monomial), c in images))
