"""Linear algebra that is the same in every arithmetic. A matrix holds its vectors as columns."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import Grid
from pcatheory._support.errors import PCAError
from pcatheory._support.layout import bracketed
from pcatheory._support.memory import require_room
from pcatheory.core.arithmetic import Arithmetic

if TYPE_CHECKING:
    from pcatheory.core.inputs.forms import HeldForm

_IF_ROUNDING = (
    " The difference is small enough to be rounding. If it is, average the matrix with its conjugate "
    "transpose, as in (M + M.conj().T) / 2."
)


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


def read_real(grid: Grid, arithmetic: Arithmetic) -> Array:
    """A list that must be real, such as weights, or the diagonal of a Hermitian matrix."""
    entries = arithmetic.read(grid)
    for index in np.flatnonzero(~arithmetic.negligible(entries - arithmetic.real(entries), 0))[:1]:
        raise PCAError(f"{grid.place((int(index),))} is not real, and it must be.")
    return arithmetic.real(entries)


def read_hermitian(grid: Grid, arithmetic: Arithmetic) -> Array:
    matrix = arithmetic.read(grid)
    for i, j in np.argwhere(arithmetic.asymmetry(matrix, grid))[:1]:
        given = grid.values
        if i == j:
            fault = f"its diagonal entry [{i}, {i}] = {given[i, i]!s} is not real"
        else:
            fault = f"entry [{i}, {j}] = {given[i, j]!s} and entry [{j}, {i}] = {given[j, i]!s} do not match"
        raise PCAError(
            f"{grid.name} is not symmetric (Hermitian): {fault}. It must equal its conjugate transpose."
            + _IF_ROUNDING * _is_nearly_hermitian(given)
        )
    return hermitian_part(matrix, arithmetic)


def _is_nearly_hermitian(given: Array) -> bool:
    """To four digits, in every entry: averaging would hide a real fault in any one of them."""
    with suppress(TypeError, OverflowError), np.errstate(all="ignore"):  # symbols, or past float64
        matrix = given.astype(complex)
        roots = np.sqrt(abs(matrix.diagonal()))
        return bool((abs(matrix - matrix.conj().T) / 1e-4 <= abs(matrix) + np.outer(roots, roots)).all())
    return False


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


def orthogonalize(vectors: Array, form: "HeldForm") -> Array:
    """An orthogonal basis of the same span, by Lagrange's form of Gram–Schmidt.

    Take a pivot v, and subtract from every other u its part v⟨v, u⟩/⟨v, v⟩. That cannot be done with a
    light-like v, for which ⟨v, v⟩ = 0. If all that are left are light-like, mix two that are not orthogonal:
    w = v + u⟨u, v⟩ has ⟨w, w⟩ = 2|⟨u, v⟩|², so it can be the pivot.
    """
    if vectors.shape[1] < 2:
        return vectors
    arithmetic, done = form.arithmetic, []
    vectors, gram = vectors.copy(), form.gram(vectors, vectors)
    while not is_diagonal(gram, arithmetic, 1):
        # The diagonal comes first and counts double, so that mixing is the last resort.
        i = arithmetic.pivot(np.concatenate([2 * gram.diagonal(), gram.ravel()]))
        if i >= len(gram):  # the best entry is off the diagonal
            i, j = divmod(i - len(gram), len(gram))
            vectors[:, i] += vectors[:, j] * arithmetic.phase(gram[j, i])
            gram = form.gram(vectors, vectors)
        rest = np.delete(np.arange(len(gram)), i)
        parts = gram[i, rest] * (1 / gram[i, i])
        done.append(vectors[:, i].copy())
        vectors = vectors[:, rest] - np.outer(vectors[:, i], parts)
        gram = gram[np.ix_(rest, rest)] - np.outer(gram[rest, i], parts)
    return np.column_stack([*done, vectors])
