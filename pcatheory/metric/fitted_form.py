"""The form that best agrees with a user's own distances."""

from __future__ import annotations  # so that `help` shows the short names of the types

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import scipy.optimize

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError, warn
from pcatheory._support.memory import require_room
from pcatheory.core.linear import hermitian_part
from pcatheory.core.tensors import Form
from pcatheory.metric import cone
from pcatheory.metric.pairs import read_pairs
from pcatheory.metric.span import EPSILON
from pcatheory.numeric.layer import FLOATS

# Those of a real symmetric 50 × 50 matrix. The work grows with their cube.
MOST_UNKNOWNS = 1275
# A singular value below this part of the largest counts as 0. Dividing by it would leave under six digits.
RANK_TOLERANCE = 1e-10
# A residual below this part of the largest target counts as 0. It leaves room for the solver's own error.
RESIDUAL_TOLERANCE = 1e-7
# The square of a number between these is well within the range of float64.
LEAST_ROOT, MOST_ROOT = 1e-150, 1e150


class Fit(NamedTuple):
    """A form, the number of real `unknowns` in one, and how many of them the pairs have `fixed`."""

    form: Form
    unknowns: int
    fixed: int


def fit_form(differences: ArrayLike, distances: ArrayLike, *, diagonal: bool = False) -> Form:
    """The semidefinite form whose lengths agree best with your own distances.

    It is the G ≥ 0 with the least Σ (dᴴGd − δ²)², where d is a difference x − y between two points, and δ is
    how far apart you judge them to be. It is degenerate if the best fit is.

    In n coordinates it takes n(n + 1)/2 pairs to determine a real form, n² for a complex one, and n for a
    diagonal one. With fewer, it warns and returns one of the best fits.

    Parameters
    ----------
    differences
        A table with one difference d in each row.
    distances
        The distance δ of each row. None may be negative.
    diagonal
        Whether to fit only a weight for each coordinate.

    Returns
    -------
    Form
        The form, in floats. It is real if the differences are.

    Raises
    ------
    PCAError
        If a form that is not diagonal would have more than 1,275 unknowns, which is 50 real dimensions.

    Examples
    --------
    Without the constraint G ≥ 0, these pairs would give the indefinite matrix with rows (1, 3.5), (3.5, 1).

    >>> fit_form([[1, 0], [0, 1], [1 / 3, 1 / 3]], [1, 1, 1]).matrix.round(3)
    array([[1.112, 1.112],
           [1.112, 1.112]])
    """
    table, judged, _ = read_pairs(differences, distances)
    if not isinstance(diagonal, bool | np.bool_):
        raise PCAError(f"diagonal must be True or False, not {type(diagonal).__name__}.")
    form, unknowns, fixed = fit_diagonal(table, judged) if diagonal else fit_dense(table, judged)
    if fixed < unknowns:
        advice = "Add pairs in new directions"
        if not diagonal:
            advice += ", or pass diagonal=True"
        warn(
            f"these pairs determine only {fixed} of the form's {unknowns} degrees of freedom, so other forms "
            f"may fit as well. {advice}."
        )
    return form


def fit_diagonal(differences: Array, distances: Array) -> Fit:
    """dᴴGd = Σ gᵢ|dᵢ|² with gᵢ ≥ 0: non-negative least squares."""

    def solve(design: Array, targets: Array) -> Array:
        return np.asarray(scipy.optimize.nnls(design, targets, maxiter=30 * design.shape[1])[0])

    scale = abs(differences).max(axis=0)
    unit = distances.max() or 1.0
    seen = scale > 0
    design = abs(differences[:, seen] / scale[seen]) ** 2
    solution, fixed = _least_squares(design, (distances / unit) ** 2, solve)
    roots = np.zeros(len(scale))
    roots[seen] = np.sqrt(solution) * unit / scale[seen]
    _require_squarable(roots)
    return Fit(Form.diagonal(roots**2), len(scale), fixed)


def fit_dense(differences: Array, distances: Array) -> Fit:
    """dᴴGd = tr(G ddᴴ), over the cone G ≥ 0."""
    whitening = _whitening(differences)
    unit = distances.max() or 1.0
    space = cone.Hermitians(len(whitening), bool(differences.imag.any()))
    if space.dimension > MOST_UNKNOWNS:
        raise PCAError(
            f"the differences span {space.size} dimensions, where a form has {space.dimension:,} unknowns, "
            f"and the limit is {MOST_UNKNOWNS:,}. Pass diagonal=True, or fit scores on fewer axes."
        )
    design = space.outer_products(differences @ whitening.T)
    solution, fixed = _least_squares(design, (distances / unit) ** 2, partial(cone.nearest, space=space))
    root = cone.factor(space.matrices(solution)).conj().T @ whitening * unit
    unknowns = replace(space, size=differences.shape[1]).dimension
    return Fit(Form(_squared(root)), unknowns, fixed)


def _whitening(differences: Array) -> Array:
    """Coordinates on the differences' span in which their directions are white, whatever their units."""
    scale = abs(differences).max(axis=0)
    scale[scale == 0] = 1
    sizes = abs(differences / scale).max(axis=1, keepdims=True)
    directions = differences / scale / np.where(sizes > 0, sizes, 1)
    _, values, right = np.linalg.svd(directions, full_matrices=False)
    kept = values > RANK_TOLERANCE * values[0]
    whitening = right[kept].conj() / values[kept, None] / scale
    whitening[:, ~differences.any(axis=0)] = 0  # a coordinate that never differs has only rounding here
    return np.asarray(whitening)


def _least_squares(
    design: Array, targets: Array, solve: Callable[[Array, Array], Array]
) -> tuple[Array, int]:
    """The solution and the design's rank. `solve` adds the constraint, and is given independent rows.

    A short difference has a tiny row, yet says as much as a long one. So the rank is decided on rows of one
    size, and so is the solution if it fits them all, since weights then make no difference.
    """
    sizes = abs(design).max(axis=1, initial=0)
    order = np.argsort(-sizes)[: np.count_nonzero(sizes)]  # long rows first, as Householder's method needs
    rows = design[order] / sizes[order, None]
    wanted = targets[order] / sizes[order]
    left, values, right = np.linalg.svd(rows, full_matrices=False)
    rank = int(np.count_nonzero(values > RANK_TOLERANCE * values.max(initial=0)))
    left = left[:, :rank]
    equations = values[:rank, None] * right[:rank]
    if not wanted.any():
        return np.zeros(design.shape[1]), rank

    def fits(found: Array) -> bool:
        return bool(abs(found - wanted).max() <= RESIDUAL_TOLERANCE * wanted.max())

    if fits(left @ (left.T @ wanted)):
        solution = solve(equations, left.T @ wanted)
        if fits(rows @ solution):
            return solution, rank
    q, r = np.linalg.qr(sizes[order, None] * left)
    return solve(r @ equations, q.T @ targets[order]), rank


def _squared(root: Array) -> Array:
    """WᴴW. Rounding could leave it just indefinite, so the diagonal is rounded up."""
    require_room(root.shape[1], root.shape[1], "the form")
    _require_squarable(abs(root).max(axis=0, initial=0))
    matrix = hermitian_part(root.conj().T @ root, FLOATS)
    margin = (2 + len(matrix) / 2) * EPSILON  # what rounding can move an eigenvalue by, beside the diagonal
    return np.asarray(matrix + np.diag(matrix.diagonal()) * margin)


def _require_squarable(roots: Array) -> None:
    if ((roots > MOST_ROOT) | ((roots > 0) & (roots < LEAST_ROOT))).any():
        raise PCAError("the form's entries would leave the range of float64. Rescale the differences.")
