"""Making columns orthonormal, with as few square roots as may be."""

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.derivations.instances.arrays import exactly, identity, is_zero
from pcatheory.derivations.instances.numbers import Numbers, UndefinedError


def orthogonalized(numbers: Numbers, columns: Array, form: Array | None = None) -> tuple[Array, Array]:
    """By Gram and Schmidt, with their squared lengths. It takes no root. Dependent columns become 0."""
    columns, lengths = exactly(columns).copy(), []
    for k in range(columns.shape[1]):
        column, later = columns[:, k : k + 1], columns[:, k + 1 :]
        covector = numbers.adjoint(column if form is None else numbers.product(form, column))
        lengths.append(numbers.product(covector, column).item())
        if lengths[-1] and later.size and not is_zero(overlaps := numbers.product(covector, later)):
            later -= numbers.product(column * (1 / lengths[-1]), overlaps)
    return columns, np.array(lengths)


def orthonormalized(numbers: Numbers, columns: Array, form: Array | None = None) -> Array:
    """The first k of them keep their span, for each k."""
    columns, lengths = orthogonalized(numbers, columns, form)
    if not columns.size:
        return columns
    if any(numbers.sign(length) != 1 for length in lengths):
        raise UndefinedError
    return np.asarray(columns * np.array([numbers.sqrt(length) * (1 / length) for length in lengths]))


def completed(numbers: Numbers, columns: Array) -> Array:
    """An orthonormal basis that starts with these orthonormal columns. Reflections need no new root."""
    basis = identity(len(columns))
    for k in range(columns.shape[1]):
        gap = basis[:, k : k + 1] - columns[:, k : k + 1]
        if not is_zero(gap):
            overlaps = numbers.product(numbers.adjoint(gap), basis)
            basis = basis - numbers.product(gap * (1 / overlaps[0, k]), overlaps)
    return basis
