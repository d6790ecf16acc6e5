"""The random exact cases that all the statements share. They are the same on every run."""

import random
from collections.abc import Iterator, Sequence
from functools import cache

from pcatheory.exact.internal import is_rational
from pcatheory.planted import Draw, draw_case, draw_hermitian
from pcatheory.theorems.algebra import Matrix, eye
from pcatheory.theorems.case import Case

_KINDS = {"+": "space", "-": "time", "0": "kernel"}
_SIGNS = {"+": 1, "-": -1, "0": 0}
_REAL_FORMS = (
    *("+", "++", "+++", "++++", "+++++"),
    *("--", "+-", "++-", "+++-", "++--"),
    *("+0", "++0", "+-0", "+00", "++-0", "+++-0"),
)
# A complex case takes about five times as long.
_COMPLEX_FORMS = ("++", "+++", "+-", "+0")


@cache
def sample_cases() -> tuple[Case, ...]:
    draw = random.Random(0).randint
    forms = [(signs, False) for signs in _REAL_FORMS] + [(signs, True) for signs in _COMPLEX_FORMS]
    return tuple(case for signs, is_complex in forms for case in _draw_cases(draw, signs, is_complex))


def few_cases() -> Sequence[Case]:
    """For a check that is slow, of a statement that has a proof."""
    return sample_cases()[::3]


@cache
def euclidean_cases() -> tuple[Case, ...]:
    """For a statement about the form I, or about the covariance alone."""
    return tuple(case.changed(case.s, eye(case.n)) for case in few_cases())


def planar_cases(form: Matrix) -> list[Case]:
    return [case.changed(case.s, form) for case in sample_cases() if case.n == 2]


def _draw_cases(draw: Draw, signs: str, is_complex: bool) -> Iterator[Case]:
    """Planted cases have ties, deficient rank and light-like spans. The last has irrational roots."""
    kinds, size = [_KINDS[sign] for sign in signs], len(signs)
    planted = [draw_case(draw, kinds, is_complex=is_complex)]
    if "+-" in signs and not is_complex:
        sizes = [0 if k in (0, signs.index("-")) else draw(1, 3) for k in range(size)]
        planted += [draw_case(draw, kinds, sizes, light=light) for light in (False, True)]
    yield from (Case.read(case.covariance, case.form) for case in planted)
    spread = [1] * (size - 1) + [min(1, draw(0, 3))]
    form = draw_hermitian(draw, [_SIGNS[sign] for sign in signs], is_complex)
    yield Case.read(draw_hermitian(draw, spread, is_complex), form)


def census(cases: Sequence[Case]) -> dict[str, int]:
    """How many of the cases are hard in each way."""
    return {
        "with a tie": sum(any(space.width > 1 for _, space in case.eigenspaces) for case in cases),
        "with S singular": sum(case.rank < case.n for case in cases),
        "with irrational eigenvalues": sum(
            not is_rational(value for value, _ in case.eigenspaces) for case in cases
        ),
        "complex": sum(case.is_complex for case in cases),
        "with G indefinite": sum(case.form.is_indefinite for case in cases),
        "with G degenerate": sum(case.signature.kernel > 0 for case in cases),
        "with no eigenbasis": sum(not case.has_eigenbasis for case in cases),
    }
