"""Distributions on finitely many points, so that an expectation can be summed point by point."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pcatheory.exact.internal import Scalar
from pcatheory.theorems.algebra import ONE, Matrix, beside, column, diagonal, total


@dataclass(frozen=True, eq=False)
class Distribution:
    """The columns of `points`, with probabilities `weights`."""

    points: Matrix
    weights: Sequence[Scalar]

    @classmethod
    def uniform(cls, points: Matrix) -> Self:
        return cls(points, [ONE / points.width] * points.width)

    @classmethod
    def along(cls, lines: Matrix, variances: Sequence[Scalar], mean: Matrix) -> Self:
        """One with covariance Σ d l lᴴ, which needs no square root.

        It picks one of the r lines l, and then steps 1 forward or b = r·d back, with odds b to 1.
        """
        if not (rank := len(variances)):
            return cls(mean, [ONE])
        back = [variance * rank for variance in variances]
        odds = [ONE / ((1 + b) * rank) for b in back]
        points = beside(mean + lines, mean - lines @ diagonal(back))
        return cls(points, [*(b * odd for b, odd in zip(back, odds, strict=True)), *odds])

    @cached_property
    def mean(self) -> Matrix:
        return self.points @ column(*self.weights)

    @cached_property
    def centered(self) -> Self:
        return type(self)(self.points - self.mean, self.weights)

    @property
    def covariance(self) -> Matrix:
        return self.centered.points @ diagonal(self.weights) @ self.centered.points.H

    def expect(self, function: Callable[[Matrix], Scalar]) -> Scalar:
        return total(function(x) * w for x, w in zip(self.points.columns, self.weights, strict=True))
