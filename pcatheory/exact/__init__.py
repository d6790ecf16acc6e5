"""PCA in exact arithmetic, with symbols too. Results are tuples and immutable sympy matrices."""

from typing import Any, TypeVar, cast

from pcatheory._support.errors import PCAError
from pcatheory.core import indices
from pcatheory.core.held import HeldForm
from pcatheory.core.inputs.forms import read_form
from pcatheory.core.inputs.problem import read_problem
from pcatheory.core.tensors import Covariance, Quotient, Signature, Tensor
from pcatheory.exact import conditions
from pcatheory.exact.frame import ExactFrame
from pcatheory.exact.layer import Exact

__all__ = ["change_basis", "covariance", "lower_index", "pca", "quotient", "raise_index", "signature"]

_T = TypeVar("_T", bound=Tensor)


def pca(
    data: Any,
    form: Any = "euclidean",
    *,
    weights: Any = None,
    ddof: Any = 1,
    center: bool = True,
    assume: Any = (),
) -> ExactFrame:
    """The principal axes of `data` for `form`: the orthogonal eigenbasis of C = SG.

    `data` is a table with one row a sample, or a `Covariance`. `form` is a `Form`, a matrix, or one of
    "euclidean", "standardized" and "minkowski". A float is read as the decimal that it prints as.
    `assume` takes inequalities among the symbols.

    >>> frame = pca(Covariance([[5, 2], [2, 2]]))
    >>> frame.eigenvalues, frame.directions.tolist()
    ((6, 1), [[2, -1], [1, 2]])
    """
    layer = Exact()
    layer.assume(assume)
    return ExactFrame._solving(*read_problem(data, form, layer, weights, ddof, center), layer)


def covariance(data: Any, *, weights: Any = None, ddof: Any = 1, center: bool = True) -> Covariance:
    """S = E[x xᴴ], with the mean. Weights are relative, like `aweights` in `numpy.cov`.

    >>> covariance([[0, 0], [0.1, 1]])
    Covariance([[1/200, 1/20], [1/20, 1/2]], mean=[1/20, 1/2])
    """
    return indices.covariance(data, Exact(), weights, ddof, center)


def lower_index(tensor: Tensor, form: Any) -> Any:
    """From a covariance S the operator C = SG; from an operator A the form GA; from a vector u, ⟨u, ·⟩.

    C sends v to E[x ⟨x, v⟩]. It is self-adjoint for the form, though its matrix is rarely symmetric.

    >>> lower_index(Covariance([[2, 1], [1, 1]]), "minkowski")
    Operator([[2, -1], [1, -1]])
    """
    return indices.lower_index(tensor, form, Exact())


def raise_index(tensor: Tensor, form: Any) -> Any:
    """The inverse of `lower_index`, for a form that is not degenerate."""
    return indices.raise_index(tensor, form, Exact())


def change_basis(tensor: _T, basis: Any) -> _T:
    """The same tensor in the basis whose vectors are the columns of B, so a vector x becomes B⁻¹x.

    >>> change_basis(Covariance([[4, 0], [0, 1]]), [[4, 0], [0, 1]])
    Covariance([[1/4, 0], [0, 1]])
    """
    return cast(_T, indices.change_basis(tensor, basis, Exact()))


def signature(form: Any) -> Signature:
    """The numbers of space, time and kernel vectors in any orthogonal basis.

    >>> signature([[0, 1], [1, 0]])
    Signature(space=1, time=1, kernel=0)
    """
    return _everywhere(form, Exact()).signature


def quotient(form: Any) -> Quotient:
    """V/D for the form's kernel D, with the form that it inherits.

    >>> quotient([[1, 1], [1, 1]]).kernel.tolist()
    [[1], [-1]]
    """
    layer = Exact()
    return indices.quotient(_everywhere(form, layer, kernel=True), layer)


def _everywhere(form: Any, layer: Exact, *, kernel: bool = False) -> HeldForm:
    """These results have nowhere to list conditions, so they must hold for every value of the symbols."""
    held = read_form(form, layer)
    layer.require_decidable()
    if kernel:
        conditions.require_defined([held.kernel], layer.facts)
    if needed := layer.settle():
        raise PCAError(f"the answer depends on whether {needed[0]}. Declare the symbols positive or nonzero.")
    return held
