"""What the steps of `solve` ask of their scalars. The exact and the numeric layer each supply it.

Matrices are numpy arrays of the arithmetic's own scalars, so `+`, `*`, `/` and `@` need no method here.
A method that takes an array of scalars works entry by entry, unless it says otherwise.
"""

from collections.abc import Sequence
from typing import Any, Protocol

from pcatheory._support.containers import Array


class Arithmetic(Protocol):
    # Every step.

    def zeros(self, *shape: int) -> Array: ...

    def conjugate(self, scalars: Array) -> Array: ...

    def real(self, scalars: Array) -> Array: ...

    def signs(self, reals: Array) -> Array:
        """−1, 0 or 1."""

    def negligible(self, scalars: Array, scale: Any) -> Array:
        """Whether each is zero, as far as can be told beside numbers of size `scale`. Beside 0, only 0 is."""

    # Step 4, for the error that it raises.

    def show(self, scalars: Any) -> Any:
        """A scalar, a list or a matrix of scalars, in the types that users get."""

    def text(self, scalar: Any) -> str:
        """A scalar in a few characters."""

    @property
    def caveat(self) -> str:
        """What to add to a verdict that rounding, or a special value of a symbol, could sway."""

    # Step 5.

    def pivot(self, scalars: Array) -> int:
        """The place of a good one to divide by. In exact arithmetic, the first that is not zero."""

    def phase(self, scalar: Any) -> Any:
        """z/|z| for z ≠ 0, or any other positive multiple of z that spares a square root."""

    # Step 6.

    def descending(self, reals: Sequence[Any]) -> list[int]:
        """The order that sorts distinct numbers from the largest down."""

    def largest(self, vectors: Array, weights: Array | None = None) -> Array:
        """For each column v, the place of the largest |wᵢ||vᵢ|², and of the first if several tie.

        Symbols have no size, so among them it is the place of the first vᵢ that is not 0.
        """

    def make_positive(self, vectors: Array, places: Array) -> Array:
        """For each column, a multiple whose entry at its place is real and positive."""
