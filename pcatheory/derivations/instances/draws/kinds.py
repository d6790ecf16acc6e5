"""Random exact values of each kind, with the cases where false statements fail.

An instance is drawn in one of four modes. A generic one has large entries and full ranks. A small one gives
counterexamples that a reader can follow. A special one has zeros, ties, low ranks and extreme scales. A
planted one builds its matrices on shared bases, so that their products have rational eigenvalues.
"""

from random import Random
from typing import Any, assert_never

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array, each
from pcatheory.derivations.instances.arrays import exactly, identity, is_zero, single
from pcatheory.derivations.instances.instance import Binding, Instance, Member
from pcatheory.derivations.instances.numbers import UndefinedError
from pcatheory.derivations.instances.roots import any_real_root, common_root
from pcatheory.derivations.terms.operations import Term, Variable
from pcatheory.exact.internal import IMAGINARY_UNIT, Scalar

MODES = ("generic", "small", "planted", "special")
# In this mode only the factors of a decomposition are drawn, and as plainly as they can be.
EXTREME = "extreme"
_MOST_REFLECTIONS = 7
_PHASES = (fmpq(1), fmpq(-1), IMAGINARY_UNIT, -IMAGINARY_UNIT, (3 + 4 * IMAGINARY_UNIT) / 5)


class Draws:
    """Draws for one instance. `bases` are those that its matrices were planted on."""

    def __init__(self, instance: Instance, random: Random, mode: str) -> None:
        self.instance, self.numbers, self.random, self.mode = instance, instance.numbers, random, mode
        self.bases: list[Array] = []
        self.is_skew = random.random() < 0.5
        self._is_complex, self._denominator = False, 1
        self._shared: dict[tuple[int, bool], Array] = {}

    def turn_to(self, declared: Variable) -> None:
        """What is drawn next is for this variable, and so may be complex."""
        self._is_complex = declared.is_complex and (self.mode == "generic" or self.random.random() < 0.85)
        self._denominator = self.random.choice((1, 1, 2, 3, 10, 20, 60))

    def __call__(self, member: Member) -> Array:
        declared = member.variable
        self.turn_to(declared)
        twins = [
            value
            for other, value in self.instance.values.items()
            if (other.kind, other.shape, other.is_complex, other.ranges, other.argument)
            == (declared.kind, declared.shape, declared.is_complex, (), None)
        ]
        if twins and self.mode == "special" and not declared.argument and self.random.random() < 0.3:
            return self.random.choice(twins)
        if not declared.is_complex and (polynomial := self.instance.fixed_polynomial(declared)):
            return single(any_real_root(self.numbers, polynomial, self.random))
        value = self._of_its_kind(member)
        if self.mode == "special" and not declared.argument and not declared.is_isometry:
            value = value * fmpq(10) ** self.random.choice((0, 0, 0, 0, 0, 0, 1, -1, 3, -3, 9, -9))
        return value

    def value_for(self, member: Member, term: Term) -> Array:
        """Of a term in a declaration, whose free indices are the family's own."""
        places = dict(zip(member.variable.ranges, member.at, strict=True))
        at: Binding = {index: places.get(index.size, 0) for index in term.indices}
        return exactly(self.instance(term, at))

    def argument_of(self, member: Member) -> Array | None:
        return self.value_for(member, member.variable.argument) if member.variable.argument else None

    def _of_its_kind(self, member: Member) -> Array:
        declared, argument = member.variable, self.argument_of(member)
        rows, columns = self.instance.sizes_of(declared.shape)
        self.numbers.budget.spend(30)
        match declared.kind:
            case "matrix":
                return self.matrix(rows, columns)
            case "symmetric":
                return self._symmetric(rows)
            case "diagonal":
                return self._diagonal(rows)
            case "covariance":
                return self.covariance(rows)
            case "inner_product":
                return self.inner_product(rows)
            case "invertible":
                return self._invertible(rows)
            case "orthogonal":
                return (
                    self.basis(rows)
                    if argument is None and self._is_aligned()
                    else self.rotation(rows, argument)
                )
            case "orthonormal":
                return self.orthonormal(rows, columns, argument)
            case "eigenvalue":
                return self._eigenvalue(argument)
            case "eigenvector":
                return self._eigenvector(rows, argument)
        assert_never(declared.kind)

    def _is_aligned(self) -> bool:
        return self.mode == "planted" and not self.is_skew and self.random.random() < 0.7

    def _real(self) -> Any:
        if self.mode == "generic":
            return fmpq(self.random.randint(-60, 60), self._denominator)
        return fmpq(self.random.choice((0, 0, 1, -1) if self.mode == "special" else (0, 1, 1, -1, 2, -2, 3)))

    def _scalar(self) -> Any:
        if self._is_complex:
            return self._real() + self._real() * IMAGINARY_UNIT
        return self._real()

    def entries(self, rows: int, columns: int) -> Array:
        self.numbers.budget.spend(rows * columns * (40 if self._is_complex else 3))
        entries = (self._scalar() for _ in range(rows * columns))
        return np.fromiter(entries, object).reshape(rows, columns)

    def _rank(self, size: int) -> int:
        return size if self.mode == "generic" else self.random.choice((size, 1, self.random.randint(0, size)))

    def spectrum(self, size: int, signs: tuple[int, ...]) -> Array:
        """A diagonal matrix. Its entries are often squares, which have exact roots."""
        top = {"generic": 12, "planted": 5}.get(self.mode, 2)
        power = 2 if self.mode == "planted" or size > 3 else self.random.randint(1, 2)
        if self.mode == "generic":
            signs = tuple(filter(None, signs))
        scale = fmpq(1, self.random.choice((1, 1, 1, 2, 3)))
        entries = [
            self.random.choice(signs) * (scale * self.random.randint(1, top)) ** power for _ in range(size)
        ]
        return np.asarray(identity(size) * np.array(entries))

    def matrix(self, rows: int, columns: int) -> Array:
        if self.mode in ("generic", "small") or (rows, columns) == (1, 1):
            return self.entries(rows, columns)
        if self.mode == "planted" or self.random.random() < 0.3:
            return self._planted(rows, columns)
        if rows != columns or self.random.random() < 0.3:
            rank = self.random.randint(1, min(rows, columns))
            return self.numbers.product(self.entries(rows, rank), self.entries(rank, columns))
        square = self.entries(rows, rows)
        adjoint = self.numbers.adjoint(square)
        return self.random.choice(
            [
                square + adjoint,
                square - adjoint,
                np.triu(square, 1) + fmpq(0),
                self._permutation(rows),
                square,
            ]
        )

    def _planted(self, rows: int, columns: int) -> Array:
        """With known eigenvalues or singular values. Those of ±1 and 0 give projectors and involutions."""
        size, left = min(rows, columns), self.basis(rows)
        middle = self.spectrum(size, self.random.choice([(1,), (1, 1, 0), (1, -1), (1, -1, 0)]))
        if self.random.random() < 0.5:
            middle = self._signs(middle)
        if rows == columns and self.random.random() < 0.7:
            return self.numbers.product(left, middle, self.numbers.inverse(left))
        chosen = left[:, self.random.sample(range(rows), size)]
        return self.numbers.product(chosen, middle, self.numbers.adjoint(self.rotation(columns))[:size])

    def with_eigenvalues(self, values: list[Scalar], *, is_hermitian: bool) -> Array:
        """Often on the shared basis, so that it commutes with the other planted matrices."""
        numbers, size = self.numbers, len(values)
        is_hermitian |= self.random.random() < 0.4
        if self.random.random() < 0.5 and not (is_hermitian and self.is_skew):
            basis = self.basis(size)
        else:
            basis = (
                self.rotation(size)
                if is_hermitian
                else numbers.product(self._triangle(size), self._triangle(size).T)
            )
        inverse = numbers.adjoint(basis) if is_hermitian else numbers.inverse(basis)
        return numbers.product(basis * np.array(values), inverse)

    def _signs(self, matrix: Array) -> Array:
        return each(lambda entry: fmpq(self.numbers.sign(entry)), matrix)

    def basis(self, size: int) -> Array:
        """The shared one, which is orthonormal unless `is_skew`. Now and then it gives way to a new one."""
        key = size, self._is_complex
        if key not in self._shared or self.random.random() < 0.1:
            basis = self.rotation(size)
            self._shared[key] = self.numbers.product(self._triangle(size).T, basis) if self.is_skew else basis
            self.bases.append(self._shared[key])
        return self._shared[key]

    def _triangle(self, size: int) -> Array:
        return np.asarray(np.tril(self.entries(size, size), -1) + identity(size))

    def _hermitian(self, size: int, signs: tuple[int, ...], *, dual: bool) -> Array:
        """B D Bᴴ. A form takes the dual of a covariance's basis, so that their product is B D E B⁻¹."""
        if self.mode == "planted":
            basis = self.basis(size)
            basis = self.numbers.adjoint(self.numbers.inverse(basis)) if dual else basis
        elif self.mode == "special" and self.random.random() < 0.5:
            basis = identity(size)
        else:
            basis = self._triangle(size)
        middle = self.spectrum(size, signs)
        if self.mode == "planted" and self.random.random() < 0.3:
            middle = self._signs(middle)
        return self.numbers.product(basis, middle, self.numbers.adjoint(basis))

    def _symmetric(self, size: int) -> Array:
        if self.mode != "planted" and self.random.random() < 0.5:
            square = self.entries(size, size)
            return np.asarray(square + self.numbers.adjoint(square))
        return self._hermitian(size, self.random.choice([(1, 1, -1, 0), (1, 1, -1), (1, 0)]), dual=True)

    def covariance(self, size: int) -> Array:
        if self.mode != "planted" and self.random.random() < 0.5:
            factor = self.entries(size, size)
            factor[:, self._rank(size) :] = fmpq(0)
            return self.numbers.product(factor, self.numbers.adjoint(factor))
        return self._hermitian(size, (1, 1, 1, 0), dual=False)

    def inner_product(self, size: int) -> Array:
        if size == 1 and self.mode == "generic":
            return single(abs(self._real()) or fmpq(1, 7))
        return self._hermitian(size, (1,), dual=True)

    def _diagonal(self, size: int) -> Array:
        if self.random.random() < 0.5:
            return self.spectrum(size, self.random.choice([(1,), (1, 1, 0)]))
        return np.asarray(identity(size) * self.entries(1, size))

    def _invertible(self, size: int) -> Array:
        for _attempt in range(5):
            if self.numbers.is_invertible(matrix := self.matrix(size, size)):
                return matrix
        return self._triangle(size)

    def _permutation(self, size: int) -> Array:
        phases = _PHASES[: 4 if self._is_complex else self.random.randint(1, 2)]
        order = self.random.sample(range(size), size)
        return np.asarray(identity(size)[order] * np.array(self.random.choices(phases, k=size)))

    def rotation(self, size: int, form: Array | None = None) -> Array:
        """Reflections generate the isometries of a form, with shifts by its kernel if it has one."""
        if self.mode == EXTREME:
            return identity(size)
        numbers = self.numbers
        result = self._permutation(size) if form is None else identity(size)
        most = min(size, _MOST_REFLECTIONS)
        count = most + self.random.randint(0, 1) if self.mode == "generic" else self.random.randint(0, 2)
        for _reflection in range(count):
            vector = self.entries(size, 1)
            covector = numbers.adjoint(vector if form is None else numbers.product(form, vector))
            if length := numbers.product(covector, vector).item():
                amount = 1 - (self.random.choice(_PHASES[1:]) if self._is_complex else -1)
                result = result - numbers.product(
                    vector * (amount / length), numbers.product(covector, result)
                )
        if form is not None and (kernel := numbers.kernel(form)).size:
            result = result + numbers.product(kernel, self.entries(kernel.shape[1], size))
        return result

    def orthonormal(self, rows: int, columns: int, form: Array | None) -> Array:
        if form is None:
            basis = self.basis(rows) if self._is_aligned() else self.rotation(rows)
            places, lengths = list(range(rows)), identity(rows).diagonal()
        else:
            self.numbers.pay_for_elimination(form, 10)
            basis, lengths = self.numbers.exact.diagonalize(form)
            basis = self.numbers.product(self.rotation(rows, form), basis)
            places = [place for place in range(rows) if self.numbers.sign(lengths[place]) == 1]
        if len(places) < columns:
            raise UndefinedError
        return np.column_stack(
            [basis[:, k] * (1 / self.numbers.sqrt(lengths[k])) for k in self.random.sample(places, columns)]
        )

    def _eigenvalue(self, matrix: Array | None) -> Array:
        """If none is within reach, any number: the matrix may yet be solved for."""
        polynomials = [] if matrix is None else [self.numbers.characteristic_polynomial(matrix)]
        try:
            return single(common_root(self.numbers, polynomials, self.random, real=not self._is_complex))
        except UndefinedError:
            return self.entries(1, 1)

    def _eigenvector(self, size: int, shifted: Array | None) -> Array:
        span = identity(size)
        if shifted is not None and (kernel := self.numbers.kernel(shifted)).size:
            span = kernel
        vector = self.numbers.product(span, self.entries(span.shape[1], 1))
        return span[:, :1] if is_zero(vector) else vector
