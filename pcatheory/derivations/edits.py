"""The small edits that may mend a false step: a transpose, a sign, a factor or an order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

from pcatheory.derivations.claims import Claim
from pcatheory.derivations.instances.evidence import Evidence
from pcatheory.derivations.proofs import prove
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
            claim = reread(edited)
        except NotationError:
            continue
        if refuted and refuted.also_refutes(claim.relation):
            continue
        tested += 1
        if Evidence.survives(claim) and prove(claim, quick=True):
            return kind, written(edited)
        if tested == _MOST_TESTED:
            break
    return None


def _edits(chain: syntax.Chain, claim: Claim | None) -> Iterator[tuple[str, syntax.Chain]]:
    """Those of the right side first, since the left is the line before. None makes the sides the same text."""
    [link], left = chain.links, chain.start
    if sum(1 for _ in syntax.parts(chain)) > _MOST_NODES:
        return
    if link.relation != "=":
        yield (
            "the other direction",
            replace(chain, links=(replace(link, relation=">=" if "<" in link.relation else "<="),)),
        )
    # Almost any inequality can be made true by a factor, or by the sign of a whole side.
    is_equation = link.relation == "="
    scalars = _scalars(chain, claim) if claim and is_equation else []
    has_adjoint = any(isinstance(each, syntax.Transpose) and each.conjugate for each in syntax.parts(chain))
    is_complex = claim.relation.difference.is_complex if claim else has_adjoint
    for is_right in (True, False):
        side, seen = link.right if is_right else left, {left, link.right}
        for local in (
            _signs,
            _orders,
            partial(_transposes, is_complex),
            lambda node, is_term: _factors(node, is_term, scalars),
        ):
            for kind, node in _anywhere(side, local, is_term=is_equation):
                if node not in seen:
                    seen.add(node)
                    yield (
                        kind,
                        replace(chain, links=(replace(link, right=node),))
                        if is_right
                        else replace(chain, start=node),
                    )


def _anywhere(
    node: Node, local: Callable[[Node, bool], Iterator[_Edit]], *, is_term: bool
) -> Iterator[_Edit]:
    yield from local(node, is_term)
    for child in _operands(node):
        for kind, new in _anywhere(
            child,
            local,
            is_term=isinstance(node, syntax.Sum) or (is_term and isinstance(node, syntax.Negative)),
        ):
            yield kind, syntax.mapped(node, lambda each: new if each is child else each)  # noqa: B023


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
    if isinstance(node, syntax.Product) and sum(isinstance(each, syntax.Transpose) for each in node.factors):
        for place in range(len(node.factors) - 1):  # as in u^T v for u v^T
            pair = node.factors[place : place + 2]
            marks = [each for each in pair if isinstance(each, syntax.Transpose)]
            if len(marks) == 1:
                moved = (
                    each.operand if each is marks[0] else replace(marks[0], operand=each) for each in pair
                )  # type: ignore[attr-defined]
                yield (
                    "a transpose moved",
                    replace(node, factors=(*node.factors[:place], *moved, *node.factors[place + 2 :])),
                )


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
            swapped = (*factors[:place], factors[place + 1], factors[place], *factors[place + 2 :])
            yield "another order", syntax.Product(swapped, span=node.span)
    if len(factors) > 2 and not any(isinstance(each, syntax.Divisor) for each in factors):
        yield "another order", syntax.Product(factors[::-1], span=node.span)


def _factors(node: Node, is_term: bool, scalars: Sequence[Node]) -> Iterator[_Edit]:
    factors = node.factors if isinstance(node, syntax.Product) else (node,)
    for place, factor in enumerate(factors if len(factors) > 1 else ()):
        is_scalar = all(each in scalars or not isinstance(each, syntax.Name) for each in syntax.parts(factor))
        rest = (*factors[:place], *factors[place + 1 :])
        if is_scalar and not isinstance(rest[0], syntax.Divisor):
            yield "another factor", syntax.Product(rest, span=node.span) if len(rest) > 1 else rest[0]
    if isinstance(node, syntax.Power) and node.base in scalars:
        yield "another factor", node.base
    for scalar in scalars if is_term and not isinstance(node, syntax.Negative) else ():
        yield (
            "another factor",
            scalar if written(node) == "1" else syntax.Product((scalar, *factors), span=node.span),
        )
        yield (
            "another factor",
            syntax.Product((*factors, syntax.Divisor(scalar, span=node.span)), span=node.span),
        )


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
