"""Workbooks and numpy arrays."""

import io
from datetime import datetime
from fractions import Fraction

import numpy as np
import openpyxl
import pytest

from pcatheory._support.errors import PCAError
from pcatheory.reading.tables.formats import workbook

SURVEY = [
    ["Survey"],
    [],
    [None, "day", "x", "y"],
    [None, datetime(2020, 1, 2), 0.1, "2"],
    [None, "later", 1.234, 4],
]


def xlsx(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_the_one_sheet_with_numbers_is_read(reading, decimal):
    result = reading(xlsx(Cover=[["About"]], Data=SURVEY), exact=True, decimal=decimal)
    assert result.table.values.tolist() == [[Fraction("0.1"), 2], [Fraction("1.234"), 4]]
    assert (result.table.columns, result.table.labels) == (("x", "y"), ("2020-01-02", "later"))
    assert "Sheet: Data." in result.remarks


def test_several_sheets_need_a_choice(reading):
    content = xlsx(Data=SURVEY, Form=[[1, 0], [0, 2]])
    with pytest.raises(PCAError, match=r"Data, Form\. Choose one with --sheet"):
        reading(content)
    with pytest.raises(PCAError, match="no sheet 'Other'"):
        reading(content, sheet="Other")
    for sheet in ("form", "3"):
        assert reading(content, sheet=sheet).table.values.tolist() == [[1, 0], [0, 2]]


@pytest.mark.parametrize("limit", ["MAX_UNPACKED", "MAX_CELLS"])
def test_a_workbook_past_a_limit_is_refused(reading, monkeypatch, limit):
    monkeypatch.setattr(workbook, limit, 5)
    with pytest.raises(PCAError, match="limit"):
        reading(xlsx(Data=SURVEY))


def test_a_stray_cell_is_refused_before_room_is_made_for_it_but_a_stray_format_is_not(reading):
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1, 2], [3, 5]):
        book.active.append(row)
    far = book.active["XFD1048576"]
    far.number_format = "0.0"
    book.save(formatted := io.BytesIO())
    assert reading(formatted.getvalue()).table.values.tolist() == [[1, 2], [3, 5]]
    far.value = "x"
    book.save(stray := io.BytesIO())
    with pytest.raises(PCAError, match="limit of 5,000,000 cells"):
        reading(stray.getvalue())


def test_an_array_is_read_with_the_same_options(reading):
    content = npy(np.array([[0.1, 2, np.nan], [np.inf, 0, 0], [3, 4, 5]], dtype=np.float32))
    result = reading(content, exact=True, samples_in_columns=True, columns=["3", "1"], drop_missing=True)
    assert result.table.values.tolist() == [[3, Fraction(1, 10)], [4, 2]]


@pytest.mark.parametrize(
    "array", [np.array([1, 2], dtype=">u2"), np.array([1j, 2 - 1j]), np.array([True, False])]
)
@pytest.mark.parametrize("exact", [False, True])
def test_a_flat_array_is_one_column(reading, array, exact):
    assert reading(npy(array), exact=exact).table.values.astype(complex).tolist() == array[:, None].tolist()


BAD = {
    "not a readable .xlsx": xlsx(Data=SURVEY)[:500],
    "empty": xlsx(),
    "line 2, column 2: the value is missing": xlsx(Data=[[1, 2], [3], [5, 6]]),
    "damaged": npy(np.eye(3))[:-8],
    "Python objects": npy(np.array([Fraction(1)])),
    "not a table": npy(np.ones((2, 2, 2))),
    "sample 2, column 1.*--drop-missing": npy(np.array([1, np.nan])),
    "inf is not finite": npy(np.array([1, np.inf])),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_binary_file_is_refused(reading, message):
    with pytest.raises(PCAError, match=message):
        reading(BAD[message])
