"""Combinations of equations. In one, each equation's left − right is a single letter, its *stand-in*.

So multiplying a combination out shows which multiples of each equation it is made of.
"""

from collections.abc import Callable, Mapping
from functools import cache

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.display.argument.lines import Line, Part
from pcatheory.derivations.display.argument.multiples import gathered
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.ring import Ring, ordered, rational
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Symbol, Term, Variable
from pcatheory.derivations.terms.trees import rebuilt, renamed, replaced, subterms


class StandIns:
    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self._equations: dict[Variable, Part] = {}
        self._origins: dict[Variable, Polynomial] = {}

    def new(
        self,
        fact: Relation,
        cites: tuple[Line, ...],
        *,
        cancels: bool = False,
        origin: Polynomial | None = None,
    ) -> Symbol:
        """`origin` is the combination that gave the fact. Each free index becomes a subscript."""
        term, indices = fact.difference, tuple(ordered(fact.difference.indices))
        ranges = tuple(index.size for index in indices)
        variable = Variable("", "matrix", term.shape, term.is_complex, 0, ranges=ranges)
        self._equations[variable] = Part(term, cites, cancels=cancels)
        if origin and origin.indices <= term.indices:
            self._origins[variable] = origin
        return Symbol(variable, indices)

    def _within(self, term: Term) -> list[Symbol]:
        return [
            each for each in subterms(term) if isinstance(each, Symbol) and each.variable in self._equations
        ]

    def _at(self, symbol: Symbol, term: Term) -> Term:
        """The term, with the symbol's subscripts for the indices of its equation."""
        indices = ordered(self._equations[symbol.variable].term.indices)
        return renamed(term, dict(zip(indices, symbol.subscripts, strict=True)))

    def restated(self, value: Polynomial) -> Part | None:
        """The value as a term, if it is a number times one stand-in."""
        letters = self.ring.letters_in(value)
        if len(letters) != 1 or len(value.terms) != 1:
            return None
        [coefficient], symbol = value.terms.values(), self.ring.letter_term(letters[0])
        if not isinstance(symbol, Symbol) or self.ring.expand(rational(coefficient) * symbol) != value:
            return None
        return self._equations[symbol.variable]._replace(term=rational(coefficient) * symbol)

    def shortened(self, value: Polynomial) -> Polynomial:
        """An equation gives way to its origin if it is only restated, or if that adds no length."""
        term = self.ring.term(value)
        symbols = self._within(term)
        for variable in dict.fromkeys(each.variable for each in symbols if each.variable in self._origins):
            origin = self.ring.term(self._origins[variable])
            uses: dict[Term, Term] = {
                each: self._at(each, origin) for each in symbols if each.variable is variable
            }
            other = self.ring.expand(replaced(term, uses))
            if len(other.terms) <= len(value.terms) or self.restated(value):
                return self.shortened(other)
        return value

    def parts(self, value: Polynomial) -> list[Part]:
        """They add up to the value, once each stand-in is written out."""
        parts = []
        for term in gathered(self.ring, value, self._equations):
            [symbol] = self._within(term)
            equation = self._equations[symbol.variable]
            zero = op.Add((self._at(symbol, equation.term),))
            parts.append(equation._replace(term=replaced(term, {symbol: zero}), zero=zero))
        return parts


def change_in(
    whole: Term, news: Mapping[Term, Term], changes: Mapping[Term, Term], of_function: Callable[[Term], Term]
) -> Term:
    """The whole minus what it becomes when parts get their `news`. Each part minus its new is in `changes`.

    This is the product rule for differences: a b − a′b′ = (a − a′) b + a′(b − b′).
    """

    @cache
    def change(term: Term) -> Term:
        if term in changes:
            return changes[term]
        if replaced(term, news) is term:
            return op.Zero(*term.shape)
        match term:
            case op.Scale(a, b) | op.Product(a, b) | op.Where(a, b):
                return change(a) * b + replaced(a, news) * change(b)
            case op.Power(base, op.Number(count)) if count > 0:
                return change(base * base ** (int(count) - 1))
            case op.Add() | op.Written() | op.Transpose() | op.Trace() | op.Summation() | op.Conjugate():
                return rebuilt(term, change)
            case op.Gradient(formula):
                return change(formula)
        return of_function(term)

    return change(whole)
