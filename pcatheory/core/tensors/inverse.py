"""The inverse of a covariance in its entries' own numbers, for a form that is called or written out.

The layers do not use this. Each holds such a form in its own way.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from pcatheory._support.containers import Array, each, fits_float64
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError, no_inverse


def uncorrelated(given: Entries) -> tuple[Array, Array]:
    """T and d with TSTᴴ = diag(d), so that S⁻¹ = Tᴴ diag(1/d) T.

    Gaussian elimination takes from each coordinate what the earlier ones predict. d has the variances left.
    """
    given.check_numbers()
    tidy: Callable[[Array], Array]
    if given.values.dtype.kind in "fc" and fits_float64(given.values):
        matrix = given.values.astype(np.result_type(given.values, float))
        rounding, tidy = (8 + len(matrix)) * float(np.finfo(given.values.dtype).eps), np.asarray
        sizes = np.sqrt(abs(matrix.diagonal()))
        is_hermitian = (abs(matrix - matrix.conj().T) <= rounding**0.7 * np.outer(sizes, sizes)).all()
    else:
        matrix, rounding, tidy = _exact(given.values), 0, _exact
        is_hermitian = (_exact(matrix - np.conjugate(matrix).T) == 0).all()
    if not is_hermitian:
        raise PCAError(f"{given.name} is not symmetric (Hermitian). It must equal its conjugate transpose.")

    size = len(matrix)
    rows = np.hstack([matrix, np.eye(size, dtype=matrix.dtype)])
    for k in range(size):
        if _is_not_above(rows[k, k], rounding * matrix[k, k]):
            raise no_inverse()
        rows[k + 1 :] = tidy(rows[k + 1 :] - np.outer(rows[k + 1 :, k] / rows[k, k], rows[k]))
    variances = rows.diagonal()
    return rows[:, size:], variances if variances.dtype == object else variances.real


def simplified(entry: Any) -> Any:
    """A whole number as an `int`, and a sympy expression as short as sympy can make it."""
    if isinstance(entry, Fraction) and entry.denominator == 1:
        return entry.numerator
    return entry.simplify() if hasattr(entry, "simplify") else entry


def _exact(entries: Array) -> Array:
    """Whole numbers become fractions, so that dividing them is exact."""
    entries = each(simplified, entries)
    return each(lambda x: Fraction(int(x)) if isinstance(x, int | np.integer | np.bool_) else x, entries)


def _is_not_above(variance: Any, least: Any) -> bool:
    if hasattr(variance, "is_positive"):  # a symbol may have either sign
        return variance.is_positive is False
    return bool(variance.real <= least.real)
