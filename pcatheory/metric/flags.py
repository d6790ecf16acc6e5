"""Every flag in the data's span is the PCA flag of some inner product."""

from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import name_column
from pcatheory._support.errors import PCAError
from pcatheory.core.inputs.covariance import read_covariance
from pcatheory.core.inputs.points import read_points
from pcatheory.core.layer import Layer
from pcatheory.core.linear import adjoint, bracket
from pcatheory.core.tensors import Form, Vector
from pcatheory.metric.layers import in_own_arithmetic
from pcatheory.metric.span import Span, span_of


def steer(data: Any, directions: Any) -> Form:
    """An inner product whose first j principal axes span the first j `directions`, one a row, for every j.

    Under S⁻¹ all the eigenvalues are 1. Make the m directions orthogonal for it, and weigh them more:
    their eigenvalues become m + 1, …, 2. Exact input gives an exact form.

    >>> from pcatheory import Covariance
    >>> steer(Covariance([[4, 0], [0, 1]]), [[1, 1]])
    Form([[3/10, 1/5], [1/5, 9/5]])
    """
    if isinstance(directions, list | tuple):
        directions = [row.matrix if isinstance(row, Vector) else row for row in directions]
    return in_own_arithmetic(_answer, data, directions, "the directions")


def _answer(data: Any, directions: Any, arithmetic: Layer, tolerance: float) -> Form:
    covariance, columns = read_covariance(data, arithmetic)
    grid, _ = read_points(directions, len(covariance.mean), columns, arithmetic, "the directions")
    vectors = arithmetic.read(grid).T
    span = span_of(covariance, arithmetic, tolerance)
    _require_in_span(vectors, span, columns)
    return span.form(_extended(_favoring(vectors, span), span))


def _favoring(vectors: Array, span: Span) -> Array:
    """On U, the form S⁻¹ + Σ (m − j) f̄ⱼfⱼ/fⱼ(vⱼ), where fⱼ = vⱼᴴS⁻¹, and the vⱼ come from Gram–Schmidt."""
    arithmetic, count = span.arithmetic, vectors.shape[1]
    given = span.dual @ (vectors / span.sizes(vectors))
    axes, coaxes, form = given[:, :0], given.T[:0], span.inverse
    for j in range(count):
        axis = given[:, [j]]
        for _ in range(2):  # the second pass takes out what rounding left
            axis = axis - axes @ (coaxes @ axis)
        square = arithmetic.real(span.gram(axis))
        if span.is_noise(square, abs(span.gram(given[:, [j]])) if span.tolerance else 0).all():
            fault = "is a combination of those before it" if j and np.any(given[:, j]) else "is 0"
            raise PCAError(
                f"{_name(vectors, j, span)} {fault}, so it cannot be an axis of its own. Leave it out."
            )
        covector = adjoint(span.inverse @ axis, arithmetic)
        axes, coaxes = np.hstack([axes, axis]), np.vstack([coaxes, covector * (1 / square)])
        form = form + adjoint(covector, arithmetic) * coaxes[j] * (count - j)
    return form


def _extended(form: Array, span: Span) -> Array:
    """From U to all of V. Any inner product on a complement will do, since no data lie there."""
    inside = adjoint(span.dual, span.arithmetic) @ form @ span.dual
    if span.rank == len(inside):
        return np.asarray(inside)
    outside = np.eye(len(inside), dtype=span.weights.dtype) - span.basis @ span.dual
    return np.asarray(inside + span.weights[:, None] * outside)


def _require_in_span(vectors: Array, span: Span, columns: tuple[str, ...]) -> None:
    for j in np.flatnonzero(~span.holds(vectors))[:1]:
        moved = np.flatnonzero(span.strays(vectors)[:, j])
        detail = (
            f"it moves {name_column(columns, int(moved[0]))}, which is constant"
            if len(moved)
            else f"the centered rows span only {span.rank} of {len(vectors)} dimensions"
        )
        raise PCAError(
            f"{_name(vectors, j, span)} is outside the data's span: {detail}. No form can put it first, "
            "because an axis with variance is v = SGv/λ, which lies in the range of S whatever G is. "
            "Choose a combination of differences between rows."
        )


def _name(vectors: Array, j: Any, span: Span) -> str:
    return f"direction {j} (counting from 0), {bracket(vectors[:, j], span.arithmetic)},"
