"""PCA of sampled curves. The form ∫ f̄ g, on a grid, weighs each point by the length that it stands for."""

from __future__ import annotations  # so that `help` shows the short names of the types

from fractions import Fraction
from typing import Any

import numpy as np

from pcatheory import numeric
from pcatheory._support.arguments import ArrayLike, Real
from pcatheory._support.containers import Array, each, first_true
from pcatheory._support.decimals import as_printed
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.inputs.covariance import Data, SufficientStatistics
from pcatheory.core.tensors import Form, Tensor
from pcatheory.hilbert.domain import END_ROUNDINGS, IntervalLike, out_of_order, real_floats, two_ends
from pcatheory.numeric.frame import NumericFrame


def pca(
    curves: Data,
    grid: ArrayLike,
    *,
    interval: IntervalLike | None = None,
    weights: ArrayLike | None = None,
    ddof: Real = 1,
    center: bool = True,
) -> NumericFrame:
    """PCA of curves that were measured on a grid of points: `numeric.pca` under `l2_form(grid, interval)`.

    The axes are the eigenfunctions' values on the grid, and they converge as it is refined.

    Parameters
    ----------
    curves
        A table with one curve in each row and one grid point in each column. A `Covariance` on the grid, or
        `Moments`, will do too.
    grid
        The point of each column. They may be uneven and in any order, but no two may be equal.
    interval
        The two ends of the interval that the curves live on. By default it ends where the grid does.
    weights
        A relative weight for each curve.
    ddof
        The covariance of N curves is divided by N − ddof.
    center
        Whether to subtract the mean curve.

    Returns
    -------
    Frame
        The principal axes, in floats.

    Examples
    --------
    >>> pca([[1, 1, 1], [-1, -1, -1]], [0, 1, 4], ddof=0).keep(1).axes.T
    array([[0.5, 0.5, 0.5]])
    """
    form = l2_form(grid, interval)
    if not isinstance(curves, Tensor | SufficientStatistics) and not hasattr(curves, "__dask_graph__"):
        table = Entries.of(curves, "the table of curves", decimals=False)
        table.check_table()
        shape = table.values.shape
        if shape[1] != form.dimension:
            raise PCAError(
                f"the grid has {form.dimension} points, but the table of curves has shape {shape}. "
                "Give one curve a row, and one grid point a column."
            )
        curves = table
    return numeric.pca(curves, form, weights=weights, ddof=ddof, center=center)


def l2_form(grid: ArrayLike, interval: IntervalLike | None = None) -> Form:
    """The diagonal form that gives each point the length of the part of the interval nearest to it.

    It stands for the inner product ⟨f, g⟩ = ∫ f̄ g, for functions that are known only on the grid.

    Parameters
    ----------
    grid
        The points. They may be uneven and in any order, but no two may be equal.
    interval
        The two ends, the smaller first. By default the interval ends where the grid does, which makes this
        the trapezoid rule.

    Returns
    -------
    Form
        The form. It is exact, and fit for `exact.pca`, unless the grid is an array of floats.

    Examples
    --------
    >>> l2_form([0, 1, 4])
    Form.diagonal([1/2, 2, 3/2])
    """
    given = Entries.of(grid, "the grid").flattened()
    if len(given.values) < (2 if interval is None else 1):
        raise PCAError(f"a grid needs at least two points, and this has {len(given.values)}.")
    is_exact = given.values.dtype.kind != "f"
    points = _read(given, is_exact)
    order = np.argsort(points, kind="stable")
    points = points[order]
    if repeated := first_true(points[1:] == points[:-1]):
        [k] = repeated
        raise PCAError(
            f"entries {order[k]} and {order[k + 1]} of the grid (counting from 0) are both {points[k]}. "
            "A curve has one value at a point: average those columns, or leave one out."
        )
    start, end = points[[0, -1]] if interval is None else _read_ends(interval, points, is_exact)
    # Half of the way to each neighbor, and all of the way to an end.
    halves = np.concatenate([[points[0] - start], np.diff(points) / 2, [end - points[-1]]])
    return Form.diagonal((halves[:-1] + halves[1:])[np.argsort(order)])


def _read(given: Entries, is_exact: bool) -> Array:
    floats = real_floats(given)
    if not is_exact:
        return floats
    return each(_exact_real, given.values)


def _exact_real(entry: Any) -> Any:
    is_sympy = hasattr(entry, "free_symbols")
    return entry if is_sympy else Fraction(*as_printed(entry.real))


def _read_ends(interval: Any, points: Array, is_exact: bool) -> tuple[Any, Any]:
    start, end = _read(Entries.of(two_ends(interval), "the interval").flattened(), is_exact)
    if not start < end:
        raise out_of_order(start, end)
    slack = 0 if is_exact else END_ROUNDINGS * np.spacing(max(abs(start), abs(end)))
    if points[0] < start - slack or points[-1] > end + slack:
        raise PCAError(
            f"the grid runs from {points[0]} to {points[-1]}, and must lie in the interval ({start}, {end})."
        )
    return start, end
