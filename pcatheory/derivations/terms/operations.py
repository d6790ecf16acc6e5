"""One class for each operation. `Term` is their union, so mypy finds a `match` that lacks a case.

Some operations have no value everywhere. A term *exists* where all its parts do.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Literal, cast, dataclass_transform

from pcatheory.derivations.terms.node import Node
from pcatheory.derivations.terms.shapes import (
    OUTCOMES,
    SCALAR,
    Dimension,
    Index,
    Place,
    Shape,
    Subscript,
    is_a_size,
    require,
    stacked,
)

Kind = Literal[
    "matrix",
    "symmetric",
    "diagonal",
    "covariance",
    "inner_product",
    "invertible",
    "orthogonal",
    "orthonormal",
    "eigenvalue",
    "eigenvector",
]


@dataclass(frozen=True, eq=False)
class Decomposition:
    """What Q and Λ, or U, Σ and V, are the factors of. It helps to draw them: the hypotheses say the rest."""

    matrix: "Term"
    is_singular: bool


@dataclass(frozen=True, eq=False)
class Variable:
    """A declared name. `place` orders the declarations, and `argument` is the form or matrix in its kind.

    A family has a member for each value of its subscripts, whose dimensions are `ranges`. If it is random,
    the last of them is OUTCOMES. A matrix whose columns or diagonal entries were declared as u₁, …, uₙ has
    that letter as `member`.
    """

    name: str
    kind: Kind
    shape: Shape
    is_complex: bool
    place: int
    argument: "Term | None" = None
    ranges: tuple[Dimension, ...] = ()
    member: str = ""
    decomposition: Decomposition | None = None

    @property
    def is_hermitian(self) -> bool:
        return self.kind in ("symmetric", "covariance", "inner_product")

    @property
    def is_invertible(self) -> bool:
        return self.kind in ("inner_product", "invertible", "orthogonal")

    @property
    def is_isometry(self) -> bool:
        return self.kind in ("orthogonal", "orthonormal")


@dataclass_transform(frozen_default=True, eq_default=False)
class Operation(Node):
    """The usual signs build terms. Two terms are equal only if they are one object."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False)(cls)

    @property
    def _term(self) -> "Term":
        return cast(Term, self)

    @cached_property
    def arguments(self) -> tuple["Term", ...]:
        return tuple(self.fields(Node))

    @cached_property
    def variables(self) -> frozenset[Variable]:
        return frozenset(self.fields(Variable)).union(*(part.variables for part in self.arguments))

    def __add__(self, other: "Term") -> "Term":
        return Add((self._term, other))

    def __neg__(self) -> "Term":
        return Scale(number(-1), self._term)

    def __sub__(self, other: "Term") -> "Term":
        return self + -other

    def __mul__(self, other: "Term") -> "Term":
        if self.shape == SCALAR:
            return Scale(self._term, other)
        return Scale(other, self._term) if other.shape == SCALAR else Product(self._term, other)

    def __pow__(self, exponent: int) -> "Term":
        if exponent < 0:
            return Inverse(self._term) ** -exponent
        return self._term if exponent == 1 else Power(self._term, number(exponent))

    def transpose(self) -> "Term":
        return Transpose(self._term)

    def conjugate(self) -> "Term":
        return Conjugate(self._term) if self.is_complex else self._term

    def adjoint(self) -> "Term":
        return self.conjugate().transpose()

    def squared_norm(self) -> "Term":
        return Trace(self.adjoint() * self._term)


class Constant(Operation):
    def _shape(self) -> Shape:
        return SCALAR


class Number(Constant):
    value: Fraction


class ImaginaryUnit(Constant):
    is_complex = True


class Pi(Constant):
    pass


class Size(Constant):
    """A named dimension, used as a number."""

    name: str


class AtMost(Constant):
    """1 if the first subscript is at most the second, and otherwise 0."""

    first: Subscript
    second: Subscript

    def _shape(self) -> Shape:
        require(self.first.size == self.second.size != OUTCOMES)
        return SCALAR


class Symbol(Operation):
    """A variable, or one member of a family."""

    variable: Variable
    subscripts: tuple[Subscript, ...] = ()

    def _shape(self) -> Shape:
        require(tuple(each.size for each in self.subscripts) == self.variable.ranges)
        return self.variable.shape

    @cached_property
    def is_complex(self) -> bool:
        return self.variable.is_complex


class Zero(Operation):
    rows: Dimension
    columns: Dimension

    def _shape(self) -> Shape:
        return self.rows, self.columns


class Identity(Operation):
    size: Dimension

    def _shape(self) -> Shape:
        return self.size, self.size


class Ones(Operation):
    """A column of ones."""

    size: Dimension

    def _shape(self) -> Shape:
        return self.size, 1


class UnitVector(Operation):
    """eᵢ. The entry Aᵢⱼ is eᵢᵀ A eⱼ, and δᵢⱼ is eᵢᵀ eⱼ."""

    subscript: Subscript

    def _shape(self) -> Shape:
        require(self.subscript.size != OUTCOMES)
        return self.subscript.size, 1


class FirstColumns(Operation):
    """The columns of the identity up to `last`, which is a named dimension."""

    last: Place

    def _shape(self) -> Shape:
        require(self.last.base and not self.last.offset)
        return self.last.size, str(self.last.base)


class BlockColumns(Operation):
    """The columns of the identity that belong to one block of a partition into `sizes`, counted from 0."""

    sizes: tuple[Dimension, ...]
    block: int

    def _shape(self) -> Shape:
        require(0 <= self.block < len(self.sizes) and all(map(is_a_size, self.sizes)))
        return stacked(*self.sizes), self.sizes[self.block]


class Written(Operation):
    """A matrix that is written out. Its scalar entries come row by row."""

    entries: tuple["Term", ...]
    width: int

    def _shape(self) -> Shape:
        require(self.entries and self.width > 0 and len(self.entries) % self.width == 0)
        require(all(entry.shape == SCALAR for entry in self.entries))
        return len(self.entries) // self.width, self.width


class Add(Operation):
    terms: tuple["Term", ...]

    def _shape(self) -> Shape:
        require(len({term.shape for term in self.terms}) == 1)
        return self.terms[0].shape


class Scale(Operation):
    scalar: "Term"
    matrix: "Term"

    def _shape(self) -> Shape:
        require(self.scalar.shape == SCALAR)
        return self.matrix.shape


class Product(Operation):
    left: "Term"
    right: "Term"

    def _shape(self) -> Shape:
        require(self.left.shape[1] == self.right.shape[0])
        return self.left.shape[0], self.right.shape[1]


class Transpose(Operation):
    matrix: "Term"

    def _shape(self) -> Shape:
        return self.matrix.shape[1], self.matrix.shape[0]


class Conjugate(Operation):
    matrix: "Term"

    def _shape(self) -> Shape:
        return self.matrix.shape


class Summation(Operation):
    """The sum over all values of an index. Over outcomes, which have probabilities, it is the expectation."""

    index: Index
    body: "Term"

    def _shape(self) -> Shape:
        return self.body.shape

    @cached_property
    def indices(self) -> frozenset[Index]:
        return self.body.indices - {self.index}


class Where(Operation):
    """`condition` is 0 or 1. Where it is 0 so is this term, and `body` need not exist."""

    condition: "Term"
    body: "Term"

    def _shape(self) -> Shape:
        require(self.condition.shape == SCALAR)
        return self.body.shape


class Gradient(Operation):
    """The gradient of `function` in `unknown`. It is `formula`, and exists only where the function does."""

    formula: "Term"
    function: "Term"
    unknown: Symbol

    def _shape(self) -> Shape:
        return self.formula.shape


class Kink(Operation):
    """weight · base⁻¹, for an inverse that differentiating brought in, and that the text does not vouch for.

    Where the base is singular, the gradient may exist all the same, and its formula says nothing.
    """

    weight: "Term"
    base: "Term"

    def _shape(self) -> Shape:
        require(self.weight.shape == SCALAR)
        return _square(self.base)


class Power(Operation):
    """To an integer, which may be made of dimensions."""

    base: "Term"
    exponent: "Term"

    def _shape(self) -> Shape:
        require(is_integer(self.exponent))
        return _square(self.base)


class MatrixFunction(Operation):
    matrix: "Term"

    def _shape(self) -> Shape:
        return _square(self.matrix)


class Inverse(MatrixFunction):
    pass


class Adjugate(MatrixFunction):
    """The transposed matrix of cofactors. Unlike det(A) A⁻¹, it always exists."""


class Root(MatrixFunction):
    """The semidefinite square root of a semidefinite matrix. `is_norm` if it is that of a squared norm."""

    is_norm: bool = False


class Trace(MatrixFunction):
    def _shape(self) -> Shape:
        _square(self.matrix)
        return SCALAR


class Determinant(MatrixFunction):
    def _shape(self) -> Shape:
        _square(self.matrix)
        return SCALAR


class RealFunction(Operation):
    """It exists only for a real argument."""

    scalar: "Term"

    def _shape(self) -> Shape:
        require(self.scalar.shape == SCALAR)
        return SCALAR


class Exp(RealFunction):
    pass


class Log(RealFunction):
    pass


class Sin(RealFunction):
    pass


class Cos(RealFunction):
    pass


Leaf = Number | ImaginaryUnit | Pi | Size | AtMost | Symbol
ConstantMatrix = Zero | Identity | Ones | UnitVector | FirstColumns | BlockColumns
Arithmetic = Written | Add | Scale | Product | Transpose | Conjugate | Trace | Summation | Where
Function = Inverse | Adjugate | Root | Determinant | Exp | Log | Sin | Cos | Power
Term = Leaf | ConstantMatrix | Arithmetic | Function | Gradient | Kink


def _square(matrix: Term) -> Shape:
    require(matrix.shape[0] == matrix.shape[1])
    return matrix.shape


@lru_cache(maxsize=256)  # definitions share their parts
def is_integer(term: Term) -> bool:
    """By its form: it is made of integers and dimensions, by adding and multiplying."""
    if isinstance(term, Number):
        return term.value.denominator == 1
    if isinstance(term, Power):
        return is_integer(term.base) and isinstance(term.exponent, Number) and term.exponent.value >= 0
    return isinstance(term, Size | Add | Scale) and all(map(is_integer, term.arguments))


def number(value: int | Fraction) -> Term:
    return Number(Fraction(value))


def total(terms: Sequence[Term]) -> Term:
    return terms[0] if len(terms) == 1 else Add(tuple(terms))
