"""That something has an inverse. A product of square matrices has one just if each factor does."""

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, semidefinite, unit
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap, marked
from pcatheory.derivations.proofs.algebra.ring import ONE, product, rational
from pcatheory.derivations.proofs.functions.constants import is_written_out
from pcatheory.derivations.proofs.functions.factors import divided, factored
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Determinant, Inverse, Term, number
from pcatheory.derivations.terms.shapes import SCALAR


def said_invertible(fact: Relation) -> Term | None:
    """A, if the fact was made by `invertible`."""
    match fact.left, fact.right, fact.condition:
        case op.Product(a, Inverse(b)) | op.Scale(a, Inverse(b)), op.Identity(), None if a is b:
            return a
    return None


def by_adjugate(known: Knowledge, a: Term) -> Term:
    """adj(A) / det(A), once it is proved to be a right inverse."""
    d = Determinant(a)
    candidate = op.Adjugate(a) * Inverse(d)
    first, second = known.by(rules.adjugate, a), known.prove(invertible(d))
    zero = gap(first) * Inverse(d) + gap(second) * unit(a)
    known.derive(equal(a * candidate, unit(a)), zero, first, second)
    return candidate


def product_of_inverses(known: Knowledge, value: Polynomial) -> Term:
    """Of its factors."""
    c, loops, pieces = factored(known.ring, value)
    factors = [_inverse_of(known, part) for part in (*map(known.ring.scalar, loops), *reversed(pieces))]
    return known.term(known.expand(product([rational(1 / c), *factors, op.Identity(value.shape[0])])))


def _inverse_of(known: Knowledge, factor: Polynomial) -> Term:
    if partner := _partner(known, factor):
        return partner
    term = known.term(factor)
    return term.matrix if isinstance(term, Inverse) else Inverse(term)


def _partner(known: Knowledge, factor: Polynomial) -> Term | None:
    """The letter or the loop against which it cancels."""
    ring, equations = known.ring, known.equations
    letter, loop = ring.as_letter(factor), ring.as_loop(factor)
    if letter in equations.inverses:
        return ring.letter_term(equations.inverses[letter])
    return known.term(ring.scalar(equations.reciprocals[loop])) if loop in equations.reciprocals else None


def as_written(known: Knowledge, a: Term) -> Inference | None:
    """That A is invertible, if a line says so of A, of its transpose or of its conjugate."""
    for variant, transpose, conjugate in known.ring.variants(known.expand(a)):
        if line := known.find(invertible(known.term(variant))):
            if transpose:
                known.derive(equal(Inverse(a) * a, unit(a)), marked(gap(line), True, conjugate), line)
                return known.by(rules.two_sided, Inverse(a), a)
            return known.derive(invertible(a), marked(gap(line), False, conjugate), line)
    return None


def prove_invertible(known: Knowledge, a: Term) -> Inference:
    if line := as_written(known, a):
        return line
    if isinstance(a, op.Add):  # its terms may be known to be definite only as they are written
        for s, t in ((a.terms[0], a.terms[1:]), (a.terms[-1], a.terms[:-1])):
            if t and as_written(known, s) and all(known.find(semidefinite(each)) for each in (s, *t)):
                return known.by(rules.definite, unit(s), s, op.total(t), saying=invertible(a))
    value = known.simple(a)
    if not value.terms:
        raise UnprovedError
    if value != known.expand(a):
        known.prove(invertible(known.term(value)))
        return transported(known, known.term(value), a)
    if found := known.find(invertible(a)):
        return found
    candidate = product_of_inverses(known, value)
    rest, multiples = known.simplified(known.expand(a * candidate - unit(a)))
    if not rest.terms:
        known.combine(equal(a * candidate, unit(a)), multiples)
        return known.by(rules.invertibility, a, candidate)
    line = _as_definite(known, value)
    learn_invertible(known, a)
    return line


def _as_definite(known: Knowledge, value: Polynomial) -> Inference:
    """One term is > 0, and the others add up to something ≥ 0. Or it is uᴴ S u, with S > 0 and u ≠ 0."""
    ring, fact = known.ring, invertible(known.term(value))
    loop = ring.as_loop(value)
    if loop and len(loop) > 2 and ring.alphabet.cuts(loop) and loop[-1:] == ring.adjoint(loop[:1]):
        row, s = ring.word_term(loop[:1]), ring.word_term(loop[1:-1])
        return known.by(rules.definite, row, s, op.Zero(1, 1), saying=fact)
    if len(value.terms) > 1:
        for part in reversed(ring.parts(value)):
            s, t = known.term(part), known.term(ring.plus(value, part, -1))
            if known.is_positive(s) and known.holds(semidefinite(t)):
                return known.by(rules.definite, unit(s), s, t, saying=fact)
    raise UnprovedError


def transported(known: Knowledge, old: Term, new: Term) -> Inference:
    """What is equal to an invertible matrix is invertible."""
    first, same = known.prove(invertible(old)), known.prove(equal(new, old))
    known.derive(equal(new * Inverse(old), unit(new)), gap(first) + gap(same) * Inverse(old), first, same)
    return known.by(rules.invertibility, new, Inverse(old))


def learn_invertible(known: Knowledge, a: Term, *, rewrite: bool = True) -> None:
    """It has been proved so."""
    ring, value = known.ring, known.simple(a) if rewrite else known.expand(a)
    if not value.terms:
        return
    if value != known.expand(a):
        transported(known, a, known.term(value))
    if is_written_out(known, a):
        return
    c, loops, pieces = factored(ring, value)
    for loop in dict.fromkeys(loops):
        scalar = ring.scalar(loop)
        known.by(rules.factor, number(1), known.term(scalar), known.term(divided(ring, value, (loop,))))
        _learn_factor(known, scalar)
    terms, scale = list(map(known.term, pieces)), known.term(ring.times(ring.scalar(*loops), c))
    for k, piece in enumerate(pieces):
        known.by(rules.factor, product([scale, *terms[:k]]), terms[k], product([*terms[k + 1 :], number(1)]))
        _learn_factor(known, piece)


def _learn_factor(known: Knowledge, value: Polynomial) -> None:
    """It is invertible, and has no factors of its own."""
    if value in known.invertibles or _partner(known, value):
        return
    a = known.term(value)
    known.invertibles.append(value)
    known.prove(invertible(a))
    is_single = known.ring.as_loop(value) or known.ring.as_letter(value) is not None
    _learn_pair(known, a, Inverse(a), cancels=bool(is_single) and not value.indices)
    match a:
        case Determinant(matrix):
            known.by(rules.invertibility, matrix, by_adjugate(known, matrix))
            learn_invertible(known, matrix)
        case op.Root(matrix) if known.holds(semidefinite(matrix)):
            square, candidate = known.by(rules.root, matrix), Inverse(a) ** 2
            known.derive(equal(matrix * candidate, unit(a)), -gap(square) * candidate, square)
            known.by(rules.invertibility, matrix, candidate)
            learn_invertible(known, matrix)
            known.learn(known.by(rules.inverse, matrix, candidate))


def _learn_pair(known: Knowledge, a: Term, b: Term, *, cancels: bool) -> None:
    """A B = I has been proved."""
    lines = [known.prove(equal(op.Product(a, b), unit(a)))]
    if a.shape != SCALAR:
        lines.append(known.by(rules.two_sided, a, b))
    add = known.equations.add_cancellation if cancels else known.equations.add
    for line in lines:
        add(known.value(line), line)


def learn_from_equation(known: Knowledge, line: Inference) -> bool:
    """If it says that a product is a number, its factors are invertible. Says whether two now cancel."""
    ring, value = known.ring, known.value(line)
    if len(value.terms) != 2 or ONE not in value.terms or value.shape[0] != value.shape[1]:
        return False
    monomial, c = ring.leading(value)
    if ring.alphabet.indices_in(monomial):
        return False
    left, scale = known.term(ring.parts(value)[0]), rational(-1 / value.terms[ONE])
    known.derive(equal(left * scale, unit(left)), scale * gap(line), line)
    factors = [*map(ring.scalar, monomial.loops), *(ring.word((letter,)) for letter in monomial.word)]
    is_pair = (
        len(factors) == 2 and c == -value.terms[ONE] and all(each.shape == value.shape for each in factors)
    )
    if is_pair and monomial.word and not any(_partner(known, each) for each in factors):
        _learn_pair(known, *map(known.term, factors), cancels=True)
        known.invertibles += factors
        return True
    if value.shape == SCALAR:  # uᵀu = 1 lets a goal be multiplied by uᵀu
        known.by(rules.invertibility, left, scale)
        known.invertibles.append(known.expand(left))
    return False
