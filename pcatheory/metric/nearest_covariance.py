"""The covariance nearest to a Hermitian matrix that is not quite one."""

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.progress import progress_bar
from pcatheory.metric.cone import factor

# The projections converge linearly. A matrix that only rounding has spoiled takes a few dozen.
MOST_STEPS = 1000
# They have converged when no variance of the semidefinite iterate is further than this from 1.
CONVERGED = 1e-13


def nearest_covariance(matrix: Array) -> Array:
    """The semidefinite matrix with the same positive diagonal, whose correlations are nearest.

    Nearest means in the sum of the squared changes of the correlations, so units do not matter.

    >>> nearest_covariance(np.array([[4.0, 7.0], [7.0, 9.0]])).round(9).tolist()
    [[4.0, 6.0], [6.0, 9.0]]
    """
    deviations = np.sqrt(matrix.diagonal().real)
    scales = np.outer(deviations, deviations)
    nearest = _nearest_correlation(matrix / scales) * scales
    np.fill_diagonal(nearest, matrix.diagonal())
    return np.asarray(nearest)


def _nearest_correlation(matrix: Array) -> Array:
    """Higham's method: project in turn on the semidefinite cone and on the matrices with unit diagonal.

    With Dykstra's correction, the two steps change only the diagonal of the matrix that is projected.
    """
    shifted = matrix.copy()
    with progress_bar("Finding the nearest matrix") as show:
        for step in range(MOST_STEPS):
            root = factor(shifted, 0)
            lengths = np.linalg.norm(root, axis=1)
            if abs(lengths**2 - 1).max() < CONVERGED:
                break
            shifted += np.diag(1 - lengths**2)
            show(step + 1, MOST_STEPS)
    # Rows of length 1 give a correlation matrix, however far the iteration got.
    root = root / lengths[:, None]
    return np.asarray(root @ root.conj().T)
