"""Between the lexer and the grammar: reserved words, brackets, and which bars open a norm."""

from collections.abc import Iterator

from lark import Token
from lark.lark import PostLex

from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.syntax import Span

MOST_NESTING = 20
FUNCTIONS = ("sqrt", "tr", "det", "norm", "eye", "ones", "cosh", "sinh", "tanh", "grad")
RESERVED = {"let": "LET", "assume": "ASSUME", "complex": "COMPLEX"} | dict.fromkeys(FUNCTIONS, "FUNCTION")


def span_of(token: Token) -> Span:
    return token.start_pos or 0, token.end_pos or 0


class Brackets(PostLex):
    """Pairs the brackets, and lets a line go on inside square ones."""

    always_accept = ("BARS", "WHICH_NORM")

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        """The whole text is paired first, so that a bracket left open is the first thing reported."""
        return iter(_with_named_norms(list(_paired(stream))))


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
            if len(opened) > MOST_NESTING:
                raise NotationError(f"brackets are nested past the limit of {MOST_NESTING}.", span_of(token))
        elif token.type.startswith("CLOSE") and (
            not opened or opened.pop().type != token.type.replace("CLOSE", "OPEN")
        ):
            raise NotationError(f"this '{token}' has no partner.", span_of(token), advise=True)
        previous = token
        yield token
    if opened:
        raise NotationError(f"this '{opened[-1]}' is not closed.", span_of(opened[-1]), advise=True)


def _type_of(token: Token, previous: Token, opened: list[Token]) -> str:
    """Bars close a norm if they can."""
    if token.type != "BARS":
        return RESERVED.get(token.value, token.type)
    after_operand = previous.type.startswith(("NAME", "NUMBER", "MARK", "CLOSE", "WHICH_NORM"))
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
            raise NotationError("a subscript belongs to a name or to a norm.", span_of(token), advise=True)
        kept[place] = kept[place].update(value=kept[place] + ("F" if "F" in token else "2"))
        kept[-1].end_pos = token.end_pos
    return kept
