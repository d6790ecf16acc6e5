"""Moving indices with a form, changing the basis, and dividing out a form's kernel."""

from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import Grid
from pcatheory._support.errors import PCAError
from pcatheory.core.arithmetic import Arithmetic
from pcatheory.core.inputs.covariance import read_cloud
from pcatheory.core.inputs.forms import HeldForm, read_form
from pcatheory.core.linear import adjoint, identity, read_hermitian, read_real, unit_vectors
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


def covariance(data: Any, arithmetic: Arithmetic, weights: Any, ddof: Any, center: bool) -> Covariance:
    cloud, _ = read_cloud(data, arithmetic, weights, ddof, center)
    return Covariance(arithmetic.show(cloud.matrix), arithmetic.show(cloud.mean))


def lower_index(tensor: Any, form: Any, arithmetic: Arithmetic) -> Any:
    if isinstance(_checked(tensor), Form | Covector):
        raise TypeError(
            f"{tensor._noun} has no upper index to lower. raise_index moves its index the other way."
        )
    entries, g = _entries(tensor, arithmetic), _form_matrix(tensor, form, arithmetic)
    match tensor:
        case Vector():
            return Covector(arithmetic.show_column(arithmetic.conjugate(entries) @ g))
        case Covariance():
            return Operator(arithmetic.show(entries @ g))
        case _:
            return Form(arithmetic.show(g @ entries))


def raise_index(tensor: Any, form: Any, arithmetic: Arithmetic) -> Any:
    if isinstance(_checked(tensor), Covariance):
        raise TypeError(
            "a Covariance (in V ⊗ V) has no lower index to raise: C = SG is lower_index(S, G). Indices are "
            "named as seen from V here; texts that start from V* call that same step raising."
        )
    if isinstance(tensor, Vector):
        raise TypeError(
            f"{tensor._noun} has no lower index to raise. lower_index moves its index the other way."
        )
    entries = _entries(tensor, arithmetic)
    if (inverse := arithmetic.inverse(_form_matrix(tensor, form, arithmetic))) is None:
        raise PCAError(
            "a degenerate form has no inverse, so it cannot raise an index. Pass to its quotient first."
        )
    match tensor:
        case Covector():
            return Vector(arithmetic.show_column(inverse @ arithmetic.conjugate(entries)))
        case Operator():
            return Covariance(arithmetic.show(entries @ inverse))
        case _:
            return Operator(arithmetic.show(inverse @ entries))


def change_basis(tensor: Any, basis: Any, arithmetic: Arithmetic) -> Any:
    """Each upper index takes B⁻¹, and each lower one takes B."""
    entries, size = _entries(_checked(tensor), arithmetic), tensor.dimension
    grid = Grid.of(basis, "the basis")
    if grid.values.shape != (size, size):
        raise PCAError(
            f"the basis must hold {size} vectors of {size} entries, not have shape {grid.values.shape}."
        )
    b = arithmetic.read(grid)
    if (inverse := arithmetic.inverse(b)) is None:
        raise PCAError("the basis is singular: its columns are linearly dependent.")
    match tensor:
        case Vector():
            return Vector(arithmetic.show_column(inverse @ entries))
        case Covector():
            return Covector(arithmetic.show_column(entries @ b))
        case Covariance():
            mean = inverse @ arithmetic.read(Grid.of(tensor.mean, "the mean"))
            return Covariance(arithmetic.show(arithmetic.congruent(inverse, entries)), arithmetic.show(mean))
        case Form():
            return Form(arithmetic.show(arithmetic.congruent(adjoint(b, arithmetic), entries)))
        case _:
            return Operator(arithmetic.show(inverse @ entries @ b))


def quotient(form: HeldForm) -> Quotient:
    """V/D, for D = ker G.

    Each class x + D has just one vector that is 0 at the pivots, and its other entries serve as the
    class's coordinates. `push` finds them, and `section` puts the zeros back.
    """
    arithmetic, size = form.arithmetic, len(form.entries)
    section = unit_vectors(size, form.others, arithmetic)
    push = section.T - form.kernel[form.others] @ unit_vectors(size, form.pivots, arithmetic).T
    if form.is_diagonal:
        inherited = Form.diagonal(arithmetic.show_column(form.entries[form.others]))
    else:
        inherited = Form(arithmetic.show(form.entries[np.ix_(form.others, form.others)]))
    return Quotient(inherited, *map(arithmetic.show, (form.kernel, push, section)))


def _checked(tensor: Any) -> Tensor:
    if not isinstance(tensor, Tensor):
        raise TypeError(
            f"a bare {type(tensor).__name__} does not say which indices it has. "
            "Wrap it as a Vector, Covector, Covariance, Form or Operator."
        )
    return tensor


def _entries(tensor: Tensor, arithmetic: Arithmetic) -> Array:
    if tensor._is_diagonal:
        return np.asarray(read_real(tensor._grid, arithmetic) * identity(tensor.dimension, arithmetic))
    if isinstance(tensor, Covariance | Form):
        return read_hermitian(tensor._grid, arithmetic)
    return arithmetic.read(tensor._grid)


def _form_matrix(tensor: Tensor, form: Any, arithmetic: Arithmetic) -> Array:
    """Moving an index needs no signature, which with symbols might not be known."""
    if isinstance(form, str):
        cloud = (
            read_cloud(tensor, arithmetic)[0]
            if isinstance(tensor, Covariance) and form == "standardized"
            else None
        )
        return read_form(form, arithmetic, tensor.dimension, cloud, tensor._grid.columns).matrix
    form = Form(form)
    check_dimension(form, tensor.dimension)
    return _entries(form, arithmetic)
