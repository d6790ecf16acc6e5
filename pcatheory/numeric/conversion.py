"""A frame of any arithmetic in float64, for what is drawn, simulated or found by iteration."""

from typing import Any, cast

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import require_frame
from pcatheory.numeric.frame import NumericFrame
from pcatheory.numeric.layer import FLOATS

# The mean keeps its digits, since it may be far larger than the points' distances from it.
MEAN_DIGITS = 50


def in_floats(frame: Any) -> NumericFrame:
    """The same frame in float64, whichever arithmetic it came from."""
    require_frame(frame)
    precise = frame.evalf(MEAN_DIGITS) if hasattr(frame, "evalf") else frame
    if precise._layer.precision.digits is None:
        return cast(NumericFrame, frame)

    def convert(scalars: Array) -> Array:
        found: Array = precise._convert(scalars)
        rounded = _floats(found)  # which also checks the mean's range
        return found if scalars is frame._solution.covariance.mean else rounded

    return NumericFrame(frame._solution, frame._kept, FLOATS, convert)


def _floats(scalars: Array) -> Array:
    found = scalars.astype(complex)
    if not np.isfinite(found).all() or ((found == 0) & (scalars != 0)).any():
        raise PCAError("this is done in float64, and these numbers are past its range. Rescale them.")
    return found if found.imag.any() else found.real
