"""Columns that are no measurements: codes, identifiers and constants."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.cli.sources import noted
from pcatheory.reading.quotes import listed, quote

# A column is judged by about this many of its entries, evenly spread.
SAMPLE = 1000
# In a wide table, such columns stand this near to its left or right edge.
OUTER_COLUMNS = 100
BLOCK_ENTRIES = 2**18
# Whole numbers in no order, with more values than this, are more likely counts or ratings.
MOST_CLASSES = 4
MOST_REMARKS = 5

_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_IDENTIFIER = {"id", "identifier", "index", "key", "serial", "zip", "zipcode", "postcode", "fips"}
_IDENTIFIER |= {"subject", "participant", "patient", "respondent", "specimen", "sample"}
_CODE = {"class", "group", "code", "label", "target", "category", "cluster", "type", "species", "cultivar"}
_CODE |= {"variety", "sex", "gender", "treatment", "condition", "batch", "site", "region"}
_QUANTITY = {"count", "n", "mean", "total", "per", "of"}


def remark_on_codes(table: Table) -> Table:
    """Say which columns look like codes of classes, or like identifiers. They stay in the table."""
    count, width = table.values.shape
    if width < 2:
        return table
    rows = table.values[:: count // SAMPLE + 1]
    outer = [position for position in range(width) if min(position, width - 1 - position) < OUTER_COLUMNS]
    columns = {position: _whole_numbers(rows[:, position]) for position in outer}
    codes = [position for position, column in columns.items() if column and _are_codes(column)]
    said = []
    for position, column in columns.items():
        name = quote(table.columns[position]) if table.columns else position + 1
        if not column or f"Column {name} only counts" in table.description:
            continue
        kind = _named_kind(table.columns[position], column) if table.columns else ""
        # Where most columns have few values, those are the data, as in a questionnaire.
        if kind == "code" or (not kind and position in codes and 2 * len(codes) <= len(columns)):
            said.append(
                f"Column {name} looks like a code for classes. If it is not a measurement, leave it out with "
                "--exclude, or color by it with `fit --group`."
            )
        elif kind or (position == 0 and _are_identifiers(column)):
            said.append(
                f"Column {name} looks like an identifier. If it is not a measurement, leave it out with "
                "--exclude."
            )
    return noted(table, *said[:MOST_REMARKS])


def _whole_numbers(column: Array) -> list[Any]:
    """The entries, if they are all whole and not all equal."""
    entries = [
        entry.real if isinstance(entry, complex) and not entry.imag else entry for entry in column.tolist()
    ]
    are_whole = all(isinstance(entry, int | float) and entry % 1 == 0 for entry in entries)
    return entries if are_whole and len(set(entries)) > 1 else []


def _named_kind(name: str, column: list[Any]) -> str:
    """The last word of a name says what it is, so `class_size` is no class, and `size_class` is one."""
    words = [word.lower() for word in _WORDS.findall(name)]
    if not words or _QUANTITY.intersection(words) or (words[-1] == "index" and len(words) > 1):
        return ""
    if words[-1] in _CODE | _IDENTIFIER:
        return "code" if words[-1] in _CODE or 2 * len(set(column)) <= len(column) else "identifier"
    return ""


def _are_codes(column: list[Any]) -> bool:
    """A few values that count from 0 or 1, or are ±1. Or any values that stand in blocks of rows."""
    values = sorted(set(column))
    if len(column) < 3 * len(values):
        return False
    counts_up = values[0] in (0, 1) and values[-1] - values[0] + 1 == len(values)
    in_blocks = sum(a != b for a, b in pairwise(column)) + 1 == len(values)
    if len(values) > MOST_CLASSES:
        return counts_up and in_blocks
    # Counts of things also start from 0, but they thin out toward their largest value.
    thins_out = len(values) > 2 and 4 * column.count(values[-1]) < max(map(column.count, values))
    return (counts_up and not thins_out) or in_blocks or values == [-1, 1]


def _are_identifiers(column: list[Any]) -> bool:
    """Large numbers that rise from row to row, and stay much alike, such as 1001, 1005, 1012."""
    rises = all(a < b for a, b in pairwise(column))
    is_alike = 1000 <= column[0] > column[-1] / 2 or (column[0] > 100 and column[0] % 100 == 1)
    return len(column) > 3 and rises and is_alike


def varying(values: Array, weights: Any) -> Array:
    """Which columns are not constant in the rows that count. Block by block, as the table may be mapped."""
    counts = np.ones(len(values), bool) if weights is None else np.asarray(weights != 0, bool)
    first, found = values[counts.argmax()], np.zeros(values.shape[1], bool)
    step = BLOCK_ENTRIES // len(found) + 1
    for start in range(0, len(values), step):
        found |= (values[start : start + step] != first)[counts[start : start + step]].any(axis=0)
        if found.all():
            break
    return found


def without_constants(table: Table, kept: Array) -> Table:
    if not kept.any():
        raise PCAError("--drop-constant: every column is constant.")
    if kept.all():
        return noted(table, "No column is constant, so none was dropped.")
    names = [
        table.columns[at] if table.columns else f"column {at + 1} of those read"
        for at in np.flatnonzero(~kept)
    ]
    return noted(only(table, kept), f"Dropped as constant: {listed(names)}.")


def only(table: Table, kept: Array) -> Table:
    """The columns at which `kept` is true."""
    names = tuple(name for name, is_kept in zip(table.columns, kept, strict=False) if is_kept)
    return replace(table, values=table.values[:, kept], columns=names)
