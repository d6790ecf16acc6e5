"""Canonical correlation analysis."""

from __future__ import annotations  # so that `help` shows the short names of the types

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import NoInverseError, PCAError, warn
from pcatheory._support.layout import bracketed
from pcatheory._support.summary import Summarized, Summary
from pcatheory._support.text import counted
from pcatheory.core.frame import Frame
from pcatheory.core.solution import Solution
from pcatheory.core.tensors import Covariance
from pcatheory.core.tensors.inverse import uncorrelated
from pcatheory.numeric.conversion import in_floats
from pcatheory.relatives.layers import inverse_form, layer_of, module, plain, read_numbers


@dataclass(frozen=True, eq=False, repr=False)
class CanonicalPairs(Summarized):
    """The answer of `cca`. The kth scores of `x` and of `y` are the kth pair of canonical variates.

    Each score has variance 1. It is uncorrelated with all the others of both tables, except its partner.

    Attributes
    ----------
    x
        The frame for the rows of x. Its eigenvalues are the squared canonical correlations, and its `coaxes`
        are the canonical coefficients.
    y
        The same for y. Its axes have the signs that make each pair's correlation positive.

    Examples
    --------
    >>> from pcatheory import relatives
    >>> relatives.cca([[1], [2], [3]], [[1], [3], [2]], exact=True)
    1 pair of canonical variates
    The correlations are (1/2).
    """

    x: Frame
    y: Frame

    @cached_property
    def correlations(self) -> Any:
        """That of each pair, from the largest down. There are as many as the narrower table has columns."""
        return self.x._show(self._own_correlations)

    @property
    def _own_correlations(self) -> Array:
        solution = self.x._solution
        squares = solution.eigenvalues[: len(self.y._kept)]
        roots, positive = squares.copy(), ~solution.is_zero[: len(squares)]
        roots[positive] *= solution.layer.inverse_sqrt(squares[positive])
        return roots if hasattr(self.x, "evalf") else np.minimum(roots, 1)  # which rounding may pass

    def _summary(self) -> Summary:
        values = self.x._convert(self._own_correlations)
        remark = f"The correlations are {bracketed(values, self.x._layer.text)}."
        return Summary(f"{counted(len(values), 'pair')} of canonical variates", [], [remark])


def cca(x: ArrayLike, y: ArrayLike, *, exact: bool = False) -> CanonicalPairs:
    """Canonical correlation analysis: the combinations of two tables' columns that are most correlated.

    For x it is PCA of the pair S = Sxy Syy⁻¹ Syx, which is the covariance of the part of x that y predicts,
    and G = Sxx⁻¹. For y, the two change places. The eigenvalues are the squared canonical correlations.

    Parameters
    ----------
    x
        A table with one row a sample.
    y
        Other measurements of the same samples, in the same order.
    exact
        Whether to use the exact layer.

    Returns
    -------
    CanonicalPairs
        The `correlations`, and the frames `x` and `y`.

    Raises
    ------
    PCAError
        If the tables differ in their rows, or the columns of one of them depend on each other.

    Examples
    --------
    >>> from pcatheory import datasets
    >>> bills, bodies = datasets.penguins().values[:, :2], datasets.penguins().values[:, 2:]
    >>> cca(bills, bodies).correlations.round(3)
    array([0.791, 0.1  ])
    """
    layer = layer_of(exact)
    tables = read_numbers(x, "x", layer), read_numbers(y, "y", layer)
    (count, width), (other_count, other_width) = (table.values.shape for table in tables)
    if count != other_count:
        raise PCAError(
            f"x has {counted(count, 'row')} and y has {other_count}. Each needs one for each sample."
        )
    joint = module(exact).covariance(np.hstack([plain(layer.read(table), layer) for table in tables]))
    s, mean = np.array(joint.matrix), np.array(joint.mean)
    in_x, in_y = slice(width), slice(width, None)

    def frame_of(table: Entries, own: slice, other: slice) -> Any:
        t, variances = uncorrelated(Entries(s[other, other], "the covariance"))  # Syy⁻¹ = Tᴴ diag(1/d) T
        links = s[own, other] @ t.conj().T
        predicted = Covariance(replace(table, values=(links / variances) @ links.conj().T), mean[own])
        return module(exact).pca(predicted, inverse_form(s[own, own]))

    try:
        first, second = frame_of(tables[0], in_x, in_y), frame_of(tables[1], in_y, in_x)
    except NoInverseError:
        raise PCAError(
            "the covariance of x or of y has no inverse. Leave out any column that is constant, or that "
            f"depends on the others of its table. It takes at least {max(width, other_width) + 1} rows."
        ) from None
    if forced := max(0, width + other_width - (count - 1)):
        warn(
            f"{count} rows are so few that {counted(forced, 'correlation')} must be 1, whatever the data are."
        )
    return CanonicalPairs(first, _paired(second, first, s[in_x, in_y], exact))


@dataclass(frozen=True, eq=False, kw_only=True)
class _PairedSolution(Solution):
    """Its `first` directions take the place of those that the sign rule chose."""

    first: Array

    def directions(self, which: Array) -> Array:
        count = np.count_nonzero(which < self.first.shape[1])
        return np.hstack([self.first[:, which[:count]], super().directions(which[count:])])


def _paired(y: Any, x: Any, between: Array, exact: bool) -> Any:
    """Each PCA chose signs, and axes within a tie, on its own. Make y's choices follow x's."""
    if exact and (x._layer.has_symbols or y._layer.has_symbols):
        return y
    solution = y._solution
    which = np.arange(min(np.count_nonzero(frame.eigenvalues) for frame in map(in_floats, (x, y))))
    x_coaxes, y_coaxes = (in_floats(frame._only(which)).coaxes for frame in (x, y))
    floats = between.astype(complex) if exact else between
    cross = x_coaxes @ floats @ y_coaxes.conj().T
    # These covariances are the correlations times a unitary matrix, which turns y's axes into x's partners.
    left, _, right = np.linalg.svd(cross)
    turn = (left @ right).conj().T
    if not exact:
        first = solution.axes(which) @ solution.layer.read(Entries(turn, "the pairing"))
    else:
        signs = np.where(turn.diagonal().real < 0, -1, 1)
        first = solution.directions(which) * signs.astype(object)
        if not np.allclose(turn, np.diag(signs)):
            warn("the exact axes of x and y are paired only up to a phase, or a rotation within a tie.")
    return replace(
        y, _solution=_PairedSolution(solution.basis, solution.layer, solution.columns, first=first)
    )
