"""Matrices of scalars, and the questions about them that cost no arithmetic."""

from typing import Any

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory.derivations import limits
from pcatheory.derivations.instances.balls import Ball, has_balls
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.exact.internal import complexity

ZERO, ONE = fmpq(0), fmpq(1)
_BULK_OF_A_BALL = 6


def single(entry: Any) -> Array:
    return np.full((1, 1), entry, object)


def zeros(*shape: int) -> Array:
    return np.full(shape, ZERO, object)


def filled_with_ones(*shape: int) -> Array:
    return np.full(shape, ONE, object)


def identity(rows: int, columns: int | None = None, above: int = 0) -> Array:
    """With ones on the diagonal, or so many places above it."""
    matrix = zeros(rows, rows if columns is None else columns)
    np.fill_diagonal(matrix[:, above:] if above >= 0 else matrix[-above:], ONE)
    return matrix


def bulk(matrix: Array) -> int:
    """A product of two entries costs about the product of their bulks."""
    try:
        bits, terms = max([entry.height_bits() for entry in matrix.flat], default=0), 0
    except AttributeError:  # some entry is not rational
        if has_balls(matrix):
            return _BULK_OF_A_BALL
        bits, terms = complexity(matrix)
    if bits > limits.MOST_BITS:
        raise OutOfReachError
    rational = 1 + bits // 500
    return rational + 2 + terms if terms else rational


def fingerprint(matrix: Array) -> str:
    """Text that tells values apart, and is short for simple ones."""
    return ", ".join(map(str, matrix.flat))


def is_zero(matrix: Array) -> bool:
    if has_balls(matrix):  # one entry may settle it, though others are too close to call
        return not any(sorted(matrix.flat, key=lambda entry: isinstance(entry, Ball) and entry.may_be_zero()))
    return not any(matrix.flat)


def is_diagonal(matrix: Array) -> bool:
    rows, columns = np.indices(matrix.shape[-2:])
    return is_zero(matrix[..., rows != columns])


def exactly(matrix: Array) -> Array:
    if has_balls(matrix):
        raise OutOfReachError
    return matrix
