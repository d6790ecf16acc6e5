"""The likely causes of a wrong part, where the instructor has written no check that names them."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.course.judges.closeness import (
    TYPED,
    has_same_span,
    on_lines,
    to_rtol,
    unit_columns,
    up_to_sign,
)

_MOST_TABLES, _MOST_ENTRIES = 8, 10**6

_DIVIDED_BY_N = "you divided by N, not by N − 1."
_DIVIDED_BY_LESS = "you divided by N − 1, not by N."
_STANDARDIZED = "the columns were standardized, which was not asked for."
_PREPARATIONS = {
    "centered": "the columns were only centered. Read again how the data are to be prepared.",
    "standardized by N − 1": _STANDARDIZED,
    "standardized by N": _STANDARDIZED,
    "raw": "the mean was not subtracted.",
}
_OTHER_DEVIATIONS = (
    "the standard deviations have another divisor than is asked for. `StandardScaler` and numpy's `std` "
    "divide by N, and pandas's `std` by N − 1."
)
# These say nothing of any one exercise.
GENERAL = {*_PREPARATIONS.values(), _OTHER_DEVIATIONS, _DIVIDED_BY_N, _DIVIDED_BY_LESS}


def from_tables(compare: str, key: Any, values: Iterable[Any]) -> Iterator[tuple[str, Array]]:
    """If the key comes from the PCA of a table among the values: what a wrong preparation of it gives."""
    if not isinstance(key, np.ndarray) or key.dtype.kind != "f":
        return
    tables = [table for table in map(_as_table, values) if table is not None]
    for table in tables[:_MOST_TABLES]:
        results = {name: _results(compare, rows, key.shape) for name, rows in _prepared(table).items()}
        for name, right in results.items():
            for what in (what for what in right if _is_same(compare, right[what], key, 1e-9)):
                for other in (other for other in results if other != name):
                    are_alike = _PREPARATIONS[other] == _PREPARATIONS[name]
                    yield _OTHER_DEVIATIONS if are_alike else _PREPARATIONS[other], results[other][what]
                if "by N" in what:
                    is_less = what.endswith("1")
                    other = what.removesuffix(" − 1") if is_less else f"{what} − 1"
                    yield _DIVIDED_BY_N if is_less else _DIVIDED_BY_LESS, right[other]
                return


def _as_table(value: Any) -> Array | None:
    array = value if isinstance(value, np.ndarray) else getattr(value, "values", None)
    if not isinstance(array, np.ndarray) or array.ndim != 2 or array.dtype.kind not in "iuf":
        return None
    is_fit = min(array.shape) > 1 and array.size <= _MOST_ENTRIES and np.isfinite(array).all()
    return np.asarray(array, float) if is_fit else None


def _prepared(table: Array) -> dict[str, Array]:
    centered = table - table.mean(axis=0)
    by_less, by_n = (np.where(centered.any(axis=0), table.std(axis=0, ddof=ddof), 1) for ddof in (1, 0))
    return dict(zip(_PREPARATIONS, (centered, centered / by_less, centered / by_n, table), strict=True))


def _results(compare: str, rows: Array, shape: tuple[int, ...]) -> dict[str, Array]:
    """What is usually asked of a PCA, cut to the key's shape."""
    left, singular, right = np.linalg.svd(rows, full_matrices=False)
    found = {"axes": right.T} if compare in ("axes", "subspace") else {"scores": left * singular}
    if compare == "numbers":
        squares, count = singular**2, len(rows)
        shares = squares / (squares.sum() or 1)
        found = {"shares": shares, "cumulative shares": shares.cumsum()}
        for divisor, words in (count - 1, "by N − 1"), (count, "by N"):
            found[f"eigenvalues {words}"] = squares / divisor
            if shape == (rows.shape[1],) * 2:
                found[f"covariance {words}"] = rows.T @ rows / divisor
    width = shape[-1] if shape else 1
    cut = {what: value[..., :width] for what, value in found.items()}
    return {what: value.reshape(shape) for what, value in cut.items() if value.shape == (shape or (1,))}


def _is_same(compare: str, found: Array, wanted: Array, rtol: float = TYPED) -> bool:
    if compare == "subspace":
        return has_same_span(found, wanted, rtol)
    if found.shape != wanted.shape:
        return False
    if compare == "numbers":
        return bool(to_rtol(found, wanted, rtol, 0).all())
    return bool((on_lines if compare == "axes" else up_to_sign)(found, wanted, rtol).all())


def from_values(compare: str, found: Array, wanted: Array) -> str:
    """What the two arrays, of one shape, say by themselves. It may be nothing."""
    if compare != "axes" and (cause := wrong_divisor(abs(found), abs(wanted))):
        return cause
    if wanted.dtype.kind != "i" and _is_same(compare, found, wanted):  # as it would be to its conjugate, say
        return "too few digits are right. Look for rounding, an early stop, or an added constant."
    signs = _of_numbers(found, wanted) if compare == "numbers" else _of_columns(compare, found, wanted)
    return next((cause for cause, holds in signs if holds), "")


def is_computed(array: Array) -> bool:
    """Whether it has more digits than anyone would type."""
    return any(float(f"{entry:.9g}") != entry for entry in abs(array).flat[:100])


def wrong_divisor(found: Array, wanted: Array) -> str:
    """The cause, if the ratio of the arrays is N/(N − 1) or its inverse, or the root of one.

    Rounding gives such ratios too: 3.33 is 999/1000 of 10/3. So a large N counts only if neither is rounded,
    and a small one only if it fits several entries.
    """
    ratio, most = abs(_factor(found, wanted)), 8 if len(np.unique(wanted[wanted != 0])) > 1 else 0
    if is_computed(found) and is_computed(wanted):
        most = 10_000
    for power, cause in (1, ""), (0.5, " Look at the standard deviations."):
        small = min(ratio, 1 / (ratio or 1)) ** (1 / power)
        count = round(1 / (1 - small)) if 0.6 < small < 1 else 0
        if 0 < count <= most:
            factor = ((count - 1) / count) ** (power if ratio < 1 else -power)
            if _is_same("numbers", found, factor * wanted, 1e-11):
                return (_DIVIDED_BY_N if ratio < 1 else _DIVIDED_BY_LESS) + cause
    return ""


def _factor(found: Array, wanted: Array) -> complex:
    """The multiple of `wanted` that is nearest to `found`."""
    return complex(np.vdot(wanted, found) / (np.vdot(wanted, wanted) or 1))


def _of_numbers(found: Array, wanted: Array) -> Iterator[tuple[str, Any]]:
    def is_like(other: Any) -> bool:
        return _is_same("numbers", found, np.asarray(other))

    def is_multiple(other: Array) -> bool:
        return bool(has_pattern and found.any() and is_like(_factor(found, other) * other))

    if wanted.dtype.kind == "i" and wanted.size == 1:
        yield "it is off by one.", abs(found - wanted) == 1 and max(found, wanted) > 1
        return
    has_pattern = len(np.unique(abs(wanted[abs(wanted) > 1e-9 * abs(wanted).max()]))) > 1
    is_positive = np.isrealobj(wanted) and wanted.min() >= -1e-9 * wanted.max()
    yield "the sign is reversed.", is_like(-wanted)
    yield "this is a percentage, and a fraction is asked for.", is_like(100 * wanted)
    yield "this is a fraction, and a percentage is asked for.", is_like(wanted / 100)
    yield "this is the complex conjugate.", is_like(wanted.conj())
    if wanted.ndim == 2:
        yield "rows and columns are swapped.", is_like(wanted.T)
    if wanted.ndim == 1 and len(wanted) > 1:
        yield "the order is reversed. `eigh` puts the smallest first.", is_like(wanted[::-1])
        yield (
            "these are the right numbers in another order.",
            _is_same("numbers", np.sort(found), np.sort(wanted)),
        )
        yield "these are running totals.", is_like(wanted.cumsum())
        yield (
            "these are the single terms, and running totals are asked for.",
            is_like(np.diff(wanted, prepend=0)),
        )
        yield "these were divided by their total.", is_like(wanted / wanted.sum())
    if is_positive:
        yield "a square root was taken, as for a standard deviation.", is_like(abs(wanted) ** 0.5)
        yield "a square root is missing.", is_like(wanted**2)
        yield (
            "this is 1 minus the answer. Is it the part kept, or lost?",
            wanted.max() <= 1 and is_like(1 - wanted),
        )
    factor = _factor(found, wanted).real
    is_whole = 2 <= round(factor) < 10**6 and abs(factor - round(factor)) < 1e-10 * factor
    yield (
        "it is too large by a whole factor. Is a sum given in place of a mean?",
        is_whole and is_like(factor * wanted),
    )
    yield "every entry is off by the same factor. Check what you divide by.", is_multiple(wanted)
    if is_positive:
        yield (
            "these go as the roots of the right numbers, as singular values do.",
            is_multiple(abs(wanted) ** 0.5),
        )
        yield "these go as the squares of the right numbers.", is_multiple(wanted**2)
    yield "only signs are wrong.", _is_same("numbers", abs(found), abs(wanted))
    if wanted.ndim == 2 and len(wanted) > 2:
        is_shifted = _is_same("scores", found - found.mean(axis=0), wanted - wanted.mean(axis=0), 1e-6)
        yield "each column is off by a constant. Was the mean subtracted, and added back?", is_shifted


def _of_columns(compare: str, found: Array, wanted: Array) -> Iterator[tuple[str, Any]]:
    def is_like(other: Array) -> bool:
        return _is_same(compare, other, wanted)

    yield "a column is 0, which has no direction.", compare == "axes" and not found.any(axis=0).all()
    yield "these are the complex conjugates.", is_like(found.conj())
    yield "the axes are in rows, as in `Vt` or `components_`. They should be columns.", is_like(found.T)
    yield "the columns are in reverse order. `eigh` puts the smallest first.", is_like(found[:, ::-1])
    yield "the rows were reversed, and not the columns.", is_like(found[::-1, ::-1])
    overlaps = abs(np.linalg.pinv(found) @ wanted) * np.linalg.norm(found, axis=0)[:, None]
    yield "these are the right columns in another order.", is_like(found[:, overlaps.argmax(axis=0)])
    if compare == "scores":
        yield "the mean was not subtracted.", is_like(found - found.mean(axis=0))
        yield (
            "each column has the wrong scale. Are your axes of length 1? Did you whiten?",
            _is_same("axes", found, wanted),
        )
    is_turned = 1 < wanted.shape[1] < len(wanted) and _is_same("subspace", found, wanted)
    yield "the columns span the right subspace, but are other directions in it.", is_turned
    if compare == "axes":
        is_across = abs(unit_columns(found).conj().T @ unit_columns(wanted)).max() < TYPED
        yield "these are at right angles to the right axes. `eigh` puts the smallest first.", is_across
        yield (
            "the matrix of all the axes was cut the wrong way. They are the columns of `eigh`'s matrix, "
            "and the rows of `svd`'s `Vt`.",
            _is_cut_across(abs(unit_columns(found)), abs(unit_columns(wanted))),
        )


def _is_cut_across(found: Array, wanted: Array) -> bool:
    """The first k rows of a matrix share a corner with its first k columns. So may shuffled entries."""
    k = wanted.shape[1]
    is_shuffled = np.allclose(np.sort(found, axis=None), np.sort(wanted, axis=None))
    return bool(wanted[:k].min() > 1e-6 and np.allclose(found[:k].T, wanted[:k], 1e-6) and not is_shuffled)
