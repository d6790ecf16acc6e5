"""A table that is a symmetric matrix: telling it from samples, completing a triangle, and --nearest."""

from dataclasses import replace
from typing import Any

import numpy as np

from pcatheory._support.containers import Array, first_true
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.cli.sources import noted
from pcatheory.core.inputs.hermitian import PRINTED_ROUNDING
from pcatheory.core.tensors import Covariance
from pcatheory.reading.tables import Reading

# Rounding to one decimal changes a correlation by this much at most.
MOST_ROUNDING = 0.05
# Entries that differ by less than this part were computed as equal.
SYMMETRY_TOLERANCE = 1e-12
# A table with more rows is no matrix of which --columns has chosen a part.
MOST_VARIABLES = 5000
USE_COVARIANCE = "If it is one, give --covariance."


def check_samples(table: Table, source: str, may_refuse: bool) -> Table:
    """Refuse a table that is surely a covariance, and remark on one that may be."""
    may_be_square = len(table.values) <= max(table.values.shape[1], MOST_VARIABLES)
    is_labeled = may_be_square and bool(table.columns) and _folded(table.labels) >= _folded(table.columns)
    matrix = _square_part(table, is_labeled)
    if matrix is None:
        return table
    variances = matrix.diagonal().real
    is_symmetric = _is_hermitian(matrix, PRINTED_ROUNDING)
    is_bounded = np.allclose(variances, 1) and abs(matrix).max() <= variances.max()
    is_correlation = is_bounded and (matrix.real.round(6) % 1).any()
    if not (is_correlation or (is_symmetric and variances.min() > 0)):
        return table
    looks = "looks like a correlation or covariance matrix, and not like rows of samples."
    if may_refuse and is_symmetric and (is_labeled or is_correlation):
        raise PCAError(f"{source} {looks} {USE_COVARIANCE} If its rows are samples, give --as-samples.")
    return noted(table, f"The table {looks} If it is one, `fit --covariance` analyzes it.")


def _is_hermitian(matrix: Array, tolerance: float) -> bool:
    """To within this part of the deviations' product, so that units do not matter."""
    deviations = np.sqrt(abs(matrix.diagonal()))
    with np.errstate(over="ignore"):
        return bool((abs(matrix - matrix.conj().T) <= tolerance * np.outer(deviations, deviations)).all())


def _folded(names: tuple[str, ...]) -> set[str]:
    return {name.casefold() for name in set(names)}


def _square_part(table: Table, is_labeled: bool) -> Array | None:
    """The rows that are named like the columns, or else the whole table if it is square."""
    values, width = table.values, table.values.shape[1]
    if is_labeled and len(_folded(table.labels)) == len(values):
        places = {label.casefold(): place for place, label in enumerate(table.labels)}
        values = values[[places[name.casefold()] for name in table.columns]]
    if width < 2 or len(values) != width:
        return None
    try:
        # The first row and column rule out most tables, which may be too large to copy.
        first, row, column = (part.astype(complex) for part in (values[0, :1], values[0], values[:, 0]))
        is_mirrored = np.allclose(row, column.conj(), PRINTED_ROUNDING, SYMMETRY_TOLERANCE * abs(first))
        is_candidate = (is_mirrored or np.allclose(first, 1)) and (values.diagonal() != 0).all()
        return values.astype(complex) if is_candidate else None
    except OverflowError:  # an exact number may be past the range of floats
        return None


def completed(reading: Reading) -> Table:
    """The matrix of a file, which is made whole if the file has only its lower or upper triangle."""
    table = reading.table
    gaps = table.values != table.values
    if not gaps.any():
        return table
    filled = ~gaps.all(axis=1)
    if (found := _as_lower(table.values[filled], gaps[filled])) is None:
        # An entry is surely wanted if its mirror image is missing too.
        wanted = gaps & gaps.T if len(gaps) == gaps.shape[1] else gaps
        row, column = np.argwhere(wanted if wanted.any() else gaps)[0] + 1
        raise PCAError(
            f"row {row}, column {column} of the matrix is missing, and the gaps do not leave a triangle. "
            "If the first row of numbers names the columns, use --header."
        )
    lower, side = found
    said = f"Completed the {side} triangle by symmetry"
    names = _names_with_diagonal(reading, side, has_empty_row=not filled[0 if side == "lower" else -1])
    if names is None or (lower.diagonal() == 1).all():
        labels = tuple(label for label, is_kept in zip(table.labels, filled, strict=False) if is_kept)
        if not (lower.diagonal() == 1).all() and _are_correlations(lower):
            said += ", taking it to include the diagonal. If it does not, add the diagonal to the file"
        return noted(replace(table, values=_mirrored(lower), labels=labels), f"{said}.")
    if not _are_correlations(lower):
        raise PCAError("the triangle has no diagonal, and does not hold correlations. Add the variances.")
    whole = np.eye(len(lower) + 1, dtype=lower.dtype)
    whole[1:, :-1] += np.tril(lower)
    return noted(Table(_mirrored(whole), names, names, table.description), f"{said}, with 1 on the diagonal.")


def _as_lower(values: Array, gaps: Array) -> tuple[Array, str] | None:
    """The lower triangle of the matrix, and which triangle the file has."""
    if len(values) != values.shape[1]:
        return None
    above = ~np.tri(len(values), dtype=bool)
    if np.array_equal(gaps, above):
        return values, "lower"
    if np.array_equal(gaps, above.T[:, ::-1]):  # the rows of an upper triangle, which start at the margin
        values, gaps = np.array([np.roll(row, shift) for shift, row in enumerate(values)]), above.T
    return (values.conj().T, "upper") if np.array_equal(gaps, above.T) else None


def _names_with_diagonal(reading: Reading, side: str, has_empty_row: bool) -> tuple[str, ...] | None:
    """The variables' names if the triangle lacks its diagonal, and so a row and a column, or `None`."""
    labels, columns = reading.table.labels, reading.table.columns
    unused = [name for name in reading.names[bool(labels) :] if name and name not in columns]
    if side == "lower":
        is_shifted = len(columns) > 1 and labels[:-1] == columns[1:]
        names = (*columns, *(unused or labels[-1:])[:1])
    else:
        is_shifted = len(columns) > 1 and labels[1:] == columns[:-1]
        names = (*(unused or labels)[:1], *columns)
    if not (has_empty_row or is_shifted or (unused and labels != columns)):
        return None
    return names if len(names) > len(columns) > 0 else ()


def _are_correlations(lower: Array) -> bool:
    return all(abs(entry) <= 1 for entry in np.tril(lower).flat)


def _mirrored(lower: Array) -> Array:
    return np.asarray(np.tril(lower) + np.tril(lower, -1).conj().T)


def is_triangle(reading: Reading) -> bool:
    """Whether a file that was read as a matrix is a triangle, and too large to be one by chance."""
    gaps = reading.table.values != reading.table.values
    filled = ~gaps.all(axis=1)
    if (found := _as_lower(reading.table.values[filled], gaps[filled])) is None:
        return False
    return len(gaps) > 2 or _names_with_diagonal(reading, found[1], has_empty_row=False) is not None


def nearest(table: Table) -> Table:
    """The nearest covariance, with a remark on how far it is. Other faults are left for the PCA to report."""
    from pcatheory.metric.nearest_covariance import nearest_covariance

    matrix: Any = table.values.astype(np.result_type(table.values, float))
    if len(matrix) != matrix.shape[1] or not _is_hermitian(matrix, SYMMETRY_TOLERANCE):
        return table
    if _is_covariance(table):
        return noted(table, "--nearest: the matrix is a covariance already, so nothing had to move.")
    variances = matrix.diagonal().real
    if fault := first_true((variances <= 0) & matrix.any(axis=1)):
        raise PCAError(
            f"--nearest keeps the variances, and that of variable {fault[0] + 1} is {variances[fault]:g}, "
            "though its row is not all 0. Correct the matrix."
        )
    varying = np.ix_(variances > 0, variances > 0)
    moved = matrix.copy()
    moved[varying] = nearest_covariance(matrix[varying])
    changes, deviations = abs(moved - matrix), np.sqrt(variances[variances > 0])
    farthest = (changes[varying] / np.outer(deviations, deviations)).max()
    change = f"The largest change of an entry is {changes.max():.3g}"
    if np.allclose(variances, 1):
        said = f"--nearest: moved to the nearest correlation matrix. {change}."
    else:
        said = f"--nearest: moved to the nearest covariance. {change}, and of a correlation {farthest:.3g}."
    if farthest > MOST_ROUNDING:
        said += " Warning: that is more than rounding explains. Check the matrix for a wrong entry."
    return noted(replace(table, values=moved), said)


def _is_covariance(table: Table) -> bool:
    """The numeric layer decides, so that whatever passes here passes there."""
    from pcatheory import numeric

    try:
        numeric.pca(Covariance(table))
    except PCAError:
        return False
    return True
