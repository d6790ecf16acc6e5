"""The operator (Cf)(s) = ∫ k(s, t) f(t) dt on [0, 1], restricted to polynomials (Galerkin's method).

In the orthonormal Legendre polynomials p₀, p₁, … its matrix is ∬ pᵢ(s) k(s, t) pⱼ(t). Most kernels have a
kink on the diagonal. So integrate over the triangle t < s, where they are smooth, and add the mirror image.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.hilbert.kernels import Kernel

# Rows of the triangle that are taken at once, few enough to stay in the processor's cache.
ROWS = 8
# Beyond this u, a node of `quadrature` is an end of the interval, to rounding.
LAST_U = 3.2


def quadrature(density: float) -> tuple[Array, Array]:
    """The tanh-sinh nodes and weights for [0, 1]: the trapezoid rule in u, for x = (1 + tanh(½π sinh u))/2.

    The nodes crowd toward both ends, so a narrow peak there, or a power such as √x, costs no accuracy.
    """
    last = round(LAST_U * density)
    u = np.arange(-last, last + 1) / density
    z = np.pi * np.sinh(u)
    return 1 / (1 + np.exp(-z)), np.pi * np.cosh(u) / (4 * density * np.cosh(z / 2) ** 2)


def legendre(x: Array, count: int) -> Iterator[Array]:
    """p₀(x), p₁(x), …, orthonormal on [0, 1], by the recurrence bₙpₙ = (2x − 1)pₙ₋₁ − bₙ₋₁pₙ₋₂."""
    x = 2 * x - 1
    before, current = np.zeros_like(x), np.ones_like(x)
    b = 0.0
    for n in range(1, count + 1):
        yield current
        last_b, b = b, n / (4 * n * n - 1) ** 0.5
        before, current = current, x * current - last_b * before
        current *= 1 / b


@dataclass(frozen=True)
class Restriction:
    """Eigenvalues from the largest down, and in columns the Legendre coefficients of their functions.

    `squares` is ∬|k|², the sum of all the operator's squared eigenvalues. `trace` is ∫ k(t, t) dt on the same
    nodes, which shows whether they missed something.
    """

    eigenvalues: Array
    coefficients: Array
    squares: float
    trace: float

    @property
    def remainder(self) -> float:
        """Σ (λₖ² − μₖ²), for the true eigenvalues λ and these, μ. No term is negative, since μₖ ≤ λₖ."""
        return self.squares - float(self.eigenvalues @ self.eigenvalues)


def restrict(kernel: Kernel, size: int, show: Callable[[int, int], None]) -> Restriction:
    """To the polynomials of degree below `size`. With t = sy, the triangle is a square in s and y."""
    s, ds = quadrature(0.6 * size + 24)  # a polynomial of higher degree needs more nodes
    y, dy = quadrature(0.35 * size + 24)
    kernel.check_on(s, ds)
    images, squares = [], 0.0
    for first in range(0, len(s), ROWS):
        rows = slice(first, first + ROWS)
        t = np.outer(s[rows], y)
        area = np.outer(s[rows] * ds[rows], dy)
        values = kernel(s[rows, None], t)
        squares += 2 * np.sum(abs(values) ** 2 * area)
        values *= area
        images.append([np.vecdot(p, values) for p in legendre(t, size)])
        show(first, len(s))
    lower = np.array([*legendre(s, size)]) @ np.hstack(images).T
    eigenvalues, coefficients = np.linalg.eigh(lower + lower.conj().T)
    return Restriction(eigenvalues[::-1], coefficients[:, ::-1], float(squares), trace(kernel, s, ds))


def trace(kernel: Kernel, nodes: Array, weights: Array) -> float:
    return float(np.sum(kernel(nodes, nodes).real * weights))
