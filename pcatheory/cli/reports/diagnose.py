"""What `diagnose` prints."""

from dataclasses import asdict, dataclass
from functools import cached_property
from math import log10
from textwrap import fill
from typing import Any

from pcatheory._support.table import Table
from pcatheory._support.text import counted, printable, table_text
from pcatheory.testing.conventions.figures import Figures
from pcatheory.testing.conventions.matches import R_DECIMALS, Comparison
from pcatheory.testing.conventions.tools import tools_for

# A relative difference below this is what float32 or an iterative solver's stopping rule can leave.
SOLVER_ERROR = 1e-4
# How many conventions are shown when none fits.
NEAREST = 3
_ORDERS = {
    "ascending": "in ascending order",
    "smallest": "the smallest, in ascending order",
    "unsorted": "not sorted",
}


@dataclass(frozen=True)
class Diagnosis:
    """`given` is "table", "weights" or "covariance". The `comparisons` come nearest first."""

    table: Table
    given: str
    figures: Figures
    comparisons: list[Comparison]

    @cached_property
    def matches(self) -> list[Comparison]:
        """Those that a known program prints come first."""
        fitting = [each for each in self.comparisons if each.fits]
        return sorted(fitting, key=lambda each: not _tools(each, self.given))

    @property
    def nearest(self) -> list[Comparison]:
        return [] if self.matches else self.comparisons[:NEAREST]

    def record(self) -> dict[str, Any]:
        return {
            "columns": self.table.columns,
            "rows": None if self.given == "covariance" else len(self.table.values),
            "figures": self.figures.texts,
            "matches": [_record(each, self.given) for each in self.matches],
            "nearest": [_record(each, self.given) for each in self.nearest],
        }

    def text(self, source: str) -> str:
        rows, width = self.table.values.shape
        size = "a covariance" if self.given == "covariance" else counted(rows, "row")
        if self.given == "weights":
            size += ", weighted"
        heading = printable(f"Data: {source}, {size}, {counted(width, 'column')}")
        parts = [f"{heading}\n{_headline(len(self.matches), len(self.figures.texts))}"]
        for number, comparison in enumerate(self.matches or self.nearest, 1):
            parts.append(f"{number}. {_report(comparison, self.figures, self.given)}")
        if not self.matches:
            parts.append(fill(_advice(self.nearest[0], self.figures, width), 100, break_on_hyphens=False))
        return "\n\n".join(parts)


def _headline(matches: int, count: int) -> str:
    figures = f"the {counted(count, 'figure')} to the digits given"
    if matches > 1:
        return f"{matches} conventions reproduce {figures}. More digits or figures may tell them apart."
    if matches:
        return f"One convention reproduces {figures}."
    return f"No convention reproduces {figures}. The nearest:"


def _tools(comparison: Comparison, given: str) -> list[tuple[str, str]]:
    tools = tools_for(comparison.convention, given)
    return [(name, call) for name, call in tools if "prcomp" in call or not comparison.rounded_twice]


def _report(comparison: Comparison, figures: Figures, given: str) -> str:
    title = str(comparison.convention)
    notes = [_ORDERS[comparison.order]] if comparison.order in _ORDERS else []
    if comparison.rounded_twice:
        notes.append(f"first rounded to {R_DECIMALS} decimals")
    if not comparison.fits:
        notes.append(f"off by up to {float(f'{100 * comparison.differences.max():.2g}'):g}%")
    rows = [["given", *figures.texts], ["computed", *map(_finer, comparison.values, figures.units)]]
    lines = table_text(rows, width=100).split("\n")
    if tools := _tools(comparison, given):
        lines += ["As printed by", *(f"  {name}: {call}" for name, call in tools)]
    else:
        lines.append("No listed program prints these.")
    return "\n   ".join(["; ".join([title[0].upper() + title[1:], *notes]), *lines])


def _finer(value: float, unit: float) -> str:
    """With two digits more than were given, to show which way it was rounded."""
    digits = int(log10(max(value, unit)) - log10(unit)) + 3
    return f"{value:#.{min(digits, 16)}g}".rstrip(".")


def _advice(nearest: Comparison, figures: Figures, width: int) -> str:
    if len(figures.texts) > width:
        return (
            f"There are more figures than the data's {counted(width, 'column')}. Do they have decimal "
            "commas? Did the other program read more columns, or the other way up (--samples-in-columns)?"
        )
    if nearest.differences.max() < SOLVER_ERROR:
        return "So small a difference can come from float32, an iterative solver, or digits that were lost."
    if (abs(nearest.values - figures.values) < figures.units).all():
        return "The first differs only in last digits, as if they were cut off, or rounded twice."
    return (
        "Check that the other program had the same data: the same columns (--columns) in the same units, "
        "the same rows, and the same way up (--samples-in-columns)."
    )


def _record(comparison: Comparison, given: str) -> dict[str, Any]:
    return {
        "description": str(comparison.convention),
        **asdict(comparison.convention),
        "order": comparison.order,
        "rounded_twice": comparison.rounded_twice,
        "values": comparison.values,
        "difference": comparison.differences.max(),
        "tools": [{"name": name, "call": call} for name, call in _tools(comparison, given)],
    }
