"""Output files: checked before the work starts, written whole or not at all, and never over an input."""

import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import combinations
from operator import methodcaller
from pathlib import Path
from typing import BinaryIO, TypeAlias

from pcatheory._support.errors import PCAError

Writer: TypeAlias = Callable[[BinaryIO], object]


class WriteError(PCAError):
    """The system refused a file, as when the disk is full."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(f"{path!r} cannot be written ({reason}).")
        self.reason = reason


def check_outputs(outputs: Mapping[str, str], inputs: Iterable[str | None]) -> None:
    """`outputs` gives the file of each flag. Among the `inputs`, words that name no file do not matter."""
    for (flag, path), (other_flag, other) in combinations(outputs.items(), 2):
        # On Windows and macOS, names that differ only in case are one file.
        if os.path.realpath(path).casefold() == os.path.realpath(other).casefold() or _same(path, other):
            raise PCAError(f"{flag} and {other_flag} both name {path!r}. Give each a file of its own.")
    sources = [source for source in inputs if source is not None]
    for flag, path in outputs.items():
        if any(_same(path, source) for source in sources):
            raise PCAError(f"{flag}: {path!r} is an input, which is never overwritten. Choose another name.")
        with _naming(path):
            _check_writable(flag, path)


def _same(path: str, other: str) -> bool:
    """By whatever path or link. Standard input may be a file too."""
    try:
        source = sys.stdin.fileno() if other == "-" else other
        return os.path.samestat(os.stat(os.path.realpath(path)), os.stat(source))
    except (OSError, ValueError):
        return False


def _check_writable(flag: str, path: str) -> None:
    target = Path(os.path.realpath(path))
    if not os.path.basename(path) or (os.path.exists(path) and not os.path.isfile(path)):
        raise PCAError(f"{flag} takes the name of an ordinary file, and {path!r} is not one.")
    if not target.parent.is_dir():
        raise PCAError(f"{flag}: there is no folder {str(target.parent)!r}. Make it first.")
    check_unlocked(path)
    draft = _draft_for(target)
    draft.touch(exist_ok=False)
    draft.unlink()


def check_unlocked(path: str) -> None:
    """Refuse a file that is read-only, or open in a spreadsheet on Windows."""
    with _naming(path), suppress(FileNotFoundError):
        Path(os.path.realpath(path)).open("r+b").close()


def save(writers: Mapping[str, Writer]) -> None:
    """Each file is written under another name, and they take their own only when all are complete."""
    targets = {path: Path(os.path.realpath(path)) for path in writers}
    drafts = {path: _draft_for(target) for path, target in targets.items()}
    try:
        for path, write in writers.items():
            with _naming(path), drafts[path].open("xb") as stream:
                if targets[path].exists():
                    shutil.copymode(targets[path], drafts[path])
                write(stream)
        for path, draft in drafts.items():
            with _naming(path):
                draft.replace(targets[path])
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def save_bytes(files: Mapping[str, bytes] | Mapping[Path, bytes]) -> None:
    save({str(path): methodcaller("write", content) for path, content in files.items()})


def save_new(files: Mapping[Path, bytes]) -> list[Path]:
    """Only those that are not there yet, which it returns. Their folders are made."""
    new = {path: content for path, content in files.items() if not os.path.lexists(path)}
    try:
        for path in new:
            path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PCAError(f"{error.filename!r} cannot be made ({error.strerror}).") from None
    save_bytes(new)
    return list(new)


def _draft_for(target: Path) -> Path:
    """In the same folder, since only there is renaming a single step."""
    return target.with_name(f".pcatheory-{secrets.token_hex(6)}.part")


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(path, error.strerror or str(error)) from None
