"""A polynomial kernel has finite rank, so its PCA is that of a matrix."""

from __future__ import annotations  # so that `help` shows the short names of the types

from typing import Any

import numpy as np
import sympy

from pcatheory import exact
from pcatheory._support.arguments import Assumptions
from pcatheory._support.containers import first_true
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.core.tensors import Covariance
from pcatheory.exact.internal import ExactFrame
from pcatheory.hilbert.domain import IntervalLike
from pcatheory.hilbert.formulas import KernelLike, read_ends, read_kernel, s, t

MOST_DEGREE = 30


def polynomial_pca(kernel: KernelLike, interval: IntervalLike, *, assume: Assumptions = ()) -> ExactFrame:
    """The exact eigenpairs of k(s, t) = Σ Sᵢⱼ sⁱ tʲ. Each axis holds the coefficients of 1, t, t², ….

    k is the covariance of a random polynomial whose coefficients have the covariance S, and on coefficients
    the L² form is Gᵢⱼ = ∫ tⁱ tʲ dt. So this is `exact.pca(Covariance(S), G)`. All other eigenvalues are 0.

    Parameters
    ----------
    kernel
        k: a function of two sympy symbols, or an expression in symbols named s and t. Its degree in each may
        be at most 30.
    interval
        The two ends, the smaller first, or a sympy `Interval`. They must be finite, and may hold symbols.
    assume
        Inequalities that the symbols satisfy, as for `exact.pca`.

    Returns
    -------
    Frame
        An exact frame, as `exact.pca` returns.

    Raises
    ------
    PCAError
        If the kernel is not a polynomial, or is not a covariance.

    Examples
    --------
    >>> polynomial_pca(lambda s, t: 1 + s * t, (0, 1)).eigenvalues
    (sqrt(13)/6 + 2/3, 2/3 - sqrt(13)/6)
    """
    start, end = read_ends(interval)
    polynomial = _as_polynomial(read_kernel(kernel, start.free_symbols | end.free_symbols))
    if (end - start).is_infinite:
        raise PCAError("the interval must be finite: on an infinite one, no polynomial has a finite norm.")
    powers = range(max(*polynomial.degree_list(), 0) + 1)
    coefficients = np.array([[polynomial.nth(i, j) for j in powers] for i in powers])
    if index := first_true(np.vectorize(_differ)(coefficients, coefficients.T)):
        i, j = index
        raise PCAError(
            f"the kernel is not symmetric (Hermitian): s^{i}·t^{j} has the coefficient "
            f"{coefficients[i, j]}, and s^{j}·t^{i} has {coefficients[j, i]}. They must be conjugates."
        )
    form = [[(end ** (i + j + 1) - start ** (i + j + 1)) / (i + j + 1) for j in powers] for i in powers]
    monomials = tuple({0: "1", 1: "t"}.get(i, f"t^{i}") for i in powers)
    try:
        return exact.pca(Covariance(Table(coefficients, monomials)), form, assume=assume)
    except PCAError as error:
        raise type(error)(f"for the kernel's coefficients of 1, t, t², …, {error}") from None


def _differ(coefficient: Any, mirror: Any) -> bool:
    return (coefficient - mirror.conjugate()).is_zero is False


def _as_polynomial(expression: Any) -> Any:
    if not expression.is_polynomial(s, t):
        raise PCAError("the kernel is not a polynomial in s and t. Use karhunen_loeve, or verify_eigenpair.")
    degree = max(_degree(expression, s), _degree(expression, t))
    if degree > MOST_DEGREE:
        raise PCAError(f"the kernel has degree {degree}, and the limit is {MOST_DEGREE}. Use karhunen_loeve.")
    return sympy.Poly(expression, s, t)


def _degree(expression: Any, variable: Any) -> int:
    """As written, since multiplying out (1 + st)¹⁰⁰⁰⁰⁰ would take long."""
    if not expression.has(variable):
        return 0
    if expression == variable:
        return 1
    if expression.is_Pow:
        return _degree(expression.base, variable) * int(expression.exp)
    degrees = [_degree(part, variable) for part in expression.args]
    return sum(degrees) if expression.is_Mul else max(degrees)
