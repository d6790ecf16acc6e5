"""The interval that the functions live on."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from itertools import islice
from math import inf, ulp
from typing import Any, Protocol, TypeAlias

import numpy as np

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array, first_true
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.inputs.hermitian import read_real
from pcatheory.numeric.layer import FLOATS

# An interval that holds fewer floats could not show its eigenvalues to four digits.
FEWEST_FLOATS = 10_000
# A computed point may miss an end of the interval by this many floats, as 3 * 0.1 is above 0.3.
END_ROUNDINGS = 4


class SympyInterval(Protocol):
    @property
    def start(self) -> Any: ...

    @property
    def end(self) -> Any: ...


IntervalLike: TypeAlias = ArrayLike | SympyInterval


def two_ends(interval: Any) -> tuple[Any, Any]:
    """Of a pair, or of a sympy `Interval`."""
    if getattr(interval, "is_Interval", False):
        return interval.start, interval.end
    is_list = np.iterable(interval) and not isinstance(interval, str | Set | Mapping)
    ends = tuple(islice(interval, 3)) if is_list else ()  # a third is enough to refuse it
    if len(ends) != 2:
        raise PCAError(f"the interval must be a pair such as (0, 1), not {interval!r:.60}.")
    return ends[0], ends[1]


def out_of_order(start: Any, end: Any) -> PCAError:
    return PCAError(f"the interval ({start}, {end}) is empty or reversed. Give the smaller end first.")


def real_floats(given: Entries) -> Array:
    return np.asarray(read_real(given, FLOATS), float)


@dataclass(frozen=True)
class Interval:
    """A finite interval of floats. The mathematics is done on [0, 1], and `points` maps that here."""

    start: float
    end: float

    @classmethod
    def of(cls, interval: Any) -> "Interval":
        ends = two_ends(interval)
        if any(np.isscalar(end == inf) and end in (inf, -inf) for end in ends):
            raise PCAError(
                "the interval must be finite. Cut it off where the variance k(t, t) has died away."
            )
        result = cls(*real_floats(Entries.of(ends, "the interval").flattened()).tolist())
        if result.length <= 0:
            raise out_of_order(*ends)
        if result.length == inf:
            raise PCAError(f"the length of the interval {result} is past the range of floating point.")
        if result.spacing * FEWEST_FLOATS > 1:
            raise PCAError(
                f"the interval {result} holds too few floats. Shift it to start at 0, and the kernel with it."
            )
        return result

    @property
    def length(self) -> float:
        return self.end - self.start

    @property
    def spacing(self) -> float:
        """The widest gap between neighboring floats in it, as a part of its length."""
        return ulp(max(abs(self.start), abs(self.end))) / self.length

    def points(self, fractions: Array) -> Array:
        return np.clip(self.start + self.length * fractions, self.start, self.end)

    def fractions(self, points: Array) -> Array:
        """The inverse of `points`. An end may be missed by rounding, and by no more."""
        fractions = (points - self.start) / self.length
        if outside := first_true(abs(fractions - 0.5) > 0.5 + END_ROUNDINGS * self.spacing):
            raise PCAError(
                f"{points[outside]} is outside the interval {self}, and the eigenfunctions exist only on it."
            )
        return fractions

    def __str__(self) -> str:
        return f"[{self.start}, {self.end}]"
