"""Every format gives the same table, and a workbook's formulas count only once they are calculated."""

import gzip
import io
from decimal import Decimal
from fractions import Fraction

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlsxwriter
import xlwt

from pcatheory import PCAError
from pcatheory.reading.tables.formats import frames

FRAME = pd.DataFrame(
    {"name": ["Ann", "Zoë", "Cy"], "x": [0.1, 1.234, -3], "kind": [1.0, np.nan, 2.0], "y": [2, 5, 4]}
)


def saved(write, **options):
    stream = io.BytesIO()
    write(stream, **options)
    return stream.getvalue()


def xls(frame):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for line, row in enumerate([frame.columns, *frame.values]):
        for position, value in enumerate(row):
            sheet.write(line, position, None if pd.isna(value) else value)
    return saved(book.save)


WRITERS = {
    "gz": lambda frame: gzip.compress(frame.convert_dtypes().to_csv(index=False).encode()),
    "xlsx": lambda frame: saved(frame.to_excel, index=False, engine="openpyxl"),
    "xls": xls,
    "ods": lambda frame: saved(frame.to_excel, index=False, engine="odf"),
    "old dta": lambda frame: saved(frame.to_stata, write_index=False, version=114),
    "dta": lambda frame: saved(frame.to_stata, write_index=False, version=118),
    "dta.gz": lambda frame: gzip.compress(saved(frame.to_stata, write_index=False)),
    "parquet": lambda frame: saved(frame.to_parquet),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_every_format_gives_the_same_table(reading, write):
    found = reading(write(FRAME), group="kind", exact=True)
    assert found.table.values.tolist() == [[Fraction("0.1"), 2], [Fraction("1.234"), 5], [-3, 4]]
    assert (found.table.columns, found.table.labels) == (("x", "y"), ("Ann", "Zoë", "Cy"))
    assert found.groups == ("1", "", "2")
    assert reading(write(FRAME), drop_missing=True).dropped == (1,)
    with pytest.raises(PCAError, match=r"column 3 \('kind'\): the value is missing"):
        reading(write(FRAME))


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_file_that_was_cut_short_is_refused(reading, write):
    content = write(FRAME)
    with pytest.raises(PCAError, match=r"cannot (be )?read|not a readable"):
        reading(content[: len(content) // 2])


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_header_of_numbers_in_a_workbook_is_asked_about(reading, kind):
    frame = pd.DataFrame([[12, 19, 31], [15, 22, 30], [9, 17, 35], [14, 25, 33]], columns=[0.25, 0.5, 1.0])
    content = WRITERS[kind](frame.astype(float))
    with pytest.raises(PCAError, match="--header or --no-header"):
        reading(content)
    assert reading(content, header=True).table.columns == ("0.25", "0.5", "1")


@pytest.mark.parametrize("kind", ["gz", "parquet"])
def test_a_long_file_comes_back_bit_for_bit(reading, kind):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(3000, 3)), columns=["x", "y", "z"])
    assert np.array_equal(reading(WRITERS[kind](frame)).table.values, frame)


def test_an_array_may_be_packed_and_may_have_groups(reading):
    content = saved(np.save, arr=[[1, 0.5], [np.nan, 2], [3, np.nan], [2, 4]])
    found = reading(gzip.compress(content), group="1", drop_missing=True)
    assert (found.table.values.tolist(), found.groups) == ([[0.5], [2], [4]], ("1", "", "2"))


@pytest.mark.parametrize("name", [None, "id"])
def test_the_index_of_a_parquet_file_gives_the_labels(reading, name):
    frame = pd.DataFrame({"x": np.float32([0.1, 2]), 400: [Decimal("1.5"), Decimal(3)], "zip": ["01", "02"]})
    frame = frame.rename(columns=str).set_index(pd.Index([7, 3], name=name))
    table = reading(saved(frame.to_parquet)).table
    assert (table.values.tolist(), table.columns, table.labels) == (
        [[0.1, 1.5], [2, 3]],
        ("x", "400"),
        ("7", "3"),
    )


def test_parquet_without_pyarrow_names_it(reading, monkeypatch):
    monkeypatch.setattr(frames, "find_spec", lambda name: None)
    with pytest.raises(PCAError, match="pip install pyarrow"):
        reading(saved(FRAME.to_parquet))


def test_text_that_starts_like_parquet_is_text(reading):
    assert reading("PAR1,PAR2\n1,2\n").table.columns == ("PAR1", "PAR2")


def test_statas_value_labels_are_text_unless_the_column_is_named(reading):
    frame = pd.DataFrame({"x": [1.5, 2.5], "origin": [0, 1]})
    content = saved(frame.to_stata, write_index=False, value_labels={"origin": {0: "home", 1: "abroad"}})
    assert reading(content).table.labels == ("home", "abroad")
    assert reading(content, columns=["x"], group="origin").groups == ("home", "abroad")
    assert reading(content, columns=["x", "origin"]).table.values.tolist() == [[1.5, 0], [2.5, 1]]


def test_statas_lettered_missing_values_are_missing(reading):
    content = saved(pd.DataFrame({"x": np.int8([77, 78, 79])}).to_stata, write_index=False)
    assert reading(content.replace(b"MNO", bytes([77, 102, 79])), drop_missing=True).dropped == (
        1,
    )  # 102 is .a


def by_openpyxl(rows):
    book = openpyxl.Workbook()
    book.active.append(["About"])
    sheet = book.create_sheet("Data")
    for row in rows:
        sheet.append(row)
    return saved(book.save)


def by_xlsxwriter(rows, results=None):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        book.add_worksheet().write(0, 0, "About")
        sheet = book.add_worksheet()
        for line, row in enumerate(rows):
            sheet.write_row(line, 0, row)
            if results and line:
                sheet.write_formula(line, 2, row[2], None, results[line - 1])
    return stream.getvalue()


FORMULAS = [["x", "y", "z"], [1.5, 2, "=A2*B2"], [2.5, 0, "=A3*B3"], [4, 3, "=A4*B4"]]


@pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter])
def test_a_formula_that_was_never_calculated_is_refused_where_it_is_used(reading, write):
    for options in ({}, {"drop_missing": True}, {"columns": ["z"]}):
        with pytest.raises(PCAError, match=r"line 2, column 3 \('z'\): the formula was never calculated"):
            reading(write(FORMULAS), **options)
    assert reading(write(FORMULAS), exclude=["z"]).table.values.tolist() == [[1.5, 2], [2.5, 0], [4, 3]]


@pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter])
def test_totals_need_not_be_calculated(reading, write):
    rows = [["name", "x"], ["A", 1], ["B", 0], ["Total", "=SUM(B2:B3)"]]
    assert reading(write(rows)).table.values.tolist() == [[1], [0]]


def test_results_that_the_writer_supplied_are_read(reading):
    assert reading(by_xlsxwriter(FORMULAS, [3, 0, 12])).table.values[:, 2].tolist() == [3, 0, 12]
