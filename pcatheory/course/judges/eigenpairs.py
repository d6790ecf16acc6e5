"""The judge of a function that returns eigenvalues and axes, where the audit does not apply or asks less."""

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.course.judges.parts import Part, judging
from pcatheory.course.judges.values import Mistakes, equal
from pcatheory.course.judges.verdicts import require


def diagonalizes(
    result: Part, covariance: Array, form: Array, eigenvalues: Array, mistakes: Mistakes = ()
) -> None:
    """Judge a pair of eigenvalues and axes, such as a function returns to `tried`.

    The axes are columns. They must be eigenvectors of SG, and orthonormal for G. Signs and ties are free.

    Parameters
    ----------
    result
        The student's pair.
    covariance
        The matrix S.
    form
        The matrix G, which is the identity for ordinary PCA.
    eigenvalues
        Those that are asked for, in order.
    mistakes
        Wrong eigenvalues, as for `equal`.

    Examples
    --------
    >>> result = Part("The result", ([3, 1], [[0, 1], [-1, 0]]))
    >>> diagonalizes(result, np.diag([1, 3]), np.eye(2), np.array([3, 1]))
    """
    with judging(result):
        _judge(result, covariance, form, eigenvalues, mistakes)


def _judge(result: Part, covariance: Array, form: Array, eigenvalues: Array, mistakes: Mistakes) -> None:
    values, axes = result.split("eigenvalues", "axes")
    equal(values, eigenvalues, mistakes)
    basis = axes.floats(len(form), len(eigenvalues))
    operator, products = covariance @ form, basis.conj().T @ form @ basis
    error = abs(operator @ basis - basis * eigenvalues)
    require(
        np.all(error <= 1e-6 * np.linalg.norm(operator) * np.linalg.norm(basis, axis=0) + 1e-9),
        "The eigenvalues are right, but a column of `axes` is no eigenvector of C = SG for its eigenvalue. "
        "Are the axes columns, in the same order? If you changed coordinates, change them back.",
    )
    require(
        np.allclose(abs(products.diagonal()), 1, atol=1e-6),
        "The axes point the right way, but the form does not give each of them length 1. "
        "If you changed coordinates, change them back.",
    )
    require(
        np.allclose(abs(products), np.eye(len(products)), atol=1e-6),
        "Axes that share an eigenvalue are not orthogonal for the form. `eig` does not see to that.",
    )
