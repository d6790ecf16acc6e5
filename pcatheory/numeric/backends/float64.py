"""float64, by LAPACK."""

from contextlib import suppress
from typing import Any

import numpy as np
import scipy.linalg
from scipy.linalg import lapack

from pcatheory._support.containers import Array

_TINY = float(np.finfo(np.float64).tiny)


class Float64:
    digits = None
    epsilon = float(np.finfo(np.float64).eps)

    def round(self, numbers: Array) -> Array:
        is_complex = numbers.dtype.kind == "c" or (
            numbers.dtype == object
            and any(hasattr(x, "_mpc_") or isinstance(x, complex) for x in numbers.flat)
        )
        return numbers.astype(np.complex128 if is_complex else np.float64, copy=False)

    show = round

    def real(self, numbers: Array) -> Array:
        return numbers.real

    def in_range(self, numbers: Array) -> Array:
        return np.asarray((abs(numbers) >= _TINY) & np.isfinite(numbers))

    def scale_near(self, sizes: Array) -> Array:
        return np.where(sizes == 0, 1.0, np.ldexp(0.5, np.frexp(sizes)[1]))

    def eigh(self, matrix: Array, *, graded: bool = False) -> Any:
        # Divide and conquer is much the faster, but only QR iteration respects a grading.
        if graded:
            return scipy.linalg.eigh(matrix, driver="ev", check_finite=False)
        if _is_tiny(matrix):
            return lapack.dsyevd(matrix, lower=True)[:2]
        return np.linalg.eigh(matrix)

    def cholesky(self, matrix: Array) -> Array | None:
        if _is_tiny(matrix):
            lower, failed_at = lapack.dpotrf(matrix, lower=True)
            return None if failed_at else lower
        with suppress(np.linalg.LinAlgError):
            return np.linalg.cholesky(matrix)
        return None

    def qr(self, matrix: Array) -> Any:
        return scipy.linalg.qr(matrix, mode="economic", pivoting=True, check_finite=False)

    def solve_upper(self, triangle: Array, right: Array) -> Array:
        return np.asarray(scipy.linalg.solve_triangular(triangle, right, check_finite=False))


def _is_tiny(matrix: Array) -> bool:
    """Then numpy's checks cost more than the work, and scipy's bare LAPACK is faster.

    Otherwise numpy's is better: each has its own BLAS, whose idle threads spin and slow the other's.
    """
    return len(matrix) < 16 and matrix.dtype == np.float64
