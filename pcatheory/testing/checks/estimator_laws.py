"""What a fitted estimator also obeys. Exported tests copy this file, so it needs only numpy.

Its own axes and eigenvalues have passed already, and define what its methods should return. `points` are
rows that it has not seen, `scale` divides each column, and `reach` is the error allowed in a score.
"""

from typing import Any

import numpy as np

from pcatheory.testing.checks.calls import last_step, numbers, read_fitted, unfitted
from pcatheory.testing.checks.laws import Comparison


def spreads_of(fitted: Any, slack: Any) -> Any:
    """What each score is divided by. It is 0 for an axis with no variance to whiten: its scores are free."""
    values = read_fitted(fitted)[0].real
    return np.sqrt(values * (values > 4 * slack.max())) if getattr(last_step(fitted), "whiten", 0) else 1


def scores_of(fitted: Any, displacements: Any) -> Any:
    return displacements @ read_fitted(fitted)[1].conj()


def mean_is_right(fitted: Any, mean: Any, reach: float) -> Comparison:
    """`mean_` is the mean of the rows."""
    return numbers(fitted.mean_).ravel(), mean, reach


def shares(fitted: Any, exact: Any, slack: Any) -> Comparison:
    """`explained_variance_ratio_` is each eigenvalue over the sum of all, kept or not."""
    count, total = len(read_fitted(fitted)[0]), exact.sum()
    found = numbers(last_step(fitted).explained_variance_ratio_)
    return found, exact[:count] / total, 2 * slack.sum() / total


def singular_values(fitted: Any, exact: Any, slack: Any, divisor: float) -> Comparison:
    """`singular_values_` are those of the centered table."""
    count = len(read_fitted(fitted)[0])
    wanted, highest = np.sqrt(divisor * exact[:count]), np.sqrt(divisor * (exact + 3 * slack)[:count])
    return numbers(last_step(fitted).singular_values_), wanted, 2 * (highest - wanted)


def transform(fitted: Any, points: Any, mean: Any, scale: Any, slack: Any, reach: float) -> Comparison:
    """`transform` gives the scores of new rows, about the mean of the rows that were fitted."""
    spreads, scores = spreads_of(fitted, slack), scores_of(fitted, (points - mean) / scale)
    return numbers(fitted.transform(points.copy())), scores / spreads, reach / spreads


def transform_one(fitted: Any, points: Any, mean: Any, scale: Any, slack: Any, reach: float) -> Comparison:
    """`transform` gives one row of scores for a table of one row."""
    spreads, scores = spreads_of(fitted, slack), scores_of(fitted, (points[:1] - mean) / scale)
    return numbers(fitted.transform(points[:1].copy())), scores / spreads, reach / spreads


def fit_transform(fitted: Any, rows: Any, mean: Any, scale: Any, slack: Any, reach: float) -> Comparison:
    """`fit_transform` gives the scores of the rows that it fits."""
    again = unfitted(fitted, {})
    found, spreads = numbers(again.fit_transform(rows.copy())), spreads_of(again, slack)
    return found, scores_of(again, (rows - mean) / scale) / spreads, reach / spreads


def inverse(fitted: Any, points: Any, mean: Any, scale: Any, slack: Any, reach: float) -> Comparison:
    """`inverse_transform` gives the points that have these scores, for many rows and for one."""
    spreads, scores = spreads_of(fitted, slack), scores_of(fitted, (points - mean) / scale)
    given = np.where(spreads > 0, scores / spreads, 0)
    wanted = (given * spreads) @ read_fitted(fitted)[1].T * scale + mean
    found = [numbers(fitted.inverse_transform(part.copy())) for part in (given, given[:1])]
    return np.concatenate(found), np.concatenate([wanted, wanted[:1]]), 4 * reach * scale


def refit(implementation: Any, settings: dict[str, Any], rows: Any, exact: Any, slack: Any) -> Comparison:
    """A second `fit` forgets the first."""
    estimator = unfitted(implementation, settings)
    estimator.fit(3 * rows[::-1])
    estimator.fit(rows.copy())
    values = read_fitted(estimator)[0]
    return values, exact[: len(values)], slack[: len(values)]


def inputs_are_kept(implementation: Any, settings: dict[str, Any], rows: Any) -> Comparison:
    """`fit`, `transform` and `inverse_transform` leave their input as it was."""
    estimator = unfitted(implementation, settings)
    estimator.fit(fitted_on := rows.copy())
    scores = np.ones((2, len(read_fitted(estimator)[0])), rows.dtype)
    found, wanted = [fitted_on], [rows]
    for method, given in (("transform", rows), ("inverse_transform", scores)):
        if getattr(estimator, method, None) and scores.size:
            getattr(estimator, method)(passed := given.copy())
            found, wanted = [*found, passed], [*wanted, given]
    return np.concatenate(found, axis=None), np.concatenate(wanted, axis=None), 0
