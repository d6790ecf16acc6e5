"""A step is often easier to prove with its definitions not written out, and so for any value of those names.

This module is trusted: what holds for every value of a name holds for the value that its definition gives it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from pcatheory.derivations.claims import Claim, Relation
from pcatheory.derivations.kernel.certificates import Theorem
from pcatheory.derivations.proofs import prove
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.derivations.terms.trees import replaced, subterms

# The names are put after all that were declared.
_PLACE = 10**12


def quick_proof(claim: Claim, lemmas: Sequence[Theorem] = (), work: int | None = None) -> Theorem | None:
    """By the cheap tactics, of the claim or of one that is more general."""
    return next(
        filter(None, (prove(each, lemmas, quick=True, work=work) for each in versions_of(claim))), None
    )


def versions_of(claim: Claim) -> Iterator[Claim]:
    """A matrix of numbers among variables is costly, so at first it is a name. In the end all are names."""
    parts = set(subterms(*(each.difference for each in (claim.relation, *claim.bearing))))
    terms = {term: name for name, term in claim.definitions if term in parts and _can_be_named(term)}
    constants = {term: name for term, name in terms.items() if not term.dimensions and not term.variables}
    constants = {term: name for term, name in constants.items() if term.shape != SCALAR and claim.variables}
    if constants:
        yield _with_names(claim, tuple(constants.items()))
    yield claim
    if terms != constants:
        yield _with_names(claim, tuple(terms.items()))


def _holds(left: Term, right: Term) -> bool:
    return prove(Claim(Relation(left, "=", right), (), 0, "", (), ()), quick=True) is not None


def _can_be_named(term: Term) -> bool:
    """A family or a random value is more than one value, and an exponent must stay an integer."""
    return bool(term.arguments) and not term.indices and not op.is_integer(term)


def _with_names(claim: Claim, terms: tuple[tuple[Term, str], ...]) -> Claim:
    facts = tuple(fact for term, name in terms for fact in _named(term, name)[1])
    hypotheses = tuple(_general(each, terms) for each in claim.hypotheses)
    return replace(claim, relation=_general(claim.relation, terms), hypotheses=hypotheses + facts)


@lru_cache(maxsize=1024)  # a proof may cite a step above only if it has the very same hypotheses
def _general(relation: Relation, terms: tuple[tuple[Term, str], ...]) -> Relation:
    names = {term: _named(term, name)[0] for term, name in terms}
    return replace(relation, left=replaced(relation.left, names), right=replaced(relation.right, names))


@lru_cache(maxsize=256)
def _named(term: Term, name: str) -> tuple[Term, list[Relation]]:
    """A name for it. That is symmetric, or is its own inverse, if the term is proved to be."""
    rows, columns = term.shape
    is_square = rows == columns != 1
    kind: op.Kind = "symmetric" if is_square and _holds(term.adjoint(), term) else "matrix"
    symbol = op.Symbol(op.Variable(name, kind, term.shape, term.is_complex, _PLACE))
    is_involution = is_square and not term.variables and _holds(term * term, op.Identity(rows))
    return symbol, [Relation(symbol * symbol, "=", op.Identity(rows))] if is_involution else []
