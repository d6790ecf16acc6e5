"""The rows that a picture shows, and the groups that their labels put them in."""

import numbers
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.core.frame import Frame
from pcatheory.core.inputs.points import read_points
from pcatheory.core.tensors import Covariance
from pcatheory.display.plots.canvas import GROUP_COLORS, LIGHT_GRAY, shortened
from pcatheory.numeric.layer import FLOATS
from pcatheory.numeric.sparse_points import SparsePoints
from pcatheory.reading.tables.cells import MISSING

MOST_POINTS = 20_000
MOST_GROUPS = len(GROUP_COLORS)
FEW_GROUPS = 6
MOST_DENSE_COLUMNS = 10
NO_LABEL = "no label"


class Grouping(tuple[str, ...]):
    """Labels that the user chose to color the rows by. They are never taken for the rows' names."""


@dataclass(frozen=True)
class Sample:
    """Some `rows` of a table of `total`, as displacements from the mean, with their labels if any.

    The displacements are an array, or for a broad sparse table, `SparsePoints` that multiply as it would.
    """

    displacements: Any
    rows: Array
    total: int
    labels: list[Any]
    is_grouped: bool

    @property
    def is_complex(self) -> bool:
        if isinstance(self.displacements, SparsePoints):
            return bool(self.displacements.matrix.data.imag.any() or self.displacements.offset.imag.any())
        return bool(self.displacements.imag.any())

    @property
    def remark(self) -> str:
        if len(self.rows) == self.total:
            return ""
        return f"a random {len(self.rows):,} of {self.total:,} rows"


@dataclass(frozen=True)
class Group:
    name: str
    color: str
    members: Array


def sample(frame: Frame, data: Any, labels: Any = None, most: int = MOST_POINTS) -> Sample:
    """More points than `most` would only hide each other. The choice among them is the same each time."""
    if isinstance(data, Covariance):
        raise PCAError("this picture shows samples, and a Covariance has none. Give it a table.")
    sparse = SparsePoints.of(data, frame) if len(frame.mean) > MOST_DENSE_COLUMNS else None
    if sparse is None:
        table, _ = read_points(data, len(frame.mean), frame._solution.columns, FLOATS)
    total = data.shape[0] if sparse else len(table.values)
    if labels is None:
        labels = data.labels if isinstance(data, Table) else ()
    if isinstance(labels, str) or not hasattr(labels, "__len__") or len(labels) not in (0, total):
        raise PCAError(f"labels must be a list with one entry for each of the {total} rows.")
    rows = np.arange(total)
    if total > most:
        rows = np.sort(np.random.default_rng(0).choice(total, most, replace=False))
    is_grouped, labels = isinstance(labels, Grouping), list(labels)
    if labels:
        labels = [labels[k] for k in rows]
    if sparse:
        return Sample(replace(sparse, matrix=sparse.matrix[rows]), rows, total, labels, is_grouped)
    table = table.take_rows(rows) if total > most else table
    return Sample(FLOATS.displacements(table, frame._mean), rows, total, labels, is_grouped)


def groups(points: Sample, most: int = MOST_GROUPS) -> list[Group]:
    """The commonest labels, then the others together. Labels that mostly differ make one nameless group."""
    labels = np.array([str(label).strip() for label in points.labels], dtype=object)
    counts = Counter(labels)
    if not points.is_grouped and not _form_groups(len(counts), len(labels)):
        return [Group("", GROUP_COLORS[0], np.ones(len(points.rows), bool))]
    named = most if len(counts) <= most else most - 1  # the last place then goes to the others
    # Rows without a label keep their entry, however few they are.
    common = sorted(counts, key=lambda name: (name != "", -counts[name]))[:named]
    names = sorted(common, key=lambda name: (name == "", np.nan_to_num(_number(name), nan=np.inf), name))
    found = [
        Group(shortened(name) or NO_LABEL, color, labels == name)
        for name, color in zip(names, GROUP_COLORS, strict=False)
    ]
    others = ~np.any([group.members for group in found], axis=0)
    if others.any():
        found.append(Group(f"{len(counts) - len(names):,} others", LIGHT_GRAY, others))
    return found


def measurements(points: Sample) -> Array | None:
    """The labels, if they are numbers with too many values to be groups. A missing one is NaN."""
    if points.is_grouped:
        values = np.array([*map(_number, points.labels)])
        are_numbers = all(points.labels[k].strip() in MISSING for k in np.flatnonzero(np.isnan(values)))
    else:
        are_numbers = all(isinstance(label, numbers.Real) for label in points.labels)
        values = np.array(points.labels if are_numbers else [], float)
    return values if are_numbers and len(set(values[np.isfinite(values)])) > MOST_GROUPS else None


def _number(text: str) -> float:
    """NaN, if the text is no finite number."""
    try:
        value = float(text)
    except ValueError:
        return np.nan
    return value if np.isfinite(value) else np.nan


def _form_groups(distinct: int, total: int) -> bool:
    """Whether some labels repeat, and they are either few or on average shared by two rows."""
    return distinct < total and (distinct <= FEW_GROUPS or distinct <= total / 2)
