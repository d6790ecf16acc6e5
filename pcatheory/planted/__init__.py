"""Exact problems built from their answers, with sympy alone and no step of the solver.

Each `draw_` function takes its source of random integers first: any `draw(low, high)` that includes both
ends, such as `random.Random(seed).randint`. Integers near 0 give the simplest results, so they shrink well.

>>> import random
>>> case = draw_case(random.Random(3).randint, ["space", "space", "time"])
>>> case.covariance * case.form * case.basis == case.basis * case.diagonal
True
"""

from pcatheory.planted.draws import draw_case, draw_pattern
from pcatheory.planted.matrices import (
    Draw,
    draw_basis,
    draw_choice,
    draw_hermitian,
    draw_matrix,
    draw_order,
    draw_unitary,
)
from pcatheory.planted.problem import SIGNS, Planted

__all__ = [
    "SIGNS",
    "Draw",
    "Planted",
    "draw_basis",
    "draw_case",
    "draw_choice",
    "draw_hermitian",
    "draw_matrix",
    "draw_order",
    "draw_pattern",
    "draw_unitary",
]
