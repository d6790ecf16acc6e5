"""For the square of M, the matrices N whose cross term with M holds a given monomial."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from pcatheory.derivations.kernel.monomials import Monomial, Word
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.patterns import (
    Cofactors,
    Known,
    Patterns,
    rotations,
    spellings,
)
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.proofs.positivity.squares import Square
from pcatheory.derivations.terms.shapes import SCALAR, Index


def partners(
    known: Knowledge, squares: Iterable[Square], monomials: Iterable[Monomial]
) -> Iterator[tuple[Square, Monomial, Polynomial]]:
    """The cross term is w T M S Nᴴ, so Nᴴ is what is left of the monomial after a term of w T M S."""
    monomials, patterns = list(monomials), Patterns[Square](known.ring, known.equations.reciprocals)
    for square in squares:
        patterns.add(Known(square.left, square))
        if _is_in_a_loop(square):  # a loop is kept in one direction only
            patterns.add(Known(square.left.image(transpose=True), square, transpose=True))
        for divisor, undo in _divisors(known, square):
            for monomial in monomials:
                for other in _quotients(known, square, divisor, undo, monomial):
                    yield square, monomial, known.equations.cancelled(other).image(True, True)
    for monomial in monomials:
        for found, cofactors in patterns.matches(monomial):
            if rest := _rest(known.ring, found, cofactors):
                yield found.source, monomial, rest


def _is_in_a_loop(square: Square) -> bool:
    return square.is_traced and square.root.shape != SCALAR


def _rest(ring: Ring, found: Known[Square], cofactors: Cofactors) -> Polynomial | None:
    """N, with the square's own names for its indices. The indices that only N has are summed inside it."""
    square, (loops, before, after, is_traced, bound) = found.source, cofactors
    back: dict[Any, Index] = {new: old for old, new in found.renaming}
    back = back or {index: index for index in found.value.indices}
    keeps_roles = all(new in bound if old in square.bound else new == old for new, old in back.items())
    if (
        before
        or is_traced != _is_in_a_loop(square)
        or not keeps_roles
        or len(back) < len(found.value.indices)
    ):
        return None
    word = ring.alphabet.transposed(after) if found.transpose else after
    adjoint = ring.monomial(square.root.shape[::-1], Monomial(loops, word, bound.difference(back)))
    return adjoint.image(True, True, back)


def _divisors(known: Knowledge, square: Square) -> Iterator[tuple[Monomial, Word]]:
    """The terms of w T M S, each without the invertible letters at its end, and the inverse of those."""
    inverses = known.equations.inverses
    for loops, word, bound in square.left.terms:
        undo = tuple(inverses[letter] for letter in takewhile(inverses.__contains__, reversed(word)))
        divisor = Monomial(loops, word[: len(word) - len(undo)])
        if (
            not bound
            and (undo or not word)
            and known.ring.alphabet.indices_in(divisor).isdisjoint(square.bound)
        ):
            yield divisor, undo


def _quotients(
    known: Knowledge, square: Square, divisor: Monomial, undo: Word, monomial: Monomial
) -> Iterator[Polynomial]:
    """Each Nᴴ that no pattern finds, since it needs an inverse, or since w T M S has no word."""
    ring, (rows, columns) = known.ring, square.root.shape
    for string, is_loop, others in spellings(ring, monomial, joined=False):
        loops = known.sign_patterns.quotient(others, divisor.loops)
        if loops is None or is_loop != _is_in_a_loop(square):
            continue
        words = [string]
        if is_loop:
            turned = rotations(string) + rotations(ring.alphabet.transposed(string))
            words = [word for word in turned if ring.letters[word[0]].shape[0] == rows]
            if undo and (string,) == ring.alphabet.size(rows)[1]:  # n is tr I
                words.append(())
        for word in words:
            if word[: len(divisor.word)] == divisor.word:
                rest = undo + word[len(divisor.word) :]
                yield ring.monomial((columns, rows), Monomial(loops, rest, monomial.bound))
