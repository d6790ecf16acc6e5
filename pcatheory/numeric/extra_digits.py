"""More digits for the small matrices, where a dense form adds coordinates of very different sizes.

The factor L holds each coordinate to its own accuracy. But a dense form adds a large one to a small one,
and if it is degenerate or indefinite the large ones can cancel, and leave only their rounding.
"""

import math
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import warn
from pcatheory.core.held import HeldForm
from pcatheory.numeric import tolerances
from pcatheory.numeric.accuracy.equilibration import decompose_from
from pcatheory.numeric.accuracy.graded import out_of_range
from pcatheory.numeric.backends.multiprecision import Digits
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.covariance_factor import FactoredCovariance
from pcatheory.numeric.forms import DenseForm, InverseForm, hold_form
from pcatheory.numeric.layer import Numeric

# Past this, mpmath would take more than a few seconds.
MOST_COORDINATES = 30


def with_enough_digits(
    covariance: FactoredCovariance, form: HeldForm, layer: Numeric
) -> tuple[FactoredCovariance, HeldForm, Numeric]:
    """The same problem and the layer to solve it in, which has more digits if the problem needs them."""
    if not isinstance(form, DenseForm) or not (mismatch := mismatch_digits(covariance, form)):
        return covariance, form, layer
    if len(covariance.mean) > MOST_COORDINATES and covariance.precision.digits is None:
        if _can_cancel(form) and mismatch > math.log10(tolerances.HARMFUL_MISMATCH):
            warn(
                f"this form adds coordinates whose sizes differ by 1e{mismatch:.0f}, so the small "
                "eigenvalues may have lost twice that many digits. Rescale the columns, or pass digits=."
            )
        return covariance, form, layer
    precision = Digits((covariance.precision.digits or 16) + 4 * math.ceil(mismatch))
    working = Numeric(precision, shown=covariance.precision)
    return _covariance_in(covariance, precision), _form_in(form, working), working


def mismatch_digits(covariance: FactoredCovariance, form: HeldForm) -> float:
    """How far the sizes of the coordinates that the form adds differ, in digits. 0 if that is harmless."""
    if not isinstance(form, DenseForm):
        return 0
    pairs = zip(form.factor.scale, covariance.deviations, strict=True)
    sizes = [_log10(scale) + _log10(deviation) for scale, deviation in pairs if scale and deviation]
    mismatch = max(sizes, default=0) - min(sizes, default=0)
    harmless = tolerances.HARMLESS_MISMATCH if _can_cancel(form) else tolerances.HARMLESS_MISMATCH**2
    return mismatch if mismatch > math.log10(harmless) else 0


def _can_cancel(form: HeldForm) -> bool:
    return form.is_indefinite or form.signature.kernel > 0


def _log10(size: float) -> float:
    return math.log10(size) if isinstance(size, float) else float(size.context.log10(size))


def _covariance_in(covariance: FactoredCovariance, precision: Digits) -> FactoredCovariance:
    """It keeps its `epsilon`, since more digits do not make the data any better known."""
    diagonal, factor = precision.round(covariance.diagonal), precision.round(covariance.factor)
    return replace(covariance.plain(), precision=precision, diagonal=diagonal, known_factor=factor)


def _form_in(form: DenseForm, layer: Numeric) -> DenseForm:
    """Its rank is still decided to the rounding of its entries, but from then on it counts as exact."""
    precision = layer.precision
    if isinstance(form, InverseForm):  # with these digits, its entries can be multiplied out
        root = precision.round(cast(Array, form.factor.dense))
        w = replace(form.factor, scale=precision.round(form.factor.scale), dense=root)
        return DenseForm(layer, root.conj().T @ root, form.signature, [], factor=w)
    matrix = precision.round(form.entries)
    found = decompose_from(precision.round(form.factor.scale), matrix, precision)
    held = hold_form(matrix, found, form.factor.error, layer)
    w = replace(held.factor, error=found.noise(precision.epsilon))
    if np.count_nonzero(abs(found.values) > w.error) > len(w.signs):  # degenerate only to rounding
        root = w @ precision.round(np.eye(len(matrix)))
        matrix = root.conj().T @ (w.signs[:, None] * root)
    return replace(held, entries=matrix, factor=w)


@dataclass(frozen=True, eq=False)
class Rounding:
    """From those digits back to the user's. The mean was never changed, and may hold more than floats do."""

    precision: Precision
    mean: Array

    def __call__(self, scalars: Array) -> Array:
        if scalars is self.mean:
            return scalars
        rounded = self.precision.round(scalars)
        if not (abs(rounded) < np.inf).all():
            raise out_of_range(overflows=True)
        return rounded
