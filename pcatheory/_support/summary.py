"""A result as a reader sees it: a title, a table, and remarks. A frame's table has one column an axis."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.text import counted, escape, printable, subscript, table_html, table_text

MOST_AXES = 6


@dataclass(frozen=True)
class Summary:
    title: str
    rows: list[list[str]]
    remarks: list[str]

    def text(self) -> str:
        table = [table_text(self.rows)] if self.rows else []
        return "\n".join([self.title, *table, *map(printable, self.remarks)])

    def html(self) -> str:
        title, *remarks = (f"<p>{escape(line)}</p>" for line in [self.title, *self.remarks])
        return f"<div>{title}{table_html(self.rows) if self.rows else ''}{''.join(remarks)}</div>"


def title(count: int, signature: tuple[int, int, int]) -> str:
    axes = counted(sum(signature), "axis", "axes")
    if count < sum(signature):
        axes = f"{count} of {axes}"
    return f"Frame of {axes}, for a form of signature {tuple(signature)}"


def default_names(dimension: int) -> list[str]:
    return [f"x{subscript(k + 1)}" for k in range(dimension)]


def shown_axes(varies: Array, most: int | None) -> Array:
    """The places of the axes to print. If some must be left out, those without variance go first.

    With `most` None, all that vary are shown.
    """
    varying = np.flatnonzero(varies)
    return np.arange(len(varies)) if len(varies) <= (most or len(varying) + MOST_AXES) else varying[:most]


@dataclass(frozen=True)
class AxisTable:
    """Each of the `numbers` is one row. Each of the `matrices` has one row for each coordinate's name."""

    places: Array
    kinds: Sequence[str]
    numbers: Mapping[str, Array]
    matrices: Mapping[str, Array]
    names: Sequence[str]

    def rows(self, most_axes: int | None, write: Callable[[Array], list[str]]) -> list[list[str]]:
        """There is room for twice as many coordinates as axes."""
        width = len(self.places)
        if not width:
            return []
        names = self.names if most_axes is None else self.names[: 2 * most_axes]
        rows = [["", *(f"axis {place + 1}" for place in self.places)], ["kind", *self.kinds]]
        rows += [[heading, *write(row)] for heading, row in self.numbers.items()]
        for heading, matrix in self.matrices.items():
            rows.append([heading, *[""] * width])
            rows += [[f"  {name}", *write(row)] for name, row in zip(names, matrix, strict=False)]
            if len(names) < len(self.names):
                rows.append(["  …", *["…"] * width])
        return rows


def remarks(
    hidden: int, ties: Sequence[Sequence[int]], split_is_unique: bool, velocity: str = ""
) -> list[str]:
    lines = []
    if hidden:
        lines.append(f"{counted(hidden, 'more axis is', 'more axes are')} not shown.")
    for first, *_, last in ties:
        lines.append(f"Axes {first + 1} to {last + 1} tie, so any rotation among them would do as well.")
    if not split_is_unique:
        lines.append("Space and time share the eigenvalue 0, so the split between them is one of many.")
    if velocity:
        lines.append(f"The time axis moves with velocity {velocity}.")
    return lines
