"""Past the first rows pandas takes over, and nothing may change but the speed."""

import subprocess
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from pcatheory._support.errors import PCAError
from pcatheory.reading import text
from pcatheory.reading.tables import reader
from pcatheory.reading.tables.formats import bulk
from pcatheory.reading.tables.structure.outline import Outline

ODD_LINES = [
    *("", ",,,", "A,1,2,u", "NA,1,2,", " A ,1/2,−2,u", "A,1+2i,2,u", '"A\nB",1,2,u', '5",1,2,u', "# A,1,2,u"),
    *("A,,2,u", "A,NA,2,u", "A,1,2", "A,1", "A,1,2,u,9", "A,1,2,u,", "A,1x,2,u", "A,inf,2,u", "A,1e999,2,u"),
    *("A,1e-999,2,u", "A,1\x002,2,u", 'A,"1,234",2,u', '"A,1,2,u', "The end of it", "All in SI units,,,"),
]


def outcome(reading, content, **options):
    try:
        result = reading(content, **options)
    except PCAError as error:
        return str(error)[:-30]
    return result.table.values.tolist(), result.table.labels, result.remarks, result.dropped


def shrink(monkeypatch):
    monkeypatch.setattr(reader, "SAMPLE_CHARACTERS", 60)
    monkeypatch.setattr(reader, "SAMPLE_LINES", 1)
    monkeypatch.setattr(bulk, "BLOCK", 150)


@pytest.mark.parametrize("odd", ODD_LINES)
@pytest.mark.parametrize(
    ("at", "drop_missing"),
    [(12, False), (13, True), pytest.param(30, False, marks=pytest.mark.slow)],
)
def test_blocks_agree_with_reading_cell_by_cell(reading, monkeypatch, odd, at, drop_missing):
    lines = [f"s{count},{count / 4},{count % 5}.5,u" for count in range(30)]
    content = "\n".join(["name,x,y,tag", *lines[:at], odd, *lines[at:], ""])
    expected = outcome(reading, content, drop_missing=drop_missing)
    shrink(monkeypatch)
    assert outcome(reading, content, drop_missing=drop_missing) == expected


@pytest.mark.parametrize(("delimiter", "mark"), [(",", "."), (";", ","), ("\t", "."), ("  ", ",")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_pandas_reads_a_clean_body_bit_for_bit(reading, monkeypatch, delimiter, mark, encoding):
    values = np.random.default_rng(0).normal(size=(40, 3)) * [1, 1e-4, 1e20]
    lines = [delimiter.join(repr(value).replace(".", mark) for value in row) for row in values.tolist()]
    shrink(monkeypatch)
    monkeypatch.setattr(bulk, "split_rows", None)
    assert np.array_equal(reading("\r\n".join(lines).encode(encoding)).table.values, values)


def test_blocks_are_read_where_no_thread_can_be_started(reading, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    shrink(monkeypatch)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(bulk, "split_rows", None)
    rows = [[count + 0.5, -count] for count in range(100)]
    assert reading("".join(f"{x},{y}\n" for x, y in rows)).table.values.tolist() == rows


@pytest.mark.slow
def test_a_long_file_is_read_without_psutil_or_threads_from_the_first_import_on(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("x,y\n" + "1.5,2\n" * 20_000, encoding="utf-8")
    program = (
        "import sys, threading\n"
        "def refuse(thread): raise RuntimeError\n"
        "threading.Thread.start = refuse\n"
        "sys.modules['psutil'] = None\n"
        "import pcatheory\n"
        "print(pcatheory.read_table(sys.argv[1]).values.sum())"
    )
    assert subprocess.check_output([sys.executable, "-c", program, path], text=True) == "70000.0\n"


@pytest.mark.slow
def test_pandas_is_loaded_before_any_thread_starts_and_only_for_a_long_file(tmp_path):
    for name, count in (("short", 2), ("long", 20_000)):
        (tmp_path / name).write_text("x,y\n" + "1.5,2\n" * count, encoding="utf-8")
    program = (
        "import sys, threading, pcatheory\n"
        "start = threading.Thread.start\n"
        "threading.Thread.start = lambda thread: (print('pandas' in sys.modules), start(thread))\n"
        "pcatheory.read_table(sys.argv[1])\n"
        "print('pandas' in sys.modules)"
    )
    for name, loaded in (("short", "False"), ("long", "True")):
        printed = subprocess.check_output([sys.executable, "-c", program, tmp_path / name], text=True)
        assert set(printed.split()) == {loaded}


def test_blocks_of_whole_numbers_are_floats_and_blocks_of_truths_are_not(reading, monkeypatch):
    shrink(monkeypatch)
    numbers = [2**53 + 1, 2**63 + 1025, 10**30 + 1, -3]
    content = "x,y\n" + "".join(f"{number},1\n" * 40 for number in numbers)
    assert reading(content).table.values[::40, 0].tolist() == [*map(float, numbers)]
    body = SimpleNamespace(
        plan=SimpleNamespace(chosen=[0], mark=".", empty=[], outline=Outline(1, 1, {0})), texts={}
    )
    assert bulk._parse("1\n0\n", ",", body) is not None
    assert bulk._parse("True\nFalse\n", ",", body) is None


def test_a_column_that_fills_late_is_not_lost(reading, monkeypatch):
    shrink(monkeypatch)
    with pytest.raises(PCAError, match=r"line 42, column 2 \('y'\): '7' is in a column that starts empty"):
        reading("x,y,z\n" + "1,,2\n" * 40 + "1,7,2\n")


@pytest.mark.parametrize("size", [40, 42, 44])
def test_the_encodings_sample_may_end_inside_a_character(reading, monkeypatch, size):
    monkeypatch.setattr(text, "ENCODING_SAMPLE", size)
    assert set(reading("name,x\n" + "東京都,1\n" * 20).table.labels) == {"東京都"}
