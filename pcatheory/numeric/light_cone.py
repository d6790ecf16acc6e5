"""Whether the data's span touches the light cone. Floats cannot decide that, so: to rounding, or nearly.

In the coordinates y = Wx, the ratio ⟨x, x⟩/‖y‖² runs from −1 on the time axes to 1 on the space axes,
and is 0 on the cone.
"""

from typing import TYPE_CHECKING

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import warn
from pcatheory.core.held import HeldForm
from pcatheory.numeric.accuracy.equilibration import lengths
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.forms import FormFactor, factor_of

if TYPE_CHECKING:
    from pcatheory.numeric.covariance_factor import FactoredCovariance


def radical(factor: Array, form: HeldForm, covariance: "FactoredCovariance") -> Array:
    """The vectors in the factor's span that are orthogonal to all of it, to within the factor's errors."""
    split, precision = factor_of(form), covariance.precision
    image = split @ factor
    if image.shape[0] == image.shape[1]:  # the span is everything
        return factor[:, :0]
    # In an orthonormal basis Q of the span the form is QᴴJQ, and the radical is that matrix's kernel.
    q, r, order = precision.qr(image)
    ratios, turn = precision.eigh(q.conj().T @ (split.signs[:, None] * q))
    mixture = precision.solve_upper(r, turn)
    vectors = factor[:, order] @ mixture
    # To first order, δw moves ⟨w, w⟩ by 2⟨w, δw⟩.
    doubt = 2 * (covariance.errors @ abs(form @ vectors)) * lengths(mixture) + split.norm_errors(vectors)
    bounds = np.minimum(doubt + 16 * precision.epsilon, covariance.epsilon**0.35)
    return np.asarray(vectors[:, abs(ratios) <= bounds])


def unresolved(images: Array, values: Array, split: FormFactor, precision: Precision) -> list[int]:
    """The place of an eigenvector whose kind is lost in rounding. If one is merely near the cone, warn."""
    ratios = abs(values) / lengths(images) ** 2
    fits = all(
        np.count_nonzero(sign * values > 0) <= np.count_nonzero(split.signs == sign) for sign in (1, -1)
    )
    if not fits or ratios.min() < 64 * precision.epsilon:
        return [int(np.argmin(ratios))]
    # An eigenvalue loses up to 1/ratio², so here half of the digits may be gone.
    warn_if_near(ratios.min() < precision.epsilon**0.25)
    return []


def warn_if_near(is_near: bool) -> None:
    if is_near:
        warn(
            "an axis lies so near the light cone that rounding is magnified, and the frame may not "
            "exist at all. Check the result with the exact layer, exact.pca."
        )
