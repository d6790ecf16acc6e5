"""Further equations, which follow from the hypotheses but are no multiples that a search would meet."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations, product
from typing import get_args

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, unit, vanishes
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap
from pcatheory.derivations.proofs.algebra.ring import ONE, ordered, summed
from pcatheory.derivations.proofs.functions.determinants import of_factors
from pcatheory.derivations.proofs.functions.inverses import learn_invertible, product_of_inverses, transported
from pcatheory.derivations.proofs.positivity.evident import equal_to
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import delta, diagonal_part
from pcatheory.derivations.terms.operations import Determinant, Inverse, Term, UnitVector
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR, Index, Stacked
from pcatheory.derivations.terms.trees import fresh_index, in_order, subterms


def draw_consequences(known: Knowledge, lines: list[Inference]) -> None:
    """Of these equations."""
    for tactic, line in product((_determinants, _solved_for_inverses, _solved_for_letters), lines):
        with suppress(UnprovedError):
            for consequence in list(tactic(known, line)):
                known.learn(consequence)
    for letter in known.kept(*get_args(op.Function)):  # a later equation may simplify an argument
        if any(known.simplified(each)[0] != each for each in known.ring.letters[letter].arguments):
            with suppress(UnprovedError):
                if meaning := known.find_meaning(letter):
                    known.learn(meaning)
    for letter in sorted(known.kept(Inverse, op.Root, op.Power), key=known.ring.weight):
        with suppress(UnprovedError):
            for consequence in _commuted(known, letter):
                known.learn(consequence)


def _two_sides(known: Knowledge, line: Inference) -> tuple[Term, Term] | None:
    """Of an equation between two square monomials. The first has a positive coefficient, if either does."""
    value = known.value(line)
    if len(value.terms) != 2 or value.shape[0] != value.shape[1]:
        return None
    first, second = sorted(known.ring.parts(value), key=lambda part: known.ring.leading(part)[1] < 0)
    return known.term(first), known.term(known.ring.times(second, -1))


def _solved_for_inverses(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """If one side is invertible, so is the other. Then A B C = I gives A⁻¹ = B C, B⁻¹ = C A, and so on."""
    ring, sides = known.ring, _two_sides(known, line)
    value = known.value(line)
    words = (letter for each in value.terms for letter in each.word)
    if (
        not sides
        or value.indices
        or any(each.bound for each in value.terms)
        or any(ring.letters[each].shape != value.shape for each in words)
    ):
        return
    new, old = sides
    known.derive(equal(new, old), gap(line), line)
    if known.holds(invertible(old)):
        transported(known, old, new)
    else:
        transported(known, new, old)
    for side in sides:
        learn_invertible(known, side, rewrite=False)
    shape, inverses = old.shape, known.equations.inverses
    divided = known.expand(product_of_inverses(known, known.expand(old)))
    ratio = known.equations.cancelled(known.expand(new) * divided)
    loops, word, _ = ring.leading(ratio)[0]
    for loop in dict.fromkeys(loops) if shape == SCALAR else ():
        if partner := known.equations.reciprocals.get(loop):
            yield known.consequence(known.term(ring.scalar(partner) * divided) * gap(line), line)
    if len(ratio.terms) == 1 and all(
        ring.letters[letter].shape == shape and letter in inverses for letter in word
    ):
        for k in range(len(word)):
            undo = ring.word_term(tuple(inverses[letter] for letter in reversed(word[: k + 1])))
            before = ring.word_term(word[:k]) if k else unit(new)
            yield known.consequence(undo * gap(line) * known.term(divided) * before, line)


def _solved_for_letters(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """S Q = Q Λ gives S = Q Λ Q⁻¹: the invertible letters around one letter move to the other side."""
    ring, inverses, value = known.ring, known.equations.inverses, known.value(line)
    for _, word, _ in value.terms:
        others = [k for k, letter in enumerate(word) if letter not in inverses]
        for k in others or range(len(word)) if len(word) > 1 and len(others) < 2 else ():
            before, after = (
                ring.word_term(tuple(inverses[letter] for letter in reversed(part)))
                if part
                else op.Identity(size)
                for size, part in zip(value.shape, (word[:k], word[k + 1 :]), strict=True)
            )
            yield known.consequence(before * gap(line) * after, line)


def _determinants(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """Equal matrices have equal determinants."""
    sides = _two_sides(known, line)
    if sides and sides[0].shape != SCALAR and any(isinstance(term, Determinant) for term in known.terms):
        left, right = sides
        known.derive(equal(left, right), gap(line), line)
        lines = [known.replace(Determinant(left), (left, right))]
        zero = gap(lines[0])
        for side, sign in (
            (left, -1),
            (right, 1),
        ):  # factored as written, since rewriting would undo the equation
            if factored := of_factors(known, known.expand(side)):
                lines.append(factored)
                zero += op.number(sign) * gap(factored)
        yield known.consequence(zero, *lines)


def _commuted(known: Knowledge, letter: int) -> Iterator[Inference]:
    """If A X = X B, then f(A) X = X f(B). B is A itself, or is a scalar."""
    ring, term = known.ring, known.ring.letter_term(letter)
    a = term.arguments[0]
    if a.shape == SCALAR or ring.alphabet.indices[letter]:
        return
    others = [
        ring.letter_term(each) for each in known.kept(op.Symbol, op.Ones, Inverse, op.Root) if each != letter
    ]
    if known.kept(UnitVector):
        others.append(UnitVector(Index(a.shape[0], "i")))
    for x in (x for x in others if x.shape[0] == a.shape[0]):
        for b in _counterparts(known, a, x):
            if isinstance(term, Inverse):
                if known.holds(invertible(a), invertible(b)):
                    lines = (
                        known.prove(equal(a * x, x * b)),
                        known.by(rules.two_sided, a, term),
                        known.prove(invertible(b)),
                    )
                    zero = (
                        gap(lines[1]) * x * Inverse(b)
                        - term * gap(lines[0]) * Inverse(b)
                        - term * x * gap(lines[2])
                    )
                    yield known.consequence(zero, *lines)
            else:
                with suppress(UnprovedError):
                    yield known.by(
                        rules.similarity, a, x, b, term.exponent if isinstance(term, op.Power) else None
                    )


def _counterparts(known: Knowledge, a: Term, x: Term) -> Iterator[Term]:
    ring = known.ring
    if x.shape == a.shape and not known.simple(a * x - x * a).terms:
        yield a
    elif isinstance(x, UnitVector):
        if known.holds(equal(a * x, x * (b := x.transpose() * a * x))):
            yield b
    else:
        value, [first] = known.simple(a * x), ring.letters_in(known.expand(x))
        if value.terms and all(each.word[:1] == (first,) and not each.bound for each in value.terms):
            rest = ((each._replace(word=each.word[1:]), c) for each, c in value.terms.items())
            yield known.term(ring.polynomial((x.shape[1], x.shape[1]), rest))


def of_diagonal(known: Knowledge, d: Term, others: list[Term]) -> Iterator[Inference]:
    """Diagonal matrices commute, and D eᵢ = Dᵢᵢ eᵢ."""
    for other in (each for each in (*others, d) if each.shape == d.shape):
        pairs = [(each, diagonal_part(each)) for each in dict.fromkeys((d, other))]
        for variant in dict.fromkeys((other, other.conjugate())):
            if variant is not d:
                yield known.replace(d * variant - variant * d, *pairs)
    if any(isinstance(term, UnitVector | op.FirstColumns) for term in known.terms):
        line, i = known.prove(equal(d, diagonal_part(d))), fresh_index(d.shape[0], d.indices)
        yield known.consequence(gap(line) * UnitVector(i), line)


def closed(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """A fact about every index, summed into one about a number, a vector or a matrix."""
    term, indices = gap(line), ordered(known.value(line).indices)
    if not 0 < len(indices) <= 2 or (len(indices) == 2 and _depends_on_order(term)):
        return
    is_equation = line.statement.sign == "="
    sums = [summed(indices, term)]
    if all(index.size != OUTCOMES for index in indices) and any(
        isinstance(each, UnitVector) for each in known.terms
    ):
        first, last = UnitVector(indices[0]), UnitVector(indices[-1])
        if term.shape == SCALAR and (is_equation or len(indices) == 1):
            sums.append(summed(indices, term * (first * last.transpose())))
        if is_equation and len(indices) == 1 and term.shape[1] == 1:
            sums.append(summed(indices, term * first.transpose()))
        if is_equation and len(indices) == 1 and term.shape[0] == 1 != term.shape[1]:
            sums.append(summed(indices, first * term))
    if not is_equation and len(indices) == 1 and indices[0].size != OUTCOMES and known.terms[0].indices:
        other = fresh_index(indices[0].size, indices)  # the sum is at least each of its terms
        rest = op.number(1) - delta(indices[0], other)
        sums.append(summed(indices, op.Scale(rest * rest, term)))
    for each in sums:
        yield (
            known.consequence(each, line)
            if is_equation
            else equal_to(known, known.term(known.expand(each)), each)
        )


def _depends_on_order(term: Term) -> bool:
    return any(isinstance(part, op.AtMost) for part in subterms(term))


def at_places(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """A fact that depends on the order of its indices, at the places that the text names."""
    indices = ordered(known.value(line).indices)
    if line.statement.sign == ">=" and len(indices) <= 2 and _depends_on_order(gap(line)):
        choices = [
            [index, *(place for place in sorted(known.places, key=repr) if place.size == index.size)]
            for index in indices
        ]
        for chosen in product(*choices):
            if len(set(chosen)) == len(chosen) and list(chosen) != indices:
                yield known.renamed(line, dict(zip(indices, chosen, strict=True)))


def squared(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """√a = b gives a = b²."""
    left, right = line.statement.left, line.statement.right
    is_plain = line.statement.sign == "=" and not line.statement.condition and left.shape == SCALAR
    if is_plain and (isinstance(left, op.Root) or isinstance(right, op.Root)):
        roots = [known.by(rules.root, side.matrix) for side in (left, right) if isinstance(side, op.Root)]
        signs = [-1 if side is left else 1 for side in (left, right) if isinstance(side, op.Root)]
        zeros = [op.number(sign) * gap(root) for sign, root in zip(signs, roots, strict=True)]
        yield known.consequence(op.total([(left + right) * gap(line), *zeros]), line, *roots)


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
    """It is not 0. So no inner product gives it the length 0, and det(C − λ I) = 0."""
    for form in (
        op.Symbol(each)
        for each in in_order(shifted.variables)
        if each.kind == "inner_product" and not each.ranges
    ):
        if form.shape == shifted.shape:
            length = vector.adjoint() * form * vector
            yield known.by(rules.definite, vector.adjoint(), form, op.Zero(1, 1), saying=invertible(length))
    if any(isinstance(term, Determinant) for term in known.terms):
        line, kernel = known.by(rules.adjugate, shifted.transpose()), known.prove(vanishes(shifted * vector))
        zero = op.Adjugate(shifted) * gap(kernel) - gap(line).transpose() * vector
        known.derive(
            vanishes(vector.squared_norm() * Determinant(shifted)), vector.adjoint() * zero, line, kernel
        )
        yield known.by(rules.cancellation, vector.squared_norm(), Determinant(shifted), op.number(1))
