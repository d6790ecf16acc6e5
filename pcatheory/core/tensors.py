"""The five tensors on a space V. Each has a matrix, but only those whose indices match combine."""

import numbers
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias, get_args

import numpy as np

from pcatheory._support import layout
from pcatheory._support.arguments import Scalar
from pcatheory._support.containers import Array, each, narrow, read_only
from pcatheory._support.decimals import as_printed
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory._support.memory import require_room

Kind: TypeAlias = Literal["space", "time", "kernel"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Signature(NamedTuple):
    """How many space-like, time-like and kernel vectors every orthogonal basis has."""

    space: int
    time: int
    kernel: int


class Tensor:
    """Immutable entries, and the space that they live in."""

    space: ClassVar[str]
    _indices: ClassVar[int] = 2
    _given: Entries
    _sympy: Any = None  # the matrix, where it came as sympy's
    __array_ufunc__ = None  # so that `array @ tensor` cannot slip past the index checks

    def __init__(self, matrix: Any) -> None:
        name = f"the {type(self).__name__.lower()}"
        if isinstance(matrix, Tensor) and type(matrix) is not type(self):
            raise TypeError(f"{matrix._noun} cannot stand for {self._noun}: their indices differ.")
        entries = matrix._given if isinstance(matrix, Tensor) else Entries.of(matrix, name)
        given = matrix._sympy if isinstance(matrix, Tensor) else matrix
        if self._indices == 1:
            entries = entries.flattened()
        elif not isinstance(matrix, Tensor) and entries.values.shape != entries.values.shape[:1] * 2:
            raise PCAError(f"{name} must be a square matrix, not of shape {entries.values.shape}.")
        self._store(entries, given)

    def _store(self, entries: Entries, given: Any) -> None:
        vars(self)["_given"] = replace(entries, values=read_only(entries.values.copy()))
        if hasattr(given, "as_immutable"):
            vars(self)["_sympy"] = given.as_immutable()

    @property
    def matrix(self) -> Any:
        """The entries: an immutable sympy matrix if they came as sympy's, else a read-only array."""
        if self._sympy is not None:
            return self._sympy.diag(*self._sympy) if self._is_diagonal else self._sympy
        return read_only(np.asarray(self))

    @property
    def dimension(self) -> int:
        """The dimension of V."""
        return len(self._given.values)

    @property
    def _is_diagonal(self) -> bool:
        return self._given.values.ndim < self._indices

    @property
    def _noun(self) -> str:
        return f"{'an' if isinstance(self, Operator) else 'a'} {type(self).__name__} (in {self.space})"

    def _entries(self, *, dense: bool = True) -> Array:
        """Entries that are safe to multiply: Python's integers do not wrap around."""
        values = self._given.values
        values = values.astype(object) if values.dtype.kind in "biu" else values
        return np.diag(values) if dense and self._is_diagonal else values

    def _argument(self, other: object, kind: type["Tensor"]) -> Array:
        if not isinstance(other, kind):
            given = other._noun if isinstance(other, Tensor) else f"a bare {type(other).__name__}"
            raise TypeError(
                f"{self._noun} takes a {kind.__name__} (in {kind.space}), not {given}. "
                "An index in V pairs only with one in V*; lower_index and raise_index move one with a form."
            )
        check_dimension(other, self.dimension)
        other._given.check_numbers()
        self._given.check_numbers()
        return other._entries()

    def __matmul__(self, other: object) -> Any:
        if isinstance(self, Covariance) and isinstance(other, Form):
            raise TypeError("a Covariance meets a Form by lowering an index: write lower_index(S, G).")
        raise TypeError(
            f"{self._noun} is not a map from V to V, so it has no `@`. Tensors combine as form(u, v), "
            "covector(v) and operator @ v; lower_index and raise_index move an index with a form."
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable.")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable.")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tensor) or type(other) is not type(self):
            return NotImplemented
        dense = self._is_diagonal != other._is_diagonal
        return np.array_equal(self._entries(dense=dense), other._entries(dense=dense))

    def __hash__(self) -> int:
        return hash((type(self), self.dimension))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        values = self._given.values
        if self._is_diagonal:
            require_room(len(values), len(values), "the dense form")
        return np.array(np.diag(values) if self._is_diagonal else values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        name = type(self).__name__ + (".diagonal" if self._is_diagonal else "")
        return f"{name}({layout.nested(self._given.values)})"

    def __str__(self) -> str:
        title = f"{type(self).__name__} in {self.space}" + (", with diagonal" if self._is_diagonal else "")
        return f"{title}\n{layout.matrix_text(self._given.values)}"

    def _repr_latex_(self) -> str:
        space = self.space.replace("*", "^*").replace("⊗", r"\otimes")
        prefix = r"\operatorname{diag}" if self._is_diagonal else ""
        column = isinstance(self, Vector)
        values = self._given.values[:, None] if column else self._given.values
        return rf"${prefix}{layout.matrix_latex(values)} \in {space}$"


class Vector(Tensor):
    """A point or a displacement."""

    space = "V"
    _indices = 1

    def __add__(self, other: "Vector") -> "Vector":
        return self._with(self._entries() + self._argument(other, Vector))

    def __sub__(self, other: "Vector") -> "Vector":
        return self._with(self._entries() - self._argument(other, Vector))

    def __neg__(self) -> "Vector":
        return self * -1

    def __mul__(self, scalar: Scalar) -> "Vector":
        return self._with(self._entries() * self._factor(scalar))

    __rmul__ = __mul__

    def __truediv__(self, scalar: Scalar) -> "Vector":
        return self._with(self._entries() / self._factor(scalar))

    def _factor(self, scalar: Scalar) -> Any:
        if isinstance(scalar, Tensor):
            raise TypeError(
                f"a Vector is multiplied by a number, not by {scalar._noun}. Two vectors meet as form(u, v)."
            )
        Entries(narrow(np.fromiter([scalar], object)), "the scalar").check_numbers()
        self._given.check_numbers()
        return scalar

    def _with(self, entries: Array) -> "Vector":
        """Another vector, in sympy's numbers if this one is."""
        if self._sympy is None:
            return Vector(each(_expanded, entries) if entries.dtype == object else entries)
        return Vector(type(self._sympy)(entries.tolist()).expand())


class Covector(Tensor):
    """A linear measurement of vectors.

    >>> Covector([1, 2])(Vector([3, 4]))
    11
    """

    space = "V*"
    _indices = 1

    def __call__(self, vector: Vector) -> Any:
        return _expanded(self._entries() @ self._argument(vector, Vector))


class Operator(Tensor):
    """A linear map from V to V: the one kind of tensor that has eigenvalues.

    >>> Operator([[0, 1], [1, 0]]) @ Vector([3, 4])
    Vector([4, 3])
    """

    space = "V ⊗ V*"

    def __matmul__(self, other: object) -> Any:
        kind = Operator if isinstance(other, Operator) else Vector
        product = self._entries() @ self._argument(other, kind)
        if self._sympy is None:
            return kind(each(_expanded, product) if product.dtype == object else product)
        return kind(type(self._sympy)(product.tolist()).expand())


class Form(Tensor):
    """A Hermitian form ⟨u, v⟩ = uᴴGv on vectors, of any signature.

    >>> Form.minkowski(1)(Vector([5, 3]), Vector([5, 3]))
    16
    """

    space = "V* ⊗ V*"

    @classmethod
    def diagonal(cls, entries: Any) -> Self:
        """The form that weighs each coordinate on its own. It is never stored dense."""
        form = cls.__new__(cls)
        form._store(Entries.of(entries, "the form's diagonal").flattened(), entries)
        return form

    @classmethod
    def minkowski(cls, space: int, time: int = 1, c: Any = 1) -> Self:
        """diag(1, …, 1, −c², …, −c²): space coordinates first, then time coordinates."""
        if not all(isinstance(count, numbers.Integral) and count >= 0 for count in (space, time)):
            raise PCAError(f"space and time count coordinates, so they cannot be {space!r} and {time!r}.")
        return cls.diagonal([1] * space + [_minus_square(c)] * time)

    def __call__(self, u: Vector, v: Vector) -> Any:
        left, right = np.conjugate(self._argument(u, Vector)), self._argument(v, Vector)
        entries = self._entries(dense=False)
        return _expanded(left @ (entries * right if self._is_diagonal else entries @ right))


class Covariance(Tensor):
    """S = E[x xᴴ] for centered x. It is a form on covectors, so it has no eigenvalues of its own.

    >>> first, both = Covector([1, 0]), Covector([1, 1])
    >>> Covariance([[5, 2], [2, 2]])(first, both)
    7
    """

    space = "V ⊗ V"
    _mean: Vector | None

    def __init__(self, matrix: Any, mean: Any = None) -> None:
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
        return _expanded(left @ self._entries() @ right)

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
    """V/D, where D is the kernel of a form, and the non-degenerate `form` that it inherits.

    The columns of `kernel` span D. `push` maps V onto V/D, and `section` is one way back.
    """

    form: Form
    kernel: Any
    push: Any
    section: Any


def check_dimension(tensor: Tensor, dimension: int) -> None:
    if tensor.dimension != dimension:
        raise PCAError(
            f"the {type(tensor).__name__.lower()} has size {tensor.dimension}, "
            f"but there are {dimension} coordinates."
        )


def _expanded(scalar: Any) -> Any:
    """sympy leaves (1 + i)(1 − i) as it is, unless asked."""
    return scalar.expand() if hasattr(scalar, "expand") else scalar


def _minus_square(speed: Any) -> Any:
    """−c². A float is squared as the decimal that it prints as, so that c = 0.1 gives −1/100."""
    Entries(narrow(np.fromiter([speed], object)), "the speed c").check_numbers()
    if hasattr(speed, "free_symbols") and not speed.is_Float:
        if speed.is_positive is False or speed.is_real is False:
            raise PCAError(f"the speed c must be positive, not {speed}.")
        return -(speed**2)
    if isinstance(speed, complex | np.complexfloating) or speed <= 0:
        raise PCAError(f"the speed c must be positive, not {speed}.")
    square = Fraction(*as_printed(speed)) ** 2
    return -square.numerator if square.denominator == 1 else -square
