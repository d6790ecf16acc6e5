"""Taking factors out of a polynomial."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import pairwise
from operator import and_
from typing import Any

from flint import fmpq, fmpz

from pcatheory.derivations.kernel.monomials import Monomial, Word
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.patterns import without
from pcatheory.derivations.proofs.algebra.ring import Loops, Ring
from pcatheory.derivations.terms import operations as op

_LARGEST_TO_FACTOR = 10**18


def common_loops(ring: Ring, value: Polynomial) -> Loops:
    def outside_sums(monomial: Monomial) -> Counter[Word]:
        indices = ((loop, ring.alphabet.indices_in(Monomial((loop,)))) for loop in monomial.loops)
        return Counter(loop for loop, own in indices if own.isdisjoint(monomial.bound))

    return tuple(reduce(and_, map(outside_sums, value.terms)).elements())


def divided(ring: Ring, value: Polynomial, loops: Loops, factor: Any = 1) -> Polynomial:
    parts = (
        (each._replace(loops=without(each.loops, *loops)), c / factor) for each, c in value.terms.items()
    )
    return ring.polynomial(value.shape, parts)


def square_pieces(ring: Ring, value: Polynomial) -> list[Polynomial]:
    """The factors that have its shape. Only a plain word has more than one."""
    [(first, c), *others] = value.terms.items()
    if others or first.loops or first.bound or c != 1:
        return [value]
    cuts = [k for k, letter in enumerate(first.word) if ring.letters[letter].shape[0] == value.shape[0]]
    return [ring.word(first.word[start:end]) for start, end in pairwise([*cuts, len(first.word)])]


def factored(ring: Ring, value: Polynomial) -> tuple[Any, Loops, list[Polynomial]]:
    """A number, loops, and square factors in their order, whose product it is."""
    loops, c = common_loops(ring, value), ring.leading(value)[1]
    return c, loops, square_pieces(ring, divided(ring, value, loops, c))


def content(
    known: Knowledge, value: Polynomial, is_allowed: Callable[[Word], bool]
) -> tuple[Loops, Polynomial]:
    """Invertible loops, and what is left when they are taken out. Their inverses leave the rest too."""
    ring, reciprocals, taken = known.ring, known.equations.reciprocals, list[Word]()
    found = (
        loop for monomial in value.terms for loop in monomial.loops if reciprocals.get(loop, loop) != loop
    )
    for loop in dict.fromkeys(
        min(loop, reciprocals[loop], key=lambda each: ring.rank(Monomial((each,)))) for loop in found
    ):
        power = min(each.loops.count(loop) - each.loops.count(reciprocals[loop]) for each in value.terms)
        if power and is_allowed(loop):
            taken += [loop if power > 0 else reciprocals[loop]] * abs(power)
    rest = known.equations.cancelled(value * ring.scalar(*map(reciprocals.__getitem__, taken)))
    others = tuple(loop for loop in common_loops(ring, rest) if loop not in reciprocals and is_allowed(loop))
    return (*taken, *others), divided(ring, rest, others)


def positive_content(known: Knowledge, value: Polynomial) -> tuple[Loops, Polynomial]:
    return content(known, value, lambda loop: known.is_positive(known.term(known.ring.scalar(loop))))


def primes(value: Any) -> list[tuple[int, int]]:
    """Of a positive rational, each with its power. A huge number is left whole."""
    found = []
    for whole, sign in ((fmpq(value).p, 1), (fmpq(value).q, -1)):
        factors = fmpz(whole).factor() if whole < _LARGEST_TO_FACTOR else [(whole, 1)]
        found += [(int(prime), sign * int(power)) for prime, power in factors]
    return found


def first_letters(known: Knowledge, value: Polynomial) -> list[int]:
    """The matrices with which its words begin."""
    ring = known.ring
    firsts = dict.fromkeys(monomial.word[0] for monomial in value.terms if monomial.word)
    return [letter for letter in firsts if not ring.subscripts_in([letter])]


def left_inverse(known: Knowledge, letter: int) -> op.Term | None:
    ring, term = known.ring, known.ring.letter_term(letter)
    if not known.simple(term.adjoint() * term - op.Identity(term.shape[1])).terms:
        return term.adjoint()
    return ring.letter_term(known.equations.inverses[letter]) if letter in known.equations.inverses else None


def similar(known: Knowledge, value: Polynomial) -> Iterator[tuple[op.Term, op.Term, Polynomial]]:
    """L, a left inverse L⁺ and a simpler M for which it is L M L⁺."""
    for letter in first_letters(known, value):
        outer = known.ring.letter_term(letter)
        if inverse := left_inverse(known, letter):
            inner = known.simple(inverse * known.term(value) * outer)
            is_simpler = known.ring.bulk(inner) < known.ring.bulk(value)
            if is_simpler and not known.simple(outer * known.term(inner) * inverse - known.term(value)).terms:
                yield outer, inverse, inner


def common_factors(known: Knowledge, value: Polynomial) -> Iterator[tuple[op.Term, op.Term]]:
    """The ways to write it as a word times the rest, or as the rest times a word."""
    for k in range(1, min(len(monomial.word) for monomial in value.terms) + 1):
        if found := _without_prefix(known.ring, value, k):
            yield known.term(found[0]), known.term(found[1])
        if found := _without_prefix(known.ring, value.image(transpose=True), k):
            yield known.term(found[1].image(transpose=True)), known.term(found[0].image(transpose=True))


def _without_prefix(ring: Ring, value: Polynomial, length: int) -> tuple[Polynomial, Polynomial] | None:
    """The word with which all its terms start, and the rest, unless that is only a scalar."""
    prefix, *others = {monomial.word[:length] for monomial in value.terms}
    if others or ring.word(prefix).indices:
        return None
    terms = ((each._replace(word=each.word[length:]), c) for each, c in value.terms.items())
    rest = ring.polynomial((ring.word(prefix).shape[1], value.shape[1]), terms)
    return (ring.word(prefix), rest) if len(rest.terms) > 1 or any(each.word for each in rest.terms) else None
