"""Inverses, roots, exponentials and determinants of polynomials.

Each is simplified where that is always right, and is otherwise a new letter with an equation. Forming one
records that it exists, so an `Algebra` serves one step only.
"""

from collections.abc import Callable
from functools import reduce
from operator import mul
from typing import Any

from flint import fmpq, fmpz

from pcatheory.derivations.limits import PROOF_WORK, Budget, OutOfReachError
from pcatheory.derivations.proofs.equations import Equations
from pcatheory.derivations.proofs.polynomials import Polynomial
from pcatheory.derivations.proofs.words import Alphabet, Loops, Word
from pcatheory.derivations.terms.shapes import (
    SCALAR,
    Dimension,
    Shape,
)


class Algebra:
    """`inverted` lists polynomials with their inverses."""

    def __init__(self) -> None:
        self.alphabet = Alphabet(Budget(PROOF_WORK))
        self.equations = Equations(self.alphabet)
        self.inverted: list[tuple[Polynomial, Polynomial]] = []
        self.has_determinants = False
        self._named: dict[Any, Polynomial] = {}

    def monomial(
        self, shape: Shape = SCALAR, word: Word = (), loops: Loops = (), factor: Any = 1
    ) -> Polynomial:
        return Polynomial.of(self.alphabet, shape, word, loops, factor)

    def size(self, size: Dimension) -> Polynomial:
        return self.monomial((size, size)).trace()

    def letter(self, shape: Shape, weight: int = 0, **symmetries: bool) -> Polynomial:
        first = self.alphabet.add(shape, weight, **symmetries)
        if not symmetries.get("diagonal"):
            return self.monomial(shape, (first,))
        for new in range(first, len(self.alphabet.letters)):  # diagonal matrices commute
            for old, known in enumerate(self.alphabet.letters[:new]):
                if known.is_diagonal and known.shape == shape:
                    self.equations.add(self.monomial(shape, (new, old)) - self.monomial(shape, (old, new)))
        return self.monomial(shape, (first,))

    def mark_positive(self, scalar: Polynomial) -> None:
        """Of a scalar that is one loop."""
        self.alphabet.mark_positive(scalar.leading[0][0][0])

    def unknown(self, key: Any, shape: Shape, *, real: bool) -> Polynomial:
        """A letter of which nothing is known, except that equal keys give the same one."""
        if key not in self._named:
            self._named[key] = self.letter(shape, real=real)
        return self._named[key]

    def inverse(self, value: Polynomial) -> Polynomial:
        return self.inverse_as_written(self.equations.rewritten(value))

    def inverse_as_written(self, value: Polynomial) -> Polynomial:
        """A product of square matrices has an inverse only if each factor has one."""
        if not value.terms:
            raise OutOfReachError
        (loops, word), shape = value.leading, value.shape
        scale = self.monomial(factor=1 / value.terms[loops, word])
        if len(value.terms) > 1:
            return self._inverse_letter(value * scale) * scale
        for loop, _ in loops:
            if len(loop) > 1 and loop not in self.alphabet.nonzero:
                self.inverted.append((self.monomial(loops=((loop, 1),)), self.monomial(loops=((loop, -1),))))
            self.alphabet.nonzero |= {loop, self.alphabet.least_rotation(self.alphabet.conjugated(loop))}
        scalar = scale * self.monomial(shape, (), tuple((loop, -power) for loop, power in loops))
        return reduce(mul, map(self._inverse_letter, self._square_factors(word, shape)[::-1]), scalar)

    def sqrt(self, value: Polynomial) -> Polynomial:
        """The root that is ≥ 0. Only a factor that is known to be positive is taken out of it."""
        value = self.equations.rewritten(value)
        if not value.terms:
            return value
        outside = self.monomial()
        for loop, _ in value.leading[0]:
            if loop in self.alphabet.positive:
                power = min(dict(loops).get(loop, 0) for loops, _ in value.terms)
                self.mark_positive(root := self._root_letter(factor := self.monomial(loops=((loop, 1),))))
                outside, value = outside * self.power(root, power), value * self.power(factor, -power)
        scale = abs(value.terms[value.leading])
        value = value * (1 / scale)
        rest = value if value.key == self.monomial(value.shape).key else self._root_letter(value)
        return outside * self._rational_root(scale) * rest

    def exp(self, value: Polynomial) -> Polynomial:
        """Of a real scalar. A sum is split only if each of its terms is real."""
        parts = [
            (self.monomial(loops=loops), c) for (loops, _), c in self.equations.rewritten(value).terms.items()
        ]
        if any(part.key != part.conjugate().key for part, _ in parts):
            parts = [(value, fmpq(1))]
        result = self.monomial()
        for part, c in parts:
            fraction = self._exponential(part * fmpq(1, c.q))
            self.equations.add(fraction ** int(c.q) - self._exponential(part))
            result *= self.power(fraction, int(c.p))
        return result

    def det(self, value: Polynomial) -> Polynomial:
        return self.det_as_written(self.equations.rewritten(value))

    def det_as_written(self, value: Polynomial) -> Polynomial:
        if value.shape == SCALAR or not value.terms:
            return value.trace()
        self.has_determinants = True
        (loops, word), size = value.leading, self.size(value.shape[0])
        c = value.terms[loops, word]
        if len(value.terms) > 1:
            return self.raised(self.monomial(factor=c), size) * self._function("det", value * (1 / c), SCALAR)
        factors = [
            self._function("det", factor, SCALAR) for factor in self._square_factors(word, value.shape)
        ]
        return reduce(mul, factors, self.raised(self.monomial(loops=loops, factor=c), size))

    def power(self, value: Polynomial, exponent: int) -> Polynomial:
        return (self.inverse(value) if exponent < 0 else value) ** abs(exponent)

    def raised(self, base: Polynomial, exponent: Polynomial) -> Polynomial:
        """To an integer, which may be made of dimensions."""
        if exponent.terms.keys() <= {((), ())}:
            return self.power(base, int(sum(exponent.terms.values())))
        if base.key == self.monomial(base.shape).key:
            return base
        return self.unknown(
            ("power", base.key, exponent.key), base.shape, real=base.key == base.conjugate().key
        )

    def _square_factors(self, word: Word, shape: Shape) -> list[Polynomial]:
        return [self.monomial(shape, piece) for piece in self.alphabet.pieces(word, shape[0]) if piece]

    def _inverse_letter(self, value: Polynomial) -> Polynomial:
        word = value.leading[1]
        is_letter = len(word) == 1 and value.key == self.monomial(value.shape, word).key
        if is_letter and word[0] in self.alphabet.inverses:
            return self.monomial(value.shape, (self.alphabet.inverses[word[0]],))

        def define(inverse: Polynomial) -> None:
            self.inverted += {
                a.key: (a, b) for a, b in zip(value.variants(), inverse.variants(), strict=True)
            }.values()
            if is_letter:
                self.alphabet.pair(word[0], inverse.leading[1][0])
            elif value.shape != SCALAR:
                self.equations.add(value * inverse - value**0)
                self.equations.add(inverse * value - value**0)

        return self._function("inverse", value, value.shape, define)

    def _root_letter(self, value: Polynomial) -> Polynomial:
        return self._function(
            "sqrt", value, value.shape, lambda root: self.equations.add(root * root - value)
        )

    def _rational_root(self, number: Any) -> Polynomial:
        whole = fmpz(number.p * number.q)
        root = self.monomial(factor=fmpq(1, number.q))
        for prime, power in whole.factor() if whole < 10**18 else [(whole, 1)]:
            root *= fmpq(prime) ** (power // 2)
            if power % 2:
                self.mark_positive(surd := self._root_letter(self.monomial(factor=prime)))
                root *= surd
        return root

    def _exponential(self, value: Polynomial) -> Polynomial:
        return self._function("exp", value, SCALAR, self.mark_positive)

    def _function(
        self, name: str, value: Polynomial, shape: Shape, define: Callable[[Polynomial], None] | None = None
    ) -> Polynomial:
        """The letter for f(value), where f commutes with transposing and with conjugating."""
        if (name, value.key) not in self._named:
            keys, letters = [variant.key for variant in value.variants()], self.alphabet.letters
            letter = self.letter(
                shape,
                1 + self.alphabet.rank(value.leading)[0],
                symmetric=keys[0] == keys[1],
                real=keys[0] == keys[2],
                hermitian=keys[0] == keys[3] or name in ("sqrt", "exp"),
                diagonal=shape != SCALAR
                and all(letters[k].is_diagonal for _, word in value.terms for k in word),
            )
            for key, variant in zip(keys, letter.variants(), strict=True):
                self._named.setdefault((name, key), variant)
            if define:
                define(letter)
        return self._named[name, value.key]
