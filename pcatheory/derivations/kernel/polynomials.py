"""Multiplying terms out. Two that give the same polynomial are equal, whatever their variables are."""

from collections.abc import Iterable
from functools import cached_property, reduce
from itertools import product
from operator import mul
from typing import Any, assert_never

from flint import fmpq

from pcatheory.derivations.kernel.monomials import Alphabet, Letter, Monomial, Renaming
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import all_places
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, Index, Shape, Subscript

_HIGHEST_POWER = 8


class Polynomial:
    """Monomials with rational coefficients. The empty word is the identity, which is 1 in a scalar."""

    def __init__(self, alphabet: Alphabet, shape: Shape, parts: Iterable[tuple[Monomial, Any]]) -> None:
        terms: dict[Monomial, Any] = {}
        for monomial, coefficient in parts:
            terms[monomial] = terms[monomial] + coefficient if monomial in terms else coefficient
        self.alphabet, self.shape = alphabet, shape
        self.terms = {monomial: coefficient for monomial, coefficient in terms.items() if coefficient}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and (self.shape, self.terms) == (other.shape, other.terms)

    def __hash__(self) -> int:
        return hash(frozenset(self.terms))

    @cached_property
    def indices(self) -> frozenset[Index]:
        return frozenset().union(*(self.alphabet.indices_in(each) - each.bound for each in self.terms))

    def _from(self, shape: Shape, parts: Iterable[tuple[Monomial, Any]]) -> "Polynomial":
        self.alphabet.budget.spend(4 * len(self.terms))
        found = ((self.alphabet.normal(*monomial), coefficient) for monomial, coefficient in parts)
        return Polynomial(self.alphabet, shape, ((monomial, c * k) for (k, monomial), c in found if k))

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        alphabet, shape = self.alphabet, (self.shape[0], other.shape[1])
        alphabet.budget.spend(12 + 6 * self._bulk * other._bulk)

        def joined(first: Monomial, second: Monomial) -> Monomial:
            if first.bound or second.bound:
                first = alphabet.apart(first, alphabet.indices_in(second) - second.bound)
                second = alphabet.apart(second, alphabet.indices_in(first))
            return Monomial(first.loops + second.loops, first.word + second.word, first.bound | second.bound)

        pairs = product(self.terms.items(), other.terms.items())
        shape = other.shape if self.shape == SCALAR else self.shape if other.shape == SCALAR else shape
        return self._from(shape, ((joined(first, second), a * b) for (first, a), (second, b) in pairs))

    @cached_property
    def _bulk(self) -> int:
        """The work of multiplying by it: a long monomial or a long coefficient counts for more than one."""
        letters = sum((len(each.loops) + len(each.word)) // 8 for each in self.terms)
        return len(self.terms) + letters + sum(c.height_bits() // 1000 for c in self.terms.values())

    def image(
        self, transpose: bool = False, conjugate: bool = False, renaming: Renaming | None = None
    ) -> "Polynomial":
        """Transposed, conjugated, or with free indices renamed."""
        alphabet, renaming, parts = self.alphabet, renaming or {}, []
        for monomial, coefficient in self.terms.items():
            monomial = alphabet.apart(monomial, [*renaming, *renaming.values()])
            loops, word, bound = alphabet.mapped(monomial, renaming, conjugate)
            word = alphabet.transposed(word) if transpose else word
            parts.append((Monomial(loops, word, bound), coefficient))
        return self._from((self.shape[1], self.shape[0]) if transpose else self.shape, parts)

    def trace(self) -> "Polynomial":
        parts = []
        for (loops, word, bound), coefficient in self.terms.items():
            factor, closed = (1, self.alphabet.trace(word)) if word else self.alphabet.size(self.shape[0])
            parts.append((Monomial(loops + closed, (), bound), coefficient * factor))
        return self._from(SCALAR, parts)

    def summed(self, index: Index) -> "Polynomial":
        parts = ((self.alphabet.apart(monomial, [index]), c) for monomial, c in self.terms.items())
        return self._from(self.shape, ((each._replace(bound=each.bound | {index}), c) for each, c in parts))


class Expansion:
    """Gives each term its polynomial."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.known: dict[op.Term, Polynomial] = {}

    def __call__(self, term: op.Term) -> Polynomial:
        if term not in self.known:
            self.alphabet.budget.spend(10)
            self.known[term] = self._expanded(term)
        return self.known[term]

    def _expanded(self, term: op.Term) -> Polynomial:
        match term:
            case op.Number(value):
                return self._sum(SCALAR, [(Monomial(), fmpq(value.numerator, value.denominator))])
            case op.Zero():
                return self._sum(term.shape, [])
            case op.Identity():
                return self._sum(term.shape, [(Monomial(), fmpq(1))])
            case op.Ones() | op.UnitVector() if term.shape == SCALAR:
                return self(op.Identity(1))
            case op.Add(terms):
                return self._sum(term.shape, [part for each in terms for part in self(each).terms.items()])
            case op.Scale(first, second) | op.Product(first, second) | op.Where(first, second):
                return self(first) * self(second)
            case op.Transpose(matrix):
                return self(matrix).image(transpose=True)
            case op.Conjugate(matrix):
                return self(matrix).image(conjugate=True)
            case op.Trace(matrix):
                return self(matrix).trace()
            case op.Summation(index, body):
                return self(body).summed(index)
            case op.Gradient(formula):
                return self(formula)
            case op.Kink(weight, base):
                return self(weight * op.Inverse(base))
            case op.Written(entries, width):
                rows, columns = (map(op.UnitVector, all_places(n)) for n in (len(entries) // width, width))
                units = (row * column.transpose() for row, column in product(rows, columns))
                return self(op.Add(tuple(map(op.Scale, entries, units))))
            case op.Inverse(matrix) if self(matrix).terms.keys() == {Monomial()}:
                return self._sum(term.shape, [(Monomial(), 1 / self(matrix).terms[Monomial()])])
            case op.Power(base, exponent) if self._is_short(term):
                count = int(sum(self(exponent).terms.values()))
                self.alphabet.budget.spend(abs(count))
                factor = self(base if count >= 0 else op.Inverse(base))
                return reduce(mul, [factor] * abs(count), self(op.Identity(term.shape[0])))
        if isinstance(term, op.Leaf | op.ConstantMatrix | op.Function):
            return self._letter(term)
        assert_never(term)

    def _is_short(self, power: op.Power) -> bool:
        """A high power of a sum of matrices has too many words, and is left as a letter."""
        exponent = self(power.exponent).terms
        is_sum = power.shape != SCALAR and len(self(power.base).terms) > 1
        is_high = abs(sum(exponent.values())) > _HIGHEST_POWER
        return exponent.keys() <= {Monomial()} and not (is_sum and is_high)

    def _sum(self, shape: Shape, parts: list[tuple[Monomial, Any]]) -> Polynomial:
        self.alphabet.budget.spend(len(parts))
        return Polynomial(self.alphabet, shape, parts)

    def _letter(self, term: op.Term) -> Polynomial:
        data = () if term.arguments else tuple(term.fields(op.Variable | Dimension))
        subscripts, arguments = tuple(term.fields(Subscript)), tuple(map(self, term.arguments))
        letter = self.alphabet.number(Letter(type(term), term.shape, data, subscripts, arguments))
        return self._sum(term.shape, [(self.alphabet.normal((), (letter,), frozenset())[1], fmpq(1))])
