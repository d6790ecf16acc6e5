"""The light-cone test in floats. It finds whether the span touches the cone to rounding, and warns near it.

With G = WᴴJW, the ratio ⟨x, x⟩/‖Wx‖² runs from −1 on the time axes to 1 on the space axes, and is 0 on
the cone. `core/steps/light_cone.py` says why the radical is what matters.
"""

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import warn
from pcatheory.core.held import HeldForm
from pcatheory.numeric import tolerances
from pcatheory.numeric.accuracy.equilibration import lengths
from pcatheory.numeric.accuracy.error_bounds import ErrorBounds
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.forms import FormFactor, factor_of


def radical(factor: Array, form: HeldForm, errors: ErrorBounds, precision: Precision) -> Array:
    """The vectors in the factor's span that are orthogonal to all of it, to within the factor's errors."""
    w = factor_of(form)
    image = w @ factor
    if image.shape[0] == image.shape[1]:  # the span is everything
        return factor[:, :0]
    # In an orthonormal basis Q of the span the form is QᴴJQ, and the radical is that matrix's kernel.
    q, r, order = precision.qr(image)
    ratios, eigenvectors = precision.eigh(q.conj().T @ (w.signs[:, None] * q))
    coefficients = precision.solve_upper(r, eigenvectors)
    vectors = factor[:, order] @ coefficients
    # To first order, δv moves ⟨v, v⟩ by 2⟨v, δv⟩.
    error = 2 * (errors.rows @ abs(form @ vectors)) * lengths(coefficients) + w.norm_errors(vectors)
    bounds = np.minimum(
        error + tolerances.radical_error(precision.epsilon), tolerances.off_cone(errors.epsilon)
    )
    return np.asarray(vectors[:, abs(ratios) <= bounds])


def light_like_axis(images: Array, values: Array, w: FormFactor, precision: Precision) -> int | None:
    """The place of an eigenvector whose kind is lost in rounding. If one is merely near the cone, warn."""
    ratios = abs(values) / lengths(images) ** 2
    fits_signature = all(
        np.count_nonzero(sign * values > 0) <= np.count_nonzero(w.signs == sign) for sign in (1, -1)
    )
    if not fits_signature or ratios.min() < tolerances.on_cone(precision.epsilon):
        return int(np.argmin(ratios))
    if ratios.min() < tolerances.near_cone(precision.epsilon):
        warn_of_cone()
    return None


def warn_of_cone() -> None:
    warn(
        "an axis lies so near the light cone that rounding is magnified, and the frame may not "
        "exist at all. Check the result with the exact layer, exact.pca."
    )
