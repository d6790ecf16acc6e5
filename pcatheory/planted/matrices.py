"""Random exact matrices with small entries."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import sympy

Draw = Callable[[int, int], int]
Matrix = Any
Item = TypeVar("Item")


def draw_choice(draw: Draw, items: Sequence[Item]) -> Item:
    """One of the items, of which the first counts as the simplest."""
    return items[draw(0, len(items) - 1)]


def draw_order(draw: Draw, size: int, count: int | None = None) -> list[int]:
    """A permutation of range(size), or its first `count` entries."""
    left = list(range(size))
    return [left.pop(draw(0, len(left) - 1)) for _ in range(size if count is None else count)]


def draw_matrix(draw: Draw, rows: int, columns: int, is_complex: bool = False, most: int = 2) -> Matrix:
    """Integers up to `most` in size, with imaginary parts up to 1."""
    entries = []
    for _ in range(rows * columns):
        entry = draw(-most, most)
        if is_complex:
            entry += draw(-1, 1) * sympy.I
        entries.append(entry)
    return sympy.Matrix(rows, columns, entries)


def draw_basis(draw: Draw, size: int, is_complex: bool = False, units: int = 1) -> Matrix:
    """Usually skew, and of determinant ±1 before each coordinate is multiplied by a power of `units`."""
    one = sympy.eye(size)
    entries = draw_matrix(draw, size, size, is_complex, most=1) if draw(0, 3) else sympy.zeros(size)
    basis = (one + entries.lower_triangular(-1)) * (one + entries.upper_triangular(1))
    scales = [sympy.Integer(units) ** draw(-8, 8) if units > 1 else 1 for _ in range(size)]
    return (sympy.diag(*scales) * basis[draw_order(draw, size), :]).expand()


def draw_unitary(draw: Draw, size: int, is_complex: bool = False) -> Matrix:
    """A rational Q with QᴴQ = I: a permutation and up to two reflections."""
    unitary = sympy.eye(size)[draw_order(draw, size), :]
    for _ in range(draw_choice(draw, [0, 1, 2, 2])):
        normal = draw_matrix(draw, size, 1, is_complex, most=2 if size < 4 else 1)
        if length := normal.H.dot(normal).expand():
            unitary = (unitary - 2 * normal * (normal.H * unitary) / length).expand()
    return unitary


def draw_hermitian(draw: Draw, signs: Sequence[int], is_complex: bool = False, units: int = 1) -> Matrix:
    """A form or a covariance whose eigenvalues have these signs, by Sylvester's law."""
    basis = draw_basis(draw, len(signs), is_complex, units)
    return (basis * sympy.diag(*(sign * draw(1, 3) for sign in signs)) * basis.H).expand()
