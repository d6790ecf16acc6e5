"""exp, sin, cos and powers by a dimension, which each turn a sum into products, and the logarithm."""

from contextlib import suppress
from functools import reduce
from typing import Any

from flint import fmpq

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, is_real, semidefinite, unit
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap
from pcatheory.derivations.proofs.algebra.ring import ONE, Loops, rational
from pcatheory.derivations.proofs.functions.factors import (
    common_loops,
    divided,
    positive_content,
    primes,
    similar,
)
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Cos, Exp, Inverse, Log, Power, Root, Sin, Term, number
from pcatheory.derivations.terms.shapes import SCALAR

ZERO = op.Zero(1, 1)


def _split(known: Knowledge, value: Polynomial) -> tuple[Term, Term] | None:
    """Two simpler parts that add up to it. None if it is ± a step, of which the text has only multiples."""
    ring = known.ring
    first, *others = ring.parts(value)
    if not others:
        [(monomial, c)] = first.terms.items()
        arguments = (term.scalar for term in known.terms if isinstance(term, Exp | Sin | Cos))
        step = reduce(fmpq.gcd, (known.simple(each).terms.get(monomial, 0) for each in arguments), abs(c))
        if isinstance(known.term(ring.times(first, 1 / c)), Log) and c.q <= 2:
            step = fmpq(1, c.q)
        if abs(c) == step:
            return None
        first = ring.times(first, (abs(c) / step / 2).floor() * step / abs(c))
    return known.term(first), known.term(ring.plus(value, first, -1))


def _is_negative(known: Knowledge, value: Polynomial) -> bool:
    return bool(known.ring.leading(value)[1] < 0)


def exponential(known: Knowledge, value: Polynomial) -> Inference | None:
    a = known.term(value)
    if not value.terms:
        return known.by(rules.definition, Exp(ZERO), 0)
    if parts := _split(known, value):
        return known.by(rules.exponential, *parts)
    if _is_negative(known, value):
        return _as_inverse(known, Exp(a), Exp(-a), known.by(rules.exponential, -a, a))
    if isinstance(a, Log) and known.is_positive(a.scalar):
        return known.by(rules.logarithm, a.scalar)
    if isinstance(double := known.term(known.ring.times(value, 2)), Log) and known.is_positive(double.scalar):
        law, same = known.by(rules.exponential, a, a), known.by(rules.logarithm, double.scalar)
        known.derive(equal(Exp(a) * Exp(a), double.scalar), gap(same) - gap(law), law, same)
        line = known.by(rules.unique_root, double.scalar, Exp(a))
        return known.derive(equal(Exp(a), Root(double.scalar)), -gap(line), line)
    known.learn(known.by(rules.definition, Exp(a), 0))
    if not a.is_complex:
        known.learn(known.by(rules.positivity, Exp(a)))
    return None


def _as_inverse(known: Knowledge, term: Term, other: Term, law: Inference) -> Inference:
    """f(−a) is the inverse of f(a), since the law says that their product is f(0)."""
    known.derive(equal(other * term, unit(term)), -gap(law), law)
    line = known.by(rules.inverse, other, term)
    known.learn(known.by(rules.invertibility, other, term))
    return known.derive(equal(term, Inverse(other)), -gap(line), line)


def cosine(known: Knowledge, value: Polynomial) -> Inference | None:
    return _of_angle(known, value, rules.cosine) if value.terms else known.by(rules.definition, Cos(ZERO), 0)


def sine(known: Knowledge, value: Polynomial) -> Inference | None:
    return _of_angle(known, value, rules.sine) if value.terms else known.by(rules.sine, ZERO, ZERO)


def _of_angle(known: Knowledge, value: Polynomial, formula: Any) -> Inference | None:
    a = known.term(value)
    if _is_negative(known, value):
        return known.by(formula, ZERO, -a)
    if parts := _split(known, value):
        return known.by(formula, parts[0], -parts[1])
    known.learn(known.by(rules.cosine, a, a))
    return None


def power(known: Knowledge, base: Polynomial, exponent: Polynomial) -> Inference | None:
    ring, a, k = known.ring, known.term(base), known.term(exponent)
    if base.terms == {ONE: 1}:
        return known.by(rules.definition, Power(unit(a), k), 0)
    if not base.terms:
        return known.by(rules.power_of_sum, a, k - number(1), number(1), False)
    is_invertible = known.holds(invertible(a))
    first, *others = ring.parts(exponent)
    c = ring.leading(exponent)[1]
    if not others and abs(c) > 1:
        first = ring.times(first, (abs(c) / 2).floor() / abs(c))
    j, rest = known.term(first), known.term(ring.plus(exponent, first, -1))
    if first != exponent and (is_invertible or known.holds(semidefinite(j), semidefinite(rest))):
        return known.by(rules.power_of_sum, a, j, rest, is_invertible)
    if is_invertible and c < 0:
        return _as_inverse(known, Power(a, k), Power(a, -k), known.by(rules.power_of_sum, a, -k, k, True))
    if factor := _scalar_factor(known, base):
        return known.by(rules.power_of_product, *factor, k)
    return _of_prime(known, base, k, is_invertible)


def _scalar_factor(known: Knowledge, value: Polynomial) -> tuple[Term, Term] | None:
    """A prime, −1 or a loop, and the rest, unless it is only that."""
    ring, c = known.ring, known.ring.leading(value)[1]
    loops: Loops = ()
    if c != 1:
        prime, count = (-1, 1) if c < 0 else primes(c)[0]
        c = fmpq(prime) ** (1 if count > 0 else -1)
    elif not (loops := common_loops(ring, value)[:1]):
        return None
    factor = ring.times(ring.scalar(*loops), c)
    return None if factor == value else (known.term(factor), known.term(divided(ring, value, loops, c)))


def _of_prime(known: Knowledge, base: Polynomial, k: Term, is_invertible: bool) -> Inference | None:
    ring, a = known.ring, known.term(base)
    if is_invertible and base.shape == SCALAR:
        other = known.simple(Inverse(a))
        law = known.by(rules.power_of_product, known.term(other), a, k)
        if (ring.bulk(other), ring.leading(other)[1].q) < (ring.bulk(base), ring.leading(base)[1].q):
            return _as_inverse(known, Power(a, k), Power(known.term(other), k), law)
        if other == base:
            known.learn(law)
    if is_invertible:
        law = known.by(rules.power_of_sum, a, k, -k, True)
        known.derive(equal(Power(a, k) * Power(a, -k), unit(a)), -gap(law), law)
        known.learn(known.by(rules.invertibility, Power(a, k), Power(a, -k)))
    elif (constant := known.expand(k).terms.get(ONE, 0)) < 0 and known.holds(semidefinite(k)):
        known.learn(known.by(rules.power_of_sum, a, k, rational(-constant), False))
    for outer, inverse, inner in similar(known, base):
        if outer.shape == base.shape and known.holds(semidefinite(k)):
            line = known.by(rules.similarity, a, outer, known.term(inner), k)
            return known.consequence(gap(line) * inverse, line)
    return None


def logarithm(known: Knowledge, value: Polynomial) -> Inference | None:
    """The factors that are > 0 are taken out, one at a time."""
    ring, a = known.ring, known.term(value)
    if not known.is_positive(a):
        return None
    if value.terms == {ONE: 1}:
        return known.by(rules.logarithm_of_power, a, number(0))
    scale, loops = abs(ring.leading(value)[1]), positive_content(known, value)[0]
    factors = [rational(fmpq(prime) ** (1 if count > 0 else -1)) for prime, count in primes(scale)]
    for factor in factors + [known.term(ring.scalar(loop)) for loop in loops]:
        if known.expand(factor) != value:
            rest = known.term(known.simple(Inverse(factor) * a))
            line, same = (
                known.by(rules.logarithm_of_product, factor, rest),
                known.replace(Log(a), (a, factor * rest)),
            )
            return known.consequence(gap(same) + gap(line), same, line)
    return _of_one_factor(known, a)


def _of_one_factor(known: Knowledge, a: Term) -> Inference | None:
    match a:
        case Exp(scalar) if known.holds(is_real(scalar)):
            return known.by(rules.logarithm_of_exponential, scalar)
        case Power(base, exponent) if exponent.dimensions and known.is_positive(base):
            return known.by(rules.logarithm_of_power, base, exponent)
        case Inverse(base):
            return known.by(rules.logarithm_of_power, base, number(-1))
        case op.Number(value) if value < 1:
            line = known.by(rules.logarithm_of_power, number(1 / value), number(-1))
            same = known.replace(Log(a), (a, Inverse(number(1 / value))))
            return known.consequence(gap(same) + gap(line), same, line)
        case Root(scalar):
            line, same = (
                known.by(rules.logarithm_of_power, a, number(2)),
                known.replace(Log(scalar), (scalar, a * a)),
            )
            return known.consequence(rational(fmpq(-1, 2)) * (gap(same) + gap(line)), same, line)
        case op.Determinant(matrix):
            with suppress(UnprovedError):
                return known.by(rules.logarithm_of_determinant, matrix)
    return None
