"""The rows that a picture shows, and the groups that their labels put them in."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.core.frame import Frame
from pcatheory.core.inputs.points import read_points
from pcatheory.core.tensors import Covariance
from pcatheory.display.plots.canvas import COLORS, GRAY, brief
from pcatheory.numeric.layer import FLOATS

MOST_POINTS = 20_000
MOST_GROUPS = 12


@dataclass(frozen=True)
class Sample:
    """Some `rows` of a table of `total`, as displacements from the mean, with their labels if any."""

    displacements: Array
    rows: Array
    total: int
    labels: list[Any]

    @property
    def remark(self) -> str:
        return f"a random {len(self.rows):,} of {self.total:,} rows" * (len(self.rows) < self.total)


@dataclass(frozen=True)
class Group:
    name: str
    color: str
    members: Array


def sample(frame: Frame, data: Any, labels: Any = None, most: int = MOST_POINTS) -> Sample:
    """More points than `most` would only hide each other. The choice among them is the same each time."""
    if isinstance(data, Covariance):
        raise PCAError("this picture shows samples, and a Covariance has none. Give it a table.")
    grid, _ = read_points(data, len(frame.mean), frame._solution.columns, FLOATS)
    total = len(grid.values)
    if labels is None:
        labels = data.labels if isinstance(data, Table) else ()
    if isinstance(labels, str) or not hasattr(labels, "__len__") or len(labels) not in (0, total):
        raise PCAError(f"labels must be a list with one entry for each of the {total} rows.")
    rows = np.arange(total)
    if total > most:
        rows = np.sort(np.random.default_rng(0).choice(total, most, replace=False))
        grid = grid.take_rows(rows)
    labels = list(labels)
    return Sample(FLOATS.displacements(grid, frame._mean), rows, total, labels and [labels[k] for k in rows])


def groups(points: Sample, most: int = MOST_GROUPS) -> list[Group]:
    """The commonest labels, then the others together. Labels that mostly differ make one nameless group."""
    labels = np.array([*map(str, points.labels)], dtype=object)
    counts = Counter(labels)
    if not counts or len(counts) > max(len(labels) / 2, len(COLORS) * (len(counts) < len(labels))):
        return [Group("", COLORS[0], np.ones(len(points.rows), bool))]
    common = {name for name, _ in counts.most_common(most - (len(counts) > most))}
    names = sorted(common, key=lambda name: (len(name) if name.isdecimal() else np.inf, name))
    found = [
        Group(brief(name) or "no label", COLORS[k % len(COLORS)], labels == name)
        for k, name in enumerate(names)
    ]
    others = ~np.any([group.members for group in found], axis=0)
    return found + [Group(f"{len(counts) - len(names):,} others", GRAY, others)] * bool(others.any())
