"""What comes of the files that users store. `python -m tests.released.stored` pins it for a release.

Each file in `files` is named for the version of its format, and is never edited. A new version gets a new
file beside it.
"""

import json
import re
from contextlib import chdir
from pathlib import Path

from tests.released import pins


def hints():
    """How many hints each exercise shows next: one more than were seen."""
    with pins.among_files(), chdir("course-1"):
        seen = json.loads(Path("course.json").read_text(encoding="utf-8"))["hints"]
        return {name: len(pins.run(f"course hint {name}")[1]["hints"]) for name in seen}


def exercises():
    with pins.among_files():
        _, record = pins.run("course check course-1")
    return {exercise["name"]: exercise["status"] for exercise in record["exercises"]}


def marks():
    """Each problem's status, and where it failed, the parts that the feedback calls right."""
    with pins.among_files():
        _, record = pins.run("grade answers-1.txt")
    [student] = record["students"]
    return {"seeds": student["seeds"]} | {
        problem["name"]: [problem["status"], *re.findall(r"\(([a-z])\) [^:\n]+: Right", problem["feedback"])]
        for problem in student["exercises"]
    }


def sheet():
    """The numbers, and the order of problems and parts. The wording may change."""
    _, record = pins.run("sheet --seed 'Zoë 007' --solutions")
    found = {key: record[key] for key in ("seed", "edition", "code")}
    for number, problem in enumerate(record["problems"], 1):
        answers = [part["answer"] for part in problem["parts"]]
        found[f"{number}. {problem['topic']}"] = {"given": problem["given"], "answers": answers}
    return found


def verdicts():
    with pins.among_files():
        _, record = pins.run("check derivation-1.txt")
    found = {}
    for step in record["steps"]:
        found.setdefault(f"line {step['line']}", []).append(step["verdict"])
    return found


if __name__ == "__main__":
    pins.write("stored", {each.__name__: each() for each in (hints, exercises, marks, sheet, verdicts)})
