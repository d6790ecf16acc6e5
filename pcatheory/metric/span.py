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
from pcatheory.numeric import tolerances
from pcatheory.numeric.covariance_factor import FactoredCovariance
from pcatheory.numeric.layer import FLOATS

EPSILON = FLOATS.precision.epsilon
# A form built from S⁻¹ errs by a rounding times the condition number of the correlation matrix.
# Past the first error it has under six digits, and a warning says so. Past the second it is refused.
WARNED_ERROR, MOST_ERROR = 1e-6, 1e-2
# A test of a vector takes several products with the span's matrices, so it allows that error this often.
ROUNDINGS = 8
# The entries of an exact S⁻¹ grow with the dimension, and at 80 a form takes a minute to build.
MOST_EXACT_COORDINATES = 40


@dataclass(frozen=True, eq=False)
class Span:
    """A vector v of U is `basis @ c` for c = `dual @ v`, and `inverse` is S⁻¹ in these coordinates c.

    Off U the data give no lengths, so the standardized form stands in, with the diagonal `weights`. It
    follows a change of units, and so no decision here depends on them. `tolerance` is 0 for exact input.
    """

    layer: Layer
    covariance: HeldCovariance
    weights: Array
    basis: Array
    dual: Array
    inverse: Array
    tolerance: float

    @property
    def rank(self) -> int:
        return len(self.dual)

    def is_negligible(self, squares: Array, beside: Any) -> Array:
        """Whether these squared sizes are 0, as far as can be told beside those."""
        if not self.tolerance:
            return self.layer.negligible(squares, 0)
        # `negligible` applies a tolerance of its own, which ours replaces.
        return self.layer.negligible(squares, beside * self.tolerance**2 / tolerances.zero(EPSILON))

    def squared_lengths(self, vectors: Array) -> Array:
        """The squared length of each column, in standard deviations."""
        return self.layer.real(self.weights @ (self.layer.conjugate(vectors) * vectors))

    def scales(self, vectors: Array) -> Array:
        """For each column a number to divide it by, so that in floats its length is safe to square."""
        if not self.tolerance:
            return np.ones(vectors.shape[1], object)
        return FLOATS.precision.scale_near((abs(vectors) * self.weights[:, None] ** 0.5).max(axis=0))

    def contains(self, vectors: Array) -> Array:
        """Whether each column lies in U."""
        vectors = vectors / self.scales(vectors)
        outside = vectors - self.basis @ (self.dual @ vectors)
        is_near = self.is_negligible(self.squared_lengths(outside), self.squared_lengths(vectors))
        return np.asarray(is_near & ~self.moves_constant(vectors).any(axis=0))

    def moves_constant(self, vectors: Array) -> Array:
        """Which entries move a constant coordinate. It has no scale, so nothing in it is small."""
        is_constant = self.layer.negligible(self.covariance.diagonal, 0)
        return np.asarray(is_constant[:, None] & ~self.layer.negligible(vectors, 0))

    def gram(self, coordinates: Array) -> Array:
        """uᴴS⁻¹v for each two columns of coordinates."""
        return np.asarray(adjoint(coordinates, self.layer) @ (self.inverse @ coordinates))

    def form(self, matrix: Array) -> Form:
        """A matrix that was built from this span, as an inner product."""
        error = EPSILON / _reciprocal_condition(self.inverse) if self.tolerance else 0
        if error > WARNED_ERROR:
            warn(
                "the columns are nearly dependent, so in floats this form gives its axes to about "
                f"{-np.log10(error):.0f} digits. Leave out a column, or give exact numbers."
            )
        return Form(self.layer.show(hermitian_part(matrix, self.layer)))


def span_of(covariance: Any, layer: Any, tolerance: float) -> Span:
    require_room(len(covariance.mean), len(covariance.mean), "the form")
    is_constant = layer.negligible(covariance.diagonal, 0)
    weights = 1 / np.where(is_constant, covariance.diagonal + 1, covariance.diagonal)
    if not isinstance(covariance, FactoredCovariance):
        basis, dual, inverse = _exact_coordinates(covariance.matrix, weights, layer)
        return Span(layer, covariance, weights, basis, dual, inverse, tolerance=0)
    basis, dual, deviations = _standard_axes(covariance)
    inverse = np.diag(deviations**-2)
    error = ROUNDINGS * EPSILON / _reciprocal_condition(inverse)
    if error > MOST_ERROR:
        raise PCAError(
            "the columns are dependent to within a few roundings, so floats cannot tell what the data span. "
            "Leave out a column that the others determine, or give exact numbers."
        )
    return Span(layer, covariance, weights, basis, dual, inverse, tolerance + error)


def _standard_axes(covariance: FactoredCovariance) -> tuple[Array, Array, Array]:
    """The axes of standardized PCA that span U, their coaxes, and the deviations of their scores."""
    deviations = covariance.deviations
    scale = np.divide(1, deviations, out=np.zeros(len(deviations)), where=deviations > 0)
    loadings, sizes, _ = np.linalg.svd(scale[:, None] * covariance.factor, full_matrices=False)
    return deviations[:, None] * loadings, loadings.conj().T * scale, sizes


def _reciprocal_condition(inverse: Array) -> float:
    """The correlation matrix's least positive eigenvalue over its greatest."""
    return float(inverse[0, 0] / inverse[-1, -1]) if len(inverse) else 1.0


def _exact_coordinates(matrix: Array, weights: Array, layer: Any) -> tuple[Array, Array, Array]:
    """A vector of U is known by its entries at the pivots of S."""
    layer.require_decidable()
    layer.require_at_most(len(matrix), MOST_EXACT_COORDINATES, "the number of coordinates", "Give floats")
    rows, pivots = layer.row_reduce(matrix)
    basis, dual = adjoint(rows, layer), rows
    if not pivots:
        return basis, dual, rows[:, :0]
    if len(pivots) < len(matrix):
        dual = layer.inverse(rows * weights @ basis) @ (rows * weights)
    return basis, dual, layer.inverse(matrix[np.ix_(pivots, pivots)])
