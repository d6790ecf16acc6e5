"""The squares in which a monomial can occur."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import chain, combinations, takewhile
from operator import mul
from typing import Any

from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.monomials import Monomial, Word
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import gap, marked
from pcatheory.derivations.proofs.algebra.patterns import Known, Patterns, rotations, spellings, without
from pcatheory.derivations.proofs.algebra.ring import ONE, Loops, ordered, product, summed
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, Index, Shape

Sign = Known[Inference] | None
_MOST_SCALAR_FACTS = 2
_MOST_INDICES_TO_MERGE = 4


@dataclass(frozen=True)
class Square:
    """Σ w · M S Mᴴ, or if it is traced, Σ w · tr(T M S Mᴴ).

    M is the `root`. S is `inner` and T is `outer`: each is known to be ≥ 0, or is I. The `weights` w are
    scalar squares.
    """

    root: Polynomial
    is_traced: bool
    inner: Sign = None
    outer: Sign = None
    weights: tuple["Square", ...] = ()
    bound: frozenset[Index] = frozenset()

    @cached_property
    def left(self) -> Polynomial:
        """w T M S."""
        middle = [
            each.value if isinstance(each, Known) else each
            for each in (self.outer, self.root, self.inner)
            if each
        ]
        return reduce(mul, [weight.value for weight in self.weights] + middle)

    def with_(self, other: Polynomial) -> Polynomial:
        """Its value, with another matrix in the place of the second M."""
        value = self.left * other.image(transpose=True, conjugate=True)
        return reduce(Polynomial.summed, ordered(self.bound), value.trace() if self.is_traced else value)

    @cached_property
    def value(self) -> Polynomial:
        return self.with_(self.root)

    def factors(self, known: Knowledge) -> tuple[Term, Term, Term]:
        """w T, M and S. The first and the last are evidently ≥ 0."""
        m = known.term(self.root)
        outer, inner = (
            marked(gap(known.line_of(sign)), sign.transpose, sign.conjugate) if sign else op.Identity(size)
            for sign, size in zip((self.outer, self.inner), m.shape, strict=True)
        )
        return product([*(weight.term(known) for weight in self.weights), outer]), m, inner

    def term(self, known: Knowledge) -> Term:
        """As one that is evidently ≥ 0."""
        _, m, inner = self.factors(known)
        body = (
            inner
            if self.root.terms == {ONE: 1}
            else op.Product(op.Product(m, inner) if self.inner else m, m.adjoint())
        )
        if self.outer:
            body = op.Product(replace(self, weights=()).factors(known)[0], body)
        body = op.Trace(body) if self.is_traced and body.shape != SCALAR else body
        return summed(self.bound, product([*(weight.term(known) for weight in self.weights), body]))


class Readings:
    """Finds the squares that have a given monomial among their terms."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self.ring = known, known.ring
        self._weights: dict[Word, Square | None] = {}

    def of(self, monomial: Monomial, shape: Shape, facts: int = _MOST_SCALAR_FACTS) -> Iterator[Square]:
        """`facts` is how many scalar facts such as a − b ≥ 0 may be its factors."""
        for merged, inside in self._mergings(monomial):
            for square in self._plain(merged, shape):
                if all(inside.isdisjoint(weight.value.indices) for weight in square.weights):
                    root = reduce(Polynomial.summed, ordered(inside), square.root)
                    yield replace(square, root=root, bound=square.bound - inside)
        for sign, (loops, word, _, is_traced, bound) in self.known.sign_patterns.matches(monomial):
            if (
                facts
                and not is_traced
                and sign.value.shape == SCALAR
                and (len(sign.value.terms) > 1 or bound != monomial.bound)
            ):
                weight = Square(self.ring.scalar(), True, sign)
                for square in self.of(Monomial(loops, word, bound - sign.value.indices), shape, facts - 1):
                    yield replace(
                        square,
                        weights=(*square.weights, weight),
                        bound=square.bound | bound & sign.value.indices,
                    )

    def _mergings(self, monomial: Monomial) -> Iterator[tuple[Monomial, frozenset[Index]]]:
        """Σᵢⱼ xᵢ xⱼᵀ is read as xᵢ xᵢᵀ is, but with the sum inside the root."""
        yield monomial, frozenset()
        bound = ordered(monomial.bound) if len(monomial.bound) <= _MOST_INDICES_TO_MERGE else []
        pairs = [(i, j) for i, j in combinations(bound, 2) if i.size == j.size]
        for chosen in (*combinations(pairs, 1), *combinations(pairs, 2)):
            if len(set(chain(*chosen))) == 2 * len(chosen):
                yield self.ring.alphabet.mapped(monomial, dict(chosen)), frozenset(j for _, j in chosen)

    def _plain(self, monomial: Monomial, shape: Shape) -> Iterator[Square]:
        ring, (loops, word, bound) = self.ring, monomial
        for string, is_loop, others in spellings(ring, monomial, joined=True) if shape == SCALAR else ():
            if is_loop and isinstance(size := ring.letter_term(string[0]), op.Size):  # n is tr I
                yield from self._weighted((), size.name, others, Square(ring.scalar(), True, bound=bound))
            for turned in rotations(string) if is_loop and len(string) > 1 else ():
                if turned[len(turned) // 2 :] == ring.adjoint(half := turned[: len(turned) // 2]):
                    yield from self._weighted(half, 0, others, Square(ring.scalar(), True, bound=bound))
                    break
        for sign, (others, before, after, is_traced, rest) in self.known.sign_patterns.matches(monomial):
            start = Square(ring.scalar(), shape == SCALAR, sign, bound=rest)
            if is_traced and shape == SCALAR:
                for root, outer, left in self._outer_parts(after, others):
                    yield from self._weighted(root, sign.value.shape[0], left, replace(start, outer=outer))
            elif not is_traced and sign.value.shape != SCALAR and after == ring.adjoint(before):
                yield from self._weighted(before, shape[0], others, start)
        if word[len(word) // 2 :] == ring.adjoint(word[: len(word) // 2]):
            yield from self._weighted(
                word[: len(word) // 2], shape[0], loops, Square(ring.scalar(), shape == SCALAR, bound=bound)
            )

    def _outer_parts(self, word: Word, loops: Loops) -> Iterator[tuple[Word, Sign, Loops]]:
        """The ways to write the word as Mᴴ T M, with T a term of a known fact."""
        for k in range(len(word) // 2 + 1):
            root, middle = word[len(word) - k :], word[k : len(word) - k]
            if word[:k] != self.ring.adjoint(root):
                return
            if not middle:
                yield root, None, loops
            for sign in self.known.signs if middle else ():
                for each in (each for each in sign.value.terms if each.word == middle and not each.bound):
                    if (left := self.known.sign_patterns.quotient(loops, each.loops)) is not None:
                        yield root, sign, left

    def _weighted(self, word: Word, size: Dimension, loops: Loops, square: Square) -> Iterator[Square]:
        """Each loop goes into the root if its conjugate is there too, and must otherwise be ≥ 0."""
        ring, paired, weights = self.ring, list[Word](), list[Square]()
        while loops:
            loop, loops = loops[0], loops[1:]
            [conjugate] = ring.alphabet.mapped(Monomial((loop,)), {}, conjugate=True).loops
            if conjugate in loops:
                loops = without(loops, conjugate)
                paired.append(loop)
            elif weight := self.weight(loop):
                weights.append(weight)
            else:
                return
        matrix = ring.word(word) if word else ring.monomial((size, size))
        yield replace(square, root=ring.scalar(*paired) * matrix, weights=tuple(weights))

    def weight(self, loop: Word) -> Square | None:
        """A square that is just this loop."""
        if loop not in self._weights:
            self._weights[loop], monomial = None, Monomial((loop,))
            signs = (
                Square(self.ring.scalar(), True, sign)
                for sign, _ in self.known.sign_patterns.matches(monomial)
            )
            squares = chain(
                (each for each in signs if each.inner and each.inner.value.shape == SCALAR),
                self._plain(monomial, SCALAR),
            )
            self._weights[loop] = next((each for each in squares if each.value.terms == {monomial: 1}), None)
        return self._weights[loop]

    def partners(
        self, squares: Iterable[Square], monomials: Iterable[Monomial]
    ) -> Iterator[tuple[Square, Monomial, Polynomial]]:
        """Each N for which a monomial occurs in the cross term of M and N."""
        ring, monomials = self.ring, list(monomials)
        patterns = Patterns[Square](ring, self.known.equations.reciprocals)
        for square in squares:
            patterns.add(Known(square.left, square))
            if square.is_traced and square.left.shape != SCALAR:  # a loop is kept in one direction only
                patterns.add(Known(square.left.image(transpose=True), square, transpose=True))
            for divisor, undo in self._divisors(square):
                for monomial in monomials:
                    for other in self._quotients(square, divisor, undo, monomial):
                        yield square, monomial, other
        for monomial in monomials:
            for found, (loops, before, after, is_traced, bound) in patterns.matches(monomial):
                square = found.source
                back: dict[Any, Index] = {new: old for old, new in found.renaming}
                back = back or {index: index for index in found.value.indices}
                is_kept = all(
                    new in bound if old in square.bound else new == old for new, old in back.items()
                )
                fits = not before and is_traced == (square.is_traced and square.left.shape != SCALAR)
                if fits and is_kept and len(back) == len(found.value.indices):
                    after = ring.alphabet.transposed(after) if found.transpose else after
                    other = ring.monomial(
                        square.root.shape[::-1], Monomial(loops, after, bound - back.keys())
                    )
                    yield square, monomial, other.image(True, True, back)

    def _divisors(self, square: Square) -> Iterator[tuple[Monomial, Word]]:
        """The terms of w T M S, each without the invertible letters at its end, and the inverse of those."""
        inverses = self.known.equations.inverses
        for loops, word, bound in square.left.terms:
            undo = tuple(inverses[letter] for letter in takewhile(inverses.__contains__, reversed(word)))
            if not bound and (undo or not word):
                yield Monomial(loops, word[: len(word) - len(undo)]), undo

    def _quotients(
        self, square: Square, divisor: Monomial, undo: Word, monomial: Monomial
    ) -> Iterator[Polynomial]:
        """A multiple of the identity is at the start of anything, so patterns do not find it."""
        ring, (rows, columns) = self.ring, square.root.shape
        if not ring.alphabet.indices_in(divisor).isdisjoint(square.bound):
            return
        in_loop = square.is_traced and (rows, columns) != SCALAR
        for string, is_loop, others in spellings(ring, monomial, joined=False):
            loops = self.known.sign_patterns.quotient(others, divisor.loops)
            if loops is None or is_loop != in_loop:
                continue
            if (
                is_loop and undo and not divisor.word and (string,) == ring.alphabet.size(rows)[1]
            ):  # n is tr I
                yield ring.monomial((columns, rows), Monomial(loops, undo, monomial.bound)).image(True, True)
            for word in (
                rotations(string) + rotations(ring.alphabet.transposed(string)) if is_loop else [string]
            ):
                if word[: len(divisor.word)] == divisor.word and (
                    not is_loop or ring.letters[word[0]].shape[0] == rows
                ):
                    other = Monomial(loops, undo + word[len(divisor.word) :], monomial.bound)
                    yield self.known.equations.cancelled(ring.monomial((columns, rows), other)).image(
                        True, True
                    )
