"""The knowledge of one search, wired to the tactics: how it learns a line, and how it proves a premise."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import semidefinite, vanishes
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs import equalities, inequalities
from pcatheory.derivations.proofs.algebra.equations import Multiple
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap, marked
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.proofs.denominators import clearings
from pcatheory.derivations.proofs.functions import (
    constants,
    determinants,
    exponentials,
    inverses,
    invertibility,
    roots,
)
from pcatheory.derivations.proofs.positivity.evident import as_sum_of_lines, equal_to, larger_part, learn_sign
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import all_places
from pcatheory.derivations.terms.operations import Term

_FUNCTIONS: dict[type, Callable[..., Inference | None]] = {
    op.Inverse: inverses.inverse,
    op.Root: roots.root,
    op.Determinant: determinants.determinant,
    op.Adjugate: determinants.adjugate,
    op.Exp: exponentials.exponential,
    op.Log: exponentials.logarithm,
    op.Sin: exponentials.sine,
    op.Cos: exponentials.cosine,
    op.Power: exponentials.power,
}
_VISITS_FOR_A_PREMISE, _ROUNDS_FOR_A_PREMISE = 8, 2


class Prover(Knowledge):
    """`definitions` are the hypotheses x = t, by x. `cited` are the lines that state what is given."""

    def __init__(self, ring: Ring, goal: Term, terms: list[Term], *, by_entries: bool) -> None:
        super().__init__(ring, goal, terms, by_entries=by_entries)
        self.definitions: dict[op.Variable, tuple[op.Symbol, Inference]] = {}
        self.cited: dict[Inference, None] = {}
        self._pending: set[tuple[str, Polynomial]] = set()

    def prove(self, fact: Relation) -> Inference:
        if line := self.find(fact):
            return line
        if (key := (fact.sign, self.expand(fact.difference))) in self._pending:
            raise UnprovedError
        self._pending.add(key)
        try:
            if fact.sign == ">=":
                with suppress(UnprovedError):
                    return as_sum_of_lines(self, fact, list(self.cited))
                return inequalities.by_squares(self, larger_part(self, fact), _ROUNDS_FOR_A_PREMISE)
            if matrix := invertibility.said_invertible(fact):
                return invertibility.prove_invertible(self, matrix)
            return equalities.by_rewriting(self, fact, _VISITS_FOR_A_PREMISE)
        finally:
            self._pending.remove(key)

    def substituted(self, value: Polynomial) -> tuple[Polynomial, list[Multiple]]:
        if not self.by_entries:
            return super().substituted(value)
        value, first = constants.unrolled(self, value)
        value, second = super().substituted(value)
        return value, first + second

    def find_meaning(self, letter: int) -> Inference | None:
        term, arguments = self.ring.letter_term(letter), self.ring.letters[letter].arguments
        if isinstance(term, op.Symbol) and term.variable in self.definitions:
            symbol, line = self.definitions[term.variable]
            renaming = dict(zip(symbol.subscripts, term.subscripts, strict=True))
            return self.renamed(line, renaming) if renaming else line
        if not arguments:
            return constants.constant(self, term)
        simple = [self.simplified(argument)[0] for argument in arguments]
        if isinstance(term, op.Power) and not op.is_integer(self.term(simple[1])):
            simple[1] = arguments[1]
        if simple != list(arguments):
            return self._with_arguments(term, list(map(self.term, simple)))
        return _FUNCTIONS[type(term)](self, *arguments)

    def _with_arguments(self, term: Term, arguments: list[Term]) -> Inference:
        """What is known of the old argument is carried over to the new."""
        old = term.arguments[0]
        if invertibility.as_written(self, old):
            invertibility.learn_invertible(self, old)
        for variant, transpose, conjugate in self.ring.variants(self.expand(old)):
            if self.find(semidefinite(self.term(variant))):
                equal_to(self, arguments[0], marked(self.term(variant), transpose, conjugate))
        return self.replace(term, *zip(term.arguments, arguments, strict=True))

    def learn(self, line: Inference) -> None:
        with suppress(UnprovedError):
            if line.statement.sign == ">=":
                learn_sign(self, line)
            elif matrix := invertibility.said_invertible(line.statement):
                invertibility.learn_invertible(self, matrix)
            else:
                for part in self._entries(self.restated(line, self.substituted)):
                    self._learn_equation(part)

    def _entries(self, line: Inference) -> Iterator[Inference]:
        term = gap(line)
        if constants.is_written_out(self, term):
            units = ([op.UnitVector(place) for place in all_places(int(str(size)))] for size in term.shape)
            for row, column in product(*units):
                yield self.consequence(row.transpose() * term * column, line)
        else:
            yield line

    def _learn_equation(self, line: Inference) -> None:
        if self.value(line).indices:  # under a sum, its denominators cannot be cleared
            self.equations.add(self.value(line), line)
        line = self.as_equation(line)
        if self.value(line).terms and not invertibility.learn_from_equation(self, line):
            for each in dict.fromkeys((line, self.restated(line, self.equations.rewritten))):
                self.equations.add(self.value(each), each)

    def as_equation(self, line: Inference) -> Inference:
        """With its inverses cancelled, and its denominators cleared."""
        line = self.restated(line, lambda value: (self.equations.cancelled(value), []))
        for divisor, _, new, same in clearings(self, self.value(line)):
            line = self.derive(vanishes(new), divisor * gap(line) - gap(same), line, same)
        return line
