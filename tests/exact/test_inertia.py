"""A known covariance is checked exactly, and a dense form's kernel is in reduced echelon form."""

import numpy as np
import pytest
import sympy

from pcatheory import Covariance, PCAError, exact
from pcatheory.exact.inertia import negative_direction
from pcatheory.exact.layer import Exact


def planted(seed):
    """A symmetric matrix of any rank, often with zeros on its diagonal, and whether it is semidefinite."""
    random = np.random.default_rng(seed)
    size = int(random.integers(1, 7))
    basis = (np.triu(random.integers(-1, 2, (size, size)), 1) + np.eye(size, dtype=int))[
        random.permutation(size)
    ]
    variances = random.choice([-1, 0, 0, 1, 1, 2], size)
    return sympy.Matrix(basis * variances @ basis.T) / 3, variances.min() >= 0


@pytest.mark.parametrize("seed", range(40))
def test_a_negative_direction_is_found_just_when_there_is_one(seed):
    matrix, is_semidefinite = planted(seed)
    layer = Exact()
    found = negative_direction(np.array([[*map(layer.read_entry, row)] for row in matrix.tolist()]), layer)
    assert (found is None) == is_semidefinite
    if found:
        direction = sympy.Matrix(layer.show(found[0]))
        assert direction.dot(matrix * direction) == layer.show(found[1]) < 0


@pytest.mark.parametrize("seed", range(10))
def test_the_kernel_of_a_form_is_in_reduced_echelon_form(seed):
    matrix, _ = planted(seed)
    kernel = exact.quotient(matrix).kernel
    assert kernel.cols == matrix.cols - matrix.rank()
    assert (matrix * kernel).is_zero_matrix
    assert kernel.T.rref()[0] == kernel.T


def test_a_large_covariance_is_its_table_and_a_tiny_defect_is_seen():
    rows = np.random.default_rng(0).integers(-3, 4, (4, 80))
    covariance = exact.covariance(rows)
    assert exact.pca(covariance).eigenvalues == exact.pca(rows).eigenvalues
    matrix = sympy.Matrix(covariance.matrix)
    matrix[-1, -1] -= sympy.Rational(1, 10**40)
    with pytest.raises(PCAError, match=r"not a covariance.*negative variance"):
        exact.pca(Covariance(matrix))
