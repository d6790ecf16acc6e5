"""Files in which two delimiters would each leave numbers."""

import re

import pytest

from pcatheory import PCAError


@pytest.mark.parametrize(
    ("content", "values", "labels"),
    [
        ("x,\ty\n1,\t2\n3,\t4\n", [[1, 2], [3, 4]], ()),
        ("1.5;\t2\n3;\t4\n", [[1.5, 2], [3, 4]], ()),
        ("1,3-diene\t5\n1,2-diol\t7\n", [[5], [7]], ("1,3-diene", "1,2-diol")),
        ("gi|12|x\t5\ngi|34|y\t7\n", [[5], [7]], ("gi|12|x", "gi|34|y")),
        ("name;x\n1,3-diene;5\n1,2-diol;7\n", [[5], [7]], ("1,3-diene", "1,2-diol")),
        ("name,x\n12;a,5\n3;b,7\n", [[5], [7]], ("12;a", "3;b")),
        ("2,4,6-TNT;5;1\n1,2-diol;7;2\n", [[5, 1], [7, 2]], ("2,4,6-TNT", "1,2-diol")),
        ("Lee, Ann;5,5\nDoe, Jo;7,5\n", [[5.5], [7.5]], ("Lee, Ann", "Doe, Jo")),
    ],
)
def test_the_shape_of_the_lines_decides(reading, content, values, labels):
    table = reading(content).table
    assert (table.values.tolist(), table.labels) == (values, labels)


@pytest.mark.parametrize("delimiter", [";", "\t", "|"])
@pytest.mark.parametrize("count", [1, 100])
def test_a_label_is_not_cut_up_for_the_numbers_in_it(reading, delimiter, count):
    table = reading(f"day{delimiter}rain\n" + f"Jan 5, 2020 {delimiter}12\n" * count).table
    assert (table.values.tolist(), table.labels) == ([[12]] * count, ("Jan 5, 2020",) * count)


def test_a_tie_is_refused_and_a_first_line_settles_it(reading):
    content = "12;a,5\n3;b,7\n"
    message = (
        "the cells of '12;a,5' may be separated by semicolons or by commas. "
        "Say which in a new first line: 'sep=;' or 'sep=,'."
    )
    with pytest.raises(PCAError, match=re.escape(message)):
        reading(content)
    assert reading("sep=;\n" + content).table.values.tolist() == [[12], [3]]
    assert reading("sep=,\n" + content).table.values.tolist() == [[5], [7]]


@pytest.mark.parametrize("delimiter", [";", "\t", "|"])
def test_a_stray_comma_does_not_make_labels_of_the_last_column(reading, delimiter):
    content = "x;y,\n43,39;37,72,\n29,73;39,88,\n".replace(";", delimiter)
    with pytest.raises(PCAError, match="the lines end in a comma, as in '39,88,'"):
        reading(content)
    assert reading(content.replace(",\n", "\n")).table.values.tolist() == [[43.39, 37.72], [29.73, 39.88]]
