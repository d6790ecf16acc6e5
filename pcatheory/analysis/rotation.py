"""Turning the kept axes so that each stands for a few columns."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from pcatheory._support.containers import Array, read_only
from pcatheory._support.errors import PCAError
from pcatheory._support.summary import Summarized, Summary, listing
from pcatheory._support.text import counted
from pcatheory.analysis.columns import correlations
from pcatheory.analysis.inputs import with_standard_scores
from pcatheory.core.frame import Frame

# R stops when a step gains less than this part, or after this many steps. So do we, to print R's figures.
TOLERANCE, MOST_STEPS = 1e-5, 1000
# If a turn in one plane can still raise the criterion by this much, those steps have stalled.
STALLED = 1e-4
# Correlations below this are rounding, and give a column no direction.
NEGLIGIBLE = 1e-12


@dataclass(frozen=True, eq=False, repr=False)
class Rotation(Summarized):
    """The answer of `varimax`. It prints as a table.

    Attributes
    ----------
    loadings
        The correlation of each column with each factor, which is `correlations(frame) @ rotation`.
    rotation
        An orthogonal matrix. The rows' factor scores are `scores / sqrt(variances) @ rotation`.

    Examples
    --------
    >>> from pcatheory import Covariance, analysis, numeric
    >>> analysis.varimax(numeric.pca(Covariance([[25, 24], [24, 25]])))
    Varimax rotation of 2 axes
                    factor 1  factor 2
    x₁                 0.800    -0.600
    x₂                 0.600    -0.800
    sum of squares     1.000     1.000
    ...
    """

    loadings: Array
    rotation: Array
    _names: list[str] = field(kw_only=True)

    def _summary(self) -> Summary:
        count = len(self.rotation)
        lines = [*self.loadings, (self.loadings**2).sum(axis=0)]
        *body, total = ([f"{x:z.3f}" for x in line] for line in lines)
        rows = [["", *(f"factor {k + 1}" for k in range(count))], *listing(self._names, body)]
        remark = "Each entry is a correlation. Factors are uncorrelated, but they are not principal axes."
        title = f"Varimax rotation of {counted(count, 'axis', 'axes')}"
        return Summary(title, [*rows, ["sum of squares", *total]], [remark])


def varimax(frame: Frame) -> Rotation:
    """The kept axes' correlations, rotated so that each is near 0 or else large.

    The scores are divided by their standard deviations, and then rotated into factors. Varimax is the
    rotation that gives the squared correlations in each factor the most variance. With Kaiser's
    normalization, each column's correlations are scaled to length 1 while it is sought, so that all columns
    count alike.

    The result is that of R's `varimax`, except where R stops short of a maximum, as it does for two columns.

    Parameters
    ----------
    frame
        The part of a frame that was kept, under any form. Kernel axes are left out.

    Returns
    -------
    Rotation
        The rotated correlations, `loadings`, and the `rotation`.

    Raises
    ------
    PCAError
        If a kept axis has no variance, or its correlations are complex.

    Examples
    --------
    >>> from pcatheory import datasets, numeric
    >>> kept = numeric.pca(datasets.penguins(), "standardized").keep(2)
    >>> varimax(kept).loadings.round(2)
    array([[ 0.92,  0.  ],
           [-0.15,  0.95],
           [ 0.79, -0.54],
           [ 0.79, -0.46]])
    """
    kept = with_standard_scores(frame, "varimax")
    unrotated = correlations(kept)
    if unrotated.imag.any():
        raise PCAError(
            "varimax rotates real correlations, and these are complex. "
            "Give the real and the imaginary parts columns of their own."
        )
    unrotated = unrotated.real
    lengths = np.linalg.norm(unrotated, axis=1, keepdims=True)
    normalized = (unrotated / np.maximum(lengths, NEGLIGIBLE))[lengths[:, 0] > NEGLIGIBLE]
    rotation = np.eye(len(kept._kept))
    if len(rotation) > 1:
        rotation = _finish_in_planes(normalized, _ascend(normalized))
    return Rotation(read_only(unrotated @ rotation), read_only(rotation), _names=kept._names)


def _ascend(normalized: Array) -> Array:
    """Each step moves to the orthogonal matrix that is nearest to the criterion's gradient."""
    rotation, before = np.eye(normalized.shape[1]), 0.0
    for _ in range(MOST_STEPS):
        rotated = normalized @ rotation
        gradient = normalized.T @ (rotated * (rotated**2 - (rotated**2).mean(axis=0)))
        left, sizes, right = np.linalg.svd(gradient)
        if sizes.sum() < NEGLIGIBLE:  # no direction is better than another
            break
        rotation = left @ right
        if sizes.sum() < before * (1 + TOLERANCE):
            break
        before = sizes.sum()
    return rotation


def _finish_in_planes(normalized: Array, rotation: Array) -> Array:
    """Kaiser's turns. Write two factors as z = a + ib. Turning them by φ changes the criterion as cos 4φ."""
    rotation, has_turned = rotation.copy(), True
    while has_turned:
        has_turned = False
        for pair in map(list, combinations(range(len(rotation)), 2)):
            squares = (normalized @ (rotation[:, pair] @ [1, 1j])) ** 2
            spread = ((squares - squares.mean()) ** 2).mean()
            if (abs(spread) - spread.real) / 4 > STALLED:
                angle = np.angle(spread) / 4
                cos, sin = np.cos(angle), np.sin(angle)
                rotation[:, pair], has_turned = rotation[:, pair] @ [[cos, -sin], [sin, cos]], True
    return rotation
