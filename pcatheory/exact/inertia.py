"""How many positive, negative and zero directions a Hermitian matrix has."""

from bisect import bisect_left
from contextlib import suppress
from itertools import pairwise

import numpy as np

from pcatheory._support.containers import Array, first_true
from pcatheory._support.errors import UndecidedError
from pcatheory.core.held import HeldForm, count_signs
from pcatheory.core.linear import identity
from pcatheory.core.steps.gram_schmidt import orthogonalize
from pcatheory.core.tensors import Signature
from pcatheory.exact import size_checks
from pcatheory.exact.algebra.matrices import characteristic_polynomial, null_space, product, row_reduce
from pcatheory.exact.algebra.polynomials import is_rational
from pcatheory.exact.algebra.scalars import Scalar
from pcatheory.exact.arithmetic import ExactArithmetic
from pcatheory.exact.signs.facts import Facts


def signature(hermitian: Array, arithmetic: ExactArithmetic) -> Signature:
    """With symbols, either method may have the signs that it needs when the other does not."""
    size_checks.check_work(hermitian)
    with suppress(UndecidedError):
        return _by_descartes(hermitian, arithmetic.facts)
    return count_signs(arithmetic.signs(diagonalize(hermitian, arithmetic)[1]))


def _by_descartes(hermitian: Array, facts: Facts) -> Signature:
    """A polynomial with only real roots has as many positive ones as its coefficients change sign."""
    coefficients = list(characteristic_polynomial(hermitian))
    zeros = next(power for power, coefficient in enumerate(coefficients) if coefficient)
    signs = [facts.weak_sign(coefficients[zeros])]
    for k in range(zeros + 1, len(coefficients)):
        try:
            signs.append(facts.weak_sign(coefficients[k]) or signs[-1])
        except UndecidedError:  # between opposite signs there is one change, whatever stands there
            if not coefficients[k - 1] or facts.weak_sign(coefficients[k - 1] * coefficients[k + 1]) >= 0:
                raise
            signs.append(signs[-1])
    facts.require_nonzero(coefficients[zeros])
    positive = sum(first != second for first, second in pairwise(signs))
    return Signature(positive, len(hermitian) - zeros - positive, zeros)


def orthogonal_basis(hermitian: Array, arithmetic: ExactArithmetic) -> Array:
    """The unit vectors, made orthogonal for this matrix as a form."""
    form = HeldForm(arithmetic, hermitian, Signature(0, 0, 0), [])  # orthogonalize needs no signature
    return orthogonalize(identity(len(hermitian), arithmetic), form)


def diagonalize(hermitian: Array, arithmetic: ExactArithmetic) -> tuple[Array, Array]:
    """A basis in which it is diagonal, and that diagonal. By Sylvester's law it shows the signature."""
    size_checks.check_work(hermitian)
    basis = orthogonal_basis(hermitian, arithmetic)
    return basis, (arithmetic.conjugate(basis) * product(hermitian, basis)).sum(axis=0)


def negative_direction(hermitian: Array, arithmetic: ExactArithmetic) -> tuple[Array, Scalar] | None:
    """For a matrix M of constants, some v with vᴴMv < 0, and that value. None if M is semidefinite."""
    if not is_rational(hermitian.flat):
        basis, values = diagonalize(hermitian, arithmetic)
    elif signature(hermitian, arithmetic).time:  # FLINT finds this far sooner than we could diagonalize
        span = _where_it_first_fails(hermitian, arithmetic)
        mixtures = orthogonal_basis(product(span.T, product(hermitian, span)), arithmetic)
        basis = product(span, mixtures)
        values = (basis * product(hermitian, basis)).sum(axis=0)
    else:
        return None
    negative = first_true(arithmetic.signs(values) < 0)
    return (basis[:, negative[0]], values[negative[0]]) if negative else None


def _where_it_first_fails(symmetric: Array, arithmetic: ExactArithmetic) -> Array:
    """Vectors that span a negative direction, and whose products are 0 except with the last of them.

    Take the smallest leading block that is not semidefinite. It is positive on the pivots of the block
    before it, so it has a negative direction that is orthogonal to those.
    """
    size = len(symmetric)
    last = bisect_left(range(size), 1, key=lambda k: signature(symmetric[: k + 1, : k + 1], arithmetic).time)
    pivots = row_reduce(symmetric[:last, :last], arithmetic)[1]
    vectors = null_space(symmetric[pivots, : last + 1], arithmetic)
    return np.vstack([vectors, arithmetic.zeros(size - last - 1, vectors.shape[1])])
