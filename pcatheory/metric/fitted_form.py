"""The form that best agrees with a user's own distances."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import scipy.optimize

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
# The relative sizes below which a singular value, and a residual, count as 0.
INDEPENDENT, FITS = 1e-10, 1e-7


class Fit(NamedTuple):
    """A form, the number of real `unknowns` in one, and how many of them the pairs have `fixed`."""

    form: Form
    unknowns: int
    fixed: int


def fit_form(differences: Any, distances: Any, *, diagonal: bool = False) -> Form:
    """The form G ≥ 0 with the least Σ (dᴴGd − δ²)², for differences d, one a row, and their distances δ.

    Without the constraint this example would give [[1, 3.5], [3.5, 1]], which is indefinite.

    >>> fit_form([[1, 0], [0, 1], [1 / 3, 1 / 3]], [1, 1, 1]).matrix.round(3)
    array([[1.112, 1.112],
           [1.112, 1.112]])
    """
    table, judged, _ = read_pairs(differences, distances)
    if not isinstance(diagonal, bool | np.bool_):
        raise PCAError(f"diagonal must be True or False, not {type(diagonal).__name__}.")
    form, unknowns, fixed = (fit_diagonal if diagonal else fit_dense)(table, judged)
    if fixed < unknowns:
        warn(
            f"these pairs determine only {fixed} of the form's {unknowns} degrees of freedom, so other forms "
            f"may fit as well. Add pairs in new directions{'' if diagonal else ', or pass diagonal=True'}."
        )
    return form


def fit_diagonal(differences: Array, distances: Array) -> Fit:
    """dᴴGd = Σ gᵢ|dᵢ|² with gᵢ ≥ 0: non-negative least squares."""

    def solve(design: Array, targets: Array) -> Array:
        return np.asarray(scipy.optimize.nnls(design, targets, maxiter=30 * design.shape[1])[0])

    scale, unit = abs(differences).max(axis=0), distances.max() or 1.0
    seen, roots = scale > 0, np.zeros(len(scale))
    design = abs(differences[:, seen] / scale[seen]) ** 2
    solution, fixed = _least_squares(design, (distances / unit) ** 2, solve)
    roots[seen] = np.sqrt(solution) * unit / scale[seen]
    _require_squarable(roots)
    return Fit(Form.diagonal(roots**2), len(scale), fixed)


def fit_dense(differences: Array, distances: Array) -> Fit:
    """dᴴGd = tr(G ddᴴ), over the cone G ≥ 0."""
    whitening, unit = _whitening(differences), distances.max() or 1.0
    space = cone.Hermitians(len(whitening), bool(differences.imag.any()))
    if space.dimension > MOST_UNKNOWNS:
        raise PCAError(
            f"the differences span {space.size} dimensions, where a form has {space.dimension:,} unknowns, "
            f"and the limit is {MOST_UNKNOWNS:,}. Pass diagonal=True, or fit scores on fewer axes."
        )
    design = space.squares(differences @ whitening.T)
    solution, fixed = _least_squares(design, (distances / unit) ** 2, partial(cone.nearest, space=space))
    root = cone.factor(space.matrices(solution)).conj().T @ whitening * unit
    return Fit(Form(_squared(root)), replace(space, size=differences.shape[1]).dimension, fixed)


def _whitening(differences: Array) -> Array:
    """Coordinates on the differences' span in which their directions are white, whatever their units."""
    scale = abs(differences).max(axis=0)
    scale[scale == 0] = 1
    sizes = abs(differences / scale).max(axis=1, keepdims=True)
    directions = differences / scale / np.where(sizes > 0, sizes, 1)
    _, values, right = np.linalg.svd(directions, full_matrices=False)
    kept = values > INDEPENDENT * values[0]
    return np.asarray(right[kept].conj() / values[kept, None] / scale * differences.any(axis=0))


def _least_squares(
    design: Array, targets: Array, solve: Callable[[Array, Array], Array]
) -> tuple[Array, int]:
    """The solution and the design's rank. `solve` adds the constraint, and is given independent rows.

    A short difference has a tiny row, yet says as much as a long one. So the rank is decided on rows of one
    size, and so is the solution if it fits them all, since weights then make no difference.
    """
    sizes = abs(design).max(axis=1, initial=0)
    order = np.argsort(-sizes)[: np.count_nonzero(sizes)]  # long rows first, as Householder's method needs
    rows, wanted = design[order] / sizes[order, None], targets[order] / sizes[order]
    left, values, right = np.linalg.svd(rows, full_matrices=False)
    rank = int(np.count_nonzero(values > INDEPENDENT * values.max(initial=0)))
    left, equations = left[:, :rank], values[:rank, None] * right[:rank]
    if not wanted.any():
        return np.zeros(design.shape[1]), rank

    def fits(found: Array) -> bool:
        return bool(abs(found - wanted).max() <= FITS * wanted.max())

    if fits(left @ (left.T @ wanted)) and fits(rows @ (solution := solve(equations, left.T @ wanted))):
        return solution, rank
    q, r = np.linalg.qr(sizes[order, None] * left)
    return solve(r @ equations, q.T @ targets[order]), rank


def _squared(root: Array) -> Array:
    """WᴴW. Rounding could leave it just indefinite, so the diagonal is rounded up."""
    require_room(root.shape[1], root.shape[1], "the form")
    _require_squarable(abs(root).max(axis=0, initial=0))
    matrix = hermitian_part(root.conj().T @ root, FLOATS)
    return np.asarray(matrix + np.diag(matrix.diagonal()) * (2 + len(matrix) / 2) * EPSILON)


def _require_squarable(roots: Array) -> None:
    if ((roots > 1e150) | ((roots > 0) & (roots < 1e-150))).any():
        raise PCAError("the form's entries would leave the range of float64. Rescale the differences.")
