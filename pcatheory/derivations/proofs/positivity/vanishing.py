"""The cases of equality: where a sum of squares is 0, each of them is."""

from itertools import product

from flint import fmpq

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.facts import invertible
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.ring import ordered
from pcatheory.derivations.proofs.positivity.cone import Cone
from pcatheory.derivations.proofs.positivity.simplex import nonnegative_combination
from pcatheory.derivations.proofs.positivity.squares import Square
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.shapes import SCALAR

_TOTAL = "the sum of the amounts"
_VISITS = (4, 12, 50, 150)


def _from_scalar_equations(known: Knowledge) -> Cone:
    """The latest is the likeliest to say that a sum of squares is 0."""
    cone = Cone(known, SCALAR)
    scalars = (each.value for each in reversed(known.equations.listed) if each.value.shape == SCALAR)
    cone.span.meet(monomial for value in scalars for monomial in value.terms)
    return cone


def squares_of(known: Knowledge, goal: Polynomial) -> Cone:
    """tr(T M S Mᴴ), where M is the goal, and S and T are definite."""
    cone = _from_scalar_equations(known)
    definite = [sign for sign in known.signs if not sign.value.indices and sign.value.shape != SCALAR]
    definite = [
        sign
        for sign in definite
        if not (sign.transpose or sign.conjugate) and known.holds(invertible(known.term(sign.value)))
    ]
    outer, inner = (
        [None, *(sign for sign in definite if sign.value.shape[0] == size)] for size in goal.shape
    )
    for t, s, bound in product(outer, inner, dict.fromkeys((frozenset(), goal.indices))):
        cone.add(Square(goal, True, s, t, bound=bound), near=True)
    return cone


def squares_in_facts(known: Knowledge) -> Cone:
    """Those in the traces of the hypotheses, and the squared norms of the ends of their words."""
    ring, cone = known.ring, _from_scalar_equations(known)
    facts = [each.value for each in (*known.equations.listed, *known.signs)]
    for value in facts:
        if len(value.terms) == 1:
            word = next(iter(value.terms)).word
            for end in (*(word[:k] for k in range(1, len(word))), *(word[k:] for k in range(1, len(word)))):
                cone.add(Square(ring.word(end), True), near=True)
    traces = [value.trace() for value in facts if value.shape[0] == value.shape[1]]
    for trace in traces:
        cone.read(trace.terms)
    for trace, sign in product(traces, (1, -1)):
        if len(trace.terms) > 2:
            cone.complete_squares(ring.times(trace, sign))
    return cone


def learn_zeros(known: Knowledge, cone: Cone) -> bool:
    """Learns that T M S = 0 for the squares in one sum that is 0. Says whether there was such a sum."""
    squares = [square for square in cone.squares.values() if known.equations.rewritten(square.left)[0].terms]
    for visits in _VISITS:
        cone.visit(visits)
        vectors = [{**vector, _TOTAL: fmpq(1)} for vector in cone.remainders(squares)]
        if amounts := nonnegative_combination({_TOTAL: fmpq(1)}, vectors, known.ring.budget):
            break
    else:
        return False
    for place, amount in amounts.items():
        square = squares[place]
        t, m, s = square.factors(known)
        others = [(squares[k], c / amount) for k, c in amounts.items() if k != place]
        cone.as_sum(-square.term(known), others)
        known.by(rules.vanishing, t, m, s, *ordered(square.bound))
        a, b = (side if known.holds(invertible(side)) else op.Identity(side.shape[0]) for side in (t, s))
        middle = (m if a is t else t * m) * (op.Identity(s.shape[0]) if b is s else s)
        known.learn(known.by(rules.cancellation, a, middle, b))
    return True
