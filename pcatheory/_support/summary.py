"""A frame as a reader sees it: a title, a table with one column an axis, and remarks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from pcatheory._support import layout
from pcatheory._support.containers import Array

if TYPE_CHECKING:
    from pcatheory.core.frame import Frame

MOST_AXES = 6


@dataclass(frozen=True)
class Summary:
    title: str
    rows: list[list[str]]
    remarks: list[str]

    def text(self) -> str:
        table = [layout.table_text(self.rows)] if self.rows else []
        return "\n".join([self.title, *table, *map(layout.printable, self.remarks)])

    def html(self) -> str:
        title, *remarks = (f"<p>{layout.escape(line)}</p>" for line in [self.title, *self.remarks])
        return f"<div>{title}{layout.table_html(self.rows) if self.rows else ''}{''.join(remarks)}</div>"


def title(frame: "Frame") -> str:
    count, dimension = len(frame._kept), sum(frame.signature)
    axes = f"{count} of {dimension}" if count < dimension else str(count)
    noun = "axis" if dimension == 1 else "axes"
    return f"Frame of {axes} {noun}, for a form of signature {tuple(frame.signature)}"


def column_names(frame: "Frame") -> list[str]:
    """The data's own, or else x₁, x₂, …."""
    named = frame._solution.basis.columns
    return list(named) or [f"x{layout.subscript(k + 1)}" for k in range(sum(frame.signature))]


def shown_axes(frame: "Frame", most: int | None) -> Array:
    """The places of the axes to print. If some must be left out, those without variance go first."""
    count, varying = len(frame._kept), np.flatnonzero(~frame._solution.is_zero[frame._kept])
    return np.arange(count) if count <= (most or len(varying) + MOST_AXES) else varying[:most]


def summarize(
    frame: "Frame", most: int | None, *, loadings: bool = False, digits: int | None = None
) -> Summary:
    """At most `most` axes, and twice as many coordinates. None shows all that vary."""
    places, solution = shown_axes(frame, most), frame._solution
    part, names = frame._only(frame._kept[places]), column_names(frame)
    listed = len(names) if most is None else most * 2

    write = _writer(frame, digits)

    def row(heading: str, scalars: Array) -> list[str]:
        return [heading, *map(write, frame._convert(scalars))]

    def block(heading: str, matrix: Array) -> list[list[str]]:
        rows = [row(f"  {name}", entries) for name, entries in zip(names, matrix[:listed], strict=False)]
        more = [["  …", *["…"] * len(places)]] * (len(names) > listed)
        return [[heading, *[""] * len(places)], *rows, *more]

    rows = [
        ["", *(f"axis {place + 1}" for place in places)],
        ["kind", *part.kinds],
        row("eigenvalue", solution.eigenvalues[part._kept]),
        row("share", solution.shares[part._kept]),
        *block("axes", part._own_axes),
        *(block("loadings", solution.loadings(part._own_axes)) if loadings else []),
    ]
    return Summary(title(frame), rows if len(places) else [], remarks(frame, len(places), digits=digits))


def _writer(frame: "Frame", digits: int | None) -> Callable[[Any], str]:
    return partial(layout.significant, digits=digits) if digits else frame._arithmetic.text


def remarks(frame: "Frame", shown: int, *, moving: bool = True, digits: int | None = None) -> list[str]:
    lines = []
    if hidden := len(frame._kept) - shown:
        lines.append(f"{hidden} more {'axis is' if hidden == 1 else 'axes are'} not shown.")
    for first, *_, last in frame.ties:
        lines.append(f"Axes {first + 1} to {last + 1} tie, so any rotation among them would do as well.")
    if not frame.split_is_unique:
        lines.append("Space and time share the eigenvalue 0, so the split between them is one of many.")
    if moving and frame.signature.space and (velocity := frame._solution.velocity) is not None:
        entries = layout.bracketed(frame._convert(velocity), _writer(frame, digits))
        lines.append(f"The time axis moves with velocity {entries}.")
    return lines
