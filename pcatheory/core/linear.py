"""Linear algebra that is the same in every arithmetic. A matrix holds its vectors as columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.layout import bracketed
from pcatheory._support.memory import require_room
from pcatheory.core.arithmetic import Arithmetic


def adjoint(matrix: Array, arithmetic: Arithmetic) -> Array:
    return arithmetic.conjugate(matrix).T


def hermitian_part(matrix: Array, arithmetic: Arithmetic) -> Array:
    """What rounding left of a Hermitian matrix, made Hermitian again."""
    return np.asarray(matrix / 2 + adjoint(matrix, arithmetic) / 2)


def unit_vectors(dimension: int, places: Sequence[int] | Array, arithmetic: Arithmetic) -> Array:
    """These columns of the identity matrix."""
    require_room(dimension, len(places), "this")
    vectors = arithmetic.zeros(dimension, len(places))
    vectors[places, np.arange(len(places))] += 1
    return vectors


def identity(dimension: int, arithmetic: Arithmetic) -> Array:
    return unit_vectors(dimension, range(dimension), arithmetic)


def is_diagonal(matrix: Array, arithmetic: Arithmetic, scale: Any = 0) -> bool:
    """Whether every entry off the diagonal is negligible beside `scale`."""
    return bool((arithmetic.negligible(matrix, scale) | np.eye(len(matrix), dtype=bool)).all())


def bracket(vector: Array, arithmetic: Arithmetic) -> str:
    """A vector as it reads in a message."""
    return bracketed(vector, arithmetic.text)


def echelon(rows: Array, arithmetic: Arithmetic, scale: Any = 1) -> tuple[Array, list[int]]:
    """The non-zero rows of the reduced echelon form, and the column of each one's leading 1, its pivot."""
    rows, pivots = rows.copy(), list[int]()
    for column in range(rows.shape[1]):
        top = len(pivots)
        if arithmetic.negligible(rows[top:, column], scale).all():
            rows[top:, column] = arithmetic.zeros(len(rows) - top)
            continue
        best = top + arithmetic.pivot(rows[top:, column])
        rows[[top, best]] = rows[[best, top]]
        row = rows[top] * (1 / rows[top, column])
        rows -= np.outer(rows[:, column], row)
        rows[top] = row
        rows[:, column] = unit_vectors(len(rows), [top], arithmetic)[:, 0]
        pivots.append(column)
    return rows[: len(pivots)], pivots
