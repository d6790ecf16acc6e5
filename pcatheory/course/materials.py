"""The files of a course besides its texts and starters: which ones students get, and which stay behind."""

import ast
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path

from pcatheory.course.catalog import ANSWER_FILE, HINTS, TEXT, Exercise, Unit

_CLUTTER = re.compile(r"[.#].*|.*~|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)
# Also an editor's backups of these, and copies such as "check (1).py".
_SECRET = re.compile(
    r"(?<!re)(?<!dis)solution|mistake|private|^answers?\b|answer.?key"
    r"|^(check|exercise)\b.*\.(py|toml)|^rubric\.json",
    re.IGNORECASE,
)
_ABSOLUTE = re.compile(r"""(["'])(?:[A-Za-z]:|~)?[/\\][^"'\n]{1,250}[/\\]([^"'\n/\\]{1,250})\1""")
_CODE = (".py", ".ipynb", ".pyc", ".bak", ".orig", ".zip")


def files_in(path: Path) -> list[Path]:
    """Those of a folder at any depth, or the file itself."""
    if not path.is_dir():
        return [path] if path.is_file() else []
    kept = [entry for entry in sorted(path.iterdir()) if not _CLUTTER.fullmatch(entry.name)]
    return [
        file
        for entry in kept
        if not (entry.is_symlink() and path.resolve().is_relative_to(entry.resolve()))
        for file in files_in(entry)
    ]


def solutions(exercise: Exercise) -> list[Path]:
    return sorted(exercise.folder.glob("solution*.py"))


def mistakes(exercise: Exercise) -> list[Path]:
    return sorted(exercise.folder.glob("mistake*.py"))


def text_named(name: str, source: str) -> str:
    """What a line such as `feedback = "…"` says, found without running the file."""
    with suppress(SyntaxError, ValueError):
        for statement in ast.parse(source).body:
            match statement:
                case ast.Assign([ast.Name(target)], ast.Constant(str(text))) if target == name:
                    return text
    return ""


def named_in(text: str, folder: Path) -> list[Path]:
    """A folder above an exercise may hold anything, even grades. So only what the text names is taken.

    A subfolder that it names is taken whole, unless it also names something in there.
    """
    found = []
    for entry in sorted(folder.iterdir()):
        is_unit = entry.is_dir() and re.match(r"\d+[-_. ]", entry.name)
        is_named = re.search(rf"""["'(/]{re.escape(entry.name)}["')/]""", text)
        if is_named and not is_unit and not _CLUTTER.fullmatch(entry.name):
            found += (entry.is_dir() and named_in(text, entry)) or files_in(entry)
    return found


def for_instructor(exercise: Exercise) -> list[Path]:
    """All that the exercise's own code may need."""
    code = "\n".join(exercise.read(file.name) for file in sorted(exercise.folder.glob("*.py")))
    return [*files_in(exercise.folder), *_above(exercise, code)]


def for_students(exercise: Exercise, withheld: Sequence[str]) -> list[Path]:
    """Its data and pictures. Other code goes out only if the statement or the starter names it."""
    text = "\n".join(map(exercise.read, (TEXT, ANSWER_FILE)))
    own = [
        file
        for file in files_in(exercise.folder)
        if file.parent != exercise.folder or file.name not in (TEXT, HINTS)
    ]
    own = [file for file in own if file.suffix.lower() not in _CODE or is_mentioned(file, text)]
    return _open_to_all([*own, *_above(exercise, text)], exercise.chapter.folder.parent, withheld)


def of_lesson(unit: Unit, top: Path) -> list[Path]:
    """The pictures and data that the text of a chapter, or of the course at `top`, names."""
    text = unit.read(TEXT)
    return _open_to_all([file for folder in (unit.folder, top) for file in named_in(text, folder)], top, ())


def _above(exercise: Exercise, text: str) -> list[Path]:
    found = [file for folder in exercise.folder.parents[:2] for file in named_in(text, folder)]
    return [file for file in found if file.name != TEXT]


def is_mentioned(file: Path, text: str) -> bool:
    pattern = rf"\b{re.escape(file.name)}\b|\b(import|from) +(\w+\.)*{re.escape(file.stem)}\b"
    return bool(re.search(pattern, text))


def is_secret(name: str) -> bool:
    return bool(_SECRET.search(name))


def _open_to_all(files: list[Path], top: Path, withheld: Sequence[str]) -> list[Path]:
    """The numbered folders' own names do not count, so an exercise may be called `common-mistakes`."""

    def stays(file: Path) -> bool:
        parts = file.relative_to(top).parts
        own = [part for k, part in enumerate(parts) if k > 1 or k == len(parts) - 1 or not part[0].isdigit()]
        endings = [own[k:end] for end in range(1, len(own) + 1) for k in range(end)]
        is_listed = any(
            fnmatch("/".join(ending), pattern.strip("/")) for pattern in withheld for ending in endings
        )
        return is_listed or any(map(is_secret, own))

    return [file for file in dict.fromkeys(files) if not stays(file)]


@contextmanager
def supplied(files: Iterable[Path], origin: Path, folder: Path) -> Iterator[None]:
    """For the block, the files lie around `folder` as they do around `origin`. None is overwritten."""
    copies = []
    try:
        for file in files:
            copy = Path(os.path.normpath(folder / os.path.relpath(file, origin)))
            if not os.path.lexists(copy):
                with suppress(FileExistsError, NotADirectoryError):  # a file has the name of its folder
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copies.append(shutil.copyfile(file, copy))
        yield
    finally:
        for copy in copies:
            with suppress(OSError):
                copy.unlink()


def with_local_paths(source: str, files: Iterable[Path]) -> str:
    """A student's own path to one of the course's files is of no use here, where it lies beside the code.

    >>> print(with_local_paths("load('/content/iris.csv', 'C:/hw/iris.csv', '/a/b.csv')", [Path("iris.csv")]))
    load('iris.csv', 'iris.csv', '/a/b.csv')
    """
    names = {file.name for file in files}
    return _ABSOLUTE.sub(lambda path: f"{path[1]}{path[2]}{path[1]}" if path[2] in names else path[0], source)


@contextmanager
def copy_of(exercise: Exercise, files: Iterable[Path]) -> Iterator[Path]:
    """An instructor's code runs here, so that what it writes is not left in the course to be handed out."""
    with tempfile.TemporaryDirectory(prefix="pcatheory-", ignore_cleanup_errors=True) as top:
        folder = Path(top).resolve() / exercise.chapter.folder.name / exercise.folder.name
        folder.mkdir(parents=True)
        with supplied(files, exercise.folder, folder):
            yield folder
