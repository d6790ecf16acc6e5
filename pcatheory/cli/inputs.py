"""From the words of --form, --weights and --keep, and the files that they name, to their values."""

import re
from collections.abc import Callable
from dataclasses import replace
from os.path import isfile
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.cli.matrices import completed
from pcatheory.cli.output import remark
from pcatheory.cli.sources import announce, read_source
from pcatheory.core.inputs.forms import NAMES
from pcatheory.core.tensors import Form
from pcatheory.reading.numerals import parse_number
from pcatheory.reading.quotes import clean, quote
from pcatheory.reading.tables import Reading

# A sentence of the reader's advice whose flag reaches only DATA.
_DATA_ADVICE = re.compile(r"(?<=\.) [A-Z][^.]*--(columns|exclude|drop-missing|header|no-header|sheet)[^.]*\.")


def load_table(source: str, lead: str = "", **options: Any) -> Table:
    reading = read_source(source, **options)
    announce(source, reading, lead)
    return reading.table


def load_matrix(source: str, lead: str = "", **options: Any) -> Table:
    """A symmetric matrix, of which the file may have only a triangle."""
    reading = read_source(source, **options, matrix=True)
    announce(source, reading, lead)
    try:
        return completed(reading)
    except PCAError as error:
        raise PCAError(f"{clean(source)}: {error}") from None


def load_weights(text: str, data: Reading, options: dict[str, Any]) -> Array:
    """The weights in a file or a list."""
    if isfile(text):
        return _weights_for(data, _side_file(load_table, "--weights", text, options))
    return _weights_for(data, Table(np.array([_numbers("--weights", text)], object)))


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


def plane_of(table: Table, columns: str | None) -> Table:
    """Two real columns, or the two parts of a complex one."""
    is_complex = np.iscomplexobj(table.values)
    width = table.values.shape[1]
    wanted = 1 if is_complex else 2
    if width < wanted or (columns and width > wanted):
        raise PCAError(f"the page shows two real columns or one complex column, and there are {width}.")
    if width > wanted:
        table = replace(table, values=table.values[:, :wanted], columns=table.columns[:wanted])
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
        return Form(_side_file(load_matrix, "--form", text, options)), f"the matrix in {text}"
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


def _side_file(load: Callable[..., Table], flag: str, path: str, options: dict[str, Any]) -> Table:
    try:
        return load(path, f"{flag}: ", exact=options["exact"], decimal=options.get("decimal"))
    except PCAError as error:
        fault, count = _DATA_ADVICE.subn("", str(error))
        if count:
            fault += " Settle it in the file: of the reader's flags, only --decimal applies to it."
        raise PCAError(f"{flag}: {fault}") from None
