"""Both forms in one picture of the plane: the covariance's ellipse, and the form's unit curve."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame, deviations
from pcatheory.display.plots import selection
from pcatheory.display.plots.canvas import (
    GRAY,
    GREEN,
    KIND_COLORS,
    ORANGE,
    PURPLE,
    SKY,
    brief,
    canvas,
    legend,
    name_sides,
)
from pcatheory.display.plots.scatter import MOST_VECTOR_POINTS
from pcatheory.display.plots.shown_rows import sample

# Up to this ratio between the columns' spreads, both get one scale, and so Euclid's circle looks round.
MOST_EQUAL_RATIO = 4
MOST_PROJECTED = 200
# A mean that is more than this many windows from 0 would leave floats too few digits to draw with.
MOST_OFFSET = 1e10
TURN = np.linspace(0, 2 * np.pi, 241)

Entries = list[tuple[Artist, str]]


def geometry(frame: Frame, data: Any = None, *, ax: Axes | None = None) -> Axes:
    """For two real columns: the data, the covariance ellipse, the form's unit curve, and the axes.

    Where an axis meets either curve, the tangent is parallel to the other axis. That is what orthogonal
    means, and it need not look perpendicular. An indefinite form adds its light cone, and a degenerate one
    the lines along its kernel. If one axis was kept, points are joined to it.
    """
    frame = selection.in_floats(frame)
    every = selection.whole(frame)
    points = None if data is None else sample(frame, data, labels=())
    spots = np.empty((0, 2)) if points is None else points.displacements
    if not is_plane(every) or spots.imag.any():
        found = "complex ones" if len(frame.mean) == 2 else len(frame.mean)
        raise PCAError(f"geometry draws two real columns, and these data have {found}. Choose two columns.")
    ax, spots = canvas(ax), spots.real
    reach = window(every, spots)
    is_far = bool((abs(frame.mean) > MOST_OFFSET * reach).any())
    pen = _Pen(ax, frame.mean.real * (not is_far), reach)
    entries = _data(pen, frame, spots) + _ellipse(pen, every) + _form(pen, every) + _axes(pen, frame)
    low, high = pen.mean - reach, pen.mean + reach
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), box_aspect=1)
    across, up = (brief(name) + " − mean" * is_far for name in frame._names)
    remarks = ["the two scales differ" * bool(reach[0] != reach[1]), points.remark if points else ""]
    name_sides(ax, "\n".join(filter(None, [across, "; ".join(filter(None, remarks))])), up)
    legend(ax, entries, columns=2)
    return ax


def is_plane(frame: Frame) -> bool:
    if len(frame.mean) != 2:
        return False
    return not any(np.imag(m).any() for m in (frame.mean, frame.covariance.matrix, frame.form.matrix))


def window(frame: Frame, displacements: Array) -> Array:
    """How far the picture reaches from the mean, along each column."""
    reach = np.maximum(2.2 * deviations(frame), 1.1 * abs(displacements).max(axis=0, initial=0))
    is_alike = not reach.all() or reach.max() < MOST_EQUAL_RATIO * reach.min()
    return np.full(2, reach.max() or 1) if is_alike else np.asarray(reach)


class _Pen:
    """Draws displacements from the mean."""

    def __init__(self, ax: Axes, mean: Array, reach: Array) -> None:
        self.ax, self.mean, self.reach = ax, mean, reach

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


def _data(pen: _Pen, frame: Frame, spots: Array) -> Entries:
    if not len(spots):
        return []
    size, is_many = float(np.clip(250 / np.sqrt(len(spots)), 2, 20)), len(spots) > MOST_VECTOR_POINTS
    across, up = (spots + pen.mean).T
    pen.ax.scatter(across, up, s=size, color=GRAY, alpha=0.6, linewidths=0, rasterized=is_many)
    if len(frame._kept) != 1:
        return []
    some = spots[:: -(-len(spots) // MOST_PROJECTED)]
    joins = np.stack([some, some @ frame.projector.real.T], axis=1)
    return [(pen.curves(joins, color=SKY, linewidth=0.8, gid="projection"), "projection")]


def _ellipse(pen: _Pen, frame: Frame) -> Entries:
    """The image of a circle under a factor of S: one standard deviation in every direction."""
    (a, b), (_, c) = frame.covariance.matrix.real
    slant = b / np.sqrt(a) if a else 0
    factor = np.array([[np.sqrt(a), 0], [slant, np.sqrt(max(c - slant**2, 0))]])
    curve = (factor @ [np.cos(TURN), np.sin(TURN)]).T
    return [(pen.curves([curve], color=ORANGE, linewidth=2, gid="covariance"), "covariance ellipse")]


def _form(pen: _Pen, frame: Frame) -> Entries:
    """In the basis of the axes the form is diag(±1, ±1) or diag(±1, 0), so its curves are the usual ones."""
    (space, time, kernel), (u, v) = frame.signature, frame.axes.real.T
    if kernel == 2:
        return []
    radius = _radius(max(pen.size(u), 0 if kernel else pen.size(v)))
    u, v, entries = radius * u, radius * v, []
    if kernel:
        curves = [[sign * u + t * v / pen.size(v) for t in (-4, 4)] for sign in (1, -1)]
        across = np.array([-v[1], v[0]]) / pen.reach[::-1] * pen.reach
        starts = np.outer(np.linspace(-2, 2, 25), across / pen.size(across))
        entries = [(pen.lines(starts, v, color=GRAY, linewidth=0.4, gid="kernel"), "lines along the kernel")]
    elif space and time:
        far = np.arcsinh(4 / min(pen.size(u + v), pen.size(u - v))) + 1
        t = np.linspace(-far, far, 401)[:, None]
        curves = [sign * (a * np.cosh(t) + b * np.sinh(t)) for a, b in ((u, v), (v, u)) for sign in (1, -1)]
        rays = [[-4 * ray / pen.size(ray), 4 * ray / pen.size(ray)] for ray in (u + v, u - v)]
        entries = [(pen.curves(rays, color=PURPLE, linestyle="-.", gid="light cone"), "light cone")]
    else:
        curves = [np.outer(np.cos(TURN), u) + np.outer(np.sin(TURN), v)]
    level = "±1" if space and time else "−1" if time else "1"
    name = f"unit curve, ⟨x, x⟩ = {level}" if radius == 1 else f"unit curve × {radius:g}"
    entries = [(pen.curves(curves, color=GREEN, linewidth=1.8, gid="form"), name), *entries]
    if not kernel:
        half, ink = 0.5 * max(pen.size(u), pen.size(v)), pen.ax.xaxis.label.get_color()
        style: dict[str, Any] = {"half": half, "color": ink, "linestyle": ":", "linewidth": 1.2}
        pen.lines([v, -v], u, **style)
        entries += [(pen.lines([u, -u], v, **style), "tangents at the axes")]
    return entries


def _radius(size: float) -> float:
    """1 if a unit vector of this size is easy to see, and otherwise a round number that makes it so."""
    return 1 if 0.2 <= size <= 0.9 else float(f"{0.62 / size:.1g}")


def _axes(pen: _Pen, frame: Frame) -> Entries:
    every, kept, entries = selection.whole(frame), frame._kept.tolist(), []
    for place, (axis, kind) in enumerate(zip(every.axes.real.T, every.kinds, strict=True)):
        name = f"axis {kept.index(place) + 1}" if place in kept else "left out"
        dashes = "--" if place else "-"
        line = pen.lines([np.zeros(2)], axis, color=KIND_COLORS[kind], linestyle=dashes, gid=f"axis {place}")
        entries += [(line, f"{name}: {kind}, λ = {every.eigenvalues[place]:.3g}")]
    return entries
