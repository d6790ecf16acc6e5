"""Axes that are themselves pictures, because the samples are."""

from __future__ import annotations  # so that `help` shows the short names of the types

import numbers
from collections.abc import Sequence
from math import ceil, prod, sqrt
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes

from pcatheory._support.arguments import ArrayLike, Count
from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame
from pcatheory.display.plots import selection
from pcatheory.display.plots.canvas import (
    LITERAL,
    canvas,
    shortened,
)
from pcatheory.display.plots.selection import Places
from pcatheory.numeric.conversion import in_floats
from pcatheory.numeric.layer import FLOATS

MOST_IMAGES = 200
# With the mean, they make a dozen.
USUAL_AXES = 11


def images(
    source: Frame | ArrayLike,
    shape: Sequence[Count],
    *,
    which: Places | None = None,
    titles: ArrayLike | None = None,
    per_row: Count | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw images side by side: a frame's mean and axes, or the rows of a table.

    Rows share one gray scale. Each axis has its own, on which 0 is the middle gray. A complex image is drawn
    as two, its real part and its imaginary part.

    Parameters
    ----------
    source
        A frame, a table with one image in each row, a stack of images, or a single image.
    shape
        The height and the width of an image, in pixels.
    which
        The places of the axes or rows to draw, counting from 0. By default, 11 leading axes or all rows.
    titles
        A title for each image that is drawn.
    per_row
        How many images stand in a row of the picture.
    ax
        The matplotlib axes to draw on. By default, those of a new pyplot figure.

    Returns
    -------
    Axes
        The matplotlib axes that were drawn on.

    Raises
    ------
    PCAError
        If a row does not fit `shape`, or if there are more than 200 axes or rows to draw.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from pcatheory import numeric
    >>> frame = numeric.pca([[0, 0, 1, 1], [1, 1, 0, 0], [0, 1, 0, 1]])
    >>> ax = images(frame, (2, 2), ax=Figure().add_subplot())
    >>> [text.get_text().splitlines() for text in ax.texts]
    [['mean'], ['axis 1', '75.0%'], ['axis 2', '25.0%']]
    """
    if np.shape(cast(Any, shape)) != (2,) or not all(map(_is_count, shape)):
        raise PCAError(f"shape must be an image's (height, width) in pixels, not {shape!r}.")
    if per_row is not None and not _is_count(per_row):
        raise PCAError(f"per_row must be a whole number from 1 up, not {per_row!r}.")
    if isinstance(source, Frame):
        plain, signed, names = _frame_tiles(source, shape, which)
    else:
        plain, signed, names = _table_tiles(source, shape, which)
    if titles is not None:
        names = _read_titles(titles, len(names))
    styles = [{"cmap": "gray", "vmin": plain.min(), "vmax": plain.max()}] * len(plain)
    styles += [{"cmap": "gray", "vmin": -1, "vmax": 1}] * len(signed)
    tiles = [row.reshape(shape) for row in (*plain, *signed)]
    columns = _usual_columns(tiles) if per_row is None else int(per_row)
    return _mosaic(canvas(ax), tiles, styles, names, min(columns, len(tiles)))


def _read_titles(titles: Any, count: int) -> list[str]:
    if isinstance(titles, str) or not hasattr(titles, "__len__"):
        raise PCAError(f"titles must be a list with one for each image, not {titles!r}.")
    if len(titles) != count:
        raise PCAError(f"there are {len(titles)} titles for {count} images.")
    return [shortened(title) for title in titles]


def _is_count(number: Any) -> bool:
    return isinstance(number, numbers.Integral) and int(number) > 0


def _check_sizes(count: int, pixels: int, shape: Any) -> None:
    if pixels != prod(shape):
        raise PCAError(f"an image of shape {tuple(shape)} has {prod(shape)} pixels, but a row has {pixels}.")
    if not 0 < count <= MOST_IMAGES:
        raise PCAError(
            f"there are {count} images, and a picture takes 1 to {MOST_IMAGES}. Choose with `which`."
        )


def _frame_tiles(frame: Frame, shape: Any, which: Any) -> tuple[Array, Array, list[str]]:
    """The mean, the axes, and the titles of both."""
    frame = in_floats(frame)
    places = selection.choose(frame, which, USUAL_AXES)
    _check_sizes(len(places), len(frame.mean), shape)
    axes = selection.axes_at(frame, places).T
    titles = [selection.axis_name(frame, place).replace(", ", "\n") for place in places]
    mean, first = selection.real_rows(frame.mean[None], ["mean"])
    axes, titles = selection.real_rows(axes / abs(axes).max(axis=1, keepdims=True), titles)
    return mean, axes, first + titles


def _table_tiles(table: Any, shape: Any, which: Any) -> tuple[Array, Array, list[str]]:
    """The rows, no axes, and blank titles."""
    values = Entries.of(table, "the images").values
    if values.shape in (tuple(shape), (prod(shape),)):  # a single image
        values = values[None]
    try:
        values = values if which is None else values[np.atleast_1d(which)]
    except IndexError:
        raise PCAError(f"`which` takes places of rows, from 0 to {len(values) - 1}, not {which!r}.") from None
    _check_sizes(len(values), prod(values.shape[1:]), shape)
    rows = FLOATS.read(Entries(values.reshape(len(values), -1), "the images"))
    rows, titles = selection.real_rows(rows, [""] * len(rows))
    return rows, rows[:0], titles


def _usual_columns(tiles: list[Array]) -> int:
    """One row for a few images, and otherwise a picture that is a little wider than it is high."""
    if len(tiles) <= 6:
        return len(tiles)
    height, width = tiles[0].shape
    return ceil(sqrt(1.3 * len(tiles) * height / width))


def _mosaic(ax: Axes, tiles: list[Array], styles: list[Any], titles: list[str], per_row: int) -> Axes:
    height, width = tiles[0].shape
    lines = max(len(title.splitlines()) for title in titles)
    # Titles keep their size as the tiles shrink, so the room for them goes by the picture's width.
    gap = width * (0.08 + 0.045 * per_row * lines)
    for number, (tile, style, title) in enumerate(zip(tiles, styles, titles, strict=True)):
        row, column = divmod(number, per_row)
        left = column * width * 1.08
        top = row * (height + gap)
        extent = left, left + width, top + height, top
        ax.imshow(tile, extent=extent, origin="upper", interpolation="nearest", **style)
        ax.text(left + width / 2, top - width / 50, title, ha="center", va="bottom", size="small", **LITERAL)
    ax.set(xlim=(0, width * (per_row * 1.08 - 0.08)), ylim=(top + height, -gap))
    ax.set_axis_off()
    return ax
