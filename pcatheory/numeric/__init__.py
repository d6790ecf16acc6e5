"""PCA in floating point, for real data. Results are numpy arrays."""

from dataclasses import replace
from typing import Any, TypeVar, cast

from pcatheory.core import indices
from pcatheory.core.algorithm import solve
from pcatheory.core.frame import Frame
from pcatheory.core.inputs.forms import read_form
from pcatheory.core.inputs.problem import read_problem
from pcatheory.core.tensors import Covariance, Quotient, Signature, Tensor
from pcatheory.numeric.covariance_factor import FactoredCovariance
from pcatheory.numeric.extra_digits import Rounding, with_enough_digits
from pcatheory.numeric.frame import NumericFrame
from pcatheory.numeric.layer import FLOATS, Numeric
from pcatheory.numeric.streaming.chunks import moments_if_large
from pcatheory.numeric.streaming.moments import Moments

__all__ = [
    "Moments",
    "change_basis",
    "covariance",
    "lower_index",
    "pca",
    "quotient",
    "raise_index",
    "signature",
]

_T = TypeVar("_T", bound=Tensor)


def pca(
    data: Any,
    form: Any = "euclidean",
    *,
    weights: Any = None,
    ddof: float = 1,
    center: bool = True,
    digits: int | None = None,
) -> Frame:
    """The principal axes of `data` for `form`: the orthogonal eigenbasis of C = SG.

    `data` is a table with one row a sample, a `Covariance` or `Moments`. `form` is a `Form`, a matrix, or
    "euclidean", "standardized" and "minkowski". With `digits`, the same steps run in mpmath.

    >>> pca([[3, 0], [-3, 0], [0, 1], [0, -1]], ddof=0).eigenvalues
    array([4.5, 0.5])
    """
    layer = Numeric.with_digits(digits)
    if digits is None:
        data, weights = moments_if_large(data, weights)
    covariance, held_form, columns = read_problem(data, form, layer, weights, ddof, center)
    covariance, held_form, working = with_enough_digits(
        cast(FactoredCovariance, covariance), held_form, layer
    )
    frame = NumericFrame._of(solve(covariance, held_form), working, columns)
    if working is layer:
        return frame
    # It was solved in more digits, and each result is rounded back when it is read.
    return replace(frame, _layer=layer, _convert=Rounding(layer.precision, covariance.mean))


def covariance(data: Any, *, weights: Any = None, ddof: float = 1, center: bool = True) -> Covariance:
    """S = E[x xᴴ], with the mean. Weights are relative, like `aweights` in `numpy.cov`.

    >>> covariance([[0, 0], [2, 4]])
    Covariance([[2.0, 4.0], [4.0, 8.0]], mean=[1.0, 2.0])
    """
    data, weights = moments_if_large(data, weights)
    return indices.covariance(data, FLOATS, weights, ddof, center)


def lower_index(tensor: Tensor, form: Any) -> Any:
    """From a covariance S the operator C = SG; from an operator A the form GA; from a vector u, ⟨u, ·⟩.

    >>> lower_index(Covariance([[2, 1], [1, 1]]), "minkowski")
    Operator([[2.0, -1.0], [1.0, -1.0]])
    """
    return indices.lower_index(tensor, form, FLOATS)


def raise_index(tensor: Tensor, form: Any) -> Any:
    """The inverse of `lower_index`, for a form that is not degenerate."""
    return indices.raise_index(tensor, form, FLOATS)


def change_basis(tensor: _T, basis: Any) -> _T:
    """The same tensor in the basis whose vectors are the columns of B, so a vector x becomes B⁻¹x."""
    return cast(_T, indices.change_basis(tensor, basis, FLOATS))


def signature(form: Any) -> Signature:
    """The numbers of space, time and kernel vectors in any orthogonal basis.

    >>> signature([[0, 1], [1, 0]])
    Signature(space=1, time=1, kernel=0)
    """
    return read_form(form, FLOATS).signature


def quotient(form: Any) -> Quotient:
    """V/D for the form's kernel D, with the form that it inherits."""
    return indices.quotient(read_form(form, FLOATS), FLOATS)
