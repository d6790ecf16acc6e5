"""The two kinds of float that the numeric route runs in: the machine's, and mpmath's."""

from typing import Any, Protocol

from pcatheory._support.containers import Array


class Precision(Protocol):
    @property
    def digits(self) -> int | None:
        """None for float64."""

    @property
    def epsilon(self) -> Any:
        """The relative size of one rounding."""

    def round(self, numbers: Array) -> Array:
        """Plain or mpmath numbers as this precision's own."""

    def show(self, numbers: Array) -> Array:
        """This precision's numbers as a user gets them."""

    def real(self, numbers: Array) -> Array: ...

    def in_range(self, numbers: Array) -> Array:
        """Whether each is far enough from 0 and from infinity to have all its digits."""

    def scale_near(self, sizes: Array) -> Array:
        """Numbers near these by which one can divide without rounding. For 0 it gives 1."""

    def eigh(self, matrix: Array, *, graded: bool = False) -> tuple[Array, Array]:
        """Increasing eigenvalues, and orthonormal eigenvectors, of a Hermitian matrix.

        A `graded` matrix has entries that shrink down the diagonal, and its small eigenvalues matter.
        """

    def cholesky(self, matrix: Array) -> Array | None:
        """The lower triangle L with LLᴴ = matrix, or None if it is not positive definite."""

    def qr(self, matrix: Array) -> tuple[Array, Array, Array]:
        """Q, R and an order of the columns, largest first, with matrix[:, order] = QR."""

    def solve_upper(self, triangle: Array, right: Array) -> Array: ...
