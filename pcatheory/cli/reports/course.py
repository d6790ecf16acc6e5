"""What `course check` prints."""

import os
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from textwrap import indent
from typing import Any

from pcatheory.course.catalog import TEXT, Exercise
from pcatheory.course.outcome import Outcome


def text(outcomes: dict[Exercise, Outcome], files: dict[Exercise, Path]) -> str:
    lines = list(_progress(outcomes))
    if following := _next_exercise(outcomes):
        lines += _directions(following, files[following])
    return "\n".join(lines)


def record(outcomes: dict[Exercise, Outcome], files: dict[Exercise, Path]) -> dict[str, Any]:
    exercises = [outcome_record(outcome) | {"path": str(files[each])} for each, outcome in outcomes.items()]
    following = _next_exercise(outcomes)
    return {"exercises": exercises, "next": following.name if following else None}


def outcome_record(outcome: Outcome) -> dict[str, Any]:
    record = asdict(outcome)
    return record | {
        "parts": [{key: part[key] for key in part if key != "parts"} for part in record["parts"]]
    }


def _next_exercise(outcomes: dict[Exercise, Outcome]) -> Exercise | None:
    for exercise, outcome in outcomes.items():
        if outcome.status in ("failed", "not attempted"):
            return exercise
    return None


def _progress(outcomes: dict[Exercise, Outcome]) -> Iterator[str]:
    """Among several chapters, one that is finished takes one line, and so does a later, untouched one."""
    width = max(len(exercise.name) for exercise in outcomes)
    all_passed_so_far = True
    for chapter, group in groupby(outcomes, key=lambda exercise: exercise.chapter):
        members = {exercise: outcomes[exercise] for exercise in group}
        title = f"{chapter.number}. {chapter.title}"
        yield f"{title}: {_tally(members)}" if len(members) > 1 else title
        statuses = {outcome.status for outcome in members.values()} - {"skipped"}
        is_folded = all(members.values()) or (statuses == {"not attempted"} and not all_passed_so_far)
        if statuses != {"passed"}:
            all_passed_so_far = False
        if is_folded and len(members) < len(outcomes):
            continue
        for exercise, outcome in members.items():
            yield f"   {exercise.number}  {exercise.name:<{width}}  {outcome.status}"
            if outcome.feedback and (not outcome or len(outcomes) == 1):
                yield indent(outcome.feedback, " " * 8)
    if len(outcomes) > 1:
        yield f"\n{_tally(outcomes)}."


def _tally(outcomes: dict[Exercise, Outcome]) -> str:
    passed = [outcome for outcome in outcomes.values() if outcome]
    waiting = sum(outcome.status == "ungraded" for outcome in outcomes.values())
    return f"{len(passed)} of {len(outcomes)} passed" + (f", {waiting} ready to hand in" if waiting else "")


def _directions(exercise: Exercise, file: Path) -> Iterator[str]:
    tags = f" ({', '.join(exercise.tags)})" if exercise.tags else ""
    yield f"Next: {exercise.number} {exercise.title}{tags}"
    if exercise.position == 1 and exercise.chapter.has(TEXT):
        yield f"  lesson  {os.path.normpath(file / '../../README.md')}"
    yield f"  read    {file.with_name(TEXT)}"
    yield f"  edit    {file}"
    if exercise.hints:
        yield f"  stuck?  pcatheory course hint {exercise.name}"
