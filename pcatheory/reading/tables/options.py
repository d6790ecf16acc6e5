"""What the user has said about a file, and the columns that this chooses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.reading.quotes import clean, listed, quote
from pcatheory.reading.tables.cells import as_text

Columns = Sequence[str | int]


@dataclass(frozen=True)
class Options:
    """The keywords of `read_table`, and those that only the commands use.

    The column `weights` goes last, and `group` is set aside as text. With `lenient`, `group` and `exclude`
    need not exist. A `matrix` may be a triangle, so its rows may be short, and its gaps are read as NaN.
    """

    exact: bool = False
    columns: Columns | None = None
    exclude: Columns = ()
    samples_in_columns: bool = False
    decimal: str | None = None
    header: bool | None = None
    sheet: str | int | None = None
    drop_missing: bool = False
    weights: str | None = None
    group: str | None = None
    lenient: bool = False
    matrix: bool = False

    def select(self, table: Table) -> tuple[Table, tuple[str, ...]]:
        """The table with only the chosen columns, and the cells of the group column.

        >>> import numpy as np
        >>> Options(columns=["t", "1"]).select(Table(np.eye(3), ("x", "y", "t")))[0].columns
        ('t', 'x')
        """
        everything = list(range(table.values.shape[1]))
        chosen, group, _ = self.choose(table.columns or [""] * len(everything), everything)
        groups = () if group is None else tuple(map(as_text, table.values[:, group]))
        names = tuple(table.columns[position] for position in chosen) if table.columns else ()
        values = table.values if chosen == everything else table.values[:, chosen]
        return replace(table, values=values, columns=names), groups

    def choose(self, names: Sequence[str], usual: list[int]) -> tuple[list[int], int | None, list[int]]:
        """The positions of the data, of the group column if any, and of all that the user has set aside."""
        group = positions("--group", self.group or (), names, self.lenient)
        weights = [] if self.weights is None else positions("--weights", self.weights, names)
        if len(group) > 1 or len(weights) > 1:
            raise PCAError(f"{'--group' if len(group) > 1 else '--weights'} takes one column, not a range.")
        aside = group + weights + positions("--exclude", self.exclude, names, self.lenient)
        wanted = usual if self.columns is None else positions("--columns", self.columns, names)
        if len(set(wanted)) < len(wanted):
            raise PCAError(f"--columns names a column twice: {listed(self.columns or ())}.")
        if not wanted:
            fault = "no column holds numbers. Name one with --columns to see its first fault."
            raise PCAError(fault if self.columns is None else "--columns names no column.")
        if not (chosen := [position for position in wanted if position not in aside]):
            raise PCAError("no column of numbers is left after --exclude, --group and --weights.")
        return chosen + weights, group[0] if group else None, aside


def positions(flag: str, columns: Columns, names: Sequence[str], lenient: bool = False) -> list[int]:
    """Where the columns are, counting from 0. What is no column may be a range, such as 2-5."""
    found: list[int] = []
    for column in [columns] if isinstance(columns, str) else columns:
        text = clean(str(column))
        first = last = find(flag, text, names)
        if first is None:
            first, last = (find(flag, end.strip(), names) for end in text.partition("-")[::2])
        if first is not None and last is not None and first <= last:
            found += range(first, last + 1)
        elif not lenient:
            known = f"The columns are {listed(names, 40)}" if any(names) else "The columns have no names"
            advice = f"{flag} also takes positions 1 to {len(names)}, and ranges such as 1-{len(names)}"
            raise PCAError(f"there is no column {quote(text)}. {known}; {advice}.")
    return found


def find(flag: str, text: str, names: Sequence[str]) -> int | None:
    """A name wins over a position, and case matters only between names that differ in nothing else."""
    alike = [position for position, name in enumerate(names) if name and name.casefold() == text.casefold()]
    found = [position for position in alike if names[position] == text] or alike
    if len(found) > 1:
        places = listed([position + 1 for position in found])
        raise PCAError(f"columns {places} are all named {quote(text)}. Give {flag} a position instead.")
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= len(names):
        found.append(int(text) - 1)
    return found[0] if found else None
