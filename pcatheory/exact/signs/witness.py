"""Looking for a point at which some inequalities all hold.

If there is one, they do not contradict one another, and the costly search for a proof that they do can be
left out. Floats are good enough here: a wrong witness could lose a proof, but could never make a false one.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.exact.algebra.balls import BITS, working_precision
from pcatheory.exact.algebra.generators import SquareRoot
from pcatheory.exact.algebra.scalars import Generator, Number, Scalar, generators_in, latest_first

_POINTS = 600
# A value counts only if it is above this part of the sum of its terms' sizes, and so far above rounding.
_MARGIN = 1e-9


def has_witness(polynomials: Sequence[Scalar]) -> bool:
    """Whether all of them are clearly positive at one of some fixed, scattered points."""
    random = np.random.default_rng(0)
    # At each point the symbols have sizes around 1, more or less spread, and some part of them is negative.
    spread, negatives = random.choice([0.05, 0.5, 2], _POINTS), random.choice([0, 0.2, 0.5], _POINTS)
    values: dict[Generator, Array] = {}
    with np.errstate(all="ignore"):  # an overflow or the root of a negative number only rules a point out
        for generator in reversed(latest_first(generators_in(polynomials))):
            signs = np.where(random.random(_POINTS) < negatives, -1, 1)
            if generator.is_constant:
                with working_precision(BITS[0]):
                    values[generator] = np.full(_POINTS, float(generator.ball().real))
            elif isinstance(generator, SquareRoot):
                root = np.sqrt(_at(generator.power, values))
                values[generator] = root if generator.positive else signs * root
            else:
                values[generator] = signs * np.exp(spread * random.normal(size=_POINTS))
        return bool(np.all([_at(polynomial, values) > 0 for polynomial in polynomials], axis=0).any())


def _at(scalar: Number, values: dict[Generator, Array]) -> Array:
    """Its value at each point, or NaN where that cannot be trusted."""

    def at(polynomial: Any) -> Array:
        terms = np.outer([_as_float(coefficient) for coefficient in polynomial.coeffs()], np.ones(_POINTS))
        for generator, powers in zip(
            scalar.ring.generators, np.array(polynomial.monoms(), int).T, strict=True
        ):
            for power in set(powers) - {0}:
                terms[powers == power] *= values[generator] ** power
        total = terms.sum(axis=0)
        return np.where(abs(total) > _MARGIN * abs(terms).sum(axis=0), total, np.nan)

    return at(scalar.top) if scalar.bottom.is_one() else at(scalar.top) / at(scalar.bottom)


def _as_float(rational: Any) -> float:
    return float(rational) if rational.height_bits() < np.finfo(float).maxexp else np.nan
