"""Fisher's discriminant analysis."""

from __future__ import annotations  # so that `help` shows the short names of the types

from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import replace
from typing import Any, cast

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.errors import NoInverseError, PCAError
from pcatheory._support.text import counted
from pcatheory.core.frame import Frame
from pcatheory.relatives.layers import inverse_form, layer_of, module, plain, read_numbers


def lda(data: ArrayLike, groups: ArrayLike, *, exact: bool = False) -> Frame:
    """Linear discriminant analysis: the axes along which the groups lie furthest apart, for their own spread.

    It is PCA of the pair S = the covariance between groups, which is that of each row's group mean, and
    G = the inverse of the covariance within groups. Each eigenvalue is a ratio of the variance between to the
    variance within. For g groups, at most g − 1 are not 0.

    Both sums of squares are divided by N − g. So each score has a pooled variance of 1 within groups, and the
    frame's `coaxes` are the coefficients that R's `MASS::lda` prints, up to sign.

    Parameters
    ----------
    data
        A table with one row a sample.
    groups
        For each row, the name or the number of its group.
    exact
        Whether to use the exact layer.

    Returns
    -------
    Frame
        Its `scores` of the data are the discriminants.

    Raises
    ------
    PCAError
        If there is only one group, or some direction does not vary within the groups.

    Examples
    --------
    >>> lda([[0, 0], [2, 0], [3, 0], [3, 2]], ["a", "a", "b", "b"], exact=True).eigenvalues
    (5/2, 0)
    """
    layer, solver = layer_of(exact), module(exact)
    table = read_numbers(data, "the data", layer)
    members = _members(groups, len(table.values))
    rows = plain(layer.read(table), layer)
    means, residuals = rows.copy(), rows.copy()
    for group in members:
        # Measured from its first row, a column that is constant in a group is exactly 0, without rounding.
        shifted = rows[group] - rows[group[0]]
        offset = shifted.sum(axis=0) / len(group)
        means[group], residuals[group] = rows[group[0]] + offset, shifted - offset
    try:
        within = solver.covariance(replace(table, values=residuals), ddof=len(members))
        return cast(
            Frame, solver.pca(replace(table, values=means), inverse_form(within.matrix), ddof=len(members))
        )
    except NoInverseError:
        raise PCAError(
            "some direction does not vary within the groups, so the covariance within them has no inverse. "
            "Leave out any column that is constant in each group, or that depends on the others. With "
            f"{counted(len(members), 'group')} and {counted(rows.shape[1], 'column')} it takes at least "
            f"{len(members) + rows.shape[1]} rows."
        ) from None


def _members(groups: Any, count: int) -> list[list[int]]:
    """The rows of each group."""
    if isinstance(groups, str | bytes | Mapping | Set) or not isinstance(groups, Iterable):
        raise PCAError(f"the groups must be a list with one name for each row, not {type(groups).__name__}.")
    if len(shape := getattr(groups, "shape", (0,))) != 1:
        raise PCAError(f"the groups must be a list with one name for each row, not of shape {shape}.")
    names = list(groups)
    if len(names) != count:
        raise PCAError(f"there are {len(names)} names of groups for {count} rows. Give one for each row.")
    members: dict[Hashable, list[int]] = {}
    for row, name in enumerate(names):
        if not isinstance(name, Hashable) or name is None or type(name).__name__ == "NAType" or name != name:
            raise PCAError(
                f"the group of row {row} (counting from 0) is missing, or is not a name: {name!r}."
            )
        members.setdefault(name, []).append(row)
    if len(members) < 2:
        raise PCAError("all the rows are in one group, so there is nothing to tell apart.")
    if len(members) == count:
        raise PCAError("each row is a group of its own, so nothing varies within the groups.")
    return list(members.values())
