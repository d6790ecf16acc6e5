"""How near a student's numbers must be to the solution's, whether they are typed, rounded or computed."""

from dataclasses import replace
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.course.judges import closeness
from pcatheory.course.judges.closeness import NEGLIGIBLE
from pcatheory.course.judges.parts import Part
from pcatheory.course.judges.values import equal
from pcatheory.course.judges.verdicts import Wrong
from pcatheory.course.rubrics import causes

# Relative errors: of a function's result, of float32 and of float64.
RETURNED, SINGLE, COMPUTED = 1e-4, 1e-5, 1e-10

Mistakes = list[tuple[str, Any]]


def near(part: Part, key: Array, options: dict[str, Any], mistakes: Mistakes) -> None:
    found, largest = part.floats(*key.shape), abs(key).max(initial=0)
    rtol, atol = options.get("rtol"), 0.0
    if key.dtype.kind == "i" or "atol" in options:
        equal(part, key, mistakes, rtol=options.get("rtol", COMPUTED), atol=options.get("atol", NEGLIGIBLE))
        return
    if largest < NEGLIGIBLE:
        atol = NEGLIGIBLE
    elif getattr(part.value, "dtype", None) in (np.float32, np.complex64):
        atol = SINGLE * largest
    elif (is_zero := (abs(key) < NEGLIGIBLE * largest) & (abs(found) < SINGLE * largest)).any():
        part = replace(part, given=np.where(is_zero, key, found))
    if rtol is None and _is_rounded(found, key):
        return
    if rtol is None and (cause := _exact_mistake(found, key, mistakes)):
        raise Wrong(f"{part.label} is not right. Likely cause: {cause}")
    equal(part, key, mistakes, rtol=rtol, atol=atol)


def _is_rounded(found: Array, key: Array) -> bool:
    """To three decimals or more, which leave the largest entry three digits, though a small one has fewer."""
    return any(
        abs(key).max(initial=0) >= 10.0 ** (2 - places)
        and np.allclose(found, key.round(places), 0, 10.0 ** (-places - 3))
        for places in range(3, 9)
    )


def _exact_mistake(found: Array, key: Array, mistakes: Mistakes) -> str:
    """Three digits cannot tell N from N − 1 in a large table. All the digits of a computed answer can."""
    if not causes.is_computed(found) or closeness.to_rtol(found, key, COMPUTED, NEGLIGIBLE).all():
        return ""
    alike = [(cause, wrong) for cause, wrong in mistakes if wrong.shape == key.shape]
    known = (cause for cause, wrong in alike if closeness.to_rtol(found, wrong, COMPUTED, 0).all())
    return next(known, "") or causes.wrong_divisor(found, key)
