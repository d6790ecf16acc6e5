"""The answer to "does my choice of form matter here?", as a sentence and a table."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.layout import significant
from pcatheory._support.summary import Summarized, Summary
from pcatheory._support.text import counted, printable

# The choice matters if it can cost more than this part of a form's total variance.
THRESHOLD = 0.01
# A cost below this part of the total variance is rounding in the losses.
NO_COST = 1e-12


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Summarized):
    """The answer of `compare`. It prints as a sentence and a table.

    In each matrix, the form of row i chose the axes, and the form of column j is the judge, which measures
    the result. What a degenerate form leaves undefined is NaN.

    Attributes
    ----------
    names
        The names of the forms. Those given without one are "form 1", "form 2" and so on.
    k
        The number of axes that each form's PCA kept.
    losses
        `losses[i, j]` is the mean squared distance, under form j, from the rows to their projections under
        form i.
    totals
        `totals[j]` is the total variance under form j, which is the loss of keeping no axis.
    angles
        `angles[i, j]` is the largest principal angle between the subspaces that forms i and j keep, in
        radians, as form j measures it. Axes without variance are left out.
    bounds
        `bounds[j]` holds the least and the most that the PCA under any inner product can lose, as form j
        measures it. They are the sums of the n − k smallest and of the n − k largest eigenvalues of SGⱼ.
    remarks
        Notes on ties and on degenerate forms.

    Examples
    --------
    >>> from pcatheory import datasets, metric
    >>> comparison = metric.compare(datasets.penguins(), ["euclidean", "standardized"], 2)
    >>> comparison.matters
    True
    >>> (comparison.losses / comparison.totals).round(3)
    array([[0.   , 0.289],
           [0.166, 0.118]])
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
        """Whether, for some judge, another form's PCA loses more than its own by over 1% of the total.

        That threshold is a convention. `losses` has the figures.
        """
        return bool(self._excess.max() > THRESHOLD)

    @property
    def summary(self) -> str:
        """The answer in one sentence."""
        keeping = f"keeping {counted(self.k, 'axis', 'axes')}"
        if self._excess.max() < NO_COST:
            return (
                f"The choice among these forms does not change the loss: {keeping}, each form's PCA is as "
                "good as any other's."
            )
        chooser, judge = np.unravel_index(self._excess.argmax(), self._excess.shape)
        lost = _percent(self._shares[chooser, judge])
        least = _percent(self._shares[judge, judge])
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
        """How much more each form's PCA loses than the judge's own, as a part of the judge's total."""
        return np.asarray(self._shares - self._shares.diagonal())

    def _share(self, losses: Array) -> Array:
        return np.asarray(losses / np.where(self.totals > 0, self.totals, 1))

    def _rows(self) -> Iterator[list[str]]:
        blank = [""] * len(self.names)
        yield ["judged by", *self.names]
        yield ["loss of PCA under", *blank]
        for name, losses in zip(self.names, self.losses, strict=True):
            yield self._loss_row(name, losses)
        yield ["bounds for any inner product", *blank]
        yield self._loss_row("least", self.bounds[:, 0])
        yield self._loss_row("most", self.bounds[:, 1])
        yield ["angle to the judge's subspace", *blank]
        for name, row in zip(self.names, np.degrees(self.angles), strict=True):
            yield [f"  {name}", *("—" if np.isnan(angle) else f"{angle:.1f}°" for angle in row)]

    def _loss_row(self, heading: str, losses: Array) -> list[str]:
        cells = [f"  {heading}"]
        for loss, share in zip(losses, self._share(losses), strict=True):
            cells.append("—" if np.isnan(loss) else f"{significant(loss, 4)} ({_percent(share)})")
        return cells

    def _summary(self) -> Summary:
        legend = "A loss is a mean squared distance, with its part of the judge's total variance."
        return Summary(printable(self.summary), [*self._rows()], [legend, *self.remarks])


def _percent(share: float) -> str:
    return f"{significant(100 * share, 3)}%"
