"""Whether an answer is right, and if not, what is likely to have gone wrong."""

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.course.outcome import Outcome
from pcatheory.course.sheets.problem import Part, floats
from pcatheory.course.sheets.typed import read_answer
from pcatheory.reading.quotes import quote

# Relative errors: of float64, with room to spare; of three significant digits; and of two.
EXACT, ROUNDED, NEAR = 1e-9, 0.005, 0.05
RIGHT, BLANK = "Right.", "Not attempted."


def outcome(
    name: str, parts: Sequence[Part], answers: Sequence[Sequence[str]], notes: Sequence[str]
) -> Outcome:
    """`answers` has, for each part, the different things that were typed for it."""
    if not any(answers):
        return Outcome(name, "not attempted", "\n".join(notes))
    verdicts = [*map(_verdict, parts, answers)]
    if set(verdicts) == {RIGHT}:
        return Outcome(name, "passed", "\n".join(notes))
    lines = [
        f"({k}) {part.name}: {said}" for k, part, said in zip(ascii_lowercase, parts, verdicts, strict=False)
    ]
    return Outcome(name, "failed", "\n".join([*lines, *notes]))


def _verdict(part: Part, typed: Sequence[str]) -> str:
    if len(typed) > 1:
        return f"It is answered more than once, with {quote(typed[0])} and {quote(typed[1])}. Keep one."
    return judge(part, typed[0]) if typed else BLANK


def judge(part: Part, text: str) -> str:
    """`RIGHT`, or else a sentence that does not give the answer."""
    unsigned = text if part.freedom == "none" else re.sub(r"^(±|\+/-)", "", text)
    try:
        value = read_answer(unsigned, part.shape, is_polynomial=part.is_polynomial)
    except PCAError as error:
        return f"{quote(text)} could not be read: {error}"
    is_rounded = "." in text or "%" in text
    tolerance = ROUNDED if is_rounded else EXACT
    if part.holds(value) if part.holds else _agrees(part, value, part.answer, tolerance):
        return RIGHT
    if part.freedom == "scale" and not value.any():
        return "Wrong. 0 solves every such equation, but it spans no line."
    for mistake, cause in part.mistakes:
        if _agrees(part, value, mistake, tolerance):
            return f"Wrong. {cause}"
    if is_rounded and _agrees(part, value, part.answer, NEAR):
        return f"Not close enough. Give it exactly, or to three significant digits. {part.advice}"
    return f"Wrong. {part.advice}"


def _agrees(part: Part, value: Array, expected: Any, tolerance: float) -> bool:
    target = floats(expected)
    if part.freedom == "scale":  # the distance from the target's line, which 0 is not on
        across = value - target * np.vdot(target, value) / np.vdot(target, target)
        return bool(np.linalg.norm(across) < tolerance * np.linalg.norm(value))
    signs = (1, -1) if part.freedom == "sign" else (1,)
    return any((abs(sign * value - target) <= tolerance * abs(target) + 1e-12).all() for sign in signs)
