"""The squares in which a monomial can occur."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import chain, combinations
from operator import mul

from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.monomials import Monomial, Word
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import gap, marked
from pcatheory.derivations.proofs.algebra.patterns import Known, rotations, spellings, without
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
        outer, inner = ([sign.value] if sign else [] for sign in (self.outer, self.inner))
        return reduce(mul, [*(weight.value for weight in self.weights), *outer, self.root, *inner])

    def cross(self, other: Polynomial) -> Polynomial:
        """Its value, with another matrix in the place of the second M."""
        value = self.left * other.image(transpose=True, conjugate=True)
        return reduce(Polynomial.summed, ordered(self.bound), value.trace() if self.is_traced else value)

    @cached_property
    def value(self) -> Polynomial:
        return self.cross(self.root)

    def factors(self, known: Knowledge) -> tuple[Term, Term, Term]:
        """w T, M and S. The first and the last are evidently ≥ 0."""
        rows, columns = self.root.shape
        outer = product(
            [*(weight.term(known) for weight in self.weights), _sign_term(known, self.outer, rows)]
        )
        return outer, known.term(self.root), _sign_term(known, self.inner, columns)

    def term(self, known: Knowledge) -> Term:
        """As one that is evidently ≥ 0."""
        m, body = known.term(self.root), _sign_term(known, self.inner, self.root.shape[1])
        if self.root.terms != {ONE: 1}:
            body = op.Product(op.Product(m, body) if self.inner else m, m.adjoint())
        if self.outer:
            body = op.Product(_sign_term(known, self.outer, m.shape[0]), body)
        if self.is_traced and body.shape != SCALAR:
            body = op.Trace(body)
        return summed(self.bound, product([*(weight.term(known) for weight in self.weights), body]))


def _sign_term(known: Knowledge, sign: Sign, size: Dimension) -> Term:
    return marked(gap(known.line_of(sign)), sign.transpose, sign.conjugate) if sign else op.Identity(size)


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
        if facts:
            yield from self._with_a_scalar_fact(monomial, shape, facts - 1)

    def _with_a_scalar_fact(self, monomial: Monomial, shape: Shape, facts: int) -> Iterator[Square]:
        for sign, (loops, word, _, is_traced, bound) in self.known.sign_patterns.matches(monomial):
            is_one_loop = len(sign.value.terms) == 1 and bound == monomial.bound  # `weight` finds those
            if is_traced or sign.value.shape != SCALAR or is_one_loop:
                continue
            weight, own = Square(self.ring.scalar(), True, sign), bound & sign.value.indices
            for square in self.of(Monomial(loops, word, bound - own), shape, facts):
                yield replace(square, weights=(*square.weights, weight), bound=square.bound | own)

    def _mergings(self, monomial: Monomial) -> Iterator[tuple[Monomial, frozenset[Index]]]:
        """Σᵢⱼ xᵢ xⱼᵀ is read as xᵢ xᵢᵀ is, but with the sum inside the root."""
        yield monomial, frozenset()
        bound = ordered(monomial.bound) if len(monomial.bound) <= _MOST_INDICES_TO_MERGE else []
        pairs = [(i, j) for i, j in combinations(bound, 2) if i.size == j.size]
        for chosen in (*combinations(pairs, 1), *combinations(pairs, 2)):
            if len(set(chain(*chosen))) == 2 * len(chosen):
                yield self.ring.alphabet.mapped(monomial, dict(chosen)), frozenset(j for _, j in chosen)

    def _plain(self, monomial: Monomial, shape: Shape) -> Iterator[Square]:
        """M Mᴴ in a loop, then M S Mᴴ anywhere, and then M Mᴴ as the word, which may be empty."""
        ring, is_scalar = self.ring, shape == SCALAR
        start = Square(ring.scalar(), is_scalar, bound=monomial.bound)
        if is_scalar:
            yield from self._in_loops(monomial, start)
        for sign, (others, before, after, is_traced, bound) in self.known.sign_patterns.matches(monomial):
            square = replace(start, inner=sign, bound=bound)
            if is_traced and is_scalar:
                for root, outer, left in self._outer_parts(after, others):
                    yield from self._weighted(root, sign.value.shape[0], left, replace(square, outer=outer))
            elif not is_traced and sign.value.shape != SCALAR and after == ring.adjoint(before):
                yield from self._weighted(before, shape[0], others, square)
        if (half := self._half(monomial.word)) is not None:
            yield from self._weighted(half, shape[0], monomial.loops, start)

    def _in_loops(self, monomial: Monomial, start: Square) -> Iterator[Square]:
        for string, is_loop, others in spellings(self.ring, monomial, joined=True):
            if not is_loop:
                continue
            if isinstance(size := self.ring.letter_term(string[0]), op.Size):  # n is tr I
                yield from self._weighted((), size.name, others, start)
            elif half := next(filter(None, map(self._half, rotations(string))), None):
                yield from self._weighted(half, 1, others, start)

    def _half(self, word: Word) -> Word | None:
        """M, if the word is M Mᴴ."""
        half = word[: len(word) // 2]
        return half if word == half + self.ring.adjoint(half) else None

    def _outer_parts(self, word: Word, loops: Loops) -> Iterator[tuple[Word, Sign, Loops]]:
        """The ways to write the word as Mᴴ T M, with T a term of a known fact."""
        for k in range(len(word) // 2 + 1):
            root, middle = word[len(word) - k :], word[k : len(word) - k]
            if word[:k] != self.ring.adjoint(root):
                return
            if not middle:
                yield root, None, loops
                return
            for sign in self.known.signs:
                for each in sign.value.terms:
                    is_middle = each.word == middle and not each.bound
                    if (
                        is_middle
                        and (left := self.known.sign_patterns.quotient(loops, each.loops)) is not None
                    ):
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
            signs = (sign for sign, _ in self.known.sign_patterns.matches(monomial))
            facts = (Square(self.ring.scalar(), True, sign) for sign in signs if sign.value.shape == SCALAR)
            squares = chain(facts, self._plain(monomial, SCALAR))
            self._weights[loop] = next((each for each in squares if each.value.terms == {monomial: 1}), None)
        return self._weights[loop]
