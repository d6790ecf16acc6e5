"""Proving an inequality: its difference, perhaps times something positive, is a sum of squares."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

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
from pcatheory.derivations.proofs.positivity import candidates
from pcatheory.derivations.proofs.positivity.cone import Cone
from pcatheory.derivations.proofs.positivity.evident import equal_to, evident
from pcatheory.derivations.proofs.positivity.squares import Readings
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import delta
from pcatheory.derivations.terms.operations import Inverse, Term, number
from pcatheory.derivations.terms.shapes import SCALAR

_MOST_SQUARINGS = 3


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
    for _ in islice(_rounds(cone, value), rounds):
        if line := cone.prove(term):
            known.combine(equal(goal, term), multiples)
            return known.find(semidefinite(goal)) or known.by(rules.rewriting, goal, term)
    raise UnprovedError


def _rounds(cone: Cone, goal: Polynomial) -> Iterator[None]:
    """It pauses after each, so that the squares so far can be tried."""
    yield
    candidates.complete_squares(cone, goal)
    if goal.shape == SCALAR:
        candidates.add_norms(cone, goal)
        candidates.add_unit_vectors(cone, goal)
    yield
    for closed in (True, True, False):
        candidates.add_binomials(cone, closed=closed)
        yield
        cone.widen()
        yield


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
    if next(clearings(known, known.simple(goal)), None):
        return _without_denominators(known, goal, rounds)
    for value in known.invertibles.copy():
        scalar, is_letter = known.term(value), known.ring.as_letter(value) is not None
        if (
            value.shape == SCALAR
            and not value.indices
            and not is_letter
            and known.holds(semidefinite(scalar))
        ):
            with suppress(UnprovedError):
                by_squares(known, scalar * goal, rounds)
                return equal_to(known, goal, Inverse(scalar) * (scalar * goal))
    raise UnprovedError


def _without_denominators(known: Knowledge, goal: Term, rounds: int) -> Inference:
    """If the sign of a divisor is not known, the goal is multiplied by its square."""
    cleared = next(clearings(known, known.simple(goal)), None)
    if not cleared:
        return by_squares(known, goal, rounds)
    factor, product = Inverse(cleared.divisor), cleared.new
    if known.holds(semidefinite(cleared.divisor)):
        whole = factor * product
    else:
        product *= cleared.divisor.conjugate()
        whole = factor * factor.conjugate() * product
    _without_denominators(known, product, rounds)
    by_search(known, equal(goal, whole))
    return equal_to(known, goal, whole)


def by_squaring(known: Knowledge, goal: Term, rounds: int, depth: int = _MOST_SQUARINGS) -> Inference:
    """b ≥ a follows from b ≥ 0 and b² ≥ a², which has fewer roots."""
    value = known.simple(goal)
    for larger in _larger_sides(known, value):
        b, a = known.term(larger), known.term(known.ring.plus(larger, value, -1))
        if known.holds(semidefinite(b), equal(a.adjoint(), a)):
            with suppress(UnprovedError):
                _with_fewer_roots(known, b * b - a * a, rounds, depth - 1)
                return equal_to(known, goal, gap(known.by(rules.squares, b, a)))
    raise UnprovedError


def _with_fewer_roots(known: Knowledge, goal: Term, rounds: int, depth: int) -> Inference:
    if depth:
        with suppress(UnprovedError):
            return by_squaring(known, goal, rounds, depth)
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
