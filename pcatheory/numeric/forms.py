"""A form in floats, split as G = WᴴJW, where J is a diagonal of ±1."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.core.held import HeldForm, count_signs
from pcatheory.core.linear import echelon
from pcatheory.numeric.accuracy.equilibration import Decomposition, lengths
from pcatheory.numeric.arithmetic import FloatArithmetic
from pcatheory.numeric.backends.precision import Precision


@dataclass(frozen=True, eq=False)
class FormFactor:
    """`split @ x` is Wx, and `signs` is the diagonal of J. W has one row for each space or time axis.

    `scale` is the size of each coordinate as the form measures it, and 0 for one that it ignores. For a
    diagonal form it is √|Gᵢᵢ|, and is all there is to W. Otherwise W is `dense`, and comes from the
    matrix Gᵢⱼ/(scaleᵢ scaleⱼ), whose non-zero eigenvalues have these `sizes` and err by `blur`.
    """

    scale: Array
    signs: Array
    dense: Array | None = None
    sizes: Any = None
    blur: Any = 0

    def __matmul__(self, vectors: Array) -> Array:
        if self.dense is None:
            image = self.scale[:, None] * vectors
            return np.asarray(image if len(self.signs) == len(image) else image[self.scale != 0])
        return np.asarray(self.dense @ vectors)

    def visible(self, vectors: Array, errors: Array, deviations: Array, precision: Precision) -> Array:
        """Wx for each column x, in units of its error, if the entries of x have these errors and sizes.

        A dense W spreads a large coordinate's error over all its rows, but some combinations of them are
        free of it. So the unit is a factor of the errors' covariance, and not a size for each row.
        """
        if self.dense is None:
            return np.asarray((vectors / np.where(errors == 0, 1, errors)[:, None])[self.scale != 0])
        own = self.blur * ((self.scale * deviations).sum() or 1) / np.sqrt(self.sizes)
        sources = np.hstack([self.dense * errors * len(errors) ** 0.5, np.diag(own)])
        _, triangle, order = precision.qr(sources.conj().T)
        inverse = precision.solve_upper(triangle, precision.round(np.eye(len(own))))
        return np.asarray(inverse.conj().T @ (self @ vectors)[order])

    def norm_errors(self, vectors: Array) -> Array:
        """The error that the form's own rounding puts in ⟨v, v⟩, for each column."""
        return np.asarray(self.blur * lengths(self.scale[:, None] * vectors) ** 2)


@dataclass(frozen=True, eq=False, kw_only=True)
class DenseForm(HeldForm):
    split: FormFactor


def factor_of(form: HeldForm) -> FormFactor:
    return form.split if isinstance(form, DenseForm) else _split_diagonal(form)


@lru_cache(maxsize=8)
def _split_diagonal(form: HeldForm) -> FormFactor:
    return FormFactor(np.sqrt(abs(form.entries)), form.arithmetic.signs(form.entries[form.others]))


def hold_form(matrix: Array, found: Decomposition, blur: Any, arithmetic: FloatArithmetic) -> DenseForm:
    """Eigenvalues of the scaled form that are below `blur` count as 0."""
    scale, values, vectors = found
    signs = arithmetic.signs(values) * (abs(values) > blur)
    live, seen = signs != 0, (matrix != 0).any(axis=1)
    sizes = abs(values[live])
    root = np.sqrt(sizes)[:, None] * vectors[:, live].conj().T * scale
    # The nearer the form is to losing more rank, the less sharply its kernel is known.
    doubt = min(blur / sizes.min(), blur**0.25) / arithmetic.precision.epsilon / 100
    rows, pivots = echelon(vectors[:, ~live].T, arithmetic, doubt)
    kernel = rows.T / scale[:, None] * scale[pivots]
    split = FormFactor(scale * seen, signs[live], root * seen, sizes, blur)
    return DenseForm(arithmetic, matrix, count_signs(signs), pivots, kernel, split=split)
