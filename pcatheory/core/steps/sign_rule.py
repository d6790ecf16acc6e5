"""Step 6: the sign rule. If v is an axis then so is −v, and over ℂ so is any e^(iθ) v. The rule picks one."""

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.core.held import HeldForm


def fix_signs(vectors: Array, form: HeldForm) -> Array:
    """A multiple of each column whose leading entry is real and positive."""
    return form.arithmetic.make_positive(vectors, leading_places(vectors, form))


def leading_places(vectors: Array, form: HeldForm) -> Array:
    """In each column, the entry of largest |Gᵢᵢ||vᵢ|², a choice that no change of units can alter.

    If all of those are 0, it is the largest |vᵢ|. With symbols, it is the first entry that is not 0,
    and `exact/solution.py` then makes an exception for boosts and rotations.
    """
    arithmetic = form.arithmetic
    places = arithmetic.largest(vectors, form.diagonal)
    leads = vectors[places, np.arange(len(places))]
    is_zero = arithmetic.negligible(form.diagonal[places] * leads * arithmetic.conjugate(leads), 1)
    if is_zero.any():
        places[is_zero] = arithmetic.largest(vectors[:, is_zero])
    return places
