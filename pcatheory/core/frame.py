"""The result of PCA."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from pcatheory._support import summary
from pcatheory._support.containers import Array, read_only
from pcatheory._support.layout import bracketed, significant
from pcatheory._support.memory import require_room
from pcatheory._support.points import score_rows
from pcatheory.core import truncation
from pcatheory.core.algorithm import Eigenbasis
from pcatheory.core.inputs.points import read_points
from pcatheory.core.layer import Layer
from pcatheory.core.solution import Solution
from pcatheory.core.tensors import Covariance, Form, Kind, Signature


@dataclass(frozen=True, eq=False, repr=False)
class Frame:
    """Principal axes: an eigenbasis of C = SG that is orthogonal for G, or the part of one that was kept.

    The numeric layer gives numpy arrays. The exact layer gives tuples and immutable sympy matrices.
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
        """Signed. Space axes by decreasing eigenvalue, then time axes likewise, then the kernel."""
        return self._show(self._solution.eigenvalues[self._kept])

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """For each axis, "space", "time" or "kernel"."""
        return self._solution.kinds(self._kept)

    @cached_property
    def axes(self) -> Any:
        """Columns v with ⟨v, v⟩ = ±1, and then the reduced echelon basis of ker G."""
        return self._read_only(self._axes)

    @cached_property
    def coaxes(self) -> Any:
        """The rows of the dual basis: `scores(X) = (X − mean) @ coaxes.T`."""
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
        """Each variance over the total of its own kind. It is 0 for the kernel, and if that total is 0."""
        return self._show(self._solution.shares[self._kept])

    @property
    def split_is_unique(self) -> bool:
        """Whether only one split into space and time leaves the two uncorrelated."""
        return self._solution.split_is_unique

    @cached_property
    def ties(self) -> tuple[tuple[int, ...], ...]:
        """The groups of space or of time axes that share an eigenvalue, and so could be rotated."""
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

    def keep(self, space: int | None = None, time: int | None = None, *, fraction: Any = None) -> Self:
        """The frame of the first `space` space axes and the last `time` time axes: those that vary most.

        A kind left out is kept whole, and the kernel goes. `fraction` keeps at least that part of the
        variance of each kind. Cutting a tie warns.
        """
        return self._only(truncation.choose(self._solution, self._kept, space, time, fraction))

    # Points: a table with one row each, or a single one.

    def scores(self, points: Any) -> Any:
        """The coordinates of points in this frame."""
        displacements, shape = self._displacements(points)
        return self._layer.show((displacements @ self._coaxes.T).reshape(*shape, len(self._kept)))

    def reconstruct(self, scores: Any) -> Any:
        """The points that have these scores."""
        rows, shape = score_rows(scores, len(self._kept), decimals=self._layer.reads_decimals)
        return self._points(self._layer.read(rows) @ self._axes.T, shape)

    def project(self, points: Any) -> Any:
        """Points moved onto the kept axes through the mean, along the axes left out."""
        displacements, shape = self._displacements(points)
        return self._points(self._projected(displacements), shape)

    @cached_property
    def projector(self) -> Any:
        """`axes @ coaxes`: what `project` does to displacements from the mean."""
        require_room(len(self._mean), len(self._mean), "the projector")
        return self._read_only(self._axes @ self._coaxes)

    def loss(self, points: Any) -> Any:
        """The mean sum of |score|² over the space and time axes left out.

        For a form G ≥ 0 it is the mean squared distance from the points to their projections.
        """
        solution, arithmetic = self._solution, self._layer
        displacements, _ = self._displacements(points)
        dropped, form = self._dropped._kept, solution.form
        if form.is_indefinite or 2 * np.count_nonzero(solution.is_zero[dropped]) <= len(self._mean):
            scores = displacements @ self._dropped._coaxes.T
            squares = arithmetic.conjugate(scores) * scores
        else:  # wide data: the same sum, without building its many axes of eigenvalue 0
            residuals = (displacements - self._projected(displacements)).T
            form = replace(form, arithmetic=arithmetic, entries=self._convert(form.entries))
            squares = form.norms(residuals) * (1 if form.signature.space else -1)
        return arithmetic.show(arithmetic.total(arithmetic.real(squares).ravel()) / len(displacements))

    def _displacements(self, points: Any) -> tuple[Array, tuple[int, ...]]:
        rows, shape = read_points(points, len(self._mean), self._solution.columns, self._layer)
        return self._layer.displacements(rows, self._mean), shape

    def _projected(self, displacements: Array) -> Array:
        if len(self._kept) == len(self._mean):
            return displacements
        return np.asarray(displacements @ self._coaxes.T @ self._axes.T)

    def _points(self, displacements: Array, shape: tuple[int, ...]) -> Any:
        return self._layer.show((displacements + self._mean).reshape(*shape, len(self._mean)))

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

    # Printing.

    @property
    def _names(self) -> list[str]:
        """Of the coordinates: the data's own, or else x₁, x₂, …."""
        return list(self._solution.columns) or summary.default_names(sum(self.signature))

    def _shown_axes(self, most: int | None) -> Array:
        return summary.shown_axes(~self._solution.is_zero[self._kept], most)

    def _summary(
        self, most: int | None = summary.MOST_AXES, *, loadings: bool = False, digits: int | None = None
    ) -> summary.Summary:
        """At most `most` axes, and twice as many coordinates. None shows all that vary."""
        places, solution = self._shown_axes(most), self._solution
        part = self._only(self._kept[places])
        write = partial(significant, digits=digits) if digits else self._layer.text

        def cells(scalars: Array) -> list[str]:
            return [*map(write, self._convert(scalars))]

        def matrix_rows(heading: str, matrix: Array) -> list[list[str]]:
            listed = matrix if most is None else matrix[: 2 * most]
            return summary.matrix_rows(heading, self._names, [*map(cells, listed)])

        rows = [
            ["", *(f"axis {place + 1}" for place in places)],
            ["kind", *part.kinds],
            ["eigenvalue", *cells(solution.eigenvalues[part._kept])],
            ["share", *cells(solution.shares[part._kept])],
            *matrix_rows("axes", part._own_axes),
        ]
        if loadings:
            rows += matrix_rows("loadings", solution.loadings(part._own_axes))
        title = summary.title(len(self._kept), self.signature)
        return summary.Summary(title, rows if len(places) else [], self._remarks(len(places), write))

    def _remarks(self, shown: int, write: Callable[[Any], str]) -> list[str]:
        velocity = self._solution.velocity if self.signature.space else None
        entries = "" if velocity is None else bracketed(self._convert(velocity), write)
        return summary.remarks(len(self._kept) - shown, self.ties, self.split_is_unique, entries)

    def __repr__(self) -> str:
        return self._summary().text()

    def _repr_html_(self) -> str:
        return self._summary().html()


def deviations(frame: Frame) -> Array:
    """The standard deviation of each coordinate, for a frame of floats. S itself is not built."""
    return np.asarray(np.sqrt(frame._convert(frame._solution.covariance.diagonal).real))
