"""A combination of equations, with the multiples of each gathered into as few terms as will do.

While it is multiplied out, each equation's left − right is one letter, its *stand-in*.
"""

from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any, NamedTuple

from pcatheory.derivations.display.formulas.factors import product
from pcatheory.derivations.kernel.monomials import Monomial, Word
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.ring import Ring, rational, summed
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term, Variable, total
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, Index, Shape


class Site(NamedTuple):
    """Where a stand-in is in a monomial: in the word, or in a loop that multiplies the word `outside`."""

    letter: int
    bound: frozenset[Index]
    outside: Word | None
    is_traced: bool = False


class Multiple(NamedTuple):
    coefficient: Any
    loops: tuple[Word, ...]
    before: Word
    after: Word


def gathered(ring: Ring, value: Polynomial, stand_ins: Collection[Variable]) -> list[Term]:
    """Terms that add up to the value. Each monomial of the value must have a stand-in."""
    sites: dict[Site, list[Multiple]] = {}
    for monomial, coefficient in value.terms.items():
        site, multiple = _located(ring, monomial, coefficient, stand_ins)
        sites.setdefault(site, []).append(multiple)
    return [term for site, multiples in sites.items() for term in _terms(ring, site, multiples, value.shape)]


def _located(
    ring: Ring, monomial: Monomial, c: Any, stand_ins: Collection[Variable]
) -> tuple[Site, Multiple]:
    loops, word, bound = monomial
    letter = next(k for k in chain(word, *loops) if any(each in stand_ins for each in ring.letters[k].data))
    if letter in word:
        place = word.index(letter)
        return Site(letter, bound, None), Multiple(c, loops, word[:place], word[place + 1 :])
    which = next(k for k, loop in enumerate(loops) if letter in loop)
    loop, others = loops[which], loops[:which] + loops[which + 1 :]
    if ring.letters[letter].is_transposed:  # a loop is its own transpose
        loop, letter = ring.alphabet.transposed(loop), ring.alphabet.image(letter, True, False)
    place = loop.index(letter)
    before, after = loop[:place], loop[place + 1 :]
    if not ring.alphabet.cuts(loop):
        return Site(letter, bound, word, is_traced=True), Multiple(c, others, (), after + before)
    if not before and not after:
        return Site(letter, bound, None), Multiple(c, others, word, ())
    return Site(letter, bound, word), Multiple(c, others, before, after)


def _terms(ring: Ring, site: Site, multiples: list[Multiple], shape: Shape) -> Iterator[Term]:
    """They are gathered by the word that they share on one side."""
    middle = ring.letter_term(site.letter)
    rows, columns = (shape[0], 1) if middle.shape == SCALAR else middle.shape
    befores, afters = dict[Word, list[Multiple]](), dict[Word, list[Multiple]]()
    for each in sorted(multiples, key=lambda each: each.coefficient < 0):
        befores.setdefault(each.before, []).append(each)
        afters.setdefault(each.after, []).append(each)

    def word_term(word: Word, size: Dimension) -> Term:
        return ring.word_term(word) if word else op.Identity(size)

    def cofactor(group: list[Multiple], words: list[Term]) -> Term:
        sign = 1 if group[0].coefficient > 0 else -1
        scalars = (
            product([rational(sign * each.coefficient), *ring.loop_terms(each.loops)]) for each in group
        )
        return rational(sign) * total(list(map(op.Scale, scalars, words)))

    if len(befores) < len(afters):
        terms = [
            word_term(before, rows) * middle * cofactor(group, [word_term(m.after, columns) for m in group])
            for before, group in befores.items()
        ]
    else:
        terms = [
            cofactor(group, [word_term(m.before, rows) for m in group]) * middle * word_term(after, columns)
            for after, group in afters.items()
        ]
    for term in terms:
        scalar = op.Trace(term) if site.is_traced else term
        yield summed(site.bound, term if site.outside is None else scalar * word_term(site.outside, shape[0]))
