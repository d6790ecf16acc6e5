"""From the name of a file or of bundled data to what the reader makes of it."""

from dataclasses import replace
from importlib.resources import files
from os.path import isfile, lexists
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.cli.output import remark
from pcatheory.datasets import BUNDLED
from pcatheory.reading.tables import Options, Reading, read
from pcatheory.reading.tables.formats import open_table

# The flags that settle what a file leaves open.
FILE_FLAGS = ("samples_in_columns", "header", "decimal", "sheet", "drop_missing")


def is_bundled(source: str) -> bool:
    return source in BUNDLED and not isfile(source)


def read_source(source: str, **options: Any) -> Reading:
    if is_bundled(source):
        return _read_bundled(source, Options(**options))
    if source != "-" and not lexists(source):
        raise PCAError(f"there is no file {source!r}. The bundled data are {', '.join(BUNDLED)}.")
    return read(source, **options)


def _read_bundled(source: str, options: Options) -> Reading:
    for name in FILE_FLAGS:
        if getattr(options, name) != getattr(Options(), name):
            raise PCAError(f"{source} is bundled, so --{name.replace('_', '-')} does not apply.")
    whole = BUNDLED[source]()
    # The labels are no column of the table, so only their name reaches them.
    label = (
        files("pcatheory.datasets").joinpath(f"{source}.csv").read_text(encoding="utf-8").partition(",")[0]
    )
    is_group = (options.group or "").casefold() == label
    exclude = [name for name in options.exclude if str(name).casefold() != label]
    table, groups = replace(options, exclude=exclude, group=None if is_group else options.group).select(whole)
    return Reading(table, (), whole.labels if is_group else groups, whole.columns)


def announce(source: str, reading: Reading, lead: str = "") -> None:
    """Say how a file was understood. The description of bundled data is their credit, and no remark."""
    if not is_bundled(source):
        for line in reading.remarks:
            remark(lead + line)


def noted(table: Table, *lines: str) -> Table:
    """Make these remarks, and add them to the description, which a report shows."""
    for line in lines:
        remark(line)
    return replace(table, description="\n".join([table.description, *lines]))


def shared_options(source: str, options: dict[str, Any]) -> dict[str, Any]:
    """Where two tables share the reader's flags, those that can apply to this one."""
    if is_bundled(source):
        return {name: value for name, value in options.items() if name not in FILE_FLAGS}
    if not isfile(source):
        return options
    with open_table(source) as (_, kind):
        return options if kind == "workbook" else options | {"sheet": None}


def split_columns(text: str | None) -> list[str] | None:
    return None if text is None else [name.strip() for name in text.split(",")]
