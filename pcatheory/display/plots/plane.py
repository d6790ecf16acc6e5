"""Both forms in one picture of the plane: the covariance's ellipse, and the form's unit curve."""

from __future__ import annotations  # so that `help` shows the short names of the types

from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.core.frame import Frame, deviations
from pcatheory.display.plots.canvas import (
    GRAY,
    GREEN,
    KIND_COLORS,
    ORANGE,
    PURPLE,
    SKY,
    Legend,
    canvas,
    legend,
    name_sides,
    shortened,
)
from pcatheory.display.plots.scatter import MOST_EQUAL_RATIO, MOST_VECTOR_POINTS, scatter
from pcatheory.display.plots.shown_rows import Grouping, Sample, sample
from pcatheory.numeric.conversion import in_floats

MOST_PROJECTED = 200
# A mean that is more than this many windows from 0 would leave floats too few digits to draw with.
MOST_OFFSET = 1e10
ANGLES = np.linspace(0, 2 * np.pi, 241)


def geometry(frame: Frame, data: ArrayLike | None = None, *, ax: Axes | None = None) -> Axes:
    """Draw data of two real columns with their covariance ellipse, the form's unit curve, and the axes.

    Where an axis meets either curve, the tangent is parallel to the other axis. That is what orthogonal
    means, and it need not look perpendicular. An indefinite form adds its light cone, and a degenerate one
    the lines along its kernel. If one axis was kept, points are joined to their projections on it.

    Parameters
    ----------
    frame
        The result of `pca`, or the part of it that was kept.
    data
        A table of the samples to draw. Without it, only the curves and the axes are drawn.
    ax
        The matplotlib axes to draw on. By default, those of a new pyplot figure.

    Returns
    -------
    Axes
        The matplotlib axes that were drawn on.

    Raises
    ------
    PCAError
        If the data are complex, or do not have two columns.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from pcatheory import Covariance, numeric
    >>> frame = numeric.pca(Covariance([[2, 1], [1, 1]]), "minkowski")
    >>> ax = geometry(frame, ax=Figure().add_subplot())
    >>> [text.get_text() for text in ax.get_legend().get_texts()][-2:]
    ['axis 1: space, λ = 1.62', 'axis 2: time, λ = -0.618']
    """
    frame = in_floats(frame)
    every = frame._whole
    labels = data.labels if isinstance(data, Table) and isinstance(data.labels, Grouping) else ()
    points = None if data is None else sample(frame, data, labels)
    displacements = np.empty((0, 2)) if points is None else points.displacements
    if not is_plane(every) or displacements.imag.any():
        found = "complex ones" if len(frame.mean) == 2 else len(frame.mean)
        raise PCAError(f"geometry draws two real columns, and these data have {found}. Choose two columns.")
    ax = canvas(ax)
    reach = window(every, displacements.real)
    center = frame.mean.real
    names = [shortened(name) for name in frame._names]
    if (abs(center) > MOST_OFFSET * reach).any():
        center = np.zeros(2)
        names = [f"{name} − mean" for name in names]
    pen = _Pen(ax, center, reach)
    groups = [] if points is None else _points(pen, points)
    entries = _projections(pen, frame, displacements.real)
    entries += _ellipse(pen, every)
    entries += _form(pen, every)
    entries += _axes(pen, frame)
    low, high = center - reach, center + reach
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), box_aspect=1)
    across, up = names
    name_sides(ax, _with_remarks(across, reach, points), up)
    legend(ax, entries + groups, columns=2)
    return ax


def _with_remarks(name: str, reach: Array, points: Sample | None) -> str:
    remarks = []
    if reach[0] != reach[1]:
        remarks.append("the two scales differ")
    if points is not None and points.remark:
        remarks.append(points.remark)
    lines = [name, "; ".join(remarks)]
    return "\n".join(line for line in lines if line)


def is_plane(frame: Frame) -> bool:
    if len(frame.mean) != 2:
        return False
    return not any(np.imag(m).any() for m in (frame.mean, frame.covariance.matrix, frame.form.matrix))


def window(frame: Frame, displacements: Array) -> Array:
    """How far the picture reaches from the mean, along each column."""
    reach = np.maximum(2.2 * deviations(frame), 1.1 * abs(displacements).max(axis=0, initial=0))
    is_alike = not reach.all() or reach.max() < MOST_EQUAL_RATIO * reach.min()
    return np.full(2, reach.max() or 1) if is_alike else np.asarray(reach)


@dataclass(frozen=True, eq=False)
class _Pen:
    """Draws displacements from the mean."""

    ax: Axes
    mean: Array
    reach: Array

    def size(self, vector: Array) -> float:
        """1 at the picture's edge."""
        return float(abs(vector / self.reach).max())

    def curves(self, curves: Any, **style: Any) -> Artist:
        """Each curve is a list of points. They become one line with gaps."""
        points = np.vstack([[*curve, (np.nan, np.nan)] for curve in curves]) + self.mean
        return self.ax.plot(*points.T, **style)[0]

    def lines(self, through: Any, along: Array, half: float = 4, **style: Any) -> Artist:
        step = along * half / self.size(along)
        return self.curves([(point - step, point + step) for point in through], **style)


def _points(pen: _Pen, points: Sample) -> Legend:
    """They are gray, so that the curves stand out, unless the user asked for groups."""
    positions = points.displacements.real + pen.mean
    if points.is_grouped:
        return scatter(pen.ax, positions, points)
    size = float(np.clip(250 / np.sqrt(len(positions)), 2, 20))
    is_many = len(positions) > MOST_VECTOR_POINTS
    across, up = positions.T
    pen.ax.scatter(across, up, s=size, color=GRAY, alpha=0.6, linewidths=0, rasterized=is_many)
    return []


def _projections(pen: _Pen, frame: Frame, displacements: Array) -> Legend:
    if not len(displacements) or len(frame._kept) != 1:
        return []
    some = displacements[:: ceil(len(displacements) / MOST_PROJECTED)]
    joins = np.stack([some, some @ frame.projector.real.T], axis=1)
    return [(pen.curves(joins, color=SKY, linewidth=0.8, zorder=0.8, gid="projection"), "projection")]


def _ellipse(pen: _Pen, frame: Frame) -> Legend:
    """The image of a circle under a factor of S: one standard deviation in every direction."""
    (a, b), (_, c) = frame.covariance.matrix.real
    slant = b / np.sqrt(a) if a else 0
    factor = np.array([[np.sqrt(a), 0], [slant, np.sqrt(max(c - slant**2, 0))]])
    curve = (factor @ [np.cos(ANGLES), np.sin(ANGLES)]).T
    return [(pen.curves([curve], color=ORANGE, linewidth=2, gid="covariance"), "covariance ellipse")]


def _form(pen: _Pen, frame: Frame) -> Legend:
    """In the basis of the axes the form is diag(±1, ±1) or diag(±1, 0), so its curves are the usual ones."""
    space, time, kernel = frame.signature
    if kernel == 2:
        return []
    u, v = frame.axes.real.T
    radius = _radius(pen.size(u) if kernel else max(pen.size(u), pen.size(v)))
    u, v = radius * u, radius * v
    entries = []
    if kernel:
        curves = [[sign * u + t * v / pen.size(v) for t in (-4, 4)] for sign in (1, -1)]
        entries.append((_kernel_lines(pen, v), "lines along the kernel"))
    elif space and time:
        curves = _hyperbolas(pen, u, v)
        entries.append((_light_cone(pen, u, v), "light cone"))
    else:
        curves = [np.outer(np.cos(ANGLES), u) + np.outer(np.sin(ANGLES), v)]
    unit_curve = pen.curves(curves, color=GREEN, linewidth=1.8, gid="form")
    entries.insert(0, (unit_curve, _curve_name(frame, radius)))
    if not kernel:
        entries.append((_tangents(pen, u, v), "tangents at the axes"))
    return entries


def _curve_name(frame: Frame, radius: float) -> str:
    space, time, _ = frame.signature
    if radius != 1:
        return f"unit curve × {radius:g}"
    if space and time:
        return "unit curve, ⟨x, x⟩ = ±1"
    return "unit curve, ⟨x, x⟩ = −1" if time else "unit curve, ⟨x, x⟩ = 1"


def _kernel_lines(pen: _Pen, along: Array) -> Artist:
    across = np.array([-along[1], along[0]]) / pen.reach[::-1] * pen.reach
    starts = np.outer(np.linspace(-2, 2, 25), across / pen.size(across))
    return pen.lines(starts, along, color=GRAY, linewidth=0.4, gid="kernel")


def _hyperbolas(pen: _Pen, u: Array, v: Array) -> list[Any]:
    """The four branches through ±u and ±v, each long enough to leave the picture."""
    far = np.arcsinh(4 / min(pen.size(u + v), pen.size(u - v))) + 1
    t = np.linspace(-far, far, 401)[:, None]
    return [sign * (a * np.cosh(t) + b * np.sinh(t)) for a, b in ((u, v), (v, u)) for sign in (1, -1)]


def _light_cone(pen: _Pen, u: Array, v: Array) -> Artist:
    rays = [[-4 * ray / pen.size(ray), 4 * ray / pen.size(ray)] for ray in (u + v, u - v)]
    return pen.curves(rays, color=PURPLE, linestyle="-.", gid="light cone")


def _tangents(pen: _Pen, u: Array, v: Array) -> Artist:
    half = 0.5 * max(pen.size(u), pen.size(v))
    style: dict[str, Any] = {"color": pen.ax.xaxis.label.get_color(), "linestyle": ":", "linewidth": 1.2}
    pen.lines([v, -v], u, half, **style)
    return pen.lines([u, -u], v, half, **style)


def _radius(size: float) -> float:
    """1 if a unit vector of this size is easy to see, and otherwise a round number that makes it so."""
    return 1 if 0.2 <= size <= 0.9 else float(f"{0.62 / size:.1g}")


def _axes(pen: _Pen, frame: Frame) -> Legend:
    every = frame._whole
    kept = frame._kept.tolist()
    entries = []
    for place, (axis, kind) in enumerate(zip(every.axes.real.T, every.kinds, strict=True)):
        name = f"axis {kept.index(place) + 1}" if place in kept else "left out"
        dashes = "--" if place else "-"
        line = pen.lines([np.zeros(2)], axis, color=KIND_COLORS[kind], linestyle=dashes, gid=f"axis {place}")
        entries.append((line, f"{name}: {kind}, λ = {every.eigenvalues[place]:.3g}"))
    return entries
