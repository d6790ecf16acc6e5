"""The eigenvalues, as bars."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from pcatheory._support.containers import Array
from pcatheory.core.frame import Frame
from pcatheory.display.plots import selection
from pcatheory.display.plots.canvas import (
    KIND_COLORS,
    LITERAL,
    Legend,
    canvas,
    horizontal_zero_line,
    legend,
    name_sides,
    name_ticks,
)
from pcatheory.numeric.conversion import in_floats

MOST_BARS, MOST_SHARES = 60, 10
# Past this ratio between space and time, a linear scale would show only one of them.
MOST_LINEAR_RATIO = 200
PALE = 0.3


def scree(frame: Frame, *, ax: Axes | None = None) -> Axes:
    """Draw a bar for each eigenvalue, to show how much variance each axis has.

    Time axes hang below zero. Axes that `keep` left out follow the others, pale. At most 60 bars are drawn.

    Parameters
    ----------
    frame
        The result of `pca`, or the part of it that was kept.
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
    >>> ax = scree(frame, ax=Figure().add_subplot())
    >>> [text.get_text() for text in ax.texts]
    ['68.8%', '19.3%', '9.1%', '2.7%']
    """
    frame = in_floats(frame)
    every, kept = frame._whole, frame._kept
    order = np.concatenate([kept, np.setdiff1d(every._kept, kept)])
    shown = np.flatnonzero(np.isin(order, _with_bars(every)))
    values = every.eigenvalues[order[shown]]
    kinds = [every.kinds[place] for place in order[shown]]
    ax = canvas(ax)
    bars = ax.bar(np.arange(len(shown)) + 1, values, color=[KIND_COLORS[kind] for kind in kinds])
    for bar in bars[np.count_nonzero(shown < len(kept)) :]:
        bar.set_alpha(PALE)
    if len(shown) <= MOST_SHARES:
        shares = map(selection.percent, every.shares[order[shown]])
        texts = [kind if kind == "kernel" else share for kind, share in zip(kinds, shares, strict=True)]
        ax.bar_label(bars, texts, padding=2, size="small", **LITERAL)
    name_ticks(ax, [str(place + 1) for place in shown], 15)
    horizontal_zero_line(ax)
    scale = _set_scale(ax, values)
    across = "axis"
    if len(shown) < len(order):
        across += f" (the {len(shown)} of {len(order):,} that vary most)"
    name_sides(ax, across, f"eigenvalue ({selection.unit_name(frame)}²){scale}")
    _explain_colors(ax, kinds, some_left_out=int(shown[-1]) >= len(kept))
    return ax


def _with_bars(every: Frame) -> list[int]:
    """The places of the axes to draw: all of a few, or else those that vary most."""
    if len(every._kept) <= MOST_SHARES:
        return list(range(len(every._kept)))
    varying = [place for place in selection.leading(every) if every.eigenvalues[place]]
    return varying[:MOST_BARS] or [0]


def _set_scale(ax: Axes, values: Array) -> str:
    """Also gives the words that warn of a scale that is not linear."""
    ax.margins(x=max(0.02, (3 - len(values)) / 3), y=0.1)
    peaks = np.array([values.max(), values.min()])
    if not peaks[0] > 0 > peaks[1] or abs(peaks).max() / MOST_LINEAR_RATIO < abs(peaks).min():
        return ""
    powers = np.floor(np.log10(abs(peaks)))
    ax.set_yscale("symlog", linthresh=10 ** powers.min(), linscale=max(1, np.ptp(powers) / 2))
    ax.set_yticks([0, *(np.sign(peaks) * 10**powers)])
    ax.set_ylim(peaks[::-1] * 10 ** (np.ptp(powers) / 6))
    ax.minorticks_off()
    return "\nlinear near 0, then logarithmic"


def _explain_colors(ax: Axes, kinds: Sequence[str], some_left_out: bool) -> None:
    entries: Legend = []
    if "time" in kinds:
        entries += [(Patch(color=KIND_COLORS[kind]), kind) for kind in ("space", "time") if kind in kinds]
    if some_left_out:
        entries.append((Patch(color=KIND_COLORS[kinds[-1]], alpha=PALE, linewidth=0), "left out"))
    legend(ax, entries)
