"""From the words on a command line to a table, a form and weights."""

import re
from dataclasses import replace
from os.path import isfile, lexists
from typing import Any
from zipfile import is_zipfile

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory._support.text import counted
from pcatheory.cli.output import remark
from pcatheory.core.inputs.forms import NAMES
from pcatheory.core.tensors import Form
from pcatheory.datasets import BUNDLED
from pcatheory.reading.numerals import parse_number
from pcatheory.reading.quotes import listed, quote
from pcatheory.reading.tables import Options, Reading, read

# A sentence of the reader's advice whose flag reaches only DATA.
_DATA_ADVICE = re.compile(r"(?<=\.) [A-Z][^.]*--(columns|drop-missing|header|no-header|sheet)[^.]*\.")


def load_data(source: str, columns: list[str] | None, **options: Any) -> Table:
    return _load(source, columns, **options).table


def _load(source: str, columns: list[str] | None, *, exact: bool, lead: str = "", **options: Any) -> Reading:
    if source in BUNDLED and not isfile(source):
        for name, value in options.items():
            if value is not None and (value or name == "header"):
                raise PCAError(f"{source} is bundled, so --{name.replace('_', '-')} does not apply.")
        return Reading(Options(columns=columns).select(BUNDLED[source]())[0])
    if source != "-" and not lexists(source):
        raise PCAError(f"there is no file {source!r}. The bundled data are {', '.join(BUNDLED)}.")
    found = read(source, exact=exact, columns=columns, **options)
    for line in found.remarks:
        remark(lead + line)
    return found


def split_columns(text: str | None) -> list[str] | None:
    return None if text is None else [name.strip() for name in text.split(",")]


def load_weighted(source: str, columns: str | None, weights: str | None, **options: Any) -> tuple[Table, Any]:
    """The table and its weights, which are one of its columns, a file or a list."""
    chosen = split_columns(columns)
    if weights is None:
        return load_data(source, chosen, **options), None
    if isfile(weights) or "," in weights:
        found = _load(source, chosen, **options)
        if isfile(weights):
            return found.table, _weights_for(found, _side_file("--weights", weights, options))
        return found.table, _weights_for(found, Table(np.array([_numbers("--weights", weights)], object)))
    if chosen and weights in chosen:
        raise PCAError(f"the column {weights!r} is in both --columns and --weights.")
    table = load_data(source, [*chosen, weights] if chosen else None, **options)
    if not chosen and weights not in table.columns:
        raise PCAError(
            f"--weights: {weights!r} is neither a file nor the name of a column of numbers. "
            "To give a column by its position, give --columns too."
        )
    place = len(chosen) if chosen else table.columns.index(weights)
    names = table.columns[:place] + table.columns[place + 1 :]
    rest = replace(table, values=np.delete(table.values, place, axis=1), columns=names)
    return rest, table.values[:, place]


def _weights_for(data: Reading, weights: Table) -> Array:
    """There is a weight for each sample in the file, and that of a dropped sample goes with it."""
    count, width = weights.values.shape
    rows = len(data.table.values) + len(data.dropped)
    if min(count, width) > 1:
        raise PCAError(f"--weights takes one column or one row of numbers, not {count} rows of {width}.")
    if count * width != rows:
        message = f"--weights: there are {count * width} weights for {rows} rows."
        if data.dropped:
            message += " Give one for each row of the file, even for those that are dropped."
        raise PCAError(message)
    kept = np.delete(np.arange(rows), list(data.dropped))
    labels = weights.labels if width == 1 else weights.columns
    if labels and set(data.table.labels) <= set(labels):
        for own, place in zip(data.table.labels, kept, strict=False):
            if own != labels[place]:
                raise PCAError(
                    f"--weights: the file has {quote(labels[place])} where the data have {quote(own)}. "
                    "Weights go by position, so put the rows in the same order."
                )
    return weights.values.ravel()[kept]


def shared_options(source: str, options: dict[str, Any]) -> dict[str, Any]:
    """Where two tables share the reader's flags, those that can apply to this one."""
    if not isfile(source):
        return {"exact": options["exact"]} if source in BUNDLED else options
    return options if is_zipfile(source) else options | {"sheet": None}


def load_other(source: str, fitted: Table, columns: str | None, options: dict[str, Any]) -> Table:
    """The table of --apply, with the fitted table's columns: by name if both have names, else by place."""
    names = fitted.columns
    width = fitted.values.shape[1]
    chosen = list(names) if names and columns else split_columns(columns)
    other = load_data(source, chosen, lead="--apply: ", **shared_options(source, options))
    if names and other.columns and names != other.columns:
        present = {name.casefold() for name in other.columns}
        if missing := [name for name in names if name.casefold() not in present]:
            raise PCAError(
                f"--apply: {source} has no column of numbers named {listed(missing)}, as the data do."
            )
        remark(f"--apply: using {listed(names)}, by name.")
        return Options(columns=names).select(other)[0]
    if other.values.shape[1] != width:
        raise PCAError(
            f"--apply: the data have {counted(width, 'column')}, but {source} has {other.values.shape[1]}."
        )
    if bool(names) != bool(other.columns):
        remark("--apply: only one table names its columns, so they are matched by position.")
    return other


def plane_of(table: Table, columns: str | None) -> Table:
    """Two real columns, or the two parts of a complex one."""
    is_complex = np.iscomplexobj(table.values)
    width = table.values.shape[1]
    wanted = 1 if is_complex else 2
    if width < wanted or (columns and width > wanted):
        raise PCAError(f"the page shows two real columns or one complex column, and there are {width}.")
    if width > wanted:
        table = Options(columns=table.columns[:wanted] or range(1, wanted + 1)).select(table)[0]
        remark(
            f"Showing the first {'column' if is_complex else 'two columns'}. Choose others with --columns."
        )
    if not is_complex:
        return table
    names = tuple(f"{part} {table.columns[0] if table.columns else 'z'}" for part in ("Re", "Im"))
    return replace(table, values=np.hstack([table.values.real, table.values.imag]), columns=names)


def load_form(text: str, speed: str | None, table: Table, options: dict[str, Any]) -> tuple[Any, str]:
    """The form, and a description of it."""
    name = text.strip().lower()
    if speed is not None and name != "minkowski":
        raise PCAError("--c is the speed of light in --form minkowski, and applies to no other form.")
    if name == "minkowski":
        [c] = _numbers("--c", speed or "1", most=1)
        form = name if c == 1 else Form.minkowski(max(table.values.shape[1] - 1, 0), c=c)
        last = f", {table.columns[-1]}," if table.columns else ""
        return (
            form,
            f"minkowski, G = diag(1, …, 1, −c²) with c = {speed or 1} and the last column{last} as time",
        )
    if name in NAMES:
        return name, f"{name}, G = {'I' if name == 'euclidean' else 'diag(1/variance)'}"
    if isfile(text):
        return Form(_side_file("--form", text, options)), f"the matrix in {text}"
    if "," not in text and any(map(str.isalpha, name.replace("e", ""))):
        raise PCAError(
            f"--form: {text!r} is not a file, a diagonal such as 1,1,0, or one of {', '.join(NAMES)}."
        )
    return Form.diagonal(_numbers("--form", text)), f"G = diag({text})"


def read_keep(text: str) -> dict[str, Any]:
    """The arguments of `Frame.keep`, from "2", "2,1", "0.9" or "90%"."""
    if text.endswith("%"):
        return {"fraction": _numbers("--keep", text[:-1] + "e-2", most=1)[0]}
    numbers = _numbers("--keep", text, most=2)
    if len(numbers) == 1 and not text.strip().lstrip("+-").isdigit():
        return {"fraction": numbers[0]}
    return dict(zip(("space", "time"), numbers, strict=False))


def _numbers(flag: str, text: str, most: int | None = None) -> list[Any]:
    parts = text.split(",")
    if most and len(parts) > most:
        raise PCAError(
            f"{flag}: {text!r} has too many commas. Write decimals with a point, and no separators."
        )
    try:
        return [parse_number(part) for part in parts]
    except PCAError as error:
        raise PCAError(f"{flag}: {error}") from None


def _side_file(flag: str, path: str, options: dict[str, Any]) -> Table:
    try:
        return load_data(path, None, exact=options["exact"], decimal=options["decimal"], lead=f"{flag}: ")
    except PCAError as error:
        fault, count = _DATA_ADVICE.subn("", str(error))
        if count:
            fault += " Settle it in the file: of the reader's flags, only --decimal applies to it."
        raise PCAError(f"{flag}: {fault}") from None
