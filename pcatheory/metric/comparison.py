"""The answer to "does my choice of form matter here?", as a sentence and a table."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.layout import significant
from pcatheory._support.summary import Summary
from pcatheory._support.text import printable

# The choice matters if it can cost more than this part of a form's total variance.
THRESHOLD = 0.01


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """In `losses[i, j]` and `angles[i, j]`, form i chose the `k` axes and form j is the judge.

    A loss is a mean squared distance, and `totals[j]` is the loss of keeping no axis. An angle is the largest
    principal angle between the subspaces of forms i and j, in radians. `bounds[j]` holds the least and the
    most that the PCA of any inner product can lose. What a degenerate form leaves undefined is NaN.
    """

    names: tuple[str, ...]
    k: int
    losses: Array
    totals: Array
    angles: Array
    bounds: Array
    remarks: tuple[str, ...]

    @property
    def matters(self) -> bool:
        """Whether, for some judge, another form's PCA loses more than its own by 1% of the total."""
        return bool(self._excess.max() > THRESHOLD)

    @property
    def summary(self) -> str:
        """The answer in one sentence."""
        keeping = f"keeping {self.k} {'axis' if self.k == 1 else 'axes'}"
        if self._excess.max() < 1e-12:
            return (
                f"The choice among these forms does not change the loss: {keeping}, each form's PCA is as "
                "good as any other's."
            )
        chooser, judge = np.unravel_index(self._excess.argmax(), self._excess.shape)
        lost, least = (_percent(share) for share in self._shares[[chooser, judge], judge])
        case = (
            f"PCA under {self.names[chooser]} loses {lost} of the variance as {self.names[judge]} "
            f"measures it, where {least} is the least possible"
        )
        if self.matters:
            return f"The choice of form matters here: {keeping}, {case}."
        return f"The choice among these forms matters little here: {keeping}, at worst {case}."

    @property
    def _shares(self) -> Array:
        return self._share(self.losses)

    @property
    def _excess(self) -> Array:
        return np.asarray(self._shares - self._shares.diagonal())

    def _share(self, losses: Array) -> Array:
        return np.asarray(losses / np.where(self.totals > 0, self.totals, 1))

    def _rows(self) -> Iterator[list[str]]:
        def losses(heading: str, row: Array) -> list[str]:
            pairs = zip(row, self._share(row), strict=True)
            cells = ("—" if np.isnan(a) else f"{significant(a, 4)} ({_percent(b)})" for a, b in pairs)
            return [f"  {heading}", *cells]

        blank = [""] * len(self.names)
        yield ["judged by", *self.names]
        yield ["loss of PCA under", *blank]
        yield from map(losses, self.names, self.losses)
        yield ["bounds for any inner product", *blank]
        yield from map(losses, ("least", "most"), self.bounds.T)
        yield ["angle to the judge's subspace", *blank]
        for name, row in zip(self.names, np.degrees(self.angles), strict=True):
            yield [f"  {name}", *("—" if np.isnan(angle) else f"{angle:.1f}°" for angle in row)]

    def _summary(self) -> Summary:
        legend = "A loss is a mean squared distance, with its part of the judge's total variance."
        return Summary(printable(self.summary), [*self._rows()], [legend, *self.remarks])

    def __repr__(self) -> str:
        return self._summary().text()

    def _repr_html_(self) -> str:
        return self._summary().html()


def _percent(share: float) -> str:
    return f"{significant(100 * share, 3)}%"
