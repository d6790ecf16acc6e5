"""A course: a folder of chapters, each a folder of exercises, each named by a number and then its name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import clean, listed, quote
from pcatheory.reading.text import read_text

# A wheel holds the exercises beside this file, and a checkout at its top.
_HERE = Path(__file__).resolve().parent
ROOT = _HERE / "exercises" if (_HERE / "exercises").is_dir() else _HERE.parents[1] / "exercises"

TEXT, HINTS, ANSWER_FILE = "README.md", "hints.md", "exercise.py"
SOLUTION, CHECK, SETTINGS, RUBRIC = "solution.py", "check.py", "exercise.toml", "rubric.json"
MOST_CHARACTERS = 10**6

_NUMBER = re.compile(r"(\d+)[-_. ]+(?=.)")
_HINT = re.compile(r"^(?:\d+[.)]|[-*])[^\S\n]", re.MULTILINE)


def name_of(text: str) -> str:
    """Students' files and folders are matched by this alone, so a course is free to renumber.

    >>> name_of("01_Sample covariance")
    'sample-covariance'
    """
    return re.sub("[-_ ]+", "-", re.sub(f"^{_NUMBER.pattern}", "", clean(text).lower()))


@dataclass(frozen=True)
class Unit:
    folder: Path

    @property
    def name(self) -> str:
        return name_of(self.folder.name)

    @property
    def position(self) -> int:
        return int(_NUMBER.split(self.folder.name)[1])

    @property
    def title(self) -> str:
        heading = re.match(r"\s*#+ +(.+)", self.read(TEXT))
        return clean(heading[1]) if heading else self.name

    def has(self, file: str) -> bool:
        return (self.folder / file).is_file()

    def read(self, file: str) -> str:
        """A file that is not there is empty."""
        return read_text(self.folder / file, MOST_CHARACTERS) if self.has(file) else ""


class Chapter(Unit):
    @property
    def number(self) -> str:
        return str(self.position)

    @property
    def exercises(self) -> list["Exercise"]:
        units = map(Exercise, _numbered(self.folder))
        return [unit for unit in units if any(map(unit.has, (ANSWER_FILE, SOLUTION, CHECK, RUBRIC)))]


class Exercise(Unit):
    @property
    def chapter(self) -> Chapter:
        return Chapter(self.folder.parent)

    @property
    def number(self) -> str:
        return f"{self.chapter.number}.{self.position}"

    @property
    def tags(self) -> list[str]:
        """A line in italics under the title, such as the kind of work and its level."""
        line = re.match(r"\s*#.*\n\s*\*([^*\n]+)\* *(\n|$)", self.read(TEXT))
        return clean(line[1]).split(" · ") if line else []

    @property
    def hints(self) -> list[str]:
        """The items of a list, or else the paragraphs."""
        text = self.read(HINTS)
        items = _HINT.split(text)[1:] or re.split(r"\n\s*\n", re.sub(r"\A\s*#.*", "", text))
        return [re.sub(r"\n {,3}", "\n", item.strip()) for item in items if item.strip()]

    def first_hints(self, count: int) -> str:
        hints = self.hints
        shown = "\n\n".join(f"Hint {k} of {len(hints)}. {hint}" for k, hint in enumerate(hints[:count], 1))
        return shown or f"{self.name} has no hints."


def _numbered(parent: Path) -> list[Path]:
    folders = [folder for folder in sorted(parent.glob("[0-9]*/")) if _NUMBER.match(folder.name)]
    return sorted(folders, key=lambda folder: Unit(folder).position)


class Course(Unit):
    """Its folder is listed once, when first asked."""

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        units = map(Chapter, _numbered(self.folder))
        return tuple(chapter for chapter in units if chapter.has(TEXT) or chapter.exercises)

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        found: dict[str, Exercise] = {}
        for exercise in (exercise for chapter in self.chapters for exercise in chapter.exercises):
            if (first := found.setdefault(exercise.name, exercise)) != exercise:
                raise PCAError(
                    f"{exercise.name} is in both {self.place(first.folder)!r} and "
                    f"{self.place(exercise.folder)!r}. Each exercise needs a name of its own."
                )
        return found

    def place(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def find(self, name: str) -> Exercise:
        """By its name, its folder, or a number such as "2.3"."""
        if not isinstance(name, str):
            raise PCAError(
                f'an exercise is named by text, such as "sample-covariance" or "1.1", not {name!r}.'
            )
        path = Path(name.strip())
        word = (path.parent if path.suffix.lower() in (".py", ".md") else path).name
        for exercise in self.exercises.values():
            if word in (exercise.name, exercise.number) or name_of(word) == exercise.name:
                return exercise
        close = get_close_matches(name_of(word)[:60], self.exercises, 1)
        advice = f"Did you mean {close[0]}?" if close else f"The course has {listed([*self.exercises], 6)}."
        raise PCAError(f"there is no exercise {quote(name)}. {advice}")

    def chosen(self, chapters: Sequence[str] = (), exercises: Sequence[str] = ()) -> list[Exercise]:
        """Those of the chapters, and the single ones, in lists such as "1-3,6". With no list, all."""
        wanted = {
            each for word in _words(chapters) for unit in self._chapters(word) for each in unit.exercises
        }
        wanted |= {self.find(word) for word in _words(exercises)}
        return [each for each in self.exercises.values() if each in wanted or not (chapters or exercises)]

    def _chapters(self, word: str) -> Sequence[Chapter]:
        every = self.chapters
        numbers = [chapter.number for chapter in every]
        first, _, last = word.replace("–", "-").partition("-")
        if first in numbers and last in numbers[numbers.index(first) :]:
            return every[numbers.index(first) : numbers.index(last) + 1]
        if found := [each for each in every if word.lstrip("0") == each.number or name_of(word) == each.name]:
            return found
        raise PCAError(
            f"there is no chapter {quote(word)}. They are {listed([c.folder.name for c in every])}."
        )


def _words(lists: Sequence[str]) -> Sequence[str]:
    return " ".join(lists).replace(",", " ").split() or lists


@cache
def installed() -> Course:
    """The course that comes with the package."""
    return Course(ROOT)
