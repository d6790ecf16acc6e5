"""Trying a claim on many exact instances. The seed is fixed, so a verdict never changes between runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.derivations import limits
from pcatheory.derivations.claims import Claim, Relation, dimensions_of, linked, variables_of
from pcatheory.derivations.instances.constraints import populate
from pcatheory.derivations.instances.draws import MODES, Draws
from pcatheory.derivations.instances.instance import Instance
from pcatheory.derivations.instances.numbers import FLOAT_BITS, UndefinedError, bulk, fingerprint
from pcatheory.derivations.instances.sizes import schedule
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.exact.internal import ball, working_precision

Sizes = dict[str, int]

_RETRIES, _CLIMBING_STEPS, _SIMPLER_TRIALS = 5, 100, 60


@dataclass(frozen=True)
class Trial:
    """An instance that meets every hypothesis, and where both sides exist."""

    instance: Instance
    holds: bool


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


class Search:
    def __init__(self, claim: Claim) -> None:
        self.claim, self.random, self.work_left = claim, Random(0), limits.SEARCH_WORK
        self._names = dimensions_of([claim.relation, *claim.hypotheses])
        # Hypotheses that share no variable with the step must still be possible, in the same sizes.
        apart = tuple(each for each in claim.hypotheses if each not in claim.bearing)
        self._groups = list(dict.fromkeys(tuple(linked(each.variables, apart)) for each in apart))
        self._possible: set[object] = set()

    def trials(self) -> Iterator[Trial]:
        is_constant = not (self.claim.variables or self._names or self._groups)
        plan = schedule(len(self._names), self.claim.hypotheses, self.random)
        if is_constant:  # there is nothing to vary
            plan = islice(plan, 1)
        for numbers, mode in zip(plan, cycle(MODES)):
            sizes = dict(zip(self._names, numbers, strict=True))
            modes = [mode, *self.random.choices(MODES, k=_RETRIES)]
            for each in modes:
                if trial := self._attempt(sizes, each, self.random):
                    yield trial
                    break

    def climb(self) -> Instance | None:
        """A counterexample to an inequality, sought by keeping each change that narrows its margin."""
        self.work_left = limits.SEARCH_WORK // 5
        for size in (2, 1, 3, 2, 1, 4):
            sizes, best, least = dict.fromkeys(self._names, size), None, 1.0
            for _ in range(_CLIMBING_STEPS):
                tape = best.varied() if best else _Tape(self.random)
                trial = self._attempt(sizes, "generic", tape)
                if trial and not trial.holds:
                    return trial.instance
                if trial and (margin := self._margin(trial.instance)) <= least:
                    best, least = tape, margin
        return None

    def simplest(self, counterexample: Instance) -> Instance:
        """The shortest of it and some others, at its sizes and below."""
        self.work_left, found = limits.SEARCH_WORK // 10, [counterexample]
        for attempt, mode in zip(range(_SIMPLER_TRIALS), cycle(MODES[1:])):
            sizes = {
                name: self.random.randint(1, n) if attempt % 2 else n for name, n in found[-1].sizes.items()
            }
            if (trial := self._attempt(sizes, mode, self.random)) and not trial.holds:
                found.append(trial.instance)
        return min(found, key=lambda each: sum(map(len, map(fingerprint, self._shown(each)))))

    def _shown(self, instance: Instance) -> list[Array]:
        return [
            *instance.values.values(),
            instance(self.claim.relation.left),
            instance(self.claim.relation.right),
        ]

    def _margin(self, instance: Instance) -> float:
        sides = self._shown(instance)[-2:]
        with working_precision(FLOAT_BITS):
            left, right = (ball(side.item()) for side in sides)
            return float(abs(left - right) / (1 + abs(left) + abs(right)))

    def _attempt(self, sizes: Sizes, mode: str, random: Random) -> Trial | None:
        for group in self._groups:
            key = (group, *(sizes[name] for name in dimensions_of(group)))
            if key not in self._possible and not any(
                self._build(sizes, m, self.random, group) for m in MODES[1:]
            ):
                return None
            self._possible.add(key)
        return self._build(sizes, mode, random, self.claim.bearing, self.claim.relation)

    def _build(
        self, sizes: Sizes, mode: str, random: Random, hypotheses: Sequence[Relation], *steps: Relation
    ) -> Trial | None:
        if self.work_left <= 0:
            return None
        instance = Instance(sizes)
        try:
            if not populate(Draws(instance, random, mode), variables_of([*hypotheses, *steps]), hypotheses):
                return None
            holds = all(map(instance.holds, steps))
            return Trial(instance, holds) if holds or self._is_sure(instance, hypotheses) else None
        except (UndefinedError, OutOfReachError, PCAError):  # the last is a limit of the exact layer
            return None
        finally:
            self.work_left -= 100 + instance.numbers.budget.spent

    def _is_sure(self, instance: Instance, hypotheses: Sequence[Relation]) -> bool:
        """Draws are built to be of their kinds, but a refutation does not rest on that."""
        for value in self._shown(instance):
            bulk(value)  # raises if it is too long to show
        return all(map(instance.is_of_its_kind, instance.values)) and all(map(instance.holds, hypotheses))
