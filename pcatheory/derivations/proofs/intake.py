"""Taking in what is given, in an order in which each fact can be used to simplify the later ones."""

from collections.abc import Iterable

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal
from pcatheory.derivations.kernel.givens import Given
from pcatheory.derivations.proofs.algebra.lines import gap, marked
from pcatheory.derivations.proofs.consequences import equations, indices, matrices
from pcatheory.derivations.proofs.functions.invertibility import said_invertible
from pcatheory.derivations.proofs.positivity.evident import evident
from pcatheory.derivations.proofs.prover import Prover
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.derivations.terms.trees import subterms

_DEEPEST_DEFINITIONS = 60


class Intake:
    """`stated` are the lines that were learned, and `unmet` the givens whose conditions were not proved."""

    def __init__(self, known: Prover) -> None:
        self.known = known
        self.stated: list[Inference] = []
        self.unmet: list[Given] = []
        self.has_lemmas = False

    def cite(self, facts: Iterable[Given]) -> list[Inference]:
        """Those whose conditions are already lines. They can then be premises, but nothing is learned."""
        lines = []
        for given in facts:
            conditions = [line for fact in given.conditions if (line := self.known.find(fact))]
            if len(conditions) == len(given.conditions):
                lines.append(self.known.write(given.fact, "given", (given,), conditions))
        self.known.cited |= dict.fromkeys(lines)
        return lines

    def start(self, facts: list[Given]) -> None:
        """Definitions go first, since they change every other fact, and then the plain equations."""
        known = self.known
        self._define([each.fact for each in facts if each.reason != "exists" and not each.conditions])
        for term in known.terms:
            if isinstance(term, op.Root) and term.is_norm:
                evident(known, term.matrix)
        diagonals = [each.fact.left for each in facts if is_diagonality(each)]
        for count, diagonal in enumerate(diagonals):
            for line in matrices.of_diagonal(known, diagonal, diagonals[:count]):
                known.learn(line)
        is_word = [each for each in facts if is_diagonality(each) and not known.by_entries]
        rest = [
            each
            for each in facts
            if each not in is_word or each.fact.left.variables & known.definitions.keys()
        ]
        self.take([each for each in rest if not _stage(each)])
        self._learn_symmetries()
        self.take(sorted(filter(_stage, rest), key=_stage))
        unmet, self.unmet = self.unmet, []
        self.take(unmet)

    def take(self, facts: Iterable[Given]) -> None:
        known = self.known
        for given in facts:
            if not known.holds(*given.conditions):
                self.unmet.append(given)
                continue
            [line] = self.cite([given])
            if given.reason == "proved" and not known.simple(gap(line)).terms:  # rewriting knows it already
                continue
            self.has_lemmas |= given.reason == "proved"
            for each in (line, *indices.at_places(known, line), *equations.squared(known, line)):
                self.learn(each)

    def learn(self, line: Inference) -> None:
        self.known.learn(line)
        if not said_invertible(line.statement):
            self.stated.append(line)

    def _define(self, facts: list[Relation]) -> None:
        """A hypothesis x = t gives x its meaning, unless t holds a sum, which is better rewritten as x."""
        known, reached, depth = self.known, dict[op.Variable, frozenset[op.Variable]](), 0
        for fact in (each for each in facts if each.sign == "=" and not each.condition):
            for symbol, term, sign in ((fact.left, fact.right, 1), (fact.right, fact.left, -1)):
                inside = term.variables.union(*(reached.get(each, ()) for each in term.variables))
                if not isinstance(symbol, op.Symbol) or symbol.variable in {*reached, *inside}:
                    continue
                is_general = len(symbol.indices) == len(symbol.subscripts) and term.indices <= symbol.indices
                has_sum = any(isinstance(each, op.Summation) for each in subterms(term))
                if is_general and not has_sum and depth + term.depth < _DEEPEST_DEFINITIONS:
                    reached |= {
                        name: under | inside for name, under in reached.items() if symbol.variable in under
                    }
                    reached[symbol.variable], depth, line = inside, depth + term.depth, known.prove(fact)
                    line = known.derive(equal(symbol, term), op.number(sign) * gap(line), line)
                    known.definitions[symbol.variable] = symbol, line
                    break

    def _learn_symmetries(self) -> None:
        """What is left of a definition x = t is that t is real or symmetric where x is."""
        known = self.known
        for symbol, line in known.definitions.values():
            for transpose, conjugate in ((True, False), (False, True), (True, True)):
                is_symmetry = known.expand(marked(symbol, transpose, conjugate)) == known.expand(symbol)
                if is_symmetry and not (transpose and symbol.shape == SCALAR):
                    self.learn(known.consequence(marked(gap(line), transpose, conjugate) - gap(line), line))


def is_diagonality(given: Given) -> bool:
    """Whether it is the fact that the kind `diagonal` stands for."""
    left, right = given.fact.left, given.fact.right
    return given.reason == "declared" and isinstance(left, op.Symbol) and isinstance(right, op.Summation)


def _stage(given: Given) -> int:
    """Otherwise the order of the text is kept, in which what a line needs to exist comes before it."""
    functions = (term for term in subterms(given.fact.difference) if isinstance(term, op.Function))
    is_plain = all(isinstance(term, op.Power) and isinstance(term.exponent, op.Number) for term in functions)
    if given.fact.sign == "=" and is_plain:
        return 0
    if given.reason == "declared":
        return 1
    return 3 if given.conditions else 2
