"""The numeric layer: how floats are read before the algorithm, and how its results are finished."""

import numbers
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcatheory._support.containers import Array, fits_float64
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory._support.memory import COPIES_TO_SOLVE, entry_bytes, require_room
from pcatheory.core.held import HeldForm
from pcatheory.core.samples import Samples
from pcatheory.numeric import covariance_factor, forms, tolerances
from pcatheory.numeric.accuracy import congruence, long_entries
from pcatheory.numeric.accuracy.equilibration import decompose, decompose_in_one_unit, equilibrate, invert
from pcatheory.numeric.arithmetic import FloatArithmetic
from pcatheory.numeric.backends.float64 import Float64
from pcatheory.numeric.backends.multiprecision import Digits
from pcatheory.numeric.passes import tall, threads, wide
from pcatheory.numeric.passes.lazy_tables import LazyTable

MOST_DIGITS = 10_000


@dataclass(frozen=True)
class Numeric(FloatArithmetic):
    @classmethod
    def with_digits(cls, digits: Any) -> "Numeric":
        if digits is None:
            return FLOATS
        if (
            not isinstance(digits, numbers.Integral)
            or isinstance(digits, bool)
            or not 1 <= int(digits) <= MOST_DIGITS
        ):
            raise PCAError(f"digits must be a whole number from 1 to {MOST_DIGITS}, not {digits!r}.")
        return cls(Digits(int(digits)))

    @property
    def reads_decimals(self) -> bool:
        return self.precision.digits is not None

    def holds(self, values: Array) -> bool:
        """Whether these entries can be used as they are."""
        return not self.reads_decimals and (isinstance(values, LazyTable) or fits_float64(values))

    def read(self, given: Entries) -> Array:
        if not self.holds(given.values):
            return long_entries.rounded(long_entries.read(given, self.precision), given, self.precision)
        given.check_numbers()
        return self.precision.round(given.values)

    def asymmetry(self, matrix: Array, given: Entries) -> Array:
        require_room(len(matrix), len(matrix), given.name, matrix.itemsize)
        sizes = abs(matrix) / 2 + abs(matrix.T) / 2
        scale = equilibrate(sizes, np.sqrt(sizes.diagonal()), self.precision)
        difference = abs(matrix / 2 - matrix.conj().T / 2) / scale / scale[:, None]
        return np.asarray(difference > tolerances.asymmetry(self.epsilon_of(given)))

    def measure(self, samples: Samples) -> covariance_factor.FactoredCovariance:
        table, divisor = samples.table, samples.divisor(self)
        rows, columns = table.values.shape
        measure = wide.measure if rows < columns else tall.measure
        self.require_room_for((rows, columns), entry_bytes(table.values))
        if self.holds(table.values):
            with threads.for_matrices_of(columns):
                return measure(samples, divisor, self.precision)
        # Entries that floats cannot hold are first moved near 0, in more digits.
        origin = long_entries.origin(samples, self.precision)
        moved = replace(table, values=long_entries.subtract(table, origin, self.precision))
        found = measure(replace(samples, table=moved), divisor, self.precision)
        return replace(found, mean=origin + found.mean)

    def require_room_for(self, shape: tuple[int, int], entry_bytes: int) -> None:
        """For all the eigenvalues of a table of this shape."""
        what = "the samples' Gram matrix" if shape[0] < shape[1] else "the covariance"
        require_room(min(shape), min(shape), what, entry_bytes, COPIES_TO_SOLVE)

    def hold_covariance(
        self, matrix: Array, mean: Array, given: Entries
    ) -> covariance_factor.FactoredCovariance:
        require_room(len(matrix), len(matrix), given.name, matrix.itemsize, COPIES_TO_SOLVE - 3)
        held = covariance_factor.hold_covariance(matrix, mean, self.epsilon_of(given), self)
        if self.reads_decimals or given.values.dtype.kind not in "fc":
            return held
        # A matrix of floats was most likely summed from rows, and nothing says from how many.
        return replace(held, sum_error=tolerances.sum_error(np.inf, self.precision.epsilon))

    def hold_form(self, matrix: Array, given: Entries) -> HeldForm:
        require_room(len(matrix), len(matrix), given.name, matrix.itemsize, COPIES_TO_SOLVE - 3)
        if given.error:  # equilibrating would blow a row of mere rounding up to the size of the others
            found = decompose_in_one_unit(matrix, given.error, self.precision)
            return forms.hold_form(matrix, found, tolerances.solver_error(self.precision.epsilon), self)
        found = decompose(matrix, self.precision)
        return forms.hold_form(matrix, found, found.noise(self.epsilon_of(given)), self)

    def hold_inverse(self, covariance: Any) -> HeldForm | None:
        factor = covariance.factor
        w = self.inverse(factor) if factor.shape[0] == factor.shape[1] else None
        return None if w is None else forms.hold_inverse(w, covariance.errors, self)

    def epsilon_of(self, given: Entries) -> Any:
        """A float32 matrix was rounded more coarsely than anything that we do to it."""
        if self.reads_decimals or given.values.dtype.kind not in "fc":
            return self.precision.epsilon
        return max(self.precision.epsilon, float(np.finfo(given.values.dtype).eps))

    def sqrt(self, reals: Array) -> Array:
        return np.asarray(np.sqrt(reals))

    def inverse_sqrt(self, reals: Array) -> Array:
        return np.asarray(1 / np.sqrt(reals))

    def total(self, scalars: Array) -> Any:
        with np.errstate(over="ignore"):
            total = scalars.sum()
        if total == np.inf:
            raise PCAError("a sum of squares overflows float64. Rescale the data, or pass digits=.")
        return total

    def ratios(self, scalars: Array, divisor: Any) -> Array:
        return np.asarray(scalars / divisor)

    def at_most(self, left: Any, right: Any) -> bool:
        return bool(left - right <= tolerances.equal_sums(self.precision.epsilon) * right)

    def displacements(self, points: Entries, origin: Array) -> Array:
        if self.holds(points.values) and self.holds(origin):
            return np.asarray(self.read(points) - origin)
        return long_entries.subtract(points, origin, self.precision)

    def inverse(self, matrix: Array) -> Array | None:
        return invert(matrix, self.precision) if len(matrix) else matrix

    def congruent(self, outer: Array, hermitian: Array) -> Array:
        return congruence.congruent(outer, hermitian, self)


FLOATS = Numeric(Float64())
