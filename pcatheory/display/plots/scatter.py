"""The samples, in the coordinates of a frame."""

import numbers
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame
from pcatheory.display.plots import selection
from pcatheory.display.plots.canvas import GRAY, LITERAL, brief, canvas, legend, name_sides, zero_lines
from pcatheory.display.plots.shown_rows import MOST_GROUPS, Sample, groups, sample

# Shapes repeat after 7 groups and colors after 6, so no two groups look alike.
MARKERS = "o^sDvPX"
MOST_NAMED = 12
MOST_VECTOR_POINTS = 2000


@dataclass(frozen=True)
class View:
    """One or two axes of a frame, as the sides of a picture. One complex axis fills both sides."""

    frame: Frame
    places: list[int]
    is_complex: bool

    @classmethod
    def of(cls, frame: Frame, which: Any, points: Sample | None = None) -> "View":
        first = selection.axes_at(frame, selection.choose(frame, which, 2))
        is_complex = bool(first.imag.any() or (points and points.displacements.imag.any()))
        places = selection.choose(frame, which, 1 if is_complex else 2)
        if len(places) > 2 or len(set(places)) < len(places):
            raise PCAError(f"`which` takes one axis or two different ones, not {which!r}.")
        return cls(frame, places, is_complex)

    def sides(self, values: Array) -> Array:
        """From a column for each axis to a real column for each side."""
        return (
            np.hstack([values.real, values.imag]) if self.is_complex and values.shape[1] == 1 else values.real
        )

    def scores(self, points: Sample) -> Array:
        return np.asarray(points.displacements @ selection.coaxes_at(self.frame, self.places).T)

    def names(self, quantities: list[str]) -> list[str]:
        """For each side, its axis, and below that the quantity which is shown of it."""
        named = [
            (selection.axis_name(self.frame, k, in_full=True), q)
            for k, q in zip(self.places, quantities, strict=False)
        ]
        parts = (
            ["real part of "] * len(named) + ["imaginary part of "] * (len(named) == 1)
            if self.is_complex
            else [""] * len(named)
        )
        return [f"{axis}\n{part}{quantity}" for part, (axis, quantity) in zip(parts, named * 2, strict=False)]


def scores(frame: Frame, data: Any, *, which: Any = None, labels: Any = None, ax: Axes | None = None) -> Axes:
    """The scores of `data` on two axes, colored by `labels`, which a `Table` brings along.

    One complex axis is shown as the complex plane, and one real axis against the row's number.
    """
    frame = selection.in_floats(frame)
    points = sample(frame, data, labels)
    view = View.of(frame, which, points)
    units = ["data units" if frame.kinds[k] == "kernel" else selection.unit_name(frame) for k in view.places]
    names = view.names([f"score ({unit})" for unit in units])
    ax, spots = canvas(ax), view.sides(view.scores(points))
    if spots.shape[1] == 1:
        spots, names = np.column_stack([spots, points.rows + 1]), [*names, "row"]
        ax.yaxis.set_major_locator(MaxNLocator(integer=True))
        ax.axvline(0, color=GRAY, linewidth=0.6, zorder=0.5)
    else:
        zero_lines(ax)
        if (spans := np.ptp(spots, axis=0)).max() < 4 * spans.min():  # then distances can be true as well
            ax.set_aspect("equal", adjustable="datalim")
    legend(ax, scatter(ax, spots, points))
    name_sides(ax, *names)
    return ax


def scatter(ax: Axes, spots: Array, points: Sample, *, quiet: bool = False) -> list[tuple[Artist, str]]:
    """Draw the points, and give the legend's entries. `quiet` points are a background to something else."""
    style: dict[str, Any] = {
        "s": float(np.clip(400 / np.sqrt(len(spots)), 3, 30)),
        "alpha": 0.45 if quiet else 0.8,
        "linewidths": 0,
        "rasterized": len(spots) > MOST_VECTOR_POINTS,
    }
    ax.text(0.99, 0.01, points.remark, transform=ax.transAxes, ha="right", va="bottom", size="small")
    if _are_measurements(points.labels):
        dots = ax.scatter(spots[:, 0], spots[:, 1], c=np.array(points.labels, float), cmap="viridis", **style)
        ax.figure.colorbar(dots, ax=ax, label="label")
        return []
    entries: list[tuple[Artist, str]] = []
    for k, group in enumerate(groups(points)):
        marker, order = MARKERS[k % len(MARKERS)], 0.9 if group.color == GRAY else 1
        dots = ax.scatter(*spots[group.members].T, color=group.color, marker=marker, zorder=order, **style)
        entries += [(dots, group.name)] * bool(group.name)
    if points.labels and not entries and not quiet:
        _name_points(ax, spots, points.labels)
    return entries


def _are_measurements(labels: list[Any]) -> bool:
    return all(isinstance(label, numbers.Real) for label in labels) and len(set(labels)) > MOST_GROUPS


def _name_points(ax: Axes, spots: Array, labels: list[Any]) -> None:
    """The outermost points get their labels, as long as those do not collide."""
    ax.margins(0.08)
    places = (spots - spots.min(axis=0)) / np.where(np.ptp(spots, axis=0), np.ptp(spots, axis=0), 1)
    taken: list[Array] = []
    for k in np.argsort(-np.hypot(*(places - places.mean(axis=0)).T), kind="stable")[:200]:
        text, (x, y) = brief(labels[k]), places[k]
        width, side = 0.02 * (len(text) + 1), 1 if x < 0.5 else -1
        box = np.array([x + side * width / 2, y, width])
        if all(abs(box[0] - b[0]) > (width + b[2]) / 2 or abs(y - b[1]) > 0.055 for b in taken):
            align: dict[str, Any] = {"ha": "left" if side > 0 else "right", "size": "x-small"}
            ax.annotate(text, spots[k], (3 * side, 3), textcoords="offset points", **align, **LITERAL)
            taken.append(box)
        if len(taken) == (MOST_NAMED if len(spots) <= 100 else MOST_NAMED // 3):  # a crowd leaves less room
            break
