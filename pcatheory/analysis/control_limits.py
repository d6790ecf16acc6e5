"""Which rows are odd: far out along the kept axes, or far from them."""

from __future__ import annotations  # so that `help` shows the short names of the types

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import special

from pcatheory._support.arguments import ArrayLike, Count, Real
from pcatheory._support.containers import Array, read_only
from pcatheory._support.entries import read_whole
from pcatheory._support.errors import PCAError
from pcatheory._support.layout import significant
from pcatheory._support.summary import Summarized, Summary
from pcatheory._support.text import counted
from pcatheory.analysis.inputs import read_level, with_standard_scores
from pcatheory.core.frame import Frame
from pcatheory.numeric.frame import NumericFrame

MOST_PRINTED = 10
EPSILON, ROUNDINGS = np.finfo(float).eps, 8


@dataclass(frozen=True, eq=False, repr=False)
class Outliers(Summarized):
    """The answer of `outliers`. It prints the oddest rows.

    Attributes
    ----------
    t2
        Hotelling's T² of each row: the sum of |score|²/variance over the kept axes. It is large for a row
        that follows the usual pattern, but to an unusual degree.
    q
        The sum of |score|² over the axes left out, which is the row's own loss. It is large for a row that
        breaks the pattern. Other programs call it the squared prediction error, or SPE.
    t2_limit
        The T² below which the part `level` of Gaussian rows would stay.
    level
        That part.

    Examples
    --------
    >>> from pcatheory import Covariance, analysis, numeric
    >>> kept = numeric.pca(Covariance([[4, 0], [0, 1]])).keep(1)
    >>> analysis.outliers(kept, [[1, 1], [6, 0], [0, 3]])
    Past a 95% limit: 2 of 3 rows, with 1 axis kept.
    row, from 0       T²        Q
    limit        3.84146  3.84146
    1                  9        0
    2                  0        9
    ...
    """

    t2: Array
    q: Array
    t2_limit: float
    level: float
    _frame: NumericFrame = field(kw_only=True)
    _widening: float = field(kw_only=True)  # of Q's limit

    @cached_property
    def q_limit(self) -> float:
        """The same for Q. It needs the eigenvalues that were left out, so `keep=` then saves no time."""
        frame, parts = self._frame, _parts(self._frame)
        variances = frame._dropped.variances
        if not len(variances):
            return 0.0
        # Rounding makes no row odd, whether it is of the scores or of the entries themselves.
        weights = abs(frame._convert(frame._solution.form.diagonal))
        least = weights @ (ROUNDINGS * EPSILON * abs(frame.mean.astype(complex))) ** 2
        if not variances.any():
            return float(max(least, EPSILON * frame.variances.sum()))
        limit = _quantile_of_squares(np.repeat(variances / parts, parts), self.level)
        return float(max(least, self._widening * limit))

    @cached_property
    def odd(self) -> Array:
        """The places of the rows that are past either limit, counting from 0, with the oddest first."""
        with np.errstate(divide="ignore", invalid="ignore"):
            excess = np.atleast_1d(np.fmax(self.t2 / self.t2_limit, self.q / self.q_limit))
        return read_only(np.argsort(-excess, kind="stable")[: np.count_nonzero(excess > 1)])

    def _summary(self) -> Summary:
        t2, q = np.atleast_1d(self.t2, self.q)
        title = (
            f"Past a {100 * self.level:.10g}% limit: {len(self.odd):,} of {counted(len(t2), 'row')}, with "
            f"{counted(len(self._frame._kept), 'axis', 'axes')} kept."
        )
        lines = [("limit", self.t2_limit, self.q_limit), *((k, t2[k], q[k]) for k in self.odd[:MOST_PRINTED])]
        rows = [[str(name), *(significant(x, 6) for x in figures)] for name, *figures in lines]
        remarks = [f"`odd` lists all {len(self.odd):,}."] if len(self.odd) > MOST_PRINTED else []
        remarks.append(caveat(self.level))
        return Summary(title, [["row, from 0", "T²", "Q"], *rows], remarks)


def caveat(level: float) -> str:
    part = f"{100 - 100 * level:.6g}%"
    return f"Of many Gaussian rows with the frame's covariance, about {part} exceed each limit by chance."


def outliers(
    frame: Frame, points: ArrayLike, *, level: Real = 0.95, samples: Count | None = None, new: bool = False
) -> Outliers:
    """For each row, how far out it lies along the kept axes, T², and how far it lies from them, Q.

    Both have a meaning under every form, since they are made from the scores. Kernel axes count in neither.
    The limits are for rows that have the frame's covariance, which the rows given to `lda` or `cca` do not.

    Parameters
    ----------
    frame
        The part of a frame that was kept. If no axis was left out, T² is the squared Mahalanobis distance,
        and Q is 0.
    points
        A table with one point a row, or a single point. They need not be those that the frame was made from.
    level
        The part of Gaussian rows that should stay below each limit.
    samples
        How many rows the frame was made from, with `ddof=1`. By default its covariance is taken to be the
        true one, and T² has a χ² distribution. That is near enough for a few hundred rows.
    new
        With `samples`, whether the points are new rows, which get wider limits. Their T² has an F
        distribution. Otherwise they are among those samples, and it has a beta distribution.

    Returns
    -------
    Outliers
        `t2` and `q`, their limits `t2_limit` and `q_limit`, and the `odd` rows.

    Raises
    ------
    PCAError
        If a kept axis has no variance.

    Examples
    --------
    >>> from pcatheory import Covariance, numeric
    >>> found = outliers(numeric.pca(Covariance([[4, 0], [0, 1]])).keep(1), [[6, 0], [0, 3]])
    >>> found.t2, found.q
    (array([9., 0.]), array([0., 9.]))
    """
    kept, level = with_standard_scores(frame, "T²"), read_level(level)
    points = list(points) if isinstance(points, Iterator) else points  # they are read twice
    scores = np.asarray(kept.scores(points))
    t2 = np.asarray((abs(scores / np.sqrt(kept.variances)) ** 2).sum(axis=-1))
    q = kept._losses(points).reshape(t2.shape)
    axes, parts = len(kept._kept), _parts(kept)
    n = None if samples is None else read_whole(samples, "samples", 1)
    if n is not None and n < fewest_samples(axes):
        raise PCAError(
            f"the limits for {counted(axes, 'axis', 'axes')} need {fewest_samples(axes)} samples, not {n}."
        )
    # As in a regression on the scores, the samples' own residuals are too small, and a new row's are larger.
    widening = (n - 1) / (n - axes - 1) * (n + 1) / n * (n - 2) / (n - axes - 2) if n and new else 1
    limit = _t2_limit(axes, parts, level, n, new)
    return Outliers(read_only(t2)[()], read_only(q)[()], limit, level, _frame=kept, _widening=widening)


def fewest_samples(axes: int) -> int:
    return axes + 3


def _parts(frame: NumericFrame) -> int:
    """The number of real numbers in a score."""
    return 2 if frame.axes.imag.any() or frame.mean.astype(complex).imag.any() else 1


def _t2_limit(axes: int, parts: int, level: float, n: int | None, new: bool) -> float:
    """For n samples it is exact if all the axes are kept, and is the usual approximation if not."""
    if not axes:
        return 0.0
    if n is None:
        return _quantile_of_squares(np.full(axes * parts, 1 / parts), level)
    if new:
        quantile = special.fdtri(parts * axes, parts * (n - axes), level)
        return float(axes * (n + 1) * (n - 1) / (n * (n - axes)) * quantile)
    return float((n - 1) ** 2 / n * special.betaincinv(parts * axes / 2, parts * (n - axes - 1) / 2, level))


def _quantile_of_squares(variances: Array, level: float) -> float:
    """Of a sum of squares of independent Gaussians, by Pearson's shifted χ² with the same three moments.

    That is exact if the variances are equal.
    """
    unit = variances.max()
    first, second, third = (((variances / unit) ** power).sum() for power in (1, 2, 3))
    degrees = second**3 / third**2
    return float(unit * (first + (special.chdtri(degrees, 1 - level) - degrees) * third / second))
