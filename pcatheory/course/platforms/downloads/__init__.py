"""The names in a platform's download. Each platform has a file, which labels the names that it knows."""

from collections.abc import Collection

from pcatheory.course.platforms.downloads import blackboard, brightspace, canvas, gradescope, moodle
from pcatheory.course.platforms.downloads.labels import Download, Read


def read_download(tops: Collection[str], read: Read) -> Download:
    """Canvas comes last, since its pattern is the loosest, and may fit the end of another's name."""
    whole, left = Download(), sorted(tops)
    for platform in (gradescope, moodle, blackboard, brightspace, canvas):
        part = platform.labeled(left, read)
        whole.labels += part.labels
        whole.indexes += part.indexes
        whole.remarks += part.remarks
        taken = {*part.indexes, *(label.top for label in part.labels)}
        left = [top for top in left if top not in taken]
    return whole


def is_students_folder(name: str) -> bool:
    return bool(moodle.NAME.fullmatch(name) or brightspace.NAME.fullmatch(name))


def holds_a_class(names: Collection[str]) -> bool:
    return gradescope.METADATA in names or any(map(is_students_folder, names))
