"""One covariance and one form, and what the checks ask about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from pcatheory._support.containers import each
from pcatheory._support.entries import Entries
from pcatheory.core.algorithm import solve
from pcatheory.core.certificate import Certificate
from pcatheory.core.held import HeldForm
from pcatheory.core.inputs.covariance import read_covariance
from pcatheory.core.inputs.forms import read_form
from pcatheory.core.solution import SIGNS, Solution
from pcatheory.core.tensors import Covariance, Kind, Signature
from pcatheory.exact.internal import Exact, ExactCovariance, Scalar, is_real, normal_form
from pcatheory.theorems.algebra import ZERO, Matrix, beside, equal, is_zero, pair
from pcatheory.theorems.distribution import Distribution


class Axis(NamedTuple):
    """An eigenvector, of any length."""

    eigenvalue: Scalar
    vector: Matrix
    kind: Kind = "space"


@dataclass(frozen=True, eq=False)
class Case:
    """The matrices `s`, `g` and `c` are S, G and C = SG. The rest is computed when first read."""

    arithmetic: Exact
    s: Matrix
    form: HeldForm
    mean: Matrix
    is_complex: bool

    @classmethod
    def read(cls, covariance: Any, form: Any = "euclidean", assume: Any = ()) -> "Case":
        """As `exact.pca` reads them, and with its errors."""
        arithmetic = Exact()
        arithmetic.assume(assume)
        covariance, columns = read_covariance(Covariance(covariance), arithmetic)
        held = read_form(form, arithmetic, len(covariance.mean), covariance, columns)
        arithmetic.require_decidable()
        s = Matrix(covariance.matrix)
        return cls(arithmetic, s, held, Matrix(covariance.mean[:, None]), _is_complex(s, held))

    def changed(self, s: Matrix, g: Matrix) -> "Case":
        """Another case in the same scalars, with mean 0."""
        form = self.arithmetic.hold_form(g.entries, Entries(g.entries, "the form"))
        return replace(self, s=s, form=form, mean=s[:, :1] * ZERO, is_complex=_is_complex(s, form))

    @property
    def n(self) -> int:
        return self.s.height

    @cached_property
    def g(self) -> Matrix:
        return Matrix(self.form.matrix)

    @cached_property
    def c(self) -> Matrix:
        return self.s @ self.g

    @cached_property
    def rank(self) -> int:
        return self.s.rank

    @property
    def signature(self) -> Signature:
        return self.form.signature

    # Signs. With symbols they follow from the assumptions, or the check is undecided.

    @property
    def has_symbols(self) -> bool:
        return self.arithmetic.has_symbols

    def sign(self, real: Scalar) -> int:
        return self.arithmetic.sign(real)

    def at_most(self, left: Scalar, right: Scalar) -> bool:
        return self.sign(right - left) >= 0

    def inertia(self, hermitian: Matrix) -> Signature:
        return self.arithmetic.signature(hermitian.entries)

    # The covariance on its own.

    @cached_property
    def ldl(self) -> tuple[Matrix, list[Scalar]]:
        """A basis L and variances d, zeros last, with S = L diag(d) Lᴴ."""
        covectors, variances = self.arithmetic.diagonalize(self.s.entries)
        order = sorted(range(self.n), key=lambda k: not variances[k])
        return Matrix(covectors).H.inverse[:, order], list(variances[order])

    @property
    def span(self) -> Matrix:
        """A basis of U."""
        return Matrix(self.ldl[0].entries[:, : self.rank])

    @cached_property
    def distribution(self) -> Distribution:
        """One that has this mean and this covariance."""
        return Distribution.along(self.span, self.ldl[1][: self.rank], self.mean)

    # Eigenvectors, which there are even without an eigenbasis.

    @cached_property
    def _held_covariance(self) -> ExactCovariance:
        return ExactCovariance(self.arithmetic, self.mean.entries[:, 0], self.s.entries)

    @cached_property
    def eigenspaces(self) -> list[tuple[Scalar, Matrix]]:
        """Each eigenvalue of C, with a basis of its eigenspace that nothing has made orthogonal."""
        operator, kernel = self._held_covariance.lower_index(self.form), self.c.kernel
        spaces = [
            (normal_form(value), Matrix(each(normal_form, operator.eigenvectors([place]))))
            for place, (value, _) in enumerate(operator.spectrum)
        ]
        return [*spaces, (ZERO, kernel)] if kernel.width else spaces

    @property
    def eigenvectors(self) -> list[Axis]:
        return [Axis(value, vector) for value, space in self.eigenspaces for vector in space.columns]

    @cached_property
    def has_eigenbasis(self) -> bool:
        return self.c.rank == (self.c @ self.s).rank

    # The solver's answer. A check uses it only together with its certificate.

    @cached_property
    def _solution(self) -> Solution:
        return Solution(solve(self._held_covariance, self.form), self.arithmetic)

    @cached_property
    def eigenvalues(self) -> list[Scalar]:
        return [*map(normal_form, self._solution.eigenvalues)]

    @cached_property
    def axes(self) -> list[Axis]:
        solution, every = self._solution, np.arange(self.n)
        vectors = Matrix(each(normal_form, solution.directions(every)))
        return [*map(Axis, self.eigenvalues, vectors.columns, solution.kinds(every))]

    @cached_property
    def certificate(self) -> Certificate:
        return self.certify(self.axes)

    def certify(self, axes: Sequence[Axis]) -> Certificate:
        """Whether these are all the axes of PCA, by the definition."""
        claimed = [(value, kind, vector.entries[:, 0]) for value, vector, kind in axes]
        return self.arithmetic.certify(self.s.entries, self.g.entries, self.signature, claimed)

    @cached_property
    def moments(self) -> Matrix:
        """GSG, so that the scores ⟨u, x⟩ and ⟨v, x⟩ have covariance uᴴ GSG v."""
        return self.g @ self.c

    @cached_property
    def variances(self) -> list[Scalar]:
        """For each space and time axis, E|⟨v, x⟩|²/|⟨v, v⟩|: the variance of its score at unit length."""
        return [self._variance(axis) for axis in self.axes if axis.kind != "kernel"]

    def _variance(self, axis: Axis) -> Scalar:
        value, v, kind = axis
        top, bottom = pair(v, self.moments, v), pair(v, self.g, v)
        # One product can confirm a quotient, at far less cost than a division.
        return (value if equal(top, bottom * value) else top / bottom) * SIGNS[kind]


def _is_complex(s: Matrix, form: HeldForm) -> bool:
    return not all(map(is_real, [*s.entries.flat, *form.entries.flat]))


def basis_of(axes: Sequence[Axis]) -> Matrix:
    return beside(*(axis.vector for axis in axes))


def skew_pair(axes: Sequence[Axis], form: Matrix, *, ties: bool = True) -> dict[str, Any]:
    """Two of the vectors that are not orthogonal for `form`, as a witness. It is empty if there are none."""
    lowered = [(axis, (form @ axis.vector).H) for axis in axes]
    for (u, row), (v, _) in combinations(lowered, 2):
        inner, gap = (row @ v.vector)[0, 0], u.eigenvalue - v.eigenvalue
        if not gap and not ties:
            continue
        # Two roots of one polynomial do not know that they differ, until they are multiplied by their gap.
        if not is_zero(inner * gap if gap else inner):
            return {"u": u.vector, "v": v.vector, "their product": inner}
    return {}
