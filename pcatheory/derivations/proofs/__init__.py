"""The search for a proof. None of it is trusted: what it finds is a certificate, which the kernel checks.

`strategy` says which tactics are tried, and in what order. They are in `equalities`, `inequalities` and
`consequences`, and build on `algebra`, `functions` and `positivity`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pcatheory.derivations import limits
from pcatheory.derivations.claims import Claim, Relation, variables_of
from pcatheory.derivations.kernel.certificates import Inference, RejectedError, Theorem, given_for, verify
from pcatheory.derivations.kernel.givens import goal_of
from pcatheory.derivations.limits import Budget, OutOfReachError
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.proofs.strategy import Search
from pcatheory.derivations.terms.operations import Written
from pcatheory.derivations.terms.shapes import Index
from pcatheory.derivations.terms.trees import subterms

_MOST_LEMMAS = 12


def prove(claim: Claim, lemmas: Sequence[Theorem] = (), *, quick: bool = False) -> Theorem | None:
    """It may build on `lemmas`, which are steps above. Whether the hypotheses can be met is not asked."""
    for certificate in certificates(claim, lemmas, quick=quick):
        with suppress(RejectedError, OutOfReachError):
            return verify(claim, certificate, lemmas)
    return None


def is_identity(equation: Relation) -> bool:
    return prove(Claim(equation, (), 0, "", (), ())) is not None


def certificates(claim: Claim, lemmas: Sequence[Theorem] = (), *, quick: bool = False) -> Iterator[Inference]:
    """By matrix algebra, and if every size in the step is a number, also entry by entry."""
    goal = goal_of(claim.relation)
    hypotheses = tuple(claim.bearing) if claim.relation.variables else claim.hypotheses
    given = given_for(replace(claim, hypotheses=hypotheses), ())
    variables = variables_of([claim.relation, *hypotheses])
    useful = [each for each in lemmas if each.claim.relation.variables <= variables][-_MOST_LEMMAS:]
    above = [each for each in given_for(claim, useful) if each.reason == "proved"]
    methods = [False]
    if any(
        isinstance(size, int) and size > 1
        for term in subterms(goal.difference, *(each.difference for each in hypotheses))
        for size in (*term.shape, *(index.size for index in term.fields(Index)))
    ):
        is_written = any(isinstance(term, Written) for term in subterms(goal.difference))
        methods = [True, False] if is_written else [False, True]
    for by_entries in methods:
        with suppress(OutOfReachError):
            search = Search(Ring(Budget(limits.PROOF_WORK)), goal, given, above, by_entries=by_entries)
            if line := search.run(quick=quick):
                yield line
