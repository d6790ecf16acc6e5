"""A user's judgments: differences x − y, each with the distance that was put on it."""

from __future__ import annotations  # so that `help` shows the short names of the types

from typing import Any, NamedTuple

import numpy as np

from pcatheory._support.arguments import ArrayLike, FormLike
from pcatheory._support.containers import Array, first_true
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.inputs.forms import read_form
from pcatheory.core.inputs.hermitian import read_real
from pcatheory.metric.inputs import require_semidefinite
from pcatheory.numeric.accuracy.equilibration import lengths
from pcatheory.numeric.forms import factor_of
from pcatheory.numeric.layer import FLOATS


class Distortion(NamedTuple):
    """The answer of `distortion`: the best a and b in a‖x − y‖ ≤ δ(x, y) ≤ b‖x − y‖.

    Attributes
    ----------
    lower
        a, the least ratio of a distance to a length.
    upper
        b, the greatest. It is infinite if the form gives the length 0 to a pair that is apart.

    Examples
    --------
    >>> lower, upper = distortion("euclidean", [[3, 4], [0, 2]], [10, 1])
    >>> (upper / lower) ** 2
    16.0
    """

    lower: float
    upper: float


def distortion(form: FormLike, differences: ArrayLike, distances: ArrayLike) -> Distortion:
    """The least and the greatest ratio of a distance to the form's length of its difference.

    If these held for all pairs, and not only for those given, PCA under the form would come within a
    factor (upper/lower)² of the least mean squared distance that any projection of its rank reaches.

    Parameters
    ----------
    form
        A `Form`, a matrix, or "euclidean". There are no data here to standardize by, so for that form pass
        `numeric.pca(data, "standardized").form`.
    differences
        A table with one difference x − y in each row.
    distances
        The distance δ(x, y) of each row. None may be negative.

    Returns
    -------
    Distortion
        The two ratios, `lower` and `upper`.

    Raises
    ------
    PCAError
        If the form has a time axis, or if every pair has both distance 0 and length 0.

    Examples
    --------
    >>> distortion("euclidean", [[3, 4], [0, 2]], [10, 1])
    Distortion(lower=0.5, upper=2.0)
    """
    table, judged, columns = read_pairs(differences, distances)
    held = read_form(form, FLOATS, table.shape[1], None, columns)
    require_semidefinite(held)
    root = factor_of(held)
    norms = lengths(root @ table.T)
    if not held.is_diagonal:  # a vector of the kernel leaves only rounding
        norms[FLOATS.negligible(norms, abs(table) @ root.scale)] = 0
    has_ratio = (norms > 0) | (judged > 0)
    if not has_ratio.any():
        raise PCAError("every pair has both distance 0 and length 0, so any bounds would hold. Add pairs.")
    with np.errstate(divide="ignore"):
        ratios = judged[has_ratio] / norms[has_ratio]
    return Distortion(float(ratios.min()), float(ratios.max()))


def read_pairs(differences: Any, distances: Any) -> tuple[Array, Array, tuple[str, ...]]:
    given = Entries.of(differences, "the differences", decimals=False)
    given.check_table()
    listed = read_list(distances, "the distances", len(given.values))
    judged = read_real(listed, FLOATS)
    if index := first_true(judged < 0):
        raise PCAError(f"{listed.place(index)} is {judged[index]:g}, and a distance cannot be negative.")
    return FLOATS.read(given), judged, given.columns


def read_list(distances: Any, name: str, count: int) -> Entries:
    given = Entries.of(distances, name, decimals=False).flattened()
    if len(given.values) != count:
        raise PCAError(f"{name} must be one number for each of {count} rows, not {len(given.values)} in all.")
    return given
