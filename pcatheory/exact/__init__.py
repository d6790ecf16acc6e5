"""PCA in exact arithmetic, with symbols too.

Start with `pca`. The other functions are its steps, for use on their own. Results are tuples and immutable
sympy matrices.
"""

from __future__ import annotations  # so that `help` shows the short names of the types

from typing import Any, TypeVar, cast, overload

from pcatheory._support.arguments import ArrayLike, Assumptions, FormLike, Real
from pcatheory._support.errors import PCAError
from pcatheory.core import indices
from pcatheory.core.algorithm import solve
from pcatheory.core.held import HeldForm
from pcatheory.core.inputs.covariance import Data, read_covariance
from pcatheory.core.inputs.forms import read_form
from pcatheory.core.tensors import Covariance, Covector, Form, Operator, Quotient, Signature, Tensor, Vector
from pcatheory.exact import conditions, limits
from pcatheory.exact.frame import ExactFrame
from pcatheory.exact.layer import Exact

__all__ = ["change_basis", "covariance", "lower_index", "pca", "quotient", "raise_index", "signature"]

_T = TypeVar("_T", bound=Tensor)


def pca(
    data: Data,
    form: FormLike = "euclidean",
    *,
    weights: ArrayLike | None = None,
    ddof: Real = 1,
    center: bool = True,
    assume: Assumptions = (),
) -> ExactFrame:
    """The principal axes of the data, exactly.

    The data give a covariance S, and the form G says how lengths are measured. The axes, or principal
    component directions, are the eigenvectors of C = SG that are orthogonal for G. With the default form G is
    the identity matrix, and this is ordinary PCA.

    Parameters
    ----------
    data
        A table with one row a sample, such as a list of lists, a numpy array or a data frame. Or a
        `Covariance` that is already known. A float is read as the decimal that it prints as, so 0.1 is 1/10.
    form
        A `Form`, its matrix, or a name. "euclidean" is the dot product. "standardized" divides each
        coordinate by its standard deviation, found with the same weights and `ddof`. "minkowski" takes the
        last coordinate as time, with c = 1.
    weights
        One number for each row. Only their ratios matter, as with `aweights` in `numpy.cov`. A row of weight
        0 is not even read. They go with a table only.
    ddof
        The sum of squares of N rows is divided by N − ddof, or with weights by Σw − ddof·Σw²/Σw. Use 1 for a
        sample, and 0 for the covariance of the rows themselves. A `Covariance` ignores it.
    center
        Whether to subtract the mean. If not, the squares are taken about 0, with the same divisor, and the
        result's `mean` is 0.
    assume
        Inequalities among the symbols, such as `a > b`: one, or a list. They decide the signs and the order
        of the eigenvalues.

    Returns
    -------
    Frame
        The axes with their eigenvalues, shares of the variance and scores, as tuples and immutable sympy
        matrices. It also has `directions`, `conditions`, `verify()` and `evalf()`.

    Raises
    ------
    PCAError
        If the input is not valid, such as a table with a missing value, or is too large, or if a sign depends
        on symbols and was not assumed.
    NoEigenbasisError
        If there are no principal axes. That needs a form with both space and time, such as Minkowski's.

    Examples
    --------
    >>> from pcatheory import Covariance, exact
    >>> frame = exact.pca(Covariance([[5, 2], [2, 2]]))
    >>> frame.eigenvalues, frame.directions.tolist()
    ((6, 1), [[2, -1], [1, 2]])
    """
    layer = Exact()
    with limits.counting_digits():
        layer.assume(assume)
        covariance, columns = read_covariance(data, layer, weights, ddof, center)
        held_form = read_form(form, layer, len(covariance.mean), covariance, columns)
        return ExactFrame._of(solve(covariance, held_form), layer, columns)


def covariance(
    data: Data, *, weights: ArrayLike | None = None, ddof: Real = 1, center: bool = True
) -> Covariance:
    """The covariance S = E[x xᴴ] of the centered rows x.

    Its matrix is the usual covariance matrix, and for complex data it is as in `numpy.cov`.

    Parameters
    ----------
    data
        A table with one row a sample, such as a list of lists, a numpy array or a data frame. Or a
        `Covariance` that is already known. A float is read as the decimal that it prints as, so 0.1 is 1/10.
    weights
        One number for each row. Only their ratios matter, as with `aweights` in `numpy.cov`. A row of weight
        0 is not even read. They go with a table only.
    ddof
        The sum of squares of N rows is divided by N − ddof, or with weights by Σw − ddof·Σw²/Σw. Use 1 for a
        sample, and 0 for the covariance of the rows themselves. A `Covariance` ignores it.
    center
        Whether to subtract the mean. If not, the squares are taken about 0, with the same divisor, and the
        result's `mean` is 0.

    Returns
    -------
    Covariance
        S, with the mean of the rows.

    Examples
    --------
    >>> from pcatheory import exact
    >>> exact.covariance([[0, 0], [0.1, 1]])
    Covariance([[1/200, 1/20], [1/20, 1/2]], mean=[1/20, 1/2])
    """
    return indices.covariance(data, Exact(), weights, ddof, center)


@overload
def lower_index(tensor: Covariance, form: FormLike) -> Operator: ...
@overload
def lower_index(tensor: Operator, form: FormLike) -> Form: ...
@overload
def lower_index(tensor: Vector, form: FormLike) -> Covector: ...
def lower_index(tensor: Tensor, form: FormLike) -> Tensor:
    """The tensor with one upper index lowered by the form.

    From a covariance S this makes the covariance operator C = SG, which sends v to E[x ⟨x, v⟩]. C is
    self-adjoint for the form, though its matrix is rarely symmetric.

    Parameters
    ----------
    tensor
        A `Covariance` S, an `Operator` A or a `Vector` u.
    form
        G, as a `Form` or a matrix, or by name as in `pca`.

    Returns
    -------
    Operator, Form or Covector
        The operator SG, the form GA, or the covector ⟨u, ·⟩.

    Examples
    --------
    >>> from pcatheory import Covariance, exact
    >>> exact.lower_index(Covariance([[2, 1], [1, 1]]), "minkowski")
    Operator([[2, -1], [1, -1]])
    """
    return indices.lower_index(tensor, form, Exact())


@overload
def raise_index(tensor: Operator, form: FormLike) -> Covariance: ...
@overload
def raise_index(tensor: Form, form: FormLike) -> Operator: ...
@overload
def raise_index(tensor: Covector, form: FormLike) -> Vector: ...
def raise_index(tensor: Tensor, form: FormLike) -> Tensor:
    """The tensor with one lower index raised by the form.

    It undoes `lower_index`, except that it cannot bring back a covariance's mean.

    Parameters
    ----------
    tensor
        An `Operator` A, a `Form` H or a `Covector` f.
    form
        G, as a `Form`, a matrix, "euclidean" or "minkowski". It must have an inverse.

    Returns
    -------
    Covariance, Operator or Vector
        The covariance AG⁻¹, the operator G⁻¹H, or the vector u with ⟨u, ·⟩ = f.

    Examples
    --------
    >>> from pcatheory import Covector, exact
    >>> exact.raise_index(Covector([5, 3]), "minkowski")
    Vector([5, -3])
    """
    return indices.raise_index(tensor, form, Exact())


def change_basis(tensor: _T, basis: ArrayLike) -> _T:
    """The same tensor, written in another basis.

    A vector x becomes B⁻¹x, a covariance S becomes B⁻¹SB⁻ᴴ, and a form G becomes BᴴGB.

    Parameters
    ----------
    tensor
        Any of the five tensors.
    basis
        The invertible matrix B whose columns are the new basis vectors.

    Returns
    -------
    Tensor
        A tensor of the same class.

    Examples
    --------
    >>> from pcatheory import Covariance, exact
    >>> exact.change_basis(Covariance([[4, 0], [0, 1]]), [[4, 0], [0, 1]])
    Covariance([[1/4, 0], [0, 1]])
    """
    return cast(_T, indices.change_basis(tensor, basis, Exact()))


def signature(form: ArrayLike) -> Signature:
    """How many vectors of an orthogonal basis have ⟨v, v⟩ positive, negative and zero.

    By Sylvester's law of inertia, every orthogonal basis gives the same three numbers.

    Parameters
    ----------
    form
        G, as a `Form` or a matrix. Its symbols must be declared, as positive for instance, so that the answer
        is the same for all their values.

    Returns
    -------
    Signature
        The named tuple `(space, time, kernel)`.

    Examples
    --------
    >>> from pcatheory import exact
    >>> exact.signature([[0, 1], [1, 0]])
    Signature(space=1, time=1, kernel=0)
    """
    return _everywhere(form, Exact()).signature


def quotient(form: ArrayLike) -> Quotient:
    """The space V/D that is left when the form's kernel D is ignored.

    The kernel holds the vectors that are orthogonal to everything. Two vectors count as one in V/D if they
    differ by such a vector.

    Parameters
    ----------
    form
        G, as a `Form` or a matrix. Its symbols must be declared, as positive for instance, so that the answer
        is the same for all their values.

    Returns
    -------
    Quotient
        The form on V/D, a basis of D, and the maps between V and V/D.

    Examples
    --------
    >>> from pcatheory import exact
    >>> exact.quotient([[1, 1], [1, 1]]).kernel.tolist()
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
