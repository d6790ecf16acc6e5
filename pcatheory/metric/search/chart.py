"""Coordinates on the affine projections of rank k, around the one that a PCA frame gives.

Let t be a point's k kept scores and u its others, as rows. For any X, Y and c, put

    s = t + uY,    u′ = sX + c,    t′ = s − u′Y.

The point (t′, u′) has the same s, so this is a projection: Y tilts its kernel, and X and c move its range.
Almost every projection of rank k is one of these.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.core.frame import Frame
from pcatheory.metric.search.distance import Distance

# The step of the finite differences, in units that would about double the loss.
STEP = 1e-5
# No axis counts as shorter than this, beside the start's error, so that no unit of the chart is huge.
LEAST_LENGTH = 0.01


@dataclass(frozen=True, eq=False)
class Chart:
    """The columns of `axes` are scaled so that each score has deviation 1, unless it is constant.

    `lengths` are those of the axes, as the distance sees them near the rows.
    """

    distance: Distance
    mean: Array
    axes: Array
    coaxes: Array
    scores: Array
    lengths: Array
    k: int

    @classmethod
    def around(cls, frame: Frame, distance: Distance, k: int) -> "Chart":
        varies = frame.eigenvalues > 0
        deviations = np.sqrt(frame.eigenvalues)
        scale = np.where(varies, deviations, deviations[varies].min() if varies.any() else 1)
        axes = frame.axes * scale
        coaxes = frame.coaxes / scale[:, None]
        scores = (distance.rows - frame.mean) @ coaxes.T
        scores[:, ~varies] = 0  # they hold only rounding
        lengths = [10 * distance.loss(distance.rows + axis / 10) ** 0.5 for axis in axes.T]
        return cls(distance, frame.mean, axes, coaxes, scores, np.array(lengths), k)

    @cached_property
    def center(self) -> Array:
        """A point of the chart is a real vector, and this one is the frame's own projection."""
        return np.zeros((2 * self.k + 1, len(self.mean) - self.k), self.scores.dtype).view(float).ravel()

    @cached_property
    def start_loss(self) -> float:
        return self.distance.loss(self.distance.rows - self.scores[:, self.k :] @ self.axes.T[self.k :])

    @cached_property
    def units(self) -> Array:
        """How far along each axis a point must move to be about as far off as the start leaves it."""
        relative = self.lengths / (self.start_loss**0.5 or 1)
        return np.where(relative > 0, 1 / np.maximum(relative, LEAST_LENGTH), 1)

    @property
    def gradient_cost(self) -> int:
        """In calls of the distance."""
        return (4 if np.iscomplexobj(self.scores) else 2) * len(self.mean) + 1

    def projection(self, point: Array) -> tuple[Array, Array, Array]:
        """Its origin, axes and coaxes."""
        x, y, c = self._parts(point)
        kept, rest = self.axes.T[: self.k], self.axes.T[self.k :]
        kernel = rest - y @ kept
        origin = self.mean + c @ kernel
        axes = (kept + x @ kernel).T
        coaxes = self.coaxes[: self.k] + y.T @ self.coaxes[self.k :]
        return origin, axes, coaxes

    def loss(self, point: Array) -> float:
        return self.distance.loss(self._images(point)[0])

    def loss_and_gradient(self, point: Array) -> tuple[float, Array]:
        """By the chain rule, from how each row's distance changes as its image moves along each axis."""
        x, y, _ = self._parts(point)
        images, s, error = self._images(point)
        slopes = np.column_stack([self._slope(images, j) for j in range(len(self.mean))]) / len(images)
        on_t = slopes[:, : self.k]
        on_u = slopes[:, self.k :] - on_t @ y.conj().T
        on_y = error.conj().T @ on_t + self.scores[:, self.k :].conj().T @ (on_u @ x.conj().T)
        gradient = np.vstack([s.conj().T @ on_u, on_y.T, on_u.sum(axis=0)]) * self._scales
        return self.distance.loss(images), np.ascontiguousarray(gradient).view(float).ravel()

    @cached_property
    def _scales(self) -> Array:
        kept, rest = self.units[: self.k], self.units[self.k :]
        return np.vstack([np.tile(rest, (self.k, 1)), np.tile(kept[:, None], len(rest)), rest])

    def _parts(self, point: Array) -> tuple[Array, Array, Array]:
        """X, Y and c."""
        parts = point.view(self.scores.dtype).reshape(2 * self.k + 1, -1) * self._scales
        return parts[: self.k], parts[self.k : -1].T, parts[-1]

    def _images(self, point: Array) -> tuple[Array, Array, Array]:
        """The projected rows, s, and u − u′. Only the change is computed, so a small one keeps its digits."""
        x, y, c = self._parts(point)
        t, u = self.scores[:, : self.k], self.scores[:, self.k :]
        s = t + u @ y
        error = u - s @ x - c
        return self.distance.rows + np.hstack([error @ y, -error]) @ self.axes.T, s, error

    def _slope(self, images: Array, j: int) -> Array:
        """A central difference. Over ℂ, the slope along i times the axis is the imaginary part."""
        step = STEP * self.units[j]
        phases = (1, 1j) if np.iscomplexobj(images) else (1,)
        slope = np.zeros(len(images))
        for phase in phases:
            move = phase * step * self.axes[:, j]
            change = self.distance(images + move) ** 2 - self.distance(images - move) ** 2
            slope = slope + phase * change / (2 * step)
        return slope
