"""Names beside the tips of arrows, or beside points, placed so that nothing is printed over a name.

Names on the right half run to the right, and the others to the left. On each half they are stacked, each as
near to its own height as the others allow, and then pushed outward until no line passes through one.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from pcatheory._support.containers import Array
from pcatheory.display.plots.canvas import LITERAL, LONGEST_NAME, corner, shortened

# Lengths are in typographic points, of which an inch has 72.
# Room is made for letters of the first size. If the picture comes out smaller, they may shrink to the second.
LEGIBLE, SMALLEST = 6.5, 4.5
# A name gets this many times its measured width, since a browser may draw an SVG in another font.
WIDTH = 1.06
GAP = 4
# A name that moves up or down also moves outward by this part of that, so that the leader lines fan out.
FAN = 0.3
# To make room for names, the data give up at most this part of the picture's width.
MOST_ROOM = 0.6


def expected_size(ax: Axes) -> Array:
    """The width and height that the figure's layout leaves for the picture, below its remarks."""
    figure, aspect = ax.figure.canvas.figure, ax.get_aspect()
    if engine := figure.get_layout_engine():
        ax.set_aspect("auto")  # so that it takes all the room that it can have
        engine.execute(figure)
        ax.set_aspect(aspect)
    width, height = np.multiply(ax.get_position(original=True).size, ax.figure.bbox.size)
    if remarks := corner(ax):
        height = max(height / 2, height - remarks.get_window_extent().height)
    return np.array([width * _per_pixel(ax), height * _per_pixel(ax)])


def most_names(size: Array) -> int:
    """How many names can be read in a picture of this size, even if all are on one half."""
    return max(1, int(size[1] / _line_height(LEGIBLE)) - 1)


def call_out(ax: Axes, size: Array, names: dict[int, str], starts: Array, tips: Array) -> None:
    """Name the arrows from `starts` to `tips`. A point is an arrow of length 0.

    Call it last, since it widens the picture. Names that look alike when shortened get their numbers, which
    are the keys of `names`.
    """
    callouts = _Callouts(ax, starts, tips)
    for letters in range(LONGEST_NAME, 7, -4):
        short = [shortened(name, letters) for name in names.values()]
        meanings = Counter(text for text, _ in set(zip(short, names.values(), strict=True)))
        for text, name, number in zip(callouts.texts, short, names, strict=True):
            text.set_text(name if meanings[name] == 1 else f"{number}: {name}")
        fits, room = _room(ax, size, callouts)
        if fits:
            break
    ax.update_datalim(room)
    ax.autoscale_view()
    ax.add_artist(callouts)


class _Callouts(Artist):
    """Places the names each time that the picture is drawn, since only then is its size known."""

    zorder = 0  # before the names and the leader lines are drawn

    def __init__(self, ax: Axes, starts: Array, tips: Array) -> None:
        super().__init__()
        self.ax, self.starts, self.tips = ax, starts, tips
        self.largest = FontProperties(size="small").get_size_in_points()
        # A solid line before a name would pass for a minus sign.
        dotted = Line2D([], [], color=ax.xaxis.label.get_color(), linewidth=0.7, linestyle=":", gid="leaders")
        self.leaders = ax.add_line(dotted)
        box = {"facecolor": ax.get_facecolor(), "alpha": 0.7, "linewidth": 0, "pad": 0}
        style: dict[str, Any] = {"va": "center", "bbox": box, "in_layout": False, **LITERAL}
        self.texts = [ax.annotate("", tip, (0, 0), textcoords="offset points", **style) for tip in tips]
        self.set_in_layout(False)

    def widths(self, size: float, renderer: RendererBase | None = None) -> Array:
        for text in self.texts:
            text.set(size=size, visible=True, annotation_clip=False)
        return np.array([text.get_window_extent(renderer).width * _per_pixel(self.ax) for text in self.texts])

    def draw(self, renderer: RendererBase) -> None:
        """In the largest letters that leave out the fewest names."""
        unit = _per_pixel(self.ax)
        starts, tips = (self.ax.transData.transform(ends) * unit for ends in (self.starts, self.tips))
        frame = Bbox(self.ax.bbox.get_points() * unit)
        in_view = np.array([frame.contains(*tip) for tip in tips])
        if remarks := corner(self.ax):
            frame.y1 = remarks.get_window_extent(renderer).y0 * unit
        layouts = []
        for size in np.linspace(self.largest, min(SMALLEST, self.largest), 12):
            layout = _arrange(starts, tips, size, frame)
            layouts.append((layout, in_view & layout.within(frame, self.widths(size, renderer))))
            if layouts[-1][1].sum() == in_view.sum():
                break
        layout, shown = max(layouts, key=lambda pair: pair[1].sum())
        offsets = layout.anchors - tips
        for text, offset, side, visible in zip(self.texts, offsets, layout.sides, shown, strict=True):
            text.set(position=offset, ha="left" if side > 0 else "right", size=layout.size, visible=visible)
        is_far = shown & (np.hypot(*offsets.T) > 1.5 * GAP)
        leaders = np.stack([tips, layout.anchors, tips * np.nan], axis=1)[is_far].reshape(-1, 2)
        self.leaders.set_data(self.ax.transData.inverted().transform(leaders / unit).T)


@dataclass(frozen=True)
class _Layout:
    """Each name starts at its anchor, and runs to the right if its side is 1, or to the left if it is −1."""

    anchors: Array
    sides: Array
    size: float

    def ends(self, widths: Array) -> Array:
        return np.asarray(self.anchors[:, 0] + self.sides * (WIDTH * widths + GAP))

    def within(self, frame: Bbox, widths: Array) -> Array:
        ends, heights = self.ends(widths), self.anchors[:, 1]
        is_level = abs(heights - frame.intervaly.mean()) < (frame.height - _line_height(self.size)) / 2
        return np.asarray(is_level & (frame.x0 <= ends) & (ends <= frame.x1))


def _arrange(starts: Array, tips: Array, size: float, frame: Bbox) -> _Layout:
    sides = np.where(tips[:, 0] >= (starts[:, 0].min() + starts[:, 0].max()) / 2, 1, -1)
    anchors = np.empty_like(tips)
    for side in set(sides):
        half, mirror = sides == side, np.array([side, 1])
        found = _right_half(starts[half] * mirror, tips[half] * mirror, _line_height(size), frame)
        anchors[half] = found * mirror
    return _Layout(anchors, sides, size)


def _right_half(starts: Array, tips: Array, line: float, frame: Bbox) -> Array:
    """The anchors of names that run to the right."""
    from scipy.optimize import isotonic_regression, linear_sum_assignment

    order, steps = np.argsort(tips[:, 1], kind="stable"), line * np.arange(len(tips))
    lowest = isotonic_regression(tips[order, 1] - steps).x
    heights = np.empty(len(tips))
    heights[order] = lowest.clip(frame.y0 + 0.6 * line, frame.y1 - 0.6 * line - steps[-1]) + steps
    anchors = _push_outward(starts, tips, heights, line)
    # Two lines that cross get shorter if they swap ends, so the shortest matching has no crossing.
    _, matching = linear_sum_assignment(np.linalg.norm(tips[:, None] - anchors, axis=2))
    return _push_outward(starts, tips, heights[matching], line)


def _push_outward(starts: Array, tips: Array, heights: Array, line: float) -> Array:
    """Anchors at these heights, each beyond all arrows and leader lines that come to its height."""
    bottoms, tops = heights[:, None] - line / 2, heights[:, None] + line / 2

    def passes(one_end: Array, other_end: Array) -> Array:
        """A row for each name, and a column for each line between these heights."""
        return np.asarray(
            (np.minimum(one_end, other_end) < tops) & (np.maximum(one_end, other_end) > bottoms)
        )

    run, rise = (tips - starts).T
    outer_edges = np.where(rise > 0, tops, bottoms)
    parts = np.divide(outer_edges - starts[:, 1], rise, out=np.ones(outer_edges.shape), where=rise != 0)
    arrows = np.where(passes(starts[:, 1], tips[:, 1]), starts[:, 0] + run * parts.clip(0, 1), -np.inf)
    across = GAP + np.maximum(arrows.max(axis=1), tips[:, 0] + FAN * abs(heights - tips[:, 1]))
    in_the_way = passes(tips[:, 1], heights)
    for _ in heights:  # a name that moves takes its leader line along, which may move the next
        across = np.where(in_the_way, across, -np.inf).max(axis=1)
    return np.column_stack([across, heights])


def _room(ax: Axes, size: Array, callouts: _Callouts) -> tuple[bool, Array]:
    """Whether the names fit, and the corners of the view they need. The data shrink before the letters."""
    ax.autoscale_view()
    view = ax.viewLim.frozen()
    is_equal = ax.get_aspect() == 1
    full = np.full(2, min(size / view.size)) if is_equal else size / view.size
    middle, frame = view.get_points().mean(axis=0), Bbox([-size / 2, size / 2])
    widths = callouts.widths(callouts.largest) / callouts.largest
    for step in np.linspace(0, 1, 16):
        factor = 1 - step * MOST_ROOM
        scale = full * [factor, factor if is_equal else 1]
        letters = callouts.largest + step**2 * min(0, LEGIBLE - callouts.largest)
        layout = _arrange(
            (callouts.starts - middle) * scale, (callouts.tips - middle) * scale, letters, frame
        )
        ends = [*(middle[0] + layout.ends(widths * letters) / scale[0]), *ax.dataLim.intervalx]
        if fits := np.ptp(ends) * (1 + 2 * ax.get_xmargin()) * scale[0] <= size[0]:
            break
    low, high = ax.dataLim.intervaly
    if is_equal and ax.get_adjustable() == "box":  # a wider view would otherwise make the picture lower
        low, high = middle[1] + frame.intervaly / scale[1]
    return fits, np.array([(min(ends), low), (max(ends), high)])


def _line_height(size: float) -> float:
    """With a little to spare, since a browser rounds it to whole pixels."""
    return 1.15 * size + 1.2


def _per_pixel(ax: Axes) -> float:
    return 72 / ax.figure.dpi
