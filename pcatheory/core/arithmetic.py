"""What the algorithm asks of an arithmetic. The exact and the numeric layer each supply one.

Matrices are numpy arrays of the arithmetic's own scalars, so `+`, `*`, `/` and `@` need no method here.
A tensor is *held* once it has been checked, and stored in the way that suits the arithmetic.
"""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from pcatheory._support.containers import Array
from pcatheory._support.entries import Grid

if TYPE_CHECKING:
    from pcatheory.core.inputs.covariance import Samples
    from pcatheory.core.inputs.forms import HeldForm


class HeldOperator(Protocol):
    """The covariance operator C = SG, held as the arithmetic likes."""

    @property
    def spectrum(self) -> Sequence[tuple[Any, int]]:
        """Each non-zero eigenvalue with its multiplicity. The multiplicities sum to rank SGS."""

    @property
    def radical(self) -> Array:
        """Vectors in the range of C that are orthogonal to all of it. There are none iff rank SG = rank SGS.

        If there are some, no other member need mean anything.
        """

    @property
    def range(self) -> Array:
        """A basis of the range of C."""

    def null_space(self, least: int) -> Array:
        """A basis of the vectors of ker C that vanish at the form's pivots. With ker G, they span ker C.

        If it is orthogonal already, and all of one kind, only its first `least` vectors need be given.
        """

    def eigenvectors(self, indices: Sequence[int]) -> Array:
        """For these places in `spectrum`, a basis of each eigenspace in turn. It need not be orthogonal."""


class Cloud(Protocol):
    """A mean and a covariance S, held as the arithmetic likes."""

    @property
    def mean(self) -> Array: ...

    @property
    def matrix(self) -> Array: ...

    @property
    def diagonal(self) -> Array: ...

    def variances(self, covectors: Array) -> Array:
        """The variance f S fᴴ of each covector f, given as a row."""

    def lower(self, form: "HeldForm") -> HeldOperator:
        """C = SG."""


class Arithmetic(Hashable, Protocol):
    """Everything that depends on whether a scalar is exact or a float."""

    @property
    def reads_decimals(self) -> bool:
        """Whether a float stands for the decimal that it prints as."""

    @property
    def compares_sizes(self) -> bool:
        """Whether any two real scalars can be compared. With symbols they cannot."""

    @property
    def caveat(self) -> str:
        """What to add to a verdict that rounding could have swayed."""

    # In and out.

    def read(self, grid: Grid) -> Array:
        """A user's entries as scalars."""

    def displacements(self, points: Grid, origin: Array) -> Array:
        """points − origin, subtracted before any digit is lost."""

    def show(self, scalars: Any) -> Any:
        """A scalar, a list or a matrix of scalars, in the types that this layer returns."""

    def show_column(self, scalars: Array) -> Any:
        """A list of scalars as a tensor stores it."""

    def text(self, scalar: Any) -> str:
        """A scalar in a few characters."""

    # Scalars. Those that take an array work entry by entry.

    def conjugate(self, scalars: Array) -> Array: ...

    def real(self, scalars: Array) -> Array: ...

    def signs(self, reals: Array) -> Array:
        """−1, 0 or 1."""

    def negligible(self, scalars: Array, scale: Any) -> Array:
        """Whether each is zero, as far as can be told beside numbers of size `scale`. Beside 0, only 0 is."""

    def sqrt(self, reals: Array) -> Array: ...

    def inverse_sqrt(self, reals: Array) -> Array: ...

    def ratios(self, scalars: Array, divisor: Any) -> Array:
        """scalars / divisor, as final results, which need not be simplified."""

    def phase(self, scalar: Any) -> Any:
        """z/|z| for z ≠ 0, or any other positive multiple of z that spares a square root."""

    def turn(self, vectors: Array, places: Array) -> Array:
        """For each column, a multiple whose entry at its place is real and positive."""

    def total(self, scalars: Array) -> Any:
        """Their sum."""

    def at_most(self, left: Any, right: Any) -> bool:
        """left ≤ right, or in floats, nearly."""

    def descending(self, reals: Sequence[Any]) -> list[int]:
        """The order that sorts distinct numbers from the largest down."""

    def largest(self, columns: Array) -> Array:
        """For each column, the place of its largest entry in size, and of the first if several tie."""

    def pivot(self, scalars: Array) -> int:
        """The place of a good one to divide by. In exact arithmetic, the first that is not zero."""

    # Matrices.

    def zeros(self, *shape: int) -> Array: ...

    def asymmetry(self, matrix: Array, grid: Grid) -> Array:
        """Which entries differ from their mirror image's conjugate, by more than the grid's rounding."""

    def congruent(self, outer: Array, hermitian: Array) -> Array:
        """A H Aᴴ."""

    def inverse(self, matrix: Array) -> Array | None:
        """None if there is no inverse."""

    # The inputs of PCA.

    def measure(self, samples: "Samples") -> Cloud:
        """The mean and covariance of a table."""

    def hold_covariance(self, matrix: Array, mean: Array, grid: Grid) -> Cloud:
        """A given Hermitian matrix, which is refused if some direction has negative variance."""

    def hold_form(self, matrix: Array, grid: Grid) -> "HeldForm":
        """A Hermitian matrix that is not diagonal, with its signature and kernel."""
