"""The table of --apply, matched to the one that was fitted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory._support.text import counted
from pcatheory.cli.columns import only
from pcatheory.cli.data import Data
from pcatheory.cli.output import remark
from pcatheory.cli.sources import announce, read_source, shared_options, split_columns
from pcatheory.reading.quotes import listed
from pcatheory.reading.tables import Options
from pcatheory.reading.tables.options import positions


def load_other(
    source: str,
    data: Data,
    columns: str | None,
    exclude: str | None,
    group: str | None,
    options: dict[str, Any],
) -> Table:
    """It gets the fitted table's columns: by name if both have names, else by place."""
    names, width = data.table.columns, data.table.values.shape[1]
    options = shared_options(source, options) | {
        "columns": names if names and columns else split_columns(columns)
    }
    aside = {
        "exclude": _by_name(split_columns(exclude) or (), data.reading.names),
        "group": _by_name([group], data.reading.names)[0] if group else None,
    }
    reading = read_source(source, **options, **aside, lenient=True)
    if not (names and reading.names) and reading.table.values.shape[1] < width and source != "-":
        reading = read_source(source, **options)  # it lacks the columns that the data's positions set aside
    announce(source, reading, "--apply: ")
    other = replace(reading.table, labels=reading.groups or reading.table.labels)
    if names and other.columns and names != other.columns:
        present = {name.casefold() for name in other.columns}
        if missing := [name for name in names if name.casefold() not in present]:
            raise PCAError(
                f"--apply: {source} has no column of numbers named {listed(missing)}, as the data do."
            )
        remark(f"--apply: using {listed(names)}, by name.")
        return Options(columns=names).select(other)[0]
    if data.kept is not None and other.values.shape[1] == len(data.kept):
        other = only(other, data.kept)
    if other.values.shape[1] != width:
        raise PCAError(
            f"--apply: the data have {counted(width, 'column')}, but {source} has {other.values.shape[1]}."
        )
    if bool(names) != bool(other.columns):
        remark("--apply: only one table names its columns, so they are matched by position.")
    return other


def _by_name(columns: Sequence[str], names: Sequence[str]) -> list[str]:
    """Positions and ranges mean the fitted table's columns, which the other may have elsewhere."""
    found = []
    for column in columns:
        places = positions("--apply", [column], names, lenient=True)
        found += [names[place] or str(place + 1) for place in places] or [column]
    return found
