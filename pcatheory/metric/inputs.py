"""The inputs of a comparison: data that are read once, a number of axes, and forms that measure distances."""

import numbers
from dataclasses import dataclass
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.core.held import HeldForm
from pcatheory.core.inputs.covariance import SufficientStatistics, read_covariance
from pcatheory.core.layer import Layer
from pcatheory.numeric.layer import FLOATS
from pcatheory.numeric.streaming.chunks import moments_if_large


@dataclass(frozen=True, eq=False)
class MeasuredData(SufficientStatistics):
    """Data that have been read once, with ddof=0: only then is a mean loss a sum of eigenvalues."""

    covariance: Any
    _columns: tuple[str, ...]

    @classmethod
    def of(cls, data: Any, weights: Any = None, center: bool = True) -> "MeasuredData":
        data, weights = moments_if_large(data, weights)
        return cls(*read_covariance(data, FLOATS, weights, 0, center))

    def _held_covariance(self, layer: Layer, ddof: Any, center: bool) -> Any:
        return self.covariance


def read_rank(k: Any, dimension: int) -> int:
    if isinstance(k, bool) or not isinstance(k, numbers.Integral) or not 0 <= int(k) <= dimension:
        raise PCAError(f"the number of axes to keep must be a whole number from 0 to {dimension}, not {k!r}.")
    return int(k)


def require_semidefinite(form: HeldForm) -> None:
    if form.signature.time:
        raise PCAError(
            f"the form has signature {tuple(form.signature)}, so it gives some vectors a negative squared "
            "length, and measures no distance. Use a form without time axes."
        )
