"""Numbers, tables and matrices as text, and the progress bar."""

import re
import sys
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from pcatheory import Covariance, NoEigenbasisError, Operator, Table, Vector, numeric
from pcatheory._support import layout, progress
from pcatheory._support.summary import Summary
from pcatheory._support.text import subscript, table_text


@pytest.mark.parametrize("kind", [complex, mpmath.mpc])
@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0, "0"),
        (-1.23456, "-1.23"),
        (0.5 - 2j, "0.5-2i"),
        (-2 + 0.5j, "-2+0.5i"),
        (-2 - 0.5j, "-2-0.5i"),
        (0.5j, "0.5i"),
        (-1000 + 1j, "-1e+03"),
        (-999 - 1j, "-999-1i"),
        (-0.125 - 125j, "-125i"),
        (-0.125 - 124j, "-0.125-124i"),
    ],
)
def test_a_part_is_left_out_only_if_it_is_below_the_digits(kind, number, text):
    assert layout.significant(kind(number), 3).replace(".0e+", "e+0") == text


def test_zero_has_no_sign():
    assert layout.significant(-0.0, 3) == "0"


def test_a_table_goes_on_in_a_new_block_when_a_line_is_full():
    rows = [["h", "aaa", "bb", "c"], ["", "1", "2", "3"]]
    assert table_text(rows, 13) == "h  aaa  bb  c\n     1   2  3"
    assert table_text(rows, 12) == "h  aaa  bb\n     1   2\n\nh  c\n   3"
    assert table_text([["h", "aaaaa", "b"]], 11) == "h  aaaaa  b"
    assert table_text(rows, 1).split("\n\n") == ["h  aaa\n     1", "h  bb\n    2", "h  c\n   3"]


def test_a_page_has_headings_above_and_to_the_left_and_holds_only_text():
    assert Summary("<t>", [["", "a"], ["\x1b", "1"]], ["&"]).html() == (
        "<div><p>&lt;t&gt;</p><table><thead><tr><th></th><th>a</th></tr></thead>"
        "<tbody><tr><th>\\x1b</th><td>1</td></tr></tbody></table><p>&amp;</p></div>"
    )


def test_only_a_large_matrix_loses_its_middle():
    assert repr(Vector(range(12))) == f"Vector({[*range(12)]})"
    assert repr(Vector(range(13))) == "Vector([0, 1, 2, ..., 10, 11, 12])"
    assert repr(Operator([[1, 2], [3, 4]])) == "Operator([[1, 2], [3, 4]])"
    assert str(Operator(np.eye(13))).splitlines()[4].split() == ["…"] * 7


def test_a_fraction_in_latex_has_its_own_sign_and_a_whole_one_has_no_bar():
    entries = np.array([Fraction(1, 2), Fraction(-1, 2), Fraction(3)])
    assert layout.matrix_latex(entries) == r"\begin{pmatrix} \frac{1}{2} & -\frac{1}{2} & 3 \end{pmatrix}"


def test_a_covariance_prints_its_mean_unless_that_is_zero():
    assert repr(Covariance(np.eye(2, dtype=int), [0, 3])) == "Covariance([[1, 0], [0, 1]], mean=[0, 3])"
    assert repr(Covariance([[1]], [0])) == "Covariance([[1]])"


def lines(size):
    return str(numeric.pca(Covariance(np.diag(range(size, 0, -1))))).splitlines()


def test_a_frame_shows_six_axes_and_twelve_coordinates():
    names = [f"x{subscript(k)}" for k in range(1, 13)]
    assert [line.split()[0] for line in lines(12)[6:]] == [*names, "6"]
    assert [line.split()[0] for line in lines(13)[6:]] == [*names, "…", "7"]
    assert lines(7)[-1] == "1 more axis is not shown."
    assert lines(1)[0] == "Frame of 1 axis, for a form of signature (1, 0, 0)"
    assert "not shown" not in str(numeric.pca(Covariance(np.diag([5, 4, 3, 2, 1, 0]))))
    assert str(numeric.pca(Table(np.eye(2), ("a", "b"))).keep(0)).startswith("Frame of 0 of 2 axes")


def test_axes_without_variance_are_the_first_to_be_left_out():
    frame = numeric.pca(Covariance(np.diag([2, 1] + [0] * 6 + [3])), "minkowski")
    assert str(frame).splitlines()[1].split()[1::2] == ["1", "2", "9"]
    assert len(frame._shown_axes(None)) == 9
    assert numeric.pca(Covariance(np.diag([1] + [0] * 7)))._shown_axes(None).tolist() == [0]


def test_a_long_vector_in_a_message_is_cut_after_twelve_entries():
    for size, end in ((12, r"0, 1\), so"), (13, r"0, …\), so")):
        ray = np.eye(size)[0] + np.eye(size)[-1]
        with pytest.raises(NoEigenbasisError, match=rf"along \(1, (0, ){{{size - 3}}}{end}"):
            numeric.pca([ray, -ray], "minkowski")


@pytest.mark.parametrize("where", ["terminal", "notebook", "file"])
def test_the_bar_is_drawn_for_a_watcher_after_a_wait_and_is_wiped(where, monkeypatch, capsys):
    monkeypatch.setattr("tqdm.std.time", lambda: now)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: where == "terminal")
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    if where == "notebook":
        monkeypatch.setitem(sys.modules, "ipykernel", None)
    now = 100
    with progress.progress_bar("Reading") as show:
        show(1, 4)
        assert capsys.readouterr() == ("", "")
        now += progress.DELAY
        show(99, 100)
        show(99, 100)
    out, drawn = capsys.readouterr()
    assert out == ""
    if where == "file":
        assert drawn == ""
    else:
        _, bar, wipe, _ = drawn.split("\r")
        assert re.fullmatch(r"Reading \[.{30}\]  99%", bar)
        assert wipe == " " * len(bar)
