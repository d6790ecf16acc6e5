"""Inverses."""

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, unit
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import gap
from pcatheory.derivations.proofs.functions.constants import is_written_out
from pcatheory.derivations.proofs.functions.factors import similar
from pcatheory.derivations.proofs.functions.invertibility import (
    by_adjugate,
    learn_invertible,
    product_of_inverses,
    transported,
)
from pcatheory.derivations.terms.operations import Determinant, Inverse, Term, number


def inverse(known: Knowledge, value: Polynomial) -> Inference | None:
    a = known.term(value)
    if not value.terms:  # the hypotheses leave the step no point at which it exists
        return None
    known.prove(invertible(a))
    if is_written_out(known, a):
        _learn_determinant(known, a)
        return known.by(rules.inverse, a, by_adjugate(known, a))
    candidate = product_of_inverses(known, value)
    if known.expand(candidate) != known.expand(Inverse(a)):
        return known.by(rules.inverse, a, candidate)
    learn_invertible(known, a, rewrite=False)
    for outer, undo, inner in similar(known, value):
        if outer.shape == a.shape:
            transported(known, a, outer * known.term(inner) * undo)
            known.learn(known.by(rules.factor, outer, known.term(inner), undo))
            return known.by(rules.inverse, a, outer * Inverse(known.term(inner)) * undo)
    return None


def _learn_determinant(known: Knowledge, a: Term) -> None:
    """It is not 0, since det(A) det(A⁻¹) = det I = 1."""
    whole, d, other = a * Inverse(a), Determinant(a), Determinant(Inverse(a))
    split = known.by(rules.determinant_of_product, a, Inverse(a))
    same = known.replace(Determinant(whole), (whole, unit(a)))
    one = known.by(rules.determinant_of_scalar, number(1), a.shape[0])
    known.derive(equal(d * other, number(1)), gap(same) + gap(one) - gap(split), same, one, split)
    known.by(rules.invertibility, d, other)
    learn_invertible(known, d)
