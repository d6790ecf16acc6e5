"""What a folder or a zip holds, as one kind of list. Nothing is read or written yet."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from pcatheory._support.errors import PCAError

MOST_FOLDERS_DEEP = 30
MOST_INDEX_BYTES = 20 * 10**6

_CLUTTER = re.compile(
    r"\.(?!\.)[^/]*|__MACOSX|__pycache__|site-packages|node_modules|Thumbs\.db|desktop\.ini|Icon\r", re.I
)
_ENVIRONMENT = {"pyvenv.cfg", "bin", "etc", "include", "lib", "lib64", "scripts", "share"}
_TOO_DEEP = f"it lies more than {MOST_FOLDERS_DEEP} folders deep"
_LINK = "it is a link, and links are not followed"


@dataclass(frozen=True)
class Entry:
    """A file, which has `open`; something left out, which has a `fault`; or else a folder."""

    parts: tuple[str, ...]
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    fault: str = ""

    @property
    def is_folder(self) -> bool:
        return not (self.open or self.fault)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def in_folder(folder: Path) -> list[Entry]:
    return _without_clutter(list(_walk(folder, ())))


def _walk(folder: Path, above: tuple[str, ...]) -> Iterator[Entry]:
    """Only a link at the top is followed, since only the instructor can have put it there."""
    for name in sorted(os.listdir(folder)):
        path, parts = folder / name, (*above, name)
        if _CLUTTER.fullmatch(name):
            continue
        try:
            status = path.stat(follow_symlinks=not above)
            if len(parts) > MOST_FOLDERS_DEEP:
                yield Entry(parts, fault=_TOO_DEEP)
            elif stat.S_ISDIR(status.st_mode):
                yield Entry(parts)
                yield from _walk(path, parts)
            elif stat.S_ISREG(status.st_mode):
                yield Entry(parts, status.st_size, partial(io.FileIO, path))
            else:
                yield Entry(parts, fault=_LINK if stat.S_ISLNK(status.st_mode) else "it is no ordinary file")
        except OSError as error:
            yield Entry(parts, fault=f"it cannot be read ({error.strerror})")


class _Archive(io.BufferedReader):
    """`zipfile` reads an index whole, and one of millions of names would take it minutes."""

    def read(self, size: int | None = -1, /) -> bytes:
        if (size or 0) > MOST_INDEX_BYTES:
            raise PCAError(f"its list of names is longer than the limit of {MOST_INDEX_BYTES // 10**6} MB")
        return super().read(size)


@contextmanager
def in_zip(path: Path) -> Iterator[list[Entry]]:
    """The entries can be opened until the block ends. A `PCAError` holds a clause that says what is wrong."""
    with _Archive(io.FileIO(path)) as stream:
        try:
            archive = zipfile.ZipFile(stream)
        except PCAError:
            raise
        except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
            raise PCAError(
                "it is damaged, cut short, or no zip file" if stream.tell() else "it is empty"
            ) from None
        yield _without_clutter([_member(archive, info) for info in archive.infolist()])


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    name = info.filename
    if not info.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    name = name.replace("\\", "/")
    parts = tuple(part for part in name.split("/") if part not in ("", "."))
    if parts and re.match("/|[A-Za-z]:/", name):
        return Entry((name,), fault="its path is absolute")
    if ".." in parts:
        start = parts.index("..")
        return Entry((*parts[:start], "/".join(parts[start:])), fault="its path has .. in it")
    if len(parts) > MOST_FOLDERS_DEEP:
        return Entry(parts[: MOST_FOLDERS_DEEP + 1], fault=_TOO_DEEP)
    if name.endswith("/"):
        return Entry(parts)
    if stat.S_ISLNK(info.external_attr >> 16):
        return Entry(parts, fault=_LINK)
    if info.flag_bits & 1:
        return Entry(parts, fault="it is encrypted, so zip it again without a password")
    # With other methods, `zipfile` expands a block without bound before it looks at the stated size.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Entry(parts, fault="it is not compressed by Deflate, the usual method, so zip it again")
    return Entry(parts, info.file_size, partial(archive.open, info))


def _without_clutter(entries: list[Entry]) -> list[Entry]:
    """The folder that held clutter stays, so that a student who handed in nothing else keeps a row."""
    environments = {entry.parts[:-1] for entry in entries if entry.parts[-1:] == ("pyvenv.cfg",)}

    def pruned(entry: Entry) -> Entry:
        for k, part in enumerate(entry.parts):
            if _CLUTTER.fullmatch(part) or (part.lower() in _ENVIRONMENT and entry.parts[:k] in environments):
                return Entry(entry.parts[:k])
        return entry

    return [entry for entry in map(pruned, entries) if entry.parts]


def below(entries: list[Entry]) -> list[Entry]:
    """The entries of one folder, as seen from inside it."""
    return [replace(entry, parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
