"""The order in which a search takes in what is given, and tries its tactics."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import get_args

from pcatheory.derivations import limits
from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, is_real, semidefinite, vanishes
from pcatheory.derivations.kernel.givens import Given
from pcatheory.derivations.proofs import consequences, equalities, inequalities
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap, marked
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.proofs.functions import constants, determinants, inverses
from pcatheory.derivations.proofs.positivity import vanishing
from pcatheory.derivations.proofs.positivity.evident import equal_to, evident
from pcatheory.derivations.proofs.prover import Prover
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import written_out
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.derivations.terms.trees import replaced, subterms

Tactic = Callable[[], object]
_MOST_ZEROS, _MOST_CASES, _MOST_REAL_EIGENVALUES = 4, 2, 3
_DEEPEST_DEFINITION = 60
_FEW_ROUNDS, _ALL_ROUNDS = 3, 7
# Shares of the work that one search may spend.
_SMALL, _MEDIUM, _LARGE = (limits.PROOF_WORK // share for share in (60, 15, 5))


class Search:
    """For one goal, from the `given` facts. It takes in `lemmas` only if those are not enough."""

    def __init__(
        self, ring: Ring, goal: Relation, given: list[Given], lemmas: list[Given], *, by_entries: bool
    ) -> None:
        self.goal, self.given, self.lemmas = goal, given, lemmas
        terms = subterms(
            goal.difference,
            *(
                each.fact.difference
                for each in given + lemmas
                if each.reason != "declared" or not _is_diagonality(each.fact)
            ),
        )
        self.known = Prover(ring, terms, by_entries=by_entries)
        self.unmet: list[Given] = []
        self.stated: list[Inference] = []

    def run(self, *, quick: bool) -> Inference | None:
        for units, tactic in self._tactics(quick):
            with self.known.attempt(units):
                tactic()
            if line := self.known.find(self.goal):
                return line
        return None

    def _tactics(self, quick: bool) -> Iterator[tuple[int, Tactic]]:
        known, whole = self.known, limits.PROOF_WORK
        yield whole, self._take_in_given
        yield whole, partial(self._directly, visits=0, rounds=1)
        yield _SMALL, self._directly
        if self.lemmas:
            yield _LARGE, partial(self._take_in, self.lemmas)
            yield _SMALL, self._directly
        if self.goal.sign == "=" and any(each.value.shape == SCALAR for each in known.equations.listed):
            yield _MEDIUM, self._by_its_square
        yield _LARGE, self._draw_consequences
        yield _MEDIUM, self._searching
        if quick:
            return
        yield _MEDIUM, self._learn_about_eigenvectors
        if self.goal.sign == "=":
            yield _MEDIUM, partial(equalities.by_squaring, known, self.goal)
            yield _LARGE, self._by_its_square
        else:
            goal = self.goal.difference
            yield _LARGE, partial(inequalities.by_squaring, known, goal, _FEW_ROUNDS)
            yield _MEDIUM, partial(inequalities.by_multiplying, known, goal, _ALL_ROUNDS)
        yield _LARGE, self._by_vanishing
        yield 2 * _LARGE, self._searching
        if self.goal.sign == ">=":
            yield _LARGE, self._by_trace_bounds
        yield whole, self._by_cases

    def _cite(self, given: Given) -> Inference:
        conditions = list(map(self.known.prove, given.conditions))
        return self.known.write(given.fact, "given", (given,), conditions)

    def _take_in_given(self) -> None:
        """Definitions go first, since they change every other fact, and then the plain equations."""
        known, plain = self.known, [each for each in self.given if not each.conditions]
        for given in plain:
            self._cite(given)
        self._define([each for each in plain if each.reason in ("assumed", "declared", "case")])
        for term in known.terms:
            if isinstance(term, op.Root) and term.is_norm:
                evident(known, term.matrix)
        diagonals = [each.fact.left for each in plain if _is_diagonality(each.fact)]
        for count, diagonal in enumerate(diagonals):
            for line in consequences.of_diagonal(known, diagonal, diagonals[:count]):
                known.learn(line)
        rest = [
            each
            for each in self.given
            if not _is_diagonality(each.fact)
            or known.by_entries
            or each.fact.left.variables & known.definitions.keys()
        ]
        self._take_in([each for each in rest if not _stage(each)])
        self._learn_symmetries()
        self._take_in(sorted(filter(_stage, rest), key=_stage))
        self._take_in(unmet := self.unmet.copy())
        self.unmet = self.unmet[len(unmet) :]

    def _take_in(self, facts: list[Given]) -> None:
        for given in facts:
            try:
                line = self._cite(given)
            except UnprovedError:
                self.unmet.append(given)
                continue
            if given.reason == "proved" and not self.known.simple(gap(line)).terms:
                continue  # rewriting knows it already
            for each in (line, *(consequences.at_places(self.known, line) if self.goal.sign == ">=" else ())):
                self._learn(each)

    def _learn(self, line: Inference) -> None:
        self.known.learn(line)
        if not inverses.said_invertible(line.statement):
            self.stated.append(line)

    def _define(self, facts: list[Given]) -> None:
        """A hypothesis x = t gives x its meaning. What is left of it is that t has x's symmetry."""
        known, reached, depth = self.known, dict[op.Variable, frozenset[op.Variable]](), 0
        for given in facts:
            for symbol, term, sign in (
                (given.fact.left, given.fact.right, 1),
                (given.fact.right, given.fact.left, -1),
            ):
                inside = term.variables.union(*(reached.get(each, ()) for each in term.variables))
                if given.fact.sign != "=" or given.fact.condition or not isinstance(symbol, op.Symbol):
                    continue
                is_general = len(symbol.indices) == len(symbol.subscripts) and term.indices <= symbol.indices
                has_sum = any(isinstance(each, op.Summation) for each in subterms(term))
                if (
                    is_general
                    and not has_sum
                    and symbol.variable not in {*reached, *inside}
                    and depth + term.depth < _DEEPEST_DEFINITION
                ):
                    reached = {
                        name: under | inside if symbol.variable in under else under
                        for name, under in reached.items()
                    }
                    reached[symbol.variable], depth = inside, depth + term.depth
                    line = known.prove(given.fact)
                    known.definitions[symbol.variable] = (
                        symbol,
                        known.derive(equal(symbol, term), op.number(sign) * gap(line), line),
                    )
                    break

    def _learn_symmetries(self) -> None:
        known = self.known
        for symbol, line in known.definitions.values():
            for transpose, conjugate in ((True, False), (False, True), (True, True)):
                if known.expand(marked(symbol, transpose, conjugate)) == known.expand(symbol) and (
                    symbol.shape != SCALAR or not transpose
                ):
                    self._learn(known.consequence(marked(gap(line), transpose, conjugate) - gap(line), line))

    def _draw_consequences(self) -> None:
        known = self.known
        is_inequality = self.goal.sign == ">="
        for tactic in (
            (consequences.closed, consequences.of_matrix) if is_inequality else (consequences.closed,)
        ):
            for line in [each for each in self.stated if is_inequality or each.statement.sign == "="]:
                with suppress(UnprovedError):
                    for each in list(tactic(known, known.restated(line, known.substituted))):
                        self._learn(each)
        for letter in known.kept(*get_args(op.Function)):
            if any(known.simplified(each)[0] != each for each in known.ring.letters[letter].arguments):
                with suppress(UnprovedError):
                    if meaning := known.find_meaning(letter):
                        known.learn(meaning)
        equations = (
            known.restated(line, known.substituted) for line in self.stated if line.statement.sign == "="
        )
        consequences.draw_consequences(known, [known.as_equation(line) for line in equations])

    def _learn_about_eigenvectors(self) -> None:
        known = self.known
        symbols = [term for term in known.terms if isinstance(term, op.Symbol)]
        symbols = list({symbol.variable: symbol for symbol in symbols}.values())
        for symbol in symbols:
            if symbol.variable.kind == "eigenvector" and symbol.variable.argument:
                for line in consequences.of_eigenvector(known, symbol, symbol.variable.argument):
                    known.learn(line)
        values = [each for each in symbols if each.variable.kind == "eigenvalue" and each.is_complex]
        for value in values[:_MOST_REAL_EIGENVALUES]:
            with known.attempt(_SMALL):
                known.learn(equalities.by_search(known, is_real(value)))

    def _parts(self) -> Iterator[Relation]:
        """The goal, or each of its entries. Once they are proved, the goal is."""
        known, difference = self.known, self.goal.difference
        if not (known.by_entries and constants.is_numeric(difference) and difference.shape != SCALAR):
            yield self.goal
            return
        value, multiples = known.substituted(known.expand(difference))
        line = known.by(rules.entries, known.term(value))
        written = known.term(known.expand(written_out(known.term(value))))
        same = known.combine(equal(difference, written), [*multiples, known.as_multiple(line)])
        if self.goal.sign == ">=":
            yield semidefinite(written)
            equal_to(known, difference, written)
            return
        entries = [entry for entry in written.arguments if known.expand(entry).terms]
        yield from map(vanishes, entries)
        lines = [known.prove(vanishes(entry)) for entry in entries]
        zero = replaced(written, dict(zip(entries, map(gap, lines), strict=True)))
        known.derive(self.goal, gap(same) + zero, same, *lines)

    def _directly(self, visits: int = 20, rounds: int = _FEW_ROUNDS) -> None:
        for part in self._parts():
            if part.sign == "=":
                equalities.by_rewriting(self.known, part, visits)
            else:
                inequalities.by_squares(
                    self.known,
                    part.left if isinstance(part.right, op.Zero) and not part.condition else part.difference,
                    rounds,
                )

    def _searching(self) -> None:
        for part in self._parts():
            if part.sign == "=":
                equalities.by_search(self.known, part)
            else:
                inequalities.by_squares(self.known, part.difference, _ALL_ROUNDS)

    def _by_trace_bounds(self) -> None:
        inequalities.learn_trace_bounds(self.known, self.goal.difference)
        inequalities.by_squaring(self.known, self.goal.difference, _FEW_ROUNDS)

    def _by_its_square(self) -> None:
        known = self.known
        if vanishing.learn_zeros(known, vanishing.squares_of(known, known.simple(self.goal.difference))):
            self._searching()

    def _by_vanishing(self) -> None:
        for _ in range(_MOST_ZEROS):
            if not vanishing.learn_zeros(self.known, vanishing.squares_in_facts(self.known)):
                return
            with self.known.attempt(_SMALL):
                self._searching()
                return

    def _by_cases(self) -> None:
        """A scalar is 0 or it is not: a kink of a gradient, a weight in a square, or λ in det(λ I + A)."""
        known = self.known
        if any(each.reason == "case" for each in self.given):
            return
        conditions = (
            inverses.said_invertible(fact)
            for given in self.unmet
            if given.reason == "assumed"
            for fact in given.conditions
        )
        scalars = [each for each in conditions if each and each.shape == SCALAR and not each.indices]
        if self.goal.sign == ">=":
            scalars += inequalities.weights_that_may_vanish(known, self.goal.difference)
        scalars += determinants.shifts_that_may_vanish(known)
        for scalar in scalars[:_MOST_CASES]:
            proofs = []
            for case in (invertible(scalar), vanishes(scalar)):
                search = Search(
                    known.ring,
                    self.goal,
                    [*self.given, Given(case, "case")],
                    self.lemmas,
                    by_entries=known.by_entries,
                )
                if not (proof := search.run(quick=False)):
                    break
                proofs.append(proof)
            else:
                known.write(self.goal, "cases", (scalar,), proofs[::-1])
                return


def _is_diagonality(fact: Relation) -> bool:
    return (
        isinstance(fact.left, op.Symbol)
        and fact.left.variable.kind == "diagonal"
        and isinstance(fact.right, op.Summation)
        and fact.right.variables == fact.left.variables
        and fact.sign == "="
    )


def _stage(given: Given) -> int:
    """Otherwise the order of the text is kept, in which what a line needs to exist comes before it."""
    functions = [
        term
        for term in subterms(given.fact.difference)
        if isinstance(term, op.Function)
        and not (isinstance(term, op.Power) and isinstance(term.exponent, op.Number))
    ]
    if given.fact.sign == "=" and not functions:
        return 0
    return 1 if given.reason == "declared" else 3 if given.conditions else 2
