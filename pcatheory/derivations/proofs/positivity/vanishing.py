"""The cases of equality: where a sum of squares is 0, each of them is."""

from collections.abc import Iterator
from itertools import combinations, product

from flint import fmpq

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, semidefinite
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import gap
from pcatheory.derivations.proofs.algebra.ring import ordered
from pcatheory.derivations.proofs.algebra.ring import product as product_of
from pcatheory.derivations.proofs.positivity.candidates import complete_squares
from pcatheory.derivations.proofs.positivity.cone import Cone
from pcatheory.derivations.proofs.positivity.evident import equal_to
from pcatheory.derivations.proofs.positivity.simplex import nonnegative_combination
from pcatheory.derivations.proofs.positivity.squares import Square
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import SCALAR, Index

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
    plain = [sign for sign in known.signs if not (sign.transpose or sign.conjugate or sign.value.indices)]
    matrices = [sign for sign in plain if sign.value.shape != SCALAR]
    definite = [sign for sign in matrices if known.holds(invertible(known.term(sign.value)))]
    outer, inner = ([None, *(each for each in definite if each.value.shape[0] == n)] for n in goal.shape)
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
    for value in facts:  # (A + B) x = 0 gives xᴴ (A + B) x = 0, and the same from the other side
        for each in (value, value.image(True, True)):
            ends = {monomial.word[-1:] for monomial in each.terms}
            if len(ends) == 1 and (end := ends.pop()) and ring.word(end).shape == each.shape:
                traces.append((ring.word(ring.adjoint(end)) * each).trace())
    for trace in traces:
        cone.read(trace.terms)
    for trace, sign in product(traces, (1, -1)):
        if len(trace.terms) > 2:
            complete_squares(cone, ring.times(trace, sign))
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
        _learn_zero(known, t, m, s, *ordered(square.bound))
    return True


def learn_zero_from_text(known: Knowledge, line: Inference) -> bool:
    """The same, from a line that is written as tr(T M S Mᴴ) = 0, in any rotation, or as M S Mᴴ = 0."""
    fact = line.statement
    is_zero = fact.sign == "=" and not fact.condition and not known.expand(fact.right).terms
    if not is_zero or fact.left.shape[0] != fact.left.shape[1]:
        return False
    for t, m, s in _as_written(known, fact.left):
        if known.holds(semidefinite(t), semidefinite(s)):
            value, zero = -op.Trace(t * m * s * m.adjoint()), op.Zero(1, 1)
            known.derive(equal(value, zero), -op.Trace(gap(line)), line)
            equal_to(known, value, zero)
            _learn_zero(known, t, m, s)
            return True
    return False


def _as_written(known: Knowledge, term: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Each T, M and S for which the term's trace is tr(T M S Mᴴ), by cutting its factors into four runs."""
    factors = _factors(term.matrix if isinstance(term, op.Trace) else term)
    for turn, (i, j) in product(range(len(factors)), combinations(range(len(factors)), 2)):
        *rest, last = factors[turn:] + factors[:turn]
        if known.are_adjoint(m := product_of(rest[i:j]), last):
            t = product_of(rest[:i] or [op.Identity(m.shape[0])])
            s = product_of(rest[j:] or [op.Identity(m.shape[1])])
            yield t, m, s


def _factors(term: Term) -> list[Term]:
    return [*_factors(term.left), term.right] if isinstance(term, op.Product) else [term]


def _learn_zero(known: Knowledge, t: Term, m: Term, s: Term, *indices: Index) -> None:
    """T or S is cancelled if it is invertible."""
    known.by(rules.vanishing, t, m, s, *indices)
    a, b = (side if known.holds(invertible(side)) else op.Identity(side.shape[0]) for side in (t, s))
    middle = (m if a is t else t * m) * (op.Identity(s.shape[0]) if b is s else s)
    known.learn(known.by(rules.cancellation, a, middle, b))
