"""Which exercise a student's Python file answers: by its name, by its folder, or else by what is in it."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache

from pcatheory.course.catalog import ANSWER_FILE, Course, name_of

# What Canvas adds to a file that is handed in again, a browser to a second download, and a desktop to a copy.
_REPEATED = re.compile(r"(-\d+| \d+|[ _]?\(\d+\)|[-_ ]+copy\d*)$", re.IGNORECASE)
_BARE = ANSWER_FILE.removesuffix(".py")


def plain_name(name: str) -> str:
    """Without the extension that Notepad or a browser adds, and in small letters."""
    return re.sub(r"(\.py|\.ipynb)\.(txt|json|py|ipynb)$", r"\1", name.lower())


def earlier_names(stem: str) -> Iterator[str]:
    """The name, and then those that it may have had.

    >>> list(earlier_names("denoise (1)-2"))
    ['denoise (1)-2', 'denoise (1)', 'denoise']
    """
    yield stem
    if (shorter := _REPEATED.sub("", stem)) not in (stem, ""):
        yield from earlier_names(shorter)


def _stem(name: str) -> str:
    return plain_name(name).removesuffix(".py").removeprefix("copy of ")


def is_bare(name: str) -> bool:
    return _BARE in earlier_names(_stem(name))


def by_name(parts: tuple[str, ...], source: str, course: Course) -> str | None:
    """The file's own name, or for an `exercise.py` that of the nearest folder or zip which has one."""
    stems = [_stem(parts[-1])]
    if is_bare(parts[-1]):
        stems = [part.lower().removesuffix(".zip") for part in reversed(parts[:-1])]
    for stem in stems:
        named = [name for name in map(name_of, earlier_names(stem)) if name in course.exercises]
        if named:  # `pca-2.py` may be the exercise pca-2, or pca handed in again
            return like if len(named) > 1 and (like := by_content(source, course)) in named else named[0]
    return None


def by_content(source: str, course: Course, among: Collection[str] = ()) -> str | None:
    """The one starter with the same keys in `answer`, or else the one that clearly shares the most lines."""
    keys, lines = _keys(source), _lines(source)
    starters = {name: starter for name, starter in _starters(course).items() if name in among or not among}
    alike = [name for name, (own, _) in starters.items() if own == keys] if keys else []
    if len(alike) == 1:
        return alike[0]
    rivals = alike or list(starters)
    shared = Counter(line for name in rivals for line in starters[name][1])
    scores = Counter({name: sum(shared[line] == 1 for line in starters[name][1] & lines) for name in rivals})
    (best, most), (_, next_most), *_ = [*scores.most_common(2), ("", 0)]
    return best if most > 2 * next_most else None


def defines_answer(source: str) -> bool:
    return bool(re.search(r"(?m)^(def +)?answer\b *[=:(]", source))


def unnamed(source: str, course: Course, assigned: Collection[str]) -> str | None:
    """Where the whole course leaves a doubt, the exercises that are graded may leave none."""
    only = next(iter(assigned)) if len(assigned) == 1 else None
    return by_content(source, course) or only or by_content(source, course, assigned)


@cache
def _starters(course: Course) -> dict[str, tuple[set[object], set[str]]]:
    texts = {name: exercise.read(ANSWER_FILE) for name, exercise in course.exercises.items()}
    return {name: (_keys(text), _lines(text)) for name, text in texts.items()}


def _keys(source: str) -> set[object]:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for statement in reversed(ast.parse(source).body):
            match statement:
                case ast.Assign([ast.Name("answer")], ast.Dict(keys)):
                    return {key.value for key in keys if isinstance(key, ast.Constant)}
                case ast.Assign([ast.Name("answer")], ast.Call(ast.Name("dict"), [], keywords)):
                    return {keyword.arg for keyword in keywords}
    return set()


def _lines(source: str) -> set[str]:
    """Those that say what the work is. Any answer may import anything."""
    lines = (
        "".join(line.split()) for line in source.splitlines() if not re.match(r"\s*(import|from) ", line)
    )
    return {re.sub(r"""^(["']\w+["']:).*""", r"\1", line) for line in lines if len(line) > 3}
