"""Step 3 for the first few eigenspaces of C = SG, when the form is semidefinite.

With G = WᴴW and S = LLᴴ, C has the non-zero eigenvalues of two Hermitian operators: WSWᴴ, which has a row for
each coordinate, and LᴴGL, which has one for each sample. Lanczos's method works on the smaller.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.memory import require_room
from pcatheory.core.held import HeldForm
from pcatheory.numeric import tolerances
from pcatheory.numeric.accuracy.equilibration import lengths
from pcatheory.numeric.accuracy.graded import Eigenpairs
from pcatheory.numeric.covariance_factor import FactoredCovariance
from pcatheory.numeric.forms import factor_of
from pcatheory.numeric.leading.lanczos import Lanczos, NotFoundError
from pcatheory.numeric.spectrum import FactoredOperator, relative_errors


class Side(NamedTuple):
    """The Hermitian operator u ↦ lower(lift(u)), and its `matrix` if that has been formed.

    C is v ↦ lift(lower(v)), so `lift` takes an eigenvector to an axis.
    """

    size: int
    lift: Callable[[Array], Array]
    lower: Callable[[Array], Array]
    matrix: Array | None = None

    def times(self, vectors: Array) -> Array:
        return self.lower(self.lift(vectors)) if self.matrix is None else np.asarray(self.matrix @ vectors)


def on_coordinates(covariance: FactoredCovariance, form: HeldForm) -> Side:
    w = factor_of(form)
    return Side(len(w.signs), lambda u: covariance.times(w.adjoint_times(u)), w.__matmul__)


def on_samples(factor: Any, form: HeldForm, matrix: Array | None = None) -> Side:
    return Side(len(factor.roots), factor.__matmul__, lambda v: factor.adjoint_times(form @ v), matrix)


@dataclass(frozen=True, eq=False, kw_only=True)
class LeadingCovariance(FactoredCovariance):
    """A mean and the variances, and the `operator` for one form. It is all that `solve` needs."""

    operator: FactoredOperator

    def lower_index(self, form: HeldForm) -> FactoredOperator:
        assert form is self.operator.form
        return self.operator


def leading_eigenspaces(
    covariance: FactoredCovariance, form: HeldForm, side: Side, count: int, width: int, budget: float
) -> FactoredOperator:
    """At least the first `count` axes, as accurately as the full route finds them, or else `NotFoundError`.

    Of the other eigenvalues only the sum is known, from the trace. They end the spectrum as one block at
    their mean, which has no eigenvectors.
    """
    errors, trace = covariance.errors, _trace(covariance, form)
    require_room(len(covariance.mean), count, "the axes", covariance.mean.itemsize)
    floor = ((factor_of(form).scale * errors.noise) ** 2).sum() / trace
    values, vectors = Lanczos(lambda u: side.times(u) / trace, side.size, budget, floor).leading(count, width)

    # The method only estimates its residuals. These are computed afresh.
    values = values * trace
    axes = side.lift(vectors) / values
    residuals = side.lower(axes) - vectors
    residuals -= vectors @ np.triu(vectors.conj().T @ residuals, 1)  # Gram–Schmidt removes this part next
    if not (lengths(residuals) < tolerances.ORTHOGONAL).all():
        raise NotFoundError
    axes = axes / np.sqrt(form.norms(axes))
    axes = axes @ np.linalg.inv(np.linalg.cholesky(form.gram(axes, axes))).conj().T

    # They show that the products are right, but not that S was measured well enough.
    magnified = lengths(abs(form @ axes) * errors.deviations[:, None]) ** 2 / values
    is_too_coarse = covariance.known_matrix is not None and magnified.max() * tolerances.WELL_CONDITIONED > 1
    if is_too_coarse or relative_errors(axes, values, form, errors).max() > tolerances.possible_tie(
        errors.epsilon
    ):
        raise NotFoundError

    found = Eigenpairs(values[::-1], np.eye(len(values))[:, ::-1])
    operator = FactoredOperator.of(axes * np.sqrt(values), form, errors, covariance.precision, found)
    others = form.signature.space - len(values)
    mean = np.clip((trace - values.sum()) / others, 0, operator.spectrum[0][0])
    return replace(operator, spectrum=[*operator.spectrum, (mean, others)])


@np.errstate(all="ignore")
def _trace(covariance: FactoredCovariance, form: HeldForm) -> float:
    """Of C: the sum of all the eigenvalues."""
    terms = form.entries * (covariance.diagonal if form.is_diagonal else covariance.matrix.T)
    trace = float(terms.sum().real)
    terms_cancel = lengths(terms.ravel() / trace) > tolerances.HARMLESS_MISMATCH
    if terms_cancel or not tolerances.is_safe(trace):
        raise NotFoundError
    return trace
