"""Square roots. Only a factor that is known to be ≥ 0 is taken out of one."""

from collections.abc import Callable

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, semidefinite, unit
from pcatheory.derivations.kernel.monomials import Monomial
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.ring import ONE, product, rational
from pcatheory.derivations.proofs.functions.factors import content, primes, similar
from pcatheory.derivations.terms.operations import Inverse, Root, Term, number


def root(known: Knowledge, value: Polynomial) -> Inference | None:
    s = known.term(value)
    known.prove(semidefinite(s))
    for is_allowed in (lambda term: known.holds(semidefinite(term)), known.is_positive):
        candidate = _candidate(known, value, is_allowed)
        is_new = known.expand(candidate) != known.expand(Root(s))
        if is_new and known.holds(semidefinite(candidate), equal(candidate * candidate, s)):
            return known.by(rules.unique_root, s, candidate)
    r = Root(s)
    known.learn(known.by(rules.positivity, r))
    known.learn(known.by(rules.root, s))
    if known.holds(invertible(s)) and known.holds(equal(r * (r * Inverse(s)), unit(s))):
        known.learn(known.by(rules.invertibility, r, r * Inverse(s)))
    return None


def _candidate(known: Knowledge, value: Polynomial, is_allowed: Callable[[Term], bool]) -> Term:
    ring = known.ring
    if not value.terms:
        return known.term(value)
    loops, rest = content(known, value, lambda loop: is_allowed(known.term(ring.scalar(loop))))
    scale = abs(ring.leading(rest)[1])
    rest = ring.times(rest, 1 / scale)
    factors = [number(1)]
    for prime, power in primes(scale):
        factors += [rational(prime) ** (power // 2), Root(number(prime)) ** (power % 2)]
    for loop in dict.fromkeys(loops):
        scalar, count = known.term(ring.scalar(loop)), loops.count(loop)
        factors.append(scalar ** (count // 2))
        if count % 2:
            factors.append(Inverse(Root(scalar.matrix)) if isinstance(scalar, Inverse) else Root(scalar))
    return product([*factors, _of_rest(known, rest)])


def _of_rest(known: Knowledge, value: Polynomial) -> Term:
    ring, term = known.ring, known.term(value)
    if value.terms == {ONE: 1}:
        return term
    for outer, inverse, inner in similar(known, value):
        if known.expand(inverse) == known.expand(outer.adjoint()):
            return outer * Root(known.term(inner)) * outer.adjoint()
    loops, word, _ = ring.leading(value)[0]
    first = word[: len(word) // 2]
    if word == first + first:
        half = ring.monomial(value.shape, Monomial(loops[::2], first))
        if half * half == value and known.holds(semidefinite(known.term(half))):
            return known.term(half)
    return Root(term)
