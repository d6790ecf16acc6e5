"""How much the eigenvalues and the axes would change in another sample."""

from __future__ import annotations  # so that `help` shows the short names of the types

import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from pcatheory import numeric
from pcatheory._support.arguments import ArrayLike, Count, FormLike, Real
from pcatheory._support.containers import Array, read_only
from pcatheory._support.entries import Entries, read_whole
from pcatheory._support.errors import PCAError, PCAWarning
from pcatheory._support.layout import significant
from pcatheory._support.memory import advising, require_room
from pcatheory._support.printed_frame import MOST_AXES
from pcatheory._support.summary import Summarized, Summary, listing
from pcatheory.analysis.inputs import read_level, read_rows
from pcatheory.core.frame import Frame
from pcatheory.numeric.frame import NumericFrame

# At the level 95%, an axis that can barely be told from a neighbor turns by about 26°. One that turns by less
# than this is held in place, whatever its eigenvalue does.
STEADY = np.radians(20)


@dataclass(frozen=True, eq=False, repr=False)
class Stability(Summarized):
    """The answer of `stability`. It prints the intervals, and names the axes that mean nothing alone.

    The last index of each array of intervals is 0 for the low end and 1 for the high end. A complex entry has
    one interval for its real part and one for its imaginary part.

    Attributes
    ----------
    frame
        The axes of the data themselves that the intervals are about.
    eigenvalues
        An interval for each of `frame.eigenvalues`.
    axes
        An interval for each entry of `frame.axes`.
    loadings
        The same for `frame.loadings`, or None if the form is not diagonal.
    angles
        For each axis, the angle in radians within which the part `level` of its resampled copies lie. It is
        measured on the scores, so it depends on no unit.
    near_ties
        The runs of axes, as places counting from 0, in which these rows do not tell each eigenvalue from the
        next, and each axis turns by over 20°. Do not interpret such an axis alone. A run may go on past the
        axes of `frame`.
    level
        The part of the resampled values that each interval holds.
    draws
        How many resampled tables they come from.

    Examples
    --------
    >>> from pcatheory import analysis
    >>> analysis.stability([[3, 0], [-3, 0], [0, 2.9], [0, -2.9]] * 10, draws=200)
    95% bootstrap intervals, from 200 resampled tables
    ...
    Axes 1 and 2 are in a near tie.
    ...
    """

    frame: Frame
    eigenvalues: Array
    axes: Array
    loadings: Array | None
    angles: Array
    near_ties: tuple[tuple[int, ...], ...]
    level: float
    draws: int
    _failures: int = field(kw_only=True)

    def _summary(self) -> Summary:
        places = range(min(len(self.angles), MOST_AXES))
        tied = {place for group in self.near_ties for place in group}
        heading, entries = ("axes", self.axes) if self.loadings is None else ("loadings", self.loadings)
        cells = ([_interval(row[k]) for k in places] for row in entries)
        rows = [
            ["", *(f"axis {k + 1}, near tie" if k in tied else f"axis {k + 1}" for k in places)],
            ["eigenvalue", *(significant(self.frame.eigenvalues[k], 4) for k in places)],
            ["  interval", *(_interval(self.eigenvalues[k]) for k in places)],
            ["turns by up to", *(f"{np.degrees(self.angles[k]):.1f}°" for k in places)],
            [heading, *[""] * len(places)],
            *listing([f"  {name}" for name in self.frame._names], cells),
        ]
        title = f"{100 * self.level:.10g}% bootstrap intervals, from {self.draws:,} resampled tables"
        return Summary(title, rows, [*self._remarks(len(places))])

    def _remarks(self, shown: int) -> Iterator[str]:
        if shown < len(self.angles):
            yield f"The first {shown} of {len(self.angles):,} axes are shown."
        for first, *between, last in self.near_ties:
            if between:
                yield f"Axes {first + 1} to {last + 1} are each in a near tie with a neighbor."
            else:
                yield f"Axes {first + 1} and {last + 1} are in a near tie."
        if self.near_ties:
            yield "Such eigenvalues may well be equal, and then each of their axes alone is meaningless."
        if self._failures:
            yield f"{self._failures:,} more tables had no frame under this form, and were left out."
        yield "The intervals assume independent rows, and many more rows than columns."


def _interval(ends: Array) -> str:
    return " to ".join(significant(end, 3) for end in ends)


def stability(
    data: ArrayLike,
    form: FormLike = "euclidean",
    *,
    keep: Count | None = None,
    level: Real = 0.95,
    draws: Count = 1000,
    seed: Count = 0,
) -> Stability:
    """Bootstrap intervals for the eigenvalues and the axes, and the near ties that make an axis meaningless.

    It draws as many rows as there are, with replacement, and does the PCA again. Each new axis gets the sign
    that agrees with the data's own. An interval holds the middle part of the values so found.

    Parameters
    ----------
    data
        A table with one row a sample.
    form
        As for `pca`, of any signature. "standardized" is made anew from each resampled table.
    keep
        Give intervals for only this many of the first space axes. Axes of eigenvalue 0 never get one.
    level
        The part of the resampled values that an interval holds. It is also the level of the test for a tie.
    draws
        How many tables to draw. Each costs one PCA.
    seed
        The same seed gives the same answer.

    Returns
    -------
    Stability
        The intervals `eigenvalues`, `axes` and `loadings`, and the `near_ties`.

    Raises
    ------
    PCAError
        If there are fewer than 8 rows, or most resampled tables have no frame.

    Examples
    --------
    >>> from pcatheory import datasets
    >>> found = stability(datasets.penguins(), "standardized", draws=200)
    >>> found.eigenvalues[0].round(1), found.near_ties
    (array([2.6, 2.9]), ())
    """
    level, draws = read_level(level), read_whole(draws, "draws", 2)
    random = np.random.default_rng(read_whole(seed, "the seed", 0))
    table = read_rows(data, "the bootstrap")
    every = numeric.pca(table, form)._varying
    frame = every if keep is None else _first(every, read_whole(keep, "keep", 1))
    if not len(frame._kept):
        raise PCAError("the data do not vary as this form sees them, so there is no axis to resample.")
    with advising("Ask for fewer axes with keep=, or for fewer draws."):
        require_room(draws, frame.axes.size, "the resampled axes", frame.axes.itemsize)

    standard_scores = every.scores(table) / np.sqrt(every.variances)
    copies, ratios = [], []
    for _ in range(draws):
        rows = random.integers(len(table.values), size=len(table.values))
        ratios.append(_neighbors_log_ratios(standard_scores[rows]))
        with suppress(PCAError):  # a column may have become constant, or the span may touch the light cone
            copies.append(_copy_of(frame, table.take_rows(rows), form))
    if 2 * len(copies) <= draws:
        raise PCAError(
            f"only {len(copies)} of {draws} resampled tables have a frame under this form, so this one rests "
            "on a few rows. Look for columns that are constant but for those rows."
        )

    eigenvalues, axes, loadings, angles = zip(*copies, strict=True)
    turns = np.quantile(angles, level, axis=0)
    return Stability(
        frame,
        _intervals(np.array(eigenvalues), level),
        _intervals(np.array(axes), level),
        None if frame.loadings is None else _intervals(np.array(loadings), level),
        read_only(turns),
        _near_ties(frame, every, np.quantile(ratios, level, axis=0), frame._kept[turns < STEADY]),
        level,
        len(copies),
        _failures=draws - len(copies),
    )


def _first(frame: NumericFrame, count: int) -> NumericFrame:
    """As `keep(count)`, without its warning: a tie is for `near_ties` to report."""
    is_time = frame._solution.signs[frame._kept] < 0
    return frame._only(frame._kept[(np.arange(len(is_time)) < count) | is_time])


def _copy_of(frame: NumericFrame, table: Entries, form: FormLike) -> tuple[Array, Array, Array | None, Array]:
    """The same axes in a resampled table: their eigenvalues, entries, loadings, and angles to the frame's."""
    with warnings.catch_warnings(action="ignore", category=PCAWarning):  # about a table that nobody gave
        copy = numeric.pca(table, form)._only(frame._kept)
    scores = copy.axes.T @ frame.coaxes.T
    along = scores.diagonal()
    across = (abs(scores - np.diag(along)) ** 2).sum(axis=1) + frame._dropped_squares(copy.axes.T).sum(axis=1)
    signs = np.sign(np.where(along == 0, 1, along)).conj()
    loadings = None if copy.loadings is None else copy.loadings * signs
    return copy.eigenvalues, copy.axes * signs, loadings, np.arctan2(np.sqrt(abs(across)), abs(along))


def _intervals(values: Array, level: float) -> Array:
    if np.iscomplexobj(values):
        return read_only(_intervals(values.real, level) + 1j * _intervals(values.imag, level))
    return read_only(np.moveaxis(np.quantile(values, [(1 - level) / 2, (1 + level) / 2], axis=0), 0, -1))


def _neighbors_log_ratios(scores: Array) -> Array:
    """For each two neighboring columns, the log of the ratio of their covariance's two eigenvalues.

    Scores that were divided by their deviations tie exactly. So resampling them shows how far apart chance
    alone puts the eigenvalues of a true tie.
    """
    scores = scores - scores.mean(axis=0)
    squares = (abs(scores) ** 2).sum(axis=0)
    products = abs((scores[:, :-1] * scores[:, 1:].conj()).sum(axis=0))
    gaps, sums = np.hypot(np.diff(squares), 2 * products), squares[:-1] + squares[1:]
    return np.asarray(2 * np.arctanh(np.minimum(gaps / np.where(sums, sums, 1), 1 - 1e-16)))


def _near_ties(
    frame: NumericFrame, every: NumericFrame, by_chance: Array, steady: Array
) -> tuple[tuple[int, ...], ...]:
    """The runs of neighbors of one kind whose eigenvalues are no further apart than chance puts a tie."""
    signs = every._solution.signs[every._kept]
    apart = (abs(np.diff(np.log(every.variances))) > by_chance) | (np.diff(signs) != 0)
    is_steady = np.isin(every._kept, steady)
    apart |= is_steady[:-1] | is_steady[1:]
    runs = np.split(every._kept, np.flatnonzero(apart) + 1)
    groups = [frame._kept.searchsorted(run[0]) + run - run[0] for run in runs if run[0] in frame._kept]
    return tuple(tuple(group.tolist()) for group in groups if len(group) > 1)
