"""What follows from one equation: its determinants, and it solved for a letter or an inverse."""

from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, unit
from pcatheory.derivations.kernel.monomials import Word
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap
from pcatheory.derivations.proofs.functions.determinants import of_factors
from pcatheory.derivations.proofs.functions.invertibility import (
    learn_invertible,
    product_of_inverses,
    transported,
)
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Determinant, Term, number
from pcatheory.derivations.terms.shapes import SCALAR, Dimension


def learn_consequences(known: Knowledge, lines: list[Inference]) -> None:
    for tactic in (_determinants, _solved_for_inverses, _solved_for_letters):
        for line in lines:
            with suppress(UnprovedError):
                for consequence in list(tactic(known, line)):
                    known.learn(consequence)
    for letter in known.kept(*get_args(op.Function)):  # a later equation may simplify an argument
        if any(known.simplified(each)[0] != each for each in known.ring.letters[letter].arguments):
            with suppress(UnprovedError):
                if meaning := known.find_meaning(letter):
                    known.learn(meaning)


def _two_sides(known: Knowledge, line: Inference) -> tuple[Term, Term] | None:
    """Of an equation between two square monomials. The first has a positive coefficient, if either does."""
    value = known.value(line)
    if len(value.terms) != 2 or value.shape[0] != value.shape[1]:
        return None
    first, second = sorted(known.ring.parts(value), key=lambda part: known.ring.leading(part)[1] < 0)
    return known.term(first), known.term(known.ring.times(second, -1))


def _determinants(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """Equal matrices have equal determinants. Each is factored as written: rewriting would give 0 = 0."""
    sides = _two_sides(known, line)
    if not sides or sides[0].shape == SCALAR or not known.mentions(Determinant):
        return
    left, right = sides
    known.derive(equal(left, right), gap(line), line)
    lines = [known.replace(Determinant(left), (left, right))]
    zero = gap(lines[0])
    for side, sign in ((left, -1), (right, 1)):
        if factored := of_factors(known, known.expand(side)):
            lines.append(factored)
            zero += number(sign) * gap(factored)
    yield known.consequence(zero, *lines)


def _solved_for_inverses(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """If one side is invertible, so is the other. Then A B C = I gives A⁻¹ = B C, B⁻¹ = C A, and so on."""
    ring, equations, value = known.ring, known.equations, known.value(line)
    sides = _two_sides(known, line)
    is_square = all(ring.letters[letter].shape == value.shape for each in value.terms for letter in each.word)
    if not sides or not is_square or any(map(ring.alphabet.indices_in, value.terms)):
        return
    left, right = sides
    known.derive(equal(left, right), gap(line), line)
    if known.holds(invertible(right)):
        transported(known, right, left)
    else:
        transported(known, left, right)
    for side in sides:
        learn_invertible(known, side, rewrite=False)
    divisor = product_of_inverses(known, known.expand(right))
    loops, word, _ = ring.leading(equations.cancelled(known.expand(left * divisor)))[0]
    for loop in dict.fromkeys(loops):
        if value.shape == SCALAR and loop in equations.reciprocals:
            yield known.consequence(
                known.term(ring.scalar(equations.reciprocals[loop])) * divisor * gap(line), line
            )
    if all(letter in equations.inverses for letter in word):
        for k in range(len(word)):
            before = ring.word_term(word[:k]) if k else unit(left)
            yield known.consequence(
                _inverse_of(known, word[: k + 1], value.shape[0]) * gap(line) * divisor * before, line
            )


def _solved_for_letters(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """S Q = Q Λ gives S = Q Λ Q⁻¹: the invertible letters around one letter move to the other side."""
    value = known.value(line)
    for _, word, _ in value.terms:
        others = [k for k, letter in enumerate(word) if letter not in known.equations.inverses]
        if len(word) < 2 or len(others) > 1:
            continue
        for k in others or range(len(word)):
            before = _inverse_of(known, word[:k], value.shape[0])
            after = _inverse_of(known, word[k + 1 :], value.shape[1])
            yield known.consequence(before * gap(line) * after, line)


def _inverse_of(known: Knowledge, word: Word, size: Dimension) -> Term:
    """The inverse of a word whose letters each have one."""
    inverse = tuple(known.equations.inverses[letter] for letter in reversed(word))
    return known.ring.word_term(inverse) if word else op.Identity(size)


def squared(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """√a = b gives a = b²."""
    fact = line.statement
    if fact.sign != "=" or fact.condition or fact.left.shape != SCALAR:
        return
    lines, zero = [line], (fact.left + fact.right) * gap(line)
    for side, sign in ((fact.left, -1), (fact.right, 1)):
        if isinstance(side, op.Root):
            lines.append(known.by(rules.root, side.matrix))
            zero += number(sign) * gap(lines[-1])
    if len(lines) > 1:
        yield known.consequence(zero, *lines)
