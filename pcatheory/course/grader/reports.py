"""What is known of one student when grading ends, and the feedback that it makes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import indent
from typing import Literal

from pcatheory._support.text import printable
from pcatheory.course import catalog
from pcatheory.course.grader.roster import Student
from pcatheory.course.outcome import Outcome, Status
from pcatheory.reading.quotes import listed

MOST_NOTES = 30


@dataclass(frozen=True)
class Mark:
    """For an exercise or a sheet's problem. `files` held the answers that were judged."""

    name: str
    status: Status | Literal["ambiguous"]
    feedback: str = ""
    files: Sequence[str] = ()


@dataclass
class Report:
    """`answers` gives each exercise's files, with their outcomes. The student may read the `notes`."""

    student: Student
    answers: dict[str, list[tuple[str, Outcome]]] = field(default_factory=lambda: defaultdict(list))
    seeds: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def mark(self, name: str) -> Mark:
        """If copies disagree, none counts: the best of them would reward handing in every choice."""
        answers = [each for each in self.answers.get(name, []) if each[1].status != "not attempted"]
        if not answers:
            remarks = [outcome.feedback for _, outcome in self.answers.get(name, [])]
            return Mark(name, "not attempted", max(remarks, key=len, default=""))
        files, first = [file for file, _ in answers], answers[0][1]
        if all(outcome == first for _, outcome in answers):
            return Mark(name, first.status, first.feedback, files)
        each = "\n".join(f"{file}: {o.status}\n{indent(o.feedback, '    ')}".rstrip() for file, o in answers)
        is_agreed = all(outcome.status == first.status for _, outcome in answers)
        return Mark(name, first.status if is_agreed else "ambiguous", each, files)

    def notes_for_student(self) -> list[str]:
        doubts = [
            f"{name} is ambiguous: one copy passes and another fails. They are in {', '.join(mark.files)}."
            for name in self.answers
            if (mark := self.mark(name)).status == "ambiguous"
        ]
        notes = [*self.notes, *doubts]
        return (
            notes
            if len(notes) <= MOST_NOTES
            else [*notes[:MOST_NOTES], f"And {len(notes) - MOST_NOTES} more."]
        )

    def totals(self, columns: Sequence[str]) -> tuple[int, int]:
        """How many passed, and out of how many. What this machine could not judge is in neither."""
        statuses = [self.mark(name).status for name in columns]
        return statuses.count("passed"), len(statuses) - statuses.count("skipped")

    def feedback(self, columns: Sequence[str]) -> str:
        return "".join(printable(line) + "\n" for line in "\n".join(self._paragraphs(columns)).split("\n"))

    def _paragraphs(self, columns: Sequence[str]) -> Iterator[str]:
        yield "{}: {} of {} passed.".format(self.student.name, *self.totals(columns))
        if self.seeds:
            yield f"Seed of the sheet: {', '.join(self.seeds)}"
        yield from (f"\n{note}" for note in self.notes_for_student())
        yield ""
        for mark in map(self.mark, columns):
            number = f"{catalog.find(mark.name).number} " if mark.name in catalog.exercises() else ""
            yield f"{number}{mark.name}: {mark.status}"
            if mark.status == "failed":
                yield f"    In {', '.join(mark.files)}"
            if mark.feedback:
                yield indent(mark.feedback, "    ")


def point_out_shared_seeds(reports: Sequence[Report]) -> None:
    holders = defaultdict[str, list[Student]](list)
    for report in reports:
        for seed in report.seeds:
            holders[seed].append(report.student)
    for seed, students in holders.items():
        for student in students:
            if others := [other.name for other in students if other is not student]:
                student.notes.append(f"Its sheet has the seed {seed!r}, as does that of {listed(others)}.")
