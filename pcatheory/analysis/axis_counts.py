"""How many axes to keep, by three rules."""

from __future__ import annotations  # so that `help` shows the short names of the types

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcatheory import numeric
from pcatheory._support.arguments import ArrayLike, Count, FormLike
from pcatheory._support.containers import Array
from pcatheory._support.entries import read_whole
from pcatheory._support.errors import PCAError
from pcatheory._support.text import escape
from pcatheory.analysis.inputs import read_rows
from pcatheory.core.frame import deviations
from pcatheory.numeric.forms import factor_of
from pcatheory.numeric.frame import NumericFrame

PERCENTILE, FOLDS = 95, 10
# Figures that differ by less than this part are equal.
ROUNDING = 1e-10
# Cross-validation ends once it has tried twice the best count so far, and this many more.
PATIENCE = 10

ASSUMPTIONS = {
    "parallel": (
        f"Parallel analysis keeps the leading axes that beat the same axis in {PERCENTILE}% of tables whose "
        "columns were shuffled apart. It assumes independent rows, and that noise is whatever the columns do "
        "not share. A strong first axis can hide a weak one."
    ),
    "broken_stick": (
        "The broken stick keeps the leading axes that have a larger share than the pieces of a stick broken "
        "at random. It assumes that the form makes the columns comparable, and takes no account of how many "
        "rows there are. It tends to keep too few."
    ),
    "cross_validated": (
        "Cross-validation keeps the axes that best predict each entry of an unseen row from that row's other "
        "entries. It assumes independent rows, and that each axis is shared by several columns, so it keeps "
        "too few if there are few columns."
    ),
}


@dataclass(frozen=True, repr=False)
class AxisCounts:
    """The answer of `how_many`. It prints the three counts, and what each assumes.

    Attributes
    ----------
    parallel
        By Horn's parallel analysis, with shuffled columns.
    broken_stick
        By the broken-stick rule.
    cross_validated
        By the least error of prediction, in ten-fold cross-validation.

    Examples
    --------
    >>> from pcatheory import analysis, datasets
    >>> analysis.how_many(datasets.penguins(), "standardized")
    How many axes to keep
    parallel: 1
      Parallel analysis keeps the leading axes that beat ...
    """

    parallel: int
    broken_stick: int
    cross_validated: int

    def __repr__(self) -> str:
        lines = ["How many axes to keep"]
        for name, text in ASSUMPTIONS.items():
            lines += [f"{name}: {getattr(self, name)}", textwrap.indent(textwrap.fill(text, 100), "  ")]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        rules = (f"<p><b>{k}: {getattr(self, k)}.</b> {escape(text)}</p>" for k, text in ASSUMPTIONS.items())
        return f"<div><p>How many axes to keep</p>{''.join(rules)}</div>"


def how_many(
    data: ArrayLike, form: FormLike = "euclidean", *, draws: Count = 100, seed: Count = 0
) -> AxisCounts:
    """How many axes stand out from noise, by parallel analysis, the broken stick and cross-validation.

    No theorem gives the right number, and the rules may disagree. Each is applied to the columns as the form
    measures them. Parallel analysis and cross-validation count only what several columns share, so an axis
    that is one column alone does not count for them, however large its variance.

    Parameters
    ----------
    data
        A table with one row a sample.
    form
        As for `pca`.
    draws
        How many shuffled tables parallel analysis makes. Each costs one PCA.
    seed
        Of the shuffles and the folds. The same seed gives the same answer.

    Returns
    -------
    AxisCounts
        The integers `parallel`, `broken_stick` and `cross_validated`. A count of 0 says that no axis stands
        out.

    Raises
    ------
    PCAError
        If the form has both space and time, or there are fewer than 8 rows.

    Examples
    --------
    >>> import numpy as np
    >>> random = np.random.default_rng(0)
    >>> signal = random.normal(size=(200, 2)) @ random.normal(size=(2, 12))
    >>> counts = how_many(signal + 0.3 * random.normal(size=(200, 12)))
    >>> counts.parallel, counts.broken_stick, counts.cross_validated
    (2, 2, 2)
    """
    draws, random = read_whole(draws, "draws", 1), np.random.default_rng(read_whole(seed, "the seed", 0))
    table = read_rows(data, "`how_many`")
    frame = numeric.pca(table, form)
    if frame._solution.form.is_indefinite:
        raise PCAError(
            f"the form has signature {tuple(frame.signature)}, so its space and its time axes do not compete "
            "for one variance, and no single count is right. Use `keep(fraction=…)`, which counts each kind."
        )
    if not len(variances := np.sort(frame._varying.variances)[::-1]):
        return AxisCounts(0, 0, 0)
    rows = _orthonormal_coordinates(frame, frame._displacements(table)[0])
    return AxisCounts(
        _parallel(rows, variances, draws, random),
        broken_stick(frame, len(rows) - 1),
        _cross_validated(rows, random),
    )


def _orthonormal_coordinates(frame: NumericFrame, displacements: Array) -> Array:
    """Those that vary. A diagonal form only scales the columns, and another mixes them only as it must."""
    w = factor_of(frame._solution.form)
    rows = frame._convert(w @ displacements.T).T
    if w.dense is not None and not frame.signature.kernel:
        left, _, right = np.linalg.svd(frame._convert(w.dense / w.scale))
        rows = rows @ (left @ right).conj()
    return np.asarray(rows[:, (rows != rows[0]).any(axis=0)])


def _parallel(rows: Array, variances: Array, draws: int, random: np.random.Generator) -> int:
    shuffled = [numeric.pca(random.permuted(rows, axis=0)).variances[: len(variances)] for _ in range(draws)]
    return _leading_above(variances, np.percentile(shuffled, PERCENTILE, axis=0))


def broken_stick(frame: NumericFrame, most: int | None) -> int:
    """The kth longest of p pieces has the mean length (1/k + … + 1/p)/p.

    There is a piece for each axis that could vary, of which the rows allow at `most` so many.
    """
    shares = np.sort(frame._whole._varying.shares)[::-1]
    measured = (frame._convert(frame._solution.form.diagonal) != 0) & (deviations(frame) > 0)
    pieces = min(most or len(measured), int(measured.sum()), len(measured) - frame.signature.kernel)
    lengths = np.cumsum(1 / np.arange(pieces, 0, -1))[::-1] / max(pieces, 1)
    return _leading_above(shares, lengths[: len(shares)])


def _leading_above(found: Array, bars: Array) -> int:
    return int(np.cumprod(found > bars * (1 + ROUNDING)).sum())


def _cross_validated(rows: Array, random: np.random.Generator) -> int:
    folds = np.array_split(random.permutation(len(rows)), min(FOLDS, len(rows)))
    runs = [_prediction_errors(np.delete(rows, fold, axis=0), rows[fold]) for fold in folds]
    errors, best = [], 0
    for count, parts in enumerate(zip(*runs, strict=False)):
        errors.append(sum(parts))
        if errors[count] < errors[best] * (1 - ROUNDING):
            best = count
        if count >= 2 * best + PATIENCE:
            break
    return best


def _prediction_errors(seen: Array, unseen: Array) -> Iterator[float]:
    """With 0, 1, 2, … axes, the sum of squared errors when each entry is predicted from the rest of its row.

    The plain residual would not do: each entry would help to predict itself, and more axes would always win.
    Fitting the scores without entry j divides its residual by 1 − Pⱼⱼ, for the projector P.
    """
    frame = numeric.pca(seen)._varying
    residuals, axes, left = unseen - frame.mean, frame.axes[:, : seen.shape[1] - 1], np.ones(seen.shape[1])
    alone = (abs(residuals) ** 2).sum(axis=0)
    del seen, frame  # all the folds are under way at once
    yield alone.sum()
    for axis in axes.T:
        residuals, left = residuals - np.outer(residuals @ axis.conj(), axis), left - abs(axis) ** 2
        errors = (abs(residuals) ** 2).sum(axis=0) / np.maximum(left, ROUNDING) ** 2
        # If the axes hold all of a column, then the other columns say nothing of it.
        yield np.where(left > ROUNDING, errors, alone).sum()
