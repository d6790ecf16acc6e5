"""What is said of the answers to a problem. They are read from text, and judged as an exercise's are."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.course import judges
from pcatheory.course.judges.closeness import TYPED, up_to_sign
from pcatheory.course.judges.values import by_columns
from pcatheory.course.judges.verdicts import Mismatch
from pcatheory.course.outcome import Outcome, Status, combined, part_outcome
from pcatheory.course.sheets.problem import Part, floats
from pcatheory.course.sheets.typed import read_answer
from pcatheory.reading.quotes import quote

# The relative error of float64, with room to spare.
EXACT = 1e-9
RIGHT, BLANK = "Right.", "Not attempted."
_STATUSES: dict[str, Status] = {RIGHT: "passed", BLANK: "not attempted"}


def outcome(
    name: str, parts: Sequence[Part], answers: Sequence[Sequence[str]], notes: Sequence[str]
) -> Outcome:
    """`answers` has, for each part, the different things that were typed for it. Each is worth a point."""
    verdicts = {part.name: _verdict(part, typed) for part, typed in zip(parts, answers, strict=True)}
    whole = combined(
        name, [part_outcome(k, 1, _STATUSES.get(said, "failed"), said) for k, said in verdicts.items()]
    )
    lines = [
        f"({k}) {part}: {said}" for k, (part, said) in zip(ascii_lowercase, verdicts.items(), strict=False)
    ]
    return replace(whole, feedback="\n".join([*lines, *notes] if whole.status == "failed" else notes))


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
    if part.holds and part.holds(value):
        return RIGHT
    if part.freedom == "scale" and not value.any():
        return "Wrong. The zero vector spans no line, so it gives no direction."
    is_rounded = "." in text or "%" in text
    try:
        _compare(part, value, TYPED if is_rounded else EXACT)
    except Mismatch as mismatch:
        if is_rounded and mismatch.is_close:
            return f"Not close enough. Give it exactly, or to three significant digits. {part.advice}"
        return f"Wrong. {mismatch.cause or part.advice}"
    return f"Wrong. {part.advice}" if part.holds else RIGHT


def _compare(part: Part, value: Array, rtol: float) -> None:
    given, expected = judges.Part(part.name, value), floats(part.answer)
    mistakes = [(cause, floats(mistake)) for mistake, cause in part.mistakes]
    if part.freedom == "scale":
        judges.along(given, expected, mistakes, rtol=rtol)
    elif part.freedom == "sign":
        by_columns(given, expected.real, mistakes, rtol, up_to_sign, "")
    else:
        judges.equal(given, expected, mistakes, rtol=rtol, atol=1e-12)
