"""Taking the units out of a matrix, so that no decision depends on them."""

from typing import Any, NamedTuple

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.numeric import tolerances
from pcatheory.numeric.backends.precision import Precision


class Decomposition(NamedTuple):
    """A Hermitian matrix as D V Λ Vᴴ D, where D is the diagonal of `scale`, and VΛVᴴ has entries near 1."""

    scale: Array
    values: Array
    vectors: Array

    def noise(self, epsilon: Any) -> Any:
        """Eigenvalues below this could be 0, had each entry been rounded another way."""
        return tolerances.rank(len(self.values), epsilon) * abs(self.values).max()

    def signs(self, error: Any) -> Array:
        """Of the eigenvalues. Those that are no larger than the error count as 0."""
        return np.where(abs(self.values) > error, np.sign(self.values).astype(int), 0)


def equilibrate(matrix: Array, start: Array, precision: Precision) -> Array:
    """Ruiz's scale d, for which each non-zero row of |Mᵢⱼ|/(dᵢdⱼ) has a largest entry near 1.

    An indefinite matrix has many such scales. A `start` that follows the units leads to one that does.
    Where it is 0, it is filled in from the coordinates that are linked to that one.
    """
    sizes, scale = abs(matrix), start
    while (unknown := scale == 0).any():
        linked = (sizes[:, ~unknown] / scale[~unknown]).max(axis=1, initial=0)
        if not (linked[unknown] != 0).any():
            break
        scale = np.where(unknown, linked, scale)
    scale = precision.scale_near(scale)
    for _ in range(20):  # each round halves the exponents that are left
        largest = (sizes / scale / scale[:, None]).max(axis=1)
        if ((largest == 0) | ((largest > 0.25) & (largest < 4))).all():
            break
        step = np.sqrt(largest)
        scale = scale * precision.scale_near(np.where(largest < 1, 2 * step, step))
    return scale


def decompose_from(start: Array, matrix: Array, precision: Precision) -> Decomposition:
    scale = equilibrate(matrix, start, precision)
    return Decomposition(scale, *precision.eigh(matrix / scale / scale[:, None]))


def decompose(matrix: Array, precision: Precision) -> Decomposition:
    """Starting from the diagonal undoes any change of units, but goes astray if the diagonal is tiny."""

    def rank_and_margin(found: Decomposition) -> tuple[int, Any]:
        nonzero = abs(found.values)[abs(found.values) > found.noise(precision.epsilon)]
        return len(nonzero), nonzero.min() if len(nonzero) else 0

    roots = np.sqrt(abs(matrix.diagonal()))
    first = decompose_from(roots, matrix, precision)
    if _is_pinned(matrix, first.scale):
        return first
    return max(first, decompose_from(0 * roots, matrix, precision), key=rank_and_margin)


def decompose_in_one_unit(matrix: Array, error: float, precision: Precision) -> Decomposition:
    """For entries that all have this error. The eigenvalues that it could explain become 0."""
    values, vectors = precision.eigh(matrix)
    largest = abs(values).max()
    values = np.where(abs(values) > tolerances.rank(len(values), error), values / largest, 0)
    return Decomposition(np.full(len(values), np.sqrt(largest)), values, vectors)


def _is_pinned(matrix: Array, scale: Array) -> bool:
    """Whether the diagonal holds the scale in place, so that no other equilibrates the matrix."""
    is_firm = abs(matrix.diagonal()) / scale / scale > tolerances.FIRM_DIAGONAL
    return bool((is_firm | (matrix == 0).all(axis=1)).all())


def invert(matrix: Array, precision: Precision) -> Array | None:
    """None if it is singular to rounding, whatever units its rows or its columns are in."""
    size, sizes = len(matrix), abs(matrix)
    both = np.block([[0 * sizes, sizes], [sizes.T, 0 * sizes]])  # its scale is that of rows, then columns
    roots, unknown = np.sqrt(sizes.diagonal()), 0 * sizes[0]
    best, inverse = tolerances.rank(size, precision.epsilon), None
    for start in ((sizes.max(axis=1), unknown), (unknown, sizes.max(axis=0)), (roots, roots)):
        rows, columns = np.split(equilibrate(both, np.concatenate(start), precision), 2)
        q, r, order = precision.qr(matrix / rows[:, None] / columns)
        if abs(r[-1, -1]) > best * abs(r[0, 0]):
            best = abs(r[-1, -1] / r[0, 0])
            inverse = precision.solve_upper(r, q.conj().T)[np.argsort(order)] / columns[:, None] / rows
        if best > tolerances.GOOD_PIVOTS:
            break
    return inverse


def lengths(matrix: Array) -> Array:
    """The Euclidean length of each column."""
    return np.asarray(np.sqrt((abs(matrix) ** 2).sum(axis=0)))


def independent_columns(matrix: Array, errors: Array, precision: Precision) -> tuple[Array, Array]:
    """Q and the sizes |Rₖₖ|, in units of the error of each row. Columns of MQ with size under 1 are noise."""
    q, r, _ = precision.qr((matrix / np.where(errors == 0, 1, errors)[:, None]).conj().T)
    return q, abs(r.diagonal())
