"""Local searches: for a counterexample in a narrow region, and for a simpler one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, product
from random import Random

import numpy as np
from flint import fmpq

from pcatheory.derivations import limits
from pcatheory.derivations.claims import Relation
from pcatheory.derivations.instances.arrays import fingerprint
from pcatheory.derivations.instances.attempts import Attempts, Recipe, Trial
from pcatheory.derivations.instances.balls import midpoint
from pcatheory.derivations.instances.draws.kinds import MODES
from pcatheory.derivations.instances.instance import Instance
from pcatheory.derivations.instances.numbers import UndefinedError
from pcatheory.derivations.instances.sizes import USUAL_SIZE
from pcatheory.derivations.limits import OutOfReachError

_CLIMBING_STEPS, _SIMPLER_TRIALS = 100, 60


class _Tape(Random):
    """Chance that is written down, so that an instance can be drawn again with one choice changed."""

    def __init__(self, source: Random, choices: Sequence[float] = ()) -> None:
        super().__init__(0)
        self.source, self.past, self._future = source, list[float](), list(reversed(choices))

    def random(self) -> float:
        self.past.append(self._future.pop() if self._future else self.source.random())
        return self.past[-1]

    def varied(self) -> "_Tape":
        choices = self.past.copy()
        choices[self.source.randrange(len(choices))] = self.source.random()
        return _Tape(self.source, choices)


def oppose(attempts: Attempts, random: Random) -> Trial | None:
    """A counterexample to a scalar inequality, sought by solving for the opposite one."""
    limit = attempts.spent + limits.SEARCH_WORK // 30
    for size, mode in product((2, 1, 3, 1, 2), MODES):
        recipe = Recipe(dict.fromkeys(attempts.names, size), mode, is_thorough=True, is_opposed=True)
        if attempts.spent < limit and (trial := attempts(recipe, random)) and not trial.holds:
            return trial
    return None


def climb(attempts: Attempts, random: Random) -> Trial | None:
    """A counterexample to a scalar inequality, sought by keeping each change that narrows its margin."""
    limit = attempts.spent + limits.SEARCH_WORK // 12
    for size in (2, 1, 3, 2, 1, 4):
        recipe, best, least = (
            Recipe(dict.fromkeys(attempts.names, size), "generic", is_thorough=True),
            None,
            fmpq(1),
        )
        for _ in range(_CLIMBING_STEPS):
            if attempts.spent > limit:
                return None
            tape = best.varied() if best else _Tape(random)
            trial = attempts(recipe, tape)
            if trial and not trial.holds:
                return trial
            if trial and (margin := _margin(trial.instance, attempts.claim.relation)) <= least:
                best, least = tape, margin
    return None


def _margin(instance: Instance, step: Relation) -> fmpq:
    margins = [fmpq(1)]
    with suppress(UndefinedError, OutOfReachError):
        for at in instance.bindings(step):
            left, right = (midpoint(instance(side, at).item()) for side in (step.left, step.right))
            margins.append(abs(left - right) / (1 + abs(left) + abs(right)))
    return min(margins)


def simplest(attempts: Attempts, counterexample: Trial) -> Trial:
    """The shortest of it and some others, at its sizes and below."""
    found, random, step = [_shrunk(attempts, counterexample)], Random(0), attempts.claim.relation
    limit, is_opposed = attempts.spent + limits.SEARCH_WORK // 20, counterexample.recipe.is_opposed
    for attempt, mode in zip(range(_SIMPLER_TRIALS), cycle(MODES[1:])):
        sizes = {name: found[-1].recipe.sizes[name] for name in attempts.names}
        if attempt % 2 or max(sizes.values(), default=0) > 2 * USUAL_SIZE:
            sizes = {name: random.randint(1, min(size, USUAL_SIZE)) for name, size in sizes.items()}
        if (
            attempts.spent < limit
            and (trial := attempts(Recipe(sizes, mode, is_thorough=True, is_opposed=is_opposed), random))
            and not trial.holds
        ):
            found.append(trial)

    def length(trial: Trial) -> int:
        instance = trial.instance
        sides = (instance(side, trial.at or {}) for side in (step.left, step.right))
        shown = [*instance.values.values(), np.array(instance.probabilities), *sides]
        return sum(len(fingerprint(value)) for value in shown)

    return min(found, key=length) if len(found) > 1 else found[0]


def _shrunk(attempts: Attempts, trial: Trial) -> Trial:
    """By its own recipe. Bisection lowers all the sizes together, and then each alone."""
    limit, names = attempts.spent + limits.EXTREME_WORK, list(trial.recipe.sizes)
    for group in dict.fromkeys([tuple(names), *((name,) for name in names)]):
        low, high = 0, max((trial.recipe.sizes[name] for name in group), default=0)
        guesses = [high - 1, 1]  # most often it is the least already, or its size does not matter
        while high - low > 1 and attempts.spent < limit:
            middle = guesses.pop() if guesses else (low + high) // 2
            sizes = {name: min(n, middle) if name in group else n for name, n in trial.recipe.sizes.items()}
            smaller = attempts(replace(trial.recipe, sizes=sizes), Random(0))
            if smaller and not smaller.holds:
                trial, high = smaller, middle
            else:
                low = middle
    return trial
