"""One way to write each line of a derivation, so that two lines can be told to say the same.

Brackets, zeros, ones, double transposes and the order of terms and of scalar factors all vanish, and like
terms are collected. Nothing is multiplied out, and no hypothesis is used: those are steps.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache, reduce
from typing import Any, NamedTuple

from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.shapes import SCALAR, Index, Place, Shape
from pcatheory.derivations.terms.trees import rebuilt, renamed, subterms


class Factor(NamedTuple):
    """`marks` are those of Transpose, Conjugate and Inverse that act on it. A bracket's `core` is a Form."""

    core: object
    shape: Shape
    marks: frozenset[type] = frozenset()


class Monomial(NamedTuple):
    """Scalars with their powers, times matrices in their order."""

    scalars: frozenset[tuple[Factor, int]] = frozenset()
    word: tuple[Factor, ...] = ()


Form = frozenset[tuple[Monomial, Fraction]]
_ONE = Fraction(1)


class NormalForms:
    """Gives each term its form. A term among the `names` is kept as that name, and is not written out."""

    def __init__(self, names: Mapping[op.Term, str]) -> None:
        self.names, self.of = names, cache(self._of)
        self._ranks: dict[Monomial, int] = {}

    def abbreviated(self, whole: op.Term, named: op.Term) -> op.Term:
        """With that named term put back wherever it is written out."""
        body, width = self._body(named), sum(len(self._factors(each)) for each in named.arguments)

        @cache
        def image(term: op.Term) -> op.Term:
            if term in self.names:
                return term
            if term.shape == named.shape and self.of(term) == body:
                return named
            if not isinstance(term, op.Product):
                return rebuilt(term, image)
            factors = list[op.Term]()
            for factor in self._factors(term):
                factors.append(image(factor))
                run = reduce(op.Product, factors[-width:])
                if run.shape == named.shape and self.of(run) == body:
                    factors[-width:] = [named]
            return reduce(op.Product, factors)

        return image(whole)

    def _factors(self, term: op.Term) -> list[op.Term]:
        if term in self.names or not isinstance(term, op.Product):
            return [term]
        return self._factors(term.left) + self._factors(term.right)

    def _of(self, term: op.Term) -> Form:
        return _alone(Factor(self.names[term], term.shape)) if term in self.names else self._body(term)

    def _body(self, term: op.Term) -> Form:
        match term:
            case op.Number(value):
                return _sum([(Monomial(), value)])
            case op.Zero():
                return _sum([])
            case op.Identity():
                return _sum([(Monomial(), _ONE)])
            case op.Add(terms):
                return _sum(part for each in terms for part in self.of(each))
            case op.Scale() | op.Product():
                return _product(self._single(self.of(each), each.shape) for each in term.arguments)
            case op.Power(base, op.Number(count)) if count >= 0:
                return _product([self._single(self.of(base), base.shape)] * int(count))
            case op.Trace(op.Product(op.Transpose(row), column)) if _is_squared_length(row, column):
                monomial, number = self._single(self.of(column), column.shape)
                return _alone(Factor(("‖‖²", monomial), SCALAR), number**2)  # to write it as xᵀx is a step
            case op.Transpose(inside) | op.Trace(inside) | op.Determinant(inside) if inside.shape == SCALAR:
                return self.of(inside)
            case op.Transpose(inside) | op.Conjugate(inside) | op.Inverse(inside) | op.Trace(inside):
                return self._applied(term, *self._single(self.of(inside), inside.shape))
            case op.Summation(index, inside):
                depth = sum(isinstance(each, op.Summation) for each in subterms(inside))
                form = self.of(renamed(inside, {index: Index(index.size, f"#{depth}")}))
                monomial, number = self._single(form, term.shape)
                return _alone(Factor((index.size, monomial), term.shape), number)
        fields = (*term.fields(op.Variable | int | str | Index | Place), *map(self.of, term.arguments))
        return _alone(Factor((type(term), *fields), term.shape))

    def _single(self, form: Form, shape: Shape) -> tuple[Monomial, Fraction]:
        """As one term. A sum is put in brackets, with the number of the term first met taken out."""
        if len(form) < 2:
            return next(iter(form), (Monomial(), Fraction(0)))
        _, number = min(form, key=lambda part: self._ranks.setdefault(part[0], len(self._ranks)))
        [(bracket, _)] = _alone(Factor(_sum((each, own / number) for each, own in form), shape))
        return bracket, number

    def _applied(self, term: op.Term, monomial: Monomial, number: Fraction) -> Form:
        """The term's operation on a monomial. The scalars go outside, unless they would be conjugated."""
        mark, shape = type(term), term.arguments[0].shape
        outside, inside = Monomial(monomial.scalars), Monomial(word=monomial.word)
        if mark is op.Conjugate:
            outside, inside = Monomial(), monomial
        if mark is op.Inverse and number:
            outside = Monomial(frozenset((each, -power) for each, power in monomial.scalars))
            number = 1 / number
        if mark is op.Trace:
            result = _alone(Factor((mark, inside, shape), SCALAR))
        elif inside == Monomial():
            result = _sum([(inside, _ONE)])
        else:
            factor = _only_factor(inside) or Factor(_sum([(inside, _ONE)]), shape)
            result = _opened(Factor(factor.core, term.shape, factor.marks ^ {mark}))
        return _product([(outside, number), self._single(result, term.shape)])


def _is_squared_length(row: op.Term, column: op.Term) -> bool:
    return column.shape[1] == 1 and column is (row.matrix if isinstance(row, op.Conjugate) else row)


def _sum(parts: Iterable[tuple[Monomial, Fraction]]) -> Form:
    numbers = defaultdict[Monomial, Fraction](Fraction)
    for monomial, number in parts:
        numbers[monomial] += number
    return frozenset((monomial, number) for monomial, number in numbers.items() if number)


def _product(parts: Iterable[tuple[Monomial, Fraction]]) -> Form:
    number, powers, word = _ONE, Counter[Factor](), list[Factor]()
    for monomial, own in parts:
        number *= own
        powers.update(dict(monomial.scalars))
        for factor in monomial.word:
            word.append(factor)
            rows = [place for place, each in enumerate(word) if each.shape[0] == 1]
            if rows and factor.shape[1] == 1:  # from a row to a column, as in uᵀGv, is a scalar
                powers[Factor(Monomial(word=tuple(word[rows[-1] :])), SCALAR)] += 1
                del word[rows[-1] :]
    whole = Monomial(frozenset((each, power) for each, power in powers.items() if power), tuple(word))
    only = _only_factor(whole)
    return _sum((each, number * own) for each, own in (_opened(only) if only else [(whole, _ONE)]))


def _alone(factor: Factor, number: Fraction = _ONE) -> Form:
    monomial = Monomial(frozenset([(factor, 1)])) if factor.shape == SCALAR else Monomial(word=(factor,))
    return _sum([(monomial, number)])


def _opened(factor: Factor) -> Form:
    """Without its brackets, if nothing acts on them."""
    return factor.core if isinstance(factor.core, frozenset) and not factor.marks else _alone(factor)


def _only_factor(monomial: Monomial) -> Factor | None:
    factors = [*monomial.scalars, *((each, 1) for each in monomial.word)]
    return factors[0][0] if len(factors) == 1 and factors[0][1] == 1 else None


def surrounds(line: Form, other: Form) -> bool:
    """Whether the line is the other one with more terms, or with more factors around it."""
    if line == other or {monomial for monomial, _ in other} <= {Monomial()}:
        return False
    return other < line or (len(line) == 1 and all(_has_factor(each, other) for each, _ in line))


def occurs(part: Form, line: Form) -> bool:
    """Whether it stands anywhere in the line, as a factor or in brackets."""
    return any(_has_factor(each, part) for each in _monomials_in(line, set()))


def _has_factor(monomial: Monomial, part: Form) -> bool:
    """Numbers, powers and the marks on a bracket are passed over."""
    inside = {each for each, _ in part}
    for factor in (*monomial.word, *dict(monomial.scalars)):
        if isinstance(factor.core, frozenset) and {each for each, _ in factor.core} == inside:
            return True
    if len(inside) != 1:
        return False
    [(scalars, word)] = inside
    runs = (monomial.word[start : start + len(word)] for start in range(len(monomial.word) + 1))
    return dict(scalars).keys() <= dict(monomial.scalars).keys() and word in runs


def _monomials_in(value: Any, seen: set[int]) -> Iterator[Monomial]:
    if isinstance(value, tuple | frozenset) and id(value) not in seen:
        seen.add(id(value))
        if isinstance(value, Monomial):
            yield value
        for each in value:
            yield from _monomials_in(each, seen)
