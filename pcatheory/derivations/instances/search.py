"""Trying a claim on many instances. The seed is fixed, so a verdict never changes between runs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle, islice, product, takewhile
from math import inf
from random import Random

from pcatheory.derivations import limits
from pcatheory.derivations.claims import Claim
from pcatheory.derivations.instances.attempts import Attempts, Recipe, Trial
from pcatheory.derivations.instances.draws.extremes import MAIN_CASES, Plan, plans
from pcatheory.derivations.instances.draws.kinds import MODES
from pcatheory.derivations.instances.findings.coverage import Coverage
from pcatheory.derivations.instances.instance import Sizes
from pcatheory.derivations.instances.sizes import (
    HUGE_SIZE,
    USUAL_SIZE,
    Call,
    calls,
    larger_sizes,
    small_sizes,
)
from pcatheory.derivations.terms.shapes import OUTCOMES

_RETRIES, _QUICK_WORK, _FURTHER_PLANS, _FURTHER_SMALL_TRIALS = 4, 25_000, 60, 100
# The work for each round of extreme cases that is not required.
_SHARE = limits.EXTREME_WORK // 12

# A mode of drawing, and whether the solver is thorough.
_Method = tuple[str, bool]
_METHODS = [*((mode, True) for mode in MODES), ("planted", False), ("special", False)]


class Search:
    """Random instances and extreme cases take turns, and each has its own allowance of work.

    A quarter of the random ones' allowance will do, once their `coverage` has no gap.
    `untried` is a size that the claim called for, at which the extreme cases were out of reach.
    """

    def __init__(self, claim: Claim) -> None:
        self.claim, self.random, self.attempts = claim, Random(0), Attempts(claim)
        self.untried: int | None = None
        self.coverage, self.work_ran_out = Coverage(claim), False
        self._drawn_work = self._extreme_work = 0
        self._successes, self._costs = dict.fromkeys(_METHODS, 0.0), dict.fromkeys(_METHODS, 0)

    def trials(self, most_work: float = inf) -> Iterator[Trial]:
        """Those most likely to refute come first, and then those most likely to meet hard hypotheses."""
        if self.claim.variables or self.attempts.names or self.claim.hypotheses:
            results: Iterable[Trial | None] = chain(self._opening(), self._in_turn())
        else:  # there is nothing to vary
            results = [self._drawn({}, _METHODS[0])]
        for trial in filter(None, takewhile(lambda trial: trial or self.attempts.spent < most_work, results)):
            if trial.holds:
                self.coverage.add(trial)
            yield trial

    def _in_turn(self) -> Iterator[Trial | None]:
        """Several extreme cases for each random instance, so that those which are called for come early."""
        extremes = self._extreme_cases()
        for trial in self._random_instances():
            yield trial
            yield from islice(extremes, MAIN_CASES)
        yield from extremes

    def _unequal(self) -> list[Sizes]:
        """Small sizes, with some dimensions above others, both ways."""
        orders = [(3, 2), (2, 3), (3, 3, 2), (2, 2, 3), (3,)]
        found = [dict(zip(self.attempts.names, cycle(order))) for order in orders]
        return self.attempts.admitted(found)

    def _opening(self) -> Iterator[Trial | None]:
        methods = [("generic", True), ("small", True), ("planted", False)]
        for sizes, method in zip(cycle(self._unequal()), methods):
            yield self._drawn(sizes, method, _QUICK_WORK)

    def _random_instances(self) -> Iterator[Trial | None]:
        count, allowance = len(self.attempts.names), limits.SEARCH_WORK
        modes = cycle(MODES)
        for numbers in small_sizes(count, self.random):
            if self._drawn_work < allowance // (6 if self.attempts.has_succeeded else 3):
                yield from self._until_one_is_built(numbers, next(modes))
        # While varied values are rare, small sizes are the best hope of them, and of a counterexample.
        for _ in range(_FURTHER_SMALL_TRIALS if self.attempts.has_succeeded else 0):
            if self._drawn_work < allowance // 2 and self.coverage.lacking():
                numbers = tuple(self.random.choices((2, 2, 2, 3), k=count))
                yield from self._until_one_is_built(numbers, next(modes))
        for numbers in larger_sizes(count, self.claim.hypotheses, self._admits, self.random):
            if self._drawn_work > allowance // 4 and not self.coverage.gap():
                return
            if self._drawn_work > (allowance if self.attempts.has_succeeded else allowance // 2):
                self.work_ran_out = True
                return
            yield from self._until_one_is_built(numbers, next(modes))

    def _admits(self, numbers: tuple[int, ...]) -> bool:
        return self.attempts.admits(dict(zip(self.attempts.names, numbers, strict=True)))

    def _until_one_is_built(self, numbers: tuple[int, ...], mode: str) -> Iterator[Trial | None]:
        """Methods are chosen by their instances per unit of work. One that does poorly may miss its turn."""
        sizes = dict(zip(self.attempts.names, numbers, strict=True))
        if not self.attempts.admits(sizes):
            return
        if max(numbers, default=0) >= HUGE_SIZE:
            yield self._drawn(sizes, (mode, True), _QUICK_WORK)
            return
        yields = {
            each: (self._successes[each] + 0.5) / (self._costs[each] + _QUICK_WORK) for each in _METHODS
        }
        best = max(yields.values())
        # A failure costs more in a large size, so there the better methods are favored more.
        power = 2 if max(numbers, default=0) > 3 else 1
        chances = {each: (found / best) ** power for each, found in yields.items()}
        methods = self.random.choices(_METHODS, list(chances.values()), k=_RETRIES)
        if self.random.random() < 2 * power * chances[mode, True]:
            methods.insert(0, (mode, True))
        for method in methods:
            yield (trial := self._drawn(sizes, method))
            if trial:
                return

    def _drawn(self, sizes: Sizes, method: _Method, work: int | None = None) -> Trial | None:
        before, (mode, is_thorough) = self.attempts.spent, method
        trial = self.attempts(Recipe(sizes, mode, is_thorough=is_thorough), self.random, work)
        self._drawn_work += self.attempts.spent - before
        self._costs[method] += self.attempts.spent - before
        self._successes[method] += trial.generality * trial.generality if trial else 0
        return trial

    def _extreme_cases(self) -> Iterator[Trial | None]:
        """The main cases at every size come before the others at any."""
        names, every = self.attempts.names, list(plans(self.attempts.variables, self.random))
        main, others = every[:MAIN_CASES], every[MAIN_CASES:]
        small = [dict.fromkeys(names, 2), *self._unequal(), dict.fromkeys(names, 1)] if names else [{}]
        small = list(filter(self.attempts.admits, small))
        yield from self._within(_SHARE, small[:1], main)
        called_for = calls(self.claim, [self.claim.relation, *self.claim.hypotheses])
        modest = [sizes for call in called_for if call.size <= USUAL_SIZE for sizes in self._sizes_for(call)]
        required = [
            (call, sizes) for call in called_for if call.is_required for sizes in self._sizes_for(call)
        ]
        wanted = [call for call in called_for if call.size > USUAL_SIZE and not call.is_required]
        for call, sizes in required:
            yield from self._required(call, sizes, main)
        yield from self._within(_SHARE, [*modest, *small[1:]], main)
        yield from self._within(_SHARE, [sizes for call in wanted for sizes in self._sizes_for(call)], main)
        yield from self._within(_SHARE, small[:2], others)
        if any(hypothesis.line for hypothesis in self.claim.bearing):  # these leave few of the main cases
            yield from self._within(_SHARE, modest, others[:_FURTHER_PLANS])
        yield from self._within(6 * _SHARE, [sizes for _, sizes in required], others[:_FURTHER_PLANS])

    def _within(self, work: int, all_sizes: Sequence[Sizes], these: Sequence[Plan]) -> Iterator[Trial | None]:
        limit = self._extreme_work + work
        for sizes, plan in product(all_sizes, these):
            if self._extreme_work < limit:
                yield self._extreme(sizes, plan, min(work, limits.INSTANCE_WORK))

    def _required(self, call: Call, sizes: Sizes, these: Sequence[Plan]) -> Iterator[Trial | None]:
        for plan in these:
            is_affordable = self._extreme_work < limits.EXTREME_WORK
            trial = self._extreme(sizes, plan) if is_affordable else None
            if not is_affordable or self.attempts.was_out_of_reach:
                self.untried = self.untried or call.size
            yield trial

    def _extreme(self, sizes: Sizes, plan: Plan, work: int | None = None) -> Trial | None:
        before = self.attempts.spent
        trial = self.attempts(Recipe(sizes, plan=plan), self.random, work)
        self._extreme_work += self.attempts.spent - before
        return trial

    def _sizes_for(self, call: Call) -> list[Sizes]:
        """Each of its dimensions is large while the others are small, and then all are."""
        names, size = [*self.attempts.names, *{OUTCOMES}.intersection(call.dimensions)], call.size
        found: list[Sizes] = []
        for name in call.dimensions:
            choices = (dict.fromkeys(names, rest) | {name: size} for rest in (1, 2, size, size + 1, size - 1))
            found += islice(filter(self.attempts.admits, choices), 1)
        found.append(dict.fromkeys(names, size))
        if call.is_required and len(call.dimensions) == 2:  # AB and BA can differ by one in their sizes
            found += [dict.fromkeys(names, size) | {name: size + 1} for name in call.dimensions]
        return self.attempts.admitted(found)
