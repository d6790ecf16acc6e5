"""The roots of polynomials, and so eigenvalues and a matrix's square root, where they are within reach."""

from functools import reduce
from math import prod
from random import Random

import numpy as np
import sympy
from flint import fmpq, fmpq_poly

from pcatheory._support.containers import Array, each
from pcatheory.derivations.instances.arrays import ONE, ZERO, exactly, identity, is_diagonal, is_zero
from pcatheory.derivations.instances.numbers import Numbers, UndefinedError
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.exact.internal import Scalar, evaluate, expression, is_rational, is_real

# Its coefficients, from the constant term up.
Polynomial = list[Scalar]


def _factors(numbers: Numbers, polynomial: Polynomial) -> list[Polynomial]:
    """Factors of degree 1 and 2, among whose roots are all of the polynomial's that are within reach."""
    while polynomial and not polynomial[-1]:
        polynomial = polynomial[:-1]
    if len(polynomial) < 2:
        return []
    if not all(map(is_real, polynomial)):
        polynomial = list(np.convolve(np.array(polynomial), numbers.exact.conjugate(np.array(polynomial))))
    if is_rational(polynomial):
        numbers.budget.spend(20 * len(polynomial))
        parts = [[*map(fmpq, part.coeffs())] for part, _ in fmpq_poly(polynomial).factor()[1]]
    else:
        lowest = next(power for power, coefficient in enumerate(polynomial) if coefficient)
        parts = [polynomial[lowest:]]
        if lowest:
            parts.insert(0, [ZERO, ONE])
    return [part for part in parts if 1 < len(part) < 4]


def _roots(numbers: Numbers, factor: Polynomial, *, real: bool) -> list[Scalar]:
    if len(factor) == 2:
        return [-factor[0] / factor[1]]
    c, b, a = factor
    if real and numbers.sign(b * b - 4 * a * c) == -1:
        return []
    return [(sign * numbers.sqrt(b * b - 4 * a * c) - b) / (2 * a) for sign in (1, -1)]


def common_root(numbers: Numbers, polynomials: list[Polynomial], random: Random, *, real: bool) -> Scalar:
    """One of the roots that they all share."""
    if polynomials and all(map(is_rational, polynomials)):
        polynomials = [reduce(fmpq_poly.gcd, map(fmpq_poly, polynomials)).coeffs()]
    factors = _factors(numbers, polynomials[0] if polynomials else [])
    for factor in random.sample(factors, len(factors)):
        roots = _roots(numbers, factor, real=real)
        if shared := [x for x in roots if not any(evaluate(each, x) for each in polynomials)]:
            return random.choice(shared)
    raise UndefinedError


def any_real_root(numbers: Numbers, polynomial: Polynomial, random: Random) -> Scalar:
    """Of a rational polynomial. Unlike `common_root` it may have any degree, and be costly."""
    roots = sympy.Poly([*map(expression, reversed(polynomial))], sympy.Symbol("x")).real_roots()
    if not roots:
        raise UndefinedError
    numbers.budget.spend(2_000 * len(polynomial) * 8 ** len(numbers.exact.surds))
    return numbers.exact.read_entry(random.choice(roots))


def real_eigenvalues(numbers: Numbers, matrix: Array) -> list[Scalar]:
    """Those within reach, each once."""
    factors = _factors(numbers, numbers.characteristic_polynomial(exactly(matrix)))
    return list(dict.fromkeys(x for factor in factors for x in _roots(numbers, factor, real=True)))


def square_root(numbers: Numbers, matrix: Array) -> Array:
    """The sum of √λ times the projector for λ, over the eigenvalues of a semidefinite matrix."""
    if is_diagonal(matrix):
        return each(numbers.root, matrix)
    if not numbers.is_semidefinite(matrix):
        raise UndefinedError
    unit, values = identity(len(matrix)), real_eigenvalues(numbers, matrix)
    shifts = {value: matrix - unit * value for value in values}
    if not is_zero(numbers.product(unit, *shifts.values())):  # some eigenvalue is missing
        raise OutOfReachError
    root = unit * 0
    for value in values:
        others = [other for other in values if other != value]
        scale = numbers.root(value) / prod(value - other for other in others)
        root = root + numbers.product(unit, *(shifts[other] for other in others), unit * scale)
    return root
