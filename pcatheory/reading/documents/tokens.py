"""From LaTeX source to tokens, and the taking of a command's arguments from them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from pcatheory.reading.documents.pieces import Line, Part, Token, lines_of

PARAGRAPH = "\n\n"
# What stands in these is no LaTeX, so a % or a $ in it means nothing.
_VERBATIM = re.compile(
    r"\\begin\{((?:[vV]erbatim|lstlisting|minted|comment|filecontents)\*?)\}(?s:.*?)(?:\\end\{\1\}|\Z)"
    r"|\\(?:verb\*?|lstinline)([^\sa-zA-Z{[]).{0,200}?\2|\\(?:url|href|lstinline)\{[^}\n]{0,500}\}"
)
_SPELLINGS = {"begin_environment": r"\begin{%s}", "end_environment": r"\end{%s}", "macro": r"\%s"}


def tokens_of(source: str, part: Part, first_line: int = 1) -> Iterator[Token]:
    """Any run of spaces is one " ", and $$ is two tokens."""
    text = "\n".join(lines_of(source))
    starts = [0, *(end.end() for end in re.finditer("\n", text))]
    lines = [Line(part, first_line + count) for count in range(len(starts))]
    walker = LatexWalker(text, latex_context=LatexContextDb(), tolerant_parsing=True)
    state, place = walker.make_parsing_state(), 0
    while True:
        try:
            token = walker.get_token(place, parsing_state=state)
        except LatexWalkerEndOfStream:
            return
        line, place = lines[bisect_right(starts, token.pos) - 1], token.pos + token.len
        if token.pre_space:
            yield Token(" ", line)
        if verbatim := _VERBATIM.match(text, token.pos):
            place = verbatim.end()
        elif token.tok == "comment":
            yield Token(f"%{token.arg}", line)
        elif token.arg == "$$":
            yield from [Token("$", line)] * 2
        else:
            yield Token(_SPELLINGS.get(token.tok, "%s") % token.arg, line)
            if getattr(token, "post_space", ""):
                yield Token(" ", line)


def text_of(tokens: Iterable[Token]) -> str:
    """Source that has these tokens, without its comments."""
    texts = (each.text for each in tokens if not each.text.startswith("%"))
    spaced = "".join(f"{text} " if re.fullmatch(r"\\[a-zA-Z]+", text) else text for text in texts)
    return re.sub(r"(\\[a-zA-Z]+) (?![a-zA-Z])", r"\1", " ".join(spaced.split()))


class Stream:
    """Tokens that are taken from the front, where others can be put back."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._rest = list(tokens)[::-1]

    def __bool__(self) -> bool:
        return bool(self._rest)

    def pop(self) -> Token:
        return self._rest.pop()

    def push(self, tokens: list[Token]) -> None:
        self._rest += reversed(tokens)

    def peek(self) -> str:
        """The very next token's text, which is empty at the end."""
        return self._rest[-1].text if self._rest else ""

    def take(self, text: str) -> bool:
        """Takes the next token if, spaces aside, it is this one."""
        spaces = []
        while self.peek() == " ":
            spaces.append(self.pop())
        is_next = self.peek() == text
        if is_next:
            self.pop()
        else:
            self.push(spaces)
        return is_next

    def until(self, *ends: str, opening: str = "{", closing: str = "}") -> list[Token]:
        """What comes before one of the ends, outside braces. The end stays."""
        found, depth = list[Token](), 0
        while self and (depth > 0 or self.peek() not in ends):
            found.append(self.pop())
            depth += (found[-1].text == opening) - (found[-1].text == closing)
        return found

    def through(self, end: str) -> list[Token]:
        """As `until`, but the end is taken too."""
        found = self.until(end)
        self.take(end)
        return found

    def argument(self) -> list[Token]:
        """One token, or a group without its braces."""
        while self.peek()[:1] in (" ", "%"):
            self.pop()
        if self.take("{"):
            return self.through("}")
        return [self.pop()] if self else []

    def option(self) -> list[Token] | None:
        """What stands in square brackets, if they come next."""
        return self.through("]") if self.take("[") else None
