"""The eigenspaces of C = SG, from the Hermitian matrix K = LᴴGL.

C and K have the same non-zero eigenvalues, and if Ku = λu then C(Lu) = λ(Lu). C itself is never formed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.memory import require_room
from pcatheory.core.held import HeldForm
from pcatheory.numeric import light_cone
from pcatheory.numeric.accuracy.equilibration import independent_columns, lengths
from pcatheory.numeric.accuracy.graded import eigenpairs, out_of_range, pivoted, scaled_image
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.forms import FormFactor, factor_of

if TYPE_CHECKING:
    from pcatheory.numeric.covariance_factor import FactoredCovariance


def lower_index(covariance: "FactoredCovariance", form: HeldForm) -> "FactoredOperator":
    """With G = WᴴJW, K is MᴴJM for the image M = WL. If there is a radical, nothing else is computed."""
    precision = covariance.precision
    split = factor_of(form)
    factor = covariance.graded(split.scale)
    if form.signature.kernel and factor.size:
        factor = _visible(factor, covariance, split, covariance.factor.shape[1] - form.signature.kernel)
    none = factor[:, :0]
    empty = FactoredOperator(form, precision, none, none[:0], [0], (), none)
    if not factor.size:
        return empty
    unit, image = scaled_image(factor, split, precision)
    if form.is_indefinite and (ray := light_cone.radical(factor, form, covariance)).size:
        return replace(empty, radical=ray)
    values, turn, error = eigenpairs(image, split.signs, precision)
    if form.is_indefinite and (lost := light_cone.unresolved(image @ turn, values, split, precision)):
        return replace(empty, radical=factor @ turn[:, lost])
    if unit is not None:
        with np.errstate(over="ignore", under="ignore"):
            values, error = values * unit * unit, error * unit * unit
        if not precision.in_range(values).all():
            raise out_of_range(abs(values).max() == np.inf)
    # With more digits than the data have, only the data's own errors count.
    if form.is_indefinite and covariance.epsilon > precision.epsilon:
        errors = _relative_errors(factor @ turn / np.sqrt(abs(values)), abs(values), covariance, form)
        light_cone.warn_if_near(errors.max() > covariance.epsilon**0.4)
    return FactoredOperator.of(covariance, form, factor, values, turn, error)


def _visible(factor: Array, covariance: "FactoredCovariance", split: FormFactor, least: int) -> Array:
    """Without the part of the data that lies in the form's kernel, which adds nothing to SG.

    rank SG ≥ rank S − dim ker G, so the `least` number of columns must stay, however faint they look.
    """
    if least >= factor.shape[1]:
        return factor
    image = split.visible(factor, covariance.errors, covariance.deviations, covariance.precision)
    turn, sizes = independent_columns(image, np.ones(len(image)), covariance.precision)
    return pivoted(
        factor @ turn[:, : max(least, np.count_nonzero(sizes > 1))], split.scale, covariance.precision
    )


@dataclass(frozen=True, eq=False)
class FactoredOperator:
    """The columns of `factor @ turn` are unit eigenvectors, in the order of `spectrum`.

    Those of its eigenvalue k are the columns from `edges[k]` up to `edges[k + 1]`.
    """

    form: HeldForm
    precision: Precision
    factor: Any
    turn: Array
    edges: Sequence[int]
    spectrum: Sequence[tuple[Any, int]]
    radical: Array

    @classmethod
    def of(
        cls,
        covariance: "FactoredCovariance",
        form: HeldForm,
        factor: Any,
        values: Array,
        turn: Array,
        error: Any = 0,
    ) -> Self:
        """From K's increasing eigenvalues, and its orthonormal eigenvectors `turn`.

        Eigenvalues that differ by no more than their errors tie, and are replaced by their mean.
        """
        sizes = abs(values)
        turn = turn / np.sqrt(sizes)  # since ⟨Lu, Lu⟩ = uᴴKu = λ
        gaps = (values[1:] / 2 - values[:-1] / 2) / np.maximum(sizes[1:], sizes[:-1]) * 2
        tied = gaps < covariance.epsilon**0.35
        edges, counts = list(range(len(values) + 1)), [1] * len(values)
        if np.count_nonzero(tied):
            close = np.flatnonzero(tied)
            near, errors = np.union1d(close, close + 1), 0 * sizes
            errors[near] = (
                _relative_errors(factor @ turn[:, near], sizes[near], covariance, form) + error / sizes[near]
            )
            tied[close] = gaps[close] <= errors[close] + errors[close + 1]
            edges = [0, *(np.flatnonzero(~tied) + 1).tolist(), len(values)]
            counts = [stop - start for start, stop in pairwise(edges)]
            values = np.add.reduceat(values / np.repeat(counts, counts), edges[:-1])
        spectrum = list(zip(values, counts, strict=True))
        return cls(form, covariance.precision, factor, turn, edges, spectrum, np.zeros((len(factor), 0)))

    @cached_property
    def range(self) -> Array:
        return np.asarray(self.factor @ self.turn)

    def eigenvectors(self, indices: Sequence[int]) -> Array:
        columns = [k for index in indices for k in range(self.edges[index], self.edges[index + 1])]
        return np.asarray(self.factor @ self.turn.take(columns, axis=1))

    def null_space(self, least: int) -> Array:
        """The vectors orthogonal to the range of C, chosen to be orthonormal in the form's own scale.

        For a semidefinite diagonal form they are then orthogonal for G too, so the first `least` will do.
        """
        form, others, rank = self.form, self.form.others, self.turn.shape[1]
        count = least if form.is_diagonal and not form.is_indefinite else len(others) - rank
        require_room(len(self.factor), rank + count, "the axes of eigenvalue 0")
        scale = factor_of(form).scale[others, None]
        # The slope settles the order of the pivots, which rounding would otherwise choose.
        normals = (form @ self.range)[others] / scale * np.linspace(1, 2, rank)
        padding = self.precision.round(np.zeros((len(others), count)))
        q = self.precision.qr(np.hstack([normals, padding]))[0]  # its last columns complete the first
        basis = self.precision.round(np.zeros((len(self.factor), count), q.dtype))
        basis[others] = q[:, rank:] / scale
        return basis


def _relative_errors(axes: Array, sizes: Array, covariance: "FactoredCovariance", form: HeldForm) -> Array:
    """Of the eigenvalues of these unit axes v. To first order, δS moves λ by (Gv)ᴴ δS (Gv)."""
    slopes = abs(form @ axes) / np.sqrt(sizes)
    from_rows = 2 * lengths(slopes * covariance.noise[:, None])
    from_matrix = covariance.blur * lengths(slopes * covariance.deviations[:, None]) ** 2
    return np.asarray(from_rows + from_matrix + factor_of(form).norm_errors(axes))
