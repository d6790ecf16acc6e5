"""Every flag in the data's span is the PCA flag of some inner product.

A flag is a chain of subspaces, each inside the next: here the spans of the first 1, 2, 3, … directions.
"""

from __future__ import annotations  # so that `help` shows the short names of the types

from typing import Any

import numpy as np

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array, first_true
from pcatheory._support.entries import name_column
from pcatheory._support.errors import PCAError
from pcatheory.core.inputs.covariance import Data, read_covariance
from pcatheory.core.inputs.points import read_points
from pcatheory.core.layer import Layer
from pcatheory.core.linear import adjoint, bracket
from pcatheory.core.tensors import Form, Vector
from pcatheory.metric.layers import in_layer_of_input
from pcatheory.metric.span import Span, span_of


def steer(data: Data, directions: ArrayLike) -> Form:
    """An inner product whose first j principal axes span the first j `directions`, for every j.

    Under S⁻¹ all the eigenvalues are 1. Make the m directions orthogonal for it, and weigh them more:
    their eigenvalues become m + 1, …, 2, and the rest of the data's span ties at 1.

    Parameters
    ----------
    data
        A table with one sample in each row, a `Covariance`, or `Moments`.
    directions
        One direction, or a table with one in each row. The first becomes the first axis. Each later one is
        moved along those before it, so that the scores are uncorrelated.

    Returns
    -------
    Form
        The inner product. It is exact if no entry is a float, or if one has a symbol.

    Raises
    ------
    PCAError
        If a direction is 0, is a combination of those before it, or is outside the data's span.

    Examples
    --------
    >>> from pcatheory import Covariance
    >>> steer(Covariance([[4, 0], [0, 1]]), [[1, 1]])
    Form([[3/10, 1/5], [1/5, 9/5]])
    """
    if isinstance(directions, list | tuple):
        directions = [row.matrix if isinstance(row, Vector) else row for row in directions]
    return in_layer_of_input(_answer, data, directions, "the directions")


def _answer(data: Any, directions: Any, layer: Layer, tolerance: float) -> Form:
    covariance, columns = read_covariance(data, layer)
    given, _ = read_points(directions, len(covariance.mean), columns, layer, "the directions")
    vectors = layer.read(given).T
    span = span_of(covariance, layer, tolerance)
    _require_in_span(vectors, span, columns)
    return span.form(_extended(_favoring(vectors, span), span))


def _favoring(vectors: Array, span: Span) -> Array:
    """On U, the form S⁻¹ + Σ (m − j) f̄ⱼfⱼ/fⱼ(vⱼ), where fⱼ = vⱼᴴS⁻¹, and the vⱼ come from Gram–Schmidt."""
    layer, count = span.layer, vectors.shape[1]
    given = span.dual @ (vectors / span.scales(vectors))
    axes, coaxes = given[:, :0], given.T[:0]  # none so far
    form = span.inverse
    for j in range(count):
        axis = given[:, [j]]
        for _ in range(2):  # the second pass takes out what rounding left
            axis = axis - axes @ (coaxes @ axis)
        square = layer.real(span.gram(axis))
        square_before = abs(span.gram(given[:, [j]])) if span.tolerance else 0
        if span.is_negligible(square, square_before).all():
            fault = "is a combination of those before it" if j and np.any(given[:, j]) else "is 0"
            raise PCAError(
                f"{_name(vectors, j, span)} {fault}, so it cannot be an axis of its own. Leave it out."
            )
        covector = adjoint(span.inverse @ axis, layer)
        axes = np.hstack([axes, axis])
        coaxes = np.vstack([coaxes, covector * (1 / square)])
        form = form + adjoint(covector, layer) * coaxes[j] * (count - j)
    return form


def _extended(form: Array, span: Span) -> Array:
    """From U to all of V. Any inner product on a complement will do, since no data lie there."""
    inside = adjoint(span.dual, span.layer) @ form @ span.dual
    if span.rank == len(inside):
        return np.asarray(inside)
    outside = np.eye(len(inside), dtype=span.weights.dtype) - span.basis @ span.dual
    return np.asarray(inside + span.weights[:, None] * outside)


def _require_in_span(vectors: Array, span: Span, columns: tuple[str, ...]) -> None:
    outside = first_true(~span.contains(vectors))
    if not outside:
        return
    [j] = outside
    if moved := first_true(span.moves_constant(vectors)[:, j]):
        detail = f"it moves {name_column(columns, moved[0])}, which is constant"
    else:
        detail = f"the centered rows span only {span.rank} of {len(vectors)} dimensions"
    raise PCAError(
        f"{_name(vectors, j, span)} is outside the data's span: {detail}. No form can put it first, "
        "because an axis with variance is v = SGv/λ, which lies in the range of S whatever G is. "
        "Choose a combination of differences between rows."
    )


def _name(vectors: Array, j: int, span: Span) -> str:
    return f"direction {j} (counting from 0), {bracket(vectors[:, j], span.layer)},"
