"""PCA in floating point, for measured data.

Start with `pca`. The other functions are its steps, for use on their own. Results are numpy arrays.
"""

from __future__ import annotations  # so that `help` shows the short names of the types

from typing import TypeVar, cast, overload

from pcatheory._support.arguments import ArrayLike, Count, FormLike, Real
from pcatheory.core import indices
from pcatheory.core.inputs.covariance import Data
from pcatheory.core.inputs.forms import read_form
from pcatheory.core.tensors import Covariance, Covector, Form, Operator, Quotient, Signature, Tensor, Vector
from pcatheory.numeric.fitting import fit
from pcatheory.numeric.frame import NumericFrame
from pcatheory.numeric.layer import FLOATS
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
    data: Data,
    form: FormLike = "euclidean",
    *,
    weights: ArrayLike | None = None,
    ddof: Real = 1,
    center: bool = True,
    digits: Count | None = None,
    keep: Count | None = None,
) -> NumericFrame:
    """The principal axes of the data, in floating point.

    The data give a covariance S, and the form G says how lengths are measured. The axes, or principal
    component directions, are the eigenvectors of C = SG that are orthogonal for G. With the default form G is
    the identity matrix, and this is ordinary PCA.

    Parameters
    ----------
    data
        A table with one row a sample, such as a list of lists, a numpy array or a data frame. Or a
        `Covariance` that is already known, or `Moments`.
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
    digits
        Compute with this many significant digits, up to 10,000, in place of float64. The results are then
        arrays of mpmath numbers. The input is trusted to only that many digits, so with very few, a small
        eigenvalue may count as 0.
    keep
        Keep only this many of the first space axes. The result is that of `pca(data, form).keep(keep)`, but
        for a large or sparse table it takes far less time. The other axes are computed if they are asked for.

    Returns
    -------
    Frame
        The axes with their eigenvalues, shares of the variance and scores, as numpy arrays.

    Raises
    ------
    PCAError
        If the input is not valid, such as a table with a missing value.
    NoEigenbasisError
        If there are no principal axes. That needs a form with both space and time, such as Minkowski's.

    Examples
    --------
    >>> from pcatheory import numeric
    >>> frame = numeric.pca([[3, 0], [-3, 0], [0, 1], [0, -1]], ddof=0)
    >>> frame.eigenvalues, frame.shares
    (array([4.5, 0.5]), array([0.9, 0.1]))
    >>> numeric.pca([[3, 0], [-3, 0], [0, 1], [0, -1]], ddof=0, keep=1).shares
    array([0.9])
    """
    frame = fit(data, form, weights, ddof, center, digits, keep)
    return frame if keep is None else frame.keep(keep)


def covariance(
    data: Data, *, weights: ArrayLike | None = None, ddof: Real = 1, center: bool = True
) -> Covariance:
    """The covariance S = E[x xᴴ] of the centered rows x.

    Its matrix is the usual covariance matrix, and for complex data it is as in `numpy.cov`.

    Parameters
    ----------
    data
        A table with one row a sample, such as a list of lists, a numpy array or a data frame. Or a
        `Covariance` that is already known, or `Moments`.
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
    >>> from pcatheory import numeric
    >>> numeric.covariance([[0, 0], [2, 4]])
    Covariance([[2.0, 4.0], [4.0, 8.0]], mean=[1.0, 2.0])
    """
    data, weights = moments_if_large(data, weights)
    return indices.covariance(data, FLOATS, weights, ddof, center)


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
    >>> from pcatheory import Covariance, numeric
    >>> numeric.lower_index(Covariance([[2, 1], [1, 1]]), "minkowski")
    Operator([[2.0, -1.0], [1.0, -1.0]])
    """
    return indices.lower_index(tensor, form, FLOATS)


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
    >>> from pcatheory import Covector, numeric
    >>> numeric.raise_index(Covector([5, 3]), "minkowski")
    Vector([5.0, -3.0])
    """
    return indices.raise_index(tensor, form, FLOATS)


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
    >>> from pcatheory import Covariance, numeric
    >>> numeric.change_basis(Covariance([[4, 0], [0, 1]]), [[4, 0], [0, 1]])
    Covariance([[0.25, 0.0], [0.0, 1.0]])
    """
    return cast(_T, indices.change_basis(tensor, basis, FLOATS))


def signature(form: ArrayLike) -> Signature:
    """How many vectors of an orthogonal basis have ⟨v, v⟩ positive, negative and zero.

    By Sylvester's law of inertia, every orthogonal basis gives the same three numbers.

    Parameters
    ----------
    form
        G, as a `Form` or a matrix.

    Returns
    -------
    Signature
        The named tuple `(space, time, kernel)`.

    Examples
    --------
    >>> from pcatheory import numeric
    >>> numeric.signature([[0, 1], [1, 0]])
    Signature(space=1, time=1, kernel=0)
    """
    return read_form(form, FLOATS).signature


def quotient(form: ArrayLike) -> Quotient:
    """The space V/D that is left when the form's kernel D is ignored.

    The kernel holds the vectors that are orthogonal to everything. Two vectors count as one in V/D if they
    differ by such a vector.

    Parameters
    ----------
    form
        G, as a `Form` or a matrix.

    Returns
    -------
    Quotient
        The form on V/D, a basis of D, and the maps between V and V/D.

    Examples
    --------
    >>> from pcatheory import numeric
    >>> numeric.quotient([[1, 1], [1, 1]]).kernel.round(9).tolist()
    [[1.0], [-1.0]]
    """
    return indices.quotient(read_form(form, FLOATS), FLOATS)
