"""The order in which a search takes in what is given, and tries its tactics."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from pcatheory.derivations import limits
from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, invertible, is_real, semidefinite, vanishes
from pcatheory.derivations.kernel.givens import Given
from pcatheory.derivations.proofs import equalities, inequalities
from pcatheory.derivations.proofs.algebra.lines import UnprovedError, gap
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.proofs.consequences import equations, indices, matrices
from pcatheory.derivations.proofs.functions import constants, determinants, invertibility
from pcatheory.derivations.proofs.intake import Intake, is_diagonality
from pcatheory.derivations.proofs.positivity import vanishing
from pcatheory.derivations.proofs.positivity.evident import as_sum_of_lines, equal_to, evident, larger_part
from pcatheory.derivations.proofs.prover import Prover
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import written_out
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.derivations.terms.trees import replaced, subterms

# Each tactic is paired with the work that it may spend.
Tactics = Iterator[tuple[int, Callable[[], object]]]
_SMALL, _MEDIUM, _LARGE, _ALL = (limits.PROOF_WORK // share for share in (40, 12, 4, 1))
_MOST_ZEROS, _MOST_CASES, _MOST_REAL_EIGENVALUES, _RECENT_LEMMAS = 4, 2, 3, 2
_FEW_VISITS, _FEW_ROUNDS, _MORE_ROUNDS, _ALL_ROUNDS = 20, 3, 5, 7


class Search:
    """For one goal, from the `given` facts. It takes in `lemmas` only if those are not enough."""

    def __init__(
        self, ring: Ring, goal: Relation, given: list[Given], lemmas: list[Given], *, by_entries: bool
    ) -> None:
        self.goal, self.given, self.lemmas = goal, given, lemmas
        terms = subterms(
            goal.difference, *(each.fact.difference for each in given if not is_diagonality(each))
        )
        self.known = Prover(ring, goal.difference, terms, by_entries=by_entries)
        self.intake = Intake(self.known)

    def run(self, *, quick: bool) -> Inference | None:
        for units, tactic in self._tactics(quick):
            with self.known.attempt(units):
                tactic()
            with self.known.attempt(_ALL):
                if line := self.known.find(self.goal):
                    return line
        return None

    def _tactics(self, quick: bool) -> Tactics:
        is_equation = self.goal.sign == "="
        # The order of eigenvalues is costly to take in, and seldom matters to an equation.
        late = [each for each in self.given if is_equation and each.fact.condition and each.fact.sign == ">="]
        yield _ALL, self._at_sight
        yield _ALL, partial(self.intake.start, [each for each in self.given if each not in late])
        yield _ALL, partial(self._directly, visits=0, rounds=1)
        yield _SMALL, self._directly
        for lemmas in filter(None, (self.lemmas[-_RECENT_LEMMAS:], self.lemmas[:-_RECENT_LEMMAS])):
            yield _MEDIUM, partial(self.intake.take, lemmas)
            yield _SMALL, self._directly
        if is_equation:
            yield _SMALL, self._by_squares_in_text
        if is_equation and any(isinstance(side, op.Root) for side in (self.goal.left, self.goal.right)):
            yield _SMALL, partial(equalities.by_squaring, self.known, self.goal)
        if is_equation and any(each.value.shape == SCALAR for each in self.known.equations.listed):
            yield _SMALL, self._by_its_square
        yield _MEDIUM, self._solve_equations
        yield _SMALL, self._directly
        yield _MEDIUM, self._sum_facts
        yield _MEDIUM, self._searching
        if not quick:
            yield _MEDIUM, self._learn_about_eigenvectors
            yield _MEDIUM, partial(self.intake.take, late)
            yield from self._for_equations() if is_equation else self._for_inequalities()

    def _for_equations(self) -> Tactics:
        yield _MEDIUM, self._searching
        yield _MEDIUM, partial(equalities.by_squaring, self.known, self.goal)
        yield _MEDIUM, self._by_its_square
        yield _MEDIUM, self._by_vanishing
        yield _LARGE, self._by_cases
        yield _LARGE, self._searching

    def _for_inequalities(self) -> Tactics:
        known, goal = self.known, self.goal.difference
        yield _MEDIUM, partial(inequalities.by_squaring, known, goal, _MORE_ROUNDS)
        yield _MEDIUM, partial(inequalities.by_multiplying, known, goal, _MORE_ROUNDS)
        if any(each.value.shape == SCALAR for each in known.equations.listed):
            yield _SMALL, self._by_vanishing
        yield _MEDIUM, self._by_trace_bounds
        yield _LARGE, self._by_cases
        yield _LARGE, self._searching

    def _at_sight(self) -> None:
        """It is evident, or a few of the facts add up to it."""
        lines = self.intake.cite(self.given + self.lemmas)
        if self.goal.sign == "=" or not evident(self.known, larger_part(self.known, self.goal)):
            as_sum_of_lines(self.known, self.goal, lines)

    def _parts(self) -> Iterator[Relation]:
        """The goal, or each of its entries. Once they are proved, the goal is."""
        known, difference = self.known, self.goal.difference
        if not constants.is_written_out(known, difference):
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

    def _directly(self, visits: int = _FEW_VISITS, rounds: int = _FEW_ROUNDS) -> None:
        for part in self._parts():
            if part.sign == "=":
                equalities.by_rewriting(self.known, part, visits)
            else:
                inequalities.by_squares(self.known, larger_part(self.known, part), rounds)

    def _searching(self) -> None:
        for part in self._parts():
            if part.sign == "=":
                equalities.by_search(self.known, part)
            else:
                inequalities.by_squares(self.known, larger_part(self.known, part), _ALL_ROUNDS)

    def _solve_equations(self) -> None:
        known = self.known
        stated = (
            known.restated(line, known.substituted)
            for line in self.intake.stated
            if line.statement.sign == "="
        )
        equations.learn_consequences(known, [known.as_equation(line) for line in stated])
        matrices.learn_commutations(known)

    def _sum_facts(self) -> None:
        known, is_equation = self.known, self.goal.sign == "="
        for tactic in [indices.sums] if is_equation else [indices.sums, matrices.of_matrix]:
            for line in [
                each for each in self.intake.stated if each.statement.sign == "=" or not is_equation
            ]:
                with suppress(UnprovedError):
                    for each in list(tactic(known, known.restated(line, known.substituted))):
                        self.intake.learn(each)

    def _learn_about_eigenvectors(self) -> None:
        known = self.known
        symbols = {term.variable: term for term in known.terms if isinstance(term, op.Symbol)}
        for declared, symbol in symbols.items():
            if declared.kind == "eigenvector" and declared.argument:
                for line in matrices.of_eigenvector(known, symbol, declared.argument):
                    known.learn(line)
        values = [
            symbol
            for declared, symbol in symbols.items()
            if declared.kind == "eigenvalue" and declared.is_complex
        ]
        for value in values[:_MOST_REAL_EIGENVALUES]:
            with known.attempt(_SMALL):
                known.learn(equalities.by_search(known, is_real(value)))

    def _by_trace_bounds(self) -> None:
        if inequalities.learn_trace_bounds(self.known, self.goal.difference):
            with suppress(UnprovedError):
                inequalities.by_squaring(self.known, self.goal.difference, _FEW_ROUNDS)
                return
            self._directly()

    def _by_squares_in_text(self) -> None:
        if [line for line in list(self.known.cited) if vanishing.learn_zero_from_text(self.known, line)]:
            self._searching()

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
        kinks = (
            fact for given in self.intake.unmet if given.reason == "assumed" for fact in given.conditions
        )
        scalars = [
            each
            for each in map(invertibility.said_invertible, kinks)
            if each and each.shape == SCALAR and not each.indices
        ]
        if self.goal.sign == ">=":
            scalars += inequalities.weights_that_may_vanish(known, self.goal.difference)
        scalars += determinants.shifts_that_may_vanish(known)
        for scalar in scalars[:_MOST_CASES]:
            if (otherwise := self._in_case(invertible(scalar))) and (
                if_zero := self._in_case(vanishes(scalar))
            ):
                known.write(self.goal, "cases", (scalar,), [if_zero, otherwise])
                return

    def _in_case(self, case: Relation) -> Inference | None:
        given = [*self.given, Given(case, "case")]
        return Search(self.known.ring, self.goal, given, self.lemmas, by_entries=self.known.by_entries).run(
            quick=False
        )
