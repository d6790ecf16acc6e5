"""Determinants of block matrices, and det(I + A B) = det(I + B A), which follows from those."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, unit
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import gap
from pcatheory.derivations.proofs.algebra.ring import ONE
from pcatheory.derivations.proofs.functions.factors import common_factors, first_letters
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Determinant, Inverse, Term, number
from pcatheory.derivations.terms.shapes import SCALAR


def eliminations(known: Knowledge, value: Polynomial) -> Iterator[Inference]:
    """Of a matrix in four blocks. If either on the diagonal will do, the second gives one more equation."""
    firsts = map(known.ring.letter_term, first_letters(known, value))
    partitions = [each.sizes for each in firsts if isinstance(each, op.BlockColumns) and len(each.sizes) == 2]
    if not partitions:
        return
    lines = []
    for j, k in permutations([op.BlockColumns(partitions[0], block) for block in (0, 1)]):
        for whole in (known.term(value), known.term(value).transpose()):
            pivot, beside = (known.term(known.simple(j.transpose() * whole * columns)) for columns in (j, k))
            if not known.expand(beside).terms:
                yield _eliminated(known, whole, j, beside)
        if known.holds(invertible(pivot)):
            lines.append(_eliminated(known, whole, j, Inverse(pivot) * beside))
    if len(lines) == 2:
        known.learn(known.consequence(gap(lines[0]) - gap(lines[1]), *lines))
    yield from lines


def swaps(known: Knowledge, value: Polynomial) -> Iterator[Inference]:
    """det(I + A B) = det(I + B A), if that is the simpler."""
    ring = known.ring

    def simplicity(matrix: Polynomial) -> tuple[Any, ...]:
        ranks = (sorted(map(ring.rank, each.terms)) for each in (matrix, matrix.image(transpose=True)))
        return matrix.shape != SCALAR, ring.bulk(matrix), min(ranks)

    rest = ring.plus(value, known.expand(unit(known.term(value))), -1)
    options = [(simplicity(known.simple(b * a)), a, b) for a, b in common_factors(known, rest)]
    if options and (best := min(options, key=lambda option: option[0]))[0] < simplicity(rest):
        yield _sylvester(known, *best[1:])


def _sylvester(known: Knowledge, a: Term, b: Term) -> Inference:
    """Both are the determinant of [[I, −A], [B, I]], by eliminating with either block on its diagonal."""
    j, k = (op.BlockColumns(a.shape, block) for block in (0, 1))
    blocks = (j + k * b) * j.transpose() + (k - j * a) * k.transpose()
    whole = known.term(known.expand(blocks))
    first, second = _eliminated(known, whole, j, -a), _eliminated(known, whole, k, b)
    return known.consequence(gap(first) - gap(second), first, second)


def _eliminated(known: Knowledge, whole: Term, j: op.BlockColumns, x: Term) -> Inference:
    """The rule's conclusion, with the two smaller matrices simplified, and det I = 1."""
    line = known.by(rules.elimination, whole, j, x)
    result = rules.elimination(whole, j, x)[1].right
    pivot, rest = (Determinant(known.term(known.simple(part.arguments[0]))) for part in result.arguments)
    pairs = list(zip(result.arguments, (pivot, rest), strict=True))
    for old, new in pairs:
        known.replace(old, (old.arguments[0], new.matrix))
    lines = [line, known.replace(result, *pairs)]
    zero = gap(lines[0]) + gap(lines[1])
    if known.expand(pivot.matrix).terms == {ONE: 1}:
        lines.append(known.prove(equal(pivot, number(1))))
        zero += gap(lines[-1]) * rest
    value = known.term(known.expand(Determinant(whole) - zero))
    return known.derive(equal(Determinant(whole), value), zero, *lines)
