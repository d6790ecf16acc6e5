"""The letters that have no argument: constants, and matrices that are written out by their entries."""

from fractions import Fraction

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, facts_about
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.equations import Multiple
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import gap
from pcatheory.derivations.proofs.algebra.ring import ordered
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import size_of
from pcatheory.derivations.terms.operations import AtMost, Term, number
from pcatheory.derivations.terms.shapes import SCALAR, Index, Place, Stacked


def definitions(known: Knowledge, constant: Term) -> list[Inference]:
    """Those that need no place but the text's own."""
    return [
        known.by(rules.definition, constant, which)
        for which, fact in enumerate(facts_about(constant))
        if all(place.always_exists or place in known.places for place in fact.difference.places)
    ]


def constant(known: Knowledge, term: Term) -> Inference | None:
    match term:
        case AtMost():
            return _at_most(known, term)
        case op.Trace(op.Identity(Stacked(parts) as size)):
            whole = definitions(known, op.BlockColumns(parts, 0))[-1]
            return known.derive(equal(term, size_of(size)), -op.Trace(gap(whole)), whole)
        case op.Symbol() if is_written_out(known, term):
            return known.by(rules.entries, term, saying=known.tidied(rules.entries(term)[1]))
        case op.Ones() if is_written_out(known, term):
            return _ones(known, term)
    for line in definitions(known, term):
        known.learn(line)
    if isinstance(term, op.FirstColumns):
        known.simple(AtMost(Index(term.last.size, "i"), term.last))
    return None


def _ones(known: Knowledge, ones: op.Ones) -> Inference:
    total, i = definitions(known, ones)[-1], Index(ones.size, "i")
    written = known.by(rules.summands, i, op.UnitVector(i))
    return known.consequence(gap(written) - gap(total), written, total)


def _at_most(known: Knowledge, term: AtMost) -> Inference | None:
    """It is 1 or δ if the order is plain. Otherwise it comes to say that an index is at most a place."""
    reverse = AtMost(term.second, term.first)
    both_ways, _, *others = definitions(known, term)
    definitions(known, reverse)
    if term.first == term.second:
        return known.consequence(number(Fraction(1, 2)) * gap(both_ways), both_ways)
    if line := known.find(equal(term, number(1))):
        return line
    if line := known.find(equal(reverse, number(1))):
        return known.consequence(gap(both_ways) - gap(line), both_ways, line)
    if isinstance(term.first, Place) and isinstance(term.second, Index):
        return both_ways
    if isinstance(term.second, Place) and len(others) == 2:  # by the place before it
        return others[1]
    general = definitions(known, AtMost(Index(term.first.size, "i"), Index(term.first.size, "j")))
    if isinstance(term.second, Place):  # no index is compared with another, so the first fact is of no use
        general = general[1:]
    for line in (*general, *others):
        known.learn(line)
    for place in sorted(known.places, key=repr):  # a sum with δ in it may put a place for the index
        if place.size == term.first.size and isinstance(term.second, Place):
            [letter] = known.ring.letters_in(known.expand(AtMost(place, term.second)))
            if meaning := known.meaning(letter):
                known.equations.add(known.value(meaning), meaning)
    return None


def is_written_out(known: Knowledge, term: Term) -> bool:
    return known.by_entries and term.shape != SCALAR and all(isinstance(size, int) for size in term.shape)


def unrolled(known: Knowledge, value: Polynomial) -> tuple[Polynomial, list[Multiple]]:
    """With each sum up to a number written out. The multiples add up to what that took away."""
    ring, multiples = known.ring, list[Multiple]()
    while sums := [(each, i) for each in value.terms for i in ordered(each.bound) if isinstance(i.size, int)]:
        monomial, index = sums[0]
        body = ring.monomial(
            value.shape, monomial._replace(bound=monomial.bound - {index}), value.terms[monomial]
        )
        line = known.by(rules.summands, index, known.term(body))
        multiples.append(known.as_multiple(line))
        value = ring.plus(value, known.value(line), -1)
    return value, multiples
