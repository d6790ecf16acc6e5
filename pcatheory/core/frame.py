"""The result of PCA."""

from __future__ import annotations  # so that `help` shows the short names of the types

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from pcatheory._support.arguments import ArrayLike, Count, Real
from pcatheory._support.containers import Array, read_only
from pcatheory._support.errors import PCAError
from pcatheory._support.memory import require_room
from pcatheory._support.points import score_rows
from pcatheory._support.printed_frame import PrintedFrame
from pcatheory.core import truncation
from pcatheory.core.algorithm import Eigenbasis
from pcatheory.core.inputs.points import read_points
from pcatheory.core.layer import Layer
from pcatheory.core.solution import Solution
from pcatheory.core.tensors import Covariance, Form, Kind, Signature


@dataclass(frozen=True, eq=False, repr=False)
class Frame(PrintedFrame):
    """The result of PCA: the principal axes, with their eigenvalues. `pca` makes one.

    The axes are eigenvectors of C = SG that are orthogonal for the form G. Space axes come first, by
    decreasing eigenvalue, then time axes likewise, then the kernel. In ordinary PCA all are space axes.

    The numeric layer gives numpy arrays, and the exact layer gives tuples and immutable sympy matrices. Each
    member is computed when it is first read.

    Examples
    --------
    >>> from pcatheory import exact
    >>> frame = exact.pca([[3, 0], [-3, 0], [0, 1], [0, -1]], ddof=0)
    >>> frame.shares, frame.keep(1).project([2, 5])
    ((9/10, 1/10), (2, 0))
    """

    _solution: Solution
    _kept: Array  # the numbers of this frame's axes in the solution
    # The layer that this frame answers in, and the way there from the solution's own.
    # They differ after `evalf`, and where floats were solved with extra digits.
    _layer: Layer
    _convert: Callable[[Array], Array] = np.asarray

    @classmethod
    def _of(cls, basis: Eigenbasis, layer: Layer, columns: tuple[str, ...]) -> Self:
        """The frame of all the axes."""
        solution = Solution(basis, layer, columns)
        return cls(solution, np.arange(len(solution.places)), layer)

    def _only(self, which: Array) -> Self:
        """The frame of these axes of the solution, kept so far or not. No others are built."""
        return replace(self, _kept=which)

    def _show(self, scalars: Array) -> Any:
        """The solution's scalars as a user gets them."""
        return self._read_only(self._convert(scalars))

    def _read_only(self, scalars: Array) -> Any:
        """The same for scalars that are converted already. A cached result must not be written to."""
        shown = self._layer.show(scalars)
        return read_only(shown) if isinstance(shown, np.ndarray) else shown

    # What it came from.

    @cached_property
    def form(self) -> Form:
        """The form G."""
        form = self._solution.form
        if form.is_diagonal:
            return Form.diagonal(self._layer.show(self._convert(form.entries)[:, None]))
        return Form(self._show(form.entries))

    @cached_property
    def covariance(self) -> Covariance:
        """The covariance S, with its mean."""
        return Covariance(self._show(self._solution.covariance.matrix), self.mean)

    @cached_property
    def mean(self) -> Any:
        """The point that the axes pass through."""
        return self._read_only(self._mean)

    @property
    def signature(self) -> Signature:
        """The form's numbers of space, time and kernel axes."""
        return self._solution.form.signature

    # The axes.

    @cached_property
    def eigenvalues(self) -> Any:
        """One for each axis. That of a space axis is its variance, and that of a time axis is minus it."""
        return self._show(self._solution.eigenvalues[self._kept])

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """For each axis v, "space", "time" or "kernel", as ⟨v, v⟩ is positive, negative or 0."""
        return self._solution.kinds(self._kept)

    @cached_property
    def axes(self) -> Any:
        """The principal component directions, as columns. Space and time axes have ⟨v, v⟩ = ±1."""
        return self._read_only(self._axes)

    @cached_property
    def coaxes(self) -> Any:
        """The dual basis, as rows, which computes the scores: `scores(X) = (X − mean) @ coaxes.T`."""
        return self._read_only(self._coaxes)

    @cached_property
    def loadings(self) -> Any:
        """|G|^½ `axes` for a diagonal form, which R's `prcomp` calls the rotation. Otherwise None."""
        if not self._solution.form.is_diagonal:
            return None
        return self._show(self._solution.loadings(self._own_axes))

    @cached_property
    def variances(self) -> Any:
        """The variance of each score."""
        return self._show(self._solution.variances(self._kept))

    @cached_property
    def shares(self) -> Any:
        """The explained variance ratios: each variance over the total of all the axes of its kind.

        It is 0 for a kernel axis, and if that total is 0.
        """
        return self._show(self._solution.shares[self._kept])

    @property
    def split_is_unique(self) -> bool:
        """Whether only one split into space and time leaves the two uncorrelated."""
        return self._solution.split_is_unique

    @cached_property
    def ties(self) -> tuple[tuple[int, ...], ...]:
        """The groups of space or of time axes that share an eigenvalue, as places counting from 0."""
        places = self._solution.places[self._kept][self._solution.signs[self._kept] != 0]
        groups = np.split(np.arange(len(places)), np.flatnonzero(np.diff(places)) + 1)
        return tuple(tuple(group.tolist()) for group in groups if len(group) > 1)

    @cached_property
    def velocity(self) -> Any:
        """The time axis's space entries over its time entry: how the data's rest frame moves.

        None unless the form is diagonal with one time coordinate, and the split is unique.
        """
        velocity = self._solution.velocity
        return None if velocity is None else self._show(velocity)

    def keep(
        self, space: Count | None = None, time: Count | None = None, *, fraction: Real | None = None
    ) -> Self:
        """The frame of the axes that vary most. Kernel axes are always dropped.

        If the cut goes through a tie, the choice is arbitrary, and a `PCAWarning` says so.

        Parameters
        ----------
        space
            How many of the first space axes to keep. By default they all stay.
        time
            How many of the last time axes to keep. By default they all stay.
        fraction
            In place of counts: keep the fewest axes that hold at least this share of each kind's variance.

        Returns
        -------
        Frame
            The kept axes. Its `shares`, `signature` and `velocity` still refer to the whole frame.
        """
        return self._only(truncation.choose(self._solution, self._kept, space, time, fraction))

    # Points.

    def scores(self, points: ArrayLike) -> Any:
        """The coordinates of points along the axes, measured from the mean.

        Parameters
        ----------
        points
            A table with one point a row, or a single point. If both it and the data have named columns, they
            are matched by name.

        Returns
        -------
        array or matrix
            One row a point, and one column an axis.
        """
        displacements, shape = self._displacements(points)
        return self._layer.show((displacements @ self._coaxes.T).reshape(*shape, len(self._kept)))

    def reconstruct(self, scores: ArrayLike) -> Any:
        """The points that have these scores.

        Parameters
        ----------
        scores
            One row a point and one column an axis, or the scores of a single point.

        Returns
        -------
        array or matrix
            The points, in the data's coordinates.
        """
        rows, shape = score_rows(scores, len(self._kept), decimals=self._layer.reads_decimals)
        return self._points(self._layer.read(rows) @ self._axes.T, shape)

    def project(self, points: ArrayLike) -> Any:
        """Points moved onto the kept axes, along the axes left out: `reconstruct(scores(points))`.

        Parameters
        ----------
        points
            A table with one point a row, or a single point. If both it and the data have named columns, they
            are matched by name.

        Returns
        -------
        array or matrix
            The moved points, in the data's coordinates.
        """
        displacements, shape = self._displacements(points)
        return self._points(self._projected(displacements), shape)

    @cached_property
    def projector(self) -> Any:
        """`axes @ coaxes`: what `project` does to displacements from the mean."""
        require_room(len(self._mean), len(self._mean), "the projector")
        return self._read_only(self._axes @ self._coaxes)

    def loss(self, points: ArrayLike) -> Any:
        """What `project` loses: the sum of |score|² over the space and time axes left out.

        Parameters
        ----------
        points
            A table with one point a row, or a single point. If both it and the data have named columns, they
            are matched by name.

        Returns
        -------
        number
            Its mean over the points. For a form G ≥ 0, it is their mean squared distance from their
            projections.
        """
        displacements, _ = self._displacements(points)
        total = self._layer.total(self._dropped_squares(displacements).ravel())
        return self._layer.show(total / len(displacements))

    def _dropped_squares(self, displacements: Array) -> Array:
        """For each point, a row of terms that add up to its loss."""
        layer = self._layer
        if self._solution.form.is_indefinite or self._has_dropped_axes_at_hand:
            scores = displacements @ self._dropped._coaxes.T
            return layer.real(layer.conjugate(scores) * scores)
        # The same sum, without building those axes.
        return self._squared_lengths(displacements - self._projected(displacements))[:, None]

    def _squared_lengths(self, displacements: Array) -> Array:
        """|⟨x, x⟩| for each row, under a form that does not have both space and time."""
        form = self._solution.form
        norms = replace(form, arithmetic=self._layer, entries=self._convert(form.entries)).norms(
            displacements.T
        )
        return self._layer.real(norms if form.signature.space else -norms)

    @property
    def _has_dropped_axes_at_hand(self) -> bool:
        """Wide data have too many of eigenvalue 0."""
        return bool(2 * np.count_nonzero(self._solution.is_zero[self._dropped._kept]) <= len(self._mean))

    def _displacements(self, points: Any) -> tuple[Array, tuple[int, ...]]:
        rows, shape = read_points(points, len(self._mean), self._solution.columns, self._layer)
        return self._layer.displacements(rows, self._mean), shape

    def _projected(self, displacements: Array) -> Array:
        if len(self._kept) == len(self._mean):
            return displacements
        return np.asarray(displacements @ self._coaxes.T @ self._axes.T)

    def _points(self, displacements: Array, shape: tuple[int, ...]) -> Any:
        return self._layer.show((displacements + self._mean).reshape(*shape, len(self._mean)))

    @property
    def _whole(self) -> Self:
        """With the axes that `keep` left out."""
        return self._only(np.arange(sum(self.signature)))

    @property
    def _varying(self) -> Self:
        """Without the axes of eigenvalue 0."""
        return self._only(self._kept[~self._solution.is_zero[self._kept]])

    @cached_property
    def _dropped(self) -> Self:
        return self._only(np.setdiff1d(np.flatnonzero(self._solution.signs), self._kept))

    @cached_property
    def _mean(self) -> Array:
        return self._convert(self._solution.covariance.mean)

    @cached_property
    def _own_axes(self) -> Array:
        """In the solution's own scalars."""
        return self._solution.axes(self._kept)

    @cached_property
    def _axes(self) -> Array:
        return self._convert(self._own_axes)

    @cached_property
    def _coaxes(self) -> Array:
        return self._convert(self._solution.coaxes(self._kept, self._own_axes))


def require_frame(frame: Any) -> None:
    if not isinstance(frame, Frame):
        raise PCAError(f"this starts from the Frame that pca returns, not from {type(frame).__name__}.")


def deviations(frame: Frame) -> Array:
    """The standard deviation of each coordinate, for a frame of floats. S itself is not built."""
    return np.asarray(np.sqrt(frame._convert(frame._solution.covariance.diagonal).real))
