"""A notebook's code cells. Stored outputs are never looked at."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.course.catalog import MOST_CHARACTERS, Course
from pcatheory.reading.text import read_text

MOST_NOTEBOOK = 50 * 10**6  # characters, of which pictures take most

_IS_CODE = {"code": True, "markdown": False, "raw": False}
_CALL = re.compile(r"""\bcheck\(\s*(?:name\s*=\s*)?["']([^"'\n]+)["']""")


def read_cells(file: Path) -> dict[int, str]:
    """The code cells, by their number among all cells."""
    import nbformat

    text = read_text(file, MOST_NOTEBOOK, file.name)
    if not text.strip():
        raise PCAError(f"{file.name} is empty.")
    try:
        notebook = nbformat.convert(nbformat.reader.reads(text, object_hook=_stripped), 4)
        cells = {
            number: re.sub("\r\n?", "\n", cell.source)
            for number, cell in enumerate(notebook.cells, 1)
            if _IS_CODE[cell.cell_type]
        }
    except (
        nbformat.ValidationError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ) as error:
        if isinstance(cause := error.__cause__, json.JSONDecodeError):
            raise PCAError(
                f"{file.name} is damaged or no notebook: its JSON fails on line {cause.lineno}."
            ) from None
        raise PCAError(f"{file.name} is not a notebook in format 4, which Jupyter and Colab save.") from None
    if sum(map(len, cells.values())) > MOST_CHARACTERS:
        raise PCAError(f"{file.name} has more code than the limit of {MOST_CHARACTERS:,} characters.")
    return cells


def _stripped(node: dict[str, Any]) -> dict[str, Any]:
    """nbformat fails if one of these is missing or damaged, and no mark depends on them."""
    return {"nbformat": 4} | node | {"nbformat_minor": 0, "metadata": {}, "outputs": [], "attachments": {}}


def checked_in(code: str, course: Course) -> Iterator[str]:
    """The exercises that the code names in calls of `check`, so that a call never reached is not lost."""
    for name in _CALL.findall(re.sub(r"(?m)^\s*#.*", "", code)):
        with suppress(PCAError):
            yield course.find(name).name
