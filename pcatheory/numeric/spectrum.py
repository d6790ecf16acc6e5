"""Step 3 in floats: the eigenspaces of C = SG, from the Hermitian matrix K = LᴴGL.

C and K have the same non-zero eigenvalues, and if Ku = λu then C(Lu) = λ(Lu). C itself is never formed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.memory import require_room
from pcatheory.core.held import HeldForm
from pcatheory.numeric import light_cone, tolerances
from pcatheory.numeric.accuracy.equilibration import lengths
from pcatheory.numeric.accuracy.error_bounds import ErrorBounds
from pcatheory.numeric.accuracy.graded import Eigenpairs, eigenpairs, in_safe_unit, out_of_range
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.forms import factor_of


def find_eigenspaces(
    factor: Array, form: HeldForm, errors: ErrorBounds, precision: Precision
) -> "FactoredOperator":
    """With G = WᴴJW, K is MᴴJM for the image M = WL. If there is a radical, nothing else is computed."""
    if not factor.size:
        return FactoredOperator.without_spectrum(form, precision, radical=factor[:, :0])
    w = factor_of(form)
    with np.errstate(all="ignore"):
        unit, image = in_safe_unit(w @ factor, precision)
    if form.is_indefinite and (radical := light_cone.radical(factor, form, errors, precision)).size:
        return FactoredOperator.without_spectrum(form, precision, radical)

    values, vectors, error = eigenpairs(image, w.signs, precision)

    if form.is_indefinite:
        place = light_cone.light_like_axis(image @ vectors, values, w, precision)
        if place is not None:
            return FactoredOperator.without_spectrum(form, precision, radical=factor @ vectors[:, [place]])
    if unit is not None:
        with np.errstate(over="ignore", under="ignore"):
            values, error = values * unit * unit, error * unit * unit
        if not precision.in_range(values).all():
            raise out_of_range(overflows=abs(values).max() == np.inf)
    # With more digits than the data have, only the data's own errors count.
    if form.is_indefinite and errors.epsilon > precision.epsilon:
        relative = relative_errors(factor @ vectors / np.sqrt(abs(values)), abs(values), form, errors)
        if relative.max() > tolerances.magnified_error(errors.epsilon):
            light_cone.warn_of_cone()
    return FactoredOperator.of(factor, form, errors, precision, Eigenpairs(values, vectors, error))


@dataclass(frozen=True, eq=False)
class FactoredOperator:
    """The columns of `factor @ coefficients` are unit eigenvectors, in the order of `spectrum`.

    Those of its eigenvalue k are the columns from `edges[k]` up to `edges[k + 1]`.
    """

    form: HeldForm
    precision: Precision
    factor: Any
    coefficients: Array
    edges: Sequence[int]
    spectrum: Sequence[tuple[Any, int]]
    radical: Array

    @classmethod
    def of(
        cls, factor: Any, form: HeldForm, errors: ErrorBounds, precision: Precision, found: Eigenpairs
    ) -> Self:
        """From the eigenpairs of K. Eigenvalues that are within their errors tie, at their mean."""
        values, sizes = found.values, abs(found.values)
        coefficients = found.vectors / np.sqrt(sizes)  # since ⟨Lu, Lu⟩ = uᴴKu = λ
        gaps = (values[1:] / 2 - values[:-1] / 2) / np.maximum(sizes[1:], sizes[:-1]) * 2
        tied = gaps < tolerances.possible_tie(errors.epsilon)
        edges, counts = list(range(len(values) + 1)), [1] * len(values)
        if np.count_nonzero(tied):
            close = np.flatnonzero(tied)
            near, relative = np.union1d(close, close + 1), 0 * sizes
            axes = factor @ coefficients[:, near]
            relative[near] = relative_errors(axes, sizes[near], form, errors) + found.error / sizes[near]
            tied[close] = gaps[close] <= relative[close] + relative[close + 1]
            edges = [0, *(np.flatnonzero(~tied) + 1).tolist(), len(values)]
            counts = [stop - start for start, stop in pairwise(edges)]
            values = np.add.reduceat(values / np.repeat(counts, counts), edges[:-1])
        spectrum = list(zip(values, counts, strict=True))
        return cls(form, precision, factor, coefficients, edges, spectrum, np.zeros((len(factor), 0)))

    @classmethod
    def without_spectrum(cls, form: HeldForm, precision: Precision, radical: Array) -> Self:
        """C is 0, or else it has this radical."""
        return cls(form, precision, radical[:, :0], radical[:0, :0], [0], (), radical)

    @cached_property
    def range(self) -> Array:
        return np.asarray(self.factor @ self.coefficients)

    def eigenvectors(self, indices: Sequence[int]) -> Array:
        columns = [k for index in indices for k in range(self.edges[index], self.edges[index + 1])]
        return np.asarray(self.factor @ self.coefficients.take(columns, axis=1))

    def null_space(self, least: int) -> Array:
        """The vectors orthogonal to the range of C, chosen to be orthonormal in the form's own scale.

        For a semidefinite diagonal form they are then orthogonal for G too, so the first `least` will do.
        """
        form, others, rank = self.form, self.form.others, self.coefficients.shape[1]
        count = least if form.is_diagonal and not form.is_indefinite else len(others) - rank
        require_room(len(self.factor), rank + count, "the axes of eigenvalue 0")
        scale = factor_of(form).scale[others, None]
        # Unequal scales settle the order of the pivots, which rounding would otherwise choose.
        normals = (form @ self.range)[others] / scale * np.linspace(1, 2, rank)
        padding = self.precision.round(np.zeros((len(others), count)))
        q = self.precision.qr(np.hstack([normals, padding]))[0]  # its last columns complete the first
        basis = self.precision.round(np.zeros((len(self.factor), count), q.dtype))
        basis[others] = q[:, rank:] / scale
        return basis


def relative_errors(axes: Array, sizes: Array, form: HeldForm, errors: ErrorBounds) -> Array:
    """Of the eigenvalues of these unit axes v. To first order, δS moves λ by (Gv)ᴴ δS (Gv)."""
    slopes = abs(form @ axes) / np.sqrt(sizes)
    from_rows = 2 * lengths(slopes * errors.noise[:, None])
    magnified = lengths(slopes * errors.deviations[:, None]) ** 2
    # Past this, the variance has been summed again along a minor direction.
    summed = np.minimum(magnified, 1 / tolerances.WELL_CONDITIONED)
    from_matrix = errors.entry_error * magnified + errors.sum_error * summed
    return np.asarray(from_rows + from_matrix + factor_of(form).norm_errors(axes))
