"""The one way from a file to a `Table`."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, BinaryIO, Literal

from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.reading.quotes import clean, quote
from pcatheory.reading.tables import remarks
from pcatheory.reading.tables.body import Body
from pcatheory.reading.tables.cells import MISSING, Row, is_numeral
from pcatheory.reading.tables.formats import open_table
from pcatheory.reading.tables.formats.arrays import as_floats, read_array
from pcatheory.reading.tables.formats.bulk import read_rest
from pcatheory.reading.tables.formats.delimiters import find_delimiter
from pcatheory.reading.tables.formats.frames import read_frame
from pcatheory.reading.tables.formats.lines import read_block, split_rows, unwrapped
from pcatheory.reading.tables.formats.workbook import read_sheet
from pcatheory.reading.tables.options import Columns, Options
from pcatheory.reading.tables.structure.outline import SAMPLE_ROWS, Outline, find_outline, transposed
from pcatheory.reading.tables.structure.plan import make_plan
from pcatheory.reading.text import NOT_TEXT, decode

SAMPLE_CHARACTERS = 2**15
SAMPLE_LINES = 30


@dataclass(frozen=True)
class Reading:
    """A table, where among the file's samples the `dropped` ones were, and all the file's column `names`."""

    table: Table
    dropped: tuple[int, ...] = ()
    groups: tuple[str, ...] = ()
    names: tuple[str, ...] = ()

    @property
    def remarks(self) -> tuple[str, ...]:
        return tuple(self.table.description.splitlines())


def read_table(
    path: str | os.PathLike[str],
    *,
    exact: bool = False,
    columns: Columns | None = None,
    exclude: Columns = (),
    samples_in_columns: bool = False,
    decimal: Literal[".", ","] | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
    drop_missing: bool = False,
) -> Table:
    r"""The table in a file of delimited text, a workbook, a Stata or Parquet file, or a .npy array.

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
        differ in nothing else. A range such as "2-5" includes both ends. Other columns are not checked.
    exclude
        The columns to leave out, given in the same way.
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
    options = Options(exact, columns, exclude, samples_in_columns, decimal, header, sheet, drop_missing)
    table = read(path, **vars(options)).table
    return table if exact else replace(table, values=as_floats(table.values))


def read(path: str | os.PathLike[str], **keywords: Any) -> Reading:
    """As `read_table`, with all of `Options`, for the commands. A .npy file stays mapped, in its own type."""
    options = Options(**keywords)
    if options.decimal not in (None, ".", ","):
        raise PCAError(f"--decimal is '.' or ',', not {quote(str(options.decimal))}.")
    with open_table(path) as (stream, kind):
        if kind == "workbook":
            title, rows = read_sheet(stream, options.sheet, options.decimal or ".")
            return _finish(_begin(rows, "", options), [f"Sheet: {clean(title)}."])
        if options.sheet is not None:
            raise PCAError("--sheet is for .xlsx, .xls and .ods workbooks, and this is not one.")
        if kind == "array":
            table, groups, dropped = read_array(stream, options)
            table = remarks.described(table, [], "row", [place + 1 for place in dropped], options)
            return Reading(table, tuple(dropped), groups)
        if kind == "text":
            return _read_text(stream, options)
        outline, stream = read_frame(stream, kind, options)
        return _read_text(stream, replace(options, decimal="."), outline)


def _read_text(stream: BinaryIO, options: Options, outline: Outline | None = None) -> Reading:
    with decode(stream) as file:
        sample, text = unwrapped(read_block(file, SAMPLE_CHARACTERS, SAMPLE_LINES), file)
        # Text has few control characters, if any.
        if 20 * len(re.findall("[\0-\x08\x0e-\x19]", sample)) > len(sample):
            raise PCAError(NOT_TEXT)
        delimiter, sample = (",", sample) if outline else find_delimiter(sample, options.decimal)
        rows = list(split_rows(sample, delimiter, 1))
        line = sample.count("\n") + 1
        # The first lines of a triangle do not show its shape.
        if options.samples_in_columns or (options.matrix and len({row.numerals for row in rows[-2:]}) > 1):
            rows += split_rows(text.read(), delimiter, line)
        body = _begin(rows, delimiter, options, outline)
        read_rest(text, delimiter, line, body)
    return _finish(body, [])


def _begin(rows: Sequence[Row], delimiter: str, options: Options, outline: Outline | None = None) -> Body:
    """Decide everything on these rows, and read them."""
    if options.matrix:  # the lines of a triangle may stop short, unlike titles and headers
        short = {row.line for row in rows if is_numeral(row.cells[-1]) or row.cells[-1] in MISSING}
        width = max((len(row.cells) for row in rows if row.line in short or delimiter != " "), default=0)
        rows = [row.padded(width) if row.line in short else row for row in rows]
    outline = outline or find_outline(rows[:SAMPLE_ROWS], options, spaced=delimiter == " ")
    data = outline.data(samples := [row for row in rows if row.line >= outline.first_line])
    used = {outline.header_line, *(row.line for row in (data if options.samples_in_columns else samples))}
    if options.samples_in_columns:
        outline, data = transposed(outline, data)
        samples = data
    plan = make_plan(outline, data[:SAMPLE_ROWS], options, delimiter)
    body = Body(plan, options, [row.line for row in rows if row.line not in used])
    body.add_rows(samples)
    return body


def _finish(body: Body, said: list[str]) -> Reading:
    plan, outline = body.plan, body.plan.outline
    body.values.resize((body.count, len(plan.chosen)), refcheck=False)
    labels, groups = (tuple(body.texts.get(position, ())) for position in (plan.label, plan.group))
    names = tuple(outline.name(position) for position in plan.chosen) if outline.names else ()
    end, summaries = remarks.before_summary(labels or groups, names, body.count)
    skipped = remarks.numbered("Skipped", "line", sorted([*body.skipped, *(row.line for row in body.notes)]))
    table, said = Table(body.values[:end], names, labels[:end]), [*said, *plan.remarks, *skipped, *summaries]
    table = remarks.described(table, said, "line", [*body.dropped], body.options)
    # A row that was dropped from among the closing summaries was no sample either.
    dropped = tuple(place for before, place in enumerate(body.dropped.values()) if place - before <= end)
    return Reading(table, dropped, groups[:end], outline.names)
