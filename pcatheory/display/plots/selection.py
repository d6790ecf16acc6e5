"""A frame as a picture needs it: in floats, with some axes chosen, and with words for them."""

import numbers
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, TypeAlias

import numpy as np

from pcatheory._support.arguments import Count, SupportsArray
from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame, deviations

# A form is the standardized one if each column's deviation has the length 1, apart from rounding.
STANDARDIZED_TOLERANCE = 1e-9

# One place or several, counting from 0.
Places: TypeAlias = Count | Sequence[Count] | SupportsArray


def has_complex(values: Array) -> bool:
    """Of the objects in a table that was read exactly, only the complex ones, sympy's, have no `imag`."""
    if values.dtype == object:
        return any(not hasattr(x, "imag") or x.imag for x in values.flat)
    return values.dtype.kind == "c"


def part(frame: Frame, places: Any) -> Frame:
    """Only these axes, in the frame's order. No others are built, except that the kernel's come together."""
    chosen = np.isin(np.arange(len(frame._kept)), places)
    in_kernel = frame._solution.signs[frame._kept] == 0
    if (chosen & in_kernel).any():
        chosen |= in_kernel
    return frame._only(frame._kept[chosen])


def by_variance(frame: Frame) -> list[int]:
    """The places of the space and time axes that vary, best first, with the two kinds taking turns."""
    signs, varies = frame._solution.signs[frame._kept], ~frame._solution.is_zero[frame._kept]
    space, time = (np.flatnonzero((signs == sign) & varies).tolist() for sign in (1, -1))
    # Time axes are ordered by signed eigenvalue, so the last has the most variance.
    return [place for pair in zip_longest(space, time[::-1]) for place in pair if place is not None]


def leading(frame: Frame) -> list[int]:
    """The same, and then one axis of the kernel, if any of those varies."""
    kernel = np.flatnonzero((frame._solution.signs[frame._kept] == 0) & (frame.variances > 0))
    return [*by_variance(frame), *kernel[:1].tolist()]


def choose(frame: Frame, which: Any, usual: int) -> list[int]:
    """The places of the axes to draw: those asked for, or else the `usual` number of leading ones."""
    count = len(frame._kept)
    if not count:
        raise PCAError("the frame has no axes to draw. Keep at least one.")
    if which is None:
        return leading(frame)[:usual] or [0]
    places = list(which) if np.ndim(which) else [which]
    if not places or not all(isinstance(k, numbers.Integral) and -count <= int(k) < count for k in places):
        raise PCAError(f"`which` takes places of axes, from 0 to {count - 1}, not {which!r}.")
    return [int(place) % count for place in places]


def at_places(columns_of: Callable[[Frame], Array], frame: Frame, places: list[int]) -> Array:
    """Of a matrix with a column for each axis, the columns at these places."""
    some = part(frame, places)
    return np.asarray(columns_of(some)[:, some._kept.searchsorted(frame._kept[places])])


def axes_at(frame: Frame, places: list[int]) -> Array:
    return at_places(lambda some: some.axes, frame, places)


def coaxes_at(frame: Frame, places: list[int]) -> Array:
    return at_places(lambda some: some.coaxes.T, frame, places).T


def percent(share: float) -> str:
    """Never rounded to 0% or 100%, which would say that something is missing altogether."""
    if share in (0, 1):
        return f"{share:.0%}"
    if share < 0.001:
        return "<0.1%"
    if share > 0.999:
        return ">99.9%"
    return f"{share:.1%}"


def axis_name(frame: Frame, place: int, *, in_full: bool = False) -> str:
    """As the frame's table numbers it, with its share."""
    kind = frame.kinds[place]
    if kind == "kernel":
        return f"axis {place + 1}, kernel"
    name = f"axis {place + 1}, {percent(frame.shares[place])}"
    if frame.signature.space and frame.signature.time:
        return f"{name} of {kind} variance" if in_full else f"{name} of {kind}"
    return f"{name} of the variance" if in_full else name


def unit_name(frame: Frame) -> str:
    """The unit of scores: the length 1, as the form measures it."""
    form = frame._solution.form
    if form.is_diagonal:
        weights = abs(frame._convert(form.entries))
        if np.isin(weights, (0, 1)).all():
            return "data units"
        if np.allclose(np.sqrt(weights) * deviations(frame), 1, rtol=STANDARDIZED_TOLERANCE):
            return "standardized units"
    return "form units"


def real_rows(rows: Array, titles: list[str]) -> tuple[Array, list[str]]:
    """A complex row is two: its real part, and its imaginary part."""
    if not rows.imag.any():
        return rows.real, titles
    parts = np.stack([rows.real, rows.imag], axis=1).reshape(-1, rows.shape[1])
    return parts, [f"{part} {title}" for title in titles for part in ("Re", "Im")]
