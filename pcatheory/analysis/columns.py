"""Which columns an axis stands for."""

from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame, require_frame
from pcatheory.core.layer import Layer
from pcatheory.core.linear import adjoint


def correlations(frame: Frame) -> Any:
    """The correlation of each column with each score.

    It depends on no unit, so it means the same under every form. Its square is the part of the column's
    variance that the axis explains. A constant column or score has no correlation, and gets 0. For complex
    data it is E[x z̄]/(σ(x) σ(z)), as in `numpy.corrcoef`.

    It comes from the frame's own S. With `center=False` that is taken about 0, and so these are cosines,
    which may be far from the usual correlations.

    Parameters
    ----------
    frame
        The result of `pca`, or the part of it that was kept.

    Returns
    -------
    array or matrix
        One row for each column of the data, and one column for each axis.

    Examples
    --------
    >>> from pcatheory import Covariance, exact
    >>> correlations(exact.pca(Covariance([[25, 7], [7, 25]]))).tolist()
    [[4/5, 3/5], [4/5, -3/5]]
    """
    require_frame(frame)
    return frame._show(own_correlations(frame))


def own_correlations(frame: Frame) -> Array:
    """In the solution's own scalars."""
    solution = frame._solution
    layer, covariance = solution.layer, solution.covariance
    diagonal, variances = layer.real(covariance.diagonal), solution.variances(frame._kept)
    count = np.count_nonzero(solution.signs[frame._kept])
    # With the score on a space or time axis v, x has the covariance S G v/⟨v, v⟩ = |λ| v.
    found = frame._own_axes[:, :count] * (variances[:count] * _over_deviation(variances[:count], layer))
    if count < len(frame._kept):  # the kernel's scores do not come from the form
        coaxes = solution._kernel_coaxes
        sizes = layer.real(layer.conjugate(coaxes) * coaxes) @ diagonal  # of the terms that a score adds up
        covariances = covariance.matrix @ adjoint(coaxes, layer)
        found = np.hstack([found, covariances * _over_deviation(variances[count:], layer, sizes)])
    return np.asarray(found * _over_deviation(diagonal, layer)[:, None])


def _over_deviation(variances: Array, layer: Layer, scale: Any = 0) -> Array:
    """1/σ, or 0 where the variance is negligible beside the scale."""
    inverses, varies = layer.zeros(len(variances)), ~layer.negligible(variances, scale)
    inverses[varies] = layer.inverse_sqrt(variances[varies])
    return inverses


def contributions(frame: Frame) -> Any:
    """Each column's part of each axis. The parts of one axis sum to 1.

    Under a diagonal form, ⟨v, v⟩ = Σ Gᵢᵢ|vᵢ|², and the parts are these terms: the squared loadings.

    Parameters
    ----------
    frame
        The result of `pca`, or the part of it that was kept.

    Returns
    -------
    array or matrix
        One row for each column of the data, and one column for each axis. FactoMineR gives 100 times these.

    Raises
    ------
    PCAError
        If the form is not diagonal, or has both space and time. A length then has no such parts.

    Examples
    --------
    >>> from pcatheory import Covariance, exact
    >>> contributions(exact.pca(Covariance([[5, 2], [2, 2]]))).tolist()
    [[4/5, 1/5], [1/5, 4/5]]
    """
    require_frame(frame)
    solution, axes = frame._solution, frame._own_axes
    advice = "Use `correlations`, which have a meaning under every form."
    if not solution.form.is_diagonal:
        raise PCAError(
            "the form is not diagonal, so an axis's squared length has terms that belong to two columns at "
            f"once, and no column has a part of its own. {advice}"
        )
    if solution.form.is_indefinite:
        raise PCAError(
            f"the form has signature {tuple(frame.signature)}, so the columns' terms in ⟨v, v⟩ have both "
            f"signs, and are not parts of a whole. {advice}"
        )
    # This also serves a kernel axis, which has no length, and is one column alone.
    return frame._show(solution.layer.real(axes * solution.coaxes(frame._kept, axes).T))
