"""The second input of PCA: a Hermitian form on V, from its name or its entries."""

from functools import lru_cache
from typing import Any, get_args

import numpy as np

from pcatheory._support.arguments import FormName
from pcatheory._support.containers import Array, first_true
from pcatheory._support.entries import Entries, name_column
from pcatheory._support.errors import PCAError, no_inverse
from pcatheory.core.held import HeldCovariance, HeldForm, count_signs
from pcatheory.core.inputs.covariance import read_covariance
from pcatheory.core.inputs.hermitian import read_hermitian, read_real
from pcatheory.core.layer import Layer
from pcatheory.core.linear import is_diagonal
from pcatheory.core.tensors import Form, check_dimension

NAMES: tuple[str, ...] = get_args(FormName)


def read_form(
    form: Any,
    layer: Layer,
    dimension: int | None = None,
    covariance: HeldCovariance | None = None,
    columns: tuple[str, ...] = (),
) -> HeldForm:
    """A `Form`, a bare matrix or a name. A name needs the dimension, and "standardized" needs the data."""
    if isinstance(form, str):
        return _named_form(form, layer, dimension, covariance, columns)
    tensor = form if isinstance(form, Form) else Form(form)
    given = (tensor._inverse_of or tensor)._given
    check_dimension(tensor, tensor.dimension if dimension is None else dimension)
    if given.columns != columns and sorted(given.columns) == sorted(columns):
        raise PCAError(f"the form orders the columns as {given.columns}, but the data as {columns}.")
    if tensor._inverse_of is not None:
        return _inverse_form(read_covariance(tensor._inverse_of, layer)[0], layer)
    if given.values.ndim == 1:
        return _diagonal_form(read_real(given, layer), layer)
    matrix = read_hermitian(given, layer)
    if is_diagonal(matrix, layer):
        return _diagonal_form(layer.real(matrix.diagonal()), layer)
    return layer.hold_form(matrix, given)


def _diagonal_form(entries: Array, layer: Layer) -> HeldForm:
    signs = layer.signs(entries)
    return HeldForm(layer, entries, count_signs(signs), (signs == 0).nonzero()[0].tolist())


def _inverse_form(covariance: HeldCovariance, layer: Layer) -> HeldForm:
    if not layer.signs(layer.real(covariance.diagonal)).all():
        raise no_inverse()
    if is_diagonal(covariance.matrix, layer):
        return _diagonal_form(1 / layer.real(covariance.diagonal), layer)
    if (form := layer.hold_inverse(covariance)) is None:
        raise no_inverse()
    return form


def _named_form(
    name: str,
    layer: Layer,
    dimension: int | None,
    covariance: HeldCovariance | None,
    columns: tuple[str, ...],
) -> HeldForm:
    if name not in NAMES:
        raise PCAError(
            f"no form is named {name[:40]!r}. Give {', '.join(map(repr, NAMES))}, a Form or a matrix."
        )
    if dimension is None:
        raise PCAError(f"the name {name!r} does not give the dimension. Give a Form or a matrix.")
    if name == "euclidean":
        return _unit_form(dimension, 0, layer)
    if name == "minkowski":
        return _unit_form(dimension - 1, 1, layer)
    if covariance is None:
        raise PCAError("the standardized form is made from a covariance, and there is none here.")
    if constant := first_true(layer.signs(covariance.diagonal) == 0):
        raise PCAError(
            f"{name_column(columns, constant[0])} is constant, and the standardized form divides by "
            "each variance. Leave that column out, or use another form."
        )
    return _diagonal_form(1 / covariance.diagonal, layer)


@lru_cache(maxsize=8)
def _unit_form(space: int, time: int, layer: Layer) -> HeldForm:
    return _diagonal_form(layer.read(Entries(np.repeat([1, -1], [space, time]), "the form")), layer)
