"""The hypothesis that a covariance and a form share: each equals its conjugate transpose."""

from contextlib import suppress

import numpy as np

from pcatheory._support.containers import Array, first_true
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.layer import Layer
from pcatheory.core.linear import hermitian_part

# Entries that match to four digits were probably meant to be equal, and were rounded in print.
PRINTED_ROUNDING = 1e-4


def read_real(given: Entries, layer: Layer) -> Array:
    """A list that must be real, such as weights, or the diagonal of a Hermitian matrix."""
    entries = layer.read(given)
    if index := first_true(~layer.negligible(entries - layer.real(entries), 0)):
        raise PCAError(f"{given.place(index)} is not real, and it must be.")
    return layer.real(entries)


def read_hermitian(given: Entries, layer: Layer) -> Array:
    matrix = layer.read(given)
    if index := first_true(layer.asymmetry(matrix, given)):
        raise _not_hermitian(given, *index)
    return hermitian_part(matrix, layer)


def _not_hermitian(given: Entries, i: int, j: int) -> PCAError:
    values = given.values
    if i == j:
        fault = f"its diagonal entry [{i}, {i}] = {values[i, i]!s} is not real"
    else:
        fault = f"entry [{i}, {j}] = {values[i, j]!s} and entry [{j}, {i}] = {values[j, i]!s} do not match"
    message = f"{given.name} is not symmetric (Hermitian): {fault}. It must equal its conjugate transpose."
    if _is_nearly_hermitian(values):
        message += (
            " The difference is small enough to be rounding. If it is, average the matrix with its conjugate "
            "transpose, as in (M + M.conj().T) / 2."
        )
    return PCAError(message)


def _is_nearly_hermitian(values: Array) -> bool:
    """In every entry: averaging would hide a real fault in any one of them."""
    with suppress(TypeError, OverflowError), np.errstate(all="ignore"):  # symbols, or past float64
        matrix = values.astype(complex)
        roots = np.sqrt(abs(matrix.diagonal()))
        gaps = abs(matrix - matrix.conj().T)
        return bool((gaps / PRINTED_ROUNDING <= abs(matrix) + np.outer(roots, roots)).all())
    return False
