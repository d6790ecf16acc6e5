"""A chapter as one notebook: its lesson as cells that run, and then each exercise with its check."""

import base64
import doctest
import json
import mimetypes
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from textwrap import indent
from typing import Any

import nbformat
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from pcatheory._support.errors import PCAError
from pcatheory.course.catalog import ANSWER_FILE, TEXT, Chapter, Course, Exercise, Unit
from pcatheory.course.rubrics.rubric import Rubric

_KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
_PICTURE = re.compile(r"(!\[[^\]]*\])\(([^)\s]+)\)")
_LINK = re.compile(r"(?<!!)\[([^\]]*)\]\((?:\./)?[^):]*/README\.md\)")


def notebooks(course: Course, rubrics: Mapping[str, Rubric], root: Path) -> dict[Path, bytes]:
    """By path. A starter reads its data from its own folder, so they are copied to the notebook's too."""
    files = {}
    for chapter, group in groupby(rubrics.values(), key=lambda rubric: rubric.exercise.chapter):
        place, members = root / chapter.folder.name, list(group)
        files[place / f"{chapter.name}.ipynb"] = (
            nbformat.writes(_notebook(chapter, [rubric.exercise for rubric in members])).encode() + b"\n"
        )
        for rubric in members:
            for path, file in zip(rubric.data, rubric.files, strict=True):
                copy, content = Path(os.path.normpath(place / path)), file.read_bytes()
                original = course.folder / os.path.relpath(copy, root)
                is_taken = original.is_file() and original.read_bytes() != content
                if path.startswith("../../") or is_taken or files.setdefault(copy, content) != content:
                    raise PCAError(
                        f"a notebook has all its data beside it, and {path!r} of {rubric.name} cannot go "
                        "there. Keep the file in its exercise's folder, under a name that the chapter's "
                        "other files do not have."
                    )
    return files


@cache
def code_cells(course: Course) -> set[str]:
    """The code of every cell that is handed out, and that of an empty one."""
    cells = [cell for chapter in course.chapters for cell in _notebook(chapter, chapter.exercises).cells]
    return {"", *(cell.source for cell in cells if cell.cell_type == "code")}


def _notebook(chapter: Chapter, exercises: Sequence[Exercise]) -> Any:
    cells = [*_lesson(chapter), new_code_cell("from pcatheory import course")]
    for exercise in exercises:
        cells += _exercise(exercise)
    for number, cell in enumerate(cells, 1):
        cell["id"] = f"cell-{number}"  # and not a random one, so that the same course gives the same file
    return new_notebook(cells=cells, metadata=_KERNEL)


def _lesson(chapter: Chapter) -> Iterator[Any]:
    text = chapter.read(TEXT) or f"# {chapter.title}"
    lines, start = text.split("\n"), 0
    for block in MarkdownIt().parse(text):
        if (
            block.type == "fence"
            and block.level == 0
            and block.info.strip() in ("python", "py", "pycon")
            and block.map
        ):
            yield from _prose(chapter, "\n".join(lines[start : block.map[0]]))
            yield from (new_code_cell(_shown(code, text)) for code in _code(block.content))
            start = block.map[1]
    yield from _prose(chapter, "\n".join(lines[start:]))


def _shown(code: str, lesson: str) -> str:
    """A cell shows its figure, where the lesson saves it as one of its own pictures."""
    saving = re.search(r"""(?m)^(\w+)\.savefig\(["']([^"']+)["'].*\Z""", code)
    if not saving or f"]({saving[2]})" not in lesson:
        return code
    return f"%matplotlib inline\n{code[: saving.start()]}{'plt.show()' if saving[1] == 'plt' else saving[1]}"


def _code(block: str) -> Iterator[str]:
    r"""A cell shows only its last value, so it ends where the lesson shows one.

    >>> list(_code(">>> x = 1\n>>> x\n1\n>>> y = 2\n"))
    ['x = 1\nx', 'y = 2']
    """
    try:
        cell, examples = "", doctest.DocTestParser().get_examples(block)
    except ValueError:  # as for a prompt with no space after it
        cell, examples = block, []
    for example in examples:
        if example.exc_msg:  # the lesson shows an error, which must not stop "Run all"
            yield from filter(None, [cell.strip()])
            cell = f"try:\n{indent(example.source, '    ')}except Exception as error:\n    print(repr(error))"
        else:
            cell += example.source
        if example.want:
            yield cell.strip()
            cell = ""
    yield from filter(None, [cell.strip() if ">>>" in block else block.strip()])


def _exercise(exercise: Exercise) -> Iterator[Any]:
    starter = exercise.read(ANSWER_FILE).strip()
    statement = re.sub(r"\A\s*#+ .*", "", exercise.read(TEXT)).replace(f"`{ANSWER_FILE}`", "the cell below")
    yield from _prose(exercise, f"## Exercise {exercise.number}: {exercise.title}\n{statement}")
    if "__file__" in starter:
        starter = f'__file__ = "{ANSWER_FILE}"  # The data lie beside this notebook.\n{starter}'
    yield new_code_cell(starter)
    hint = f'  # Stuck? course.hint("{exercise.name}")' if exercise.hints else ""
    yield new_code_cell(f"course.check({json.dumps(exercise.name, ensure_ascii=False)}, answer){hint}")


def _prose(unit: Unit, text: str) -> Iterator[Any]:
    """Pictures go inside the file, which may be uploaded alone. Jupyter has LaTeX only between dollars."""

    def embedded(picture: re.Match[str]) -> str:
        file, kind = unit.folder / picture[2], mimetypes.guess_type(picture[2])[0] or ""
        if not (kind.startswith("image/") and os.path.isfile(file)):
            return picture[0]
        return f"{picture[1]}(data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()})"

    def displayed(formula: re.Match[str]) -> str:
        return (
            f"$$\n{formula[1]}$$"
            if formula[1].isascii() or "\\" in formula[1]
            else indent(formula[1], "    ")
        )

    text = re.sub(r"(?ms)^```math\n(.*?)^```$", displayed, re.sub(r"(?s)<!--.*?-->\n?", "", text))
    if text.strip():
        yield new_markdown_cell(_PICTURE.sub(embedded, _LINK.sub(r"\1", text)).strip())
