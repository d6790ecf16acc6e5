"""A person, as a platform knows them, and a student, who is a row of the gradebook."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pcatheory.reading.quotes import listed

# Each of these numbers its users in its own way, so that its 123 says nothing of another's 123.
NUMBERING = ("canvas", "moodle", "brightspace", "anonymous")
NAMESAKE = "Its name is like"


@dataclass(frozen=True)
class Person:
    """`ids` gives an ID of each kind: one of `NUMBERING`, "number", "username", "email" or just "id".

    `cells` is the person's row in a roster, by heading. `surname` is known if it has a column there.
    """

    name: str = ""
    ids: Mapping[str, str] = field(default_factory=dict)
    cells: Mapping[str, str] = field(default_factory=dict)
    surname: str = ""


@dataclass
class Student:
    """`sources` are names at the top of the submissions. `notes` are for the instructor alone.

    `entries` are the grader's files, which are only carried here. `author` is whose work the download says
    they are, and `person` is who that is in the roster.
    """

    name: str
    sources: list[str] = field(default_factory=list)
    entries: list[Any] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    author: Person = field(default_factory=Person)
    person: Person | None = None

    @property
    def is_absent(self) -> bool:
        return self.person is not None and not self.sources


def in_order(students: Sequence[Student]) -> list[Student]:
    return sorted(students, key=lambda student: (student.name.casefold(), student.name))


def tell_apart(students: Sequence[Student]) -> None:
    """Ada.zip and ada.ipynb may be two people, so each is called by its source."""
    namesakes = defaultdict[str, list[Student]](list)
    for student in students:
        namesakes[student.name.casefold()].append(student)
    for group in (group for group in namesakes.values() if len(group) > 1):
        sources = [student.sources[0] for student in group]
        counts = Counter(sources)  # two sources may differ only in spaces
        for k, student in enumerate(group):
            others = [source for at, source in enumerate(sources[:6]) if at != k][:5]
            more = f" and {len(group) - 6} more" if len(group) > 6 else ""
            student.name = sources[k] if counts[sources[k]] == 1 else f"{sources[k]} ({k + 1})"
            student.notes.append(
                f"{NAMESAKE} {listed(others)}{more}, graded in another row. "
                "If they are one student's, put them in one folder and grade again."
            )
