"""A frame as a picture needs it: in floats, with some axes chosen, and with words for them."""

import numbers
from itertools import zip_longest
from typing import Any, cast

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame, deviations
from pcatheory.numeric.frame import NumericFrame
from pcatheory.numeric.layer import FLOATS, Numeric

# The mean keeps its digits, since it may be far larger than the points' distances from it.
MEAN_DIGITS = 50


def in_floats(frame: Frame) -> Frame:
    """The same frame in float64, whichever arithmetic it came from."""
    if not isinstance(frame, Frame):
        raise PCAError(f"a picture starts from the Frame that pca returns, not from {type(frame).__name__}.")
    precise = frame.evalf(MEAN_DIGITS) if hasattr(frame, "evalf") else frame
    if cast(Numeric, precise._layer).precision.digits is None:
        return frame

    def convert(scalars: Array) -> Array:
        rounded = _floats(found := precise._convert(scalars))
        return found if scalars is frame._solution.covariance.mean else rounded

    return NumericFrame(frame._solution, frame._kept, FLOATS, convert)


def _floats(scalars: Array) -> Array:
    found = scalars.astype(complex)
    if not np.isfinite(found).all() or ((found == 0) & (scalars != 0)).any():
        raise PCAError("a picture is drawn in float64, and these numbers are past its range. Rescale them.")
    return found if found.imag.any() else found.real


def has_complex(values: Array) -> bool:
    """Of the objects in a table that was read exactly, only the complex ones, sympy's, have no `imag`."""
    return (
        any(getattr(x, "imag", 1) for x in values.flat)
        if values.dtype == object
        else values.dtype.kind == "c"
    )


def whole(frame: Frame) -> Frame:
    """With the axes that `keep` left out."""
    return frame._only(np.arange(sum(frame.signature)))


def part(frame: Frame, places: Any) -> Frame:
    """Only these axes, in the frame's order. No others are built, except that the kernel's come together."""
    chosen = np.isin(np.arange(len(frame._kept)), places)
    in_kernel = frame._solution.signs[frame._kept] == 0
    return frame._only(frame._kept[chosen | (in_kernel & (chosen & in_kernel).any())])


def leading(frame: Frame) -> list[int]:
    """The places of the axes that vary, best first: space and time in turn, then one of the kernel."""
    signs, varies = frame._solution.signs[frame._kept], frame.variances > 0
    space, time, kernel = (np.flatnonzero((signs == sign) & varies).tolist() for sign in (1, -1, 0))
    return [place for pair in zip_longest(space, time[::-1]) for place in pair if place is not None] + kernel[
        :1
    ]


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


def axes_at(frame: Frame, places: list[int]) -> Array:
    some = part(frame, places)
    return np.asarray(some.axes[:, some._kept.searchsorted(frame._kept[places])])


def coaxes_at(frame: Frame, places: list[int]) -> Array:
    some = part(frame, places)
    return np.asarray(some.coaxes[some._kept.searchsorted(frame._kept[places])])


def percent(share: float) -> str:
    """Never rounded to 0% or 100%, which would say that something is missing altogether."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.001 else ">99.9%" if share > 0.999 else f"{share:.1%}"


def axis_name(frame: Frame, place: int, *, in_full: bool = False) -> str:
    """As the frame's table numbers it, with its share."""
    kind, (space, time, _) = frame.kinds[place], frame.signature
    if kind == "kernel":
        return f"axis {place + 1}, kernel"
    total = f"{kind if space and time else 'the' * in_full}{' variance' * in_full}"
    return f"axis {place + 1}, {percent(frame.shares[place])}{total and f' of {total}'}"


def unit_name(frame: Frame) -> str:
    """The unit of scores: the length 1, as the form measures it."""
    form = frame._solution.form
    if form.is_diagonal:
        weights = abs(frame._convert(form.entries))
        if np.isin(weights, (0, 1)).all():
            return "data units"
        if np.allclose(np.sqrt(weights) * deviations(frame), 1, rtol=1e-9):
            return "standardized units"
    return "form units"
