"""What `course test` prints."""

from collections.abc import Sequence
from textwrap import indent
from typing import Any

from pcatheory._support.text import counted
from pcatheory.course.authoring.selftest import Tested


def text(results: Sequence[Tested]) -> str:
    width, lines = max((len(result.exercise.name) for result in results), default=0), []
    for result in results:
        worth = (
            f"  {counted(result.possible, 'point')}; ran {', '.join(result.files)}" if result.files else ""
        )
        lines.append(f"{result.exercise.number}  {result.exercise.name:<{width}}  {result.status}{worth}")
        faults = [f"{file}: {fault}" if file else fault for file, fault in result.faults]
        lines += [indent(words, " " * 5) for words in (*faults, *result.remarks)]
    passed = sum(result.status == "passed" for result in results)
    return "\n".join([*lines, "", f"{passed} of {len(results)} passed."])


def record(results: Sequence[Tested]) -> dict[str, Any]:
    exercises = [
        {
            "name": result.exercise.name,
            "status": result.status,
            "possible": result.possible,
            "files": result.files,
            "faults": [{"file": file or None, "message": message} for file, message in result.faults],
            "remarks": result.remarks,
        }
        for result in results
    ]
    return {"exercises": exercises}
