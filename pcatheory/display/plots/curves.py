"""Axes that are themselves curves, because the samples are."""

from __future__ import annotations  # so that `help` shows the short names of the types

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame
from pcatheory.display.plots import selection
from pcatheory.display.plots.canvas import (
    COLORS,
    Legend,
    canvas,
    horizontal_zero_line,
    legend,
    name_sides,
    name_ticks,
)
from pcatheory.display.plots.selection import Places
from pcatheory.numeric.conversion import in_floats
from pcatheory.numeric.layer import FLOATS

DASHES = ("-", "--", "-.", ":")
# A curve of up to so many points has a dot at each, and a side has room for so many names.
MOST_DOTS, MOST_TICKS = 29, 12


def modes(
    frame: Frame,
    grid: ArrayLike | None = None,
    *,
    which: Places | None = None,
    about_mean: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw axes as curves, for data whose samples are curves. They are called the modes of variation.

    Each axis is multiplied by its score's standard deviation, which puts it in the data's units.

    Parameters
    ----------
    frame
        The result of `pca`, or the part of it that was kept.
    grid
        The position of each column along the picture. By default they are evenly spaced.
    which
        The places of the axes to draw, counting from 0. By default, three leading ones, or with `about_mean`
        only one.
    about_mean
        Whether to draw the mean curve, and the mean plus and minus each mode.
    ax
        The matplotlib axes to draw on. By default, those of a new pyplot figure.

    Returns
    -------
    Axes
        The matplotlib axes that were drawn on.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from pcatheory import datasets, numeric
    >>> ax = modes(numeric.pca(datasets.elnino()), about_mean=True, ax=Figure().add_subplot())
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['mean', 'mean + axis 1, 71.3%', 'mean − axis 1, 71.3%']
    """
    frame = in_floats(frame)
    places = selection.choose(frame, which, 1 if about_mean else 3)
    curves = (selection.axes_at(frame, places) * np.sqrt(frame.variances[places])).T
    names = [selection.axis_name(frame, place) for place in places]
    if about_mean:
        curves = np.array([frame.mean, *(frame.mean + sign * curve for curve in curves for sign in (1, -1))])
        names = ["mean", *(f"mean {sign} {name}" for name in names for sign in "+−")]
    curves, names = selection.real_rows(curves, names)
    points = np.arange(1, len(frame.mean) + 1) if grid is None else _read_grid(grid, len(frame.mean))
    order = np.argsort(points)
    marker = "." if len(points) <= MOST_DOTS else ""
    ax = canvas(ax)
    entries: Legend = []
    for k, (curve, name) in enumerate(zip(curves, names, strict=True)):
        style: dict[str, Any] = {"color": COLORS[k % len(COLORS)], "linestyle": DASHES[k % len(DASHES)]}
        [line] = ax.plot(points[order], curve[order], marker=marker, **style)
        entries.append((line, name))
    if not about_mean:
        horizontal_zero_line(ax)
    if grid is None and (frame._solution.columns or len(points) <= MOST_TICKS):
        name_ticks(ax, frame._names, MOST_TICKS)
    up = "axis × standard deviation\n(data units)"
    if about_mean:
        up = f"mean ± {up}"
    name_sides(ax, "column" if grid is None else "grid", up)
    legend(ax, entries)
    return ax


def _read_grid(grid: Any, length: int) -> Array:
    points = FLOATS.read(Entries.of(grid, "the grid").flattened())
    if len(points) != length or points.imag.any():
        raise PCAError(f"the grid must be {length} real numbers, one for each column. It has {len(points)}.")
    return points.real
