"""Ranges, excluded columns and the column of groups."""

import pytest

from pcatheory import PCAError, read_table
from pcatheory.reading.tables import reader
from pcatheory.reading.tables.formats import bulk

TEXT = "name,a,b,c,d\nP,1,2,oops,4\nQ,5,6,7,8\nR,0,1,3,2\n"


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"columns": ["2-3"]}, "ab"),
        ({"columns": ["5", "a-b"]}, "dab"),
        ({"exclude": ["C"]}, "abd"),
        ({"exclude": ["3-4"]}, "ad"),
        ({"exclude": "c"}, "abd"),
        ({"columns": ["2-5"], "exclude": [4]}, "abd"),
    ],
)
def test_ranges_and_exclusions_choose_columns_and_the_rest_go_unchecked(tmp_path, options, names):
    (tmp_path / "t.csv").write_text(TEXT, encoding="utf-8")
    table = read_table(tmp_path / "t.csv", **options)
    assert (table.columns, table.labels) == (tuple(names), ("P", "Q", "R"))
    assert table.values[0].tolist() == [{"a": 1, "b": 2, "d": 4}[name] for name in names]


def test_a_name_wins_over_a_range(reading):
    assert reading("x,y,z,1-2\n1,2,3,4\n", columns=["1-2"]).table.values.tolist() == [[4]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": ["4-2"]}, "no column '4-2'"),
        ({"columns": ["2-9"]}, "positions 1 to 5"),
        ({"columns": ["2-3", "b"]}, "twice"),
        ({"exclude": ["e"]}, "no column 'e'.*--exclude"),
        ({"exclude": ["2-5"]}, "no column of numbers is left"),
        ({"group": "2-3"}, "--group takes one column"),
    ],
)
def test_a_bad_choice_is_explained(reading, options, message):
    with pytest.raises(PCAError, match=message):
        reading(TEXT, **options)


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        ("g,name,x\nu,A,1\n,B,2\nv,C,4\n", ("A", "B", "C")),
        ("x,g\n1,u\n2,\n4,v\n", ("u", "", "v")),
        ("x,g\n1,u\n2,\n3,\n4,v\n".replace("3,", "NA,w"), ("u", "", "v")),
        ("g,x\nu,1\n,2\nv,4\nTotal,7\n", ("u", "", "v")),
    ],
)
def test_each_kept_row_has_its_group(reading, content, labels):
    found = reading(content, group="g", drop_missing=True)
    assert found.table.values.tolist() == [[1], [2], [4]]
    assert (found.groups, found.table.labels) == (("u", "", "v"), labels)


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        ("name,A,B,C\ng,u,u,v\nx,1,2,4\n", "ABC"),
        ("name,A,B,C\nx,1,2,4\ng,u,u,v\n", "ABC"),
        ("g,u,u,v\nx,1,2,4\n", "uuv"),
    ],
)
def test_with_samples_in_columns_the_groups_are_a_row(reading, content, labels):
    found = reading(content, group="g", samples_in_columns=True)
    assert found.table.values.tolist() == [[1], [2], [4]]
    assert (found.groups, found.table.labels) == (tuple("uuv"), tuple(labels))


def test_groups_stay_with_their_rows_in_a_long_file(reading, monkeypatch):
    monkeypatch.setattr(reader, "SAMPLE_CHARACTERS", 60)
    monkeypatch.setattr(bulk, "BLOCK", 150)
    groups = ["01", "", "NA", "2"] * 50
    lines = [f"s{k},{'' if k % 7 == 3 else k},{group}\n" for k, group in enumerate(groups)]
    found = reading("name,x,g\n" + "".join(lines), group="g", drop_missing=True)
    assert found.dropped == tuple(range(3, 200, 7))
    kept = [k for k in range(200) if k % 7 != 3]
    assert found.table.values.ravel().tolist() == kept
    assert (found.groups, found.table.labels) == (
        tuple(groups[k] for k in kept),
        tuple(f"s{k}" for k in kept),
    )
