"""Every boost that decorrelates space from time, found by solving for it. No eigenvector is used.

For G = diag(1, …, 1, −1, …, −1), a frame is given by its velocity X: its time subspace is {(Xt, t)}.
"""

from collections.abc import Iterator

import sympy
from flint import fmpq

from pcatheory.exact.internal import evaluate, real_roots
from pcatheory.theorems.algebra import Matrix, beside, eye, to_sympy
from pcatheory.theorems.generic import Symbols


def cross_covariance(s: Matrix, velocity: Matrix) -> Matrix:
    """Of x − Xt and t − Xᴴx, which are the space and time scores of that frame in some bases."""
    space = beside(eye(velocity.height), velocity * -1)
    time = beside(velocity.H * -1, eye(velocity.width))
    return space @ s @ time.H


def decorrelating_velocities(s: Matrix, space: int, time: int) -> Iterator[Matrix]:
    """Every real X with no cross-covariance, slower than light or not, for a rational S with no ties.

    A Gröbner basis turns the quadratic equations into one polynomial in a combination z of the unknowns,
    and gives each unknown as a polynomial in z.
    """
    velocity, z = Symbols().matrix(space, time), sympy.Symbol("z")
    unknowns = list(to_sympy(velocity))
    combination = z - sum(3**k * unknown for k, unknown in enumerate(unknowns))
    equations = [*to_sympy(cross_covariance(s, velocity)), combination]
    *solved, last = sympy.groebner(equations, *unknowns, z, order="grevlex", field=True).fglm("lex").exprs
    entries = [
        _coefficients(unknown - equation, z) for unknown, equation in zip(unknowns, solved, strict=True)
    ]
    for root in real_roots(_coefficients(last, z)):
        values = [evaluate(entry, root) for entry in entries]
        yield Matrix.of([values[row * time : (row + 1) * time] for row in range(space)])


def _coefficients(polynomial: object, z: object) -> list[fmpq]:
    descending = sympy.Poly(polynomial, z, domain="QQ").all_coeffs()
    return [fmpq(coefficient.p, coefficient.q) for coefficient in reversed(descending)]
