"""A temporary copy of one student's work, with the zips in it unpacked."""

import re
import shutil
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from pcatheory._support.errors import PCAError, is_full_disk
from pcatheory.course.grader.contents import Entry, in_zip, is_zip
from pcatheory.reading.quotes import clean

MOST_BYTES = 500 * 10**6
MOST_FILES = 5000
MOST_ZIPS_DEEP = 3

# What some system would take for a drive, a stream or a device, or could not store.
_UNSAFE = re.compile(r'[<>:"|?*/\\\x00-\x1f]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))', re.I)


def portable(name: str) -> str:
    """A name for one file or folder, on any system.

    >>> print(*map(portable, ["C:x", "nul.txt", ".. "]))
    C_x _nul.txt .._
    """
    return _UNSAFE.sub("_", name)


@dataclass(frozen=True)
class File:
    """`parts` is its path as handed in, where a zip stands for a folder. `path` is that of the copy."""

    parts: tuple[str, ...]
    path: Path

    def __str__(self) -> str:
        return clean("/".join(self.parts))


@dataclass
class Copy:
    """`faults` gives the paths that were left out, for each cause."""

    folder: Path
    files: list[File] = field(default_factory=list)
    faults: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _size: int = 0
    _count: int = 0

    def add(self, entries: Iterable[Entry], depth: int = 0) -> None:
        """The limits are checked first, against stated sizes, past which `zipfile` never reads."""
        entries = [entry for entry in entries if not entry.is_folder]
        size, number = self._size + sum(entry.size for entry in entries), self._count + len(entries)
        if number > MOST_FILES:
            raise PCAError(f"it passes the limit of {MOST_FILES:,} files for a student")
        if size > MOST_BYTES:
            raise PCAError(f"it passes the limit of {MOST_BYTES // 10**6} MB, unpacked, for a student")
        self._size, self._count = size, number
        for entry in entries:
            try:
                self._add(entry, depth)
            except (PCAError, OSError) as error:
                if is_full_disk(error):  # the machine's fault, which must not become a mark
                    raise
                cause = f"it cannot be read ({error.strerror})" if isinstance(error, OSError) else str(error)
                self.faults[cause].append("/".join(entry.parts))

    def _add(self, entry: Entry, depth: int) -> None:
        if entry.open is None:
            raise PCAError(entry.fault)
        is_packed = is_zip(entry.parts[-1])
        if is_packed and depth == MOST_ZIPS_DEEP:
            raise PCAError(f"it passes the limit of {MOST_ZIPS_DEEP} zips, one inside another")
        path = self._new_file((f"{self._count}.packed",) if is_packed else entry.parts)
        try:
            with entry.open() as source, path.open("wb") as target:
                shutil.copyfileobj(source, target)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
            raise PCAError("it is damaged inside its zip") from None
        if not is_packed:
            self.files.append(File(entry.parts, path))
            return
        with in_zip(path) as members:
            if all(member.is_folder for member in members):
                raise PCAError("it holds no work")
            self.add((replace(each, parts=entry.parts + each.parts) for each in members), depth + 1)
        path.unlink()

    def _new_file(self, parts: tuple[str, ...]) -> Path:
        """A path that is taken, as by a name in other capitals on Windows, goes to a tree of its own."""
        try:
            return _created(self.folder / "work", parts)
        except (FileExistsError, NotADirectoryError):
            return _created(Path(tempfile.mkdtemp(dir=self.folder)), parts)


def _created(tree: Path, parts: tuple[str, ...]) -> Path:
    path = tree.joinpath(*map(portable, parts))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(exist_ok=False)
    return path
