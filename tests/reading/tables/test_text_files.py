"""A table gives the same numbers however it was saved."""

import io
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy

from pcatheory.reading.tables import read, read_table

VALUES = [[1.5, -2], [3, 4.25], [7, 6]]
CLEAN = "x,y\n1.5,-2\n3,4.25\n7,6\n"
BARE = CLEAN.removeprefix("x,y\n")
LABELED = "name,x,y\nAnn Lee,1.5,-2\nZoë,3,4.25\nCy,7,6\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")

NAMED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "    x     y\n  1.5    -2\n    3  4.25 \n    7     6\n",
    "spaces after commas": CLEAN.replace(",", ", "),
    "markdown": "| x | y |\n|---|---|\n| 1.5 | -2 |\n| 3 | 4.25 |\n| 7 | 6 |\n",
    "decimal commas": GERMAN,
    "decimal commas, tabs": GERMAN.replace(";", "\t"),
    "decimal commas, spaces": GERMAN.replace(";", " "),
    "decimal commas, quoted": 'x,y\n"1,5",-2\n3,"4,25"\n7,6\n',
    "sep line": "sep=;\n" + GERMAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "title and note": f"Survey of 2020\n\n{CLEAN}\nMeasured by us, in May, twice\n",
    "title with a comma": f"Heights, weights\n{CLEAN}Source: the lab, 2020\n",
    "padded title and note": f"Survey,\n,\n{CLEAN},\nAll in meters,\n",
    "title over spaces": "My data\n" + CLEAN.replace(",", " ") + "Measured in 2020 by us\n",
    "export details": f"Device,A7\nRows,3\n\n{CLEAN}",
    "units": CLEAN.replace("y\n", "y\nmm,kg\n"),
    "groups": "size,\n" + CLEAN,
    "comments": "# made by hand\n" + CLEAN.replace("3,", "# 9,9\n3,"),
    "header as a comment": "# " + CLEAN.replace(",", " "),
    "code fence": f"```csv\n{CLEAN}```\n",
    "empty rows and columns": ",,,,\n,x,,y,\n,1.5,,-2,\n\n,3,,4.25,\n,,,,\n,7,,6,\n",
    "trailing separators": "x,y\n1.5,-2,\n3,4.25,\n7,6,\n",
    "typed": "x,y\n3/2,−2\n+3.,425e-2\n7.0, 6 \n",
    "write.table": '"x" "y"\n"4" 1.5 -2\n"9" 3 4.25\n"2" 7 6\n',
    "write.table, bare": "x\ty\n1\t1.5\t-2\n2\t3\t4.25\n3\t7\t6\n",
    "write.csv": '"","x","y"\n"1",1.5,-2\n"2",3,4.25\n"3",7,6\n',
    "write.csv2": '"";"x";"y"\n"1";1,5;-2\n"2";3;4,25\n"3";7;6\n',
    "pandas": pd.DataFrame(VALUES, columns=["x", "y"]).to_csv(),
    "pandas, saved twice": ",Unnamed: 0,x,y\n0,0,1.5,-2\n1,1,3,4.25\n2,2,7,6\n",
    "tabs and spaces": "x\ty\n1.5\t\t-2\n3 4.25\n7\t 6\n",
    "runs of tabs": "name\tx\ty\nAlexandra\t1.5\t-2\nBo\t\t3\t4.25\nCy\t\t7\t6\n",
    "tabs after labels, spaces after numbers": "name\tx y\nA\t1.5 -2\nB\t3 4.25\nC\t7 6\n",
    "quoted lines": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "quoted lines of semicolons": "".join(f'"{line}",,\n' for line in GERMAN.splitlines()),
    "quoted lines with quotes": '"""n"",""x"",""y"""\n"""Lee, A"",1.5,-2"\n"""B"",3,4.25"\n"""C"",7,6"\n',
    "one quoted line": 'n,x,y\n"""Lee, Ann"",1.5,-2"\nB,3,4.25\nC,7,6\n',
    "quoted title": f'"Survey,2020",\n{CLEAN}',
    "totals": LABELED + "Total,11.5,8.25\n",
    "line break in a label": LABELED.replace("Ann Lee", '"Ann,\nLee"'),
}


@pytest.mark.parametrize("content", NAMED.values(), ids=NAMED)
@pytest.mark.parametrize("exact", [False, True])
def test_every_way_of_saving_gives_the_same_table(reading, content, exact):
    table = reading(content, exact=exact).table
    assert (table.values.tolist(), table.columns) == (VALUES, ("x", "y"))


@pytest.mark.parametrize(
    "content",
    [
        BARE,
        GERMAN[4:],
        GERMAN[4:].replace(";", " "),
        f"Results\n{BARE}",
        "Some of our results\n" + BARE.replace(",", " "),
    ],
)
def test_without_a_header_the_first_row_is_data(reading, content):
    table = reading(content).table
    assert (table.values.tolist(), table.columns, table.labels) == (VALUES, (), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_labels_survive_every_encoding(reading, encoding):
    table = reading(LABELED.encode(encoding)).table
    assert (table.values.tolist(), table.labels) == (VALUES, ("Ann Lee", "Zoë", "Cy"))


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("5", [[5]]),
        (",0\n0,1.5\n1,2.5\n", [[1.5], [2.5]]),
        ("# a form\n1,0\n0,1\n", [[1, 0], [0, 1]]),
        ("A form\n\n1,0\n0,1\n", [[1, 0], [0, 1]]),
        ("2,0.5\n0.5,−1\n", [[2, 0.5], [0.5, -1]]),
        ("x\n5\n", [[5]]),
        (",x\nx,5\n", [[5]]),
        ("1,0\n0,-1\n", [[1, 0], [0, -1]]),
        ("0 1\n1 0.5\n", [[0, 1], [1, 0.5]]),
        ("1,2,3\n4,5,6\n", [[1, 2, 3], [4, 5, 6]]),
        ("0,1,2\n1,0,3\n2,3,0\n", [[0, 1, 2], [1, 0, 3], [2, 3, 0]]),
        ("     x  y\n0  1.5  3\n1  2.0  5\n", [[1.5, 3], [2, 5]]),
        (" x\n0 1.5\n1 2.0\n", [[1.5], [2]]),
        ("x,y\n1,2\n3,4\n2024-01-05\n", [[1, 2], [3, 4]]),
        ("n,x\nA,1\nB,5\nMean,3\nSD,2.8\nMax,5\n", [[1], [5]]),
        ("n,x\nA,1\nB,5\nMax,2\nTotal,8\n", [[1], [5], [2]]),
        ("n,x\nA,1\nB,5\nMax,2\n", [[1], [5], [2]]),
        ("1,234\n2,345\n", [[1, 234], [2, 345]]),
        ("a b\na 2 1\nb 1 2\n", [[2, 1], [1, 2]]),
        (",0,1\n0,2,1\n1,1,2\n", [[2, 1], [1, 2]]),
        (",a,b,total\na,1,0,1\nb,0,1,1\ntotal,1,1,2\n", [[1, 0, 1], [0, 1, 1], [1, 1, 2]]),
        ("2,i\n-i,2\n", [[2, 1j], [-1j, 2]]),
        ("i,j\n1,2\n", [[1, 2]]),
        ("1\n2\n0.5\n", [[1], [2], [0.5]]),
        ("Our three weights\nbody mass\n1\n2\n1/2\nMeasured in May\n", [[1], [2], [0.5]]),
        ('w\n"1,5"\n2\n', [[1.5], [2]]),
        ('"mass, kg"\n"1,5"\n"2,5"\n', [[1.5], [2.5]]),
        ('"x,y"\n"1,5"\n"2,5"\n', [[1, 5], [2, 5]]),
        ("Plot 1\t2\t3\t\nPlot 2\t4\t5\n", [[2, 3], [4, 5]]),
        ("1 000\t2\n3 500\t4\n", [[1000, 2], [3500, 4]]),
        ("Sample 1,2\nSample 2,5\n", [[2], [5]]),
        ("2020-01-01 10:00,1\n2020-01-01 11:00,2\n", [[1], [2]]),
        ("Lee, Ann;1,5;2\nDoe, Jo;2,5;3\n", [[1.5, 2], [2.5, 3]]),
        ('x,y\n"1,234.5",1\n2.5,"2,000"\n', [[1234.5, 1], [2.5, 2000]]),
        ("x;y\n1.234,5;1\u00a0000\n2,5;2.000\n", [[1234.5, 1000], [2.5, 2000]]),
    ],
)
def test_small_matrices_weights_and_grouped_digits(reading, content, values):
    assert reading(content).table.values.tolist() == values


@pytest.mark.parametrize("options", [{}, {"delimiter": ",", "header": "x,y"}, {"footer": "the end"}])
@pytest.mark.parametrize("unit", [1, 1 - 0.3j])
def test_savetxt_comes_back_bit_for_bit(tmp_path, options, unit):
    values = np.random.default_rng(0).normal(size=(6, 2)) * unit
    np.savetxt(tmp_path / "x.txt", values, **options)
    assert np.array_equal(read_table(tmp_path / "x.txt").values, values)


def test_exact_keeps_numbers_as_typed(reading):
    values = reading("0.10000000000000000001,1/3\n1e400,0.1-2i\n", exact=True).table.values
    assert values.tolist() == [
        [Fraction(10**19 + 1, 10**20), Fraction(1, 3)],
        [10**400, sympy.Rational(1, 10) - 2 * sympy.I],
    ]
    assert type(values[1, 0]) is int


def test_standard_input_is_read(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("utf-16")), encoding="ascii"))
    assert read("-").table.values.tolist() == VALUES


def test_remarks_say_what_was_decided(reading):
    content = "Survey\nid;name;sex;x;gap\n1;A;f;1,5;\n2;B;m;NA;\n3;C;f;2;\n4;D;f;9;\nSource: us\n"
    assert reading(content, drop_missing=True).remarks == (
        "Read 3 rows of 2 columns: id, x.",
        "Labels: name.",
        "Left out as text: sex.",
        "Left out as empty: gap.",
        "The decimal mark is a comma.",
        "Skipped lines 1, 7.",
        "Dropped 1 for missing values: line 4.",
        "Column 'id' only counts the rows. If it is not data, leave it out with --exclude.",
    )


@pytest.mark.parametrize("exact", [False, True])
def test_an_unlabeled_row_of_sums_is_kept_with_a_remark(reading, exact):
    assert "sum of the others" in reading("1,5\n4,1\n2,2\n7,1\n14,9\n", exact=exact).remarks[-1]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("1,2\n3,4\n5,9\n7,1\n4,4\n", "The last row is the mean of the others"),
        ("n,x\nTotal,4\nA,1\nB,3\n", "The first row is labeled 'Total'"),
        ("pressure,x\n120/80,3\n130/85,1\n", "Read as fractions: pressure."),
        ("x,y\n1,2 kg\n3,4 kg\n", "'y' is taken for text, though it holds '2 kg'"),
        ("x,y\n" + "1,ND\n" * 7 + "2,0.5\n", "'y' is taken for text, though it holds '0.5'"),
    ],
)
def test_a_doubtful_reading_gets_a_remark(reading, content, said, exact):
    assert said in reading(content, exact=exact).table.description


def test_fractions_that_look_like_years_are_read_when_named(reading):
    assert reading("d\n1/2000\n3/2000\n", columns=["d"]).table.values.tolist() == [[1 / 2000], [3 / 2000]]


def test_dropped_samples_are_placed_among_the_samples_and_not_the_lines(reading):
    content = "Title\nn,x,y\nA,,1\nB,1,2\n\n# no\nC,NA,2\nD,3,4\nE,5,1\nMean,3,2\nSD,,1\n"
    assert reading(content, drop_missing=True).dropped == (0, 2)


@pytest.mark.parametrize("gap", [":", ": ", ": c", ":z", ""])
def test_a_gap_between_tabs_is_a_missing_value(reading, gap):
    found = reading(f"geo\tx\ty\nAT\t1\t2\nBE\t{gap}\t3\nCZ\t4\t6\n", drop_missing=True)
    assert (found.table.values.tolist(), found.dropped) == ([[1, 2], [4, 6]], (1,))


def test_columns_come_in_the_order_asked_and_the_rest_go_unchecked(reading):
    table = reading("name,x,z,y\nA,1,oops,2\nB,3,,4\nC,5,1,6\n", columns=["Y", "2"]).table
    assert (table.values.tolist(), table.columns) == ([[2, 1], [4, 3], [6, 5]], ("y", "x"))
    assert table.labels == ("A", "B", "C")


def test_a_name_wins_over_a_position(reading):
    assert reading("2,1\n5,6\n", header=True, columns=["1"]).table.values.tolist() == [[6]]


def test_samples_in_columns_swaps_names_and_labels(reading):
    content = "Survey\nitem,A,B,C,D\nx,1,2,NA,3\nz,1,oops,,1\ny,4,5,6,7\n"
    table = reading(content, samples_in_columns=True, columns=["y", "x"], drop_missing=True).table
    assert table.values.tolist() == [[4, 1], [5, 2], [7, 3]]
    assert (table.columns, table.labels) == (("y", "x"), ("A", "B", "D"))


@pytest.mark.parametrize("content", [BARE, CLEAN, LABELED])
def test_samples_in_columns_transposes(reading, content):
    straight, transposed = reading(content).table, reading(content, samples_in_columns=True).table
    assert np.array_equal(transposed.values, straight.values.T)
    assert (transposed.columns, transposed.labels) == (straight.labels, straight.columns)
