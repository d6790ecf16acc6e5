"""The columns as arrows, whose entries are their correlations with the scores.

Correlations depend on no unit, so these pictures mean the same under every form.
"""

from __future__ import annotations  # so that `help` shows the short names of the types

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame, deviations
from pcatheory.display.plots import selection
from pcatheory.display.plots.canvas import (
    GRAY,
    LITERAL,
    canvas,
    horizontal_zero_line,
    legend,
    name_sides,
    shortened,
    vertical_zero_line,
)
from pcatheory.display.plots.scatter import View, scatter
from pcatheory.display.plots.selection import Places
from pcatheory.display.plots.shown_rows import sample

MOST_ARROWS = 12
# About, as a part of half the picture's height.
LETTER_WIDTH = 0.05
TICKS = (-1, -0.5, 0, 0.5, 1)


def correlation_circle(frame: Frame, *, which: Places | None = None, ax: Axes | None = None) -> Axes:
    """Draw each column as an arrow, whose entries are its correlations with the scores on two axes.

    An arrow's squared length is the part of that column's variance which the two axes explain, so one that
    reaches the circle is explained wholly. Only the 12 longest are drawn.

    Parameters
    ----------
    frame
        The result of `pca`, or the part of it that was kept.
    which
        The places of one or two axes, counting from 0. By default, the two leading ones.
    ax
        The matplotlib axes to draw on. By default, those of a new pyplot figure.

    Returns
    -------
    Axes
        The matplotlib axes that were drawn on.

    Raises
    ------
    PCAError
        If both axes are in the form's kernel, since their scores may be correlated.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from pcatheory import datasets, numeric
    >>> frame = numeric.pca(datasets.penguins(), "standardized")
    >>> ax = correlation_circle(frame, ax=Figure().add_subplot())
    >>> print(ax.get_xlabel())
    axis 1, 68.8% of the variance
    correlation with the score
    """
    view = View.of(selection.in_floats(frame), which)
    tips = view.sides(correlations(view))
    ax = canvas(ax)
    names = view.names(["correlation with the score"] * len(view.places))
    if tips.shape[1] == 2:
        ax.add_patch(Circle((0, 0), 1, fill=False, color=GRAY))
        ax.set(yticks=TICKS)
    _square(ax, 1.1, *names)
    ax.set(xticks=TICKS)
    _draw_arrows(ax, view, tips, 1)
    return ax


def biplot(
    frame: Frame,
    data: ArrayLike,
    *,
    which: Places | None = None,
    labels: ArrayLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the samples and the columns together: the scores, under the arrows of the correlation circle.

    Each score is divided by its standard deviation, and the arrows are magnified by a stated factor. Without
    that factor, a point's dot product with an arrow is what these axes reconstruct of that column, in the
    column's standard deviations.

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
    >>> ax = biplot(frame, datasets.penguins(), ax=Figure().add_subplot())
    >>> print(ax.get_ylabel())
    axis 2, 19.3% of the variance
    score ÷ its standard deviation
    """
    frame = selection.in_floats(frame)
    points = sample(frame, data, labels)
    view = View.of(frame, which, points)
    tips = view.sides(correlations(view))
    ax = canvas(ax)
    standardized = view.scores(points) * _inverse(np.sqrt(frame.variances[view.places]))
    positions = view.sides(standardized)
    reach = max(1, abs(positions).max())
    if positions.shape[1] == 1:  # a row of points below the arrows
        positions = np.column_stack([positions, np.full(len(positions), -reach)])
    legend(ax, scatter(ax, positions, points, background=True))
    _square(ax, 1.1 * reach, *view.names(["score ÷ its standard deviation"] * len(view.places)))
    magnification = max(1, round(0.7 * reach))
    remark = f"arrows: {magnification} × correlation"
    ax.text(0.01, 0.99, remark, transform=ax.transAxes, va="top", size="small")
    _draw_arrows(ax, view, tips, magnification)
    return ax


def correlations(view: View) -> Array:
    """E[z x̄]/(σ(z) σ(x)) for each column x, as a row, and each score z. It is 0 if either is constant."""
    frame, places = view.frame, view.places
    in_kernel = [frame.kinds[place] == "kernel" for place in places]
    if sum(in_kernel) > 1:
        raise PCAError("the scores on two kernel axes may be correlated, so they cannot be the two sides.")
    score_deviations = np.sqrt(frame.variances[places])
    # x = Σ zₖ vₖ, and zₖ is uncorrelated with the other scores, so E[x z̄ₖ] = σₖ² vₖ.
    products = selection.axes_at(frame, places) * score_deviations
    if any(in_kernel):
        covariances = frame.covariance.matrix @ selection.coaxes_at(frame, places).conj().T
        products = np.where(in_kernel, covariances * _inverse(score_deviations), products)
    return np.asarray(products.conj() * _inverse(deviations(frame))[:, None])


def _inverse(sizes: Array) -> Array:
    return np.asarray(1 / np.where(sizes > 0, sizes, np.inf))


def _square(ax: Axes, reach: float, across: str, up: str = "") -> None:
    """Equal scales keep angles true."""
    ax.set(xlim=(-1.15 * reach, 1.15 * reach), ylim=(-reach, reach), aspect="equal")
    name_sides(ax, across, up)
    if up:
        horizontal_zero_line(ax)
        vertical_zero_line(ax)
    else:
        ax.set_yticks([])
        vertical_zero_line(ax)


def _draw_arrows(ax: Axes, view: View, tips: Array, magnification: float) -> None:
    """With only one side, each arrow has a line of its own."""
    longest = np.sort(np.argsort(-np.linalg.norm(tips, axis=1), kind="stable")[:MOST_ARROWS])
    if len(longest) < len(tips):
        remark = f"the {len(longest)} longest of {len(tips):,} arrows"
        ax.text(0.01, 0.01, remark, transform=ax.transAxes, va="bottom", size="small")
    tips = tips[longest] * magnification
    starts = np.zeros((len(longest), 2))
    _, top = ax.get_ylim()
    if tips.shape[1] == 1:
        starts[:, 1] = np.linspace(0.9, -0.9, len(tips) + 2)[1:-1] * top
        tips = np.column_stack([tips, starts[:, 1]])
    names = view.frame._names
    color = ax.xaxis.label.get_color()
    arrow = {"arrowstyle": "-|>", "color": color, "shrinkA": 0, "shrinkB": 0}
    for start, tip, position, column in zip(starts, tips, _label_positions(tips, top), longest, strict=True):
        ax.annotate("", tuple(tip), tuple(start), arrowprops=arrow)
        if abs(position[1] - tip[1]) > 0.04 * top:  # a level line before a name would pass for a minus sign
            ax.plot(*np.transpose([tip, position]), color=GRAY, linewidth=0.5)
        box = {"facecolor": ax.get_facecolor(), "alpha": 0.7, "linewidth": 0, "pad": 0.5}
        style: dict[str, Any] = {"ha": "left" if tip[0] >= 0 else "right", "va": "center", "size": "small"}
        name = shortened(names[column])
        ax.text(position[0], position[1], name, bbox=box, **style, **LITERAL)
        end = position[0] + np.copysign(LETTER_WIDTH * top * (len(name) + 1), position[0])
        ax.set_xlim(min(ax.get_xlim()[0], end), max(ax.get_xlim()[1], end))


def _label_positions(tips: Array, top: float) -> Array:
    """Beside each tip, moved up or down by as little as keeps the names on one side apart."""
    from scipy.optimize import isotonic_regression

    positions = tips + np.where(tips[:, :1] >= 0, 0.04, -0.04) * [top, 0]
    for side in (tips[:, 0] >= 0, tips[:, 0] < 0):
        order = np.flatnonzero(side)[np.argsort(tips[side, 1])]
        if order.size:
            steps = 0.11 * top * np.arange(len(order))
            lowest = isotonic_regression(tips[order, 1] - steps).x
            positions[order, 1] = lowest.clip(-0.9 * top, 0.9 * top - steps[-1]) + steps
    return np.asarray(positions)
