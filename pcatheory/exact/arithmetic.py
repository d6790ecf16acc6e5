"""Exact scalars, as an arithmetic for the algorithm in `core`."""

from collections.abc import Sequence
from functools import cmp_to_key
from typing import Any

import numpy as np
import sympy
from flint import fmpq

from pcatheory._support.containers import Array, each
from pcatheory._support.errors import PCAError
from pcatheory.exact import size_checks
from pcatheory.exact.algebra import deferred
from pcatheory.exact.algebra.balls import BITS, ball, ball_sign, working_precision
from pcatheory.exact.algebra.deferred import Deferred, normal_form
from pcatheory.exact.algebra.scalars import Scalar
from pcatheory.exact.field import Field
from pcatheory.exact.output import formulas
from pcatheory.exact.output.expressions import expression


class ExactArithmetic:
    """Each call of the layer makes its own, since it gathers that call's surds, symbols and conditions."""

    def __init__(self) -> None:
        self.field = Field()
        self.facts = self.field.facts
        self.has_symbols = False

    @property
    def caveat(self) -> str:
        return " That holds for all but special values of the symbols." if self.has_symbols else ""

    @property
    def is_decidable(self) -> bool:
        return self.field.flaw is None

    def require_decidable(self) -> None:
        """Refuse to go on if an entry was read with which 0 could no longer be recognized."""
        if self.field.flaw:
            raise PCAError(self.field.flaw)

    def show(self, scalars: Any) -> Any:
        if not isinstance(scalars, np.ndarray):
            scalar = normal_form(scalars)
            self.field.remember(scalar)
            return expression(scalar)
        size_checks.check_result(scalars)
        entries = [self.show(scalar) for scalar in scalars.flat]
        return tuple(entries) if scalars.ndim == 1 else sympy.ImmutableMatrix(*scalars.shape, entries)

    def text(self, scalar: Scalar) -> str:
        return formulas.brief(scalar)

    def conjugate(self, scalars: Array) -> Array:
        if set(map(type, scalars.flat)) <= {fmpq}:
            return scalars.copy()
        return each(deferred.conjugate, scalars)

    def real(self, scalars: Array) -> Array:
        return each(deferred.real_part, scalars)

    def signs(self, reals: Array) -> Array:
        return np.array([self.facts.sign(real) for real in reals], int)

    def negligible(self, scalars: Array, scale: Any) -> Array:
        return each(_is_zero, scalars).astype(bool)

    def phase(self, scalar: Scalar) -> Scalar:
        if self.has_symbols or not deferred.is_real(scalar):
            return scalar
        return self.facts.sign(scalar)

    def make_positive(self, vectors: Array, places: Array) -> Array:
        leads = vectors[places, np.arange(len(places))]
        if self.has_symbols:
            return np.asarray(vectors * (1 / leads))
        return np.asarray(vectors * self.conjugate(each(self.phase, leads)))

    def descending(self, reals: Sequence[Scalar]) -> list[int]:
        key: Any = cmp_to_key(lambda a, b: self.facts.sign(b - a))
        return sorted(range(len(reals)), key=lambda place: key(reals[place]))

    def largest(self, vectors: Array, weights: Array | None = None) -> Array:
        if self.has_symbols:
            return np.array([*map(self.pivot, vectors.T)])
        sizes = vectors if weights is None else weights[:, None] * vectors * self.conjugate(vectors)
        return np.array([*map(self._largest, sizes.T)])

    def _largest(self, scalars: Array) -> int:
        """Balls rule out most. Those that they cannot tell apart are compared exactly."""
        for bits in BITS[:2]:
            with working_precision(bits):
                sizes = [abs(ball(scalar)) for scalar in scalars]
                floor = max(size.lower() for size in sizes)
                best, *rivals = (k for k, size in enumerate(sizes) if not size < floor)
            if not rivals:
                break
        for rival in rivals:
            if self.facts.sign(_square(scalars[rival]) - _square(scalars[best])) > 0:
                best = rival
        return int(best)

    def pivot(self, scalars: Array) -> int:
        return next(place for place, scalar in enumerate(scalars) if not _is_zero(scalar))

    def zeros(self, *shape: int) -> Array:
        return np.full(shape, fmpq(0), object)


def _is_zero(scalar: Scalar) -> bool:
    if isinstance(scalar, Deferred) and ball_sign(_square(scalar), BITS[:2]):
        return False
    return not normal_form(scalar)


def _square(scalar: Scalar) -> Scalar:
    return deferred.real_part(scalar * deferred.conjugate(scalar))
