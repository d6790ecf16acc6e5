import json

import numpy as np
import pytest
from click.testing import CliRunner

from pcatheory import datasets, metric
from pcatheory.cli import main

FILES = {
    "data.csv": "name,x,y,w\na,2,0,1\nb,-2,0,1\nc,0,1,3\nd,0,-1,3\n",
    "s.csv": "4,0\n0,1\n",
    "g.csv": "1,0\n0,16\n",
    "flat.csv": "x,y\n1,5\n2,5\n4,5\n",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")


def run(words, code=0):
    result = CliRunner().invoke(main, ["compare", *words.split()], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def record(words):
    return json.loads(run(f"{words} --json").stdout)


def test_by_default_it_compares_the_usual_forms_on_two_axes():
    expected = metric.compare(datasets.penguins(), ["euclidean", "standardized"], 2)
    assert run("penguins").stdout == f"{expected}\n"
    members = ("summary", "matters", "names", "k", "remarks", "losses", "totals", "angles", "bounds")
    assert record("penguins") == {key: np.asarray(getattr(expected, key)).tolist() for key in members}


@pytest.mark.parametrize(
    ("words", "losses"),
    [
        ("s.csv --covariance --form euclidean --form g.csv", [[1, 16], [4, 4]]),
        ("data.csv --columns x,y --form 1,1 --form 1,16", [[0.5, 8], [2, 2]]),
        ("data.csv --weights w --form 1,1 --form 1,16", [[0.75, 12], [1, 1]]),
        ("flat.csv --no-center --keep 0 --form 1,1 --form 0,1", [[32, 25], [32, 25]]),
    ],
)
def test_the_flags_choose_the_data_and_the_forms(words, losses):
    assert record(words)["losses"] == pytest.approx(np.array(losses))


def test_one_form_is_compared_with_the_usual_two_and_what_is_undefined_is_null():
    found = record("katrina --form 1,1,0 --keep 1")
    assert found["names"] == ["euclidean", "standardized", "1,1,0"]
    assert found["bounds"][2] == [None, None]
    assert record("katrina --form Standardized")["names"] == ["euclidean", "standardized"]


def test_a_tie_is_a_warning_on_standard_error():
    assert "Warning: Under standardized, axes 1 and 2 tie" in run("s.csv --covariance").stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("katrina --form minkowski", "measures no distance"),
        ("katrina --keep 4", "from 0 to 3"),
        ("katrina --form 1,1", "1,1: the form has size 2"),
        ("katrina --form nonsense", "is not a file"),
        ("flat.csv", "column 'y' is constant"),
        ("s.csv --covariance --weights 1,2", "need samples"),
        ("missing.csv", "there is no file"),
    ],
)
def test_bad_input_exits_with_two(words, message):
    result = run(words, 2)
    assert message in result.stderr
    assert not result.stdout
