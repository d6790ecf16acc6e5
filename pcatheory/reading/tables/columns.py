"""Choosing columns by name or position."""

from collections.abc import Sequence
from dataclasses import replace

from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory._support.text import counted
from pcatheory.reading.quotes import clean, listed, quote

Columns = Sequence[str | int]


def select(table: Table, columns: Columns | None) -> Table:
    """The table with only these columns, in this order. `None` keeps them all.

    >>> import numpy as np
    >>> select(Table(np.eye(3), ("x", "y", "t")), ["t", "1"]).columns
    ('t', 'x')
    """
    if columns is None:
        return table
    chosen = positions(columns, table.columns, table.values.shape[1])
    names = tuple(table.columns[position] for position in chosen) if table.columns else ()
    return replace(table, values=table.values[:, chosen], columns=names)


def positions(columns: Columns, names: Sequence[str], width: int) -> list[int]:
    """Where each wanted column is, counting from 0."""
    wanted = [columns] if isinstance(columns, str) else columns
    chosen = [_position(column, names, width) for column in wanted]
    if not chosen:
        raise PCAError("--columns names no column.")
    if len(set(chosen)) < len(chosen):
        raise PCAError(f"--columns names a column twice: {listed(wanted)}.")
    return chosen


def _position(column: str | int, names: Sequence[str], width: int) -> int:
    text = clean(str(column))
    found = [position for position, name in enumerate(names) if name == text]
    found = found or [position for position, name in enumerate(names) if name.casefold() == text.casefold()]
    if len(found) > 1:
        places = listed([position + 1 for position in found])
        raise PCAError(f"columns {places} are all named {quote(text)}. Give --columns a position instead.")
    if found:
        return found[0]
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= width:
        return int(text) - 1
    known = (
        f"The columns are {listed(names, 40)}" if names else f"The {counted(width, 'column')} have no names"
    )
    raise PCAError(f"there is no column {quote(text)}. {known}; --columns also takes positions 1 to {width}.")
