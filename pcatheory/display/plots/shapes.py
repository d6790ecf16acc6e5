"""Axes that are themselves pictures or curves, because the samples are."""

import numbers
from collections.abc import Sequence, Sized
from math import ceil, prod, sqrt
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame
from pcatheory.display.plots import selection
from pcatheory.display.plots.canvas import (
    COLORS,
    GRAY,
    LITERAL,
    brief,
    canvas,
    legend,
    name_sides,
    name_ticks,
)
from pcatheory.numeric.layer import FLOATS

MOST_IMAGES = 200
DASHES = ("-", "--", "-.", ":")


def images(
    source: Any,
    shape: tuple[int, int],
    *,
    which: Any = None,
    titles: Sequence[str] | None = None,
    per_row: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Images of `shape` (height, width), side by side: a frame's mean and axes, or the rows of a table.

    Rows share one gray scale. Each axis has its own, on which 0 is the middle gray.
    """
    if np.shape(shape) != (2,) or not all(map(_is_count, shape)):
        raise PCAError(f"shape must be an image's (height, width) in pixels, not {shape!r}.")
    if per_row is not None and not _is_count(per_row):
        raise PCAError(f"per_row must be a whole number from 1 up, not {per_row!r}.")
    plain, signed, names = (_frame_tiles if isinstance(source, Frame) else _table_tiles)(source, shape, which)
    if titles is not None and (isinstance(titles, str) or not isinstance(titles, Sized)):
        raise PCAError(f"titles must be a list with one for each image, not {titles!r}.")
    if titles is not None and len(titles) != len(plain) + len(signed):
        raise PCAError(f"there are {len(titles)} titles for {len(plain) + len(signed)} images.")
    styles = [{"cmap": "gray", "vmin": plain.min(), "vmax": plain.max()}] * len(plain)
    styles += [{"cmap": "gray", "vmin": -1, "vmax": 1}] * len(signed)
    tiles = [row.reshape(shape) for row in (*plain, *signed)]
    return _mosaic(canvas(ax), tiles, styles, names if titles is None else [*map(brief, titles)], per_row)


def _is_count(number: Any) -> bool:
    return isinstance(number, numbers.Integral) and int(number) > 0


def _check_sizes(count: int, pixels: int, shape: tuple[int, int]) -> None:
    if pixels != prod(shape):
        raise PCAError(f"an image of shape {tuple(shape)} has {prod(shape)} pixels, but a row has {pixels}.")
    if not 0 < count <= MOST_IMAGES:
        raise PCAError(
            f"there are {count} images, and a picture takes 1 to {MOST_IMAGES}. Choose with `which`."
        )


def _frame_tiles(frame: Frame, shape: tuple[int, int], which: Any) -> tuple[Array, Array, list[str]]:
    frame = selection.in_floats(frame)
    places = selection.choose(frame, which, 11)
    _check_sizes(len(places), len(frame.mean), shape)
    axes = selection.axes_at(frame, places).T
    titles = [selection.axis_name(frame, place).replace(", ", "\n") for place in places]
    mean, first = _real_rows(frame.mean[None], ["mean"])
    axes, titles = _real_rows(axes / abs(axes).max(axis=1, keepdims=True), titles)
    return mean, axes, first + titles


def _table_tiles(table: Any, shape: tuple[int, int], which: Any) -> tuple[Array, Array, list[str]]:
    values = Entries.of(table, "the images").values
    values = values[None] if values.shape in (tuple(shape), (prod(shape),)) else values
    try:
        values = values if which is None else values[np.atleast_1d(which)]
    except IndexError:
        raise PCAError(f"`which` takes places of rows, from 0 to {len(values) - 1}, not {which!r}.") from None
    _check_sizes(len(values), prod(values.shape[1:]), shape)
    rows = FLOATS.read(Entries(values.reshape(len(values), -1), "the images"))
    rows, titles = _real_rows(rows, [""] * len(rows))
    return rows, rows[:0], titles


def _real_rows(rows: Array, titles: list[str]) -> tuple[Array, list[str]]:
    """A complex row is two: its real part, and its imaginary part."""
    if not rows.imag.any():
        return rows.real, titles
    parts = np.stack([rows.real, rows.imag], axis=1).reshape(-1, rows.shape[1])
    return parts, [f"{part} {title}" for title in titles for part in ("Re", "Im")]


def _mosaic(ax: Axes, tiles: list[Array], styles: list[Any], titles: list[str], per_row: int | None) -> Axes:
    height, width = tiles[0].shape
    per_row = min(
        len(tiles), per_row or (6 if len(tiles) <= 6 else ceil(sqrt(1.3 * len(tiles) * height / width)))
    )
    lines = max(title.count("\n") + bool(title) for title in titles)
    # Titles keep their size as the tiles shrink, so the room for them goes by the picture's width.
    gap = width * (0.08 + 0.045 * per_row * lines)
    for number, (tile, style, title) in enumerate(zip(tiles, styles, titles, strict=True)):
        left, top = number % per_row * width * 1.08, number // per_row * (height + gap)
        extent = left, left + width, top + height, top
        ax.imshow(tile, extent=extent, origin="upper", interpolation="nearest", **style)
        ax.text(left + width / 2, top - width / 50, title, ha="center", va="bottom", size="small", **LITERAL)
    ax.set(xlim=(0, width * (per_row * 1.08 - 0.08)), ylim=(top + height, -gap))
    ax.set_axis_off()
    return ax


def modes(
    frame: Frame, grid: Any = None, *, which: Any = None, about_mean: bool = False, ax: Axes | None = None
) -> Axes:
    """Axes as curves over `grid`, each times its score's standard deviation, and so in the data's units.

    With `about_mean`, the picture is of the mean curve, and the mean plus and minus each of those.
    """
    frame = selection.in_floats(frame)
    places = selection.choose(frame, which, 1 if about_mean else 3)
    curves = (selection.axes_at(frame, places) * np.sqrt(frame.variances[places])).T
    names = [selection.axis_name(frame, place) for place in places]
    if about_mean:
        curves = np.array([frame.mean, *(frame.mean + sign * curve for curve in curves for sign in (1, -1))])
        names = ["mean", *(f"mean {sign} {name}" for name in names for sign in "+−")]
    curves, names = _real_rows(curves, names)
    points = np.arange(1, len(frame.mean) + 1) if grid is None else _read_grid(grid, len(frame.mean))
    ax, order = canvas(ax), np.argsort(points)
    entries = []
    for k, (curve, name) in enumerate(zip(curves, names, strict=True)):
        style: dict[str, Any] = {"color": COLORS[k % len(COLORS)], "linestyle": DASHES[k % len(DASHES)]}
        entries += [(ax.plot(points[order], curve[order], marker="." * (len(curve) < 30), **style)[0], name)]
    if not about_mean:
        ax.axhline(0, color=GRAY, linewidth=0.6, zorder=0.5)
    if grid is None and (frame._solution.columns or len(points) < 13):
        name_ticks(ax, frame._names, 12)
    up = f"{'mean ± ' * about_mean}axis × standard deviation\n(data units)"
    name_sides(ax, "column" if grid is None else "grid", up)
    legend(ax, entries)
    return ax


def _read_grid(grid: Any, length: int) -> Array:
    points = FLOATS.read(Entries.of(grid, "the grid").flattened())
    if len(points) != length or points.imag.any():
        raise PCAError(f"the grid must be {length} real numbers, one for each column. It has {len(points)}.")
    return points.real
