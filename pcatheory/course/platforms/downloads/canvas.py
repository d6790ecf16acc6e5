"""`wuada_123_456789_file`, where 123 is the user and 456789 the file. `anon_aB3xZ` may stand for the user."""

import re
from collections import Counter
from collections.abc import Sequence

from pcatheory.course.platforms.downloads.labels import Download, Label, Read
from pcatheory.course.platforms.people import Person

_FILE = r"_(\d{5,}_|(?=(text|link)\.html$))(?P<file>.+)"
_NAMED = re.compile(r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)" + _FILE)
_ANONYMOUS = re.compile(r"(?P<late>LATE_|late_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{5})" + _FILE)
_WHOLE_SUBMISSIONS = (".zip", ".ipynb", ".txt")


def labeled(tops: Sequence[str], read: Read) -> Download:
    matches = [match for top in tops if (match := _ANONYMOUS.fullmatch(top) or _NAMED.fullmatch(top))]
    if _are_from_canvas(matches):
        remark = "Files named as by Canvas, name_id_number_file, are grouped by name_id."
        return Download([*map(_label, matches)], remarks=[remark])
    if len(matches) > 1 and len(users := {f"{match['name']}_{match['id']}" for match in matches}) == 1:
        remark = (
            f"The files that start with {users.pop()!r} count as one student each. "
            "If they are one student's, from Canvas, put them in one folder and grade again."
        )
        return Download(remarks=[remark])
    return Download()


def _are_from_canvas(matches: Sequence[re.Match[str]]) -> bool:
    """Names such as hw_2_123456_ada.zip look like Canvas's, but there each student has an ID of their own."""
    if any(match["late"] or match.re is _ANONYMOUS for match in matches) and _have_own_ids(matches, 1):
        return True
    if len({match.group("name", "id") for match in matches}) != 1:
        return _have_own_ids(matches, 2)
    # This is one student from Canvas, or a class of cs_101_123456_ada.zip and its like.
    wholes = sum(match["file"].lower().endswith(_WHOLE_SUBMISSIONS) for match in matches)
    return len(matches[0]["id"]) > 2 and wholes < 2


def _have_own_ids(matches: Sequence[re.Match[str]], fewest: int) -> bool:
    users = {match.group("name", "id") for match in matches}
    own = sum(count == 1 for count in Counter(number for _, number in users).values())
    return own >= max(fewest, len(users) / 2)


def _label(match: re.Match[str]) -> Label:
    name, number, file = match.group("name", "id", "file")
    author = Person("", {"anonymous": number}) if match.re is _ANONYMOUS else Person(name, {"canvas": number})
    return Label(match.string, f"{name}_{number}", author, file, "Handed in late." if match["late"] else "")
