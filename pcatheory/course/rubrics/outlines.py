"""What a hand-out holds of a part that is not public: its shape, so that a student can check that much."""

import inspect
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from pcatheory.course.judges import chains
from pcatheory.course.judges.parts import Part
from pcatheory.course.judges.verdicts import Wrong
from pcatheory.course.rubrics import causes
from pcatheory.course.rubrics.comparisons import among, members_of, options_of, vectors_of
from pcatheory.course.rubrics.rubric import BY_OUTLINE, Criterion, Rubric


def for_students(rubric: Rubric) -> Rubric:
    """The cause of a mistake that also concerns a private part stays behind, since its words may tell."""
    secret = {
        cause for each in rubric.criteria if not each.public for cause, _ in each.mistakes
    } - causes.GENERAL
    criteria = [
        replace(each, mistakes=[pair for pair in each.mistakes if pair[0] not in secret])
        if each.public
        else _outlined(each)
        for each in rubric.criteria
    ]
    return replace(rubric, criteria=criteria)


def _outlined(criterion: Criterion) -> Criterion:
    """It is built anew, so that no option or key can come along by oversight."""
    if criterion.compare == "manual":
        return Criterion(criterion.name, "manual", criterion.points)
    key = criterion.key
    outline: list[Any]
    match criterion.compare:
        case "numbers" | "axes" | "scores":
            outline = _shape(key, is_columns=criterion.compare != "numbers")
        case "subspace":
            outline = ["vectors", len(key)]
        case "choice":
            outline = ["choice", options_of(key, criterion.options)]
        case "function":
            outline = ["function", len(key["calls"][0][0])]
        case "pca":
            outline = ["function", None]
        case "derivation":
            outline = ["derivation"]
        case _:
            outline = []
    return Criterion(criterion.name, BY_OUTLINE, criterion.points, key=outline)


def _shape(key: Any, *, is_columns: bool = False) -> list[Any]:
    if isinstance(key, np.ndarray):
        return ["numbers", key.shape[:1] if is_columns and key.shape[1] == 1 else key.shape]
    if isinstance(key, dict):
        return ["members", {place: _shape(member) for place, member in key.items()}]
    return ["members", tuple(map(_shape, key))]


def check_outline(part: Part, outline: list[Any]) -> None:
    match outline:
        case ["numbers", shape]:
            part.floats(*shape)
        case ["members", members]:
            for place, member in members_of(part, members).items():
                check_outline(member, members[place])
        case ["vectors", size]:
            vectors_of(part, size)
        case ["choice", options]:
            among(part, options)
        case ["function", count]:
            _check_call(part, count)
        case ["derivation"]:
            if isinstance(part.value, str) and chains.is_unfinished(part.value):
                raise NotImplementedError
            chains.require_readable(part)


def _check_call(part: Part, count: int | None) -> None:
    function = part.function()
    try:
        with suppress(ValueError):  # a compiled function may have no signature
            if count is not None:
                inspect.signature(function).bind(*range(count))
    except TypeError:
        raise Wrong(f"{part.label} should be a function that takes {count} arguments.") from None
