"""What follows from equations between polynomials.

Where a term of an equation e = 0 occurs in a monomial, the rest of that monomial times e is 0 too: a
consequence. A sum of consequences is 0, and nothing else is ever concluded. Rewriting uses the first
consequence that fits. Rules may overlap, as C u = a u and C v = b v do in uᵀG C v, so the search uses all.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pcatheory.derivations.proofs.polynomials import Polynomial, Terms, collected
from pcatheory.derivations.proofs.words import Alphabet, Loops, Monomial, Word, merged


@dataclass(frozen=True)
class _Pattern:
    """One term of an equation."""

    loops: Loops
    equation: Polynomial
    word: Word


class Equations:
    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.listed: list[Polynomial] = []
        self._seen: set[object] = set()
        self._by_letter: dict[int, list[_Pattern]] = {}
        self._by_loop: dict[Word, list[_Pattern]] = {}

    def add(self, equation: Polynomial) -> None:
        """That it is 0, as then are its transpose and conjugate."""
        self.listed.append(equation)
        for variant in equation.variants():
            if variant.key not in self._seen:
                self._seen |= {variant.key, (-variant).key}
                for loops, word in variant.terms:
                    if word:
                        self._by_letter.setdefault(word[0], []).append(_Pattern(loops, variant, word))
                    if variant.shape == (1, 1):
                        for loop, _ in loops:
                            self._by_loop.setdefault(loop, []).append(_Pattern(loops, variant, word))

    def rewritten(self, polynomial: Polynomial) -> Polynomial:
        """An equal polynomial, none of whose monomials one consequence can lower."""
        waiting, done = dict(polynomial.terms), {}
        while waiting:
            self.alphabet.budget.spend(2 + len(waiting) // 4)
            top = self._top(waiting)
            row = next((row for row in self._consequences(top) if self._top(row) == top), None)
            if row:
                waiting = self._without(top, waiting, row)
            else:
                done[top] = waiting.pop(top)
        return Polynomial(self.alphabet, polynomial.shape, done)

    def imply_one_of(self, goals: Sequence[Polynomial]) -> bool:
        """Whether a goal is a sum of consequences. Monomials that rewriting reaches are visited first."""
        pivots: dict[Monomial, Terms] = {}
        left = [goal.terms for goal in goals]
        waiting, visited = deque(monomial for terms in left for monomial in terms), set()
        while waiting and all(left):
            if (monomial := waiting.popleft()) in visited:
                continue
            visited.add(monomial)
            for row in self._consequences(monomial):
                (waiting.extendleft if self._top(row) == monomial else waiting.extend)(row)
                if row := self._eliminated(row, pivots):
                    pivots[self._top(row)] = row
            left = [self._eliminated(terms, pivots) for terms in left]
        return not all(left)

    def _top(self, terms: Terms) -> Monomial:
        return max(terms, key=self.alphabet.rank)

    def _without(self, monomial: Monomial, terms: Terms, row: Terms) -> Terms:
        ratio = terms[monomial] / row[monomial]
        self.alphabet.budget.spend(3 + (len(terms) + 2 * len(row)) * (1 + ratio.height_bits() // 500))
        return collected([*terms.items(), *((other, -ratio * c) for other, c in row.items())])

    def _eliminated(self, terms: Terms, pivots: dict[Monomial, Terms]) -> Terms:
        self.alphabet.budget.spend(1 + len(terms) // 2)
        while terms and (top := self._top(terms)) in pivots:
            terms = self._without(top, terms, pivots[top])
        return terms

    def _consequences(self, monomial: Monomial) -> Iterator[Terms]:
        loops, word = monomial
        self.alphabet.budget.spend(5 + len(word) + sum(len(loop) for loop, _ in loops))
        for start in range(len(word)):
            for pattern, others in self._matches(word[start:], loops):
                before, after = word[:start], word[start + len(pattern.word) :]
                yield from self._row(pattern, others, before, after)
        for loop, power in loops:
            for pattern in self._by_loop.get(loop, ()):
                if (quotient := self._quotient(loops, pattern.loops)) is not None:
                    yield from self._row(pattern, quotient, word, ())
            if power <= 0:
                continue
            for start in range(len(loop)):
                rotated = loop[start:] + loop[:start]
                for pattern, others in self._matches(rotated, merged(loops, [(loop, -1)])):
                    yield from self._row(pattern, others, word, rotated[len(pattern.word) :], in_loop=True)

    def _matches(self, word: Word, loops: Loops) -> Iterator[tuple[_Pattern, Loops]]:
        for pattern in self._by_letter.get(word[0], ()):
            self.alphabet.budget.spend(1)
            starts = word[: len(pattern.word)] == pattern.word
            if starts and (others := self._quotient(loops, pattern.loops)) is not None:
                yield pattern, others

    def _quotient(self, loops: Loops, divisor: Loops) -> Loops | None:
        """None if it would divide by what may be 0."""
        self.alphabet.budget.spend(4)
        quotient = merged(loops, ((loop, -power) for loop, power in divisor))
        return (
            quotient if all(power > 0 or loop in self.alphabet.nonzero for loop, power in quotient) else None
        )

    def _row(
        self, pattern: _Pattern, others: Loops, before: Word, after: Word, *, in_loop: bool = False
    ) -> Iterator[Terms]:
        """others · before · e · after, or in a loop others · before · tr(e · after), unless that is 0."""
        alphabet, parts = self.alphabet, []
        alphabet.budget.spend(len(pattern.equation.terms) * (12 + len(before) + len(after)))
        for (loops, word), coefficient in pattern.equation.terms.items():
            if in_loop:
                (count, inner), rest = alphabet.trace(word + after, pattern.equation.shape[0]), before
            else:
                count, inner, rest = alphabet.tidy(before + word + after)
            parts.append(((merged(others, loops, inner), rest), coefficient * count))
        if row := collected(parts):
            yield row
