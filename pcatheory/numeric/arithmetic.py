"""Floating point, as an arithmetic for the algorithm in `core`."""

import numbers
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcatheory._support.containers import Array, fits_float64
from pcatheory._support.entries import Grid
from pcatheory._support.errors import PCAError
from pcatheory._support.layout import significant
from pcatheory.core.inputs.covariance import Samples
from pcatheory.core.inputs.forms import HeldForm
from pcatheory.core.linear import hermitian_part
from pcatheory.numeric import covariance_factor, forms
from pcatheory.numeric.accuracy import long_entries
from pcatheory.numeric.accuracy.equilibration import decompose, equilibrate, invert, lengths
from pcatheory.numeric.backends.float64 import Float64
from pcatheory.numeric.backends.multiprecision import Digits
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.passes import tall, wide

MOST_DIGITS = 10_000


@dataclass(frozen=True)
class Numeric:
    """It computes in `precision`, and if that is only a means to an answer, shows it in `shown`."""

    precision: Precision
    shown: Precision | None = None
    compares_sizes = True
    caveat = " That holds to within rounding; the exact layer, exact.pca, can decide it."

    @classmethod
    def with_digits(cls, digits: int | None) -> "Numeric":
        if digits is None:
            return FLOATS
        if (
            not isinstance(digits, numbers.Integral)
            or isinstance(digits, bool)
            or not 1 <= digits <= MOST_DIGITS
        ):
            raise PCAError(f"digits must be a whole number from 1 to {MOST_DIGITS}, not {digits!r}.")
        return cls(Digits(int(digits)))

    @property
    def reads_decimals(self) -> bool:
        return self.precision.digits is not None

    def holds(self, values: Array) -> bool:
        """Whether these entries can be used as they are."""
        return not self.reads_decimals and fits_float64(values)

    def read(self, grid: Grid) -> Array:
        if not self.holds(grid.values):
            return long_entries.rounded(long_entries.read(grid, self.precision), grid, self.precision)
        grid.check_numbers()
        return self.precision.round(grid.values)

    def displacements(self, points: Grid, origin: Array) -> Array:
        if self.holds(points.values) and self.holds(origin):
            return np.asarray(self.read(points) - origin)
        return long_entries.subtract(points, origin, self.precision)

    def show(self, scalars: Any) -> Any:
        shown = (self.shown or self.precision).show(np.asarray(scalars))
        return shown if shown.ndim else shown[()]

    show_column = show

    def text(self, scalar: Any) -> str:
        """Six digits, or as many as were asked for."""
        return significant(scalar, (self.shown or self.precision).digits or 6)

    def conjugate(self, scalars: Array) -> Array:
        return scalars.conj()

    def real(self, scalars: Array) -> Array:
        return self.precision.real(scalars)

    def signs(self, reals: Array) -> Array:
        return np.asarray(np.sign(reals).astype(int))

    def negligible(self, scalars: Array, scale: Any) -> Array:
        return np.asarray(abs(scalars) <= 100 * self.precision.epsilon * scale)

    def sqrt(self, reals: Array) -> Array:
        return np.asarray(np.sqrt(reals))

    def inverse_sqrt(self, reals: Array) -> Array:
        return np.asarray(1 / np.sqrt(reals))

    def ratios(self, scalars: Array, divisor: Any) -> Array:
        return np.asarray(scalars / divisor)

    def phase(self, scalar: Any) -> Any:
        return scalar / abs(scalar)

    def turn(self, vectors: Array, places: Array) -> Array:
        leads = places, np.arange(len(places))
        sizes = abs(vectors[leads])
        turned = vectors * (vectors[leads].conj() / sizes)
        turned += 0  # −0.0 becomes 0.0
        turned[leads] = sizes
        return np.asarray(turned)

    def total(self, scalars: Array) -> Any:
        with np.errstate(over="ignore"):
            total = scalars.sum()
        if total == np.inf:
            raise PCAError("a sum of squares overflows float64. Rescale the data, or pass digits=.")
        return total

    def at_most(self, left: Any, right: Any) -> bool:
        return bool(left - right <= 1000 * self.precision.epsilon * right)

    def descending(self, reals: Sequence[Any]) -> list[int]:
        return sorted(range(len(reals)), key=reals.__getitem__, reverse=True)

    def largest(self, columns: Array) -> Array:
        """An eigenvector can be far less accurate than its eigenvalue, so nine digits of 16 make a tie."""
        sizes = abs(columns)
        return np.asarray((sizes >= sizes.max(axis=0) * (1 - self.precision.epsilon**0.6)).argmax(axis=0))

    def pivot(self, scalars: Array) -> int:
        return int(abs(scalars).argmax())

    def zeros(self, *shape: int) -> Array:
        return self.precision.round(np.zeros(shape))

    def asymmetry(self, matrix: Array, grid: Grid) -> Array:
        """A matrix that was computed, say by inverting another, is Hermitian only to some of its digits."""
        sizes = abs(matrix) / 2 + abs(matrix.T) / 2
        scale = equilibrate(sizes, np.sqrt(sizes.diagonal()), self.precision)
        difference = abs(matrix / 2 - matrix.conj().T / 2) / scale / scale[:, None]
        return np.asarray(difference > self._epsilon_of(grid) ** 0.7)

    def inverse(self, matrix: Array) -> Array | None:
        return invert(matrix, self.precision) if len(matrix) else matrix

    def congruent(self, outer: Array, hermitian: Array) -> Array:
        """A H Aᴴ, with an exact 0 where rounding is all that is left.

        No decision depends on units, so such noise would later pass for a real entry in a tiny unit, and
        change a rank or a sign.
        """
        scale, values, vectors = found = decompose(hermitian, self.precision)
        noise = found.noise(self.precision.epsilon)
        if values[0] < -noise or values[0] > noise:
            result = hermitian_part(outer @ hermitian @ outer.conj().T, self)
            bounds = abs(outer) @ abs(hermitian) @ abs(outer).T
            return np.asarray(result * (abs(result) > bounds * (len(values) * self.precision.epsilon)))
        # Singular and semidefinite: only the square of a factor is sure to stay so.
        root = scale[:, None] * vectors[:, values > noise] * np.sqrt(values[values > noise])
        factor = outer @ root
        factor *= (lengths(factor.T) > noise * (abs(outer) @ lengths(root.T)))[:, None]
        return hermitian_part(factor @ factor.conj().T, self)

    def measure(self, samples: Samples) -> covariance_factor.FloatCloud:
        """Entries that floats cannot hold are first moved near 0, by a typical row, in more digits."""
        grid, weights, divisor = samples.grid, samples.weights, samples.divisor(self)
        route = wide.measure if len(grid.values) < grid.values.shape[1] else tall.measure
        if self.holds(grid.values):
            return route(samples, divisor, self.precision)
        some = (
            np.arange(0, len(grid.values), len(grid.values) // 64 + 1)
            if weights is None
            else weights.argmax()
        )
        entries = long_entries.read(grid.take_rows(np.atleast_1d(some)), self.precision)
        origin = (entries[0] + (entries - entries[0]).sum(axis=0) / len(entries)) * int(samples.center)
        grid = replace(grid, values=long_entries.subtract(grid, origin, self.precision))
        found = route(replace(samples, grid=grid), divisor, self.precision)
        return replace(found, mean=origin + found.mean)

    def hold_covariance(self, matrix: Array, mean: Array, grid: Grid) -> covariance_factor.FloatCloud:
        return covariance_factor.hold_covariance(matrix, mean, self._epsilon_of(grid), self)

    def hold_form(self, matrix: Array, grid: Grid) -> HeldForm:
        found = decompose(matrix, self.precision)
        return forms.hold_form(matrix, found, found.noise(self._epsilon_of(grid)), self)

    def _epsilon_of(self, grid: Grid) -> Any:
        """A float32 matrix was rounded more coarsely than anything that we do to it."""
        if self.reads_decimals or grid.values.dtype.kind not in "fc":
            return self.precision.epsilon
        return max(self.precision.epsilon, float(np.finfo(grid.values.dtype).eps))


FLOATS = Numeric(Float64())
