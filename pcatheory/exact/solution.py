"""The scale and the sign of an axis that holds symbols.

The sign rule makes the first entry 1. That would turn the axis (sinh φ, cosh φ) of a boost into
(1, 1/tanh φ), which fails at φ = 0 and flips there. So the axes of boosts and rotations are scaled again.
"""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import TooLargeError, UndecidedError
from pcatheory.core.solution import Solution
from pcatheory.exact.algebra.angles import at_angle_zero, is_angular
from pcatheory.exact.algebra.factorization import real_roots_among
from pcatheory.exact.algebra.generators import SquareRoot
from pcatheory.exact.algebra.scalars import Number, generators_in, is_constant
from pcatheory.exact.algebra.squares import root_in_field
from pcatheory.exact.layer import Exact


@dataclass(frozen=True, eq=False)
class SymbolicSolution(Solution):
    layer: Exact
    _scaled: dict[int, Array] = field(default_factory=dict, init=False)

    def directions(self, which: Array) -> Array:
        directions = super().directions(which)
        for place, axis in enumerate(which):
            if axis not in self._scaled:
                self._scaled[axis] = self._rescaled(directions[:, place].copy(), int(self.signs[axis]))
            directions[:, place] = self._scaled[axis]
        return directions

    def _rescaled(self, vector: Array, sign: int) -> Array:
        generators = generators_in(vector)
        roots = real_roots_among(generators)
        if not sign or not set(roots) <= set(self.layer.field.tower):  # the eigenvalue has a root of its own
            return vector
        with suppress(TooLargeError):  # the vector is right as it is
            if any(map(is_angular, generators)) and all(isinstance(root, SquareRoot) for root in roots):
                length = root_in_field(sign * self.form.norms(vector[:, None])[0], roots)
                if length and self._is_defined(unit := vector * (1 / length)):
                    return np.asarray(unit * self._sign_at_rest(unit))
            if self.form.is_indefinite and self.form.is_diagonal and not all(map(is_constant, vector)):
                of_its_kind = vector[self.layer.signs(self.form.diagonal) == sign]
                multiples = (vector * (1 / entry) for entry in of_its_kind if entry)
                return next(filter(self._is_defined, multiples), vector)
        return vector

    def _is_defined(self, vector: Array) -> bool:
        """Whether it is plain that no denominator can be 0."""
        numbers = (entry for entry in vector if isinstance(entry, Number))
        return all(self.layer.facts.is_plainly_nonzero(x.ring.fraction(x.bottom)) for x in numbers)

    def _sign_at_rest(self, vector: Array) -> int:
        """That of the first entry that is not 0 when all the angles are."""
        with suppress(UndecidedError):
            return next(filter(None, (self.layer.facts.weak_sign(at_angle_zero(x)) for x in vector)), 1)
        return 1
