"""What is ≥ 0 by the way that it is written, and learning such facts."""

from contextlib import suppress
from functools import cache

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, semidefinite
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap
from pcatheory.derivations.proofs.algebra.patterns import Known
from pcatheory.derivations.proofs.algebra.ring import ONE, product, rational
from pcatheory.derivations.proofs.functions.factors import first_letters, left_inverse, positive_content
from pcatheory.derivations.proofs.positivity.simplex import nonnegative_combination
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import ShapeError


def larger_part(known: Knowledge, fact: Relation) -> Term:
    """The term that the fact says is ≥ 0, as it was written if it can be."""
    if known.expand(fact.right).terms:
        return fact.difference
    return op.Where(fact.condition, fact.left) if fact.condition else fact.left


def as_sum_of_lines(known: Knowledge, goal: Relation, lines: list[Inference]) -> Inference:
    """With any multiple of an equation, and for an inequality with positive multiples of others."""
    lines = [line for line in lines if gap(line).shape == goal.left.shape]
    parts = [(line, sign) for line in lines if line.statement.sign == "=" for sign in (1, -1)]
    parts += [(line, 1) for line in lines if line.statement.sign == goal.sign == ">="]
    vectors = [known.ring.times(known.value(line), sign).terms for line, sign in parts]
    amounts = nonnegative_combination(known.expand(goal.difference).terms, vectors, known.ring.budget)
    if amounts is None:
        raise UnprovedError
    used = [(parts[place][0], parts[place][1] * amount) for place, amount in amounts.items()]
    zeros = [known.as_multiple(line).times(c) for line, c in used if line.statement.sign == "="]
    if goal.sign == "=":
        return known.combine(goal, zeros)
    rest = [rational(c) * gap(line) for line, c in used if line.statement.sign == ">="]
    whole = op.total(rest or [op.Zero(*goal.left.shape)])
    known.combine(equal(goal.difference, whole), zeros)
    return equal_to(known, goal.difference, whole)


def evident(known: Knowledge, whole: Term) -> Inference | None:
    @cache
    def known_parts(term: Term) -> dict[Term, None]:
        if isinstance(term, op.Number | op.Identity | op.Root | op.Exp | op.Size):
            return {}
        if term.shape[0] == term.shape[1] and (known.find(semidefinite(term)) or _as_square(known, term)):
            return {term: None}
        arguments = term.arguments[:1] if isinstance(term, op.Power) else term.arguments
        return {part: None for argument in arguments for part in known_parts(argument)}

    with suppress(ShapeError):
        return known.by(rules.positivity, whole, *known_parts(whole))
    return None


def _as_square(known: Knowledge, term: Term) -> Inference | None:
    are_adjoint = known.are_adjoint
    match term:
        case op.Product(left, right) | op.Scale(left, right) if are_adjoint(left, right):
            return known.by(rules.square, left, saying=semidefinite(term))
        case op.Product(op.Product(left, middle), right) if are_adjoint(left, right) and evident(
            known, middle
        ):
            return known.by(rules.congruence, left, middle, saying=semidefinite(term))
        case op.Power(base, op.Number(value)) if value > 0 and value % 2 == 0 and are_adjoint(base, base):
            return known.by(rules.square, base ** (int(value) // 2), saying=semidefinite(term))
    return None


def equal_to(known: Knowledge, term: Term, other: Term) -> Inference:
    """That the term is ≥ 0, since it equals one that evidently is."""
    if not evident(known, other):
        raise UnprovedError
    return known.find(semidefinite(term)) or known.by(rules.rewriting, term, other)


def learn_sign(known: Knowledge, line: Inference) -> None:
    """If c L M Lᴴ ≥ 0, where c > 0 and L has a left inverse, then M ≥ 0 too."""
    ring = known.ring
    line = known.restated(line, known.substituted)
    for each in dict.fromkeys((line, known.restated(line, known.equations.rewritten))):
        value, s = known.value(each), gap(each)
        if not any(monomial != ONE for monomial in value.terms) or any(
            value == sign.value for sign in known.signs
        ):
            continue
        for variant, transpose, conjugate in ring.variants(value):
            known.signs.append(Known(variant, each, transpose, conjugate))
            known.sign_patterns.add(known.signs[-1])
        if value != known.expand(s.adjoint()):
            known.learn(known.by(rules.hermitian, s))
        for inner in _inner_parts(known, value):
            simple = known.simple(inner)
            if ring.bulk(simple) < ring.bulk(value):
                learn_sign(known, equal_to(known, known.term(simple), inner))


def _inner_parts(known: Knowledge, value: Polynomial) -> list[Term]:
    s = known.term(value)
    inverses = (left_inverse(known, letter) for letter in first_letters(known, value))
    found = [inverse * s * inverse.adjoint() for inverse in inverses if inverse]
    if len(known.ring.letters_in(value)) > 1 and (loops := positive_content(known, value)[0]):
        found.append(product([op.Inverse(known.term(known.ring.scalar(loop))) for loop in loops]) * s)
    return found
