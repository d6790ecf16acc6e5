"""Signs of exact scalars. With symbols, a sign follows from what is assumed, or is refused."""

from collections.abc import Callable
from contextlib import suppress
from math import prod
from typing import Any

import sympy
from flint import fmpq

from pcatheory._support.errors import PCAError, TooLargeError, UndecidedError
from pcatheory.exact.algebra.balls import BITS, ball_sign, working_precision
from pcatheory.exact.algebra.deferred import Deferred, normal_form
from pcatheory.exact.algebra.factorization import affordable_factors
from pcatheory.exact.algebra.generators import Free, SquareRoot
from pcatheory.exact.algebra.scalars import (
    Generator,
    Number,
    Scalar,
    closure,
    coefficients,
    generators_in,
    generators_of,
    is_constant,
)
from pcatheory.exact.output.expressions import expression, symmetrized
from pcatheory.exact.signs.inequalities import Budget, Fact, refutes

# A constant such as π enters the search for a proof through two rational bounds, with this many bits.
_BOUND_BITS = 32
# A hasty search is cut short. Its bounds are looser too, since close ones slow the linear program down.
_HASTY_BOUND_BITS = 20
_HASTY_TERMS = 80_000
# That p ≠ 0 enters it as p² > 0. The square of a longer p would be too long for the search to use.
_MOST_TERMS_TO_SQUARE = 10


class Facts:
    """What is `given`, and what the answer has turned out to need: `nonnegative` and `nonzero` polynomials.

    A polynomial that is not identically 0 is taken to be non-zero, which is true almost everywhere, and is
    written down. What is `implied`, such as a minor of S being ≥ 0, may be used but need not be listed.
    Once the conditions are `settled`, nothing more may be added to them.
    """

    def __init__(self, *, hasty: bool = False) -> None:
        self.given: list[Fact] = []
        self.implied: list[Fact] = []
        self.nonnegative: list[Scalar] = []
        self.nonzero: list[Scalar] = []
        self.settled = False
        self._budget = Budget(_HASTY_TERMS) if hasty else Budget()
        self._bound_bits = _HASTY_BOUND_BITS if hasty else _BOUND_BITS
        self._signs: dict[Number, int] = {}

    def sign(self, real: Scalar) -> int:
        if isinstance(real, Number) and not is_constant(real):
            sign = self.weak_sign(real)
            self.require_nonzero(real)
            return sign
        return self.weak_sign(real)

    def weak_sign(self, real: Scalar) -> int:
        """s with s·real ≥ 0 wherever the facts hold. It is 0 only for what is identically 0."""
        if isinstance(real, Deferred):
            return ball_sign(real, BITS[:3]) or self.weak_sign(symmetrized(normal_form(real)))
        if not isinstance(real, Number):
            if real == 0:
                return 0
            return 1 if real > 0 else -1
        if is_constant(real):
            return self._constant_sign(real)
        if real not in self._signs:
            content, factors = _factors(real)
            try:
                signs = [self._factor_sign(part) for part, power in factors if power % 2]
                self._signs[real] = self.weak_sign(content) * prod(signs)
            except UndecidedError:
                is_product = sum(power for _, power in factors) > 1
                if not (is_product and (sign := self._sign_by(self.proves, _cleared(real)))):
                    raise
                self._signs[real] = sign
        return self._signs[real]

    def _constant_sign(self, real: Number) -> int:
        if sign := ball_sign(real, BITS[:2]):
            return sign
        if isinstance(root := generators_of(real)[0], SquareRoot):
            return self._surd_sign(real, root)
        if sign := ball_sign(real):
            return sign
        raise PCAError(f"two numbers agree to {BITS[-1]} bits, and whether they are equal cannot be decided.")

    def _factor_sign(self, part: Scalar) -> int:
        if is_constant(part):
            return self.weak_sign(part)
        if sign := self._sign_by(self._is_plain, part):
            return sign
        root = next((g for g in generators_of(part) if isinstance(g, SquareRoot) and g.positive), None)
        if root:  # taking it apart is far cheaper than a search
            try:
                return self._surd_sign(part, root)
            except (UndecidedError, TooLargeError):
                if sign := self._sign_by(self._follows, part):
                    return sign
                raise
        if sign := self._sign_by(self._follows, part):
            return sign
        shown = expression(part)
        raise UndecidedError(
            f"the sign of {shown} cannot be decided, and the answer depends on it, as the kind and the "
            "order of an eigenvalue do. Declare it, or give pca "
            f"assume=[{shown} > 0] or assume=[{shown} < 0]."
        )

    def _surd_sign(self, real: Number, root: SquareRoot) -> int:
        """A + B√r has the sign of both terms, or else of the one with the larger square."""
        a, b = coefficients(real, root)
        with suppress(UndecidedError):
            if (sign := self.weak_sign(b)) != -self.weak_sign(a):
                return sign or self.weak_sign(a)
        if not (larger := self.weak_sign(a * a - b * b * root.power)):
            return (self.weak_sign(a) + self.weak_sign(b)) // 2
        return self.weak_sign(a if larger > 0 else b)

    def _sign_by(self, method: Callable[[Fact], bool], polynomial: Scalar) -> int:
        return next((sign for sign in (1, -1) if method(Fact(sign * polynomial, False))), 0)

    def _known(self, about: Scalar, *, chained: bool = False) -> list[Fact]:
        """The facts that share a generator with a polynomial. If `chained`, also those linked to them."""
        every = [*self.given, *self.implied, *(Fact(part, part in self.nonzero) for part in self.nonnegative)]
        every += [Fact(part * part, True) for part in self.nonzero if len(part.top) <= _MOST_TERMS_TO_SQUARE]
        generators = closure(generators_of(about))
        while True:
            facts = [fact for fact in every if generators.intersection(generators_of(fact.polynomial))]
            before, generators = generators, generators | generators_in(fact.polynomial for fact in facts)
            if not chained or generators == before:
                break
        for generator in sorted(generators, key=lambda g: g.rank):
            facts += _facts_about(generator, self._bound_bits)
        return facts

    def _is_plain(self, claim: Fact) -> bool:
        """It is a known fact, or each of its terms is plainly ≥ 0."""
        number, known = claim.polynomial, self._known(claim.polynomial)
        if any(fact.polynomial == number and (fact.strict or not claim.strict) for fact in known):
            return True
        # For each generator, the fact that it is ≥ 0 or > 0, if that is known.
        bounds = [next((f for f in known if f.polynomial == g.scalar), None) for g in number.ring.generators]
        has_positive_term = False
        for powers, coefficient in number.top.terms():
            factors = [(bound, power) for bound, power in zip(bounds, powers, strict=True) if power]
            if coefficient <= 0 or any(bound is None and power % 2 for bound, power in factors):
                return False
            if all(bound is not None and bound.strict for bound, _ in factors):
                has_positive_term = True
        return has_positive_term or not claim.strict

    def _follows(self, claim: Fact) -> bool:
        denial = Fact(-claim.polynomial, not claim.strict)
        # p > t may follow from p > q, q > r and r > t. For a higher degree, so many facts swamp the search.
        known = self._known(claim.polynomial, chained=claim.polynomial.top.total_degree() == 1)
        return refutes([denial, *known], claim.polynomial, self._budget)

    def proves(self, claim: Fact) -> bool:
        if is_constant(claim.polynomial):
            sign = self.weak_sign(claim.polynomial)
            return sign > 0 if claim.strict else sign >= 0
        return self._is_plain(claim) or self._follows(claim)

    def simplified(self, real: Scalar) -> Scalar:
        """A polynomial of the same sign, without the factors that are plainly positive or negative."""
        if not isinstance(real, Number):
            return real
        content, factors = _factors(real)
        rest = fmpq(self.weak_sign(content))
        for part, power in factors:
            if is_constant(part):
                rest *= self.weak_sign(part) ** power
            else:
                rest *= next((s for s in (1, -1) if self._is_plain(Fact(s * part, True))), part) ** power
        return rest

    def square_factor(self, real: Scalar) -> Scalar:
        """Some w ≥ 0 whose square divides it, so that √real can be written as w times a simpler root."""
        found = fmpq(1)
        if is_constant(real):
            return found
        for part, power in affordable_factors(real.top)[1]:
            with suppress(UndecidedError):
                half = real.ring.fraction(part ** (power // 2))
                found *= half * self.weak_sign(half)
        return found

    def require_nonzero(self, real: Scalar) -> None:
        if not isinstance(real, Number):
            return
        for part, _ in _factors(real)[1]:
            if is_constant(part) or part in self.nonzero or self.is_nonzero(part, self._is_plain):
                continue
            if norm := _norm(part):
                self.require_nonzero(norm)  # it says a little more, and has no square root in it
            elif not self.settled:
                self.nonzero.append(part)
            elif not self.is_nonzero(part, self.proves):
                raise UndecidedError(
                    f"this depends on whether {expression(part)} is 0. Assume that it is not."
                )

    def is_plainly_nonzero(self, real: Scalar) -> bool:
        parts = _factors(real)[1] if isinstance(real, Number) else []
        return all(is_constant(part) or self.is_nonzero(part, self._is_plain) for part, _ in parts)

    def is_nonzero(self, part: Scalar, method: Any) -> bool:
        return bool(method(Fact(part, True)) or method(Fact(-part, True)) or method(Fact(part * part, True)))


def _factors(real: Number) -> tuple[Any, list[tuple[Scalar, int]]]:
    """A rational, and the irreducible factors above and below the line alike."""
    (above, top), (below, bottom) = affordable_factors(real.top), affordable_factors(real.bottom)
    return above * below, [(real.ring.fraction(part), power) for part, power in (*top, *bottom)]


def _norm(polynomial: Scalar) -> Scalar:
    """A² − B²r, for A + B√r with a symbol in r. It is 0 if there is no such root, or the root has a name."""
    roots = [g for g in generators_of(polynomial) if isinstance(g, SquareRoot) and not g.is_constant]
    if not roots or roots[0].name is not None:
        return fmpq(0)
    a, b = coefficients(polynomial, roots[0])
    return a * a - b * b * roots[0].power


def _cleared(real: Number) -> Scalar:
    return real.ring.fraction(real.top * real.bottom)


def _facts_about(generator: Generator, bits: int) -> list[Fact]:
    value = generator.scalar
    if generator.is_constant:
        with working_precision(bits):
            around = generator.ball().real
            lower, upper = around.lower().fmpq(), around.upper().fmpq()
        facts = [Fact(value - lower, False), Fact(upper - value, False)]
        if lower > 0:
            facts.append(Fact(value, True))
        return facts
    if isinstance(generator, SquareRoot):
        facts = [Fact(_cleared(generator.power), False)]
        if isinstance(generator.name, sympy.cosh):
            [sinh] = (g.scalar for g in generator.below)
            facts += [Fact(value - 1, False), *(Fact(value + sign * sinh, True) for sign in (0, 1, -1))]
        elif generator.positive:
            facts.append(Fact(value, False))
        return facts
    if isinstance(generator, Free):
        return _declared_facts(value, generator.name)
    return []


def _declared_facts(value: Scalar, symbol: Any) -> list[Fact]:
    """What follows from how a symbol was declared to sympy, as by `positive=True`."""
    is_nonzero = symbol.is_zero is False  # sympy says None where it does not know
    if isinstance(symbol, sympy.exp) and symbol.exp.is_positive:
        return [Fact(value, True), Fact(value - 1, True)]
    if symbol.is_nonnegative:
        return [Fact(value, is_nonzero)]
    if symbol.is_nonpositive:
        return [Fact(-value, is_nonzero)]
    return [Fact(value * value, True)] if is_nonzero else []
