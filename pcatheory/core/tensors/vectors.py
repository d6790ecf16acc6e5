"""Vectors, the covectors that measure them, and the operators that move them."""

from typing import Any, overload

from pcatheory._support.arguments import Scalar
from pcatheory._support.entries import check_number
from pcatheory.core.tensors.base import Tensor, expanded


class Vector(Tensor):
    """A point or a displacement in the data's space V, such as one sample.

    Vectors can be added, subtracted, and multiplied or divided by a number. They have no length until a
    `Form` gives them one.

    Parameters
    ----------
    matrix
        Its coordinates, as a list, a row or a column.

    Examples
    --------
    >>> 2 * Vector([1, 2]) - Vector([0, 1])
    Vector([2, 3])
    """

    space = "V"
    _indices = 1

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(self._in_own_numbers(self._entries() + self._argument(other, Vector)))

    def __sub__(self, other: "Vector") -> "Vector":
        return Vector(self._in_own_numbers(self._entries() - self._argument(other, Vector)))

    def __neg__(self) -> "Vector":
        return self * -1

    def __mul__(self, scalar: Scalar) -> "Vector":
        return Vector(self._in_own_numbers(self._entries() * self._factor(scalar)))

    __rmul__ = __mul__

    def __truediv__(self, scalar: Scalar) -> "Vector":
        return Vector(self._in_own_numbers(self._entries() / self._factor(scalar)))

    def _factor(self, scalar: Scalar) -> Any:
        if isinstance(scalar, Tensor):
            raise TypeError(
                f"a Vector is multiplied by a number, not by {scalar._noun}. Two vectors meet as form(u, v)."
            )
        check_number(scalar, "the scalar")
        self._given.check_numbers()
        return scalar


class Covector(Tensor):
    """A linear measurement f of vectors, such as one coordinate, or a score.

    Call it on a `Vector` v to get the number f(v). The covectors make up the dual space V*.

    Parameters
    ----------
    matrix
        The weight that it gives each coordinate, as a list, a row or a column.

    Examples
    --------
    >>> Covector([1, 2])(Vector([3, 4]))
    11
    """

    space = "V*"
    _indices = 1

    def __call__(self, vector: Vector) -> Any:
        return expanded(self._entries() @ self._argument(vector, Vector))


class Operator(Tensor):
    """A linear map from V to V: the one sort of tensor that has eigenvalues.

    `A @ v` applies it to a `Vector`, and `A @ B` composes two operators.

    Parameters
    ----------
    matrix
        Its entries, as a list of rows, a numpy array, a data frame or a sympy matrix.

    Examples
    --------
    >>> Operator([[0, 1], [1, 0]]) @ Vector([3, 4])
    Vector([4, 3])
    """

    space = "V ⊗ V*"
    _article = "an"

    @overload
    def __matmul__(self, other: Vector) -> Vector: ...
    @overload
    def __matmul__(self, other: "Operator") -> "Operator": ...
    def __matmul__(self, other: Any) -> Tensor:
        kind = Operator if isinstance(other, Operator) else Vector
        product = self._entries() @ self._argument(other, kind)
        return kind(self._in_own_numbers(product))
