"""The columns as arrows, whose entries are their correlations with the scores.

Correlations depend on no unit, so these pictures mean the same under every form.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame, deviations
from pcatheory.display.plots import selection
from pcatheory.display.plots.canvas import GRAY, LITERAL, brief, canvas, legend, name_sides, zero_lines
from pcatheory.display.plots.scatter import View, scatter
from pcatheory.display.plots.shown_rows import sample

MOST_ARROWS = 12
# About, as a part of half the picture's height.
LETTER_WIDTH = 0.05
TICKS = (-1, -0.5, 0, 0.5, 1)


def correlation_circle(frame: Frame, *, which: Any = None, ax: Axes | None = None) -> Axes:
    """Each column's correlation with two scores. An arrow that reaches the circle is explained by them."""
    view = View.of(selection.in_floats(frame), which)
    tips, ax = view.sides(correlations(view)), canvas(ax)
    names = view.names(["correlation with the score"] * 2)
    if tips.shape[1] == 2:
        ax.add_patch(Circle((0, 0), 1, fill=False, color=GRAY))
        ax.set(yticks=TICKS)
    _square(ax, 1.1, *names)
    ax.set(xticks=TICKS)
    _draw_arrows(ax, view, tips, 1)
    return ax


def biplot(frame: Frame, data: Any, *, which: Any = None, labels: Any = None, ax: Axes | None = None) -> Axes:
    """Scores in standard deviations, under the arrows of the correlation circle, which are magnified.

    A point's dot product with an arrow is what these axes reconstruct of that column, standardized.
    """
    frame = selection.in_floats(frame)
    points = sample(frame, data, labels)
    view = View.of(frame, which, points)
    tips, ax = view.sides(correlations(view)), canvas(ax)
    spots = view.sides(view.scores(points) * _inverse(np.sqrt(frame.variances[view.places])))
    reach = max(1, abs(spots).max())
    if spots.shape[1] == 1:  # a row of points below the arrows
        spots = np.column_stack([spots, np.full(len(spots), -reach)])
    legend(ax, scatter(ax, spots, points, quiet=True))
    _square(ax, 1.1 * reach, *view.names(["score ÷ its standard deviation"] * 2))
    stretch = max(1, round(0.7 * reach))
    ax.text(0.01, 0.99, f"arrows: {stretch} × correlation", transform=ax.transAxes, va="top", size="small")
    _draw_arrows(ax, view, tips, stretch)
    return ax


def correlations(view: View) -> Array:
    """E[z x̄]/(σ(z) σ(x)) for each column x, as a row, and each score z. It is 0 if either is constant."""
    frame, places = view.frame, view.places
    in_kernel = [frame.kinds[place] == "kernel" for place in places]
    if sum(in_kernel) > 1:
        raise PCAError("the scores on two kernel axes may be correlated, so they cannot be the two sides.")
    spreads = np.sqrt(frame.variances[places])
    # x = Σ zₖ vₖ, and zₖ is uncorrelated with the other scores, so E[x z̄ₖ] = σₖ² vₖ.
    shared = selection.axes_at(frame, places) * spreads
    if any(in_kernel):
        covariances = frame.covariance.matrix @ selection.coaxes_at(frame, places).conj().T
        shared = np.where(in_kernel, covariances * _inverse(spreads), shared)
    return np.asarray(shared.conj() * _inverse(deviations(frame))[:, None])


def _inverse(sizes: Array) -> Array:
    return np.asarray(1 / np.where(sizes > 0, sizes, np.inf))


def _square(ax: Axes, reach: float, across: str, up: str = "") -> None:
    """Equal scales keep angles true."""
    ax.set(xlim=(-1.15 * reach, 1.15 * reach), ylim=(-reach, reach), aspect="equal")
    name_sides(ax, across, up)
    if up:
        zero_lines(ax)
    else:
        ax.set_yticks([])
        ax.axvline(0, color=GRAY, linewidth=0.6, zorder=0.5)


def _draw_arrows(ax: Axes, view: View, tips: Array, stretch: float) -> None:
    """With only one side, each arrow has a line of its own."""
    longest = np.sort(np.argsort(-np.linalg.norm(tips, axis=1), kind="stable")[:MOST_ARROWS])
    if len(longest) < len(tips):
        remark = f"the {len(longest)} longest of {len(tips):,} arrows"
        ax.text(0.01, 0.01, remark, transform=ax.transAxes, va="bottom", size="small")
    tips, starts, top = tips[longest] * stretch, np.zeros((len(longest), 2)), ax.get_ylim()[1]
    if tips.shape[1] == 1:
        starts[:, 1] = np.linspace(0.9, -0.9, len(tips) + 2)[1:-1] * top
        tips = np.column_stack([tips, starts[:, 1]])
    ink, names = ax.xaxis.label.get_color(), view.frame._names
    arrow = {"arrowstyle": "-|>", "color": ink, "shrinkA": 0, "shrinkB": 0}
    for start, tip, spot, column in zip(starts, tips, _name_spots(tips, top), longest, strict=True):
        ax.annotate("", tuple(tip), tuple(start), arrowprops=arrow)
        if abs(spot[1] - tip[1]) > 0.04 * top:  # a level line before a name would pass for a minus sign
            ax.plot(*np.transpose([tip, spot]), color=GRAY, linewidth=0.5)
        paper = {"facecolor": ax.get_facecolor(), "alpha": 0.7, "linewidth": 0, "pad": 0.5}
        style: dict[str, Any] = {"ha": "left" if tip[0] >= 0 else "right", "va": "center", "size": "small"}
        name = brief(names[column])
        ax.text(spot[0], spot[1], name, bbox=paper, **style, **LITERAL)
        end = spot[0] + np.copysign(LETTER_WIDTH * top * (len(name) + 1), spot[0])
        ax.set_xlim(min(ax.get_xlim()[0], end), max(ax.get_xlim()[1], end))


def _name_spots(tips: Array, top: float) -> Array:
    """Beside each tip, moved up or down by as little as keeps the names on one side apart."""
    from scipy.optimize import isotonic_regression

    spots = tips + np.where(tips[:, :1] >= 0, 0.04, -0.04) * [top, 0]
    for side in (tips[:, 0] >= 0, tips[:, 0] < 0):
        if (order := np.flatnonzero(side)[np.argsort(tips[side, 1])]).size:
            steps = 0.11 * top * np.arange(len(order))
            lowest = isotonic_regression(tips[order, 1] - steps).x
            spots[order, 1] = lowest.clip(-0.9 * top, 0.9 * top - steps[-1]) + steps
    return np.asarray(spots)
