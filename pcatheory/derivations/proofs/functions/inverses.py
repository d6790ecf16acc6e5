"""Inverses. A product of square matrices has one just if each factor does."""

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, semidefinite, unit
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap, marked
from pcatheory.derivations.proofs.algebra.ring import ONE, product, rational
from pcatheory.derivations.proofs.functions.constants import is_numeric
from pcatheory.derivations.proofs.functions.factors import divided, factored, similar
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Inverse, Term, number
from pcatheory.derivations.terms.shapes import SCALAR


def said_invertible(fact: Relation) -> Term | None:
    """A, if the fact was made by `invertible`."""
    match fact.left, fact.right:
        case op.Product(a, Inverse(b)) | op.Scale(a, Inverse(b)), op.Identity() if (
            a is b and not fact.condition
        ):
            return a
    return None


def inverse(known: Knowledge, value: Polynomial) -> Inference | None:
    a = known.term(value)
    known.prove(invertible(a))
    if _is_written_out(known, a):
        _learn_determinant(known, a)
        return known.by(rules.inverse, a, _by_adjugate(known, a))
    candidate = product_of_inverses(known, value)
    if known.expand(candidate) != known.expand(Inverse(a)):
        return known.by(rules.inverse, a, candidate)
    for outer, undo, inner in similar(known, value) if len(value.terms) > 1 else ():
        if outer.shape == a.shape:
            transported(known, a, outer * known.term(inner) * undo)
            known.learn(known.by(rules.factor, outer, known.term(inner), undo))
            return known.by(rules.inverse, a, outer * Inverse(known.term(inner)) * undo)
    return None


def _is_written_out(known: Knowledge, a: Term) -> bool:
    return known.by_entries and is_numeric(a) and a.shape != SCALAR


def _learn_determinant(known: Knowledge, a: Term) -> None:
    """det(A) det(A⁻¹) = det I = 1."""
    whole, d, other = a * Inverse(a), op.Determinant(a), op.Determinant(Inverse(a))
    product, same = (
        known.by(rules.determinant_of_product, a, Inverse(a)),
        known.replace(op.Determinant(whole), (whole, unit(a))),
    )
    one = known.by(rules.determinant_of_scalar, number(1), a.shape[0])
    known.derive(equal(d * other, number(1)), gap(same) + gap(one) - gap(product), same, one, product)
    known.by(rules.invertibility, d, other)
    learn_invertible(known, d)


def _by_adjugate(known: Knowledge, a: Term) -> Term:
    """adj(A) / det(A), once it is proved to be a right inverse."""
    d = op.Determinant(a)
    candidate, first, second = (
        op.Adjugate(a) * Inverse(d),
        known.by(rules.adjugate, a),
        known.prove(invertible(d)),
    )
    known.derive(
        equal(a * candidate, unit(a)), gap(first) * Inverse(d) + gap(second) * unit(a), first, second
    )
    return candidate


def product_of_inverses(known: Knowledge, value: Polynomial) -> Term:
    """Of its factors."""
    ring, equations = known.ring, known.equations
    c, loops, pieces = factored(ring, value)
    factors = [rational(1 / c)]
    for part in (*map(ring.scalar, loops), *reversed(pieces)):
        (part_loops, _, _), letter, term = ring.leading(part)[0], ring.as_letter(part), known.term(part)
        if letter in equations.inverses:
            factors.append(ring.letter_term(equations.inverses[letter]))
        elif part_loops and part == ring.scalar(part_loops[0]) and part_loops[0] in equations.reciprocals:
            factors.append(known.term(ring.scalar(equations.reciprocals[part_loops[0]])))
        else:
            factors.append(term.matrix if isinstance(term, Inverse) else Inverse(term))
    return known.term(known.expand(product([*factors, op.Identity(value.shape[0])])))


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
    ring, loops = known.ring, known.ring.leading(value)[0].loops
    if (
        len(loops) == 1
        and len(loop := loops[0]) > 1
        and value == ring.scalar(loop)
        and ring.alphabet.cuts(loop)
    ):
        u, middle = ring.word_term(loop[:1]), loop[1:-1]
        if middle and loop[-1:] == ring.adjoint(loop[:1]):
            return known.by(
                rules.definite, u, ring.word_term(middle), op.Zero(1, 1), saying=invertible(known.term(value))
            )
    if len(value.terms) > 1:
        for part in reversed(known.ring.parts(value)):
            s, t = known.term(part), known.term(known.ring.plus(value, part, -1))
            if known.is_positive(s) and known.holds(semidefinite(t)):
                return known.by(rules.definite, unit(s), s, t, saying=invertible(known.term(value)))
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
    if _is_written_out(known, a):
        return
    c, loops, pieces = factored(ring, value)
    for loop in dict.fromkeys(loops):
        scalar = ring.scalar(loop)
        known.by(rules.factor, number(1), known.term(scalar), known.term(divided(ring, value, (loop,))))
        _learn_prime(known, scalar)
    terms, scale = list(map(known.term, pieces)), known.term(ring.times(ring.scalar(*loops), c))
    for k, piece in enumerate(pieces):
        known.by(rules.factor, product([scale, *terms[:k]]), terms[k], product([*terms[k + 1 :], number(1)]))
        _learn_prime(known, piece)


def _learn_prime(known: Knowledge, value: Polynomial) -> None:
    ring, equations, a = known.ring, known.equations, known.term(value)
    letter, monomial = ring.as_letter(value), ring.leading(value)[0]
    is_loop = value.shape == SCALAR and len(value.terms) == 1 and not monomial.bound
    if (
        value in known.invertibles
        or letter in equations.inverses
        or (is_loop and monomial.loops[0] in equations.reciprocals)
    ):
        return
    known.invertibles.append(value)
    known.prove(invertible(a))
    pair(known, a, Inverse(a), cancels=(is_loop or letter is not None) and not value.indices)
    match ring.letter_term(letter) if letter is not None else None:
        case op.Determinant(matrix):
            known.by(rules.invertibility, matrix, _by_adjugate(known, matrix))
            learn_invertible(known, matrix)
        case op.Root(matrix) if known.holds(equal(matrix * Inverse(a) ** 2, unit(a))):
            known.by(rules.invertibility, matrix, Inverse(a) ** 2)
            learn_invertible(known, matrix)


def pair(known: Knowledge, a: Term, b: Term, *, cancels: bool) -> None:
    """A B = I has been proved."""
    lines = [known.prove(equal(op.Product(a, b), unit(a)))]
    if a.shape != SCALAR:
        lines.append(known.by(rules.two_sided, a, b))
    for line in lines:
        (known.equations.add_cancellation if cancels else known.equations.add)(known.value(line), line)


def learn_from_equation(known: Knowledge, line: Inference) -> bool:
    """If it says that a product is 1, the factors are invertible. Says whether two letters now cancel."""
    ring, value = known.ring, known.value(line)
    if len(value.terms) != 2 or ONE not in value.terms or value.shape[0] != value.shape[1] or value.indices:
        return False
    (loops, word, bound), c = ring.leading(value)
    left, scale = known.term(ring.parts(value)[0]), rational(-1 / value.terms[ONE])
    known.derive(equal(left * scale, unit(left)), scale * gap(line), line)
    factors = [ring.scalar(loop) for loop in loops] + [ring.word((letter,)) for letter in word]
    is_free = known.equations.inverses.keys().isdisjoint(
        word
    ) and known.equations.reciprocals.keys().isdisjoint(loops)
    is_pair = len(factors) == 2 and all(each.shape == value.shape for each in factors) and not bound
    if (
        is_pair
        and is_free
        and c == -value.terms[ONE]
        and (word or all(ring.letters[loop[0]].arguments for loop in loops))
    ):
        pair(known, *map(known.term, factors), cancels=True)
        known.invertibles += factors
        return True
    if value.shape == SCALAR and not bound:  # uᵀu = 1 lets a goal be multiplied by uᵀu
        known.by(rules.invertibility, left, scale)
        known.invertibles.append(known.expand(left))
    return False
