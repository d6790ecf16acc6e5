"""Step 3 for the first few eigenspaces of C = SG, when the form is semidefinite.

With G = WᴴW and S = LLᴴ, C has the non-zero eigenvalues of two Hermitian operators: WSWᴴ, which has a row for
each coordinate, and LᴴGL, which has one for each sample. Lanczos's method works on the smaller.
"""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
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
from pcatheory.numeric.passes.threads import sharing_a_pool
from pcatheory.numeric.spectrum import FactoredOperator, relative_errors


class Side(NamedTuple):
    """The Hermitian operator u ↦ lower(lift(u)), and its `matrix` if that has been formed.

    C is v ↦ lift(lower(v)), so `lift` takes an eigenvector to an axis.
    """

    size: int
    lift: Callable[[Array], Array]
    lower: Callable[[Array], Array]
    matrix: Array | None = None
    makes_passes: bool = False  # over a table, on threads of our own

    def times(self, vectors: Array) -> Array:
        return self.lower(self.lift(vectors)) if self.matrix is None else np.asarray(self.matrix @ vectors)


def on_coordinates(covariance: FactoredCovariance, form: HeldForm) -> Side:
    w = factor_of(form)
    return Side(len(w.signs), lambda u: covariance.times(w.adjoint_times(u)), w.__matmul__)


def on_samples(factor: Any, form: HeldForm, matrix: Array | None = None) -> Side:
    return Side(len(factor.roots), factor.__matmul__, lambda v: factor.adjoint_times(form @ v), matrix)


@np.errstate(all="ignore")  # whatever overflows fails the checks
def leading_eigenspaces(
    covariance: FactoredCovariance, form: HeldForm, side: Side, count: int, width: int, budget: float
) -> FactoredOperator | None:
    """At least the first `count` axes, as accurately as the full route finds them, or else None.

    Of the other eigenvalues only the sum is known, from the trace. They end the spectrum as one block at
    their mean, which has no eigenvectors.
    """
    if not budget or count + 1 >= side.size or not (trace := _trace(covariance, form)):
        return None
    require_room(len(covariance.mean), count, "the axes", covariance.mean.itemsize)
    floor = _least_eigenvalue(covariance, form, side) / trace
    lanczos = Lanczos(lambda u: side.times(u) / trace, side.size, budget, floor)
    try:
        with sharing_a_pool() if side.makes_passes else nullcontext():
            shares, vectors = lanczos.leading(count, width)
            values = shares * trace
            axes = _unit_axes(side, values, vectors, form)
    except NotFoundError:
        return None
    if axes is None or not _are_well_measured(axes, values, covariance, form):
        return None

    found = Eigenpairs(values[::-1], np.eye(len(values))[:, ::-1])
    operator = FactoredOperator.of(
        axes * np.sqrt(values), form, covariance.errors, covariance.precision, found
    )
    others = form.signature.space - len(values)
    mean = np.clip((trace - values.sum()) / others, 0, operator.spectrum[0][0])
    return replace(operator, spectrum=[*operator.spectrum, (mean, others)])


def _trace(covariance: FactoredCovariance, form: HeldForm) -> float | None:
    """Of C: the sum of all the eigenvalues. None if it is 0, or is not known to nearly all its digits."""
    terms = form.entries * (covariance.diagonal if form.is_diagonal else covariance.matrix.T)
    trace = float(terms.sum().real)
    terms_cancel = lengths(terms.ravel() / trace) > tolerances.HARMLESS_MISMATCH
    return trace if tolerances.is_safe(trace) and not terms_cancel else None


def _least_eigenvalue(covariance: FactoredCovariance, form: HeldForm, side: Side) -> float:
    """A smaller one would fail the checks below, so the search need not go on to find it."""
    scale = factor_of(form).scale
    variances = (scale * covariance.deviations) ** 2
    if side.matrix is not None:
        return float(tolerances.solver_error(covariance.epsilon) / tolerances.ORTHOGONAL * variances.max())
    if covariance.known_matrix is not None:
        return float(tolerances.WELL_CONDITIONED * variances[variances > 0].min())
    return float(((scale * covariance.errors.noise) ** 2).sum())


def _unit_axes(side: Side, values: Array, vectors: Array, form: HeldForm) -> Array | None:
    """The axes of these eigenpairs. None unless their residuals, which were only estimated, are truly small.

    Lifting magnifies what a vector has of the earlier ones. That part does not count, since Gram–Schmidt,
    which is done here by a Cholesky factor, removes it.
    """
    axes = side.lift(vectors) / values
    residuals = side.lower(axes) - vectors
    residuals -= vectors @ np.triu(vectors.conj().T @ residuals, 1)
    axes = axes / np.sqrt(form.norms(axes))
    gram = form.gram(axes, axes)
    are_independent = (abs(gram).sum(axis=0) < 1.5).all()
    if not (are_independent and (lengths(residuals) < tolerances.ORTHOGONAL).all()):
        return None
    return np.asarray(axes @ np.linalg.inv(np.linalg.cholesky(gram)).conj().T)


def _are_well_measured(axes: Array, values: Array, covariance: FactoredCovariance, form: HeldForm) -> bool:
    """Residuals show that the products are right. They do not show that S is, along these axes."""
    errors = covariance.errors
    conditions = lengths(abs(form @ axes) * errors.deviations[:, None]) ** 2 / values
    if covariance.known_matrix is not None and conditions.max() * tolerances.WELL_CONDITIONED > 1:
        return False
    return bool(relative_errors(axes, values, form, errors).max() < tolerances.possible_tie(errors.epsilon))
