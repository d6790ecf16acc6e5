"""Trying a claim on many instances. The seed is fixed, so a verdict never changes between runs."""

from collections.abc import Iterator
from itertools import chain, cycle, islice, zip_longest
from random import Random

from pcatheory.derivations import limits
from pcatheory.derivations.claims import Claim
from pcatheory.derivations.instances.attempts import Attempts, Recipe, Trial
from pcatheory.derivations.instances.draws.extremes import MAIN_CASES, plans
from pcatheory.derivations.instances.draws.kinds import MODES
from pcatheory.derivations.instances.instance import Sizes
from pcatheory.derivations.instances.sizes import HUGE_SIZE, USUAL_SIZE, Call, calls, schedule
from pcatheory.derivations.terms.shapes import OUTCOMES

_RETRIES, _QUICK_WORK, _FURTHER_PLANS = 4, 25_000, 40


class Search:
    """Random instances and extreme cases take turns, and each has its own allowance of work.

    `untried` is a size that the claim called for, at which the extreme cases were out of reach.
    """

    def __init__(self, claim: Claim) -> None:
        self.claim, self.random, self.attempts = claim, Random(0), Attempts(claim)
        self.work_left, self._extreme_work_left = limits.SEARCH_WORK, limits.EXTREME_WORK
        self.untried: int | None = None
        self._successes = dict.fromkeys(MODES, 1)

    def trials(self) -> Iterator[Trial]:
        """Those most likely to refute come first, and then those most likely to meet hard hypotheses."""
        if not (self.claim.variables or self.attempts.names or self.claim.hypotheses):
            return filter(None, [self._drawn(Recipe({}))])  # there is nothing to vary
        in_turn = chain.from_iterable(zip_longest(self._extreme_cases(), self._random_instances()))
        return filter(None, chain(self._opening(), in_turn))

    def _drawn(self, recipe: Recipe, work: int | None = None) -> Trial | None:
        if self.work_left <= 0:
            return None
        before = self.attempts.spent
        trial = self.attempts(recipe, self.random, work)
        self.work_left -= self.attempts.spent - before
        self._successes[recipe.mode] += bool(trial)
        if not self.attempts.has_succeeded and self.work_left < limits.SEARCH_WORK // 2:
            self.work_left = 0
        return trial

    def _unequal(self) -> list[Sizes]:
        """Small sizes, with some dimensions above others, both ways."""
        names = self.attempts.names
        orders = [(3, 2), (2, 3), (3, 3, 2), (2, 2, 3), (3,)]
        found = [dict(zip(names, cycle(order))) for order in orders]
        return [
            sizes for k, sizes in enumerate(found) if sizes not in found[:k] and self.attempts.admits(sizes)
        ]

    def _opening(self) -> Iterator[Trial | None]:
        for sizes, mode in zip(cycle(self._unequal()), ("generic", "small", "planted")):
            yield self._drawn(Recipe(sizes, mode), _QUICK_WORK)

    def _random_instances(self) -> Iterator[Trial | None]:
        names = self.attempts.names
        for numbers, mode in zip(schedule(len(names), self.claim.hypotheses, self.random), cycle(MODES)):
            sizes = dict(zip(names, numbers, strict=True))
            # A mode that has met the hypotheses before is more likely to again.
            retries = self.random.choices(MODES, list(self._successes.values()), k=_RETRIES)
            if max(numbers, default=0) >= HUGE_SIZE:
                yield self._drawn(Recipe(sizes, mode), _QUICK_WORK)
                continue
            for each in (mode, *retries) if self.attempts.admits(sizes) else ():
                yield (trial := self._drawn(Recipe(sizes, each)))
                if trial:
                    break

    def _extreme_cases(self) -> Iterator[Trial | None]:
        names, every = self.attempts.names, list(plans(self.attempts.variables, self.random))
        main, others = every[:MAIN_CASES], every[MAIN_CASES:]
        two, one = dict.fromkeys(names, 2), dict.fromkeys(names, 1)
        small = [sizes for sizes in (two, *self._unequal(), one) if self.attempts.admits(sizes)]
        for sizes in small if names else small[:1]:
            for plan in main:
                yield self._extreme(Recipe(sizes, plan=plan))
        called_for = calls(self.claim, [self.claim.relation, *self.claim.hypotheses])
        large = [(call, sizes) for call in called_for for sizes in self._sizes_for(call)]
        for call, sizes in sorted(
            large, key=lambda pair: not pair[0].is_required and pair[0].size > USUAL_SIZE
        ):
            for plan in main:
                yield self._extreme(Recipe(sizes, plan=plan))
                if call.is_required and (self.attempts.was_out_of_reach or self._extreme_work_left <= 0):
                    self.untried = self.untried or call.size
        # Hypotheses leave few of the main cases, and so others must stand in for them.
        called = [
            sizes
            for call, sizes in large
            if call.is_required or (call.size <= USUAL_SIZE and any(each.line for each in self.claim.bearing))
        ]
        for sizes in [*small[: 2 if names else 1], *called]:
            for plan in others if sizes in small else islice(others, _FURTHER_PLANS):
                yield self._extreme(Recipe(sizes, plan=plan))

    def _extreme(self, recipe: Recipe) -> Trial | None:
        if self._extreme_work_left <= 0:
            return None
        before = self.attempts.spent
        trial = self.attempts(recipe, self.random)
        self._extreme_work_left -= self.attempts.spent - before
        return trial

    def _sizes_for(self, call: Call) -> list[Sizes]:
        """Each of its dimensions is large while the others are small, and then all are."""
        names = [*self.attempts.names, *{OUTCOMES}.intersection(call.dimensions)]
        found: list[Sizes] = []
        for name in call.dimensions:
            choices = (
                dict.fromkeys(names, rest) | {name: call.size}
                for rest in (1, 2, call.size - 1, call.size + 1)
            )
            found += islice(filter(self.attempts.admits, choices), 1)
        every = dict.fromkeys(names, call.size)
        return found if every in found or not self.attempts.admits(every) else [*found, every]
