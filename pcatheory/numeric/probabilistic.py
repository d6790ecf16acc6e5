"""Probabilistic PCA: the Gaussian that has the kept axes' variances, and equal noise on all the other axes.

For unit axes v with variances λ, the noise σ² and a form G > 0, its covariance is Σ (λ − σ²) vvᵀ + σ²G⁻¹. So
the form also decides which noise counts as equal in all directions. The data must be real.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory._support.memory import require_room
from pcatheory.core.linear import hermitian_part
from pcatheory.numeric.forms import FormFactor, factor_of
from pcatheory.numeric.frame import NumericFrame
from pcatheory.numeric.layer import FLOATS


@dataclass(frozen=True)
class Gaussian:
    frame: NumericFrame
    noise: float

    def __post_init__(self) -> None:
        if self.frame.signature.space < len(self.frame.mean):
            raise PCAError(
                "probabilistic PCA needs a positive definite form, to say which noise is the same in every "
                f"direction. This one has the signature {tuple(self.frame.signature)}."
            )

    def covariance(self) -> Array:
        w, axes = self._w, self.frame.axes
        require_room(len(axes), len(axes), "the model's covariance")
        if w.dense is None:
            inverse_form = np.diag(1 / w.scale.astype(float) ** 2)
        else:
            root = np.linalg.inv(w.dense.astype(float))
            inverse_form = root @ root.T
        return _combination(axes, self.frame.variances, self.noise, inverse_form)

    def precision(self) -> Array:
        self._require_density()
        coaxes, noise = self.frame.coaxes, 1 / self.noise if self._dropped else 0
        return _combination(coaxes.T, 1 / self.frame.variances, noise, self.frame.form.matrix)

    def log_density(self, points: Any) -> Array:
        """The scores are independent, and the change from x to them has the determinant √det G."""
        self._require_density()
        w, variances = self._w, self.frame.variances
        squares = self.frame.scores(points) ** 2 @ (1 / variances)
        logs = np.log(2 * np.pi * variances).sum()
        if self._dropped:
            squares = squares + self.frame._losses(points) / self.noise
            logs += self._dropped * np.log(2 * np.pi * self.noise)
        volume = np.log(w.scale.astype(float)).sum()
        if w.dense is not None:
            volume += np.linalg.slogdet((w.dense / w.scale).astype(float))[1]
        return np.asarray(volume - (squares + logs) / 2)

    @property
    def _w(self) -> FormFactor:
        return factor_of(self.frame._solution.form)

    @property
    def _dropped(self) -> int:
        return len(self.frame.mean) - len(self.frame.variances)

    def _require_density(self) -> None:
        if not self.frame.variances.all() or (self._dropped and not self.noise):
            raise PCAError(
                "the data do not vary at all in some direction, so the model's covariance has no inverse, "
                "and there is no likelihood. Keep fewer axes than the rank of the data."
            )


def _combination(vectors: Array, weights: Array, rest: float, total: Array) -> Array:
    """Σ weight·uuᵀ over a basis, from some of the u, the weight of the `rest`, and the `total` Σ uuᵀ."""
    return hermitian_part((vectors * (weights - rest)) @ vectors.T + rest * total, FLOATS)
