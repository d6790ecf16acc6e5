"""A H Aᴴ in floats, with the signature of H, as Sylvester's law says it must have.

No decision depends on units. So rounding that is left in place of an exact 0 would later pass for a true
entry in a tiny unit, and change a rank or a sign.
"""

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.core.linear import hermitian_part
from pcatheory.numeric.accuracy.equilibration import decompose, lengths
from pcatheory.numeric.arithmetic import FloatArithmetic


def congruent(outer: Array, hermitian: Array, arithmetic: FloatArithmetic) -> Array:
    precision = arithmetic.precision
    scale, values, vectors = found = decompose(hermitian, precision)
    noise = found.noise(precision.epsilon)
    signs = found.signs(noise)
    if signs.all():
        return _product(outer, hermitian, arithmetic)
    if (signs < 0).any():  # the plain product keeps whole numbers whole, so it is tried first
        result = _product(outer, hermitian, arithmetic)
        after = decompose(result, precision)
        if np.array_equal(after.signs(after.noise(precision.epsilon)), signs):
            return result
    # A product of factors stays singular: H = RJRᴴ gives (AR) J (AR)ᴴ, where J is a diagonal of ±1.
    nonzero = signs != 0
    root = scale[:, None] * vectors[:, nonzero] * np.sqrt(abs(values[nonzero]))
    factor = outer @ root
    factor[lengths(factor.T) <= noise * (abs(outer) @ lengths(root.T))] *= 0
    if (signs < 0).any():
        return _product(factor, np.diag(signs[nonzero]), arithmetic)
    return hermitian_part(factor @ factor.conj().T, arithmetic)


def _product(outer: Array, hermitian: Array, arithmetic: FloatArithmetic) -> Array:
    """With an exact 0 where rounding is all that is left."""
    result = hermitian_part(outer @ hermitian @ outer.conj().T, arithmetic)
    bounds = abs(outer) @ abs(hermitian) @ abs(outer).T
    result[abs(result) <= bounds * (len(outer) * arithmetic.precision.epsilon)] *= 0
    return result
