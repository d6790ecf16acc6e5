"""Giving every variable a value, so that all the hypotheses hold."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from pcatheory._support.containers import Array
from pcatheory.derivations.instances.balls import TooCloseError
from pcatheory.derivations.instances.draws.kinds import Draws
from pcatheory.derivations.instances.instance import Member
from pcatheory.derivations.instances.numbers import UndefinedError
from pcatheory.derivations.instances.solver.constraints import Constraint
from pcatheory.derivations.instances.solver.moves import Moved, Moves
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.derivations.terms.operations import Variable
from pcatheory.derivations.terms.shapes import OUTCOMES

Candidates = Callable[[Variable], Iterable[Array]]

_MOST_UNKNOWNS, _MOST_FAILED_MOVES, _MOST_REPAIRS, _COST_OF_A_MOVE = 4, 20, 2, 100
# The work that moves may spend in vain, in a quick attempt and in a thorough one.
_MOST_WASTED_WORK = (15_000, 50_000)


class Solver:
    """It meets each hypothesis once all its variables have values, by moving one of them."""

    def __init__(self, draw: Draws, constraints: Sequence[Constraint]) -> None:
        self.draw, self.instance, self.random = draw, draw.instance, draw.random
        self._waiting, self._met = list(constraints), list[Constraint]()
        # Balls cannot show that an equation holds. These do because their balls were made to hold a solution.
        self._by_construction = frozenset[Constraint]()
        self._moves_left, self._wasted, self._is_thorough = _MOST_FAILED_MOVES, 0, False

    def populate(self, variables: Sequence[Variable], candidates: Candidates, *, is_thorough: bool) -> bool:
        """Costly moves are made only if it `is_thorough`, and only for a variable's first candidate."""
        if not all(map(self._holds, self._ready(None))):
            return False
        for declared in variables:
            ready, restore, met = self._ready(declared), self._restorer(), self._met
            for attempt, value in enumerate(candidates(declared)):
                self._is_thorough, self._met = is_thorough and not attempt, met.copy()
                self.instance.set(declared, value)
                if self._meet_in_turn(ready, declared, []):
                    break
                restore()
            else:
                return False
        return True

    def try_to_meet(self, constraint: Constraint) -> None:
        """One more, once all have values. If it cannot be met, they stay as they are."""
        self._is_thorough, self._moves_left, met = True, _MOST_UNKNOWNS, self._met.copy()
        self._meet_in_turn([constraint], None, [])
        self._met = met

    def is_sure(self) -> bool:
        """Draws are built to be of their kinds, but a refutation does not rest on that."""
        members = (member for declared in self.instance.values for member in self.instance.members(declared))
        return all(map(self.instance.is_of_its_kind, members)) and all(map(self._holds, self._met))

    def _ready(self, newest: Variable | None) -> list[Constraint]:
        """Those that lacked only this variable, in the order of its members, with equations first."""
        known = {newest, *self.instance.values}
        ready = [each for each in self._waiting if each.relation.variables <= known]
        self._waiting = [each for each in self._waiting if not each.relation.variables <= known]

        def turn(constraint: Constraint) -> tuple[tuple[int, ...], bool]:
            places = (member.at for member in constraint.members if member.variable is newest)
            return max(places, default=()), not constraint.is_equation

        return sorted(ready, key=turn)

    def _restorer(self) -> Callable[[], None]:
        values, by_construction = dict(self.instance.values), self._by_construction

        def restore() -> None:
            self._by_construction = by_construction
            for declared, value in values.items():
                if self.instance.values[declared] is not value:
                    self.instance.set(declared, value)

        return restore

    def _holds(self, constraint: Constraint) -> bool:
        self.instance.numbers.budget.spend(10)
        if constraint in self._by_construction:
            return True
        with suppress(UndefinedError, TooCloseError):
            return self.instance.holds_at(constraint.relation, constraint.at)
        return False

    def _meet_in_turn(
        self, constraints: list[Constraint], newest: Variable | None, fixed: list[list[Member]]
    ) -> bool:
        for constraint in constraints:
            self._met.append(constraint)
            if not (self._holds(constraint) or self._meet(constraint, newest, fixed)):
                return False
        return True

    def _meet(self, constraint: Constraint, newest: Variable | None, fixed: list[list[Member]]) -> bool:
        """`fixed` has the members of the moves that broke this constraint, which must not be undone."""
        try:
            self.instance(constraint.relation.difference, constraint.at)
        except (UndefinedError, TooCloseError):  # moves start from its value
            return False
        restore, met, budget = self._restorer(), self._met, self.instance.numbers.budget
        moves = Moves(self.draw, constraint, met, is_thorough=self._is_thorough)
        for move in moves.on(self._unknowns(constraint, newest, fixed)):
            if self._moves_left <= 0 or self._wasted > _MOST_WASTED_WORK[self._is_thorough]:
                break
            before, wasted = budget.spent, self._wasted
            budget.spend(_COST_OF_A_MOVE)
            with suppress(UndefinedError, OutOfReachError):
                if self._keep(constraint, move(), fixed):
                    return True
            self._moves_left, self._wasted = self._moves_left - 1, wasted + budget.spent - before
            self._met = met
            restore()
        return False

    def _keep(self, constraint: Constraint, moved: Moved, fixed: list[list[Member]]) -> bool:
        """Whether a move met its constraint, and what it broke could be repaired by other moves."""
        self._by_construction = frozenset(
            each for each in self._by_construction if each.members.isdisjoint(moved.members)
        )
        if moved.is_a_construction:
            self._by_construction |= {constraint}
        if not (self._holds(constraint) and all(map(self.instance.is_of_its_kind, moved.members))):
            return False
        self.instance.numbers.budget.spend(len(self._met) // 2)
        touched = (each for each in self._met if not each.members.isdisjoint(moved.members))
        broken = [each for each in touched if not self._holds(each)]
        if broken and len(fixed) >= _MOST_REPAIRS:
            return False
        self._met = [each for each in self._met if each not in broken]
        return self._meet_in_turn(broken, None, [*fixed, moved.members])

    def _unknowns(
        self, constraint: Constraint, newest: Variable | None, fixed: list[list[Member]]
    ) -> list[Member]:
        """The last member of each variable, in a random order: each leads to another family of solutions."""
        free = sorted(constraint.members.difference(*fixed), key=Member.order)
        unknowns = list({member.variable: member for member in free}.values())
        self.random.shuffle(unknowns)
        defined = {side.variable for side, _ in constraint.relation.definitions}
        is_direct = not self._is_thorough or self.random.random() < 0.5

        def reluctance(member: Member) -> tuple[bool, bool, bool]:
            declared = member.variable
            is_delicate = bool(declared.decomposition) or OUTCOMES in declared.ranges
            return is_delicate, is_direct and declared not in defined, is_direct and declared is not newest

        return sorted(unknowns, key=reluctance)[:_MOST_UNKNOWNS]
