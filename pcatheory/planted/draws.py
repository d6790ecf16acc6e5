"""Random planted problems, in which the hard cases are the rule."""

import math
from collections.abc import Sequence
from itertools import product

import sympy

from pcatheory.planted.matrices import (
    Draw,
    Matrix,
    draw_basis,
    draw_choice,
    draw_matrix,
    draw_order,
    draw_unitary,
)
from pcatheory.planted.problem import SIGNS, Planted

# So few are on offer that ties and deficient rank are common.
_SIZES = (1, 0, 2, 3, 2)


def draw_case(
    draw: Draw,
    kinds: Sequence[str],
    sizes: Sequence[int] | None = None,
    *,
    euclidean: bool = False,
    is_complex: bool = False,
    units: int = 1,
    light: bool = False,
    count: int | None = None,
) -> Planted:
    """A problem with one axis for each of `kinds`, whose scores have spreads in the ratio of `sizes`.

    With `euclidean`, all kinds must be "space", and the form is the identity. Coordinates differ by powers
    of `units`. `light` needs a space and a time axis, and spreads the data along their sum. `count` is the
    number of rows: at least the first power of 2 above the rank.
    """
    sizes = [draw_choice(draw, _SIZES) for _ in kinds] if sizes is None else list(sizes)
    if light:
        sizes[kinds.index("space")] = sizes[kinds.index("time")] = 0
    if euclidean:
        if units > 1 and len(kinds) > 1:
            basis, sizes = _in_two_units(draw, sizes, is_complex, units)
        else:
            basis = draw_unitary(draw, len(kinds), is_complex)
        denominator = math.lcm(*(part.q for entry in basis for part in entry.as_real_imag()))
        sizes = [size * denominator for size in sizes]  # so that the rows are whole numbers
        mean = draw_matrix(draw, len(kinds), 1, is_complex, most=9)
    else:
        basis = draw_basis(draw, len(kinds), is_complex, units)
        mean = (basis * draw_matrix(draw, len(kinds), 1, is_complex, most=9)).expand()
    axes = sorted(zip(kinds, sizes, strict=True), key=_frame_order)
    rank = _count_nonzero(sizes)
    if light:
        rank += 1
    pattern = draw_pattern(draw, rank, count)
    kinds, sizes = zip(*axes, strict=True)
    return Planted(basis, tuple(kinds), tuple(sizes), mean, pattern, draw(1, 3) if light else 0)


def _in_two_units(draw: Draw, sizes: list[int], is_complex: bool, units: int) -> tuple[Matrix, list[int]]:
    """The leading axes span some of the coordinates, and grow. Mixing all would even out their spreads."""
    leading = draw(1, max(1, _count_nonzero(sizes) - 1))
    factor = units ** draw(4, 5)
    basis = sympy.diag(*(draw_unitary(draw, size, is_complex) for size in (leading, len(sizes) - leading)))
    grown = [size * (factor if k < leading else 1) for k, size in enumerate(sorted(sizes, reverse=True))]
    return basis[draw_order(draw, len(sizes)), :], grown


def _count_nonzero(sizes: list[int]) -> int:
    return len(sizes) - sizes.count(0)


def _frame_order(axis: tuple[str, int]) -> tuple[int, int]:
    kind, size = axis
    return list(SIGNS).index(kind), -SIGNS[kind] * size


def draw_pattern(draw: Draw, rank: int, count: int | None) -> Matrix:
    """Columns of a Hadamard matrix, repeated and padded with zeros. Reflections may then skew them."""
    order = max(2, 2 ** rank.bit_length())
    count = count or order * draw_choice(draw, [1, 1, 1, 2]) + draw_choice(draw, [0, 0, 1, 3])
    if count < order:
        raise ValueError(f"a planted table of rank {rank} needs {order} rows")
    full = count - count % order
    pattern = sympy.zeros(count, rank)
    for i, j in product(range(full), range(rank)):
        pattern[i, j] = (-1) ** (i & (j + 1)).bit_count()
    reflections = draw(0, 2) if count > 4 else 0
    for _ in range(reflections):
        # A reflection in a normal that sums to 0 keeps every sum and inner product of the columns.
        normal = sympy.zeros(count, 1)
        for place, sign in zip(draw_order(draw, count, 4), (1, 1, -1, -1), strict=True):
            normal[place] = sign
        pattern -= normal * (normal.T * pattern) / 2
    return pattern * math.lcm(*(entry.q for entry in pattern))
