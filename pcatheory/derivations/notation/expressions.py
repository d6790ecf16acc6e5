"""From a syntax tree to a term: names are looked up, and shapes are checked."""

import re
from collections.abc import Sequence

from pcatheory.derivations.constructions.measures import within_limits
from pcatheory.derivations.notation import functions, lists, subscripts, sums
from pcatheory.derivations.notation.reader import Reader, on_names
from pcatheory.derivations.terms.operations import Term, number, total
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, shape_text
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError


def meaning(read: Reader, node: syntax.Node) -> Term:
    match node:
        case syntax.Number():
            return _number(read, node)
        case syntax.Name():
            return subscripts.named(read, node)
        case syntax.Subscripted(syntax.Call("norm" | "inner") as call):
            return functions.under_form(read, call, node)
        case syntax.Subscripted():
            return subscripts.subscripted(read, node)
        case syntax.Negative(operand):
            return -read(operand)
        case syntax.Sum(terms):
            return total(read.alike(terms, "added to"))
        case syntax.Summation():
            return sums.summation(read, node)
        case syntax.Divisor():
            return _divisor(read, node)
        case syntax.Product():
            return _product(read, node)
        case syntax.Transpose():
            return _transpose(read, node)
        case syntax.Power():
            return functions.power(read, node)
        case syntax.Call():
            return functions.call(read, node)
        case syntax.Matrix():
            return lists.matrix(read, node)
        case syntax.Run():
            return lists.run(read, node).matrix()
    raise NotationError("a condition or a range belongs below a sum, or after `for`.", node.span)


def _number(read: Reader, node: syntax.Number) -> Term:
    name = re.search(r"[eE]\d*", read.quote(node))
    if name and name[0] in read.scope:
        message = (
            f"this could be one number, or a product with {name[0]}. Add a space, or write a power of 10."
        )
        raise NotationError(message, node.span)
    return number(node.value)


def _divisor(read: Reader, node: syntax.Divisor) -> Term:
    advice = " Multiply by an inverse, or put the whole divisor in brackets."
    divisor = read.scalar(node.operand, "a divisor", advice)
    read.need(f"1/{read.quote(node.operand)}", unless_positive=divisor)
    return divisor**-1


def _product(read: Reader, node: syntax.Product) -> Term:
    """From the left. A row that does not fit may yet start a scalar, as in A xᵀy, so it waits."""
    waiting: list[tuple[Term, syntax.Node]] = []
    for place, term in enumerate(read.each(node.factors, _size_of_neighbor)):
        factor = node.factors[place]
        if place and node.factors[place - 1].spelling == "/ b c" and term.shape == SCALAR:
            read.note("a divisor is one factor: a/b c is (a/b) c")
        while waiting and _fit(waiting[-1][0], term):
            left, factor = waiting.pop()
            term = within_limits(left * term)
        waiting.append((term, factor))
    if len(waiting) > 1:
        (left, _), (right, factor) = waiting[:2]
        shapes = f"{shape_text(left.shape)} cannot be multiplied by {shape_text(right.shape)}."
        if left.shape == right.shape and left.shape[1] == 1:
            shapes += " A dot product is written x^T y."
        raise NotationError(shapes + on_names(left.shape[1], right.shape[0]), factor.span)
    return waiting[0][0]


def _fit(left: Term, right: Term) -> bool:
    return SCALAR in (left.shape, right.shape) or left.shape[1] == right.shape[0]


def _size_of_neighbor(terms: Sequence[Term | None], place: int, is_row: bool) -> Dimension | None:
    """In A e₁ the factor before says it, and in e₁ᵀ A the factor after."""
    beside = place + 1 if is_row else place - 1
    neighbor = terms[beside] if 0 <= beside < len(terms) else None
    size = neighbor.shape[0 if is_row else 1] if neighbor else 1
    return None if size == 1 else size


def _transpose(read: Reader, node: syntax.Transpose) -> Term:
    term = read(node.operand)
    if term.is_complex and node.spelling == "'":
        raise NotationError("on a complex matrix, ' could mean ^T or ^H. Write one of them.", node.span)
    return term.adjoint() if node.conjugate else term.transpose()
