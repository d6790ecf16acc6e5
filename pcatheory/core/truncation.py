"""Which axes a frame keeps: of each kind, those of most variance."""

import numbers
from fractions import Fraction
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.decimals import as_printed
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError, warn
from pcatheory._support.text import counted
from pcatheory.core.solution import Solution


def choose(solution: Solution, kept: Array, space: Any, time: Any, fraction: Any) -> Array:
    """The first space axes and the last time axes among those that are `kept` so far.

    An axis has variance |λ|. Time axes have λ ≤ 0, so in decreasing order the last of them vary most.
    """
    if fraction is not None and not (space is None and time is None):
        raise PCAError("give either counts of axes or a fraction, not both.")
    chosen, signs = [], solution.signs[kept]
    for kind, sign, count in (("space", 1, space), ("time", -1, time)):
        axes = kept[signs == sign][::sign]  # from the most variance to the least
        if fraction is not None:
            count = _enough(solution, sign, _read_fraction(fraction))
            if count > len(axes):
                raise PCAError(f"the {kind} axes kept so far hold less than the fraction {fraction}.")
        count = len(axes) if count is None else read_count(count, kind, len(axes))
        if 0 < count < len(axes) and solution.places[axes[count - 1]] == solution.places[axes[count]]:
            value = solution.layer.text(solution.eigenvalues[axes[count]])
            kept_axes = counted(count, f"{kind} axis", f"{kind} axes")
            warn(
                f"keeping {kept_axes} cuts a tie at the eigenvalue "
                f"{value}, so the choice among the tied axes is arbitrary. Keep all of them or none: see "
                "`ties`."
            )
        chosen.append(axes[:count][::sign])
    return np.concatenate(chosen)


def read_count(count: Any, kind: str, available: float = np.inf) -> int:
    if isinstance(count, bool) or not isinstance(count, numbers.Integral) or int(count) < 0:
        raise PCAError(
            f"the number of {kind} axes must be a whole number from 0 up, not {count!r}. "
            "For a part of the variance, write fraction=0.9 in a frame's `keep`."
        )
    if int(count) > available:
        raise PCAError(f"cannot keep {count} {kind} axes: the frame has only {available}.")
    return int(count)


def _read_fraction(fraction: Any) -> Fraction:
    try:
        Entries.of([fraction], "the fraction").check_numbers()
        if 0 <= (value := Fraction(*as_printed(fraction))) <= 1:
            return value
    except (PCAError, AttributeError):
        pass
    raise PCAError(f"the fraction must be a number from 0 to 1, not {fraction}.")


def _enough(solution: Solution, sign: int, fraction: Fraction) -> int:
    """The fewest axes that hold the fraction. Summing what is dropped keeps small variances in sight."""
    layer = solution.layer
    sizes = solution.sizes[(solution.signs == sign) & ~solution.is_zero][::sign]
    spare = layer.read(Entries.of([1 - fraction], "the fraction"))[0] * solution.total(sign)
    count = len(sizes)
    while count and layer.at_most(layer.total(sizes[count - 1 :]), spare):
        count -= 1
    return count
