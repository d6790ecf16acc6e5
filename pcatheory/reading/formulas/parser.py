"""From text to expressions and statements."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from pcatheory.reading.formulas.lines import Builder
from pcatheory.reading.formulas.source import NotationError, Source
from pcatheory.reading.formulas.syntax import Chain, Link, Node, Statement
from pcatheory.reading.formulas.tokens import Brackets, span_of
from pcatheory.reading.formulas.words import RESERVED
from pcatheory.reading.numerals import decimal_pattern
from pcatheory.reading.quotes import quote

# In a formula the digits are ASCII, and a point has a digit after it: "x = 1." may be the end of a sentence.
# Two points make a range, as in 1..N.
DECIMAL = rf"(?a:(?!\d+\.(?!\d)){decimal_pattern(minus='-−')}(?![.\d])|\d+(?=\.\.))"


def parse_expression(text: str) -> Node:
    """The tree of one expression. With no declarations to go by, every word that is not reserved is a name.

    >>> parse_expression("xᵀ·(S⁻¹) x") == parse_expression("x^T S^-1 x")
    True
    """
    source = Source(text.strip())
    with source.pointing():
        expression: Node = _parse(source, "formula")
    return expression


def parse_derivation(text: str) -> tuple[Statement, ...]:
    r"""The statements in order, each chain as one.

    >>> [chain] = parse_derivation("(A B)^T\n  = B^T A^T")
    >>> chain.start == parse_expression("(A B)'"), chain.end == parse_expression("Bᵀ Aᵀ")
    (True, True)
    """
    source = Source(text)
    with source.pointing():
        return tuple(_statements(_parse(source, "derivation"), source))


@cache
def _parser(rule: str) -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return Lark(
        f"{grammar}\nDECIMAL: /{DECIMAL}/\n",
        start=rule,
        parser="lalr",
        lexer="basic",
        postlex=Brackets(has_keywords=rule == "derivation"),
        transformer=Builder(),
    )


def _parse(source: Source, rule: str) -> Any:
    try:
        return _parser(rule).parse(source.text)
    except UnexpectedCharacters as error:
        place = error.pos_in_stream or 0
        message = f"{quote(error.char)} is not part of the notation here."
        raise NotationError(message, (place, place + 1), advise=True) from None
    except UnexpectedToken as error:
        raise NotationError(_complaint(error), span_of(error.token), advise=True) from None


def _complaint(error: UnexpectedToken) -> str:
    if error.expected == {"OPEN", "OPEN_BRACE"}:
        return "'^' takes one signed integer, T, -T, H or a bracket, as in A^-1, a^(1/2) or a^(n)."
    if error.expected == {"OPEN"}:
        return "a function takes its argument in round brackets, as in tr(A)."
    if error.expected == {"NAME"} and error.token in RESERVED:
        return f"'{error.token}' is a reserved word. Choose another name."
    if error.token.type == "NEWLINE":
        return "the line ends too soon. To go on with a chain, start the next line with the relation."
    if error.token == ":":
        return "':' belongs to a declaration, as in `let x: vector(n)`."
    return f"{quote(error.token)} is not expected here."


def _statements(lines: list[Any], source: Source) -> Iterator[Statement]:
    """A row is an expression, links, or both. One that starts with a link goes on with the row before."""
    groups: list[Any] = []
    for line in lines:
        if not isinstance(line, tuple):
            groups.append(line)
        elif not isinstance(line[0], Link):
            if groups:
                _refuse_broken_sum(line[0], groups[-1], source)
            groups.append(list(line))
        elif groups and isinstance(groups[-1], list):
            groups[-1] += line
        else:
            message = "there is no expression before this relation. A `let` or an `assume` ends a chain."
            raise NotationError(message, line[0].span)
    for group in groups:
        yield _chain(*group) if isinstance(group, list) else group


def _chain(start: Node, *links: Link) -> Chain:
    if not links:
        message = "this is compared with nothing. Follow it with =, <= or >=, or make it a comment with #."
        raise NotationError(message, start.span, advise=True)
    return Chain(start, links, span=(start.span[0], links[-1].span[1]))


def _refuse_broken_sum(start: Node, before: Any, source: Source) -> None:
    """A line that starts with a sign may be meant as the rest of the line above."""
    sign, above = source.text[start.span[0]], before[0] if isinstance(before, list) else before
    if sign == "+" or (sign in "-−–" and source.column(start.span) > source.column(above.span)):
        message = (
            "an expression cannot go on from the line above. Join the lines, or put this one in brackets."
        )
        raise NotationError(message, start.span)
