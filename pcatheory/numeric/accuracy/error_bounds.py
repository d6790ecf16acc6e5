"""How well a covariance in floats is known. Ranks, ties and the light cone are decided against this."""

from typing import Any, NamedTuple

import numpy as np

from pcatheory._support.containers import Array


class ErrorBounds(NamedTuple):
    """For a covariance S = LLᴴ with the standard deviations σ.

    Where the factor L was made from samples, each of its rows errs by its `noise`. Where it was made from S,
    entry Sᵢⱼ errs by `entry_error` times σᵢσⱼ, and that rotates the span of L by the angle `span_error`.
    Sums over the samples add the `sum_error`, which is relative to the variance that was summed.
    """

    epsilon: Any  # of the floats that it was made in
    deviations: Array
    noise: Array
    entry_error: Any
    span_error: Any
    sum_error: Any = 0

    @property
    def rows(self) -> Array:
        """The error of each row of the factor, as far as its span is concerned."""
        return np.asarray(self.noise + self.span_error * self.deviations)
