"""The samples, in the coordinates of a frame."""

from __future__ import annotations  # so that `help` shows the short names of the types

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame
from pcatheory.display.plots import selection
from pcatheory.display.plots.callouts import call_out, expected_size, most_names
from pcatheory.display.plots.canvas import (
    COLOR_SCALE,
    LIGHT_GRAY,
    Legend,
    canvas,
    horizontal_zero_line,
    legend,
    name_sides,
    remark,
    vertical_zero_line,
)
from pcatheory.display.plots.selection import Places
from pcatheory.display.plots.shown_rows import NO_LABEL, Sample, groups, measurements, sample
from pcatheory.numeric.conversion import in_floats

# One for each group, for readers who cannot tell the colors apart.
MARKERS = "o^sDvPX*<>ph"
MOST_NAMED = 12
# More points are drawn as a bitmap, which keeps an SVG or a PDF small.
MOST_VECTOR_POINTS = 2000
# Up to this ratio between the extents of the two sides, both get one scale, and so distances look true.
MOST_EQUAL_RATIO = 4


@dataclass(frozen=True)
class View:
    """One or two axes of a frame, as the sides of a picture. One complex axis fills both sides."""

    frame: Frame
    places: list[int]
    is_complex: bool

    @classmethod
    def of(cls, frame: Frame, which: Any, points: Sample | None = None) -> View:
        first = selection.axes_at(frame, selection.choose(frame, which, 2))
        is_complex = bool(first.imag.any() or (points and points.is_complex))
        places = selection.choose(frame, which, 1 if is_complex else 2)
        if len(places) > 2 or len(set(places)) < len(places):
            raise PCAError(f"`which` takes one axis or two different ones, not {which!r}.")
        return cls(frame, places, is_complex)

    def sides(self, values: Array) -> Array:
        """From a column for each axis to a real column for each side."""
        if self.is_complex and values.shape[1] == 1:
            return np.hstack([values.real, values.imag])
        return values.real

    def scores(self, points: Sample) -> Array:
        return np.asarray(points.displacements @ selection.coaxes_at(self.frame, self.places).T)

    def names(self, quantities: list[str]) -> list[str]:
        """For each side, its axis, and below that the quantity which is shown of it."""
        names = []
        for place, quantity in zip(self.places, quantities, strict=True):
            axis = selection.axis_name(self.frame, place, in_full=True)
            if not self.is_complex:
                names.append(f"{axis}\n{quantity}")
                continue
            names.append(f"{axis}\nreal part of {quantity}")
            if len(self.places) == 1:
                names.append(f"{axis}\nimaginary part of {quantity}")
        return names


def scores(
    frame: Frame,
    data: ArrayLike,
    *,
    which: Places | None = None,
    labels: ArrayLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the samples by their scores on two axes, colored by their labels.

    One complex axis is shown as the complex plane, and one real axis against the row's number. Of more than
    20,000 rows, a random choice is drawn.

    Parameters
    ----------
    frame
        The result of `pca`, or the part of it that was kept.
    data
        A table of the samples to draw. They need not be those that the frame was made from.
    which
        The places of one or two axes, counting from 0. By default, the two leading ones.
    labels
        One label for each row. By default a `Table` brings its own.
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
    >>> frame = numeric.pca(datasets.penguins(), "standardized")
    >>> ax = scores(frame, datasets.penguins(), ax=Figure().add_subplot())
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['Adelie', 'Chinstrap', 'Gentoo']
    """
    frame = in_floats(frame)
    points = sample(frame, data, labels)
    view = View.of(frame, which, points)
    units = ["data units" if frame.kinds[k] == "kernel" else selection.unit_name(frame) for k in view.places]
    names = view.names([f"score ({unit})" for unit in units])
    ax = canvas(ax)
    positions = view.sides(view.scores(points))
    if positions.shape[1] == 1:
        positions = np.column_stack([positions, points.rows + 1])
        names.append("row")
        ax.yaxis.set_major_locator(MaxNLocator(integer=True))
        vertical_zero_line(ax)
    else:
        horizontal_zero_line(ax)
        vertical_zero_line(ax)
        extents = np.ptp(positions, axis=0)
        if extents.max() < MOST_EQUAL_RATIO * extents.min():
            ax.set_aspect("equal", adjustable="datalim")
    name_sides(ax, *names)
    if points.remark:
        remark(ax, points.remark)
    entries = scatter(ax, positions, points)
    legend(ax, entries)
    if points.labels and not entries and measurements(points) is None:
        _name_outermost(ax, positions, points)
    return ax


def scatter(ax: Axes, positions: Array, points: Sample, *, alpha: float = 0.85) -> Legend:
    """Draw the points, marked by their labels, and give the legend's entries."""
    style: dict[str, Any] = {
        "s": float(np.clip(400 / np.sqrt(len(positions)), 3, 30)),
        "alpha": alpha,
        "linewidths": 0,
        "rasterized": len(positions) > MOST_VECTOR_POINTS,
    }
    if (values := measurements(points)) is not None:
        known = np.isfinite(values)
        dots = ax.scatter(
            positions[known, 0], positions[known, 1], c=values[known], cmap=COLOR_SCALE, **style
        )
        ax.figure.colorbar(dots, ax=ax, label="group" if points.is_grouped else "label")
        if known.all():
            return []
        return [(ax.scatter(*positions[~known].T, color=LIGHT_GRAY, marker="X", **style), NO_LABEL)]
    entries: Legend = []
    for group, marker in zip(groups(points), MARKERS, strict=False):
        order = 0.9 if group.color == LIGHT_GRAY else 1
        dots = ax.scatter(
            *positions[group.members].T, color=group.color, marker=marker, zorder=order, **style
        )
        if group.name:
            entries.append((dots, group.name))
    return entries


def _name_outermost(ax: Axes, positions: Array, points: Sample) -> None:
    """The labels of the points that lie farthest out, as the picture shows them."""
    extents = np.ptp(positions, axis=0)
    distances = np.hypot(*((positions - positions.mean(axis=0)) / np.where(extents, extents, 1)).T)
    most = MOST_NAMED if len(positions) <= 100 else MOST_NAMED // 3  # a crowd leaves less room
    labeled = [k for k in np.argsort(-distances, kind="stable") if str(points.labels[k]).strip()]
    size = expected_size(ax)
    if named := labeled[: min(most, most_names(size))]:
        names = {points.rows[k] + 1: str(points.labels[k]) for k in named}
        call_out(ax, size, names, positions[named], positions[named])
