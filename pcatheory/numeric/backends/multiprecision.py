"""Any number of digits, by mpmath, in numpy arrays of objects."""

import copyreg
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

import mpmath
import numpy as np

from pcatheory._support.containers import Array, each
from pcatheory._support.decimals import as_printed
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError

GUARD_DIGITS = 20


@dataclass(frozen=True)
class Digits:
    digits: int

    @property
    def context(self) -> Any:
        return _context(self.digits + GUARD_DIGITS)

    @property
    def epsilon(self) -> Any:
        """Inputs are trusted to the digits asked for, and the guard digits only absorb our own rounding."""
        return self.context.mpf(10) ** -self.digits / 10

    def read(self, given: Entries, *, decimals: bool) -> Array:
        """Entries of any type. With `decimals`, a float is the decimal that it prints as."""
        given.check_numbers()
        for index in np.ndindex(given.values.shape):
            if getattr(given.values[index], "free_symbols", None):
                raise PCAError(
                    f"{given.place(index)} holds a symbol. Give it a value, or use the exact layer."
                )
        return each(lambda entry: self._number(entry, decimals), given.values)

    def _number(self, entry: Any, decimals: bool) -> Any:
        context = self.context
        if hasattr(entry, "free_symbols") and not (entry.is_Rational or entry.is_Float):
            if decimals:
                floats = [atom for atom in entry.atoms() if atom.is_Float]
                entry = entry.subs({atom: Fraction(*as_printed(atom)) for atom in floats})
            parts = [context.convert(part) for part in entry.evalf(context.dps).as_real_imag()]
            return context.mpc(*parts) if parts[1] else parts[0]
        if isinstance(entry, complex | np.complexfloating) or hasattr(entry, "_mpc_"):
            return context.mpc(self._number(entry.real, decimals), self._number(entry.imag, decimals))
        if not decimals and hasattr(entry, "_mpf_"):
            return context.mpf(entry._mpf_)
        binary = not decimals and isinstance(entry, float | np.floating)
        numerator, denominator = entry.as_integer_ratio() if binary else as_printed(entry)
        return context.mpf(int(numerator)) / int(denominator)

    def round(self, numbers: Array) -> Array:
        return each(lambda x: +self.context.convert(x), numbers.astype(object))

    def show(self, numbers: Array) -> Array:
        """Ordinary mpmath numbers. They keep these digits, whatever mpmath's own precision is set to."""
        context = _context(self.digits)
        return each(lambda x: mpmath.mp.convert(+context.convert(x)), numbers)

    def real(self, numbers: Array) -> Array:
        return each(self.context.re, numbers)

    def in_range(self, numbers: Array) -> Array:
        return np.asarray(numbers != 0)

    def scale_near(self, sizes: Array) -> Array:
        return each(lambda size: self.context.ldexp(1, self.context.mag(size) - 1 if size else 0), sizes)

    def eigh(self, matrix: Array, *, graded: bool = False) -> tuple[Array, Array]:
        context = self.context
        if graded:  # more digits do here what a careful solver does in float64
            sizes = [context.mag(entry) for entry in matrix.flat if entry] or [0]
            context = _context(context.dps + 50 * ((max(sizes) - min(sizes)) // 150 + 1))
        values, vectors = context.eigh(context.matrix(matrix.tolist()))
        return self.round(np.array([*values])), self.round(np.array(vectors.tolist()))

    def cholesky(self, matrix: Array) -> Array | None:
        """mpmath's own compares its pivots with a tolerance that depends on the units."""
        lower = self.round(np.zeros(matrix.shape))
        for k in range(len(matrix)):
            column = matrix[k:, k] - lower[k:, :k] @ lower[k, :k].conj()
            if column[0].real <= 0:
                return None
            lower[k:, k] = column / self.context.sqrt(column[0].real)
        return lower

    def qr(self, matrix: Array) -> tuple[Array, Array, Array]:
        """Householder's reflections. mpmath's own QR does not pivot."""
        rows, columns = matrix.shape
        r, order, mirrors = matrix.copy(), np.arange(columns), []
        for k in range(min(rows, columns)):
            best = k + int(np.argmax((abs(r[k:, k:]) ** 2).sum(axis=0)))
            r[:, [k, best]], order[[k, best]] = r[:, [best, k]], order[[best, k]]
            normal = r[k:, k].copy()
            normal[0] += (self.context.sign(normal[0]) or 1) * self.context.norm(normal)
            normal /= self.context.norm(normal) or 1
            r[k:, k:] -= np.outer(2 * normal, normal.conj() @ r[k:, k:])
            r[k + 1 :, k] = self.context.zero
            mirrors.append(normal)
        q = self.round(np.eye(rows, len(mirrors)))
        for k, normal in reversed(list(enumerate(mirrors))):
            q[k:] -= np.outer(2 * normal, normal.conj() @ q[k:])
        return q, r[: q.shape[1]], order

    def solve_upper(self, triangle: Array, right: Array) -> Array:
        solution = right.copy()
        for k in reversed(range(len(triangle))):
            solution[k] = (right[k] - triangle[k, k + 1 :] @ solution[k + 1 :]) / triangle[k, k]
        return solution


@cache
def _context(digits: int) -> Any:
    """A context of our own, so that the caller's `mpmath.mp` is neither read nor changed."""
    context = mpmath.MPContext()
    context.dps = digits
    copyreg.pickle(context.mpf, lambda x: (_unpickle, (digits, "make_mpf", x._mpf_)))
    copyreg.pickle(context.mpc, lambda z: (_unpickle, (digits, "make_mpc", z._mpc_)))
    return context


def _unpickle(digits: int, maker: str, parts: Any) -> Any:
    return getattr(_context(digits), maker)(parts)
