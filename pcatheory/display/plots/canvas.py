"""What all pictures share: colors, and ways to write a user's text so that it stays text."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.text import Text

from pcatheory._support.errors import PCAError
from pcatheory._support.text import printable

# Okabe and Ito's colors, which stay apart under the common kinds of color blindness.
BLUE, ORANGE, GREEN, PURPLE, SKY, RED = COLORS = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
)
GRAY = "#808080"
# Those color the lines and the bars. The rows have colors of their own, chosen to be far from those and from
# each other. The first six stay apart for red-green color blindness too.
GROUP_COLORS = (
    *("#7766ee", "#cccc00", "#005555", "#ffaa88", "#222277", "#667700"),
    *("#22ddcc", "#ff3344", "#aa0099", "#223300", "#ccbbff", "#773333"),
)
LIGHT_GRAY = "#c4c4c4"
COLOR_SCALE = LinearSegmentedColormap.from_list("violets", ["#d5bbff", "#8822ee", "#220044"])
KIND_COLORS = {"space": BLUE, "time": RED, "kernel": GRAY}

# matplotlib would otherwise read what stands between two $ as a formula, or hand it all to TeX.
LITERAL: dict[str, Any] = {"parse_math": False, "usetex": False}
LONGEST_NAME = 28

# For each entry, the mark and its name.
Legend = list[tuple[Artist, str]]


def canvas(ax: Axes | None) -> Axes:
    if ax is None:
        from matplotlib import pyplot  # only now, since it chooses a backend

        return pyplot.figure(layout="constrained").add_subplot()
    if not isinstance(ax, Axes):
        raise PCAError(f"ax must be one matplotlib Axes, not {type(ax).__name__}.")
    return ax


def shortened(name: object, most: int = LONGEST_NAME) -> str:
    """On one line, and without its middle if it is long, since names often differ only at the end."""
    text, half = printable(str(name)), most // 2
    return text if len(text) <= most else f"{text[:half]}…{text[1 - half :]}"


def corner(ax: Axes) -> Text | None:
    """The picture's remarks, if it has any."""
    return next((text for text in ax.texts if text.get_gid() == "remarks"), None)


def remark(ax: Axes, line: str) -> None:
    """In the top left corner, below any others."""
    if remarks := corner(ax):
        remarks.set_text(f"{remarks.get_text()}\n{line}")
    else:
        ax.text(0.01, 0.99, line, transform=ax.transAxes, va="top", size="small", gid="remarks")


def name_sides(ax: Axes, across: str, up: str) -> None:
    ax.set_xlabel(across, **LITERAL)
    ax.set_ylabel(up, **LITERAL)


def name_ticks(ax: Axes, names: Sequence[str], most: int) -> None:
    """Names for the places 1, 2, 3 and so on. Of more than `most`, only evenly spaced ones are shown."""
    step = ceil(len(names) / most)
    shown = [*map(shortened, names[::step])]
    slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if sum(map(len, shown)) > 45 else {}
    ax.set_xticks(range(1, len(names) + 1, step), shown, **slant, **LITERAL)


def horizontal_zero_line(ax: Axes) -> None:
    ax.axhline(0, color=GRAY, linewidth=0.6, zorder=0.5)


def vertical_zero_line(ax: Axes) -> None:
    ax.axvline(0, color=GRAY, linewidth=0.6, zorder=0.5)


def legend(ax: Axes, entries: Legend, columns: int = 3) -> None:
    """Above the picture, where it hides nothing. Names are set last, or one that starts with _ is dropped."""
    if not entries:
        return
    marks, names = zip(*entries, strict=True)
    columns = max(1, min(columns, 64 // (max(map(len, names)) + 4)))
    place: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "borderaxespad": 0.7}
    box = ax.legend(marks, ["."] * len(marks), ncols=columns, fontsize="small", frameon=False, **place)
    for text, name in zip(box.get_texts(), names, strict=True):
        text.set(text=name, **LITERAL)
