"""Exact linear algebra on arrays of scalars. FLINT does the work wherever it is rational."""

from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from pcatheory._support.containers import Array
from pcatheory.core.arithmetic import Arithmetic
from pcatheory.core.linear import echelon, identity, unit_vectors
from pcatheory.exact.algebra.polynomials import Polynomial, as_polynomial
from pcatheory.exact.algebra.scalars import Number, Ring, common_ring


def _to_flint(matrix: Array) -> Any:
    """None unless every entry is rational."""
    try:
        return fmpq_mat(*matrix.shape, matrix.ravel().tolist())
    except TypeError:
        return None


def _from_flint(matrix: Any) -> Array:
    return np.fromiter(matrix.entries(), object).reshape(matrix.nrows(), matrix.ncols())


def product(left: Array, right: Array) -> Array:
    """left @ right. Polynomials in constants are multiplied as one large matrix of their coefficients."""
    if (a := _to_flint(left)) is not None and (b := _to_flint(right)) is not None:
        return _from_flint(a * b)
    numbers = [entry for entry in (*left.flat, *right.flat) if isinstance(entry, Number)]
    ring = common_ring(numbers)
    if not (ring.is_constant and all(number.bottom.is_one() for number in numbers)):
        return np.asarray(left @ right)
    (left_keys, left_parts), (right_keys, right_parts) = _by_monomial(left, ring), _by_monomial(right.T, ring)
    sums: list[list[dict[Any, Any]]] = [[{} for _ in right.T] for _ in left]
    for (i, first), row in zip(left_keys, product(left_parts, right_parts.T), strict=True):
        for (j, second), value in zip(right_keys, row, strict=True):
            powers = tuple(map(int.__add__, first, second))
            sums[i][j][powers] = sums[i][j].get(powers, 0) + value
    entries = (ring.fraction(ring.context.from_dict(terms)) for row_of_sums in sums for terms in row_of_sums)
    return np.fromiter(entries, object).reshape(len(left), right.shape[1])


def _by_monomial(matrix: Array, ring: Ring) -> tuple[list[tuple[int, tuple[int, ...]]], Array]:
    """Each row split into one row of rational coefficients for each monomial in it."""
    rows: dict[tuple[int, tuple[int, ...]], list[Any]] = {}
    constant = (0,) * len(ring.generators)
    for (i, j), entry in np.ndenumerate(matrix):
        terms = ring.parts(entry)[0].terms() if isinstance(entry, Number) else [(constant, entry)]
        for powers, value in terms:
            key = (i, tuple(map(int, powers)))
            if key not in rows:
                rows[key] = [0] * matrix.shape[1]
            rows[key][j] = value
    entries = np.fromiter((entry for row in rows.values() for entry in row), object)
    return list(rows), entries.reshape(len(rows), matrix.shape[1])


def row_reduce(matrix: Array, arithmetic: Arithmetic) -> tuple[Array, list[int]]:
    if (rational := _to_flint(matrix)) is None:
        return echelon(matrix, arithmetic)
    reduced, rank = rational.rref()
    rows = _from_flint(reduced)[:rank]
    return rows, [next(k for k, entry in enumerate(row) if entry) for row in rows]


def null_space(matrix: Array, arithmetic: Arithmetic) -> Array:
    """One vector for each column that is not a pivot."""
    rows, pivots = row_reduce(matrix, arithmetic)
    free = np.delete(np.arange(matrix.shape[1]), pivots)
    basis = unit_vectors(matrix.shape[1], free, arithmetic)
    basis[pivots] = -rows[:, free]
    return basis


def inverse(matrix: Array, arithmetic: Arithmetic) -> Array | None:
    size = len(matrix)
    rows, pivots = row_reduce(np.hstack([matrix, identity(size, arithmetic)]), arithmetic)
    return rows[:, size:] if pivots == list(range(size)) else None


def characteristic_polynomial(matrix: Array) -> Polynomial:
    """det(x − M). Berkowitz's method grows it a row at a time, and never divides."""
    if (rational := _to_flint(matrix)) is not None:
        return as_polynomial(rational.charpoly().coeffs())
    descending = as_polynomial([fmpq(1)])
    for k in range(len(matrix)):
        series, column = [fmpq(1), -matrix[k, k]], matrix[:k, k]
        for step in range(k):
            if step > 0:
                column = matrix[:k, :k] @ column
            series.append(-(matrix[k, :k] @ column))
        descending = as_polynomial(
            [sum(descending[j] * series[i - j] for j in range(min(i, k) + 1)) for i in range(k + 2)]
        )
    return descending[::-1]


def polynomial_of(matrix: Array, monic: Polynomial) -> Array:
    """p(M), by Horner's rule."""
    value = one = np.eye(len(matrix), dtype=object) * fmpq(1)
    for step, coefficient in enumerate(monic[-2::-1]):
        value = (product(matrix, value) if step else matrix) + one * coefficient
    return np.asarray(value)
