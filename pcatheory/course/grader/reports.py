"""What is known of one student when grading ends, and the feedback that it makes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from textwrap import indent

from pcatheory._support.text import printable
from pcatheory.course.outcome import Outcome, Status, combined, part_outcome, total
from pcatheory.course.platforms import Student
from pcatheory.course.rubrics.rubric import Rubric
from pcatheory.reading.quotes import listed

MOST_NOTES = 30
# A part with one of these waits for the instructor.
UNDECIDED = ("ungraded", "ambiguous")


@dataclass
class Report:
    """`answers` gives each exercise's files, with their outcomes. The student may read the `notes`.

    `decided` has the instructor's own points and comment, by exercise and part.
    """

    student: Student
    rubrics: Mapping[str, Rubric]
    answers: dict[str, list[tuple[str, Outcome]]] = field(default_factory=lambda: defaultdict(list))
    seeds: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    decided: dict[tuple[str, str], tuple[float, str]] = field(default_factory=dict)

    def files(self, name: str) -> list[str]:
        """Those whose answers were judged."""
        return [file for file, _ in self._attempts(name)]

    def mark(self, name: str) -> Outcome:
        """For an exercise or a sheet's problem. What this machine cannot judge is worth nothing."""
        outcome = self.judged(name)
        if outcome.status == "skipped":
            return Outcome(name, "skipped", outcome.feedback)
        if not any((name, part.name) in self.decided for part in outcome.parts):
            return outcome
        return combined(name, [self._as_decided(name, part) for part in outcome.parts])

    def judged(self, name: str) -> Outcome:
        """Before the instructor has decided anything."""
        rubric, attempts = self.rubrics.get(name), self._attempts(name)
        if rubric and (skipped := rubric.skipped) is not None:
            return skipped
        if attempts:
            return _merged(attempts)
        blanks = [outcome for _, outcome in self.answers.get(name, [])]
        return (
            max(blanks, key=lambda blank: len(blank.feedback))
            if blanks
            else self.rubrics[name].outcome("not attempted")
        )

    def _attempts(self, name: str) -> list[tuple[str, Outcome]]:
        return [each for each in self.answers.get(name, []) if each[1].status != "not attempted"]

    def _as_decided(self, name: str, part: Outcome) -> Outcome:
        if (name, part.name) not in self.decided:
            return part
        points, comment = self.decided[name, part.name]
        feedback = f"The instructor gave `{part.name}` {points:g} of {part.possible:g}. {comment}".rstrip()
        return replace(
            part, status="passed" if points == part.possible else "failed", feedback=feedback, points=points
        )

    def notes_for_student(self) -> list[str]:
        doubts = [
            f"{name} is ambiguous"
            + ("" if mark.status == "ambiguous" else f" in {listed(parts)}")
            + f": one copy passes and another fails. They are in {', '.join(self.files(name))}."
            for name, mark in zip(self.answers, map(self.mark, self.answers), strict=True)
            if (parts := [part.name for part in mark.parts if part.status == "ambiguous"])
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

    def points(self, columns: Sequence[str]) -> tuple[float, float]:
        """Those earned, and those possible."""
        marks = [self.mark(name) for name in columns]
        return total(mark.points for mark in marks), total(mark.possible for mark in marks)

    def feedback(self, columns: Sequence[str]) -> str:
        return "".join(printable(line) + "\n" for line in "\n".join(self._paragraphs(columns)).split("\n"))

    def _paragraphs(self, columns: Sequence[str]) -> Iterator[str]:
        totals = (*self.totals(columns), *self.points(columns))
        yield "{}: {} of {} passed. Points: {} of {}.".format(self.student.name, *totals)
        if self.seeds:
            yield f"Seed of the sheet: {', '.join(self.seeds)}"
        yield from (f"\n{note}" for note in self.notes_for_student())
        yield ""
        for mark in map(self.mark, columns):
            number = f"{self.rubrics[mark.name].exercise.number} " if mark.name in self.rubrics else ""
            yield f"{number}{mark.name}: {mark.status}" + (
                " in part" if mark.status == "failed" and mark.points else ""
            )
            if mark.status == "failed" and self.files(mark.name):
                yield f"    In {', '.join(self.files(mark.name))}"
            if mark.feedback:
                yield indent(mark.feedback, "    ")
            if mark.status not in ("not attempted", "skipped"):
                each = ", ".join(f"{part.name} {part.points:g} of {part.possible:g}" for part in mark.parts)
                yield f"    Points: {mark.points} of {mark.possible}" + (
                    f" ({each})" if mark.parts[1:] else ""
                )


def _merged(copies: list[tuple[str, Outcome]]) -> Outcome:
    """Where copies disagree, none counts: the best of them would reward handing in every choice."""
    outcomes = [outcome for _, outcome in copies]
    if all(outcome == outcomes[0] for outcome in outcomes):
        return outcomes[0]
    parts = [
        _merged_part(versions) for versions in zip(*(outcome.parts for outcome in outcomes), strict=True)
    ]
    merged = combined(outcomes[0].name, parts)
    status: Status = merged.status
    if any(part.status == "ambiguous" for part in parts) and any(
        outcome.status != "failed" for outcome in outcomes
    ):
        status = "ambiguous"
    each = (
        f"{file}: {outcome.status}\n{indent(outcome.feedback, '    ')}".rstrip() for file, outcome in copies
    )
    return replace(merged, status=status, feedback="\n".join(each))


def _merged_part(versions: Sequence[Outcome]) -> Outcome:
    given = [part for part in versions if part.status != "not attempted"] or versions
    first = given[0]
    if any(part.status != first.status for part in given):
        return part_outcome(first.name, first.possible, "ambiguous", "One copy is right, and another is not.")
    return replace(first, feedback="\n".join(dict.fromkeys(part.feedback for part in given)))


def share_topics(reports: Sequence[Report]) -> None:
    """A topic that is on anyone's sheet counts for everyone."""
    topics = {
        name: copies[0][1]
        for report in reports
        for name, copies in report.answers.items()
        if name not in report.rubrics
    }
    for name, outcome in topics.items():
        blank = combined(
            name, [part_outcome(part.name, part.possible, "not attempted") for part in outcome.parts]
        )
        for report in reports:
            report.answers[name].append(("", blank))


def point_out_shared_seeds(reports: Sequence[Report]) -> None:
    holders = defaultdict[str, list[Student]](list)
    for report in reports:
        for seed in report.seeds:
            holders[seed].append(report.student)
    for seed, students in holders.items():
        for student in students:
            if others := [other.name for other in students if other is not student]:
                student.notes.append(f"Its sheet has the seed {seed!r}, as does that of {listed(others)}.")
