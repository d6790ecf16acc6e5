"""When two arrays count as the same: entry by entry, up to a sign, up to a factor, or as spans."""

import numpy as np
from scipy.linalg import subspace_angles

from pcatheory._support.containers import Array

# Beside the largest entry, an entry this much smaller may be a rounding error.
NEGLIGIBLE = 1e-9
# The relative error of what is typed to three significant digits.
TYPED = 0.005


def to_digits(found: Array, wanted: Array, digits: int, atol: float) -> Array:
    """Each entry is within one unit of its last digit, so that cutting off is as good as rounding."""
    size = abs(wanted)
    exponent = np.floor(np.log10(np.where(size > 0, size, 1)))
    unit = np.where(size > 0, 10.0 ** (exponent + 1 - digits), 0)
    close: Array = abs(found - wanted) <= np.maximum(unit, max(atol, NEGLIGIBLE * size.max(initial=0)))
    return close


def to_rtol(found: Array, wanted: Array, rtol: float, atol: float) -> Array:
    """Each entry is within this fraction of its own size."""
    size = abs(wanted)
    floor = max(atol, min(rtol, NEGLIGIBLE) * size.max(initial=0))
    close: Array = abs(found - wanted) <= rtol * size + floor
    return close


def is_multiple(found: Array, wanted: Array, rtol: float) -> bool:
    """Entry by entry, since an angle would not see a coordinate whose unit makes it small."""
    largest = np.argmax(abs(wanted))
    if not found.flat[largest] or not wanted.flat[largest]:
        return False
    found, wanted = found / found.flat[largest], wanted / wanted.flat[largest]
    return bool(np.all(abs(found - wanted) <= rtol * abs(wanted) + NEGLIGIBLE))


def on_lines(found: Array, wanted: Array, rtol: float) -> Array:
    """For each column, whether the sine of its angle with the wanted column is below `rtol`."""
    found, wanted = unit_columns(found), unit_columns(wanted)
    across = found - wanted * np.sum(wanted.conj() * found, axis=0)
    close: Array = (np.linalg.norm(across, axis=0) <= rtol) & found.any(axis=0)
    return close


def up_to_sign(found: Array, wanted: Array, rtol: float) -> Array:
    """For each column, whether it is near the wanted one times a sign, or for complex columns a phase."""
    overlap = np.sum(wanted.conj() * found, axis=0)
    phase = np.exp(1j * np.angle(overlap if np.iscomplexobj(wanted) else overlap.real))
    lengths = np.linalg.norm(wanted, axis=0)
    close: Array = (
        np.linalg.norm(found - phase * wanted, axis=0) <= rtol * lengths + NEGLIGIBLE * lengths.max()
    )
    return close


def has_same_span(found: Array, wanted: Array, rtol: float) -> bool:
    """Of the columns, which are independent."""
    if found.shape != wanted.shape or not found.any():
        return False
    angles = subspace_angles(unit_columns(found), unit_columns(wanted))
    return len(angles) == wanted.shape[1] and bool(np.all(angles <= rtol))


def unit_columns(columns: Array) -> Array:
    largest = abs(columns).max(axis=0, initial=0)
    columns = columns / np.where(largest > 0, largest, 1)  # first, so that no square overflows
    scaled: Array = columns / np.where(largest > 0, np.linalg.norm(columns, axis=0), 1)
    return scaled
