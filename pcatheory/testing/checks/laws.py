"""What every PCA obeys. Exported tests copy this file, so it needs only numpy.

Each law returns what was found, what was wanted, and how far apart they may be. It asks for its inputs by
name. `values` and `axes` are the answer under test. `exact` holds all the true eigenvalues in decreasing
order, `coaxes` their dual basis, and `slack` the error allowed in each. The body of a law is also the body
of the test that a finding offers, so it has one `return`, at its end.
"""

from typing import Any

import numpy as np

Comparison = tuple[Any, Any, Any]


def agree(found: Any, wanted: Any, allowed: Any) -> bool:
    same_shape = np.shape(found) == np.shape(wanted)
    return same_shape and bool(np.all((abs(found - wanted) <= allowed) | np.isinf(allowed)))


def paired(values: Any, axes: Any) -> tuple[Any, Any]:
    return values[: axes.shape[1]], axes[:, : len(values)]


def determined(values: Any, axes: Any, floor: float) -> Any:
    """Leave out the axes of eigenvalue 0, to within |floor|: all if floor > 0, and else mere padding."""
    values, axes = paired(values, axes)
    is_padding = (abs(values) <= abs(floor)) & (np.linalg.norm(axes, axis=0) < 1e-6)
    return axes[:, (abs(values) > floor) & ~is_padding]


def shape(values: Any, axes: Any, size: int, rank: int, fewest: int, most: int) -> Comparison:
    """The answer is k eigenvalues, and k axes as the columns of a matrix."""
    low, high = sorted([values.size, axes.shape[-1] if axes.size else 0])
    is_table = values.ndim == 1 and axes.ndim == 2 and (len(axes) == size or not axes.size)
    # A surplus of either is harmless if it belongs to the eigenvalue 0.
    return is_table and fewest <= low <= high <= most and (low == high or low >= rank), True, 0


def finite(values: Any, axes: Any) -> Comparison:
    """The answer holds no NaN and no infinity."""
    return np.sum(~np.isfinite(values)) + np.sum(~np.isfinite(axes)), 0, 0


def eigenvalues(values: Any, exact: Any, slack: Any) -> Comparison:
    """The eigenvalues are the largest ones of the covariance operator."""
    return np.sort(values)[::-1], exact[: len(values)], slack[: len(values)]


def signed_eigenvalues(values: Any, exact: Any, slack: Any) -> Comparison:
    """The eigenvalues are the most positive and the most negative ones of the covariance operator."""
    found, gap = np.sort(values)[::-1], len(exact) - len(values)
    choices = [np.r_[:k, k + gap : len(exact)] for k in range(len(values), -1, -1)]
    kept = min(choices, key=lambda kept: np.max(abs(found - exact[kept]) - slack[kept], initial=0))
    return found, exact[kept], slack[kept]


def order(values: Any, slack: Any) -> Comparison:
    """The eigenvalues come in decreasing order."""
    return values, np.sort(values)[::-1], 2 * slack.max()


def signed_order(values: Any, slack: Any) -> Comparison:
    """The positive eigenvalues come in decreasing order."""
    positive = values[values.real > slack.max()]
    return positive, np.sort(positive)[::-1], 2 * slack.max()


def eigenvectors(values: Any, axes: Any, exact: Any, coaxes: Any, slack: Any) -> Comparison:
    """Each axis is an eigenvector for its eigenvalue."""
    values, axes = paired(values, axes)
    # An axis may lean toward another by the error in their eigenvalues over the gap between them. The
    # factor is for LAPACK, which stops iterating at about 50ε, and for methods that call it once a batch.
    parts = coaxes @ axes
    lengths = np.linalg.norm(parts, axis=0)
    leaning = abs(parts * (exact[:, None] - values)) / np.where(lengths < 1e-6, np.inf, lengths)
    return leaning, 0 * leaning, 8 * (slack[:, None] + np.interp(values.real, exact[::-1], slack[::-1]))


def orthogonality(values: Any, axes: Any, form: Any, floor: float, angle: float) -> Comparison:
    """The axes are orthogonal to each other."""
    axes = determined(values, axes, floor)
    products = axes.conj().T @ form @ axes
    lengths = np.sqrt(abs(products.diagonal()))
    return products, np.diag(products.diagonal()), angle * np.outer(lengths, lengths)


def length(values: Any, axes: Any, form: Any, floor: float, angle: float) -> Comparison:
    """Each axis has length 1."""
    axes = determined(values, axes, floor)
    by_form, plain = np.sqrt(abs(np.diag(axes.conj().T @ form @ axes))), np.linalg.norm(axes, axis=0)
    return plain if np.all(abs(plain - 1) <= angle) else by_form, np.ones(len(plain)), angle


def input_is_kept(implementation: Any, arguments: list[Any]) -> Comparison:
    """The input is left as it was."""
    copies = [array.copy() for array in arguments]
    implementation(*copies)
    return np.vstack(copies), np.vstack(arguments), 0
