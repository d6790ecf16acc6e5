"""The sizes in which a proved step says something. Its proof holds in all, but some have no instance."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from random import Random

from pcatheory.derivations import limits
from pcatheory.derivations.claims import Claim, Relation
from pcatheory.derivations.constructions.signs import is_zero
from pcatheory.derivations.instances.attempts import Attempts, Recipe
from pcatheory.derivations.instances.draws.extremes import MAIN_CASES
from pcatheory.derivations.instances.instance import Sizes
from pcatheory.derivations.instances.sizes import calls, named, sizes_in
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.shapes import OUTCOMES
from pcatheory.derivations.terms.trees import subterms

_LARGE, _LARGEST_PROBE, _MOST_MIXED, _PROBE_WORK = 5, 16, 4, 40_000
_FAR = 10_000
_SIGNS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "≤": operator.le,
    "≥": operator.ge,
}


@dataclass(frozen=True)
class _Restriction:
    """Such as k ≤ n, or n ≥ 2."""

    name: str
    sign: str
    other: str | int

    def allows(self, sizes: Sizes) -> bool:
        other = sizes[self.other] if isinstance(self.other, str) else self.other
        return _SIGNS[self.sign](sizes[self.name], other)

    @property
    def is_one_sided(self) -> bool:
        """Then it leaves every dimension free to grow."""
        return self.sign == "≥" or (self.sign != "=" and isinstance(self.other, str))

    def __str__(self) -> str:
        return f"{self.name} {self.sign} {self.other}"


def extent(claim: Claim, known: Sequence[Recipe]) -> str:
    """`known` are recipes that gave instances."""
    if not named(claim.dimensions):
        return ""
    if _is_plainly_free(claim):
        return ", in every dimension"
    probes = _Probes(claim, known)
    probes.run()
    wherever = ", wherever both sides exist"
    if any(hypothesis.line for hypothesis in claim.hypotheses):
        wherever = ", wherever the hypotheses hold and both sides exist"
    restrictions = _explanation(probes.names, probes.found, probes.missed)
    if restrictions is None or probes.was_cut_short:
        return wherever
    listed = " and ".join(map(str, restrictions))
    if not all(restriction.is_one_sided for restriction in restrictions):
        is_clear = all(each.other in probes.names or probes.confirm(each) for each in restrictions)
        return f"{wherever}, which seems to force {listed}" if is_clear else wherever
    if any(map(_may_bound_a_size, claim.hypotheses)) or not probes.admit_far_sizes(restrictions):
        return wherever
    return f", in every dimension with {listed}" if restrictions else ", in every dimension"


def _may_bound_a_size(hypothesis: Relation) -> bool:
    """As pᵢ ≥ 1/20 does for numbers that add up to 1. Small sizes would not show it."""
    if hypothesis.sign in ("=", "!=") or not hypothesis.variables or not hypothesis.difference.dimensions:
        return False
    constants = (side for side in (hypothesis.left, hypothesis.right) if not side.variables)
    return not all(isinstance(side, op.Zero) or is_zero(side) for side in constants)


def _is_plainly_free(claim: Claim) -> bool:
    difference = claim.relation.difference
    may_not_exist = op.Inverse | op.Root | op.Kink | op.Power | op.RealFunction
    return not (
        claim.hypotheses
        or any(isinstance(part, may_not_exist) for part in subterms(difference))
        or not all(place.always_exists for place in difference.places)
    )


class _Probes:
    """Sizes at which an instance was `found`, and sizes at which it was `missed`."""

    def __init__(self, claim: Claim, known: Sequence[Recipe]) -> None:
        self.claim, self.attempts, self.random = claim, Attempts(claim), Random(0)
        self.names, self._known = named(claim.dimensions), list(known)
        self.found = [{name: recipe.sizes[name] for name in self.names} for recipe in known]
        self.missed: list[dict[str, int]] = []
        self.was_cut_short = False

    def run(self) -> None:
        names, claim = self.names, self.claim
        for sizes in (
            *self._equal(1, 2, 3, 4, _LARGE),
            *self._mixed(2, 3),
            *self._mixed(1, 3),
            *self._mixed(1, 2),
        ):
            self._probe(sizes)
        levels = {size for each in (claim.relation, *claim.hypotheses) for size in sizes_in(each)}
        levels |= {call.size for call in calls(claim, claim.hypotheses) if call.size <= _LARGEST_PROBE}
        for level in sorted(levels):
            self._around(level)
        for name in names:
            if self.found:
                self._beyond(name)

    def _around(self, level: int) -> None:
        """A size that the text names, in all dimensions and in each."""
        candidates = self._equal(level)
        if not self.found or min(map(max, map(dict.values, self.found))) >= level > _LARGE:
            candidates += self._mixed(level, level + 1)
        for sizes in candidates:
            self._probe(sizes)
        for name in self.names:
            if self.found and not self._admits(sizes := self.found[0] | {name: level}):
                self._probe(sizes)

    def _beyond(self, name: str) -> None:
        """Whether a dimension that has stayed small can grow."""
        top = max(self.found, key=operator.itemgetter(name))
        if top[name] < max(_LARGE, 2 + min(sizes[name] for sizes in self.found)):
            self._probe({each: size + 3 for each, size in top.items()})
            self._probe(top | {name: top[name] + 3})

    def admit_far_sizes(self, restrictions: Sequence[_Restriction]) -> bool:
        """Whether nothing but the restrictions rules out sizes that are large, or far apart."""
        far = [dict.fromkeys(self.names, rest) | {name: _FAR} for name in self.names for rest in (3, _FAR)]
        return all(self._admits(sizes) for sizes in far if all(each.allows(sizes) for each in restrictions))

    def confirm(self, bound: _Restriction) -> bool:
        """Whether the sizes alone rule out those just past a bound. A miss may be only bad luck."""
        size = int(bound.other) + 1
        past = [self.found[0] | {bound.name: size}, *self._equal(size)]
        return bound.is_one_sided or not any(map(self._admits, past))

    def _equal(self, *sizes: int) -> list[dict[str, int]]:
        return [dict.fromkeys(self.names, size) for size in sizes]

    def _mixed(self, low: int, high: int) -> Iterator[dict[str, int]]:
        """Some dimensions are high and the others low. Of many, only one differs from the rest."""
        count = len(self.names)
        takes_all = count <= _MOST_MIXED and low > 1
        for chosen in range(1, count) if takes_all else sorted({1, count - 1} - {0, count}):
            for upper in combinations(self.names, chosen):
                yield {name: high if name in upper else low for name in self.names}

    def _completions(self, sizes: Sizes) -> list[Sizes]:
        """With the dimensions that only unrelated hypotheses have."""
        names = self.attempts.names
        rests = [dict.fromkeys(names, max(sizes.values())), dict.fromkeys(names, 1)]
        if self._known:
            rests.append({name: self._known[0].sizes[name] for name in names})
        return self.attempts.admitted([{**rest, **sizes} for rest in rests])

    def _admits(self, sizes: Sizes) -> bool:
        return bool(self._completions(sizes))

    def _probe(self, sizes: dict[str, int]) -> None:
        if sizes not in self.found and sizes not in self.missed:
            is_too_large = max(sizes.values()) > _LARGEST_PROBE  # then only the sizes themselves are judged
            is_found = (
                self._admits(sizes)
                if is_too_large
                else any(map(self._has_an_instance, self._completions(sizes)))
            )
            (self.found if is_found else self.missed).append(sizes)

    def _has_an_instance(self, sizes: Sizes) -> bool:
        """What worked last is tried first."""
        uniform = [dict.fromkeys(self.attempts.variables, place) for place in range(MAIN_CASES + 1)]
        recipes = [replace(self._known[-1], sizes=sizes)] if self._known else []
        recipes += [
            Recipe(sizes, plan=uniform[0]),
            Recipe(sizes, "generic", is_thorough=True),
            Recipe(sizes, "planted"),
        ]
        recipes += [*(Recipe(sizes, plan=plan) for plan in uniform[1:]), Recipe(sizes, "planted")]
        if any(OUTCOMES in declared.ranges for declared in self.attempts.variables):
            recipes += [Recipe(sizes, "planted")] * 4
        was_out_of_reach = False
        for recipe in recipes:
            if self.attempts.spent > limits.EXTENT_WORK:
                self.was_cut_short = True
                return False
            if self.attempts(recipe, self.random, _PROBE_WORK):
                self._known.append(recipe)
                return True
            was_out_of_reach |= self.attempts.was_out_of_reach and recipe.plan is not None
        self.was_cut_short |= was_out_of_reach
        return False


def _explanation(
    names: list[str], found: Sequence[Sizes], missed: Sequence[Sizes]
) -> list[_Restriction] | None:
    """Restrictions that allow all that was found and nothing that was missed, if there are such."""
    if not found:
        return None
    least = {name: min(sizes[name] for sizes in found) for name in names}
    most = {name: max(sizes[name] for sizes in found) for name in names}
    candidates = [_Restriction(name, "=", least[name]) for name in names]
    candidates += [_Restriction(a, "=", b) for a, b in combinations(names, 2)]
    candidates += [_Restriction(a, sign, b) for sign in "<≤" for a, b in permutations(names, 2)]
    candidates += [_Restriction(name, "≥", least[name]) for name in names]
    candidates += [_Restriction(name, "≤", most[name]) for name in names]
    chosen = [each for each in candidates if all(map(each.allows, found))]

    def explain(restrictions: list[_Restriction]) -> bool:
        return not any(all(each.allows(sizes) for each in restrictions) for sizes in missed)

    if not explain(chosen):
        return None
    for restriction in chosen[::-1]:
        if explain(others := [each for each in chosen if each != restriction]):
            chosen = others
    return chosen
