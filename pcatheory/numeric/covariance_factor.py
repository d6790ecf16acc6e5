"""A covariance in floats, and the factor L with S = LLᴴ that the later steps work with."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from pcatheory._support.containers import Array, first_true
from pcatheory._support.entries import name_column
from pcatheory._support.errors import PCAError, negative_variance
from pcatheory._support.memory import require_room
from pcatheory.core.held import HeldForm
from pcatheory.core.linear import bracket
from pcatheory.numeric import tolerances
from pcatheory.numeric.accuracy.equilibration import decompose, independent_columns, lengths
from pcatheory.numeric.accuracy.error_bounds import ErrorBounds
from pcatheory.numeric.accuracy.graded import pivoted
from pcatheory.numeric.arithmetic import FloatArithmetic
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.forms import FormFactor, factor_of
from pcatheory.numeric.spectrum import FactoredOperator, find_eigenspaces


@dataclass(frozen=True, eq=False)
class FactoredCovariance:
    """A mean, and a covariance of which the matrix S is known, or a factor L, or both.

    If only the matrix is known then it is well conditioned on the coordinates that vary, so that
    Cholesky's method gives a good factor when one is needed.
    """

    precision: Precision
    epsilon: Any  # of the floats that it was made in
    mean: Array
    diagonal: Array  # of S
    remainder: Any = 0  # what rounding took from the mean
    passes: int = 0  # over the samples, each of which rounds them again
    is_integer: bool = False  # whether they were stored as integers, and so without rounding
    entry_error: Any = 0  # `ErrorBounds` explains this and the next two
    span_error: Any = 0
    sum_error: Any = 0
    known_matrix: Array | None = None
    known_factor: Array | None = None

    def lower_index(self, form: HeldForm) -> FactoredOperator:
        """C = SG, which is held as the pair of L and G."""
        w = factor_of(form)
        known = self.factor if self.known_matrix is None else self.known_matrix
        copies = 4 + 3 * known.shape[1] // len(known)  # three of them are square, like K
        require_room(len(known), known.shape[1], "the covariance's factor", known.itemsize, copies)
        factor = self.graded(w.scale)
        if form.signature.kernel and factor.size:
            factor = self._outside_kernel(factor, w, self.factor.shape[1] - form.signature.kernel)
        return find_eigenspaces(factor, form, self.errors, self.precision)

    @cached_property
    def factor(self) -> Array:
        """Its columns are independent, so their number is the rank of S."""
        return self.graded(np.ones(len(self.mean))) if self.known_factor is None else self.known_factor

    @property
    def matrix(self) -> Array:
        """The one that was given or summed, which keeps whole numbers whole, or else LLᴴ."""
        known = self.known_matrix
        is_singular = self.known_factor is not None and self.factor.shape[1] < np.count_nonzero(self.diagonal)
        if known is not None and not (self.passes and is_singular):
            return known
        require_room(len(self.mean), len(self.mean), "the covariance", self.mean.itemsize)
        product = np.asarray(self.factor @ self.factor.conj().T)
        return known if known is not None and self._agree(known, product) else product

    def _agree(self, summed: Array, product: Array) -> bool:
        """If not, the rounding of the sums would pass for one more axis when the matrix is read again."""
        scale = self.units
        difference, size = (lengths(lengths(m / scale / scale[:, None])) for m in (summed - product, product))
        return bool(difference <= tolerances.rank(len(scale), self.epsilon) / 4 * size)

    @cached_property
    def deviations(self) -> Array:
        return np.asarray(np.sqrt(self.diagonal))

    @property
    def units(self) -> Array:
        """The deviations, to divide by: a constant coordinate has 1."""
        return np.where(self.diagonal == 0, 1, self.deviations)

    def times(self, covectors: Array) -> Array:
        """S times each column."""
        if self.known_matrix is not None:
            return np.asarray(self.known_matrix @ covectors)
        return np.asarray(self.factor @ (covectors.conj().T @ self.factor).conj().T)

    def variances(self, covectors: Array) -> Array:
        return self.precision.round(lengths((covectors @ self.factor).T) ** 2)

    @cached_property
    def errors(self) -> ErrorBounds:
        bounds = self._noise(), self.entry_error, self.span_error, self.sum_error
        return ErrorBounds(self.epsilon, self.deviations, *bounds)

    def _noise(self) -> Array:
        """Our own rounding, and that of each entry when it was stored, which grows with the mean."""
        if not self.passes:
            return np.asarray(0 * self.deviations)
        sizes = tolerances.factor_roundings(len(self.mean), self.passes) * self.deviations
        if not self.is_integer:
            most = tolerances.MOST_STORED_MEAN * self.deviations
            sizes = sizes + 2 * np.minimum(abs(self.precision.round(self.mean)), most)
        return np.asarray(sizes * self.epsilon)

    def graded(self, scale: Array) -> Array:
        """A factor whose columns shrink once each row is multiplied by its `scale`, less those then 0."""
        if self.known_factor is not None or self.known_matrix is None:
            return pivoted(self.factor, scale, self.precision)
        # No coordinate is nearly a combination of others, so pivoting comes down to sorting them.
        varying = self.diagonal.nonzero()[0]
        order = varying[(-scale * self.deviations)[varying].argsort(kind="stable")]
        lower_triangle = self.precision.cholesky(self.known_matrix[order[:, None], order])
        assert lower_triangle is not None, "a well-conditioned covariance is positive definite"
        factor = self.precision.round(np.zeros((len(scale), len(order)), lower_triangle.dtype))
        factor[order] = lower_triangle
        return factor[:, : np.count_nonzero(scale[varying])]

    def _outside_kernel(self, factor: Array, w: FormFactor, least: int) -> Array:
        """Without the part of the data that lies in the form's kernel, which adds nothing to SG.

        rank SG ≥ rank S − dim ker G, so the `least` number of columns must stay, however small they look.
        """
        if least >= factor.shape[1]:
            return factor
        image = w.image_over_error(factor, self.errors, self.precision)
        q, sizes = independent_columns(image, np.ones(len(image)), self.precision)
        rank = max(least, np.count_nonzero(sizes > 1))
        return pivoted(factor @ q[:, :rank], w.scale, self.precision)

    def fields(self) -> dict[str, Any]:
        """Without what a subclass adds."""
        return {field.name: getattr(self, field.name) for field in fields(FactoredCovariance)}

    def plain(self) -> "FactoredCovariance":
        return FactoredCovariance(**self.fields())

    def with_factor(self, factor: Array) -> "FactoredCovariance":
        """The covariance with this factor, less the directions whose variance is rounding noise."""
        if factor.size:
            q, sizes = independent_columns(factor, self.errors.noise, self.precision)
            factor = factor @ q[:, sizes > 1]
        return replace(self, known_factor=factor)


class RangeError(PCAError):
    """A variance is too large or too small for a float."""


def check_range(diagonal: Array, varies: Array, columns: tuple[str, ...], precision: Precision) -> None:
    """Refuse a column that varies, if its variance is past the range of a float."""
    if index := first_true(varies & ~precision.in_range(diagonal)):
        fault, size = ("underflows", "small") if diagonal[index] < 1 else ("overflows", "large")
        raise RangeError(
            f"the variance of {name_column(columns, index[0])} {fault} float64: its scale is too "
            f"{size} to square. Rescale it, or pass digits=."
        )


def is_well_conditioned(correlations: Array, precision: Precision) -> bool:
    """Every eigenvalue of R is above t exactly when R − tI has a Cholesky factor."""
    shifted = correlations - tolerances.WELL_CONDITIONED * np.eye(len(correlations))
    return precision.cholesky(shifted) is not None


def hold_covariance(
    matrix: Array, mean: Array, epsilon: Any, arithmetic: FloatArithmetic
) -> FactoredCovariance:
    """A given S, whose entries were rounded to `epsilon`. If it is ill conditioned, VΛVᴴ gives L = V√Λ."""
    precision, diagonal = arithmetic.precision, abs(matrix.diagonal())
    covariance = FactoredCovariance(precision, precision.epsilon, mean, diagonal, known_matrix=matrix)
    deviations = covariance.deviations
    if diagonal.all() and is_well_conditioned(matrix / deviations / deviations[:, None], precision):
        return replace(covariance, entry_error=tolerances.rank(len(matrix), epsilon))
    scale, values, vectors = found = decompose(matrix, precision)
    error = found.noise(epsilon)
    if values[0] < -max(error, tolerances.NEGATIVE_VARIANCE * found.noise(precision.epsilon)):
        direction = vectors[:, 0] / scale
        direction = direction / direction[arithmetic.pivot(direction)]
        variance = precision.real(direction.conj()[None] @ matrix @ direction)[0]
        raise negative_variance(bracket(direction, arithmetic), arithmetic.text(variance))
    roots = np.sqrt(values[values > error])
    factor = np.where(diagonal == 0, 0 * scale, scale)[:, None] * vectors[:, values > error] * roots
    span_error = error / roots[0] if len(roots) else 0
    return replace(covariance, entry_error=error, span_error=span_error, known_factor=factor)
