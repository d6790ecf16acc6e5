"""From the grammar's rules for expressions to the syntax tree. Each method is named for a rule."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from lark import Token, Transformer, v_args

from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.syntax import Node, Span
from pcatheory.reading.formulas.tokens import span_of
from pcatheory.reading.formulas.words import ELEMENTARY, canonical, plain

MOST_DIGITS = 100
MOST_MARKS = 4
RELATIONS = {"=": "=", "<": "<", ">": ">", "==": "=", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!="}
RELATIONS |= {"⪯": "<=", "≼": "<=", "⪰": ">=", "≽": ">=", "≺": "<", "≻": ">"}


def span_between(first: Any, last: Any = None) -> Span:
    spans = [span_of(end) if isinstance(end, Token) else end.span for end in (first, last or first)]
    return spans[0][0], spans[1][1]


def _number(text: str, span: Span) -> syntax.Number:
    if len(text) > MOST_DIGITS or abs(int(text.lower().partition("e")[2] or 0)) > MOST_DIGITS:
        raise NotationError(f"a number is past the limit of {MOST_DIGITS} digits.", span)
    return syntax.Number(Fraction(text), span=span)


def _marked(base: Node, mark: Token | Node) -> Node:
    span = span_between(base, mark)
    if isinstance(mark, Node):
        return syntax.Power(base, mark, span=span)
    text = plain(mark)
    digits = re.sub(r"[^\d/]", "", text)
    if not digits:
        base = syntax.Transpose(
            base, "H" in text or "†" in text, span=span, spelling=re.sub("[’′]", "'", text)
        )
        if "-" not in text:
            return base
    exponent = _number(digits or "1", (span_of(mark)[0] + len(mark) - len(mark.lstrip("^* ")), span[1]))
    signed = syntax.Negative(exponent, span=exponent.span) if "-" in text else exponent
    return syntax.Power(base, signed, span=span)


def _is_bare(factor: object) -> bool:
    """Whether it ends in a function's argument that has no brackets."""
    if isinstance(factor, syntax.Divisor | syntax.Negative):
        return _is_bare(factor.operand)
    return isinstance(factor, Node) and factor.spelling == "ln x"


def _is_function(factor: Node) -> bool:
    """As on the page, the argument of the sine in sin t cos t ends where the next function starts."""
    call = factor.base if isinstance(factor, syntax.Power) else factor
    return isinstance(call, syntax.Summation) or (
        isinstance(call, syntax.Call) and call.function in ELEMENTARY
    )


@v_args(inline=True)
class Expressions(Transformer[Token, Any]):
    def link(self, relation: Token, right: Node) -> Node:
        return syntax.Link(RELATIONS.get(relation, str(relation)), right, span=span_between(relation, right))

    def sum(self, first: Node, *rest: Any) -> Node:
        pairs = zip(rest[::2], rest[1::2], strict=True)
        terms = (term if sign == "+" else self.sign(sign, term) for sign, term in pairs)
        return syntax.Sum((first, *terms), span=span_between(first, rest[-1]))

    def sign(self, sign: Token, operand: Node) -> Node:
        span = span_between(sign, operand)
        return replace(operand, span=span) if sign == "+" else syntax.Negative(operand, span=span)

    def product(self, *parts: Any) -> Node:
        factors = []
        for part, following in pairwise((*parts, None)):
            if isinstance(part, syntax.Divisor) and isinstance(following, Node):
                part = self._followed(part, following)
            if _is_bare(part) and isinstance(following, Node) and not _is_function(following):
                message = "it is unclear where the argument ends. Use brackets, as in ln(a b) or ln(a) b."
                raise NotationError(message, span_between(part, following))
            if isinstance(part, Node):
                factors.append(part)
        return syntax.Product(tuple(factors), span=span_between(parts[0], parts[-1]))

    def _followed(self, divisor: syntax.Divisor, following: Node) -> Node:
        if isinstance(following, syntax.Divisor):
            return divisor
        if divisor.span[1] == following.span[0]:
            message = "it is unclear where the divisor ends. Use brackets, as in (1/2) a or 1/(2 a)."
            raise NotationError(message, span_between(divisor, following))
        return divisor if isinstance(following, syntax.Summation) else replace(divisor, spelling="/ b c")

    def divisor(self, over: Token, operand: Node) -> Node:
        return syntax.Divisor(operand, span=span_between(over, operand))

    def root(self, sign: Token, operand: Node) -> Node:
        return syntax.Call("sqrt", (operand,), span=span_between(sign, operand))

    def power(self, base: Node, *marks: Any) -> Node:
        below = next((mark for mark in marks if isinstance(mark, syntax.Clause)), None)
        if below and isinstance(base, syntax.Call) and base.function == "norm" and marks[1:] == (below,):
            return replace(_marked(self.subscripted(base, below), marks[0]), span=span_between(base, below))
        if below:
            raise NotationError("a subscript goes before an exponent, as in u_1^T or (A^-1)_ij.", below.span)
        if len(marks) > MOST_MARKS:
            raise NotationError(
                f"the limit is {MOST_MARKS} exponents in a row.", span_between(base, marks[-1])
            )
        for pair in pairwise(marks):
            if all(isinstance(mark, Node) or re.search(r"\d", plain(mark)) for mark in pair):
                raise NotationError("a power of a power needs brackets, as in (a^2)^3.", span_between(*pair))
        for mark in marks:
            base = _marked(base, mark)
        return base

    def exponent(self, _: Token, inside: syntax.Sum) -> Node:
        return self.group(inside)

    def number(self, token: Token) -> Node:
        return _number(plain(token), span_of(token))

    def name(self, token: Token) -> syntax.Name:
        return syntax.Name(canonical(token), span=span_of(token), spelling=str(token))

    def arguments(self, opening: Token, *rest: Any) -> syntax.Sum:
        """A Sum only carries them to the rule that takes them."""
        *items, closing = rest
        dots = [item for item in items if isinstance(item, Token)]
        if dots and dots[0] is not items[-2]:
            raise NotationError("one item follows the dots, as in [x_1, ..., x_N].", span_of(dots[0]))
        if dots:
            items = [syntax.Run(tuple(items[:-2]), items[-1], span=span_between(items[0], items[-1]))]
        return syntax.Sum(tuple(items), span=span_between(opening, closing))

    def call(self, function: Token, inside: syntax.Sum) -> Node:
        return syntax.Call(plain(function), inside.terms, span=span_between(function, inside))

    def elementary(self, function: Token, mark: Token | None, inside: syntax.Sum) -> Node:
        """sin²(t) is the square of sin(t)."""
        call = self.call(function, inside)
        if mark and not re.search(r"^[\^* ]*\d+$", plain(mark)):
            message = "only a positive integer goes here, as in sin^2(t). There are no inverse functions."
            raise NotationError(message, span_of(mark))
        return replace(_marked(call, mark), span=call.span) if mark else call

    def bare_call(self, function: Token, mark: Token | None, operand: Node) -> Node:
        call = self.elementary(function, mark, syntax.Sum((operand,), span=operand.span))
        return replace(call, spelling="ln x")

    def group(self, inside: syntax.Sum) -> Node:
        if len(inside.terms) > 1:
            return syntax.Matrix(tuple((entry,) for entry in inside.terms), span=inside.span)
        spelling = inside.terms[0].spelling
        return replace(inside.terms[0], span=inside.span, spelling="" if spelling == "ln x" else spelling)

    def matrix(self, inside: Any) -> Node:
        items, span = inside.terms, inside.span
        if not any(item.spelling == "list" and isinstance(item, syntax.Matrix) for item in items):
            return syntax.Matrix(tuple((item,) for item in items), span=span, spelling="list")
        if any(not isinstance(row, syntax.Matrix) or len(row.rows) != len(items[0].rows) for row in items):
            raise NotationError("the rows of a matrix must be lists of one length.", span)
        if any(len(entry) > 1 for row in items for entry in row.rows):
            raise NotationError("the entries of a matrix must be scalars.", span)
        rows = tuple(tuple(entry for (entry,) in row.rows) for row in items)
        return syntax.Matrix(rows, span=span, spelling="rows")

    def norm(self, opening: Token, inside: Node, closing: Token) -> Node:
        return syntax.Call(
            "norm", (inside,), span=span_between(opening, closing), spelling=plain(closing)[-1]
        )

    def inner_product(self, opening: Token, left: Node, right: Node, closing: Token) -> Node:
        return syntax.Call("inner", (left, right), span=span_between(opening, closing))

    def packed(self, token: Token) -> syntax.Clause:
        text = canonical(canonical(token).removeprefix("_"))
        return syntax.Clause((syntax.Packed(text, span=span_of(token)),), span=span_of(token))

    def subscript(self, under: Token, _: Token, *rest: Any) -> syntax.Clause:
        return syntax.Clause(rest[:-1], span=span_between(under, rest[-1]))

    def slice(self, *parts: Any) -> Node:
        ends = tuple(part for part in parts if isinstance(part, Node))
        return syntax.Slice(ends, span=span_between(parts[0], parts[-1]))

    def subscripted(self, base: Node, below: syntax.Clause) -> Node:
        if isinstance(base, syntax.Subscripted) and isinstance(base.base, syntax.Subscripted):
            raise NotationError("the limit is 2 subscripts in a row, as in (x_i)_j.", below.span)
        return syntax.Subscripted(base, below.conditions, span=span_between(base, below))

    def condition(self, start: Node, *links: syntax.Link) -> Node:
        return syntax.Chain(start, links, span=span_between(start, links[-1]))

    def range(self, letter: Node, link: syntax.Link, _: Token, stop: Node) -> Node:
        if not isinstance(letter, syntax.Name) or link.relation != "=":
            raise NotationError("a range is written i = 1..N.", span_between(letter, stop))
        return syntax.Range(letter, link.right, stop, span=span_between(letter, stop))

    def upper_limit(self, *parts: Any) -> Node:
        if isinstance(parts[-1], Node):
            return parts[-1]
        text, span = plain(parts[-1]).strip("^*{}() "), span_of(parts[-1])
        if not text.replace("_", "").replace("{", "").isalnum():
            raise NotationError("the upper limit of a sum is a size, as in sum_{i=1}^n.", span)
        limit = _number(text, span) if text.isdecimal() else syntax.Name(canonical(text), span=span)
        is_open = parts[-1].type == "MARK" and parts[-1].isascii() and parts[-1][-1].isalnum()
        return replace(limit, spelling="^2" if is_open else text)

    def summation(self, sign: Token, below: syntax.Clause, upper: Node | None, body: Node) -> Node:
        if upper and upper.spelling == "^2" and upper.span[1] == body.span[0]:
            message = "it is unclear where the upper limit ends. Put it in braces, as in sum_{i=1}^{n}."
            raise NotationError(message, span_between(upper, body))
        return syntax.Summation(below, upper, body, span=span_between(sign, body))
