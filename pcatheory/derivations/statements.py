"""From a derivation's text to one claim for each step."""

from collections.abc import Iterator
from typing import cast

from pcatheory._support.errors import PCAError
from pcatheory.derivations import limits
from pcatheory.derivations.claims import Claim, Relation, Sign
from pcatheory.derivations.kinds import declare
from pcatheory.derivations.scope import Scope
from pcatheory.derivations.semantics import Reader, alike
from pcatheory.derivations.terms.shapes import (
    SCALAR,
    shape_text,
)
from pcatheory.reading.formulas import parse_derivation, syntax
from pcatheory.reading.formulas.source import NotationError, Source


def read_claims(text: str) -> list[Claim]:
    """In the order of the text. Each has the hypotheses that stand above it."""
    scope, claims, hypotheses = Scope(Source(text)), list[Claim](), list[Relation]()
    with scope.source.pointing():
        for statement in parse_derivation(text):
            read = Reader(scope)
            match statement:
                case syntax.Declaration():
                    hypotheses += declare(statement, read)
                case syntax.Definition():
                    scope.add(statement.name, read.whole(statement.value), read.remarks)
                case syntax.Assumption():
                    hypotheses.append(_relation(statement.left, statement.link, read))
                case syntax.Chain():
                    claims += _steps(statement, tuple(hypotheses), scope)
            if len(hypotheses) > limits.MOST_HYPOTHESES:
                message = (
                    f"the limit is {limits.MOST_HYPOTHESES} hypotheses, with those that kinds stand for."
                )
                raise NotationError(message, statement.span)
            if len(claims) > limits.MOST_STEPS:
                message = f"the limit is {limits.MOST_STEPS} steps. Split the derivation."
                raise NotationError(message, statement.span)
    if not claims:
        raise PCAError("there is no step to check. A step is a line such as (A B)^T = B^T A^T.")
    return claims


def _steps(chain: syntax.Chain, hypotheses: tuple[Relation, ...], scope: Scope) -> Iterator[Claim]:
    left, source = chain.start, scope.source
    for link in chain.links[: limits.MOST_STEPS + 1]:
        if link.relation not in ("=", "<=", ">="):
            raise NotationError("a step is =, <= or >=. The others are for `assume`.", link.span, advise=True)
        read = Reader(scope)
        relation = _relation(left, link, read)
        text = f"{source.quote(left.span)} {source.quote(link.span)}"
        needs, notes = tuple(read.remarks.needs), tuple(read.remarks.notes)
        yield Claim(relation, hypotheses, source.line(link.span), text, needs, notes)
        left = link.right


def _relation(start: syntax.Node, link: syntax.Link, read: Reader) -> Relation:
    left, right = alike([read.whole(start), read.whole(link.right)], (start, link.right), "compared with")
    if link.relation not in ("=", "!=") and left.shape != SCALAR:
        message = (
            f"an inequality compares scalars, and these are {shape_text(left.shape)}. "
            "To compare forms A and B, declare a vector x and write x^T A x <= x^T B x."
        )
        raise NotationError(message, link.span)
    return Relation(left, cast(Sign, link.relation), right, read.scope.source.line(link.span))
