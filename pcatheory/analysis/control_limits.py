"""Which rows are odd: far out along the kept axes, or far from them."""

from __future__ import annotations  # so that `help` shows the short names of the types

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import special

from pcatheory._support.arguments import ArrayLike, Count, Real
from pcatheory._support.containers import Array, read_only
from pcatheory._support.errors import PCAError
from pcatheory._support.layout import significant
from pcatheory._support.summary import Summarized, Summary
from pcatheory._support.text import counted
from pcatheory.analysis.inputs import read_level, read_whole, with_standard_scores
from pcatheory.core.frame import Frame
from pcatheory.numeric.frame import NumericFrame

MOST_PRINTED = 10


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
    _parts: int = field(kw_only=True)  # the real numbers in one score: 1, or 2 if it is complex

    @cached_property
    def q_limit(self) -> float:
        """The same for Q. It needs the eigenvalues that were left out, so `keep=` then saves no time."""
        variances = self._frame._dropped.variances
        if not variances.any():  # only rounding can make Q positive
            return float(np.finfo(float).eps * self._frame.variances.sum()) if len(variances) else 0.0
        return _quantile_of_squares(np.repeat(variances / self._parts, self._parts), self.level)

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
        remarks.append(self._caveat)
        return Summary(title, [["row, from 0", "T²", "Q"], *rows], remarks)

    @property
    def _caveat(self) -> str:
        return (
            f"The limits assume Gaussian rows. Of those, about {100 - 100 * self.level:.6g}% pass each limit "
            "by chance."
        )


def outliers(
    frame: Frame, points: ArrayLike, *, level: Real = 0.95, samples: Count | None = None, new: bool = False
) -> Outliers:
    """For each row, how far out it lies along the kept axes, T², and how far it lies from them, Q.

    Both have a meaning under every form, since they are made from the scores. Kernel axes count in neither.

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
        With `samples`, whether the points are new rows, whose T² has an F distribution. Otherwise they are
        among those samples, and it has a beta distribution.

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
    parts = 2 if scores.imag.any() or kept.mean.imag.any() else 1
    limit = _t2_limit(len(kept._kept), parts, level, samples, new)
    return Outliers(read_only(t2)[()], read_only(q)[()], limit, level, _frame=kept, _parts=parts)


def _t2_limit(axes: int, parts: int, level: float, samples: Count | None, new: bool) -> float:
    """The last two are exact if all the axes are kept, and are the usual approximation if not."""
    if not axes:
        return 0.0
    if samples is None:
        return _quantile_of_squares(np.full(axes * parts, 1 / parts), level)
    n = read_whole(samples, "samples", 1)
    if n < axes + 2:
        raise PCAError(
            f"a limit for T² on {counted(axes, 'axis', 'axes')} needs {axes + 2} samples, not {n}."
        )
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
