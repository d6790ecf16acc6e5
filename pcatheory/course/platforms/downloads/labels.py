"""What a platform's name for a file or a folder says."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from pcatheory.course.platforms.people import Person

# Gives at most so many characters of the file with this name, or "" if it cannot be read.
Read = Callable[[str, int], str]


@dataclass(frozen=True)
class Label:
    """The name `top` holds work of `author`, for the gradebook's `row`.

    `file` is the end of `top` that the student chose, if any. `date` is given where a later copy of a file
    replaces an earlier one. A receipt tells of the work, and holds none.
    """

    top: str
    row: str
    author: Person
    file: str = ""
    note: str = ""
    date: datetime | None = None
    is_receipt: bool = False


@dataclass
class Download:
    """`indexes` are the platform's own files, which are nobody's."""

    labels: list[Label] = field(default_factory=list)
    indexes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
