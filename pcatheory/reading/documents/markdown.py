"""The pieces of a Markdown document, or of the Markdown cells of a notebook."""

import re
import warnings
from collections.abc import Iterator

from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from pcatheory._support.errors import PCAError
from pcatheory.reading.documents.latex import DISPLAYS, comments_in
from pcatheory.reading.documents.macros import Macros
from pcatheory.reading.documents.pieces import (
    MOST_CHARACTERS,
    Break,
    Comment,
    Formula,
    Gap,
    Line,
    Part,
    Piece,
    Words,
    lines_of,
)
from pcatheory.reading.documents.tokens import tokens_of

_DEFINITION = r"\\(?:(?:re)?newcommand|def|DeclareMathOperator|DeclarePairedDelimiter)\b.*"
_NO_BREAK = r"(?:[^\n]|\n(?!\n))"
_SECTION, _ITEM = "\x1d", "\x1e"
# markdown-it tells code from text. It keeps no line numbers inside a paragraph, so those are cut up here.
_SPANS = re.compile(
    rf"""<!--(?P<comment>(?s:.*?))(?:-->|\Z)
    | \$`(?P<quoted>[^`]+)`\$ | (?P<ticks>`+)(?!`){_NO_BREAK}{{1,20000}}?(?P=ticks) | \\[$`] | \]\([^()\s]*\)
    | \$\$(?P<dollars>\s*+(?:[^$\n\\]|\\(?s:.)|\$(?!\$)|\n(?!\n)|\n+(?=\s*(?:\$\$|&|\\end)))*+)\$\$
      (?:\ *\{{\#[^}}\n]*\}}|\ *\([\w.:-]+\)$)?
    | \\?\\\[(?![^\n\\=]*\\\])(?P<squares>(?:(?!\\\[\D){_NO_BREAK}){{1,20000}}?)\\?\\\]
    | (?P<environment>\\begin\{{(?P<name>{DISPLAYS}|aligned)\}}
      (?:(?!\\begin\{{(?P=name)\}})(?s:.)){{0,20000}}?\\end\{{(?P=name)\}})
    | (?P<open>\$\$|\\begin\{{{DISPLAYS}\}})
    | \\?\\\((?P<round>(?:(?!\\\(){_NO_BREAK}){{1,20000}}?)\\?\\\)
    | \$(?P<inline>(?!\d[\d,.]*[\ ,.]+[a-z]{{2}})(?:[^$`\n\\]|\\.|\n(?!\n))++)\$(?!\d)
    | (?P<definition>{_DEFINITION}) | (?P<start>[\x1d\x1e]|\n\n+)""",
    re.VERBOSE | re.MULTILINE,
)
_PARSER = MarkdownIt().use(front_matter_plugin).use(dollarmath_plugin).use(amsmath_plugin).use(admon_plugin)
_PARSER.disable("inline").disable("lheading").enable("table")


def markdown_pieces(text: str, file: str = "") -> list[Piece]:
    return list(_pieces(text, Part(file), Macros()))


def notebook_pieces(text: str, file: str = "") -> list[Piece]:
    """Cells are counted from 1, code cells too, and lines from 1 in each."""
    import nbformat

    try:
        with warnings.catch_warnings(action="ignore"):  # about cells without ids, and the like
            cells = nbformat.convert(nbformat.reader.reads(text.removeprefix("\ufeff")), 4).cells
        sources = {k + 1: cell.source + "" for k, cell in enumerate(cells) if cell.cell_type == "markdown"}
    except (nbformat.ValidationError, ValueError, TypeError, AttributeError, LookupError, RecursionError):
        raise PCAError("this is not a Jupyter notebook. Open it in Jupyter, and save it again.") from None
    if sum(map(len, sources.values())) > MOST_CHARACTERS:
        raise PCAError(f"the Markdown cells are longer than the limit of {MOST_CHARACTERS:,} characters.")
    macros = Macros()
    return [each for k, source in sources.items() for each in _pieces(source, Part(file, k, k), macros)]


def _pieces(source: str, part: Part, macros: Macros) -> Iterator[Piece]:
    text, place, number = _prose(lines_of(source)), 0, 1
    yield Break("paragraph")
    for span in _SPANS.finditer(text):
        yield _words(text[place : span.start()])
        number += text.count("\n", place, span.start())
        kind = span.lastgroup or ""
        if kind == "comment":
            yield from (
                Comment(each, Line(part, number + k)) for k, each in enumerate(span[kind].split("\n"))
            )
        elif kind == "start":
            yield Break("section" if span[0] == _SECTION else "item" if span[0] == _ITEM else "paragraph")
        elif kind == "open":
            yield Gap(f"{span[0]} is not closed", Line(part, number))
        elif kind not in ("", "ticks"):
            tokens = list(macros.expanded(tokens_of(span[kind].replace(_ITEM, ""), part, number)))
            yield from comments_in(tokens)
            yield Formula(tokens, is_display=kind in ("dollars", "squares", "environment"))
        place, number = span.end(), number + span[0].count("\n")
    yield _words(text[place:])


def _prose(lines: list[str]) -> str:
    """The same lines, with the code left out, and a mark where a section or an item starts."""
    for block in _PARSER.parse("\n".join(lines)):
        start, stop = block.map or (0, 0)
        if block.type == "fence" and block.info.strip("{=} ") == "math":
            lines[start], lines[stop - 1] = "$$", "$$"
        elif block.type == "front_matter":
            lines[start:stop] = ["".join(re.findall(_DEFINITION, line)) for line in lines[start:stop]]
        elif block.type == "code_block" and re.match(r"\s*(\$\$|\\\[|\\begin)", block.content):
            continue  # it was indented for looks, and Jupyter would typeset it
        elif block.type in ("fence", "code_block") and block.info.strip() not in ("{=latex}", "{=tex}"):
            lines[start:stop] = [""] * (stop - start)
        elif block.type == "fence":
            lines[start] = lines[stop - 1] = ""
        elif block.type == "blockquote_open":
            lines[start:stop] = [re.sub(r"^\s*> ?", "", line) for line in lines[start:stop]]
        elif block.type == "heading_open":
            lines[start] = f"{_SECTION}{lines[start].strip('# ')}."
        elif block.type == "tr_open":
            lines[start] = re.sub(r"\| ?(\$.*?\$)? ?", r", \1", lines[start]).strip(", ") + "."
        elif block.type == "list_item_open":
            lines[start] = _ITEM + lines[start]
    return "\n".join(lines)


def _words(text: str) -> Words:
    return Words(re.sub(r"</?[a-zA-Z][^<>]*>|[*_]", "", text.replace("&nbsp;", " ")))
