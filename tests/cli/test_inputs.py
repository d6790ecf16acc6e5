"""The files of --weights and --form, beside the data."""

import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from pcatheory import numeric
from pcatheory.cli import main
from tests.support.layers import assert_close

FILES = {
    "gap.csv": "name,x,y\na,1,2\nb,3,\nc,4,4\nd,0,1\n",
    "across.csv": "name,a,b,c,d\nx,1,3,4,0\ny,2,NA,4,1\n",
    "w.txt": "1\n2\n5\n3\n",
    "named.csv": "name,w\na,1\nb,2\nc,5\nd,3\n",
    "row.csv": "a,b,c,d\n1,2,5,3\n",
    "sorted.csv": "name,w\na,1\nb,2\nd,3\nc,5\n",
    "square.csv": "1,2\n2,5\n",
    "hole.csv": "w\n1\nNA\n5\n3\n",
    "typo.csv": "1,o\n0,1\n",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("gap.npy", [[1, 2], [3, np.nan], [4, 4], [0, 1]])
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")


def fit(words, code=0):
    result = CliRunner().invoke(main, ["fit", "--drop-missing", *words.split()], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


@pytest.mark.parametrize("weights", ["w.txt", "named.csv", "row.csv", "1,2,5,3"])
@pytest.mark.parametrize("data", ["gap.csv", "gap.csv --exact", "gap.npy", "across.csv --samples-in-columns"])
def test_a_dropped_row_takes_its_weight_with_it(data, weights):
    found = json.loads(fit(f"{data} --weights {weights} --json").stdout)
    assert_close(found["eigenvalues"], numeric.pca([[1, 2], [4, 4], [0, 1]], weights=[1, 5, 3]).eigenvalues)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("--weights 1,5,3", "3 weights for 4 rows. Give one for each row of the file"),
        ("--weights sorted.csv", "has 'd' where the data have 'c'"),
        ("--weights square.csv", "one column or one row of numbers, not 2 rows of 2"),
        (
            "--weights hole.csv",
            "--weights: hole.csv: line 3, column 1 ('w'): the value is missing ('NA'). Settle",
        ),
        ("--form typo.csv", "--form: typo.csv: line 1, column 2: 'o' is not a number. Settle it in the file"),
    ],
)
def test_a_refusal_advises_no_flag_that_cannot_help(words, reason):
    error = fit(f"gap.csv {words}", code=2).stderr.splitlines()[-1]
    assert reason in error
    assert not any(flag in error for flag in ("--drop-missing", "--columns", "--header"))


def test_minkowski_names_the_column_that_it_takes_for_time():
    assert "the last column, x, as time" in fit("gap.csv --columns y,x --form minkowski").stdout
