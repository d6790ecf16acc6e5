"""A covariance in floats, held as a factor L with S = LLᴴ."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import name_column
from pcatheory._support.errors import PCAError, negative_variance
from pcatheory._support.memory import require_room
from pcatheory.core.held import HeldForm
from pcatheory.core.linear import bracket
from pcatheory.numeric.accuracy.equilibration import decompose, independent_columns, lengths
from pcatheory.numeric.accuracy.graded import pivoted
from pcatheory.numeric.arithmetic import FloatArithmetic
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.spectrum import FactoredOperator, lower_index

# If the correlation matrix has no eigenvalue below this, S determines all of PCA to about 1e-12.
CLEAR = 3e-4


@dataclass(frozen=True, eq=False)
class FactoredCovariance:
    """A mean, and a covariance of which the matrix S is known, or a factor L, or both.

    If only the matrix is known then it is *clear*: well conditioned on the coordinates that vary, so that
    Cholesky's method gives a good factor when one is needed.

    Later decisions need to know how good the factor is. Where it was made from samples, each of its rows
    errs by its `noise`. Where it was made from S, entry Sᵢⱼ errs by `blur` times σᵢσⱼ, for the standard
    deviations σ, and that turns the factor's span by the angle `tilt`.
    """

    precision: Precision
    epsilon: Any  # of the floats that it was made in
    mean: Array
    residue: Any  # what rounding took from the mean
    diagonal: Array  # of S
    passes: int  # over the samples, each of which rounds them again
    is_whole: bool  # whether they were stored as integers, and so without rounding
    blur: Any = 0
    tilt: Any = 0
    known_matrix: Array | None = None
    known_factor: Array | None = None

    @cached_property
    def deviations(self) -> Array:
        return np.asarray(np.sqrt(self.diagonal))

    @cached_property
    def noise(self) -> Array:
        """Our own rounding, and that of each entry when it was stored, which grows with the mean.

        But entries may also be exact, so only a few digits are put down to their storage.
        """
        own = 16 * (len(self.mean) + self.passes / 16) ** 0.5 * self.deviations
        stored = (
            2 * (not self.is_whole) * np.minimum(abs(self.precision.round(self.mean)), 1e4 * self.deviations)
        )
        return np.asarray((own + stored) * (self.epsilon if self.passes else 0))

    @property
    def errors(self) -> Array:
        """Of each row of the factor, as far as its span is concerned."""
        return np.asarray(self.noise + self.tilt * self.deviations)

    @cached_property
    def factor(self) -> Array:
        """Its columns are independent, so their number is the rank of S."""
        return self.graded(np.ones(len(self.mean))) if self.known_factor is None else self.known_factor

    @property
    def matrix(self) -> Array:
        if self.known_matrix is not None:
            return self.known_matrix
        require_room(len(self.mean), len(self.mean), "the covariance", self.mean.itemsize)
        return np.asarray(self.factor @ self.factor.conj().T)

    def graded(self, scale: Array) -> Array:
        """A factor whose columns shrink once each row is multiplied by its `scale`, less those then 0."""
        if self.known_factor is not None or self.known_matrix is None:
            return pivoted(self.factor, scale, self.precision)
        # No coordinate is nearly a combination of others, so pivoting comes down to sorting them.
        live = self.diagonal.nonzero()[0]
        order = live[(-scale * self.deviations)[live].argsort(kind="stable")]
        lower_triangle = self.precision.cholesky(self.known_matrix[order[:, None], order])
        assert lower_triangle is not None, "a clear matrix is positive definite"
        factor = self.precision.round(np.zeros((len(scale), len(order)), lower_triangle.dtype))
        factor[order] = lower_triangle
        return factor[:, : np.count_nonzero(scale[live])]

    def plain(self) -> "FactoredCovariance":
        """Without what a subclass adds."""
        return FactoredCovariance(*(getattr(self, field.name) for field in fields(FactoredCovariance)))

    def with_factor(self, factor: Array) -> "FactoredCovariance":
        """The cloud with this factor, less the directions whose variance is rounding noise."""
        if factor.size:
            turn, sizes = independent_columns(factor, self.noise, self.precision)
            factor = factor @ turn[:, sizes > 1]
        return replace(self, known_factor=factor)

    def variances(self, covectors: Array) -> Array:
        return self.precision.round(lengths((covectors @ self.factor).T) ** 2)

    def lower_index(self, form: HeldForm) -> FactoredOperator:
        return lower_index(self, form)


class RangeError(PCAError):
    """A variance is too large or too small for a float."""


def check_range(diagonal: Array, varies: Array, columns: tuple[str, ...], precision: Precision) -> None:
    """Refuse a column that varies, if its variance is past the range of a float."""
    for column in (varies > precision.in_range(diagonal)).nonzero()[0][:1]:
        fault, size = ("underflows", "small") if diagonal[column] < 1 else ("overflows", "large")
        raise RangeError(
            f"the variance of {name_column(columns, int(column))} {fault} float64: its scale is too "
            f"{size} to square. Rescale it, or pass digits=."
        )


def is_clear(correlations: Array, precision: Precision) -> bool:
    """Whether every eigenvalue is above `CLEAR`. That is when R − CLEAR·I has a Cholesky factor."""
    return precision.cholesky(correlations - CLEAR * np.eye(len(correlations))) is not None


def hold_covariance(
    matrix: Array, mean: Array, epsilon: Any, arithmetic: FloatArithmetic
) -> FactoredCovariance:
    """A given S, whose entries were rounded to `epsilon`. If it is not clear, VΛVᴴ gives the factor V√Λ."""
    precision, diagonal = arithmetic.precision, abs(matrix.diagonal())
    covariance = FactoredCovariance(
        precision, precision.epsilon, mean, 0, diagonal, 0, False, known_matrix=matrix
    )
    if diagonal.all() and is_clear(
        matrix / covariance.deviations / covariance.deviations[:, None], precision
    ):
        return replace(covariance, blur=(8 + len(matrix)) * epsilon)
    scale, values, vectors = found = decompose(matrix, precision)
    blur = found.noise(epsilon)
    # A covariance that was computed in floats may dip a little further below 0 than one rounding explains.
    if values[0] < -max(blur, 1000 * found.noise(precision.epsilon)):
        direction = vectors[:, 0] / scale
        direction = direction / direction[arithmetic.pivot(direction)]
        variance = precision.real(direction.conj()[None] @ matrix @ direction)[0]
        raise negative_variance(bracket(direction, arithmetic), arithmetic.text(variance))
    roots = np.sqrt(values[values > blur])
    factor = (scale * (diagonal != 0))[:, None] * vectors[:, values > blur] * roots
    return replace(covariance, blur=blur, tilt=blur / roots[0] if len(roots) else 0, known_factor=factor)
