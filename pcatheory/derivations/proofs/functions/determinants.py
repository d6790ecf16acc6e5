"""Determinants and adjugates."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, unit
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import gap
from pcatheory.derivations.proofs.algebra.ring import ONE, product
from pcatheory.derivations.proofs.functions.eliminations import eliminations, swaps
from pcatheory.derivations.proofs.functions.factors import common_factors, factored, similar
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import size_of
from pcatheory.derivations.terms.operations import Adjugate, Determinant, Inverse, Term, number
from pcatheory.derivations.terms.shapes import SCALAR

_LARGEST_ASSUMED_SIZE = 4


def adjugate(known: Knowledge, value: Polynomial) -> Inference | None:
    a = known.term(value)
    if size := _size(known, value):
        return known.by(rules.cayley_hamilton, a, size)
    line = known.by(rules.adjugate, a)
    if known.holds(invertible(a)):
        other_side = known.by(rules.two_sided, a, Inverse(a))
        zero = Inverse(a) * gap(line) - gap(other_side) * Adjugate(a)
        return known.derive(equal(Adjugate(a), Determinant(a) * Inverse(a)), zero, line, other_side)
    known.learn(line)
    known.learn(known.by(rules.adjugate, a.transpose()))
    return None


def _size(known: Knowledge, value: Polynomial) -> int | None:
    """Its dimension, if it is to be written out, or if that is assumed to be a small number."""
    size = value.shape[0]
    if isinstance(size, int):
        return size if known.by_entries or size == 1 else None
    assumed = known.simple(size_of(size)).terms
    return next((k for k in range(1, _LARGEST_ASSUMED_SIZE + 1) if assumed == {ONE: k}), None)


def determinant(known: Knowledge, value: Polynomial) -> Inference | None:
    a = known.term(value)
    if not any(monomial.word for monomial in value.terms):
        return known.by(rules.determinant_of_scalar, known.term(_scalar_part(known, value)), value.shape[0])
    if size := _size(known, value):
        formula, line = known.by(rules.cayley_hamilton, a, size), known.by(rules.adjugate, a)
        dimension = known.prove(equal(size_of(value.shape[0]), number(size)))
        zero = op.Trace(a * gap(formula) - gap(line)) - Determinant(a) * gap(dimension)
        return known.consequence(number(Fraction(1, size)) * zero, formula, line, dimension)
    if isinstance(a, op.Root):
        square = _of_product(known, a.matrix, a, a)
        known.derive(equal(Determinant(a) * Determinant(a), Determinant(a.matrix)), -gap(square), square)
        line = known.by(rules.unique_root, Determinant(a.matrix), Determinant(a))
        return known.derive(equal(Determinant(a), op.Root(Determinant(a.matrix))), -gap(line), line)
    if simpler := next(_simplifications(known, value), None):
        return simpler
    return _of_invertible(known, value) if known.holds(invertible(a)) else None


def _of_invertible(known: Knowledge, value: Polynomial) -> Inference | None:
    """det(A) det(A⁻¹) = 1. Of the two, the simpler stays."""
    ring, a, inverse = known.ring, known.term(value), known.simple(Inverse(known.term(value)))
    d, other = Determinant(a), Determinant(known.term(inverse))
    split = _of_product(known, unit(a), a, Inverse(a))
    one = known.by(rules.determinant_of_scalar, number(1), a.shape[0])
    line = known.derive(equal(d * other, number(1)), gap(one) - gap(split), split, one)
    if known.expand(d) == known.expand(other):
        known.learn(line)
    elif ring.rank(ring.leading(inverse)[0]) < ring.rank(ring.leading(value)[0]):
        known.learn(known.by(rules.invertibility, other, d))
        line = known.by(rules.inverse, other, d)
        return known.derive(equal(d, Inverse(other)), -gap(line), line)
    else:
        known.learn(known.by(rules.invertibility, d, other))
    return None


def _of_product(known: Knowledge, whole: Term, left: Term, right: Term) -> Inference:
    """det(whole) = det(left) det(right), where the whole is easily shown to be their product."""
    left, right = (known.term(known.simple(factor)) for factor in (left, right))
    line = known.by(rules.determinant_of_product, left, right)
    same = known.replace(Determinant(whole), (whole, known.term(known.expand(left * right))))
    return known.derive(
        equal(Determinant(whole), Determinant(left) * Determinant(right)), gap(same) + gap(line), same, line
    )


def of_factors(known: Knowledge, value: Polynomial) -> Inference | None:
    """The product of the determinants of its factors, as they are written. None if it has only one."""
    ring = known.ring
    c, loops, pieces = factored(ring, value)
    factors = list(map(known.term, pieces))
    if c != 1 or loops:
        factors.insert(0, known.term(ring.times(ring.scalar(*loops), c)) * op.Identity(value.shape[0]))
    lines = [
        known.by(rules.determinant_of_product, factors[k], product(factors[k + 1 :]))
        for k in range(len(factors) - 1)
    ]
    zeros = [product([*map(Determinant, factors[:k]), gap(line)]) for k, line in enumerate(lines)]
    fact = equal(Determinant(known.term(value)), product([*map(Determinant, factors), number(1)]))
    return known.derive(known.tidied(fact), op.total(zeros), *lines) if lines else None


def _simplifications(known: Knowledge, value: Polynomial) -> Iterator[Inference]:
    """They lead toward factors that are letters, or have the form I + A."""
    a, scalar = known.term(value), _scalar_part(known, value)
    if scalar.terms == {ONE: 1}:
        yield from swaps(known, value)
        yield from eliminations(known, value)
        return
    if len(scalar.terms) == 1 and known.holds(invertible(c := known.term(scalar))):
        yield _of_product(known, a, c * unit(a), Inverse(c) * a)
    if factors := of_factors(known, value):
        yield factors
    yield from eliminations(known, value)
    for outer, undo, inner in similar(known, value):
        if outer.shape == value.shape:
            rest = known.term(known.simple(known.term(inner) * undo))
            first, second = (
                _of_product(known, a, outer, rest),
                _of_product(known, rest, known.term(inner), undo),
            )
            yield known.consequence(gap(first) + Determinant(outer) * gap(second), first, second)
    if len(value.terms) > 1 and not scalar.terms and (part := _invertible_term(known, value)):
        yield _of_product(known, a, part, Inverse(part) * a)
    for left, right in common_factors(known, value):
        if left.shape == right.shape:
            yield _of_product(known, a, left, right)


def _scalar_part(known: Knowledge, value: Polynomial) -> Polynomial:
    """The c in c I + A."""
    return known.ring.polynomial(SCALAR, ((each, c) for each, c in value.terms.items() if not each.word))


def _invertible_term(known: Knowledge, value: Polynomial) -> Term | None:
    """The one that leaves the simplest rest. That is judged by its trace, which no rotation changes."""

    def rest(part: Term) -> list[Any]:
        return sorted(map(known.ring.rank, known.simple(op.Trace(Inverse(part) * known.term(value))).terms))

    parts = [part for part in map(known.term, known.ring.parts(value)) if known.holds(invertible(part))]
    return min(parts, key=rest, default=None)


def shifts_that_may_vanish(known: Knowledge) -> list[Term]:
    """Each factor of a c in det(c I + A) that is not known to be invertible."""
    matrices = (known.ring.letters[letter].arguments[0] for letter in known.kept(Determinant))
    loops = (loop for value in matrices for each in value.terms if not each.word for loop in each.loops)
    scalars = (known.term(known.ring.scalar(loop)) for loop in dict.fromkeys(loops))
    return [each for each in scalars if not each.indices and not known.holds(invertible(each))]
