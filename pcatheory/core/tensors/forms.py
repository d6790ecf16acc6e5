"""The two inputs of PCA: a form on vectors, and a covariance, which is a form on covectors."""

from __future__ import annotations  # so that `help` shows the short names of the types

import numbers
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, TypeAlias, cast, get_args

import numpy as np

from pcatheory._support import layout
from pcatheory._support.arguments import ArrayLike, Count, Real
from pcatheory._support.containers import Array, each, narrow, read_only
from pcatheory._support.decimals import as_printed
from pcatheory._support.entries import Entries, check_number
from pcatheory._support.errors import PCAError
from pcatheory.core.tensors.base import Tensor, expanded
from pcatheory.core.tensors.inverse import simplified, uncorrelated
from pcatheory.core.tensors.vectors import Covector, Vector

Kind: TypeAlias = Literal["space", "time", "kernel"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Signature(NamedTuple):
    """How many space-like, time-like and kernel vectors every orthogonal basis has."""

    space: int
    time: int
    kernel: int


class Form(Tensor):
    """A rule ⟨u, v⟩ = uᴴGv for lengths and angles, such as the dot product, for which G is the identity.

    Call it on two `Vector`s. G must equal its conjugate transpose, but ⟨v, v⟩ may be negative, or 0 for some
    v ≠ 0.

    Parameters
    ----------
    matrix
        The matrix G, as a list of rows, a numpy array, a data frame or a sympy matrix.

    Examples
    --------
    >>> Form([[2, 0], [0, 1]])(Vector([1, 1]), Vector([3, 4]))
    10
    """

    space = "V* ⊗ V*"
    _inverse_of: Covariance | None = None

    def __init__(self, matrix: ArrayLike) -> None:
        if isinstance(matrix, Form) and matrix._inverse_of is not None:
            vars(self).update(vars(matrix))
        else:
            super().__init__(matrix)

    @classmethod
    def diagonal(cls, entries: ArrayLike) -> Self:
        """The form that weighs each coordinate on its own. It is never stored as a full matrix.

        Parameters
        ----------
        entries
            The weight of each coordinate: the diagonal of G.

        Returns
        -------
        Form
            ⟨u, v⟩ = Σ entriesᵢ ūᵢ vᵢ.
        """
        form = cls.__new__(cls)
        form._store(Entries.of(entries, "the form's diagonal").flattened(), entries)
        return form

    @classmethod
    def minkowski(cls, space: Count, time: Count = 1, c: Real = 1) -> Self:
        """The form of special relativity, with the space coordinates first and the time coordinates last.

        Parameters
        ----------
        space, time
            The number of coordinates of each kind.
        c
            The speed of light, in the data's units.

        Returns
        -------
        Form
            The form with the diagonal (1, …, 1, −c², …, −c²).

        Examples
        --------
        >>> Form.minkowski(1)(Vector([5, 3]), Vector([5, 3]))
        16
        """
        if not all(isinstance(count, numbers.Integral) and int(count) >= 0 for count in (space, time)):
            raise PCAError(f"space and time count coordinates, so they cannot be {space!r} and {time!r}.")
        return cls.diagonal([1] * int(space) + [_minus_square(c)] * int(time))

    @classmethod
    def inverse_of(cls, covariance: Covariance | ArrayLike) -> Self:
        """The Mahalanobis form G = S⁻¹, which measures every direction in its own standard deviations.

        The form keeps S itself. The exact layer inverts it exactly, and the numeric layer works with the
        inverse of a factor of S, whose condition number is only the square root of that of S.

        Parameters
        ----------
        covariance
            S, as a `Covariance` or a matrix. Every direction must have a positive variance.

        Returns
        -------
        Form
            ⟨u, v⟩ = uᴴS⁻¹v.

        Examples
        --------
        >>> mahalanobis = Form.inverse_of(Covariance([[4, 0], [0, 1]]))
        >>> print(mahalanobis(Vector([2, 1]), Vector([2, 1])))
        2
        """
        form = cls.__new__(cls)
        vars(form)["_inverse_of"] = Covariance(covariance)
        return form

    # An inverse has no entries until they are read. Any other form has stored these two.

    @cached_property
    def _given(self) -> Entries:  # type: ignore[override]
        assert self._inverse_of is not None
        t, variances = self._uncorrelated
        matrix = np.conjugate(t).T @ (t / variances[:, None])
        matrix = each(simplified, matrix) if matrix.dtype == object else matrix / 2 + matrix.conj().T / 2
        return Entries(read_only(narrow(matrix)), "the form", self._inverse_of._given.columns)

    @cached_property
    def _sympy(self) -> Any:
        given = self._inverse_of and self._inverse_of._sympy
        return None if given is None else type(given)(self._given.values.tolist())

    @cached_property
    def _uncorrelated(self) -> tuple[Array, Array]:
        return uncorrelated(cast(Covariance, self._inverse_of)._given)

    @property
    def dimension(self) -> int:
        """The dimension of V."""
        return super().dimension if self._inverse_of is None else self._inverse_of.dimension

    def __repr__(self) -> str:
        if self._inverse_of is None:
            return super().__repr__()
        return f"Form.inverse_of({layout.nested(self._inverse_of._given.values)})"

    def __call__(self, u: Vector, v: Vector) -> Any:
        left, right = np.conjugate(self._argument(u, Vector)), self._argument(v, Vector)
        if self._inverse_of is not None and self._uncorrelated[0].dtype != object:
            t, variances = self._uncorrelated  # in floats, the entries of the inverse would cancel
            return (t.conj() @ narrow(left)) @ (t @ narrow(right) / variances)
        entries = self._entries(dense=False)
        return expanded(left @ (entries * right if self._is_diagonal else entries @ right))


class Covariance(Tensor):
    """How the data spread: S = E[x xᴴ], for centered samples x.

    Call it on two `Covector`s to get the covariance of those two measurements. It is not a map from V to V,
    so it has no eigenvalues of its own.

    Parameters
    ----------
    matrix
        The covariance matrix, as a list of rows, a numpy array, a data frame or a sympy matrix.
    mean
        The mean of the data. It is 0 unless given.

    Examples
    --------
    >>> first, both = Covector([1, 0]), Covector([1, 1])
    >>> Covariance([[5, 2], [2, 2]])(first, both)
    7
    """

    space = "V ⊗ V"
    _mean: Vector | None

    def __init__(self, matrix: ArrayLike, mean: ArrayLike | None = None) -> None:
        super().__init__(matrix)
        if mean is None:
            vars(self)["_mean"] = matrix._mean if isinstance(matrix, Covariance) else None
            return
        vars(self)["_mean"] = Vector(mean)
        if (length := len(self.mean)) != self.dimension:
            raise PCAError(f"the mean has {length} entries, but the covariance has {self.dimension} rows.")

    @property
    def mean(self) -> Any:
        """The center of the distribution, which is 0 unless it was given."""
        if self._mean is None:
            return np.zeros(self.dimension, int) if self._sympy is None else (0,) * self.dimension
        return self._mean.matrix if self._sympy is None else tuple(self._mean._entries().tolist())

    def __call__(self, f: Covector, g: Covector) -> Any:
        left, right = self._argument(f, Covector), np.conjugate(self._argument(g, Covector))
        return expanded(left @ self._entries() @ right)

    def __matmul__(self, other: Any) -> Any:
        if isinstance(other, Form):
            raise TypeError("a Covariance meets a Form by lowering an index: write lower_index(S, G).")
        return super().__matmul__(other)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Covariance):
            return NotImplemented
        return super().__eq__(other) and list(self.mean) == list(other.mean)

    __hash__ = Tensor.__hash__

    def _mean_text(self, template: str) -> str:
        is_zero = all(entry == 0 for entry in self.mean)
        return "" if is_zero else template.format(layout.nested(Vector(self.mean)._given.values))

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}{self._mean_text(', mean={}')})"

    def __str__(self) -> str:
        return super().__str__() + self._mean_text("\nabout the mean {}")


@dataclass(frozen=True, eq=False)
class Quotient:
    """V/D: the space that is left when the kernel D of a form is ignored. `quotient` makes one.

    Attributes
    ----------
    form
        The form that V/D inherits. It has no kernel.
    kernel
        A matrix whose columns are a basis of D.
    push
        The matrix that maps V onto V/D.
    section
        A matrix that maps V/D back into V, so that `push @ section` is the identity.

    Examples
    --------
    >>> from pcatheory import exact
    >>> quotient = exact.quotient([[1, 1], [1, 1]])
    >>> quotient.form, quotient.push.tolist()
    (Form([[1]]), [[1, 1]])
    """

    form: Form
    kernel: Any
    push: Any
    section: Any


def _minus_square(speed: Any) -> Any:
    """−c². A float is squared as the decimal that it prints as, so that c = 0.1 gives −1/100."""
    check_number(speed, "the speed c")
    if hasattr(speed, "free_symbols") and not speed.is_Float:
        if speed.is_positive is False or speed.is_real is False:
            raise PCAError(f"the speed c must be positive, not {speed}.")
        return -(speed**2)
    if isinstance(speed, complex | np.complexfloating) or speed <= 0:
        raise PCAError(f"the speed c must be positive, not {speed}.")
    square = Fraction(*as_printed(speed)) ** 2
    return -square.numerator if square.denominator == 1 else -square
