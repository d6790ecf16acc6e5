"""The eigenspaces of C = SG, exactly, from the factors of its characteristic polynomial."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array, each
from pcatheory._support.errors import PCAError
from pcatheory.core.held import HeldForm
from pcatheory.exact import size_checks
from pcatheory.exact.algebra import matrices
from pcatheory.exact.algebra.balls import BITS, ball, working_precision
from pcatheory.exact.algebra.deferred import Deferred, Entry, defer
from pcatheory.exact.algebra.factorization import factor, norm
from pcatheory.exact.algebra.generators import Conjugates, Root
from pcatheory.exact.algebra.polynomials import Polynomial, divide, is_rational
from pcatheory.exact.algebra.scalars import Scalar, evaluate, generators_in, latest_first
from pcatheory.exact.arithmetic import ExactArithmetic
from pcatheory.exact.signs.inequalities import Fact


class ExactOperator:
    """C as a matrix. `rank` counts its non-zero eigenvalues, so it is rank SGS, and may be below rank C.

    With S = LLᴴ, they are those of the Hermitian matrix LᴴGL. So they are real, and each has as many
    independent eigenvectors as its multiplicity. Only the eigenvalue 0 can have too few.
    """

    def __init__(self, matrix: Array, form: HeldForm, arithmetic: ExactArithmetic) -> None:
        self.matrix, self.form, self.arithmetic = matrix, form, arithmetic
        self.generators = generators_in(matrix.flat)
        size_checks.check_work(matrix)
        self.polynomial = matrices.characteristic_polynomial(matrix)
        zeros = next(power for power, coefficient in enumerate(self.polynomial) if coefficient)
        self.rank = len(matrix) - zeros
        if zeros:  # the other eigenvalues must not join those that are 0
            arithmetic.facts.require_nonzero(self.polynomial[zeros])
        self.factors = factor(self.polynomial[zeros:], self.generators) if self.rank else []
        found = [(k, root) for k, (part, _) in enumerate(self.factors) for root in self._roots(part)]
        self.spectrum = [(root, self.factors[k][1]) for k, root in found]
        self._factor_of = [k for k, _ in found]
        self._vectors: dict[int, Array] = {}

    @cached_property
    def range(self) -> Array:
        if self.rank == len(self.matrix):
            return np.asarray(np.eye(self.rank, dtype=object) * fmpq(1))
        return matrices.row_reduce(self.matrix.T, self.arithmetic)[0].T

    @cached_property
    def radical(self) -> Array:
        if self.range.shape[1] == self.rank:
            return self.range[:, :0]
        gram = self.form.gram(self.range, self.range)
        return matrices.product(self.range, matrices.null_space(gram, self.arithmetic))

    def null_space(self, least: int) -> Array:
        rows, others = self.form.lower_index(self.range), self.form.others
        basis = self.arithmetic.zeros(len(self.matrix), len(others) - self.rank)
        basis[others] = matrices.null_space(rows[:, others], self.arithmetic)
        return basis

    def _roots(self, irreducible: Polynomial) -> list[Scalar]:
        """Of a monic factor: by formula up to degree 2, and beyond that as new generators."""
        if len(irreducible) == 2:
            return [-irreducible[0]]
        if len(irreducible) == 3:
            middle, facts = -irreducible[1] / 2, self.arithmetic.facts
            square = middle * middle - irreducible[0]
            facts.implied.append(Fact(facts.simplified(square), False))
            return [middle + sign * self.arithmetic.field.square_root(square) for sign in (1, -1)]
        if any(not generator.degree for generator in self.generators):
            raise PCAError(
                f"the characteristic polynomial has an irreducible factor of degree {len(irreducible) - 1}. "
                "With symbols or π, only degrees 1 and 2 can be solved. Put fractions in their place."
            )
        return [defer(root.scalar) for root in _real_roots(irreducible)]

    def eigenvectors(self, indices: Sequence[int]) -> Array:
        return np.hstack([self._eigenspace(self._factor_of[k], self.spectrum[k][0]) for k in indices])

    def _eigenspace(self, place: int, root: Scalar) -> Array:
        if isinstance(root, Deferred):
            return each(lambda entry: entry.at(root), self.vectors_of(place))
        return each(lambda entry: evaluate(entry.polynomial, root), self.vectors_of(place))

    def vectors_of(self, place: int) -> Array:
        """For the factor at this place, a basis of eigenvectors whose entries are polynomials in its root."""
        if place not in self._vectors:
            self._vectors[place] = self._polynomial_vectors(*self.factors[place])
        return self._vectors[place]

    def _polynomial_vectors(self, f: Polynomial, multiplicity: int) -> Array:
        """Vectors v(x) of polynomials with Cv = xv modulo f, so that one basis serves every root of f.

        If f(C)u = 0, then v(x) = (f(C) − f(x))/(C − x) u is such a vector, since (C − x)v = −f(x)u.
        """
        degree, chosen = len(f) - 1, list[Array]()
        for u in self._kernel_of(f, multiplicity).T:
            if len(chosen) == multiplicity:
                break
            coefficients = [u]
            for k in range(degree - 1, 0, -1):  # synthetic division
                image = matrices.product(self.matrix, coefficients[0][:, None])[:, 0]
                coefficients.insert(0, image + u * f[k])
            if any(u) and (degree == 1 or not chosen or self._adds_to(chosen, u)):
                chosen.append(np.array(coefficients))
        return np.array([[Entry(block[:, i].tolist()) for block in chosen] for i in range(len(self.matrix))])

    def _kernel_of(self, f: Polynomial, multiplicity: int) -> Array:
        """Columns that span ker f(C). That is also the range of h(C), where h holds the other factors."""
        h = self.polynomial
        if 2 * (len(f) - 1) * multiplicity <= len(self.matrix) or len(f) == 2:
            return matrices.null_space(matrices.polynomial_of(self.matrix, f), self.arithmetic)
        for _ in range(multiplicity):
            h = divide(h, f)[0]
        return matrices.polynomial_of(self.matrix, h)

    def _adds_to(self, blocks: list[Array], u: Array) -> bool:
        """Whether u is independent of the vectors chosen so far, and of their images under powers of C."""
        rows = np.vstack([*blocks, u])
        return len(matrices.row_reduce(rows, self.arithmetic)[1]) == len(rows)


def _real_roots(irreducible: Polynomial) -> list[Root]:
    if is_rational(irreducible):
        conjugates = Conjugates(irreducible, irreducible)
        return [Root(conjugates, index) for index in range(len(irreducible) - 1)]
    # With surds in it, its roots are among those of its norm. Balls tell which, given enough bits.
    [(minimal, _)] = factor(norm(irreducible, latest_first(generators_in(irreducible))), ())
    conjugates = Conjugates(irreducible, minimal)
    for bits in BITS:
        with working_precision(bits):
            values = [evaluate(map(ball, irreducible), root) for root in conjugates.balls()]
            indices = [k for k, value in enumerate(values) if value.contains(0)]
        if len(indices) == len(irreducible) - 1:
            return [Root(conjugates, index) for index in indices]
    raise PCAError(f"the eigenvalues cannot be told from their conjugates with {BITS[-1]} bits.")
