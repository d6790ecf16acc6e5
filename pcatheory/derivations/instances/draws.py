"""Random exact values of each kind, with the cases where false statements fail.

An instance has a mood. A generic one has large entries and full ranks. A small one gives counterexamples
that a reader can follow. A special one has zeros, ties, low ranks and extreme scales. A planted one builds
its matrices on shared bases, so that their products have rational eigenvalues.
"""

from random import Random
from typing import Any

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array, each
from pcatheory.derivations.entrywise import identity, single
from pcatheory.derivations.instances.instance import Instance
from pcatheory.derivations.instances.numbers import UndefinedError, is_zero
from pcatheory.derivations.terms import Variable
from pcatheory.exact.internal import IMAGINARY, diagonalize

MOODS = ("generic", "small", "planted", "special")
_MOST_REFLECTIONS = 7
_I = IMAGINARY.scalar
_PHASES = (fmpq(1), fmpq(-1), _I, -_I, (3 + 4 * _I) / 5)


class Draws:
    """Draws for one instance. Each kind has a method, of the sizes and the value of the kind's argument."""

    def __init__(self, instance: Instance, random: Random, mood: str) -> None:
        self.instance, self.numbers, self.random, self.mood = instance, instance.numbers, random, mood
        self._is_complex, self._denominator = False, 1
        self._bases: dict[Any, Array] = {}
        self._is_skew = random.random() < 0.5

    def __call__(self, declared: Variable) -> Array:
        self._is_complex = declared.is_complex and (self.mood == "generic" or self.random.random() < 0.85)
        self._denominator = self.random.choice((1, 1, 2, 3, 10, 20, 60))
        rows, columns = self.instance.sizes_of(declared.shape)
        self.numbers.budget.spend(30 + rows * columns * (40 if self._is_complex else 4))
        twins = [
            value
            for other, value in self.instance.values.items()
            if (other.kind, other.shape, other.is_complex)
            == (declared.kind, declared.shape, declared.is_complex)
        ]
        if twins and self.mood == "special" and not declared.argument and self.random.random() < 0.3:
            return self.random.choice(twins)
        argument = self.instance(declared.argument) if declared.argument else None
        if not declared.is_complex and (polynomial := self.instance.fixed_polynomial(declared)):
            return single(self.numbers.any_real_root(polynomial, self.random))
        value: Array = getattr(self, f"_{declared.kind}")(rows, columns, argument)
        if self.mood == "special" and not declared.argument and not declared.kind.startswith("ortho"):
            value = value * fmpq(10) ** self.random.choice((0, 0, 0, 0, 0, 0, 1, -1, 3, -3, 9, -9))
        return value

    def _real(self) -> Any:
        if self.mood == "generic":
            return fmpq(self.random.randint(-60, 60), self._denominator)
        return fmpq(self.random.choice((0, 0, 1, -1) if self.mood == "special" else (0, 1, 1, -1, 2, -2, 3)))

    def _grid(self, rows: int, columns: int) -> Array:
        entries = (
            self._real() + (self._real() * _I if self._is_complex else 0) for _ in range(rows * columns)
        )
        return np.fromiter(entries, object).reshape(rows, columns)

    def _rank(self, size: int) -> int:
        return size if self.mood == "generic" else self.random.choice((size, 1, self.random.randint(0, size)))

    def _spectrum(self, size: int, signs: tuple[int, ...]) -> Array:
        """A diagonal matrix. Its entries are often squares, which have exact roots."""
        top = {"generic": 12, "planted": 5}.get(self.mood, 2)
        power = 2 if self.mood == "planted" or size > 3 else self.random.randint(1, 2)
        if self.mood == "generic":
            signs = tuple(filter(None, signs))
        scale = fmpq(1, self.random.choice((1, 1, 1, 2, 3)))
        entries = [
            self.random.choice(signs) * (scale * self.random.randint(1, top)) ** power for _ in range(size)
        ]
        return np.asarray(identity(size) * np.array(entries))

    def _matrix(self, rows: int, columns: int, _: None = None) -> Array:
        if self.mood in ("generic", "small") or (rows, columns) == (1, 1):
            return self._grid(rows, columns)
        if self.mood == "planted" or self.random.random() < 0.3:
            return self._planted(rows, columns)
        if rows != columns or self.random.random() < 0.3:
            rank = self.random.randint(1, min(rows, columns))
            return self.numbers.product(self._grid(rows, rank), self._grid(rank, columns))
        grid = self._grid(rows, rows)
        adjoint = self.numbers.adjoint(grid)
        return self.random.choice(
            [grid + adjoint, grid - adjoint, np.triu(grid, 1) + fmpq(0), self._permutation(rows), grid]
        )

    def _planted(self, rows: int, columns: int) -> Array:
        """With known eigenvalues or singular values. Those of ±1 and 0 give projectors and involutions."""
        size, left = min(rows, columns), self._basis(rows)
        middle = self._spectrum(size, self.random.choice([(1,), (1, 1, 0), (1, -1), (1, -1, 0)]))
        if self.random.random() < 0.5:
            middle = each(lambda entry: fmpq(self.numbers.sign(entry)), middle)
        if rows == columns and self.random.random() < 0.7:
            return self.numbers.product(left, middle, self.numbers.inverse(left))
        chosen = left[:, self.random.sample(range(rows), size)]
        return self.numbers.product(chosen, middle, self.numbers.adjoint(self._rotation(columns))[:size])

    def _basis(self, size: int) -> Array:
        if (key := (size, self._is_complex)) not in self._bases:
            basis = self._rotation(size)
            self._bases[key] = self.numbers.product(self._triangle(size).T, basis) if self._is_skew else basis
        return self._bases[key]

    def _triangle(self, size: int) -> Array:
        return np.asarray(np.tril(self._grid(size, size), -1) + identity(size))

    def _hermitian(self, size: int, signs: tuple[int, ...], *, dual: bool) -> Array:
        """B D Bᴴ. A form takes the dual of a covariance's basis, so that their product is B D E B⁻¹."""
        if self.mood == "planted":
            basis = self._basis(size)
            basis = self.numbers.adjoint(self.numbers.inverse(basis)) if dual else basis
        else:
            basis = (
                identity(size)
                if self.mood == "special" and self.random.random() < 0.5
                else self._triangle(size)
            )
        return self.numbers.product(basis, self._spectrum(size, signs), self.numbers.adjoint(basis))

    def _symmetric(self, size: int, *_: Any) -> Array:
        if self.mood != "planted" and self.random.random() < 0.5:
            grid = self._grid(size, size)
            return np.asarray(grid + self.numbers.adjoint(grid))
        return self._hermitian(size, (1, 1, -1, 0), dual=True)

    def _covariance(self, size: int, *_: Any) -> Array:
        if self.mood != "planted" and self.random.random() < 0.5:
            factor = self._grid(size, size)
            factor[:, self._rank(size) :] = fmpq(0)
            return self.numbers.product(factor, self.numbers.adjoint(factor))
        return self._hermitian(size, (1, 1, 1, 0), dual=False)

    def _inner_product(self, size: int, *_: Any) -> Array:
        if size == 1 and self.mood == "generic":
            return single(abs(self._real()) or fmpq(1, 7))
        return self._hermitian(size, (1,), dual=True)

    def _diagonal(self, size: int, *_: Any) -> Array:
        if self.random.random() < 0.5:
            return self._spectrum(size, self.random.choice([(1,), (1, 1, 0)]))
        return np.asarray(identity(size) * self._grid(1, size))

    def _invertible(self, size: int, *_: Any) -> Array:
        for _attempt in range(5):
            if not self.numbers.kernel(matrix := self._matrix(size, size)).size:
                return matrix
        return self._triangle(size)

    def _permutation(self, size: int) -> Array:
        phases = _PHASES[: 4 if self._is_complex else self.random.randint(1, 2)]
        order = self.random.sample(range(size), size)
        return np.asarray(identity(size)[order] * np.array(self.random.choices(phases, k=size)))

    def _rotation(self, size: int) -> Array:
        return self._orthogonal(size, size, None)

    def _orthogonal(self, size: int, _: int, form: Array | None) -> Array:
        """Reflections generate the isometries of a form, with shifts by its kernel if it has one."""
        numbers, result = self.numbers, self._permutation(size) if form is None else identity(size)
        most = min(size, _MOST_REFLECTIONS)
        for _reflection in range(
            most + self.random.randint(0, 1) if self.mood == "generic" else self.random.randint(0, 2)
        ):
            vector = self._grid(size, 1)
            covector = numbers.adjoint(vector if form is None else numbers.product(form, vector))
            if length := numbers.product(covector, vector).item():
                turn = 1 - (self.random.choice(_PHASES[1:]) if self._is_complex else -1)
                result = result - numbers.product(vector * (turn / length), numbers.product(covector, result))
        if form is not None and (kernel := numbers.kernel(form)).size:
            result = result + numbers.product(kernel, self._grid(kernel.shape[1], size))
        return result

    def _orthonormal(self, rows: int, columns: int, form: Array | None) -> Array:
        if form is None:
            basis = (
                self._basis(rows) if self.mood == "planted" and not self._is_skew else self._rotation(rows)
            )
            places, lengths = list(range(rows)), identity(rows).diagonal()
        else:
            self.numbers.pay_for_elimination(form, 10)
            basis, lengths = diagonalize(form, self.numbers.exact)
            basis = self.numbers.product(self._orthogonal(rows, rows, form), basis)
            places = [place for place in range(rows) if self.numbers.sign(lengths[place]) == 1]
        if len(places) < columns:
            raise UndefinedError
        return np.column_stack(
            [basis[:, k] * (1 / self.numbers.sqrt(lengths[k])) for k in self.random.sample(places, columns)]
        )

    def _eigenvalue(self, _: int, __: int, matrix: Array) -> Array:
        """If none is within reach, any number: the matrix may yet be solved for."""
        polynomial = self.numbers.characteristic_polynomial(matrix)
        try:
            return single(self.numbers.some_root(polynomial, self.random, real=not self._is_complex))
        except UndefinedError:
            return self._grid(1, 1)

    def _eigenvector(self, size: int, _: int, shifted: Array) -> Array:
        kernel = self.numbers.kernel(shifted)
        span = kernel if kernel.size else identity(size)
        vector = self.numbers.product(span, self._grid(span.shape[1], 1))
        return span[:, :1] if is_zero(vector) else vector
