"""Clearing denominators that are sums, which rewriting alone cannot do."""

from collections.abc import Iterator
from typing import NamedTuple

from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import gap
from pcatheory.derivations.proofs.functions.factors import divided
from pcatheory.derivations.terms.operations import Inverse, Term
from pcatheory.derivations.terms.shapes import SCALAR


class Clearing(NamedTuple):
    """divisor · old = new, as `line` says."""

    divisor: Term
    old: Term
    new: Term
    line: Inference


def clearings(known: Knowledge, value: Polynomial) -> Iterator[Clearing]:
    """One power of one divisor at a time. The latest go first, since they may hold earlier ones."""
    ring = known.ring
    while letters := [letter for letter in ring.letters_in(value) if _is_a_denominator(known, value, letter)]:
        letter = max(letters, key=lambda each: (ring.weight(each), each))
        [divisor] = ring.letter_term(letter).arguments
        over = ring.polynomial(
            value.shape, ((each, c) for each, c in value.terms.items() if (letter,) in each.loops)
        )
        numerator, inverts = divided(ring, over, ((letter,),)), known.prove(invertible(divisor))
        new = known.equations.cancelled(
            ring.plus(known.expand(divisor) * ring.plus(value, over, -1), numerator)
        )
        fact = equal(divisor * known.term(value), known.term(new))
        line = known.derive(fact, gap(inverts) * known.term(numerator), inverts)
        yield Clearing(divisor, known.term(value), known.term(value := new), line)


def _is_a_denominator(known: Knowledge, value: Polynomial, letter: int) -> bool:
    term, indices = known.ring.letter_term(letter), known.ring.alphabet.indices[letter]
    if not isinstance(term, Inverse) or term.shape != SCALAR or (letter,) in known.equations.reciprocals:
        return False
    return all(indices.isdisjoint(each.bound) for each in value.terms) and known.holds(
        invertible(term.matrix)
    )
