"""Calling someone's PCA, and reading its answer. Exported tests copy this file, so it needs only numpy."""

import copy
from typing import Any

import numpy as np


def numbers(entries: Any) -> Any:
    array = np.array(entries, dtype=complex)
    return array if array.imag.any() else array.real


def last_step(estimator: Any) -> Any:
    return estimator.steps[-1][1] if hasattr(estimator, "steps") else estimator


def read(result: Any, member: str = "axes") -> tuple[Any, Any]:
    """Eigenvalues and axes in columns, from a pair or a frame."""
    if hasattr(result, "coaxes"):
        frame = result.evalf() if hasattr(result, "evalf") else result
        result = frame.eigenvalues, getattr(frame, member)
    if hasattr(result, "shape") or isinstance(result, dict | None):  # a table's first two rows are no pair
        raise TypeError("it is not a pair (eigenvalues, axes)")
    values, axes = map(numbers, tuple(result)[:2])
    return np.atleast_1d(values.squeeze()), axes[:, None] if axes.ndim == 1 else axes


def read_fitted(fitted: Any) -> tuple[Any, Any]:
    return numbers(last_step(fitted).explained_variance_), numbers(last_step(fitted).components_).T


def unfitted(implementation: Any, settings: dict[str, Any]) -> Any:
    """An estimator of our own, from a class or from an instance that is left as it was."""
    if isinstance(implementation, type):
        return implementation(**settings)
    estimator = copy.deepcopy(implementation)
    for name, value in settings.items():
        setattr(last_step(estimator), name, value)
    return estimator
