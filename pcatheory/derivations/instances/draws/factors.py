"""Exact eigendecompositions and SVDs, of matrices that were planted so as to have them."""

from collections.abc import Iterator
from functools import cmp_to_key
from itertools import groupby

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.derivations.instances.arrays import identity, is_diagonal, is_zero
from pcatheory.derivations.instances.draws.bases import completed, orthonormalized
from pcatheory.derivations.instances.draws.kinds import Draws
from pcatheory.derivations.instances.numbers import Numbers, UndefinedError
from pcatheory.derivations.instances.roots import real_eigenvalues
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.exact.internal import Scalar, is_rational


def decreasing(numbers: Numbers, values: list[Scalar]) -> list[int]:
    """The places of these reals, from the greatest down."""
    compare = cmp_to_key(lambda i, j: numbers.sign(values[j] - values[i]) or 0)  # type: ignore[call-overload]
    return sorted(range(len(values)), key=compare)


def eigendecomposition(draw: Draws, matrix: Array, form: Array | None = None) -> tuple[Array, Array]:
    """Q and Λ, with S = QΛQᴴ and QᴴGQ = I. Signs, and the basis for a tie, are chosen at random."""
    numbers = draw.numbers
    values, vectors = _eigenpairs(draw, matrix if form is None else numbers.product(matrix, form))
    if form is None:  # the largest eigenspace is what the others leave over, and so needs no root
        commonest = max(values, key=values.count)
        others = [k for k, value in enumerate(values) if value != commonest]
        values = [values[k] for k in others] + [commonest] * values.count(commonest)
        basis = completed(numbers, orthonormalized(numbers, vectors[:, others]))
    else:
        basis = orthonormalized(numbers, vectors, form)
    order = decreasing(numbers, values)
    values, basis = [values[k] for k in order], basis[:, order]
    turned = []
    for _, tie in groupby(range(len(values)), values.__getitem__):
        columns = basis[:, list(tie)]
        turned.append(numbers.product(columns, draw.rotation(columns.shape[1])))
    return np.hstack(turned), identity(len(values)) * np.array(values)


def singular_value_decomposition(draw: Draws, matrix: Array, rank: int) -> tuple[Array, Array, Array]:
    """U, Σ and V, with so many columns."""
    numbers = draw.numbers
    right, squares = eigendecomposition(draw, numbers.product(numbers.adjoint(matrix), matrix))
    values = [numbers.sqrt(square) for square in squares.diagonal()]
    count = sum(map(bool, values))
    if not count <= rank <= min(matrix.shape):
        raise UndefinedError
    left = identity(len(matrix))
    if count:
        scales = np.array(
            [value * (1 / square) for value, square in zip(values[:count], squares.diagonal(), strict=False)]
        )
        left = completed(numbers, numbers.product(matrix, right[:, :count]) * scales)
    return left[:, :rank], identity(rank) * np.array(values[:rank]), right[:, :rank]


def _eigenpairs(draw: Draws, operator: Array) -> tuple[list[Scalar], Array]:
    numbers, unit = draw.numbers, identity(len(operator))
    if is_diagonal(operator):
        return list(operator.diagonal()), unit
    for basis in reversed(draw.bases):
        if len(basis) == len(operator):
            image = numbers.product(operator, basis)
            values = list(_ratios(image, basis))
            if is_zero(image - basis * np.array(values)):
                return values, basis
    eigenvalues = real_eigenvalues(numbers, operator)
    if len(operator) > 2 and not is_rational(eigenvalues):  # its eigenvectors would need many nested roots
        raise OutOfReachError
    spaces = {value: numbers.kernel(operator - unit * value) for value in eigenvalues}
    values = [value for value, space in spaces.items() for _ in space.T]
    if len(values) < len(operator):
        raise UndefinedError
    return values, np.hstack(list(spaces.values()))


def _ratios(image: Array, basis: Array) -> Iterator[Scalar]:
    """For each column, at its first entry that is not 0."""
    for above, below in zip(image.T, basis.T, strict=True):
        yield next(top / bottom for top, bottom in zip(above, below, strict=True) if bottom)
