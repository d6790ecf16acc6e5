"""How a frame prints: a title, a table with one column an axis, and remarks."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.layout import bracketed, significant
from pcatheory._support.summary import Summary
from pcatheory._support.text import counted, subscript

MOST_AXES = 6


class PrintedFrame:
    """A base of `core.frame.Frame`, whose members these methods read. Hence `self: Any`."""

    def __repr__(self) -> str:
        return self._summary().text()

    def _repr_html_(self) -> str:
        return self._summary().html()

    def _summary(
        self: Any, most: int | None = MOST_AXES, *, loadings: bool = False, digits: int | None = None
    ) -> Summary:
        """At most `most` axes, and twice as many coordinates. None shows all that vary."""
        places, solution = self._shown_axes(most), self._solution
        part = self._only(self._kept[places])
        write = partial(significant, digits=digits) if digits else self._layer.text
        names = self._names
        listed = names if most is None else names[: 2 * most]

        def row(heading: str, scalars: Array) -> list[str]:
            return [heading, *map(write, self._convert(scalars))]

        def block(heading: str, matrix: Array) -> list[list[str]]:
            rows = [[heading, *[""] * len(places)]]
            rows += [row(f"  {name}", entries) for name, entries in zip(listed, matrix, strict=False)]
            if len(listed) < len(names):
                rows.append(["  …", *["…"] * len(places)])
            return rows

        rows = [
            ["", *(f"axis {place + 1}" for place in places)],
            ["kind", *part.kinds],
            row("eigenvalue", solution.eigenvalues[part._kept]),
            row("share", solution.shares[part._kept]),
            *block("axes", part._own_axes),
        ]
        if loadings:
            rows += block("loadings", solution.loadings(part._own_axes))
        return Summary(self._title(), rows if len(places) else [], self._remarks(len(places), write))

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

    def _remarks(self: Any, shown: int, write: Callable[[Any], str]) -> list[str]:
        lines = []
        if hidden := len(self._kept) - shown:
            lines.append(f"{counted(hidden, 'more axis is', 'more axes are')} not shown.")
        lines += self._remarks_on_choices()
        if self.signature.space and self._solution.velocity is not None:
            velocity = bracketed(self._convert(self._solution.velocity), write)
            lines.append(f"The time axis moves with velocity {velocity}.")
        return lines

    def _remarks_on_choices(self: Any) -> list[str]:
        """Where other axes would do as well."""
        lines = []
        for first, *_, last in self.ties:
            lines.append(f"Axes {first + 1} to {last + 1} tie, so any rotation among them would do as well.")
        if not self.split_is_unique:
            lines.append("Space and time share the eigenvalue 0, so the split between them is one of many.")
        return lines
