"""The small edits that may mend a false step: a transpose, a sign, a factor or an order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise
from typing import cast

from pcatheory.derivations.claims import Claim
from pcatheory.derivations.instances.evidence import Evidence
from pcatheory.derivations.needs import is_proved
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.formulas.writing import written

_MOST_EDITS, _MOST_TESTED, _MOST_NODES = 250, 12, 200
CERTAIN_SLIPS = ("another sign", "another factor")
_Edit = tuple[str, Node]


def mending(
    chain: syntax.Chain, reread: Callable[[syntax.Chain], Claim], refuted: Evidence | None
) -> tuple[str, str] | None:
    """What is changed, and the edited step, which is proved. `refuted` has a counterexample to the step."""
    tested = 0
    for kind, edited in islice(_edits(chain, refuted.claim if refuted else None), _MOST_EDITS):
        try:
            claim = reread(cast(syntax.Chain, edited))
        except NotationError:
            continue
        if refuted and refuted.also_refutes(claim.relation):
            continue
        tested += 1
        if is_proved(claim):
            return kind, written(edited)
        if tested == _MOST_TESTED:
            break
    return None


def _edits(chain: syntax.Chain, claim: Claim | None) -> Iterator[_Edit]:
    """Those of the right side come first, since the left is the line before."""
    [link], parts = chain.links, list(syntax.parts(chain))
    if len(parts) > _MOST_NODES:
        return
    # Almost any inequality can be made true by a factor, or by the sign of a whole side.
    is_equation = link.relation == "="
    if not is_equation:
        turned = replace(link, relation=">=" if "<" in link.relation else "<=")
        yield "the other direction", replace(chain, links=(turned,))
    has_adjoint = any(isinstance(each, syntax.Transpose) and each.conjugate for each in parts)
    transposes = partial(_transposes, claim.relation.difference.is_complex if claim else has_adjoint)
    factors = partial(_factors, _scalars(chain, claim) if claim and is_equation else [])
    for side in (link.right, chain.start):
        seen = {chain.start, link.right}
        for local in (_signs, _orders, transposes, factors):
            for kind, new in _anywhere(side, local, is_term=is_equation):
                if new not in seen:
                    seen.add(new)
                    yield (
                        kind,
                        _with(chain, link, _with(link, side, new))
                        if side is link.right
                        else _with(chain, side, new),
                    )


def _with(parent: Node, child: Node, new: Node) -> Node:
    return syntax.mapped(parent, lambda each: new if each is child else each)


def _anywhere(
    node: Node, local: Callable[[Node, bool], Iterator[_Edit]], *, is_term: bool
) -> Iterator[_Edit]:
    """A node `is_term` if it is a whole side, or a term of a sum."""
    yield from local(node, is_term)
    has_terms = isinstance(node, syntax.Sum) or (is_term and isinstance(node, syntax.Negative))
    for child in _operands(node):
        for kind, new in _anywhere(child, local, is_term=has_terms):
            if not (isinstance(node, syntax.Transpose) and isinstance(new, syntax.Transpose)):
                yield kind, _with(node, child, new)


def _operands(node: Node) -> Sequence[Node]:
    match node:
        case syntax.Subscripted(syntax.Name()) | syntax.Call("eye" | "ones") | syntax.Run():
            return ()
        case (
            syntax.Subscripted(inside)
            | syntax.Power(inside)
            | syntax.Summation(_, _, inside)
            | syntax.Call("grad", [inside, _])
        ):
            return (inside,)
    return list(syntax.children(node))


def _transposes(is_complex: bool, node: Node, _: bool) -> Iterator[_Edit]:
    if isinstance(node, syntax.Transpose):
        yield "one transpose less", node.operand
        if is_complex:
            yield "the other kind of transpose", replace(node, conjugate=not node.conjugate)
    elif isinstance(node, syntax.Name | syntax.Subscripted | syntax.Sum | syntax.Product):
        yield "one more transpose", syntax.Transpose(node, is_complex, span=node.span)
    for place, pair in enumerate(pairwise(node.factors) if isinstance(node, syntax.Product) else ()):
        moved: tuple[Node, Node]
        match pair:
            case syntax.Transpose(first) as mark, second:
                moved = (first, replace(mark, operand=second))
            case first, syntax.Transpose(second) as mark:
                moved = (replace(mark, operand=first), second)
            case _:
                continue
        yield "a transpose moved", _spliced(node, place, moved)


def _spliced(product: Node, place: int, pair: tuple[Node, Node]) -> Node:
    factors = list(syntax.children(product))
    return syntax.Product((*factors[:place], *pair, *factors[place + 2 :]), span=product.span)


def _signs(node: Node, is_term: bool) -> Iterator[_Edit]:
    if is_term:
        yield "another sign", _negated(node)
    if isinstance(node, syntax.Power):
        is_inverse = written(node.exponent) == "-1"
        yield (
            "one inverse less" if is_inverse else "another sign",
            node.base if is_inverse else replace(node, exponent=_negated(node.exponent)),
        )
    elif isinstance(node, syntax.Name) and not is_term:
        yield "one more inverse", syntax.Power(node, _negated(_number(1, node)), span=node.span)


def _orders(node: Node, _: bool) -> Iterator[_Edit]:
    factors = node.factors if isinstance(node, syntax.Product) else ()
    for place in range(len(factors) - 1):
        if not any(isinstance(each, syntax.Divisor | syntax.Number) for each in factors[place : place + 2]):
            yield "another order", _spliced(node, place, (factors[place + 1], factors[place]))
    if len(factors) > 2 and not any(isinstance(each, syntax.Divisor) for each in factors):
        yield "another order", syntax.Product(factors[::-1], span=node.span)


def _factors(scalars: Sequence[Node], node: Node, is_term: bool) -> Iterator[_Edit]:
    factors = node.factors if isinstance(node, syntax.Product) else (node,)
    for place, factor in enumerate(factors if len(factors) > 1 else ()):
        is_scalar = all(each in scalars or not isinstance(each, syntax.Name) for each in syntax.parts(factor))
        rest = (*factors[:place], *factors[place + 1 :])
        if is_scalar and not isinstance(rest[0], syntax.Divisor):
            yield "another factor", syntax.Product(rest, span=node.span) if len(rest) > 1 else rest[0]
    if isinstance(node, syntax.Power) and node.base in scalars:
        yield "another factor", node.base
    for scalar in scalars if is_term and not isinstance(node, syntax.Negative) else ():
        yield "another factor", _times(scalar, factors)
        yield (
            "another factor",
            syntax.Product((*factors, syntax.Divisor(scalar, span=node.span)), span=node.span),
        )


def _times(scalar: Node, factors: Sequence[Node]) -> Node:
    first, *rest = factors
    if isinstance(first, syntax.Number) and isinstance(scalar, syntax.Number):
        start: list[Node] = [syntax.Number(scalar.value * first.value, span=first.span)]
    else:
        start = [scalar] if written(first) == "1" else [scalar, first]
    return syntax.Product((*start, *rest), span=first.span) if rest or len(start) > 1 else start[0]


def _scalars(chain: syntax.Chain, claim: Claim) -> list[Node]:
    """2, and the sizes and scalars of the step."""
    names = [
        *claim.dimensions,
        *sorted(each.name for each in claim.relation.variables if each.shape == (1, 1) and not each.ranges),
    ]
    return [
        _number(2, chain),
        *(syntax.Name(each, span=chain.span, spelling=each) for each in names if " " not in each),
    ]


def _number(value: int, place: Node) -> Node:
    return syntax.Number(Fraction(value), span=place.span)


def _negated(node: Node) -> Node:
    return node.operand if isinstance(node, syntax.Negative) else syntax.Negative(node, span=node.span)
