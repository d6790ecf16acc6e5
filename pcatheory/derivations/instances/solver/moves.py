"""The ways to make one constraint hold by changing an unknown. Each may fail, and is checked afterward."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.derivations.instances.arrays import identity, is_zero, zeros
from pcatheory.derivations.instances.balls import TooCloseError, has_balls
from pcatheory.derivations.instances.draws.bases import orthonormalized
from pcatheory.derivations.instances.draws.kinds import EXTREME, Draws
from pcatheory.derivations.instances.instance import Member
from pcatheory.derivations.instances.numbers import UndefinedError
from pcatheory.derivations.instances.roots import common_root
from pcatheory.derivations.instances.solver.constraints import NOT_POLYNOMIAL, Constraint, degree, members_in
from pcatheory.derivations.instances.solver.linear import direction, free_entries, move_to_nearest_solution
from pcatheory.derivations.instances.solver.lines import (
    Line,
    move_to_enclosed_root,
    move_to_exact_root,
    points_to_try,
    polynomials_of,
)
from pcatheory.derivations.terms.operations import Term, Zero
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR

_FEW_ENTRIES, _MOST_POINTS, _MOST_OTHERS, _HIGHEST_SOLVED_DEGREE = 12, 10, 4, 2


class Moved(NamedTuple):
    """It `is_a_construction` if the constraint is certain to hold, even where balls cannot show it."""

    members: list[Member]
    is_a_construction: bool = False


def _is_rigid(member: Member) -> bool:
    """Moving it along a line would spoil its kind."""
    return member.variable.is_isometry or member.variable.decomposition is not None


class Moves:
    """`met` are the constraints that should stay true. This one is among them."""

    def __init__(
        self, draw: Draws, constraint: Constraint, met: Sequence[Constraint], *, is_thorough: bool
    ) -> None:
        self.draw, self.instance, self.random = draw, draw.instance, draw.random
        self.constraint, self.met, self.is_thorough = constraint, met, is_thorough

    def on(self, unknowns: Sequence[Member]) -> Iterator[Callable[[], Moved]]:
        """Exact moves come first."""
        relation = self.constraint.relation
        if relation.sign == "=":
            for unknown in unknowns:
                yield from self._exact_moves(unknown)
            for unknown in filter(self._needs_a_ball, unknowns):
                yield partial(self._enclose_a_root, unknown)
        elif relation.sign != "!=":
            for unknown in unknowns:
                if _is_rigid(unknown):
                    continue
                is_linear = self._degree(self.constraint, [unknown]) == 1
                if is_linear and relation.left.shape != SCALAR and self.is_thorough:
                    yield partial(self._take_up_slack, unknown)
                yield partial(self._cross_a_boundary, unknown)

    def _exact_moves(self, unknown: Member) -> Iterator[Callable[[], Moved]]:
        instance, at, relation = self.instance, self.constraint.at, self.constraint.relation
        for side, term in relation.definitions:
            if unknown in members_in(side, at, instance) - members_in(term, at, instance):
                yield partial(self._define, unknown, term)
                return
        if OUTCOMES in unknown.variable.ranges and (self.draw.mode == "planted" or not self.is_thorough):
            return  # it is quicker to draw its moments again
        sides, size = (relation.left, relation.right), instance[unknown].size
        degrees = {degree(side, at, [unknown], instance) for side in sides}
        may_scale = len(degrees) == 2 and not any(isinstance(side, Zero) for side in sides)
        is_square = unknown.variable.shape[0] == unknown.variable.shape[1] and size > 1
        if max(degrees) > 1 and is_square and self.draw.mode != EXTREME and self.random.random() < 0.7:
            yield partial(self._choose_eigenvalues, unknown)
        has_entries = instance.values[unknown.variable].size > 1
        if may_scale and has_entries and (not self.is_thorough or self.random.random() < 0.3):
            yield partial(self._scale, unknown)
        if max(degrees) == 1 and (self.is_thorough or size <= _FEW_ENTRIES):
            yield partial(self._solve_linear, unknown)
        if max(degrees) > 1 and (self.is_thorough or size == 1):
            yield partial(self._solve_on_a_line, unknown)

    def _degree(self, constraint: Constraint, unknowns: Sequence[Member]) -> int:
        return degree(constraint.relation.difference, constraint.at, unknowns, self.instance)

    def _others(self, unknowns: Sequence[Member], *, are_equations: bool) -> list[Constraint]:
        """Those that these unknowns bear on."""
        self.instance.numbers.budget.spend(len(self.met) // 2)
        touched = (each for each in self.met if not each.members.isdisjoint(unknowns))
        return [each for each in touched if each.is_equation == are_equations and each.relation.sign != "!="]

    def _holds(self, constraint: Constraint) -> bool:
        return self.instance.holds_at(constraint.relation, constraint.at)

    def _unless_dull(self, members: list[Member]) -> Moved:
        """0 solves many equations, and says little about them."""
        values = [self.instance.values[member.variable] for member in members]
        zero = next((value for value in values if not has_balls(value) and is_zero(value)), None)
        if zero is not None and (self.random.random() < 0.7 if self.is_thorough else zero.size > 1):
            raise UndefinedError
        return Moved(members)

    def _define(self, unknown: Member, term: Term) -> Moved:
        self.instance[unknown] = self.instance(term, self.constraint.at)
        return Moved([unknown], is_a_construction=True)

    def _scale(self, unknown: Member) -> Moved:
        """A whole family is scaled at once, as for Σ pᵢ = 1."""
        family = [each for each in self.constraint.members if each.variable is unknown.variable]
        steps = {member: self.instance[member] for member in sorted(family, key=Member.order)}
        move_to_exact_root(Line(self.instance, steps), self.constraint, self.random)
        return self._unless_dull(list(steps))

    def _choose_eigenvalues(self, unknown: Member) -> Moved:
        """If t I solves it for some numbers t, as for P² = P, then so may a matrix with those eigenvalues."""
        instance, declared, size = self.instance, unknown.variable, len(self.instance[unknown])
        instance[unknown] = zeros(size, size)
        polynomials = polynomials_of(Line(instance, {unknown: identity(size)}), self.constraint)
        is_real = declared.is_hermitian or not declared.is_complex
        values = [common_root(instance.numbers, polynomials, self.random, real=is_real) for _ in range(size)]
        if len(set(values)) == 1:  # a multiple of I says little, and is among the extreme cases
            values[0] = common_root(instance.numbers, polynomials, self.random, real=is_real)
        self.draw.turn_to(declared)
        is_hermitian = declared.kind not in ("matrix", "invertible")
        instance[unknown] = self.draw.with_eigenvalues(values, is_hermitian=is_hermitian)
        if declared.kind == "diagonal":
            instance[unknown] = identity(size) * np.array(values)
        return self._unless_dull([unknown])

    def _solve_on_a_line(self, unknown: Member) -> Moved:
        move_to_exact_root(self._line(unknown), self.constraint, self.random)
        return self._unless_dull([unknown])

    def _line(self, unknown: Member) -> Line:
        """Through 0, or else along one entry."""
        start, declared = self.instance[unknown], unknown.variable
        if self.random.random() < 0.5 and not has_balls(start) and not is_zero(start):
            return Line(self.instance, {unknown: start})
        self.instance.numbers.budget.spend(2 * start.size)
        entry = self.random.choice(free_entries(declared, start.shape))
        return Line(self.instance, {unknown: direction(declared, start.shape, entry)})

    def _solve_linear(self, unknown: Member) -> Moved:
        """Together with the other equations that are linear in it, and at times for more unknowns."""
        is_joint = self.is_thorough and self.random.random() < 0.4
        unknowns = self._with_partners(unknown) if is_joint else [unknown]
        equations = self._others(unknowns, are_equations=True)
        linear = {each: 0 for each in equations if self._degree(each, unknowns) == 1}
        move_to_nearest_solution(self.instance, unknowns, linear)
        broken = next((each for each in equations if each not in linear and not self._holds(each)), None)
        if broken and unknown.variable.is_isometry and self.random.random() < 0.5:
            form = self.draw.argument_of(unknown)
            self.instance[unknown] = orthonormalized(self.instance.numbers, self.instance[unknown], form)
        elif broken and len(unknowns) == 1 and self.is_thorough:
            self._meet_another(unknown, linear, broken)
        return self._unless_dull(unknowns)

    def _with_partners(self, unknown: Member) -> list[Member]:
        """Others in its linear equations, as long as those stay linear in them all: G J = A and G K = B."""
        unknowns, touched = [unknown], self._others([unknown], are_equations=True)
        linear = [each for each in touched[-_MOST_OTHERS:] if self._degree(each, unknowns) == 1]
        partners = {member for each in linear for member in each.members} - {unknown}
        for other in sorted(partners, key=Member.order)[:_FEW_ENTRIES]:
            if not _is_rigid(other) and all(self._degree(each, [*unknowns, other]) == 1 for each in linear):
                unknowns.append(other)
        return unknowns

    def _meet_another(self, unknown: Member, linear: dict[Constraint, int], broken: Constraint) -> None:
        """The line through two solutions keeps the linear equations."""
        first = self.instance[unknown]
        self.instance[unknown] = self.draw(unknown)
        move_to_nearest_solution(self.instance, [unknown], linear)
        line = Line(self.instance, {unknown: first - self.instance[unknown]})
        try:
            move_to_exact_root(line, broken, self.random)
        except UndefinedError:  # another variable may yet repair it
            self.instance[unknown] = first

    def _needs_a_ball(self, unknown: Member) -> bool:
        """A second equation on the unknown could not then be shown to hold."""
        difference, size = self.constraint.relation.difference, self.instance[unknown].size
        if difference.shape != SCALAR or not (self.is_thorough or size == 1):
            return False
        highest = self._degree(self.constraint, [unknown])
        is_hard = highest >= NOT_POLYNOMIAL or (size == 1 and highest > _HIGHEST_SOLVED_DEGREE)
        with suppress(UndefinedError, TooCloseError):
            is_hard |= has_balls(self.instance(difference, self.constraint.at))
        return is_hard and len(self._others([unknown], are_equations=True)) == 1

    def _enclose_a_root(self, unknown: Member) -> Moved:
        move_to_enclosed_root(self._line(unknown), self.constraint, self.random)
        return Moved(self._unless_dull([unknown]).members, is_a_construction=True)

    def _take_up_slack(self, unknown: Member) -> Moved:
        """A ≥ B is the equation A − B = P, for some semidefinite P."""
        relation = self.constraint.relation
        size = self.instance.size_of(relation.left.shape[0])
        slack = self.draw.inner_product(size) if "=" not in relation.sign else self.draw.covariance(size)
        equations = self._others([unknown], are_equations=True)
        targets: dict[Constraint, Array | int] = {e: 0 for e in equations if self._degree(e, [unknown]) == 1}
        targets[self.constraint] = slack if ">" in relation.sign else -slack
        move_to_nearest_solution(self.instance, [unknown], targets)
        return Moved([unknown])

    def _cross_a_boundary(self, unknown: Member) -> Moved:
        """To a place on a line where this inequality holds, and so do the latest others on the unknown."""
        rows, columns = self.instance[unknown].shape
        line = self._line(unknown)
        if rows == columns > 1 and self.random.random() < 0.4:
            line = Line(self.instance, {unknown: identity(rows)})
        bounds = self._others([unknown], are_equations=False)[-_MOST_OTHERS:]
        for t in points_to_try(line, bounds, self.random)[:_MOST_POINTS]:
            line.go_to(t)
            with suppress(UndefinedError, TooCloseError):
                if all(map(self._holds, bounds)) and self.instance.is_of_its_kind(unknown):
                    return Moved([unknown])
        raise UndefinedError
