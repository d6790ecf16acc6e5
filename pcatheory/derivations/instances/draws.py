"""Random exact values of each kind, with the cases where false statements fail.

An instance is drawn in one of four modes. A generic one has large entries and full ranks. A small one gives
counterexamples that a reader can follow. A special one has zeros, ties, low ranks and extreme scales. A
planted one builds its matrices on shared bases, so that their products have rational eigenvalues.
"""

from random import Random
from typing import Any

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array, each
from pcatheory.derivations.entrywise import identity, single
from pcatheory.derivations.instances.instance import Instance
from pcatheory.derivations.instances.numbers import UndefinedError, is_zero
from pcatheory.derivations.terms.operations import (
    Variable,
)
from pcatheory.exact.internal import IMAGINARY_UNIT

MODES = ("generic", "small", "planted", "special")
_MOST_REFLECTIONS = 7
_PHASES = (fmpq(1), fmpq(-1), IMAGINARY_UNIT, -IMAGINARY_UNIT, (3 + 4 * IMAGINARY_UNIT) / 5)


class Draws:
    """Draws for one instance. Each kind has a method, of the sizes and the value of the kind's argument."""

    def __init__(self, instance: Instance, random: Random, mode: str) -> None:
        self.instance, self.numbers, self.random, self.mode = instance, instance.numbers, random, mode
        self._is_complex, self._denominator = False, 1
        self._bases: dict[Any, Array] = {}
        self._is_skew = random.random() < 0.5

    def __call__(self, declared: Variable) -> Array:
        self._is_complex = declared.is_complex and (self.mode == "generic" or self.random.random() < 0.85)
        self._denominator = self.random.choice((1, 1, 2, 3, 10, 20, 60))
        rows, columns = self.instance.sizes_of(declared.shape)
        self.numbers.budget.spend(30 + rows * columns * (40 if self._is_complex else 4))
        twins = [
            value
            for other, value in self.instance.values.items()
            if (other.kind, other.shape, other.is_complex)
            == (declared.kind, declared.shape, declared.is_complex)
        ]
        if twins and self.mode == "special" and not declared.argument and self.random.random() < 0.3:
            return self.random.choice(twins)
        argument = self.instance(declared.argument) if declared.argument else None
        if not declared.is_complex and (polynomial := self.instance.fixed_polynomial(declared)):
            return single(self.numbers.any_real_root(polynomial, self.random))
        value: Array = getattr(self, f"_{declared.kind}")(rows, columns, argument)
        if self.mode == "special" and not declared.argument and not declared.kind.startswith("ortho"):
            value = value * fmpq(10) ** self.random.choice((0, 0, 0, 0, 0, 0, 1, -1, 3, -3, 9, -9))
        return value

    def _real(self) -> Any:
        if self.mode == "generic":
            return fmpq(self.random.randint(-60, 60), self._denominator)
        return fmpq(self.random.choice((0, 0, 1, -1) if self.mode == "special" else (0, 1, 1, -1, 2, -2, 3)))

    def _scalar(self) -> Any:
        if self._is_complex:
            return self._real() + self._real() * IMAGINARY_UNIT
        return self._real()

    def _entries(self, rows: int, columns: int) -> Array:
        entries = (self._scalar() for _ in range(rows * columns))
        return np.fromiter(entries, object).reshape(rows, columns)

    def _rank(self, size: int) -> int:
        return size if self.mode == "generic" else self.random.choice((size, 1, self.random.randint(0, size)))

    def _spectrum(self, size: int, signs: tuple[int, ...]) -> Array:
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

    def _matrix(self, rows: int, columns: int, _: None = None) -> Array:
        if self.mode in ("generic", "small") or (rows, columns) == (1, 1):
            return self._entries(rows, columns)
        if self.mode == "planted" or self.random.random() < 0.3:
            return self._planted(rows, columns)
        if rows != columns or self.random.random() < 0.3:
            rank = self.random.randint(1, min(rows, columns))
            return self.numbers.product(self._entries(rows, rank), self._entries(rank, columns))
        square = self._entries(rows, rows)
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
        return np.asarray(np.tril(self._entries(size, size), -1) + identity(size))

    def _hermitian(self, size: int, signs: tuple[int, ...], *, dual: bool) -> Array:
        """B D Bᴴ. A form takes the dual of a covariance's basis, so that their product is B D E B⁻¹."""
        if self.mode == "planted":
            basis = self._basis(size)
            basis = self.numbers.adjoint(self.numbers.inverse(basis)) if dual else basis
        elif self.mode == "special" and self.random.random() < 0.5:
            basis = identity(size)
        else:
            basis = self._triangle(size)
        return self.numbers.product(basis, self._spectrum(size, signs), self.numbers.adjoint(basis))

    def _symmetric(self, size: int, *_: Any) -> Array:
        if self.mode != "planted" and self.random.random() < 0.5:
            square = self._entries(size, size)
            return np.asarray(square + self.numbers.adjoint(square))
        return self._hermitian(size, (1, 1, -1, 0), dual=True)

    def _covariance(self, size: int, *_: Any) -> Array:
        if self.mode != "planted" and self.random.random() < 0.5:
            factor = self._entries(size, size)
            factor[:, self._rank(size) :] = fmpq(0)
            return self.numbers.product(factor, self.numbers.adjoint(factor))
        return self._hermitian(size, (1, 1, 1, 0), dual=False)

    def _inner_product(self, size: int, *_: Any) -> Array:
        if size == 1 and self.mode == "generic":
            return single(abs(self._real()) or fmpq(1, 7))
        return self._hermitian(size, (1,), dual=True)

    def _diagonal(self, size: int, *_: Any) -> Array:
        if self.random.random() < 0.5:
            return self._spectrum(size, self.random.choice([(1,), (1, 1, 0)]))
        return np.asarray(identity(size) * self._entries(1, size))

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
        numbers = self.numbers
        result = self._permutation(size) if form is None else identity(size)
        most = min(size, _MOST_REFLECTIONS)
        count = most + self.random.randint(0, 1) if self.mode == "generic" else self.random.randint(0, 2)
        for _reflection in range(count):
            vector = self._entries(size, 1)
            covector = numbers.adjoint(vector if form is None else numbers.product(form, vector))
            if length := numbers.product(covector, vector).item():
                amount = 1 - (self.random.choice(_PHASES[1:]) if self._is_complex else -1)
                result = result - numbers.product(
                    vector * (amount / length), numbers.product(covector, result)
                )
        if form is not None and (kernel := numbers.kernel(form)).size:
            result = result + numbers.product(kernel, self._entries(kernel.shape[1], size))
        return result

    def _orthonormal(self, rows: int, columns: int, form: Array | None) -> Array:
        if form is None:
            basis = (
                self._basis(rows) if self.mode == "planted" and not self._is_skew else self._rotation(rows)
            )
            places, lengths = list(range(rows)), identity(rows).diagonal()
        else:
            self.numbers.pay_for_elimination(form, 10)
            basis, lengths = self.numbers.exact.diagonalize(form)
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
            return self._entries(1, 1)

    def _eigenvector(self, size: int, _: int, shifted: Array) -> Array:
        kernel = self.numbers.kernel(shifted)
        span = kernel if kernel.size else identity(size)
        vector = self.numbers.product(span, self._entries(span.shape[1], 1))
        return span[:, :1] if is_zero(vector) else vector
