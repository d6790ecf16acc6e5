"""The pieces of a LaTeX document."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory.reading.documents.macros import Macros
from pcatheory.reading.documents.pieces import (
    MOST_CHARACTERS,
    Break,
    Comment,
    Formula,
    Gap,
    Part,
    Piece,
    Token,
    Words,
)
from pcatheory.reading.documents.tokens import PARAGRAPH, Stream, text_of, tokens_of
from pcatheory.reading.quotes import quote
from pcatheory.reading.text import read_text

DISPLAYS = (
    r"(?:equation|align|flalign|alignat|gather|multline|eqnarray|IEEEeqnarray|displaymath|dmath|empheq)\*?"
)
MOST_FILES = 200
_THEOREMS = r"(theorem|thm|lem|prop|cor|claim|fact|example|remark|exercise|problem|question)[a-z]*\*?"
_SECTIONS = r"\\(part|chapter|(sub)*section|(sub)?paragraph|frametitle|question)|\\begin\{frame\}"
# Their arguments are no part of the sentence around them.
_ASIDES = r"\\(label|(eq|c|C|auto|page)?ref|cite[a-z]*|footnote|index|includegraphics|[vh]space|(text)?color)"
_PICTURES = r"\\begin\{(tikzpicture|algorithmic|thebibliography)\}"


def latex_pieces(text: str, file: str = "") -> list[Piece]:
    r"""With no `file` there is no folder to look in, so each \input is a gap."""
    inputs = _Inputs(file, len(text))
    pieces = _pieces(Stream(Macros(inputs).expanded(tokens_of(text, Part(file)))))
    return [*inputs.gaps, *pieces]


class _Inputs:
    """Reads the files that a document names, if they are in its folder or below it."""

    def __init__(self, file: str, length: int) -> None:
        self.gaps: list[Gap] = []
        self._file, self._count, self._length = file, 0, length

    def __call__(self, command: Token, names: str) -> list[Token]:
        if command.text == r"\usepackage":  # one of the author's own may define macros
            paths = [self._path(f"{name.strip()}.sty") for name in names.split(",")]
            return [token for path in paths if path for token in self._tokens(path, command)]
        if path := self._path(f"{names}.tex") or self._path(names):
            return self._tokens(path, command)
        reason = f"{command.text} names {quote(names)}, which is no file in the document's folder or below it"
        self.gaps.append(Gap(reason, command.line))
        return []

    def _path(self, name: str) -> Path | None:
        folder = Path(self._file).parent
        if not self._file or not os.path.isfile(folder / name):
            return None
        return folder / name if (folder / name).resolve().is_relative_to(folder.resolve()) else None

    def _tokens(self, path: Path, command: Token) -> list[Token]:
        text = read_text(path, MOST_CHARACTERS)
        self._count, self._length = self._count + 1, self._length + len(text)
        if self._count > MOST_FILES or self._length > MOST_CHARACTERS:
            raise PCAError(
                f"line {command.line}: with {path}, the document is past the limit of {MOST_FILES} files or "
                f"{MOST_CHARACTERS:,} characters. Does a file include itself?"
            )
        tokens = tokens_of(text, Part(str(path), self._count))
        return [each for each in tokens if each.text not in (r"\begin{document}", r"\end{document}")]


def _pieces(stream: Stream) -> list[Piece]:
    pieces: list[Piece] = []
    while stream and stream.peek() != r"\end{document}":
        token = stream.pop()
        if token.text == r"\begin{document}":
            pieces = [each for each in pieces if isinstance(each, Comment)]
        elif len(token.text) == 1 and token.text not in "$%":
            pieces.append(Words({"{": "", "}": "", "~": " ", "&": ","}.get(token.text, token.text)))
        else:
            pieces += _from_command(token, stream)
    return pieces


def _from_command(token: Token, stream: Stream) -> Iterator[Piece]:
    text = token.text
    ending = text.replace(r"\begin", r"\end")
    if text.startswith("%"):
        yield Comment(text.lstrip("%"), token.line)
    elif text == "$" and stream.peek() == "$":
        stream.pop()
        yield from _formula(token, stream, "$", is_display=True)
        stream.take("$")
    elif text in ("$", r"\(", r"\begin{math}"):
        yield from _formula(token, stream, ending.replace("(", ")"), is_display=False)
    elif text == r"\[" or re.fullmatch(rf"\\begin\{{{DISPLAYS}\}}", text):
        if text != r"\[":
            stream.push([token])
        yield from _formula(token, stream, ending.replace("[", "]"), is_display=True)
    elif text in (PARAGRAPH, r"\par"):
        yield Break("paragraph")
    elif text == r"\item":
        stream.option()
        yield Break("item")
    elif re.fullmatch(_SECTIONS, text):
        stream.take("*")
        stream.option()
        yield Break("section")
        if stream.take("{"):
            stream.push([*stream.through("}"), Token(".", token.line), Token(" ", token.line)])
    elif re.fullmatch(rf"\\begin\{{{_THEOREMS}\}}", text):
        stream.option()
        yield Break("theorem")
    elif text in (r"\begin{proof}", r"\begin{solution}"):
        yield from (Break("paragraph"), Words("Proof. "))
    elif re.fullmatch(rf"\\end\{{({_THEOREMS}|proof|solution)\}}", text):
        yield Break("end of theorem")
    elif re.fullmatch(_ASIDES, text):
        stream.take("*")
        stream.option()
        stream.argument()
    elif re.fullmatch(_PICTURES, text):
        stream.through(ending)
    elif text == "\\\\":
        stream.option()
        yield Words("; ")
    elif not text[1:].isalpha():
        yield Words(". " if text.startswith(r"\end") else " ")


def _formula(opening: Token, stream: Stream, closing: str, *, is_display: bool) -> Iterator[Piece]:
    """One that is not closed by the end of its paragraph is a gap, and costs only that paragraph."""
    tokens, depth = list[Token](), 0
    stops = (r"\end{document}", "", *([] if closing.startswith(r"\end") else [PARAGRAPH]))
    while stream.peek() not in stops and not (stream.peek() == closing and (depth <= 0 or closing != "$")):
        tokens.append(stream.pop())
        depth += (tokens[-1].text == "{") - (tokens[-1].text == "}")
    yield from comments_in(tokens)
    if stream.take(closing):
        yield Formula(
            [*tokens, Token(closing, opening.line)] if tokens[:1] == [opening] else tokens, is_display
        )
    else:
        yield Gap(f"{text_of([opening])} is not closed", opening.line)


def comments_in(tokens: list[Token]) -> list[Comment]:
    return [Comment(each.text.lstrip("%"), each.line) for each in tokens if each.text.startswith("%")]
