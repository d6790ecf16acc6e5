"""A user's judgments: differences x − y, each with the distance that was put on it."""

from typing import Any, NamedTuple

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.inputs.forms import read_form
from pcatheory.core.inputs.hermitian import read_real
from pcatheory.metric.frames import require_semidefinite
from pcatheory.numeric.accuracy.equilibration import lengths
from pcatheory.numeric.forms import factor_of
from pcatheory.numeric.layer import FLOATS


class Distortion(NamedTuple):
    """The best a and b in a‖x − y‖ ≤ δ(x, y) ≤ b‖x − y‖."""

    lower: float
    upper: float


def distortion(form: Any, differences: Any, distances: Any) -> Distortion:
    """The least and the greatest ratio of a distance to the form's length of its difference.

    If these held for all pairs, and not only for those given, PCA under the form would come within a
    factor (upper/lower)² of the least mean squared distance that any projection of its rank reaches.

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
    if not (counts := (norms > 0) | (judged > 0)).any():
        raise PCAError("every pair has both distance 0 and length 0, so any bounds would hold. Add pairs.")
    with np.errstate(divide="ignore"):
        ratios = judged[counts] / norms[counts]
    return Distortion(float(ratios.min()), float(ratios.max()))


def read_pairs(differences: Any, distances: Any) -> tuple[Array, Array, tuple[str, ...]]:
    grid = Entries.of(differences, "the differences", decimals=False)
    grid.check_table()
    listed = read_list(distances, "the distances", len(grid.values))
    judged = read_real(listed, FLOATS)
    for row in np.flatnonzero(judged < 0)[:1]:
        raise PCAError(f"{listed.place((int(row),))} is {judged[row]:g}, and a distance cannot be negative.")
    return FLOATS.read(grid), judged, grid.columns


def read_list(distances: Any, name: str, count: int) -> Entries:
    grid = Entries.of(distances, name, decimals=False).flattened()
    if len(grid.values) != count:
        raise PCAError(f"{name} must be one number for each of {count} rows, not {len(grid.values)} in all.")
    return grid
