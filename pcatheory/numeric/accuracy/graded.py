"""Graded matrices, whose columns shrink, so that no large one hides a small one.

Their small eigenvalues are as well determined as their large ones, if a solver takes care.
"""

from typing import Any, NamedTuple

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.numeric import tolerances
from pcatheory.numeric.backends.precision import Precision


class Eigenpairs(NamedTuple):
    """Increasing eigenvalues, orthonormal eigenvectors, and each value's error beyond its own rounding."""

    values: Array
    vectors: Array
    error: Any = 0


def out_of_range(*, overflows: bool) -> PCAError:
    fault = "overflows" if overflows else "underflows"
    return PCAError(f"an eigenvalue {fault} float64. Rescale the data or the form, or pass digits=.")


def pivoted(factor: Array, scale: Array, precision: Precision) -> Array:
    """Another factor LQ of the same LLᴴ, whose columns shrink once each row is multiplied by its `scale`.

    Q comes from a pivoted QR of the scaled Lᴴ. Columns that the scale would make 0 are left out.
    """
    measured = np.flatnonzero(scale)
    if not (factor.size and measured.size):
        return factor[:, :0]
    relative = scale[measured, None] / precision.scale_near(scale.max(keepdims=True))
    q, r, order = precision.qr((relative * factor[measured]).conj().T)
    graded = (
        factor @ q if len(measured) < len(factor) else np.empty_like(factor, shape=(len(measured), len(r)))
    )
    graded[measured[order]] = r.conj().T / relative[order]  # also factor @ q, but its zeros are exact
    return np.asarray(graded)


def in_safe_unit(matrix: Array, precision: Precision) -> tuple[Any, Array]:
    """A unit, if one is needed, and the matrix in that unit, which can safely be squared."""
    peaks = abs(matrix).max(axis=0).tolist()
    least, most = min(peaks), max(peaks)
    if precision.digits is not None or 1 / tolerances.SAFE_ENTRY < least <= most < tolerances.SAFE_ENTRY:
        return None, matrix
    if not least > most / tolerances.MOST_SPREAD:
        raise out_of_range(overflows=not most < tolerances.LARGEST_ROOT)
    unit = precision.scale_near(np.sqrt([least]) * np.sqrt(most))[0]
    return unit, matrix / unit


def eigenpairs(image: Array, signs: Array, precision: Precision) -> Eigenpairs:
    """Of K = MᴴJM, where M is the `image` and J has the `signs` on its diagonal.

    The fast solvers promise nothing about small eigenvalues, so their answers are checked, and Jacobi's
    method is the last resort.
    """
    matrix = _gram(image, signs)
    if precision.digits is not None:
        return Eigenpairs(*precision.eigh(matrix, graded=True))
    for graded in (False, True):
        values, vectors = precision.eigh(matrix, graded=graded)
        largest = max(-values[0], values[-1])
        if min(abs(values).tolist()) > largest / tolerances.HARMLESS_SPREAD:
            return Eigenpairs(values, vectors, tolerances.solver_error(precision.epsilon) * largest)
        if graded and (found := _refined(image, signs, vectors)):
            return found
        if found := _refined(image, signs, _small_ones_again(image, signs, values, vectors, precision)):
            return found
    return _jacobi(matrix)


def _small_ones_again(
    image: Array, signs: Array, values: Array, vectors: Array, precision: Precision
) -> Array:
    """A solver mixes up the eigenvectors of small eigenvalues, but it finds their span.

    Within that span nothing large is left, so a second solve tells them apart, and so on down.
    """
    vectors, small = vectors.copy(), np.arange(len(values))
    while len(small := small[abs(values) < abs(values).max() / tolerances.HARMLESS_SPREAD]) > 1:
        part = vectors[:, small]
        values, rotation = precision.eigh(_gram(image @ part, signs))
        vectors[:, small] = part @ rotation
    return vectors


@np.errstate(all="ignore")
def _refined(image: Array, signs: Array, vectors: Array) -> Eigenpairs | None:
    """Check, and refine, the eigenvectors U. None if they are too far off.

    If UᴴKU = (MU)ᴴJ(MU) is diagonal, judged beside its own diagonal entries, then those are the eigenvalues.
    """
    limit = 1.0
    for _ in range(6):
        gram = _gram(image @ vectors, signs)
        values = gram.diagonal().real.copy()
        np.fill_diagonal(gram, 0)
        roots = np.sqrt(abs(values))
        cosines = abs(gram) / roots / roots[:, None]
        if (worst := cosines.max()) < tolerances.ORTHOGONAL:
            order = np.argsort(values)
            return Eigenpairs(values[order], vectors[:, order])
        if not worst < limit:
            break
        limit = worst / 10  # a step that gains less has met a cluster, which it cannot mend
        # First-order perturbation, wherever the gap is wide enough for its square not to matter.
        angles = gram / (values - values[:, None])
        vectors = vectors + vectors @ np.where(abs(angles) < tolerances.SMALL_ANGLE, angles, 0)
    return None


def _gram(image: Array, signs: Array) -> Array:
    return np.asarray(image.conj().T @ (image if -1 not in signs.tolist() else signs[:, None] * image))


def _jacobi(matrix: Array) -> Eigenpairs:
    """Rotate away one pair's coupling at a time. It is slow, but never adds a large entry to a small one."""
    size = len(matrix)
    matrix, vectors = matrix.copy(), np.eye(size, dtype=matrix.dtype)
    seats = np.arange(size + size % 2)
    idle_rounds = 0
    for _ in range(50 * len(seats)):
        # As in a tournament, all meet in disjoint pairs, and then all but one move round.
        seats[1:] = np.roll(seats[1:], 1)
        pairs = np.array([seats, seats[::-1]])[:, : len(seats) // 2]
        p, q = pairs[:, pairs.max(axis=0) < size]
        roots = np.sqrt(abs(matrix.diagonal()))
        coupled = abs(matrix[p, q]) > np.finfo(float).eps * roots[p] * roots[q]
        idle_rounds = 0 if coupled.any() else idle_rounds + 1
        if idle_rounds == len(seats):
            break
        _rotate(matrix, vectors, p[coupled], q[coupled])
    order = np.argsort(matrix.diagonal().real)
    return Eigenpairs(matrix.diagonal().real[order], vectors[:, order])


def _rotate(matrix: Array, vectors: Array, p: Array, q: Array) -> None:
    coupling, gap = matrix[p, q], (matrix[q, q] - matrix[p, p]).real / 2
    tangent = coupling / (gap + np.copysign(np.hypot(gap, abs(coupling)), gap))
    cosine = 1 / np.hypot(1, abs(tangent))
    for target, sine in (
        (matrix, tangent * cosine),
        (matrix.T, tangent.conj() * cosine),
        (vectors, tangent * cosine),
    ):
        left, right = target[:, p], target[:, q]
        target[:, p], target[:, q] = left * cosine - right * sine.conj(), left * sine + right * cosine
    matrix[p, q] = matrix[q, p] = 0
