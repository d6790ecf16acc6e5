"""The chapters and exercises that are installed. Each is a folder, named by a number and then its name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course.outcome import Outcome
from pcatheory.reading.quotes import quote

# A wheel holds the exercises beside this file, and a checkout at its top.
_HERE = Path(__file__).resolve().parent
ROOT = _HERE / "exercises" if (_HERE / "exercises").is_dir() else _HERE.parents[1] / "exercises"

ANSWER_FILE = "exercise.py"


def name_of(folder: Path) -> str:
    """Students' folders are matched by this alone, so a later release is free to renumber."""
    return re.sub(r"^\d+-", "", folder.name)


@dataclass(frozen=True)
class Unit:
    folder: Path

    @property
    def name(self) -> str:
        return name_of(self.folder)

    @property
    def position(self) -> int:
        return int(self.folder.name.partition("-")[0])

    @property
    def title(self) -> str:
        return self.read("README.md").partition("\n")[0].removeprefix("# ")

    def read(self, file: str) -> str:
        return (self.folder / file).read_text(encoding="utf-8")


class Chapter(Unit):
    @property
    def number(self) -> str:
        return str(self.position)

    @property
    def exercises(self) -> list["Exercise"]:
        return [Exercise(folder) for folder in _numbered(self.folder)]


class Exercise(Unit):
    @property
    def chapter(self) -> Chapter:
        return Chapter(self.folder.parent)

    @property
    def number(self) -> str:
        return f"{self.chapter.number}.{self.position}"

    @property
    def tags(self) -> list[str]:
        """The line under the title: the kind of work, the level, and "needs `images`" if it does."""
        return self.read("README.md").split("\n")[2].strip("*").split(" · ")

    @property
    def skipped(self) -> Outcome | None:
        if "needs `images`" in self.tags and not find_spec("skimage"):
            return Outcome(self.name, "skipped", "It needs the extra `images`: pip install scikit-image")
        return None

    @property
    def hints(self) -> list[str]:
        items = re.split(r"^\d+\. ", self.read("hints.md"), flags=re.MULTILINE)
        return [re.sub(r"\n {,3}", "\n", item.strip()) for item in items[1:]]

    def first_hints(self, count: int) -> str:
        hints = self.hints
        return "\n\n".join(f"Hint {k} of {len(hints)}. {hint}" for k, hint in enumerate(hints[:count], 1))


def _numbered(parent: Path) -> list[Path]:
    return sorted(parent.glob("[0-9]*-*/"), key=lambda folder: Unit(folder).position)


@cache
def chapters() -> tuple[Chapter, ...]:
    return tuple(map(Chapter, _numbered(ROOT)))


@cache
def exercises() -> dict[str, Exercise]:
    return {exercise.name: exercise for chapter in chapters() for exercise in chapter.exercises}


def find(name: str) -> Exercise:
    """By its name, its folder, or a number such as "2.3"."""
    if not isinstance(name, str):
        raise PCAError(f'an exercise is named by text, such as "sample-covariance" or "1.1", not {name!r}.')
    path = Path(name.strip().lower().replace("_", "-"))
    wanted = name_of(path.parent if path.suffix in (".py", ".md") else path)
    for exercise in exercises().values():
        if wanted in (exercise.name, exercise.number):
            return exercise
    close = get_close_matches(wanted[:60], exercises(), 1)
    advice = f"Did you mean {close[0]}?" if close else "`pcatheory course check` lists them."
    raise PCAError(f"there is no exercise {quote(name)}. {advice}")


def chosen_chapters(lists: Sequence[str]) -> list[Chapter]:
    """Those in lists of numbers, ranges and names, such as "1-3,6". With no list, all."""
    words = " ".join(lists).replace(",", " ").split() or lists
    return [chapter for word in words for chapter in _chapters(word)] or list(chapters())


def _chapters(word: str) -> list[Chapter]:
    every = chapters()
    numbers = [chapter.number for chapter in every]
    first, _, last = word.replace("–", "-").partition("-")
    if first in numbers and last in numbers[numbers.index(first) :]:
        return list(every[numbers.index(first) : numbers.index(last) + 1])
    if found := [
        each for each in every if word.lower().lstrip("0") in (each.number, each.name, each.folder.name)
    ]:
        return found
    raise PCAError(f"there is no chapter {quote(word)}. They are {', '.join(c.folder.name for c in every)}.")
