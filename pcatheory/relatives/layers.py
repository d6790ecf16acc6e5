"""Building a pair once, for either layer: in floats, or in arrays of sympy's numbers."""

from types import ModuleType
from typing import Any

import numpy as np

from pcatheory import numeric
from pcatheory._support.containers import Array, each
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError, warn
from pcatheory.core.layer import Layer
from pcatheory.core.tensors import Form
from pcatheory.numeric.layer import FLOATS

# A column that the others predict but for this part of its variance leaves the inverse about six digits.
NEARLY_DEPENDENT = 1e-10


def module(exact: bool) -> ModuleType:
    """The one that has `pca` and `covariance`."""
    if not isinstance(exact, bool | np.bool_):
        raise PCAError(f"exact must be True or False, not {exact!r}.")
    if not exact:
        return numeric
    from pcatheory import exact as exact_layer  # only now, since sympy is slow to load

    return exact_layer


def layer_of(exact: bool) -> Layer:
    if module(exact) is numeric:
        return FLOATS
    from pcatheory.exact.internal import Exact

    return Exact()


def read_numbers(data: Any, name: str, layer: Layer) -> Entries:
    table = Entries.of(data, name, decimals=layer.reads_decimals)
    table.check_table()
    table.check_numbers()
    return table


def inverse_form(covariance: Any) -> Form:
    """S⁻¹, for the matrix of S."""
    form = Form.inverse_of(covariance)
    if (matrix := np.asarray(covariance)).dtype != object:
        _, unpredicted = form._uncorrelated
        if (unpredicted < NEARLY_DEPENDENT * matrix.diagonal().real).any():
            warn(
                "a column is nearly a combination of others, so the answer may have lost most of its digits. "
                "Leave that column out, or pass exact=True."
            )
    return form


def plain(scalars: Array, layer: Layer) -> Array:
    """A layer's scalars as numbers that numpy can compute with, and that `pca` reads."""
    return scalars if layer is FLOATS else each(layer.show, scalars)
