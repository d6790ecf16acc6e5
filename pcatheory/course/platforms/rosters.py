"""The people of a class, from a platform's export or from a plain list."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.course.platforms.people import Person
from pcatheory.course.platforms.rows import header_of, meaning, read_rows
from pcatheory.reading.quotes import quote
from pcatheory.reading.tables.cells import UNCALCULATED, Row
from pcatheory.reading.tables.formats import open_table

# A platform is known by these headings, in lower case and each between bars. The first that fits counts.
_PLATFORMS = {
    "Canvas": r"^(?=.*\|id\|).*\|(sis login id|section\|.* \(\d+\))\|",
    "Moodle's worksheet": r"\|last modified \(grade\)\||\|zuletzt geändert \(bewertung\)\|",
    "Brightspace": r"\|(end-of-line indicator|orgdefinedid)\|",
    "Blackboard": r"\|username\|(.*\|)?(last access|availability)\||\[total pts:",
    "Gradescope": r"\|sid\|(.*\|)?(role|sections?|total score)\|| - max points\|",
    "Moodle": r"^\|(first name|vorname)\|(.*\|)?(email address|e-mail-adresse|last downloaded from this.*)\|",
}
_OWN_IDS = {"Canvas": "canvas", "Moodle's worksheet": "moodle"}
_STAFF = {"instructor", "teacher", "ta", "reader"}
_SPOILED = re.compile(r"\d([.,]\d+)?[Ee]\+\d\d|" + UNCALCULATED)
_EMAIL = re.compile(r"<?([^\s<>@]+@[^\s<>@]+)>?$")


@dataclass(frozen=True)
class Roster:
    """`platform` is "" for a plain list. `possible` is Canvas's row of Points Possible, by heading."""

    people: Sequence[Person]
    platform: str = ""
    headings: Sequence[str] = ()
    possible: Mapping[str, str] = field(default_factory=dict)


def read_roster(path: Path) -> Roster:
    with open_table(path) as (stream, kind):
        rows = read_rows(stream, kind)
        header = header_of(rows)
        roster = _table(header, [row for row in rows if row.line > header.line]) if header else _list(rows)
        if not roster.people:
            raise PCAError("it lists no students. Give the platform's export, or one student on each line.")
    return roster


def _table(header: Row, rows: Sequence[Row]) -> Roster:
    headings = header.cells[: header.reach]
    joined = f"|{'|'.join(headings).lower()}|"
    platform = next((name for name, pattern in _PLATFORMS.items() if re.search(pattern, joined)), "")
    columns = {kind: at for at, heading in reversed([*enumerate(headings)]) if (kind := meaning(heading))}
    people, possible = [], dict[str, str]()
    for row in (row for row in rows if row.cells != header.cells):
        if row.reach > len(headings):
            raise PCAError(
                f"{row}, has more cells than the header. Put a name that has a comma in quotation marks."
            )
        cells = {heading: row.cell(at) for at, heading in enumerate(headings)}
        fields = {kind: row.cell(at) for kind, at in columns.items() if row.cell(at)}
        if platform == "Canvas" and "id" not in fields:  # the posting policies, or the points
            possible |= cells if "Points Possible" in row.cells else {}
        elif _is_student(fields):
            people.append(_checked(_person(fields, cells, platform), row))
    return Roster(_once(people), platform, headings, possible)


def _is_student(fields: Mapping[str, str]) -> bool:
    """Canvas's Student View and Blackboard's Student Preview each add a user."""
    name = fields.get("name") or f"{fields.get('last')}, {fields.get('first')}"
    is_test = name in ("Student, Test", "Test Student") and "number" not in fields
    is_preview = re.fullmatch(r"[0-9a-f]{40}|.*_previewuser", fields.get("username", ""))
    return not (is_test or is_preview or fields.get("role", "").lower() in _STAFF)


def _person(fields: Mapping[str, str], cells: Mapping[str, str], platform: str) -> Person:
    """Moodle's worksheet has a word such as Participant before its ID."""
    ids = {kind: _bare(fields.get(kind, "")) for kind in ("number", "username", "email", "id")}
    if platform in _OWN_IDS:
        ids = {_OWN_IDS[platform]: re.sub(r"^\D+", "", ids.pop("id")), **ids}
    name, surname = fields.get("name", ""), fields.get("last", "")
    if "first" in fields and not surname and fields["first"] not in name:  # "Name" may head the surnames
        surname = name
    if surname and "first" in fields:
        name = f"{fields['first']} {surname}"
    name = name or surname or fields.get("first", "")
    return Person(name, {kind: value for kind, value in ids.items() if value}, cells, surname)


def _bare(cell: str) -> str:
    """An ID without Brightspace's # before it, or the decimals that it gets from being saved as a float."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell.removeprefix("#"))


def _list(rows: Sequence[Row]) -> Roster:
    """Without headings, a cell's look says whether it is an address, an ID or a part of a name."""
    return Roster(_once([_checked(_listed_person(row), row) for row in rows]))


def _listed_person(row: Row) -> Person:
    cells, names, ids = [cell for cell in row.cells if cell], [], {}
    for cell in cells:
        if address := _EMAIL.search(cell):
            ids["email"], cell = address[1], cell[: address.start()].strip()
        is_login = len(cells) == 1 or (cell.islower() and not cells[0].islower())
        if cell and " " not in cell and (is_login or re.search(r"\d", cell)):
            ids[f"id {len(ids)}" if "id" in ids else "id"] = cell
        elif cell:
            names.append(cell)
    if len(names) > 2 or len(ids) > 3:
        raise PCAError(
            f"{row}: it is not clear which cells say who this is. Head those columns Name, ID or Email."
        )
    return Person(", ".join(names), ids)


def _checked(person: Person, row: Row) -> Person:
    for value in person.ids.values():
        if _SPOILED.fullmatch(value):
            raise PCAError(
                f"line {row.line}: a spreadsheet has turned an ID into {quote(value)}. "
                "Export the roster again, and give it as it is."
            )
    return person


def _once(people: Sequence[Person]) -> list[Person]:
    """A person may be listed for each of two sections. Namesakes without IDs are two people."""
    keys = [(person.name, *person.ids.items()) if person.ids else k for k, person in enumerate(people)]
    return [person for person in dict(zip(keys, people, strict=True)).values() if person.name or person.ids]
