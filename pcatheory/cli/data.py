"""From DATA and its flags to the table that a command analyzes."""

from contextlib import suppress
from dataclasses import dataclass, replace
from os.path import getsize, isfile
from typing import Any

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.cli import matrices
from pcatheory.cli.columns import remark_on_codes, varying, without_constants
from pcatheory.cli.inputs import load_matrix, load_weights
from pcatheory.cli.sources import announce, is_bundled, read_source, split_columns
from pcatheory.reading.quotes import quote
from pcatheory.reading.tables import Reading

# A larger file is not read a second time to see whether it is a triangle.
LARGEST_TRIANGLE = 2**20
_FOR_SAMPLES = ("columns", "exclude", "group", "weights", "drop_missing", "drop_constant", "as_samples")


@dataclass(frozen=True)
class Data:
    """`reading` is the table as the file has it. Of its columns, --drop-constant has `kept` some."""

    table: Table
    reading: Reading
    weights: Any = None
    kept: Array | None = None


def load_data(source: str, *, covariance: bool = False, nearest: bool = False, **flags: Any) -> Data:
    if not covariance:
        if nearest:
            raise PCAError("--nearest mends a covariance or correlation matrix. Add --covariance.")
        return _load_samples(source, **flags)
    refuse_with_covariance({name: flags.pop(name, None) for name in _FOR_SAMPLES})
    if nearest and flags["exact"]:
        raise PCAError("--nearest iterates in floats, so it does not go with --exact, --explain or --digits.")
    table = load_matrix(source, **flags)
    return Data(matrices.nearest(table) if nearest else table, Reading(table))


def refuse_with_covariance(flags: dict[str, Any]) -> None:
    for name, value in flags.items():
        if value is not None and value is not False:
            raise PCAError(f"flags such as --{name.replace('_', '-')} need samples, not --covariance.")


def _load_samples(
    source: str,
    *,
    columns: str | None,
    exclude: str | None,
    drop_constant: bool,
    as_samples: bool,
    group: str | None = None,
    weights: str | None = None,
    **options: Any,
) -> Data:
    if group is not None and not group.strip():
        raise PCAError("--group names no column.")
    in_table = weights is not None and not isfile(weights) and "," not in weights
    if in_table and weights in (split_columns(columns) or ()):
        raise PCAError(f"the column {weights!r} is in both --columns and --weights.")
    choice = {"columns": split_columns(columns), "exclude": split_columns(exclude) or (), "group": group}
    try:
        reading = read_source(source, **choice, weights=weights if in_table else None, **options)
    except PCAError as error:
        if in_table and f"no column {quote(str(weights))}" in str(error):
            raise PCAError(f"--weights: {weights!r} is neither a file nor a column. {error}") from None
        raise PCAError(f"{error}{_triangle_advice(source, options)}") from None
    if len(reading.table.values) == 1 and not as_samples and (advice := _triangle_advice(source, options)):
        raise PCAError(f"{source}: only one row is complete.{advice}")
    table, row_weights = reading.table, None
    announce(source, reading)
    if in_table:
        row_weights = table.values[:, -1]
        table = replace(table, values=table.values[:, :-1], columns=table.columns[:-1])
    elif weights is not None:
        row_weights = load_weights(weights, reading, options)
    if not is_bundled(source):
        table = matrices.check_samples(table, source, may_refuse=not as_samples)
        table = table if columns else remark_on_codes(table)
    kept = varying(table.values, row_weights) if drop_constant else None
    return Data(table if kept is None else without_constants(table, kept), reading, row_weights, kept)


def _triangle_advice(source: str, options: dict[str, Any]) -> str:
    """The gaps that stop a file from being samples may be half of a matrix."""
    with suppress(PCAError):
        is_small = isfile(source) and getsize(source) < LARGEST_TRIANGLE
        if is_small and matrices.is_triangle(read_source(source, **options, matrix=True)):
            return f" But the table looks like a triangle of a covariance matrix. {matrices.USE_COVARIANCE}"
    return ""
