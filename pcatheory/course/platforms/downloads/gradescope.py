"""`submission_123`, whose submitters are listed in `submission_metadata.yml`."""

import re
from collections.abc import Iterator, Sequence

import yaml

from pcatheory.course.platforms.downloads.labels import Download, Label, Read
from pcatheory.course.platforms.people import Person
from pcatheory.reading.quotes import clean, listed

METADATA = "submission_metadata.yml"
MOST_METADATA = 300 * 10**6
MOST_SUBMITTERS = 50

_KEY = re.compile(r"""^['"]?(\w[^\n:'"]*)['"]?:.*\n""", re.MULTILINE)
_UNNAMED = f"{METADATA} does not say whose this is, or that part of it is damaged."


def labeled(tops: Sequence[str], read: Read) -> Download:
    if METADATA not in tops:
        return Download()
    _, *pieces = _KEY.split(read(METADATA, MOST_METADATA) + "\n")
    records = dict(zip(pieces[::2], pieces[1::2], strict=True))
    download = Download(indexes=[METADATA])
    for top in tops:
        if group := _submitters(records.get(top, "")):
            download.labels += _labels(top, group)
        elif top != METADATA and top.startswith("submission_"):
            download.labels.append(Label(top, top, Person(), note=_UNNAMED))
    if missing := sorted(records.keys() - set(tops)):
        download.remarks.append(f"{METADATA} lists work that is not in the download: {listed(missing)}.")
    return download


def _labels(top: str, group: Sequence[Person]) -> Iterator[Label]:
    """Each member of a group has a row."""
    rows = ["_".join(filter(None, [each.name, *each.ids.values()][:2])) for each in group]
    for row, author in zip(rows, group, strict=True):
        others = listed([other for other in rows if other != row])
        yield Label(top, row, author, note=f"Handed in together with {others}." if others else "")


def _submitters(record: str) -> list[Person]:
    """Only their lines are parsed. The rest is the autograder's output, which may be long or damaged."""
    indent = re.split("[^ ]", record, maxsplit=1)[0]
    lines = re.search(rf"""^{indent}['"]?:?submitters['"]?:.*\n(({indent}[ -].*)?\n)*""", record, re.M)
    if not lines:
        return []
    try:
        # This loader makes only text, lists and dicts: Ruby's tags do nothing, and 007 stays 007.
        [members] = yaml.load(lines[0], yaml.BaseLoader).values()
    except (yaml.YAMLError, RecursionError, ValueError, AttributeError):
        return []
    if not isinstance(members, list) or len(members) > MOST_SUBMITTERS:
        return []
    people = [_person(member) for member in members if isinstance(member, dict)]
    return [person for person in people if person.name or person.ids]


def _person(member: dict[str, object]) -> Person:
    fields = {key.lstrip(":"): clean(value) for key, value in member.items() if isinstance(value, str)}
    ids = {"number": fields.get("sid", ""), "email": fields.get("email", "")}
    known = {kind: value for kind, value in ids.items() if value not in ("", "~", "null")}
    return Person(fields.get("name", ""), known)
