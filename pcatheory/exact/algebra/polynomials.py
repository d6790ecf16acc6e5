"""Polynomials in one variable over the exact scalars: arrays of coefficients, from the constant term up."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from flint import fmpq, fmpq_poly
from numpy.polynomial import polynomial as numpy_polynomial

from pcatheory.exact.algebra.scalars import Scalar

Polynomial = Any


def as_polynomial(scalars: Sequence[Scalar]) -> Polynomial:
    return np.fromiter(scalars, object, len(scalars))


def divide(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder."""
    return numpy_polynomial.polydiv(a, b)


def is_rational(scalars: Any) -> bool:
    return all(isinstance(scalar, int | fmpq) for scalar in scalars)


def euclid(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The monic gcd g, and t with tb ≡ g modulo a."""
    if is_rational([*a, *b]):
        common, _, t = fmpq_poly(list(a)).xgcd(fmpq_poly(list(b)))
        return as_polynomial(common.coeffs()), as_polynomial(t.coeffs())
    s, t = as_polynomial([fmpq(0)]), as_polynomial([fmpq(1)])
    while b[-1] != 0:
        scale = 1 / b[-1]
        b, t = b * scale, t * scale
        quotient, remainder = divide(a, b)
        a, b, s, t = b, remainder, t, numpy_polynomial.polysub(s, numpy_polynomial.polymul(quotient, t))
    return a, s


def power_sums(polynomial: Sequence[Scalar], most: int) -> list[Scalar]:
    """The sums of the roots' powers 0 to `most`, which is below the degree, by Newton's identities."""
    degree = len(polynomial) - 1
    sums = [fmpq(degree)]
    for k in range(1, most + 1):
        earlier = sum(polynomial[degree - j] * sums[k - j] for j in range(1, k))
        sums.append(-k * polynomial[degree - k] - earlier)
    return sums
