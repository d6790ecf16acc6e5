"""What `fit` and its fellow commands make of DATA: matrices, codes, groups and constant columns."""

import json
import shlex
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pcatheory import Covariance, datasets, numeric, read_table
from pcatheory.cli import main
from pcatheory.cli.problem import read_problem
from tests.cli.folder import run
from tests.support.layers import assert_close

CASES = Path(__file__).parents[1] / "cases" / "files"
R = [[1, 0.6, 0.3], [0.6, 1, 0.4], [0.3, 0.4, 1]]
PLOTS = "plot,kind,x,c,y,w\nA,1,1,7,2,1\nB,,3,7,5,2\nC,2,NA,7,0,1\nD,2,4,7,4,1\nE,1,0,7,1,3\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    shutil.copytree(CASES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    write(PLOTS, "plots.csv")


def write(text, name="t.csv"):
    Path(name).write_text(text, encoding="utf-8")


def record(words):
    return json.loads(run(f"fit {words} --json").stdout)


def problem(words):
    """The problem that these words state, and the table of --apply."""
    flags = main.get_command(None, "fit").make_context("fit", shlex.split(words)).params
    unused = {"keep", "digits", "explain", "style", "in_full", "as_json"}
    unused |= {"scores", "reconstruction", "plot", "picture", "report"}
    return read_problem(**{name: value for name, value in flags.items() if name not in unused})


@pytest.mark.parametrize(
    "words",
    ["colon.csv --drop-missing", "tabs-and-spaces.txt", "index-name.csv", "quoted-lines.csv", "units.csv"],
)
def test_awkward_files_give_the_clean_files_eigenvalues(words):
    assert record(words)["eigenvalues"] == pytest.approx([11.9536141, 0.81561464, 0.04327126])


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("wavelengths.csv", "--header or --no-header"),
        ("doses.csv", "--header or --no-header"),
        ("uncalculated.xlsx", "('z'): the formula was never calculated"),
        ("correlations.csv", "give --covariance"),
        ("correlations.csv --columns reading,sums", "give --covariance"),
        ("triangle.csv", "give --covariance"),
        ("triangle.csv --drop-missing", "give --covariance"),
        ("rounded.csv --covariance", "--nearest"),
        ("rounded.csv --covariance --exact", "--nearest"),
        ("rounded.csv --covariance --nearest --exact", "does not go with --exact"),
        ("rounded.csv --covariance --nearest --digits 20", "--digits"),
        ("rounded.csv --nearest", "Add --covariance"),
        ("correlations.csv --covariance --group 1", "--group need samples"),
        ("correlations.csv --covariance --exclude sums", "--exclude need samples"),
        ("plots.csv --drop-missing --form standardized", "with --drop-constant"),
        ("plots.csv --drop-missing --columns c --drop-constant", "every column is constant"),
        ("plots.csv --group colour", "no column 'colour'"),
    ],
)
def test_a_refusal_names_the_remedy(words, advice):
    assert advice in run(f"fit {words}", code=2).stderr


@pytest.mark.parametrize(
    "content", ["1,.6,.3\n.6,1,.4\n.3,.4,1\n", "a,b\n1,.5\n.5,1\n", ",x,Y\nX,5,2\ny,2,3\n"]
)
@pytest.mark.parametrize("command", ["fit", "compare --keep 1"])
def test_an_unmistakable_covariance_is_refused_unless_its_rows_are_called_samples(content, command):
    write(content)
    assert "--as-samples" in run(f"{command} t.csv", code=2).stderr
    assert "--covariance" in run(f"{command} t.csv --as-samples").stderr
    assert_close(record("t.csv --as-samples")["eigenvalues"], numeric.pca(read_table("t.csv")).eigenvalues)


@pytest.mark.parametrize(
    ("content", "is_likely"),
    [
        ("4,2,1\n2,9,3\n1,3,5\n", True),
        ("1,.6,.3\n.5,1,.4\n.3,.4,1\n", True),
        ("1,0\n0,1\n", True),
        ("4,2,1\n3,9,3\n1,7,5\n", False),
        (",a,b\na,1,2\nb,3,4\n", False),
        ("0,1\n1,0\n", False),
    ],
)
def test_a_square_table_is_fitted_with_a_remark_if_it_may_be_a_covariance(content, is_likely):
    write(content)
    assert ("--covariance" in run("fit t.csv").stderr) == is_likely


def test_a_correlation_matrix_is_known_despite_the_rounding_of_floats():
    np.savetxt("t.csv", np.corrcoef(datasets.elnino().values.T))
    assert "give --covariance" in run("fit t.csv", code=2).stderr


TRIANGLES = {
    "lower": ",a,b,c\na,1,,\nb,.6,1,\nc,.3,.4,1\n",
    "ragged": ",a,b,c\na,1\nb,.6,1\nc,.3,.4,1\n",
    "spaces": "Correlations of 3 tests\n  a b c\na 1\nb .6 1\nc .3 .4 1\n",
    "no labels": "a,b,c\n1\n.6,1\n.3,.4,1\n",
    "bare": "1\n.6 1\n.3 .4 1\n",
    "bare commas": "1,,\n0.6,1,\n0.3,0.4,1\n",
    "decimal commas": ";a;b;c\na;1;;\nb;0,6;1;\nc;0,3;0,4;1\n",
    "upper": ",a,b,c\na,1,.6,.3\nb,,1,.4\nc,,,1\n",
    "upper from R": '"","a","b","c"\n"a",1,.6,.3\n"b",NA,1,.4\n"c",NA,NA,1\n',
    "upper, aligned": "1  .6  .3\n    1  .4\n        1\n",
    "upper, labeled": "    a  b   c\na   1  .6  .3\nb      1   .4\nc          1\n",
    "dashes for the diagonal": ",a,b,c\na,—,,\nb,.6,—,\nc,.3,.4,—\n",
    "ragged dashes": ",a,b,c\na,-\nb,.6,-\nc,.3,.4,-\n",
    "upper dashes": ",a,b,c\na,-,.6,.3\nb,,-,.4\nc,,,-\n",
    "no diagonal": ",a,b,c\na,,,\nb,.6,,\nc,.3,.4,\n",
    "no diagonal, long names": ",aa,bb,cc\naa,,,\nbb,.6,,\ncc,.3,.4,\n",
    "no diagonal or labels": "a,b,c\n,,\n.6,,\n.3,.4,\n",
    "no first row": ",a,b\nb,.6,\nc,.3,.4\n",
    "no first column": ",b,c\na,.6,.3\nb,,.4\n",
}


@pytest.mark.parametrize("content", TRIANGLES.values(), ids=TRIANGLES)
@pytest.mark.parametrize("flag", ["", "--exact"])
def test_a_triangle_is_completed(content, flag):
    write(content)
    table = problem(f"t.csv --covariance {flag}")[0].table
    assert table.values.astype(float).tolist() == R
    assert [name[0] for name in table.columns] == (list("abc") if "b" in content else [])
    assert "Completed the" in table.description
    assert "give --covariance" in run("fit t.csv", code=2).stderr


def test_a_triangle_gives_its_eigenvalues_and_serves_as_a_form():
    assert record("triangle.csv --covariance")["eigenvalues"] == pytest.approx(
        [1.87960751, 0.73258524, 0.38780725]
    )
    expected = numeric.pca(read_table("units.csv").values, R).eigenvalues
    for name in ("triangle.csv", "correlations.csv"):
        assert_close(record(f"units.csv --form {name}")["eigenvalues"], expected)


@pytest.mark.parametrize("side", [np.tril, np.triu])
def test_a_long_triangle_of_covariances_is_completed(side):
    matrix = np.cov(np.random.default_rng(0).normal(size=(90, 200)))
    rows = (row[kept] for row, kept in zip(matrix, side(np.ones((90, 90), bool)), strict=True))
    write("".join(" ".join(map(repr, row.tolist())) + "\n" for row in rows))
    assert np.array_equal(problem("t.csv --covariance")[0].table.values, matrix)


def test_a_complex_triangle_is_completed_by_conjugates():
    write("2,i\n,3\n")
    assert problem("t.csv --covariance")[0].table.values.tolist() == [[2, 1j], [-1j, 3]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1,.6,.3\n.6,1,\n.3,.4,1\n", "row 2, column 3 of the matrix is missing"),
        ("1,,\n.6,1,\n.3,,1\n", "row 2, column 3 of the matrix is missing"),
        (",a,b\nb,6,\nc,3,4\n", "Add the variances"),
    ],
)
def test_other_gaps_in_a_matrix_are_refused(content, message):
    write(content)
    assert message in run("fit t.csv --covariance", code=2).stderr


def test_nearest_says_how_far_it_moved():
    table = problem("rounded.csv --covariance --nearest")[0].table
    change = abs(table.values - read_table("rounded.csv").values).max()
    assert table.values.diagonal().tolist() == [1, 1, 1]
    assert f"largest change of an entry is {change:.3g}." in table.description
    assert "Warning" not in table.description
    assert f"{change:.3g}" in run("fit rounded.csv --covariance --nearest").stderr
    assert numeric.pca(Covariance(table)).eigenvalues == pytest.approx([2, 1, 0], abs=0.01)


def test_nearest_finds_highams_example_and_warns_that_it_is_far():
    write("1,1,0\n1,1,1\n0,1,1\n")
    table = problem("t.csv --covariance --nearest")[0].table
    assert table.values[0] == pytest.approx([1, 0.7607, 0.1573], abs=1e-4)
    assert "more than rounding explains" in table.description


def test_nearest_does_not_depend_on_units():
    scales = np.outer(*[[1e-6, 3, 1e5, 0]] * 2)
    np.savetxt("t.csv", np.pad(read_table("rounded.csv").values, (0, 1)) * scales)
    moved, scaled = (problem(f"{name} --covariance --nearest")[0].table for name in ("rounded.csv", "t.csv"))
    np.testing.assert_allclose(scaled.values, np.pad(moved.values, (0, 1)) * scales, rtol=1e-9)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("unit", [0, 1j])
def test_whatever_nearest_gives_is_accepted(seed, unit):
    random = np.random.default_rng(seed)
    matrix = np.corrcoef(random.normal(size=(25, 10)) + unit * random.normal(size=(25, 10))).round(2)
    np.save("t.npy", matrix)
    assert sum(record("t.npy --covariance --nearest")["eigenvalues"]) == pytest.approx(25)


@pytest.mark.parametrize(
    ("content", "code", "message"),
    [
        ("1,.5\n.5,1\n", 0, "nothing had to move"),
        ("1,2\n3,1\n", 2, "not symmetric"),
        ("1,2\n2,-1\n", 2, "is -1"),
    ],
)
def test_nearest_mends_nothing_else(content, code, message):
    write(content)
    assert message in run("fit t.csv --covariance --nearest", code).stderr


@pytest.mark.parametrize(
    ("name", "column", "said"),
    [
        ("class", [1, 1, 1, 2, 2, 2, 3, 3, 3], "code"),
        ("v", [2, 0, 1, 1, 0, 2, 2, 1, 0], "code"),
        ("v", [1, -1, -1, 1, 1, 1, -1, 1, -1], "code"),
        ("v", [10, 10, 10, 30, 30, 30, 20, 20, 20], "code"),
        ("soil_type", [11, 42, 7, 11, 9, 42, 3, 8, 7], "code"),
        ("v", [1001, 1005, 1006, 1012, 1020, 1021, 1030, 1044, 1050], "identifier"),
        ("PatientID", [5512, 204, 871, 9930, 12, 77, 4100, 3, 650], "identifier"),
        ("v", [1, 2, 3, 4, 5, 6, 7, 8, 9], "only counts"),
        ("beetles", [0, 1, 0, 0, 2, 1, 0, 0, 1], None),
        ("age", [23, 45, 31, 23, 52, 38, 41, 29, 60], None),
        ("height", [150, 155, 158, 163, 170, 171, 178, 182, 190], None),
        ("pressure", [1013, 1001, 1009, 1020, 1005, 1011, 1002, 1017, 1008], None),
        ("class_size", [21, 25, 21, 30, 28, 25, 22, 30, 19], None),
        ("cylinders", [4, 6, 8, 4, 4, 6, 8, 8, 4], None),
    ],
)
@pytest.mark.parametrize("flag", ["", "--exact"])
def test_codes_and_identifiers_get_a_remark_and_measurements_do_not(name, column, said, flag):
    pd.read_csv("classes.csv").assign(**{"class": column}).rename(columns={"class": name}).to_csv(
        "t.csv", index=False
    )
    table = problem(f"t.csv {flag}")[0].table
    assert table.columns == (name, "length", "width")
    remarks = table.description.splitlines()[1:]
    assert len(remarks) == bool(said)
    assert all(f"'{name}'" in line and said in line and "--exclude" in line for line in remarks)


def test_a_column_that_has_a_use_gets_no_remark():
    assert "--group" in run("fit classes.csv").stderr
    for flag in ("--group class", "--exclude class", "--weights class", "--columns 1-3"):
        assert "looks like" not in run(f"fit classes.csv {flag}").stderr


@pytest.mark.parametrize(
    "flags",
    [
        "--group kind --exclude c --weights w",
        "--group 2 --drop-constant --weights w",
        "--group kind --columns 2-6 --exclude c,w --weights 6",
        "--group kind --columns x,y --weights 1,2,1,1,3",
    ],
)
def test_the_flags_for_columns_compose(flags):
    found = problem(f"plots.csv --drop-missing {flags}")[0]
    assert found.table.values.tolist() == [[1, 2], [3, 5], [4, 4], [0, 1]]
    assert (found.table.columns, found.table.labels) == (("x", "y"), tuple("ABDE"))
    assert (found.groups, found.dropped) == (("1", "", "2", "1"), (2,))
    assert found.averaging["weights"].tolist() == [1, 2, 1, 3]


def test_a_column_is_constant_if_it_is_so_in_the_rows_that_have_weight():
    write("x,c,w\n1,7,1\n3,7,1\n5,9,0\n")
    result = run("fit t.csv --weights w --drop-constant --form standardized --json")
    assert json.loads(result.stdout)["columns"] == ["x"]
    assert "Dropped as constant: c." in result.stderr


def test_bundled_data_take_the_flags_for_columns():
    penguins = datasets.penguins()
    found = problem("penguins --group species --columns 2-4 --exclude flipper_length_mm --drop-constant")[0]
    assert found.groups == found.table.labels == penguins.labels
    assert np.array_equal(found.table.values, penguins.values[:, [1, 3]])
    found = problem("penguins --group 4 --exclude species")[0]
    assert (found.groups[0], found.table.columns) == ("3750", penguins.columns[:3])


@pytest.mark.parametrize(
    ("other", "labels"),
    [
        ("y,note,kind,x\n2,p,8,1\n0,q,9,5\n", ("8", "9")),
        ("name,y,x\np,2,1\nq,0,5\n", ("p", "q")),
        ("x,w,c,y\n1,3,1,2\n5,oops,2,0\n", ()),
        ("1,2\n5,0\n", ()),
        ("1,7,2\n5,7,0\n", ()),
    ],
)
def test_the_other_table_gets_the_same_columns_and_its_groups_as_labels(other, labels):
    write(other)
    found = problem("plots.csv --drop-missing --group 2 --exclude 6 --drop-constant --apply t.csv")[1]
    assert (found.values.tolist(), found.labels) == ([[1, 2], [5, 0]], labels)


@pytest.mark.parametrize(("other", "labels"), [("8,1,2\n9,5,0\n", ("8", "9")), ("1,2\n5,0\n", ())])
def test_without_names_the_other_table_may_have_the_group_column_or_not(other, labels):
    write("1,3,2\n2,5,7\n1,0,1\n", "bare.csv")
    write(other)
    found = problem("bare.csv --group 1 --apply t.csv")[1]
    assert (found.values.tolist(), found.labels) == ([[1, 2], [5, 0]], labels)


def test_the_other_commands_take_the_same_flags():
    flags = "plots.csv --drop-missing --exclude kind,w --drop-constant"
    plain = "plots.csv --drop-missing --columns x,y"
    figure = f"{record(plain)['eigenvalues'][0]:.4f}"
    for command in ("compare --json", f"diagnose --json --eigenvalues {figure}"):
        assert run(f"{command} {flags}").stdout == run(f"{command} {plain}").stdout
    run(f"explore {flags} -o one.html")
    run(f"explore {plain} -o two.html")
    assert Path("one.html").read_bytes() == Path("two.html").read_bytes()
