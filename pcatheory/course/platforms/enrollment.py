"""A row for each person of the roster, and one for each piece of work that is nobody's for sure."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pcatheory._support.text import counted
from pcatheory.course.platforms.directory import Directory, names_agree
from pcatheory.course.platforms.people import NAMESAKE, NUMBERING, Person, Student, in_order
from pcatheory.course.platforms.rosters import Roster
from pcatheory.reading.quotes import listed

ABSENT = "Handed in nothing."
DOUBT = "Their work may be in a row that was matched to nobody, or in a group's."
_GROUP = "If that is a group, mark its other members."
ANONYMOUS = (
    "Canvas's anonymous IDs are in no roster, so they cannot be matched to people. "
    "Download the submissions again once Canvas shows the names."
)


def enroll(students: list[Student], roster: Roster) -> tuple[list[Student], list[str]]:
    """The students, each under their name in the roster, and remarks. Those given are not changed."""
    names = _row_names(roster.people)
    work, doubts = _matched(students, Directory(roster.people))
    strangers = [_stranger(student, [names[place] for place in places]) for student, places in doubts]
    rows = [_row(names[place], person, work.get(place, [])) for place, person in enumerate(roster.people)]
    absent, remarks = [row for row in rows if row.is_absent], []
    if strangers:
        remarks.append(f"Matched to nobody in the roster: {listed([each.name for each in strangers])}.")
    if strangers or any(note.endswith(_GROUP) for row in rows for note in row.notes):
        for row in absent:
            row.notes.append(DOUBT)
    if any("anonymous" in each.author.ids for each in strangers):
        remarks.append(ANONYMOUS)
    if absent:
        who = listed([row.name for row in absent])
        remarks.append(f"No work was found for {counted(len(absent), 'student')} of the roster: {who}.")
    taken = {name.casefold() for name in names}
    for stranger in strangers:
        if stranger.name.casefold() in taken:
            stranger.name += " (not matched)"
    return in_order([*rows, *strangers]), remarks


def _matched(
    students: Sequence[Student], directory: Directory
) -> tuple[dict[int, list[Student]], list[tuple[Student, list[int]]]]:
    """The work of each person, and the other work with the people whose it may be.

    A name counts only if it fits one person, and no other work is that person's or may be.
    """
    by_id = [directory.by_id(student.author) for student in students]
    fitting = [ids or directory.by_spelling(each.author) for each, ids in zip(students, by_id, strict=True)]
    claims = Counter(place for places in fitting for place in places)
    work, doubts = defaultdict[int, list[Student]](list), []
    for student, ids, places in zip(students, by_id, map(sorted, fitting), strict=True):
        if len(places) == 1 and (ids or claims[places[0]] == 1):
            work[places[0]].append(student)
        else:
            doubts.append((student, places))
    return work, doubts


def _row(name: str, person: Person, work: Sequence[Student]) -> Student:
    row = Student(name, person=person, notes=[] if work else [ABSENT])
    for student in work:
        if not row.author.ids.keys() & NUMBERING:  # an export may need the platform's ID
            row.author = student.author
        row.sources += student.sources
        row.entries += student.entries
        row.notes += [note for note in student.notes if not note.startswith(NAMESAKE)]
        if "canvas" in student.author.ids and not names_agree(student.author, person):
            row.notes.append(f"Canvas calls it {student.name}. {_GROUP}")
    if len(work) > 1:
        row.notes.append(f"Graded together, as one person's: {listed([each.name for each in work])}.")
    return row


def _stranger(student: Student, candidates: Sequence[str]) -> Student:
    note = "It matches nobody in the roster."
    if "anonymous" in student.author.ids:
        note = "It is anonymous, so it matches nobody in the roster."
    elif len(candidates) == 1:
        note = f"It may be the work of {candidates[0]}, but so may another row. Name it by an ID."
    elif candidates:
        note = f"It may be the work of any of {listed(candidates)}. Name it by an ID."
    return replace(student, notes=[*student.notes, note])


def _row_names(people: Sequence[Person]) -> list[str]:
    """Namesakes are told apart by an ID, or else by their places in the roster."""
    ids = [next(iter(person.ids.values()), "") for person in people]
    names = [person.name or first for person, first in zip(people, ids, strict=True)]
    for marks in (ids, [str(place) for place in range(1, len(people) + 1)]):
        counts = Counter(name.casefold() for name in names)
        names = [
            f"{name} ({mark})" if mark and counts[name.casefold()] > 1 else name
            for name, mark in zip(names, marks, strict=True)
        ]
    return names
