"""Moving indices with a form, changing the basis, and dividing out a form's kernel."""

from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.held import HeldForm
from pcatheory.core.inputs.covariance import read_covariance
from pcatheory.core.inputs.forms import read_form
from pcatheory.core.inputs.hermitian import read_hermitian, read_real
from pcatheory.core.layer import Layer
from pcatheory.core.linear import adjoint, identity, unit_vectors
from pcatheory.core.tensors import (
    Covariance,
    Covector,
    Form,
    Operator,
    Quotient,
    Tensor,
    Vector,
    check_dimension,
)


def covariance(data: Any, layer: Layer, weights: Any, ddof: Any, center: bool) -> Covariance:
    covariance, _ = read_covariance(data, layer, weights, ddof, center)
    return Covariance(layer.show(covariance.matrix), layer.show(covariance.mean))


def lower_index(tensor: Any, form: Any, layer: Layer) -> Tensor:
    if isinstance(_checked(tensor), Form | Covector):
        raise TypeError(
            f"{tensor._noun} has no upper index to lower. raise_index moves its index the other way."
        )
    entries, g = _entries(tensor, layer), _form_matrix(tensor, form, layer)
    match tensor:
        case Vector():
            return Covector(_column(layer.conjugate(entries) @ g, layer))
        case Covariance():
            return Operator(layer.show(entries @ g))
        case _:
            return Form(layer.show(g @ entries))


def raise_index(tensor: Any, form: Any, layer: Layer) -> Tensor:
    if isinstance(_checked(tensor), Covariance):
        raise TypeError(
            "a Covariance (in V ⊗ V) has no lower index to raise: C = SG is lower_index(S, G). Indices are "
            "named as seen from V here; texts that start from V* call that same step raising."
        )
    if isinstance(tensor, Vector):
        raise TypeError(
            f"{tensor._noun} has no lower index to raise. lower_index moves its index the other way."
        )
    entries = _entries(tensor, layer)
    g = _form_matrix(tensor, form, layer)
    known = form._inverse_of if isinstance(form, Form) else None
    if (inverse := layer.inverse(g) if known is None else _entries(known, layer)) is None:
        raise PCAError(
            "a degenerate form has no inverse, so it cannot raise an index. Pass to its quotient first."
        )
    match tensor:
        case Covector():
            return Vector(_column(inverse @ layer.conjugate(entries), layer))
        case Operator():
            return Covariance(layer.show(entries @ inverse))
        case _:
            return Operator(layer.show(inverse @ entries))


def change_basis(tensor: Any, basis: Any, layer: Layer) -> Any:
    """Each upper index takes B⁻¹, and each lower one takes B."""
    if isinstance(tensor, Form) and tensor._inverse_of is not None:
        return Form.inverse_of(change_basis(tensor._inverse_of, basis, layer))
    entries, size = _entries(_checked(tensor), layer), tensor.dimension
    given = Entries.of(basis, "the basis")
    if given.values.shape != (size, size):
        raise PCAError(
            f"the basis must hold {size} vectors of {size} entries, not have shape {given.values.shape}."
        )
    b = layer.read(given)
    if (inverse := layer.inverse(b)) is None:
        raise PCAError("the basis is singular: its columns are linearly dependent.")
    match tensor:
        case Vector():
            return Vector(_column(inverse @ entries, layer))
        case Covector():
            return Covector(_column(entries @ b, layer))
        case Covariance():
            mean = inverse @ layer.read(Entries.of(tensor.mean, "the mean"))
            return Covariance(layer.show(layer.congruent(inverse, entries)), layer.show(mean))
        case Form():
            return Form(layer.show(layer.congruent(adjoint(b, layer), entries)))
        case _:
            return Operator(layer.show(inverse @ entries @ b))


def quotient(form: HeldForm, layer: Layer) -> Quotient:
    """V/D, for D = ker G.

    Each class x + D has just one vector that is 0 at the pivots, and its other entries serve as the
    class's coordinates. `push` finds them, and `section` puts the zeros back.
    """
    size = len(form.entries)
    section = unit_vectors(size, form.others, layer)
    push = section.T - form.kernel[form.others] @ unit_vectors(size, form.pivots, layer).T
    if form.is_diagonal:
        inherited = Form.diagonal(_column(form.entries[form.others], layer))
    else:
        inherited = Form(layer.show(form.entries[np.ix_(form.others, form.others)]))
    return Quotient(inherited, *map(layer.show, (form.kernel, push, section)))


def _column(scalars: Array, layer: Layer) -> Any:
    """A list as a matrix of one column, which is how sympy holds a vector."""
    return layer.show(scalars[:, None])


def _checked(tensor: Any) -> Tensor:
    if not isinstance(tensor, Tensor):
        raise TypeError(
            f"a bare {type(tensor).__name__} does not say which indices it has. "
            "Wrap it as a Vector, Covector, Covariance, Form or Operator."
        )
    return tensor


def _entries(tensor: Tensor, layer: Layer) -> Array:
    if isinstance(tensor, Form) and tensor._inverse_of is not None:
        return read_form(tensor, layer).matrix
    if tensor._is_diagonal:
        return np.asarray(read_real(tensor._given, layer) * identity(tensor.dimension, layer))
    if isinstance(tensor, Covariance | Form):
        return read_hermitian(tensor._given, layer)
    return layer.read(tensor._given)


def _form_matrix(tensor: Tensor, form: Any, layer: Layer) -> Array:
    """Moving an index needs no signature, which with symbols might not be known."""
    if isinstance(form, str):
        covariance = (
            read_covariance(tensor, layer)[0]
            if isinstance(tensor, Covariance) and form == "standardized"
            else None
        )
        return read_form(form, layer, tensor.dimension, covariance, tensor._given.columns).matrix
    form = Form(form)
    check_dimension(form, tensor.dimension)
    return _entries(form, layer)
