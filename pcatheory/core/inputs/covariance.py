"""The first input of PCA: a table of samples, or a covariance that is already known."""

import numbers
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import first_true
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.held import HeldCovariance
from pcatheory.core.inputs.hermitian import read_hermitian, read_real
from pcatheory.core.layer import Layer
from pcatheory.core.samples import Samples
from pcatheory.core.tensors import Covariance, Tensor


class SufficientStatistics(ABC):
    """Rows that are gone, of which enough was kept to give their mean and covariance."""

    _columns: tuple[str, ...]

    @abstractmethod
    def _held_covariance(self, layer: Layer, ddof: Any, center: bool) -> HeldCovariance: ...


Data: TypeAlias = ArrayLike | Covariance | SufficientStatistics


def read_covariance(
    data: Any,
    layer: Layer,
    weights: Any = None,
    ddof: Any = 1,
    center: bool = True,
    measure: Callable[[Samples], HeldCovariance] | None = None,
) -> tuple[HeldCovariance, tuple[str, ...]]:
    """The mean and covariance of any `data`, and the names of its coordinates.

    A table goes to `measure`, which by default is the one in the layer's `layer.py`.
    """
    if not isinstance(center, bool | np.bool_):
        raise PCAError(f"center must be True or False, not {type(center).__name__}.")
    if not isinstance(ddof, numbers.Real) or not (ddof < 2**63 and float(ddof) >= 0):
        raise PCAError(f"ddof must be a number that is not negative, such as 0 or 1, not {ddof!r}.")
    if isinstance(data, Covariance | SufficientStatistics) and weights is not None:
        kind = type(data).__name__
        raise PCAError(f"a {kind} object takes no weights: they belong to the rows that it was made from.")
    if isinstance(data, Covariance):
        return _known_covariance(data, layer, center), data._given.columns
    if isinstance(data, Tensor):
        raise TypeError(f"the data must be a table or a Covariance (in V ⊗ V), not {data._noun}.")
    ddof = ddof if isinstance(ddof, int) else layer.read(Entries(np.array([ddof]), "ddof"))[0]
    if isinstance(data, SufficientStatistics):
        return data._held_covariance(layer, ddof, bool(center)), data._columns
    table = Entries.of(data, "the data", decimals=layer.reads_decimals)
    samples = read_samples(table, layer, weights, ddof, bool(center))
    if not len(samples.table.values):
        raise PCAError("the weights are all zero, so no row counts.")
    return (measure or layer.measure)(samples), table.columns


def read_samples(table: Entries, layer: Layer, weights: Any, ddof: Any, center: bool = True) -> Samples:
    """Rows of weight 0 are left out before they are read, so nothing in them can matter."""
    table.check_table()
    if weights is None:
        return Samples(table, ddof, center)
    source = Entries.of(weights, "the weights").flattened()
    check_weight_count(len(source.values), len(table.values))
    weights = read_real(source, layer)
    signs = layer.signs(weights)
    if index := first_true(signs < 0):
        raise PCAError(f"{source.place(index)} is negative: {layer.text(weights[index])}.")
    if not signs.all():
        table, weights = table.take_rows(np.flatnonzero(signs)), weights[signs > 0]
    # Only their ratios matter, and in this unit their squares cannot overflow.
    unit = weights[layer.pivot(weights)] if len(weights) else 1
    return Samples(table, ddof, center, weights / unit, unit)


def check_weight_count(weights: int, rows: int) -> None:
    if weights != rows:
        raise PCAError(f"there are {weights} weights for {rows} rows.")


def _known_covariance(covariance: Covariance, layer: Layer, center: bool) -> HeldCovariance:
    if covariance.dimension == 0:
        raise PCAError("the covariance is empty.")
    mean = layer.read(Entries.of(covariance.mean, "the mean"))
    if not center and not layer.negligible(mean, 0).all():
        raise PCAError("center=False needs the rows: a Covariance with a mean is already centered on it.")
    return layer.hold_covariance(read_hermitian(covariance._given, layer), mean, covariance._given)
