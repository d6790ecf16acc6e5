"""What follows for matrices of a special kind: functions of one, diagonal ones, blocks and eigenvectors."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, vanishes
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap
from pcatheory.derivations.proofs.algebra.ring import ONE
from pcatheory.derivations.proofs.positivity.evident import equal_to
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import diagonal_part
from pcatheory.derivations.terms.operations import Determinant, Inverse, Term, UnitVector, number
from pcatheory.derivations.terms.shapes import SCALAR, Index, Stacked
from pcatheory.derivations.terms.trees import fresh_index, in_order


def learn_commutations(known: Knowledge) -> None:
    """If A X = X B, then f(A) X = X f(B). The inner functions go first, since the outer ones need them."""
    ring = known.ring
    for letter in sorted(known.kept(Inverse, op.Root, op.Power), key=ring.weight):
        function = ring.letter_term(letter)
        size = function.shape[0]
        if size == 1 or function.indices:
            continue
        others = [each for each in known.kept(op.Symbol, op.Ones, Inverse, op.Root) if each != letter]
        matrices = [x for x in map(ring.letter_term, others) if x.shape[0] == size]
        if known.kept(UnitVector):
            matrices.append(UnitVector(Index(size, "i")))
        for x in matrices:
            with suppress(UnprovedError):
                known.learn(_moved_past(known, function, x))


def _moved_past(known: Knowledge, function: Term, x: Term) -> Inference:
    a = function.arguments[0]
    b = _counterpart(known, a, x)
    if not isinstance(function, Inverse):
        exponent = function.exponent if isinstance(function, op.Power) else None
        return known.by(rules.similarity, a, x, b, exponent)
    right_inverse = known.prove(invertible(b))
    left_inverse = known.by(rules.two_sided, a, function)
    swap = known.prove(equal(a * x, x * b))
    zero = (gap(left_inverse) * x - function * gap(swap)) * Inverse(b) - function * x * gap(right_inverse)
    return known.consequence(zero, swap, left_inverse, right_inverse)


def _counterpart(known: Knowledge, a: Term, x: Term) -> Term:
    """A B for which A X may be X B."""
    ring = known.ring
    if x.shape == a.shape and not known.simple(a * x - x * a).terms:
        return a
    if isinstance(x, UnitVector):
        known.prove(equal(a * x, x * (x.transpose() * a * x)))
        return x.transpose() * a * x
    terms, [first] = known.simple(a * x).terms, ring.letters_in(known.expand(x))
    if not terms or any(each.word[:1] != (first,) or each.bound for each in terms):
        raise UnprovedError
    rest = ((each._replace(word=each.word[1:]), c) for each, c in terms.items())
    return known.term(ring.polynomial((x.shape[1], x.shape[1]), rest))


def of_diagonal(known: Knowledge, d: Term, others: list[Term]) -> Iterator[Inference]:
    """Diagonal matrices commute, and D eᵢ = Dᵢᵢ eᵢ."""
    for other in (each for each in (*others, d) if each.shape == d.shape):
        pairs = [(each, diagonal_part(each)) for each in dict.fromkeys((d, other))]
        for variant in dict.fromkeys((other, other.conjugate())):
            if variant is not d:
                yield known.replace(d * variant - variant * d, *pairs)
    if known.mentions(UnitVector, op.FirstColumns):
        line, i = known.prove(equal(d, diagonal_part(d))), fresh_index(d.shape[0], d.indices)
        yield known.consequence(gap(line) * UnitVector(i), line)


def of_matrix(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """The trace of an equation such as WᵀW = I, or the Schur complements of what is ≥ 0."""
    value, term = known.value(line), gap(line)
    if line.statement.sign == "=":
        if ONE in value.terms and value.shape != SCALAR:
            yield known.consequence(op.Trace(term), line)
    elif isinstance(size := value.shape[0], Stacked) and len(size.parts) == 2:
        for j, k in permutations([op.BlockColumns(size.parts, block) for block in (0, 1)]):
            pivot, beside = (known.term(known.simple(j.transpose() * term * columns)) for columns in (j, k))
            if known.holds(invertible(pivot)):
                columns = k - j * Inverse(pivot) * beside
                complement = columns.adjoint() * term * columns
                yield equal_to(known, known.term(known.simple(complement)), complement)


def of_eigenvector(known: Knowledge, vector: Term, shifted: Term) -> Iterator[Inference]:
    """It is not 0. So no inner product gives it the length 0, and `shifted`, C − λ I, is singular."""
    for declared in in_order(shifted.variables):
        if declared.kind == "inner_product" and declared.shape == shifted.shape and not declared.ranges:
            form = op.Symbol(declared)
            length = vector.adjoint() * form * vector
            yield known.by(rules.definite, vector.adjoint(), form, op.Zero(1, 1), saying=invertible(length))
    if known.mentions(Determinant):
        line, kernel = known.by(rules.adjugate, shifted.transpose()), known.prove(vanishes(shifted * vector))
        zero = vector.adjoint() * (op.Adjugate(shifted) * gap(kernel) - gap(line).transpose() * vector)
        known.derive(vanishes(vector.squared_norm() * Determinant(shifted)), zero, line, kernel)
        yield known.by(rules.cancellation, vector.squared_norm(), Determinant(shifted), number(1))
