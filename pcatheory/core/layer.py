"""What a layer supplies before `solve` and after it: reading the inputs, and finishing the results."""

from collections.abc import Hashable
from typing import Any, Protocol

from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory.core.arithmetic import Arithmetic
from pcatheory.core.held import HeldCovariance, HeldForm
from pcatheory.core.samples import Samples


class Layer(Arithmetic, Hashable, Protocol):
    # Step 1, in `inputs/`.

    @property
    def reads_decimals(self) -> bool:
        """Whether a float stands for the decimal that it prints as."""

    def read(self, given: Entries) -> Array:
        """A user's entries as scalars."""

    def asymmetry(self, matrix: Array, given: Entries) -> Array:
        """Which entries differ from their mirror image's conjugate, by more than they were rounded."""

    def measure(self, samples: Samples) -> HeldCovariance:
        """The mean and covariance of a table."""

    def hold_covariance(self, matrix: Array, mean: Array, given: Entries) -> HeldCovariance:
        """A given Hermitian matrix, which is refused if some direction has negative variance."""

    def hold_form(self, matrix: Array, given: Entries) -> HeldForm:
        """A Hermitian matrix that is not diagonal, with its signature and kernel."""

    def hold_inverse(self, covariance: HeldCovariance) -> HeldForm | None:
        """The form S⁻¹, for an S that is not diagonal. None if S is singular."""

    # The results, in `solution`, `frame`, `truncation` and `indices`.

    def sqrt(self, reals: Array) -> Array: ...

    def inverse_sqrt(self, reals: Array) -> Array: ...

    def total(self, scalars: Array) -> Any:
        """Their sum."""

    def ratios(self, scalars: Array, divisor: Any) -> Array:
        """scalars / divisor, as final results, which need not be simplified."""

    def at_most(self, left: Any, right: Any) -> bool:
        """left ≤ right, or in floats, nearly."""

    def displacements(self, points: Entries, origin: Array) -> Array:
        """points − origin, subtracted before any digit is lost."""

    def inverse(self, matrix: Array) -> Array | None:
        """None if there is no inverse."""

    def congruent(self, outer: Array, hermitian: Array) -> Array:
        """A H Aᴴ."""
