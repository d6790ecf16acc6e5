"""`397063-2557369 - Ada Wu - Sep 24, 2024 926 PM`, as a folder or before ` - ` and a file's name.

397063 is the user, and each submission has its own date.
"""

import re
from collections.abc import Sequence
from datetime import datetime

from pcatheory.course.platforms.downloads.labels import Download, Label, Read
from pcatheory.course.platforms.people import Person

NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
    r"(?P<date>((?!- ).){0,25}20\d\d((?! - ).){3,25})( - (?P<file>.+))?"
)
_INDEX = "index.html"
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_DATE = re.compile(
    r"(?P<before>\d\d? )?(?P<month>[a-z]{3})[a-z]*\.?,? (?P<after>\d\d?,? )?(?P<year>\d{4}),? "
    r"(?P<hour>\d\d?)[:_.]?(?P<minute>\d\d)\s?((?P<half>[ap])\.?m\.?)?"
)


def labeled(tops: Sequence[str], read: Read) -> Download:
    labels = [_label(match) for match in map(NAME.fullmatch, tops) if match]
    return Download(labels, [_INDEX] if labels and _INDEX in tops else [])


def _label(match: re.Match[str]) -> Label:
    name, number, file = match.group("name", "id", "file")
    author = Person(name, {"brightspace": number})
    return Label(match.string, f"{name}_{number}", author, file or "", date=_date(match["date"]))


def _date(text: str) -> datetime | None:
    """Only a month's name in English is read, since 03-04 may be March or April.

    >>> print(_date("Sep 24, 2024 1205 AM"), _date("24 September 2024 2126"), _date("03-04-2024 926"))
    2024-09-24 00:05:00 2024-09-24 21:26:00 None
    """
    if not (match := _DATE.fullmatch(text.lower())):
        return None
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    try:
        day = int((match["before"] or match["after"] or "").strip(", "))
        return datetime(
            int(match["year"]), _MONTHS.index(match["month"]) + 1, day, hour, int(match["minute"])
        )
    except ValueError:
        return None
