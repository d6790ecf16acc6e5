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
from pcatheory.derivations.proofs.functions.factors import factored, first_letters, similar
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
    ring, a = known.ring, known.term(value)
    if not any(monomial.word for monomial in value.terms):
        return known.by(
            rules.determinant_of_scalar,
            known.term(ring.polynomial(SCALAR, value.terms.items())),
            value.shape[0],
        )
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
    product, one = (
        _of_product(known, unit(a), a, Inverse(a)),
        known.by(rules.determinant_of_scalar, number(1), a.shape[0]),
    )
    line = known.derive(equal(d * other, number(1)), gap(one) - gap(product), product, one)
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
    ring, a = known.ring, known.term(value)
    scalar = ring.polynomial(SCALAR, ((each, c) for each, c in value.terms.items() if not each.word))
    if len(scalar.terms) == 1 and known.holds(invertible(known.term(scalar))):
        if scalar.terms == {ONE: 1}:
            yield from _rotations(known, value)
            yield from _eliminations(known, value)
        else:
            yield _of_product(known, a, known.term(scalar) * unit(a), Inverse(known.term(scalar)) * a)
        return
    if factors := of_factors(known, value):
        yield factors
    yield from _eliminations(known, value)
    for outer, inverse, inner in similar(known, value):
        if outer.shape == value.shape:
            first = _of_product(known, a, outer, known.term(inner) * inverse)
            second = _of_product(
                known, known.term(known.simple(known.term(inner) * inverse)), known.term(inner), inverse
            )
            yield known.consequence(gap(first) + Determinant(outer) * gap(second), first, second)
    if len(value.terms) > 1 and not scalar.terms:
        parts = [part for part in map(known.term, ring.parts(value)) if known.holds(invertible(part))]
        if parts:
            part = min(
                parts,
                key=lambda part: sorted(map(ring.rank, known.simple(op.Trace(Inverse(part) * a)).terms)),
            )
            yield _of_product(known, a, part, Inverse(part) * a)
    for left, right in _common_factors(known, value):
        if left.shape == right.shape:
            yield _of_product(known, a, left, right)


def _common_factors(known: Knowledge, value: Polynomial) -> Iterator[tuple[Term, Term]]:
    """The ways to write it as a word times the rest, or as the rest times a word."""
    ring, first = known.ring, next(iter(value.terms)).word
    for k in range(1, min(len(monomial.word) for monomial in value.terms) + 1):
        for part, rest in ((slice(k), slice(k, None)), (slice(-k, None), slice(-k))):
            word = first[part]
            if all(each.word[part] == word for each in value.terms) and not ring.word(word).indices:
                outer, is_prefix = ring.word(word), part.start is None
                shape = (outer.shape[1], value.shape[1]) if is_prefix else (value.shape[0], outer.shape[0])
                inner = ring.polynomial(
                    shape, ((each._replace(word=each.word[rest]), c) for each, c in value.terms.items())
                )
                if any(each.word for each in inner.terms) or len(inner.terms) > 1:
                    yield (
                        (known.term(outer), known.term(inner))
                        if is_prefix
                        else (known.term(inner), known.term(outer))
                    )


def _rotations(known: Knowledge, value: Polynomial) -> Iterator[Inference]:
    """det(I + A B) = det(I + B A), if that is the simpler."""
    ring = known.ring

    def simplicity(matrix: Polynomial) -> tuple[Any, ...]:
        ranks = (sorted(map(ring.rank, each.terms)) for each in (matrix, matrix.image(transpose=True)))
        return matrix.shape != SCALAR, ring.bulk(matrix), min(ranks)

    rest = ring.plus(value, known.expand(unit(known.term(value))), -1)
    options = [(simplicity(known.simple(b * a)), a, b) for a, b in _common_factors(known, rest)]
    if options and (best := min(options, key=lambda option: option[0]))[0] < simplicity(rest):
        yield _sylvester(known, *best[1:])


def _sylvester(known: Knowledge, a: Term, b: Term) -> Inference:
    """Both are the determinant of [[I, −A], [B, I]], by eliminating with either block on its diagonal."""
    j, k = (op.BlockColumns(a.shape, block) for block in (0, 1))
    whole = known.term(
        known.expand(j * j.transpose() - j * a * k.transpose() + k * b * j.transpose() + k * k.transpose())
    )
    first, second = _elimination(known, whole, j, -a), _elimination(known, whole, k, b)
    return known.consequence(gap(first) - gap(second), first, second)


def _elimination(known: Knowledge, whole: Term, j: op.BlockColumns, x: Term) -> Inference:
    """The rule's conclusion, with the two smaller matrices simplified, and det I = 1."""
    line = known.by(rules.elimination, whole, j, x)
    result = rules.elimination(whole, j, x)[1].right
    pairs = [(part, Determinant(known.term(known.simple(part.arguments[0])))) for part in result.arguments]
    for old, new in pairs:
        known.replace(old, (old.arguments[0], new.matrix))
    same = known.replace(result, *pairs)
    lines, zero = [line, same], gap(line) + gap(same)
    if known.expand(pairs[0][1].matrix).terms == {ONE: 1}:
        lines.append(known.prove(equal(pairs[0][1], number(1))))
        zero += gap(lines[-1]) * pairs[1][1]
    return known.derive(
        equal(Determinant(whole), known.term(known.expand(Determinant(whole) - zero))), zero, *lines
    )


def _eliminations(known: Knowledge, value: Polynomial) -> Iterator[Inference]:
    """Of a matrix in four blocks. If either on the diagonal will do, the second gives one more equation."""
    partitions = (known.ring.letter_term(letter) for letter in first_letters(known, value))
    sizes = next(
        (each.sizes for each in partitions if isinstance(each, op.BlockColumns) and len(each.sizes) == 2),
        None,
    )
    if not sizes:
        return
    lines = []
    for block in (0, 1):
        j, k = op.BlockColumns(sizes, block), op.BlockColumns(sizes, 1 - block)
        for whole in (known.term(value), known.term(value).transpose()):
            pivot, beside = (known.term(known.simple(j.transpose() * whole * columns)) for columns in (j, k))
            if not known.expand(beside).terms:
                yield _elimination(known, whole, j, beside)
        if known.holds(invertible(pivot)):
            lines.append(_elimination(known, whole, j, Inverse(pivot) * beside))
    if len(lines) == 2:
        known.learn(known.consequence(gap(lines[0]) - gap(lines[1]), *lines))
    yield from lines


def shifts_that_may_vanish(known: Knowledge) -> list[Term]:
    """Each factor of a c in det(c I + A) that is not known to be invertible."""
    matrices = (known.ring.letters[letter].arguments[0] for letter in known.kept(Determinant))
    loops = (loop for value in matrices for each in value.terms if not each.word for loop in each.loops)
    scalars = (known.term(known.ring.scalar(loop)) for loop in dict.fromkeys(loops))
    return [each for each in scalars if not each.indices and not known.holds(invertible(each))]
