"""A notebook's code, as Python's statements. Stored outputs are never looked at."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from textwrap import dedent

from pcatheory._support.errors import PCAError
from pcatheory.course import catalog
from pcatheory.course.runner import MOST_CHARACTERS
from pcatheory.reading.text import read_text

MOST_NOTEBOOK = 50 * 10**6  # characters, of which pictures take most

_IS_CODE = {"code": True, "markdown": False, "raw": False}
_CALL = re.compile(r"""\bcheck\(\s*(?:name\s*=\s*)?["']([^"'\n]+)["']""")
_PROMPT = re.compile(r"^\s*?(>>>|\.\.\.)( |$)", re.MULTILINE)
_TIMED = re.compile(r"^(\s*(?:[\w, ]+=\s*)?)%time\s+")
_MAGIC = re.compile(r"(\s*)(([\w, ]+=\s*)?[%!]|\?|[\w.]+\?\??\s*$|(pip|conda) install )")


def read_cells(file: Path) -> dict[int, str]:
    """The code cells, by their number among all cells."""
    text = read_text(file, MOST_NOTEBOOK, file.name)
    if not text.strip():
        raise PCAError(f"{file.name} is empty.")
    try:
        cells = {
            number: re.sub("\r\n?", "\n", "".join(cell["source"]))
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if _IS_CODE[cell["cell_type"]]
        }
    except json.JSONDecodeError as error:
        raise PCAError(
            f"{file.name} is damaged or no notebook: its JSON fails on line {error.lineno}."
        ) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise PCAError(f"{file.name} is not a notebook in format 4, which Jupyter and Colab save.") from None
    if sum(map(len, cells.values())) > MOST_CHARACTERS:
        raise PCAError(f"{file.name} has more code than the limit of {MOST_CHARACTERS:,} characters.")
    return cells


def parse(cell: str, label: str) -> tuple[list[ast.stmt], str]:
    r"""The statements, and the text that only IPython could run.

    A line is taken for a magic only where Python cannot read it, so the text of a derivation is safe.

    >>> statements, skipped = parse("!pip install x\n%time y = (7\n% 2)", "cell 1")
    >>> print(ast.unparse(statements[1]), "|", skipped)
    y = 7 % 2 | !pip install x
    """
    start = cell.lstrip()
    if start.startswith("%%") and start.split()[0] not in ("%%time", "%%capture"):
        return [], cell
    skipped: list[str] = []
    lines = dedent(_PROMPT.sub("", cell) if start.startswith(">>>") else cell).split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), label).body, "\n".join(skipped)
        except SyntaxError as error:
            k = min(error.lineno or 1, len(lines)) - 1
            if _TIMED.match(lines[k]):
                lines[k] = _TIMED.sub(r"\1", lines[k])
            elif magic := _MAGIC.match(lines[k]):
                more = len(list(takewhile(lambda line: line.endswith("\\"), lines[k:-1])))
                skipped += lines[k : k + more + 1]
                lines[k : k + more + 1] = [f"{magic[1]}pass", *[""] * more]
            else:
                raise


def checked_in(code: str) -> Iterator[str]:
    """The exercises that the code names in calls of `check`, so that a call never reached is not lost."""
    for name in _CALL.findall(re.sub(r"(?m)^\s*#.*", "", code)):
        with suppress(PCAError):
            yield catalog.find(name).name
