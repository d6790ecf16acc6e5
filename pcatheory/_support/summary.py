"""A result as a reader sees it: a title, a table, and remarks. A frame's table has one column an axis."""

from collections.abc import Sequence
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


def matrix_rows(heading: str, names: Sequence[str], cells: Sequence[list[str]]) -> list[list[str]]:
    """A matrix under its heading, with one row a coordinate. There may be more names than rows."""
    width = len(cells[0])
    rows = [[f"  {name}", *row] for name, row in zip(names, cells, strict=False)]
    if len(names) > len(cells):
        rows.append(["  …", *["…"] * width])
    return [[heading, *[""] * width], *rows]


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
