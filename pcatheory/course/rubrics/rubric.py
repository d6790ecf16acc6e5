"""All that is needed to judge one exercise, and its file in a hand-out."""

import json
import os
from dataclasses import asdict, dataclass, field
from functools import cached_property
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.course.catalog import RUBRIC, Exercise
from pcatheory.course.outcome import Outcome, Status, combined, part_outcome
from pcatheory.course.rubrics.stored import restored, stored
from pcatheory.reading.text import read_text

FORMAT = 1
MOST_CHARACTERS = 10**8

# The one part of an answer that is no dict.
WHOLE = "answer"
# Two more values of `compare`: `check.py` judges the part, or a hand-out knows only its outline.
BY_CHECK, BY_OUTLINE = "check.py", "outline"


@dataclass(frozen=True)
class Criterion:
    """For one part. `key` is what it is compared with, and `mistakes` pairs causes with wrong keys."""

    name: str
    compare: str = "numbers"
    points: float = 1
    public: bool = False
    options: dict[str, Any] = field(default_factory=dict)
    key: Any = None
    mistakes: list[tuple[str, Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Rubric:
    """The answer `is_dict`, or else is its only part. `forbid` names modules, and `needs` packages.

    `data` has the paths, from the exercise's folder, of the other files that students get.
    """

    exercise: Exercise
    criteria: list[Criterion]
    is_dict: bool
    starter: str
    forbid: list[str]
    needs: list[str]
    data: list[str]

    @property
    def name(self) -> str:
        return self.exercise.name

    @property
    def files(self) -> list[Path]:
        return [Path(os.path.normpath(self.exercise.folder / path)) for path in self.data]

    @property
    def groups(self) -> list[list[Criterion]]:
        """The parts that are judged in one go. Each that may hang is alone, except in `check.py`."""
        groups: dict[tuple[str, str], list[Criterion]] = {}
        for each in self.criteria:
            if each.compare in ("pca", "function", "derivation"):
                groups[each.compare, each.name] = [each]
            else:
                groups.setdefault((BY_CHECK if each.compare == BY_CHECK else "values", ""), []).append(each)
        return list(groups.values())

    def outcome(self, status: Status, feedback: str = "") -> Outcome:
        """The same for every part."""
        return self.combined(alike(self.criteria, status, feedback))

    def combined(self, parts: list[Outcome]) -> Outcome:
        by_name = {part.name: part for part in parts}
        return combined(self.name, [by_name[each.name] for each in self.criteria])

    @cached_property
    def skipped(self) -> Outcome | None:
        for package in self.needs:
            try:
                version(package)
            except PackageNotFoundError:
                return self.outcome("skipped", f"It needs a package that is missing: pip install {package}")
        return None

    def to_json(self) -> bytes:
        fields = {name: value for name, value in asdict(self).items() if name != "exercise"}
        return json.dumps({"format": FORMAT, "rubric": stored(fields)}).encode() + b"\n"

    @classmethod
    def from_json(cls, exercise: Exercise) -> "Rubric":
        file = exercise.folder / RUBRIC
        try:
            record = json.loads(read_text(file, MOST_CHARACTERS))
            if record["format"] <= FORMAT:
                fields = restored(record["rubric"])
                return cls(exercise, **fields | {"criteria": [Criterion(**c) for c in fields["criteria"]]})
        except (ValueError, KeyError, TypeError, RecursionError):
            raise PCAError(f"{str(file)!r} is damaged. Copy it from the hand-out again.") from None
        raise PCAError(f"{str(file)!r} has format {record['format']}, from a later pcatheory. Upgrade it.")


def alike(criteria: list[Criterion], status: Status, feedback: str = "") -> list[Outcome]:
    return [part_outcome(each.name, each.points, status, feedback) for each in criteria]
