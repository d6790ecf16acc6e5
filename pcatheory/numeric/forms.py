"""A form in floats, factored as G = WᴴJW, where J is a diagonal of ±1."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.core.held import HeldForm, count_signs
from pcatheory.core.linear import echelon, hermitian_part
from pcatheory.numeric import tolerances
from pcatheory.numeric.accuracy.equilibration import Decomposition, lengths
from pcatheory.numeric.accuracy.error_bounds import ErrorBounds
from pcatheory.numeric.arithmetic import FloatArithmetic
from pcatheory.numeric.backends.precision import Precision


@dataclass(frozen=True, eq=False)
class FormFactor:
    """`w @ x` is Wx, and `signs` is the diagonal of J. W has one row for each space or time axis.

    `scale` is the size of each coordinate as the form measures it, and 0 for one that it ignores. For a
    diagonal form it is √|Gᵢᵢ|, and is all there is to W. Otherwise W is `dense`, and comes from the
    matrix Gᵢⱼ/(scaleᵢ scaleⱼ), whose non-zero eigenvalues have these `sizes` and this `error`.
    """

    scale: Array
    signs: Array
    dense: Array | None = None
    sizes: Any = None
    error: Any = 0

    def __matmul__(self, vectors: Array) -> Array:
        if self.dense is None:
            image = self.scale[:, None] * vectors
            return np.asarray(image if len(self.signs) == len(image) else image[self.scale != 0])
        return np.asarray(self.dense @ vectors)

    def adjoint_times(self, images: Array) -> Array:
        if self.dense is not None:
            return np.asarray(self.dense.conj().T @ images)
        if len(images) == len(self.scale):
            return np.asarray(self.scale[:, None] * images)
        vectors = np.zeros((len(self.scale), images.shape[1]), images.dtype)
        vectors[self.scale != 0] = images
        return np.asarray(self.scale[:, None] * vectors)

    def image_over_error(self, factor: Array, errors: ErrorBounds, precision: Precision) -> Array:
        """Wx for each column x of a covariance's factor, in units of its error.

        A dense W spreads a large coordinate's error over all its rows, but some combinations of them are
        free of it. So the unit is a factor of the errors' covariance, and not a size for each row.
        """
        rows = errors.rows
        if self.dense is None:
            return np.asarray((factor / np.where(rows == 0, 1, rows)[:, None])[self.scale != 0])
        own = self.error * ((self.scale * errors.deviations).sum() or 1) / np.sqrt(self.sizes)
        sources = np.hstack([self.dense * rows * len(rows) ** 0.5, np.diag(own)])
        _, triangle, order = precision.qr(sources.conj().T)
        inverse = precision.solve_upper(triangle, precision.round(np.eye(len(own))))
        return np.asarray(inverse.conj().T @ (self @ factor)[order])

    def norm_errors(self, vectors: Array) -> Array:
        """The error that the form's own rounding puts in ⟨v, v⟩, for each column."""
        return np.asarray(self.error * lengths(self.scale[:, None] * vectors) ** 2)


@dataclass(frozen=True, eq=False, kw_only=True)
class DenseForm(HeldForm):
    factor: FormFactor


@dataclass(frozen=True, eq=False, kw_only=True)
class InverseForm(DenseForm):
    """G = S⁻¹, with W = L⁻¹ for S = LLᴴ. Its `entries` are only for show: in a product they would cancel."""

    def __matmul__(self, vectors: Array) -> Array:
        return self.factor.adjoint_times(self.factor @ vectors)


@dataclass(frozen=True, eq=False, kw_only=True)
class _InverseFactor(FormFactor):
    """Its `error` is that of Sᵢⱼ/(σᵢσⱼ), for these `deviations` σ."""

    deviations: Array

    def norm_errors(self, vectors: Array) -> Array:
        """To first order, δS changes G by −G δS G."""
        covectors = self.adjoint_times(self @ vectors)
        return np.asarray(self.error * lengths(self.deviations[:, None] * covectors) ** 2)


def hold_inverse(w: Array, errors: ErrorBounds, arithmetic: FloatArithmetic) -> InverseForm:
    signs, error = np.ones(len(w), int), errors.entry_error + errors.sum_error
    factor = _InverseFactor(lengths(w), signs, w, error=error, deviations=errors.deviations)
    matrix = hermitian_part(w.conj().T @ w, arithmetic)
    return InverseForm(arithmetic, matrix, count_signs(signs), [], factor=factor)


def factor_of(form: HeldForm) -> FormFactor:
    return form.factor if isinstance(form, DenseForm) else _factor_of_diagonal(form)


@lru_cache(maxsize=8)
def _factor_of_diagonal(form: HeldForm) -> FormFactor:
    return FormFactor(np.sqrt(abs(form.entries)), form.arithmetic.signs(form.entries[form.others]))


def hold_form(matrix: Array, found: Decomposition, error: Any, arithmetic: FloatArithmetic) -> DenseForm:
    """Eigenvalues of the scaled form that are below their `error` count as 0."""
    scale, values, vectors = found
    signs = found.signs(error)
    nonzero = signs != 0
    sizes = abs(values[nonzero])
    w = np.sqrt(sizes)[:, None] * vectors[:, nonzero].conj().T * scale
    # The nearer the form is to losing more rank, the less well its kernel is known.
    kernel_error = min(error / sizes.min(), tolerances.kernel_error(error))
    # `echelon` asks for a size beside which that error is negligible.
    beside = kernel_error / tolerances.zero(arithmetic.precision.epsilon)
    rows, pivots = echelon(vectors[:, ~nonzero].T, arithmetic, beside)
    kernel = rows.T / scale[:, None] * scale[pivots]
    measured = (matrix != 0).any(axis=1)  # the other coordinates must stay out of W exactly
    factor = FormFactor(scale * measured, signs[nonzero], w * measured, sizes, error)
    return DenseForm(arithmetic, matrix, count_signs(signs), pivots, kernel, factor=factor)
