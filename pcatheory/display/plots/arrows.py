"""The columns as arrows, whose entries are their correlations with the scores.

Correlations depend on no unit, so these pictures mean the same under every form.
"""

from __future__ import annotations  # so that `help` shows the short names of the types

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.analysis import correlations
from pcatheory.core.frame import Frame
from pcatheory.display.plots import selection
from pcatheory.display.plots.callouts import call_out, expected_size, most_names
from pcatheory.display.plots.canvas import (
    GRAY,
    canvas,
    horizontal_zero_line,
    legend,
    name_sides,
    remark,
    vertical_zero_line,
)
from pcatheory.display.plots.scatter import View, scatter
from pcatheory.display.plots.selection import Places
from pcatheory.display.plots.shown_rows import sample
from pcatheory.numeric.conversion import in_floats

MOST_ARROWS = 24
TICKS = (-1, -0.5, 0, 0.5, 1)


def correlation_circle(frame: Frame, *, which: Places | None = None, ax: Axes | None = None) -> Axes:
    """Draw each column as an arrow, whose entries are its correlations with the scores on two axes.

    An arrow's squared length is the part of that column's variance which the two axes explain, so one that
    reaches the circle is explained wholly. Only the 24 longest are drawn, or fewer on a small `ax`.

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
    view = View.of(in_floats(frame), which)
    tips = _tips(view)
    ax = canvas(ax)
    names = view.names(["correlation with the score"] * len(view.places))
    if tips.shape[1] == 2:
        ax.add_patch(Circle((0, 0), 1, fill=False, color=GRAY))
        ax.set(yticks=TICKS)
    _window(ax, 1.1, *names)
    ax.set_xticks(TICKS[::2])  # long names leave no room for more numbers
    ax.set_xticks(TICKS[1::2], minor=True)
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
    frame = in_floats(frame)
    points = sample(frame, data, labels)
    view = View.of(frame, which, points)
    tips = _tips(view)
    ax = canvas(ax)
    variances = frame.variances[view.places]
    standardized = view.scores(points) / np.sqrt(np.where(variances > 0, variances, np.inf))
    positions = view.sides(standardized)
    reach = max(1, abs(positions).max())
    if positions.shape[1] == 1:  # a row of points below the arrows
        positions = np.column_stack([positions, np.full(len(positions), -reach)])
    magnification = max(1, round(0.7 * reach))
    remark(ax, f"arrows: {magnification} × correlation")
    if points.remark:
        remark(ax, points.remark)
    legend(ax, scatter(ax, positions, points, alpha=0.6))
    _window(ax, 1.1 * reach, *view.names(["score ÷ its standard deviation"] * len(view.places)))
    _draw_arrows(ax, view, magnification * tips, reach)
    return ax


def _tips(view: View) -> Array:
    """The correlations. Conjugated, their dot product with a complex score predicts the real part."""
    frame, places = view.frame, view.places
    if sum(frame.kinds[place] == "kernel" for place in places) > 1:
        raise PCAError("the scores on two kernel axes may be correlated, so they cannot be the two sides.")
    return view.sides(selection.at_places(correlations, frame, places).conj())


def _window(ax: Axes, reach: float, across: str, up: str = "") -> None:
    """It shows at least this far from 0. Equal scales keep angles true."""
    ax.update_datalim([(-reach, -reach), (reach, reach)])
    ax.margins(0.01)
    ax.autoscale()
    name_sides(ax, across, up)
    vertical_zero_line(ax)
    if up:
        ax.set_aspect("equal")
        horizontal_zero_line(ax)
    else:
        ax.set_yticks([])


def _draw_arrows(ax: Axes, view: View, tips: Array, reach: float) -> None:
    """With only one side, each arrow has a line of its own."""
    size = expected_size(ax)
    most = min(MOST_ARROWS, most_names(size))
    longest = np.sort(np.argsort(-np.linalg.norm(tips, axis=1), kind="stable")[:most])
    if len(longest) < len(tips):
        remark(ax, f"the {len(longest)} longest of {len(tips):,} arrows")
    tips = tips[longest]
    starts = np.zeros((len(longest), 2))
    if tips.shape[1] == 1:
        starts[:, 1] = np.linspace(1, -1, len(tips) + 2)[1:-1] * reach
        tips = np.column_stack([tips, starts[:, 1]])
    color = ax.xaxis.label.get_color()
    arrow = {"arrowstyle": "-|>", "color": color, "linewidth": 0.8, "shrinkA": 0, "shrinkB": 0}
    for start, tip in zip(starts, tips, strict=True):
        ax.annotate("", tuple(tip), tuple(start), arrowprops=arrow, size="small")
    names = view.frame._names
    call_out(ax, size, {column + 1: names[column] for column in longest}, starts, tips)
