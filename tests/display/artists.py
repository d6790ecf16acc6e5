"""Data to draw, and ways to read back what a picture drew, from its matplotlib artists."""

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from skimage.color import deltaE_ciede2000, rgb2lab

RANDOM = np.random.default_rng(0)
X = (RANDOM.normal(size=(30, 3)) @ [[2, 1, 0.5], [0, 1, 0.3], [0, 0, 0.7]] + 5).round(1)
Z = X + 1j * RANDOM.normal(size=X.shape).round(1)


def new():
    return Figure().add_subplot()


def points(ax):
    return np.vstack([np.asarray(dots.get_offsets()) for dots in ax.collections])


def arrows(ax):
    return np.array([text.xy for text in ax.texts if getattr(text, "arrow_patch", None)])


def curve(ax, name, frame):
    [line] = [line for line in ax.lines if line.get_gid() == name]
    return line.get_xydata()[~np.isnan(line.get_xdata())] - frame.mean


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def color_difference(one, other):
    """By CIEDE2000. About 2 can just be seen, and Okabe and Ito's colors differ by 20 or more."""
    return deltaE_ciede2000(*rgb2lab(np.array([to_rgb(one), to_rgb(other)])))


def drawn(ax):
    """Every number on the picture."""
    parts = [line.get_xydata() for line in ax.lines] + [dots.get_offsets() for dots in ax.collections]
    parts += [image.get_array() for image in ax.images] + [bars.datavalues for bars in ax.containers]
    numbers = np.concatenate([np.ravel(part) for part in parts])
    return np.asarray(numbers[~np.isnan(numbers)])  # a NaN is a gap in a line
