"""What is broken or ambiguous is refused, with the place and the remedy."""

import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcatheory._support.errors import PCAError
from pcatheory.reading.tables import body, read
from pcatheory.reading.tables.formats import lines


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        (" \n\n", "it is empty"),
        ("0,1,2\n" + "5,3,7\n" * 4, "may be data or a header"),
        ("x,y\n<1,2\n<1,3\n", "'<1' is not a number"),
        ("x,y\n", "no row of numbers"),
        ("x,y\n1,2\n3,4o\n5,6\n", "line 3, column 2 ('y'): '4o' is not a number"),
        ("x,y\n1,2\n3,4\n5o,6o\n", "line 4, column 1 ('x'): '5o' is not a number"),
        ("x,y\n1,2\n3,4\n5;6\n", "line 4, '5;6', has 1 cell"),
        ("x,y\n1,2\n3,4\n5e", "line 4, '5e', has 1 cell"),
        ("d,x\n2019/20,3\n2020/21,4\n", "line 2, column 1 ('d'): '2019/20' may be a date or a fraction"),
        ("d,x\n11/2020,3\n12/2020,4\n", "Name the columns of numbers with --columns"),
        ("x,y\n1,2\n3,four\n", "line 3, column 2 ('y'): 'four'"),
        ("x,y\none,2\n3,4\n", "line 2, column 1 ('x'): 'one'"),
        ("name,x\nA,one\nB,2\nC,3\n", "line 2, column 2 ('x'): 'one'"),
        ("name,x\nA,1\nB,2\nC,not known\n", "line 4, column 2 ('x'): 'not known'"),
        ("1O\n2\n3\n", "line 1, column 1: '1O'"),
        ("w\n1\n2\nx\n", "line 4, column 1 ('w'): 'x'"),
        ("1,x\n2,3\n4,5\n", "use --header"),
        ("x,y\n1,2\nx,y\n3,4\n", "line 3, column 1 ('x'): 'x'"),
        ("x,y\n1,2\n3,\n", "line 3, column 2 ('y'): the value is missing. Use --drop-missing"),
        ("x,y\nNA,NA\n1,2\n", "line 2, column 1 ('x'): the value is missing ('NA')"),
        ("n,x\nA,1\nB,2\nAnn Lee,\n", "line 4, column 2 ('x'): the value is missing"),
        ("x,y\n1,inf\n2,3\n", "'inf' is not a number"),
        ("x,y\n1,(2)\n2,3\n", "'(2)' is not a number"),
        ("x,y\n1,5%\n2,3%\n", "'5%' is not a number"),
        ("[[1,2,3],\n[4,5,6]]\n", "line 1"),
        ("x,y,z\n1,2,3\n4,5\n6,7,8\n", "line 3, '4 5', has 2 cells where the table has 3"),
        ("n,x,y\nA,1,2\nB,3,4\nC,5\n", "line 4, 'C 5', has 2 cells"),
        ("1,2\n3,4,5\n6,7,8\n", "line 1, '1 2', has 2 cells"),
        ("x,y\n1,2\n3,4,5\n", "line 3, '3 4 5', has 3 cells where the table has 2"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "line 1 has 2 names, but line 2 has 4 cells"),
        ("x;y\n1.5;2.5\n3,5;4.5\n", "line 3, column 1 ('x'): '3,5' is not a number"),
        ("x;y\n1.5;2.5\n3,125;4.5\n", "'3,125' may be 3125 or 3.125"),
        ('x,n\n1,A\n2,"B\n3,C\n', "line 3: the quotation mark"),
        ("1,2\n1/0,3\n", "'1/0' divides by zero"),
        ("1,2\n1e400,3\n", "past the range of floating point"),
        ("1,2\n1e-400,3\n", "past the range of floating point"),
        ("1,2\n1e999999999,3\n", "exponent past the limit"),
        pytest.param("1,2\n3," + "4" * 2000, "longer than a number may be", id="long number"),
        pytest.param("1,2\n3," + "4" * 200_000, "line 2: a cell is longer than the limit", id="long cell"),
        pytest.param(bytes(range(256)) * 4, "Save it as CSV", id="binary"),
        pytest.param(bytes(100), "Save it as CSV", id="zeros"),
    ],
)
def test_a_broken_file_is_refused_with_its_place(reading, content, message):
    with pytest.raises(PCAError, match=re.escape(message)):
        reading(content)


@pytest.mark.parametrize(
    ("content", "option", "readings"),
    [
        ("x;y\n1,234;5\n", "decimal", {",": [[1.234, 5]], ".": [[1234, 5]]}),
        ("x;y\n1.234;5\n", "decimal", {".": [[1.234, 5]], ",": [[1234, 5]]}),
        ("w\n1,5\n0,5\n", "decimal", {",": [[1.5], [0.5]], ".": [[1, 5], [0, 5]]}),
        ("land,1990,2000\nA,1,2\n", "header", {True: [[1, 2]], False: [[1990, 2000], [1, 2]]}),
        ("a b\n4 1 2\n9 3 5\n", "header", {True: [[1, 2], [3, 5]], False: [[4, 1, 2], [9, 3, 5]]}),
        ("a b\n0 4 2\n1 3 5\n", "header", {True: [[4, 2], [3, 5]], False: [[0, 4, 2], [1, 3, 5]]}),
        ("0,1,2\n.5,.2,.1\n", "header", {True: [[0.5, 0.2, 0.1]], False: [[0, 1, 2], [0.5, 0.2, 0.1]]}),
        ("id,7,3\nA,1,2\nB,5,4\n", "header", {True: [[1, 2], [5, 4]], False: [[7, 3], [1, 2], [5, 4]]}),
        ("400.5,410,450\n1,3,2\n4,1,1\n", "header", {True: [[1, 3, 2], [4, 1, 1]]}),
        ("0,1\n" + ".5,.25\n" * 3, "header", {True: [[0.5, 0.25]] * 3, False: [[0, 1]] + [[0.5, 0.25]] * 3}),
    ],
)
def test_an_ambiguous_file_names_the_flag_that_settles_it(reading, content, option, readings):
    with pytest.raises(PCAError, match=f"line .*--{option}"):
        reading(content)
    for setting, values in readings.items():
        assert reading(content, **{option: setting}).table.values.tolist() == values


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": ["w"]}, "no column 'w'. The columns are n, x, y, y"),
        ({"columns": ["5"]}, "positions 1 to 4"),
        ({"columns": ["y"]}, "columns 3, 4 are all named 'y'"),
        ({"columns": ["x", "2"]}, "twice"),
        ({"columns": ["n"]}, "'A' is not a number"),
        ({"columns": []}, "names no column"),
        ({"decimal": ";"}, "--decimal is '.' or ','"),
        ({"sheet": "a"}, "--sheet is for .xlsx"),
        ({"drop_missing": True}, "every sample has a missing value"),
        ({"samples_in_columns": True}, "line 2 ('A'), column 2: the value is missing"),
    ],
)
def test_a_bad_option_is_explained(reading, options, message):
    with pytest.raises(PCAError, match=re.escape(message)):
        reading("n,x,y,y\nA,,1,2\nB,3,,4\n", **options)


def test_dropping_missing_values_does_not_hide_a_typo(reading):
    with pytest.raises(PCAError, match="'4o'"):
        reading("x,y\n1,2\nNA,4o\n5,6\n", drop_missing=True)


@pytest.mark.parametrize("name", ["absent.csv", ".", "a\0b"])
def test_a_path_that_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(PCAError, match=r"cannot be read|not a file"):
        read(tmp_path / name)


def test_size_limits_hold(reading, monkeypatch):
    monkeypatch.setattr(body, "MAX_EXACT_CELLS", 3)
    monkeypatch.setattr(lines, "MAX_LINE", 100)
    with pytest.raises(PCAError, match="limited to 3 numbers"):
        reading("1,2\n3,4\n", exact=True)
    with pytest.raises(PCAError, match="line is longer"):
        reading("1," * 50_000)


def test_control_characters_are_spelled_out(reading):
    result = reading("name,x\x1b[2J\nAnn\x07,1.5\nBob,2.5\n")
    assert (result.table.columns, result.table.labels) == ((r"x\x1b[2J",), (r"Ann\x07", "Bob"))
    with pytest.raises(PCAError, match=re.escape(r"'2\x1b[2J'")):
        reading("x,y\n1,1\n1,2\x1b[2J\n")


PIECES = [
    *'\n\n\n\n,,,;\t "#.-/ix\x1b\0²',
    "1",
    "0",
    "25",
    "1,234",
    "NA",
    "e9",
    "1990",
    "a b",
    "sep=",
    "Total",
]
OPTIONS = {
    **dict.fromkeys(["exact", "samples_in_columns", "drop_missing", "header"], st.booleans()),
    "decimal": st.sampled_from(".,"),
    "columns": st.just(["2"]),
}


@pytest.mark.parametrize("examples", [40, pytest.param(300, marks=pytest.mark.slow)])
def test_any_text_gives_a_consistent_table_or_a_refusal(reading, examples):
    contents = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)

    @settings(max_examples=examples)
    @given(contents, st.fixed_dictionaries({}, optional=OPTIONS))
    def check(content, options):
        assert_consistent_or_refused(reading, content, options)

    check()


def assert_consistent_or_refused(reading, content, options):
    with contextlib.suppress(PCAError):
        result = reading(content, **options)
        count, width = result.table.values.shape
        assert count > 0
        assert len(result.table.columns) in (0, width)
        assert len(result.table.labels) in (0, count)
        assert "".join(result.remarks).isprintable()
