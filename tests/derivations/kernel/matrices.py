"""Matrices of Gaussian rationals, for a second opinion on the kernel. They share no code with the package.

What is irrational is rounded to 150 digits, and marked. Only marked values are compared with a tolerance.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add, mul

import mpmath
from flint import fmpq, fmpq_mat

DIGITS = mpmath.MPContext()
DIGITS.dps = 150
TOLERANCE = fmpq(1, 10**70)
MOST_ARGUMENT = 12  # so that no exponential comes near the tolerance


class UnclearError(Exception):
    """This instance cannot be judged."""


@dataclass(frozen=True)
class Matrix:
    real: fmpq_mat
    imag: fmpq_mat
    is_rounded: bool = False

    @property
    def shape(self):
        return self.real.nrows(), self.real.ncols()

    @property
    def T(self):
        return Matrix(self.real.transpose(), self.imag.transpose(), self.is_rounded)

    @property
    def H(self):
        return self.conjugate().T

    def conjugate(self):
        return Matrix(self.real, -self.imag, self.is_rounded)

    def __add__(self, other):
        return Matrix(self.real + other.real, self.imag + other.imag, self.is_rounded or other.is_rounded)

    def __sub__(self, other):
        return Matrix(self.real - other.real, self.imag - other.imag, self.is_rounded or other.is_rounded)

    def __mul__(self, other):
        a, b, c, d = self.real, self.imag, other.real, other.imag
        return Matrix(a * c - b * d, a * d + b * c, self.is_rounded or other.is_rounded)

    def scaled(self, factor):
        a, b, c, d = factor.real[0, 0], factor.imag[0, 0], self.real, self.imag
        return Matrix(a * c - b * d, a * d + b * c, self.is_rounded or factor.is_rounded)

    def part(self, rows, columns):
        real, imag = (fmpq_mat([[m[i, j] for j in columns] for i in rows]) for m in (self.real, self.imag))
        return Matrix(real, imag, self.is_rounded)

    def _is_negligible(self, number):
        return abs(number) < TOLERANCE if self.is_rounded else number == 0

    def is_zero(self):
        return all(map(self._is_negligible, self.real.entries() + self.imag.entries()))

    def _as_real(self):
        """[[Re, −Im], [Im, Re]], which has the same inverse and root, in that form."""
        a, b = self.real.tolist(), self.imag.tolist()
        above = [x + [-each for each in y] for x, y in zip(a, b, strict=True)]
        return fmpq_mat(above + [y + x for x, y in zip(a, b, strict=True)])

    def _from_real(self, whole, is_rounded):
        size, rows = self.shape[0], whole.tolist()
        real, imag = (fmpq_mat([row[:size] for row in half]) for half in (rows[:size], rows[size:]))
        return Matrix(real, imag, is_rounded)

    def is_semidefinite(self):
        """A real polynomial with real roots has no negative one just if its signs alternate."""
        if not (self - self.H).is_zero():
            return False
        if self.shape == (1, 1):
            return self.real[0, 0] > 0 or self.is_zero()
        whole = (self + self.H + eye(self.shape[0]).scaled(scalar(TOLERANCE * self.is_rounded)))._as_real()
        return all(c * (-1) ** k >= 0 for k, c in enumerate(whole.charpoly().coeffs()))

    def trace(self):
        return reduce(add, (self.part([i], [i]) for i in range(self.shape[0])))

    def _cofactor(self, i, j):
        rows, columns = ([k for k in range(self.shape[0]) if k != gone] for gone in (i, j))
        return scalar((-1) ** (i + j)) * (self.part(rows, columns).determinant() if rows else scalar(1))

    def determinant(self):
        if not any(self.imag.entries()):
            return scalar(self.real.det(), 0, self.is_rounded)
        return reduce(add, (self.part([0], [j]) * self._cofactor(0, j) for j in range(self.shape[0])))

    def adjugate(self):
        places = range(self.shape[0])
        return written([[self._cofactor(j, i) for j in places] for i in places])

    # Each of these gives None where it does not exist.

    def inverse(self):
        whole = self._as_real()
        return None if self._is_negligible(whole.det()) else self._from_real(whole.inv(), self.is_rounded)

    def power(self, count):
        base = self if count >= 0 else self.inverse()
        return base and reduce(mul, [base] * abs(count), eye(self.shape[0]))

    def root(self):
        if not self.is_semidefinite():
            return None
        if self.shape == (1, 1):
            found = fmpq_mat([[_rational(_clipped_root(_float(self.real[0, 0])))]])
            return self._exact_root(Matrix(found, 0 * found, True))
        rows = [list(map(_float, row)) for row in self._as_real().tolist()]
        values, axes = DIGITS.eigsy(DIGITS.matrix(rows))
        found = axes * DIGITS.diag(list(map(_clipped_root, values))) * axes.T
        whole = fmpq_mat([list(map(_rational, row)) for row in found.tolist()])
        return self._exact_root(self._from_real(whole, True))

    def _exact_root(self, near):
        parts = (fmpq_mat(*self.shape, list(map(_simplest, m.entries()))) for m in (near.real, near.imag))
        guess = Matrix(*parts, self.is_rounded)
        return guess if (guess * guess - self).is_zero() and guess.is_semidefinite() else near

    def logarithm(self):
        if self.is_zero() or not self.is_semidefinite():
            return None
        return rounded(DIGITS.log(_float(self.real[0, 0])))

    def analytic(self, name):
        """exp, sin or cos, of any complex number."""
        argument = DIGITS.mpc(_float(self.real[0, 0]), _float(self.imag[0, 0]))
        if abs(argument) > MOST_ARGUMENT:
            raise UnclearError
        return rounded(getattr(DIGITS, name)(argument))


def scalar(real, imag=0, is_rounded=False):
    return Matrix(fmpq_mat([[real]]), fmpq_mat([[imag]]), is_rounded)


def rounded(number):
    return scalar(_rational(number.real), _rational(number.imag), True)


def table(rows, columns, entry):
    """The real matrix with entry(i, j), counted from 1."""
    entries = [int(entry(i + 1, j + 1)) for i in range(rows) for j in range(columns)]
    return Matrix(fmpq_mat(rows, columns, entries), fmpq_mat(rows, columns))


def zero(rows, columns):
    return Matrix(fmpq_mat(rows, columns), fmpq_mat(rows, columns))


def eye(rows, columns=None):
    return table(rows, columns or rows, lambda i, j: i == j)


def written(rows):
    real = fmpq_mat([[each.real[0, 0] for each in row] for row in rows])
    imag = fmpq_mat([[each.imag[0, 0] for each in row] for row in rows])
    return Matrix(real, imag, any(each.is_rounded for row in rows for each in row))


def _float(number):
    return DIGITS.mpf(int(number.p)) / int(number.q)


def _rational(number):
    return fmpq(int(number * 2**500), 2**500)


def _simplest(number):
    found = Fraction(int(number.p), int(number.q)).limit_denominator(10**6)
    return fmpq(found.numerator, found.denominator)


def _clipped_root(number):
    return DIGITS.sqrt(number) if number > _float(TOLERANCE) else DIGITS.zero
