"""Not every basis is a PCA basis: under any form, the scores are uncorrelated."""

from __future__ import annotations  # so that `help` shows the short names of the types

from dataclasses import dataclass
from typing import Any

import numpy as np

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array, first_true
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.inputs.covariance import Data, read_covariance
from pcatheory.core.layer import Layer
from pcatheory.core.linear import adjoint
from pcatheory.core.tensors import Form
from pcatheory.metric.layers import in_layer_of_input
from pcatheory.metric.span import Span, span_of


@dataclass(frozen=True, repr=False)
class Attainability:
    """The answer of `is_attainable`. It is true in an `if` when the basis is attainable.

    Attributes
    ----------
    summary
        A sentence that says why the basis is attainable, or why it is not.
    form
        An inner product that has the basis as its principal axes, or None if there is none. For data of
        rank r it gives the eigenvalues r, …, 1. The axes of eigenvalue 0 tie, so `pca` may return another
        basis for those.
    correlated
        The two most strongly correlated scores, counting from 0. It is None if no two are correlated. Then
        the basis is attainable, or its only fault is that a constant score comes before one that varies.

    Examples
    --------
    >>> from pcatheory import Covariance
    >>> answer = is_attainable(Covariance([[1, 0], [0, 1]]), [[1, 1], [0, 1]])
    >>> bool(answer), answer.form, answer.correlated
    (False, None, (0, 1))
    """

    summary: str
    form: Form | None = None
    correlated: tuple[int, int] | None = None

    def __bool__(self) -> bool:
        return self.form is not None

    def __repr__(self) -> str:
        return self.summary


def is_attainable(data: Data, basis: ArrayLike) -> Attainability:
    """Whether some inner product has the columns of `basis`, in order and up to scale, as its principal axes.

    One does if and only if the scores B⁻¹x are uncorrelated, and those without variance come last.

    The answer is exact if no entry is a float, or if one has a symbol. In floats, a correlation below 1e-8
    counts as 0, or below about 1e-5 for float32.

    Parameters
    ----------
    data
        A table with one sample in each row, a `Covariance`, or `Moments`.
    basis
        The square matrix B, with one proposed axis in each column. If it is a pandas data frame whose rows
        are named for the data's columns, they are matched by name.

    Returns
    -------
    Attainability
        The verdict, with such an inner product or with the reason that there is none.

    Raises
    ------
    PCAError
        If the columns are not a basis, or if floats cannot tell what the data span.

    Examples
    --------
    >>> from pcatheory import Covariance
    >>> is_attainable(Covariance([[4, 0], [0, 1]]), [[1, 4], [1, -1]]).form
    Form([[3/10, 1/5], [1/5, 9/5]])
    >>> is_attainable(Covariance([[1, 0], [0, 1]]), [[1, 1], [0, 1]]).correlated
    (0, 1)
    """
    return in_layer_of_input(_answer, data, basis, "the basis")


def _answer(data: Any, basis: Any, layer: Layer, tolerance: float) -> Attainability:
    covariance, columns = read_covariance(data, layer)
    vectors = layer.read(_read_basis(basis, len(covariance.mean), columns))
    span = span_of(covariance, layer, tolerance)
    scales = span.scales(vectors)
    vectors = vectors / scales
    dual = layer.inverse(vectors)
    if dual is None:
        raise PCAError("the basis is singular: its columns are linearly dependent.")
    verdict = _uncorrelated(vectors, dual, span)
    if verdict is None:
        return _correlated(vectors, dual, scales, span)
    return verdict


def _read_basis(basis: Any, size: int, columns: tuple[str, ...]) -> Entries:
    if hasattr(basis, "iloc"):  # a data frame, whose rows are the coordinates
        names = [str(name) for name in basis.index]
        if sorted(names) == sorted(set(columns)):
            basis = basis.iloc[[names.index(column) for column in columns]]
    given = Entries.of(basis, "the basis")
    if given.values.shape != (size, size):
        raise PCAError(
            f"the basis must hold {size} vectors of {size} entries, not have shape {given.values.shape}. "
            "To ask only for the leading directions, use steer."
        )
    return given


def _uncorrelated(vectors: Array, dual: Array, span: Span) -> Attainability | None:
    """The verdict if the scores are uncorrelated: if r of the columns span U, and are orthogonal for S⁻¹."""
    layer = span.layer
    is_inside = span.contains(vectors)
    inside = np.flatnonzero(is_inside)
    gram = span.gram(span.dual @ vectors[:, inside])
    precisions = layer.real(gram.diagonal())
    are_orthogonal = span.is_negligible(_abs_squared(gram, span), np.outer(precisions, precisions))
    if len(inside) < span.rank or not (are_orthogonal | np.eye(len(gram), dtype=bool)).all():
        return None
    if constant := first_true(~is_inside[: span.rank]):
        return Attainability(
            f"Not attainable: score {constant[0]} (counting from 0) is constant, and under every inner "
            "product the axes without variance come last. Move those columns to the end."
        )
    # G = B⁻ᴴ diag(λ/d) B⁻¹ for λ = r, …, 1. Where the variance d is 0, any positive entry will do.
    entries = span.squared_lengths(vectors)
    entries[: span.rank] = precisions * np.arange(span.rank, 0, -1).astype(entries.dtype)
    within = f", to within {span.tolerance:.0e}" if span.tolerance else ""
    return Attainability(
        f"Attainable: the scores are uncorrelated{within}.{_caveat(span)}",
        form=span.form(adjoint(dual, layer) * entries @ dual),
    )


def _correlated(vectors: Array, dual: Array, scales: Array, span: Span) -> Attainability:
    """The two scores that are the most strongly correlated. The user's columns are `scales` times these."""
    layer = span.layer
    scores = dual @ span.basis
    covariances = scores @ layer.inverse(span.inverse) @ adjoint(scores, layer)
    variances = layer.real(covariances.diagonal())
    if span.tolerance:  # a score that is constant but for rounding could seem correlated with anything
        squares = span.squared_lengths(vectors)
        variances = variances + span.tolerance**2 * (variances @ squares) / squares
    varying = np.flatnonzero(~layer.negligible(variances, 0))
    first, second = varying[np.array(np.triu_indices(len(varying), 1))]
    strengths = _abs_squared(covariances[first, second], span) / (variances[first] * variances[second])
    [best] = layer.largest(strengths[:, None])
    i, j = int(first[best]), int(second[best])
    with np.errstate(over="ignore"):
        covariance = covariances[i, j] / scales[i] / scales[j]
    summary = (
        f"Not attainable: scores {i} and {j} (counting from 0) have covariance {layer.text(covariance)}, "
        f"and under every form the scores are uncorrelated.{_caveat(span)}"
    )
    if span.tolerance and span.moves_constant(vectors[:, : span.rank]).any():
        summary += (
            " A leading axis moves a constant coordinate. If that is only rounding, set the entry to 0."
        )
    return Attainability(summary, correlated=(i, j))


def _abs_squared(scalars: Array, span: Span) -> Array:
    return span.layer.real(scalars * span.layer.conjugate(scalars))


def _caveat(span: Span) -> str:
    return "" if span.tolerance else span.layer.caveat
