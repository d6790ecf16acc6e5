"""Judges of numbers, directions, subspaces and conclusions.

`mistakes` maps each likely cause to the answer that it leads to.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.linalg import subspace_angles

from pcatheory._support.containers import Array
from pcatheory.course.judges.parts import EXACT_DIGITS, Part, Wrong, require

Mistakes = Mapping[str, Any] | None
Match = Callable[[Array, Array, int], bool]


def equal(part: Part, expected: Any, mistakes: Mistakes = None, *, scale: float = 1) -> None:
    """A number, a list or a matrix. An entry that is tiny beside `scale` or the largest entry counts as 0."""

    def match(found: Array, wanted: Array, digits: int) -> bool:
        return bool(_close(found, wanted, digits, scale).all())

    wanted = _floats(expected)
    found = part.floats(*wanted.shape)
    if np.any((found == found.round()) & ~_close(wanted.round(), wanted, EXACT_DIGITS, scale)):
        part = replace(part, given=found)  # 235.46 to three digits is typed as the integer 235
    wrong = np.argwhere(~_close(found, wanted, part.precision, scale)) + 1
    _judge(part, found, wanted, mistakes, match, _place(wrong, wanted.size))


def along(part: Part, direction: Any, mistakes: Mistakes = None) -> None:
    """A vector, up to any factor but 0: a sign, a scale or a phase."""
    proportional(part, _floats(direction).ravel(), mistakes)


def proportional(part: Part, expected: Any, mistakes: Mistakes = None) -> None:
    """An array, up to any factor but 0."""
    wanted = _floats(expected)
    found = part.floats(*wanted.shape)
    require(found.any(), f"{part.label} is 0, which has no direction.")
    _judge(part, found, wanted, mistakes, _is_multiple, "Its scale and sign are free, so they are not why.")


def spans(part: Part, vectors: Any, mistakes: Mistakes = None) -> None:
    """A list of vectors, which may be any basis of the subspace that `vectors` is a basis of."""
    wanted = np.atleast_2d(_floats(vectors))
    found = part.floats(None, wanted.shape[1])
    rank = np.linalg.matrix_rank(_unit_rows(found), tol=10.0 ** (1 - part.precision))
    require(rank == len(found), f"The vectors in {part.label} are not independent, so they are no basis.")
    size = (
        "" if rank == len(wanted) else f"It spans too {'few' if rank < len(wanted) else 'many'} dimensions."
    )
    _judge(part, found, wanted, mistakes, _has_same_span, size or "Any basis of the subspace would do.")


def chosen(part: Part, right: str | bool, wrong: Mapping[str | bool, str]) -> None:
    """One of a few options. `wrong` says of each other one what to look at again."""
    options = {str(option).casefold(): option for option in (right, *wrong)}
    given = " ".join(str(part.value).split()).casefold()
    require(
        given in options, f"{part.label} should be one of {', '.join(sorted(map(repr, options.values())))}."
    )
    if options[given] != right:
        raise Wrong(f"{part.label} is not right. {wrong[options[given]]}")


def _judge(part: Part, found: Array, wanted: Array, mistakes: Mistakes, match: Match, remark: str) -> None:
    digits = part.precision
    if match(found, wanted, digits):
        return
    for cause, value in (mistakes or {}).items():
        other = _floats(value)
        other = other.reshape(wanted.shape) if other.size == wanted.size else np.atleast_2d(other)
        if other.shape == found.shape and np.isfinite(other).all() and match(found, other, digits):
            raise Wrong(f"{part.label} is not right. Likely cause: {cause}")
    if digits == part.digits and match(found, wanted, digits - 1):
        remark = f"It is close, but not to {digits} significant digits. Round only at the end."
    raise Wrong(f"{part.label} is not right. {remark}".rstrip())


def _floats(value: Any) -> Array:
    return (
        Part("the expected value", value).floats(*np.shape(value)) if _is_exact(value) else np.asarray(value)
    )


def _is_exact(value: Any) -> bool:
    return np.asarray(value).dtype == object


def _close(found: Array, wanted: Array, digits: int, scale: float) -> Array:
    """Within one unit of the last digit, so that cutting off is as good as rounding."""
    size = abs(wanted)
    exponent = np.floor(np.log10(np.where(size > 0, size, 1)))
    unit = np.where(size > 0, 10.0 ** (exponent + 1 - digits), 0)
    close: Array = abs(found - wanted) <= np.maximum(unit, 1e-9 * max(scale, size.max(initial=0)))
    return close


def _place(wrong: Array, count: int) -> str:
    if count == 1 or not len(wrong):
        return ""
    first = f"in row {wrong[0][0]}, column {wrong[0][-1]}" if wrong.shape[1] == 2 else f"entry {wrong[0][0]}"
    return f"The first wrong entry is {first.replace('entry', 'number')}, counting from 1."


def _is_multiple(found: Array, wanted: Array, digits: int) -> bool:
    """Entry by entry, since an angle would not see a coordinate whose unit makes it small."""
    largest = np.argmax(abs(wanted))
    if not found.flat[largest] or not wanted.flat[largest]:
        return False
    found, wanted = found / found.flat[largest], wanted / wanted.flat[largest]
    return bool(np.all(abs(found - wanted) <= 10.0 ** (1 - digits) * abs(wanted) + 1e-9))


def _has_same_span(found: Array, wanted: Array, digits: int) -> bool:
    if found.shape != wanted.shape:
        return False
    return bool(np.all(subspace_angles(_unit_rows(found).T, wanted.T) <= 10.0 ** (1 - digits)))


def _unit_rows(rows: Array) -> Array:
    largest = abs(rows).max(axis=1, keepdims=True)
    scaled: Array = rows / np.where(largest > 0, largest, 1)
    return scaled
