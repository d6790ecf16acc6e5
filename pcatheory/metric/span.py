"""The data's span U, and the inner product S⁻¹ that the data themselves give it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError, warn
from pcatheory._support.memory import require_room
from pcatheory.core.held import HeldCovariance
from pcatheory.core.layer import Layer
from pcatheory.core.linear import adjoint, hermitian_part
from pcatheory.core.tensors import Form
from pcatheory.numeric.covariance_factor import FactoredCovariance
from pcatheory.numeric.layer import FLOATS

EPSILON = FLOATS.precision.epsilon
# A form built from S⁻¹ errs by a rounding times the condition number of the correlation matrix.
WARNED_ERROR, MOST_ERROR = 1e-6, 1e-2
# The entries of an exact S⁻¹ grow with the dimension, and at 80 a form takes a minute to build.
MOST_EXACT_COORDINATES = 40


@dataclass(frozen=True, eq=False)
class Span:
    """A vector v of U is `basis @ c` for c = `dual @ v`, and `inverse` is S⁻¹ in these coordinates c.

    Off U the data give no lengths, so the standardized form stands in, with the diagonal `weights`. It
    follows a change of units, and so no decision here depends on them. `tolerance` is 0 for exact input.
    """

    arithmetic: Layer
    covariance: HeldCovariance
    weights: Array
    basis: Array
    dual: Array
    inverse: Array
    tolerance: float

    @property
    def rank(self) -> int:
        return len(self.dual)

    def is_noise(self, squares: Array, beside: Any) -> Array:
        """Whether these squared sizes are 0, as far as can be told beside those."""
        scale = self.tolerance and beside * self.tolerance**2 / (100 * EPSILON)
        return self.arithmetic.negligible(squares, scale)

    def squares(self, vectors: Array) -> Array:
        """The squared length of each column, in standard deviations."""
        return self.arithmetic.real(self.weights @ (self.arithmetic.conjugate(vectors) * vectors))

    def sizes(self, vectors: Array) -> Array:
        """For each column a number to divide it by, so that in floats its length is safe to square."""
        if not self.tolerance:
            return np.ones(vectors.shape[1], object)
        return FLOATS.precision.scale_near((abs(vectors) * self.weights[:, None] ** 0.5).max(axis=0))

    def holds(self, vectors: Array) -> Array:
        """Whether each column lies in U."""
        vectors = vectors / self.sizes(vectors)
        outside = vectors - self.basis @ (self.dual @ vectors)
        return np.asarray(
            self.is_noise(self.squares(outside), self.squares(vectors)) & ~self.strays(vectors).any(0)
        )

    def strays(self, vectors: Array) -> Array:
        """The entries that move a constant coordinate. It has no scale, so nothing in it is small."""
        negligible = self.arithmetic.negligible
        return np.asarray(negligible(self.covariance.diagonal, 0)[:, None] & ~negligible(vectors, 0))

    def gram(self, coordinates: Array) -> Array:
        """uᴴS⁻¹v for each two columns of coordinates."""
        return np.asarray(adjoint(coordinates, self.arithmetic) @ (self.inverse @ coordinates))

    def form(self, matrix: Array) -> Form:
        """A matrix that was built from this span, as an inner product."""
        if (error := EPSILON / _clarity(self.inverse) if self.tolerance else 0) > WARNED_ERROR:
            warn(
                "the columns are nearly dependent, so in floats this form gives its axes to about "
                f"{-np.log10(error):.0f} digits. Leave out a column, or give exact numbers."
            )
        return Form(self.arithmetic.show(hermitian_part(matrix, self.arithmetic)))


def span_of(covariance: Any, arithmetic: Any, tolerance: float) -> Span:
    require_room(len(covariance.mean), len(covariance.mean), "the form")
    is_constant = arithmetic.negligible(covariance.diagonal, 0)
    weights = 1 / np.where(is_constant, covariance.diagonal + 1, covariance.diagonal)
    if not isinstance(covariance, FactoredCovariance):
        return Span(
            arithmetic, covariance, weights, *_exact_coordinates(covariance.matrix, weights, arithmetic), 0
        )
    basis, dual, deviations = _standard_axes(covariance)
    inverse = np.diag(deviations**-2)
    if (error := 8 * EPSILON / _clarity(inverse)) > MOST_ERROR:
        raise PCAError(
            "the columns are dependent to within a few roundings, so floats cannot tell what the data span. "
            "Leave out a column that the others determine, or give exact numbers."
        )
    return Span(arithmetic, covariance, weights, basis, dual, inverse, tolerance + error)


def _standard_axes(covariance: FactoredCovariance) -> tuple[Array, Array, Array]:
    """The axes of standardized PCA that span U, their coaxes, and the deviations of their scores."""
    deviations = covariance.deviations
    scale = np.divide(1, deviations, out=np.zeros(len(deviations)), where=deviations > 0)
    loadings, sizes, _ = np.linalg.svd(scale[:, None] * covariance.factor, full_matrices=False)
    return deviations[:, None] * loadings, loadings.conj().T * scale, sizes


def _clarity(inverse: Array) -> float:
    """The correlation matrix's least positive eigenvalue over its greatest."""
    return float(inverse[0, 0] / inverse[-1, -1]) if len(inverse) else 1.0


def _exact_coordinates(matrix: Array, weights: Array, arithmetic: Any) -> tuple[Array, Array, Array]:
    """A vector of U is known by its entries at the pivots of S."""
    arithmetic.require_decidable()
    arithmetic.require_at_most(
        len(matrix), MOST_EXACT_COORDINATES, "the number of coordinates", "Give floats"
    )
    rows, pivots = arithmetic.row_reduce(matrix)
    basis, dual = adjoint(rows, arithmetic), rows
    if not pivots:
        return basis, dual, rows[:, :0]
    if len(pivots) < len(matrix):
        dual = arithmetic.inverse(rows * weights @ basis) @ (rows * weights)
    return basis, dual, arithmetic.inverse(matrix[np.ix_(pivots, pivots)])
