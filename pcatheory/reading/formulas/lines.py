"""From the grammar's rules for whole lines to the syntax tree. Each method is named for a rule."""

from dataclasses import replace
from typing import Any

from lark import Token, v_args

from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.syntax import Clause, Node
from pcatheory.reading.formulas.tokens import span_of
from pcatheory.reading.formulas.trees import Expressions, span_between
from pcatheory.reading.quotes import quote


@v_args(inline=True)
class Builder(Expressions):
    def derivation(self, *parts: Any) -> list[Any]:
        return [part for part in parts if not isinstance(part, Token)]

    def formula(self, expression: Node, _: Token) -> Node:
        return expression

    def declaration(self, let: Token, names: Any, words: Any, arguments: Any, clause: Clause | None) -> Node:
        *qualities, kind = words
        for word in qualities:
            if word not in ("complex", "random"):
                message = f"only `complex` and `random` go before a kind, and {quote(word)} does not."
                raise NotationError(message, span_of(word))
        return syntax.Declaration(
            names,
            self.name(kind),
            arguments.terms if arguments else (),
            "complex" in qualities,
            "random" in qualities,
            clause,
            span=span_between(let, clause or arguments or kind),
        )

    def definition(self, let: Token, names: Any, sign: Token, value: Node, clause: Clause | None) -> Node:
        if sign not in ("=", ":=", "≔") or len(names) > 1 or not isinstance(names[0], syntax.Name):
            raise NotationError("a definition has one name and '=', as in `let C = S G`.", span_of(sign))
        return syntax.Definition(names[0], value, clause, span=span_between(let, clause or value))

    def assumption(self, word: Token, left: Node, link: syntax.Link, clause: Clause | None) -> Node:
        return syntax.Assumption(left, replace(link, clause=clause), span=span_between(word, link))

    def row(self, *parts: Any) -> tuple[Node, ...]:
        *nodes, clause = parts
        if clause and not isinstance(nodes[-1], syntax.Link):
            raise NotationError("`for` follows a relation, as in u_i^T u_j = 0 for i != j.", clause.span)
        return tuple(
            replace(each, clause=clause) if isinstance(each, syntax.Link) else each for each in nodes
        )

    def clause(self, word: Token, *conditions: Node) -> Node:
        return Clause(conditions, span=span_between(word, conditions[-1]))

    def words(self, *tokens: Token) -> tuple[Token, ...]:
        return tokens

    def new_name(self, token: Token, below: Clause | None) -> Node:
        """a_{i,j} is a_ij."""
        name = self.name(token)
        if not below:
            return name
        letters = [each.text for each in below.conditions if isinstance(each, syntax.Name)]
        if len("".join(letters)) != len(below.conditions):
            return self.subscripted(name, below)
        subscript = "".join(letters)
        spelling = f"{token}_{subscript}"
        return syntax.Name(f"{name.text}_{subscript}", span=span_between(name, below), spelling=spelling)

    def names(self, *parts: Any) -> tuple[Node, ...]:
        """In x_1, x_2, ..., x_N, the run starts at the last name that ends in 1."""
        names: list[Node] = []
        for before, part in zip((None, *parts), parts, strict=False):
            if isinstance(before, Token):
                first = [names.pop()]
                while names and not (isinstance(first[0], syntax.Name) and first[0].text.endswith("_1")):
                    first.insert(0, names.pop())
                names.append(syntax.Run(tuple(first), part, span=span_between(first[0], part)))
            elif isinstance(part, Node):
                names.append(part)
        for name in names:
            if isinstance(name, syntax.Subscripted):
                raise NotationError("the subscript of a new name is made of letters and digits.", name.span)
        return tuple(names)
