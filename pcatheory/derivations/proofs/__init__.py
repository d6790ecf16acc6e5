"""The search for a proof. None of it is trusted: what it finds is a certificate, which the kernel checks.

`strategy` says which tactics are tried, and in what order. They are in `equalities`, `inequalities` and
`consequences`, and build on `algebra`, `functions` and `positivity`. `prover` wires them together.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pcatheory.derivations import limits
from pcatheory.derivations.claims import Claim, Relation
from pcatheory.derivations.kernel.certificates import Inference, RejectedError, Theorem, given_for, verify
from pcatheory.derivations.kernel.givens import goal_of
from pcatheory.derivations.limits import Budget, OutOfReachError
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.proofs.strategy import Search
from pcatheory.derivations.terms.operations import Term, Variable, Written
from pcatheory.derivations.terms.shapes import Index, Place
from pcatheory.derivations.terms.trees import subterms

_MOST_LEMMAS = 12


def prove(
    claim: Claim, lemmas: Sequence[Theorem] = (), *, quick: bool = False, work: int | None = None
) -> Theorem | None:
    """It may build on `lemmas`, which are steps above. Whether the hypotheses can be met is not asked."""
    for certificate in certificates(claim, lemmas, quick=quick, work=work):
        with suppress(RejectedError, OutOfReachError):
            return verify(claim, certificate, lemmas)
    return None


def is_identity(equation: Relation) -> bool:
    return prove(Claim(equation, (), 0, "", (), ())) is not None


def certificates(
    claim: Claim, lemmas: Sequence[Theorem] = (), *, quick: bool = False, work: int | None = None
) -> Iterator[Inference]:
    """By matrix algebra, and where sizes are numbers, also entry by entry."""
    hypotheses = tuple(claim.bearing) if claim.relation.variables else claim.hypotheses
    text = [each.difference for each in (claim.relation, *hypotheses)]
    given = given_for(replace(claim, hypotheses=hypotheses), ())
    names = frozenset().union(*map(_names, text))
    useful = [each for each in lemmas if _names(each.claim.relation.difference) <= names][-_MOST_LEMMAS:]
    above = [each for each in given_for(claim, useful) if each.reason == "proved"]
    for by_entries in _methods(text):
        for cited in (above, []):
            ring = Ring(Budget(work or limits.PROOF_WORK))
            search = Search(ring, goal_of(claim.relation), given, cited, by_entries=by_entries)
            if line := search.run(quick=quick):
                yield line
            if line or quick or not search.intake.has_lemmas:  # or else they may have crowded out a proof
                break


def _names(term: Term) -> set[Variable | Place]:
    return {*term.variables, *(place for place in term.places if not place.always_exists)}


def _methods(text: list[Term]) -> list[bool]:
    """Whether each try is by entries. That goes first if the step has a matrix that is written out."""
    terms = subterms(*text)
    sizes = [size for term in terms for size in term.shape]
    sizes += [index.size for term in terms for index in term.fields(Index)]
    if not any(isinstance(size, int) and size > 1 for size in sizes):
        return [False]
    return [True, False] if any(isinstance(term, Written) for term in subterms(text[0])) else [False, True]
