"""The table of the axes that `fit` shows, as cells of text, for a terminal or a page."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.layout import significant
from pcatheory.analysis.columns import correlations, own_correlations
from pcatheory.core.frame import Frame
from pcatheory.display.analysis import Analysis
from pcatheory.display.plots import selection


@dataclass(frozen=True, eq=False)
class AxesTable:
    """It has a column for the axis at each of the `places`."""

    analysis: Analysis
    places: Array

    @classmethod
    def of(cls, analysis: Analysis) -> Self:
        """All the axes, unless many have no variance."""
        return cls(analysis, analysis.frame._shown_axes(None))

    def leading(self, most: int) -> Self:
        """At most this many axes: of each kind, those that vary most."""
        if len(self.places) <= most:
            return self
        return replace(self, places=np.sort(selection.by_variance(self._frame)[:most]).astype(int))

    @property
    def title(self) -> str:
        return self._frame._title()

    @property
    def remarks(self) -> list[str]:
        frame = self._frame
        lines = [*self.analysis.frame._formulas(self.places), *frame._remarks(self.places, self._write)]
        hidden = np.delete(frame._kept, self.places)
        if len(hidden) and frame._solution.is_zero[hidden].all():
            lines.append("The axes that are not shown have the eigenvalue 0.")
        if not self.analysis.problem.averaging["center"]:
            lines.append(
                "The rows were not centered, so the correlations are cosines about 0, and not the usual ones."
            )
        return lines

    def spectrum(self) -> list[list[str]]:
        cumulative = self._frame._solution.cumulative_shares[self._part._kept]
        last = ["cumulative", *map(self._write, self._frame._convert(cumulative))]
        return [*self._frame._spectrum_rows(self.places, self._write), last]

    @property
    def headings(self) -> list[str]:
        """Of the matrices. Loadings have no unit, so they come before the axes, which are in the data's."""
        form = self._frame._solution.form
        # Under a form of ±1s, the loadings would only repeat the axes.
        if form.is_diagonal and any(entry not in (1, -1) for entry in form.entries):
            return ["loadings", "correlations", "axes"]
        return ["axes", "correlations"]

    def matrix(self, heading: str, rows: Array) -> list[list[str]]:
        """A row of headings, and one for each of these columns of the data."""
        part = self._part
        entries = own_correlations(part) if heading == "correlations" else part._own_axes
        if heading == "loadings":
            entries = part._solution.loadings(entries)
        names = part._names
        body = ([names[k], *map(self._write, part._convert(entries[k]))] for k in rows)
        return [["", *(f"axis {place + 1}" for place in self.places)], *body]

    def telling_columns(self, count: int) -> Array:
        """Each axis in turn chooses the column that is most correlated with it."""
        sizes = abs(correlations(self.analysis.rounded._only(self._part._kept)))
        choices = np.argsort(-sizes, axis=0, kind="stable")[:count]
        return np.sort([*dict.fromkeys(choices.flat)][:count])

    @property
    def _frame(self) -> Frame:
        """An exact frame is shown exactly, unless digits were asked for."""
        frame: Frame = self.analysis.rounded if self.analysis.digits else self.analysis.frame
        return frame

    @cached_property
    def _part(self) -> Frame:
        return self._frame._only(self._frame._kept[self.places])

    @cached_property
    def _write(self) -> Callable[[Any], str]:
        digits = self.analysis.digits
        return partial(significant, digits=digits) if digits else self._frame._layer.text
