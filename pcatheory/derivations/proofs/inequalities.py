"""Proving an inequality: its difference, perhaps times something positive, is a sum of squares."""

from collections.abc import Iterator
from contextlib import suppress

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, is_real, semidefinite
from pcatheory.derivations.kernel.monomials import Monomial
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap
from pcatheory.derivations.proofs.algebra.patterns import rotations
from pcatheory.derivations.proofs.denominators import clearings
from pcatheory.derivations.proofs.equalities import by_search
from pcatheory.derivations.proofs.positivity.cone import Cone
from pcatheory.derivations.proofs.positivity.evident import equal_to, evident
from pcatheory.derivations.proofs.positivity.squares import Readings
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import delta
from pcatheory.derivations.terms.operations import Inverse, Term, number
from pcatheory.derivations.terms.shapes import SCALAR

_MOST_SQUARINGS, _ROUND_OF_ALL_BINOMIALS = 3, 6


def by_squares(known: Knowledge, goal: Term, rounds: int) -> Inference:
    """Each round tries more squares than the one before."""
    if line := evident(known, goal):
        return line
    if line := _by_factors(known, goal):
        return line
    raw, multiples = known.substituted(known.expand(goal))
    value = known.equations.rewritten(raw)[0]
    learn_signs_of_letters(known, value)
    cone, term = Cone(known, goal.shape), known.term(raw) if multiples else goal
    cone.read([*known.equations.cancelled(raw).terms, *value.terms])
    for round_ in range(rounds):
        if round_ == 1:
            cone.complete_squares(value)
            if goal.shape == SCALAR:
                cone.add_norms(value)
                cone.add_unit_vectors(value)
        elif round_ % 2:
            cone.widen()
        elif round_:
            cone.add_binomials(closed=round_ < _ROUND_OF_ALL_BINOMIALS)
        if line := cone.prove(term):
            known.combine(equal(goal, term), multiples)
            return known.find(semidefinite(goal)) or known.by(rules.rewriting, goal, term)
    raise UnprovedError


def _by_factors(known: Knowledge, goal: Term) -> Inference | None:
    """A sum of products is ≥ 0 if each factor is, wherever the sum's condition holds."""

    def evidently(term: Term, condition: Term | None) -> Term:
        match term:
            case op.Add(terms) if term is goal and not any(isinstance(each, op.Scale) for each in terms):
                return op.total([evidently(each, None) for each in terms])
            case op.Summation(index, body) if not condition:
                return op.Summation(index, evidently(body, None))
            case op.Where(more, body):
                return evidently(body, condition * more if condition else more)
            case op.Scale(scalar, matrix) if scalar.variables and matrix.variables:
                return evidently(scalar, condition) * evidently(matrix, condition)
        for factor in (term, condition * term) if condition else (term,):
            if factor is not goal and known.holds(semidefinite(factor)):
                return condition * condition * term if condition and factor is term else factor
        raise UnprovedError

    with suppress(UnprovedError):
        return equal_to(known, goal, evidently(goal, None))
    return None


def learn_signs_of_letters(known: Knowledge, value: Polynomial) -> None:
    """A function of what is ≥ 0 often is too."""
    for term in map(known.ring.letter_term, known.ring.letters_in(value)):
        if term in known.signed:
            continue
        known.signed.add(term)
        match term:
            case Inverse(inner) | op.Determinant(inner) | op.Power(inner) if known.holds(semidefinite(inner)):
                known.learn(known.by(rules.positivity, term, inner))
            case op.AtMost(first, second):
                for bit in (term, number(1) - term, number(1) - delta(first, second)):
                    with suppress(UnprovedError):
                        known.learn(equal_to(known, bit, bit * bit))
            case op.Exp(scalar) | (op.Log() as scalar) if known.holds(is_real(scalar)):
                for slope in (scalar, -scalar):
                    known.learn(known.by(rules.tangent_line, slope))


def by_multiplying(known: Knowledge, goal: Term, rounds: int) -> Inference:
    """By its denominators, or by a positive scalar such as the squared length of an eigenvector."""
    value = known.simple(goal)
    if cleared := next(clearings(known, value), None):
        divisor = cleared.divisor
        factor = divisor if known.holds(semidefinite(divisor)) else divisor * divisor.conjugate()
        back = Inverse(divisor) if factor is divisor else Inverse(divisor) * Inverse(divisor).conjugate()
        product = cleared.new if factor is divisor else cleared.new * divisor.conjugate()
        if next(clearings(known, known.expand(product)), None):
            by_multiplying(known, product, rounds)
        else:
            by_squares(known, product, rounds)
        by_search(known, equal(goal, back * product))
        return equal_to(known, goal, back * product)
    for scalar in [
        known.term(each) for each in known.invertibles if each.shape == SCALAR and not each.indices
    ]:
        if known.ring.as_letter(known.expand(scalar)) is None and known.holds(semidefinite(scalar)):
            with suppress(UnprovedError):
                by_squares(known, scalar * goal, rounds)
                return equal_to(known, goal, Inverse(scalar) * (scalar * goal))
    raise UnprovedError


def by_squaring(known: Knowledge, goal: Term, rounds: int, depth: int = _MOST_SQUARINGS) -> Inference:
    """b ≥ a follows from b ≥ 0 and b² ≥ a², which has fewer roots."""
    value = known.simple(goal)
    for larger in _larger_sides(known, value) if depth else ():
        b, a = known.term(larger), known.term(known.ring.plus(larger, value, -1))
        if known.holds(semidefinite(b), equal(a.adjoint(), a)):
            with suppress(UnprovedError):
                squared = b * b - a * a
                if _has_root(known, *known.simple(squared).terms):
                    by_squaring(known, squared, rounds, depth - 1)
                else:
                    by_squares(known, squared, rounds)
                return equal_to(known, goal, gap(known.by(rules.squares, b, a)))
    if depth == _MOST_SQUARINGS:  # it has been tried as it stands
        raise UnprovedError
    return by_squares(known, goal, rounds)


def _has_root(known: Knowledge, *monomials: Monomial) -> bool:
    letters = known.ring.letters_in(known.ring.polynomial(SCALAR, ((each, 1) for each in monomials)))
    return any(known.ring.letters[letter].operation is op.Root for letter in letters)


def _larger_sides(known: Knowledge, value: Polynomial) -> list[Polynomial]:
    positive = [(monomial, c) for monomial, c in value.terms.items() if c > 0]
    with_roots = [(monomial, c) for monomial, c in positive if _has_root(known, monomial)]
    sides = (known.ring.polynomial(value.shape, terms) for terms in (with_roots, positive) if terms)
    return list(dict.fromkeys(sides)) if _has_root(known, *value.terms) else []


def learn_trace_bounds(known: Knowledge, goal: Term) -> bool:
    """S ≤ tr(S) I, for each S ≥ 0 whose trace is a factor of a positive term. Says if there is one."""
    ring = known.ring
    loops = [loop for monomial, c in known.simple(goal).terms.items() if c > 0 for loop in monomial.loops]
    under_roots = (
        ring.letters[loop[0]].arguments[0] for loop in loops if ring.letters[loop[0]].operation is op.Root
    )
    loops += [loop for value in under_roots for monomial in value.terms for loop in monomial.loops]
    count = len(known.signs)
    for word in dict.fromkeys(word for loop in loops for word in rotations(loop)):
        s = known.term(ring.word(word))
        if s.shape != SCALAR and not s.indices and known.holds(semidefinite(s)):
            known.learn(known.by(rules.trace_bound, s))
    return len(known.signs) > count


def weights_that_may_vanish(known: Knowledge, goal: Term) -> Iterator[Term]:
    """The scalars ≥ 0 by which completing a square would divide."""
    value, readings = known.simple(goal), Readings(known)
    squares = (
        square for each, c in value.terms.items() if c > 0 for square in readings.of(each, goal.shape, 0)
    )
    for weight in dict.fromkeys(weight.value for square in squares for weight in square.weights):
        if not weight.indices and not known.holds(invertible(known.term(weight))):
            yield known.term(weight)
