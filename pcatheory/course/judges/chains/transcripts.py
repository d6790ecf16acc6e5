"""A derivation in LaTeX or Markdown, as statements of our notation.

The reader of documents only says what each formula is. What it takes a student's prose to assume is dropped.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import dedent
from typing import TypeVar, cast

from pcatheory._support.errors import PCAError
from pcatheory.derivations.documents.formulas.fitting import FailureError
from pcatheory.derivations.documents.labels import names_in
from pcatheory.derivations.documents.reader import read_document
from pcatheory.derivations.documents.steps import Found, Misfit, Reading
from pcatheory.reading.documents.latex import DISPLAYS, latex_pieces
from pcatheory.reading.documents.markdown import markdown_pieces
from pcatheory.reading.documents.pieces import Comment, Formula, Gap, Line, Part, Piece, Words
from pcatheory.reading.formulas import parse_derivation, syntax
from pcatheory.reading.formulas.source import MOST_CHARACTERS, check_text
from pcatheory.reading.formulas.syntax import Chain, Declaration, Definition, Name, Node, Statement
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import Unread
from pcatheory.reading.latex.statements import statements_in

_Node = TypeVar("_Node", bound=Node)
# In LaTeX these marks may be part of a name, and in our notation they cannot.
_MARKS = str.maketrans({"*": "star", "′": "prime", "†": "dagger", "₋": "minus"})
NO_CHAIN = "it has no chain of steps, such as (A B)^T = B^T A^T."
_NO_DISPLAY = f"{NO_CHAIN} Among sentences, it must be displayed, as it is between $$ and $$."
_GIVEN = Part("the given lines", 1)
# A line in our notation, such as a starter has above its chain. A sentence would have a $ or a \.
_NOTATION = re.compile(r"^[ \t]*(?:let|assume) [^$\\\n#]*[:=<>≤≥≠][^$\\\n#]*(?:#.*)?$", re.MULTILINE)


def notation_in(text: str) -> str:
    """The same text, with only its `let` and `assume` lines."""
    return "\n".join(line if _NOTATION.match(line) else "" for line in text.splitlines())


def transcript(text: str, known: Sequence[Statement]) -> list[Statement]:
    """Its steps, after its own definitions. A step with no known name recalls a law, and is left out."""
    reading = _reading(text, known)
    taken = names_in(*known)
    defined = (entry.statement for entry in reading.entries if isinstance(entry.statement, Definition))
    own = [each for each in dict.fromkeys(map(_plain, defined)) if each.name.text not in taken]
    names = set(map(_stem, names_in(*known, *own)))
    steps = (_plain(found.posed.chain) for found in _steps(reading))
    chains = [each for each in steps if not (used := set(map(_stem, names_in(each)))) or used & names]
    return [*needed(own, chains), *chains]


def formula(text: str, known: Sequence[Statement]) -> Node:
    """One expression, with or without its dollar signs."""
    line = text.strip().strip("$")
    steps = _steps(_reading(f"$$({line}) = ({line})$$", known))
    if len(steps) != 1:
        raise PCAError("it should be one expression, with no relation in it.")
    return _plain(steps[0].posed.chain.start)


def setting(text: str) -> list[Statement]:
    """All that the text says of its names where its last chain stands, and then that chain."""
    reading = _reading(text, parse_derivation(notation_in(text)))
    *above, last = _steps(reading)
    chain = [last]
    for found in reversed(above):
        if found.chain.end == chain[0].chain.start:
            chain.insert(0, found)
    try:
        whole = reading.whole(chain)
    except FailureError as error:
        raise PCAError(f"its last chain cannot be read as a whole: {error}.") from None
    start, *sides = whole.sides
    links = (replace(each.chain.links[0], right=side) for each, side in zip(chain, sides, strict=True))
    statements = [each.statement for each in (*whole.sizes, *whole.entries)]
    return [*map(_plain, statements), _plain(Chain(start, tuple(links), span=start.span))]


def check_readable(text: str) -> None:
    """Shapes are not asked about: without the given lines they are only guesses."""
    pieces = _pieces(text)
    for gap in (each for each in pieces if isinstance(each, Gap)):
        raise PCAError(f"line {gap.line}: {gap.reason}.")
    found = (each for piece in pieces if isinstance(piece, Formula) for each in statements_in(piece))
    shown = [each for each in found if not isinstance(each, Words) and each.is_shown and each.links]
    if not shown:
        raise PCAError(_NO_DISPLAY)
    for side in (side for each in shown for side in each.sides if isinstance(side, Unread)):
        raise PCAError(f"line {side.span[1]}: a formula was not read ({side.reason}).")


def needed(statements: Sequence[Statement], users: Sequence[Node]) -> list[Statement]:
    """Without the definitions that neither the users nor the other statements rest on."""
    used = {
        _stem(name) for name in names_in(*users, *(s for s in statements if not isinstance(s, Definition)))
    }
    kept = list[Statement]()
    for each in reversed(statements):
        if not isinstance(each, Definition) or _stem(each.name.text) in used:
            kept.insert(0, each)
            used |= set(map(_stem, names_in(each)))
    return kept


def _stem(name: str) -> str:
    """x for any member of the family x_i."""
    return re.sub(r"_([i-n0-9]+)$", "", name)


def _reading(text: str, known: Sequence[Statement]) -> Reading:
    return read_document([*_as_comments(known), *_pieces(text)])


def _as_comments(known: Sequence[Statement]) -> Iterator[Piece]:
    yield from (Comment(written(each), Line(_GIVEN, place + 1)) for place, each in enumerate(known))
    is_complex = any(isinstance(each, Declaration) and each.is_complex for each in known)
    yield Words("Complex numbers. " if is_complex else "Given. ")  # that makes a bar or a star conjugate


def _pieces(text: str) -> list[Piece]:
    check_text(text, MOST_CHARACTERS)
    text = dedent(_NOTATION.sub("", text))
    if not re.search(rf"\$|(?<!\\)\\[(\[]|\\begin\{{({DISPLAYS}|aligned)\}}|```math", text):
        # A bare chain. An empty line would end the display, and an empty comment does not.
        return latex_pieces("\\[" + re.sub(r"^\s*?$", "%", text, flags=re.MULTILINE) + "\n\\]")
    is_latex = re.search(r"\\(documentclass|(sub)*section|item|begin\{proof\})|^ *%", text, re.MULTILINE)
    return latex_pieces(text) if is_latex else markdown_pieces(text)


def _steps(reading: Reading) -> list[Found]:
    """Every formula must have been read, and there must be a step."""
    if reading.skipped:
        raise PCAError(
            f"line {reading.skipped[0].line}: a formula was not read ({reading.skipped[0].reason})."
        )
    steps = []
    for each in reading.steps:
        if isinstance(each, Misfit):
            raise PCAError(f"line {each.line}: the shapes do not fit: {each.reason}.")
        if each.strict:
            raise PCAError(rf"line {each.chain.span[1]}: a step is =, \le or \ge, and is never strict.")
        steps.append(each)
    if not steps:
        raise PCAError(_NO_DISPLAY)
    return steps


def _plain(node: _Node) -> _Node:
    """With names that our notation can spell, and any others as they are."""
    if isinstance(node, Name):
        return replace(node, text=node.text.translate(_MARKS))
    return cast(_Node, syntax.mapped(node, _plain))
