"""Local minimization in one chart, with scipy's optimizers, for as long as the budget lasts."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import scipy.optimize

from pcatheory._support.containers import Array
from pcatheory.metric.search.chart import Chart
from pcatheory.metric.search.distance import UndefinedDistance

# A round of refinement that gains less than this part of the loss is the last.
LEAST_GAIN = 1e-4
# Each round restarts from random perturbations of these sizes, and takes a few steps from each.
PERTURBATIONS, STEPS_AFTER_PERTURBATION = (0.3, 0.01), 25
# L-BFGS stops when the loss changes by less, or the gradient is smaller. Finite differences show no more.
LOSS_TOLERANCE, GRADIENT_TOLERANCE = 1e-9, 1e-6
# Powell's method searches along each parameter in turn, which only a few of them allow.
MOST_FOR_POWELL = 60
# What the optimizer is told where the distance is undefined, so that it steps back. The start's loss is 1.
PENALTY = 1e3


class BudgetSpent(Exception):
    """Raised through the optimizer, which has no way to count calls of the distance."""


@dataclass(eq=False)
class Descent:
    """It remembers the best point that it was ever asked about, so it never ends above its start."""

    chart: Chart
    budget: int
    point: Array = field(init=False)
    loss: float = np.inf
    converged: bool = False

    def __post_init__(self) -> None:
        self.point = self.chart.center

    def descend(self, start: Array, steps: int = 10_000) -> None:
        options = {"ftol": LOSS_TOLERANCE, "gtol": GRADIENT_TOLERANCE, "maxcor": 30, "maxiter": steps}
        scipy.optimize.minimize(self._with_gradient, start, jac=True, method="L-BFGS-B", options=options)

    def refine(self, rng: np.random.Generator) -> None:
        """A gradient stops at a saddle, a kink or a plateau. Restarts and Powell's method go on."""
        while not self.converged:
            before = self.loss
            for size in PERTURBATIONS:
                perturbation = size * rng.normal(size=len(self.point)) / len(self.point) ** 0.5
                self.descend(self.point + perturbation, STEPS_AFTER_PERTURBATION)
            self.descend(self.point)
            if len(self.point) <= MOST_FOR_POWELL:
                options = {"ftol": LEAST_GAIN}
                scipy.optimize.minimize(self._value, self.point, method="Powell", options=options)
            self.converged = self.loss >= before * (1 - LEAST_GAIN)

    def _value(self, point: Array) -> float:
        self._spend(1)
        with suppress(UndefinedDistance):
            return self._record(point, self.chart.loss(point))
        return PENALTY

    def _with_gradient(self, point: Array) -> tuple[float, Array]:
        self._spend(self.chart.gradient_cost)
        with suppress(UndefinedDistance):
            loss, gradient = self.chart.loss_and_gradient(point)
            return self._record(point, loss), gradient / self.chart.start_loss
        return PENALTY, np.zeros(len(point))

    def _spend(self, calls: int) -> None:
        if self.chart.distance.calls + calls > self.budget:
            raise BudgetSpent

    def _record(self, point: Array, loss: float) -> float:
        """Keep the point if it is the best so far, and give its loss as the optimizer sees it."""
        if loss < self.loss:
            self.point, self.loss = point.copy(), loss
        return loss / self.chart.start_loss
