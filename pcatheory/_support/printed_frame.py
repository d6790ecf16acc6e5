"""How a frame prints: a title, a table with one column an axis, and remarks."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.layout import bracketed
from pcatheory._support.summary import Summarized, Summary, listing
from pcatheory._support.text import counted, subscript

MOST_AXES = 6


class PrintedFrame(Summarized):
    """A base of `core.frame.Frame`, whose members these methods read. Hence `self: Any`."""

    def _summary(self: Any) -> Summary:
        places, write = self._shown_axes(MOST_AXES), self._layer.text
        axes = self._convert(self._only(self._kept[places])._own_axes[: 2 * MOST_AXES])
        entries = listing(
            [f"  {name}" for name in self._names], (map(write, row) for row in axes), 2 * MOST_AXES
        )
        rows = [*self._spectrum_rows(places, write), ["axes", *[""] * len(places)], *entries]
        remarks = [*self._formulas(places), *self._remarks(places, write)]
        return Summary(self._title(), rows if len(places) else [], remarks)

    def _spectrum_rows(self: Any, places: Array, write: Callable[[Any], str]) -> list[list[str]]:
        solution, which = self._solution, self._kept[places]
        return [
            ["", *(f"axis {place + 1}" for place in places)],
            ["kind", *solution.kinds(which)],
            ["eigenvalue", *map(write, self._convert(solution.eigenvalues[which]))],
            ["share", *map(write, self._convert(solution.shares[which]))],
        ]

    def _formulas(self, places: Array) -> list[str]:
        """For the eigenvalues that a cell can only round. Floats have none."""
        return []

    @property
    def _names(self: Any) -> list[str]:
        """Of the coordinates: the data's own, or else x₁, x₂, …."""
        return list(self._solution.columns) or [f"x{subscript(k + 1)}" for k in range(sum(self.signature))]

    def _title(self: Any) -> str:
        axes = counted(sum(self.signature), "axis", "axes")
        if len(self._kept) < sum(self.signature):
            axes = f"{len(self._kept)} of {axes}"
        return f"Frame of {axes}, for a form of signature {tuple(self.signature)}"

    def _shown_axes(self: Any, most: int | None) -> Array:
        """The places of the axes to print. If some must be left out, those without variance go first."""
        count = len(self._kept)
        varying = np.flatnonzero(~self._solution.is_zero[self._kept])
        return np.arange(count) if count <= (most or len(varying) + MOST_AXES) else varying[:most]

    def _remarks(self: Any, places: Array, write: Callable[[Any], str]) -> list[str]:
        lines = []
        if hidden := len(self._kept) - len(places):
            lines.append(f"{counted(hidden, 'more axis is', 'more axes are')} not shown.")
        lines += self._remarks_on_choices(places)
        if self.signature.space and self._solution.velocity is not None:
            velocity = bracketed(self._convert(self._solution.velocity), write)
            lines.append(f"The time axis moves with velocity {velocity}.")
        return lines

    def _remarks_on_choices(self: Any, places: Array) -> list[str]:
        """Where other axes would do as well as those at these places."""
        lines = [
            f"Axes {tie[0] + 1} to {tie[-1] + 1} tie, so any rotation among them would do as well."
            for tie in self.ties
            if np.isin(tie, places).any()
        ]
        if not self.split_is_unique:
            lines.append("Space and time share the eigenvalue 0, so the split between them is one of many.")
        return lines
