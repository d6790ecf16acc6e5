"""Graded matrices, whose columns shrink, so that no large one hides a small one.

Their small eigenvalues are as well determined as their large ones, if a solver takes care.
"""

from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.forms import FormFactor

# Any solver errs by a rounding of the largest eigenvalue, which is harmless up to this spread.
HARMLESS_SPREAD = 1e4
MOST_SPREAD = 1e290


def out_of_range(overflows: bool) -> PCAError:
    fault = "overflows" if overflows else "underflows"
    return PCAError(f"an eigenvalue {fault} float64. Rescale the data or the form, or pass digits=.")


def pivoted(factor: Array, scale: Array, precision: Precision) -> Array:
    """Another factor LQ of the same LLᴴ, whose columns shrink once each row is multiplied by its `scale`.

    Q comes from a pivoted QR of the scaled Lᴴ. Columns that the scale would make 0 are left out.
    """
    seen = np.flatnonzero(scale)
    if not (factor.size and seen.size):
        return factor[:, :0]
    relative = scale[seen, None] / precision.scale_near(scale.max(keepdims=True))
    q, r, order = precision.qr((relative * factor[seen]).conj().T)
    graded = factor @ q if len(seen) < len(factor) else np.empty_like(factor, shape=(len(seen), len(r)))
    graded[seen[order]] = r.conj().T / relative[order]  # also factor @ q, but its zeros are exact
    return np.asarray(graded)


@np.errstate(all="ignore")
def scaled_image(factor: Array, split: FormFactor, precision: Precision) -> tuple[Any, Array]:
    """A unit, if one is needed, and the image M = WL of the factor in it, which can safely be squared."""
    image = split @ factor
    peaks = abs(image).max(axis=0).tolist()
    least, most = min(peaks), max(peaks)
    if precision.digits is not None or 1e-50 < least <= most < 1e50:
        return None, image
    if not least > most / MOST_SPREAD:
        raise out_of_range(not most < 1e154)
    unit = precision.scale_near(np.sqrt([least]) * np.sqrt(most))[0]
    return unit, image / unit


def eigenpairs(image: Array, signs: Array, precision: Precision) -> tuple[Array, Array, Any]:
    """The eigenvalues and eigenvectors of K = MᴴJM, and each eigenvalue's error beyond its own rounding.

    The fast solvers promise nothing about small eigenvalues, so their answers are checked, and Jacobi's
    method is the last resort.
    """
    matrix = _gram(image, signs)
    if precision.digits is not None:
        return *precision.eigh(matrix, graded=True), 0
    for graded in (False, True):
        values, turn = precision.eigh(matrix, graded=graded)
        largest = max(-values[0], values[-1])
        if min(abs(values).tolist()) > largest / HARMLESS_SPREAD:
            return values, turn, 4 * precision.epsilon * largest
        if found := _polished(image, signs, turn):
            return *found, 0
    return *_jacobi(matrix), 0


@np.errstate(all="ignore")
def _polished(image: Array, signs: Array, turn: Array) -> tuple[Array, Array] | None:
    """Check, and refine, the eigenvectors U. None if they are too far off.

    If UᴴKU = (MU)ᴴJ(MU) is diagonal, judged beside its own diagonal entries, then those are the eigenvalues.
    """
    for _ in range(2):
        gram = _gram(image @ turn, signs)
        values = gram.diagonal().real.copy()
        np.fill_diagonal(gram, 0)
        roots = np.sqrt(abs(values))
        cosines = abs(gram) / roots / roots[:, None]
        if (worst := cosines.max()) < 1e-11:
            order = np.argsort(values)
            return values[order], turn[:, order]
        if not worst < 1e-6:
            break
        # First-order perturbation, wherever the gap is wide enough for its square not to matter.
        angles = gram / (values - values[:, None])
        turn = turn + turn @ np.where(abs(angles) < 1e-8, angles, 0)
    return None


def _gram(image: Array, signs: Array) -> Array:
    return np.asarray(image.conj().T @ (image if -1 not in signs.tolist() else signs[:, None] * image))


def _jacobi(matrix: Array) -> tuple[Array, Array]:
    """Rotate away one pair's coupling at a time. It is slow, but never adds a large entry to a small one."""
    size = len(matrix)
    matrix, turn, seats = matrix.copy(), np.eye(size, dtype=matrix.dtype), np.arange(size + size % 2)
    quiet = 0
    for _ in range(50 * len(seats)):
        # As in a tournament, all meet in disjoint pairs, and then all but one move round.
        seats[1:] = np.roll(seats[1:], 1)
        pairs = np.array([seats, seats[::-1]])[:, : len(seats) // 2]
        p, q = pairs[:, pairs.max(axis=0) < size]
        roots = np.sqrt(abs(matrix.diagonal()))
        coupled = abs(matrix[p, q]) > np.finfo(float).eps * roots[p] * roots[q]
        if (quiet := 0 if coupled.any() else quiet + 1) == len(seats):
            break
        _rotate(matrix, turn, p[coupled], q[coupled])
    order = np.argsort(matrix.diagonal().real)
    return matrix.diagonal().real[order], turn[:, order]


def _rotate(matrix: Array, turn: Array, p: Array, q: Array) -> None:
    coupling, gap = matrix[p, q], (matrix[q, q] - matrix[p, p]).real / 2
    tangent = coupling / (gap + np.copysign(np.hypot(gap, abs(coupling)), gap))
    cosine = 1 / np.hypot(1, abs(tangent))
    for target, sine in (
        (matrix, tangent * cosine),
        (matrix.T, tangent.conj() * cosine),
        (turn, tangent * cosine),
    ):
        left, right = target[:, p], target[:, q]
        target[:, p], target[:, q] = left * cosine - right * sine.conj(), left * sine + right * cosine
    matrix[p, q] = matrix[q, p] = 0
