"""`Ada Wu_123_assignsubmission_file`, as a folder or before a file's name. 123 is the participant."""

import re
from collections.abc import Sequence

from pcatheory.course.platforms.downloads.labels import Download, Label, Read
from pcatheory.course.platforms.people import Person

NAME = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(file|onlinetext)_?(?P<file>.*)")


def labeled(tops: Sequence[str], read: Read) -> Download:
    return Download([_label(match) for match in map(NAME.fullmatch, tops) if match])


def _label(match: re.Match[str]) -> Label:
    name, number, file = match.group("name", "id", "file")
    return Label(match.string, f"{name}_{number}", Person(name, {"moodle": number}), file)
