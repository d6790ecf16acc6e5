"""The one way from a file to a `Table`."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, BinaryIO, Literal

import numpy as np

from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.reading.quotes import clean, quote
from pcatheory.reading.tables import remarks
from pcatheory.reading.tables.body import Body, check_width
from pcatheory.reading.tables.cells import Row
from pcatheory.reading.tables.columns import Columns
from pcatheory.reading.tables.formats.arrays import as_floats, read_array
from pcatheory.reading.tables.formats.bulk import read_rest
from pcatheory.reading.tables.formats.delimiters import find_delimiter
from pcatheory.reading.tables.formats.lines import read_block, split_rows
from pcatheory.reading.tables.formats.workbook import read_sheet
from pcatheory.reading.tables.structure.outline import SAMPLE_ROWS, find_outline, transposed
from pcatheory.reading.tables.structure.plan import make_plan
from pcatheory.reading.text import NOT_TEXT, decode, open_bytes

SAMPLE_CHARACTERS = 2**15
SAMPLE_LINES = 30


@dataclass(frozen=True)
class Reading:
    """A table, and where among the file's samples the `dropped` ones were, counting from 0."""

    table: Table
    dropped: tuple[int, ...] = ()

    @property
    def remarks(self) -> tuple[str, ...]:
        return tuple(self.table.description.splitlines())


@dataclass(frozen=True)
class _Options:
    exact: bool = False
    columns: Columns | None = None
    samples_in_columns: bool = False
    decimal: str | None = None
    header: bool | None = None
    sheet: str | int | None = None
    drop_missing: bool = False


def read_table(
    path: str | os.PathLike[str],
    *,
    exact: bool = False,
    columns: Columns | None = None,
    samples_in_columns: bool = False,
    decimal: Literal[".", ","] | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
    drop_missing: bool = False,
) -> Table:
    r"""The table in a file of delimited text, an .xlsx workbook or a .npy array.

    The separator, the header and the decimal mark are found from the file. Columns of numbers become the
    data, and the first column of text becomes the rows' labels.

    Parameters
    ----------
    path
        The file, or "-" for standard input.
    exact
        Keep numbers as they were typed, so that 0.1 is 1/10. The entries are then `int`, `Fraction` or, for
        complex cells, sympy numbers. A float in a workbook or an array is the decimal that it prints as.
    columns
        The columns to use, in order, each by its name or by its position from 1. Positions count all the
        file's columns, text included. A name wins over a position, and case matters only between names that
        differ in nothing else. The cells of other columns are not checked.
    samples_in_columns
        Each column of the file is a sample. The rows' labels become the names that `columns` chooses among,
        and the header becomes the labels.
    decimal
        The decimal mark. The other mark then separates thousands.
    header
        Whether a line names the columns.
    sheet
        A workbook's sheet, by its name or by its position from 1. It is needed only if several visible sheets
        hold numbers.
    drop_missing
        Leave out the samples that have a missing value. A typo is still an error.

    Returns
    -------
    Table
        Without `exact`, its `values` are float64, or complex128 if a cell has an imaginary part. Its
        `columns` are `()` if there is no header, and its `description` says what was decided.

    Raises
    ------
    PCAError
        If the file is broken or ambiguous. The message names the place, and the option that settles it.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "survey.csv")
    ...     _ = path.write_text("name;x;y\nAnn;0,5;2\nBob;1,5;4\n", encoding="utf-8")
    ...     table = read_table(path)
    >>> table.values.tolist(), table.columns, table.labels
    ([[0.5, 2.0], [1.5, 4.0]], ('x', 'y'), ('Ann', 'Bob'))
    """
    options = _Options(exact, columns, samples_in_columns, decimal, header, sheet, drop_missing)
    table = _read(path, options).table
    return table if exact else replace(table, values=as_floats(table.values))


def read(path: str | os.PathLike[str], **options: Any) -> Reading:
    """As `read_table`, for the commands. A .npy file stays mapped, in its own type."""
    return _read(path, _Options(**options))


def _read(path: str | os.PathLike[str], options: _Options) -> Reading:
    if options.decimal not in (None, ".", ","):
        raise PCAError(f"--decimal is '.' or ',', not {quote(str(options.decimal))}.")
    name = "standard input" if path == "-" else clean(os.fspath(path))
    try:
        with open_bytes(path) as stream:
            return _read_stream(stream, options)
    except PCAError as error:
        raise PCAError(f"{name}: {error}") from None
    except UnicodeError:
        raise PCAError(f"{name}: {NOT_TEXT}") from None
    except OSError as error:
        raise PCAError(f"{name}: it cannot be read ({error.strerror or error}).") from None


def _read_stream(stream: BinaryIO, options: _Options) -> Reading:
    start = stream.read(6)
    stream.seek(0)
    if start.startswith(b"PK\x03\x04"):
        title, rows = read_sheet(stream, options.sheet, options.decimal or ".")
        return _finish(*_begin(rows, "", options), options, [f"Sheet: {clean(title)}."])
    if options.sheet is not None:
        raise PCAError("--sheet is for .xlsx workbooks, and this is not one.")
    if start == b"\x93NUMPY":
        transpose = options.samples_in_columns
        table, dropped = read_array(stream, options.exact, options.columns, transpose, options.drop_missing)
        said = remarks.dropped("column" if transpose else "row", [place + 1 for place in dropped])
        return _reading(table, options, dropped, said)
    return _read_text(stream, options)


def _read_text(stream: BinaryIO, options: _Options) -> Reading:
    with decode(stream) as text:
        sample = read_block(text, SAMPLE_CHARACTERS, SAMPLE_LINES)
        # Text has few control characters, if any.
        if 20 * len(re.findall("[\0-\x08\x0e-\x19]", sample)) > len(sample):
            raise PCAError(NOT_TEXT)
        delimiter, sample = find_delimiter(sample, options.decimal)
        whole = sample + text.read() if options.samples_in_columns else sample
        body, skipped = _begin(list(split_rows(whole, delimiter, 1)), delimiter, options)
        read_rest(text, delimiter, sample.count("\n") + 1, body)
    return _finish(body, skipped, options, [])


def _begin(rows: Sequence[Row], delimiter: str, options: _Options) -> tuple[Body, list[int]]:
    """Decide everything on these rows, and read them. Also give the lines that this skips."""
    outline = find_outline(rows, options.header, spaced=delimiter == " ")
    data = outline.data(rows)
    if options.samples_in_columns:
        for row in data:
            check_width(outline, row)
        used = {row.line for row in data}
        outline, data = transposed(outline, data)
        samples = data
    else:
        samples = [row for row in rows if row.line >= outline.first_line]
        used = {row.line for row in samples}
    plan = make_plan(outline, data[:SAMPLE_ROWS], options.columns, options.decimal, delimiter)
    body = Body(plan, options.exact, options.drop_missing, np.empty((0, len(plan.chosen))))
    body.add_rows(samples)
    return body, [row.line for row in rows if row.line not in used and row.line != outline.header_line]


def _finish(body: Body, skipped: list[int], options: _Options, said: list[str]) -> Reading:
    plan, outline = body.plan, body.plan.outline
    names = tuple(outline.name(position) for position in plan.chosen) if outline.names else ()
    table, summaries = remarks.without_summary(Table(body.values, names, tuple(body.labels)))
    skipped = sorted([*skipped, *body.comments, *(row.line for row in body.notes)])
    gaps = remarks.dropped("column" if options.samples_in_columns else "line", [*body.dropped])
    said = [*said, *plan.remarks, *remarks.numbered("Skipped", "line", skipped), *summaries, *gaps]
    # A row that was dropped from among the closing summaries was no sample either.
    before = [count for count in body.dropped.values() if count <= len(table.values)]
    return _reading(table, options, [count + k for k, count in enumerate(before)], said)


def _reading(table: Table, options: _Options, dropped: list[int], said: list[str]) -> Reading:
    if not len(table.values):
        raise PCAError("every sample has a missing value." if dropped else "there is no row of numbers.")
    size = remarks.size_remark(table, options.samples_in_columns)
    counters = [] if options.columns else remarks.counting_columns(table, len(dropped))
    description = "\n".join([size, *said, *counters, *remarks.kept_summaries(table)])
    return Reading(replace(table, description=description), tuple(dropped))
