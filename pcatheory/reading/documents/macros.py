r"""An author's macros: \newcommand and its relatives are noted, and their uses are written out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import takewhile

from pcatheory._support.errors import PCAError
from pcatheory.reading.documents.pieces import Line, Part, Token
from pcatheory.reading.documents.tokens import Stream, text_of, tokens_of
from pcatheory.reading.quotes import quote

MOST_EXPANDED = 400_000
_NEW_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_INPUTS = (r"\input", r"\include", r"\subfile", r"\usepackage")


@dataclass(frozen=True)
class Macro:
    """Each argument has the token that ends it, or "". With a `default`, the first is optional."""

    body: list[Token]
    ends: tuple[str, ...] = ()
    default: list[Token] | None = None
    start: tuple[str, ...] = ()  # what must stand before the first argument
    is_delimiter: bool = False  # it may have a star or a size, which change only how it looks


class Macros:
    r"""`include` gives the tokens that a command such as \input stands for, from the name in its argument."""

    def __init__(self, include: Callable[[Token, str], list[Token]] = lambda command, name: []) -> None:
        self._macros: dict[str, Macro] = {}
        self._include, self._room = include, MOST_EXPANDED
        common = files(__package__).joinpath("packages.tex").read_text(encoding="utf-8")
        list(self.expanded(tokens_of(common, Part())))
        self._common = dict(self._macros)

    def expanded(self, tokens: Iterable[Token]) -> Iterator[Token]:
        stream = Stream(tokens)
        while stream:
            token = stream.pop()
            if token.is_final or not token.text.startswith("\\"):
                yield token
            elif token.text in self._macros:
                stream.push(self._use(token, stream))
            elif token.text in _INPUTS:
                stream.option()
                name = stream.argument()
                if len(name) == 1 and name[0].text.isalnum():  # as in \input intro
                    name += stream.until(" ", "\n\n")
                stream.push(self._include(token, text_of(name)))
            elif token.text == r"\iffalse":
                _skip_branch(stream)
            elif not self._define(token, stream):
                yield token

    def _use(self, token: Token, stream: Stream) -> list[Token]:
        macro = self._macros[token.text]
        if macro.is_delimiter:
            stream.take("*")
            stream.option()
        for text in macro.start:
            stream.take(text)
        arguments = []
        if macro.default is not None:
            option = stream.option()
            arguments.append(_at(token.line, macro.default) if option is None else option)
        arguments += [
            stream.through(end) if end else stream.argument() for end in macro.ends[len(arguments) :]
        ]
        twice = self._macros.get(f"{token.text}Twice")
        if twice and stream.peek() == "{" and macro is self._common.get(token.text):
            macro, arguments = twice, [*arguments, stream.argument()]
        by_number = {str(number + 1): argument for number, argument in enumerate(arguments)}
        body, result = Stream(_at(token.line, macro.body)), list[Token]()
        self._spend(1 + len(macro.body) + sum(map(len, arguments)), token)
        while body:
            each = body.pop()
            if each.text == "#" and body:
                each = body.pop()
                self._spend(len(by_number.get(each.text, ())), token)
                result += by_number.get(each.text, [each])
            else:
                result.append(each)
        return result

    def _spend(self, count: int, token: Token) -> None:
        self._room -= count
        if self._room < 0:
            raise PCAError(
                f"line {token.line}: the macro {quote(token.text)} seems to expand without end. "
                f"The limit for all macros together is {MOST_EXPANDED:,} tokens."
            )

    def _define(self, token: Token, stream: Stream) -> bool:
        """False if the token starts no definition."""
        command = token.text
        if command in (r"\def", r"\gdef", r"\edef"):
            name, pattern = _name(stream), [each.text for each in stream.until("{") if each.text != " "]
            after = ([*pattern, "#", "#"][place + 2] for place, text in enumerate(pattern) if text == "#")
            start = tuple(takewhile(lambda text: text != "#", pattern))
            self._macros[name] = Macro(
                stream.argument(), tuple(text.strip("#") for text in after), start=start
            )
        elif command == r"\let":
            name = _name(stream)
            stream.take("=")
            value = [each._replace(is_final=True) for each in stream.argument()]
            self._macros[name] = self._macros.get(text_of(value), Macro(value))
        elif command in _NEW_COMMANDS:
            name, macro = _name(stream), _command(stream)
            if command != r"\providecommand" or self._macros.get(name) is self._common.get(name):
                self._macros[name] = macro
        elif command in (r"\newenvironment", r"\renewenvironment"):
            name = _name(stream)
            self._macros[rf"\begin{{{name}}}"] = _command(stream)
            self._macros[rf"\end{{{name}}}"] = Macro(stream.argument())
        elif command == r"\NewDocumentCommand":
            name, letters = _name(stream), text_of(stream.argument()).replace(" ", "")
            macro = Macro(stream.argument(), ("",) * len(letters))
            if set(letters) <= {"m"}:  # otherwise it stays unknown, and a formula that uses it says so
                self._macros[name] = macro
        elif command == r"\DeclareMathOperator":
            name, (word, opening, closing) = _name(stream), _made(token, r"\operatorname", "{", "}")
            self._macros[name] = Macro([word, opening, *stream.argument(), closing])
        elif command == r"\DeclarePairedDelimiter":
            name, (left, right, *inside) = _name(stream), _made(token, r"\left", r"\right", "#", "1")
            body = [left, *stream.argument(), *inside, right, *stream.argument()]
            self._macros[name] = Macro(body, ("",), is_delimiter=True)
        elif command == r"\DeclarePairedDelimiterX":
            name, macro = _name(stream), _command(stream)
            closing_bracket, inside = stream.argument(), stream.argument()
            self._macros[name] = replace(macro, body=macro.body + inside + closing_bracket, is_delimiter=True)
        else:
            return False
        return True


def _name(stream: Stream) -> str:
    stream.take("*")
    return text_of(stream.argument())


def _command(stream: Stream) -> Macro:
    """From [2][default]{body}."""
    count, default = text_of(stream.option() or []).strip(), stream.option()
    return Macro(stream.argument(), ("",) * (int(count) if count in tuple("123456789") else 0), default)


def _made(place: Token, *texts: str) -> list[Token]:
    return [Token(text, place.line, is_final=True) for text in texts]


def _at(line: Line, tokens: list[Token]) -> list[Token]:
    return [Token(each.text, line, each.is_final) for each in tokens if not each.text.startswith("%")]


def _skip_branch(stream: Stream) -> None:
    depth = 1
    while stream and depth:
        text = stream.pop().text
        is_opening = text.startswith(r"\if") and text not in (r"\iff", r"\ifthenelse")
        depth += is_opening - (text == r"\fi" or (text == r"\else" and depth == 1))
