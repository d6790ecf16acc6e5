"""Not every basis is a PCA basis: under any form, the scores are uncorrelated."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.inputs.covariance import read_covariance
from pcatheory.core.layer import Layer
from pcatheory.core.linear import adjoint
from pcatheory.core.tensors import Form
from pcatheory.metric.layers import in_own_arithmetic
from pcatheory.metric.span import Span, span_of

_STRAY = " A leading axis moves a constant coordinate. If that is only rounding, set the entry to 0."


@dataclass(frozen=True, repr=False)
class Attainability:
    """Truthy if the basis is attainable, and then `form` gives it. `summary` says why or why not.

    Otherwise `correlated` names two scores that are, counting from 0. It is None if none are, and the only
    fault is that a constant score comes before one that varies.
    """

    summary: str
    form: Form | None = None
    correlated: tuple[int, int] | None = None

    def __bool__(self) -> bool:
        return self.form is not None

    def __repr__(self) -> str:
        return self.summary


def is_attainable(data: Any, basis: Any) -> Attainability:
    """Whether some inner product has the columns of `basis`, in order and up to scale, as its principal axes.

    One does iff the scores B⁻¹x are uncorrelated, and those without variance come last.

    >>> from pcatheory import Covariance
    >>> is_attainable(Covariance([[4, 0], [0, 1]]), [[1, 4], [1, -1]]).form
    Form([[3/10, 1/5], [1/5, 9/5]])
    >>> is_attainable(Covariance([[1, 0], [0, 1]]), [[1, 1], [0, 1]]).correlated
    (0, 1)
    """
    return in_own_arithmetic(_answer, data, basis, "the basis")


def _answer(data: Any, basis: Any, arithmetic: Layer, tolerance: float) -> Attainability:
    covariance, columns = read_covariance(data, arithmetic)
    vectors = arithmetic.read(_read_basis(basis, len(covariance.mean), columns))
    span = span_of(covariance, arithmetic, tolerance)
    sizes = span.sizes(vectors)
    if (dual := arithmetic.inverse(vectors / sizes)) is None:
        raise PCAError("the basis is singular: its columns are linearly dependent.")
    verdict = _uncorrelated(vectors / sizes, dual, span)
    return _correlated(vectors / sizes, dual, sizes, span) if verdict is None else verdict


def _read_basis(basis: Any, size: int, columns: tuple[str, ...]) -> Entries:
    if hasattr(basis, "iloc") and sorted(names := [*map(str, basis.index)]) == sorted(set(columns)):
        basis = basis.iloc[[*map(names.index, columns)]]  # its rows are the coordinates
    grid = Entries.of(basis, "the basis")
    if grid.values.shape != (size, size):
        raise PCAError(
            f"the basis must hold {size} vectors of {size} entries, not have shape {grid.values.shape}. "
            "To ask only for the leading directions, use steer."
        )
    return grid


def _uncorrelated(vectors: Array, dual: Array, span: Span) -> Attainability | None:
    """The verdict if the scores are uncorrelated: if r of the columns span U, and are orthogonal for S⁻¹."""
    arithmetic, inside = span.arithmetic, np.flatnonzero(span.holds(vectors))
    gram = span.gram(span.dual @ vectors[:, inside])
    precisions = arithmetic.real(gram.diagonal())
    are_orthogonal = span.is_noise(_squared(gram, span), np.outer(precisions, precisions))
    if len(inside) < span.rank or not (are_orthogonal | np.eye(len(gram), dtype=bool)).all():
        return None
    for place in np.setdiff1d(np.arange(span.rank), inside)[:1]:
        return Attainability(
            f"Not attainable: score {place} (counting from 0) is constant, and under every inner product "
            "the axes without variance come last. Move those columns to the end."
        )
    # G = B⁻ᴴ diag(λ/d) B⁻¹ for λ = r, …, 1. Where the variance d is 0, any positive entry will do.
    entries = span.squares(vectors)
    entries[: span.rank] = precisions * np.arange(span.rank, 0, -1).astype(entries.dtype)
    within = f", to within {span.tolerance:.0e}" if span.tolerance else ""
    return Attainability(
        f"Attainable: the scores are uncorrelated{within}.{_caveat(span)}",
        form=span.form(adjoint(dual, arithmetic) * entries @ dual),
    )


def _correlated(vectors: Array, dual: Array, sizes: Array, span: Span) -> Attainability:
    """The two scores that are the most strongly correlated. The user's columns were `sizes` times as long."""
    arithmetic, scores = span.arithmetic, dual @ span.basis
    covariances = scores @ arithmetic.inverse(span.inverse) @ adjoint(scores, arithmetic)
    variances = arithmetic.real(covariances.diagonal())
    if span.tolerance:  # a score that is constant but for rounding could seem correlated with anything
        squares = span.squares(vectors)
        variances = variances + span.tolerance**2 * (variances @ squares) / squares
    varying = np.flatnonzero(~arithmetic.negligible(variances, 0))
    first, second = varying[np.array(np.triu_indices(len(varying), 1))]
    strengths = _squared(covariances[first, second], span) / (variances[first] * variances[second])
    [best] = arithmetic.largest(strengths[:, None])
    i, j = int(first[best]), int(second[best])
    with np.errstate(over="ignore"):
        covariance = covariances[i, j] / sizes[i] / sizes[j]
    return Attainability(
        f"Not attainable: scores {i} and {j} (counting from 0) have covariance "
        f"{arithmetic.text(covariance)}, and under every form the scores are uncorrelated."
        + _caveat(span)
        + _STRAY * bool(span.tolerance and span.strays(vectors[:, : span.rank]).any()),
        correlated=(i, j),
    )


def _squared(scalars: Array, span: Span) -> Array:
    return span.arithmetic.real(scalars * span.arithmetic.conjugate(scalars))


def _caveat(span: Span) -> str:
    return "" if span.tolerance else span.arithmetic.caveat
