import json
from decimal import Decimal

import numpy as np
import pytest
import sympy
from click.testing import CliRunner

from pcatheory import Certificate, Form, datasets, numeric
from pcatheory.cli import main
from tests.support.layers import assert_close

ROWS = np.array([[1, 2, 1], [3, 5, 2], [4, 4, 0], [0, 1, 3]])
FILES = {
    "data.csv": "name,x,y,w\na,1,2,1\nb,3,5,2\nc,4,4,0\nd,0,1,3\n",
    "across.csv": "name,a,b,c,d\nx,1,3,4,0\ny,2,5,4,1\n",
    "s.csv": ",x,y\nx,5,2\ny,2,2\n",
    "g.csv": "2,1\n1,2\n",
    "w.txt": "1\n2\n0\n3\n",
    "ray.csv": "x,t\n1,1\n-1,-1\n",
    "tie.csv": "1,0\n0,1\n",
    "gap.csv": "x,y\n1,2\n3,\n4,4\n0,1\n",
    "empty.csv": "",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    yield
    assert {path.name: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()} == FILES


def run(words, code=0, **options):
    result = CliRunner().invoke(main, words.split(), catch_exceptions=False, **options)
    assert result.exit_code == code, result.output
    return result


def record(words, **options):
    return json.loads(run(f"fit {words} --json", **options).stdout)


@pytest.mark.parametrize("layer_flag", ["", "--exact", "--digits 20"])
@pytest.mark.parametrize(
    ("words", "data", "options"),
    [
        ("data.csv", ROWS, {}),
        ("data.csv --columns y,x --ddof 0", ROWS[:, [1, 0]], {"ddof": 0}),
        ("data.csv --form standardized", ROWS, {"form": "standardized"}),
        ("data.csv --form 1,1/2,0", ROWS, {"form": Form.diagonal([1, 0.5, 0])}),
        ("data.csv --form -1,1,1", ROWS, {"form": Form.diagonal([-1, 1, 1])}),
        ("data.csv --form minkowski --c 3", ROWS, {"form": Form.minkowski(2, c=3)}),
        ("data.csv --columns x,y --form g.csv", ROWS[:, :2], {"form": [[2, 1], [1, 2]]}),
        ("data.csv --weights w", ROWS[:, :2], {"weights": ROWS[:, 2]}),
        ("data.csv --columns x --weights w", ROWS[:, :1], {"weights": ROWS[:, 2]}),
        ("data.csv --weights w.txt", ROWS, {"weights": ROWS[:, 2]}),
        ("data.csv --weights 1,2,0,3 --no-center", ROWS, {"weights": ROWS[:, 2], "center": False}),
        ("across.csv --samples-in-columns", ROWS[:, :2], {}),
        ("gap.csv --drop-missing", ROWS[[0, 2, 3], :2], {}),
        ("penguins --columns body_mass_g,1", datasets.penguins().values[:, [3, 0]], {}),
    ],
)
def test_each_flag_reaches_the_library(words, data, options, layer_flag):
    found, frame = record(f"{words} {layer_flag}"), numeric.pca(data, **options)
    assert found["kinds"] == list(frame.kinds)
    for member in ("eigenvalues", "shares", "axes", "mean"):
        assert_close(found[member], getattr(frame, member))


def test_exact_adds_exact_forms_beside_the_numbers():
    found = record("s.csv --covariance --exact")
    assert found["eigenvalues"] == [6, 1]
    assert found["exact"] == {
        "eigenvalues": ["6", "1"],
        "directions": [["2", "-1"], ["1", "2"]],
        "verified": True,
    }
    cubic = record("data.csv --exact")
    assert_close(sympy.sympify(cubic["exact"]["eigenvalues"]), cubic["eigenvalues"], 1e-14)


@pytest.mark.parametrize("flag", ["", "--exact"])
def test_digits_are_read_as_typed_and_printed_in_full(flag):
    typed = "0.1234567890123456789012345"
    words = f"fit - --covariance --digits 25 {flag}"
    assert json.loads(run(f"{words} --json", input=typed).stdout, parse_float=Decimal)["eigenvalues"] == [
        Decimal(typed)
    ]
    assert typed in run(words, input=typed).stdout


def test_complex_numbers_are_objects_in_json():
    entry = record("wind")["axes"][0][0]
    assert_close(complex(entry["real"], entry["imag"]), numeric.pca(datasets.wind()).axes[0, 0])


@pytest.mark.parametrize(
    ("keep", "count"), [("2", 2), ("0", 0), ("1", 1), ("1.0", 4), ("0.9", 3), ("70%", 2)]
)
def test_keep_takes_a_count_or_a_fraction(keep, count):
    assert len(record(f"penguins --form standardized --keep {keep}")["eigenvalues"]) == count


def test_keep_takes_counts_of_both_kinds():
    assert record("katrina --form minkowski --c 299792458 --keep 1,0")["kinds"] == ["space"]


def test_the_report_names_the_form_and_shows_loadings_where_they_differ():
    plain, scaled = run("fit data.csv"), run("fit data.csv --form standardized")
    assert "Form: euclidean" in plain.stdout
    assert "loadings" not in plain.stdout
    assert all(
        word in scaled.stdout for word in ("standardized", "eigenvalue", "kind", "share", "axes", "loadings")
    )
    assert "name" in plain.stderr


def test_a_warning_is_a_remark():
    result = run("fit tie.csv --covariance --keep 1 --json")
    assert "Warning: keeping 1 space axis cuts a tie" in result.stderr
    assert json.loads(result.stdout)["eigenvalues"] == [1]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("nowhere.csv", "no file 'nowhere.csv'"),
        (".", "cannot be read"),
        ("empty.csv", "empty"),
        ("gap.csv", "--drop-missing"),
        ("data.csv --form cosine", "not a file, a diagonal"),
        ("data.csv --form 1,x,1", "--form"),
        ("data.csv --form g.csv", "size 2, but there are 3"),
        ("data.csv --c 2", "applies to no other form"),
        ("data.csv --form minkowski --c 299,792", "too many commas"),
        ("data.csv --form minkowski --c -1", "positive"),
        ("data.csv --columns x,z", "'z'"),
        ("data.csv --weights z", "neither a file nor"),
        ("data.csv --columns x,w --weights w", "both"),
        ("data.csv --keep 4", "cannot keep 4"),
        ("data.csv --keep many", "--keep"),
        ("data.csv --keep 1.5", "from 0 to 1"),
        ("data.csv --digits 0", "--digits"),
        ("data.csv --ddof 4", "too few rows"),
        ("data.csv --covariance", "square"),
        ("s.csv --covariance --ddof 0", "need samples"),
        ("penguins --samples-in-columns", "does not apply"),
        ("ray.csv --form minkowski", "light cone along (1, 1)"),
    ],
)
def test_bad_input_exits_2_with_its_reason(words, reason):
    result = run(f"fit {words}", code=2)
    assert reason in result.stderr
    assert not result.stdout


def test_a_failed_verification_exits_1(monkeypatch):
    monkeypatch.setattr("pcatheory.exact.verification.certify", lambda *_: Certificate({"a claim": False}))
    assert "FAILS  a claim" in run("fit data.csv --exact", code=1).stdout


@pytest.mark.parametrize("flags", ["", "--exact", "--exact --json"])
def test_the_last_digit_is_not_rounded_twice(flags):
    assert "0.917237" in run(f"fit - --covariance --digits 6 {flags}", input="13,1\n1,1").stdout  # 7 − √37


def test_advice_names_flags():
    assert "pass --digits" in run("fit -", code=2, input="1e200\n0\n").stderr


@pytest.mark.parametrize("flag", ["", "--exact"])
def test_a_velocity_has_the_digits_asked_for(flag):
    result = run(f"fit - --covariance --form minkowski --digits 8 {flag}", input="2,1\n1,1")
    assert "velocity (0.38196601)." in result.stdout  # (3 − √5)/2


def first_words(result):
    return [line.split()[0] for line in result.stdout.splitlines() if line and not line.startswith(" ")]


@pytest.mark.parametrize("flag", ["", "--exact", "--digits 20"])
def test_a_standardized_fit_shows_its_loadings_before_the_axes_in_raw_units(flag):
    shown = first_words(run(f"fit data.csv --form standardized {flag}"))
    assert shown[4:10] == ["eigenvalue", "share", "cumulative", "loadings", "correlations", "axes"]


@pytest.mark.parametrize("flag", ["", "--exact", "--digits 20"])
def test_json_has_the_cumulative_shares_and_the_correlations(flag):
    found, frame = record(f"data.csv {flag}"), numeric.pca(ROWS)
    assert_close(found["cumulative_shares"], frame.shares.cumsum())
    assert found["cumulative_shares"][-1] == 1
    assert_close(found["correlations"], np.corrcoef(ROWS.T, frame.scores(ROWS).T)[:3, 3:])


def test_shares_accumulate_within_each_kind_in_the_order_that_keep_takes_them():
    matrix = "\n".join(",".join(map(str, row)) for row in np.diag([6, 2, 0, 1, 4, 7]))
    found = record("- --covariance --form 1,1,1,-1,-1,0", input=matrix)
    assert_close(found["cumulative_shares"], [0.75, 1, 1, 1, 0.8, 0])


def wide_table(count, width):
    random = np.random.default_rng(0)
    rows = random.normal(size=(count, width)).round(3)
    rows[:, [width - 7, width // 2, -1]] *= [90, 40, 60]
    return "\n".join([",".join(f"g{k}" for k in range(width)), *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize("flags", ["", "--form standardized", "--keep 12", "--form minkowski"])
def test_a_thousand_columns_fill_one_screen_which_says_how_to_get_the_rest(flags):
    result = run(f"fit - {flags}", input=wide_table(30, 1000))
    lines = result.stdout.splitlines()
    assert len(result.output.splitlines()) <= 45
    assert max(map(len, lines[2:-1])) <= 110 or "velocity" in result.stdout
    assert all(flag in lines[-1] for flag in ("--all", "--json", "--report"))
    assert ("time" in lines[4]) == ("minkowski" in flags)


def test_the_screenful_has_the_columns_that_the_axes_stand_for_and_all_has_every_one():
    short, full = (run(f"fit - {flag}", input=wide_table(40, 60)).stdout for flag in ("", "--all"))
    assert all(f"  {name} " in short for name in ("g53", "g30"))
    assert all(f"  g{k} " in full for k in range(60))
    assert ("axis 39" in short, "axis 39" in full, "--all" in full) == (False, True, False)


def test_correlations_about_0_are_called_cosines():
    assert ["cosines" in run(f"fit data.csv {flag}").stdout for flag in ("", "--no-center")] == [False, True]
