"""Floating point, as an arithmetic for the algorithm in `core`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.layout import significant
from pcatheory.numeric import tolerances
from pcatheory.numeric.backends.precision import Precision


@dataclass(frozen=True)
class FloatArithmetic:
    """It computes in `precision`, and if that is only a means to an answer, shows it in `shown`."""

    precision: Precision
    shown: Precision | None = None
    caveat = " That holds to within rounding; the exact layer, exact.pca, can decide it."

    def show(self, scalars: Any) -> Any:
        shown = (self.shown or self.precision).show(np.asarray(scalars))
        return shown if shown.ndim else shown[()]

    def text(self, scalar: Any) -> str:
        """Six digits, or as many as were asked for."""
        return significant(scalar, (self.shown or self.precision).digits or 6)

    def conjugate(self, scalars: Array) -> Array:
        return scalars.conj()

    def real(self, scalars: Array) -> Array:
        return self.precision.real(scalars)

    def signs(self, reals: Array) -> Array:
        return np.asarray(np.sign(reals).astype(int))

    def negligible(self, scalars: Array, scale: Any) -> Array:
        return np.asarray(abs(scalars) <= tolerances.zero(self.precision.epsilon) * scale)

    def phase(self, scalar: Any) -> Any:
        return scalar / abs(scalar)

    def make_positive(self, vectors: Array, places: Array) -> Array:
        leads = places, np.arange(len(places))
        sizes = abs(vectors[leads])
        multiples = vectors * (vectors[leads].conj() / sizes)
        multiples += 0  # −0.0 becomes 0.0
        multiples[leads] = sizes
        return np.asarray(multiples)

    def descending(self, reals: Sequence[Any]) -> list[int]:
        return sorted(range(len(reals)), key=reals.__getitem__, reverse=True)

    def largest(self, vectors: Array, weights: Array | None = None) -> Array:
        sizes = abs(vectors if weights is None else weights[:, None] * vectors * vectors.conj())
        least = sizes.max(axis=0) * (1 - tolerances.equal_entries(self.precision.epsilon))
        return np.asarray((sizes >= least).argmax(axis=0))

    def pivot(self, scalars: Array) -> int:
        return int(abs(scalars).argmax())

    def zeros(self, *shape: int) -> Array:
        return self.precision.round(np.zeros(shape))
