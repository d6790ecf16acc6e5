"""What exact instances say about one claim."""

from itertools import islice

from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted
from pcatheory.derivations.claims import Claim, Relation, lines_text
from pcatheory.derivations.constructions.measures import degree
from pcatheory.derivations.instances.arrays import is_zero
from pcatheory.derivations.instances.attempts import Recipe, Trial
from pcatheory.derivations.instances.balls import DIGITS, has_balls
from pcatheory.derivations.instances.counterexamples import climb, oppose, simplest
from pcatheory.derivations.instances.findings import text
from pcatheory.derivations.instances.findings.extent import extent
from pcatheory.derivations.instances.numbers import UndefinedError
from pcatheory.derivations.instances.search import Search
from pcatheory.derivations.limits import GLANCE_WORK, INSTANCE_WORK, Budget, OutOfReachError
from pcatheory.derivations.terms.operations import Kink, Root
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.derivations.terms.trees import subterms

_RECIPES_KEPT, _HIGHEST_DEGREE_IN_REACH, _GLANCED_AT = 3, 2, 6


class Evidence:
    """It grows with each `advance`, until there is a `counterexample`, which is then the text to show."""

    def __init__(self, claim: Claim) -> None:
        self.claim, self._search = claim, Search(claim)
        self._coverage = self._search.coverage
        self._trials, self._recipes = self._search.trials(), list[Recipe]()
        self.counterexample: str | None = None
        self._failure: Trial | None = None

    @property
    def count(self) -> int:
        """How many instances met every hypothesis, and bore the step out."""
        return self._coverage.count

    def advance(self, count: int | None = None) -> None:
        """Tries up to so many more instances. None is all of them, and then a local search."""
        if self.counterexample:
            return
        step, attempts = self.claim.relation, self._search.attempts
        failure = self._first_failure(count)
        may_climb = step.sign != "=" and step.left.shape == SCALAR and self.claim.variables and self.count
        if not failure and count is None and may_climb:
            failure = oppose(attempts, self._search.random) or climb(attempts, self._search.random)
        if failure:
            self._failure, failure = failure, simplest(attempts, failure)
            self.counterexample = text.counterexample(self.claim, failure.instance, failure.at or {})

    @staticmethod
    def survives(claim: Claim) -> bool:
        """Whether it holds on the few instances that a little work finds.

        They show nothing if a variable is 0 in them all, unless the claim is such as x = 0.
        """
        step, count = claim.relation, 0
        unseen = set(step.variables if step.left.variables and step.right.variables else ())
        for trial in islice(Search(claim).trials(GLANCE_WORK), _GLANCED_AT):
            if not trial.holds:
                return False
            values, count = trial.instance.values, count + 1
            unseen = {each for each in unseen if not has_balls(values[each]) and is_zero(values[each])}
        return count > 0 and not unseen

    def meets(self, relation: Relation) -> bool:
        """Whether the relation is true in the first counterexample that was found."""
        return self._in_counterexample(relation) is True

    def also_refutes(self, relation: Relation) -> bool:
        return self._in_counterexample(relation) is False

    def _in_counterexample(self, relation: Relation) -> bool | None:
        if not self._failure or not relation.variables <= self.claim.variables:
            return None
        instance = self._failure.instance
        instance.numbers.budget = Budget(INSTANCE_WORK)
        try:
            return all(instance.holds_at(relation, at, may_round=True) for at in instance.bindings(relation))
        except (UndefinedError, OutOfReachError, PCAError, KeyError):
            return None

    def _first_failure(self, count: int | None) -> Trial | None:
        for trial in islice(self._trials, count):
            if not trial.holds:
                return trial
            if len(self._recipes) < _RECIPES_KEPT:
                self._recipes.append(trial.recipe)
        return None

    def summary(self) -> tuple[bool, str]:
        """Whether the instances are enough for `checked`, and words that start with "held on"."""
        words = f"held on {counted(self.count, 'exact instance')}"
        if rounded := self._coverage.rounded:
            share = "" if rounded == self.count else f"{rounded} of them "
            words = f"held on {counted(self.count, 'instance')}, {share}only to {DIGITS} decimal places"
        if sizes := self._coverage.sizes_text():
            words += f", with {sizes}"
        gap = self._gap()
        return (False, f"{words}, but {gap}") if gap else (True, words)

    def _gap(self) -> str | None:
        if gap := self._coverage.gap():
            return f"{gap} before the work ran out" if self._search.work_ran_out else gap
        untried = self._search.untried
        if size := self._coverage.missing_size() or (untried and f"the size {untried}"):
            return f"its numbers call for {size}, which could not be tried"
        if lines := lines_text(each.line for each in self.claim.bearing if _is_of_high_degree(each)):
            return f"most solutions of what is assumed on {lines} are out of reach"
        parts = subterms(*(hypothesis.difference for hypothesis in self.claim.bearing))
        bases = [part.base for part in parts if isinstance(part, Kink)]
        if self._search.attempts.met_a_kink or not all(isinstance(b, Root) and b.is_norm for b in bases):
            return "an assumed gradient could not be judged where its formula would divide by 0"
        return None

    def extent(self) -> str:
        """The sizes in which a proved step says something, as words to follow "by matrix algebra"."""
        return extent(self.claim, self._recipes)

    def no_instance(self) -> str:
        """Why `count` may be 0."""
        claim, causes = self.claim, []
        if self._search.work_ran_out:
            causes.append("the work ran out")
        if lines := lines_text(hypothesis.line for hypothesis in claim.hypotheses):
            causes.append(f"what is assumed on {lines} is contradictory, or too hard to solve")
        if any(not hypothesis.line for hypothesis in claim.hypotheses):
            causes.append("a declaration cannot be met, or only by numbers that are out of reach")
        if claim.needs:
            causes.append(f"one of these never exists: {', '.join(claim.needs)}")
        guess = "; or ".join(causes) or "its numbers are out of reach"
        return f"no instance could be built. Perhaps {guess}"


def _is_of_high_degree(hypothesis: Relation) -> bool:
    """Whether it is one equation of degree 3 or more in a variable that is more than one real number.

    The solutions that can be found are then special ones, such as x = (1, −1, 0) for Σ xᵢ³ = 0.
    """
    if hypothesis.sign != "=" or hypothesis.left.shape != SCALAR:
        return False
    wide = (each for each in hypothesis.variables if each.shape != SCALAR or each.ranges or each.is_complex)
    return any(degree(hypothesis.difference, each) > _HIGHEST_DEGREE_IN_REACH for each in wide)
