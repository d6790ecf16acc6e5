"""From a syntax tree back to our notation, with no more brackets than it needs."""

from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node

_SUM, _PRODUCT, _POWER, _ATOM = range(4)


def written(node: Node) -> str:
    """The text that parses to this tree.

    >>> from pcatheory.reading.formulas import parse_expression
    >>> written(parse_expression("((A)·B)ᵀ − (x/2)"))
    '(A B)^T - x / 2'
    """
    match node:
        case syntax.Chain(start, links):
            clause = [each for each in [links[-1].clause] if each]
            return " ".join(map(written, (start, *links, *clause)))
        case syntax.Link(relation, right):
            return f"{relation} {written(right)}"
        case syntax.Clause(conditions):
            return f"for {_listed(conditions)}"
        case syntax.Range(letter, start, stop):
            return f"{letter.text} = {written(start)}..{written(stop)}"
        case syntax.Slice(ends):
            return ":".join(map(written, ends)) or ":"
        case syntax.Run(first, last):
            return f"{_listed(first)}, ..., {written(last)}"
        case syntax.Assumption(left, link):
            return f"assume {written(syntax.Chain(left, (link,), span=node.span))}"
        case syntax.Definition(name, value, clause):
            return " ".join(["let", name.text, "=", *map(written, filter(None, (value, clause)))])
        case syntax.Declaration(names, kind, arguments, is_complex, is_random, clause):
            words = [
                "let",
                f"{_listed(names)}:",
                "complex" if is_complex else "",
                "random" if is_random else "",
            ]
            words += [f"{kind.text}({_listed(arguments)})" if arguments else kind.text]
            return " ".join(filter(None, [*words, written(clause) if clause else ""]))
    return _expression(node)[0]


def _listed(nodes: tuple[Node, ...], comma: str = ", ") -> str:
    return comma.join(map(written, nodes))


def _at_least(level: int, node: Node) -> str:
    text, own = _expression(node)
    return text if own >= level else f"({text})"


def _script(text: str) -> str:
    return text if text.isalnum() else f"{{{text.replace(' ', '') if len(text) < 10 else text}}}"


def _expression(node: Node) -> tuple[str, int]:
    match node:
        case syntax.Name(text) | syntax.Packed(text):
            return text, _ATOM
        case syntax.Number(value):
            return str(value), _ATOM if value.denominator == 1 else _PRODUCT
        case syntax.Sum((first, *terms)):
            rest = (
                written(each).replace("-", "- ", 1)
                if isinstance(each, syntax.Negative)
                else f"+ {_at_least(_PRODUCT, each)}"
                for each in terms
            )
            return " ".join([written(first), *rest]), _SUM
        case syntax.Negative(operand):
            return f"-{_at_least(_PRODUCT, operand)}", _SUM
        case syntax.Product(factors):
            return " ".join(_factor(each, is_last=each is factors[-1]) for each in factors), _PRODUCT
        case syntax.Transpose(operand, conjugate):
            return f"{_at_least(_ATOM, operand)}^{'H' if conjugate else 'T'}", _POWER
        case syntax.Power(base, exponent):
            text = written(exponent)
            above = text if text.removeprefix("-").isdigit() else f"({text.replace(' / ', '/')})"
            return f"{_at_least(_ATOM, base)}^{above}", _POWER
        case syntax.Subscripted(base, below):
            is_twice = isinstance(base, syntax.Subscripted) or (
                isinstance(base, syntax.Name) and base.spelling == "(x)"
            )
            stem = f"({written(base)})" if is_twice else _at_least(_ATOM, base)
            return f"{stem}_{_script(_listed(below, ','))}", _ATOM
        case syntax.Summation(clause, upper, body):
            above = f"^{_script(written(upper))}" if upper else ""
            return (
                f"sum_{_script(_listed(clause.conditions, ','))}{above} {_at_least(_PRODUCT, body)}",
                _PRODUCT,
            )
        case syntax.Call("norm", (inside,)):
            return f"‖{written(inside)}‖", _ATOM
        case syntax.Call("inner", arguments):
            return f"⟨{_listed(arguments)}⟩", _ATOM
        case syntax.Call(function, arguments):
            return (
                f"E[{_listed(arguments)}]" if function == "E" else f"{function}({_listed(arguments)})",
                _ATOM,
            )
        case syntax.Matrix(rows):
            lists = (f"[{_listed(row)}]" if node.spelling == "rows" else _listed(row) for row in rows)
            return f"[{', '.join(lists)}]", _ATOM
    return "…", _ATOM


def _factor(node: Node, *, is_last: bool) -> str:
    if isinstance(node, syntax.Divisor):
        return f"/ {_at_least(_POWER, node.operand)}"
    return _at_least(_PRODUCT if is_last and isinstance(node, syntax.Summation) else _POWER, node)
