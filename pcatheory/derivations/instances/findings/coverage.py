"""Whether the instances that were built are enough to call a step checked."""

from collections import Counter

import numpy as np
from flint import fmpq_poly

from pcatheory._support.containers import Array
from pcatheory._support.text import in_runs
from pcatheory.derivations.claims import Claim, dimensions_of
from pcatheory.derivations.instances.arrays import fingerprint, is_zero
from pcatheory.derivations.instances.attempts import Trial, is_general
from pcatheory.derivations.instances.balls import BITS, has_balls
from pcatheory.derivations.instances.sizes import calls, named
from pcatheory.derivations.terms.operations import Variable
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.derivations.terms.trees import in_order
from pcatheory.exact.internal import Scalar, ball, working_precision

LARGE_SIZE, FEWEST_LARGE, FEWEST_VALUES = 5, 3, 8


class Coverage:
    """Only random instances in general position count toward enough."""

    def __init__(self, claim: Claim) -> None:
        self.claim, self.count, self.rounded = claim, 0, 0
        self._sizes = {name: set[int]() for name in named(claim.dimensions)}
        self._large, self._largest = Counter[str](), Counter[str]()
        self._bounded = dimensions_of(each for each in claim.bearing if not each.variables)
        free = [each for each in in_order(_sources(claim.relation.variables)) if not self._is_pinned(each)]
        self._values = {declared: set[str]() for declared in free}
        self._wanted = {declared: 2 if _is_a_sign(declared) else FEWEST_VALUES for declared in free}

    def add(self, trial: Trial) -> None:
        instance = trial.instance
        self.count += 1
        self.rounded += instance.numbers.has_rounded
        values = {declared: instance.values[declared] for declared in self._values}
        is_informative = not values or any(has_balls(each) or not is_zero(each) for each in values.values())
        is_drawn = trial.recipe.plan is None
        general = [one for one in values if is_drawn and self._is_general(one, values[one])]
        for declared in general:
            if polynomial := instance.fixed_polynomial(declared):  # then every eigenvalue must be seen
                self._add_eigenvalue(declared, values[declared].flat[0], polynomial)
            elif len(self._values[declared]) < self._wanted[declared]:
                self._values[declared].add(fingerprint(instance.values[declared]))
        for name, seen in self._sizes.items():
            seen.add(size := instance.sizes[name])
            if is_informative:
                self._largest[name] = max(self._largest[name], size)
            if size >= LARGE_SIZE and len(general) == len(values):
                self._large[name] += 1

    def _add_eigenvalue(self, declared: Variable, value: Scalar, polynomial: list[Scalar]) -> None:
        """It is known by its place among the roots of its polynomial."""
        with working_precision(BITS):
            roots = [root for root, _ in fmpq_poly(polynomial).complex_roots()]
            self._wanted[declared] = sum(declared.is_complex or root.imag.is_zero() for root in roots)
            nearest = np.argmin([abs(ball(value) - root).mid() for root in roots])
        self._values[declared].add(str(nearest))

    def lacking(self) -> Variable | None:
        """A variable that has had too few values."""
        return next((each for each, seen in self._values.items() if len(seen) < self._wanted[each]), None)

    def gap(self) -> str | None:
        """What is missing, if anything."""
        if declared := self.lacking():
            return f"they gave {declared.name} too few values in general position"
        for name in self._sizes:
            if name not in self._bounded and self._large[name] < FEWEST_LARGE:
                return f"too few in general position had {name} ≥ {LARGE_SIZE}"
        return None

    def missing_size(self) -> str | None:
        """One that the claim's numbers call for, but that no instance had. One of zeros does not count."""
        for call in calls(self.claim, [self.claim.relation, *self.claim.bearing]):
            for name in named(call.dimensions):
                if call.is_required and name not in self._bounded and self._largest[name] < call.size:
                    return f"{name} = {call.size}"
        return None

    def sizes_text(self) -> str:
        return "; ".join(f"{name} = {in_runs(seen)}" for name, seen in self._sizes.items())

    def _is_pinned(self, declared: Variable) -> bool:
        """A hypothesis gives it its one value."""
        definitions = (pair for each in self.claim.bearing for pair in each.definitions)
        return any(side.variable is declared and not term.variables for side, term in definitions)

    def _is_general(self, declared: Variable, value: Array) -> bool:
        if value.size == 1 and set(declared.shape) <= {1, *self._bounded}:
            return True
        return is_general(declared, value)


def _sources(variables: frozenset[Variable]) -> set[Variable]:
    """A decomposition's factors vary as much as its matrix does."""
    found = {declared for declared in variables if not declared.decomposition}
    return found.union(
        *(_sources(each.decomposition.matrix.variables) for each in variables if each.decomposition)
    )


def _is_a_sign(declared: Variable) -> bool:
    is_unit = declared.shape == SCALAR and declared.is_isometry
    return is_unit and not declared.is_complex and not declared.argument
