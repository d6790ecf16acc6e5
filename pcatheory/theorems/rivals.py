"""Bases to try where a statement is about all of them. They are the same on every run."""

import random
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count, islice
from typing import NamedTuple

from pcatheory.core.steps.gram_schmidt import orthogonalize
from pcatheory.exact.internal import Scalar
from pcatheory.planted import draw_matrix
from pcatheory.theorems.algebra import Matrix, eye, pair
from pcatheory.theorems.case import Case, basis_of

_ROUNDED_BITS = 8  # near enough to the axes to lose by little, and short enough to be cheap


class Rival(NamedTuple):
    """An orthogonal basis, the sign of each ⟨v, v⟩, and each score's variance at unit length."""

    basis: Matrix
    signs: list[int]
    variances: list[Scalar]


@cache
def random_bases(size: int, is_complex: bool) -> tuple[Matrix, ...]:
    draw = random.Random(size).randint
    drawn = (Matrix.read(draw_matrix(draw, size, size, is_complex, most=3)) for _ in count())
    return tuple(islice((basis for basis in drawn if basis.rank == size), 2))


@lru_cache(maxsize=128)
def rivals(case: Case) -> tuple[Rival, ...]:
    """Gram–Schmidt on the coordinate axes, on random bases, and on the principal axes when rounded.

    With symbols only the first is tried: the others would ask for signs that have no bearing on the case.
    """
    bases = [eye(case.n)]
    if not case.has_symbols:
        bases += [*random_bases(case.n, case.is_complex), *_near(case)]
    return tuple(_rival(case, Matrix(orthogonalize(basis.entries, case.form))) for basis in bases)


def _rival(case: Case, basis: Matrix) -> Rival:
    norms = [pair(v, case.g, v) for v in basis.columns]
    signs = [*map(case.sign, norms)]
    variances = [
        pair(v, case.moments, v) / (norm * sign) if sign else norm
        for v, norm, sign in zip(basis.columns, norms, signs, strict=True)
    ]
    return Rival(basis, signs, variances)


def _near(case: Case) -> Iterator[Matrix]:
    """Random rivals lose by so much that a wrong bound could pass. This one loses by little."""
    if case.has_eigenbasis:
        rounded = Matrix(case.arithmetic.rounded(basis_of(case.axes).entries, _ROUNDED_BITS))
        if rounded.rank == case.n:
            yield rounded
