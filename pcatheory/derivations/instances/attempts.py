"""One attempt to build an instance of a claim, and to judge the step on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from math import prod
from random import Random

from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.derivations import limits
from pcatheory.derivations.claims import Claim, Relation, dimensions_of, linked, variables_of
from pcatheory.derivations.instances.arrays import bulk, is_diagonal, is_zero
from pcatheory.derivations.instances.balls import has_balls
from pcatheory.derivations.instances.draws.extremes import Extreme, Extremes, Plan
from pcatheory.derivations.instances.draws.factorings import factorings_in
from pcatheory.derivations.instances.draws.kinds import EXTREME, Draws
from pcatheory.derivations.instances.draws.samples import probabilities
from pcatheory.derivations.instances.draws.variables import Variables, drawing_order
from pcatheory.derivations.instances.existence import Obstacles, conditions
from pcatheory.derivations.instances.instance import Binding, Instance, Sizes
from pcatheory.derivations.instances.numbers import UndefinedError
from pcatheory.derivations.instances.sizes import named
from pcatheory.derivations.instances.solver.constraints import Constraint, written_out
from pcatheory.derivations.instances.solver.populate import Solver
from pcatheory.derivations.limits import Budget, OutOfReachError
from pcatheory.derivations.terms.operations import Variable
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR

_COST_OF_AN_ATTEMPT, _MOST_OUTCOMES = 100, 40


@dataclass(frozen=True)
class Recipe:
    """Values are drawn in a `mode`, or else are the extreme cases of a `plan`.

    Those have two outcomes, and a size for OUTCOMES says how rare the first is. Only a recipe that
    `is_thorough` allows the solver its costly moves. If it `is_opposed`, the solver ends by trying to move
    the values to where the step, a scalar inequality, fails.
    """

    sizes: Sizes
    mode: str = EXTREME
    plan: Plan | None = None
    is_thorough: bool = False
    is_opposed: bool = False


@dataclass(frozen=True)
class Trial:
    """An instance that meets every hypothesis, and where both sides exist. `at` is where the step fails."""

    recipe: Recipe
    instance: Instance
    at: Binding | None

    @property
    def holds(self) -> bool:
        return self.at is None

    @property
    def generality(self) -> float:
        """The share of its variables that are in general position."""
        values = self.instance.values
        return sum(starmap(is_general, values.items())) / len(values) if values else 1


class Attempts:
    """`spent` is the work of all of them, and `was_out_of_reach` is about the last."""

    def __init__(self, claim: Claim) -> None:
        self.claim, self.variables = claim, drawing_order(claim.variables)
        self.names = named(dimensions_of([claim.relation, *claim.hypotheses]))
        self.spent = 0
        self.has_succeeded = self.was_out_of_reach = self.met_a_kink = False
        # Hypotheses that share no variable with the step must still be possible, in the same sizes.
        apart = tuple(each for each in claim.hypotheses if each not in claim.bearing)
        self._groups = list(dict.fromkeys(tuple(linked(each.variables, apart)) for each in apart))
        self._possible: set[object] = set()
        self._seen: dict[object, set[tuple[Extreme, ...]]] = {}
        self._admitted: dict[tuple[int, ...], bool] = {}
        self._constraints: dict[object, list[Constraint]] = {}
        self._obstacles = Obstacles(claim.relation, claim.hypotheses)
        self._hypotheses = [*conditions([claim.relation, *claim.bearing]), *claim.bearing]

    def admits(self, sizes: Sizes) -> bool:
        """False if the sizes alone show that there is no instance."""
        key = tuple(sizes[name] for name in self.names)
        if key not in self._admitted:
            self.spent += _COST_OF_AN_ATTEMPT
            self._admitted[key] = not self._obstacles.rule_out(sizes)
        return self._admitted[key]

    def admitted(self, choices: Sequence[Sizes]) -> list[Sizes]:
        """Each once."""
        return [each for k, each in enumerate(choices) if each not in choices[:k] and self.admits(each)]

    def __call__(self, recipe: Recipe, random: Random, work: int | None = None) -> Trial | None:
        self.was_out_of_reach = False
        self.spent += 5
        if not self.admits(recipe.sizes):
            return None
        for group in self._groups:
            key = (group, *(recipe.sizes[name] for name in named(dimensions_of(group))))
            if key in self._possible:
                continue
            recipes = Recipe(recipe.sizes, plan={}), Recipe(recipe.sizes, "planted", is_thorough=True), recipe
            variables = drawing_order(variables_of(group))
            if not any(self._build(each, random, work, variables, group) for each in recipes):
                return None
            self._possible.add(key)
        return self._build(recipe, random, work, self.variables, self._hypotheses, self.claim.relation)

    def _build(
        self,
        recipe: Recipe,
        random: Random,
        work: int | None,
        variables: Sequence[Variable],
        hypotheses: Sequence[Relation],
        step: Relation | None = None,
    ) -> Trial | None:
        instance = _empty(recipe, variables, random)
        instance.numbers.budget = Budget(work or limits.INSTANCE_WORK)
        try:
            draw = Draws(instance, random, recipe.mode)
            solver = Solver(draw, self._written_out(hypotheses, instance))
            drawn = Variables(draw, variables, factorings_in(hypotheses) if recipe.mode == "planted" else ())
            seen = self._seen.setdefault(tuple(recipe.sizes.items()), set()) if step else set()
            source = drawn if recipe.plan is None else Extremes(drawn, recipe.plan, seen)
            is_populated = solver.populate(drawn.variables, source.candidates, is_thorough=recipe.is_thorough)
            self.met_a_kink |= instance.met_a_kink and step is not None
            if not is_populated:
                return None
            if step and recipe.is_opposed:
                _oppose(solver, step)
            at = _failure(instance, step) if step else None
            if step and at is not None:
                for value in (*instance.values.values(), instance(step.left, at), instance(step.right, at)):
                    bulk(value)  # raises if it is too long to show
                if not solver.is_sure():
                    return None
            self.has_succeeded |= step is not None
            return Trial(recipe, instance, at)
        except UndefinedError:
            return None
        except (OutOfReachError, PCAError):  # the last is a limit of the exact layer
            self.was_out_of_reach = True
            return None
        finally:
            self.spent += _COST_OF_AN_ATTEMPT + instance.numbers.budget.spent

    def _written_out(self, hypotheses: Sequence[Relation], instance: Instance) -> list[Constraint]:
        key = (*hypotheses, *instance.sizes.items())
        if key not in self._constraints:
            self._constraints[key] = written_out(hypotheses, instance)
        return self._constraints[key]


def is_general(declared: Variable, value: Array) -> bool:
    """Zero and diagonal matrices meet many equations by accident. So does a constant random variable."""
    if has_balls(value) or (declared.shape == SCALAR and not declared.ranges):
        return True
    if OUTCOMES in declared.ranges:
        return not is_zero(value - value[..., :1, :, :])
    could_be_diagonal = declared.shape[0] == declared.shape[1] != 1 and declared.kind != "diagonal"
    return not (is_diagonal(value) if could_be_diagonal else is_zero(value))


def _oppose(solver: Solver, step: Relation) -> None:
    opposite = replace(step, sign=">" if step.sign == "<=" else "<")
    if constraints := written_out([opposite], solver.instance):
        solver.try_to_meet(solver.random.choice(constraints))


def _failure(instance: Instance, step: Relation) -> Binding | None:
    """Indices at which it is false. Its sides must exist at all of them, as the kernel takes them to."""
    failures = [at for at in instance.bindings(step) if not instance.holds_at(step, at, may_round=True)]
    return failures[0] if failures else None


def _empty(recipe: Recipe, variables: Sequence[Variable], random: Random) -> Instance:
    """An instance with sizes and probabilities, but no values yet."""
    sizes = {name: size for name, size in recipe.sizes.items() if name != OUTCOMES}
    random_ones = [declared for declared in variables if OUTCOMES in declared.ranges]
    if not random_ones:
        return Instance({**sizes, OUTCOMES: 1})
    if recipe.plan is not None:
        rare = fmpq(1, recipe.sizes.get(OUTCOMES, 2))
        chances = [rare, 1 - rare] if rare < 1 else [rare]
    else:
        one = Instance({**sizes, OUTCOMES: 1})
        entries = sum(prod(map(one.size_of, each.ranges + each.shape)) for each in random_ones)
        together = sum(prod(map(one.size_of, each.shape)) for each in random_ones)
        # Uncorrelated entries need an outcome each. So do those whose joint covariance is invertible.
        few = random.choice((2, 3, 4, 1 + max(together, *sizes.values() or [4])))
        count = random.choice((entries + 1, entries + 1, entries + 2)) if recipe.mode == "planted" else few
        chances = probabilities(random, min(count, _MOST_OUTCOMES), recipe.mode)
    instance = Instance({**sizes, OUTCOMES: len(chances)})
    instance.probabilities = chances
    return instance
