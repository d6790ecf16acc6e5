"""Between the lexer and the grammar: brackets, which bars open a norm, and which < opens an inner product."""

import re
from collections.abc import Iterator

from lark import Token
from lark.lark import PostLex

from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.syntax import Span
from pcatheory.reading.formulas.words import RESERVED, plain, with_keywords

MOST_NESTING = 20
_OPERAND_ENDS = ("NAME", "NUMBER", "MARK", "CLOSE", "WHICH_NORM", "SUBSCRIPT")
_LOWERED_PARTS = {"NUMBER": r"[₀-₉]+", "SIGN": "[₊₋]", "RELATION": "₌", "NAME": "."}


def span_of(token: Token) -> Span:
    return token.start_pos or 0, token.end_pos or 0


class Brackets(PostLex):
    """Pairs the brackets, and lets a line go on inside square ones."""

    always_accept = ("BARS", "WHICH_NORM")

    def __init__(self, *, has_keywords: bool) -> None:
        self._has_keywords = has_keywords

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        """The whole text is paired first, so that a bracket left open is the first thing reported."""
        tokens = list(_with_lowered_signs(_with_named_norms(list(_paired(stream)))))
        tokens = _with_angles(with_keywords(tokens) if self._has_keywords else tokens)
        _refuse_deep_nesting(tokens)
        return iter(tokens)


def _paired(stream: Iterator[Token]) -> Iterator[Token]:
    opened: list[Token] = []
    previous = Token("NEWLINE", "")
    for token in stream:
        if token.type == "NEWLINE" and opened:
            if opened[-1].type != "OPEN_SQUARE":
                break
            continue
        token = token.update(_type_of(token, previous, opened))
        if token.type == previous.type == "NUMBER":
            raise NotationError("two numbers need a sign between them.", span_of(token), advise=True)
        if token.type.startswith("OPEN"):
            opened.append(token)
            _check_nesting(len(opened), token)
        elif token.type.startswith("CLOSE") and (
            not opened or opened.pop().type != token.type.replace("CLOSE", "OPEN")
        ):
            raise NotationError(f"this '{token}' has no partner.", span_of(token), advise=True)
        previous = token
        yield token
    if opened:
        raise NotationError(f"this '{opened[-1]}' is not closed.", span_of(opened[-1]), advise=True)


def _check_nesting(depth: int, bracket: Token) -> None:
    if depth > MOST_NESTING:
        raise NotationError(f"brackets are nested past the limit of {MOST_NESTING}.", span_of(bracket))


def _refuse_deep_nesting(tokens: list[Token]) -> None:
    """Once more, since < has become a bracket."""
    depth = 0
    for token in tokens:
        depth += token.type.startswith("OPEN") - token.type.startswith("CLOSE")
        _check_nesting(depth, token)


def _type_of(token: Token, previous: Token, opened: list[Token]) -> str:
    """Bars close a norm if they can."""
    if token.type != "BARS":
        return RESERVED.get(token.value, token.type)
    after_operand = previous.type.startswith(_OPERAND_ENDS)
    after_operand |= previous == ">"  # inside a norm, it can only end an inner product
    closes = after_operand and opened and opened[-1].type == "OPEN_NORM"
    return "CLOSE_NORM" if closes else "OPEN_NORM"


def _with_named_norms(tokens: list[Token]) -> list[Token]:
    """The F of ‖A‖_F² or ‖A‖²_F becomes part of the closing bars."""
    kept: list[Token] = []
    for token in tokens:
        if token.type != "WHICH_NORM":
            kept.append(token)
            continue
        place = len(kept) - 1
        if kept and kept[-1].type == "MARK":
            place -= 1
        if place < 0 or kept[place].type != "CLOSE_NORM" or kept[place][-1] in "F2":
            kept.append(token.update("SUBSCRIPT"))
            continue
        kept[place] = kept[place].update(value=kept[place] + ("F" if "F" in token else "2"))
        kept[-1].end_pos = token.end_pos
    return kept


def _with_lowered_signs(tokens: list[Token]) -> Iterator[Token]:
    """ₖ₊₁ becomes the tokens of _{k+1}."""
    pattern = "|".join(f"(?P<{kind}>{part})" for kind, part in _LOWERED_PARTS.items())
    for token in tokens:
        if token.type != "SUBSCRIPT" or not re.search("[₊₋₌]", token):
            yield token
            continue
        yield token.update("UNDER")
        yield token.update("OPEN_BRACE")
        yield from (token.update(part.lastgroup, plain(part[0])) for part in re.finditer(pattern, token))
        yield token.update("CLOSE_BRACE")


def _with_angles(tokens: list[Token]) -> list[Token]:
    """< and > are brackets if a comma stands between them."""
    kept: list[Token] = []
    opened: list[int] = []  # where in `kept` the brackets are, and each `for`, each < and its comma
    for token in tokens:
        last = kept[opened[-1]] if opened else Token("NEWLINE", "")
        if token.type == "NEWLINE":
            opened.clear()
        elif _opens(token, last):
            opened.append(len(kept))
        elif token.type.startswith("CLOSE"):
            while not kept[opened.pop()].type.startswith("OPEN"):
                pass
        elif last == "," and _closes_angle(token, kept, opened[-2]):
            start = opened[-2]
            del opened[-2:]
            kept[start] = kept[start].update("OPEN_ANGLE")
            kept += _closing_angle(token)
            continue
        kept.append(token)
    return kept


def _opens(token: Token, last: Token) -> bool:
    """In a subscript and after `for`, a < is always a relation."""
    if token == "<":
        return last.type not in ("OPEN_BRACE", "FOR")
    return last == "<" if token == "," else token.type.startswith(("OPEN", "FOR"))


def _closes_angle(token: Token, kept: list[Token], start: int) -> bool:
    """`assume 0 < a, b >= 0` is a mistake, and not the equation 0 ⟨a, b⟩ = 0."""
    return token == ">" or (token == ">=" and not (start and kept[start - 1].type.startswith(_OPERAND_ENDS)))


def _closing_angle(token: Token) -> list[Token]:
    """In <u, v>= 0, the lexer has taken the bracket and the = for one sign."""
    start, end = span_of(token)
    angle = Token("CLOSE_ANGLE", ">", start, end_pos=start + 1)
    return [angle] if token == ">" else [angle, Token("RELATION", "=", start + 1, end_pos=end)]
