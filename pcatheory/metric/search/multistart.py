"""The projection that is best for a user's own distance, which need not come from a form."""

from __future__ import annotations  # so that `help` shows the short names of the types

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from pcatheory import numeric
from pcatheory._support.arguments import ArrayLike, Count
from pcatheory._support.containers import Array, read_only
from pcatheory._support.entries import Entries, read_whole
from pcatheory._support.errors import PCAError, warn
from pcatheory._support.progress import progress_bar
from pcatheory.core.inputs.covariance import SufficientStatistics
from pcatheory.core.tensors import Tensor
from pcatheory.metric.inputs import MeasuredData, read_rank
from pcatheory.metric.search.chart import Chart
from pcatheory.metric.search.descent import LEAST_GAIN, BudgetSpent, Descent
from pcatheory.metric.search.distance import Distance
from pcatheory.metric.search.projection import Projection
from pcatheory.metric.search.starts import starting_forms
from pcatheory.numeric.layer import FLOATS

MOST_COORDINATES = 1000
RANDOM_STARTS = 4


def best_projection(
    data: ArrayLike,
    distance: Callable[[Array, Array], ArrayLike],
    k: Count,
    *,
    seed: Count = 0,
    budget: Count = 20_000,
) -> Projection:
    """Search the affine projections π of rank `k`, oblique ones too, for the least mean distance(x, πx)².

    The search starts from PCA under the usual forms and under forms fitted to the distance, and never ends
    above the best of them. What it finds is a local optimum. It need not pass through the mean, or lie
    inside the answer for a larger `k`.

    Parameters
    ----------
    data
        A table with one sample in each row, of at most 1,000 columns. A covariance is not enough.
    distance
        A function that takes two arrays of the data's shape, and gives one distance for each row. It is
        given copies, so it may change them.
    k
        The dimension of the subspace to project on.
    seed
        The seed of the random starts. The same seed gives the same result.
    budget
        How many times the search may call `distance`. The starts are made whatever the budget is. It warns
        if the budget runs out before it settles.

    Returns
    -------
    Projection
        The best projection that was found, with its loss.

    Raises
    ------
    PCAError
        If a distance is negative or complex, or is not finite near the rows, between them, or at a start.

    Examples
    --------
    >>> found = best_projection([[0], [0], [9]], lambda x, y: abs(x - y)[:, 0] ** 0.5, 0)
    >>> round(found.loss, 2)  # the mean distance from the median, 0; from the mean it is 4
    3.0
    """
    given = _read_rows(data)
    rows = FLOATS.read(given)
    measured = MeasuredData.of(given)
    k = read_rank(k, rows.shape[1])
    _check_options(distance, seed, budget)
    rng, most_calls = np.random.default_rng(int(seed)), int(budget)
    with progress_bar("Searching") as show:
        measure = Distance(distance, rows, lambda calls: show(min(calls, most_calls), most_calls))
        forms = starting_forms(measure, measured.covariance, rng)
        charts = [Chart.around(numeric.pca(measured, form), measure, k) for form in forms]
        best = _search(sorted(charts, key=lambda chart: chart.start_loss), most_calls, rng)
    if measure.undefined:
        warn(
            f"the distance was NaN or infinite at {measure.undefined} of the projections tried. They were "
            "passed over, so the result may lie at the edge of where it is defined."
        )
    if not best.converged:
        warn(f"the budget of {most_calls:,} calls ran out before the search settled. Pass a larger budget.")
    origin, axes, coaxes = map(read_only, best.chart.projection(best.point))
    return Projection(origin, axes, coaxes, best.loss, best.converged, given.columns)


def _search(charts: list[Chart], budget: int, rng: np.random.Generator) -> Descent:
    """The best start is followed to its end first. The others get what is left of the budget."""
    first = charts[0]
    best = Descent(first, budget)
    best.loss = first.start_loss
    if best.loss == 0 or first.center.size == 0:  # nothing to gain, or nothing to choose
        best.converged = True
        return best
    starts = [(chart, chart.center) for chart in charts[1:]]
    starts += [(first, rng.normal(size=len(first.center))) for _ in range(RANDOM_STARTS)]
    with suppress(BudgetSpent):
        best.descend(first.center)
        best.refine(rng)
        for chart, start in starts:
            rival = Descent(chart, budget)
            with suppress(BudgetSpent):
                rival.descend(start)
            if rival.loss < best.loss * (1 - LEAST_GAIN):
                best = rival
                best.refine(rng)
    return best


def _read_rows(data: Any) -> Entries:
    if isinstance(data, Tensor | SufficientStatistics):
        raise PCAError(
            f"the search needs the rows themselves, not a {type(data).__name__}: unless a distance comes "
            "from a form, its best projection depends on more than the covariance."
        )
    given = Entries.of(data, "the data", decimals=False)
    given.check_table()
    width = given.values.shape[1]
    if width > MOST_COORDINATES:
        raise PCAError(
            f"the data have {width:,} columns, and the limit is {MOST_COORDINATES:,}, since each step calls "
            "the distance twice for each. Search among the scores on fewer axes."
        )
    return given


def _check_options(distance: Any, seed: Any, budget: Any) -> None:
    if not callable(distance) or isinstance(distance, Tensor):
        raise PCAError(
            f"the distance must be a function of two tables, not a {type(distance).__name__}. "
            "For the distance of a form, PCA is the answer: use numeric.pca(data, form).keep(k)."
        )
    read_whole(seed, "seed", 0)
    read_whole(budget, "budget", 1)
