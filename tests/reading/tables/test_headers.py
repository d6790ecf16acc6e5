"""Headers of numbers, and the rows that stand between a header and its samples."""

import numpy as np
import pandas as pd
import pytest

from pcatheory import PCAError, datasets

ROWS = [[1.5, 2, 7], [2.5, 1, 6], [4, 3.5, 2], [3, 5, 1]]
BODY = "1.5,2.0,7.0\n2.5,1.0,6.0\n4.0,3.5,2.0\n3.0,5.0,1.0\n"


def table(header, mean, spread, places, count=6, seed=0):
    values = np.random.default_rng(seed).normal(mean, spread, (count, header.count(",") + 1))
    return header + "\n" + "".join(",".join(f"{x:.{places}f}" for x in row) + "\n" for row in values)


SCALES = {
    "wavelengths": table("428.0,429.0,430.0,431.0,432.0", 3000, 2000, 0),
    "wavelengths among like numbers": table("400,410,420,430,440", 420, 50, 0),
    "uneven wavelengths": table("400.0,400.4,400.7,401.1", 0.5, 0.1, 4),
    "falling wavenumbers": table("4000.2,3998.3,3996.4,3994.4,3992.5", 2000, 900, 1),
    "doses": table("0.25,0.5,1.0", 20, 3, 0),
    "doubling doses": table("1,2,4,8,16", 60, 9, 0),
    "depths": table("0,5,10,20,50,100", 12, 3, 1),
    "three depths": table("10,20,30", 18, 6, 1),
    "heights below ground": table("-5,-10,-20,-50", 4, 1, 2),
    "hours": table("0,2,6,24", 150, 12, 0),
    "falling years": table("2020,2010,2005", 50, 20, 0),
    "years above large numbers": 'land,1990,2000\nA,"1,234,567","2,345,678"\nB,"3,234,567","1,345,678"\n',
    "years above rows with gaps": "land,1990,2000\nA,1,\nB,,4\nC,,5\n",
    "wavelengths out of order": table("260,280,230", 0.8, 0.2, 3),
    "two wavelengths": table("260,280", 0.8, 0.2, 3),
    "replicated doses": table("0.25,0.25,0.5,0.5,1.0,1.0", 20, 3, 0),
    "replicates among like numbers": table("1,1,2,2,3,3", 2, 1, 3),
    "hours twice over": table("0,2,6,0,2,6", 150, 12, 0),
    "subjects' numbers": table("1043,2210,1877,1502", 5, 1, 2),
    "years out of order": table("2019,2021,2020", 50, 20, 0),
    "decimal commas": table("0.25,0.5,1.0", 20, 3, 0).replace(",", ";").replace(".", ","),
}


@pytest.mark.parametrize("content", SCALES.values(), ids=SCALES)
def test_a_header_of_numbers_is_not_taken_for_a_sample(reading, content):
    with pytest.raises(PCAError, match=r"line 1, .* --header or --no-header"):
        reading(content)


@pytest.mark.parametrize("corner", ["", "depth"])
@pytest.mark.parametrize("label", ["s{}", "10{}"])
def test_a_corner_cell_does_not_hide_a_header_of_numbers(reading, corner, label):
    header, *lines = SCALES["depths"].splitlines()
    content = f"{corner},{header}\n" + "".join(f"{label.format(k)},{line}\n" for k, line in enumerate(lines))
    if corner or label != "s{}":
        with pytest.raises(PCAError, match="--header or --no-header"):
            reading(content, drop_missing=True)
    found = reading(content, header=True if corner or label != "s{}" else None).table
    assert (len(found.values), found.columns[-6:]) == (6, tuple(header.split(",")))


@pytest.mark.parametrize(
    "content",
    [
        "1,2,3\n4,5,6\n7,8,10\n2,1,0\n",
        "1,2,3,4\n2,1,4,3\n4,3,1,2\n3,4,2,2\n",
        "1.0,2.0,3.0\n2.1,3.9,6.2\n3.2,6.1,8.8\n4.1,8.2,12.3\n",
        "1,2,3,4,5\n2,4,6,8,10\n3,6,9,12,16\n",
        "5.1,3.5,1.4,0.2\n4.9,3,1.4,0.2\n4.7,3.2,1.3,0.2\n4.6,3.1,1.5,0.2\n",
        "10,20,30\n12,25,31\n9,18,35\n11,22,28\n",
        "5,4,3,2,1\n4,5,4,3,2\n3,4,5,4,3\n2,3,4,5,4\n1,2,3,4,5\n",
    ],
)
def test_a_first_sample_that_happens_to_be_in_order_is_a_sample(reading, content):
    assert len(reading(content).table.values) == content.count("\n")


@pytest.mark.parametrize(
    "content",
    [table("101,305,207", 3, 1, 0), table("3,1,2,5,4", 20, 3, 2), table("180.06,90.05,132.10", 5e5, 8e4, 0)],
    ids=["an outlier or codes", "shuffled positions", "masses"],
)
def test_a_first_row_that_lies_apart_is_never_kept_in_silence(reading, content):
    remark = "Line 1 lies far from the rest. If it names the columns, use --header."
    found = reading(content)
    assert (len(found.table.values), remark in found.remarks) == (7, True)
    for header in (True, False):
        assert remark not in reading(content, header=header).remarks


@pytest.mark.parametrize(
    "content",
    [
        table("0,0,0", 5, 0.1, 3),
        table("0,1,1.05", 1, 2, 4),
        "1,1,0,0\n0,1,0,0\n1,0,0,0\n1,1,1,0\n",
        table("1/2,1/3", 1, 1, 2),
    ],
    ids=["the origin", "a starting value", "indicators", "fractions"],
)
def test_a_plain_first_sample_out_of_order_gets_no_question(reading, content):
    found = reading(content)
    assert (len(found.table.values), len(found.remarks)) == (content.count("\n"), 1)


@pytest.mark.parametrize("load", [datasets.penguins, datasets.elnino])
def test_no_row_of_real_data_is_taken_for_a_header(reading, load):
    values = load().values
    values = values[:, np.argsort(values.mean(axis=0))]
    for start in range(0, len(values) - 20, 3):
        content = "".join(",".join(f"{x:g}" for x in row) + "\n" for row in values[start : start + 20])
        assert len(reading(content).table.values) == 20


@pytest.mark.parametrize(
    "units",
    [
        "cm,-,-",
        "-,-,kg",
        "[-],[m],[-]",
        "%,–,1/s",
        "m,1,1",
        "1,1/s,-",
        "mmHg,-,Jahre",
        "-,-,-",
        "cm,,",
        "[1],[1],[m]",
    ],
)
def test_a_row_of_units_is_skipped(reading, units):
    found = reading(f"x,y,z\n{units}\n{BODY}")
    assert (found.table.values.tolist(), found.table.columns) == (ROWS, ("x", "y", "z"))
    assert "Skipped line 2." in found.remarks


@pytest.mark.parametrize("units", ["kg m b", "- s -"])
def test_between_spaces_the_units_have_no_cell_for_the_labels(reading, units):
    table = reading(f"who x y z\n    {units}\nA 1 2 3\nB 4 5 7\n").table
    assert (table.values.tolist(), table.columns) == ([[1, 2, 3], [4, 5, 7]], ("x", "y", "z"))


def test_a_row_of_units_may_be_labeled(reading):
    assert reading("id,x,y\nunit,-,-\nA,1,2\nB,2,5\n").table.values.tolist() == [[1, 2], [2, 5]]


@pytest.mark.parametrize("row", ["-,1,1", "-,2,m", "NA,NA,NA", "1,1,5%", "one,1,1"])
def test_a_faulty_first_sample_is_no_row_of_units(reading, row):
    with pytest.raises(PCAError, match="line 2"):
        reading(f"x,y,z\n{row}\n{BODY}")


@pytest.mark.parametrize("labels", [["AA", "BB", "DD", "EE"], [2001, 2002, 2005, 2009]])
@pytest.mark.parametrize("style", ["to_string", "one level", "two levels"])
def test_the_row_that_names_an_index_is_no_sample(reading, labels, style):
    frame = pd.DataFrame(ROWS, pd.Index(labels, name="site"), ["x", "y", "z"])
    if style != "to_string":
        levels = [["x", "y", "z"]] if style == "one level" else [["a", "a", "b"], ["x", "y", "z"]]
        frame.columns = pd.MultiIndex.from_arrays(levels, names=["kind", "measure"][-len(levels) :])
    if style == "to_string" and labels[0] == 2001:  # without separators, the header may as well be a title
        with pytest.raises(PCAError, match="--header or --no-header"):
            reading(frame.to_string())
    found = reading(frame.to_string(), header=True) if style == "to_string" else reading(frame.to_csv())
    assert (found.table.values.tolist(), found.table.columns) == (ROWS, ("x", "y", "z"))
    assert found.table.labels == tuple(map(str, labels))
    assert "Labels: site." in found.remarks


@pytest.mark.parametrize("start", ["name,x,y\nAnn,,", "plot,x,y\nP1,,", "plot,x,y\nNorth,NA,NA"])
def test_a_first_sample_without_values_is_missing(reading, start):
    assert reading(f"{start}\nB,1,2\nC,3,5\n", drop_missing=True).dropped == (0,)
