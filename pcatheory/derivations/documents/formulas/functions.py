"""The functions that a document defines, written out where they are used. A few need no definition."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pcatheory.derivations.documents.facts import Context, Definition, Function, Hypothesis, Quality, Shape
from pcatheory.derivations.documents.formulas.qualities import filled
from pcatheory.derivations.documents.labels import (
    free_letters,
    is_number,
    label_of,
    names_in,
    stem_of,
    summed_letters,
    word_node,
)
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Call, Name, Node, Subscripted
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import Bracket, Unread, UnreadError

MOST_NODES = 2_000
# Each is a number L with a unit vector V at which the bound is attained.
_EXTREMES = {
    "λ_max": "A <= L I \n A V = L V",
    "λ_min": "A >= L I \n A V = L V",
    "σ_max": "L >= 0 \n A^H A <= L^2 I \n A^H A V = L^2 V",
    "σ_min": "L >= 0 \n A^H A >= L^2 I \n A^H A V = L^2 V",
}


def application(node: Node) -> tuple[str, tuple[Node, ...]] | None:
    """The name and the arguments, if it has the form of f(x, y), ⟨x, y⟩, ‖x‖, ‖x‖² or x · y."""
    match node:
        case syntax.Product([first, Bracket([second], spelling="·")]):
            return "·", (first, second)
        case syntax.Product([head, Bracket(items, spelling="(")]) if stem_of(head):
            return label_of(head), items
        case Call("inner" | "norm" as function, arguments):
            return function, arguments
        case Subscripted(Call("inner" | "norm" as function, arguments), below):
            return f"{function}_{','.join(map(written, below))}", arguments
        case syntax.Power(base, exponent) if is_number(exponent, 2) and (inner := application(base)):
            return (f"{inner[0]}²", inner[1]) if inner[0].startswith("norm") else None
    return None


def applied(function: Function, arguments: Sequence[Node], context: Context) -> Node:
    """Arguments that are left out are the parameters themselves."""
    if isinstance(function.body, Unread):
        raise UnreadError(f"{function.name}, whose definition on line {function.line} could not be read")
    if len(arguments) > len(function.parameters):
        raise UnreadError(f"{function.name} has fewer arguments where it is defined")
    images = {old: new for old, new in zip(function.parameters, arguments, strict=False) if old != new}
    # A plain 0 would not say which shape it has.
    images |= {
        old: syntax.Product((new, old), span=new.span) for old, new in images.items() if is_number(new, 0)
    }
    body = opened(function.body, names_in(*images), context)
    clauses = (each for each in syntax.parts(body) if isinstance(each, syntax.Clause))
    summed = {letter for clause in clauses for letter in summed_letters(clause)}
    if any(free_letters(each) & summed for each in images.values()):
        raise UnreadError(f"an argument of {function.name} has an index that its definition sums over")
    hidden = Name("", span=body.span)
    if any(
        names_in(old) & names_in(syntax.substituted(body, dict.fromkeys(images, hidden))) for old in images
    ):
        raise UnreadError(f"an argument of {function.name} that is no plain name")
    return _within_limit(syntax.substituted(body, images))


def opened(node: Node, names: frozenset[str], context: Context) -> Node:
    """With the definitions written out that depend on these names, so that the names can be replaced."""
    stem = stem_of(node)
    definition = context.last(Definition, stem.text) if stem and stem.text not in names else None
    if not definition or definition in context.witnesses or not names & context.behind([definition.name]):
        return syntax.mapped(node, lambda child: opened(child, names, context)) if names else node
    value = _within_limit(opened(definition.value, names, context))
    if not isinstance(node, Subscripted):
        return value
    letters = (Name(each, span=node.span) for each in definition.letters)
    images: dict[Node, Node] = dict(zip(letters, node.subscripts, strict=False))
    return syntax.substituted(value, images) if images else replace(node, base=value)


def with_parameter(stem: str, label: str, context: Context) -> Node | None:
    """If w_λ is defined in terms of λ, then w_μ is the same in terms of μ."""
    new = label.removeprefix(f"{stem}_")
    for definition in reversed(context.all(Definition)):
        old, span = definition.name.removeprefix(f"{stem}_"), definition.value.span
        is_parameter = old != definition.name and old in context.behind(names_in(definition.value))
        if is_parameter and old in "λαγδτ" and new in "λαγδτμν":
            value = opened(definition.value, frozenset([old]), context)
            return syntax.substituted(value, {Name(old, span=span): Name(new, span=span)})
    return None


def one_step_on(label: str, context: Context) -> Node | None:
    """If P_k is defined in terms of Φ_k, then P_{k+1} is the same in terms of Φ_{k+1}."""
    found = re.fullmatch(r"(.+)_\{(\w)\+1\}", label)
    if not found or context.knows(label) or not (old := context.last(Definition, f"{found[1]}_{found[2]}")):
        return None
    count, span = found[2], old.value.span
    later: dict[Node, Node] = {
        Name(count, span=span): syntax.Sum((Name(count, span=span), word_node("1", span)), span=span)
    }
    for name in (each for each in names_in(old.value) if each.endswith(f"_{count}")):
        new = f"{name[:-1]}{{{count}+1}}"
        if not (value := Name(new, span=span) if context.knows(new) else one_step_on(new, context)):
            return None
        later[Name(name, span=span)] = value
    return _within_limit(syntax.substituted(old.value, later)) if len(later) > 1 else None


def _within_limit(node: Node) -> Node:
    if any(count > MOST_NODES for count, _ in enumerate(syntax.parts(node))):
        raise UnreadError(
            f"with its functions written out, it is past the limit of {MOST_NODES:,} operations"
        )
    return node


def extreme(function: str, matrix: Node, context: Context) -> Node | None:
    """The largest or the least eigenvalue or singular value, as a name with the hypotheses that fix it."""
    if function not in _EXTREMES:
        return None
    span, line = matrix.span, matrix.span[1]
    value = Name(f"{function.replace('_', '')}({written(matrix)})", span=span)
    vector = Name(f"v({value.text})", span=span)
    if not context.is_tied(value.text):
        context.facts += [Shape(line, value.text, "scalar"), Quality(line, value.text, "real")]
        context.facts += [Shape(line, vector.text, "vector"), Quality(line, vector.text, "unit")]
        for chain in filled(_EXTREMES[function], line, A=matrix, L=value, V=vector):
            context.facts.append(fact := Hypothesis(line, chain))
            context.witnesses[fact] = names_in(value, vector)
    return value
