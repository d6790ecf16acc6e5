"""The answer file: blank for a student to fill in, and read back."""

import re
import textwrap
from collections import defaultdict
from dataclasses import dataclass, field
from string import ascii_lowercase

from pcatheory._support.errors import PCAError
from pcatheory.course.sheets.edition import EDITION, Sheet
from pcatheory.course.sheets.typed import LONGEST_ANSWER
from pcatheory.reading.quotes import quote

FORMAT = 1
MOST_CHARACTERS = 50_000

HOW_TO_TYPE = (
    "Type numbers as 3/4, -2, sqrt(5)/5 or 1 + 2i; a vector or a list as (1, -2); a matrix row by row, as "
    "((1, 2), (3, 4)); and a polynomial as 1 - 2t. Decimals take a point, and at least three significant "
    "digits."
)

TITLE = re.compile(r"^[^\w\n]*pcatheory\s+answers\W+format\s+(\d{1,9})\b", re.IGNORECASE | re.MULTILINE)
_SETTING = re.compile(r"(seed|edition|topics|code) *[:=](.*)", re.IGNORECASE)
_ANSWER = re.compile(r"(\d{1,3})[ .(]*([a-h])(?![a-z])[-a-z ().]*[=:](.*)", re.IGNORECASE)
_INVISIBLE = "\ufeff\u200b\x1a"


def blank(sheet: Sheet) -> str:
    advice = f'Write each answer after its "=", and leave the lines above as they are. {HOW_TO_TYPE}'
    lines = [
        f"pcatheory answers, format {FORMAT}",
        f"seed: {sheet.seed}",
        f"edition: {EDITION}",
        f"topics: {', '.join(sheet.topics)}",
        f"code: {sheet.code}",
        "",
        *textwrap.wrap(advice, 78, initial_indent="# ", subsequent_indent="# "),
    ]
    for number, problem in enumerate(sheet.problems.values(), 1):
        parts = zip(ascii_lowercase, problem.parts, strict=False)
        lines += ["", f"# {number}. {problem.title}", *(f"{number}{k} {part.name} = " for k, part in parts)]
    return "\n".join(lines) + "\n"


@dataclass
class Filled:
    """`answers` has all that was typed for a problem's number and a part's letter. `notes` go by number."""

    sheet: Sheet
    answers: dict[tuple[int, str], list[str]] = field(default_factory=lambda: defaultdict(list))
    notes: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))


def read(text: str) -> Filled:
    if len(text) > MOST_CHARACTERS:
        raise PCAError(f"the answer file is longer than the limit of {MOST_CHARACTERS:,} characters.")
    lines = [line.strip().strip(_INVISIBLE).strip() for line in re.split(r"\r\n|\r|\n", text)]
    filled = Filled(_sheet(lines))
    counts = [len(problem.parts) for problem in filled.sheet.problems.values()]
    keys = {(number, k) for number, count in enumerate(counts, 1) for k in ascii_lowercase[:count]}
    number = 1
    for line, key, typed in _entries(lines):
        if key in keys:
            number = key[0]
            if typed and typed not in filled.answers[key]:
                filled.answers[key].append(typed)
        elif len(filled.notes[number]) < 3:
            filled.notes[number].append(
                f"Line {line}, {quote(lines[line - 1])}, answers no part, and was not read."
            )
    return filled


def _sheet(lines: list[str]) -> Sheet:
    title = TITLE.search("\n".join(lines))
    if title is None:
        raise PCAError(f"this is no answer file: it lacks the line 'pcatheory answers, format {FORMAT}'.")
    if int(title[1]) != FORMAT:
        raise PCAError(
            f"the answer file has format {title[1]}, and this release reads {FORMAT}. Upgrade pcatheory."
        )
    seed, edition, topics, code = (_setting(lines, name) for name in ("seed", "edition", "topics", "code"))
    if edition != str(EDITION):
        raise PCAError(
            f"the sheet is of edition {quote(edition)}, and this release has {EDITION}. Upgrade pcatheory."
        )
    sheet = Sheet.of(seed, topics.lower().replace(",", " ").split())
    if sheet.code != code.lower():
        raise PCAError(
            f"the code {quote(code)} does not fit the seed {quote(seed)} and the topics. One of these lines "
            "was changed, or the file was saved in an encoding that lacks a letter of the seed. Copy the "
            "first five lines of a blank answer file, and save as UTF-8."
        )
    return sheet


def _setting(lines: list[str], name: str) -> str:
    found = (_SETTING.fullmatch(line) for line in lines)
    values = {match[2].strip() for match in found if match and match[1].lower() == name}
    if len(values) > 1:
        raise PCAError(f"the answer file has different lines '{name}:'. Give each sheet a file of its own.")
    if not values:
        raise PCAError(f"the answer file lacks its line '{name}:'. Copy the first five lines of a blank one.")
    return values.pop()


def _entries(lines: list[str]) -> list[tuple[int, tuple[int, str], str]]:
    """Each answer's line, key and text. Other lines after the first answer have the key (0, "")."""
    entries: list[tuple[int, tuple[int, str], str]] = []
    is_open = False
    for number, whole in enumerate(lines, 1):
        line = re.sub(r"\s", " ", whole.partition("#")[0]).strip()
        if start := _ANSWER.fullmatch(line):
            entries.append((number, (int(start[1]), start[2].lower()), start[3].strip()))
            is_open = True
        elif not line:
            is_open = is_open and not whole
        elif is_open and len(entries[-1][2]) <= LONGEST_ANSWER and _goes_on(entries[-1][2], line):
            first, key, typed = entries.pop()
            entries.append((first, key, f"{typed}\n{line}".strip()))
        elif entries and not _SETTING.fullmatch(line) and not TITLE.match(line):
            entries.append((number, (0, ""), line))
            is_open = False
    return entries


def _goes_on(typed: str, line: str) -> bool:
    """An answer may start on the next line, and a matrix may take a line a row. Words or a rule end it."""
    is_unclosed = typed.count("(") + typed.count("[") > typed.count(")") + typed.count("]")
    has_words = re.search(r"[^\W\d_]{2}", re.sub("(?i)sqrt", "", line))
    return is_unclosed or (not has_words and bool(re.search(r"[^\W_]|[(\[]", line)))
