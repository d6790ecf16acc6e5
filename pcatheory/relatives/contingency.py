"""Correspondence analysis of a table of counts."""

from __future__ import annotations  # so that `help` shows the short names of the types

from dataclasses import replace
from typing import cast

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import first_true
from pcatheory._support.entries import name_column
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame
from pcatheory.core.inputs.hermitian import read_real
from pcatheory.core.tensors import Form
from pcatheory.relatives.layers import layer_of, module, plain, read_numbers


def correspondence(counts: ArrayLike, *, exact: bool = False) -> Frame:
    """Correspondence analysis: how the rows of a table of counts differ in their proportions.

    A row's profile is the row divided by its total, and a row's or a column's mass is its part of the grand
    total. This is PCA of the pair S = the covariance of the row profiles, weighted by the rows' masses with
    `ddof=0`, and G = diag(1 / the columns' masses). The eigenvalues are the principal inertias. Their sum is
    Pearson's χ² over the grand total, and the last is always 0, since every profile sums to 1.

    Parameters
    ----------
    counts
        A table of numbers that are not negative, without its row and column of totals.
    exact
        Whether to use the exact layer.

    Returns
    -------
    Frame
        Its points are profiles, and not counts. Their `scores` are the rows' principal coordinates, and its
        `coaxes` hold the columns' standard coordinates.

    Raises
    ------
    PCAError
        If a count is negative, or a whole row or column is 0.

    Examples
    --------
    >>> correspondence([[3, 1], [1, 3]], exact=True).eigenvalues
    (1/4, 0)
    """
    layer = layer_of(exact)
    table = read_numbers(counts, "the counts", layer)
    entries = read_real(table, layer)
    signs = layer.signs(entries.ravel()).reshape(entries.shape)
    if index := first_true(signs < 0):
        raise PCAError(f"{table.place(index)} is negative, and no count is.")
    if index := first_true(signs.sum(axis=1) == 0):
        raise PCAError(f"row {index[0]} (counting from 0) has no counts, and so no profile. Leave it out.")
    if index := first_true(signs.sum(axis=0) == 0):
        raise PCAError(f"{name_column(table.columns, index[0])} has no counts, and so no mass. Leave it out.")
    entries = plain(entries, layer)
    row_totals, column_totals = entries.sum(axis=1), entries.sum(axis=0)
    profiles = replace(table, values=entries / row_totals[:, None])
    form = Form.diagonal(column_totals.sum() / column_totals)
    return cast(Frame, module(exact).pca(profiles, form, weights=row_totals, ddof=0))
