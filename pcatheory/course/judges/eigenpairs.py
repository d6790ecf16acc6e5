"""The judge of a function that returns eigenvalues and axes, where the audit does not apply or asks less."""

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.course.judges.parts import Part, require
from pcatheory.course.judges.values import Mistakes, equal


def diagonalizes(
    result: Part, covariance: Array, form: Array, eigenvalues: Array, mistakes: Mistakes = None
) -> None:
    """Just these eigenvalues, in this order, and G-orthonormal eigenvectors of SG for them, as columns."""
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
