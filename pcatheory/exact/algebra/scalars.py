"""Exact scalars, in a form where equal numbers look equal.

A rational is FLINT's `fmpq`. Anything else is a `Number`: a polynomial in some generators, over a
polynomial in those of them that are free. A generator is free, like a symbol, or has one relation, like
i² = −1, which keeps its powers low. No simplifier is needed, since 0 is always the zero polynomial.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import count
from math import log10
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mpoly_ctx

from pcatheory.exact import limits

Scalar: TypeAlias = Any  # an fmpq or a Number, and where a signature says so, a Deferred

_serial = count()
_FEW_TERMS = 30


class Generator:
    """Free, unless a subclass gives it a `degree` and says what its `power` of that degree equals.

    `below` holds the generators that it is made from, and its `rank` is later than any of theirs.
    `name` is what sympy calls it, or None if it is to be written in terms of those below.
    """

    degree = 0
    is_constant = False
    name: Any = None

    def __init__(self, *made_from: Scalar) -> None:
        below = {generator for scalar in made_from for generator in generators_of(scalar)}
        self.below: frozenset[Generator] = closure(below)
        depth = 1 + max((generator.rank[0] for generator in below), default=0)
        self.rank: tuple[int, int] = (depth, next(_serial))

    def __getstate__(self) -> dict[str, Any]:
        """Without the cached scalars that refer back to this generator."""
        return {name: value for name, value in vars(self).items() if name not in ("scalar", "power")}

    @cached_property
    def scalar(self) -> "Number":
        ring = ring_of(self.below | {self})
        return Number(ring, ring.context.gen(0), ring.one)

    @property
    def power(self) -> Scalar:
        raise NotImplementedError

    def invert(self, number: "Number") -> Scalar:
        """1/number, where this is the latest of its generators that have a relation."""
        raise NotImplementedError

    def ball(self) -> Any:
        """A ball around a constant's value, at the working precision."""
        raise NotImplementedError


class Ring:
    """Polynomials in some generators. Each comes before those that its relation mentions."""

    def __init__(self, generators: frozenset[Generator]) -> None:
        self.generators = tuple(latest_first(generators))
        self.places = {generator: place for place, generator in enumerate(self.generators)}
        self.context = fmpq_mpoly_ctx.get(("g", len(generators)), "lex")
        self.one = self.context.constant(1)
        self.is_constant = all(generator.is_constant for generator in generators)
        self._bound = [(place, g.degree) for place, g in enumerate(self.generators) if g.degree]
        self._relations: dict[int, tuple[Any, Any]] = {}

    def __reduce__(self) -> Any:
        return ring_of, (frozenset(self.generators),)

    def parts(self, scalar: Scalar) -> tuple[Any, Any]:
        """A scalar's numerator and denominator, as polynomials of this ring."""
        if not isinstance(scalar, Number):
            return self.context.constant(scalar), self.one
        if scalar.ring is self:
            return scalar.top, scalar.bottom
        top = self._adopt(scalar.top, scalar.ring)
        return top, self.one if scalar.bottom.is_one() else self._adopt(scalar.bottom, scalar.ring)

    def _adopt(self, polynomial: Any, source: "Ring") -> Any:
        """A polynomial of another ring, in which only generators of this one occur."""
        mapping = {k: self.places[g] for g, k in source.places.items() if g in self.places}
        if source.context is not self.context:
            return polynomial.project_to_context(self.context, mapping)
        # Between rings of one size FLINT ignores a mapping.
        return polynomial.compose(*(self.context.gen(mapping.get(k, k)) for k in source.places.values()))

    def fraction(self, top: Any, bottom: Any = None) -> Scalar:
        """top/bottom in normal form: with low powers, in lowest terms, and an fmpq if it is rational."""
        bottom = self.one if bottom is None else bottom
        if len(top) > _FEW_TERMS and not self.is_constant:
            weight = 1 if bottom.is_one() else limits.WEIGHT_OF_A_DENOMINATOR
            limits.count_digits(weight * (_digits(top) + _digits(bottom)))
        degrees = top.degrees()
        for place, degree in self._bound:
            if degrees[place] >= degree:
                relation, leading = self._relation(place)
                if not leading.is_one():  # pseudo-division
                    scale = leading ** int(degrees[place] - degree + 1)
                    top, bottom = top * scale, bottom * scale
                top = top % relation
                degrees = top.degrees()
        if not bottom.is_one():
            common = top.gcd(bottom)
            common *= bottom.leading_coefficient() / common.leading_coefficient()
            top, bottom = top / common, bottom / common
        if top.is_constant() and bottom.is_one():
            return top.leading_coefficient() if top else fmpq(0)
        return Number(self, top, bottom)

    def _relation(self, place: int) -> tuple[Any, Any]:
        if place not in self._relations:
            generator = self.generators[place]
            top, bottom = self.parts(generator.power)
            self._relations[place] = bottom * self.context.gen(place) ** generator.degree - top, bottom
        return self._relations[place]


@lru_cache(maxsize=512)
def ring_of(generators: frozenset[Generator]) -> Ring:
    return Ring(generators)


def common_ring(scalars: Iterable[Scalar]) -> Ring:
    rings = {scalar.ring for scalar in scalars if isinstance(scalar, Number)}
    if len(rings) == 1:
        return rings.pop()
    return ring_of(frozenset(generator for ring in rings for generator in ring.generators))


class Number:
    """A scalar with a generator in it, `top`/`bottom`. It is never the zero polynomial."""

    __slots__ = ("bottom", "ring", "top")

    def __init__(self, ring: Ring, top: Any, bottom: Any) -> None:
        self.ring, self.top, self.bottom = ring, top, bottom

    def __reduce__(self) -> Any:
        return _unpickle, (self.ring, self.top.to_dict(), self.bottom.to_dict())

    def __add__(self, other: Scalar) -> Scalar:
        if isinstance(other, int | fmpq):
            return self.ring.fraction(self.top + self.bottom * other, self.bottom) if other else self
        if not isinstance(other, Number):
            return NotImplemented
        ring = self.ring if self.ring is other.ring else common_ring((self, other))
        (a, b), (c, d) = ring.parts(self), ring.parts(other)
        if b == d:
            return ring.fraction(a + c, b)
        return ring.fraction(_times(a, d, ring) + _times(c, b, ring), _times(b, d, ring))

    def __mul__(self, other: Scalar) -> Scalar:
        if isinstance(other, int | fmpq):
            return Number(self.ring, self.top * other, self.bottom) if other else fmpq(0)
        if not isinstance(other, Number):
            return NotImplemented
        ring = self.ring if self.ring is other.ring else common_ring((self, other))
        (a, b), (c, d) = ring.parts(self), ring.parts(other)
        return ring.fraction(_times(a, c, ring), b if d.is_one() else _times(b, d, ring))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Scalar:
        return Number(self.ring, -self.top, self.bottom)

    def __sub__(self, other: Scalar) -> Scalar:
        return self + -other

    def __rsub__(self, other: Scalar) -> Scalar:
        return -self + other

    def __truediv__(self, other: Scalar) -> Scalar:
        return self * (fmpq(1) / other)

    def __rtruediv__(self, other: Scalar) -> Scalar:
        for generator in generators_of(self):
            if generator.degree:  # only free generators may stand in a denominator
                return generator.invert(self) * other
        return self.ring.fraction(self.bottom, self.top) * other

    def __pow__(self, exponent: int) -> Scalar:
        if exponent < 0:
            return (1 / self) ** -exponent
        return self * self ** (exponent - 1) if exponent else fmpq(1)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Number) or hash(self) != hash(other):
            return False
        ring = common_ring((self, other))
        return ring.parts(self) == ring.parts(other)

    def __hash__(self) -> int:
        return hash((len(self.top), len(self.bottom)))

    def __str__(self) -> str:
        """In FLINT's names for the generators. It tells values apart, but is not for a reader."""
        return f"{self.top}/{self.bottom}"


def _times(a: Any, b: Any, ring: Ring) -> Any:
    if not ring.is_constant and min(len(a), len(b)) > 1:
        what = "the number of terms in one product"
        limits.require(len(a) * len(b), limits.MOST_TERM_PRODUCTS, what, limits.FEWER_SYMBOLS)
    return a * b


def _digits(polynomial: Any) -> float:
    """About how many it has, going by its middle term. A term costs no less than 20 digits do."""
    return float(
        len(polynomial) * (20 + polynomial.coefficient(len(polynomial) // 2).height_bits() * log10(2))
    )


def _unpickle(ring: Ring, top: dict[Any, Any], bottom: dict[Any, Any]) -> Number:
    return Number(ring, ring.context.from_dict(top), ring.context.from_dict(bottom))


def generators_of(scalar: Scalar) -> list[Generator]:
    """Those that occur in it, the latest first."""
    if not isinstance(scalar, Number):
        return []
    degrees = zip(scalar.ring.generators, scalar.top.degrees(), scalar.bottom.degrees(), strict=True)
    return [generator for generator, above, below in degrees if above > 0 or below > 0]


def closure(generators: Iterable[Generator]) -> frozenset[Generator]:
    """These, and all that they are made from."""
    return frozenset(g for generator in generators for g in (generator, *generator.below))


def latest_first(generators: Iterable[Generator]) -> list[Generator]:
    """Each before those that it is made from."""
    return sorted(generators, key=lambda generator: generator.rank, reverse=True)


def generators_in(scalars: Iterable[Scalar]) -> frozenset[Generator]:
    """Those of the field in which these scalars lie."""
    return closure(generator for scalar in scalars for generator in generators_of(scalar))


def is_constant(scalar: Scalar) -> bool:
    """Whether it has no symbol in it."""
    return all(generator.is_constant for generator in generators_of(scalar))


def coefficients(scalar: Scalar, generator: Generator) -> list[Scalar]:
    """The scalar as a polynomial in one generator, from the constant term up."""
    if not isinstance(scalar, Number) or (place := scalar.ring.places.get(generator)) is None:
        return [scalar]
    terms: list[dict[Any, Any]] = [{} for _ in range(scalar.top.degrees()[place] + 1)]
    for powers, coefficient in scalar.top.terms():
        terms[powers[place]][(*powers[:place], 0, *powers[place + 1 :])] = coefficient
    ring = ring_of(closure(g for g in generators_of(scalar) if g is not generator))
    parts = (Number(scalar.ring, scalar.ring.context.from_dict(part), scalar.bottom) for part in terms)
    return [ring.fraction(*ring.parts(part)) for part in parts]


def evaluate(polynomial: Iterable[Scalar], point: Scalar) -> Scalar:
    """Horner's rule. Polynomials are lists of coefficients, from the constant term up."""
    value = fmpq(0)
    for coefficient in reversed(list(polynomial)):
        value = value * point + coefficient
    return value
