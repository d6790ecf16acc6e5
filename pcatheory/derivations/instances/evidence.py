"""What exact instances say about one claim."""

from itertools import islice

from pcatheory._support.text import counted
from pcatheory.derivations.claims import Claim, lines_text
from pcatheory.derivations.instances.coverage import Coverage
from pcatheory.derivations.instances.instance import Instance
from pcatheory.derivations.instances.search import Search
from pcatheory.derivations.instances.text import assignments


class Evidence:
    """It grows with each `advance`, until there is a `counterexample`, which is then the text to show."""

    def __init__(self, claim: Claim) -> None:
        self.claim, self._search, self._coverage = claim, Search(claim), Coverage(claim)
        self._trials, self._work_ran_out = self._search.trials(), False
        self.counterexample: str | None = None

    @property
    def count(self) -> int:
        """How many instances met every hypothesis, and bore the step out."""
        return self._coverage.count

    def advance(self, count: int | None = None) -> None:
        """Tries up to so many more instances. None is all of them, and then a local search."""
        if self.counterexample:
            return
        failure = self._first_failure(count)
        self._work_ran_out = self._search.work_left <= 0
        if not failure and count is None and self.claim.relation.sign != "=" and self.claim.variables:
            failure = self._search.climb()
        if failure:
            self.counterexample = "\n".join(assignments(self.claim, self._search.simplest(failure)))

    def _first_failure(self, count: int | None) -> Instance | None:
        for trial in islice(self._trials, count):
            if not trial.holds:
                return trial.instance
            self._coverage.add(trial.instance)
        return None

    def summary(self) -> tuple[bool, str]:
        """Whether the instances are enough for `checked`, and words that start with "held on"."""
        words = f"held on {counted(self.count, 'exact instance')}"
        if self.claim.dimensions:
            words += f", with {self._coverage.sizes_text()}"
        if gap := self._coverage.gap():
            return False, f"{words}, but {gap}{' before the work ran out' if self._work_ran_out else ''}"
        return True, words

    def extent(self) -> str:
        """The sizes in which a proved step says something, as words to follow "by matrix algebra"."""
        return ", in every dimension" if self.claim.dimensions else ""

    def no_instance(self) -> str:
        """Why `count` may be 0."""
        claim, causes = self.claim, []
        if self._work_ran_out:
            causes.append("the work ran out")
        if lines := lines_text(hypothesis.line for hypothesis in claim.hypotheses):
            causes.append(f"what is assumed on {lines} is contradictory, or too hard to solve")
        if any(not hypothesis.line for hypothesis in claim.hypotheses):
            causes.append("a declaration cannot be met, or only by numbers that are out of reach")
        if claim.needs:
            causes.append(f"one of these never exists: {', '.join(claim.needs)}")
        guess = "; or ".join(causes) or "its numbers are out of reach"
        return f"no instance could be built. Perhaps {guess}"
