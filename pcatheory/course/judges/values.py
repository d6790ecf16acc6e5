"""Judges of numbers, directions, subspaces and conclusions, for exercises and problem sheets alike."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.course.judges import closeness
from pcatheory.course.judges.closeness import NEGLIGIBLE
from pcatheory.course.judges.parts import EXACT_DIGITS, Part, judging, precision
from pcatheory.course.judges.verdicts import Mismatch, Wrong, require

Mistakes: TypeAlias = Mapping[str, Any] | Iterable[tuple[str, Any]]
# Whether the first array counts as the second, with this many digits fewer than the answer needs.
Match = Callable[[Array, Array, int], bool]


def equal(
    part: Part, expected: object, mistakes: Mistakes = (), *, rtol: float | None = None, atol: float = 1e-9
) -> None:
    """Judge a number, a list or a matrix, entry by entry.

    Parameters
    ----------
    part
        The student's answer.
    expected
        The right one.
    mistakes
        A dict from each likely cause to the answer that it leads to.
    rtol
        The relative error that each entry may have. Without it, a decimal must be right to three significant
        digits, and an integer, a fraction or a root to nine.
    atol
        An error this small is always allowed, so that a rounding error can stand for 0.

    Examples
    --------
    >>> equal(Part("`variance`", 2.5), 10 / 3, {"you divided by N.": 10 / 4})
    Traceback (most recent call last):
    pcatheory.course.judges.verdicts.Mismatch: `variance` is not right. Likely cause: you divided by N.
    """
    with judging(part):
        wanted = floats_of(expected)
        found = part.floats(*wanted.shape)
        if np.any(
            (found == found.round()) & ~closeness.to_digits(wanted.round(), wanted, EXACT_DIGITS, atol)
        ):
            part = replace(part, given=found)  # 235.46 to three digits is typed as the integer 235
        digits = precision(part)

        def close(found: Array, wanted: Array, fewer: int) -> Array:
            if rtol is None:
                return closeness.to_digits(found, wanted, digits - fewer, atol)
            return closeness.to_rtol(found, wanted, rtol * 10**fewer, atol)

        remark = _place(np.argwhere(~close(found, wanted, 0)) + 1, wanted.size)
        _judge(part, found, wanted, mistakes, lambda *both: bool(close(*both).all()), remark, rtol)


def along(part: Part, direction: object, mistakes: Mistakes = (), *, rtol: float | None = None) -> None:
    """Judge a vector up to any factor but 0: a sign, a scale or a phase.

    Parameters
    ----------
    part
        The student's answer.
    direction
        A right one.
    mistakes
        As for `equal`.
    rtol
        The sine of the largest angle allowed. Without it, the ratios of the entries must be right to about
        as many digits as in `equal`.

    Examples
    --------
    >>> along(Part("`axis`", [-0.894, -0.447]), [2, 1])
    """
    with judging(part):
        wanted = floats_of(direction).ravel()
        found, digits = part.floats(*wanted.shape), precision(part)
        require(found.any(), f"{part.label} is 0, which has no direction.")

        def match(found: Array, wanted: Array, fewer: int) -> bool:
            if rtol is None:
                return closeness.is_multiple(found, wanted, 10.0 ** (1 + fewer - digits))
            return bool(closeness.on_lines(found[:, None], wanted[:, None], rtol * 10**fewer).all())

        _judge(
            part, found, wanted, mistakes, match, "Its scale and sign are free, so they are not why.", rtol
        )


def by_columns(
    part: Part, expected: object, mistakes: Mistakes, rtol: float, close: Callable[..., Array], free: str
) -> None:
    """Each column by itself, as `close` compares them. `free` says what does not count."""
    wanted = floats_of(expected)
    found = part.floats(*(wanted.shape[:1] if wanted.shape[1:] == (1,) else wanted.shape))
    found, wanted = (np.reshape(each, (len(np.atleast_1d(wanted)), -1)) for each in (found, wanted))

    def match(found: Array, wanted: Array, fewer: int) -> bool:
        return bool(close(found, wanted, rtol * 10**fewer).all())

    first = np.argmin(close(found, wanted, rtol)) + 1
    place = f"The first wrong column is number {first}, counting from 1. " if wanted.shape[1] > 1 else ""
    _judge(part, found, wanted, mistakes, match, f"{place}{free}", rtol)


def spans(part: Part, vectors: object, mistakes: Mistakes = (), *, rtol: float | None = None) -> None:
    """Judge a list of vectors, which may be any basis of a subspace.

    Parameters
    ----------
    part
        The student's answer.
    vectors
        One basis, as a list of vectors.
    mistakes
        As for `equal`.
    rtol
        The largest angle allowed between the two subspaces. Without it, as many digits count as in `equal`.

    Examples
    --------
    >>> spans(Part("`plane`", [[1, 1, 0], [1, -1, 0]]), [[1, 0, 0], [0, 1, 0]])
    """
    with judging(part):
        wanted = np.atleast_2d(floats_of(vectors))
        found = part.floats(None, wanted.shape[1])
        angle = 10.0 ** (1 - precision(part)) if rtol is None else max(rtol, NEGLIGIBLE)
        rank = np.linalg.matrix_rank(closeness.unit_columns(found.T), tol=angle)
        require(rank == len(found), f"The vectors in {part.label} are not independent, so they are no basis.")
        remark = "Any basis of the subspace would do."
        if rank != len(wanted):
            remark = f"It spans too {'few' if rank < len(wanted) else 'many'} dimensions."

        def match(found: Array, wanted: Array, fewer: int) -> bool:
            return closeness.has_same_span(found.T, wanted.T, angle * 10**fewer)

        _judge(part, found, wanted, mistakes, match, remark, rtol)


def chosen(part: Part, right: str | bool, wrong: Mapping[Any, str]) -> None:
    """Judge a choice among a few options. Capitals and spaces around it do not matter.

    Parameters
    ----------
    part
        The student's answer.
    right
        The right option.
    wrong
        A dict from each other option to what a student who chose it should look at again.

    Examples
    --------
    >>> chosen(Part("`largest`", "Mass"), "mass", {"bill": "Compare the variances."})
    """
    with judging(part):
        options = {option_of(option): option for option in (right, *wrong)}
        given, listed = option_of(part.value), ", ".join(sorted(map(repr, options.values())))
        require(given in options, f"{part.label} should be one of {listed}.")
        if given != option_of(right):
            raise Wrong(f"{part.label} is not right. {wrong[options[given]]}".rstrip())


def option_of(value: object) -> str:
    """What is left of a choice when its spelling is set aside.

    >>> option_of(" Petal  Length"), option_of(2.0)
    ('petal length', '2')
    """
    is_whole = isinstance(value, float) and value.is_integer()
    return " ".join(f"{value:.0f}".split() if is_whole else str(value).split()).casefold()


def _judge(
    part: Part, found: Array, wanted: Array, mistakes: Mistakes, match: Match, remark: str, rtol: float | None
) -> None:
    if match(found, wanted, 0):
        return
    for cause, value in mistakes.items() if isinstance(mistakes, Mapping) else mistakes or ():
        other = floats_of(value)
        other = other.reshape(wanted.shape) if other.size == wanted.size else np.atleast_2d(other)
        if other.shape == found.shape and np.isfinite(other).all() and match(found, other, 0):
            raise Mismatch(f"{part.label} is not right. Likely cause: {cause}", cause)
    is_close = (rtol is not None or precision(part) == part.digits) and match(found, wanted, 1)
    if is_close and (rtol or 0) <= 0.01:
        enough = f"to {part.digits} significant digits" if rtol is None else f"within a relative {rtol:g}"
        remark = f"It is close, but not {enough}. Round only at the end."
    raise Mismatch(f"{part.label} is not right. {remark}".rstrip(), is_close=is_close)


def floats_of(value: Any) -> Array:
    """A value of the check's own, which may be exact."""
    array = np.asarray(value)
    return Part("the expected value", value).floats(*array.shape) if array.dtype == object else array


def _place(wrong: Array, count: int) -> str:
    if count == 1 or not len(wrong):
        return ""
    first = f"in row {wrong[0][0]}, column {wrong[0][-1]}" if wrong.shape[1] == 2 else f"entry {wrong[0][0]}"
    return f"The first wrong entry is {first.replace('entry', 'number')}, counting from 1."
