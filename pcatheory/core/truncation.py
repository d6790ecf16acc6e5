"""Which axes a frame keeps: of each kind, those of most variance."""

import numbers
from fractions import Fraction
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.decimals import as_printed
from pcatheory._support.entries import Grid
from pcatheory._support.errors import PCAError, warn
from pcatheory.core.solution import SIGNS, Solution


def choose(solution: Solution, kept: Array, space: Any, time: Any, fraction: Any) -> Array:
    """The first space axes and the last time axes among those that are `kept` so far.

    An axis has variance |λ|. Time axes have λ ≤ 0, so in decreasing order the last of them vary most.
    """
    if fraction is not None and not (space is None and time is None):
        raise PCAError("give either counts of axes or a fraction, not both.")
    chosen, signs = [], solution.signs[kept]
    for kind, count in (("space", space), ("time", time)):
        sign = SIGNS[kind]  # type: ignore[index]
        axes = kept[signs == sign][::sign]  # from the most variance to the least
        if fraction is not None:
            count = _enough(solution, sign, _read_fraction(fraction))
            if count > len(axes):
                raise PCAError(f"the {kind} axes kept so far hold less than the fraction {fraction}.")
        count = len(axes) if count is None else _read_count(count, kind, len(axes))
        if 0 < count < len(axes) and solution.places[axes[count - 1]] == solution.places[axes[count]]:
            value = solution.arithmetic.text(solution.eigenvalues[axes[count]])
            warn(
                f"keeping {count} {kind} {'axis' if count == 1 else 'axes'} cuts a tie at the eigenvalue "
                f"{value}, so the choice among the tied axes is arbitrary. Keep all of them or none: see "
                "`ties`."
            )
        chosen.append(axes[:count][::sign])
    return np.concatenate(chosen)


def _read_count(count: Any, kind: str, available: int) -> int:
    if isinstance(count, bool) or not isinstance(count, numbers.Integral) or int(count) < 0:
        raise PCAError(
            f"the number of {kind} axes must be a whole number from 0 up, not {count!r}. "
            "For a part of the variance, write fraction=0.9."
        )
    if int(count) > available:
        raise PCAError(f"cannot keep {count} {kind} axes: the frame has only {available}.")
    return int(count)


def _read_fraction(fraction: Any) -> Fraction:
    try:
        Grid.of([fraction], "the fraction").check_numbers()
        if 0 <= (value := Fraction(*as_printed(fraction))) <= 1:
            return value
    except (PCAError, AttributeError):
        pass
    raise PCAError(f"the fraction must be a number from 0 to 1, not {fraction}.")


def _enough(solution: Solution, sign: int, fraction: Fraction) -> int:
    """The fewest axes that hold the fraction. Summing what is dropped keeps small variances in sight."""
    arithmetic = solution.arithmetic
    sizes = solution.sizes[(solution.signs == sign) & ~solution.is_zero][::sign]
    spare = arithmetic.read(Grid.of([1 - fraction], "the fraction"))[0] * solution.total(sign)
    count = len(sizes)
    while count and arithmetic.at_most(arithmetic.total(sizes[count - 1 :]), spare):
        count -= 1
    return count
